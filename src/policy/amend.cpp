#include "policy/amend.hpp"

#include <algorithm>
#include <set>

#include "policy/cuboid_caution.hpp"
#include "policy/cuboid_rules.hpp"

namespace tacit::policy {
namespace {

using ilp::Body;
using ilp::ConditionId;
using ilp::Rule;
using ilp::Theory;

/// A lone allow is a slip if so many of the subject's peers were denied the same thing.
constexpr std::size_t peers_for_a_slip = 3;

std::size_t clause_count(const Theory& theory) {
    std::size_t count = 0;
    for (const Rule& rule : theory) count += 1 + rule.exceptions.size();
    return count;
}

std::size_t max_clauses(const Attempt& attempt) {
    return attempt.problem().options.max_rules.value_or(ilp::Limits::none);
}

/// Whether so many odd decisions are about what slips would make of these rows, going by the share
/// of lone denials among the rows that the rules grant.
bool are_slips(std::size_t odd, const ilp::Bits& rows, const ilp::Bits& granted,
               const Attempt& attempt) {
    constexpr double leeway = 3;
    const auto cases = attempt.problem().cases;
    const auto lone = std::ranges::count_if(
        (granted & attempt.labels().negative).rows(),
        [&](std::size_t row) { return row < cases.size() && !cases[row].is_firm(); });
    const double share =
        static_cast<double>(lone) /
        static_cast<double>(lone + granted.count_in(attempt.labels().positive) + 1);
    double decisions = 0;
    for (const std::size_t row : rows.rows()) {
        if (row < cases.size())
            decisions += static_cast<double>(cases[row].allows.size() + cases[row].denials.size());
    }
    return static_cast<double>(odd) < leeway * share * decisions;
}

/// How many subjects like this row's were denied just what it was allowed.
std::size_t denied_peers(std::size_t row, Attempt& attempt) {
    const Language& language = attempt.table().language();
    const auto points = attempt.table().points();
    const auto parents = [&](const Point& point) {
        return language.hierarchy().parents(language.space().cells(point)[subject_field]);
    };
    const auto own = parents(points[row]);
    return std::ranges::count_if(attempt.labels().negative.rows(), [&](std::size_t other) {
        if (!std::equal(points[row].begin() + 1, points[row].end(), points[other].begin() + 1))
            return false;
        const auto theirs = parents(points[other]);
        return own.empty() || std::ranges::find_first_of(own, theirs) != own.end();
    });
}

/// The allowed rows that no rule explains and no exception denies, less those that look like slips.
std::vector<std::size_t> lone_allows(const Theory& theory, Attempt& attempt) {
    const Problem& problem = attempt.problem();
    const ilp::Labels& labels = attempt.labels();
    const ilp::Bits granted = granted_by(theory, attempt.conditions());
    ilp::Bits lone = labels.positive - granted;
    const std::size_t unexplained = lone.count();
    for (const Rule& rule : theory) {
        for (const Body& exception : rule.exceptions)
            lone -=
                attempt.conditions().cover(exception_body(rule, exception), ilp::Sense::exception);
    }
    std::vector<std::size_t> rows = lone.rows();
    if (problem.options.complete) return rows;
    const bool noisy = are_slips(unexplained, labels.negative - granted, granted, attempt);
    std::erase_if(rows, [&](std::size_t row) {
        return !problem.cases[row].is_firm() &&
               (noisy || denied_peers(row, attempt) >= peers_for_a_slip);
    });
    return rows;
}

/// A rule as the names that it lists for some fields, and its other conditions.
struct Listing {
    std::array<std::set<Term>, field_count> names;
    Body others;

