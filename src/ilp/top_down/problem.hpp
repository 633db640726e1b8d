#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ilp/core/mode.hpp"
#include "ilp/core/progress.hpp"
#include "ilp/core/prover.hpp"

namespace tacit::ilp {

/// A predicate to learn: a shape for its clauses' heads, and those for their bodies.
struct Target {
    Mode head;
    std::vector<Mode> body;
    /// Whether its clauses may call it.
    bool recursive = false;

    [[nodiscard]] bool has_outputs() const { return !head.slots_with(Mode::Role::output).empty(); }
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
    /// Whether they may call them under a negation.
    bool negation = false;
    /// Whether `body_length` and `variables` bound only each part of a body. Parts share no
    /// variable but the head's.
    bool joins = false;
    /// Whether to search on for the smallest theory even if the first answer is exact, or far from
    /// it.
    bool thorough = false;
};

using ClauseCheck = std::function<bool(Term clause)>;
/// Whether it holds of any of the programs.
using ProgramCheck = std::function<bool(std::span<const std::vector<Term>> programs)>;
/// What it costs to get the example wrong, in literals. It is above zero.
using ExampleWeight = std::function<double(Term atom, bool positive)>;
/// What the clause costs, in place of its number of literals. Adding a goal never lowers it.
using ClauseCost = std::function<double(Term clause)>;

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
    /// With either, the theory is simply the one that costs least.
    ExampleWeight weight;
    ClauseCost cost;
    /// What the problem asks for that is left out, as in "clauses that call parent/2".
    std::vector<std::string> omissions;
};

/// Why a search ended. The later ones leave more undone.
enum class Ending {
    exhausted,     ///< It had nothing left to try.
    settled,       ///< An exact theory stood for long enough.
    first_answer,  ///< Only bottom clauses were searched.
    work,
    memory,
    time,
};

struct InduceOptions {
    std::uint64_t seed = 0;
    /// Threads to use; zero for one a core.
    std::size_t jobs = 0;
    /// When it has passed, the best theory so far is the result. Without it or `work`, the search
    /// stops after an amount of work that suits the problem.
    std::optional<std::chrono::duration<double>> timeout;
    /// The most look-ups for the complete search, which count the same on any machine.
    std::optional<std::size_t> work;
    /// How many times longer than usual to look for a smaller theory, once one is exact.
    double patience = 1;
    /// How many of the next best theories to give. With any, the complete search always runs.
    std::size_t runners_up = 0;
    Progress progress;
};

}  // namespace tacit::ilp
