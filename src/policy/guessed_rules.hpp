#pragma once

#include "policy/fit.hpp"

namespace tacit::policy {

/// The allow rules that lose least against the regression's guesses; and under `sure`, ask rules
/// for what those leave in doubt.
[[nodiscard]] Fit fit_guesses(const std::shared_ptr<Attempt>& attempt, const Prices& prices);

}  // namespace tacit::policy
