#include "policy/evidence/cuboid_proposals.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <thread>

#include "ilp/core/parallel.hpp"
#include "places/prices.hpp"
#include "policy/evidence/audiences.hpp"

namespace tacit::policy {
namespace {

/// The rules drawn for one audience of cases.
struct Proposal {
    places::Rules rules;
    /// What each rule costs to write.
    std::vector<double> bits;
    /// The cases that the rules get wrong, in each series that the audience holds.
    std::map<std::size_t, double> errors;
};

/// One audience of everyone blurs policies that differ, and one for each person overfits. This
/// keeps the few proposals that between them describe the log most briefly, with each series
/// following the best.
class AudienceChoice {
public:
    AudienceChoice(std::span<const Rows> series, std::span<const Case> cases,
                   std::span<const Proposal> proposals)
        : proposals_(proposals), followed_(series.size()) {
        for (const Rows& rows : series) {
            const auto allowed = static_cast<double>(std::ranges::count_if(
                rows, [&](std::uint32_t row) { return cases[row].wanted() == Effect::allow; }));
            counts_.push_back({allowed, static_cast<double>(rows.size()) - allowed});
            labels_ += static_cast<double>(rows.size());
        }
        std::vector<std::size_t> order(proposals.size());
        std::iota(order.begin(), order.end(), 0);
        for (const std::size_t id : order) join(id);
        error_bits_ = places::Prices::of_error(slips(), labels_);
        for (const std::size_t id : order) leave(id);

        std::ranges::stable_sort(order, std::greater(), [&](std::size_t id) { return worth(id); });
        for (const std::size_t id : order) {
            if (worth(id) > 0) join(id);
        }
        for (const std::size_t id : order) {
            if (leave(id) && worth(id) > 0) join(id);
        }
    }

    /// The proposal that the series follows, if any.
    [[nodiscard]] std::optional<std::size_t> of(std::size_t series) const {
        const auto& options = followed_[series];
        if (options.empty() || options.begin()->first > alone(series)) return std::nullopt;
        return options.begin()->second;
    }

private:
    struct Counts {
        double allowed;
        double denied;
    };

    /// The errors of a series that follows no proposal. If always allowed, it needs only naming.
    [[nodiscard]] double alone(std::size_t series) const {
        return counts_[series].denied == 0 ? 1 : counts_[series].allowed;
    }

    [[nodiscard]] double errors(std::size_t series) const {
        const auto& options = followed_[series];
        return options.empty() ? alone(series) : std::min(alone(series), options.begin()->first);
    }

    /// The cases that neither a proposal nor the majority of their series explains.
    [[nodiscard]] double slips() const {
        double total = 0;
        for (std::size_t series = 0; series < counts_.size(); ++series) {
            total += std::min(errors(series), counts_[series].denied);
        }
        return total;
    }

    /// The bits that the proposal would save by joining those kept.
    [[nodiscard]] double worth(std::size_t id) const {
        double saved = 0;
        for (const auto& [series, wrong] : proposals_[id].errors) {
            // No rule can be relied on to pick out those who were never allowed.
            saved += counts_[series].allowed == 0 ? -wrong : std::max(0.0, errors(series) - wrong);
        }
        return saved * error_bits_ -
               std::reduce(proposals_[id].bits.begin(), proposals_[id].bits.end());
    }

    void join(std::size_t id) {
        for (const auto& [series, wrong] : proposals_[id].errors)
            followed_[series].emplace(wrong, id);
    }

    bool leave(std::size_t id) {
        std::size_t left = 0;
        for (const auto& [series, wrong] : proposals_[id].errors)
            left += followed_[series].erase({wrong, id});
        return left > 0;
    }

    std::span<const Proposal> proposals_;
    std::vector<Counts> counts_;
    /// For each series, the errors of each kept proposal that holds it.
    std::vector<std::set<std::pair<double, std::size_t>>> followed_;
    double labels_ = 0;
    double error_bits_ = 0;
};

Proposal propose(Rows rows, const Problem& problem, std::span<const std::size_t> series_by_row,
                 const places::Method& method) {
    if (problem.deadline.has_passed()) return {};
    const auto cases = problem.cases;
    std::ranges::stable_sort(rows, {}, [&](std::uint32_t row) {
        return problem.language.space().request_at(cases[row].point).context.time;
    });
    std::vector<places::Label> labels;
    for (const std::uint32_t row : rows) {
        labels.push_back(
            {problem.cuboids.fix_at(cases[row].point), cases[row].wanted() == Effect::allow});
    }
    Proposal proposal{learn_rules(labels, method)};
    const places::Prices prices(places::Evidence(labels), method.search.known);
    for (const places::Rule& rule : proposal.rules) proposal.bits.push_back(prices.of(rule.cuboid));
    for (std::size_t i = 0; i < rows.size(); ++i) {
        proposal.errors[series_by_row[rows[i]]] +=
            allows(proposal.rules, labels[i].fix) == labels[i].allowed ? 0 : 1;
    }
    return proposal;
}

/// What the proposals for classes say of the audiences within and around them.
class ClassFits {
public:
    ClassFits(std::span<const Proposal> proposals, std::span<const Rows> series,
              const Problem& problem)
        : problem_(problem), fits_(problem.cases.size()) {
        static const places::Rules never;
        for (const Rows& rows : series) {
            // Allows come first.
            if (problem.cases[rows.front()].wanted() == Effect::deny)
                adopt({&never, 0, true}, rows);
        }
        for (const Proposal& proposal : proposals) {
            double wrong = 0;
            double labels = 0;
            for (const auto& [id, errors] : proposal.errors) {
                wrong += errors;
                labels += static_cast<double>(series[id].size());
            }
            for (const auto& [id, errors] : proposal.errors)
                adopt({&proposal.rules, wrong / labels, errors == 0}, series[id]);
        }
    }

