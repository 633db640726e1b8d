#include "spacetime/projection.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <vector>

using namespace tacit::spacetime;
using doctest::Approx;

TEST_CASE("at latitude 60 a degree east is half a degree north") {
    const Projection projection({60, 10});
    const Metres metres = projection.to_metres({61, 11});
    CHECK(metres.north == Approx(111'195));
    CHECK(metres.east == Approx(111'195 / 2.0));
    CHECK(projection.to_position(metres).lat == Approx(61));
    CHECK(projection.to_position(metres).lon == Approx(11));
}

TEST_CASE("neighbours across the antimeridian stay neighbours") {
    const std::vector<Position> positions{{0, 179.999}, {0, -179.999}};
    const Projection projection = Projection::around(positions);
    CHECK(projection.to_metres(positions[0]).east == Approx(-111.195));
    CHECK(projection.to_metres(positions[1]).east == Approx(111.195));
    CHECK(projection.to_position({0, 111.195}).lon == Approx(-179.999));
}

TEST_CASE("a projection at a pole is finite") {
    const Position back = Projection({90, 0}).to_position({1000, 1000});
    CHECK(back.lat == 90);
    CHECK(std::abs(back.lon) <= 180);
}
