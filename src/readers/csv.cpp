#include "readers/csv.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>

namespace tacit::readers {
namespace {

/// Whether a spreadsheet would evaluate `cell`, once any apostrophes before it were gone.
bool is_formula(std::string_view cell) {
    cell.remove_prefix(std::min(cell.find_first_not_of('\''), cell.size()));
    if (cell.starts_with('=') || cell.starts_with('@')) return true;
    return (cell.starts_with('+') || cell.starts_with('-')) &&
           cell.find_first_not_of("0123456789.eE-", 1) != std::string_view::npos;
}

unsigned char separator_of(std::string_view text) {
    const std::size_t start = std::min(text.find_first_not_of(" \n"), text.size());
    const std::size_t found = text.find_first_of(",;\t\n", start);
    return found == std::string_view::npos || text[found] == '\n' ? ',' : text[found];
}

}  // namespace

/// Feeds libcsv a line at a time, so that every row knows where it starts.
class Table::Parser {
public:
    Parser(Table& table, unsigned char separator) : table_(table) {
        csv_init(&csv_, CSV_STRICT | CSV_STRICT_FINI);
        csv_set_delim(&csv_, separator);
    }
    Parser(const Parser&) = delete;
    Parser& operator=(const Parser&) = delete;
    ~Parser() { csv_free(&csv_); }

    void parse(std::string_view text) {
        for (std::uint32_t number = 1; !text.empty(); ++number) {
            const std::string_view line = text.substr(0, text.find('\n'));
            text.remove_prefix(std::min(line.size() + 1, text.size()));
            if (start_ == 0) {
                if (line.find_first_not_of(" \t") == std::string_view::npos) continue;
                start_ = number;
            }
            if (!feed(line) || !feed("\n")) {
                fail(number,
                     "a quotation mark is out of place; a cell that holds one must be "
                     "quoted, with the mark doubled, as in \"say \"\"hi\"\"\"");
            }
            if (row_ended_) keep_row();
        }
        if (start_ != 0) fail(start_, "a quoted cell in this row is never closed");
    }

private:
    bool feed(std::string_view bytes) {
        const auto on_cell = [](void* cell, std::size_t size, void* self) {
            static_cast<Parser*>(self)->add_cell({static_cast<const char*>(cell), size});
        };
        const auto on_row = [](int, void* self) { static_cast<Parser*>(self)->row_ended_ = true; };
        return csv_parse(&csv_, bytes.data(), bytes.size(), on_cell, on_row, this) == bytes.size();
    }

    void add_cell(std::string_view cell) {
        if (cell.starts_with('\'') && is_formula(cell)) cell.remove_prefix(1);
        table_.text_ += cell;
        table_.bounds_.push_back(static_cast<std::uint32_t>(table_.text_.size()));
    }

    void keep_row() {
        auto& bounds = table_.bounds_;
        const std::size_t first = table_.lines_.size() * table_.columns_;
        const std::size_t cells = bounds.size() - 1 - first;
        if (bounds[first] != bounds.back()) {
            if (table_.lines_.empty()) table_.columns_ = cells;
            if (cells != table_.columns_) {
                fail(start_,
                     fmt::format("this row has {} cell{}, but the header on line {} has {}", cells,
                                 cells == 1 ? "" : "s", table_.lines_.front(), table_.columns_));
            }
            table_.lines_.push_back(start_);
        } else {
            bounds.resize(first + 1);
        }
        start_ = 0;
        row_ended_ = false;
    }

    [[noreturn]] void fail(std::size_t line, const std::string& message) const {
        throw logic::InputError({table_.file_, line}, message);
    }

    Table& table_;
    csv_parser csv_{};
    std::uint32_t start_ = 0;  ///< The first line of the row being read, or zero between rows.
    bool row_ended_ = false;
};

Table::Table(std::string_view text, std::string file) : file_(std::move(file)) {
    Parser(*this, separator_of(text)).parse(text);
    if (lines_.empty()) {
        throw logic::InputError({file_}, "it is empty; its first line should name the columns");
    }
}

void append_row(std::string& csv, std::span<const std::string_view> cells) {
    const auto special = [](char c) { return c == ',' || c == '"' || c == '\n' || c == '\t'; };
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
