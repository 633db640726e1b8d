#include "places/method.hpp"

#include "places/rounds.hpp"

namespace tacit::places {

std::optional<Method> find_method(std::string_view name) {
    const auto strategy = mixture::find_strategy(name);
    if (!strategy && name != one_rule_edit) return std::nullopt;
    return Method{.incremental = true, .strategy = strategy};
}

mixture::Points unlabelled_points(const Space& space, const Method& method) {
    constexpr std::size_t enough = 4000;
    const std::size_t stride = 1 + method.unlabelled.size() / enough;
    mixture::Points points(Space::dimensions);
    mixture::Random random(method.search.seed);
    for (std::size_t first = 0; first < method.unlabelled.size(); first += stride) {
        const std::size_t count = std::min(stride, method.unlabelled.size() - first);
        points.add(space.point(method.unlabelled[first + random() % count]),
                   static_cast<double>(count));
    }
    return points;
}

mixture::Classifier fresh_classifier(const mixture::Labelled& labelled,
                                     const mixture::Points& unlabelled, const Method& method,
                                     std::uint64_t seed) {
    const mixture::FitOptions options{
        .floors = Space::floors(), .starts = 2, .seed = seed, .poll = method.search.poll};
    return refit_with_unlabelled(fit_classifier(labelled, options), labelled, unlabelled,
                                 method.unlabelled_weight, options);
}

SearchOptions search_options(std::span<const Label> labels, const Method& method) {
    SearchOptions options = method.search;
    if (method.unlabelled.empty()) return options;
    const Space space(labels);
    mixture::Labelled points(Space::dimensions);
    space.add(labels, points);
    const auto model =
        fresh_classifier(points, unlabelled_points(space, method), method, options.seed);
    for (const Rule& rule : space.rules(model, method.width)) options.hints.push_back(rule.cuboid);
    return options;
}

Rules learn_rules(std::span<const Label> labels, const Method& method) {
    if (!method.incremental) return fit_rules(labels, search_options(labels, method));
    // A model that starts afresh each round owes nothing to the rounds before the last.
    const std::size_t rounds =
        method.strategy == mixture::Strategy::new_each_round ? 1 : method.rounds;
    Learner learner(Space(labels), method);
    for (std::size_t round = 0; round < rounds; ++round)
        learner.learn(batch(labels, round, rounds));
    return learner.rules();
}

}  // namespace tacit::places
