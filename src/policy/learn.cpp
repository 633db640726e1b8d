#include "policy/learn.hpp"

#include <algorithm>

#include "ilp/parallel.hpp"
#include "ilp/to_clause.hpp"
#include "policy/amend.hpp"
#include "policy/counterexamples.hpp"
#include "policy/cuboid_names.hpp"
#include "policy/cuboid_proposals.hpp"
#include "policy/disagreements.hpp"

namespace tacit::policy {
namespace {

/// The body less each class or list that another of its conditions narrows, as an exception's may.
ilp::Body simplified(ilp::Body body, Trial& trial) {
    const ilp::Conditions& conditions = trial.conditions();
    const auto implies = [&](ilp::ConditionId narrow, ilp::ConditionId wide) {
        if (conditions.are_siblings(narrow, wide)) {
            return std::ranges::includes(conditions[wide].values, conditions[narrow].values);
        }
        const auto subclass = Language::class_in(conditions[narrow]);
        const auto superclass = Language::class_in(conditions[wide]);
        return subclass && superclass && conditions[narrow].columns == conditions[wide].columns &&
               trial.table().language().hierarchy().is_a(*subclass, *superclass);
    };
    for (const ilp::ConditionId wide : ilp::Body(body)) {
        const ilp::Body rest = ilp::without(body, wide);
        if (std::ranges::any_of(rest, [&](auto narrow) { return implies(narrow, wide); }))
            body = rest;
    }
    return body;
}

/// The body as a `policy` clause, with the decisions among `rows` as its evidence.
LearnedRule written(Effect effect, const ilp::Body& body, const ilp::Bits& rows, Trial& trial) {
    const ilp::Conditions& conditions = trial.conditions();
    const bool has_context = std::ranges::any_of(
        body, [&](ilp::ConditionId id) { return (conditions[id].columns >> context_axis) != 0; });
    std::vector<Term> args{Term::atom(effect == Effect::allow ? "allow" : "deny")};
    for (std::size_t axis = 0; axis < (has_context ? axis_count : field_count); ++axis) {
        args.push_back(Term::variable(axis));
    }
    LearnedRule rule{
        to_clause(Term::compound("policy", args), simplified(body, trial), conditions)};
    const auto sense = effect == Effect::allow ? ilp::Sense::rule : ilp::Sense::exception;
    for (const std::size_t row : (conditions.cover(body, sense) & rows).rows()) {
        if (row >= trial.problem().cases.size()) break;
        std::ranges::copy(trial.problem().cases[row].decisions(), back_inserter(rule.evidence));
    }
    std::ranges::sort(rule.evidence);
    return rule;
}

Learned report(const ilp::Theory& theory, Trial& trial) {
    Learned learned{.warnings = disagreements(theory, trial)};
    const ilp::Bits explained = granted_by(theory, trial.conditions()) & trial.labels().positive;
    for (const ilp::Rule& rule : theory) {
        learned.rules.push_back(written(Effect::allow, rule.body, explained, trial));
        for (const ilp::Body& exception : rule.exceptions) {
            learned.rules.push_back(written(Effect::deny, exception_body(rule, exception),
                                            trial.labels().negative, trial));
        }
    }
    for (const std::string& fault : trial.conditions().database().faults()) {
        learned.warnings.push_back({logic::Location{}, fault});
    }
    return learned;
}

/// Learns from a sample of the undecided requests, adding those it gets wrong until there are none.
Learned solve(const Problem& problem) {
    std::vector<Point> lessons;
    while (true) {
        Trial trial(problem, lessons);
        const ilp::Theory theory = amend(trial.search(), trial);
        const std::vector<Point> wrong = counterexamples(theory, trial);
        if (wrong.empty()) return report(theory, trial);
        lessons.insert(lessons.end(), wrong.begin(), wrong.end());
    }
}

}  // namespace

Learned learn(std::span<const Decision> decisions, Knowledge& knowledge,
              const LearnOptions& options) {
    const Schema schema = knowledge.schema(values_in(decisions));
    const RequestSpace space(schema.entities, decisions);
    Cuboids cuboids(space, knowledge, options.zone);
    Language language(schema, space, cuboids, knowledge);
    std::vector<Case> cases = gather_cases(decisions, space);
    if (schema.has_rules) judge(cases, space, knowledge);

    Learned learned;
    ilp::with_jobs(options.jobs, [&] {
        propose_cuboids(cases, language, options);
        learned = solve({decisions, cases, knowledge, language, options, schema.has_rules});
    });
    learned.facts = name_cuboids(learned.rules, cuboids);
    return learned;
}

}  // namespace tacit::policy
