#pragma once

#include <compare>
#include <cstddef>
#include <span>
#include <vector>

namespace tacit::ilp {

/// An example to be dealt into a fold. Equal cards are copies of one example.
struct Card {
    /// Every fold gets its share of each stratum.
    std::size_t stratum = 0;
    /// A hash, which shuffles the stratum.
    std::size_t key = 0;

    friend std::strong_ordering operator<=>(const Card&, const Card&) = default;
};

/// The fold of each card, for cross-validation. Copies stay together, and the order in which the
/// cards are given does not matter.
[[nodiscard]] std::vector<std::size_t> deal(std::span<const Card> cards, std::size_t folds);

}  // namespace tacit::ilp
