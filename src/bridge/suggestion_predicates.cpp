// What the modules that suggest edits ask of the learner.

#include <algorithm>
#include <set>

#include "bridge/items.hpp"
#include "bridge/knowledge.hpp"
#include "bridge/learn_options.hpp"
#include "bridge/learned_text.hpp"
#include "bridge/predicates.hpp"
#include "bridge/progress.hpp"
#include "bridge/requests.hpp"
#include "bridge/tables.hpp"
#include "places/prices.hpp"
#include "places/search.hpp"
#include "policy/conditions/cuboid_terms.hpp"
#include "policy/conditions/language.hpp"
#include "policy/conditions/length.hpp"
#include "policy/evidence/prices.hpp"
#include "policy/evidence/questions.hpp"
#include "policy/learn/learn.hpp"
#include "policy/learn/refusals.hpp"

namespace tacit::bridge {
namespace {

using workspace::Rows;
using workspace::Table;

/// table_learn(+Table, +Rows, +Options, -Clauses, -Bases): Clauses may share variables. Bases has
/// Number-Basis for each that was learned with a crowd, counting from one.
bool table_learn(Arguments arguments) {
    const Table& table = table_at(arguments);
    policy::LearnOptions options = learn_options(arguments.term(2));
    options.given = table.given();
    options.suggests = true;
    PrologKnowledge knowledge;
    const policy::Learned learned =
        policy::learn(table.decisions(to_rows(arguments[1])), knowledge, options);
    std::vector<Term> clauses = learned.facts;
    std::vector<Term> bases;
    for (const policy::LearnedRule& rule : learned.rules) {
        clauses.push_back(rule.clause);
        if (!rule.basis) continue;
        bases.push_back(Term::compound(
            "-", {Term::integer(std::ssize(clauses)), Term::atom(basis_name(*rule.basis))}));
    }
    return arguments.unify(3, Term::list(clauses)) && arguments.unify(4, Term::list(bases));
}

/// table_questions(+Table, +Rows, +Agenda, +Options, +Count, -Requests, -Worths): Agenda is
/// agenda(Contacts, Matters, Skipped), each a list of requests.
bool table_questions(Arguments arguments) {
    const auto requests_in = [&](std::size_t part) {
        std::vector<policy::Request> requests;
        std::ranges::transform(items(arguments.term(2)[part]), back_inserter(requests), to_request);
        return requests;
    };
    PrologKnowledge knowledge;
    std::vector<policy::Request> requests;
    std::vector<Term> worths;
    for (const auto& [request, worth] :
         next_questions(table_at(arguments).decisions(to_rows(arguments[1])),
                        policy::Agenda{requests_in(0), requests_in(1), requests_in(2)}, knowledge,
                        learn_options(arguments.term(3)), arguments[4].as_size_t())) {
        requests.push_back(request);
        worths.push_back(Term::real(worth));
    }
    return arguments.unify(5, to_prolog(requests)) && arguments.unify(6, Term::list(worths));
}

/// table_edits(+Table, +Rows, +Rules, +Known, -Edits): Rules are Effect-CuboidFact, and Known are
/// cuboid facts. An edit is Before-Rule, with the number from one of the rule that goes, or zero.
bool table_edits(Arguments arguments) {
    places::Rules rules;
    for (const Term rule : to_terms(arguments[2])) {
        rules.push_back({rule[0].is("allow", 0), policy::cuboid_of(rule[1])});
    }
    places::SearchOptions options{.leak_cost = logic::default_leak_cost,
                                  .poll = [] { report_progress("fitting places and times"); }};
    std::ranges::transform(to_terms(arguments[3]), back_inserter(options.known), policy::cuboid_of);
    std::vector<Term> found;
    for (const places::Edit& edit :
         edits(table_at(arguments).labels(to_rows(arguments[1])), rules, options)) {
        if (!edit.after) continue;
        const Term rule = Term::compound("-", {Term::atom(edit.after->allows ? "allow" : "deny"),
                                               policy::cuboid_fact({}, edit.after->cuboid)});
        const auto before = static_cast<std::int64_t>(edit.before ? *edit.before + 1 : 0);
        found.push_back(Term::compound("-", {Term::integer(before), rule}));
    }
    return arguments.unify(4, Term::list(found));
}

/// table_answers(+Table, +Options, -Rows): those that answer one of the options' questions.
bool table_answers(Arguments arguments) {
    const auto answers =
        answers_among(table_at(arguments).decisions(), learn_options(arguments.term(1)).questions);
    Rows rows;
    for (std::uint32_t row = 0; row < answers.size(); ++row) {
        if (answers[row]) rows.push_back(row);
    }
    return unify_rows(arguments[2], rows);
}

/// table_refusals(+Table, +Denied, +Moments, -Clauses): what would go on denying the Denied rows,
/// whatever a rule allowed. A denial stands unless it has a place or a time, or the same request
/// was allowed at a later one of the Moments. Clauses may share variables.
bool table_refusals(Arguments arguments) {
    const Table& table = table_at(arguments);
    const Rows moments = to_rows(arguments[2]);
    const auto moment_of = [&](std::uint32_t row) {
        return std::ranges::upper_bound(moments, row);
    };
    const auto placeless = [&](std::uint32_t row) {
        policy::Request request = table.decisions()[row].request;
        request.context = {};
        return request;
    };
    std::map<policy::Request, std::uint32_t> last_allows;
    for (const std::uint32_t row : table.allowed()) last_allows[placeless(row)] = row;
    std::set<policy::Request> denied;
    for (const std::uint32_t row : to_rows(arguments[1])) {
        const policy::Request& request = table.decisions()[row].request;
        const auto allow = last_allows.find(request);
        if (request == placeless(row) &&
            (allow == last_allows.end() || moment_of(allow->second) <= moment_of(row)))
            denied.insert(request);
    }
    std::vector<policy::Request> allowed;
    for (const auto& [request, row] : last_allows) {
        if (!denied.contains(request)) allowed.push_back(request);
    }
    const policy::Refusals known = PrologKnowledge().schema({}).refusals;
    std::vector<Term> clauses =
        refusals_of(std::vector(denied.begin(), denied.end()), allowed, known);
    const auto is_fact = [](Term clause) { return clause.is("refused", policy::field_count); };
    if (known == policy::Refusals::undefined && std::ranges::any_of(clauses, is_fact))
        clauses.insert(clauses.begin(), policy::refusal_rule());
    return arguments.unify(3, Term::list(clauses));
}

/// edit_lengths(+Table, +Rows, +Edits, -Bits): what it costs to write each edit, in the language of
/// rules about these rows. An edit is a list of Before-After, each a clause or `[]`.
bool edit_lengths(Arguments arguments) {
    const Table& table = table_at(arguments);
    const Rows rows = to_rows(arguments[1]);
    const std::vector<policy::Decision> decisions = table.decisions(rows);
    PrologKnowledge knowledge;
    const policy::Schema schema = knowledge.schema(values_in(decisions));
    const policy::RequestSpace space(schema.entities, decisions, {});
    const policy::Language language(schema, space, knowledge);
    const places::Evidence fixes(table.labels(rows));
    const places::Prices of_places(fixes, {});

    const auto length = [&](Term before, Term after) {
        if (!after.is("cuboid", 3)) return edit_bits(language, before, after);
        spacetime::Cuboid written = policy::cuboid_of(after);
        if (before.is("cuboid", 3) && before[1] == after[1]) written.box.reset();
        if (before.is("cuboid", 3) && before[2] == after[2]) written.window.reset();
        return of_places.of(written);
    };
    std::vector<Term> lengths;
    for (const Term edit : to_terms(arguments[2])) {
        double bits = 0;
        for (const Term change : items(edit)) bits += length(change[0], change[1]);
        lengths.push_back(Term::real(bits));
    }
    return arguments.unify(3, Term::list(lengths));
}

/// edit_score(+Log, +Corrected, +Broken, +Edit, -Gain, -Saved): the bits that an edit of the policy
/// saves. Log is log(Requests, Allows, Granted, Leaks, IsPlaced), as in policy::LogCounts.
/// Corrected and Broken count decisions, as Allowed-Denied. Edit is edit(Bits, Unseen), where
/// Unseen counts the undecided requests whose answer changes. Gain is the part of Saved that the
/// errors alone give.
bool edit_score(Arguments arguments) {
    const auto number = [&](std::size_t argument, std::size_t part) {
        return arguments.term(argument)[part].as_real();
    };
    const ilp::Score score =
        policy::policy_score({number(0, 0), number(0, 1), number(0, 2), number(0, 3),
                              arguments.term(0)[4].is("true", 0)});
    const auto price = [&](std::size_t errors) {
        return score.miss * number(errors, 0) + score.leak * number(errors, 1);
    };
    const double gain = price(1) - price(2);
    // Whether it grants or withdraws, an edit's examples are the decisions that it corrects. Left
    // uncorrected, each must be found among all requests, and only a miss has that in its price.
    const double found = number(1, 1) * policy::finding_bits(number(0, 0), number(0, 3));

    const double examples = number(1, 0) + number(1, 1);
    const double others = number(2, 0) + number(2, 1) + number(3, 1);
    const double saved = gain + found - score.penalty * number(3, 0) -
                         score.data_bits(examples, examples, 0, others);
    return arguments.unify(4, PlTerm_float(gain)) && arguments.unify(5, PlTerm_float(saved));
}

}  // namespace

void register_suggestion_predicates() {
    define<table_learn>("table_learn", 5);
    define<table_questions>("table_questions", 7);
    define<table_edits>("table_edits", 5);
    define<table_answers>("table_answers", 3);
    define<table_refusals>("table_refusals", 4);
    define<edit_lengths>("edit_lengths", 4);
    define<edit_score>("edit_score", 6);
}

}  // namespace tacit::bridge
