#include "places/propose.hpp"

#include <algorithm>
#include <cmath>

#include "mixture/fit.hpp"
#include "places/space.hpp"
#include "spacetime/geometry.hpp"

namespace tacit::places {
namespace {

/// Proposals need only be rough, and what one batch misses the next finds.
constexpr std::size_t max_points = 256;
constexpr std::size_t max_components = 6;

/// Habits repeat daily, so the mixture sees the time of day alone. Cutting the day at its quietest
/// hour keeps a night in one piece.
int quietest_hour(std::span<const Fix> fixes) {
    std::array<int, hours_a_day> counts{};
    for (const Fix& fix : fixes) {
        if (fix.time) ++counts[fix.time->minute / 60];
    }
    return static_cast<int>(std::ranges::min_element(counts) - counts.begin());
}

}  // namespace

std::vector<Cuboid> propose(const MarginalGains& marginal, std::uint64_t seed) {
    std::vector<Fix> fixes;
    for (std::size_t i = 0; i < marginal.gains.size(); ++i) {
        if (marginal.gains[i] > 0) fixes.push_back(marginal.evidence.sites()[i].fix);
    }
    const Space space(marginal.evidence.projection());
    const int cut = quietest_hour(fixes);
    const std::size_t stride = 1 + fixes.size() / max_points;
    mixture::Points points(Space::dimensions);
    for (std::size_t i = 0; i < fixes.size(); i += stride) {
        auto point = space.point(fixes[i]);
        point[2] = cut + std::fmod(point[2] + hours_a_day - cut, hours_a_day);
        points.add(point);
    }

    const mixture::FitOptions options{.max_components = max_components,
                                      .floors = Space::floors(),
                                      .min_support = 0,
                                      .starts = 1,
                                      .seed = seed};
    std::vector<Cuboid> cuboids{Cuboid{}};
    for (const auto& component : mixture::fit(points, options).mixture) {
        Cuboid cuboid = space.cuboids(component, default_width).front();
        if (cuboid.window) cuboid.window->days = spacetime::every_day;
        cuboids.insert(cuboids.end(),
                       {{cuboid.box, std::nullopt}, cuboid, {std::nullopt, cuboid.window}});
    }
    return cuboids;
}

}  // namespace tacit::places
