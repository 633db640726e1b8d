#include "policy/crowd/survey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "mixture/fit.hpp"
#include "policy/conditions/request_table.hpp"
#include "policy/crowd/reliability.hpp"

namespace tacit::policy {

/// How often something was met, and by whom, as far as it matters.
struct Meetings {
    std::size_t count = 0;
    std::vector<std::size_t> witnesses;

    void add(const Meetings& other) {
        count += other.count;
        for (const std::size_t person : other.witnesses) {
            if (!is_common() && std::ranges::count(witnesses, person) == 0)
                witnesses.push_back(person);
        }
    }
    [[nodiscard]] bool is_common() const { return witnesses.size() >= least_witnesses; }
};

namespace {

/// The crowd, if everyone had just these traits.
Crowd with_traits(Crowd crowd, std::span<const double> traits) {
    Prior& prior = crowd.prior;
    for (std::uint32_t feature = 0; feature < prior.loadings.size(); ++feature) {
        prior.weights[{intercept, feature}] +=
            std::inner_product(traits.begin(), traits.end(), prior.loadings[feature].begin(), 0.0);
    }
    prior.loadings.clear();
    return crowd;
}

std::vector<Profile> profiles_of(const Crowd& crowd, std::span<const std::vector<double>> people) {
    constexpr std::size_t few = 3;
    const std::size_t chief = std::min(few, people.front().size());
    if (chief == 0) return {{1, crowd}};
    mixture::Points points(chief);
    for (const std::vector<double>& traits : people) points.add(std::span(traits).first(chief));
    // Traits have unit variance, and a profile should be no sharper than they are known.
    const mixture::FitOptions options{
        .min_components = few, .max_components = few, .floors = std::vector(chief, 0.5)};
    std::vector<Profile> profiles;
    for (const mixture::Component& group : mixture::fit(points, options).mixture) {
        if (group.weight * static_cast<double>(people.size()) >= least_witnesses)
            profiles.push_back({group.weight, with_traits(crowd, group.mean)});
    }
    return profiles;
}

}  // namespace

struct Survey::Tallies {
    std::vector<Meetings> requests;
    std::vector<Meetings> features;
};

void Survey::add(std::span<const Decision> decisions, Knowledge& knowledge,
                 std::optional<Term> owner) {
    std::map<Request, std::uint32_t> numbers;
    std::vector<Decision> distinct;
    const auto impersonal = [](Request request) {
        request.fields[target_field].reset();
        return Request{request.fields, {}};
    };
    for (const Decision& decision : decisions) {
        const Request request = impersonal(decision.request);
        if (numbers.emplace(request, distinct.size()).second)
            distinct.push_back({decision.effect, request, {}});
    }
    const Schema schema = knowledge.schema(values_in(distinct));
    const RequestSpace space(schema.entities, distinct, {});
    Language language(schema, space, knowledge);
    Cuboids cuboids(space, knowledge, {});
    std::vector<Point> points;
    points.reserve(distinct.size());
    for (const Decision& decision : distinct) points.push_back(space.point_of(decision.request));
    RequestTable table(language, cuboids, std::move(points));

    std::vector<std::uint32_t> indexes;
    for (Features& features : features_of(table, vocabulary_)) {
        const Request& request = distinct[indexes.size()].request;
        const auto [entry, is_new] = indexes_.emplace(features, requests_.size());
        indexes.push_back(entry->second);
        if (!is_new) continue;
        Asked& asked = requests_.emplace_back(Asked{std::move(features), {}});
        for (std::size_t field = 0; field < field_count; ++field) {
            for (auto name = request.fields[field]; name;) {
                asked.ladders[field].push_back(*name);
                const auto above = language.hierarchy().parents(*name);
                name = above.empty() ? std::nullopt : std::optional(above.front());
            }
        }
    }
    for (const auto& [effect, request, where, circle] : decisions) {
        const auto target = request.fields[target_field];
        const auto person = owner ? owner : target;
        if (!person) {
            throw logic::InputError(where,
                                    "this decision has no target to say whose it is; give one, or "
                                    "put each person's decisions in a folder for --each");
        }
        private_names_.insert({*person, target.value_or(*person)});
        people_[*person].push_back(
            {indexes[numbers.at(impersonal(request))], effect == Effect::allow});
    }
}

Survey::Tallies Survey::tallies() const {
    Tallies tallies{std::vector<Meetings>(requests_.size()),
                    std::vector<Meetings>(vocabulary_.keys().size())};
    for (Meetings one{1, {0}}; const auto& [name, answers] : people_) {
        for (const Responses::Response answer : answers) tallies.requests[answer.request].add(one);
        ++one.witnesses.front();
    }
    for (std::size_t i = 0; i < requests_.size(); ++i) {
        for (const Feature feature : requests_[i].features)
            tallies.features[feature.id].add(tallies.requests[i]);
    }
    return tallies;
}

/// The answers, with only the features and pairs that may be kept.
Responses Survey::responses(const Tallies& tallies, Vocabulary& kept) const {
    const auto keys = vocabulary_.keys();
    std::vector<std::uint32_t> order(keys.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::uint32_t id) {
        return std::pair(~tallies.features[id].count, keys[id]);
    });
    for (const std::uint32_t id : order) {
        if (tallies.features[id].is_common() && !private_names_.contains(keys[id][0]))
            kept.id_of(keys[id]);
    }

