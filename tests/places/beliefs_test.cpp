#include "places/beliefs.hpp"

#include <doctest/doctest.h>

using namespace tacit::places;

namespace {

constexpr Position house{48.2, 16.4};
constexpr Position office{48.21, 16.42};
constexpr Position surgery{48.19, 16.38};

/// A fix for each hour of the week.
std::vector<Fix> working_week() {
    std::vector<Fix> fixes;
    for (int day = 0; day < days_a_week; ++day) {
        for (int hour = 0; hour < hours_a_day; ++hour) {
            const bool works = day < 5 && 9 <= hour && hour < 17;
            fixes.push_back({works           ? office
                             : hour / 2 == 9 ? surgery
                                             : house,
                             WeekTime{day, 60 * hour}});
        }
    }
    return fixes;
}

/// The best habits for three members, who ask in turn at every fifth hour.
template <typename Preference>
Habits habits_of(Preference allows) {
    const std::vector<Fix> fixes = working_week();
    std::vector<Answer> answers;
    for (std::size_t i = 0; i < fixes.size(); i += 5)
        answers.push_back({{fixes[i], allows(fixes[i], i % 3)}, i % 3});
    const Routines routines(significant_places(fixes, {}, {}), {});
    return Beliefs(routines, fixes, answers, 0).best(0.6);
}

}  // namespace

TEST_CASE("home is where the nights are spent, unless that name is taken") {
    const auto places = significant_places(working_week(), {}, {});
    REQUIRE(places.size() == 3);
    CHECK(places[0].name == "home");
    CHECK(places[0].box.contains(house));
    CHECK(places[1].name == "work");
    CHECK(places[1].share == doctest::Approx(40.0 / 168));
    CHECK(significant_places(working_week(), {}, {"home"})[0].name == "spot_1");
}

TEST_CASE("a place astride the antimeridian is one place") {
    const std::vector<Fix> fixes(10, {Position{-17, 179.9999}, std::nullopt});
    const auto places = significant_places(fixes, {}, {});
    REQUIRE(places.size() == 1);
    CHECK(places[0].box.contains({-17, -179.9999}));
    CHECK_FALSE(places[0].box.contains({-17, 0}));
}

TEST_CASE("a slip earns no rule") {
    const Habits habits = habits_of([](const Fix& fix, std::size_t) {
        return fix.position == office || fix.time == WeekTime{0, 5 * 60};
    });
    REQUIRE(habits.size() == 1);
    CHECK(habits[0].rule.covers({office, WeekTime{2, 10 * 60}}));
    CHECK_FALSE(habits[0].rule.covers({house, WeekTime{0, 5 * 60}}));
}

TEST_CASE("one member who is always refused is set apart") {
    const Habits habits = habits_of([](const Fix&, std::size_t member) { return member != 1; });
    REQUIRE(habits.size() == 2);
    const auto grants = [&](std::size_t member) {
        int votes = 0;
        for (const Habit& habit : habits) {
            if (habit.covers({{{house, WeekTime{0, 0}}, true}, member}))
                votes += habit.rule.allows ? 1 : -2;
        }
        return votes > 0;
    };
    CHECK(grants(0));
    CHECK_FALSE(grants(1));
    CHECK(grants(2));
}
