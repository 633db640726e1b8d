#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "policy/request.hpp"
#include "readers/csv.hpp"
#include "spacetime/zone.hpp"

namespace tacit::readers {

/// The term that a value in a table names: a number if it is spelt as Prolog writes that number,
/// as `1001` and `1.5` are, and otherwise the atom, as for `007`, `1.50` and `Location`.
[[nodiscard]] logic::Term name_of(std::string_view text);

/// The text that `name_of` turns into `name`.
[[nodiscard]] std::string text_of(logic::Term name);

/// The parts of a request, as columns and as flags.
inline constexpr std::array<std::string_view, 8> request_parts{
    "subject", "action", "target", "resource", "purpose", "time", "lat", "lon"};

/// A request as it was typed, in the order of `request_parts`. What is left out is empty.
using RequestText = std::array<std::string_view, request_parts.size()>;

/// `zone` places a time that has no offset. Throws logic::InputError without a place.
[[nodiscard]] policy::Request parse_request(const RequestText& text,
                                            const std::optional<spacetime::Zone>& zone);

struct TableOptions {
    std::optional<spacetime::Zone> zone;
    /// Values for the columns that the table lacks.
    std::array<std::string, request_parts.size()> defaults;
};

/// The column with this lower-case heading, in any case. Throws if there are two.
[[nodiscard]] std::optional<std::size_t> find_column(const Table& table, std::string_view heading);

/// A request for each row. Throws logic::InputError.
[[nodiscard]] std::vector<policy::Request> read_requests(const Table& table,
                                                         const TableOptions& options);

struct DecisionLog {
    std::vector<policy::Decision> decisions;
    /// Each UTC offset that a time carries, and where it first does.
    std::vector<std::pair<spacetime::Offset, logic::Location>> offsets;
    /// The named fields for which there is neither a column nor a default.
    std::vector<std::string_view> lacking;
    /// The headings that mean nothing to tacit.
    std::vector<std::string> ignored;
};

/// A decision for each row. Throws logic::InputError.
[[nodiscard]] DecisionLog read_decisions(const Table& table, const TableOptions& options);

/// What someone who learns from the log should know about the columns of its `file`.
[[nodiscard]] std::vector<logic::Diagnostic> column_warnings(const DecisionLog& log,
                                                             const std::string& file);

}  // namespace tacit::readers
