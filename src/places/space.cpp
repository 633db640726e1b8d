#include "places/space.hpp"

#include <algorithm>
#include <cmath>

namespace tacit::places {
namespace {

using spacetime::days_a_week;
using spacetime::minutes_a_day;
using spacetime::minutes_a_week;

/// Minutes since Monday 0:00. It may start before the week or end after it.
struct Stretch {
    int start;
    int length;
};

/// Whole days from the stretch's start, then what is left over.
std::vector<std::optional<Window>> windows(Stretch stretch) {
    if (stretch.length >= minutes_a_week) return {std::nullopt};
    const int whole_days = stretch.length / minutes_a_day;
    const int rest = stretch.length % minutes_a_day;
    const auto first_days = static_cast<spacetime::Days>(spacetime::only(whole_days) - 1);
    std::vector<std::optional<Window>> parts;
    if (whole_days > 0) parts.emplace_back(window_from(first_days, stretch.start, minutes_a_day));
    if (rest > 0) parts.emplace_back(window_from(spacetime::only(whole_days), stretch.start, rest));
    return parts;
}

std::vector<Stretch> stretches(const std::optional<Window>& window) {
    if (!window) return {{0, minutes_a_week}};
    std::vector<Stretch> runs;
    for (int day = 0; day < days_a_week; ++day) {
        if (!spacetime::has(window->days, day)) continue;
        const int start = day * minutes_a_day + window->from;
        if (!runs.empty() && runs.back().start + runs.back().length == start) {
            runs.back().length += window->length();
        } else {
            runs.push_back({start, window->length()});
        }
    }
    return runs;
}

}  // namespace

Space::Space(std::span<const Label> labels)
    : projection_(spacetime::Projection::around(positions(labels))),
      extent_(extent(positions(labels))),
      has_times_(std::ranges::any_of(
          labels, [](const Label& label) { return label.fix.time.has_value(); })) {}

std::array<double, Space::dimensions> Space::point(const Fix& fix) const {
    const auto metres = projection_.to_metres(fix.position.value_or(projection_.origin()));
    const WeekTime time = fix.time.value_or(WeekTime{0, 0});
    return {metres.north, metres.east, (time.day * minutes_a_day + time.minute) / 60.0};
}

mixture::Points Space::points(std::span<const Fix> fixes) const {
    mixture::Points all(dimensions);
    for (const Fix& fix : fixes) all.add(point(fix));
    return all;
}

void Space::add(std::span<const Label> labels, mixture::Labelled& to) const {
    for (const Label& label : labels) (label.allowed ? to.allow : to.deny).add(point(label.fix));
}

std::vector<Cuboid> Space::cuboids(const mixture::Component& component, double width) const {
    const auto& mean = component.mean;
    const auto reach = [&](std::size_t d) { return width * std::sqrt(component.variance[d]); };
    const double degrees_east = spacetime::metres_a_degree_east(projection_.origin().lat);
    const Position centre = projection_.to_position({mean[0], mean[1]});
    const double lat = reach(0) / spacetime::metres_a_degree;
    const double lon = reach(1) / degrees_east;
    std::optional<Box> box = rounded(grown(around(centre), {lat, lon, lat, lon}), 6);
    if (box == whole_earth || !extent_) box.reset();
    if (!has_times_) return {{box, std::nullopt}};

    const double half = std::min(reach(2) * 60, static_cast<double>(minutes_a_week));
    const double middle = std::fmod(mean[2] * 60, minutes_a_week);
    const auto start = static_cast<int>(std::lround(middle - half));
    const auto end = static_cast<int>(std::lround(middle + half));
    std::vector<Cuboid> parts;
    for (const auto& window : windows({start, std::max(1, end - start)})) {
        parts.push_back({box, window});
    }
    return parts;
}

mixture::Mixture Space::components(const Cuboid& cuboid, double width) const {
    const Box box = cuboid.box.value_or(extent_.value_or(whole_earth));
    const Position middle{(box.south + box.north) / 2,
                          spacetime::wrap_longitude(box.west + degrees_wide(box) / 2)};
    const auto centre = projection_.to_metres(middle);
    const double tall = (box.north - box.south) * spacetime::metres_a_degree;
    const double wide =
        degrees_wide(box) * spacetime::metres_a_degree_east(projection_.origin().lat);
    const auto variance = [&](double extent) { return std::pow(extent / (2 * width), 2); };

    mixture::Mixture parts;
    for (const Stretch stretch : stretches(cuboid.window)) {
        const double hours = stretch.length / 60.0;
        parts.push_back(
            {hours,
             {centre.north, centre.east, stretch.start / 60.0 + hours / 2},
             {variance(std::max(tall, 1.0)), variance(std::max(wide, 1.0)), variance(hours)}});
    }
    return mixture::normalised(std::move(parts));
}

Rules Space::rules(const mixture::Classifier& classifier, double width) const {
    Rules all;
    for (const auto& component : classifier.allow) {
        for (const Cuboid& cuboid : cuboids(component, width)) all.push_back({true, cuboid});
    }
    for (const auto& component : classifier.deny) {
        for (const Cuboid& cuboid : cuboids(component, width)) {
            const auto carves = [&](const Rule& rule) {
                return rule.allows && overlap(rule.cuboid, cuboid);
            };
            if (std::ranges::any_of(all, carves)) all.push_back({false, cuboid});
        }
    }
    return all;
}

mixture::Classifier Space::classifier(std::span<const Rule> rules, double width) const {
    mixture::Classifier model;
    for (const Rule& rule : rules) {
        const mixture::Mixture parts = components(rule.cuboid, width);
        mixture::Mixture& side = rule.allows ? model.allow : model.deny;
        side.insert(side.end(), parts.begin(), parts.end());
        model.allow_prior += rule.allows ? 1 : 0;
    }
    return {mixture::normalised(model.allow), mixture::normalised(model.deny),
            model.allow_prior / std::max(1.0, static_cast<double>(rules.size()))};
}

}  // namespace tacit::places
