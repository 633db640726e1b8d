#pragma once

#include "policy/attempt.hpp"

namespace tacit::policy {

/// Adds the rules that were drawn for each audience where that shortens the description, and gives
/// them their holes. The search can miss a rule that pays only once its holes are carved.
void add_drawn_rules(ilp::Theory& theory, Attempt& attempt);

}  // namespace tacit::policy
