#include "workspace/records.hpp"

#include <fmt/format.h>
#include <tsl/robin_map.h>

#include <algorithm>
#include <bit>
#include <filesystem>

namespace tacit::workspace {
namespace {

using policy::Decision;
using policy::Effect;
using policy::field_count;

/// FNV-1a. Digests are stored, so it must never change.
class Digest {
public:
    void operator()(std::monostate) { add(0); }
    void operator()(double value) { (*this)(std::bit_cast<std::int64_t>(value)); }
    void operator()(std::int64_t value) {
        for (int shift = 0; shift < 64; shift += 8) add(static_cast<std::uint8_t>(value >> shift));
    }
    void operator()(std::string_view text) {
        for (const char byte : text) add(byte);
        add(0);
    }

    [[nodiscard]] std::int64_t value() const { return static_cast<std::int64_t>(state_); }

private:
    void add(std::uint8_t byte) { state_ = (state_ ^ byte) * 0x100000001b3U; }

    std::uint64_t state_ = 0xcbf29ce484222325U;
};

/// A decision as the columns `effect` to `lon`.
class Row {
public:
    explicit Row(const Decision& decision) {
        const auto& [fields, context] = decision.request;
        values_[0] = decision.effect == Effect::allow ? "allow" : "deny";
        for (std::size_t i = 0; i < field_count; ++i) {
            if (fields[i]) values_[1 + i] = names_[i] = readers::text_of(*fields[i]);
        }
        if (context.time) values_[6] = std::int64_t{context.time->time_since_epoch().count()};
        if (context.position) {
            values_[7] = context.position->lat;
            values_[8] = context.position->lon;
        }
    }
    Row(const Row&) = delete;
    Row& operator=(const Row&) = delete;

    [[nodiscard]] const std::array<Value, 9>& values() const { return values_; }

private:
    std::array<std::string, field_count> names_;
    std::array<Value, 9> values_;
};

/// Notes an import, and gives the number of its first decisions that were imported before.
std::size_t note_import(Database& database, std::span<const Decision> decisions,
                        std::string_view file) {
    Digest name;
    name(file);
    tsl::robin_map<std::int64_t, bool> has_this_name;
    Query imports(database, "SELECT digest, max(name = ?) FROM imports GROUP BY digest");
    for (bool more = imports.run({name.value()}); more; more = imports.next()) {
        has_this_name[imports.integer(0)] = imports.integer(1) != 0;
    }
    Digest digest;
    std::size_t known = 0;
    for (std::size_t count = 1; count <= decisions.size(); ++count) {
        const Row row(decisions[count - 1]);
        for (const Value& value : row.values()) std::visit(digest, value);
        const auto found = has_this_name.find(digest.value());
        if (found != has_this_name.end() && (found->second || count == decisions.size())) {
            known = count;
        }
    }
    Query(database, "INSERT OR IGNORE INTO imports VALUES (?, ?)")
        .run({name.value(), digest.value()});
    return known;
}

void record_zone(Database& database, const spacetime::Zone& zone) {
    Query(database, "INSERT OR IGNORE INTO zones VALUES (?)").run({zone.name()});
}

void record_decisions(Database& database, const readers::DecisionLog& log, std::string_view file,
                      Recorded& recorded) {
    const std::string name = file == "-" ? "" : std::filesystem::path(file).filename();
    const std::size_t old = name.empty() ? 0 : note_import(database, log.decisions, name);
    const std::int64_t batch = database.integer("SELECT ifnull(max(id), 0) + 1 FROM decisions");
    Query earlier(database,
                  "SELECT effect = ?1 FROM decisions WHERE ifnull(time, '') = ifnull(?7, '') "
                  "AND ifnull(subject, '') = ifnull(?2, '') "
                  "AND ifnull(action, '') = ifnull(?3, '') "
                  "AND ifnull(target, '') = ifnull(?4, '') "
                  "AND ifnull(resource, '') = ifnull(?5, '') "
                  "AND ifnull(purpose, '') = ifnull(?6, '') "
                  "AND ifnull(lat, '') = ifnull(?8, '') AND ifnull(lon, '') = ifnull(?9, '')");
    Query insert(database,
                 "REPLACE INTO decisions (effect, subject, action, target, resource, purpose, "
                 "time, lat, lon, file, line, batch, recorded) "
                 "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    std::array<Value, 13> values;
    values[11] = batch;
    values[12] = database.integer("SELECT unixepoch()");
    std::size_t count = 0;
    std::size_t overruled = 0;
    for (const Decision& decision : log.decisions) {
        const Row row(decision);
        const bool decided = earlier.run(row.values());
        const bool agrees = decided && earlier.integer(0) != 0;
        if (decided) earlier.next();
        if (++count <= old && decided) {
            ++recorded.known;
            overruled += agrees ? 0 : 1;
            continue;
        }
        ++(agrees ? recorded.known : decided ? recorded.reversed : recorded.added);
        std::ranges::copy(row.values(), values.begin());
        if (!name.empty()) {
            values[9] = name;
            values[10] = static_cast<std::int64_t>(decision.where.line);
        }
        insert.run(values);
    }
    if (overruled > 0) {
        const logic::Location where{std::string(file)};
        recorded.warnings.push_back(
            {where, fmt::format(
                        "this was recorded before, so later decisions still overrule {} of its own",
                        overruled)});
    }
    for (const auto& [offset, where] : log.offsets) record_zone(database, spacetime::Zone(offset));
}

void record_fixes(Database& database, std::span<const readers::Fix> fixes, Recorded& recorded) {
    constexpr std::string_view count = "SELECT count(*) FROM fixes";
    const std::int64_t before = database.integer(count);
    // A later export may show that a stay went on.
    Query insert(database,
                 "INSERT INTO fixes VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET "
                 "(lat, lon, accuracy, seconds) = (?2, ?3, ?4, ?5) WHERE ?5 > seconds");
    for (const readers::Fix& fix : fixes) {
        insert.run({std::int64_t{fix.time.time_since_epoch().count()}, fix.position.lat,
                    fix.position.lon, double{fix.accuracy}, std::int64_t{fix.seconds}});
    }
    const auto added = static_cast<std::size_t>(database.integer(count) - before);
    recorded.fixes += added;
    recorded.known += fixes.size() - added;
}

}  // namespace

Recorded record(Database& database, std::span<const Import> imports,
                const std::optional<spacetime::Zone>& zone) {
    Recorded recorded;
    const auto take = [&](const std::vector<logic::Diagnostic>& warnings) {
        recorded.warnings.insert(recorded.warnings.end(), warnings.begin(), warnings.end());
    };
    database.transact([&] {
        for (const auto& [file, contents] : imports) {
            if (const auto* const history = std::get_if<readers::History>(&contents)) {
                take(history->warnings);
                record_fixes(database, history->fixes, recorded);
            } else {
                const auto& log = std::get<readers::DecisionLog>(contents);
                take(learning_warnings(log));
                record_decisions(database, log, file, recorded);
            }
        }
        if (zone) record_zone(database, *zone);
    });
    return recorded;
}

}  // namespace tacit::workspace
