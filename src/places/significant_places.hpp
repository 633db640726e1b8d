#pragma once

#include <set>
#include <string>

#include "places/rules.hpp"

namespace tacit::places {

/// Somewhere that the owner would know by name.
struct Place {
    std::string name;
    Box box;
    /// Of the history's time.
    double share = 0;
    /// Whether it is drawn around another place, to take in its neighbours.
    bool is_area = false;

    /// Whether its name says what it is, as `spot_3` and `work_area` do not.
    [[nodiscard]] bool is_named() const { return !is_area && !name.starts_with("spot_"); }
};

/// Whether it is large enough to hold other places.
[[nodiscard]] bool is_town(const Box& box);

/// The `given` places, then the others at which the history spends most time, and then the areas
/// around the chief of them. The history's fixes must be spread evenly over its time.
///
/// The new ones are called `home`, `work`, `spot_3`, `work_area` and so on, but never by a name
/// that is given or `taken`.
[[nodiscard]] std::vector<Place> significant_places(std::span<const Fix> history,
                                                    std::vector<Place> given,
                                                    std::set<std::string> taken);

}  // namespace tacit::places
