#include "ilp/core/bits.hpp"

#include <algorithm>
#include <array>

#include "logic/term.hpp"

// Baseline x86-64 has no instruction to count bits; choose a version when the program loads.
#if defined(__x86_64__) && defined(__GLIBC__)
#define TACIT_COUNTS_BITS __attribute__((target_clones("popcnt", "default")))
#else
#define TACIT_COUNTS_BITS
#endif

namespace tacit::ilp {
namespace {

TACIT_COUNTS_BITS std::size_t count_all(std::span<const std::uint64_t> words) {
    std::size_t count = 0;
    for (const std::uint64_t word : words) count += __builtin_popcountll(word);
    return count;
}

TACIT_COUNTS_BITS std::size_t count_both(std::span<const std::uint64_t> words,
                                         const std::uint64_t* others) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < words.size(); ++i)
        count += __builtin_popcountll(words[i] & others[i]);
    return count;
}

TACIT_COUNTS_BITS std::size_t count_common(std::span<const std::uint64_t> words,
                                           const std::uint32_t* positions,
                                           const std::uint64_t* dense) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < words.size(); ++i) {
        count += __builtin_popcountll(words[i] & dense[positions[i]]);
    }
    return count;
}

}  // namespace

Bits Bits::range(std::size_t size, std::size_t first, std::size_t last) {
    Bits bits(size);
    for (std::size_t row = first; row < last;) {
        const bool is_whole_word = row % word_bits == 0 && row + word_bits <= last;
        bits.words_[row / word_bits] |= is_whole_word ? ~Word{0} : Word{1} << (row % word_bits);
        row += is_whole_word ? word_bits : 1;
    }
    return bits;
}

Bits& Bits::operator&=(const Bits& other) {
    std::ranges::transform(words_, other.words_, words_.begin(), std::bit_and{});
    return *this;
}

Bits& Bits::operator|=(const Bits& other) {
    std::ranges::transform(words_, other.words_, words_.begin(), std::bit_or{});
    return *this;
}

Bits& Bits::operator-=(const Bits& other) {
    std::ranges::transform(words_, other.words_, words_.begin(),
                           [](Word kept, Word removed) { return kept & ~removed; });
    return *this;
}

std::size_t Bits::count() const {
    return count_all(words_);
}

std::size_t Bits::count_in(const Bits& other) const {
    return count_both(words_, other.words_.data());
}

bool Bits::any() const {
    return std::ranges::any_of(words_, [](Word word) { return word != 0; });
}

bool Bits::intersects(const Bits& other) const {
    for (std::size_t i = 0; i < std::min(words_.size(), other.words_.size()); ++i) {
        if ((words_[i] & other.words_[i]) != 0) return true;
    }
    return false;
}

std::vector<std::size_t> Bits::rows() const {
    std::vector<std::size_t> rows;
    for (std::size_t i = 0; i < words_.size(); ++i) {
        for (Word word = words_[i]; word != 0; word &= word - 1)
            rows.push_back(i * word_bits + std::countr_zero(word));
    }
    return rows;
}

std::size_t Bits::hash() const {
    std::size_t hash = 0;
    for (const Word word : words_) hash = logic::mix(hash, word);
    return hash;
}

SparseBits::SparseBits(const Bits& left, const Bits& right) {
    for (std::uint32_t i = 0; i < left.words_.size(); ++i) {
        if (const Bits::Word word = left.words_[i] & right.words_[i]; word != 0) {
            positions_.push_back(i);
            words_.push_back(word);
        }
    }
    count_ = count_all(words_);
}

SparseBits SparseBits::operator&(const Bits& other) const {
    SparseBits both = *this;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < words_.size(); ++i) {
        both.positions_[kept] = positions_[i];
        both.words_[kept] = words_[i] & other.words_[positions_[i]];
        kept += both.words_[kept] != 0 ? 1 : 0;
    }
    both.positions_.resize(kept);
    both.words_.resize(kept);
    both.count_ = count_all(both.words_);
    return both;
}

std::size_t SparseBits::count_in(const Bits& other) const {
    return count_common(words_, positions_.data(), other.words_.data());
}

std::size_t SparseBits::count_in_all(std::span<const Bits* const> others) const {
    constexpr std::size_t block_size = 64;
    std::array<Bits::Word, block_size> block;  // NOLINT(*-member-init): filled before it is read.
    std::size_t count = 0;
    for (std::size_t first = 0; first < words_.size(); first += block_size) {
        const std::size_t size = std::min(block_size, words_.size() - first);
        std::copy_n(&words_[first], size, block.begin());
        for (const Bits* other : others) {
            for (std::size_t i = 0; i < size; ++i) block[i] &= other->words_[positions_[first + i]];
        }
        count += count_all(std::span(block).first(size));
    }
    return count;
}

std::vector<std::size_t> SparseBits::rows() const {
    std::vector<std::size_t> rows;
    rows.reserve(count_);
    for_each_row([&](std::size_t row) { rows.push_back(row); });
    return rows;
}

}  // namespace tacit::ilp
