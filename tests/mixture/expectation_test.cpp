#include "mixture/expectation.hpp"

#include <doctest/doctest.h>
#include <hwy/targets.h>

#include <cmath>

#include "samples.hpp"

using namespace tacit::mixture;
using doctest::Approx;

namespace {

Expectation plain_expectation(const Mixture& mixture, const Points& points) {
    const std::vector<double> zeros(points.dimensions());
    Expectation expected{0, std::vector(mixture.size(), Moments{0, zeros, zeros})};
    for (std::size_t i = 0; i < points.size(); ++i) {
        const double density = log_density(mixture, points[i]);
        expected.log_likelihood += points.weights()[i] * density;
        for (std::size_t k = 0; k < mixture.size(); ++k) {
            const double share =
                points.weights()[i] * std::exp(log_density(mixture[k], points[i]) - density);
            expected.moments[k].mass += share;
            for (std::size_t d = 0; d < zeros.size(); ++d) {
                const double offset = points.column(d)[i] - mixture[k].mean[d];
                expected.moments[k].first[d] += share * offset;
                expected.moments[k].second[d] += share * offset * offset;
            }
        }
    }
    return expected;
}

void check_agreement(const Expectation& got, const Expectation& want) {
    const auto close = [](double value) { return Approx(value).epsilon(1e-10); };
    CHECK(got.log_likelihood == close(want.log_likelihood));
    for (std::size_t k = 0; k < want.moments.size(); ++k) {
        CHECK(got.moments[k].mass == close(want.moments[k].mass));
        for (std::size_t d = 0; d < want.moments[k].first.size(); ++d) {
            CHECK(got.moments[k].first[d] == close(want.moments[k].first[d]));
            CHECK(got.moments[k].second[d] == close(want.moments[k].second[d]));
        }
    }
}

}  // namespace

TEST_CASE("a point midway between two unit Gaussians is shared by their weights") {
    const Mixture mixture{{0.25, {0}, {1}}, {0.75, {2}, {1}}};
    const Expectation expected = expectation(mixture, points_of({{1}}));
    CHECK(expected.log_likelihood == Approx(-1.4189385332));  // -(ln(2 pi) + 1) / 2
    CHECK(expected.moments[0].mass == Approx(0.25));
    CHECK(expected.moments[1].first[0] == Approx(-0.75));
    CHECK(expected.moments[1].second[0] == Approx(0.75));
}

TEST_CASE("a point a million deviations away has a finite log-density") {
    const Mixture mixture{{0.5, {0}, {1}}, {0.5, {-1}, {1}}};
    CHECK(log_densities(mixture, points_of({{1e6}}))[0] == Approx(-5e11));
}

TEST_CASE("the kernel agrees with plain arithmetic on every instruction set and at every length") {
    const Mixture mixture{
        {0.5, {0, 0, 0}, {1, 4, 9}}, {0.3, {1, 2, 3}, {0.01, 1, 2}}, {0.2, {90, -5, 0}, {3, 3, 3}}};
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        for (const std::size_t count : {1, 7, 8, 255, 256, 257, 1000}) {
            CAPTURE(count);
            const Points drawn = drawn_from(mixture, count);
            Points points(3);
            for (std::size_t i = 0; i < count; ++i) {
                points.add(drawn[i], 0.5 + static_cast<double>(i % 3));
            }
            check_agreement(expectation(mixture, points), plain_expectation(mixture, points));
            CHECK(log_densities(mixture, points).back() ==
                  Approx(log_density(mixture, points[count - 1])));
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}
