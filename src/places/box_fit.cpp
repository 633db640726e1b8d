#include "places/box_fit.hpp"

#include <algorithm>
#include <cmath>

#include "spacetime/geometry.hpp"

namespace tacit::places {
namespace {

/// How far a phone's fixes stray from where it is.
constexpr double scatter_metres = 50;

/// The sites at one coordinate of an axis.
struct Step {
    Position position;
    double metres;
    double gain;
};

std::vector<Step> steps_within(const MarginalGains& marginal, std::span<const Evidence::Stop> axis,
                               const Cuboid& slab) {
    const Rule rule{marginal.allows, slab};
    std::vector<Step> steps;
    steps.reserve(axis.size());
    for (const Evidence::Stop& stop : axis) {
        const double gain = marginal.gains[stop.site];
        if (gain == 0 || !rule.covers(marginal.evidence.sites()[stop.site].fix)) continue;
        if (!steps.empty() && steps.back().metres == stop.metres) {
            steps.back().gain += gain;
        } else {
            steps.push_back({stop.position, stop.metres, gain});
        }
    }
    return steps;
}

/// Kadane's algorithm. Empty if nothing gains.
std::span<const Step> richest_run(std::span<const Step> steps) {
    std::span<const Step> best;
    double best_gain = 0;
    double gain = 0;
    for (std::size_t first = 0, last = 0; last < steps.size(); ++last) {
        if (gain <= 0) {
            gain = 0;
            first = last;
        }
        gain += steps[last].gain;
        if (gain > best_gain) {
            best_gain = gain;
            best = steps.subspan(first, last - first + 1);
        }
    }
    return best;
}

/// Where a run that starts at `begin` should stop, now that length has a price.
template <typename Iterator>
Iterator best_end(Iterator begin, Iterator end) {
    double dropped = 0;
    const auto price = [&](Iterator last) {
        return Prices::of_side(std::abs(last->metres - begin->metres));
    };
    Iterator best = std::prev(end);
    const double full_price = price(best);
    double least = full_price;
    for (Iterator last = best; last != begin;) {
        dropped += (last--)->gain;
        if (dropped < least && dropped + price(last) < least) {
            least = dropped + price(last);
            best = last;
        }
    }
    return std::next(best);
}

std::span<const Step> best_run(std::span<const Step> steps) {
    std::span<const Step> run = richest_run(steps);
    if (run.empty()) return run;
    run = {run.begin(), best_end(run.begin(), run.end())};
    return {best_end(run.rbegin(), run.rend()).base(), run.end()};
}

/// Narrows the margin on the side where `position` lies farthest out, to half of that distance.
void keep_clear(Margins& margins, const Box& box, Position position) {
    const bool between = eastwards(box.west, position.lon) <= degrees_wide(box);
    const double west = between ? 0 : eastwards(position.lon, box.west);
    const double east = between ? 0 : eastwards(box.east, position.lon);
    const bool is_south = position.lat < box.south;
    const double lat = is_south ? box.south - position.lat : position.lat - box.north;
    const double lon = std::min(west, east);
    double& lat_margin = is_south ? margins.south : margins.north;
    double& lon_margin = west < east ? margins.west : margins.east;
    if (lat > 2 * lat_margin || lon > 2 * lon_margin) return;
    if (lat * spacetime::metres_a_degree > lon * metres_a_degree_across(box)) {
        lat_margin = lat / 2;
    } else {
        lon_margin = lon / 2;
    }
}

}  // namespace

std::optional<Box> fit_box(const MarginalGains& marginal, const Cuboid& cuboid) {
    const Box start = cuboid.box.value_or(whole_earth);
    const auto rows = steps_within(marginal, marginal.evidence.northwards(),
                                   {Box{-90, start.west, 90, start.east}, cuboid.window});
    const auto lats = best_run(rows);
    if (lats.empty()) return std::nullopt;
    const double south = lats.front().position.lat;
    const double north = lats.back().position.lat;

    const auto columns = steps_within(marginal, marginal.evidence.eastwards(),
                                      {Box{south, -180, north, 180}, cuboid.window});
    const auto lons = best_run(columns);
    if (lons.empty()) return std::nullopt;
    return Box{south, lons.front().position.lon, north, lons.back().position.lon};
}

Box settle_box(const MarginalGains& marginal, const Box& box, const std::optional<Window>& window) {
    const double longest = std::max((box.north - box.south) * spacetime::metres_a_degree,
                                    degrees_wide(box) * metres_a_degree_across(box));
    // A few fixes fall further short of a place's true edges than many do.
    const double sparseness =
        std::min(1.0, 7 / std::sqrt(static_cast<double>(marginal.gains.size())));
    const double room = (scatter_metres + longest / 10) * (1 + sparseness);
    const double lat = room / spacetime::metres_a_degree;
    const double lon = room / metres_a_degree_across(box);
    Margins margins{lat, lon, lat, lon};
    const Rule in_time{marginal.allows, {std::nullopt, window}};
    for (const Evidence::Stop& stop : marginal.evidence.northwards()) {
        if (marginal.gains[stop.site] < 0 && !box.contains(stop.position) &&
            in_time.covers(marginal.evidence.sites()[stop.site].fix)) {
            keep_clear(margins, box, stop.position);
        }
    }
    const Box roomy = grown(box, margins);
    const double gain = marginal.gain({box, window});
    for (const int decimals : {4, 5, 6, 7}) {
        const Box round = rounded(roomy, decimals);
        if (marginal.gain({round, window}) >= gain) return round;
    }
    return roomy;
}

}  // namespace tacit::places
