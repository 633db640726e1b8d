#include <algorithm>
#include <random>

#include "bridge/foreign.hpp"
#include "bridge/knowledge.hpp"
#include "bridge/predicates.hpp"
#include "bridge/requests.hpp"
#include "bridge/tables.hpp"
#include "bridge/workspace.hpp"
#include "policy/conditions/cuboid_terms.hpp"
#include "workspace/standing.hpp"
#include "workspace/table.hpp"

namespace tacit::bridge {
namespace {

using workspace::Rows;
using workspace::Table;

Term effect_term(bool allows) {
    return Term::atom(allows ? "allow" : "deny");
}

/// The key of a table for the source, and the rows at which its moments begin.
std::pair<std::int64_t, Rows> table_from(PlTerm source) {
    if (source.is_integer()) return {source.as_int64_t(), {}};
    if (source.is_atom() && source.type() != PL_NIL) {
        auto [decisions, moments, warnings] = recorded_decisions(entered_folder().database());
        return {add_table(std::move(decisions)), moments};
    }
    std::vector<policy::Decision> decisions;
    for (const Term pair : to_terms(source)) decisions.push_back(to_decision(pair));
    return {add_table(std::move(decisions)), {}};
}

/// table_new(+Source, -Table, -Size, -Allowed, -Moments)
bool table_new(Arguments arguments) {
    const auto [key, moments] = table_from(arguments[0]);
    const Table& table = thread_tables().at(key);
    return arguments.unify(1, Term::integer(key)) &&
           arguments.unify(2, Term::integer(std::ssize(table.decisions()))) &&
           unify_rows(arguments[3], table.allowed()) && unify_rows(arguments[4], moments);
}

/// table_free(+Table)
bool table_free(Arguments arguments) {
    return thread_tables().erase(arguments[0].as_int64_t()) == 1;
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

/// table_named(+Table, +Position, +Names, -Rows)
bool table_named(Arguments arguments) {
    const std::size_t field = arguments[1].as_size_t() - 1;
    return unify_rows(arguments[3], table_at(arguments).maybe_named(field, to_terms(arguments[2])));
}

/// table_members(+Table, +Parts, +GroupIds, -Rows)
bool table_members(Arguments arguments) {
    std::vector<std::uint32_t> ids;
    for (const Term id : to_terms(arguments[2])) {
        ids.push_back(static_cast<std::uint32_t>(id.as_integer()));
    }
    return unify_rows(arguments[3], table_at(arguments).members(arguments[1].as_uint(), ids));
}

/// table_decisions(+Table, +Rows, -Decisions): a list of decision(Effect, Request, Location). For
/// an answer about a circle, Location is circle(Class).
bool table_decisions(Arguments arguments) {
    PlTerm_tail decisions(arguments[2]);
    for (const std::uint32_t row : to_rows(arguments[1])) {
        const PlFrame frame;
        const auto& [effect, request, where, circle] = table_at(arguments).decisions()[row];
        const PlTermv parts(
            to_prolog(effect_term(effect == policy::Effect::allow)), to_prolog(request),
            to_prolog(circle ? Term::compound("circle", {*circle}) : location_term(where)));
        if (!decisions.append(PlCompound("decision", parts))) return false;
    }
    return decisions.close();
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
    define<table_named>("table_named", 4);
    define<table_members>("table_members", 4);
    define<table_decisions>("table_decisions", 3);
    define<rows_sample>("rows_sample", 4);
}

}  // namespace tacit::bridge
