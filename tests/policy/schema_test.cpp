// What rules can say, with no declarations and with them.

#include <doctest/doctest.h>

#include "learning.hpp"

using namespace tacit::testing;

namespace {

/// The decisions of `allowed` on every pair of the users u1... and the files f1...
std::string log_of(int users, int files, const std::function<bool(int, int)>& allowed) {
    std::string log;
    for (int user = 1; user <= users; ++user) {
        for (int file = 1; file <= files; ++file) {
            log += fmt::format("{} u{} read - f{};", allowed(user, file) ? "allow" : "deny", user,
                               file);
        }
    }
    return log;
}

/// A fact `name(PrefixI, Value)` for each I.
std::string attribute(std::string_view name, char prefix, int count,
                      const std::function<int(int)>& value) {
    std::string facts;
    for (int i = 1; i <= count; ++i)
        facts += fmt::format("{}({}{}, v{}).\n", name, prefix, i, value(i));
    return facts;
}

}  // namespace

TEST_CASE("attribute values, and sets of them") {
    const Learning policy(attribute("role", 'u', 24, [](int u) { return u % 4; }) +
                              attribute("kind", 'f', 12, [](int f) { return f % 3; }),
                          log_of(24, 12, [](int u, int f) { return u % 4 < 2 && f % 3 == 0; }));
    INFO(policy.text());
    CHECK(policy.is(
        {"policy(allow, U, read, _, F, _) :- role(U, R), member(R, [v0, v1]), kind(F, v0)"}));
}

TEST_CASE("a join between subject and resource") {
    const Learning policy(attribute("team", 'u', 12, [](int u) { return u % 4; }) +
                              attribute("owner", 'f', 12, [](int f) { return f % 4; }),
                          log_of(12, 12, [](int u, int f) { return u % 4 == f % 4; }));
    INFO(policy.text());
    CHECK(policy.is({"policy(allow, U, read, _, F, _) :- team(U, T), owner(F, T)"}));
}

TEST_CASE("a relation between subject and target, defined by a rule") {
    const Learning policy("parent_of(C, P) :- mother(C, P) ; father(C, P). " +
                              each(1, 6, "mother(kid{0}, mum{0}). father(kid{0}, dad{0})."),
                          each(1, 6, "allow mum{0} read kid{0}; allow dad{0} read kid{0};"));
    INFO(policy.text());
    CHECK(policy.is({"policy(allow, P, read, C, _, _) :- parent_of(C, P)"}));
}

TEST_CASE("set containment, which holds of no unknown resource") {
    std::string background;
    for (int set = 1; set <= 15; ++set) {
        for (int bit = 0; bit < 4; ++bit) {
            if ((set >> bit) % 2 == 1)
                background += fmt::format("has(u{0}, s{1}). needs(f{0}, s{1}). ", set, bit);
        }
    }
    Learning policy(background, log_of(15, 15, [](int u, int f) { return (u & f) == f; }));
    INFO(policy.text());
    CHECK(policy.is({"policy(allow, U, read, _, F, _) :- forall(needs(F, S), has(U, S))"}));
    CHECK_FALSE(policy.allows("u1 read - unheard_of"));
}

TEST_CASE("a property of all of a resource's parts is learned, and lets in nothing without parts") {
    // Folder f has a file for each bit of f + 1, and the file of the highest bit is not shared.
    std::string background;
    for (int folder = 0; folder < 31; ++folder) {
        for (int bit = 0; bit < 5; ++bit) {
            if (((folder + 1) >> bit) % 2 == 1)
                background += fmt::format(" holds(f{}, file{}_{}).", folder, folder, bit);
            if (bit < 4) background += fmt::format(" shared(file{}_{}).", folder, bit);
        }
    }
    Learning policy(background, log_of(6, 31, [](int, int f) { return f + 1 < 16; }));
    INFO(policy.text());
    CHECK(policy.text().find("forall(holds(") != std::string::npos);
    CHECK_FALSE(policy.allows("u1 read - file30_4"));
}

