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

Learner::Learner(Space space, Method method)
    : space_(space),
      method_(std::move(method)),
      random_(method_.search.seed),
      unlabelled_(unlabelled_points(space, method_)) {}

void Learner::learn(std::span<const Label> batch) {
    if (!method_.strategy) {
        labels_.insert(labels_.end(), batch.begin(), batch.end());
        const std::vector<Edit> best = edits(labels_, rules_, search_options(labels_, method_));
        if (!best.empty()) rules_ = applied(best.front(), rules_);
        classifier_ = space_.classifier(rules_, method_.width);
        return;
    }
    space_.add(batch, points_);
    const mixture::Classifier target = fresh_classifier(points_, unlabelled_, method_, random_());
    classifier_ = step(classifier_, target, points_, *method_.strategy, random_);
    rules_ = space_.rules(classifier_, method_.width);
}

std::vector<bool> Learner::decide(std::span<const Fix> fixes) const {
    if (!method_.strategy) return decisions(rules_, fixes);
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
                               const Method& method) {
    std::vector<Fix> fixes;
    std::vector<bool> truth;
    for (const Label& label : test) {
        fixes.push_back(label.fix);
        truth.push_back(label.allowed);
    }
    Learner learner(Space(train), method);
    std::vector<bool> last(test.size(), false);
    std::vector<Round> results;
    for (std::size_t round = 0; round < method.rounds; ++round) {
        const mixture::Classifier before = learner.classifier();
        learner.learn(batch(train, round, method.rounds));
        const std::vector<bool> decided = learner.decide(fixes);
        const std::uint64_t seed = mixture::derive_seed(method.search.seed, round);
        results.push_back({agreement(decided, truth),
                           agreement(decisions(learner.rules(), fixes), truth),
                           change(before.allow, learner.classifier().allow, seed) +
                               change(before.deny, learner.classifier().deny, seed),
                           1 - agreement(decided, last), learner.rules().size()});
        last = decided;
    }
    return results;
}

}  // namespace tacit::places
