#include "policy/learn/report.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "logic/clause.hpp"
#include "policy/learn/clauses.hpp"
#include "policy/learn/cuboid_names.hpp"
#include "policy/learn/disagreements.hpp"
#include "policy/learn/refusals.hpp"
#include "policy/search/placement.hpp"
#include "policy/search/remainder.hpp"

namespace tacit::policy {
namespace {

using ilp::Body;
using ilp::Sense;

/// The great-circle distance across the positions, from the one farthest from the first.
double metres_across(std::span<const spacetime::Position> positions) {
    const auto metres = [](spacetime::Position from, spacetime::Position to) {
        constexpr double radians = std::numbers::pi / 180;
        const auto haversine = [](double degrees) { return (1 - std::cos(degrees * radians)) / 2; };
        const double chord = haversine(to.lat - from.lat) + std::cos(from.lat * radians) *
                                                                std::cos(to.lat * radians) *
                                                                haversine(to.lon - from.lon);
        return 2 * std::asin(std::sqrt(std::min(chord, 1.0))) / radians *
               spacetime::metres_a_degree;
    };
    const auto farthest_from = [&](spacetime::Position from) {
        return std::ranges::max(positions, {}, [&](auto to) { return metres(from, to); });
    };
    const spacetime::Position end = farthest_from(positions.front());
    return metres(end, farthest_from(end));
}

bool calls(Term goal, std::string_view predicate) {
    if (goal.is(",", 2) || ilp::is_negation(goal))
        return std::ranges::any_of(goal.args(), [&](Term part) { return calls(part, predicate); });
    return goal.is(predicate, 2);
}

class Reporter {
public:
    Reporter(const Fit& fit, const Problem& problem)
        : fit_(fit),
          problem_(problem),
          table_(fit.sample->table),
          conditions_(table_.conditions()),
          labels_(labels_of(problem, *fit.sample)),
          granted_(granted_by(fit.allows, conditions_)),
          unseen_(problem, table_) {}

    Learned report() {
        const std::vector<WrittenRule> rules = written_rules(fit_, problem_);
        for (const WrittenRule& rule : rules) {
            for (const Body& denial : rule.denials)
                granted_ -= conditions_.cover(denial, Sense::exception);
        }
        for (std::size_t i = 0; i < rules.size(); ++i) {
            add_allow(rules[i].body, fit_.allows[i]);
            for (const Body& denial : rules[i].denials) add_denial(denial);
        }
        add_refusals();
        for (const Body& body : fit_.asks)
            learned_.rules.push_back({policy_clause("ask", body, table_)});
        learned_.warnings = disagreements(problem_, granted_, fit_);
        return std::move(learned_);
    }

private:
    /// The clause, with the decisions among `rows` as its evidence.
    LearnedRule& add(std::vector<LearnedRule>& rules, Term clause,
                     const std::vector<std::size_t>& rows) const {
        LearnedRule& rule = rules.emplace_back(LearnedRule{clause});
        for (const std::size_t row : rows)
            std::ranges::copy(problem_.cases[row].decisions(), back_inserter(rule.evidence));
        std::ranges::sort(rule.evidence);
        for (std::size_t field = 0; field < field_count; ++field)
            rule.lacking[field] = !problem_.space().is_given(field);
        return rule;
    }

    void add_denial(const Body& body) {
        add(learned_.rules, policy_clause("deny", body, table_),
            (conditions_.cover(body, Sense::exception) & labels_.negative).rows());
    }

    /// The `whole` body has all the rule's exceptions, wherever they are written.
    void add_allow(const Body& written, const Body& whole) {
        const ilp::Bits covered = conditions_.cover(whole, Sense::rule);
        const std::vector<std::size_t> rows = (covered & labels_.positive).rows();
        LearnedRule& rule = add(learned_.rules, policy_clause("allow", written, table_), rows);
        for (std::size_t field = 0; field < field_count; ++field)
            rule.open[field] = !rule.lacking[field] && !is_held(whole, field, table_);
        if (problem_.options.crowd && fit_.guesses)
            rule.basis = rows.empty()                      ? Basis::crowd
                         : fit_.guesses->is_usual(covered) ? Basis::both
                                                           : Basis::owner;

        const bool is_listed = is_spelt_out(whole, table_) && !problem_.options.representative &&
                               (rule.open & problem_.options.open).none();
        const Unseen own =
            rule.unseen.emplace(is_listed ? Unseen{0, true} : unseen_.granted_by(whole));
        learned_.unseen = {learned_.unseen.count + own.count,
                           learned_.unseen.is_exact && own.is_exact &&
                               (own.count == 0 || learned_.unseen.count == 0),
                           learned_.unseen.missed + own.missed};

        std::vector<spacetime::Position> positions;
        for (const std::size_t row : rows) {
            if (const auto position = problem_.cuboids.fix_at(table_.points()[row]).position)
                positions.push_back(*position);
        }
        const auto has_box = [&](ilp::ConditionId id) {
            const auto candidate = Cuboids::candidate_in(conditions_[id]);
            return candidate && problem_.cuboids.candidates()[*candidate].cuboid.box;
        };
        if (!positions.empty() && std::ranges::none_of(whole, has_box))
            rule.metres_across = metres_across(positions);
    }

