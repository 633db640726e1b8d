#include "policy/learn/learn.hpp"

#include <algorithm>
#include <set>

#include "ilp/core/parallel.hpp"
#include "policy/evidence/problem_storage.hpp"
#include "policy/learn/ceiling.hpp"
#include "policy/learn/report.hpp"
#include "policy/learn/roles.hpp"

namespace tacit::policy {
namespace {

bool has_context(const Decision& decision) {
    return decision.request.context != spacetime::Context{};
}

bool has_attributes(const Decision& decision) {
    return decision.request.attributes != Term();
}

std::vector<Decision> without_names(std::span<const Decision> decisions) {
    std::vector<Decision> nameless(decisions.begin(), decisions.end());
    const Term name = Term::atom("name");
    for (Decision& decision : nameless)
        decision.request.attributes = without_attribute(decision.request.attributes, name);
    return nameless;
}

/// A complete list is only complete in its names, and roles are only about those.
void check_list(std::span<const Decision> decisions, const LearnOptions& options) {
    if (options.roles && !options.complete)
        throw logic::InputError({}, "roles need a complete list");
    for (const Decision& decision : decisions) {
        if (options.complete && has_attributes(decision)) {
            throw logic::InputError(
                decision.where,
                "this request has attributes, and no list of such requests is complete; "
                "in a Kubernetes log, --open name leaves out the names of objects");
        }
        if (options.roles && has_context(decision)) {
            throw logic::InputError(decision.where,
                                    "roles hold anywhere and always; leave out the time and place, "
                                    "as with --column time=");
        }
    }
}

/// Each allow is evidence of its own kind, and every denial counts against both. The answers are
/// explained first, and the log then has only what is left to explain.
Validated fit_each_kind(const Problem& problem, const std::vector<bool>& answers) {
    const auto of_kind = [&](bool is_answer) {
        return cases_among(problem.cases, [&](std::size_t decision) {
            return answers[decision] == is_answer ||
                   problem.decisions[decision].effect == Effect::deny;
        });
    };
    const std::vector<Case> answered = compacted(of_kind(true));
    const Validated first = validated_fit(restricted(problem, answered, problem.options));
    RequestTable& source = first.fit.sample->table;

    std::vector<Case> logged = of_kind(false);
    const ilp::Bits explained =
        source.with_points(points_of(logged)).granted_by(first.fit.allows, source);
    for (const std::size_t row : explained.rows()) logged[row].allows.clear();
    LearnOptions as_log = problem.options;
    as_log.representative = false;
    Validated second = validated_fit(restricted(problem, logged, as_log));

    for (const ilp::Body& body : first.fit.allows)
        second.fit.allows.push_back(second.fit.sample->table.adopt(body, source));
    // A denial would be held out twice, so the estimate is that of the kind with more decisions.
    if (count_unsettled(answered) > count_unsettled(logged)) second.estimate = first.estimate;
    return second;
}

}  // namespace

std::vector<bool> answers_among(std::span<const Decision> decisions,
                                std::span<const Request> questions) {
    std::set<std::pair<decltype(Request::fields), std::optional<spacetime::Instant>>> asked;
    for (const Request& question : questions) asked.emplace(question.fields, question.context.time);
    std::vector<bool> answers;
    for (const auto& [effect, request, where, circle] : decisions)
        answers.push_back(circle || asked.contains({request.fields, request.context.time}));
    return answers;
}

std::vector<Term> Learned::clauses() const {
    std::vector<Term> all = facts;
    for (const LearnedRule& rule : rules) all.push_back(rule.clause);
    if (refusal_rule) all.push_back(*refusal_rule);
    for (const LearnedRule& refusal : refusals) all.push_back(refusal.clause);
    return all;
}

Learned learn(std::span<const Decision> decisions, Knowledge& knowledge,
              const LearnOptions& given) {
    if (given.ceiling) return learn_within(decisions, knowledge, given);
    std::vector<Decision> nameless;
    if (given.opens_identifier) decisions = nameless = without_names(decisions);
    check_list(decisions, given);
    LearnOptions options = given;
    const std::vector<bool> answers =
        answers_among(decisions, given.complete ? std::vector<Request>() : given.questions);
    std::array<bool, 2> has_allows{};
    for (std::size_t i = 0; i < decisions.size(); ++i)
        has_allows.at(int{answers[i]}) |= decisions[i].effect == Effect::allow;
    const bool is_mixed = !given.representative && has_allows[0] && has_allows[1];
    options.representative = given.representative || has_allows[1];

    const ProblemStorage storage(decisions, knowledge, options);
    const Problem& problem = storage.problem();
    Learned learned;
    ilp::with_jobs(options.jobs, [&] {
        if (options.roles || is_bare_list(problem)) {
            learned = learn_roles(problem);
            return;
        }
        const auto [fit, estimate] =
            is_mixed ? fit_each_kind(problem, answers) : validated_fit(problem);
        learned = report(fit, problem);
        learned.estimate = estimate;
        if (options.crowd && !fit.guesses && problem.cuboids.are_relevant())
            learned.warnings.push_back(
                {logic::Location{},
                 "a crowd says nothing of places and times, so these rules owe it nothing"});
    });
    learned.timed_out = problem.deadline.was_noticed();
    if (learned.timed_out)
        learned.warnings.push_back(
            {logic::Location{}, "the time ran out, so this is the best policy found so far"});
    return learned;
}

}  // namespace tacit::policy
