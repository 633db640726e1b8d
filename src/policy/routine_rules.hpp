#pragma once

#include "policy/fit.hpp"

namespace tacit::policy {

/// For each circle, the few rules over the owner's places and ordinary routines that lose least,
/// given its answers.
[[nodiscard]] Fit fit_routines(std::shared_ptr<Attempt> attempt);

}  // namespace tacit::policy
