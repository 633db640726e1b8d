#pragma once

#include "places/stakes.hpp"

namespace tacit::places {

/// The gains of the sites in one box, summed over the week in steps of five minutes.
class Timetable {
public:
    Timetable(const Stakes& stakes, const std::optional<Box>& box);

    /// The window widened to whole steps.
    [[nodiscard]] static Window on_steps(const Window& window);

    /// The most profitable window found from `start` and from the best of all on the hour.
    [[nodiscard]] Window best(const std::optional<Window>& start) const;

    /// The window with each end at a round time near the middle of those that the labels leave
    /// open.
    [[nodiscard]] Window settled(Window window) const;

private:
    enum class End { from, to };

    [[nodiscard]] double gain(int day, int from, int length) const;
    [[nodiscard]] double gain(const Window& window) const;
    [[nodiscard]] double profit(const Window& window) const;
    [[nodiscard]] Window best_on_the_hour() const;
    [[nodiscard]] Window polished(Window window) const;
    [[nodiscard]] static Window resized(const Window& window, End moved, int length);

    const Prices& prices_;
    /// The gain before each step of eight days, so that Sunday's windows may run past midnight.
    std::vector<double> before_;
};

}  // namespace tacit::places
