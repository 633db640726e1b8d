#pragma once

#include <array>
#include <random>

#include "places/rules.hpp"
#include "spacetime/projection.hpp"

namespace town {

using namespace tacit::places;
using tacit::spacetime::Metres;

inline constexpr int hour = 60;

/// Nine places on a grid, 500 m apart, which someone visits at all hours.
struct Town {
    Position centre{48.2, 16.4};

    [[nodiscard]] Position at(Metres metres) const {
        return tacit::spacetime::Projection(centre).to_position(metres);
    }

    /// The box that reaches `reach` metres from a spot.
    [[nodiscard]] Box near(Metres spot, double reach = 150) const {
        return hull(around(at({spot.north - reach, spot.east - reach})),
                    around(at({spot.north + reach, spot.east + reach})));
    }

    /// Visits labelled by `truth`, with a share of the labels wrong.
    [[nodiscard]] std::vector<Label> labels(const Rules& truth, std::size_t count,
                                            std::uint64_t seed = 1, double noise = 0) const {
        std::mt19937_64 random(seed);
        std::normal_distribution<double> scatter(0, 12);
        const auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
        const auto coordinate = [&] { return 500.0 * (below(3) - 1) + scatter(random); };
        std::vector<Label> all;
        while (all.size() < count) {
            const Fix fix{at({coordinate(), coordinate()}), WeekTime{below(7), below(24 * hour)}};
            all.push_back({fix, allows(truth, fix) != std::bernoulli_distribution(noise)(random)});
        }
        return all;
    }

    /// How often `rules` agree with `truth` on fresh visits.
    [[nodiscard]] double accuracy(const Rules& rules, const Rules& truth) const {
        double right = 0;
        for (const Label& label : labels(truth, 2000, 99)) {
            right += allows(rules, label.fix) == label.allowed ? 1 : 0;
        }
        return right / 2000;
    }
};

inline constexpr Window office_hours{tacit::spacetime::weekdays, 9 * hour, 17 * hour + 30};

}  // namespace town
