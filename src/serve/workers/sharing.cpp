#include "serve/workers/sharing.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "spacetime/geometry.hpp"
#include "spacetime/projection.hpp"

namespace tacit::serve {
namespace {

using spacetime::metres_a_degree;
using spacetime::Position;

struct Grid {
    const char* resource;
    int rows_a_degree;
};

/// The finest first.
constexpr std::array grids{Grid{"neighbourhood", 100}, Grid{"town", 10}};

/// The middle of the position's cell. Cells are about square, and never move.
Position cell_centre(Position position, const Grid& grid) {
    const double rows = grid.rows_a_degree;
    const double lat = (std::min(std::floor(position.lat * rows), 90 * rows - 1) + 0.5) / rows;
    const double columns =
        std::ceil(360 * rows * spacetime::metres_a_degree_east(lat) / metres_a_degree);
    const double column = std::min(std::floor((position.lon + 180) / 360 * columns), columns - 1);
    const auto rounded = [](double degrees) { return std::round(degrees * 1e4) / 1e4; };
    return {rounded(lat), rounded((column + 0.5) / columns * 360 - 180)};
}

/// A position at which the owner may really be.
struct Probe {
    Position position;
    /// Whether it is the fix's own, or lies in a box that the fix does not. To stray just outside
    /// a place that is shared tells the viewer nothing of any other.
    bool must_be_allowed;
};

/// One position for each set of boxes that holds some part of the fix's accuracy circle. A policy
/// can tell two positions apart only by those sets. Each such part has a point that is nearest to
/// the centre, whose coordinates are the centre's, or an edge's, or just past an edge.
std::vector<Probe> probes_of(const readers::Fix& fix, std::span<const spacetime::Box> places) {
    constexpr double just = 1e-9;
    const Position centre = fix.position;
    const double reach = fix.accuracy / metres_a_degree;
    const double metres_east =
        spacetime::metres_a_degree_east(std::min(90.0, std::abs(centre.lat) + reach));
    const auto distance = [&](Position other) {
        return std::hypot((other.lat - centre.lat) * metres_a_degree,
                          spacetime::wrap_longitude(other.lon - centre.lon) * metres_east);
    };
    const double across = fix.accuracy / metres_east;
    const spacetime::Cuboid around{
        grown(spacetime::around(centre), {reach, across, reach, across})};

    std::vector<spacetime::Box> near;
    std::set<double> lats{centre.lat};
    std::set<double> lons{centre.lon};
    for (const spacetime::Box& box : places) {
        if (!overlap(around, {box})) continue;
        near.push_back(box);
        lats.insert({std::max(box.south - just, -90.0), box.south, box.north,
                     std::min(box.north + just, 90.0)});
        lons.insert({spacetime::wrap_longitude(box.west - just), box.west, box.east,
                     spacetime::wrap_longitude(box.east + just)});
    }

    std::vector<Probe> probes;
    std::set<std::vector<bool>> seen;
    const auto consider = [&](Position position) {
        std::vector<bool> holders;
        bool is_new_place = probes.empty();
        for (const spacetime::Box& box : near) {
            holders.push_back(box.contains(position));
            is_new_place = is_new_place || (holders.back() && !box.contains(centre));
        }
        if (seen.insert(holders).second) probes.push_back({position, is_new_place});
    };
    consider(centre);
    for (const double lat : lats) {
        for (const double lon : lons) {
            if (distance({lat, lon}) <= fix.accuracy) consider({lat, lon});
        }
    }
    return probes;
}

enum class Permission { denied, lacking, given };

Permission permission_for(bridge::PlainRequest request, std::span<const Probe> probes,
                          std::span<const spacetime::Instant> times, const Judge& judge) {
    using enum bridge::Ruling::Kind;
    Permission permission = Permission::given;
    for (const spacetime::Instant time : times) {
        for (const auto& [position, must_be_allowed] : probes) {
            request.context = {position, time};
            const auto kind = judge(request).kind;
            if (kind == deny || kind == fault) return Permission::denied;
            if (kind != allow && must_be_allowed) permission = Permission::lacking;
        }
    }
    return permission;
}

}  // namespace

Disclosure disclose(bridge::PlainRequest request, const readers::Fix& fix, spacetime::Instant now,
                    std::span<const spacetime::Box> places, const Judge& judge) {
    const std::vector<Probe> probes = probes_of(fix, places);
    const std::array times{fix.time, now};
    std::string& resource = request.fields[policy::resource_field];
    switch (permission_for(request, probes, times, judge)) {
    case Permission::given:
        return {Sight{fix.time, fix.position, fix.accuracy, std::string(exact)}, {resource}};
    case Permission::denied: return {.is_denied = true};
    case Permission::lacking: break;
    }

    Sight sight{fix.time};
    std::vector<std::string> resources;
    const auto shares = [&](const char* coarser) {
        resource = coarser;
        if (permission_for(request, probes, times, judge) != Permission::given) return false;
        resources.push_back(resource);
        return true;
    };
    for (const Grid& grid : grids) {
        if (!shares(grid.resource)) continue;
        sight.position = cell_centre(fix.position, grid);
        sight.accuracy = 80'000.0 / grid.rows_a_degree;  // It reaches the cell's corners.
        sight.precision = grid.resource;
        break;
    }
    if (shares("place_name")) {
        request.context = {fix.position, fix.time};
        const std::string name = bridge::allowed_place(request);
        sight.place = name.empty() ? "elsewhere" : "at " + name;
    }
    if (resources.empty()) return {};
    return {sight, resources};
}

}  // namespace tacit::serve
