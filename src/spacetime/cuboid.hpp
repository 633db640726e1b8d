#pragma once

#include <array>
#include <cmath>
#include <compare>
#include <cstdint>
#include <optional>
#include <string_view>

#include "spacetime/context.hpp"

namespace tacit::spacetime {

class Zone;

inline constexpr int minutes_a_day = 24 * 60;
inline constexpr int days_a_week = 7;
inline constexpr int minutes_a_week = days_a_week * minutes_a_day;

/// Days are numbered from Monday, which is zero.
inline constexpr std::array<std::string_view, days_a_week> day_names{"mon", "tue", "wed", "thu",
                                                                     "fri", "sat", "sun"};

/// A set of days: bit `d` stands for day `d`.
using Days = std::uint8_t;
inline constexpr Days weekdays = 0b001'1111;
inline constexpr Days weekend = 0b110'0000;
inline constexpr Days every_day = weekdays | weekend;

[[nodiscard]] constexpr Days only(int day) {
    return static_cast<Days>(1U << day);
}

[[nodiscard]] constexpr bool has(Days days, int day) {
    return (days & only(day)) != 0;
}

/// A wall-clock time within the week.
struct WeekTime {
    int day;
    /// Since midnight.
    int minute;

    friend auto operator<=>(const WeekTime&, const WeekTime&) = default;
};

/// Degrees, edges included. `west` greater than `east` crosses the antimeridian.
struct Box {
    double south;
    double west;
    double north;
    double east;

    /// Longitudes 180 and -180 are one meridian, and every longitude meets at a pole.
    [[nodiscard]] bool contains(Position position) const {
        const auto spans = [this](double lon) {
            return west <= east ? west <= lon && lon <= east : west <= lon || lon <= east;
        };
        return south <= position.lat && position.lat <= north &&
               (spans(position.lon) || (std::abs(position.lon) == 180 && spans(-position.lon)) ||
                std::abs(position.lat) == 90);
    }

    friend auto operator<=>(const Box&, const Box&) = default;
};

/// A weekly window in minutes since midnight: `from` is included and `to`, which may be a whole
/// day, is not. If `to` is not later than `from`, it runs past midnight.
struct Window {
    /// The days on which it starts.
    Days days;
    int from;
    int to;

    /// In minutes, from one to a whole day.
    [[nodiscard]] int length() const { return to > from ? to - from : to - from + minutes_a_day; }

    [[nodiscard]] bool contains(WeekTime time) const {
        if (time.minute >= from) return time.minute - from < length() && has(days, time.day);
        return time.minute + minutes_a_day - from < length() &&
               has(days, (time.day + days_a_week - 1) % days_a_week);
    }

    friend auto operator<=>(const Window&, const Window&) = default;
};

/// Ordered so that the conjunction of two values is the lesser.
enum class Truth { no, unknown, yes };

/// A place and a weekly time. Without a box it is anywhere; without a window, always.
struct Cuboid {
    std::optional<Box> box;
    std::optional<Window> window;

    /// Unknown if the answer depends on a position or a time that is left out.
    [[nodiscard]] Truth contains(const std::optional<Position>& position,
                                 const std::optional<WeekTime>& time) const {
        if (window && time && !window->contains(*time)) return Truth::no;
        if (box && position && !box->contains(*position)) return Truth::no;
        return (box && !position) || (window && !time) ? Truth::unknown : Truth::yes;
    }
    [[nodiscard]] Truth contains(const Context& context, const Zone& zone) const;

    friend auto operator<=>(const Cuboid&, const Cuboid&) = default;
};

/// Why the position cannot be used, if it cannot.
[[nodiscard]] std::optional<std::string_view> fault(Position position);

}  // namespace tacit::spacetime
