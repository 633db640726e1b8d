#include "spacetime/projection.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace tacit::spacetime {

double metres_a_degree_east(double lat) {
    return std::max(1.0, metres_a_degree * std::cos(lat * std::numbers::pi / 180));
}

double wrap_longitude(double lon) {
    return std::abs(lon) <= 180 ? lon : std::remainder(lon, 360);
}

Projection::Projection(Position origin)
    : origin_(origin), metres_east_(metres_a_degree_east(origin.lat)) {}

Projection Projection::around(std::span<const Position> positions) {
    if (positions.empty()) return Projection();
    std::vector<double> lats;
    std::vector<double> lons;
    for (const Position position : positions) {
        lats.push_back(position.lat);
        lons.push_back(position.lon);
    }
    const auto median = lats.begin() + std::ssize(lats) / 2;
    std::ranges::nth_element(lats, median);

    std::ranges::sort(lons);
    double widest = lons.front() + 360 - lons.back();
    double cut = lons.back() + widest / 2;
    for (std::size_t i = 1; i < lons.size(); ++i) {
        if (const double gap = lons[i] - lons[i - 1]; gap > widest) {
            widest = gap;
            cut = lons[i - 1] + gap / 2;
        }
    }
    return Projection({*median, wrap_longitude(cut - 180)});
}

Metres Projection::to_metres(Position position) const {
    return {(position.lat - origin_.lat) * metres_a_degree,
            wrap_longitude(position.lon - origin_.lon) * metres_east_};
}

Position Projection::to_position(Metres metres) const {
    return {std::clamp(origin_.lat + metres.north / metres_a_degree, -90.0, 90.0),
            wrap_longitude(origin_.lon + metres.east / metres_east_)};
}

}  // namespace tacit::spacetime
