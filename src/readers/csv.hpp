#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "logic/diagnostic.hpp"

namespace tacit::readers {

/// A CSV file: a header, and rows with a cell for each of its columns.
class Table {
public:
    /// Cells are separated by whichever of comma, semicolon and tab comes first. Blank rows are
    /// skipped, and unquoted cells trimmed. Throws logic::InputError, naming `file`.
    Table(std::string_view text, std::string file);

    [[nodiscard]] std::size_t columns() const { return columns_; }
    [[nodiscard]] std::size_t rows() const { return lines_.size() - 1; }
    [[nodiscard]] std::string_view heading(std::size_t column) const { return stored(column); }
    [[nodiscard]] std::string_view cell(std::size_t row, std::size_t column) const {
        return stored((row + 1) * columns_ + column);
    }
    /// Where the row starts.
    [[nodiscard]] logic::Location where(std::size_t row) const { return {file_, lines_[row + 1]}; }
    [[nodiscard]] logic::Location header() const { return {file_, lines_.front()}; }

private:
    class Parser;

    [[nodiscard]] std::string_view stored(std::size_t index) const {
        return std::string_view(text_).substr(bounds_[index], bounds_[index + 1] - bounds_[index]);
    }

    std::string file_;
    std::size_t columns_ = 0;
    std::string text_;
    std::vector<std::uint32_t> bounds_{0};
    std::vector<std::uint32_t> lines_;
};

/// Appends a line of CSV. A cell that a spreadsheet would take for a formula gets a leading
/// apostrophe, which Table takes off again.
void append_row(std::string& csv, std::span<const std::string_view> cells);

}  // namespace tacit::readers
