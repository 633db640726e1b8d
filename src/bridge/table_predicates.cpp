// A set of rows is an integer with a bit for each. prolog/tacit/decide/table.pl wraps these.

#include <algorithm>
#include <random>

#include "bridge/foreign.hpp"
#include "bridge/items.hpp"
#include "bridge/knowledge.hpp"
#include "bridge/learn_options.hpp"
#include "bridge/learned_text.hpp"
#include "bridge/predicates.hpp"
#include "bridge/progress.hpp"
#include "bridge/requests.hpp"
#include "bridge/workspace.hpp"
#include "places/search.hpp"
#include "policy/cuboid_terms.hpp"
#include "policy/learn.hpp"
#include "policy/prices.hpp"
#include "policy/questions.hpp"
#include "workspace/standing.hpp"
#include "workspace/table.hpp"

namespace tacit::bridge {
namespace {

using workspace::Rows;
using workspace::Table;

/// Like the locked workspace, tables belong to a thread. Prolog knows each by its key.
thread_local std::map<std::int64_t, Table> tables;

Table& table_at(Arguments arguments) {
    return tables.at(arguments[0].as_int64_t());
}

class BigInteger {
public:
    BigInteger() { mpz_init(value_); }
    BigInteger(const BigInteger&) = delete;
    BigInteger& operator=(const BigInteger&) = delete;
    ~BigInteger() { mpz_clear(value_); }