    Responses responses{.feature_count = kept.keys().size()};
    std::map<std::pair<std::uint32_t, std::uint32_t>, Meetings> pairs;
    for (std::size_t i = 0; i < requests_.size(); ++i) {
        Features& features = responses.requests.emplace_back();
        for (const auto [id, value] : requests_[i].features) {
            if (kept.has(keys[id])) features.push_back({kept.id_of(keys[id]), value});
        }
        for (const Feature one : features) {
            for (const Feature other : features) {
                // A name and its own class say no more together than apart.
                const bool are_apart = kept.keys()[one.id].name() != kept.keys()[other.id].name();
                if (one.id == intercept || (one.id < other.id && are_apart))
                    pairs[{one.id, other.id}].add(tallies.requests[i]);
            }
        }
    }
    for (const auto& [pair, tally] : pairs) {
        if (tally.is_common()) responses.pairs.push_back(pair);
    }
    for (const auto& [name, answers] : people_) {
        auto& sample = responses.people.emplace_back(std::min(answers.size(), most_modelled));
        for (std::size_t i = 0; i < sample.size(); ++i)
            sample[i] = answers[i * answers.size() / sample.size()];
    }
    return responses;
}

/// A request that too few have met is told by the class of its rarest name, until enough have.
std::map<RequestKind, std::size_t> Survey::kinds(const Tallies& tallies,
                                                 const Vocabulary& kept) const {
    using Rungs = std::array<std::size_t, field_count>;
    const auto kind_at = [&](std::size_t request, const Rungs& rungs) {
        RequestKind kind;
        for (std::size_t field = 0; field < field_count; ++field) {
            const std::vector<Term>& ladder = requests_[request].ladders[field];
            if (rungs[field] < ladder.size()) kind.fields[field] = ladder[rungs[field]];
            kind.wide[field] = rungs[field] > 0;
        }
        return kind;
    };
    // Features are numbered from the commonest, and one that is not kept is rarer than any.
    Vocabulary ranks = kept;
    const auto rarest_field = [&](const RequestKind& kind) {
        std::optional<std::pair<std::uint32_t, std::size_t>> rarest;
        for (std::size_t field = 0; field < field_count; ++field) {
            if (const auto name = kind.fields[field])
                rarest = std::max(rarest, {{ranks.id_of(Vocabulary::key_of(field, *name)), field}});
        }
        return rarest;
    };

    std::map<RequestKind, std::size_t> common;
    std::map<std::size_t, Rungs> left;
    for (std::size_t request = 0; request < requests_.size(); ++request) left[request] = {};
    while (!left.empty()) {
        std::map<RequestKind, Meetings> met;
        for (const auto& [request, rungs] : left)
            met[kind_at(request, rungs)].add(tallies.requests[request]);
        std::map<std::size_t, Rungs> rare;
        for (auto [request, rungs] : left) {
            const RequestKind kind = kind_at(request, rungs);
            const auto rarest = rarest_field(kind);
            const bool is_sayable = !rarest || rarest->first < kept.keys().size();
            if (is_sayable && (met[kind].is_common() || common.contains(kind))) {
                common[kind] += tallies.requests[request].count;
            } else if (rarest) {
                ++rungs[rarest->second];
                rare.emplace(request, rungs);
            }
        }
        left = std::move(rare);
    }
    return common;
}

Survey::Summary Survey::summary(const ilp::Progress& progress) const {
    if (people_.size() < least_people) {
        throw logic::InputError(
            {},
            fmt::format("these are the decisions of {} {}; a crowd needs at least {}, so that it "
                        "describes no one of them",
                        people_.size(), people_.size() == 1 ? "person" : "people", least_people));
    }
    const Tallies counted = tallies();
    Crowd crowd{people_.size()};
    const Responses answered = responses(counted, crowd.vocabulary);
    crowd.reliability = measure_reliability(answered, progress);
    FittedPrior fitted = fit_prior(answered, progress);
    crowd.prior = std::move(fitted.prior);
    crowd.requests = kinds(counted, crowd.vocabulary);
    std::vector<Profile> profiles = profiles_of(crowd, fitted.traits);
    return {std::move(crowd), std::move(profiles)};
}

}  // namespace tacit::policy
