#include "policy/amend.hpp"

#include <algorithm>

#include "policy/cuboid_caution.hpp"
#include "policy/cuboid_rules.hpp"

namespace tacit::policy {
namespace {

using ilp::Body;
using ilp::ConditionId;
using ilp::Rule;
using ilp::Theory;

/// A lone allow is a slip if so many of the subject's peers were denied the same thing,
constexpr std::size_t peers_for_a_slip = 3;
/// and rules explain so many allows for each that they leave.
constexpr std::size_t explained_for_a_slip = 4;
/// In a log where rules allow more than this share of the denials, any lone allow may be one.
constexpr double noisy_share = 0.005;

std::size_t clause_count(const Theory& theory) {
    std::size_t count = 0;
    for (const Rule& rule : theory) count += 1 + rule.exceptions.size();
    return count;
}

std::size_t max_clauses(const Trial& trial) {
    return trial.problem().options.max_rules.value_or(ilp::Limits::none);
}

/// How many subjects like this row's were denied just what it was allowed.
std::size_t denied_peers(std::size_t row, Trial& trial) {
    const Language& language = trial.table().language();
    const auto points = trial.table().points();
    const auto parents = [&](const Point& point) {
        return language.hierarchy().parents(language.space().cells(point)[subject_field]);
    };
    const auto own = parents(points[row]);
    return std::ranges::count_if(trial.labels().negative.rows(), [&](std::size_t other) {
        if (!std::equal(points[row].begin() + 1, points[row].end(), points[other].begin() + 1))
            return false;
        const auto theirs = parents(points[other]);
        return own.empty() || std::ranges::find_first_of(own, theirs) != own.end();
    });
}

void allow_the_unexplained(Theory& theory, Trial& trial) {
    const Problem& problem = trial.problem();
    const ilp::Labels& labels = trial.labels();
    const ilp::Bits granted = granted_by(theory, trial.conditions());
    ilp::Bits excepted = labels.positive - granted;
    const std::vector<std::size_t> unexplained = excepted.rows();
    for (const Rule& rule : theory) {
        for (const Body& exception : rule.exceptions) {
            excepted -=
                trial.conditions().cover(exception_body(rule, exception), ilp::Sense::exception);
        }
    }
    const std::size_t leaks = (granted & labels.negative).count();
    const bool noisy = leaks > 1 && static_cast<double>(leaks) >
                                        noisy_share * static_cast<double>(labels.negative.count());
    const bool mostly_explained =
        (granted & labels.positive).count() >= explained_for_a_slip * unexplained.size();

    for (const std::size_t row : excepted.rows()) {
        const Case& lone = problem.cases[row];
        const bool slip =
            !problem.options.complete && !lone.is_firm() &&
            (noisy || (mostly_explained && denied_peers(row, trial) >= peers_for_a_slip));
        const Body named = trial.table().naming_all(row);
        // Where the same request was denied elsewhere, the cuboids have weighed this allow already.
        const bool weighed =
            trial.conditions().cover(named, ilp::Sense::rule).intersects(labels.negative) &&
            lone.point[context_axis] != RequestSpace::missing;
        if (slip || (weighed && !lone.is_firm())) continue;
        const auto body = weighed ? pinned(row, trial.table()) : trial.caution().admit(named);
        if (body &&
            !trial.conditions().cover(*body, ilp::Sense::rule).intersects(labels.negative)) {
            theory.push_back({*body});
        }
    }
}

/// Joins the rules that differ only in the name of this field.
void join_names(Theory& theory, std::size_t field, Trial& trial) {
    const ilp::Conditions& conditions = trial.conditions();
    std::map<Body, std::vector<Term>> names_by_rest;
    std::erase_if(theory, [&](const Rule& rule) {
        const auto named = std::ranges::find_if(rule.body, [&](ConditionId id) {
            return conditions[id].columns == ilp::Columns{1} << field &&
                   Language::is_naming(conditions[id]);
        });
        if (named == rule.body.end() || !rule.exceptions.empty()) return false;
        std::ranges::copy(conditions[*named].values,
                          back_inserter(names_by_rest[ilp::without(rule.body, *named)]));
        return true;
    });
    for (const auto& [rest, names] : names_by_rest) {
        const Body listed = ilp::with(rest, trial.table().naming(field, names));
        theory.push_back({trial.caution().admit(listed).value_or(listed)});
    }
}

/// Puts the rules that explain most first, and drops any that those make needless or leave no room
/// for.
void rank_rules(Theory& theory, Trial& trial) {
    const auto explained = [&](const Rule& rule) {
        return trial.conditions().cover(rule.body, ilp::Sense::rule) & trial.labels().positive;
    };
    std::multimap<std::size_t, Rule, std::greater<>> ranked;
    for (Rule& rule : theory) ranked.emplace(explained(rule).count(), std::move(rule));
    theory.clear();
    ilp::Bits left = trial.labels().positive;
    std::size_t clauses = 0;
    for (auto& [count, rule] : ranked) {
        const ilp::Bits rows = explained(rule);
        if (!rows.intersects(left) && rule.exceptions.empty()) continue;
        if (clauses + 1 + rule.exceptions.size() > max_clauses(trial)) continue;
        clauses += 1 + rule.exceptions.size();
        left -= rows;
        theory.push_back(std::move(rule));
    }
}

void deny_the_firmly_denied(Theory& theory, Trial& trial) {
    ilp::Conditions& conditions = trial.conditions();
    for (const std::size_t row :
         (granted_by(theory, conditions) & trial.labels().negative).rows()) {
        if (row >= trial.problem().cases.size()) break;
        const Case& denied = trial.problem().cases[row];
        if (!denied.is_firm()) continue;
        const auto grants = [&](const Rule& rule) {
            return std::ranges::all_of(
                rule.body, [&](ConditionId id) { return conditions[id].holds.test(row); });
        };
        const auto rule = std::ranges::find_if(theory, grants);
        if (rule == theory.end()) continue;
        const Body exception = pinned(row, trial.table());
        if (clause_count(theory) < max_clauses(trial) &&
            !conditions.cover(exception_body(*rule, exception), ilp::Sense::exception)
                 .intersects(trial.untouchable())) {
            rule->exceptions.push_back(exception);
        } else if (!denied.allows.empty()) {
            std::erase_if(theory, grants);  // Doubt denies, even at the price of a rule.
        }
    }
}

}  // namespace

Theory amend(Theory theory, Trial& trial) {
    add_drawn_rules(theory, trial);
    if (!trial.table().language().is_declared()) allow_the_unexplained(theory, trial);
    for (std::size_t field = 0; field < field_count; ++field) join_names(theory, field, trial);
    rank_rules(theory, trial);
    deny_the_firmly_denied(theory, trial);
    return theory;
}

}  // namespace tacit::policy
