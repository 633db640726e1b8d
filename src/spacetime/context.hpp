#pragma once

#include <chrono>
#include <compare>
#include <optional>

namespace tacit::spacetime {

/// WGS84 degrees.
struct Position {
    double lat;
    double lon;

    friend auto operator<=>(const Position&, const Position&) = default;
};

using Instant = std::chrono::sys_seconds;

/// Where and when a request was made. Either may be unknown.
struct Context {
    std::optional<Position> position;
    std::optional<Instant> time;

    friend auto operator<=>(const Context&, const Context&) = default;
};

}  // namespace tacit::spacetime
