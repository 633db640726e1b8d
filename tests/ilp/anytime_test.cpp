#include <doctest/doctest.h>

#include <random>

#include "ilp/induce/anytime.hpp"
#include "ilp/induce/invention.hpp"
#include "ilp/problems.hpp"
#include "ilp/top_down/set_cover.hpp"

using namespace tacit;
using namespace tacit::testing;
using logic::Term;

namespace {

ilp::Induced thorough(ilp::Induction problem, const std::string& background) {
    problem.settings.thorough = true;
    auto knowledge = knowledge_of(background);
    return ilp::induce(problem, knowledge, {});
}

std::size_t literals(const ilp::Induced& theory) {
    std::size_t size = 0;
    for (const auto& induced : theory.clauses) size += 1 + body_of(induced.clause).size();
    return size;
}

std::string lines_of(std::span<const Term> clauses) {
    ilp::Induced theory;
    for (const Term clause : clauses) theory.clauses.push_back({clause});
    return text_of(theory);
}

/// The fewest literals of any theory over five properties that holds of just the `wanted` among the
/// `things`, each of which is a set of properties. Zero if there is none.
std::size_t fewest_literals(const std::vector<unsigned>& things, unsigned wanted) {
    constexpr std::size_t never = 1000;
    std::vector<std::size_t> least(std::size_t{1} << things.size(), never);
    least[0] = 0;
    for (unsigned covered = 0; covered < least.size(); ++covered) {
        for (unsigned body = 0; body < 32 && least[covered] < never; ++body) {
            unsigned more = covered;
            for (std::size_t i = 0; i < things.size(); ++i)
                more |= (things[i] & body) == body ? 1U << i : 0;
            least[more] = std::min(least[more], least[covered] + 1 + std::popcount(body));
        }
    }
    return least[wanted] % never;
}

}  // namespace

TEST_CASE("a theory that is said to be the smallest is") {
    std::mt19937 random(1);
    for (int round = 0; round < 25; ++round) {
        const std::array<unsigned, 2> bodies{unsigned(16 + random() % 16),
                                             unsigned(random() % 15 + 1)};
        ilp::Induction problem{{target("p(+t)", "[q0(+t), q1(+t), q2(+t), q3(+t), q4(+t)]")}};
        std::string background = "q0(z). q1(z). q2(z). q3(z). q4(z).\n";
        std::vector<unsigned> things;
        unsigned wanted = 0;
        for (unsigned i = 0; i < 12; ++i) {
            const auto some = static_cast<unsigned>(random() % 32);
            const unsigned thing = things.emplace_back(some | unsigned(random() % 32));
            for (unsigned q = 0; q < 5; ++q)
                background += ((thing >> q) & 1U) != 0 ? fmt::format("q{}(t{}).\n", q, i) : "";
            const bool holds =
                std::ranges::any_of(bodies, [&](unsigned body) { return (thing & body) == body; });
            wanted |= holds ? 1U << i : 0;
            label(problem, fmt::format("p(t{})", i), holds);
        }
        if (problem.positives.empty() || problem.negatives.empty()) continue;
        const auto theory = thorough(problem, background);
        CHECK(theory.standing == ilp::Standing::smallest);
        CHECK(literals(theory) == fewest_literals(things, wanted));
    }
}

TEST_CASE("clauses are chosen as trying every subset would choose them") {
    constexpr std::size_t rows = 20;
    std::mt19937 random(2);
    for (int round = 0; round < 40; ++round) {
        std::vector<ilp::TestedClause> pool;
        while (pool.size() < 9) {
            auto& clause = pool.emplace_back(ilp::TestedClause{
                Term(), static_cast<double>(1 + random() % 4), ilp::Bits(rows), ilp::Bits(rows)});
            for (std::size_t row = 0; row < rows; ++row) {
                if (random() % 2 == 0) clause.hits.set(row);
                if (random() % 60 == 0) clause.leaks.set(row);
            }
            clause.clause = Term::integer(static_cast<std::int64_t>(clause.price));
        }
        const bool exact = round % 2 == 0;
        std::size_t least = 100;
        for (unsigned subset = 0; subset < 1U << pool.size(); ++subset) {
            ilp::Bits hits(rows);
            ilp::Bits leaks(rows);
            std::size_t size = 0;
            for (std::size_t i = 0; i < pool.size(); ++i) {
                if (((subset >> i) & 1U) == 0) continue;
                hits |= pool[i].hits;
                leaks |= pool[i].leaks;
                size += pool[i].clause.index();
            }
            const std::size_t wrong = rows - hits.count() + leaks.count();
            if (wrong == 0 || !exact) least = std::min(least, size + wrong);
        }
        const ilp::Weights each(rows);
        const auto choice = ilp::choose_cover(pool, {each, each, exact, 100});
        std::size_t cost = 100;
        if (choice.hypothesis) {
            cost = static_cast<std::size_t>(choice.hypothesis->misses + choice.hypothesis->leaks);
            for (const Term size : choice.hypothesis->clauses) cost += size.index();
        }
        CHECK(choice.optimal);
        CHECK(cost == least);
    }
}

