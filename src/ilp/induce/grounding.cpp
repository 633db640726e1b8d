#include "ilp/induce/grounding.hpp"

#include <algorithm>

#include "ilp/top_down/atoms.hpp"
#include "logic/clause.hpp"

namespace tacit::ilp {
namespace {

bool leaves_unbound(const Mode& mode, const Database& database) {
    return std::ranges::any_of(database.faults(), [&](const Fault& fault) {
        return fault.is_unbound() && fault.predicate == indicator_of(mode.goal);
    });
}

}  // namespace

bool add_bound_modes(Subproblem& subproblem, const Database& database) {
    bool added = false;
    for (Target& target : subproblem.heads) {
        std::vector<Mode> bound;
        for (Mode mode : target.body) {
            const auto outputs = mode.slots_with(Mode::Role::output);
            if (outputs.empty() || !leaves_unbound(mode, database)) continue;
            for (const std::size_t slot : outputs) mode.slots[slot].role = Mode::Role::input;
            bound.push_back(std::move(mode));
        }
        // Where two modes give one goal, the first says how it is proved.
        target.body.insert(target.body.begin(), bound.begin(), bound.end());
        added = added || !bound.empty();
    }
    return added;
}

Grounding::Grounding(Prover& background, Database& database, const Subproblem& subproblem,
                     std::span<const Term> examples)
    : background_(background) {
    // Prolog itself must confirm what is found this way, and it is not asked about recursion.
    if (subproblem.is_recursive()) return;
    for (const Target& target : subproblem.heads) {
        for (const Mode& mode : target.body) {
            const auto is_slot = [&](Term arg) {
                return arg.is_variable() && arg.index() < mode.slots.size();
            };
            if (!leaves_unbound(mode, database) || !std::ranges::all_of(mode.goal.args(), is_slot))
                continue;
            std::vector<Term>& types = types_[indicator_of(mode.goal)] = {};
            for (const Mode::Slot& slot : mode.slots) values_[types.emplace_back(slot.type)];
        }
        for (auto& [type, values] : values_) {
            for (const Mode& mode : target.body) collect_values(mode, type, database, values);
        }
        for (const Term example : instances_of(target.head, examples)) {
            const Bindings row = match_head(target.head, example).value();
            for (std::size_t slot = 0; slot < target.head.slots.size(); ++slot)
                values_[target.head.slots[slot].type].insert(row[slot]);
        }
    }
}

Answers Grounding::solve(Term goal, std::size_t limit) {
    Answers answers = background_.solve(goal, limit);
    const auto types = types_.find(indicator_of(goal));
    if (types == types_.end()) return answers;
    for (const Term answer : std::exchange(answers.instances, {}))
        add_instances(answer, types->second, limit, answers.instances);
    return answers;
}

void Grounding::add_instances(Term answer, std::span<const Term> types, std::size_t limit,
                              std::vector<Term>& instances) const {
    if (instances.size() == limit) return;
    if (answer.is_ground()) return instances.push_back(answer);
    const auto open = std::ranges::find(answer.args(), false, &Term::is_ground);
    std::vector<bool> bound(std::ranges::max(variables_of(answer)) + 1);
    Bindings bindings(bound.size());
    const Pattern pattern(*open, bound);
    for (const Term value : values_.at(types[open - answer.args().begin()])) {
        if (!pattern.match(value, bindings)) continue;
        const Term instance = substitute(
            answer, [&](std::size_t i) { return bound[i] ? bindings[i] : Term::variable(i); });
        add_instances(instance, types, limit, instances);
    }
}

}  // namespace tacit::ilp
