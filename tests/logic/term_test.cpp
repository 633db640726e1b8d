#include "logic/term.hpp"

#include <doctest/doctest.h>

#include <algorithm>

using tacit::logic::Term;

TEST_CASE("terms are equal when they have the same kind and structure") {
    const auto edge = [](const char* from) {
        return Term::compound("edge", {Term::atom(from), Term::integer(1)});
    };
    CHECK(edge("a") == edge("a"));
    CHECK(edge("a") != edge("b"));
    CHECK(Term::integer(1) != Term::real(1));
    CHECK(Term::atom("1") != Term::integer(1));
    CHECK(Term::atom("[]") != Term());
}

TEST_CASE("a term is ground when it has no variable at any depth") {
    CHECK(Term::compound("f", {Term::atom("a")}).is_ground());
    CHECK_FALSE(Term::compound("f", {Term::compound("g", {Term::variable(0)})}).is_ground());
}

TEST_CASE("terms sort in Prolog's standard order") {
    std::vector terms{Term::compound("f", {Term::atom("b")}), Term::atom("Zoë"), Term::integer(2),
                      Term::compound("f", {Term::atom("a")}), Term::real(1.5),   Term::variable(3)};
    std::ranges::sort(terms);
    CHECK(to_string(Term::list(terms)) == "[V3, 1.5, 2, 'Zoë', f(a), f(b)]");
}

TEST_CASE("only a proper list has items") {
    const std::vector items{Term::atom("a"), Term::atom("b")};
    CHECK(list_items(Term::list(items)) == items);
    CHECK_FALSE(list_items(Term::compound("[|]", {Term::atom("a"), Term::variable(0)})));
}
