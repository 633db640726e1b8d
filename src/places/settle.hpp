#pragma once

#include "places/marginal_gains.hpp"

namespace tacit::places {

/// The cuboid as it should be written down: its edges are round and stand clear of the labels.
///
/// That no denial objects is not enough for a rule to hold anywhere or always. It holds anywhere
/// only on evidence from several places, and if no hole shows that place matters. If nothing was
/// ever denied, it holds only at the hours and on the days of its evidence. A few separate
/// places say nothing of the ground between them, so each gets a cuboid, the best attested first.
[[nodiscard]] std::vector<Cuboid> settle(const MarginalGains& marginal, Cuboid cuboid);

/// The first cuboid that `settle` gives a rule whose evidence is just these fixes.
[[nodiscard]] Cuboid enclosure(std::span<const Fix> allowed, bool contested,
                               std::span<const Cuboid> known, double leak_cost);

}  // namespace tacit::places
