#include "places/routines.hpp"

#include <cmath>

namespace tacit::places {
namespace {

constexpr double chance_of_anywhere = 0.35;
constexpr double chance_of_always = 0.45;
/// Of the windows.
constexpr double chance_of_whole_days = 0.25;
constexpr double chance_of_known = 0.05;

/// Beside a place that has as much of the history.
constexpr double weight_of_an_area = 0.3;

std::vector<std::pair<Days, double>> ordinary_days() {
    constexpr Days odd_days = only(0) | only(2) | only(4);
    constexpr Days even_days = only(1) | only(3);
    std::vector<std::pair<Days, double>> days{
        {every_day, 0.3}, {weekdays, 0.4}, {weekend, 0.12}, {odd_days, 0.055}, {even_days, 0.055}};
    for (int day = 0; day < days_a_week; ++day) days.emplace_back(only(day), 0.01);
    return days;
}

/// Windows seldom start or end in the night, or last for under three hours or over fifteen.
double weight_of_hours(int from, int hours) {
    const auto edge = [](int hour) { return hour % hours_a_day < 6 ? 0.1 : 1; };
    const double office = from == 9 && hours == 8 ? 8 : 1;
    return edge(from) * edge(from + hours) * office * (hours < 3 || hours > 15 ? 0.15 : 1);
}

/// Puts no limit first, with its chance, and shares the rest among the others.
template <typename Limit>
Routines::Chances<Limit> with_no_limit(Routines::Chances<Limit> limits, double chance) {
    double total = 0;
    for (const auto& [limit, weight] : limits) total += weight;
    for (auto& [limit, weight] : limits) weight *= (1 - chance) / total;
    limits.emplace(limits.begin(), std::nullopt, limits.empty() ? 1 : chance);
    return limits;
}

}  // namespace

Routines::Routines(std::span<const Place> places, std::span<const Cuboid> known) {
    constexpr double least_share = 0.005;
    for (const Place& place : places) {
        wheres.emplace_back(place.box, std::sqrt(std::max(place.share, least_share)) *
                                           (place.is_area ? weight_of_an_area : 1));
        if (place.is_area) {
            areas.push_back(place.box);
        } else if (!is_town(place.box)) {
            spots.push_back(place.box);
        }
    }
    wheres = with_no_limit(std::move(wheres), chance_of_anywhere);

    double all_hours = 0;
    for (int from = 0; from < hours_a_day; ++from) {
        for (int hours = 1; hours < hours_a_day; ++hours) all_hours += weight_of_hours(from, hours);
    }
    for (const auto& [days, chance] : ordinary_days()) {
        if (days != every_day)
            whens.emplace_back(window_from(days, 0, minutes_a_day), chance * chance_of_whole_days);
        const double unit = chance * (1 - chance_of_whole_days) / all_hours;
        for (int from = 0; from < hours_a_day; ++from) {
            for (int hours = 1; hours < hours_a_day; ++hours) {
                whens.emplace_back(window_from(days, from * 60, hours * 60),
                                   unit * weight_of_hours(from, hours));
            }
        }
    }
    for (const Cuboid& cuboid : known) {
        if (cuboid.window) whens.emplace_back(cuboid.window, chance_of_known);
    }
    whens = with_no_limit(std::move(whens), chance_of_always);
}

}  // namespace tacit::places