    /// Whether a class's rules make no error on this series, and few on the rest of the class.
    /// Cuboids of its own could add nothing.
    [[nodiscard]] bool explain(const Rows& series) const {
        const Fit& fit = fits_[series.front()];
        return fit.is_exact && fit.error_rate <= few_errors;
    }

    /// Whether the classes' rules differ so much that one policy for all would only blur them.
    [[nodiscard]] bool disagree_within(const Rows& audience) const {
        std::map<const places::Rules*, double> sizes;
        double errors = 0;
        for (const std::uint32_t row : audience) {
            if (fits_[row].rules == nullptr) continue;
            ++sizes[fits_[row].rules];
            errors += fits_[row].error_rate;
        }
        constexpr std::size_t enough_fixes = 256;
        const std::size_t stride = 1 + audience.size() / enough_fixes;
        double outvoted = 0;
        double fixes = 0;
        for (std::size_t i = 0; i < audience.size(); i += stride, ++fixes) {
            const places::Fix& fix = problem_.cuboids.fix_at(problem_.cases[audience[i]].point);
            std::array<double, 2> votes{};
            for (const auto& [rules, size] : sizes) votes.at(int{allows(*rules, fix)}) += size;
            outvoted += std::ranges::min(votes);
        }
        return outvoted / fixes > errors + 2 * few_errors * static_cast<double>(audience.size());
    }

private:
    static constexpr double few_errors = 0.025;

    struct Fit {
        const places::Rules* rules = nullptr;
        /// On the whole class.
        double error_rate = 0;
        /// On the series.
        bool is_exact = false;
    };

    void adopt(const Fit& fit, const Rows& series) {
        const auto rank = [](const Fit& of) { return std::pair(!of.is_exact, of.error_rate); };
        const Fit& old = fits_[series.front()];
        if (old.rules != nullptr && rank(old) <= rank(fit)) return;
        for (const std::uint32_t row : series) fits_[row] = fit;
    }

    const Problem& problem_;
    /// For each case, the best fit that holds its series.
    std::vector<Fit> fits_;
};

std::vector<Proposal> propose_all(const Problem& problem, std::span<const Rows> series) {
    const auto cases = problem.cases;
    const LearnOptions& options = problem.options;
    std::vector<std::size_t> series_by_row(cases.size());
    for (std::size_t id = 0; id < series.size(); ++id) {
        for (const std::uint32_t row : series[id]) series_by_row[row] = id;
    }
    places::Method method = options.cuboids;
    method.search = {
        .leak_cost = options.leak_cost, .known = problem.cuboids.named(), .seed = options.seed};
    method.search.poll = [&, caller = std::this_thread::get_id()] {
        if (options.progress && std::this_thread::get_id() == caller)
            options.progress("drawing cuboids");
    };
    constexpr std::size_t steps_a_case = 10'000;
    const std::vector<Rows> audiences = audiences_of(cases, problem.language);
    std::vector<Proposal> proposals(audiences.size());
    const auto is_large = [&](const Rows& rows) { return 2 * rows.size() > cases.size(); };
    const auto is_class = [&](const Rows& rows) {
        return !is_large(rows) && rows != series[series_by_row[rows.front()]];
    };
    ilp::for_each_index(audiences.size(), cases.size() * steps_a_case, [&](std::size_t audience) {
        if (!is_class(audiences[audience])) return;
        proposals[audience] = propose(audiences[audience], problem, series_by_row, method);
    });
    const ClassFits classes(proposals, series, problem);
    ilp::for_each_index(audiences.size(), cases.size() * steps_a_case, [&](std::size_t audience) {
        const Rows& rows = audiences[audience];
        if (is_class(rows) ||
            (is_large(rows) ? classes.disagree_within(rows) : classes.explain(rows)))
            return;
        proposals[audience] = propose(rows, problem, series_by_row, method);
    });
    return proposals;
}

}  // namespace

void propose_cuboids(const Problem& problem) {
    const auto cases = problem.cases;
    Cuboids& cuboids = problem.cuboids;
    if (!cuboids.are_relevant()) return;
    cuboids.forget_audiences();
    const std::vector<Rows> series = series_of(cases);
    const std::vector<Proposal> proposals = propose_all(problem, series);
    const AudienceChoice choice(series, cases, proposals);

    std::map<std::size_t, Rows> followers;
    for (std::size_t id = 0; id < series.size(); ++id) {
        if (const auto chosen = choice.of(id))
            std::ranges::copy(series[id], back_inserter(followers[*chosen]));
    }
    for (const auto& [id, rows] : followers) {
        const Proposal& proposal = proposals[id];
        for (std::size_t i = 0; i < proposal.rules.size(); ++i) {
            const places::Rule& rule = proposal.rules[i];
            if (rule.cuboid != spacetime::Cuboid{}) cuboids.add(rule.cuboid, proposal.bits[i]);
        }
        cuboids.add_audience(rows, proposal.rules);
    }
}

}  // namespace tacit::policy
