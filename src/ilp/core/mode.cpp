#include "ilp/core/mode.hpp"

#include <optional>
#include <stdexcept>

#include "logic/clause.hpp"

namespace tacit::ilp {
namespace {

std::optional<Mode::Role> role_of(Term term) {
    if (term.is("+", 1)) return Mode::Role::input;
    if (term.is("-", 1)) return Mode::Role::output;
    if (term.is("#", 1)) return Mode::Role::constant;
    return std::nullopt;
}

std::size_t count_slots(Term term) {
    if (role_of(term)) return 1;
    std::size_t count = 0;
    for (const Term arg : term.args()) count += count_slots(arg);
    return count;
}

/// Replaces each slot by the next variable, and moves the plain variables up past the slots.
Term number_slots(Term term, std::size_t slot_count, Mode& mode) {
    if (const auto role = role_of(term)) {
        mode.slots.push_back({*role, term[0]});
        return Term::variable(mode.slots.size() - 1);
    }
    if (term.is_variable()) {
        mode.locals = std::max(mode.locals, term.index() + 1);
        return Term::variable(slot_count + term.index());
    }
    if (term.arity() == 0) return term;
    std::vector<Term> args;
    for (const Term arg : term.args()) args.push_back(number_slots(arg, slot_count, mode));
    return Term::compound(term.name(), args);
}

}  // namespace

std::vector<std::size_t> Mode::slots_with(Role role) const {
    std::vector<std::size_t> found;
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
        if (slots[slot].role == role) found.push_back(slot);
    }
    return found;
}

Mode parse_mode(Term recall, Term declaration) {
    Mode mode;
    if (recall.kind() == Term::Kind::integer && recall.as_integer() > 0) {
        mode.recall = static_cast<std::size_t>(recall.as_integer());
    } else if (!recall.is("*", 0)) {
        throw std::invalid_argument("the recall of a mode is * or a positive integer, not " +
                                    to_string(recall));
    }
    if (declaration.kind() < Term::Kind::atom || role_of(declaration)) {
        throw std::invalid_argument("a mode declares a goal, such as parent(+person, -person)");
    }
    mode.goal = number_slots(declaration, count_slots(declaration), mode);
    mode.length = count_goals(mode.goal);
    mode.bits = static_cast<double>(mode.length);
    return mode;
}

std::size_t count_variables(std::span<const Literal> literals) {
    std::size_t count = 0;
    for (const Literal& literal : literals) {
        for (const Term arg : literal.args) {
            if (arg.is_variable()) count = std::max(count, arg.index() + 1);
        }
    }
    return count;
}

std::vector<Term> to_goals(std::span<const Literal> literals, std::size_t& next_variable) {
    std::vector<Term> goals;
    for (const Literal& literal : literals) {
        const std::size_t slots = literal.args.size();
        const Term goal = substitute(literal.mode->goal, [&](std::size_t i) {
            return i < slots ? literal.args[i] : Term::variable(next_variable + i - slots);
        });
        next_variable += literal.mode->locals;
        for (const Term part : conjuncts(goal)) goals.push_back(part);
    }
    return goals;
}

std::size_t count_goals(Term body) {
    if (is_negation(body)) return count_goals(body[0]);
    if (body.is(",", 2) || body.is("forall", 2)) return count_goals(body[0]) + count_goals(body[1]);
    return 1;
}

bool is_negation(Term goal) {
    return goal.is("\\+", 1) || goal.is("not", 1);
}

}  // namespace tacit::ilp
