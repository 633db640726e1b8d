#pragma once

#include "policy/attempt.hpp"

namespace tacit::policy {

/// The theory as clauses, each with its evidence and its reach, and the decisions that it gets
/// wrong.
[[nodiscard]] Learned report(const ilp::Theory& theory, Attempt& attempt);

}  // namespace tacit::policy
