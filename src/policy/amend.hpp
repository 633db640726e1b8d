#pragma once

#include "policy/attempt.hpp"

namespace tacit::policy {

/// Makes a theory honour the decisions that are too few for the score to notice:
///
/// - An allowed request that no rule explains gets a rule of its own, unless it looks like a slip.
/// - Rules that differ in one name become one rule, for a list or for a lowest class.
/// - A denial that was repeated or contradicted gets an exception of its own.
[[nodiscard]] ilp::Theory amend(ilp::Theory theory, Attempt& attempt);

}  // namespace tacit::policy
