#include <doctest/doctest.h>

#include <random>
#include <set>

#include "ilp/problems.hpp"
#include "ilp/top_down/tabling.hpp"

using namespace tacit;
using namespace tacit::testing;
using logic::Term;

namespace {

constexpr int vertices = 16;
using Edges = std::set<std::pair<int, int>>;

Edges random_edges(std::mt19937& random, std::size_t count, bool acyclic) {
    Edges edges;
    while (edges.size() < count) {
        const auto from = static_cast<int>(random() % vertices);
        const auto to = static_cast<int>(random() % vertices);
        if (!acyclic || (from < to && to < from + 5)) edges.emplace(from, to);
    }
    return edges;
}

Edges closure(Edges edges) {
    for (int via = 0; via < vertices; ++via) {
        for (const auto& [from, to] : Edges(edges)) {
            for (int end = 0; to == via && end < vertices; ++end) {
                if (edges.contains({via, end})) edges.emplace(from, end);
            }
        }
    }
    return edges;
}

std::string facts(std::string_view name, const Edges& edges) {
    std::string text;
    for (const auto& [from, to] : edges) text += fmt::format("{}(n{}, n{}).\n", name, from, to);
    return text;
}

/// Every pair of vertices, labelled by whether it is among `paths`, but for each `slip`th.
ilp::Induction all_pairs(const Edges& paths, std::string_view body, int slip = 1000) {
    ilp::Induction problem{{target("path(+n, +n)", body, true)}};
    for (int i = 0; i < vertices * vertices; ++i) {
        const std::pair pair(i / vertices, i % vertices);
        label(problem, fmt::format("path(n{}, n{})", pair.first, pair.second),
              paths.contains(pair) != ((i + 1) % slip == 0));
    }
    return problem;
}

constexpr std::string_view edge_modes = "[edge(+n, -n), path(+n, +n)]";
constexpr std::string_view paths_text =
    "path(A, B) :- edge(A, B).\npath(A, B) :- edge(A, C), path(C, B).";

const ilp::InduceOptions brief{.work = 8'000'000};

ilp::Induced induce_from(const ilp::Induction& problem, const std::string& background) {
    auto knowledge = knowledge_of(background);
    return ilp::induce(problem, knowledge, brief);
}

ilp::Induced list_program(std::string_view positives, std::string_view negatives) {
    return induce_from(
        {{target("f(+list, -n)",
                 "[head(+list, -n), tail(+list, -list), empty(+list), zero(-n), succ(+n, "
                 "-n), f(+list, -n)]",
                 true)},
         terms(positives),
         terms(negatives)},
        "head([H|_], H). tail([_|T], T). empty([]). zero(0).");
}

}  // namespace

TEST_CASE("tabling gives the closure of any graph, however the recursion is written") {
    std::mt19937 random(1);
    for (const char* step :
         {"edge(X, Z), path(Z, Y)", "path(X, Z), edge(Z, Y)", "path(X, Z), path(Z, Y)"}) {
        for (int round = 0; round < 10; ++round) {
            const Edges edges = random_edges(random, 18, false);
            const Edges paths = closure(edges);
            auto knowledge = knowledge_of(facts("edge", edges));
            ilp::Database database(knowledge);
            ilp::Relations relations(database);
            ilp::Programs programs;
            programs.add(term("path(X, Y) :- edge(X, Y)"), 1, relations);
            programs.add(term(fmt::format("path(X, Y) :- {}", step)), 1, relations);
            ilp::Tabling model;
            model.load(programs, 1);
            const ilp::Induction truth = all_pairs(paths, "[]");
            const auto entailed = [&](Term atom) { return model.entails(atom) != 0; };
            CHECK(std::ranges::all_of(truth.positives, entailed));
            CHECK(std::ranges::none_of(truth.negatives, entailed));
            CHECK(model.answers(term("path(X, Y)")).size() == paths.size());
        }
    }
}

