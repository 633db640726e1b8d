#include <doctest/doctest.h>

#include "support/sandbox.hpp"

using namespace tacit::testing;
using doctest::Contains;

namespace {

const std::string taxi_repl = "repl --kb '" TACIT_ROOT "/examples/taxi/knowledge.pl' ";

}  // namespace

TEST_CASE_FIXTURE(Sandbox, "every command has help") {
    for (const std::string command : {"learn", "decide", "score", "repl", "demo"}) {
        const Run run = tacit(command + " --help");
        CHECK(run.status == 0);
        CHECK(run.out.starts_with("Usage: tacit " + command));
    }
}

TEST_CASE_FIXTURE(Sandbox, "bad usage exits 2 with a message") {
    for (const auto* arguments :
         {"lern", "learn", "learn absent.csv", "learn d.csv --leak-cost -1", "learn d.csv --jobs x",
          "decide", "decide --subject a --subject b", "decide --subjct a", "decide --lat 40",
          "decide --time yesterday", "decide --subject a --zone Mars", "demo absent"}) {
        CAPTURE(arguments);
        const Run run = tacit(arguments);
        CHECK(run.status == 2);
        CHECK(run.err.c_str() == Contains("error: "));
    }
}

TEST_CASE_FIXTURE(Sandbox, "a goal's exit status tells success, failure and error apart") {
    const Run run = tacit(taxi_repl + "-g 'forall(allowed(X, _, _, _, _), writeln(X))'");
    CHECK(run.status == 0);
    CHECK(run.out == "alice\nbob\n");
    CHECK(tacit(taxi_repl + "-g 'parent_of(charles, eve)'").status == 1);
    CHECK(tacit(taxi_repl + "-g 'no_such_thing'").status == 2);
    CHECK(tacit("repl -g 'current_output(S), atom_length(f(S), _)'").status == 2);
}

TEST_CASE_FIXTURE(Sandbox, "the toplevel reads queries, and knows the library by its name") {
    write("session", "use_module(library(tacit)).\nis_a(zCars, taxiFirm), X = 'Zoë'.\n");
    const Run run = tacit(taxi_repl + "<session");
    CHECK(run.status == 0);
    CHECK(run.out.c_str() == Contains("X = 'Zoë'."));
    CHECK(run.err == "");
}

TEST_CASE_FIXTURE(Sandbox, "the starter hierarchies load together, and only when asked for") {
    const std::string goal =
        "-g 'is_a(parent, person), is_a(location, personal_data), is_a(pickup, service)'";
    CHECK(tacit(fmt::format(
                    "repl --kb '{0}/contacts.pl' --kb '{0}/data.pl' --kb '{0}/purposes.pl' {1}",
                    TACIT_ROOT "/kb", goal))
              .status == 0);
    CHECK(tacit("repl " + goal).status == 1);
}

TEST_CASE_FIXTURE(Sandbox, "the taxi scenario is listed, and ends with the paper's rule") {
    CHECK(tacit("demo").out.c_str() == Contains("taxi "));
    CHECK(tacit("demo taxi")
              .out.ends_with(
                  "policy(allow, X, read, charles, location, pickup) :- is_a(X, regFirm).\n"));
}

TEST_CASE_FIXTURE(Sandbox,
                  "a scenario fails on an unmet expectation, and is refused for a bad step") {
    write("s.pl", "say(hello).\nexpect(allow, [subject(eve)]).\n");
    const Run unmet = tacit("demo s.pl");
    CHECK(unmet.status == 1);
    CHECK(unmet.err == "s.pl:2: failed: expected allow\n");
    write("s.pl", "say(hello).\nshell('touch ran').\n");
    const Run bad = tacit("demo s.pl");
    CHECK(bad.status == 2);
    CHECK(bad.out == "");
    CHECK_FALSE(has("ran"));
}
