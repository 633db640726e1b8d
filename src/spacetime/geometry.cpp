#include "spacetime/geometry.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "spacetime/projection.hpp"

namespace tacit::spacetime {
namespace {

bool boxes_overlap(const Box& a, const Box& b) {
    return a.south <= b.north && b.south <= a.north &&
           (eastwards(a.west, b.west) <= degrees_wide(a) ||
            eastwards(b.west, a.west) <= degrees_wide(b));
}

bool starts_within(const Window& inner, const Window& outer) {
    for (int day = 0; day < days_a_week; ++day) {
        if (has(inner.days, day) && outer.contains({day, inner.from})) return true;
    }
    return false;
}

}  // namespace

Position centre_of(const Box& box) {
    return {(box.south + box.north) / 2, wrap_longitude(box.west + degrees_wide(box) / 2)};
}

double metres_a_degree_across(const Box& box) {
    return metres_a_degree_east((box.south + box.north) / 2);
}

Box grown(const Box& box, const Margins& margins) {
    const bool circles = degrees_wide(box) + margins.west + margins.east >= 360;
    return {std::max(box.south - margins.south, -90.0),
            circles ? -180 : wrap_longitude(box.west - margins.west),
            std::min(box.north + margins.north, 90.0),
            circles ? 180 : wrap_longitude(box.east + margins.east)};
}

Box rounded(const Box& box, int decimals) {
    const double scale = std::pow(10, decimals);
    // Adding zero turns -0.0 into 0.0.
    const auto round = [scale](double degrees) {
        return std::round(degrees * scale) / scale + 0.0;
    };
    return {round(box.south), round(box.west), round(box.north), round(box.east)};
}

Window window_from(Days days, int start, int length) {
    constexpr int week = minutes_a_week;
    const int since_monday = (start % week + week) % week;
    const int from = since_monday % minutes_a_day;
    const auto later = static_cast<unsigned>(days) << (since_monday / minutes_a_day);
    const auto starts = (later | later >> days_a_week) & every_day;
    const int end = from + length;
    return {static_cast<Days>(starts), from, end > minutes_a_day ? end - minutes_a_day : end};
}

Box hull(const Box& a, const Box& b) {
    const auto from = [](const Box& first, const Box& second) {
        const double reach = eastwards(first.west, second.west) + degrees_wide(second);
        return Box{std::min(first.south, second.south), reach >= 360 ? -180 : first.west,
                   std::max(first.north, second.north),
                   reach >= 360 ? 180 : (reach > degrees_wide(first) ? second : first).east};
    };
    return std::ranges::min(from(a, b), from(b, a), {}, degrees_wide);
}

std::optional<Box> extent(std::span<const Position> positions) {
    if (positions.empty()) return std::nullopt;
    Box box = around(positions.front());
    for (const Position position : positions) box = hull(box, around(position));
    return box;
}

double volume(const Cuboid& cuboid) {
    const Box box = cuboid.box.value_or(whole_earth);
    const Window window = cuboid.window.value_or(Window{every_day, 0, minutes_a_day});
    return (box.north - box.south) * degrees_wide(box) * window.length() *
           std::popcount(window.days);
}

bool overlap(const Cuboid& a, const Cuboid& b) {
    return (!a.box || !b.box || boxes_overlap(*a.box, *b.box)) &&
           (!a.window || !b.window || starts_within(*a.window, *b.window) ||
            starts_within(*b.window, *a.window));
}

}  // namespace tacit::spacetime
