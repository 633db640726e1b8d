#include "bridge/knowledge.hpp"

#include <fmt/format.h>
#include <tsl/robin_map.h>

#include "bridge/answers.hpp"
#include "bridge/engine.hpp"
#include "bridge/items.hpp"
#include "bridge/prolog.hpp"
#include "bridge/requests.hpp"
#include "bridge/tables.hpp"

namespace tacit::bridge {
namespace {

using policy::Request;
using policy::Verdict;

constexpr std::size_t batch = 512;

/// Gives `requests` to `procedure` so many at a time, and each of its answers to `take`.
template <typename Take>
void in_batches(const Procedure& procedure, std::span<const Request> requests, Take take) {
    call("tacit_decide", Term::atom("forgive_runaways"));
    for (std::size_t done = 0; done < requests.size(); done += batch) {
        const Scratch scratch;
        const PlTerm_var answers;
        procedure(
            {to_prolog(requests.subspan(done, std::min(batch, requests.size() - done))), answers});
        for (const Term answer : to_terms(answers)) take(answer);
    }
}

Verdict to_verdict(Term verdict) {
    if (verdict.is("default", 0)) return {};
    const Term rule =
        call("tacit_store", Term::compound("rule_location", {verdict[0], Term::variable(0)}));
    if (verdict.is("ask", 1)) return {.ask = to_location(rule[1])};
    return {verdict.is("allow", 1) ? policy::Effect::allow : policy::Effect::deny,
            to_location(rule[1]), std::string(verdict.is("fault", 2) ? verdict[1].name() : "")};
}

std::vector<bool> grantable_by_table(std::span<const Request> requests) {
    static const Procedure grantable_rows("tacit_coverage", "grantable_rows", 2);
    std::vector<policy::Decision> decisions;
    decisions.reserve(requests.size());
    for (const Request& request : requests) decisions.push_back({policy::Effect::deny, request});
    const Scratch scratch;
    const PlTerm_var rows;
    grantable_rows({to_prolog(Term::integer(add_table(std::move(decisions)))), rows});
    std::vector<bool> grantable(requests.size());
    for (const std::uint32_t row : to_rows(rows)) grantable[row] = true;
    return grantable;
}

std::vector<logic::Diagnostic> load(const Procedure& loader, PlTerm sources, bool trust) {
    const PlTerm_var warnings;
    loader({sources, PlTerm_atom(trust ? "true" : "false"), warnings});
    std::vector<logic::Diagnostic> diagnostics;
    for (const Term warning : to_terms(warnings)) {
        diagnostics.push_back(to_diagnostic(warning));
    }
    return diagnostics;
}

}  // namespace

std::optional<std::vector<Term>> PrologKnowledge::facts(std::string_view name, std::size_t arity) {
    static const Procedure ground_facts("tacit_prover", "ground_facts", 3);
    const Scratch scratch;
    const PlTerm_var found;
    if (!ground_facts.holds({to_prolog(Term::atom(name)), PlTerm_integer(arity), found})) {
        return std::nullopt;
    }
    return to_terms(found);
}

ilp::Answers PrologKnowledge::solve(Term goal, std::size_t limit) {
    static const Procedure goal_answers("tacit_prover", "goal_answers", 4);
    return ask(goal_answers, goal, limit);
}

std::vector<Verdict> PrologKnowledge::decide(std::span<const Request> requests) {
    return bridge::decide(requests, [](std::size_t) {});
}

std::vector<Verdict> decide(std::span<const Request> requests,
                            const std::function<void(std::size_t)>& progress) {
    static const Procedure requests_verdicts("tacit_decide", "requests_verdicts", 2);
    std::vector<Verdict> verdicts;
    verdicts.reserve(requests.size());
    tsl::robin_map<Term, Verdict> seen;
    in_batches(requests_verdicts, requests, [&](Term verdict) {
        auto found = seen.find(verdict);
        if (found == seen.end()) found = seen.emplace(verdict, to_verdict(verdict)).first;
        verdicts.push_back(found->second);
        if (verdicts.size() % batch == 0) progress(verdicts.size());
    });
    return verdicts;
}

std::vector<bool> PrologKnowledge::may_grant(std::span<const Request> requests) {
    static const Procedure table_pays("tacit_coverage", "table_pays", 1);
    static const Procedure requests_grantable("tacit_decide", "requests_grantable", 2);
    if (const Scratch scratch; !requests.empty() && table_pays.holds({to_prolog(requests.front())}))
        return grantable_by_table(requests);
    std::vector<bool> grantable;
    in_batches(requests_grantable, requests,
               [&](Term answer) { grantable.push_back(answer.is("true", 0)); });
    return grantable;
}

std::vector<logic::Diagnostic> load_files(std::span<const std::string> files, bool trust) {
    static const Procedure loader("tacit_loader", "load_files_as_data", 3);
    const Scratch scratch;
    std::vector<Term> names;
    for (const std::string& file : files) names.push_back(Term::atom(file));
    return load(loader, to_prolog(Term::list(names)), trust);
}

std::vector<logic::Diagnostic> load_text(std::string_view text, std::string_view name) {
    static const Procedure loader("tacit_loader", "load_sources", 3);
    const Scratch scratch;
    const Term source = Term::compound("source", {Term::atom(name), Term::string(text)});
    return load(loader, to_prolog(Term::list({{source}})), false);
}

void clear_knowledge() {
    call("tacit_loader", Term::atom("clear_knowledge"));
}

Term memberships_term(const readers::Memberships& memberships) {
    std::vector<Term> pairs;
    for (const auto& [user, membership] : memberships) {
        for (const std::string& group : membership.groups)
            pairs.push_back(Term::compound("-", {Term::atom(user), Term::atom(group)}));
    }
    return Term::list(pairs);
}

void adopt_memberships(const readers::Memberships& memberships) {
    call("tacit_cluster_groups",
         Term::compound("adopt_memberships", {memberships_term(memberships)}));
}

bool has_ask_rules() {
    const Term goal = Term::compound("rule_in_force", {Term::atom("ask"), Term::variable(0)});
    return prove("tacit_store", goal).has_value();
}

std::optional<spacetime::Zone> policy_zone() {
    const auto fact = prove("tacit_kb", Term::compound("time_zone", {Term::variable(0)}));
    return fact ? spacetime::Zone::find((*fact)[0].name()) : std::nullopt;
}

readers::TableOptions policy_table_options() {
    readers::TableOptions options{policy_zone()};
    const Term tested = Term::compound("tested_attributes", {Term::variable(0)});
    for (const Term name : items(prove("tacit_attributes", tested).value()[0])) {
        options.attributes.names.emplace_back(name.name());
    }
    options.attributes.all =
        prove("tacit_attributes", Term::atom("tests_any_attribute")).has_value();
    return options;
}

void set_policy_zone(const spacetime::Zone& zone) {
    load_text(to_string(Term::compound("time_zone", {Term::atom(zone.name())})) + ".", "--zone");
}

std::string explain(const Request& request) {
    static const Procedure explanation("tacit_explain", "explanation", 2);
    const Scratch scratch;
    const PlTerm_var text;
    explanation({to_prolog(request), text});
    return to_text(text);
}

}  // namespace tacit::bridge
