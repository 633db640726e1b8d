#include "mixture/classifier.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "samples.hpp"

using namespace tacit::mixture;
using doctest::Approx;

TEST_CASE("the posterior follows Bayes' rule") {
    const Classifier classifier{{{1, {0}, {1}}}, {{1, {2}, {1}}}, 0.25};
    const auto posterior = allow_probabilities(classifier, points_of({{1}, {0}, {1e9}}));
    CHECK(posterior[0] == Approx(0.25));
    CHECK(posterior[1] == Approx(0.7112346));  // 1 / (1 + 3 / e^2)
    CHECK(posterior[2] == 0);
}

TEST_CASE("a class with no points is never chosen") {
    Labelled labelled(1);
    const auto posterior = [&] {
        return allow_probabilities(fit_classifier(labelled), points_of({{5}}))[0];
    };
    CHECK(posterior() == 0);
    labelled.deny = points_of({{1}});
    CHECK(posterior() == 0);
    std::swap(labelled.allow, labelled.deny);
    CHECK(posterior() == 1);
}

TEST_CASE("unlabelled points draw each class to its cluster, as far as their weight") {
    Labelled labelled(1);
    labelled.allow = points_of({{1}, {2}});
    labelled.deny = points_of({{11}, {12}});
    const Points unlabelled = drawn_from({{0.8, {0}, {1}}, {0.2, {10}, {1}}}, 1000);
    const Classifier start = fit_classifier(labelled, {.max_components = 1});

    const Classifier refitted = refit_with_unlabelled(start, labelled, unlabelled, 1);
    CHECK(std::abs(refitted.allow[0].mean[0]) < 0.2);
    CHECK(std::abs(refitted.deny[0].mean[0] - 10) < 0.2);
    CHECK(std::abs(refitted.allow_prior - 0.8) < 0.05);
    CHECK(refit_with_unlabelled(start, labelled, unlabelled, 0) == start);
}

TEST_CASE("unlabelled points do not invent an allowed class") {
    Labelled labelled(1);
    labelled.deny = points_of({{1}, {2}});
    const Classifier refitted =
        refit_with_unlabelled(fit_classifier(labelled), labelled, points_of({{9}}), 1);
    CHECK(refitted.allow.empty());
    CHECK(refitted.deny[0].mean[0] == Approx(4));
}
