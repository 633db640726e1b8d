#pragma once

#include "policy/attempt.hpp"

namespace tacit::policy {

/// The decisions that contradict each other, or that the policy with the theory added gets wrong,
/// each with the reason. If the theory is empty, why.
[[nodiscard]] std::vector<logic::Diagnostic> disagreements(const ilp::Theory& theory,
                                                           Attempt& attempt);

}  // namespace tacit::policy
