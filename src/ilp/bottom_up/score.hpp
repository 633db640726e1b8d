#pragma once

#include "ilp/bottom_up/conditions.hpp"

namespace tacit::ilp {

/// The description length of a theory and of the examples given the theory. Shorter is better:
///
///     penalty * bits(rules) + miss * missed positives + leak * covered negatives
///         + size_weight * log2(binomial(size, n))
///
/// The last term is the size principle: the bits to say which n of the `size` instances that are
/// granted are the positives. It charges a theory for what it grants without evidence.
struct Score {
    double miss = 1;
    double leak = 1;
    double penalty = 1;
    /// What a rule costs apart from its conditions.
    double rule_bits = 1;
    /// The weight of the last term.
    double size_weight = 0;
    /// How many instances each unlabelled row stands for.
    double unlabelled_weight = 1;

    /// The bits that the examples take to describe, given a theory that grants these rows.
    [[nodiscard]] double data_bits(const Labels& labels, const Bits& granted) const;
    /// The same from counts: of all the positives, and of the rows of each kind that are granted.
    [[nodiscard]] double data_bits(double examples, double positives, double negatives,
                                   double unlabelled) const;

    friend bool operator==(const Score&, const Score&) = default;
};

/// Costs that differ by less than this differ by rounding.
inline constexpr double negligible = 1e-6;

/// Rows counted by what they are to a clause: a rule wants the positives, an exception the
/// negatives.
struct Tally {
    std::size_t wanted = 0;
    std::size_t unwanted = 0;
    std::size_t unlabelled = 0;

    friend bool operator==(const Tally&, const Tally&) = default;
};

/// Rows, split as a `Tally` counts them.
struct Cover {
    SparseBits wanted;
    SparseBits unwanted;
    SparseBits unlabelled;

    [[nodiscard]] Cover operator&(const Bits& rows) const {
        return {wanted & rows, unwanted & rows, unlabelled & rows};
    }
    [[nodiscard]] Tally tally() const {
        return {wanted.count(), unwanted.count(), unlabelled.count()};
    }
    [[nodiscard]] Tally tally_in(const Bits& rows) const {
        return {wanted.count_in(rows), unwanted.count_in(rows), unlabelled.count_in(rows)};
    }
};

/// What one more clause could do for a theory.
class Opening {
public:
    /// The theory grants `granted`, and the clause would change that for the `open` rows it covers.
    Opening(const Score& score, const Labels& labels, Sense sense, const Bits& granted,
            const Bits& open);

    [[nodiscard]] Sense sense() const { return sense_; }
    [[nodiscard]] const Cover& open() const { return open_; }
    [[nodiscard]] const Bits& open_rows() const { return open_rows_; }
    /// The open rows that the body covers.
    [[nodiscard]] Cover cover(const Body& body, const Conditions& conditions) const;
    [[nodiscard]] Tally tally(const Body& body, const Conditions& conditions) const;
    /// Adds the row to the tally if it is open.
    void count(std::size_t row, Tally& tally) const;

    /// The bits saved by a clause that covers these open rows and whose conditions cost `bits`.
    [[nodiscard]] double gain(const Tally& covered, double bits) const;
    [[nodiscard]] double gain(const Body& body, const Conditions& conditions) const;
    /// The most that any specialisation of a clause could gain.
    [[nodiscard]] double best_gain(std::size_t wanted, double bits) const;
    /// How good a start a clause is for further conditions: its information gain.
    [[nodiscard]] double promise(const Tally& covered) const;

    /// The opening as it would be if exceptions could carve most of the unwanted rows away.
    [[nodiscard]] Opening lenient() const;
    /// What an exception could do for a rule that covers these of the open rows.
    [[nodiscard]] Opening for_exceptions(const Bits& covered) const;

private:
    [[nodiscard]] double precision(const Tally& covered) const;

    Score score_;
    const Labels* labels_;
    Sense sense_;
    Bits granted_;
    Bits open_rows_;
    Cover open_;
    double examples_;
    double positives_;
    double negatives_;
    double unlabelled_;
    double data_bits_;
    double base_precision_;
};

}  // namespace tacit::ilp
