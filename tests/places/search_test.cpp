#include "places/search.hpp"

#include <doctest/doctest.h>

#include "town.hpp"

using namespace town;
using tacit::spacetime::only;
using tacit::spacetime::weekend;

namespace {

Cuboid only_cuboid(const Rules& rules) {
    REQUIRE(rules.size() == 1);
    REQUIRE(rules[0].allows);
    return rules[0].cuboid;
}

}  // namespace

TEST_CASE("a place at certain hours is one cuboid with round times") {
    const Town town;
    const Rules truth{{true, {town.near({250, 250}, 400), office_hours}}};
    const Rules rules = fit_rules(town.labels(truth, 2000));
    CHECK(only_cuboid(rules).window == office_hours);
    CHECK(town.accuracy(rules, truth) == 1);
    CHECK_FALSE(allows(rules, {town.at({2000, 0}), WeekTime{0, 12 * hour}}));
}

TEST_CASE("a needless window or box is dropped") {
    const Town town;
    CHECK_FALSE(only_cuboid(fit_rules(town.labels({{true, {town.near({0, 0}), {}}}}, 500))).window);
    CHECK(only_cuboid(fit_rules(town.labels({{true, {{}, office_hours}}}, 1500))) ==
          Cuboid{{}, office_hours});
}

TEST_CASE("a window runs past midnight and over the week's end") {
    const Window nights{weekend, 22 * hour, 6 * hour};
    CHECK(only_cuboid(fit_rules(Town().labels({{true, {{}, nights}}}, 2000))).window == nights);
}

TEST_CASE("a hole is carved, and the rule around it stays in town") {
    const Town town;
    const Rules truth{{true, {}}, {false, {town.near({0, 0}), {}}}};
    const Rules rules = fit_rules(town.labels(truth, 600));
    REQUIRE(rules.size() == 2);
    CHECK_FALSE(rules[1].allows);
    CHECK(town.accuracy(rules, truth) == 1);
    CHECK_FALSE(allows(rules, {town.at({5000, 0}), WeekTime{0, 0}}));
}

TEST_CASE("a thousand wrong labels get hardly a rule of their own") {
    const Town town;
    const Rules truth{{true, {town.near({500, 500}), {}}}, {true, {{}, office_hours}}};
    std::size_t needless = 0;
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        const Rules rules = fit_rules(town.labels(truth, 1250, seed, 0.1));
        CHECK(town.accuracy(rules, truth) > 0.99);
        needless += rules.size() - truth.size();
    }
    CHECK(needless <= 2);
}

TEST_CASE("many labels give the same rule as few") {
    const Rules truth{{true, {{}, office_hours}}};
    CHECK(fit_rules(Town().labels(truth, 9000)) == truth);
}

TEST_CASE("places on the antimeridian and beside a pole are learned like any other") {
    for (const Position centre : {Position{-16.8, 180}, Position{89.9, 0}}) {
        const Town town{centre};
        const Rules truth{{true, {town.near({0, 0}), {}}}};
        const Rules rules = fit_rules(town.labels(truth, 400));
        CHECK(degrees_wide(only_cuboid(rules).box.value()) < 2);
        CHECK(town.accuracy(rules, truth) == 1);
    }
}

TEST_CASE("fixes at a pole give a valid box") {
    const std::vector<Label> labels{{{Position{90, 0}, {}}, true}, {{Position{90, 120}, {}}, true}};
    const Rules rules = fit_rules(labels);
    const auto box = only_cuboid(rules).box.value();
    CHECK_FALSE(fault(Position{box.south, box.west}));
    CHECK_FALSE(fault(Position{box.north, box.east}));
    CHECK(box.south <= box.north);
    CHECK(allows(rules, labels[1].fix));
    CHECK_FALSE(allows(rules, {Position{89, 0}, {}}));
}

TEST_CASE("with nothing denied, a rule keeps to the place and hours of its evidence") {
    const Town town;
    const Label lunch{{town.at({0, 0}), WeekTime{2, 12 * hour + 20}}, true};
    const Rules rules = fit_rules(std::vector{lunch});
    CHECK(only_cuboid(rules).window == Window{only(2), 12 * hour, 13 * hour});
    CHECK(allows(rules, {town.at({20, 20}), lunch.fix.time}));
    CHECK_FALSE(allows(rules, {town.at({200, 0}), lunch.fix.time}));
}

TEST_CASE("evidence from one place is no evidence for anywhere") {
    const Town town;
    std::vector<Label> labels = town.labels({{true, {{}, office_hours}}}, 300);
    for (Label& label : labels) label.fix.position = town.at({0, 0});
    CHECK(only_cuboid(fit_rules(labels)).box);
}

TEST_CASE("allows at a few places do not open the ground between them, whatever was denied") {
    const Town town;
    std::vector<Label> labels = town.labels({}, 60);
    for (const int count : {2, 3, 4}) {
        CAPTURE(count);
        for (int i = 0; Label & label : labels) {
            label.allowed = i % 4 != 0;
            const double step = i++ / 4 % count;
            label.fix.position = town.at({label.allowed ? 1000 * step : -4000, 700 * step});
        }
        const auto rules = fit_rules(labels);
        for (const Label& label : labels) CHECK(allows(rules, label.fix) == label.allowed);
        CHECK_FALSE(allows(rules, {town.at({500, 350}), labels[1].fix.time}));
    }
}

TEST_CASE("no labels, or only denials, give no rules") {
    CHECK(fit_rules({}).empty());
    CHECK(fit_rules(Town().labels({}, 50)).empty());
}

TEST_CASE("labels without positions give windows, and labels without times give boxes") {
    const Town town;
    std::vector<Label> times = town.labels({{true, {{}, office_hours}}}, 1500);
    for (Label& label : times) label.fix.position.reset();
    CHECK(only_cuboid(fit_rules(times)) == Cuboid{{}, office_hours});

    std::vector<Label> spots = town.labels({{true, {town.near({0, 0}), {}}}}, 200);
    for (Label& label : spots) label.fix.time.reset();
    CHECK(only_cuboid(fit_rules(spots)).box);
}

TEST_CASE("a known box is reused, also at new hours") {
    const Town town;
    const Box campus = town.near({0, 250}, 420);
    const auto labels = town.labels({{true, {campus, office_hours}}}, 1000);
    CHECK(only_cuboid(fit_rules(labels, {.known = {{campus, {}}}})).box == campus);
}

TEST_CASE("a higher cost of leaks gives up a doubtful place") {
    const Town town;
    std::vector<Label> labels;
    for (int i = 0; i < 90; ++i) labels.push_back({{town.at({0, 0}), {}}, i % 3 != 0});
    CHECK(fit_rules(labels).size() == 1);
    CHECK(fit_rules(labels, {.leak_cost = 5}).empty());
}

TEST_CASE("the best edit mends the one rule that is wrong, and then there is none") {
    const Town town;
    const Rules truth{{true, {town.near({0, 0}), {}}}, {true, {{}, office_hours}}};
    const auto labels = town.labels(truth, 2000);
    Rules rules = truth;
    rules[1].cuboid.window = {tacit::spacetime::weekdays, 9 * hour, 15 * hour};

    const std::vector<Edit> found = edits(labels, rules);
    REQUIRE_FALSE(found.empty());
    CHECK(found[0].before == 1);
    CHECK(applied(found[0], rules) == truth);
    CHECK(edits(labels, truth).empty());
}
