#pragma once

#include "policy/attempt.hpp"

namespace tacit::policy {

/// Makes a theory honour the decisions that are too few for the score to notice:
///
/// - An allowed request that no rule explains gets a rule of its own, unless it looks like a slip.
/// - Rules that differ in the names of one field become one rule.
/// - A denial that was repeated or contradicted gets an exception of its own.
[[nodiscard]] ilp::Theory amend(ilp::Theory theory, Attempt& attempt);

/// Puts the rules that explain most first, and drops any that those make needless or leave no room
/// for.
void rank_rules(ilp::Theory& theory, Attempt& attempt);

}  // namespace tacit::policy
