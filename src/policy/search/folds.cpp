#include "policy/search/folds.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "ilp/core/folds.hpp"

namespace tacit::policy {
namespace {

bool is_plain(double excess, double variance) {
    return excess > 2 * std::sqrt(variance);
}

}  // namespace

Estimate& Estimate::operator+=(const Estimate& other) {
    allows += other.allows;
    denials += other.denials;
    refused += other.refused;
    leaked += other.leaked;
    asked += other.asked;
    return *this;
}

bool is_plainly_worse(const Outcomes& one, const Outcomes& other) {
    double excess = 0;
    double variance = 0;
    for (std::size_t i = 0; i < one.costs.size(); ++i) {
        const double difference = one.costs[i] - other.costs[i];
        excess += difference;
        variance += difference * difference;
    }
    return is_plain(excess, variance);
}

bool can_be_plainly_worse(std::size_t errors) {
    return is_plain(static_cast<double>(errors), static_cast<double>(errors));
}

std::vector<std::size_t> folds_of(const Problem& problem) {
    std::set<spacetime::Instant, std::greater<>> times;
    for (const Decision& decision : problem.decisions) {
        if (const auto time = decision.request.context.time) times.insert(*time);
    }
    std::map<spacetime::Instant, std::size_t> runs;
    if (can_estimate(times.size())) {
        for (const auto time : times) runs.emplace(time, runs.size() * fold_count / times.size());
    }

    std::vector<std::size_t> folds(problem.decisions.size());
    std::vector<ilp::Card> cards;
    std::vector<std::size_t> timeless;
    for (const Case& c : problem.cases) {
        std::size_t key = logic::mix(problem.options.seed, PointHash()(c.point));
        for (const auto* decisions : {&c.allows, &c.denials}) {
            for (const std::size_t index : *decisions) {
                const auto time = problem.decisions[index].request.context.time;
                if (time && !runs.empty()) {
                    folds[index] = runs.at(*time);
                } else {
                    cards.push_back({decisions == &c.allows ? 1U : 0U, key = logic::mix(key, 1)});
                    timeless.push_back(index);
                }
            }
        }
    }
    const std::vector<std::size_t> dealt = ilp::deal(cards, fold_count);
    for (std::size_t i = 0; i < dealt.size(); ++i) folds[timeless[i]] = dealt[i];
    return folds;
}

Fold::Fold(const Problem& whole, std::span<const std::size_t> folds, std::size_t fold,
           bool shares_sample)
    : held_out_(
          cases_among(whole.cases, [&](std::size_t decision) { return folds[decision] == fold; })),
      kept_(
          cases_among(whole.cases, [&](std::size_t decision) { return folds[decision] != fold; })),
      compact_(shares_sample ? std::vector<Case>() : compacted(kept_)),
      shares_sample_(shares_sample),
      options_(whole.options),
      cuboids_(whole.space(), whole.knowledge, options_.zone, whole.whereabouts.places),
      problem_{whole.decisions,   shares_sample ? kept_ : compact_,
               whole.knowledge,   whole.language,
               whole.whereabouts, cuboids_,
               options_,          whole.deadline,
               whole.is_short,    whole.can_test_leaks} {
    if (!options_.progress) return;
    options_.progress = [&whole, fold](std::string_view status) {
        whole.options.progress(fmt::format("held-out fold {}: {}", fold + 1, status));
    };
}

void Fold::judge(const Fit& fit, Outcomes& outcomes) const {
    RequestTable& source = fit.sample->table;
    std::optional<RequestTable> own;
    RequestTable& table =
        shares_sample_ ? source
                       : own.emplace(problem_.language, source.cuboids(), points_of(held_out_));
    const ilp::Bits granted = table.granted_by(fit.allows, source);
    const ilp::Bits asked = table.granted_by(fit.asks, source) - granted;
    for (std::size_t row = 0; row < held_out_.size(); ++row) {
        const Case& c = held_out_[row];
        if (c.decisions().empty()) continue;
        if (!c.is_settled() && (asked.test(row) || (c.verdict.ask && !granted.test(row)))) {
            outcomes.estimate.asked += c.allows.size() + c.denials.size();
            outcomes.costs.push_back(0);
            continue;
        }
        const bool allowed = c.is_allowed(granted.test(row) && kept_[row].denials.empty());
        const std::size_t refused = allowed ? 0 : c.allows.size();
        const std::size_t leaked = allowed ? c.denials.size() : 0;
        outcomes.estimate += {c.allows.size(), c.denials.size(), refused, leaked};
        outcomes.costs.push_back(static_cast<double>(refused) +
                                 static_cast<double>(leaked) * options_.leak_cost);
    }
}

}  // namespace tacit::policy
