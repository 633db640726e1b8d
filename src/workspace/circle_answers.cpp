#include "workspace/circle_answers.hpp"

#include <algorithm>
#include <utility>

#include "readers/tables/names.hpp"

namespace tacit::workspace {
namespace {

/// As in the view `answers`, a position counts only where there is no time.
policy::Request question_of(policy::Request request) {
    if (request.context.time) request.context.position.reset();
    return request;
}

std::map<policy::Request, logic::Term> circles_asked_about(Database& database) {
    Query rows(database,
               "SELECT member, action, target, resource, purpose, time, lat, lon, subject "
               "FROM questions WHERE member != ''");
    std::map<policy::Request, logic::Term> circles;
    for (bool more = rows.run(); more; more = rows.next()) {
        policy::Request request;
        for (int i = 0; i < std::ssize(request.fields); ++i) {
            if (!rows.is_null(i)) request.fields[i] = readers::name_of(rows.text(i));
        }
        if (!rows.is_null(5)) request.context.time.emplace(std::chrono::seconds(rows.integer(5)));
        if (!rows.is_null(6)) request.context.position = {rows.real(6), rows.real(7)};
        circles.insert_or_assign(question_of(request), readers::name_of(rows.text(8)));
    }
    return circles;
}

}  // namespace

std::optional<std::vector<policy::Decision>> with_circles_for_members(
    Database& database, std::span<const policy::Decision> decisions) {
    const auto circles = circles_asked_about(database);
    std::optional<std::vector<policy::Decision>> stored;
    for (std::size_t i = 0; i < decisions.size() && !circles.empty(); ++i) {
        const auto circle = circles.find(question_of(decisions[i].request));
        if (circle == circles.end()) continue;
        if (!stored) stored.emplace(decisions.begin(), decisions.end());
        (*stored)[i].request.fields[policy::subject_field] = circle->second;
    }
    return stored;
}

StandIns::StandIns(Database& database, MembersOf members_of) : members_of_(std::move(members_of)) {
    Query rows(database, "SELECT id FROM answers WHERE is_about_circle");
    for (bool more = rows.run(); more; more = rows.next()) ids_.insert(rows.integer(0));
}

bool StandIns::seat(std::int64_t id, policy::Decision& decision) {
    std::optional<logic::Term>& subject = decision.request.fields[policy::subject_field];
    if (!subject || !ids_.contains(id)) return true;
    const auto [entry, is_new] = turns_.try_emplace(*subject);
    std::vector<logic::Term>& turns = entry->second;
    if (is_new) turns = members_of_(*subject);
    if (turns.empty()) return false;
    decision.circle = std::exchange(subject, turns.front());
    std::rotate(turns.begin(), turns.begin() + 1, turns.end());
    return true;
}

}  // namespace tacit::workspace
