#include <doctest/doctest.h>

#include "support/diary.hpp"
#include "support/sandbox.hpp"

using namespace tacit::testing;
using doctest::Contains;

namespace {

const std::string contacts =
    "time_zone('+00:00').\n"
    "is_a(colleague, contact). is_a(friend, contact).\n"
    "is_a(ann, colleague). is_a(ben, colleague). is_a(cy, colleague). is_a(dee, colleague).\n"
    "is_a(eve, friend). is_a(fay, friend). is_a(gil, friend).\n";

bool in_office_hours(const Visit& visit) {
    return visit.day <= friday && visit.hour >= 9 && visit.hour < 17.5;
}

bool at_work(const Visit& visit) {
    return visit.spot == campus && in_office_hours(visit);
}

bool on_campus(const Visit& visit) {
    return visit.spot == campus;
}

/// Three of the four colleagues ask.
std::string colleagues(const Preference& allows, int count = 1500) {
    return diary({"ann", "ben", "cy"}, allows, count);
}

class Sharer : public Sandbox {
public:
    /// The clauses learned.
    std::string learn(const std::string& decisions, const std::string& knowledge = "",
                      std::string_view flags = "") {
        write("kb.pl", contacts + knowledge);
        write("d.csv", decisions);
        const Run run = tacit(fmt::format("learn --kb kb.pl d.csv -o learned.pl {}", flags));
        REQUIRE_MESSAGE(run.status == 0, run.err);
        return clauses(read("learned.pl"));
    }

    bool allows(std::string_view subject, const Visit& visit) {
        const Run run = tacit(fmt::format(
            "decide --kb kb.pl --kb learned.pl --subject {} --time {} --lat {} --lon {}", subject,
            visit.time(), visit.spot.lat, visit.spot.lon));
        REQUIRE_MESSAGE(run.status < 2, run.err);
        return run.status == 0;
    }
};

}  // namespace

TEST_CASE_FIXTURE(Sharer, "one rule says who, where and when, and covers a new colleague only") {
    const std::string policy = learn(diary_header + colleagues(at_work, 4000));
    CHECK(occurrences(policy, "policy(") == 1);
    CHECK(policy.c_str() == Contains("is_a(X, colleague)"));
    CHECK(policy.c_str() == Contains("weekly([mon, tue, wed, thu, fri], 9:00, 17:30)"));
    CHECK(allows("dee", {campus, tuesday, 11}));
    CHECK_FALSE(allows("dee", {campus, tuesday, 18}));
    CHECK_FALSE(allows("dee", {campus, saturday, 11}));
    CHECK_FALSE(allows("dee", {home, tuesday, 11}));
    CHECK_FALSE(allows("eve", {campus, tuesday, 11}));
    CHECK_FALSE(allows("stranger", {campus, tuesday, 11}));
}

TEST_CASE_FIXTURE(Sharer, "each class gets its own rule: one of place only, one of time only") {
    const std::string policy =
        learn(diary_header + colleagues(on_campus) + diary({"eve", "fay"}, in_office_hours, 1500));
    CHECK(occurrences(policy, "policy(") == 2);
    CHECK(policy.c_str() == Contains("), always)."));
    CHECK(policy.c_str() == Contains(", anywhere, weekly("));
    CHECK(occurrences(read("learned.pl"), "It holds anywhere") == 1);
    CHECK(allows("dee", {campus, sunday, 3}));
    CHECK_FALSE(allows("dee", {home, tuesday, 11}));
    CHECK(allows("gil", {home, tuesday, 11}));
    CHECK_FALSE(allows("gil", {campus, sunday, 3}));
}

TEST_CASE_FIXTURE(Sharer, "one learned window runs past midnight and over the week's end") {
    const std::string policy =
        learn(diary_header + colleagues([](const Visit& visit) {
                  return visit.hour >= 21
                             ? visit.day >= saturday
                             : visit.hour < 3 && (visit.day == sunday || visit.day == monday);
              }));
    CHECK(occurrences(policy, "policy(") == 1);
    CHECK(policy.c_str() == Contains("weekly([sat, sun], 21:00, 3:00)"));
    CHECK(allows("dee", {home, monday, 2}));
    CHECK_FALSE(allows("dee", {home, saturday, 2}));
}

