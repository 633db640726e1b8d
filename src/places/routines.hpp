#pragma once

#include "places/significant_places.hpp"

namespace tacit::places {

/// What people put in their rules, and how often: one of their own places or anywhere, with whole
/// hours on ordinary days or always. Each list's chances sum to one.
struct Routines {
    template <typename Limit>
    using Chances = std::vector<std::pair<std::optional<Limit>, double>>;

    /// The windows of `known` cuboids are as likely as the most ordinary ones.
    Routines(std::span<const Place> places, std::span<const Cuboid> known);

    /// The first of each is no limit at all.
    Chances<Box> wheres;
    Chances<Window> whens;
    /// Among the `wheres`: those that are drawn around another, and those that are a single
    /// address.
    std::vector<Box> areas;
    std::vector<Box> spots;
};

}  // namespace tacit::places
