#include "places/rounds.hpp"

#include "mixture/divergence.hpp"

namespace tacit::places {
namespace {

std::vector<bool> decisions(const Rules& rules, std::span<const Fix> fixes) {
    std::vector<bool> allowed;
    allowed.reserve(fixes.size());
    for (const Fix& fix : fixes) allowed.push_back(allows(rules, fix));
    return allowed;
}

double agreement(const std::vector<bool>& a, const std::vector<bool>& b) {
    double same = 0;
    for (std::size_t i = 0; i < a.size(); ++i) same += a[i] == b[i] ? 1 : 0;
    return same / static_cast<double>(a.size());
}

double change(const mixture::Mixture& before, const mixture::Mixture& after, std::uint64_t seed) {
    return before.empty() || after.empty() ? 0 : mixture::divergence(before, after, {.seed = seed});
}

}  // namespace

Learner::Learner(Space space, RoundsOptions options)
    : space_(space),
      options_(std::move(options)),
      random_(options_.search.seed),
      unlabelled_(space.points(options_.unlabelled)) {}

void Learner::learn(std::span<const Label> batch) {
    if (!options_.strategy) {
        labels_.insert(labels_.end(), batch.begin(), batch.end());
        const std::vector<Edit> best = edits(labels_, rules_, options_.search);
        if (!best.empty()) rules_ = applied(best.front(), rules_);
        classifier_ = space_.classifier(rules_, options_.width);
        return;
    }
    space_.add(batch, points_);
    const mixture::FitOptions fitting{
        .floors = Space::floors(), .starts = 2, .seed = random_(), .poll = options_.search.poll};
    const mixture::Classifier target =
        refit_with_unlabelled(fit_classifier(points_, fitting), points_, unlabelled_,
                              options_.unlabelled_weight, fitting);
    classifier_ = step(classifier_, target, points_, *options_.strategy, random_);
    rules_ = space_.rules(classifier_, options_.width);
}

std::vector<bool> Learner::decide(std::span<const Fix> fixes) const {
    if (!options_.strategy) return decisions(rules_, fixes);
    std::vector<bool> allowed;
    for (const double probability : allow_probabilities(classifier_, space_.points(fixes))) {
        allowed.push_back(mixture::is_allowed(probability));
    }
    return allowed;
}

std::span<const Label> batch(std::span<const Label> labels, std::size_t round, std::size_t rounds) {
    const std::size_t begin = labels.size() * round / rounds;
    return labels.subspan(begin, labels.size() * (round + 1) / rounds - begin);
}

std::vector<Round> play_rounds(std::span<const Label> train, std::span<const Label> test,
                               const RoundsOptions& options) {
    std::vector<Fix> fixes;
    std::vector<bool> truth;
    for (const Label& label : test) {
        fixes.push_back(label.fix);
        truth.push_back(label.allowed);
    }
    Learner learner(Space(train), options);
    std::vector<bool> last(test.size(), false);
    std::vector<Round> results;
    for (std::size_t round = 0; round < options.rounds; ++round) {
        const mixture::Classifier before = learner.classifier();
        learner.learn(batch(train, round, options.rounds));
        const std::vector<bool> decided = learner.decide(fixes);
        const std::uint64_t seed = mixture::derive_seed(options.search.seed, round);
        results.push_back({agreement(decided, truth),
                           agreement(decisions(learner.rules(), fixes), truth),
                           change(before.allow, learner.classifier().allow, seed) +
                               change(before.deny, learner.classifier().deny, seed),
                           1 - agreement(decided, last), learner.rules().size()});
        last = decided;
    }
    return results;
}

Rules rules_after_rounds(std::span<const Label> train, const RoundsOptions& options) {
    Learner learner(Space(train), options);
    // A model that starts afresh each round owes nothing to the rounds before the last.
    const bool forgets = options.strategy == mixture::Strategy::new_each_round;
    const std::size_t rounds = forgets ? 1 : options.rounds;
    for (std::size_t round = 0; round < rounds; ++round) learner.learn(batch(train, round, rounds));
    return learner.rules();
}

}  // namespace tacit::places
