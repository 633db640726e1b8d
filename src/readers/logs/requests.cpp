#include "readers/logs/requests.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "readers/io/cells.hpp"
#include "readers/logs/tables.hpp"
#include "readers/tables/effects.hpp"
#include "readers/tables/periods.hpp"
#include "readers/tables/request_attributes.hpp"

namespace tacit::readers {
namespace {

using enum Column;
using logic::Diagnostic;
using logic::InputError;
using policy::Effect;

double read_degrees(std::string_view text, std::string_view name, std::string_view hemispheres) {
    if (text.empty()) throw InputError({}, "a position needs both lat and lon");
    const auto degrees = parse_degrees(text, hemispheres);
    if (!degrees) {
        throw InputError(
            {}, fmt::format("{} is {}, not decimal degrees such as -79.948", name, cited(text)));
    }
    return *degrees;
}

std::optional<spacetime::Position> read_position(std::string_view north, std::string_view east) {
    if (north.empty() && east.empty()) return std::nullopt;
    const spacetime::Position position{read_degrees(north, "lat", "NS"),
                                       read_degrees(east, "lon", "EW")};
    if (const auto reason = fault(position)) throw InputError({}, std::string(*reason));
    return position;
}

spacetime::Timestamp read_stamp(const std::optional<WrittenTime>& written, std::string_view text) {
    if (written && written->day && written->clock) return written->stamp();
    if (!written) throw not_a_time("time", text);
    throw InputError({}, fmt::format("time is {}, which has no {}; add it, or leave the column "
                                     "out with --column time=",
                                     cited(text), written->day ? "time of day" : "date"));
}

Effect read_effect(std::string_view text, Sense sense) {
    if (const auto effect = parse_effect(text, sense)) return *effect;
    throw InputError({}, fmt::format("the decision is {}, not allow or deny", cited(text)));
}

/// Reads the part of a table's rows that decisions and requests share.
class RequestRows {
public:
    RequestRows(const Table& table, const Columns& columns, const TableOptions& options,
                std::vector<Diagnostic>& warnings)
        : table_(table),
          columns_(columns),
          options_(options),
          names_(policy::field_count, NameColumn(table, warnings)),
          attributes_(table, columns, options.attributes, warnings) {
        bool any = columns.has(from);
        for (std::size_t part = 0; part < request_parts.size(); ++part) {
            any = any || columns.has(static_cast<Column>(part));
        }
        if (!any && table.is_log()) {
            throw InputError(table.header(),
                             "no record gives a part of a request; say where they are, as in "
                             "--column subject=PATH");
        }
        if (!any) {
            throw InputError(table.header(),
                             fmt::format("the first line must name the columns, from these: {}; "
                                         "--column subject=HEADING names another",
                                         fmt::join(request_parts, ", ")));
        }
        std::ranges::copy(table.warnings, std::back_inserter(warnings));
    }

    /// Calls `use(row, request)` for each row, and places what either throws.
    template <typename Use>
    void for_each(Use use) {
        for (std::size_t row = 0; row < table_.rows(); ++row) {
            try {
                use(row, request(row));
            } catch (const InputError& error) {
                throw InputError(table_.where(row), error.what());
            } catch (const spacetime::AmbiguousTime& ambiguity) {
                throw InputError(table_.where(row), ambiguity.what());
            }
        }
    }

    void note(std::optional<spacetime::Offset> offset, std::size_t row) {
        const auto same = [&](const auto& seen) { return seen.first == offset; };
        if (offset && std::ranges::none_of(offsets, same)) {
            offsets.emplace_back(*offset, table_.where(row));
        }
    }

