#pragma once

#include "ilp/top_down/session.hpp"

namespace tacit::ilp {

/// A theory with no more errors than this may be a near miss of one with none.
inline constexpr std::size_t near_miss = 10;

/// Whether a variable in this slot of a head must be in the body.
[[nodiscard]] bool must_bind(const Mode::Slot& slot, const Settings& settings);

/// Whether some clauses are for another predicate than the first is.
[[nodiscard]] bool has_inventions(std::span<const Term> clauses);

/// Whether the clause has no more variables and goals than the settings allow.
[[nodiscard]] bool is_within(Term clause, const Settings& settings);

/// The clause as one clause for each part of its body. Parts share no variable but the head's.
[[nodiscard]] std::vector<Term> parts_of(Term clause);

/// The same as `is_within`, but where the settings allow joins, of each part of its body.
[[nodiscard]] bool fits(Term clause, const Settings& settings);

/// Whether the settings allow a clause of this size, or with no size a recursive definition, to
/// cover so many examples.
[[nodiscard]] bool is_acceptable(const Settings& settings, std::size_t positives,
                                 std::size_t negatives, std::optional<std::size_t> size = {});

/// How hard to search bottom clauses.
enum class Care {
    hasty,  ///< Enough to give a complete search its start.
    full,
};

/// Clauses for the target, none of them recursive, from examples that are instances of its head.
/// With no negatives it prefers the clauses that entail least besides the positives.
[[nodiscard]] std::vector<Term> learn_definition(const Target& target,
                                                 std::span<const Term> positives,
                                                 std::span<const Term> negatives,
                                                 const Session& session, Care care);

/// The most specific clause that the modes allow for an instance of the target's head.
[[nodiscard]] Term bottom_clause(const Target& target, Term example, const Settings& settings,
                                 Database& database);

}  // namespace tacit::ilp
