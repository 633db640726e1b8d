#include "places/rounds.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "town.hpp"

using namespace town;

namespace {

Rules two_places() {
    return {{true, {Town().near({500, 500}), {}}}, {true, {Town().near({-500, -500}), {}}}};
}

std::size_t missing_from(const Rules& rules, const Rules& wanted) {
    return std::ranges::count_if(
        wanted, [&](const Rule& rule) { return std::ranges::count(rules, rule) == 0; });
}

}  // namespace

TEST_CASE("the batches are consecutive, nearly equal, and leave nothing out") {
    const auto labels = Town().labels({}, 10);
    CHECK(batch(labels, 0, 3).size() == 3);
    CHECK(batch(labels, 1, 3).data() == &labels[3]);
    CHECK(batch(labels, 2, 3).size() == 4);
    CHECK(batch(labels, 0, 30).empty());
}

TEST_CASE("one-rule-edit changes at most one rule a round, and converges") {
    Rules truth = two_places();
    truth.push_back({true, {{}, office_hours}});
    const auto labels = Town().labels(truth, 1000);
    Learner learner(Space(labels), {});
    for (std::size_t round = 0; round < 10; ++round) {
        const Rules before = learner.rules();
        learner.learn(batch(labels, round, 10));
        CHECK(missing_from(before, learner.rules()) <= 1);
        CHECK(missing_from(learner.rules(), before) <= 1);
    }
    CHECK(Town().accuracy(learner.rules(), truth) > 0.99);
}

TEST_CASE("each of the paper's strategies learns two places, the same way twice") {
    const auto train = Town().labels(two_places(), 240);
    const auto test = Town().labels(two_places(), 200, 2);
    for (const std::string_view name : tacit::mixture::strategy_names) {
        CAPTURE(name);
        const Method options{.rounds = 8, .strategy = tacit::mixture::find_strategy(name)};
        const std::vector<Round> rounds = play_rounds(train, test, options);
        REQUIRE(rounds.size() == 8);
        CHECK(rounds.back().accuracy > 0.9);
        CHECK(rounds.front().divergence == 0);
        CHECK(play_rounds(train, test, options).back().divergence == rounds.back().divergence);
    }
}

TEST_CASE("everything is denied until an allow arrives") {
    const auto train = Town().labels({}, 20);
    const auto rounds =
        play_rounds(train, train, {.rounds = 2, .strategy = tacit::mixture::Strategy{}});
    CHECK(rounds.back().accuracy == 1);
    CHECK(rounds.back().rules == 0);
}
