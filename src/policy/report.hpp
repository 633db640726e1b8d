#pragma once

#include "policy/fit.hpp"

namespace tacit::policy {

/// The theory as clauses, each with its evidence and its reach, and the decisions that it gets
/// wrong.
[[nodiscard]] Learned report(const Fit& fit);

}  // namespace tacit::policy
