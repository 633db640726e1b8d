#pragma once

#include <cstdint>

#include "places/marginal_gains.hpp"

namespace tacit::places {

/// Rough cuboids for the sites that stand to gain: for each component of a mixture fitted to them,
/// its place at its hours, its place at any time, and its hours anywhere.
[[nodiscard]] std::vector<Cuboid> propose(const MarginalGains& marginal, std::uint64_t seed);

}  // namespace tacit::places
