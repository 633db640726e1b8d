#include "places/space.hpp"

#include <doctest/doctest.h>

#include "town.hpp"

using namespace town;
using doctest::Approx;
using tacit::mixture::Component;
using tacit::spacetime::only;

namespace {

Space equator() {
    return Space(tacit::spacetime::Projection({0, 0}));
}

/// With a deviation of a thousandth of a degree.
Component during(double mean_hour, double hours, double east = 0) {
    return {1, {0, east, mean_hour}, {111.195 * 111.195, 111.195 * 111.195, hours * hours}};
}

}  // namespace

TEST_CASE("a component's cuboid reaches so many deviations from its mean") {
    CHECK(equator().cuboids(during(24 + 12, 1), 2) ==
          std::vector<Cuboid>{{Box{-0.002, -0.002, 0.002, 0.002}, Window{only(1), 600, 840}}});
}

TEST_CASE("a stretch of days takes two windows, and may start in the week before") {
    const auto cuboids = equator().cuboids(during(12, 30), 1);
    REQUIRE(cuboids.size() == 2);
    CHECK(cuboids[0].window == Window{0b100'0001, 6 * hour, 6 * hour});
    CHECK(cuboids[1].window == Window{only(1), 6 * hour, 18 * hour});
    CHECK_FALSE(equator().cuboids(during(84, 100), 1).at(0).window);
}

TEST_CASE("a hand-made cuboid becomes components that give it back") {
    const Space space(tacit::spacetime::Projection({60, 180}));
    const Box box{59.99, 179.98, 60.02, -179.99};
    const auto components = space.components({box, Window{0b000'0101, 22 * hour, 2 * hour}}, 1.5);
    REQUIRE(components.size() == 2);
    CHECK(components[1].weight == Approx(0.5));
    CHECK(space.cuboids(components[1], 1.5) ==
          std::vector<Cuboid>{{box, Window{only(2), 22 * hour, 2 * hour}}});
    CHECK(space.cuboids(space.components({}, 1.5).at(0), 1.5).at(0).window == std::nullopt);
}

TEST_CASE("the rules are the allow cuboids less the deny cuboids that meet them") {
    const Rules rules =
        equator().rules({{during(12, 4)}, {during(12, 1), during(12, 1, 9000)}, 0.5}, 1);
    CHECK(rules.size() == 2);
    CHECK(allows(rules, {Position{0, 0}, WeekTime{0, 9 * hour}}));
    CHECK_FALSE(allows(rules, {Position{0, 0}, WeekTime{0, 12 * hour}}));
}

TEST_CASE("a hull takes the shorter way round") {
    CHECK(hull(around({0, 179}), around({1, -179})) == Box{0, 179, 1, -179});
    CHECK(hull(Box{0, 0, 1, 10}, Box{0, 2, 1, 3}) == Box{0, 0, 1, 10});
}
