#include "places/window_fit.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

#include "spacetime/geometry.hpp"

namespace tacit::places {
namespace {

using spacetime::Days;
using spacetime::days_a_week;
using spacetime::every_day;
using spacetime::minutes_a_day;
using spacetime::only;

constexpr double infinity = std::numeric_limits<double>::infinity();

using ByDay = std::array<double, days_a_week>;

Days gaining(const ByDay& gains) {
    Days days = 0;
    for (int day = 0; day < days_a_week; ++day) days |= gains[day] > 0 ? only(day) : Days{0};
    return days;
}

double total(const ByDay& gains, Days days) {
    double sum = 0;
    for (int day = 0; day < days_a_week; ++day) sum += spacetime::has(days, day) ? gains[day] : 0;
    return sum;
}

}  // namespace

Timetable::Timetable(const MarginalGains& marginal, const std::optional<Box>& box)
    : prices_(marginal.prices), before_(steps_a_week + steps_a_day + 1) {
    const Rule in_place{marginal.allows, {box, std::nullopt}};
    marginal.evidence.for_sites_near(box, [&](std::size_t i) {
        const Fix& fix = marginal.evidence.sites()[i].fix;
        if (marginal.gains[i] == 0 || !fix.time || !in_place.covers(fix)) return;
        before_[fix.time->day * steps_a_day + fix.time->minute / step + 1] += marginal.gains[i];
    });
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
    double sum = 0;
    for (int day = 0; day < days_a_week; ++day) {
        if (spacetime::has(window.days, day)) sum += gain(day, window.from, window.length());
    }
    return sum;
}

double Timetable::profit(const Window& window) const {
    return gain(window) - prices_.of(window);
}

Window Timetable::resized(const Window& window, End moved, int length) {
    const int start = moved == End::to ? window.from : window.from + window.length() - length;
    return window_from(window.days, start, length);
}

std::optional<Window> Timetable::best_on_the_hour(double to_beat) const {
    // The gain before each hour of each day and the next, with the days side by side.
    std::array<ByDay, 2 * hours_a_day> hourly;
    for (int hour = 0; hour < 2 * hours_a_day; ++hour) {
        for (int day = 0; day < days_a_week; ++day) hourly[hour][day] = gain(day, 0, hour * 60);
    }
    std::optional<Window> best;
    const double least_for_hours = prices_.of_hours() + Prices::of_days(every_day);
    for (int from = 0; from < hours_a_day; ++from) {
        for (int hours = 1; hours <= hours_a_day; ++hours) {
            ByDay gains;
            double bound = 0;
            for (int day = 0; day < days_a_week; ++day) {
                gains[day] = hourly[from + hours][day] - hourly[from][day];
                bound += gains[day] + std::abs(gains[day]);
            }
            const bool whole_days = from == 0 && hours == hours_a_day;
            if (bound == 0 || bound / 2 - (whole_days ? 0 : least_for_hours) <= to_beat) continue;
            for (const Days days :
                 {gaining(gains), spacetime::weekdays, spacetime::weekend, every_day}) {
                if (total(gains, days) - Prices::of_days(days) <= to_beat) continue;
                const Window window = window_from(days, from * 60, hours * 60);
                if (const double value = profit(window); value > to_beat) {
                    to_beat = value;
                    best = window;
                }
            }
        }
    }
    return best;
}

Timetable::ByLength Timetable::gains_by_length(const Window& window, End moved) const {
    ByLength gains{};
    for (int day = 0; day < days_a_week; ++day) {
        if (!spacetime::has(window.days, day)) continue;
        const int start = day * steps_a_day + window.from / step;
        if (moved == End::to) {
            for (int i = 1; i <= steps_a_day; ++i) gains[i] += before_[start + i] - before_[start];
        } else {
            int end = start + window.length() / step;
            if (end < steps_a_day) end += steps_a_week;
            for (int i = 1; i <= steps_a_day; ++i) gains[i] += before_[end] - before_[end - i];
        }
    }
    return gains;
}

Window Timetable::polished(Window window) const {
    double most = profit(window);
    const auto consider = [&](const Window& other, double gained) {
        const double value = gained - prices_.of(other);
        if (value <= most + negligible_bits) return;
        most = value;
        window = other;
    };
    for (const End end : {End::from, End::to}) {
        const Window start = window;
        const ByLength gains = gains_by_length(start, end);
        const int fixed = end == End::to ? start.from : start.to;
        const double least =
            Prices::of_days(every_day) + prices_.of_hours() + Prices::of_time(fixed);
        for (int i = 1; i <= steps_a_day; ++i) {
            if (i < steps_a_day && gains[i] - least <= most + negligible_bits) continue;
            // Where the gain is level, only a rounder time can do better.
            const int minute = fixed + (end == End::to ? i : -i) * step;
            if (i > 1 && gains[i] == gains[i - 1] && minute % 15 != 0) continue;
            consider(resized(start, end, i * step), gains[i]);
        }
    }
    const double hours = prices_.of(window) - Prices::of_days(window.days);
    std::array<double, every_day + 1> gains{};
    for (unsigned days = 1; days <= every_day; ++days) {
        gains[days] =
            gains[days & (days - 1)] + gain(std::countr_zero(days), window.from, window.length());
        if (gains[days] - hours > most)
            consider({static_cast<Days>(days), window.from, window.to}, gains[days]);
    }
    return window;
}

Window Timetable::best(const std::optional<Window>& start) const {
    const auto fresh = best_on_the_hour(start ? profit(*start) : -infinity);
    return polished(fresh ? *fresh : on_steps(start.value_or(Window{every_day, 0, minutes_a_day})));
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
