// The engine's cached coverage must be what Prolog proves.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <random>

#include "ilp/bottom_up/explorer.hpp"
#include "ilp/bottom_up/to_clause.hpp"
#include "logic/clause.hpp"
#include "modes.hpp"

using namespace tacit;
using namespace tacit::testing;
using logic::Term;

namespace {

constexpr unsigned nodes = 6;

std::string random_knowledge(std::mt19937& random) {
    std::string text = R"(
        near(X, Y) :- link(X, Y) ; link(Y, X).
        shade(X, dark) :- colour(X, c0), !.
        shade(_, light).
        heavier(X, Y) :- X > Y.
        lighter(X, Y) :- X =< Y.
        is_a(k0, top). is_a(k1, top).
    )";
    for (unsigned node = 0; node < nodes; ++node) {
        text += fmt::format("weight(n{0}, {1}). is_a(n{0}, k{2}). box(n{0}, in(n{3}, c{4})).\n",
                            node, random() % 5, random() % 2, random() % nodes, random() % 2);
        for (int i = 0; i < 2; ++i) {
            text +=
                fmt::format("link(n{}, n{}). colour(n{}, c{}). marked(n{}).\n", random() % nodes,
                            random() % nodes, random() % nodes, random() % 3, random() % 3);
        }
    }
    return text;
}

}  // namespace

TEST_CASE("every condition, value set and conjunction covers what Prolog proves") {
    for (unsigned seed = 0; seed < 8; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        auto knowledge = knowledge_of(random_knowledge(random));
        auto declared = modes(R"([
            colour(+node, #colour), link(+node, -node), link(-node, +node), near(+node, -node),
            marked(+node), \+ marked(+node), shade(+node, #shade), is_a(+node, #class),
            weight(+node, -weight), heavier(+weight, #weight), lighter(+weight, #weight),
            heavier(+weight, +weight), box(+node, in(-node, #colour)), +node = +node,
            (colour(+node, C), colour(+node, C)), forall(colour(+node, D), colour(+node, D))])");
        declared[0].value_sets = true;

        ilp::Examples examples(terms("[node, node]"));
        ilp::Labels labels{ilp::Bits(nodes * nodes), ilp::Bits(nodes * nodes),
                           ilp::Bits(nodes * nodes)};
        for (unsigned row = 0; row < nodes * nodes; ++row) {
            examples.add(terms(fmt::format("[n{}, n{}]", row / nodes, row % nodes)));
            (random() % 2 == 0 ? labels.positive : labels.negative).set(row);
        }
        ilp::Database database(knowledge);
        ilp::Conditions conditions(examples, database);
        ilp::Explorer explorer(declared, conditions,
                               {.depth = 3, .condition_length = 4, .nodes = 400});
        const ilp::Opening opening({}, labels, ilp::Sense::rule, labels.unlabelled,
                                   labels.positive | labels.negative);
        for (int i = 0; i < 3; ++i) explorer.explore(random() % examples.size(), opening);
        REQUIRE(conditions.size() > 100);
        CHECK(database.faults().empty());

        const auto coloured =
            conditions.add({{declared.data(), {Term::variable(1), Term::atom("c0")}}});
        std::vector<ilp::Body> bodies{
            {conditions.with_values(coloured.value(), terms("[c1, c2]")).value()}};
        for (ilp::ConditionId id = 0; id < conditions.size(); id += 1 + random() % 4) {
            bodies.push_back({id});
            if (id % 4 == 0) bodies.push_back(ilp::with({id}, random() % conditions.size()));
        }
        for (const ilp::Body& body : bodies) {
            const Term clause = to_clause(term("h(X, Y)"), body, conditions);
            CAPTURE(to_string(clause));
            ilp::Bits proved(examples.size());
            for (std::size_t row = 0; row < examples.size(); ++row) {
                std::vector goals = body_of(clause);
                goals.insert(
                    goals.begin(),
                    Term::compound("=", {head_of(clause), Term::compound("h", examples[row])}));
                if (knowledge.solve(conjunction(goals), 1).outcome == ilp::Outcome::proved)
                    proved.set(row);
            }
            REQUIRE(conditions.cover(body, ilp::Sense::rule).rows() == proved.rows());
        }
    }
}

TEST_CASE("a condition that throws on any example is unusable, and is reported once") {
    auto knowledge =
        knowledge_of("size(a, 1). size(b, large). size(c, huge). big(X) :- size(X, S), S > 0.");
    ilp::Examples examples(terms("[thing]"));
    for (const Term thing : terms("[a, b, c]")) examples.add({{thing}});
    ilp::Database database(knowledge);
    ilp::Conditions conditions(examples, database);
    const auto big = mode(term("big(+thing)"));
    const auto not_big = mode(term("\\+ big(+thing)"));
    CHECK_FALSE(conditions.add({{&big, {Term::variable(0)}}}));
    CHECK_FALSE(conditions.add({{&not_big, {Term::variable(0)}}}));
    REQUIRE(database.faults().size() == 1);
    CHECK(database.faults()[0].warning.starts_with("big/1"));
}
