#include "readers/tables/csv.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "readers/io/cells.hpp"
#include "readers/io/limits.hpp"
#include "readers/tables/rows.hpp"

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

constexpr const char* too_large = "the table has more than 250 million cells, or 1 GB of text";

/// Counts them before any is kept, and the empty ones too.
void check_cells(std::string_view text, char separator, bool has_quotes, logic::Location where) {
    if (text.size() <= limits::cells) return;
    bool is_quoted = false;
    for (std::size_t cells = 0; !text.empty(); ++where.line) {
        const std::string_view line = take_line(text);
        for (const char c : line) {
            is_quoted ^= has_quotes && c == '"';
            cells += c == separator && !is_quoted ? 1 : 0;
        }
        cells += line.empty() || is_quoted ? 0 : 1;
        if (cells > limits::cells) throw logic::InputError(where, too_large);
    }
}

}  // namespace

Table::Table(std::string_view text, const std::string& file, const CsvStyle& style) {
    const Header header = find_header(text, file, style.is_heading);
    separator_ = header.separator;
    check_cells(header.text, separator_, style.quoted, {file, header.line});
    Rows reader(header.text, {file, header.line}, separator_,
                style.quoted ? Quotes::strict : Quotes::none);
    if (!reader.next()) {
        throw logic::InputError({file}, "it is empty; its first line should name the columns");
    }
    header_ = {file, reader.line()};
    text_.reserve(header.text.size());
    std::vector<std::string_view> cells = reader.cells();
    for (const std::string_view heading : unescaped(cells)) add_column(heading, Role::usual);
    for (logic::Location where = header_; reader.next();) {
        where.line = reader.line();
        cells = reader.cells();
        if (is_header(unescaped(cells))) continue;
        if (!fits(cells)) {
            if (!style.mend) throw logic::InputError(where, misfit(cells, *this));
            ragged_.emplace(rows(), cells.size());
            style.mend(*this, cells);
        }
        add_row(where);
        for (std::size_t column = 0; column < std::min(columns(), cells.size()); ++column) {
            set(rows() - 1, column, cells[column]);
        }
    }
    drop_totals();
}

Table::Table(logic::Location header) : header_(std::move(header)), recent_(1U << 16U) {}

std::size_t Table::add_column(std::string_view heading, Role role) {
    columns_.push_back({store(heading), role});
    return columns_.size() - 1;
}

void Table::add_row(const logic::Location& where) {
    if (files_.empty() || files_.rbegin()->second != where.file) files_.emplace(rows(), where.file);
    lines_.push_back(static_cast<std::uint32_t>(where.line));
}

void Table::set(std::size_t row, std::size_t column, std::string_view text) {
    std::vector<Span>& cells = columns_[column].cells;
    if (row >= cells.size()) {
        if (text.empty()) return;
        cell_count_ += row + 1 - cells.size();
        if (cell_count_ > limits::cells || text_.size() > limits::file_bytes)
            throw logic::InputError(where(row), too_large);
        cells.resize(row + 1);
    }
    cells[row] = store(text);
}

Table::Span Table::store(std::string_view text) {
    Span own;
    Span& span = is_log() ? recent_[std::hash<std::string_view>()(text) % recent_.size()] : own;
    if (stored(span) != text) {
        span = {static_cast<std::uint32_t>(text_.size()), static_cast<std::uint32_t>(text.size())};
        text_ += text;
    }
    return span;
}

logic::Location Table::where(std::size_t row) const {
    return {std::prev(files_.upper_bound(row))->second, line(row)};
}

std::size_t Table::cells_written(std::size_t row) const {
    const auto found = ragged_.find(row);
    return found == ragged_.end() ? columns() : found->second;
}

/// With one column, a value may well be spelt like its heading.
bool Table::is_header(std::span<const std::string_view> cells) const {
    if (cells.size() != columns() || columns() == 1) return false;
    for (std::size_t column = 0; column < columns(); ++column) {
        if (cells[column] != heading(column)) return false;
    }
    return true;
}

/// Stray separators may end the header. At the end of a row, they may mean that a cell was split.
bool Table::fits(std::span<const std::string_view> cells) const {
    for (std::size_t column = cells.size(); column < columns(); ++column) {
        if (!heading(column).empty()) return false;
    }
    return cells.size() <= columns();
}

void Table::drop_totals() {
    if (rows() < 2 || columns() < 2) return;
    const std::size_t last = rows() - 1;
    bool labelled = false;
    for (std::size_t column = 0; column < columns(); ++column) {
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