TEST_CASE("a clause is found whose goals gain nothing until the last") {
    ilp::Induction problem{
        {target("f(+n, +n, +n, -n)", "[less(+n, +n, -n), over(+n, +n, -n)]")},
        terms(
            "[f(30, 69, 3, 13), f(7, 31, 6, 4), f(9, 59, 5, 10), f(1, 78, 7, 11), f(5, 9, 2, 2)]"),
        terms("[f(30, 69, 3, 14), f(7, 31, 6, 3), f(9, 59, 5, 9), f(1, 78, 7, 7), f(5, 9, 2, 1)]")};
    problem.settings.body_length = 2;
    const auto theory =
        thorough(problem, "less(X, Y, Z) :- Z is X - Y. over(X, Y, Z) :- Y =\\= 0, Z is X // Y.");
    CHECK(text_of(theory) == "f(A, B, C, D) :- less(B, A, E), over(E, C, D).");
    CHECK(theory.standing == ilp::Standing::smallest);
}

TEST_CASE("small clauses are joined into one with more variables than the beam allows") {
    // A box is good if it has a part of each of seven kinds. Each bad one lacks just one kind.
    constexpr int kinds = 7;
    std::string background;
    std::string body = "[part(+box, -part)";
    for (int kind = 0; kind < kinds; ++kind) body += fmt::format(", kind{}(+part)", kind);
    ilp::Induction problem{{target("good(+box)", body + "]")}};
    for (int box = 0; box < 12 * kinds; ++box) {
        const int lacking = box % 2 == 0 ? kinds : box / 2 % kinds;
        label(problem, fmt::format("good(b{})", box), lacking == kinds);
        for (int kind = 0; kind < kinds; ++kind) {
            if (kind != lacking)
                background += fmt::format("part(b{0}, p{0}_{1}). kind{1}(p{0}_{1}).\n", box, kind);
        }
    }
    auto knowledge = knowledge_of(background);
    ilp::Database database(knowledge);
    const ilp::InduceOptions options{.patience = 0.01};
    ilp::Spending spending;
    const auto found = ilp::improve(problem.targets, problem.positives, problem.negatives, {},
                                    {database, problem, options, spending}, 50'000'000);
    REQUIRE(found.clauses.size() == 1);
    CHECK(body_of(found.clauses[0]).size() == 2 * kinds);
}

TEST_CASE("a search that runs out says that no theory is exact") {
    const auto theory = thorough({{target("p(+t)", "[red(+t)]")},
                                  terms("[p(a), p(b), p(c), p(d), p(e)]"),
                                  terms("[p(f), p(w), p(x), p(y), p(z)]")},
                                 "red(a). red(b). red(c). red(d). red(e). red(f).");
    CHECK(text_of(theory) == "p(A) :- red(A).");
    CHECK(theory.standing == ilp::Standing::no_exact_theory);
}

TEST_CASE("an output is bound even if no negative calls for it") {
    std::string background = "one(1). two(2). three(3).";
    ilp::Induction problem{
        {target("f(+t, -n)", "[red(+t), big(+t), old(+t), one(-n), two(-n), three(-n)]")}};
    const std::array<std::string_view, 3> kinds{"red", "big", "old"};
    for (std::size_t i = 0; i < 18; ++i) {
        background += fmt::format(" {}(t{}).", kinds[i % 3], i);
        label(problem, fmt::format("f(t{}, {})", i, i % 3 + 1), true);
    }
    CHECK(text_of(thorough(problem, background)) ==
          "f(A, B) :- big(A), two(B).\nf(A, B) :- old(A), three(B).\nf(A, B) :- red(A), one(B).");
}

TEST_CASE("a long clause is folded into invented predicates") {
    const std::vector clauses{term("far(A, D) :- e(A, B), e(B, C), e(C, D)")};
    CHECK(lines_of(ilp::folded(clauses, {.body_length = 2}).value()) ==
          "far(A, B) :- e(A, C), far_inv1(C, B).\nfar_inv1(A, B) :- e(A, C), e(C, B).");
    CHECK_FALSE(ilp::folded(clauses, {.variables = 2}));
}

TEST_CASE("a union is invented where it makes the theory shorter") {
    std::string background;
    ilp::Induction problem{{target("grand(+p, +p)", "[father(+p, -p), mother(+p, -p)]")}};
    problem.settings.invention = true;
    // Person i has the father 2i and the mother 2i + 1.
    for (int i = 1; i < 16; ++i) {
        background += fmt::format("father({0}, {1}). mother({0}, {2}).\n", i, 2 * i, 2 * i + 1);
        for (int other = 1; other < 32 && i < 8; ++other)
            label(problem, fmt::format("grand({}, {})", i, other), other / 4 == i);
    }
    const auto theory = thorough(problem, background);
    CHECK(text_of(theory) ==
          "grand(A, B) :- grand_father_or_mother(A, C), grand_father_or_mother(C, B).\n"
          "grand_father_or_mother(A, B) :- father(A, B).\n"
          "grand_father_or_mother(A, B) :- mother(A, B).");
    CHECK(errors(theory.training) == 0);
    CHECK(theory.clauses.back().invented);
}
