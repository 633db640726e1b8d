#pragma once

#include "places/evidence.hpp"

namespace tacit::places {

/// Differences smaller than this are rounding error.
inline constexpr double negligible_bits = 1e-6;

/// Description lengths, in bits. The best rules are those that cost least, with their errors.
class Prices {
public:
    /// `known` are cuboids that have names already, so that their boxes and windows come cheap.
    Prices(const Evidence& evidence, std::span<const Cuboid> known);

    [[nodiscard]] double of(const Rule& rule) const;
    [[nodiscard]] double of(const Cuboid& cuboid) const;
    [[nodiscard]] double of(const Window& window) const;

    [[nodiscard]] static double of_days(spacetime::Days days);
    /// The more round a time of day is, the less it costs.
    [[nodiscard]] static double of_time(int minute);
    /// Choosing hours, rather than taking whole days.
    [[nodiscard]] double of_hours() const { return hours_; }
    /// A longer side costs more, so that one stray label does not stretch a box across town.
    [[nodiscard]] static double of_side(double metres);

    /// Naming one more exception, when rules get `errors` of the `labels` wrong. Where labels are
    /// noisy exceptions are cheap, and a rule must explain more of them.
    [[nodiscard]] static double of_error(double errors, double labels);

    [[nodiscard]] std::span<const Cuboid> known() const { return known_; }
    [[nodiscard]] bool is_known(const Box& box) const;
    [[nodiscard]] bool is_known(const Window& window) const;

private:
    std::span<const Cuboid> known_;
    double box_;
    double hours_;
    double name_;
};

}  // namespace tacit::places
