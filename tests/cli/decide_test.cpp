#include <doctest/doctest.h>

#include "support/sandbox.hpp"

using namespace tacit::testing;
using doctest::Contains;

namespace {

class Policy : public Sandbox {
public:
    Policy() {
        write("kb.pl",
              "is_a(ann, nurse). is_a(nurse, staff). is_a(bob, staff). suspended(bob).\n"
              "policy(allow, X, read, _, chart, _) :- is_a(X, staff), \\+ suspended(X).\n"
              "policy(deny, _, _, _, _, ads).\n");
    }

    Run ask(std::string_view flags) {
        return tacit(fmt::format("decide --kb kb.pl --action read --resource chart {}", flags));
    }
};

}  // namespace

TEST_CASE_FIXTURE(Policy, "a table comes back in order with its decisions and rules") {
    write("r.csv",
          "id,subject,action,resource,purpose\n1,ann,read,chart,care\n"
          "2,ann,read,chart,ads\n=3,eve,read,chart,care\n");
    const Run run = tacit("decide --kb kb.pl r.csv");
    CHECK(run.status == 0);
    CHECK(run.out ==
          "id,subject,action,resource,purpose,decision,rule\n1,ann,read,chart,care,allow,kb.pl:2\n"
          "2,ann,read,chart,ads,deny,kb.pl:3\n'=3,eve,read,chart,care,deny,\n");
    CHECK(tacit("decide --kb kb.pl - <r.csv").out == run.out);
    CHECK(tacit("decide --kb kb.pl r.csv --json").out.c_str() ==
          Contains(R"("purpose": "care", "decision": "deny", "rule": null})"));
}

TEST_CASE_FIXTURE(Policy, "an allow is explained by its proof") {
    const Run run = ask("--subject ann --purpose care --explain");
    CHECK(run.status == 0);
    CHECK(run.out.starts_with("allow\nAllowed by kb.pl:2: Staff can read"));
    CHECK(run.out.ends_with("\n  is_a(ann, staff), through nurse\n  \\+ suspended(ann)\n"));
}

TEST_CASE_FIXTURE(Policy, "a deny is explained by its rule, or the nearest and what failed") {
    CHECK(ask("--subject ann --purpose ads --explain").out.starts_with("deny\nDenied by kb.pl:3"));
    const Run run = ask("--subject bob --purpose care --explain");
    CHECK(run.status == 1);
    CHECK(run.out.starts_with("deny\nNo rule allows it.\nThe nearest is kb.pl:2"));
    CHECK(run.out.ends_with("\n  bob counts as suspended\n"));
}

TEST_CASE_FIXTURE(Policy, "a missing field is denied by a deny rule or a negated test on it") {
    const Run run = ask("--subject ann --explain");
    CHECK(run.status == 1);
    CHECK(run.out.c_str() == Contains("the request gives no purpose, and the rule is for ads"));
    write("kb.pl", "banned(eve). policy(allow, X, _, _, _, _) :- \\+ banned(X).");
    CHECK(ask("--subject ann").status == 0);
    CHECK(ask("").status == 1);
}

TEST_CASE_FIXTURE(Policy, "a background rule that loops or throws denies, and is named") {
    for (const auto* body :
         {"ok(X)", "ok(X), ok(X)", "repeat, fail", "between(1, inf, _), X = no", "X > 1",
          "throw('$aborted')", "length(_, 1000000000)", "atom_concat(X, X, Y), ok(Y)"}) {
        CAPTURE(body);
        write("kb.pl", fmt::format("policy(allow, X, _, _, _, _) :- ok(X).\nok(X) :- {}.", body));
        const Run run = ask("--subject ann");
        CHECK(run.out == "deny\n");
        CHECK(run.err.c_str() == Contains("kb.pl:1: warning: denied 1 request"));
        CHECK(run.err.c_str() == Contains("in ok/1 at kb.pl:2"));
    }
}

