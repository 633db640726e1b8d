#include "mixture/strategy.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "mixture/divergence.hpp"
#include "samples.hpp"

using namespace tacit::mixture;
using doctest::Approx;
using Kind = Operation::Kind;

namespace {

/// The divergence between two of these is the square of the distance between them.
Component at(double mean, double weight) {
    return {weight, {mean}, {1}};
}

/// How often the strategy proposes `wanted`.
double frequency(const Mixture& current, const Mixture& target, Strategy strategy,
                 const Operation& wanted) {
    constexpr int trials = 2000;
    int hits = 0;
    for (int trial = 0; trial < trials; ++trial) {
        Random random(derive_seed(1, trial));
        hits += propose(current, target, strategy, random) == wanted ? 1 : 0;
    }
    return hits / static_cast<double>(trials);
}

Approx about(double share) {
    return Approx(share).epsilon(0.02);
}

}  // namespace

TEST_CASE("the divergence of components is the sum of both directions") {
    CHECK(divergence(at(0, 1), at(3, 1)) == Approx(9));
    // (1 + 1) / 8 + (4 + 1) / 2 - 1 in the first dimension, and nothing in the second.
    CHECK(divergence(Component{1, {0, 5}, {1, 2}}, Component{1, {1, 5}, {4, 2}}) == Approx(1.75));
}

TEST_CASE("the divergence of mixtures is estimated by sampling") {
    const Mixture a{at(0, 0.5), at(100, 0.5)};
    const Mixture b{at(0, 0.9), at(100, 0.1)};
    CHECK(divergence(a, b, {.samples = 20'000}) == Approx(0.4 * std::log(9)).epsilon(0.02));
    CHECK(divergence(a, b) == divergence(b, a));
    CHECK(divergence(a, a) == 0);
    CHECK(std::isinf(divergence(a, Mixture{})));
}

TEST_CASE("the unweighted strategies add or remove an unmatched component") {
    const Mixture one{at(0, 1)};
    const Mixture three{at(1, 0.8), at(10, 0.1), at(20, 0.1)};
    CHECK(frequency(one, three, Strategy::max_matched_kl, {Kind::add, 0, 2}) == 1);
    CHECK(frequency(three, one, Strategy::max_matched_kl, {Kind::remove, 2, 0}) == 1);
    CHECK(frequency(one, three, Strategy::random_matched_kl, {Kind::add, 0, 2}) == about(0.8));
}

TEST_CASE("swaps follow the matching, by divergence or by weighted divergence") {
    const Mixture current{at(0, 0.75), at(100, 0.25)};
    const Mixture target{at(102, 0.25), at(1, 0.75)};
    const Operation heavy{Kind::swap, 0, 1};
    CHECK(frequency(current, target, Strategy::max_matched_kl, {Kind::swap, 1, 0}) == 1);
    CHECK(frequency(current, target, Strategy::random_matched_kl, heavy) == about(1 / 5.0));
    CHECK(frequency(current, target, Strategy::max_matched_weighted_kl, heavy) == 1);
    CHECK(frequency(current, target, Strategy::random_matched_weighted_kl, heavy) ==
          about(9 / 13.0));
}

TEST_CASE("the weighted strategies change size with a probability that grows with the gap") {
    const Mixture one{at(0, 1)};
    const Mixture three{at(1, 0.2), at(10, 0.7), at(20, 0.1)};
    const Strategy strategy = Strategy::max_matched_weighted_kl;
    CHECK(frequency(one, three, strategy, {Kind::add, 0, 1}) == about(2 / 3.0));
    CHECK(frequency(one, three, strategy, {Kind::swap, 0, 0}) == about(1 / 3.0));
    CHECK(frequency(three, one, strategy, {Kind::remove, 1, 0}) == about(2 / 3.0));
}

TEST_CASE("a step is kept only if the points become more likely") {
    const Mixture current{at(0, 1)};
    const Mixture target{at(0, 0.75), at(10, 0.25)};
    const auto on = [&](const Points& points, Strategy strategy) {
        Random random(points.size());
        return step(current, target, points, strategy, random).mixture;
    };
    CHECK(on(points_of({{0}, {10}}), Strategy::max_matched_kl) == Mixture{at(0, 0.8), at(10, 0.2)});
    CHECK(on(points_of({{0}}), Strategy::max_matched_kl) == current);
    CHECK(on(points_of({{0}}), Strategy::new_each_round) == target);
}

TEST_CASE("the first model is the first fit, and an empty fit changes nothing") {
    const Mixture fitted{at(0, 0.5), at(10, 0.5)};
    CHECK(frequency({}, fitted, Strategy::max_matched_kl, {Kind::replace}) == 1);
    CHECK(frequency(fitted, {}, Strategy::max_matched_kl, {}) == 1);
}
