#include "workspace/standing.hpp"

#include <algorithm>

#include "readers/histories/whereabouts.hpp"
#include "workspace/stored_attributes.hpp"

namespace tacit::workspace {
namespace {

constexpr std::int64_t seconds_to_override = 120;

/// A decision's time, or else when and in which batch it was recorded.
using Moment = std::pair<std::int64_t, std::int64_t>;

/// A recorded decision, and its place in time.
struct Entry {
    policy::Decision decision;
    Moment moment;
};

std::vector<Entry> read_entries(Database& database, const MembersOf& members_of) {
    StandIns stand_ins(database, members_of);
    Query rows(
        database,
        "SELECT subject, action, target, resource, purpose, time, lat, lon, "
        "effect = 'allow', file, line, recorded, batch, attributes, id FROM decisions ORDER BY id");
    std::vector<Entry> entries;
    // Most fields repeat the row before.
    std::array<std::pair<std::string, logic::Term>, policy::field_count> last;
    for (bool more = rows.run(); more; more = rows.next()) {
        auto& [decision, moment] = entries.emplace_back();
        auto& [fields, context, attributes] = decision.request;
        for (int i = 0; i < std::ssize(fields); ++i) {
            const std::string_view text = rows.text(i);
            if (text.empty()) continue;
            if (text != last[i].first) last[i] = {std::string(text), readers::name_of(text)};
            fields[i] = last[i].second;
        }
        if (rows.is_null(5)) {
            moment = {rows.integer(11), rows.integer(12)};
        } else {
            moment.first = rows.integer(5);
            context.time.emplace(std::chrono::seconds(moment.first));
        }
        if (!rows.is_null(6)) context.position = {rows.real(6), rows.real(7)};
        if (!rows.is_null(13)) attributes = stored_attributes(rows.text(13));
        decision.effect = rows.integer(8) != 0 ? policy::Effect::allow : policy::Effect::deny;
        decision.where = {std::string(rows.text(9)), static_cast<std::size_t>(rows.integer(10))};
        if (!stand_ins.seat(rows.integer(14), decision)) entries.pop_back();
    }
    return entries;
}

/// Whether the first of these entries, which are in order, is a denial that a later one overrides.
bool is_overridden(std::span<const Entry> entries) {
    constexpr std::size_t farthest = 1000;
    const policy::Request& request = entries.front().decision.request;
    if (entries.front().decision.effect == policy::Effect::allow || !request.context.time)
        return false;
    for (const auto& [later, moment] : entries.first(std::min(entries.size(), farthest))) {
        if (moment.first - entries.front().moment.first > seconds_to_override) break;
        if (later.effect == policy::Effect::allow && later.request.context.time &&
            later.request.fields == request.fields &&
            later.request.attributes == request.attributes &&
            later.request.context.position == request.context.position) {
            return true;
        }
    }
    return false;
}

}  // namespace

StandingDecisions standing_decisions(Database& database, const MembersOf& members_of) {
    std::vector<Entry> entries = read_entries(database, members_of);
    if (!std::ranges::is_sorted(entries, {}, &Entry::moment)) {
        std::ranges::stable_sort(entries, {}, &Entry::moment);
    }
    StandingDecisions standing;
    standing.decisions.reserve(entries.size());
    std::vector<Moment> timeless;
    bool lacks_places = false;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (is_overridden(std::span(entries).subspan(i))) continue;
        const auto& [position, time] = entries[i].decision.request.context;
        if (!time) timeless.push_back(entries[i].moment);
        lacks_places = lacks_places || (time && !position);
        standing.decisions.push_back(std::move(entries[i].decision));
    }
    if (lacks_places) standing.warnings = locate(standing.decisions, held_fixes(database));

    auto next_timeless = timeless.begin();
    std::optional<Moment> last;
    for (std::uint32_t row = 0; row < standing.decisions.size(); ++row) {
        const auto& time = standing.decisions[row].request.context.time;
        const Moment moment = time ? Moment(time->time_since_epoch().count(), 0) : *next_timeless++;
        if (std::exchange(last, moment) != moment) standing.moments.push_back(row);
    }
    return standing;
}

std::vector<readers::Fix> held_fixes(Database& database) {
    Query rows(database, "SELECT time, lat, lon, accuracy, seconds FROM fixes ORDER BY time");
    std::vector<readers::Fix> fixes;
    for (bool more = rows.run(); more; more = rows.next()) {
        fixes.push_back({spacetime::Instant(std::chrono::seconds(rows.integer(0))),
                         {rows.real(1), rows.real(2)},
                         static_cast<float>(rows.real(3)),
                         static_cast<std::int32_t>(rows.integer(4))});
    }
    return fixes;
}

}  // namespace tacit::workspace
