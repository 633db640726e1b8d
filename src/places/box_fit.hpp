#pragma once

#include "places/marginal_gains.hpp"

namespace tacit::places {

/// The best latitudes for the cuboid's longitudes and window, then the best longitudes for those.
/// Every edge passes through a site. There is none if no site gains.
[[nodiscard]] std::optional<Box> fit_box(const MarginalGains& marginal, const Cuboid& cuboid);

/// The box with room around its evidence for the scatter of later fixes, though never more than
/// halfway to a site that loses, in as few decimals as keep it so.
[[nodiscard]] Box settle_box(const MarginalGains& marginal, const Box& box,
                             const std::optional<Window>& window);

}  // namespace tacit::places
