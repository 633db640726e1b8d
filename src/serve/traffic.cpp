#include "serve/traffic.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "readers/histories/whereabouts.hpp"
#include "serve/json.hpp"
#include "serve/limits.hpp"
#include "serve/system.hpp"
#include "workspace/folder.hpp"
#include "workspace/schema.hpp"

namespace tacit::serve {
namespace {

using namespace std::chrono_literals;
using workspace::Database;
using workspace::Query;
using workspace::Value;

constexpr std::chrono::seconds clock_error = 10min;

constexpr std::string_view request_columns =
    "subject, action, target, resource, purpose, attributes, time, lat, lon";
constexpr std::string_view request_parameters = "?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9";
constexpr std::string_view is_alike =
    "subject IS ?1 AND action IS ?2 AND target IS ?3 AND resource IS ?4 AND purpose IS ?5 AND "
    "attributes = ?6";

/// Within about 50 metres, by which a phone's fixes stray; or neither has a position.
constexpr std::string_view is_at_that_place =
    "(ifnull(lat, ?8) IS NULL OR abs(lat - ?8) < 0.00045 AND abs(lon - ?9) * cos(radians(lat)) < "
    "0.00045)";

Database database_in(const std::string& folder) {
    return Database(std::filesystem::path(folder) / workspace::database_name);
}

Value seconds_of(spacetime::Instant instant) {
    return std::int64_t{instant.time_since_epoch().count()};
}

/// A request as the parameters 1 to 9, and others after those.
class RequestValues {
public:
    explicit RequestValues(const bridge::PlainRequest& request,
                           std::initializer_list<Value> others = {}) {
        Document attributes = Document::object();
        for (const auto& [name, value] : request.attributes) attributes[name] = value;
        attributes_ = json_text(attributes);
        for (const std::string& field : request.fields) {
            values_.push_back(field.empty() ? Value() : Value(field));
        }
        const auto& [position, time] = request.context;
        values_.insert(values_.end(),
                       {attributes_, time ? seconds_of(*time) : Value(),
                        position ? position->lat : Value(), position ? position->lon : Value()});
        values_.insert(values_.end(), others);
    }
    RequestValues(const RequestValues&) = delete;
    RequestValues& operator=(const RequestValues&) = delete;

