#pragma once

#include "places/marginal_gains.hpp"

namespace tacit::places {

struct Refined {
    Cuboid cuboid;
    double profit;
};

/// The most profitable cuboid reached from any of `starts`, which are not none, by moving edges,
/// dropping a needless box or window, and taking a known one.
[[nodiscard]] Refined refine(const MarginalGains& marginal, std::span<const Cuboid> starts);

}  // namespace tacit::places
