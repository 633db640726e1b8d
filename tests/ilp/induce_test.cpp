#include <doctest/doctest.h>

#include "ilp/problems.hpp"

using namespace tacit;
using namespace tacit::testing;

namespace {

constexpr int things = 120;

/// Thing i weighs i, is red if i is even, round if 3 divides it, and soft if 5 does.
std::string background() {
    std::string text = "over(X, Y) :- X >= Y.\n";
    for (int i = 0; i < things; ++i) {
        text += fmt::format("weight(t{0}, {0}). thing(t{0}).\n", i);
        if (i % 2 == 0) text += fmt::format("red(t{}).\n", i);
        if (i % 3 == 0) text += fmt::format("round(t{}).\n", i);
        if (i % 5 == 0) text += fmt::format("soft(t{}).\n", i);
    }
    return text;
}

constexpr std::string_view looks = "[red(+t), round(+t), soft(+t)]";

template <typename Holds>
ilp::Induction problem_of(std::string_view body, Holds holds) {
    ilp::Induction problem{{target("p(+t)", body)}};
    for (int i = 0; i < things; ++i) label(problem, fmt::format("p(t{})", i), holds(i));
    return problem;
}

ilp::Induced solve(const ilp::Induction& problem, const std::string& more = "",
                   const ilp::InduceOptions& options = {}) {
    auto knowledge = knowledge_of(background() + more);
    return ilp::induce(problem, knowledge, options);
}

bool is_red_and_round(int i) {
    return i % 6 == 0;
}

}  // namespace

TEST_CASE("wrong labels are left as errors, and counted") {
    const auto theory =
        solve(problem_of(looks, [](int i) { return is_red_and_round(i) != (i == 12 || i == 7); }));
    CHECK(text_of(theory) == "p(A) :- red(A), round(A).");
    CHECK(theory.training == ilp::Confusion{19, 1, 1, 99});
    CHECK(theory.clauses[0].positives == 19);
    CHECK(theory.clauses[0].negatives == 1);
}

TEST_CASE("a short theory that explains every example beats one that calls a few of them noise") {
    const auto theory = solve(problem_of("[red(+t), round(+t), odd_one(+t)]",
                                         [](int i) { return is_red_and_round(i) || i == 7; }),
                              "odd_one(t7).");
    CHECK(text_of(theory) == "p(A) :- odd_one(A).\np(A) :- red(A), round(A).");
}

TEST_CASE("rare positives are not all called noise") {
    // They are two in five of the soft things, and nothing else tells them apart.
    const auto theory =
        solve(problem_of("[soft(+t)]", [](int i) { return i % 25 == 0 || i % 25 == 5; }));
    CHECK(text_of(theory) == "p(A) :- soft(A).");
}

TEST_CASE("a threshold is found between the examples") {
    const auto theory =
        solve(problem_of("[weight(+t, -n), over(+n, #(n))]", [](int i) { return i >= 73; }));
    CHECK(theory.clauses.size() == 1);
    CHECK(errors(theory.training) == 0);
}

TEST_CASE("a mode may be a negation or a conjunction") {
    CHECK(text_of(solve(problem_of("[red(+t), \\+ round(+t)]", [](int i) {
              return i % 2 == 0 && i % 3 != 0;
          }))) == "p(A) :- red(A), \\+ round(A).");
    CHECK(text_of(solve(problem_of("[(weight(+t, W), over(W, 100))]", [](int i) {
              return i >= 100;
          }))) == "p(A) :- weight(A, B), over(B, 100).");
}

TEST_CASE("positives alone give the narrowest short rule") {
    auto problem = problem_of(looks, is_red_and_round);
    problem.negatives.clear();
    CHECK(text_of(solve(problem)) == "p(A) :- red(A), round(A).");
}

TEST_CASE("a rejected clause is never in the theory") {
    auto problem = problem_of("[red(+t), scarlet(+t)]", [](int i) { return i % 2 == 0; });
    problem.rejects = [](logic::Term clause) {
        return to_string(clause).find("red") != std::string::npos;
    };
    CHECK(text_of(solve(problem, "scarlet(X) :- red(X).")) == "p(A) :- scarlet(A).");
}

