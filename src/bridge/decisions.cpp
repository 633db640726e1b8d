#include "bridge/decisions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "bridge/engine.hpp"
#include "bridge/requests.hpp"
#include "readers/unpacker.hpp"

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

std::string either_of(policy::FieldSet fields) {
    std::vector<std::string_view> names;
    for (std::size_t field = 0; field < policy::field_count; ++field) {
        if (fields[field]) names.push_back(policy::field_names[field]);
    }
    return fmt::to_string(fmt::join(names, " or "));
}

/// How far an allow rule goes beyond its evidence.
std::string reach_remark(const policy::LearnedRule& rule, const policy::Unseen& unseen) {
    const auto [count, is_exact] = unseen;
    std::string text = "It grants ";
    if (count > 0) {
        text += fmt::format("{}{:.0f} request{}", is_exact ? "" : "about ", count,
                            count == 1 ? "" : "s");
    } else {
        text += is_exact ? "no request" : "few or no requests";
    }
    text +=
        rule.open.any()
            ? fmt::format(" beyond those seen among the known names, and is open to any new {}.",
                          either_of(rule.open))
            : " beyond those seen.";
    if (const auto metres = rule.metres_across) {
        text += fmt::format(" It holds anywhere, on evidence that lies up to {} apart.",
                            *metres < 1000 ? fmt::format("{:.0f} m", *metres)
                                           : fmt::format("{:.1f} km", *metres / 1000));
    }
    return text;
}

/// As in "7.5% (3 of 40)".
std::string share(std::size_t part, std::size_t whole) {
    return fmt::format("{:.1f}% ({} of {})",
                       100 * static_cast<double>(part) / static_cast<double>(whole), part, whole);
}

}  // namespace

bool holds_facts(std::string_view file) {
    return readers::unpacked_name(file).ends_with(".pl");
}

readers::DecisionLog read_decisions(const std::string& file, const readers::TableOptions& options) {
    if (holds_facts(file)) return read_facts(file);
    return readers::read_decisions_in(file, options);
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

std::string rule_sentence(Term clause, std::span<const Term> facts) {
    return text_from("tacit_english", "rule_sentence", {clause, Term::list(facts)});
}

std::string rule_text(const policy::LearnedRule& rule, std::span<const Term> facts,
                      std::span<const Decision> decisions) {
    std::vector<Term> remarks{Term::string(rule_sentence(rule.clause, facts))};
    std::string evidence = evidence_remark(rule, decisions);
    if (rule.lacking.any() && !rule.evidence.empty()) {
        evidence += fmt::format(" No {} is given there, so the rule holds for any.",
                                either_of(rule.lacking));
    }
    remarks.push_back(Term::string(evidence));
    if (rule.unseen) remarks.push_back(Term::string(reach_remark(rule, *rule.unseen)));
    return text_from("tacit_english", "commented_rule", {rule.clause, Term::list(remarks)});
}

std::string outlook_text(const policy::Learned& learned, const policy::LearnOptions& options) {
    if (!learned.estimate) {
        if (options.complete)
            return "The list is taken as complete, so whatever it lacks is denied.";
        return learned.timed_out
                   ? "There was no time to estimate how the policy will do on new requests."
                   : "There are too few decisions to say how the policy will do on new requests.";
    }
    const auto [allows, denials, refused, leaked] = *learned.estimate;
    std::string text = fmt::format(
        "On new requests, expect about {} to be decided rightly, going by held-out decisions.\n"
        "Allows refused: {}. Denials leaked: {}.",
        share(allows + denials - refused - leaked, allows + denials),
        allows > 0 ? share(refused, allows) : "unknown, as none was held out",
        denials > 0 ? share(leaked, denials) : "unknown, as none was held out");
    if (!options.representative && 2 * refused > allows) {
        text +=
            "\nMost allows are refused, because what a log lacks is taken to be unwanted. If these "
            "are answers to\n"
            "questions, or requests that came whatever the answer, pass --representative.";
    }
    return text;
}

std::string learned_text(const policy::Learned& learned, std::span<const Decision> decisions) {
    std::string text;
    for (const Term fact : learned.facts) text += clause_text(fact) + "\n";
    for (const policy::LearnedRule& rule : learned.rules) {
        text += (text.empty() ? "" : "\n") + rule_text(rule, learned.facts, decisions) + "\n";
    }
    return text;
}

}  // namespace tacit::bridge
