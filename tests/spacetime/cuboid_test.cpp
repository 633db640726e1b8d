#include "spacetime/cuboid.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "spacetime/timestamp.hpp"

using namespace tacit::spacetime;

namespace {
constexpr int mon = 0;
constexpr int tue = 1;
constexpr int sun = 6;
constexpr int hour = 60;
}  // namespace

TEST_CASE("a box includes its edges") {
    const Box box{10, 20, 11, 21};
    CHECK(box.contains({10, 20}));
    CHECK(box.contains({11, 21}));
    CHECK_FALSE(box.contains({std::nextafter(11.0, 12.0), 21}));
    CHECK_FALSE(box.contains({10, std::nextafter(20.0, 0.0)}));
}

TEST_CASE("a box whose west is greater than its east crosses the antimeridian") {
    const Box box{-1, 179, 1, -179};
    for (const double lon : {179.0, 180.0, -180.0, -179.0}) CHECK(box.contains({0, lon}));
    for (const double lon : {178.0, 0.0, -178.0}) CHECK_FALSE(box.contains({0, lon}));
}

TEST_CASE("two spellings of one position are inside the same boxes") {
    CHECK(Box{-1, 179, 1, 180}.contains({0, -180}));
    CHECK(Box{89, 10, 90, 20}.contains({90, -100}));
}

TEST_CASE("a window includes its start and excludes its end") {
    const Window office{only(mon), 9 * hour, 17 * hour};
    CHECK(office.contains({mon, 9 * hour}));
    CHECK(office.contains({mon, 17 * hour - 1}));
    CHECK_FALSE(office.contains({mon, 17 * hour}));
    CHECK_FALSE(office.contains({tue, 9 * hour}));
}

TEST_CASE("a window may end at 24:00 or at 0:00") {
    for (const int to : {0, 24 * hour}) {
        const Window evening{only(mon), 20 * hour, to};
        CHECK(evening.contains({mon, 24 * hour - 1}));
        CHECK_FALSE(evening.contains({tue, 0}));
    }
}

TEST_CASE("a window runs past midnight and over the week's end from the day on which it starts") {
    const Window night{only(sun), 22 * hour, 2 * hour};
    CHECK(night.contains({sun, 23 * hour}));
    CHECK(night.contains({mon, 1 * hour}));
    CHECK_FALSE(night.contains({sun, 1 * hour}));
    CHECK_FALSE(night.contains({mon, 2 * hour}));
    CHECK(Window{only(mon), 9 * hour, 9 * hour}.contains({tue, 9 * hour - 1}));
}

TEST_CASE("a cuboid is unknown only where the answer depends on what is left out") {
    const Cuboid cuboid{Box{0, 0, 1, 1}, Window{only(mon), 0, hour}};
    CHECK(cuboid.contains(Position{0, 0}, WeekTime{mon, 0}) == Truth::yes);
    CHECK(cuboid.contains(Position{0, 0}, std::nullopt) == Truth::unknown);
    CHECK(cuboid.contains(std::nullopt, WeekTime{mon, 0}) == Truth::unknown);
    CHECK(cuboid.contains(Position{5, 5}, std::nullopt) == Truth::no);
    CHECK(Cuboid{}.contains(Context{}, Zone()) == Truth::yes);
}

TEST_CASE("a window is wall-clock time in the zone, whatever offset the request carried") {
    const Cuboid morning{std::nullopt, Window{only(mon), 9 * hour, 10 * hour}};
    const auto at = [&](const char* text) {
        const Context context{std::nullopt, to_instant(parse_timestamp(text).value(), {})};
        return morning.contains(context, Zone::find("America/New_York").value());
    };
    CHECK(at("2025-03-03T14:30Z") == Truth::yes);
    CHECK(at("2025-03-10T13:30Z") == Truth::yes);
    CHECK(at("2025-03-10T09:30+01:00") == Truth::no);
}

TEST_CASE("positions out of range have a fault") {
    CHECK_FALSE(fault(Position{-90, 180}));
    CHECK(fault(Position{std::nan(""), 0}));
    CHECK(fault(Position{0, 181}));
}
