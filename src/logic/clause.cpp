#include "logic/clause.hpp"

#include <algorithm>
#include <boost/container/small_vector.hpp>

namespace tacit::logic {
namespace {

void collect_variables(Term term, std::vector<std::size_t>& found) {
    if (term.is_ground()) return;
    if (term.is_variable() && std::ranges::count(found, term.index()) == 0) {
        found.push_back(term.index());
    }
    for (const Term arg : term.args()) collect_variables(arg, found);
}

void collect_conjuncts(Term body, std::vector<Term>& goals) {
    for (; body.is(",", 2); body = body[1]) collect_conjuncts(body[0], goals);
    if (!body.is("true", 0)) goals.push_back(body);
}

}  // namespace

Term substitute(Term term, const std::function<Term(std::size_t)>& value_of) {
    if (term.is_ground()) return term;
    if (term.is_variable()) return value_of(term.index());
    boost::container::small_vector<Term, 8> args;
    for (const Term arg : term.args()) args.push_back(substitute(arg, value_of));
    return Term::compound(term.name(), std::span(args.data(), args.size()));
}

std::vector<std::size_t> variables_of(Term term) {
    std::vector<std::size_t> found;
    collect_variables(term, found);
    return found;
}

Term conjunction(std::span<const Term> goals) {
    if (goals.empty()) return Term::atom("true");
    Term body = goals.back();
    for (std::size_t i = goals.size() - 1; i-- > 0;) body = Term::compound(",", {goals[i], body});
    return body;
}

std::vector<Term> conjuncts(Term body) {
    std::vector<Term> goals;
    collect_conjuncts(body, goals);
    return goals;
}

Term make_clause(Term head, std::span<const Term> goals) {
    const Term clause = goals.empty() ? head : Term::compound(":-", {head, conjunction(goals)});
    const auto order = variables_of(clause);
    return substitute(clause, [&](std::size_t variable) {
        return Term::variable(std::ranges::find(order, variable) - order.begin());
    });
}

Term indicator_of(Term goal) {
    const auto arity = static_cast<std::int64_t>(goal.arity());
    return Term::compound("/", {Term::atom(goal.name()), Term::integer(arity)});
}

Term head_of(Term clause) {
    return clause.is(":-", 2) ? clause[0] : clause;
}

std::vector<Term> body_of(Term clause) {
    return clause.is(":-", 2) ? conjuncts(clause[1]) : std::vector<Term>{};
}

}  // namespace tacit::logic
