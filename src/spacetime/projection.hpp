#pragma once

#include <span>

#include "spacetime/context.hpp"

namespace tacit::spacetime {

/// The length of a degree of latitude on a sphere of the Earth's mean radius.
inline constexpr double metres_a_degree = 111'195;

/// The length of a degree of longitude, but at least a metre, so that the poles stay finite.
[[nodiscard]] double metres_a_degree_east(double lat);

/// The same meridian, from -180 to 180.
[[nodiscard]] double wrap_longitude(double lon);

/// Metres from the origin of a projection.
struct Metres {
    double north;
    double east;
};

/// An equirectangular projection: true to scale near its origin, and it maps boxes to rectangles.
class Projection {
public:
    explicit Projection(Position origin = {0, 0});

    /// Centred on the positions, and cut along the meridian that is farthest from all of them.
    [[nodiscard]] static Projection around(std::span<const Position> positions);

    [[nodiscard]] Position origin() const { return origin_; }
    [[nodiscard]] Metres to_metres(Position position) const;
    /// Stops at the poles, and wraps at the antimeridian.
    [[nodiscard]] Position to_position(Metres metres) const;

private:
    Position origin_;
    double metres_east_;
};

}  // namespace tacit::spacetime
