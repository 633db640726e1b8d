#pragma once

#include "ilp/definition.hpp"

namespace tacit::ilp {

/// A recursive definition of the predicate whose heads are `targets`, if one describes the examples
/// in fewer bits than the clauses `flat` do; otherwise `flat`. Base cases come first.
///
/// Most of the programs that it tries are nonsense, so the faults that it leaves in the session's
/// database are no news to anyone.
[[nodiscard]] std::vector<Term> learn_recursion(std::span<const Target> targets,
                                                std::span<const Term> positives,
                                                std::span<const Term> negatives,
                                                std::span<const Term> flat, const Session& session);

}  // namespace tacit::ilp
