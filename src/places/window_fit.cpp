#include "places/window_fit.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "places/geometry.hpp"

namespace tacit::places {
namespace {

using spacetime::Days;
using spacetime::days_a_week;
using spacetime::every_day;
using spacetime::minutes_a_day;

constexpr int step = 5;
constexpr int steps_a_day = minutes_a_day / step;
constexpr int steps_a_week = days_a_week * steps_a_day;
constexpr double infinity = std::numeric_limits<double>::infinity();

}  // namespace

Timetable::Timetable(const Stakes& stakes, const std::optional<Box>& box)
    : prices_(stakes.prices), before_(steps_a_week + steps_a_day + 1) {
    const Rule in_place{stakes.allows, {box, std::nullopt}};
    for (std::size_t i = 0; i < stakes.gains.size(); ++i) {
        const Fix& fix = stakes.evidence.sites()[i].fix;
        if (stakes.gains[i] == 0 || !fix.time || !in_place.covers(fix)) continue;
        before_[fix.time->day * steps_a_day + fix.time->minute / step + 1] += stakes.gains[i];
    }
    std::copy_n(before_.begin() + 1, steps_a_day, before_.end() - steps_a_day);
    std::partial_sum(before_.begin(), before_.end(), before_.begin());
}

Window Timetable::on_steps(const Window& window) {
    const int early = window.from % step;
    const int length = (window.length() + early + step - 1) / step * step;
    return window_from(window.days, window.from - early, std::min(length, minutes_a_day));
}

double Timetable::gain(int day, int from, int length) const {
    const int start = day * steps_a_day + from / step;
    return before_[start + length / step] - before_[start];
}

double Timetable::gain(const Window& window) const {
    double total = 0;
    for (int day = 0; day < days_a_week; ++day) {
        if (spacetime::has(window.days, day)) total += gain(day, window.from, window.length());
    }
    return total;
}

double Timetable::profit(const Window& window) const {
    return gain(window) - prices_.of(window);
}

Window Timetable::resized(const Window& window, End moved, int length) {
    const int start = moved == End::to ? window.from : window.from + window.length() - length;
    return window_from(window.days, start, length);
}

Window Timetable::best_on_the_hour() const {
    Window best{every_day, 0, minutes_a_day};
    double most = -infinity;
    for (int from = 0; from < minutes_a_day; from += 60) {
        for (int length = 60; length <= minutes_a_day; length += 60) {
            Days gaining = 0;
            double bound = 0;
            for (int day = 0; day < days_a_week; ++day) {
                const double on_day = gain(day, from, length);
                gaining |= on_day > 0 ? spacetime::only(day) : Days{0};
                bound += std::max(on_day, 0.0);
            }
            if (gaining == 0 || bound <= most) continue;
            for (const Days days : {gaining, spacetime::weekdays, spacetime::weekend, every_day}) {
                const Window window = window_from(days, from, length);
                if (const double value = profit(window); value > most) {
                    most = value;
                    best = window;
                }
            }
        }
    }
    return best;
}

Window Timetable::polished(Window window) const {
    double most = profit(window);
    const auto consider = [&](const Window& other) {
        const double gained = gain(other);
        if (gained <= most || gained - prices_.of(other) <= most + negligible_bits) return;
        most = gained - prices_.of(other);
        window = other;
    };
    for (const End end : {End::from, End::to}) {
        const Window start = window;
        for (int length = step; length <= minutes_a_day; length += step) {
            consider(resized(start, end, length));
        }
    }
    for (Days days = 1; days <= every_day; ++days) consider({days, window.from, window.to});
    return window;
}

Window Timetable::best(const std::optional<Window>& start) const {
    const Window fresh = best_on_the_hour();
    return polished(start && profit(*start) >= profit(fresh) ? on_steps(*start) : fresh);
}

Window Timetable::settled(Window window) const {
    if (window.length() == minutes_a_day) return window;
    // Beyond the evidence, belief that the window goes on halves in this many minutes.
    constexpr double half_life = 180;
    constexpr double minutes_a_bit = 10;
    for (const End end : {End::from, End::to}) {
        const double gained = gain(window);
        std::vector<Window> options;
        std::vector<double> belief;
        for (int length = step; length < minutes_a_day; length += step) {
            options.push_back(resized(window, end, length));
            belief.push_back(gain(options.back()) - length / half_life);
        }
        const double top = std::ranges::max(belief);
        for (double& bits : belief) bits = std::exp2(bits - top);
        std::partial_sum(belief.begin(), belief.end(), belief.begin());
        const int median =
            options[std::ranges::lower_bound(belief, belief.back() / 2) - belief.begin()].length();

        std::erase_if(
            options, [&](const Window& option) { return gain(option) < gained - negligible_bits; });
        if (options.empty()) continue;
        window = std::ranges::min(options, {}, [&](const Window& option) {
            return std::abs(option.length() - median) +
                   minutes_a_bit * Prices::of_time(end == End::from ? option.from : option.to);
        });
    }
    return window;
}

}  // namespace tacit::places