TEST_CASE_FIXTURE(Sharer, "a hole is a deny rule, and the rule around it does not leave town") {
    const std::string policy =
        learn(diary_header + colleagues([](const Visit& visit) { return visit.spot != clinic; }));
    CHECK(occurrences(policy, "policy(allow") == 1);
    CHECK(occurrences(policy, "policy(deny") == 1);
    CHECK(allows("dee", {home, tuesday, 11}));
    CHECK_FALSE(allows("dee", {clinic, tuesday, 11}));
    CHECK_FALSE(allows("dee", {{51.5, -0.1}, tuesday, 11}));
}

TEST_CASE_FIXTURE(Sharer, "the owner's cuboids are reused before new ones are invented") {
    const std::string place = "cuboid(campus, box(48.194, 16.391, 48.197, 16.395), always).\n";
    const std::string hours =
        "cuboid(office, anywhere, weekly([mon, tue, wed, thu, fri], 9:00, 17:30)).\n";
    const std::string decisions = diary_header + colleagues(at_work);

    const std::string with_place = learn(decisions, place);
    CHECK(with_place.c_str() == Contains("inside(Context, campus)"));
    CHECK(occurrences(with_place, "box(") == 0);

    const std::string with_both = learn(decisions, place + hours);
    CHECK(with_both.c_str() == Contains("inside(Context, campus)"));
    CHECK(with_both.c_str() == Contains("inside(Context, office)"));
    CHECK(occurrences(with_both, "cuboid(") == 0);
}

TEST_CASE_FIXTURE(Sharer, "an invented cuboid takes no name that the owner has used") {
    const std::string policy =
        learn(diary_header + colleagues(on_campus), "cuboid(place_2, box(1, 1, 2, 2), always).\n");
    CHECK(occurrences(policy, "place_2") == 0);
    CHECK(allows("dee", {campus, tuesday, 11}));
}

TEST_CASE_FIXTURE(Sharer, "the rules of place and time do not depend on the number of threads") {
    const std::string decisions =
        diary_header + colleagues(at_work) + diary({"eve", "fay"}, on_campus, 500);
    CHECK(learn(decisions, "", "--jobs 1") == learn(decisions, "", "--jobs 3"));
}

TEST_CASE_FIXTURE(Sharer, "--strategy takes the paper's cuboids as they are, --width wide") {
    const std::string decisions = diary_header + colleagues(on_campus, 300);
    const Visit beside_campus{{campus.lat + 0.0005, campus.lon}, thursday, 12};
    for (const std::string strategy : {"new-each-round", "random-matched-weighted-kl"}) {
        CAPTURE(strategy);
        learn(decisions, "", "--strategy " + strategy);
        CHECK(allows("dee", {campus, thursday, 12}));
        CHECK_FALSE(allows("dee", {home, thursday, 12}));
        CHECK_FALSE(allows("dee", beside_campus));
    }
    learn(decisions, "", "--strategy new-each-round --width 3");
    CHECK(allows("dee", beside_campus));
}

TEST_CASE_FIXTURE(Sharer, "unlabelled fixes move the paper's cuboids, and grant nothing alone") {
    const std::string decisions = diary_header + colleagues(on_campus, 90);
    write("fixes.csv", diary_header + colleagues(on_campus, 900));
    const std::string flags = "--strategy new-each-round ";
    CHECK(learn(decisions, "", flags) != learn(decisions, "", flags + "--unlabelled fixes.csv"));
    learn(decisions, "", "--unlabelled fixes.csv");
    CHECK(allows("dee", {campus, thursday, 12}));
    CHECK_FALSE(allows("dee", {home, thursday, 12}));
}

TEST_CASE_FIXTURE(Sharer, "a bad way of drawing cuboids is refused with its cause") {
    learn(diary_header + colleagues(on_campus, 30));
    const auto refusal = [&](const std::string& flags) {
        const Run run = tacit("learn --kb kb.pl d.csv " + flags);
        CHECK(run.status == 2);
        return run.err;
    };
    CHECK(refusal("--strategy best").c_str() == Contains("max-matched-kl"));
    CHECK(refusal("--width 1000").c_str() == Contains("0.001 to 100"));
    CHECK(refusal("--unlabelled-weight 1").c_str() == Contains("needs --unlabelled"));
    CHECK(refusal("--unlabelled absent.csv").c_str() == Contains("absent.csv: error"));
}

TEST_CASE("decisions that name nobody give a place and a time for anyone") {
    const Sandbox sandbox;
    sandbox.write("d.csv", diary_header + colleagues(at_work));
    const Run run = sandbox.tacit("learn d.csv --column subject=");
    CHECK(run.out.c_str() == Contains("policy(allow, _, "));
    CHECK(run.out.c_str() == Contains("weekly([mon, tue, wed, thu, fri], 9:00, 17:30)"));
}
