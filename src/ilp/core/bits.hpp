#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace tacit::ilp {

/// A set of example rows. Sets that are combined must have been made with the same size.
class Bits {
public:
    Bits() = default;
    /// The empty set over `size` rows.
    explicit Bits(std::size_t size) : words_((size + word_bits - 1) / word_bits) {}
    /// The rows from `first` up to, and not including, `last`.
    [[nodiscard]] static Bits range(std::size_t size, std::size_t first, std::size_t last);

    void set(std::size_t row) { words_[row / word_bits] |= Word{1} << (row % word_bits); }
    [[nodiscard]] bool test(std::size_t row) const {
        return ((words_[row / word_bits] >> (row % word_bits)) & 1U) != 0;
    }

    Bits& operator&=(const Bits& other);
    Bits& operator|=(const Bits& other);
    Bits& operator-=(const Bits& other);
    friend Bits operator&(Bits left, const Bits& right) { return std::move(left &= right); }
    friend Bits operator|(Bits left, const Bits& right) { return std::move(left |= right); }
    friend Bits operator-(Bits left, const Bits& right) { return std::move(left -= right); }
    friend bool operator==(const Bits&, const Bits&) = default;

    [[nodiscard]] std::size_t count() const;
    /// The size of the intersection.
    [[nodiscard]] std::size_t count_in(const Bits& other) const;
    [[nodiscard]] bool any() const;
    [[nodiscard]] bool intersects(const Bits& other) const;
    [[nodiscard]] std::vector<std::size_t> rows() const;
    [[nodiscard]] std::size_t hash() const;

private:
    friend class SparseBits;
    using Word = std::uint64_t;
    static constexpr std::size_t word_bits = 64;

    std::vector<Word> words_;
};

/// A set of rows that keeps only its occupied words, so that narrowing it gets ever cheaper.
class SparseBits {
public:
    SparseBits() = default;
    /// The rows in both sets.
    SparseBits(const Bits& left, const Bits& right);

    [[nodiscard]] SparseBits operator&(const Bits& other) const;
    [[nodiscard]] std::size_t count() const { return count_; }
    /// The size of the intersection. This is the search's innermost loop.
    [[nodiscard]] std::size_t count_in(const Bits& other) const;
    [[nodiscard]] std::size_t count_in_all(std::span<const Bits* const> others) const;
    /// The number of words that `count_in` reads.
    [[nodiscard]] std::size_t weight() const { return words_.size(); }
    [[nodiscard]] std::vector<std::size_t> rows() const;
    template <typename Visit>
    void for_each_row(Visit visit) const {
        for (std::size_t i = 0; i < words_.size(); ++i) {
            for (Bits::Word word = words_[i]; word != 0; word &= word - 1)
                visit(positions_[i] * Bits::word_bits + std::countr_zero(word));
        }
    }

private:
    std::vector<std::uint32_t> positions_;
    std::vector<Bits::Word> words_;
    std::size_t count_ = 0;
};

}  // namespace tacit::ilp
