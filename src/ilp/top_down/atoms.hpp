#pragma once

#include <random>
#include <set>

#include "ilp/core/examples.hpp"
#include "ilp/core/query.hpp"
#include "ilp/top_down/problem.hpp"

namespace tacit::ilp {

/// Adds the values that facts give the mode's slots of this type.
void collect_values(const Mode& mode, Term type, Database& database, std::set<Term>& values);

/// The value of each slot of the head in the atom, if the atom is an instance of the head.
[[nodiscard]] std::optional<Bindings> match_head(const Mode& head, Term atom);

/// The atoms that are instances of the head.
[[nodiscard]] std::vector<Term> instances_of(const Mode& head, std::span<const Term> atoms);

/// Instances of a head that are not among the examples, and how many each stands for.
struct Sample {
    std::vector<Bindings> rows;
    double weight = 1;
};

/// Draws from all the ways to fill the head with values of the right types: those in the positives,
/// and those in the facts that the target's modes describe.
[[nodiscard]] Sample draw_instances(const Target& target, std::span<const Term> positives,
                                    Database& database, std::uint64_t seed);

/// Instances of a predicate's heads that are not examples, and how many each stands for.
struct Unlabelled {
    std::vector<Term> atoms;
    double weight = 1;
};

/// Draws a few thousand at most, in random order, from the values of the heads' types.
[[nodiscard]] Unlabelled draw_atoms(std::span<const Target> targets, std::span<const Term> examples,
                                    Database& database, std::uint64_t seed);

/// The atoms in an order that depends only on them and on the seed.
[[nodiscard]] std::vector<Term> shuffled(std::span<const Term> atoms, std::uint64_t seed);

/// Which of the atoms a clause that does not call itself entails. An unprovable one is not
/// entailed.
[[nodiscard]] Bits entailed(Term clause, std::span<const Term> atoms, Database& database);

/// The number of the atoms that one of such clauses entails.
[[nodiscard]] std::size_t count_entailed(std::span<const Term> clauses, std::span<const Term> atoms,
                                         Database& database);

}  // namespace tacit::ilp
