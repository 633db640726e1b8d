#pragma once

#include "ilp/top_down/problem.hpp"

namespace tacit::ilp {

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
    /// Whether it is past the limits on a clause, and joins bodies that are within them.
    bool joined = false;
};

/// What is known of a theory.
enum class Standing {
    best_so_far,      ///< It makes errors, and the search was not at its end.
    best_found,       ///< It makes errors, and the search had nothing left to try.
    no_exact_theory,  ///< It makes errors, and the bias allows no short theory that makes none.
    unrefuted,        ///< It entails every positive, and there are no negatives.
    exact,
    smallest,  ///< It is exact, and the bias allows no exact theory with fewer literals.
};

/// A theory, and how it does on the examples.
struct Assessed {
    /// Grouped by predicate.
    std::vector<InducedClause> clauses;
    /// `Name/Arity` of each recursive predicate that needs a table to terminate.
    std::vector<Term> tabled;
    Confusion training;
    /// What the complete search made it cost, with its errors.
    double cost = 0;
};

struct Statistics {
    /// The conditions, clauses and programs that were run on examples.
    std::size_t hypotheses = 0;
    /// The complete search's look-ups.
    std::size_t work = 0;
    /// On the clock: in all, and until the theory was found.
    double seconds = 0;
    double seconds_to_best = 0;
};

struct Induced : Assessed {
    Standing standing = Standing::best_so_far;
    Ending ending = Ending::exhausted;
    /// What the bias allows and the search left out, in words.
    std::vector<std::string> omissions;
    /// The best first.
    std::vector<Assessed> runners_up;
    Statistics statistics;
    std::vector<std::string> warnings;
};

[[nodiscard]] Induced induce(const Induction& problem, Prover& background,
                             const InduceOptions& options);

/// How the theory does on other examples, perhaps with another background.
[[nodiscard]] Confusion test_theory(const Assessed& theory, std::span<const Term> positives,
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
