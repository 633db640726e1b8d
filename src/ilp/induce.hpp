#pragma once

#include <chrono>
#include <cstdint>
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
    std::optional<std::size_t> clauses;
    /// Conditions to consider in one bottom clause.
    std::optional<std::size_t> nodes;

    /// What each clause must cover, and may, and the least that `evaluation` may give it.
    std::optional<std::size_t> min_positives;
    std::optional<std::size_t> max_negatives;
    std::optional<double> min_accuracy;
    std::optional<double> min_score;

    enum class Evaluation { coverage, compression, accuracy, laplace, positives_only };
    Evaluation evaluation = Evaluation::coverage;
};

/// Given a background theory, find clauses that entail the positives and not the negatives.
struct Induction {
    std::vector<Target> targets;
    /// Ground atoms.
    std::vector<Term> positives;
    std::vector<Term> negatives;
    Settings settings;
    /// Whether a clause breaks an integrity constraint.
    std::function<bool(Term clause)> rejects;
};

struct InduceOptions {
    std::uint64_t seed = 0;
    /// Threads to use; zero for one a core.
    std::size_t jobs = 0;
    /// When it has passed, the best theory so far is the result.
    std::optional<std::chrono::duration<double>> timeout;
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
};

struct Induced {
    /// Grouped by predicate.
    std::vector<InducedClause> clauses;
    /// `Name/Arity` of each recursive predicate that needs a table to terminate.
    std::vector<Term> tabled;
    Confusion training;
    bool timed_out = false;
    std::vector<std::string> warnings;
};

[[nodiscard]] Induced induce(const Induction& problem, Prover& background,
                             const InduceOptions& options);

struct Validation {
    std::vector<Confusion> folds;
    bool timed_out = false;
};

/// How theories do on examples that they were not learned from: each of `folds` stratified parts
/// in turn is tested on a theory of the rest. `options.timeout` is shared among them.
[[nodiscard]] Validation cross_validate(const Induction& problem, std::size_t folds,
                                        Prover& background, const InduceOptions& options);

}  // namespace tacit::ilp
