#include "readers/requests.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "readers/text.hpp"
#include "spacetime/timestamp.hpp"

namespace tacit::readers {
namespace {

using logic::InputError;
using logic::Term;

enum Part : std::size_t { time = policy::field_count, lat, lon };

template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
    Number value{};
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

/// Whether `text` is the lower-case `word`, apart from case and the spaces around it.
bool spells(std::string_view text, std::string_view word) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    return std::ranges::equal(text, word,
                              [](unsigned char c, char lower) { return std::tolower(c) == lower; });
}

double parse_degrees(const RequestText& text, Part part) {
    if (text[part].empty()) throw InputError({}, "a position needs both lat and lon");
    const bool plus = text[part].starts_with('+') && !text[part].starts_with("+-");
    const auto degrees = parse_number<double>(text[part].substr(plus ? 1 : 0));
    if (!degrees) {
        throw InputError({}, fmt::format("{} is \"{}\", not decimal degrees such as -79.948",
                                         request_parts[part], text[part]));
    }
    return *degrees;
}

spacetime::Instant parse_time(std::string_view text, const std::optional<spacetime::Zone>& zone) {
    const auto stamp = spacetime::parse_timestamp(text);
    if (!stamp) {
        throw InputError(
            {}, fmt::format("time is \"{}\", not a time such as 2025-03-04T08:00:00-05:00", text));
    }
    try {
        return spacetime::to_instant(*stamp, zone);
    } catch (const spacetime::AmbiguousTime& ambiguity) {
        throw InputError({}, ambiguity.what());
    }
}

policy::Effect parse_effect(std::string_view text, const logic::Location& where) {
    if (spells(text, "allow")) return policy::Effect::allow;
    if (spells(text, "deny")) return policy::Effect::deny;
    throw InputError(where, fmt::format("the decision is \"{}\", not allow or deny", text));
}

using Columns = std::array<std::optional<std::size_t>, request_parts.size()>;

Columns request_columns(const Table& table) {
    Columns columns;
    std::ranges::transform(request_parts, columns.begin(),
                           [&](std::string_view part) { return find_column(table, part); });
    if (columns == Columns()) {
        throw InputError(table.header(),
                         fmt::format("the first line must name the columns, from these: {}",
                                     fmt::join(request_parts, ", ")));
    }
    return columns;
}

void note_offsets(const Table& table, std::size_t column, DecisionLog& log) {
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const auto stamp = spacetime::parse_timestamp(table.cell(row, column));
        if (!stamp || !stamp->offset) continue;
        const auto same = [&](const auto& seen) { return seen.first == *stamp->offset; };
        if (std::ranges::none_of(log.offsets, same)) {
            log.offsets.emplace_back(*stamp->offset, table.where(row));
        }
    }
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

policy::Request parse_request(const RequestText& text, const std::optional<spacetime::Zone>& zone) {
    policy::Request request;
    for (std::size_t field = 0; field < policy::field_count; ++field) {
        if (!text[field].empty()) request.fields[field] = name_of(text[field]);
    }
    if (!text[time].empty()) request.context.time = parse_time(text[time], zone);
    if (!text[lat].empty() || !text[lon].empty()) {
        const spacetime::Position position{parse_degrees(text, lat), parse_degrees(text, lon)};
        if (const auto reason = fault(position)) throw InputError({}, std::string(*reason));
        request.context.position = position;
    }
    return request;
}

std::optional<std::size_t> find_column(const Table& table, std::string_view heading) {
    std::optional<std::size_t> found;
    for (std::size_t column = 0; column < table.columns(); ++column) {
        if (!spells(table.heading(column), heading)) continue;
        if (found)
            throw InputError(table.header(), fmt::format("two columns are named {}", heading));
        found = column;
    }
    return found;
}

std::vector<policy::Request> read_requests(const Table& table, const TableOptions& options) {
    const Columns columns = request_columns(table);
    std::vector<policy::Request> requests;
    requests.reserve(table.rows());
    for (std::size_t row = 0; row < table.rows(); ++row) {
        RequestText text;
        for (std::size_t part = 0; part < text.size(); ++part) {
            const auto column = columns[part];
            text[part] = column ? table.cell(row, *column) : options.defaults[part];
        }
        try {
            requests.push_back(parse_request(text, options.zone));
        } catch (const InputError& error) {
            throw InputError(table.where(row), error.what());
        }
    }
    return requests;
}

DecisionLog read_decisions(const Table& table, const TableOptions& options) {
    const Columns columns = request_columns(table);
    const auto effect = find_column(table, "decision");
    if (!effect) throw InputError(table.header(), "there is no decision column, of allow or deny");

    DecisionLog log;
    const auto requests = read_requests(table, options);
    log.decisions.reserve(requests.size());
    for (std::size_t row = 0; row < requests.size(); ++row) {
        const logic::Location where = table.where(row);
        log.decisions.push_back(
            {parse_effect(table.cell(row, *effect), where), requests[row], where});
    }
    if (const auto column = columns[time]) note_offsets(table, *column, log);
    for (std::size_t field = 0; field < policy::field_count; ++field) {
        if (columns[field] || !options.defaults[field].empty()) continue;
        log.lacking.push_back(request_parts[field]);
    }
    for (std::size_t column = 0; column < table.columns(); ++column) {
        if (column == *effect || std::ranges::count(columns, column) > 0) continue;
        if (!table.heading(column).empty()) log.ignored.emplace_back(table.heading(column));
    }
    return log;
}

std::vector<logic::Diagnostic> column_warnings(const DecisionLog& log, const std::string& file) {
    const logic::Location where{file};
    std::vector<logic::Diagnostic> warnings;
    if (!log.ignored.empty()) {
        warnings.push_back(
            {where, fmt::format("ignoring the column{} \"{}\"; tacit reads decision, {}",
                                log.ignored.size() == 1 ? "" : "s",
                                fmt::join(log.ignored, "\", \""), fmt::join(request_parts, ", "))});
    }
    if (!log.lacking.empty()) {
        warnings.push_back(
            {where, fmt::format("there is no {} column, so the rules will hold for any; "
                                "--default {}=NAME fills one",
                                fmt::join(log.lacking, " or "), log.lacking.front())});
    }
    return warnings;
}

}  // namespace tacit::readers
