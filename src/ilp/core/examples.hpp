#pragma once

#include <map>
#include <span>
#include <vector>

#include "ilp/core/bits.hpp"
#include "logic/term.hpp"

namespace tacit::ilp {

using logic::Term;

/// A set of columns, one bit each.
using Columns = std::uint64_t;
inline constexpr std::size_t max_columns = 64;

/// Instances of a clause's head as a table, with a column for each variable of the head.
/// A cell that holds a variable is unknown.
class Examples {
public:
    /// Rows that agree on some columns, so that a condition on those columns is proved once a
    /// group.
    class Groups {
    public:
        [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
        [[nodiscard]] std::span<const std::uint32_t> operator[](std::size_t group) const {
            return std::span(rows_).subspan(starts_[group], starts_[group + 1] - starts_[group]);
        }

    private:
        friend class Examples;
        std::vector<std::uint32_t> starts_;
        std::vector<std::uint32_t> rows_;
    };

    /// `types` has the mode type of each column.
    explicit Examples(std::vector<Term> types) : types_(std::move(types)) {}

    void reserve(std::size_t rows) { cells_.reserve(rows * columns()); }
    void add(std::span<const Term> row);

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t columns() const { return types_.size(); }
    [[nodiscard]] std::span<const Term> types() const { return types_; }
    [[nodiscard]] std::span<const Term> operator[](std::size_t row) const {
        return std::span(cells_).subspan(row * columns(), columns());
    }

    /// Rows that are unknown in any of the columns are in no group.
    [[nodiscard]] const Groups& grouped_by(Columns columns);

private:
    std::vector<Term> types_;
    std::vector<Term> cells_;
    std::size_t size_ = 0;
    std::map<Columns, Groups> groups_;
};

/// What is known of each row. Rows in none of the sets are ignored.
struct Labels {
    Bits positive;
    Bits negative;
    /// A sample of the instances that are not examples, by which to measure how much a theory
    /// grants.
    Bits unlabelled;
};

}  // namespace tacit::ilp