    /// A denial at some place or time stands for all of them if the request was never allowed, and
    /// a rule would allow it anywhere. Otherwise it is the cuboids' business, unless it was
    /// repeated.
    void add_refusals() {
        std::vector<std::size_t> rows = (granted_ & labels_.negative).rows();
        if (rows.empty()) return;
        std::vector<Request> allowed;
        std::set<Point> ever_allowed;
        for (const Case& c : problem_.cases) {
            if (c.wanted() == Effect::deny) continue;
            allowed.push_back(problem_.space().request_at(c.point));
            if (problem_.cuboids.are_relevant()) ever_allowed.insert(without_context(c.point));
        }
        ilp::Theory anywhere = fit_.allows;
        std::erase_if(anywhere, [&](const Body& body) { return is_placed(body, table_); });
        const ilp::Bits granted_anywhere = granted_by(anywhere, conditions_);
        std::erase_if(rows, [&](std::size_t row) {
            const Case& c = problem_.cases[row];
            if (problem_.cuboids.fix_at(c.point) == places::Fix{} ||
                (granted_anywhere.test(row) && !ever_allowed.contains(without_context(c.point))))
                return false;
            if (c.is_firm()) {
                const Body denial = pinned(row, table_);
                add_denial(denial);
                granted_ -= conditions_.cover(denial, Sense::exception);
            }
            return true;
        });

        std::vector<Request> denied;
        for (const std::size_t row : rows)
            denied.push_back(problem_.space().request_at(table_.points()[row]));
        const Refusals known = problem_.language.schema().refusals;
        const std::vector<Term> clauses = refusals_of(denied, allowed, known);
        std::map<Term, std::vector<std::size_t>> rows_by_clause;
        ilp::Bits refused(table_.points().size());
        for (std::size_t i = 0; i < rows.size(); ++i) {
            rows_by_clause[clauses[i]].push_back(rows[i]);
            refused.set(rows[i]);
        }
        granted_ -= refused;
        for (const auto& [clause, own] : rows_by_clause)
            add(clause.is("refused", field_count) ? learned_.refusals : learned_.rules, clause,
                own);
        if (!learned_.refusals.empty() && known == Refusals::undefined)
            learned_.refusal_rule = refusal_rule();
    }

    const Fit& fit_;
    const Problem& problem_;
    RequestTable& table_;
    const ilp::Conditions& conditions_;
    ilp::Labels labels_;
    ilp::Bits granted_;
    UnseenRequests unseen_;
    Learned learned_;
};

}  // namespace

std::vector<Term> definitions_for(std::span<const LearnedRule> rules, const Language& language) {
    std::vector<Term> clauses;
    for (const Closure& closure : language.schema().closures) {
        const auto needs_it = [&](const LearnedRule& rule) {
            return calls(logic::conjunction(body_of(rule.clause)), closure.name.name());
        };
        if (std::ranges::any_of(rules, needs_it))
            std::ranges::copy(closure.definition, back_inserter(clauses));
    }
    return clauses;
}

Learned report(const Fit& fit, const Problem& problem) {
    Learned learned = Reporter(fit, problem).report();
    const Sample& sample = *fit.sample;
    // Where every request has a row, those that several rules grant can be counted once.
    if (!sample.is_partial && problem.space().contexts().empty() &&
        problem.language.schema().universal.none()) {
        const auto undecided = ilp::Bits::range(sample.size(), problem.cases.size(), sample.size());
        learned.unseen = {
            static_cast<double>(
                granted_by(fit.allows, sample.table.conditions()).count_in(undecided)),
            true};
    }
    learned.facts = name_cuboids(learned.rules, problem.cuboids, problem.whereabouts.places);
    std::ranges::copy(definitions_for(learned.rules, problem.language),
                      back_inserter(learned.facts));
    for (const ilp::Fault& fault : problem.language.database().faults())
        learned.warnings.push_back({logic::Location{}, fault.warning});
    return learned;
}

}  // namespace tacit::policy