TEST_CASE("the intersection of two classes") {
    const Learning policy(each(1, 20, "is_a(u{0}, staff).") + each(11, 30, "is_a(u{0}, vetted).") +
                              each(31, 40, "is_a(u{0}, guest)."),
                          log_of(40, 1, [](int u, int) { return u > 10 && u <= 20; }));
    INFO(policy.text());
    CHECK(policy.is({"policy(allow, U, read, _, f1, _) :- is_a(U, staff), is_a(U, vetted)"}));
}

TEST_CASE("a list of classes, and a class except some members") {
    const std::string background = each(1, 30, "is_a(u{0}, nurse).") +
                                   each(31, 60, "is_a(u{0}, doctor).") +
                                   each(61, 90, "is_a(u{0}, guest).");
    const Learning both(background, log_of(90, 2, [](int u, int) { return u <= 60; }));
    INFO(both.text());
    CHECK(
        both.is({"policy(allow, U, read, _, F, _) :- is_a(U, C), member(C, [doctor, nurse]), "
                 "member(F, [f1, f2])"}));
    const Learning most(background,
                        log_of(90, 2, [](int u, int) { return u <= 30 && u != 7 && u != 9; }));
    INFO(most.text());
    CHECK(
        most.is({"policy(allow, U, read, _, F, _) :- is_a(U, nurse), \\+ member(U, [u7, u9]), "
                 "member(F, [f1, f2])"}));
}

TEST_CASE("a relation between the purpose and the resource") {
    std::string log;
    for (int task = 1; task <= 8; ++task) {
        log += fmt::format("allow app read - f{0} t{0}; deny app read - f{0} t{1};", task,
                           task % 8 + 1);
    }
    CHECK(Learning(each(1, 8, "needs(t{0}, f{0})."), log)
              .is({"policy(allow, app, read, _, R, P) :- needs(P, R)"}));
}

TEST_CASE("an exception repeats the rule that it carves") {
    const Learning policy(each(1, 40, "is_a(u{0}, staff).") + each(41, 50, "is_a(u{0}, guest).") +
                              each(36, 45, "suspended(u{0})."),
                          log_of(50, 1, [](int u, int) { return u < 36; }));
    INFO(policy.text());
    CHECK(policy.is({"policy(allow, U, read, _, f1, _) :- is_a(U, staff)",
                     "policy(deny, U, read, _, f1, _) :- is_a(U, staff), suspended(U)"}));
}

TEST_CASE("declared modes replace the default ones") {
    const std::string background = each(1, 6, "is_a(u{0}, staff). badge(u{0}, red).") +
                                   each(7, 12, "is_a(u{0}, guest). badge(u{0}, blue).") +
                                   ":- modeh(1, policy(allow, +person, #action, _, _, _)). "
                                   ":- modeb(1, badge(+person, #colour)).";
    SUBCASE("and are used") {
        const Learning policy(background, each(1, 5, "allow u{0} read;") + "deny u7 read");
        INFO(policy.text());
        CHECK(policy.is({"policy(allow, U, read, _, _, _) :- badge(U, red)"}));
    }
    SUBCASE("and what they cannot tell apart is named") {
        const Learning policy(background, "allow u1 read; deny u2 read");
        INFO(policy.text());
        CHECK(policy.is({}));
        CHECK(
            policy.says("log:1: allowed here, but the knowledge cannot tell it apart from the "
                        "denial at log:2"));
    }
}

TEST_CASE("a modeh for another predicate is an error at its line") {
    try {
        const Learning policy("p(a).\n:- modeh(1, p(+thing)).", "allow a read");
        FAIL("no error");
    } catch (const tacit::logic::InputError& error) {
        CHECK(error.where().line == 2);
    }
}

TEST_CASE("a background rule that loops is left out, with a warning that names it") {
    const Learning policy("is_a(a, c). is_a(b, c). is_a(c, top). spins(X) :- spins(X).",
                          "allow a read; allow b read");
    CHECK(policy.is({"policy(allow, X, read, _, _, _) :- is_a(X, c)"}));
    CHECK(policy.says("spins/1"));
}
