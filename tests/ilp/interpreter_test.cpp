#include <doctest/doctest.h>

#include "ilp/induce/interpreter.hpp"
#include "ilp/problems.hpp"

using namespace tacit;
using namespace tacit::testing;
using logic::Term;

namespace {

constexpr std::string_view rules = R"(
    (head([H|_], H) :- true), (twin(X, X) :- true),
    (app([], L, L) :- true), (app([A|B], C, [A|D]) :- app(B, C, D)),
    (wrap(X, Y) :- app([X], [X], Y)), (split(L, X) :- app(X, _, L)),
    (first([X|_], X) :- !), (first([_|T], X) :- first(T, X)),
    (late(X, Y) :- (edge(X, Y) ; Y = X), Y \== 2, !), (late(_, none) :- true),
    (nested(X, Y) :- edge(X, Z), late(Z, Y)), (nested(X, X) :- \+ edge(X, _)),
    (pick(X, Y) :- (edge(X, Z), !, Z > 2 -> Y = big ; integer(X) -> edge(Y, X) ; atom(X), Y = name)),
    (guard(X, Y) :- (nonvar(X) -> \+ X = [_|_] ; true), succ(Y, X)),
    (sum(X, Y) :- integer(X), Y is abs(X - 5) * 2 + X mod -2 + X // -2 + min(X, 2) - max(X, 0)),
    (less(X, Y) :- float(X), Y = 1 ; number(X), number(Y), X < Y),
    (level(X, Y) :- var(Y), Y = free ; ground(X), ground(Y), X \= Y, fail ; integer(X), integer(Y), X =:= Y),
    (size(L, N) :- length(L, N)), (link(X, Y) :- X = f(Y) ; Y = g(X)))";
constexpr std::string_view edges = "edge(1, 2), edge(1, 3), edge(2, 3), edge(3, a), edge(1, 2)";

/// Each clause is read by itself, so that its variables are numbered from zero.
std::vector<Term> clauses_of(std::string_view text) {
    std::vector<Term> clauses;
    for (const Term clause : terms(fmt::format("[{}]", text)))
        clauses.push_back(logic::make_clause(clause, {}));
    return clauses;
}

}  // namespace

TEST_CASE("the interpreter gives Prolog's answers in Prolog's order, or none") {
    using Definition = ilp::Interpreter::Definition;
    const std::vector<Term> all = clauses_of(rules);
    std::string text;
    for (const Term clause : clauses_of(fmt::format("{}, {}", edges, rules)))
        text += to_string(clause) + ".\n";
    auto knowledge = knowledge_of(text);
    const auto source = [&](std::string_view name, std::size_t arity) {
        if (name == "edge") return Definition{Definition::Kind::facts, clauses_of(edges)};
        Definition found{Definition::Kind::rules};
        std::ranges::copy_if(all, back_inserter(found.clauses),
                             [&](Term clause) { return clause[0].is(name, arity); });
        return found.clauses.empty() ? Definition{Definition::Kind::built_in} : found;
    };
    const auto values =
        terms("[X, Y, -3, 0, 1, 2, 3, 2.0, a, none, [], [1], [1, 2], [[1], a], f(1), f(X)]");
    std::set<std::string_view> names;
    for (const Term clause : all) names.insert(clause[0].name());
    names.erase("app");
    for (const std::string_view name : names) {
        std::size_t answered = 0;
        for (const Term left : values) {
            ilp::Interpreter interpreter(source);
            for (const Term right : values) {
                const Term goal = logic::make_clause(Term::compound(name, {left, right}), {});
                const std::size_t limit = right.hash() % 2 == 0 ? 2 : 9;
                const auto own = interpreter.solve(goal, limit);
                if (!own) continue;
                ++answered;
                CAPTURE(to_string(goal));
                const ilp::Answers proved = knowledge.solve(goal, limit);
                CHECK(own->outcome == proved.outcome);
                CHECK(to_string(Term::list(own->instances)) ==
                      to_string(Term::list(proved.instances)));
            }
        }
        CAPTURE(name);
        CHECK(answered > 10);
    }
}
