#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ilp/mode.hpp"
#include "ilp/progress.hpp"
#include "ilp/prover.hpp"

namespace tacit::ilp {

/// A predicate to learn: a shape for its clauses' heads, and those for their bodies.
struct Target {
    Mode head;
    std::vector<Mode> body;
    /// Whether its clauses may call it.
    bool recursive = false;
};

/// Limits that a problem's own files may set. What is not set is chosen from the examples.
struct Settings {
    /// The longest chain of literals from the head to a variable.
    std::optional<std::size_t> depth;
    std::optional<std::size_t> body_length;
    std::optional<std::size_t> variables;
    /// The most variables of some types in a clause.
    std::map<Term, std::size_t> variables_of_type;
    /// In any definition, and in one that is recursive or has invented predicates.
    std::optional<std::size_t> clauses;
    std::optional<std::size_t> recursive_clauses;
    /// Conditions to consider in one bottom clause.
    std::optional<std::size_t> nodes;

    /// What each clause must cover, and may, and the least that `evaluation` may give it.
    std::optional<std::size_t> min_positives;
    std::optional<std::size_t> max_negatives;
    std::optional<double> min_accuracy;
    std::optional<double> min_score;

    enum class Evaluation { coverage, compression, accuracy, laplace, positives_only };
    Evaluation evaluation = Evaluation::coverage;

    /// Whether a head's inputs must be in the body, as its outputs always must.
    bool datalog = false;
    /// Whether clauses may call invented predicates.
    bool invention = false;
    /// Whether to search on for the smallest theory even if the first answer is exact, or far from
    /// it.
    bool thorough = false;
};

using ClauseCheck = std::function<bool(Term clause)>;
using ProgramCheck = std::function<bool(std::span<const Term> clauses)>;

/// Given a background theory, find clauses that entail the positives and not the negatives.
struct Induction {
    std::vector<Target> targets;
    /// Ground atoms.
    std::vector<Term> positives;
    std::vector<Term> negatives;
    Settings settings;
    /// Whether a clause breaks an integrity constraint.
    ClauseCheck rejects;
    /// The same of a clause, or of the clauses of a recursive definition with its base cases first.
    /// It may be slow, so it is asked only of those that would be the best so far.
    ProgramCheck forbids;
};

struct InduceOptions {
    std::uint64_t seed = 0;
    /// Threads to use; zero for one a core.
    std::size_t jobs = 0;
    /// When it has passed, the best theory so far is the result. Without it the search stops after
    /// a fixed amount of work.
    std::optional<std::chrono::duration<double>> timeout;
    /// That amount, in table look-ups, in place of one that suits the problem.
    std::optional<std::size_t> work;
    Progress progress;
};

struct Confusion {
    std::size_t true_positives = 0;
    std::size_t false_negatives = 0;
    std::size_t false_positives = 0;
    std::size_t true_negatives = 0;

    Confusion& operator+=(const Confusion& other);
    friend bool operator==(const Confusion&, const Confusion&) = default;
};

struct InducedClause {
    Term clause;
    /// The examples that it covers.
    std::size_t positives = 0;
    std::size_t negatives = 0;
    /// Whether it is for an invented predicate, which has no examples.
    bool invented = false;
};

/// What is known of a theory.
enum class Standing {
    best_so_far,
    no_exact_theory,  ///< It makes errors, and the bias allows no short theory that makes none.
    exact,
    smallest,  ///< It is exact, and the bias allows no exact theory with fewer literals.
};

struct Induced {
    /// Grouped by predicate.
    std::vector<InducedClause> clauses;
    /// `Name/Arity` of each recursive predicate that needs a table to terminate.
    std::vector<Term> tabled;
    Confusion training;
    Standing standing = Standing::best_so_far;
    bool timed_out = false;
    std::vector<std::string> warnings;
};

[[nodiscard]] Induced induce(const Induction& problem, Prover& background,
                             const InduceOptions& options);

/// How the theory does on other examples, perhaps with another background.
[[nodiscard]] Confusion test_theory(const Induced& theory, std::span<const Term> positives,
                                    std::span<const Term> negatives, Prover& background);

struct Validation {
    std::vector<Confusion> folds;
    bool timed_out = false;
};

/// How theories do on examples that they were not learned from: each of `folds` stratified parts
/// in turn is tested on a theory of the rest. `options.timeout` is shared among them.
[[nodiscard]] Validation cross_validate(const Induction& problem, std::size_t folds,
                                        Prover& background, const InduceOptions& options);

}  // namespace tacit::ilp
