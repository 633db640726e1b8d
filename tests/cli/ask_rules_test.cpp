#include <doctest/doctest.h>

#include "support/sandbox.hpp"

using doctest::Contains;
using namespace tacit::testing;

namespace {

class Asker : public Sandbox {
public:
    Asker() {
        write("kb.pl", "is_a(a, app). is_a(b, app). is_a(c, app).\n");
        write("old.pl", "policy(allow, a, _, _, _, _).\npolicy(deny, b, _, _, _, _).\n");
        write("new.pl", read("old.pl") + "policy(ask, X, read, _, _, _) :- is_a(X, app).\n");
        write("log.csv",
              "subject,action,decision\na,read,allow\nb,read,deny\nc,read,allow\nc,,deny\nd,read,"
              "allow\n");
    }
};

}  // namespace

TEST_CASE("an ask rule marks only what no other rule decides, and grants nothing") {
    const Asker asker;
    CHECK(asker.tacit("decide --kb kb.pl --kb new.pl log.csv").out ==
          "subject,action,decision,rule,ask\n"
          "a,read,allow,new.pl:1,\nb,read,deny,new.pl:2,\nc,read,deny,new.pl:3,yes\n"
          "c,,deny,,\nd,read,deny,,\n");
    CHECK(asker.tacit("decide --kb kb.pl --kb old.pl log.csv")
              .out.starts_with("subject,action,decision,rule\n"));
    const Run one =
        asker.tacit("decide --kb kb.pl --kb new.pl --subject c --action read --explain");
    CHECK(one.status == 1);
    CHECK(one.out.starts_with("deny\nDenied until the owner is asked, by new.pl:3"));
    CHECK(
        asker
            .tacit(
                "repl --kb kb.pl --kb new.pl -g 'must_ask([subject(c), action(read)])' "
                "-g '\\+ must_ask([subject(a), action(read)])' -g '\\+ allowed(c, read, _, _, _)'")
            .status == 0);
}

TEST_CASE("an ask rule that goes wrong takes nothing from an allow") {
    const Asker asker;
    asker.write("bad.pl", "policy(ask, X, _, _, _, _) :- X > 1.\n");
    CHECK(asker.tacit("decide --kb bad.pl --kb old.pl --subject a").out == "allow\n");
    CHECK(asker.tacit("decide --kb bad.pl --kb old.pl --subject c").out == "deny\n");
}

TEST_CASE("score counts what is asked apart") {
    const Asker asker;
    CHECK(asker.tacit("score --kb kb.pl --kb new.pl log.csv")
              .out.starts_with(
                  "decisions 5\naccuracy  0.7500\nleaks     0\nrefusals  1\nasked     1\n"));
}

TEST_CASE("check finds an ask rule that never asks") {
    const Asker asker;
    asker.write("idle.pl", "policy(ask, X, _, _, _, _) :- member(X, [a, b]).\n");
    CHECK(asker.tacit("check --kb kb.pl --kb new.pl").status == 0);
    CHECK(asker.tacit("check --kb kb.pl --kb old.pl --kb idle.pl").out.c_str() ==
          Contains("idle.pl:1: warning: this rule is redundant"));
}

TEST_CASE("diff tells what is newly asked, and calls that no wider") {
    const Asker asker;
    const Run run = asker.tacit("diff --kb kb.pl old.pl new.pl");
    CHECK(run.out.starts_with("equivalent"));
    CHECK(run.out.c_str() == Contains("is now asked about, by new.pl:3"));
    CHECK(asker.tacit("diff --kb kb.pl new.pl old.pl").out.c_str() ==
          Contains("is no longer asked about"));
}

TEST_CASE("exports leave ask rules out") {
    const Asker asker;
    // An export's digest covers the names that are known, so both policies must know the same.
    asker.write("kb.pl", asker.read("kb.pl") + "is_a(read, action).\n");
    for (const char* target : {"rego", "cedar"}) {
        CHECK(asker
                  .shell(fmt::format(
                      "cp old.pl p.pl; $TACIT export --kb kb.pl --kb p.pl --to {0} -o {0}1 && "
                      "cp new.pl p.pl; $TACIT export --kb kb.pl --kb p.pl --to {0} -o {0}2 && "
                      "diff -r {0}1 {0}2",
                      target))
                  .status == 0);
    }
}

TEST_CASE("an answer to what was asked becomes an allow rule, and the ask rule stays") {
    const Asker asker;
    REQUIRE(asker.tacit("init w --kb kb.pl --kb new.pl").status == 0);
    REQUIRE(asker.tacit("-C w record --decision allow --subject c --action read").status == 0);
    const std::string text = asker.tacit("-C w suggest").out;
    CHECK(text.c_str() == Contains("+ policy(allow, c, read, _, _, _)."));
    CHECK(text.find("policy(ask") == std::string::npos);
}
