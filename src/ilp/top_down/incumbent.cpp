#include "ilp/top_down/incumbent.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "ilp/bottom_up/score.hpp"
#include "ilp/top_down/tabling.hpp"
#include "logic/clause.hpp"

namespace tacit::ilp {
namespace {

/// About how many look-ups it takes to ask a solver about programs.
constexpr std::size_t forbidding_work = 1'000'000;
constexpr std::size_t any_size = 1'000'000;

/// The same for hypotheses that differ only in the order of their clauses, and of the parts of
/// each.
std::set<std::set<Term>> wording_of(const Hypothesis& hypothesis) {
    std::set<std::set<Term>> wording;
    for (const Term clause : hypothesis.clauses) {
        const std::vector<Term> parts = parts_of(clause);
        std::set<Term> own(parts.begin(), parts.end());
        own.insert(head_of(clause));
        wording.insert(std::move(own));
    }
    return wording;
}

}  // namespace

Incumbent::Incumbent(Objective& objective, const Session& session)
    : objective_(objective), session_(session) {
    tolerate({.misses = objective.positives().total()});
}

void Incumbent::tolerate(const Hypothesis& hypothesis) {
    tolerant_ = hypothesis;
    bound_ = objective_.cost(hypothesis);
    worth_ = bound_ + negligible;
    if (objective_.is_given() || objective_.negatives().size() == 0) return;
    const auto errors = static_cast<std::size_t>(hypothesis.misses + hypothesis.leaks);
    const std::size_t examples = objective_.positives().size() + objective_.negatives().size();
    worth_ = static_cast<double>(
        longest_worth_having(size_of(hypothesis.clauses), errors, examples) + 1);
}

double Incumbent::exact_bound() const {
    if (objective_.negatives().size() == 0) return 0;
    return is_exact() ? exact_price_ : worth_;
}

std::size_t Incumbent::longest_exact() const {
    if (exact_bound() == 0) return 0;
    if (!objective_.counts_literals()) return any_size;
    return static_cast<std::size_t>(std::min<double>(std::ceil(exact_bound()) - 1, any_size));
}

/// Where positives are rare, missing most of them is cheap, but of no use.
bool Incumbent::is_timid(const Hypothesis& hypothesis) const {
    return !objective_.is_given() && 2 * hypothesis.misses > objective_.positives().total();
}

void Incumbent::offer(const Hypothesis& hypothesis, Origin origin) {
    const double margin = origin == Origin::tuning ? -negligible : negligible;
    const double price = objective_.price(hypothesis.clauses);
    const bool cheaper =
        (objective_.cost(hypothesis) + margin < bound_ &&
         (is_timid(tolerant_) || !is_timid(hypothesis))) ||
        (origin == Origin::bottom_clauses && is_timid(tolerant_) && !is_timid(hypothesis));
    const bool shorter = objective_.negatives().size() > 0 &&
                         hypothesis.misses + hypothesis.leaks < negligible &&
                         (!exact_ || price + margin < exact_price_);
    if (!cheaper && !shorter) return mention(hypothesis);
    if (!allows(hypothesis.clauses)) return;

    const std::vector<Term> before = best().clauses;
    if (cheaper) tolerate(hypothesis);
    if (shorter) std::tie(exact_, exact_price_) = std::pair(hypothesis, price);
    mention(hypothesis);
    if (best().clauses == before) return;
    ++changes_;
    changed_at_ = std::chrono::steady_clock::now();
}

void Incumbent::mention(const Hypothesis& hypothesis) {
    if (!hypothesis.clauses.empty()) met_.push_back(hypothesis);
}

std::vector<Hypothesis> Incumbent::runners_up(std::size_t count) {
    std::ranges::stable_sort(met_, {}, [&](const Hypothesis& other) {
        const bool is_preferred = is_exact() && other.misses + other.leaks < negligible &&
                                  objective_.price(other.clauses) < worth_;
        return std::pair(!is_preferred, objective_.cost(other));
    });
    std::vector<Hypothesis> others;
    std::set<std::set<std::set<Term>>> seen;
    seen.insert(wording_of(best()));
    for (const Hypothesis& other : met_) {
        if (others.size() < count && seen.insert(wording_of(other)).second && allows(other.clauses))
            others.push_back(other);
    }
    return others;
}

bool Incumbent::check(std::span<const Term> clauses, bool fully) {
    const Settings& settings = session_.settings;
    if (!std::ranges::all_of(clauses, [&](Term clause) { return fits(clause, settings); }))
        return false;
    const auto written =
        session_.rewrite ? session_.rewrite(clauses) : std::vector(clauses.begin(), clauses.end());
    if (!written) {
        refused_ = true;
        return false;
    }
    const auto is_own = [&](Term clause) {
        return head_of(clause).name() == head_of(written->front()).name();
    };
    const bool interlocked =
        has_inventions(*written) || std::ranges::any_of(*written, is_recursive);
    if (std::cmp_greater(std::ranges::count_if(*written, is_own),
                         settings.clauses.value_or(SIZE_MAX)) ||
        (interlocked && written->size() > settings.recursive_clauses.value_or(SIZE_MAX))) {
        return false;
    }

    const auto is_rejected = [&](Term clause) {
        const auto [entry, added] = rejected_.try_emplace(clause);
        if (added) entry->second = session_.rejects(clause);
        return entry->second;
    };
    bool allowed = !session_.rejects || std::ranges::none_of(*written, is_rejected);
    if (allowed && fully && session_.forbids) {
        std::vector<std::vector<Term>> programs;
        for (const Term clause : *written) {
            if (programs.empty() || !interlocked) programs.emplace_back();
            programs.back().push_back(clause);
        }
        allowed = !is_forbidden(std::move(programs));
        wary_ = wary_ || (!allowed && std::ranges::none_of(*written, is_recursive));
    }
    refused_ = refused_ || !allowed;
    return allowed;
}

/// Whether any is. Those that have not been asked about are asked about at once.
bool Incumbent::is_forbidden(std::vector<std::vector<Term>> programs) {
    bool forbidden = false;
    std::erase_if(programs, [&](const std::vector<Term>& program) {
        const auto known = forbidden_.find(Term::list(program));
        forbidden = forbidden || (known != forbidden_.end() && known->second);
        return known != forbidden_.end();
    });
    if (forbidden || programs.empty()) return forbidden;
    work_ += forbidding_work;
    forbidden = session_.forbids(programs);
    if (forbidden && programs.size() > 1) return true;
    for (const auto& program : programs) forbidden_[Term::list(program)] = forbidden;
    return forbidden;
}

}  // namespace tacit::ilp