TEST_CASE("a predicate that throws is warned of once, and the rest are used") {
    const auto theory = solve(problem_of("[huge(+t), red(+t)]", [](int i) { return i % 2 == 0; }),
                              "huge(X) :- X > 5.");
    CHECK(text_of(theory) == "p(A) :- red(A).");
    REQUIRE(theory.warnings.size() == 1);
    CHECK(theory.warnings[0].starts_with("huge/1"));
}

TEST_CASE("a target is learned after the target that it calls") {
    ilp::Induction problem{{target("q(+t)", "[p(+t), \\+ soft(+t)]"), target("p(+t)", looks)}};
    for (int i = 0; i < things; ++i) {
        label(problem, fmt::format("p(t{})", i), is_red_and_round(i));
        label(problem, fmt::format("q(t{})", i), is_red_and_round(i) && i % 5 != 0);
    }
    const auto theory = solve(problem);
    CHECK(text_of(theory) == "p(A) :- red(A), round(A).\nq(A) :- p(A), \\+ soft(A).");
    CHECK(theory.training == ilp::Confusion{36, 0, 0, 204});

    auto knowledge = knowledge_of(background());
    CHECK(bridge::total(ilp::cross_validate(problem, 4, knowledge, {}).folds) == theory.training);
}

TEST_CASE("targets that gain nothing by calling each other get a warning") {
    auto problem = problem_of("[q(+t), red(+t)]", [](int i) { return i % 2 == 0; });
    problem.targets.push_back(target("q(+t)", "[p(+t)]"));
    const auto theory = solve(problem);
    CHECK(text_of(theory) == "p(A) :- red(A).");
    REQUIRE(theory.warnings.size() == 2);
    CHECK(theory.warnings[1] == "q/1 gets no clause: it has no positive examples");
    CHECK(theory.warnings[0].starts_with("p/1 is learned without a mode that calls q/1"));
}

TEST_CASE("targets call each other where that explains more") {
    ilp::Induction problem{{target("white(+t)", "[first(+t), back(+t, -t), black(+t)]"),
                            target("black(+t)", "[first(+t), back(+t, -t), white(+t)]")}};
    const auto row = [](int length) {
        std::string text = "first(s0).";
        for (int i = 1; i < length; ++i) text += fmt::format(" back(s{}, s{}).", i, i - 1);
        return text;
    };
    for (int i = 0; i < 30; ++i) {
        label(problem, fmt::format("white(s{})", i), i % 2 == 0);
        label(problem, fmt::format("black(s{})", i), i % 2 == 1);
    }
    const auto theory = solve(problem, row(30));
    CHECK(text_of(theory) ==
          "black(A) :- back(A, B), white(B).\nwhite(A) :- back(A, B), black(B).\nwhite(A) :- "
          "first(A).");
    CHECK(theory.training == ilp::Confusion{30, 0, 0, 30});
    CHECK(theory.warnings.empty());

    auto longer = knowledge_of(row(50));
    CHECK(ilp::test_theory(theory, terms("[white(s48), black(s41)]"), terms("[white(s47)]"),
                           longer) == ilp::Confusion{2, 0, 0, 1});
}

TEST_CASE("folds are stratified, and test what was not learned from") {
    auto knowledge = knowledge_of(background());
    const auto folds =
        ilp::cross_validate(problem_of(looks, is_red_and_round), 5, knowledge, {}).folds;
    CHECK(folds == std::vector<ilp::Confusion>(5, {4, 0, 0, 20}));

    // Each positive comes eight times, and can only be learned by heart.
    ilp::Induction rote{{target("p(+t)", "[weight(+t, #(n))]")}};
    for (int i = 0; i < 8 * 20; ++i) label(rote, fmt::format("p(t{})", i % 20), i % 20 < 6);
    CHECK(ilp::induce(rote, knowledge, {}).training.true_positives == 48);
    CHECK(bridge::total(ilp::cross_validate(rote, 3, knowledge, {}).folds).true_positives == 0);
}

TEST_CASE("a timeout is reported, and the confusion is still that of the theory") {
    const auto theory =
        solve(problem_of(looks, is_red_and_round), "", {.timeout = std::chrono::seconds(0)});
    CHECK(theory.ending == ilp::Ending::time);
    CHECK(theory.training.true_positives + theory.training.false_negatives == 20);
}

TEST_CASE("progress stops the work by throwing") {
    const ilp::InduceOptions options{
        .progress = [](std::string_view) { throw std::range_error("stop"); }};
    CHECK_THROWS_AS(solve(problem_of(looks, is_red_and_round), "", options), std::range_error);
}
