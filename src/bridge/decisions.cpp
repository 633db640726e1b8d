#include "bridge/decisions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "bridge/engine.hpp"
#include "bridge/requests.hpp"

namespace tacit::bridge {
namespace {

using policy::Decision;

readers::DecisionLog read_facts(const std::string& file) {
    static const Procedure file_decisions("tacit_loader", "file_decisions", 2);
    const Scratch scratch;
    const PlTerm_var facts;
    file_decisions({to_prolog(Term::atom(file)), facts});

    readers::DecisionLog log;
    for (const Term numbered : to_terms(facts)) {
        const Term fact = numbered[1];
        Decision decision{fact[0].is("allow", 0) ? policy::Effect::allow : policy::Effect::deny,
                          {},
                          {file, numbered[0].index()}};
        std::ranges::copy(fact.args().subspan(1), decision.request.fields.begin());
        log.decisions.push_back(std::move(decision));
    }
    return log;
}

/// The text that `name(Inputs..., Text)` gives.
std::string text_from(std::string_view module, std::string_view name, std::vector<Term> inputs) {
    constexpr std::size_t unused_variable = 1U << 30U;
    inputs.push_back(Term::variable(unused_variable));
    return std::string(call(module, Term::compound(name, inputs)).args().back().name());
}

std::string evidence_remark(const policy::LearnedRule& rule, std::span<const Decision> decisions) {
    constexpr std::size_t most_cited = 4;
    const std::size_t count = rule.evidence.size();
    std::vector<std::string> cited;
    for (const std::size_t index : rule.evidence) {
        const logic::Location& where = decisions[index].where;
        std::string place =
            to_string(logic::Location{std::filesystem::path(where.file).filename(), where.line});
        if (!cited.empty() && cited.back() == place) continue;
        cited.push_back(cited.size() < most_cited ? std::move(place) : "...");
        if (cited.size() > most_cited) break;
    }
    if (count == 0) return "Evidence: requests that the decisions do not allow.";
    return fmt::format("Evidence: {} decision{} ({}).", count, count == 1 ? "" : "s",
                       fmt::join(cited, ", "));
}

/// The fields that the rule leaves open only because its evidence is silent on them.
std::vector<std::string_view> unstated_fields(const policy::LearnedRule& rule,
                                              std::span<const Decision> decisions) {
    std::vector<std::string_view> names;
    for (std::size_t field = 0; field < policy::field_count && !rule.evidence.empty(); ++field) {
        const auto states = [&](std::size_t i) {
            return decisions[i].request.fields[field].has_value();
        };
        if (std::ranges::none_of(rule.evidence, states))
            names.push_back(policy::field_names[field]);
    }
    return names;
}

}  // namespace

bool holds_facts(std::string_view file) {
    return file.ends_with(".pl") || file.ends_with(".PL");
}

readers::DecisionLog read_decisions(const std::string& file, const readers::TableOptions& options) {
    if (holds_facts(file)) return read_facts(file);
    return readers::read_decisions(readers::read_table(file, options), options);
}

void note_decisions(std::span<const policy::Decision> decisions) {
    static const Procedure add_decision("tacit_decisions", "add_decision", 3);
    call("tacit_folder", Term::atom("close_workspace"));
    for (const policy::Decision& decision : decisions) {
        const Scratch scratch;
        add_decision({PlTerm_atom(decision.effect == policy::Effect::allow ? "allow" : "deny"),
                      to_prolog(decision.request), to_prolog(location_term(decision.where))});
    }
}

Term warnings_term(std::span<const logic::Diagnostic> warnings) {
    std::vector<Term> terms;
    for (const logic::Diagnostic& warning : warnings) {
        terms.push_back(Term::compound(
            "tacit_input", {location_term(warning.where), Term::string(warning.message)}));
    }
    return Term::list(terms);
}

std::string clause_text(Term clause) {
    return text_from("tacit_layout", "clause_text", {clause});
}

std::string rule_sentence(Term clause) {
    return text_from("tacit_english", "rule_sentence", {clause});
}

std::string rule_text(const policy::LearnedRule& rule, std::span<const Decision> decisions) {
    std::string remark = evidence_remark(rule, decisions);
    if (const auto unstated = unstated_fields(rule, decisions); !unstated.empty()) {
        remark += fmt::format(" No {} is given there, so the rule holds for any.",
                              fmt::join(unstated, " or "));
    }
    return text_from("tacit_english", "commented_rule",
                     {rule.clause, Term::list({{Term::string(remark)}})});
}

std::string learned_text(const policy::Learned& learned, std::span<const Decision> decisions) {
    std::string text;
    for (const Term fact : learned.facts) text += clause_text(fact) + "\n";
    for (const policy::LearnedRule& rule : learned.rules) {
        text += (text.empty() ? "" : "\n") + rule_text(rule, decisions) + "\n";
    }
    return text;
}

}  // namespace tacit::bridge