TEST_CASE("programs that run side by side entail what each does alone") {
    std::mt19937 random(5);
    const auto clauses = terms(
        "[(p(X, Y) :- a(X, Y)), (p(X, Y) :- b(Y, X)), (p(X, Y) :- a(X, Z), p(Z, Y)), "
        "(p(X, Y) :- p(X, Z), b(Z, Y)), (p(X, Y) :- p(X, Z), p(Z, Y)), (p(X, Y) :- p(Y, X))]");
    auto knowledge = knowledge_of(facts("a", random_edges(random, 9, false)) +
                                  facts("b", random_edges(random, 9, false)));
    ilp::Database database(knowledge);
    ilp::Relations relations(database);
    // Each subset of the clauses is a program, and its number says which.
    ilp::Programs programs;
    for (std::size_t world = 0; world < ilp::max_worlds; ++world) {
        for (std::size_t i = 0; i < clauses.size(); ++i) {
            if (((world >> i) & 1U) == 0) continue;
            programs.add(make_clause(head_of(clauses[i]), body_of(clauses[i])),
                         ilp::Worlds{1} << world, relations);
        }
    }
    ilp::Tabling together;
    together.load(programs, ilp::every_world);
    for (std::size_t world = 0; world < ilp::max_worlds; world += 3) {
        const ilp::Worlds own = ilp::Worlds{1} << world;
        ilp::Tabling alone;
        alone.load(programs, own);
        for (int i = 0; i < vertices * vertices; i += 5) {
            const Term atom = term(fmt::format("p(n{}, n{})", i / vertices, i % vertices));
            REQUIRE(alone.entails(atom) == (together.entails(atom) & own));
        }
    }
}

TEST_CASE("recursion without end drops its program, and no other") {
    auto knowledge = knowledge_of("");
    ilp::Database database(knowledge);
    ilp::Relations relations(database);
    ilp::Programs programs;
    programs.add(term("up(X) :- succ(X, Y), up(Y)"), 0b01, relations);
    programs.add(term("up(0)"), 0b10, relations);
    ilp::Tabling model({.height = 50});
    model.load(programs, 0b11);
    CHECK(model.entails(term("up(0)")) == 0b10);
    CHECK(model.alive() == 0b10);
}

TEST_CASE("paths are learned from noisy labels, with a table only if the graph has a cycle") {
    std::mt19937 random(2);
    for (const bool acyclic : {true, false}) {
        const Edges edges = random_edges(random, 20, acyclic);
        const auto theory =
            induce_from(all_pairs(closure(edges), edge_modes, 25), facts("edge", edges));
        CHECK(text_of(theory) == paths_text);
        CHECK(errors(theory.training) == 10);
        CHECK(theory.tabled == terms(acyclic ? "[]" : "[path/2]"));
    }
}

TEST_CASE("a closure of two relations is learned from a few positives alone") {
    ilp::Induction problem{
        {target("above(+p, +p)", "[leads(+p, -p), trains(+p, -p), above(+p, -p)]", true)},
        terms("[above(a, b), above(a, f), above(b, e), above(g, d), above(h, i)]")};
    problem.settings.clauses = 3;
    const auto theory =
        induce_from(problem,
                    "leads(a, b). trains(b, c). trains(c, d). leads(d, e). leads(e, f). "
                    "leads(g, c). trains(h, e). trains(f, i). leads(j, h).");
    CHECK(text_of(theory) ==
          "above(A, B) :- above(A, C), above(C, B).\nabove(A, B) :- leads(A, B).\nabove(A, B) :- "
          "trains(A, B).");
    CHECK(theory.tabled == terms("[above/2]"));
}

TEST_CASE("recursion is not used where it does not help, or is not allowed") {
    std::mt19937 random(3);
    const Edges edges = random_edges(random, 20, true);
    CHECK(text_of(induce_from(all_pairs(edges, edge_modes), facts("edge", edges))) ==
          "path(A, B) :- edge(A, B).");

    auto problem = all_pairs(closure(edges), edge_modes);
    SUBCASE("by the target") {
        problem.targets[0].recursive = false;
    }
    SUBCASE("by the number of clauses") {
        problem.settings.clauses = 1;
    }
    SUBCASE("by a constraint") {
        problem.rejects = [](Term clause) {
            return to_string(conjunction(body_of(clause))).find("path") != std::string::npos;
        };
    }
    CHECK(text_of(induce_from(problem, facts("edge", edges))).find(", path") == std::string::npos);
}

