// How far a few decisions are generalised.

#include <doctest/doctest.h>

#include "learning.hpp"

using namespace tacit::testing;

namespace {

const std::string firms = R"(
    is_a(regFirm, taxiFirm). is_a(unregFirm, taxiFirm). is_a(dodgy, unregFirm).
    is_a(zCars, regFirm). is_a(qCabs, regFirm). is_a(newCab, regFirm).
)";

const std::string contacts = R"(
    is_a(family, person). is_a(colleague, person). is_a(stranger, person).
    is_a(mum, family). is_a(dad, family). is_a(boss, colleague). is_a(temp, colleague).
    is_a(someone, stranger).
)";

}  // namespace

TEST_CASE("two members of a lowest class give the class, however large it is") {
    for (const int others : {0, 47, 2000}) {
        const Learning policy(
            firms + each(1, others, "is_a(firm{0}, regFirm)."),
            "allow zCars read charles location pickup; allow qCabs read charles location pickup");
        INFO(policy.text());
        CHECK(policy.is({"policy(allow, X, read, charles, location, pickup) :- is_a(X, regFirm)"}));
        CHECK(policy.learned().rules.at(0).evidence == std::vector<std::size_t>{0, 1});
    }
}

TEST_CASE(
    "a class is the narrowest that holds the evidence, even where a wider one holds no more") {
    const Learning policy("is_a(a, c0). is_a(b, c0). is_a(c0, d0). is_a(d0, e0). is_a(e0, f0).",
                          "allow a read; allow b read");
    CHECK(policy.is({"policy(allow, X, read, _, _, _) :- is_a(X, c0)"}));
}

TEST_CASE("one subject, however often allowed, gives that subject alone") {
    const Learning policy(firms, each(1, 30, "allow zCars read charles location pickup;"));
    CHECK(policy.is({"policy(allow, zCars, read, charles, location, pickup)"}));
}

TEST_CASE("subjects who share only the root give no rule for everyone") {
    for (const std::string& background :
         {contacts, std::string("is_a(mum, person). is_a(boss, person). is_a(someone, person)."),
          std::string("is_a(mum, person). is_a(boss, person)."),
          std::string("user(mum). user(boss)."),
          contacts + "is_a(person, thing). is_a(read, thing).", std::string()}) {
        const Learning policy(background, "allow mum read; allow boss read");
        INFO(background, policy.text());
        CHECK(policy.is({"policy(allow, X, read, _, _, _) :- member(X, [boss, mum])"}));
    }
}

TEST_CASE("the root needs evidence from every class under it") {
    const std::string log = "allow mum read; allow dad read; allow boss read; allow temp read;";
    CHECK_FALSE(Learning(contacts, log).allows("someone read"));
    CHECK(Learning(contacts, log + "allow someone read")
              .is({"policy(allow, X, read, _, _, _) :- is_a(X, person)"}));
}

TEST_CASE("with no classes, a rule for anyone needs many subjects") {
    CHECK_FALSE(Learning("", each(1, 5, "allow user{0} read;")).allows("other read"));
    CHECK(Learning("", each(1, 30, "allow user{0} read;")).is({"policy(allow, _, read, _, _, _)"}));
}

TEST_CASE("an action is not widened to its class") {
    Learning policy(firms + "is_a(read, access). is_a(write, access).",
                    "allow zCars read; allow qCabs read");
    CHECK(policy.is({"policy(allow, X, read, _, _, _) :- is_a(X, regFirm)"}));
}

TEST_CASE("a few values of a field give those values, not any") {
    Learning policy(firms,
                    "allow zCars read - - pickup; allow qCabs read - - pickup;"
                    "allow zCars read - - dropoff; allow qCabs read - - dropoff");
    CHECK(policy.allows("newCab read - - dropoff"));
    CHECK_FALSE(policy.allows("newCab read - - marketing"));
}

TEST_CASE("a denial within the class keeps the rule to a list") {
    Learning policy(firms, "allow zCars read; allow qCabs read; deny newCab read");
    INFO(policy.text());
    CHECK(policy.allows("zCars read"));
    CHECK_FALSE(policy.allows("newCab read"));
}

TEST_CASE("a decision with no subject is no rule for everyone") {
    CHECK_FALSE(Learning(firms, "allow - read; allow zCars read").allows("dodgy read"));
}