    [[nodiscard]] std::span<const Value> all() const { return values_; }
    [[nodiscard]] std::span<const Value> likeness() const { return all().first(6); }

private:
    std::string attributes_;
    std::vector<Value> values_;
};

void keep_newest(Database& database, std::string_view table, std::size_t count) {
    Query(database, fmt::format("DELETE FROM {0} WHERE id <= "
                                "(SELECT id FROM {0} ORDER BY id DESC LIMIT 1 OFFSET {1})",
                                table, count))
        .run();
}

/// The first fix for which `choice`, with `time` as its parameter, holds.
std::optional<readers::Fix> chosen_fix(Database& database, std::string_view choice,
                                       spacetime::Instant time) {
    Query row(database,
              fmt::format("SELECT time, lat, lon, accuracy FROM fixes WHERE {} LIMIT 1", choice));
    if (!row.run({seconds_of(time)})) return std::nullopt;
    return readers::Fix{spacetime::Instant(std::chrono::seconds(row.integer(0))),
                        {row.real(1), row.real(2)},
                        static_cast<float>(row.real(3))};
}

}  // namespace

void prepare_workspace(const std::string& folder) {
    workspace::check_format(folder);
    if (database_in(folder).integer("PRAGMA user_version") < workspace::format_version) {
        const workspace::Folder migrated(folder);
    }
}

// A fix's weight depends on the next, and one that was queued may arrive between two others.
void keep_fix(const std::string& folder, const readers::Fix& fix) {
    Database database = database_in(folder);
    database.transact([&] {
        if (Query(database, "SELECT 1 FROM erasures WHERE ? BETWEEN first_fix AND last_fix")
                .run({seconds_of(fix.time)})) {
            return;
        }
        const auto before =
            chosen_fix(database, "time < ? AND seconds > 0 ORDER BY time DESC", fix.time);
        const auto after = chosen_fix(database, "time > ? AND seconds > 0 ORDER BY time", fix.time);
        std::vector<readers::Fix> fixes{{fix.time, fix.position, fix.accuracy}};
        if (before) fixes.insert(fixes.begin(), *before);
        if (after) fixes.push_back(*after);
        readers::weigh(fixes);
        if (after) fixes.pop_back();
        Query store(database,
                    "INSERT INTO fixes (time, lat, lon, accuracy, seconds) SELECT ?1, ?2, ?3, ?4, "
                    "min(?5, ifnull(min(first_fix) - ?1, ?5)) FROM erasures WHERE first_fix > ?1 "
                    "ON CONFLICT DO UPDATE SET (lat, lon, accuracy, seconds) = "
                    "(?2, ?3, ?4, excluded.seconds)");
        for (const auto& [time, position, accuracy, seconds] : fixes) {
            store.run({seconds_of(time), position.lat, position.lon, double{accuracy},
                       std::int64_t{seconds}});
        }
    });
}

std::optional<readers::Fix> latest_fix(const std::string& folder, spacetime::Instant now) {
    Database database = database_in(folder);
    return chosen_fix(database, "time <= ? ORDER BY time DESC", now + clock_error);
}

Asked put_to_owner(const std::string& folder, const bridge::PlainRequest& request) {
    const RequestValues values(request);
    const std::string standing = fmt::format("asks WHERE expires > unixepoch() AND {}", is_alike);
    Database database = database_in(folder);
    Asked asked;
    database.transact([&] {
        Query(database,
              fmt::format("DELETE FROM {} AND answer = 'once' AND {}", standing, is_at_that_place))
            .run(values.all());
        asked.is_granted = database.integer("SELECT changes()") > 0;
        if (asked.is_granted ||
            Query(database, fmt::format("SELECT 1 FROM {} AND answer IS NOT 'once'", standing))
                .run(values.likeness()))
            return;
        database.run("DELETE FROM asks WHERE expires <= unixepoch()");
        Query(database,
              fmt::format("INSERT INTO asks ({}) VALUES ({})", request_columns, request_parameters))
            .run(values.all());
        asked.question = database.integer("SELECT last_insert_rowid()");
        keep_newest(database, "asks", limits::asks);
    });
    return asked;
}

std::string likeness(const bridge::PlainRequest& request) {
    std::string text;
    for (const std::string& field : request.fields) text.append(field).push_back('\0');
    for (const auto& [name, value] : request.attributes) {
        text.append(name).append(1, '\0').append(value).push_back('\0');
    }
    return text;
}

AccessLog::AccessLog(std::string folder, const Settings& settings)
    : folder_(std::move(folder)), settings_(settings), writer_([this] { run(); }) {}

AccessLog::~AccessLog() {
    {
        const std::scoped_lock lock(mutex_);
        is_ending_ = true;
    }
    wake_.notify_one();
    writer_.join();
}

void AccessLog::note(const bridge::PlainRequest& request, bool is_allowed) {
    auto key = std::pair(likeness(request), is_allowed);
    const std::scoped_lock lock(mutex_);
    if (unwritten_.empty()) wake_.notify_one();
    auto place = places_.find(key);
    if (place == places_.end()) {
        if (unwritten_.size() == limits::accesses) return;
        place = places_.emplace(std::move(key), unwritten_.size()).first;
        unwritten_.push_back({request, is_allowed, wall_clock()});
    }
    ++unwritten_[place->second].times;
}

// It rests between writes, so that under load it takes a small share of the time.
void AccessLog::run() {
    bool was_failing = false;
    for (std::unique_lock lock(mutex_);;) {
        wake_.wait(lock, [&] { return is_ending_ || !unwritten_.empty(); });
        if (unwritten_.empty()) return;
        const std::vector<Access> accesses = std::exchange(unwritten_, {});
        places_.clear();
        lock.unlock();
        const Clock::time_point start = Clock::now();
        try {
            write(accesses);
            was_failing = false;
        } catch (const logic::InputError& error) {
            if (!std::exchange(was_failing, true)) {
                settings_.report("warning", {error.where(), fmt::format("requests are not being "
                                                                        "listed: {}",
                                                                        error.what())});
            }
        }
        const auto rest = std::min<Clock::duration>(20 * (Clock::now() - start), 1s);
        lock.lock();
        wake_.wait_for(lock, rest, [&] { return is_ending_; });
    }
}

// An entry shows the first of the like requests in a quarter of an hour, and counts them.
void AccessLog::write(const std::vector<Access>& accesses) const {
    Database database = database_in(folder_);
    database.transact([&] {
        Query count(database, fmt::format("UPDATE accesses SET times = times + ?12 WHERE {} AND "
                                          "effect = ?10 AND recorded > ?11 - 900 RETURNING 1",
                                          is_alike));
        Query add(database, fmt::format("INSERT INTO accesses ({}, effect, recorded, times) "
                                        "VALUES ({}, ?10, ?11, ?12)",
                                        request_columns, request_parameters));
        for (const auto& [request, is_allowed, recorded, times] : accesses) {
            const RequestValues values(
                request, {is_allowed ? "allow" : "deny", seconds_of(recorded), times});
            if (!count.run(values.all())) {
                add.run(values.all());
            } else {
                while (count.next()) continue;
            }
        }
        keep_newest(database, "accesses", limits::accesses);
    });
}

}  // namespace tacit::serve
