#include "serve/store/fixes.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <cmath>

#include "readers/histories/whereabouts.hpp"
#include "readers/io/cells.hpp"
#include "serve/store/limits.hpp"
#include "serve/store/system.hpp"
#include "spacetime/projection.hpp"
#include "workspace/folder.hpp"
#include "workspace/schema.hpp"

namespace tacit::serve {
namespace {

using workspace::Database;
using workspace::Query;

/// From the columns time, lat, lon and accuracy.
readers::Fix fix_in_row(const Query& row) {
    return {
        instant_at(row.integer(0)), {row.real(1), row.real(2)}, static_cast<float>(row.real(3))};
}

/// The first fix for which `choice`, with `time` as its parameter, holds.
std::optional<readers::Fix> chosen_fix(Database& database, std::string_view choice,
                                       spacetime::Instant time) {
    Query row(database,
              fmt::format("SELECT time, lat, lon, accuracy FROM fixes WHERE {} LIMIT 1", choice));
    return row.run({unix_time(time)}) ? std::optional(fix_in_row(row)) : std::nullopt;
}

/// Further than a device that lies on a table seems to.
bool has_moved(const readers::Fix& from, const readers::Fix& to) {
    constexpr double drift_metres = 200;
    const double north = (to.position.lat - from.position.lat) * spacetime::metres_a_degree;
    const double east = spacetime::wrap_longitude(to.position.lon - from.position.lon) *
                        spacetime::metres_a_degree_east(to.position.lat);
    return to.time > from.time &&
           std::hypot(north, east) > drift_metres + from.accuracy + to.accuracy;
}

/// The owner is with the device that they have chosen, or else with the last one to have moved.
/// Until one moves that is the first to post, though any other comes before a tablet.
bool follow(Database& database, const std::string& device, const readers::Fix& fix) {
    Query rest(database, "SELECT time, lat, lon, accuracy FROM trackers WHERE name = ?");
    const bool is_known = rest.run({device});
    const bool is_placed = is_known && !rest.is_null(0);
    const bool is_moving = is_placed && has_moved(fix_in_row(rest), fix);
    if (!is_known &&
        database.integer("SELECT count(*) FROM trackers") >= std::int64_t{limits::devices}) {
        database.run("DELETE FROM trackers WHERE NOT followed");
    }
    if (is_moving || !is_placed) {
        Query(database,
              "INSERT INTO trackers (name, time, lat, lon, accuracy) VALUES (?, ?, ?, ?, ?) "
              "ON CONFLICT DO UPDATE SET (time, lat, lon, accuracy) = (?2, ?3, ?4, ?5)")
            .run({device, unix_time(fix.time), fix.position.lat, fix.position.lon,
                  double{fix.accuracy}});
    }

    const auto is_tablet = [](std::string_view name) {
        const std::string lower = readers::lower_case(name);
        return lower.find("tablet") != lower.npos || lower.find("ipad") != lower.npos;
    };
    Query followed(database, "SELECT name, chosen FROM trackers WHERE followed");
    if (followed.run()) {
        if (followed.text(0) == device) return true;
        const bool comes_first = !is_known && is_tablet(followed.text(0)) && !is_tablet(device);
        if (followed.integer(1) != 0 || !(is_moving || comes_first)) return false;
    }
    Query(database, "UPDATE trackers SET followed = (name = ?)").run({device});
    return true;
}

// A fix's weight depends on the next, and one that was queued may arrive between two others.
void store(Database& database, const readers::Fix& fix) {
    const auto before =
        chosen_fix(database, "time < ? AND seconds > 0 ORDER BY time DESC", fix.time);
    const auto after = chosen_fix(database, "time > ? AND seconds > 0 ORDER BY time", fix.time);
    std::vector<readers::Fix> fixes{{fix.time, fix.position, fix.accuracy}};
    if (before) fixes.insert(fixes.begin(), *before);
    if (after) fixes.push_back(*after);
    readers::weigh(fixes);
    if (after) fixes.pop_back();
    Query row(database,
              "INSERT INTO fixes (time, lat, lon, accuracy, seconds) SELECT ?1, ?2, ?3, ?4, "
              "min(?5, ifnull(min(first_fix) - ?1, ?5)) FROM erasures WHERE first_fix > ?1 "
              "ON CONFLICT DO UPDATE SET (lat, lon, accuracy, seconds) = "
              "(?2, ?3, ?4, excluded.seconds)");
    for (const auto& [time, position, accuracy, seconds] : fixes) {
        row.run(
            {unix_time(time), position.lat, position.lon, double{accuracy}, std::int64_t{seconds}});
    }
    // A phone's clock may be wrong, so whatever comes during a pause counts as taken during it.
    Query(database,
          "INSERT INTO pauses SELECT ?1, ?1 FROM pauses WHERE last IS NULL AND "
          "?1 NOT BETWEEN first AND unixepoch() - 1")
        .run({unix_time(fix.time)});
}

}  // namespace

Database database_in(const std::string& folder) {
    return Database(std::filesystem::path(folder) / workspace::database_name);
}

Database prepared_database(const std::string& folder) {
    Database database = database_in(folder);
    if (database.integer("PRAGMA user_version") != workspace::format_version) {
        const workspace::Folder migrated(folder);
    }
    return database;
}

void keep(Database& database, const Post& post) {
    const std::int64_t time = unix_time(post.fix ? post.fix->time : wall_clock());
    database.transact([&] {
        if (Query(database,
                  "SELECT 1 FROM erasures WHERE ?1 BETWEEN first_fix AND last_fix UNION ALL "
                  "SELECT 1 FROM settings WHERE name = 'keep_days' AND ?1 < unixepoch() - value * "
                  "86400")
                .run({time})) {
            return;
        }
        if (post.fix && follow(database, post.device, *post.fix)) store(database, *post.fix);
        if (post.message.empty()) return;
        Query(database, "INSERT INTO outbox (time, device, message) VALUES (?, ?, ?)")
            .run({time, post.device, post.message});
        Query(database, "DELETE FROM outbox WHERE id <= last_insert_rowid() - ?")
            .run({std::int64_t{limits::unforwarded}});
    });
}

std::optional<Parcel> next_parcel(Database& database, std::int64_t delivered) {
    if (delivered > 0) Query(database, "DELETE FROM outbox WHERE id <= ?").run({delivered});
    Query row(database, "SELECT id, device, message FROM outbox ORDER BY id");
    if (!row.run()) return std::nullopt;
    return Parcel{row.integer(0), std::string(row.text(1)), std::string(row.text(2))};
}

std::optional<readers::Fix> last_fix(Database& database, spacetime::Instant time) {
    Query pause(database,
                "SELECT min(first) FROM pauses WHERE first <= ?1 AND "
                "(last IS NULL OR last >= ?1)");
    while (const auto fix = chosen_fix(database, "time <= ? ORDER BY time DESC", time)) {
        pause.run({unix_time(fix->time)});
        if (pause.is_null(0)) return fix;
        time = instant_at(pause.integer(0) - 1);
    }
    return std::nullopt;
}

// A fix of that very second, if it is there already, came before the pause.
void note_pause(const std::string& folder, bool is_paused,
                const std::function<bool()>& is_current) {
    Database database = database_in(folder);
    const bool was_paused = database.integer("SELECT count(*) FROM pauses WHERE last IS NULL") > 0;
    if (was_paused == is_paused) return;
    struct stat file {};
    checked(stat((std::filesystem::path(folder) / workspace::policy_name).c_str(), &file),
            "cannot date the policy");
    const std::int64_t written = file.st_ctim.tv_sec;
    database.transact([&] {
        if (!is_current()) return;
        if (is_paused) {
            Query(
                database,
                "INSERT INTO pauses SELECT ?1 + EXISTS (SELECT * FROM fixes WHERE time = ?1), NULL "
                "WHERE NOT EXISTS (SELECT * FROM pauses WHERE last IS NULL)")
                .run({written});
        } else {
            Query(database, "UPDATE pauses SET last = ? WHERE last IS NULL").run({written});
            Query(database, "DELETE FROM settings WHERE name = 'resume_at'").run();
        }
    });
}

// Fixes go an hour's worth at a time. One may be imported that is old already, so there is a look
// each day.
std::optional<spacetime::Instant> next_chore(Database& database, bool can_resume) {
    Query time(database,
               "SELECT min(iif(name = 'resume_at', value, min(unixepoch() + 86400, "
               "ifnull((SELECT min(time) FROM fixes), unixepoch()) + value * 86400 + 3600))) "
               "FROM settings WHERE ? OR name <> 'resume_at'");
    time.run({std::int64_t{can_resume}});
    return time.is_null(0) ? std::nullopt : std::optional(instant_at(time.integer(0)));
}

}  // namespace tacit::serve
