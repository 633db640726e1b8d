#pragma once

#include <limits>
#include <span>
#include <vector>

#include "logic/term.hpp"

namespace tacit::ilp {

using logic::Term;

/// A mode declaration: a shape that the head or a body literal of a learned clause may take.
///
/// The goal may be a conjunction, a negation or a `forall/2`, with plain variables that are local
/// to it, so one mode can describe a join: `(team(+user, T), owner(+file, T))`.
struct Mode {
    enum class Role { input, output, constant };
    /// A `+type`, `-type` or `#type` in the declaration.
    struct Slot {
        Role role;
        Term type;
    };
    static constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

    /// How many of the goal's answers saturation uses.
    std::size_t recall = unlimited;
    /// The declaration with variable i in place of slot i. Higher variables are local.
    Term goal;
    std::vector<Slot> slots;
    std::size_t locals = 0;
    /// The number of goals in a literal of this mode.
    std::size_t length = 1;

    /// What it costs to write the literal, and each constant in it.
    double bits = 1;
    double constant_bits = 0;
    /// Whether the one constant may be widened to a set of values.
    bool value_sets = false;
    /// Of conditions on the same variables, those of lower rank are written first. Modes of one
    /// rank must lie in one array, and keep its order.
    int rank = 0;

    [[nodiscard]] std::vector<std::size_t> slots_with(Role role) const;
};

/// Reads the two arguments of `modeh` or `modeb`. Throws `std::invalid_argument` with the cause.
[[nodiscard]] Mode parse_mode(Term recall, Term declaration);

/// An instance of a mode: a variable or a constant for each slot.
struct Literal {
    const Mode* mode;
    std::vector<Term> args;

    friend bool operator==(const Literal&, const Literal&) = default;
};

/// One more than the highest variable in the literals' slots.
[[nodiscard]] std::size_t count_variables(std::span<const Literal> literals);

/// The literals as goals. Their local variables are numbered from `next_variable`, which advances.
[[nodiscard]] std::vector<Term> to_goals(std::span<const Literal> literals,
                                         std::size_t& next_variable);

/// The number of goals in a body, with those inside a negation or a `forall/2`.
[[nodiscard]] std::size_t count_goals(Term body);

/// Whether the goal is `\+ G` or `not(G)`.
[[nodiscard]] bool is_negation(Term goal);

}  // namespace tacit::ilp
