#include "readers/names.hpp"

#include <fmt/format.h>

#include "readers/cells.hpp"
#include "readers/text.hpp"

namespace tacit::readers {
namespace {

using logic::Term;

/// As `1.23457E+15`, which stands for every long number that starts with those digits.
bool is_rounded_number(std::string_view text) {
    return text.find("E+") != std::string_view::npos && text.find_first_of(".,") == 1 &&
           parse_decimal(text);
}

bool is_spreadsheet_error(std::string_view text) {
    return text.starts_with('#') && is_among(text, "#REF! #VALUE! #NAME? #DIV/0! #NUM! #NULL!");
}

}  // namespace

Term name_of(std::string_view text) {
    if (const auto whole = parse_number<std::int64_t>(text)) {
        return fmt::to_string(*whole) == text ? Term::integer(*whole) : Term::atom(text);
    }
    // Beyond these bounds Prolog writes an exponent, or more digits than were typed.
    const bool decimal = text.size() <= 16 && text.find('.') != std::string_view::npos &&
                         text.find('e') == std::string_view::npos;
    if (const auto real = decimal ? parse_number<double>(text) : std::nullopt) {
        if (text_of(Term::real(*real)) == text) return Term::real(*real);
    }
    return Term::atom(composed(std::string(text)));
}

std::string text_of(Term name) {
    return name.kind() == Term::Kind::atom ? std::string(name.name()) : to_string(name);
}

Term NameColumn::name(std::string_view text, std::size_t row) {
    if (const auto known = names_.find(text); known != names_.end()) return known->second;
    if (is_rounded_number(text) || is_spreadsheet_error(text)) {
        throw logic::InputError(
            table_->where(row),
            fmt::format("a spreadsheet has put {} in place of a name; restore the name, and "
                        "format its column as text",
                        cited(text)));
    }
    if (!warned_) {
        std::string_view plain = trimmed(text);
        if (plain.ends_with('.')) plain.remove_suffix(1);
        const auto [earlier, is_new] = lookalikes_.try_emplace(folded(plain), text, row);
        const auto [other, other_row] = earlier->second;
        warned_ = !is_new;
        if (warned_) {
            warnings_->push_back(
                {table_->where(row),
                 fmt::format("{} is a different name from {} on line {}; spell them alike if "
                             "they are one",
                             cited(text), cited(other), table_->line(other_row))});
        }
    }
    return names_.emplace(text, name_of(text)).first->second;
}

}  // namespace tacit::readers
