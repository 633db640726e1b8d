#pragma once

#include "ilp/top_down/search_state.hpp"
#include "ilp/top_down/tabling.hpp"

namespace tacit::ilp {

/// A recursion may take a step for each part of an example, or count through a number in it.
[[nodiscard]] TablingLimits limits_of(const SearchState& state);

/// Up to 64 programs, to each of which the same clauses will be added.
struct ProgramBatch {
    void add(std::span<const Term> program, SearchState& state);
    [[nodiscard]] Worlds all() const { return every_world >> (max_worlds - clauses.size()); }

    std::vector<std::vector<Term>> clauses;
    std::vector<double> prices;
    Programs programs;
};

/// A recursive program that explains some of the first examples, and so may be worth adding to.
struct Seed {
    std::vector<Term> clauses;
    double price = 0;
    /// Which of them it entails, a bit each.
    std::uint64_t cover = 0;
    /// By how much it entails more positives than negatives.
    int merit = 0;
};

/// Runs programs side by side on the examples, the smallest first and the signs in turn. It drops
/// each as soon as it seems unable to be the best, and offers the rest to the incumbent.
class ProgramTester {
public:
    /// For each of the first examples, the programs that entail it.
    using Results = std::vector<Worlds>;

    explicit ProgramTester(SearchState& state);

    /// The first examples.
    [[nodiscard]] std::vector<Term> probes() const;
    /// The calls that the clauses alone make from each of the first few examples. There are none
    /// if they fault, or never get as far as a call.
    [[nodiscard]] std::vector<std::vector<Term>> calls_of(std::span<const Term> clauses);
    [[nodiscard]] bool recurs(std::span<const CompiledClause> clauses);

    [[nodiscard]] Results results(ProgramBatch& batch);
    /// A program must entail one of the first positives that it does not in the `baseline`.
    /// Returns those that did well on the first examples.
    std::vector<Seed> run(ProgramBatch& batch, std::span<const CompiledClause> added,
                          const Results& baseline);
    /// Runs each program on every example. One that faults, or that the settings do not accept,
    /// gives nothing.
    [[nodiscard]] std::vector<std::optional<Hypothesis>> measure(ProgramBatch& batch);

private:
    struct Example {
        Term atom;
        bool positive;
        double weight = 1;
    };
    struct Contender;

    [[nodiscard]] bool could_win(const Contender& contender, std::size_t seen) const;
    [[nodiscard]] bool is_acceptable(const Contender& contender) const;

    SearchState& state_;
    std::vector<Example> examples_;
    std::size_t probes_ = 0;
    Programs none_;
    Tabling model_;
};

}  // namespace tacit::ilp
