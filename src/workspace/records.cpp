#include "workspace/records.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <filesystem>
#include <set>

#include "readers/io/cells.hpp"
#include "workspace/circle_answers.hpp"
#include "workspace/stored_attributes.hpp"

namespace tacit::workspace {
namespace {

namespace fs = std::filesystem;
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

/// A decision as the columns `effect` to `lon`, and `attributes`.
class Row {
public:
    explicit Row(const Decision& decision) {
        const auto& [fields, context, attributes] = decision.request;
        values_[0] = decision.effect == Effect::allow ? "allow" : "deny";
        for (std::size_t i = 0; i < field_count; ++i) {
            if (fields[i]) values_[1 + i] = names_[i] = readers::text_of(*fields[i]);
        }
        if (context.time) values_[6] = std::int64_t{context.time->time_since_epoch().count()};
        if (context.position) {
            values_[7] = context.position->lat;
            values_[8] = context.position->lon;
        }
        if (attributes != logic::Term()) values_[9] = attributes_ = attributes_json(attributes);
    }
    Row(const Row&) = delete;
    Row& operator=(const Row&) = delete;

    [[nodiscard]] std::span<const Value> values() const { return values_; }
    /// Those that a file's digest is made of.
    [[nodiscard]] std::span<const Value> digested() const {
        return values().first(attributes_.empty() ? 9 : 10);
    }

private:
    std::array<std::string, field_count> names_;
    std::string attributes_;
    std::array<Value, 10> values_;
};

/// How many of a file's first decisions were imported before.
struct Precedent {
    /// From this very file, when it was last recorded.
    std::size_t same = 0;
    /// From a file of its name, or from one that held just what it holds.
    std::size_t alike = 0;
    /// From any file.
    std::size_t any = 0;
};

std::int64_t digest_of(std::string_view text) {
    Digest digest;
    digest(text);
    return digest.value();
}

/// A forgotten decision is among the imports, with 0 for a name. `values` are those of a Row.
std::int64_t erasure_digest(std::string_view effect, std::span<const Value> values) {
    Digest digest;
    digest("forgotten");
    digest(effect);
    for (const Value& value : values.subspan(1)) std::visit(digest, value);
    return digest.value();
}

/// A last word that denies what was forgotten as allowed is a change of mind, and so is new.
bool is_forgotten(Query& erasures, const Row& row, bool is_last_denial) {
    const bool found =
        erasures.run({erasure_digest("deny", row.values()),
                      is_last_denial ? Value() : erasure_digest("allow", row.values())});
    if (found) erasures.next();
    return found;
}

Precedent note_import(Database& database, std::span<const Decision> decisions,
                      const fs::path& file) {
    const Value name = digest_of(file.filename().string());
    const Value folder = digest_of(fs::absolute(file).lexically_normal().parent_path().string());
    Query imports(database,
                  "SELECT max(name = ?2 AND ifnull(folder, ?3) = ?3), max(name = ?2) FROM imports "
                  "WHERE digest = ?1 GROUP BY digest");
    Digest digest;
    Precedent precedent;
    for (std::size_t count = 1; count <= decisions.size(); ++count) {
        const Row row(decisions[count - 1]);
        for (const Value& value : row.digested()) std::visit(digest, value);
        if (!imports.run({digest.value(), name, folder})) continue;
        if (imports.integer(0) != 0) precedent.same = count;
        if (imports.integer(1) != 0 || count == decisions.size()) precedent.alike = count;
        precedent.any = count;
        imports.next();
    }
    Query(database, "UPDATE imports SET folder = 0 WHERE name = ?1 AND ifnull(folder, ?2) = ?2")
        .run({name, folder});
    Query(database, "REPLACE INTO imports VALUES (?, ?, ?)").run({name, digest.value(), folder});
    return precedent;
}

/// Whether each decision is the last on its request.
std::vector<bool> last_words(std::span<const Decision> decisions) {
    const auto by_request = [](const Decision* a, const Decision* b) {
        return a->request < b->request;
    };
    std::set<const Decision*, decltype(by_request)> later;
    std::vector<bool> is_last(decisions.size());
    for (std::size_t i = decisions.size(); i-- > 0;)
        is_last[i] = later.insert(&decisions[i]).second;
    return is_last;
}

void warn_of_forgotten(std::size_t count, std::string_view noun, const logic::Location& where,
                       Recorded& recorded) {
    if (count == 0) return;
    recorded.warnings.push_back(
        {where, fmt::format("leaving out {} that you had forgotten; --again records them",
                            readers::counted(count, noun))});
}

void record_zone(Database& database, const spacetime::Zone& zone) {
    Query(database, "INSERT OR IGNORE INTO zones VALUES (?)").run({zone.name()});
}

/// The decisions are all of one file, or of none.
void record_decisions(Database& database, std::span<const Decision> decisions,
                      const RecordOptions& options, Recorded& recorded) {
    const bool again = options.again;
    const std::string& file = decisions.front().where.file;
    const std::string name = file == "-" ? "" : fs::path(file).filename();
    Precedent old = name.empty() ? Precedent() : note_import(database, decisions, file);
    if (again) old = {};
    const bool may_be_forgotten =
        !again && !file.empty() &&
        database.integer("SELECT count(*) FROM imports WHERE name = 0") > 0;
    const std::vector<bool> is_last =
        last_words(decisions.first(old.alike > 0 || may_be_forgotten ? decisions.size() : 0));
    Query erasures(database, "SELECT 1 FROM imports WHERE name = 0 AND digest IN (?, ?) LIMIT 1");
    const std::int64_t batch = database.integer("SELECT ifnull(max(id), 0) + 1 FROM decisions");
    Query earlier(database,
                  "SELECT effect = ?1, iif((file, occasion) IS (?11, ?12), 0, id) FROM decisions "
                  "WHERE ifnull(time, '') = ifnull(?7, '') "
                  "AND ifnull(subject, '') = ifnull(?2, '') "
                  "AND ifnull(action, '') = ifnull(?3, '') "
                  "AND ifnull(target, '') = ifnull(?4, '') "
                  "AND ifnull(resource, '') = ifnull(?5, '') "
                  "AND ifnull(purpose, '') = ifnull(?6, '') "
                  "AND ifnull(lat, '') = ifnull(?8, '') AND ifnull(lon, '') = ifnull(?9, '') "
                  "AND ifnull(attributes, '') = ifnull(?10, '')");
    Query keep(database, "INSERT INTO replaced SELECT * FROM decisions WHERE id = ?");
    Query insert(database,
                 "REPLACE INTO decisions (effect, subject, action, target, resource, purpose, "
                 "time, lat, lon, attributes, file, occasion, line, batch, recorded) "
                 "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    std::array<Value, 15> values;
    if (!name.empty()) values[10] = name;
    if (options.occasion) values[11] = *options.occasion;
    values[13] = batch;
    values[14] = database.integer("SELECT unixepoch()");
    std::size_t overruled = 0;
    std::size_t forgotten = 0;
    for (std::size_t i = 0; i < decisions.size(); ++i) {
        const Decision& decision = decisions[i];
        const Row row(decision);
        std::ranges::copy(row.values(), values.begin());
        const bool decided = earlier.run(std::span(values).first(12));
        const bool agrees = decided && earlier.integer(0) != 0;
        const std::int64_t from_elsewhere = decided ? earlier.integer(1) : 0;
        if (decided) earlier.next();
        if (!decided &&
            (i < old.any ||
             (may_be_forgotten &&
              is_forgotten(erasures, row, is_last[i] && decision.effect == Effect::deny)))) {
            ++forgotten;
            continue;
        }
        if (i < old.alike &&
            (i < old.same || agrees || !is_last[i] || decision.effect == Effect::allow)) {
            ++recorded.known;
            if (!agrees && is_last[i]) ++overruled;
            continue;
        }
        ++(agrees ? recorded.known : decided ? recorded.reversed : recorded.added);
        if (!name.empty()) values[12] = static_cast<std::int64_t>(decision.where.line);
        if (from_elsewhere != 0) keep.run({from_elsewhere});
        insert.run(values);
    }
    const logic::Location where{file};
    if (overruled > 0) {
        recorded.warnings.push_back(
            {where, fmt::format("this was recorded before, so later decisions still overrule {} of "
                                "its own; --again records it as new",
                                overruled)});
    }
    warn_of_forgotten(forgotten, "decision", where, recorded);
}

void record_log(Database& database, const readers::DecisionLog& log, const RecordOptions& options,
                Recorded& recorded) {
    const auto answers = with_circles_for_members(database, log.decisions);
    const std::vector<Decision>& all = answers ? *answers : log.decisions;
    for (auto first = all.begin(); first != all.end();) {
        const auto last = std::find_if(first, all.end(), [&](const Decision& decision) {
            return decision.where.file != first->where.file;
        });
        record_decisions(database, {first, last}, options, recorded);
        first = last;
    }
    for (const auto& [offset, where] : log.offsets) record_zone(database, spacetime::Zone(offset));
}

/// The periods whose fixes the owner has forgotten.
class Erasures {
public:
    explicit Erasures(Database& database) {
        Query rows(database,
                   "SELECT first_fix, last_fix FROM erasures WHERE first_fix IS NOT NULL");
        for (bool more = rows.run(); more; more = rows.next()) {
            periods_.emplace_back(rows.integer(0), rows.integer(1));
        }
    }

    /// How many of a fix's seconds come before any such period. None if it lies in one.
    [[nodiscard]] std::optional<std::int64_t> spared(std::int64_t time,
                                                     std::int64_t seconds) const {
        for (const auto& [first, last] : periods_) {
            if (time >= first && time <= last) return std::nullopt;
            if (time < first) seconds = std::min(seconds, first - time);
        }
        return seconds;
    }

private:
    std::vector<std::pair<std::int64_t, std::int64_t>> periods_;
};

Value history_id(Database& database, const std::string& name) {
    Query row(database,
              "INSERT INTO histories (name) VALUES (?1) ON CONFLICT DO UPDATE SET name = ?1 "
              "RETURNING id");
    row.run({name});
    return row.integer(0);
}

void record_history(Database& database, const readers::History& history, bool again,
                    Recorded& recorded) {
    constexpr std::string_view count = "SELECT count(*) FROM fixes";
    const std::int64_t before = database.integer(count);
    const Erasures erasures(database);
    const Value source = history_id(database, history.file);
    // A later export may show that a stay went on.
    Query insert(database,
                 "INSERT INTO fixes (time, lat, lon, accuracy, seconds, history) "
                 "VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET "
                 "(lat, lon, accuracy, seconds) = (?2, ?3, ?4, ?5) WHERE ?5 > seconds");
    std::size_t forgotten = 0;
    for (const readers::Fix& fix : history.fixes) {
        const std::int64_t time = fix.time.time_since_epoch().count();
        if (const auto seconds = again ? fix.seconds : erasures.spared(time, fix.seconds)) {
            insert.run(
                {time, fix.position.lat, fix.position.lon, double{fix.accuracy}, *seconds, source});
        } else {
            ++forgotten;
        }
    }
    const auto added = static_cast<std::size_t>(database.integer(count) - before);
    recorded.fixes += added;
    recorded.known += history.fixes.size() - added - forgotten;
    warn_of_forgotten(forgotten, "position", {}, recorded);

    Query place(database, "REPLACE INTO places VALUES (?, ?, ?, ?, ?, ?)");
    for (const auto& [name, box] : history.places) {
        place.run({name, box.south, box.west, box.north, box.east, source});
    }
}

std::size_t delete_from(Database& database, std::string_view table, std::string_view condition,
                        std::span<const Value> parameters) {
    Query(database, fmt::format("DELETE FROM {} WHERE {}", table, condition)).run(parameters);
    return database.integer("SELECT changes()");
}

/// Each request that is left with no decision gets the latest of those that were replaced.
std::size_t unrecord(Database& database, std::string_view condition,
                     std::span<const Value> parameters) {
    const std::size_t buried = delete_from(database, "replaced", condition, parameters);
    const std::size_t standing = delete_from(database, "decisions", condition, parameters);
    database.run(
        "INSERT OR IGNORE INTO decisions SELECT * FROM replaced ORDER BY id DESC;"
        "DELETE FROM replaced WHERE id IN (SELECT id FROM decisions)");
    return buried + standing;
}

}  // namespace

Recorded record(Database& database, std::span<const Import> imports, const RecordOptions& options) {
    Recorded recorded;
    const auto take = [&](const std::vector<logic::Diagnostic>& warnings) {
        recorded.warnings.insert(recorded.warnings.end(), warnings.begin(), warnings.end());
    };
    database.transact([&] {
        for (const Import& contents : imports) {
            if (const auto* const history = std::get_if<readers::History>(&contents)) {
                take(history->warnings);
                record_history(database, *history, options.again, recorded);
            } else {
                const auto& log = std::get<readers::DecisionLog>(contents);
                take(learning_warnings(log));
                record_log(database, log, options, recorded);
            }
        }
        if (options.zone) record_zone(database, *options.zone);
    });
    return recorded;
}

std::size_t take_back(Database& database, std::string_view condition,
                      std::span<const Value> parameters) {
    std::size_t count = 0;
    database.transact([&] { count = unrecord(database, condition, parameters); });
    return count;
}

Removed remove_file(Database& database, std::string_view name) {
    constexpr std::string_view is_from_it = "history = (SELECT id FROM histories WHERE name = ?)";
    const std::array<Value, 1> named{name};
    Removed removed{};
    database.transact([&] {
        removed = {unrecord(database, "file = ?", named),
                   delete_from(database, "fixes", is_from_it, named)};
        delete_from(database, "places", is_from_it, named);
        delete_from(database, "histories", "name = ?", named);
        Query(database, "DELETE FROM imports WHERE name = ?").run({digest_of(name)});
    });
    return removed;
}

std::size_t erase_decisions(Database& database, std::string_view condition,
                            std::span<const Value> parameters) {
    Query rows(database,
               fmt::format("DELETE FROM decisions WHERE {} RETURNING effect, subject, action, "
                           "target, resource, purpose, time, lat + 0.0, lon + 0.0, attributes",
                           condition));
    std::vector<std::int64_t> digests;
    for (bool more = rows.run(parameters); more; more = rows.next()) {
        std::vector<Value> values(rows.columns());
        for (int column = 0; column < rows.columns(); ++column) values[column] = rows[column];
        digests.push_back(erasure_digest(rows.text(0), values));
    }
    Query note(database, "REPLACE INTO imports (name, digest, folder) VALUES (0, ?, 0)");
    for (const std::int64_t digest : digests) note.run({digest});
    delete_from(database, "replaced", condition, parameters);
    database.run(
        "DELETE FROM replaced AS r WHERE NOT EXISTS (SELECT * FROM decisions d "
        "WHERE ifnull(d.time, '') = ifnull(r.time, '') "
        "AND ifnull(d.subject, '') = ifnull(r.subject, '') "
        "AND ifnull(d.action, '') = ifnull(r.action, '') "
        "AND ifnull(d.target, '') = ifnull(r.target, '') "
        "AND ifnull(d.resource, '') = ifnull(r.resource, '') "
        "AND (d.purpose, d.lat, d.lon, d.attributes) IS (r.purpose, r.lat, r.lon, r.attributes))");
    return digests.size();
}

}  // namespace tacit::workspace
