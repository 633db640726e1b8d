#include "mixture/fit.hpp"

#include <doctest/doctest.h>
#include <tbb/task_arena.h>

#include <cmath>

#include "samples.hpp"

using namespace tacit::mixture;
using doctest::Approx;

namespace {
Mixture three_clusters() {
    return {{0.5, {0, 0}, {1, 4}}, {0.3, {10, 0}, {1, 1}}, {0.2, {0, 20}, {0.25, 1}}};
}
}  // namespace

TEST_CASE("one component has the points' mean and variance") {
    const Fit found = fit(points_of({{1}, {3}, {5}, {7}}), {.max_components = 1});
    REQUIRE(found.mixture.size() == 1);
    CHECK(found.mixture[0].mean[0] == Approx(4));
    CHECK(found.mixture[0].variance[0] == Approx(5));
    CHECK(found.log_likelihood == Approx(-8.894630));  // -2 (ln(10 pi) + 1)
    CHECK(found.bic == Approx(20.561849));             // 2 ln 4 - 2 L
}

TEST_CASE("BIC finds the components that drew the points, heaviest first") {
    const Mixture truth = three_clusters();
    for (const std::size_t count : {600, 20'000}) {
        const Mixture found = fit(drawn_from(truth, count)).mixture;
        REQUIRE(found.size() == 3);
        for (std::size_t k = 0; k < 3; ++k) {
            CHECK(std::abs(found[k].weight - truth[k].weight) < 0.06);
            CHECK(std::abs(found[k].mean[1] - truth[k].mean[1]) < 0.4);
            CHECK(std::abs(found[k].variance[0] / truth[k].variance[0] - 1) < 0.35);
        }
    }
}

TEST_CASE("a small, distant cluster survives among many points") {
    Points points = drawn_from({{1, {0, 0}, {1, 1}}}, 30'000);
    const Points few = drawn_from({{1, {500, 500}, {1, 1}}}, 6);
    for (std::size_t i = 0; i < few.size(); ++i) points.add(few[i]);
    const Mixture found = fit(points, {.max_components = 3}).mixture;
    REQUIRE(found.size() == 2);
    CHECK(found[1].weight == Approx(6 / 30'006.0));
}

TEST_CASE("values that tie are not taken for clusters") {
    const Points squares =
        points_of({{0, 0}, {0, 1}, {1, 0}, {1, 1}, {50, 50}, {50, 51}, {51, 50}, {51, 51}});
    CHECK(fit(squares).mixture.size() == 2);
}

TEST_CASE("a weight counts as that many repeats") {
    Points weighted(1);
    weighted.add(std::vector{0.0}, 3);
    weighted.add(std::vector{4.0}, 1);
    const FitOptions one{.max_components = 1};
    CHECK(fit(weighted, one).mixture[0].mean[0] == Approx(1));
    CHECK(fit(weighted, one).bic == Approx(fit(points_of({{0}, {0}, {0}, {4}}), one).bic));
}

TEST_CASE("a single point, or one repeated, sits on the floor") {
    for (const std::size_t count : {1, 100}) {
        const Points points = points_of(std::vector(count, std::vector{43.7, -72.3}));
        CHECK(fit(points, {.floors = {2, 3}}).mixture == Mixture{{1, {43.7, -72.3}, {2, 3}}});
        CHECK(std::isfinite(fit(points).bic));
    }
}

TEST_CASE("two repeated fixes are two components") {
    std::vector rows(30, std::vector{1.0, 1.0});
    rows.resize(50, {2.0, 1.0});
    const Mixture found = fit(points_of(rows)).mixture;
    REQUIRE(found.size() == 2);
    CHECK(found[0].weight == Approx(0.6));
}

TEST_CASE("no points give no components") {
    CHECK(fit(Points(3)).mixture.empty());
}

TEST_CASE("a tight cluster far from the origin keeps its variance") {
    const Mixture found = fit(drawn_from({{1, {1e9}, {1e-4}}}, 1000)).mixture;
    REQUIRE(found.size() == 1);
    CHECK(std::abs(found[0].variance[0] / 1e-4 - 1) < 0.2);
}

TEST_CASE("extreme values give finite results or are refused") {
    CHECK(std::isfinite(fit(points_of({{1e50, 0}, {-1e50, 1e-300}, {0, 0}, {1, 0}})).bic));
    CHECK_THROWS_AS(points_of({{1e51}}), std::invalid_argument);
    CHECK_THROWS_AS(points_of({{std::nan("")}}), std::invalid_argument);
    CHECK_THROWS_AS(points_of({{1}, {1, 2}}), std::invalid_argument);
}

TEST_CASE("the fit does not depend on the number of threads") {
    const Points points = drawn_from(three_clusters(), 300);
    const auto on = [&](int threads) {
        return tbb::task_arena(threads).execute([&] { return fit(points, {.seed = 7}).mixture; });
    };
    CHECK(on(1) == on(2));
}

TEST_CASE("no iteration of EM lowers the likelihood") {
    const Points points = drawn_from(three_clusters(), 200);
    const std::vector floors{1e-6, 1e-6};
    Fit state{{{0.5, {1, 1}, {9, 9}}, {0.5, {2, 2}, {9, 9}}}, -1e300};
    for (int iteration = 0; iteration < 30; ++iteration) {
        const Fit next = expectation_maximisation(state.mixture, points, {floors, 1, 0});
        CHECK(next.log_likelihood >= state.log_likelihood - 1e-9);
        state = next;
    }
}
