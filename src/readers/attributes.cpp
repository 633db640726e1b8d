#include "readers/attributes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_set>
#include <utility>

#include "readers/cells.hpp"
#include "readers/columns.hpp"
#include "readers/names.hpp"
#include "readers/text.hpp"

namespace tacit::readers {
namespace {

using logic::Term;

/// `Cost Center` is `cost_center`. A heading that is already a Prolog name stays as it is.
std::string predicate_name(std::string_view heading) {
    if (is_among(heading_key(heading), "isa isan")) return "is_a";
    heading = trimmed(heading);
    const bool is_name =
        !heading.empty() && std::islower(static_cast<unsigned char>(heading[0])) != 0;
    std::string name;
    for (const char c : is_name ? std::string(heading) : folded(heading)) {
        if ((c & 0x80) != 0 || std::isalnum(c) != 0) {
            name += c;
        } else if (!name.empty() && name.back() != '_') {
            name += '_';
        }
    }
    if (name.ends_with('_')) name.pop_back();
    return name;
}

std::vector<std::string_view> values_in(std::string_view cell, std::string_view separators) {
    std::vector<std::string_view> values;
    while (!cell.empty()) {
        const std::string_view value = cell.substr(0, cell.find_first_of(separators));
        cell.remove_prefix(std::min(value.size() + 1, cell.size()));
        if (!trimmed(value).empty()) values.push_back(trimmed(value));
    }
    return values;
}

/// Two people whose department is `NULL` are not in the same one.
bool marks_no_value(std::string_view value) {
    return is_among(value, "NULL null \\N N/A n/a #N/A NaN -");
}

class AttributeTable {
public:
    explicit AttributeTable(const Table& table) : table_(table), facts_{{}, table.warnings} {
        NameColumn names(table, facts_.warnings);
        for (std::size_t row = 0; row < table.rows(); ++row) {
            const std::string_view entity = table.cell(row, 0);
            if (entity.empty() || marks_no_value(entity)) {
                throw logic::InputError(table.where(row),
                                        "the first column must name what the row is about");
            }
            entities_.push_back(names.name(entity, row));
        }
    }

    void add_members(const std::string& name) {
        for (const Term entity : entities_) add(Term::compound(name, {entity}));
    }

    void add_column(std::size_t column, const std::string& name) {
        const bool classes = name == "is_a";
        NameColumn names(table_, facts_.warnings);
        bool any = false;
        for (std::size_t row = 0; row < table_.rows(); ++row) {
            for (const auto text :
                 values_in(table_.cell(row, column), classes ? ";|\n," : ";|\n")) {
                if (marks_no_value(text)) continue;
                const Term fact = Term::compound(name, {entities_[row], value(text, row, names)});
                any = true;
                if (classes) {
                    edges_[table_.line(row)] += to_string(fact) + ". ";
                } else {
                    add(fact);
                }
            }
        }
        if (!any && !classes)
            facts_.text += fmt::format(":- dynamic(({})/2).\n", to_string(Term::atom(name)));
        if (!classes) warn_of_commas(column);
        warn_if_key(column);
    }

    void ignore_column(std::size_t column) {
        for (std::size_t row = 0; row < table_.rows(); ++row) {
            if (table_.cell(row, column).empty()) continue;
            facts_.warnings.push_back(
                {table_.where(row),
                 fmt::format("ignoring column {}, which has no heading", column + 1)});
            return;
        }
    }

    AttributeFacts facts() && {
        std::string lines;
        for (std::size_t line = 1; const auto& [number, text] : edges_) {
            lines.append(number - std::exchange(line, number), '\n');
            lines += text;
        }
        facts_.text.insert(0, lines + '\n');
        return std::move(facts_);
    }

private:
    void add(Term fact) {
        if (seen_.insert(fact).second) facts_.text += to_string(fact) + ".\n";
    }

    /// Undoes what a spreadsheet does to `true` and, where commas are free for it, to `1.5`.
    Term value(std::string_view text, std::size_t row, NameColumn& names) const {
        if (text == "TRUE" || text == "FALSE") return Term::atom(lower_case(text));
        const std::size_t comma = text.find(',');
        if (table_.separator() == ';' && comma != std::string_view::npos) {
            std::string pointed(text);
            pointed[comma] = '.';
            if (const Term number = name_of(pointed); number.is_number()) return number;
        }
        return names.name(text, row);
    }

    [[nodiscard]] bool has_repeats(std::size_t column) const {
        std::unordered_set<std::string_view> cells;
        for (std::size_t row = 0; row < table_.rows(); ++row)
            cells.insert(table_.cell(row, column));
        return cells.size() < table_.rows();
    }

    void warn_if_key(std::size_t column) {
        const std::string_view heading = table_.heading(column);
        const bool names = is_among(heading_key(heading), "name id") ||
                           column_named(heading) == Column::subject ||
                           column_named(heading) == Column::resource;
        if (!names || has_repeats(column) || !has_repeats(0)) return;
        facts_.warnings.push_back(
            {table_.header(),
             fmt::format(
                 "taking each row to be about its {}; if it is about its {}, put that column first",
                 cited(table_.heading(0)), cited(heading))});
    }

    /// `Smith, John` is a name, but `1,200` and `sales, legal` may not be.
    void warn_of_commas(std::size_t column) {
        std::set<std::string_view> cells;
        for (std::size_t row = 0; row < table_.rows(); ++row)
            cells.insert(table_.cell(row, column));
        const auto is_value = [&](std::string_view part) {
            return cells.contains(part) || (table_.separator() != ';' && parse_decimal(part));
        };
        for (std::size_t row = 0; row < table_.rows(); ++row) {
            const std::string_view cell = table_.cell(row, column);
            if (cell.find(',') == std::string_view::npos) continue;
            if (std::ranges::none_of(values_in(cell, ","), is_value)) continue;
            facts_.warnings.push_back(
                {table_.where(row),
                 fmt::format("reading {} as one name; separate several values with semicolons, "
                             "and write numbers without commas",
                             cited(cell))});
            return;
        }
    }

    const Table& table_;
    AttributeFacts facts_;
    std::vector<Term> entities_;
    std::unordered_set<Term> seen_;
    /// By line.
    std::map<std::size_t, std::string> edges_;
};

}  // namespace

bool is_table_name(std::string_view file) {
    const std::string name = lower_case(file);
    return name.ends_with(".csv") || name.ends_with(".tsv");
}

AttributeFacts attribute_facts(const Table& table,
                               const std::function<bool(const std::string&, int)>& is_reserved) {
    const auto name_for = [&](std::size_t column, int arity) {
        const std::string name = predicate_name(table.heading(column));
        const bool is_classes = name == "is_a" && arity == 2;
        return name.empty() || is_classes || !is_reserved(name, arity) ? name : "has_" + name;
    };
    if (find_column(table, "decision") && find_column(table, "subject")) {
        throw logic::InputError(table.header(), "this is a table of decisions, not of attributes");
    }
    AttributeTable attributes(table);
    bool any = false;
    for (std::size_t column = 1; column < table.columns(); ++column) {
        const std::string name = name_for(column, 2);
        if (name.empty()) {
            attributes.ignore_column(column);
        } else {
            attributes.add_column(column, name);
            any = true;
        }
    }
    if (!any) {
        const std::string name = name_for(0, 1);
        if (name.empty()) throw logic::InputError(table.header(), "this row must name the columns");
        attributes.add_members(name);
    }
    return std::move(attributes).facts();
}

}  // namespace tacit::readers
