#pragma once

#include "policy/fit.hpp"

namespace tacit::policy {

/// The decisions that contradict each other, or that the policy with the theory added gets wrong,
/// each with the reason. If the theory is empty, why.
[[nodiscard]] std::vector<logic::Diagnostic> disagreements(const Fit& fit);

}  // namespace tacit::policy
