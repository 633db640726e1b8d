#include "readers/request_attributes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "readers/cells.hpp"
#include "readers/text.hpp"

namespace tacit::readers {
namespace {

using logic::Term;

/// A number with a point or a signed exponent. `007` and `12e3` are more likely to be ids.
std::optional<Term> decimal_value(std::string_view text) {
    const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
    const bool is_padded = digits.size() > 1 && digits[0] == '0' && digits[1] != '.';
    if (is_padded || digits.find_first_of(".+-") == std::string_view::npos) return std::nullopt;
    const auto number = parse_number<double>(text);
    if (!number) return std::nullopt;
    const bool is_whole = std::trunc(*number) == *number && std::abs(*number) < 0x1p53;
    return is_whole ? Term::integer(static_cast<std::int64_t>(*number)) : Term::real(*number);
}

logic::InputError named_twice(const Table& table, std::string_view name) {
    return {table.header(), fmt::format("two columns are named {}", name)};
}

std::optional<std::size_t> column_for(const Table& table, const std::string& name) {
    const AttributeChoice choice{{name}};
    std::vector<std::size_t> alike;
    std::vector<std::size_t> same;
    for (std::size_t position = 0; position < table.columns(); ++position) {
        const std::string heading = visible(table.heading(position));
        if (choice.takes(heading)) (heading == name ? same : alike).push_back(position);
    }
    const std::vector<std::size_t>& found = same.empty() ? alike : same;
    if (found.size() > 1) throw named_twice(table, name);
    return found.empty() ? std::nullopt : std::optional(found.front());
}

}  // namespace

std::optional<Term> attribute_value(std::string_view text) {
    if (text.empty() || marks_no_value(text)) return std::nullopt;
    if (is_among(text, "TRUE True FALSE False")) return Term::atom(lower_case(text));
    const auto decimal = decimal_value(text);
    return decimal ? decimal : name_of(text);
}

Term parse_attributes(const std::map<std::string, std::string>& texts) {
    std::vector<policy::Attribute> attributes;
    for (const auto& [name, text] : texts) {
        if (const auto value = attribute_value(text))
            attributes.push_back({Term::atom(name), *value});
    }
    return policy::attribute_list(std::move(attributes));
}

AttributeColumns::AttributeColumns(const Table& table, const Columns& columns,
                                   const AttributeChoice& choice,
                                   std::vector<logic::Diagnostic>& warnings)
    : table_(table) {
    const auto add = [&](std::string_view text, std::size_t position) {
        const Term name = Term::atom(text);
        if (std::ranges::count(sources_, name, &Source::name) > 0) throw named_twice(table, text);
        sources_.push_back({name, position, NameColumn(table, warnings)});
    };
    std::vector<std::string> lacking;
    for (const std::string& name : choice.names) {
        if (const auto position = column_for(table, name)) {
            add(name, *position);
        } else {
            lacking.push_back(cited(name));
        }
    }
    if (!lacking.empty()) {
        const logic::Location file{table.header().file};
        warnings.push_back(
            {file, fmt::format("nothing here gives the attribute {}, so it is unknown",
                               fmt::join(lacking, " or "))});
    }
    for (std::size_t position = 0; choice.all && position < table.columns(); ++position) {
        const std::string heading = visible(table.heading(position));
        const bool is_answer = is_among(lower_case(heading), "decision rule ask explanation");
        if (heading.empty() || is_answer || columns.is_taken(position) || uses(position)) continue;
        add(heading, position);
    }
}

bool AttributeColumns::uses(std::size_t position) const {
    return std::ranges::count(sources_, position, &Source::position) > 0;
}

std::optional<Term> AttributeColumns::value(Source& source, std::size_t row) const {
    const std::string_view cell = table_.cell(row, source.position);
    std::string pointed(trimmed(cell));
    if (marks_no_value(pointed)) return std::nullopt;
    if (table_.separator() == ';') std::ranges::replace(pointed, ',', '.');
    if (const auto decimal = decimal_value(pointed)) return decimal;
    const auto name = source.values.name(cell, row);
    return name && !name->is_number() ? attribute_value(name->name()) : name;
}

Term AttributeColumns::at(std::size_t row) {
    std::vector<policy::Attribute> attributes;
    for (Source& source : sources_) {
        if (const auto found = value(source, row)) attributes.push_back({source.name, *found});
    }
    return policy::attribute_list(std::move(attributes));
}

}  // namespace tacit::readers
