#include "serve/store/traffic.hpp"

#include <fmt/format.h>

#include "serve/store/fixes.hpp"
#include "serve/store/json.hpp"
#include "serve/store/limits.hpp"
#include "serve/store/system.hpp"

namespace tacit::serve {
namespace {

using namespace std::chrono_literals;
using workspace::Database;
using workspace::Query;
using workspace::Value;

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
                       {attributes_, time ? unix_time(*time) : Value(),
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

/// Whoever has the most rows loses their oldest, so that nobody can push out the others'.
void trim(Database& database, std::string_view table, std::int64_t count) {
    if (database.integer(fmt::format("SELECT count(*) FROM {}", table)) <= count) return;
    Query(database, fmt::format("DELETE FROM {0} WHERE id IN (SELECT id FROM {0} ORDER BY "
                                "row_number() OVER (PARTITION BY subject ORDER BY id DESC), "
                                "id DESC LIMIT -1 OFFSET {1})",
                                table, count))
        .run();
}

std::int64_t add_question(Database& database, const RequestValues& values, bool is_locating) {
    database.run("DELETE FROM asks WHERE expires <= unixepoch()");
    Query(database, fmt::format("INSERT INTO asks ({}, locating) VALUES ({}, {:d})",
                                request_columns, request_parameters, is_locating))
        .run(values.all());
    const std::int64_t id = database.integer("SELECT last_insert_rowid()");
    trim(database, "asks", limits::asks);
    return id;
}

}  // namespace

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
        asked.question = add_question(database, values, false);
    });
    return asked;
}

// A question that has waited for a while gives way to one about where the owner is now.
std::optional<std::int64_t> ask_whereabouts(Database& database,
                                            const bridge::PlainRequest& request) {
    const RequestValues values(request);
    std::optional<std::int64_t> id;
    database.transact([&] {
        Query(database, fmt::format("DELETE FROM asks WHERE {} AND answer IS NULL AND "
                                    "recorded < unixepoch() - {}",
                                    is_alike, limits::to_ask_again.count()))
            .run(values.likeness());
        // One that was answered "always" stays, in case that is undone, and has its decision.
        const std::string counts = fmt::format(
            "answer IS 'no' OR answer IS NULL AND recorded >= unixepoch() - {} AND NOT EXISTS "
            "(SELECT * FROM decisions d WHERE ifnull(d.time, '') = +asks.time AND "
            "(d.subject, d.purpose, d.effect) IS (asks.subject, asks.purpose, 'allow'))",
            limits::to_ask_again.count());
        const bool must_wait =
            Query(database, fmt::format("SELECT 1 FROM asks WHERE subject = ?1 AND "
                                        "expires > unixepoch() GROUP BY subject "
                                        "HAVING max({}) OR total({}) >= {}",
                                        is_alike, counts, limits::asks_of_one))
                .run(values.likeness());
        if (!must_wait) id = add_question(database, values, true);
    });
    return id;
}

std::optional<Grant> find_grant(Database& database, const std::string& viewer,
                                const std::optional<std::string>& purpose) {
    Query row(
        database,
        "SELECT id, ifnull(purpose, ''), iif(lat IS NULL, NULL, time) FROM asks WHERE locating "
        "AND answer = 'once' AND expires > unixepoch() AND subject = ?1 AND "
        "(?2 IS NULL OR ifnull(purpose, '') = ?2) ORDER BY id DESC");
    if (!row.run({viewer, purpose ? Value(*purpose) : Value()})) return std::nullopt;
    Grant grant{row.integer(0), std::string(row.text(1))};
    if (!row.is_null(2)) grant.fix_time = instant_at(row.integer(2));
    return grant;
}

bool use_up(Database& database, const Grant& grant) {
    Query(database, "DELETE FROM asks WHERE id = ? AND answer = 'once'").run({grant.id});
    return database.integer("SELECT changes()") > 0;
}

std::optional<Share> find_share(Database& database, const std::string& viewer,
                                const std::string& link) {
    Query row(database,
              "SELECT resource, until FROM shares WHERE until > unixepoch() AND "
              "(viewer = ? OR link = ?)");
    if (!row.run({viewer, link})) return std::nullopt;
    return Share{std::string(row.text(0)), instant_at(row.integer(1))};
}

std::vector<std::string> passing_viewers(Database& database) {
    Query row(database,
              "SELECT viewer FROM shares WHERE viewer NOT NULL AND until > unixepoch() "
              "UNION SELECT subject FROM asks WHERE locating AND expires > unixepoch()");
    std::vector<std::string> viewers;
    for (bool more = row.run(); more; more = row.next()) viewers.emplace_back(row.text(0));
    return viewers;
}

std::string likeness(const bridge::PlainRequest& request) {
    std::string text;
    for (const std::string& field : request.fields) text.append(field).push_back('\0');
    for (const auto& [name, value] : request.attributes) {
        text.append(name).append(1, '\0').append(value).push_back('\0');
    }
    return text;
}

bool was_allowed_within(Database& database, const bridge::PlainRequest& request,
                        std::chrono::seconds time) {
    return Query(database, fmt::format("SELECT 1 FROM accesses WHERE {} AND effect = 'allow' AND "
                                       "ifnull(latest, recorded) > unixepoch() - {}",
                                       is_alike, time.count()))
        .run(RequestValues(request).likeness());
}

// An entry shows the first of the like requests in its period, and counts them.
void list_accesses(Database& database, std::span<const Decided> accesses) {
    database.transact([&] {
        Query count(database, fmt::format("UPDATE accesses SET times = times + ?12, latest = ?11 "
                                          "WHERE id = (SELECT max(id) FROM accesses WHERE {} AND "
                                          "effect = ?10 AND recorded > ?11 - ?13) RETURNING 1",
                                          is_alike));
        Query add(database, fmt::format("INSERT INTO accesses ({}, effect, recorded, times) "
                                        "VALUES ({}, ?10, ?11, ?12)",
                                        request_columns, request_parameters));
        for (const auto& [request, is_allowed, recorded, period, times] : accesses) {
            const RequestValues values(request, {is_allowed ? "allow" : "deny", unix_time(recorded),
                                                 times, std::int64_t{period.count()}});
            if (!count.run(values.all())) {
                add.run(values.all().first(12));
            } else {
                while (count.next()) continue;
            }
        }
        trim(database, "accesses", limits::accesses);
    });
}

}  // namespace tacit::serve
