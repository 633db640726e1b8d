#include "places/significant_places.hpp"

#include <algorithm>
#include <cmath>

#include "spacetime/projection.hpp"

namespace tacit::places {
namespace {

constexpr std::size_t most_found = 16;

/// From a place's centre to its edges: a building, and a phone's scatter.
constexpr double place_reach = 80;
/// A given place that is longer than this may hold others.
constexpr double metres_of_a_town = 600;

/// The areas around each of the most visited places.
constexpr std::size_t places_with_areas = 3;
constexpr std::array<std::pair<const char*, double>, 2> area_reaches{
    {{"_area", 350}, {"_district", 900}}};

Box square_around(Position centre, double reach) {
    const double north = reach / metres_a_degree;
    const double east = reach / metres_a_degree_east(centre.lat);
    return rounded(grown(around(centre), {north, east, north, east}), 4);
}

/// The share of the fixes at such times that lie in the box.
template <typename Times>
double share_within(const Box& box, std::span<const Fix> history, Times counts) {
    double all = 0;
    double within = 0;
    for (const Fix& fix : history) {
        if (!fix.position || !counts(fix.time)) continue;
        ++all;
        within += int{box.contains(*fix.position)};
    }
    return within / std::max(all, 1.0);
}

double share_within(const Box& box, std::span<const Fix> history) {
    return share_within(box, history, [](const auto&) { return true; });
}

/// The middle of the square that holds most positions, found from a few hundred of them.
Position densest(std::span<const Position> positions) {
    constexpr std::size_t most_tried = 256;
    std::vector<Position> most;
    for (std::size_t i = 0; i < positions.size(); i += 1 + positions.size() / most_tried) {
        const Box square = square_around(positions[i], place_reach / 2);
        std::vector<Position> near;
        std::ranges::copy_if(positions, back_inserter(near),
                             [&](Position other) { return square.contains(other); });
        if (near.size() > most.size()) most = std::move(near);
    }
    const Projection projection(most.front());
    Metres sum{0, 0};
    for (const Position position : most) {
        const Metres metres = projection.to_metres(position);
        sum = {sum.north + metres.north, sum.east + metres.east};
    }
    const auto count = static_cast<double>(most.size());
    return projection.to_position({sum.north / count, sum.east / count});
}

std::vector<Place> unnamed_places(std::span<const Fix> history, std::span<const Place> given) {
    std::vector<Position> left;
    for (const Fix& fix : history) {
        if (fix.position) left.push_back(*fix.position);
    }
    // A place is visited for about half an hour a week or more, and not just passed.
    const std::size_t least_fixes = std::max<std::size_t>(2, left.size() / 300);
    const auto take = [&](const Box& box) {
        return std::erase_if(left, [&](Position position) { return box.contains(position); });
    };
    for (const Place& place : given) {
        if (!is_town(place.box)) take(place.box);
    }
    std::vector<Place> found;
    while (!left.empty() && found.size() < most_found) {
        const Box box = square_around(densest(left), place_reach);
        if (take(box) < least_fixes) break;
        found.push_back({"", box, share_within(box, history)});
    }
    return found;
}

/// Gives the name to the unnamed place that has most of such times, if it has a fair share of them.
template <typename Times>
void name_by_times(const std::string& name, Times counts, std::span<Place> found,
                   std::span<const Fix> history, std::set<std::string>& taken) {
    constexpr double fair_share = 0.2;
    const auto share = [&](const Place& place) {
        return place.name.empty() ? share_within(place.box, history, counts) : 0;
    };
    const auto best = std::ranges::max_element(found, {}, share);
    if (best != found.end() && share(*best) >= fair_share && taken.insert(name).second)
        best->name = name;
}

void name_places(std::span<Place> found, std::span<const Fix> history,
                 std::set<std::string>& taken) {
    const auto during = [](Window window) {
        return [window](std::optional<WeekTime> time) { return time && window.contains(*time); };
    };
    name_by_times("home", during({every_day, 0, 6 * 60}), found, history, taken);
    name_by_times("work", during({weekdays, 9 * 60, 17 * 60}), found, history, taken);
    for (std::size_t number = 1; Place & place : found) {
        while (place.name.empty()) {
            std::string name = "spot_" + std::to_string(number++);
            if (taken.insert(name).second) place.name = std::move(name);
        }
    }
}

/// An area is worth a name if it adds something to its place, and leaves something out.
std::vector<Place> areas_around(std::vector<Place> places, std::span<const Fix> history,
                                std::set<std::string>& taken) {
    constexpr double something = 0.02;
    std::erase_if(places, [](const Place& place) { return is_town(place.box); });
    std::ranges::stable_sort(places, std::greater(), &Place::share);
    places.resize(std::min(places.size(), places_with_areas));
    std::vector<Place> areas;
    for (const Place& place : places) {
        double inner = place.share;
        for (const auto& [suffix, reach] : area_reaches) {
            const Box box = square_around(centre_of(place.box), reach);
            const double share = share_within(box, history);
            if (share < inner + something || share > 1 - something ||
                !taken.insert(place.name + suffix).second)
                continue;
            areas.push_back({place.name + suffix, box, inner = share, true});
        }
    }
    return areas;
}

}  // namespace

bool is_town(const Box& box) {
    return std::max((box.north - box.south) * metres_a_degree,
                    degrees_wide(box) * metres_a_degree_across(box)) > metres_of_a_town;
}

std::vector<Place> significant_places(std::span<const Fix> history, std::vector<Place> given,
                                      std::set<std::string> taken) {
    for (Place& place : given) {
        place.share = share_within(place.box, history);
        taken.insert(place.name);
    }
    std::vector<Place> found = unnamed_places(history, given);
    name_places(found, history, taken);
    std::vector<Place> places = std::move(given);
    std::ranges::move(found, back_inserter(places));
    std::ranges::move(areas_around(places, history, taken), back_inserter(places));
    return places;
}

}  // namespace tacit::places
