#include "places/settle.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>

#include "logic/widening.hpp"
#include "places/box_fit.hpp"
#include "places/significant_places.hpp"
#include "places/window_fit.hpp"
#include "spacetime/geometry.hpp"

namespace tacit::places {
namespace {

/// Fixes this far apart are at separate places.
constexpr double metres_apart = 200;
constexpr double metres_touching = 2 * metres_apart;

using Fixes = std::vector<Fix>;

/// The fixes that speak for the cuboid.
std::vector<Fix> support(const MarginalGains& marginal, const Cuboid& cuboid) {
    const Rule rule{marginal.allows, cuboid};
    std::vector<Fix> fixes;
    for (std::size_t i = 0; i < marginal.gains.size(); ++i) {
        const Fix& fix = marginal.evidence.sites()[i].fix;
        if (marginal.gains[i] > 0 && rule.covers(fix)) fixes.push_back(fix);
    }
    return fixes;
}

/// The smallest box around the fixes, if they all have positions.
std::optional<Box> bounds(std::span<const Fix> fixes) {
    std::optional<Box> box;
    for (const Fix& fix : fixes) {
        if (!fix.position) return std::nullopt;
        box = hull(box.value_or(around(*fix.position)), around(*fix.position));
    }
    return box;
}

bool speak_for_weekdays(int days, double leak_cost) {
    return logic::widens(days, std::popcount(unsigned{weekdays}) - days, logic::known_values,
                         leak_cost);
}

/// The shortest run of whole hours that holds the fixes, on their days, if they all have times.
/// Most of a day is taken for the day, and most of the week, or of its working days, for all.
std::optional<Window> hours_of(std::span<const Fix> fixes, double leak_cost) {
    std::array<bool, hours_a_day> seen{};
    for (const Fix& fix : fixes) {
        if (!fix.time) return std::nullopt;
        seen[fix.time->minute / 60] = true;
    }
    int from = 0;
    int hours = hours_a_day;
    for (int first = 0; first < hours_a_day; ++first) {
        int length = hours_a_day;
        while (length > 1 && !seen[(first + length - 1) % hours_a_day]) --length;
        if (length < hours && length <= 20) std::tie(from, hours) = std::pair(first, length);
    }

    unsigned days = 0;
    for (const Fix& fix : fixes) {
        if (!fix.time) continue;
        const int eve = fix.time->minute < from * 60 ? spacetime::days_a_week - 1 : 0;
        days |= spacetime::only((fix.time->day + eve) % spacetime::days_a_week);
    }
    if (speak_for_weekdays(std::popcount(days & spacetime::weekdays), leak_cost))
        days |= spacetime::weekdays;
    if (days == spacetime::every_day && hours == hours_a_day) return std::nullopt;
    return window_from(static_cast<spacetime::Days>(days), from * 60, hours * 60);
}

double metres_between(const MarginalGains& marginal, const Fix& one, const Fix& other) {
    if (!one.position || !other.position) return 0;
    const auto from = marginal.evidence.projection().to_metres(*one.position);
    const auto to = marginal.evidence.projection().to_metres(*other.position);
    return std::hypot(from.north - to.north, from.east - to.east);
}

/// The fixes at each separate place, unless there are places enough to speak for others.
std::optional<std::vector<Fixes>> few_places(const MarginalGains& marginal, const Fixes& fixes) {
    std::vector<Fixes> places;
    for (const Fix& fix : fixes) {
        if (!fix.position) return std::nullopt;
        const auto near = std::ranges::find_if(places, [&](const Fixes& place) {
            return metres_between(marginal, place.front(), fix) < metres_apart;
        });
        (near == places.end() ? places.emplace_back() : *near).push_back(fix);
        if (logic::widens(static_cast<double>(places.size()), 1, logic::typed_values,
                          marginal.leak_cost))
            return std::nullopt;
    }
    return places;
}

/// Whether even a few places speak for the rest of an area, or of the world. They may if denials
/// show where the limits are. It takes more of them if most of the area was never visited.
bool speak_for(const MarginalGains& marginal, std::size_t places, const std::optional<Box>& area) {
    const auto visited = static_cast<double>(places);
    const auto across = [](double metres) { return (metres + metres_apart) / metres_touching; };
    const double squares = area ? across((area->north - area->south) * spacetime::metres_a_degree) *
                                      across(degrees_wide(*area) * metres_a_degree_across(*area))
                                : 0;
    const double unvisited = std::max(1.0, squares - visited);
    return marginal.contested &&
           (logic::widens(visited, unvisited, logic::known_values, marginal.leak_cost) ||
            logic::widens(visited, 0, logic::typed_values, marginal.leak_cost));
}

/// Places that touch are one, as the buildings of a campus are. Those with most fixes come first.
std::vector<Fixes> joined(const MarginalGains& marginal, const std::vector<Fixes>& places) {
    std::vector<Fixes> groups;
    for (const Fixes& place : places) {
        Fixes group = place;
        const auto is_near = [&](const Fix& fix) {
            return metres_between(marginal, place.front(), fix) < metres_touching;
        };
        std::erase_if(groups, [&](const Fixes& other) {
            const bool touches = std::ranges::any_of(other, is_near);
            if (touches) group.insert(group.end(), other.begin(), other.end());
            return touches;
        });
        groups.push_back(std::move(group));
    }
    std::ranges::stable_sort(groups, std::greater(), &Fixes::size);
    return groups;
}

bool is_carved(const MarginalGains& marginal, const Cuboid& cuboid) {
    return std::ranges::any_of(marginal.others, [&](const Rule& rule) {
        return !rule.allows && rule.cuboid.box && overlap(rule.cuboid, cuboid);
    });
}

/// The smallest known cuboid that holds all the evidence, or else everything.
Cuboid smallest_known(const MarginalGains& marginal) {
    Cuboid smallest;
    const double all = marginal.gain(smallest);
    for (const Cuboid& known : marginal.prices.known()) {
        if (volume(known) < volume(smallest) && marginal.gain(known) >= all) smallest = known;
    }
    return smallest;
}

/// Whether a window for every day gains on most working days, and nothing at the weekend.
bool is_working_week(const Timetable& timetable, const Window& window, double leak_cost) {
    const auto gains_on = [&](Days days) {
        return timetable.gain({days, window.from, window.to}) > negligible_bits;
    };
    int working = 0;
    for (int day = 0; has(weekdays, day); ++day) working += int{gains_on(only(day))};
    return window.days == every_day && speak_for_weekdays(working, leak_cost) && !gains_on(weekend);
}

std::optional<Window> settled_window(const MarginalGains& marginal, const Cuboid& cuboid) {
    if (!cuboid.window) {
        return marginal.contested ? std::nullopt
                                  : hours_of(support(marginal, cuboid), marginal.leak_cost);
    }
    if (marginal.prices.is_known(*cuboid.window)) return cuboid.window;
    const Timetable timetable(marginal, cuboid.box);
    const Window window = timetable.settled(*cuboid.window);
    return marginal.allows && is_working_week(timetable, window, marginal.leak_cost)
               ? Window{weekdays, window.from, window.to}
               : window;
}

/// The owner's own place that holds just these of the fixes that matter, or else a new box.
Box box_for(const MarginalGains& marginal, const Box& tight, const std::optional<Window>& window) {
    const double gain = marginal.gain({tight, window});
    for (const Cuboid& known : marginal.prices.known()) {
        if (known.box && !is_town(*known.box) && hull(*known.box, tight) == *known.box &&
            std::abs(marginal.gain({known.box, window}) - gain) < negligible_bits)
            return *known.box;
    }
    return settle_box(marginal, tight, window);
}

std::vector<Cuboid> in_boxes(const MarginalGains& marginal, const Cuboid& cuboid) {
    if (cuboid.box ? marginal.prices.is_known(*cuboid.box) : !marginal.allows) return {cuboid};
    const Fixes fixes = support(marginal, cuboid);
    const std::optional<Box> tight = bounds(fixes);
    const bool is_bounded = cuboid.box || is_carved(marginal, cuboid);
    auto places = few_places(marginal, fixes);
    if (places && speak_for(marginal, places->size(), is_bounded ? tight : std::nullopt))
        places.reset();
    if (!tight || (!is_bounded && !places)) return {cuboid};

    const auto groups =
        places && marginal.allows ? joined(marginal, *places) : std::vector<Fixes>();
    if (groups.size() < 2) return {{settle_box(marginal, *tight, cuboid.window), cuboid.window}};
    std::vector<Cuboid> cuboids;
    for (const Fixes& group : groups) {
        if (const auto box = bounds(group))
            cuboids.push_back({box_for(marginal, *box, cuboid.window), cuboid.window});
    }
    return cuboids;
}

}  // namespace

std::vector<Cuboid> settle(const MarginalGains& marginal, Cuboid cuboid) {
    if (!marginal.contested && cuboid == Cuboid{}) cuboid = smallest_known(marginal);
    cuboid.window = settled_window(marginal, cuboid);
    return in_boxes(marginal, cuboid);
}

Cuboid enclosure(std::span<const Fix> allowed, bool contested, std::span<const Cuboid> known,
                 double leak_cost) {
    std::vector<Label> labels;
    labels.reserve(allowed.size());
    for (const Fix& fix : allowed) labels.push_back({fix, true});
    const Evidence evidence(labels);
    const Prices prices(evidence, known);
    return settle({evidence,
                   prices,
                   {},
                   true,
                   contested,
                   leak_cost,
                   std::vector(evidence.sites().size(), 1.0)},
                  {})
        .front();
}

}  // namespace tacit::places
