#pragma once

#include "policy/attempt.hpp"

namespace tacit::policy {

/// Adds the rules that were drawn for each audience, with their holes, where that shortens the
/// description. The search can miss one that pays only once its holes are carved.
void add_drawn_rules(ilp::Theory& theory, Attempt& attempt);

}  // namespace tacit::policy