TEST_CASE_FIXTURE(Policy, "a rule that loops on some rows leaves the others their answers") {
    write("kb.pl", "policy(allow, X, _, _, _, _) :- ok(X).\nok(ann).\nok(X) :- ok(X).");
    std::string table = "subject\n";
    for (int i = 0; i < 500; ++i) table += "eve\n";
    write("r.csv", table + "ann\n");
    const Run run = tacit("decide --kb kb.pl r.csv");
    CHECK(run.out.ends_with("eve,deny,kb.pl:1\nann,allow,kb.pl:1\n"));
    CHECK(run.err.c_str() == Contains("denied 500 requests"));
}

TEST_CASE_FIXTURE(Policy, "a misspelt predicate gets a caret and a suggestion") {
    write("kb.pl", "parent_of(a, b).\npolicy(allow, X, _, _, _, _) :- parent_off(a, X).\n");
    CHECK(ask("").err ==
          "kb.pl:2:33: error: unknown predicate parent_off/2\n"
          "    policy(allow, X, _, _, _, _) :- parent_off(a, X).\n"
          "                                    ^ did you mean parent_of/2?\n");
}

TEST_CASE_FIXTURE(Policy, "a capitalised name is refused if it would allow everyone") {
    write("kb.pl", "policy(allow, Bob, _, _, _, _).");
    CHECK(ask("--subject ann").err.starts_with("kb.pl:1:15: error: Bob is a variable"));
    write("kb.pl", "policy(deny, Bob, _, _, _, _).");
    CHECK(ask("--subject ann").err.starts_with("kb.pl:1:14: warning: Bob is a variable"));
    CHECK(ask("--subject Bob").status == 2);
}

TEST_CASE_FIXTURE(Policy, "a term nested past the limit is refused") {
    write("kb.pl", "p(" + std::string(200000, '[') + std::string(200000, ']') + ").");
    const Run run = ask("");
    CHECK(run.status == 2);
    CHECK(run.err.starts_with("kb.pl:1:"));
}

TEST_CASE_FIXTURE(Policy, "--trust runs one's own programs") {
    write("kb.pl",
          ":- assertz(seen(ann)).\npolicy(allow, X, _, _, _, _) :- catch(seen(X), _, fail).");
    CHECK(ask("--subject ann").status == 2);
    CHECK(ask("--subject ann --trust").status == 0);
}

TEST_CASE_FIXTURE(Policy, "score counts leaks and refusals and lists their rows") {
    write("d.csv",
          "decision,subject,action,resource,purpose\ndeny,ann,read,chart,care\n"
          "allow,eve,read,chart,care\ndeny,bob,read,chart,care\ndeny,ann,read,chart,ads\n");
    const Run run = tacit("score --kb kb.pl d.csv");
    CHECK(run.status == 1);
    CHECK(run.out ==
          "decisions 4\naccuracy  0.5000\nleaks     1\nrefusals  1\n\n"
          "d.csv:2: leak: ann read chart care (allowed by kb.pl:2)\n"
          "d.csv:3: refusal: eve read chart care (no rule allows it)\n");
    CHECK(tacit("score --kb kb.pl d.csv --json")
              .out.starts_with(R"({"decisions": 4, "accuracy": 0.5, "leaks": 1, "refusals": 1)"));
}

TEST_CASE("score counts each moment of a period, and lists the period once") {
    const Sandbox sandbox;
    sandbox.write("p.pl",
                  "time_zone('UTC'). cuboid(day, anywhere, weekly([mon, tue], 9:00, 17:00)).\n"
                  "policy(allow, ann, _, _, _, _, C) :- inside(C, day).\n");
    sandbox.write("d.csv", "decision,subject,from,to\ndeny,ann,2025-03-03,2025-03-04\n");
    CHECK(sandbox.tacit("score --kb p.pl d.csv").out ==
          "decisions 192\naccuracy  0.6667\nleaks     64\nrefusals  0\n\n"
          "d.csv:2: leak: ann (allowed by p.pl:2), at 64 moments from 2025-03-03T09:00:00Z to "
          "2025-03-04T17:00:00Z\n");
    CHECK(sandbox.tacit("score --kb p.pl d.csv --json").out.c_str() == Contains("\"count\": 64"));
}
