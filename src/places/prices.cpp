#include "places/prices.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "spacetime/geometry.hpp"

namespace tacit::places {
namespace {

/// What a rule costs apart from its box and window.
constexpr double rule_bits = 2;

/// People write far fewer holes than rules, and a stray denial should not earn one.
constexpr double hole_bits = 3;

/// The ways to draw an edge that matter grow with the number of fixes that it could fall between.
double bits_to_choose_a_site(const Evidence& evidence) {
    return std::log2(1 + static_cast<double>(evidence.sites().size()));
}

}  // namespace

Prices::Prices(const Evidence& evidence, std::span<const Cuboid> known)
    : known_(known),
      box_(std::max(2.0, 2 * bits_to_choose_a_site(evidence) - 8.5)),
      hours_(0.7 * bits_to_choose_a_site(evidence)),
      name_(std::min(hours_, std::log2(1 + static_cast<double>(known.size()))) / 2) {}

double Prices::of(const Cuboid& cuboid) const {
    double bits = rule_bits;
    if (const auto& box = cuboid.box) {
        if (goes_the_long_way(*box) && !is_known(*box))
            return std::numeric_limits<double>::infinity();

        bits += is_known(*box)
                    ? name_
                    : box_ + of_side((box->north - box->south) * spacetime::metres_a_degree) +
                          of_side(degrees_wide(*box) * metres_a_degree_across(*box));
    }
    if (cuboid.window) bits += is_known(*cuboid.window) ? name_ : of(*cuboid.window);
    return bits;
}

double Prices::of(const Rule& rule) const {
    return of(rule.cuboid) + (rule.allows ? 0 : hole_bits);
}

double Prices::of(const Window& window) const {
    const bool whole_days = window.from == 0 && window.length() == spacetime::minutes_a_day;
    return of_days(window.days) +
           (whole_days ? 1 : hours_ + of_time(window.from) + of_time(window.to));
}

double Prices::of_days(spacetime::Days days) {
    if (days == spacetime::every_day) return 1;
    if (days == spacetime::weekdays || days == spacetime::weekend) return 1.5;
    const auto day_after = window_from(days, spacetime::minutes_a_day, 1).days;
    const int runs = std::popcount(static_cast<unsigned>(days & ~day_after));
    return runs == 1 ? 5 : 6.5;
}

double Prices::of_time(int minute) {
    if (minute % 60 == 0) return 0;
    if (minute % 30 == 0) return 0.5;
    return minute % 15 == 0 ? 1.5 : 3;
}

double Prices::of_side(double metres) {
    return 0.5 * std::log2(1 + metres / 200);
}

double Prices::of_error(double errors, double labels) {
    // The rate of errors has a beta prior: people mostly mean what they decide.
    constexpr double prior_right = 150;
    constexpr double prior_wrong = 0.5;
    return std::max(1.0, std::log2((labels - errors + prior_right) / (errors + prior_wrong)));
}

bool Prices::is_known(const Box& box) const {
    return std::ranges::any_of(known_, [&](const Cuboid& named) { return named.box == box; });
}

bool Prices::is_known(const Window& window) const {
    return std::ranges::any_of(known_, [&](const Cuboid& named) { return named.window == window; });
}

}  // namespace tacit::places
