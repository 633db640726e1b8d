#pragma once

#include <limits>

#include "ilp/definition.hpp"
#include "ilp/tabling.hpp"

namespace tacit::ilp {

/// A clause that a small program may have, and the bits that it takes to write.
struct Part : CompiledClause {
    double bits = 0;
    bool recursive = false;
};
using Program = std::vector<const Part*>;

[[nodiscard]] double bits_of(const Program& program);

/// Instances of a predicate's heads that are not examples, and how many each stands for.
struct Unlabelled {
    std::vector<Term> atoms;
    double weight = 1;
};

/// Draws a few thousand at most, in random order, from the values of the heads' types.
[[nodiscard]] Unlabelled draw_atoms(std::span<const Target> targets, std::span<const Term> examples,
                                    Database& database, std::uint64_t seed);

/// Gives whole programs for one predicate their description length:
///
///     bits(clauses) + bits(errors) + n * log2(instances entailed)
///
/// The last term, the size principle, counts only where there are no negatives.
class ProgramScorer {
public:
    static constexpr double hopeless = std::numeric_limits<double>::infinity();

    ProgramScorer(std::span<const Target> targets, std::span<const Term> positives,
                  std::span<const Term> negatives, const Session& session);

    [[nodiscard]] double clause_bits(Term clause) const;
    /// What the examples cost even under a perfect program.
    [[nodiscard]] double least_data_bits() const { return floor_; }

    /// The description length. It is `hopeless` if the program faults, breaks the settings, or
    /// seems from the first examples unable to come under `bound`.
    [[nodiscard]] double length(const Program& program, double bound);
    /// The description length of a theory whose clauses were vetted elsewhere.
    [[nodiscard]] double exact_length(const Program& program);

    /// A few of the positives that the program does not entail.
    [[nodiscard]] std::vector<Term> missed(const Program& program) const;
    [[nodiscard]] bool entails_any(const Program& program, std::span<const Term> atoms);

    /// The distinct calls that the clause alone makes from a few examples. There are none if it
    /// faults, or never gets as far as calling itself.
    [[nodiscard]] std::vector<Term> calls_of(const Part& recursive);
    /// A hash of the answers that the clause alone gives to the call; zero if there are none.
    [[nodiscard]] std::size_t behaviour(const Part& base, Term call);

    /// Table look-ups so far.
    [[nodiscard]] std::size_t work() const { return work_; }

private:
    struct Example {
        Term atom;
        bool positive;
    };

    void charge(const Tabling& model);
    double data_bits(Tabling& model, double allowance, bool strict) const;
    double size_bits(Tabling& model, double allowance) const;
    [[nodiscard]] bool is_acceptable(double hits, double leaks) const;

    const Settings& settings_;
    /// Shuffled, with the signs taking turns.
    std::vector<Example> examples_;
    double positives_;
    bool positives_only_;
    Unlabelled unlabelled_;
    double error_bits_;
    double goal_bits_;
    double floor_;
    TablingLimits limits_;
    tsl::robin_map<std::size_t, std::size_t> behaviours_;
    std::size_t work_ = 0;
};

}  // namespace tacit::ilp
