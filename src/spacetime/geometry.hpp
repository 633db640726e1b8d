#pragma once

#include <span>

#include "spacetime/cuboid.hpp"

namespace tacit::spacetime {

inline constexpr int hours_a_day = 24;

inline constexpr Box whole_earth{-90, -180, 90, 180};

/// Degrees beyond each edge of a box.
struct Margins {
    double south;
    double west;
    double north;
    double east;
};

[[nodiscard]] constexpr Box around(Position position) {
    return {position.lat, position.lon, position.lat, position.lon};
}

/// Degrees eastwards from one meridian to another: at least 0 and, unless from -180 to 180, under
/// 360.
[[nodiscard]] constexpr double eastwards(double from, double to) {
    return from <= to ? to - from : to - from + 360;
}

[[nodiscard]] constexpr double degrees_wide(const Box& box) {
    return eastwards(box.west, box.east);
}

/// Whether it crosses the antimeridian to join two meridians that are nearer the other way.
[[nodiscard]] constexpr bool goes_the_long_way(const Box& box) {
    return box.west > box.east && degrees_wide(box) > 180;
}

[[nodiscard]] Position centre_of(const Box& box);

/// The metres in a degree of longitude across the middle of the box.
[[nodiscard]] double metres_a_degree_across(const Box& box);

/// Stops at the poles, and when the box circles the Earth.
[[nodiscard]] Box grown(const Box& box, const Margins& margins);

[[nodiscard]] Box rounded(const Box& box, int decimals);

/// The window that starts `start` minutes after the midnight that begins each of `days`. `start`
/// may be negative or beyond a day; `length` is a day at most.
[[nodiscard]] Window window_from(Days days, int start, int length);

/// The smallest that holds both.
[[nodiscard]] Box hull(const Box& a, const Box& b);

/// A small box that holds the positions, if there are any.
[[nodiscard]] std::optional<Box> extent(std::span<const Position> positions);

/// In square degrees times minutes a week: good only for comparing cuboids.
[[nodiscard]] double volume(const Cuboid& cuboid);

[[nodiscard]] bool overlap(const Cuboid& a, const Cuboid& b);

}  // namespace tacit::spacetime
