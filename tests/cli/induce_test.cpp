#include <doctest/doctest.h>

#include "support/sandbox.hpp"

using namespace tacit::testing;
using doctest::Contains;

namespace {

const std::string loans = "'" TACIT_ROOT "/examples/induce/loans/loans.b'";
const std::string routes = "'" TACIT_ROOT "/examples/induce/routes'";

class Colours : public Sandbox {
public:
    Colours() {
        write("p.b", ":- modeh(1, p(+t)).\n:- modeb(1, red(+t)).\n:- [facts].\n");
        write("facts.pl", "red(a).\nred(b).\nred(c).\nred(d).\n");
        write("p.f", "p(a).\np(b).\np(c).\np(d).\n");
        write("p.n", "p(w).\np(x).\np(y).\np(z).\n");
    }
};

}  // namespace

TEST_CASE_FIXTURE(Colours, "induce prints the theory with its coverage and confusion") {
    const Run run = tacit("induce p.b");
    CHECK(run.status == 0);
    CHECK(run.err.empty());
    CHECK(run.out == R"(% Covers 4 positive and 0 negative.
p(A) :- red(A).

% The theory is exact; a smaller one may exist.
% Only bottom clauses were searched; a timeout lets it go further.
% Training                      entailed  not entailed
%   positive                           4             0
%   negative                           0             4
%   accuracy 1.0000, precision 1.0000, recall 1.0000, F1 1.0000
)");
}

TEST_CASE_FIXTURE(Colours,
                  "induce takes other examples, and declares a target that gets no clause") {
    write("one.f", "p(w).\n");
    CHECK(clauses(tacit("induce p --positive one.f --negative p.f").out) == ":- dynamic p/1.\n");
}

TEST_CASE_FIXTURE(Colours, "induce gives JSON, with the folds") {
    const std::string out = tacit("induce p.b --json --folds 4").out;
    CHECK(
        out.c_str() ==
        Contains(
            R"({"clause": "p(A) :- red(A).", "positives": 4, "negatives": 0, "invented": false, "joined": false})"));
    CHECK(out.c_str() ==
          Contains(
              R"("validation": {"true_positives": 4, "false_negatives": 0, "false_positives": 0)"));
}

TEST_CASE_FIXTURE(Colours, "induce tests the theory on other examples, with their own background") {
    write("t.f", "p(a).\np(k).\n");
    write("t.n", "p(m).\n");
    write("t.pl", "pos(p(a)). pos(p(k)). neg(p(m)).\n");
    write("other.pl", "red(a). red(k). red(m).\n");
    const auto tested = [&](std::string_view flags, int hits, int leaks) {
        const std::string wanted = fmt::format(
            R"("test": {{"true_positives": {}, "false_negatives": {}, "false_positives": {},)",
            hits, 2 - hits, leaks);
        CHECK(tacit(fmt::format("induce p.b --json {}", flags)).out.c_str() ==
              Contains(wanted.c_str()));
    };
    tested("--test t.f", 1, 0);
    tested("--test t.pl", 1, 0);
    tested("--test t.pl --test-background other.pl", 2, 1);
    CHECK(tacit("induce p.b --test t.f").out.c_str() == Contains("% Test "));
    CHECK(tacit("induce p.b --test t.f -o t.n").status == 2);
    write("none.pl", "pos(q(a)).\n");
    CHECK(tacit("induce p.b --test none.pl").err.c_str() == Contains("none.pl: error: it has no"));
    CHECK(tacit("induce p.b --test-background other.pl").status == 2);
}

TEST_CASE_FIXTURE(Sandbox, "induce stops at a budget of work, and says so") {
    const std::string out = tacit("induce " + loans + " --json --work 300000").out;
    CHECK(out.c_str() == Contains(R"("ending": "work")"));
    CHECK(out.c_str() == Contains(R"("statistics": {"hypotheses": )"));
    CHECK(out.c_str() == Contains(R"("timed_out": false)"));
}

TEST_CASE_FIXTURE(Colours, "induce never writes over a file that it read") {
    CHECK(tacit("induce p.b -o facts.pl").status == 2);
    CHECK(tacit("induce p.b -o p.n").status == 2);
    CHECK(read("facts.pl").starts_with("red(a)."));
    CHECK(tacit("induce p.b -o theory.pl").out.empty());
    CHECK(clauses(read("theory.pl")) == "p(A) :- red(A).\n");
}

TEST_CASE_FIXTURE(Colours, "induce refuses bad files and flags") {
    for (const char* flags : {"", "q.b", "p.b --folds 1", "p.b --folds 9", "p.b --timeout 0",
                              "p.b --negative no.n", "."}) {
        CAPTURE(flags);
        CHECK(tacit(fmt::format("induce {}", flags)).status == 2);
    }
    write("facts.pl", "red(a).\nred(b c).\n");
    CHECK(tacit("induce p.b").err.starts_with("facts.pl:2:"));
}

TEST_CASE_FIXTURE(Colours, "induce warns when time runs out, and still gives a theory") {
    const Run run = tacit("induce p.b --timeout 0.000000001");
    CHECK(run.status == 0);
    CHECK(run.err.c_str() == Contains("time ran out"));
    CHECK(run.out.c_str() == Contains("% Training"));
}

TEST_CASE_FIXTURE(Sandbox, "the induction examples give their theories, with any number of jobs" *
                               doctest::test_suite("slow")) {
    CHECK(clauses(tacit("induce " + routes).out) ==
          ":- table reaches/2.\nreaches(A, B) :- train(A, B).\nreaches(A, B) :- train(A, C), "
          "reaches(C, B).\n");
    const Run run = tacit("induce " + loans + " --folds 5 --jobs 1");
    CHECK(run.err.empty());
    CHECK(run.out.c_str() == Contains("approved(A) :- guarantor(A, B), home(B, owned)."));
    CHECK(run.out == tacit("induce " + loans + " --folds 5 --jobs 2").out);
}
