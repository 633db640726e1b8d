#pragma once

#include "policy/trial.hpp"

namespace tacit::policy {

/// Requests, missing from the trial's sample, that show the theory to break a hard limit: it allows
/// them though a complete list does not, or denies them though an existing rule grants them.
/// Only the requests within each clause's bounds are looked at, a block at a time.
[[nodiscard]] std::vector<Point> counterexamples(const ilp::Theory& theory, Trial& trial);

}  // namespace tacit::policy
