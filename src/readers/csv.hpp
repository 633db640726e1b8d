#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "logic/diagnostic.hpp"
#include "readers/header.hpp"

namespace tacit::readers {

struct CsvStyle {
    /// Helps to tell the header from a title.
    HeadingTest is_heading;
    /// Whether a row with too few or too many cells is made to fit, rather than refused.
    bool ragged = false;
    /// Whether quotation marks enclose cells.
    bool quoted = true;
};

/// A header, and rows with a cell for each of its columns.
class Table {
public:
    /// Reads CSV with commas, semicolons or tabs. A title, blank rows, repeats of the header and a
    /// last row of totals are left out. Throws logic::InputError, naming `file`.
    Table(std::string_view text, std::string file, const CsvStyle& style = {});

    /// A table with no rows yet.
    Table(const logic::Location& header, std::span<const std::string_view> headings);

    /// Missing cells are empty, and surplus ones dropped.
    void add_row(std::size_t line, std::span<const std::string_view> cells);

    [[nodiscard]] std::size_t columns() const { return columns_; }
    [[nodiscard]] std::size_t rows() const { return lines_.size() - 1; }
    [[nodiscard]] std::string_view heading(std::size_t column) const { return stored(column); }
    [[nodiscard]] std::string_view cell(std::size_t row, std::size_t column) const {
        return stored((row + 1) * columns_ + column);
    }
    /// Where the row starts.
    [[nodiscard]] logic::Location where(std::size_t row) const { return {file_, line(row)}; }
    [[nodiscard]] std::size_t line(std::size_t row) const { return lines_[row + 1]; }
    [[nodiscard]] logic::Location header() const { return {file_, lines_.front()}; }
    [[nodiscard]] char separator() const { return separator_; }

    /// How many cells the row had before it was made to fit.
    [[nodiscard]] std::size_t cells_written(std::size_t row) const;

    /// What was left out that the user may have meant to be read.
    std::vector<logic::Diagnostic> warnings;

private:
    [[nodiscard]] std::string_view stored(std::size_t index) const {
        return std::string_view(text_).substr(bounds_[index], bounds_[index + 1] - bounds_[index]);
    }
    [[nodiscard]] bool is_header(std::span<const std::string_view> cells) const;
    [[nodiscard]] bool fits(std::span<const std::string_view> cells) const;
    void drop_totals();

    std::string file_;
    char separator_ = ',';
    std::size_t columns_ = 0;
    std::string text_;
    std::vector<std::uint32_t> bounds_{0};
    std::vector<std::uint32_t> lines_;
    std::map<std::size_t, std::size_t> ragged_;
};

/// Appends a line of CSV. A cell that a spreadsheet would take for a formula gets a leading
/// apostrophe, which Table takes off again.
void append_row(std::string& csv, std::span<const std::string_view> cells);

}  // namespace tacit::readers
