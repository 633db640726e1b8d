#pragma once

#include <fmt/format.h>

#include <functional>
#include <random>
#include <string>
#include <vector>

namespace tacit::testing {

struct Spot {
    double lat;
    double lon;

    friend bool operator==(const Spot&, const Spot&) = default;
};

/// One of nine spots on a grid, about 500 m apart.
constexpr Spot spot_at(int north, int east) {
    return {48.2 + 0.0045 * north, 16.4 + 0.007 * east};
}

inline constexpr Spot campus = spot_at(-1, -1);
inline constexpr Spot clinic = spot_at(0, 0);
inline constexpr Spot home = spot_at(1, 0);

enum Weekday { monday, tuesday, wednesday, thursday, friday, saturday, sunday };

struct Visit {
    Spot spot;
    int day;
    double hour;
    /// Of April 2025, from 0 to 2.
    int week = 0;

    [[nodiscard]] std::string time() const {
        const auto second = static_cast<int>(hour * 3600);
        return fmt::format("2025-04-{:02}T{:02}:{:02}:{:02}Z", 7 + 7 * week + day, second / 3600,
                           second / 60 % 60, second % 60);
    }
};

using Preference = std::function<bool(const Visit&)>;

inline const std::string diary_header = "decision,subject,time,lat,lon\n";

/// Rows of decisions on visits to the nine spots at all hours, with a phone's scatter. The subjects
/// take turns to ask.
inline std::string diary(const std::vector<std::string>& subjects, const Preference& allows,
                         int count, unsigned seed = 1) {
    std::mt19937 random(seed);
    const auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
    const auto scatter = [&] {
        const int first = below(200);
        return 1e-6 * (first - below(200));
    };
    std::string rows;
    for (int i = 0; i < count; ++i) {
        const int cell = below(9);
        const Visit visit{spot_at(cell / 3 - 1, cell % 3 - 1), below(7), below(24'000) / 1000.0,
                          below(3)};
        const Spot fix{visit.spot.lat + scatter(), visit.spot.lon + scatter()};
        rows += fmt::format("{},{},{},{:.6f},{:.6f}\n", allows(visit) ? "allow" : "deny",
                            subjects[i % subjects.size()], visit.time(), fix.lat, fix.lon);
    }
    return rows;
}

inline int occurrences(std::string_view text, std::string_view part) {
    int count = 0;
    for (auto at = text.find(part); at != text.npos; at = text.find(part, at + 1)) ++count;
    return count;
}

}  // namespace tacit::testing
