#include "policy/guesses.hpp"

#include <algorithm>
#include <cmath>

#include "policy/crowd.hpp"

namespace tacit::policy {
namespace {

/// Rules are worth their length over as many requests as were answered, and so many more.
constexpr double requests_ahead = 30;

const Prior& prior_of(const Problem& problem) {
    static const Prior blank;
    return problem.options.crowd ? problem.options.crowd->prior : blank;
}

}  // namespace

Regression::Regression(const Problem& problem, RequestTable& table) : prior(prior_of(problem)) {
    Vocabulary vocabulary =
        problem.options.crowd ? problem.options.crowd->vocabulary : Vocabulary();
    requests = features_of(table, vocabulary);
    for (std::size_t row = 0; row < problem.cases.size(); ++row) {
        if (!problem.cases[row].allows.empty()) answers.push_back({requests[row], true});
        if (!problem.cases[row].denials.empty()) answers.push_back({requests[row], false});
    }
    requests.erase(requests.begin(), requests.begin() + std::ssize(problem.cases));
}

Guesses::Guesses(const Problem& problem, RequestTable& table)
    : problem_(problem), table_(table), regression_(problem, table) {
    // Like requests come in runs, and one stands for each.
    std::vector<Features> distinct;
    std::ranges::unique_copy(regression_.requests, back_inserter(distinct));
    const std::vector<double> found =
        chances_of_allow(regression_.prior, regression_.answers, distinct);
    for (std::size_t run = 0; const Features& request : regression_.requests)
        chances_.push_back(found[request == distinct[run] ? run : ++run]);
}

Guesses::Labelled Guesses::labelled(double threshold, std::span<const Term> subjects) const {
    // Each pair is for the negative rows and the positive.
    std::array most{ilp::negligible, ilp::negligible};
    for (const double chance : chances_) {
        double& own = most[int{chance > threshold}];
        own = std::max(own, std::abs(chance - threshold));
    }
    const std::size_t first = problem_.cases.size();
    // A cost is counted in the cheaper kind of mistake.
    const double scale = (static_cast<double>(first) + requests_ahead) /
                         static_cast<double>(std::max<std::size_t>(chances_.size(), 1)) /
                         std::min(threshold, 1 - threshold);
    const ilp::Bits none(table_.points().size());
    Labelled result{{none, none, none}, most[1] * scale, most[0] * scale};
    std::array owed{0.0, 0.0};
    for (std::size_t i = 0; i < chances_.size(); ++i) {
        const bool is_positive = chances_[i] > threshold;
        const Term subject =
            problem_.language.space().cells(table_.points()[first + i])[subject_field];
        if (is_positive && subject.is_ground() && !std::ranges::binary_search(subjects, subject))
            continue;
        double& own = owed[int{is_positive}];
        if ((own += std::abs(chances_[i] - threshold) / most[int{is_positive}]) < 1) continue;
        own -= 1;
        (is_positive ? result.labels.positive : result.labels.negative).set(first + i);
    }
    return result;
}

bool Guesses::is_usual(const ilp::Bits& rows) const {
    double votes = 0;
    for (const std::size_t row : rows.rows()) {
        if (row < problem_.cases.size()) continue;
        votes +=
            std::tanh(regression_.prior.mean(regression_.requests[row - problem_.cases.size()]));
    }
    return votes > 0;
}

std::vector<Term> Guesses::vouched_subjects() const {
    const Hierarchy& hierarchy = problem_.language.hierarchy();
    const RequestSpace& space = problem_.language.space();
    const auto& crowd = problem_.options.crowd;
    std::unordered_set<Term> allowed;
    for (const Term subject : allowed_values(problem_.cases, space, subject_field))
        allowed.insert(hierarchy.ancestors(subject).begin(), hierarchy.ancestors(subject).end());
    const auto vouches = [&](Term above) {
        return (!hierarchy.parents(above).empty() || hierarchy.is_lowest_class(above)) &&
               (allowed.contains(above) ||
                (crowd && crowd->vocabulary.has(Vocabulary::key_of(subject_field, above))));
    };
    std::vector<Term> vouched;
    std::ranges::copy_if(space.values(subject_field), back_inserter(vouched), [&](Term subject) {
        return hierarchy.parents(subject).empty() ||
               std::ranges::any_of(hierarchy.ancestors(subject), vouches);
    });
    std::ranges::sort(vouched);
    return vouched;
}

}  // namespace tacit::policy