    friend auto operator<=>(const Listing&, const Listing&) = default;
};

Listing listing_of(const Body& body, const RequestTable& table) {
    Listing listing;
    for (const ConditionId id : body) {
        const auto test = table.test_in(id);
        if (test && test->kind == FieldTest::Kind::names && !test->negated) {
            listing.names[test->field] = {test->items.begin(), test->items.end()};
        } else {
            listing.others.push_back(id);
        }
    }
    return listing;
}

/// A rule for the row and nothing else, but for the places and times that its evidence supports.
std::optional<Listing> own_rule(std::size_t row, Attempt& attempt) {
    RequestTable& table = attempt.table();
    const Language& language = table.language();
    const Case& lone = attempt.problem().cases[row];
    Listing listing;
    const auto cells = language.space().cells(lone.point);
    for (std::size_t field = 0; field < field_count; ++field) {
        if (cells[field].is_ground()) {
            listing.names[field] = {cells[field]};
        } else if (language.space().is_given(field)) {
            if (!language.has_absent()) return std::nullopt;
            listing.others =
                ilp::with(listing.others, table.condition({field, FieldTest::Kind::absent}));
        }
    }
    const auto leaks = [&](const Body& body) {
        return attempt.conditions()
            .cover(body, ilp::Sense::rule)
            .intersects(attempt.labels().negative);
    };
    if (!table.cuboids().matter() && language.space().attributes().empty()) return listing;
    const Body named = table.naming_all(row);
    if (!table.cuboids().matter()) return leaks(named) ? std::nullopt : std::optional(listing);

    // Where the same request was denied elsewhere, the cuboids have weighed this allow already.
    const bool weighed = leaks(named) && lone.point[context_axis] != RequestSpace::missing;
    if (weighed && !lone.is_firm()) return std::nullopt;
    const auto body = weighed ? pinned(row, table) : attempt.caution().admit(named);
    if (!body || leaks(*body)) return std::nullopt;
    return listing_of(*body, table);
}

/// Joins the rules that differ only in the names of one field.
std::vector<Listing> joined(std::vector<Listing> listings) {
    for (std::size_t field = 0; field < field_count; ++field) {
        std::map<std::pair<bool, Listing>, std::set<Term>> names_by_rest;
        for (Listing& listing : listings) {
            std::set<Term> names = std::exchange(listing.names[field], {});
            names_by_rest[{names.empty(), std::move(listing)}].merge(names);
        }
        listings.clear();
        for (auto& [rest, names] : names_by_rest)
            listings.emplace_back(rest.second).names[field] = std::move(names);
    }
    return listings;
}

void allow_the_unexplained(Theory& theory, Attempt& attempt) {
    RequestTable& table = attempt.table();
    std::vector<Listing> listings;
    if (!table.language().is_declared() && !attempt.problem().options.representative) {
        for (const std::size_t row : lone_allows(theory, attempt)) {
            if (auto listing = own_rule(row, attempt)) listings.push_back(std::move(*listing));
        }
    }
    std::erase_if(theory, [&](const Rule& rule) {
        if (rule.exceptions.empty()) listings.push_back(listing_of(rule.body, table));
        return rule.exceptions.empty();
    });
    for (auto [names, body] : joined(std::move(listings))) {
        for (std::size_t field = 0; field < field_count; ++field) {
            if (names[field].empty()) continue;
            body = ilp::with(body, table.condition({field,
                                                    FieldTest::Kind::names,
                                                    {names[field].begin(), names[field].end()}}));
        }
        theory.push_back({attempt.caution().admit(body).value_or(body)});
    }
}

void deny_the_firmly_denied(Theory& theory, Attempt& attempt) {
    ilp::Conditions& conditions = attempt.conditions();
    const auto cases = attempt.problem().cases;
    const ilp::Bits granted = granted_by(theory, conditions);
    ilp::Bits repeated(attempt.table().points().size());
    for (std::size_t row = 0; row < cases.size(); ++row) {
        if (cases[row].is_firm() && granted.test(row)) repeated.set(row);
    }
    const std::vector<std::size_t> leaked = (repeated & attempt.labels().negative).rows();
    const bool noisy = are_slips(leaked.size(), repeated, granted, attempt);
    for (const std::size_t row : leaked) {
        const Case& denied = cases[row];
        if (noisy && denied.denials.size() <= denied.allows.size()) continue;
        const auto grants = [&](const Rule& rule) {
            return std::ranges::all_of(
                rule.body, [&](ConditionId id) { return conditions[id].holds.test(row); });
        };
        const auto rule = std::ranges::find_if(theory, grants);
        if (rule == theory.end()) continue;
        const Body exception = pinned(row, attempt.table());
        if (clause_count(theory) < max_clauses(attempt) &&
            !conditions.cover(exception_body(*rule, exception), ilp::Sense::exception)
                 .intersects(attempt.untouchable())) {
            rule->exceptions.push_back(exception);
        } else if (!denied.allows.empty()) {
            std::erase_if(theory, grants);  // Doubt denies, even at the price of a rule.
        }
    }
}

}  // namespace

void rank_rules(Theory& theory, Attempt& attempt) {
    const auto explained = [&](const Rule& rule) {
        return attempt.conditions().cover(rule.body, ilp::Sense::rule) & attempt.labels().positive;
    };
    std::multimap<std::size_t, Rule, std::greater<>> ranked;
    for (Rule& rule : theory) ranked.emplace(explained(rule).count(), std::move(rule));
    theory.clear();
    ilp::Bits left = attempt.labels().positive;
    std::size_t clauses = 0;
    for (auto& [count, rule] : ranked) {
        const ilp::Bits rows = explained(rule);
        if (!rows.intersects(left) && rule.exceptions.empty()) continue;
        if (clauses + 1 + rule.exceptions.size() > max_clauses(attempt)) continue;
        clauses += 1 + rule.exceptions.size();
        left -= rows;
        theory.push_back(std::move(rule));
    }
}

Theory amend(Theory theory, Attempt& attempt) {
    add_drawn_rules(theory, attempt);
    allow_the_unexplained(theory, attempt);
    rank_rules(theory, attempt);
    deny_the_firmly_denied(theory, attempt);
    return theory;
}

}  // namespace tacit::policy
