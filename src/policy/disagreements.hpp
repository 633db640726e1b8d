#pragma once

#include "policy/fit.hpp"

namespace tacit::policy {

/// The decisions that contradict each other, or that the policy with the theory added gets wrong,
/// each with the reason. If the theory is empty, why.
[[nodiscard]] std::vector<logic::Diagnostic> disagreements(const Fit& fit);

/// The same for rules that no search made, and that grant these of the problem's cases.
[[nodiscard]] std::vector<logic::Diagnostic> disagreements(const Problem& problem,
                                                           const ilp::Bits& granted, bool is_empty);

}  // namespace tacit::policy