    [[nodiscard]] mpz_ptr get() { return value_; }

private:
    mpz_t value_;
};

Rows to_rows(PlTerm set) {
    BigInteger bits;
    if (PL_get_mpz(set.C_, bits.get()) == 0 || mpz_sgn(bits.get()) < 0) {
        throw PlTypeError("nonneg", set);
    }
    constexpr mp_bitcnt_t none = ~mp_bitcnt_t{0};
    Rows rows;
    for (auto row = mpz_scan1(bits.get(), 0); row != none; row = mpz_scan1(bits.get(), row + 1)) {
        rows.push_back(static_cast<std::uint32_t>(row));
    }
    return rows;
}

bool unify_rows(PlTerm set, const Rows& rows) {
    BigInteger bits;
    for (auto row = rows.rbegin(); row != rows.rend(); ++row) mpz_setbit(bits.get(), *row);
    return PL_unify_mpz(set.C_, bits.get()) != 0;
}

Term effect_term(bool allows) {
    return Term::atom(allows ? "allow" : "deny");
}

/// Source is `recorded`, or a list of Effect-Request.
workspace::StandingDecisions decisions_from(PlTerm source) {
    if (source.is_atom() && source.type() != PL_NIL)
        return standing_decisions(entered_folder().database());
    workspace::StandingDecisions made;
    for (const Term pair : to_terms(source)) made.decisions.push_back(to_decision(pair));
    return made;
}

/// table_new(+Source, -Table, -Size, -Allowed, -Moments)
bool table_new(Arguments arguments) {
    auto [decisions, moments, warnings] = decisions_from(arguments[0]);
    const std::int64_t key = tables.empty() ? 0 : tables.rbegin()->first + 1;
    const Table& table =
        tables.try_emplace(key, std::move(decisions), policy_zone().value_or(spacetime::Zone()))
            .first->second;
    return arguments.unify(1, Term::integer(key)) &&
           arguments.unify(2, Term::integer(std::ssize(table.decisions()))) &&
           unify_rows(arguments[3], table.allowed()) && unify_rows(arguments[4], moments);
}

/// table_free(+Table)
bool table_free(Arguments arguments) {
    return tables.erase(arguments[0].as_int64_t()) == 1;
}

/// table_inside(+Table, +CuboidFact, -Sure, -Possible)
bool table_inside(Arguments arguments) {
    const spacetime::Cuboid cuboid = policy::cuboid_of(arguments.term(1));
    return unify_rows(arguments[2], table_at(arguments).inside(cuboid, spacetime::Truth::yes)) &&
           unify_rows(arguments[3], table_at(arguments).inside(cuboid, spacetime::Truth::unknown));
}

/// table_groups(+Table, +Parts, +Rows, -Groups): a list of group(Id, Size, FirstRequest).
bool table_groups(Arguments arguments) {
    Table& table = table_at(arguments);
    const auto found = table.groups(arguments[1].as_uint(), to_rows(arguments[2]));
    std::vector<policy::Request> requests;
    for (const Table::Group& group : found) {
        requests.push_back(table.decisions()[group.first_row].request);
    }
    const PlTerm rest = to_prolog(requests);
    PlTerm_tail groups(arguments[3]);
    const PlTermv parts(3);
    const PlTerm_var item;
    const PlFunctor functor("group", 3);
    for (const Table::Group& group : found) {
        check(PL_put_int64(parts[0].C_, group.id));
        check(PL_put_int64(parts[1].C_, group.size));
        check(PL_get_list(rest.C_, parts[2].C_, rest.C_));
        check(PL_cons_functor_v(item.C_, functor.C_, parts.termv()));
        if (!groups.append(item)) return false;
    }
    return groups.close();
}

/// table_members(+Table, +Parts, +GroupIds, -Rows)
bool table_members(Arguments arguments) {
    std::vector<std::uint32_t> ids;
    for (const Term id : to_terms(arguments[2])) {
        ids.push_back(static_cast<std::uint32_t>(id.as_integer()));
    }
    return unify_rows(arguments[3], table_at(arguments).members(arguments[1].as_uint(), ids));
}

/// table_decisions(+Table, +Rows, -Decisions): a list of decision(Effect, Request, Location).
bool table_decisions(Arguments arguments) {
    PlTerm_tail decisions(arguments[2]);
    for (const std::uint32_t row : to_rows(arguments[1])) {
        const PlFrame frame;
        const auto& [effect, request, where] = table_at(arguments).decisions()[row];
        const PlTermv parts(to_prolog(effect_term(effect == policy::Effect::allow)),
                            to_prolog(request), to_prolog(location_term(where)));
        if (!decisions.append(PlCompound("decision", parts))) return false;
    }
    return decisions.close();
}

/// table_learn(+Table, +Rows, +Options, -Clauses, -Bases): Clauses may share variables. Bases has
/// Number-Basis for each that was learned with a crowd, counting from one.
bool table_learn(Arguments arguments) {
    const Table& table = table_at(arguments);
    policy::LearnOptions options = learn_options(arguments.term(2));
    options.given = table.given();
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
    places::SearchOptions options{.leak_cost = policy::default_leak_cost,
                                  .poll = [] { report_progress("fitting places and times"); }};
    std::ranges::transform(to_terms(arguments[3]), back_inserter(options.known), policy::cuboid_of);
    std::vector<Term> found;
    for (const places::Edit& edit :
         edits(table_at(arguments).labels(to_rows(arguments[1])), rules, options)) {
        if (!edit.after) continue;
        const Term rule = Term::compound(
            "-", {effect_term(edit.after->allows), policy::cuboid_fact({}, edit.after->cuboid)});
        const auto before = static_cast<std::int64_t>(edit.before ? *edit.before + 1 : 0);
        found.push_back(Term::compound("-", {Term::integer(before), rule}));
    }
    return arguments.unify(4, Term::list(found));
}

/// edit_score(+Log, +Corrected, +Broken, +Edit, -Gain, -Saved): the bits that an edit of the policy
/// saves. Log is log(Requests, Allows, Granted, Leaks), as in policy::LogCounts.
/// Corrected and Broken count decisions, as Allowed-Denied. Edit is edit(NewClauses,
/// OtherBits, Unseen), where Unseen counts the undecided requests whose answer changes. Gain is the
/// part of Saved that the errors alone give.
bool edit_score(Arguments arguments) {
    const auto number = [&](std::size_t argument, std::size_t part) {
        return arguments.term(argument)[part].as_real();
    };
    const ilp::Score score =
        policy::policy_score({number(0, 0), number(0, 1), number(0, 2), number(0, 3)});
    const auto price = [&](std::size_t errors) {
        return score.miss * number(errors, 0) + score.leak * number(errors, 1);
    };
    const double gain = price(1) - price(2);
    const double length = score.penalty * (score.rule_bits * number(3, 0) + number(3, 1));
    // Whether it grants or withdraws, an edit's examples are the decisions that it corrects.
    const double examples = number(1, 0) + number(1, 1);
    const double others = number(2, 0) + number(2, 1) + number(3, 2);
    const double size = score.data_bits(examples, examples, 0, others);
    return arguments.unify(4, PlTerm_float(gain)) &&
           arguments.unify(5, PlTerm_float(gain - length - size));
}

/// rows_sample(+Rows, +Most, +Seed, -Sample)
bool rows_sample(Arguments arguments) {
    Rows sample;
    std::ranges::sample(to_rows(arguments[0]), back_inserter(sample), arguments[1].as_int64_t(),
                        std::mt19937_64(arguments[2].as_size_t()));
    return unify_rows(arguments[3], sample);
}

}  // namespace

void register_table_predicates() {
    define<table_new>("table_new", 5);
    define<table_free>("table_free", 1);
    define<table_inside>("table_inside", 4);
    define<table_groups>("table_groups", 4);
    define<table_members>("table_members", 4);
    define<table_decisions>("table_decisions", 3);
    define<table_learn>("table_learn", 5);
    define<table_questions>("table_questions", 7);
    define<table_edits>("table_edits", 5);
    define<edit_score>("edit_score", 6);
    define<rows_sample>("rows_sample", 4);
}

}  // namespace tacit::bridge