TEST_CASE("list programs are learned without an example of the base case") {
    CHECK(text_of(list_program(
              "[f([4, 7, 9], 7), f([5, 8, 2, 6], 6), f([3, 8], 3), f([9, 9, 4, 1, 5], 1)]",
              "[f([4, 7], 5), f([5], 0), f([3, 8, 1], 2), f([6, 2], 9)]")) ==
          "f(A, B) :- head(A, B).\nf(A, B) :- tail(A, C), f(C, B).");
    CHECK(text_of(
              list_program("[f([4, 7, 9], 9), f([5, 8, 2, 6], 6), f([3, 8], 8), f([9, 9, 4, 1, 5], "
                           "5), f([2, 7, 7, 1, 8, 3], 3)]",
                           "[f([4, 7], 4), f([5, 2, 3], 2), f([3, 8, 1, 6], 1), f([6, 2], 9)]")) ==
          "f(A, B) :- head(A, B), tail(A, C), empty(C).\nf(A, B) :- tail(A, C), f(C, B).");
    CHECK(text_of(list_program(
              "[f([4, 7, 9], 3), f([5, 8, 2, 6], 4), f([7, 8], 2), f([9, 9, 7, 1, 7], 5), f([8, 8, "
              "8, 8, 8, 8], 6)]",
              "[f([4, 7], 3), f([5, 2, 3], 2), f([3, 8, 1, 6], 0), f([6, 2], 6), f([5], 2)]")) ==
          "f(A, B) :- empty(A), zero(B).\nf(A, B) :- tail(A, C), f(C, D), succ(D, B).");
}

TEST_CASE("a list is built") {
    const auto program = [](std::string_view positives, std::string_view negatives) {
        return text_of(induce_from(
            {{target("f(+list, -list)",
                     "[head(+list, -n), tail(+list, -list), empty(+list), odd(+n), even(+n), "
                     "cons(+n, +list, -list), snoc(+list, +n, -list), f(+list, -list)]",
                     true)},
             terms(positives),
             terms(negatives)},
            "head([H|_], H). tail([_|T], T). empty([]). cons(H, T, [H|T]). "
            "snoc(L, X, M) :- append(L, [X], M). odd(X) :- 1 is X mod 2. even(X) :- 0 is X mod "
            "2."));
    };
    CHECK(
        program("[f([1, 2, 3], [3, 2, 1]), f([4, 9, 6, 7], [7, 6, 9, 4]), f([5, 8], [8, 5])]",
                "[f([1, 2], [1, 2]), f([1, 2, 3], [2, 1]), f([4, 5], []), f([6, 7, 8], [8, 7])]") ==
        "f(A, A) :- empty(A).\nf(A, B) :- head(A, C), tail(A, D), f(D, E), snoc(E, C, B).");
}

TEST_CASE("a structured head gives member/2 as it is usually written") {
    const ilp::Induction problem{
        {target("in(+n, [+n|+list])", "[in(+n, +list)]", true)},
        terms("[in(1, [1, 2]), in(3, [4, 5, 3]), in(2, [7, 2, 8]), in(6, [1, 2, 3, 6]), in(9, [5, "
              "5, 5, 5, 9])]"),
        terms("[in(1, [2]), in(3, [4, 5]), in(8, [1, 2, 3]), in(0, [9, 9])]")};
    CHECK(text_of(induce_from(problem, "")) == "in(A, [A|_]).\nin(A, [_|B]) :- in(A, B).");
}

TEST_CASE("a target that calls a recursive target is validated with both theories") {
    std::mt19937 random(4);
    const Edges edges = random_edges(random, 22, false);
    const Edges paths = closure(edges);
    auto problem = all_pairs(paths, edge_modes);
    problem.targets.push_back(target("mutual(+n, +n)", "[path(+n, +n)]"));
    for (int i = 0; i < vertices * vertices; ++i) {
        const int from = i / vertices;
        const int to = i % vertices;
        label(problem, fmt::format("mutual(n{}, n{})", from, to),
              paths.contains({from, to}) && paths.contains({to, from}));
    }
    auto knowledge = knowledge_of(facts("edge", edges));
    const ilp::Confusion perfect{problem.positives.size(), 0, 0, problem.negatives.size()};
    CHECK(ilp::induce(problem, knowledge, brief).training == perfect);
    CHECK(bridge::total(ilp::cross_validate(problem, 2, knowledge, brief).folds) == perfect);
}