    decltype(DecisionLog::offsets) offsets;

private:
    policy::Request request(std::size_t row) {
        policy::Request request;
        for (std::size_t field = 0; field < policy::field_count; ++field) {
            const auto column = static_cast<Column>(field);
            const std::string_view text =
                columns_.has(column) ? columns_.cell(row, column) : options_.defaults[field];
            request.fields[field] = names_[field].name(text, row);
        }
        if (const std::string_view text = columns_.cell(row, Column::time); !text.empty()) {
            const spacetime::Timestamp stamp = read_stamp(columns_.time(row, Column::time), text);
            request.context.time = to_instant(stamp, options_.zone);
            note(stamp.offset, row);
        }
        request.context.position = read_position(columns_.cell(row, lat), columns_.cell(row, lon));
        request.attributes = attributes_.at(row);
        return request;
    }

    const Table& table_;
    const Columns& columns_;
    const TableOptions& options_;
    std::vector<NameColumn> names_;
    AttributeColumns attributes_;
};

void warn_of_unused(std::span<const std::string> headings, const Table& table,
                    std::string_view other_use, std::vector<Diagnostic>& warnings) {
    if (headings.empty()) return;
    const std::size_t shown = std::min<std::size_t>(headings.size(), 30);
    const logic::Location file{table.header().file};
    warnings.push_back(
        {file, fmt::format("ignoring the column{} {}{}; to use one, name it, as in --column "
                           "subject=HEADING{}",
                           headings.size() == 1 ? "" : "s", fmt::join(headings.first(shown), ", "),
                           shown < headings.size() ? " and more" : "", other_use)});
}

policy::FieldSet given_fields(const Columns& columns, const TableOptions& options) {
    policy::FieldSet given;
    for (std::size_t field = 0; field < policy::field_count; ++field) {
        given[field] = columns.has(static_cast<Column>(field)) || !options.defaults[field].empty();
    }
    return given;
}

std::vector<Diagnostic> omissions(const Table& table, policy::FieldSet given) {
    std::vector<std::string_view> lacking;
    for (std::size_t field = 0; field < policy::field_count; ++field) {
        if (!given[field]) lacking.push_back(request_parts[field]);
    }
    if (lacking.empty()) return {};
    const logic::Location file{table.header().file};
    return {{file, fmt::format("there is no {0} column, so rules from this file will hold for any "
                               "{0}; --default {1}=NAME fills the column",
                               fmt::join(lacking, " or "), lacking.front())}};
}

template <typename Item>
void move_all(std::vector<Item>& items, std::vector<Item>& to) {
    if (to.empty()) return to.swap(items);
    to.insert(to.end(), std::move_iterator(items.begin()), std::move_iterator(items.end()));
}

/// The first table has the warnings about files that were passed over.
std::vector<Table> read_tables(const std::string& path, const TableOptions& options) {
    TableReader reader(options);
    auto warnings = for_each_file(
        path, options.progress, [&](Source& source) { reader.read(source); }, looks_like_decisions);
    std::vector<Table> tables = std::move(reader).finish(path);
    move_all(warnings, tables.front().warnings);
    return tables;
}

Table only_table(std::vector<Table> tables) {
    if (tables.size() == 1) return std::move(tables.front());
    throw InputError(tables[1].header(),
                     fmt::format("a second table starts here, after that at {}; name just one",
                                 to_string(tables[0].header())));
}

}  // namespace

void DecisionLog::append(DecisionLog later) {
    if (!later.logged_times.empty()) logged_times.resize(decisions.size());
    move_all(later.logged_times, logged_times);
    move_all(later.target_changes, target_changes);
    move_all(later.decisions, decisions);
    given |= later.given;
    move_all(later.offsets, offsets);
    for (auto& [user, membership] : later.memberships) {
        Membership& known = memberships[user];
        if (membership.time >= known.time) known = std::move(membership);
    }
    move_all(later.warnings, warnings);
    move_all(later.omissions, omissions);
}

std::optional<spacetime::Instant> DecisionLog::time_of(std::size_t decision) const {
    const auto& own = decisions[decision].request.context.time;
    return own || decision >= logged_times.size() ? own : logged_times[decision];
}

std::set<std::string> DecisionLog::deleted_targets() const {
    std::set<std::string> deleted;
    for (const TargetChange& change : std::set(target_changes.begin(), target_changes.end())) {
        if (change.exists) {
            deleted.erase(change.target);
        } else {
            deleted.insert(change.target);
        }
    }
    return deleted;
}

policy::Request parse_request(const RequestText& text, const std::optional<spacetime::Zone>& zone,
                              std::optional<DateOrder> dates) {
    const auto part = [&](Column column) { return text[static_cast<std::size_t>(column)]; };
    policy::Request request;
    for (std::size_t field = 0; field < policy::field_count; ++field) {
        if (!text[field].empty()) request.fields[field] = name_of(text[field]);
    }
    if (const std::string_view when = part(Column::time); !when.empty()) {
        try {
            request.context.time =
                to_instant(read_stamp(parse_written_time(when, dates), when), zone);
        } catch (const spacetime::AmbiguousTime& ambiguity) {
            throw InputError({}, ambiguity.what());
        }
    }
    request.context.position = read_position(part(lat), part(lon));
    return request;
}

Table read_table(Source& source, const TableOptions& options) {
    TableReader reader(options);
    reader.read(source);
    return only_table(std::move(reader).finish(source.name()));
}

Table read_table(const std::string& path, const TableOptions& options) {
    return only_table(read_tables(path, options));
}

std::vector<policy::Request> read_requests(const Table& table, const TableOptions& options,
                                           std::vector<Diagnostic>& warnings) {
    const Columns columns(
        table, options, {subject, action, target, resource, purpose, Column::time, lat, lon, date});
    std::vector<policy::Request> requests;
    requests.reserve(table.rows());
    RequestRows(table, columns, options, warnings)
        .for_each(
            [&](std::size_t, const policy::Request& request) { requests.push_back(request); });
    warn_of_unused(columns.unused("decision rule explanation", options.attributes), table, "",
                   warnings);
    return requests;
}

DecisionLog read_decisions(const Table& table, const TableOptions& options) {
    const Columns columns(table, options,
                          {decision, subject, action, target, resource, purpose, Column::time, lat,
                           lon, date, from, to});
    DecisionLog log{.memberships = table.memberships};
    RequestRows rows(table, columns, options, log.warnings);
    const auto decided = columns.find(decision);
    if (!decided && !options.default_decision) {
        throw InputError(table.header(),
                         "there is no decision column, of allow or deny; --column "
                         "decision=HEADING names one, and --default decision=allow fills one");
    }
    const Sense sense = decided ? sense_of(table.heading(*decided)) : Sense::unclear;
    Periods periods(table, columns, options);
    log.decisions.reserve(table.rows());
    rows.for_each([&](std::size_t row, const policy::Request& request) {
        const Effect effect =
            decided ? read_effect(table.cell(row, *decided), sense) : *options.default_decision;
        log.decisions.push_back({effect, request, table.where(row)});
        for (const auto offset : periods.read(row, request)) rows.note(offset, row);
    });
    periods.divide(log.decisions);
    if (!columns.has(from)) log.logged_times = table.logged_times;
    log.target_changes = table.target_changes;
    log.offsets = std::move(rows.offsets);
    log.given = given_fields(columns, options);
    log.omissions = omissions(table, log.given);
    warn_of_unused(columns.unused("rule explanation", options.attributes), table,
                   ", or --attribute HEADING", log.warnings);
    return log;
}

DecisionLog read_decisions(std::vector<Table> tables, const TableOptions& options) {
    DecisionLog all;
    for (Table& table : tables) all.append(read_decisions(Table(std::move(table)), options));
    return all;
}

DecisionLog read_decisions_in(const std::string& path, const TableOptions& options) {
    return read_decisions(read_tables(path, options), options);
}

std::vector<Diagnostic> learning_warnings(const DecisionLog& log) {
    std::vector<Diagnostic> warnings = log.warnings;
    warnings.insert(warnings.end(), log.omissions.begin(), log.omissions.end());
    return warnings;
}

}  // namespace tacit::readers
