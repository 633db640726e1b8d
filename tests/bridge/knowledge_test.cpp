#include "support/knowledge.hpp"

#include <doctest/doctest.h>

#include <limits>

#include "bridge/decisions.hpp"
#include "bridge/learned_text.hpp"

using namespace tacit;
using ilp::Outcome;
using logic::Term;
using testing::knowledge_of;
using testing::term;

namespace {

constexpr auto all = std::numeric_limits<std::size_t>::max();

policy::Request asking(std::string_view subject, std::optional<Term> purpose = std::nullopt) {
    return {{Term::atom(subject), Term::atom("read"), std::nullopt, std::nullopt, purpose}, {}};
}

}  // namespace

TEST_CASE("terms cross to Prolog and back unchanged") {
    const Term mixed = term("f(X, 'Zoë', -7, 1.5, [], '[]', [a, g(Y, X)|Y], '日本')");
    CHECK(mixed[1] == Term::atom("Zoë"));
    CHECK(mixed[4] != mixed[5]);
    const Term text = Term::string("a\nb");
    CHECK(bridge::call("system", Term::compound("=", {text, Term::variable(0)}))[1] == text);
    CHECK(bridge::call("system", Term::compound("nonvar", {mixed}))[0] == mixed);
}

TEST_CASE("a long list crosses without recursion") {
    const Term list = bridge::call("lists", term("numlist(1, 200000, L)"))[2];
    CHECK(bridge::call("system", Term::compound("length", {list, Term::variable(0)}))[1] ==
          Term::integer(200000));
}

TEST_CASE("a goal that fails or throws is reported") {
    testing::start_engine();
    CHECK_FALSE(bridge::prove("system", term("fail")));
    CHECK_THROWS_WITH((void)bridge::prove("system", term("X is a + 1")),
                      doctest::Contains("not a function"));
}

TEST_CASE("only predicates of ground facts are given as facts") {
    auto knowledge =
        knowledge_of(":- dynamic none/1. p(b, 1). q(_). p(a, '2'). r(X) :- p(X, _). is_a(a, b).");
    CHECK(knowledge.facts("p", 2) == std::vector{term("p(b, 1)"), term("p(a, 2)")});
    CHECK(knowledge.facts("none", 1) == std::vector<Term>());
    for (const auto* name : {"q", "r", "absent"}) CHECK_FALSE(knowledge.facts(name, 1));
    CHECK_FALSE(knowledge.facts("is_a", 2));
}

TEST_CASE("a proof has four outcomes") {
    auto knowledge = knowledge_of(
        "is_a(a, b). is_a(b, c). loop :- loop. bad(X) :- X is a + 1. big(X) :- X is 1 << 70.");
    CHECK(knowledge.solve(term("is_a(a, X)"), all).instances ==
          std::vector{term("is_a(a, a)"), term("is_a(a, b)"), term("is_a(a, c)")});
    CHECK(knowledge.solve(term("is_a(a, X)"), 2).instances.size() == 2);
    CHECK(knowledge.solve(term("is_a(c, a)"), 1).outcome == Outcome::failed);
    CHECK(knowledge.solve(term("loop"), 1).outcome == Outcome::exhausted);
    CHECK(knowledge.solve(term("bad(X)"), 1).outcome == Outcome::error);
    CHECK(knowledge.solve(term("big(X)"), 1).outcome == Outcome::error);
    CHECK(knowledge.solve(term("X = f(X)"), 1).outcome == Outcome::error);
}

TEST_CASE("verdicts name their rule") {
    auto knowledge = knowledge_of(
        "policy(allow, _, read, _, _, P) :- P \\= ads.\n"
        "policy(deny, eve, _, _, _, _).\n");
    const std::vector requests{asking("bob", term("care")), asking("eve", term("care")),
                               asking("bob"), asking("bob", term("ads"))};
    const auto verdicts = knowledge.decide(requests);
    CHECK(verdicts[0].effect == policy::Effect::allow);
    CHECK(verdicts[0].rule == logic::Location{"kb.pl", 1});
    CHECK(verdicts[1].effect == policy::Effect::deny);
    CHECK(verdicts[1].rule == logic::Location{"kb.pl", 2});
    CHECK(verdicts[2].effect == policy::Effect::deny);
    CHECK_FALSE(verdicts[2].rule);
    CHECK(knowledge.may_grant(requests) == std::vector{true, true, true, false});
}

TEST_CASE("a learned rule is printed with its sentence and evidence") {
    const std::vector<policy::Decision> decisions{
        {policy::Effect::allow, asking("zCars"), {"logs/taxi.csv", 2}}};
    const Term clause = term("policy(allow, S, read, _, _, _) :- is_a(S, regFirm)");
    CHECK(
        bridge::rule_text({.clause = clause, .evidence = {0}, .lacking = 0b11100}, {}, decisions) ==
        "% Any regFirm can read anything.\n"
        "% Evidence: 1 decision (taxi.csv:2). No target or resource or purpose is given there, "
        "so the rule\n% holds for any.\n"
        "policy(allow, X, read, _, _, _) :- is_a(X, regFirm).");
}
