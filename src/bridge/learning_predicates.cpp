#include "bridge/crowd_file.hpp"
#include "bridge/decisions.hpp"
#include "bridge/foreign.hpp"
#include "bridge/knowledge.hpp"
#include "bridge/learn_options.hpp"
#include "bridge/learned_text.hpp"
#include "bridge/predicates.hpp"
#include "bridge/profiles.hpp"
#include "bridge/requests.hpp"
#include "policy/conditions/cuboid_terms.hpp"
#include "policy/evidence/whereabouts.hpp"

namespace tacit::bridge {
namespace {

using policy::Decision;
using policy::Effect;

/// file_decisions(+File, -Decisions, -Given, -Warnings): a list of decision(Effect, Request,
/// Location). Given has a bit for each field that the file has a column for.
bool file_decisions(Arguments arguments) {
    const std::string file = arguments.text(0);
    const readers::DecisionLog log = read_decisions(file, policy_table_options());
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
        const Term source = decision[2];
        const auto circle = source.is("circle", 1) ? std::optional(source[0]) : std::nullopt;
        decisions.push_back({decision[0].is("allow", 0) ? Effect::allow : Effect::deny,
                             to_request(decision[1]),
                             circle ? logic::Location() : to_location(source), circle});
    }
    PrologKnowledge knowledge;
    const policy::LearnOptions options = learn_options(arguments.term(1));
    const policy::Learned learned = policy::learn(decisions, knowledge, options);
    std::string text = learned_text(learned, decisions);
    if (options.estimate) text += "\n" + comment_text(outlook_text(learned, options)) + "\n";

    return arguments.unify(2, Term::list(learned.clauses())) &&
           arguments.unify(3, to_prolog_string(text)) &&
           arguments.unify(4, warnings_term(learned.warnings));
}

/// find_places(+Options, -Places): a list of place(CuboidFact, ShareOfTime, IsArea).
bool find_places(Arguments arguments) {
    PrologKnowledge knowledge;
    std::vector<Term> found;
    for (const auto& [name, box, share, is_area] :
         whereabouts_of({}, knowledge, learn_options(arguments.term(0))).places) {
        found.push_back(
            Term::compound("place", {policy::cuboid_fact(Term::atom(name), {box, {}}),
                                     Term::real(share), Term::atom(is_area ? "true" : "false")}));
    }
    return arguments.unify(1, Term::list(found));
}

/// file_crowd(+File, -Crowd, -Profiles): the text of a crowd file for the decisions in File, and
/// what `tacit crowd` prints.
bool file_crowd(Arguments arguments) {
    PrologKnowledge knowledge;
    policy::Survey survey;
    survey.add(read_decisions(arguments.text(0), {policy_zone()}).decisions, knowledge);
    const auto summary = survey.summary([](std::string_view) { poll_signals(); });
    return arguments.unify(1, to_prolog_string(crowd_text(summary.crowd))) &&
           arguments.unify(2, to_prolog_string(profiles_text(summary)));
}

}  // namespace

void register_learning_predicates() {
    define<file_decisions>("file_decisions", 4);
    define<learn>("learn", 5);
    define<file_crowd>("file_crowd", 3);
    define<find_places>("find_places", 2);
}

}  // namespace tacit::bridge
