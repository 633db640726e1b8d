#include "readers/csv.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "readers/cells.hpp"
#include "readers/limits.hpp"
#include "readers/rows.hpp"

namespace tacit::readers {
namespace {

/// Whether a spreadsheet would evaluate `cell`, once any apostrophes and spaces before it were
/// gone.
bool is_formula(std::string_view cell) {
    while (!cell.empty() && (cell[0] == '\'' || static_cast<unsigned char>(cell[0]) <= ' ')) {
        cell.remove_prefix(1);
    }
    if (cell.starts_with('=') || cell.starts_with('@')) return true;
    return (cell.starts_with('+') || cell.starts_with('-')) && cell.size() > 1 &&
           !parse_decimal(cell);
}

std::span<const std::string_view> unescaped(std::vector<std::string_view>& cells) {
    for (std::string_view& cell : cells) {
        if (cell.starts_with('\'') && is_formula(cell)) cell.remove_prefix(1);
    }
    return cells;
}

std::string misfit(std::span<const std::string_view> cells, const Table& table) {
    std::string_view hint;
    if (cells.front().starts_with("```")) {
        hint = "; delete the code fence";
    } else if (cells.size() > table.columns() && table.separator() == ',') {
        hint = "; a cell with a comma in it, even a decimal comma, must be quoted";
    }
    return fmt::format("this row has {}, but the header on line {} has {}{}",
                       counted(cells.size(), "cell"), table.header().line, table.columns(), hint);
}

}  // namespace

Table::Table(std::string_view text, std::string file, const CsvStyle& style)
    : file_(std::move(file)) {
    const Header header = find_header(text, file_, style.is_heading);
    separator_ = header.separator;
    Rows reader(header.text, {file_, header.line}, separator_,
                style.quoted ? Quotes::strict : Quotes::none);
    if (!reader.next()) {
        throw logic::InputError({file_}, "it is empty; its first line should name the columns");
    }
    std::vector<std::string_view> cells = reader.cells();
    columns_ = cells.size();
    add_row(reader.line(), unescaped(cells));
    while (reader.next()) {
        cells = reader.cells();
        if (is_header(unescaped(cells))) continue;
        if (!fits(cells)) {
            if (!style.ragged)
                throw logic::InputError({file_, reader.line()}, misfit(cells, *this));
            ragged_.emplace(rows(), cells.size());
        }
        add_row(reader.line(), cells);
    }
    drop_totals();
}

Table::Table(const logic::Location& header, std::span<const std::string_view> headings)
    : file_(header.file), columns_(headings.size()) {
    add_row(header.line, headings);
}

void Table::add_row(std::size_t line, std::span<const std::string_view> cells) {
    for (std::size_t column = 0; column < columns_; ++column) {
        if (column < cells.size()) text_ += cells[column];
        bounds_.push_back(static_cast<std::uint32_t>(text_.size()));
    }
    if (text_.size() + bounds_.size() > limits::file_bytes + limits::columns) {
        throw logic::InputError({file_, line}, "the table is larger than 1 GB");
    }
    lines_.push_back(static_cast<std::uint32_t>(line));
}

std::size_t Table::cells_written(std::size_t row) const {
    const auto found = ragged_.find(row);
    return found == ragged_.end() ? columns_ : found->second;
}

/// With one column, a value may well be spelt like its heading.
bool Table::is_header(std::span<const std::string_view> cells) const {
    if (cells.size() != columns_ || columns_ == 1) return false;
    for (std::size_t column = 0; column < columns_; ++column) {
        if (cells[column] != heading(column)) return false;
    }
    return true;
}

/// Stray separators may end the header. At the end of a row, they may mean that a cell was split.
bool Table::fits(std::span<const std::string_view> cells) const {
    for (std::size_t column = cells.size(); column < columns_; ++column) {
        if (!heading(column).empty()) return false;
    }
    return cells.size() <= columns_;
}

void Table::drop_totals() {
    if (rows() < 2 || columns_ < 2) return;
    const std::size_t last = rows() - 1;
    bool labelled = false;
    for (std::size_t column = 0; column < columns_; ++column) {
        const std::string word = lower_case(cell(last, column));
        if (word.empty() || parse_decimal(word)) continue;
        if (labelled || !(is_among(word, "total totals total: sum") || word == "grand total")) {
            return;
        }
        labelled = true;
    }
    if (!labelled) return;
    warnings.push_back({where(last), "leaving out this row of totals"});
    lines_.pop_back();
    bounds_.resize(bounds_.size() - columns_);
    text_.resize(bounds_.back());
}

void append_row(std::string& csv, std::span<const std::string_view> cells) {
    const auto special = [](char c) {
        return c == ',' || c == ';' || c == '"' || static_cast<unsigned char>(c) < ' ';
    };
    for (const std::string_view cell : cells) {
        const bool quoted =
            std::ranges::any_of(cell, special) || cell.starts_with(' ') || cell.ends_with(' ');
        if (quoted) csv += '"';
        if (is_formula(cell)) csv += '\'';
        for (const char c : cell) {
            if (c == '"') csv += '"';
            csv += c;
        }
        if (quoted) csv += '"';
        csv += ',';
    }
    if (!cells.empty()) csv.back() = '\n';
}

}  // namespace tacit::readers
