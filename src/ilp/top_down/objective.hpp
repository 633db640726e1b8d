#pragma once

#include <unordered_map>

#include "ilp/core/bits.hpp"
#include "ilp/top_down/session.hpp"

namespace tacit::ilp {

/// The literals in the clauses, with their heads.
[[nodiscard]] std::size_t size_of(std::span<const Term> clauses);

/// The literals that it takes to move goals into an invented predicate: a call and a head.
inline constexpr std::size_t invention_size = 2;

/// What it costs to get each example of one sign wrong.
class Weights {
public:
    /// One each.
    explicit Weights(std::size_t count) : size_(count), total_(static_cast<double>(count)) {}
    Weights(std::span<const Term> atoms, bool positive, const ExampleWeight& weight);

    [[nodiscard]] std::size_t size() const { return size_; }
    /// Whether they are one each.
    [[nodiscard]] bool is_plain() const { return each_.empty(); }
    [[nodiscard]] double total() const { return total_; }
    [[nodiscard]] double heaviest() const { return heaviest_; }
    [[nodiscard]] double operator[](std::size_t row) const {
        return each_.empty() ? 1 : each_[row];
    }
    [[nodiscard]] Bits all() const { return Bits::range(size_, 0, size_); }
    [[nodiscard]] double of(const Bits& rows) const;
    /// Of the rows in both sets.
    [[nodiscard]] double of(const Bits& rows, const Bits& others) const;

private:
    std::size_t size_;
    double total_;
    double heaviest_ = 1;
    std::vector<double> each_;
};

/// Clauses for one predicate, with any that were invented for it, and what they get wrong.
struct Hypothesis {
    std::vector<Term> clauses;
    /// The weight of the positives that it does not entail.
    double misses = 0;
    /// That of the negatives that it entails or, if there are none, the number of the unlabelled
    /// instances.
    double leaks = 0;
};

/// The one score of the complete searches: the price of a hypothesis's clauses, and the weight of
/// its errors. Unless the problem says otherwise, each literal and each error counts as one.
class Objective {
public:
    /// With no negatives, each unlabelled instance stands for `sampling` others.
    Objective(std::span<const Term> positives, std::span<const Term> negatives, double sampling,
              const Session& session);

    [[nodiscard]] const Weights& positives() const { return positives_; }
    [[nodiscard]] const Weights& negatives() const { return negatives_; }
    /// Whether the problem gives weights or costs of its own.
    [[nodiscard]] bool is_given() const { return session_.weight || session_.cost; }
    /// Whether a clause's price is its number of literals.
    [[nodiscard]] bool counts_literals() const { return !session_.cost; }

    [[nodiscard]] double price(std::span<const Term> clauses);
    /// The least price of clauses with so many literals.
    [[nodiscard]] double least_price(std::size_t size) const {
        return counts_literals() ? static_cast<double>(size) : 0;
    }
    /// The description length, in literals, or the least that it can be.
    [[nodiscard]] double cost(const Hypothesis& hypothesis);
    [[nodiscard]] double least_cost(double price, double misses, double leaks) const;

    /// The time that asking for prices has taken, in look-ups.
    [[nodiscard]] std::size_t work() const;

private:
    const Session& session_;
    Weights positives_;
    Weights negatives_;
    double sampling_;
    std::unordered_map<Term, double> prices_;
};

/// The most literals that an exact theory may have, and be preferred to one of `size` literals that
/// makes so many errors. A longer one must be learning noise by heart.
[[nodiscard]] std::size_t longest_worth_having(std::size_t size, std::size_t errors,
                                               std::size_t examples);

}  // namespace tacit::ilp
