#pragma once

#include <boost/container/static_vector.hpp>

#include "ilp/top_down/problem.hpp"

namespace tacit::ilp {

/// The most that a clause of the complete search may have, and one of its goals.
inline constexpr std::size_t max_variables = 24;
inline constexpr std::size_t max_goals = 16;
inline constexpr std::size_t max_slots = 8;

using Variables = boost::container::static_vector<std::uint8_t, max_slots>;
/// A bit for each variable.
using VariableSet = std::uint32_t;

[[nodiscard]] inline VariableSet only(std::size_t variable) {
    return VariableSet{1} << variable;
}

[[nodiscard]] inline VariableSet first_variables(std::size_t count) {
    return only(count) - 1;
}

[[nodiscard]] inline VariableSet set_of(const Variables& variables) {
    VariableSet set = 0;
    for (const std::uint8_t variable : variables) set |= only(variable);
    return set;
}

/// A body mode with values for its constants.
struct Form {
    /// Variable i is slot i. Local variables are numbered from `max_variables`.
    Term goal;
    std::vector<std::uint8_t> types;
    VariableSet inputs = 0;
    std::size_t length = 1;
    bool recursive = false;
    /// Whether it needs no prover.
    bool native = false;
    /// Whether its constant is a threshold that recursive programs reach only by tuning another.
    bool fine = false;
};

/// The form's goal on these variables. Its own are numbered from `first_local`.
[[nodiscard]] Term instance_of(const Form& form, const Variables& args, std::size_t first_local);

/// A clause in the making. Its first variables are those of the head.
struct Sketch {
    struct Goal {
        const Form* form;
        Variables args;
    };

    boost::container::static_vector<Goal, max_goals> goals;
    boost::container::static_vector<std::uint8_t, max_variables> types;
    /// The length of the chain of goals that binds each variable.
    boost::container::static_vector<std::uint8_t, max_variables> depths;
    /// The head's inputs, and the variables in the body.
    VariableSet given = 0;
    VariableSet used = 0;
    std::size_t length = 0;

    /// The goals, each with local variables of its own.
    [[nodiscard]] std::vector<Term> body() const;
    /// The same for sketches that differ only in their variables.
    [[nodiscard]] std::size_t hash_forms() const;
    /// The same for sketches that differ only in the order of their goals and the names of the
    /// variables after the first `fixed`, if the same ones are `marked`.
    [[nodiscard]] std::size_t fingerprint(std::size_t fixed,
                                          std::span<const std::size_t> marked = {}) const;
};

/// A head that a target's clauses may have. Its inputs are its first variables.
struct Head {
    Term goal;
    std::vector<std::uint8_t> types;
    std::size_t inputs = 0;

    /// With no body. It has a variable for each of the head's, or only for the inputs.
    [[nodiscard]] Sketch sketch(bool with_outputs) const;
};

}  // namespace tacit::ilp
