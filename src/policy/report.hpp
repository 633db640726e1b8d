#pragma once

#include "policy/fit.hpp"

namespace tacit::policy {

/// The theory as clauses, each with its evidence and its reach, and the decisions that it gets
/// wrong.
[[nodiscard]] Learned report(const Fit& fit);

/// The clauses that define the closures which these rules call.
[[nodiscard]] std::vector<Term> definitions_for(std::span<const LearnedRule> rules,
                                                const Language& language);

}  // namespace tacit::policy
