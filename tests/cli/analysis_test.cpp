#include <doctest/doctest.h>

#include "support/sandbox.hpp"

using namespace tacit::testing;
using doctest::Contains;

namespace {

/// Two policies that differ by a minute on Mondays, and by a strip ten centimetres wide.
class Revision : public Sandbox {
public:
    Revision() {
        const auto policy = [](std::string_view north, std::string_view end) {
            return fmt::format(
                "time_zone('Europe/London').\n"
                "cuboid(desk, box(51.5, -0.1, {}, 0.1), weekly([mon], 9:00, {})).\n"
                "policy(allow, ann, read, _, _, _, C) :- inside(C, desk).\n",
                north, end);
        };
        write("old.pl", policy("51.6", "17:00"));
        write("later.pl", policy("51.6", "17:01"));
        write("both.pl", policy("51.599999", "17:01"));
    }
};

}  // namespace

TEST_CASE("diff sees the least change of a place or a time, and can gate on its direction") {
    const Revision files;
    const Run wider = files.tacit("diff old.pl later.pl");
    CHECK(wider.status == 1);
    CHECK(wider.out.starts_with("wider"));
    CHECK(wider.out.c_str() == Contains("mon 17:00-17:01"));
    CHECK(files.tacit("diff old.pl both.pl").out.starts_with("neither"));
    CHECK(files.tacit("diff old.pl old.pl").status == 0);
    CHECK(files.tacit("diff --fail-on wider later.pl old.pl").status == 0);
    CHECK(files.tacit("diff --fail-on wider old.pl both.pl").status == 1);
    CHECK(files.tacit("diff old.pl missing.pl").status == 2);
}

TEST_CASE("diff takes its knowledge from tables, or from the workspace") {
    const Sandbox sandbox;
    sandbox.write("staff.csv", "name,is_a\nann,nurse\n");
    sandbox.write("class.pl", "policy(allow, X, _, _, _, _) :- is_a(X, nurse).\n");
    sandbox.write("name.pl", "policy(allow, ann, _, _, _, _).\n");
    CHECK(sandbox.tacit("diff --kb staff.csv name.pl class.pl").out.starts_with("wider"));
    REQUIRE(sandbox.tacit("init w --kb staff.csv --kb class.pl").status == 0);
    CHECK(sandbox.tacit("-C w diff name.pl w/policy.pl").out.starts_with("wider"));
}

TEST_CASE("check exits 1 for more than notes, and names an unknown cuboid") {
    const Sandbox sandbox;
    sandbox.write("open.pl", "policy(allow, _, read, _, _, _).\n");
    sandbox.write("slip.pl", "\npolicy(deny, _, _, _, _, _, C) :- inside(C, clinic).\n");
    CHECK(sandbox.tacit("check --kb open.pl").status == 0);
    const Run run = sandbox.tacit("check --kb open.pl --kb slip.pl");
    CHECK(run.status == 1);
    CHECK(run.out.c_str() == Contains("slip.pl:2: error"));
    CHECK(run.out.c_str() == Contains("[unknown_cuboid]"));
}

TEST_CASE("check can fail on a rule that leaves a field open") {
    const Sandbox sandbox;
    const auto check = [&](std::string_view rule, std::string_view gate = "open") {
        sandbox.write("p.pl", fmt::format("banned(eve). owns(ann, doc).\n{}.\n", rule));
        return sandbox.tacit(fmt::format("check --kb p.pl --fail-on {}", gate));
    };
    for (const auto* open :
         {"policy(allow, _, read, _, doc, _)", "policy(allow, ann, A, _, doc, _)",
          "policy(allow, X, read, _, doc, _) :- \\+ banned(X)",
          "policy(allow, X, read, _, _, _) :- sub_atom(X, 0, _, _, adm)"}) {
        CAPTURE(open);
        const Run run = check(open);
        CHECK(run.status == 1);
        CHECK(run.out.c_str() == Contains("p.pl:2: error: this rule is open to any "));
    }
    for (const auto* held : {"policy(allow, X, read, _, R, _) :- owns(X, R)",
                             "policy(allow, ann, read, _, R, _) :- absent(R)",
                             "policy(allow, ann, read, _, R, _) :- sub_atom(R, 0, _, _, tmp)",
                             "policy(allow, ann, read, _, R, _) :- number(R), R > 1024",
                             "policy(deny, _, _, _, _, _)"}) {
        CAPTURE(held);
        CHECK(check(held).status == 0);
    }
    const std::string_view anyone = "policy(allow, _, read, _, doc, _)";
    CHECK(check(anyone, "open=action,resource").status == 0);
    CHECK(check(anyone, "open=target,purpose").out.c_str() == Contains("any target or purpose"));
    CHECK(check(anyone, "open=colour").status == 2);
    CHECK(check(anyone, "wider").status == 2);
}

TEST_CASE("lists of classes, exceptions and absence have a reading in English") {
    const Sandbox sandbox;
    sandbox.write("p.pl", R"(is_a(ann, nurse). is_a(bo, clerk). is_a(cy, intern).
        policy(allow, X, read, T, chart, care) :-
            is_a(X, C), member(C, [bo, intern, nurse]), \+ is_a(X, clerk), X \= ann, absent(T).)");
    CHECK(sandbox.shell("$TACIT export --kb p.pl --to text | tr '\\n' ' '").out.c_str() ==
          Contains("Any intern, any nurse and bo (except any clerk and ann) can read chart for "
                   "care, if the request gives no target."));
}

TEST_CASE("a rule that cannot be exported is refused, naming the literal") {
    const Sandbox sandbox;
    sandbox.write("p.pl", "policy(allow, S, _, _, _, _) :- sub_atom(S, 0, _, _, adm).\n");
    for (const std::string format : {"rego", "cedar"}) {
        const Run run = sandbox.tacit("export --kb p.pl -o out --to " + format);
        CHECK(run.status == 2);
        CHECK(run.err.c_str() == Contains("p.pl:1"));
        CHECK(run.err.c_str() == Contains("sub_atom("));
        CHECK_FALSE(sandbox.has("out"));
    }
}

TEST_CASE("places export as GeoJSON, and rules as English") {
    const Revision files;
    const std::string places =
        files.shell("$TACIT export --kb old.pl --to geojson | tr -d ' \\n\\t'").out;
    CHECK(places.c_str() ==
          Contains("[[-0.1,51.5],[0.1,51.5],[0.1,51.6],[-0.1,51.6],[-0.1,51.5]]"));
    CHECK(files.tacit("export --kb old.pl --to text").out.c_str() == Contains("ann can read"));
}
