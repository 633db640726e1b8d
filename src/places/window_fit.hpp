#pragma once

#include <array>

#include "places/marginal_gains.hpp"

namespace tacit::places {

/// The gains of the sites in one box, summed over the week in steps of five minutes.
class Timetable {
public:
    Timetable(const MarginalGains& marginal, const std::optional<Box>& box);

    /// The window widened to whole steps.
    [[nodiscard]] static Window on_steps(const Window& window);

    /// The most profitable window found from `start` and from the best of all on the hour.
    [[nodiscard]] Window best(const std::optional<Window>& start) const;

    /// The window with each end at a round time near the middle of those that the labels leave
    /// open.
    [[nodiscard]] Window settled(Window window) const;

    [[nodiscard]] double gain(const Window& window) const;

private:
    static constexpr int step = 5;
    static constexpr int steps_a_day = spacetime::minutes_a_day / step;
    static constexpr int steps_a_week = spacetime::days_a_week * steps_a_day;

    enum class End { from, to };
    /// Indexed by a number of steps.
    using ByLength = std::array<double, steps_a_day + 1>;

    [[nodiscard]] double gain(int day, int from, int length) const;
    [[nodiscard]] double profit(const Window& window) const;
    [[nodiscard]] ByLength gains_by_length(const Window& window, End moved) const;
    [[nodiscard]] std::optional<Window> best_on_the_hour(double to_beat) const;
    [[nodiscard]] Window polished(Window window) const;
    [[nodiscard]] static Window resized(const Window& window, End moved, int length);

    const Prices& prices_;
    /// The gain before each step of eight days, so that Sunday's windows may run past midnight.
    std::vector<double> before_;
};

}  // namespace tacit::places
