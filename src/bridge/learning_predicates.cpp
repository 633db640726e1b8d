#include "bridge/decisions.hpp"
#include "bridge/foreign.hpp"
#include "bridge/knowledge.hpp"
#include "bridge/predicates.hpp"
#include "bridge/requests.hpp"

namespace tacit::bridge {
namespace {

using policy::Decision;
using policy::Effect;

/// `prolog/tacit/learn/learning.pl` has checked the options. The first of a name counts.
policy::LearnOptions learn_options(const std::vector<Term>& given) {
    policy::LearnOptions options;
    for (auto option = given.rbegin(); option != given.rend(); ++option) {
        const Term value = (*option)[0];
        if (option->is("complete", 1)) options.complete = value.is("true", 0);
        if (option->is("representative", 1)) options.representative = value.is("true", 0);
        if (option->is("open", 1)) options.open.set(policy::field_named(value.name()).value());
        if (option->is("given", 1)) options.given |= value.as_integer();
        if (option->is("timeout", 1)) options.timeout.emplace(value.as_real());
        if (option->is("leak_cost", 1)) options.leak_cost = value.as_real();
        if (option->is("max_rules", 1)) options.max_rules = value.as_integer();
        if (option->is("seed", 1)) options.seed = value.as_integer();
        if (option->is("strategy", 1)) options.cuboids = places::find_method(value.name()).value();
        if (option->is("jobs", 1)) options.jobs = value.as_integer();
    }
    options.zone = policy_zone().value_or(spacetime::Zone());
    options.progress = [](std::string_view) { poll_signals(); };
    return options;
}

/// file_decisions(+File, -Decisions, -Given, -Warnings): a list of decision(Effect, Request,
/// Location). Given has a bit for each field that the file has a column for.
bool file_decisions(Arguments arguments) {
    const std::string file = arguments.text(0);
    const readers::DecisionLog log = read_decisions(file, {policy_zone()});
    PlTerm_tail decisions(arguments[1]);
    for (const Decision& decision : log.decisions) {
        const PlFrame frame;
        const PlTermv parts(PlTerm_atom(decision.effect == Effect::allow ? "allow" : "deny"),
                            to_prolog(decision.request), to_prolog(location_term(decision.where)));
        if (!decisions.append(PlCompound("decision", parts))) return false;
    }
    return decisions.close() &&
           arguments.unify(2, Term::integer(static_cast<std::int64_t>(log.given.to_ulong()))) &&
           arguments.unify(3, warnings_term(learning_warnings(log)));
}

/// learn(+Decisions, +Options, -Clauses, -Text, -Warnings): Clauses may share variables.
bool learn(Arguments arguments) {
    std::vector<Decision> decisions;
    for (const Term decision : to_terms(arguments[0])) {
        decisions.push_back({decision[0].is("allow", 0) ? Effect::allow : Effect::deny,
                             to_request(decision[1]), to_location(decision[2])});
    }
    PrologKnowledge knowledge;
    const policy::Learned learned =
        policy::learn(decisions, knowledge, learn_options(to_terms(arguments[1])));

    std::vector<Term> clauses = learned.facts;
    for (const policy::LearnedRule& rule : learned.rules) clauses.push_back(rule.clause);
    return arguments.unify(2, Term::list(clauses)) &&
           arguments.unify(3, to_prolog_string(learned_text(learned, decisions))) &&
           arguments.unify(4, warnings_term(learned.warnings));
}

}  // namespace

void register_learning_predicates() {
    define<file_decisions>("file_decisions", 4);
    define<learn>("learn", 5);
}

}  // namespace tacit::bridge
