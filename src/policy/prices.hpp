#pragma once

#include "ilp/score.hpp"

namespace tacit::policy {

/// A wrong allow costs this many wrong denies, unless the user says otherwise.
inline constexpr double default_leak_cost = 1.5;

/// What a rule costs to write, apart from its conditions.
inline constexpr double rule_bits = 6;

/// The score of policies for a clean log, where the known names make so many `requests`. An allow
/// that no rule explains costs what it would to write the request out as a rule.
[[nodiscard]] ilp::Score log_score(double requests, double leak_cost = default_leak_cost);

}  // namespace tacit::policy
