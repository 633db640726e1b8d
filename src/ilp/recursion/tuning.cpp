#include "ilp/recursion/tuning.hpp"

#include <algorithm>

#include "ilp/bottom_up/score.hpp"
#include "logic/clause.hpp"

namespace tacit::ilp {
namespace {

constexpr std::size_t tuning_passes = 3;

/// Where a threshold is in a program.
struct Dial {
    std::size_t clause;
    std::size_t goal;
    std::size_t argument;
    std::span<const Term> thresholds;
};

std::vector<Dial> dials_of(std::span<const Term> clauses, const SearchState& state) {
    std::vector<Dial> dials;
    const auto add_dial = [&](std::size_t clause, std::size_t number, Term goal) {
        for (const Language& language : state.languages) {
            for (const auto& [mode, thresholds] : language.scales()) {
                if (!goal.is(mode->goal.name(), 2)) continue;
                const std::size_t argument = mode->slots_with(Mode::Role::constant).front();
                if (std::ranges::count(thresholds, goal[argument]) > 0)
                    return dials.push_back({clause, number, argument, thresholds});
            }
        }
    };
    for (std::size_t clause = 0; clause < clauses.size(); ++clause) {
        const std::vector<Term> goals = body_of(clauses[clause]);
        for (std::size_t number = 0; number < goals.size(); ++number)
            add_dial(clause, number, goals[number]);
    }
    return dials;
}

std::vector<Term> turned(std::vector<Term> clauses, const Dial& dial, std::size_t place) {
    std::vector<Term> goals = body_of(clauses[dial.clause]);
    std::array args{goals[dial.goal][0], goals[dial.goal][1]};
    args[dial.argument] = dial.thresholds[place];
    goals[dial.goal] = Term::compound(goals[dial.goal].name(), args);
    clauses[dial.clause] = make_clause(head_of(clauses[dial.clause]), goals);
    return clauses;
}

/// Tries places that are spread over the whole scale, and then ever closer around the best.
std::optional<Hypothesis> best_turn(const std::vector<Term>& clauses, const Dial& dial,
                                    ProgramTester& tester, SearchState& state) {
    const Term current = body_of(clauses[dial.clause])[dial.goal][dial.argument];
    std::size_t centre = std::ranges::find(dial.thresholds, current) - dial.thresholds.begin();
    std::optional<Hypothesis> best;
    constexpr std::size_t reach = max_worlds / 2 - 1;
    for (std::size_t stride = dial.thresholds.size() / reach + 1;; stride = stride / reach + 1) {
        ProgramBatch batch;
        const std::size_t first = centre - stride * std::min(reach, centre / stride);
        for (std::size_t place = first;
             place < dial.thresholds.size() && batch.clauses.size() < max_worlds; place += stride) {
            batch.add(turned(clauses, dial, place), state);
        }
        const auto measured = tester.measure(batch);
        for (std::size_t i = 0; i < measured.size(); ++i) {
            if (!measured[i] || (best && state.objective.cost(*measured[i]) >
                                             state.objective.cost(*best) + negligible)) {
                continue;
            }
            best = measured[i];
            centre = first + i * stride;
        }
        if (stride == 1) return best;
    }
}

}  // namespace

bool has_thresholds(std::span<const Term> clauses, const SearchState& state) {
    const auto has_scales = [](const Language& language) { return !language.scales().empty(); };
    return std::ranges::any_of(state.languages, has_scales) && !dials_of(clauses, state).empty();
}

void tune(std::vector<Term> clauses, ProgramTester& tester, SearchState& state) {
    const std::vector<Dial> dials = dials_of(clauses, state);
    std::optional<Hypothesis> tuned;
    for (std::size_t pass = 0; pass < std::min(dials.size(), tuning_passes); ++pass) {
        for (const Dial& dial : dials) {
            if (auto better = best_turn(clauses, dial, tester, state)) {
                clauses = better->clauses;
                tuned = std::move(better);
            }
        }
    }
    if (tuned) state.best.offer(*tuned, Incumbent::Origin::tuning);
}

}  // namespace tacit::ilp
