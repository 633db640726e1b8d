#include <fmt/format.h>

#include <algorithm>

#include "bridge/engine.hpp"
#include "bridge/knowledge.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/json.hpp"
#include "cli/output.hpp"
#include "cli/workspace.hpp"

namespace tacit::cli {
namespace {

constexpr std::string_view score_help = R"(Usage: tacit score --kb FILE... DECISIONS...

Compares the policy with decisions. Prints its accuracy, its leaks (it allows what was denied), its
refusals (it denies what was allowed), and each row that disagrees. Exits 1 if any does. A request
that an ask rule puts to the owner is counted apart, and is neither right nor wrong.

Example:
  tacit score --kb examples/taxi/knowledge.pl examples/taxi/decisions.csv
)";

struct Disagreement {
    policy::Decision decision;
    policy::Verdict verdict;

    [[nodiscard]] bool is_leak() const { return verdict.effect == policy::Effect::allow; }
    [[nodiscard]] std::string_view kind() const { return is_leak() ? "leak" : "refusal"; }
};

struct Score {
    std::size_t decisions = 0;
    std::size_t leaks = 0;
    std::vector<Disagreement> disagreements;
    /// If the policy has ask rules.
    std::optional<std::size_t> asked;

    [[nodiscard]] std::size_t refusals() const { return disagreements.size() - leaks; }
    [[nodiscard]] double accuracy() const {
        const std::size_t settled = decisions - asked.value_or(0);
        if (settled == 0) return 1;
        return static_cast<double>(settled - disagreements.size()) / static_cast<double>(settled);
    }
};

Score score_of(std::span<const policy::Decision> decisions) {
    std::vector<policy::Request> requests;
    requests.reserve(decisions.size());
    for (const policy::Decision& decision : decisions) requests.push_back(decision.request);
    const auto verdicts = decide_all(requests);

    Score score{decisions.size()};
    if (bridge::has_ask_rules())
        score.asked =
            std::ranges::count_if(verdicts, [](const auto& one) { return one.ask.has_value(); });
    for (std::size_t i = 0; i < decisions.size(); ++i) {
        if (verdicts[i].effect == decisions[i].effect || verdicts[i].ask) continue;
        score.disagreements.push_back({decisions[i], verdicts[i]});
        if (score.disagreements.back().is_leak()) ++score.leaks;
    }
    return score;
}

std::string as_text(const Score& score) {
    std::string text =
        fmt::format("decisions {}\naccuracy  {:.4f}\nleaks     {}\nrefusals  {}\n", score.decisions,
                    score.accuracy(), score.leaks, score.refusals());
    if (score.asked) text += fmt::format("asked     {}\n", *score.asked);
    if (!score.disagreements.empty()) text += '\n';
    for (const Disagreement& row : score.disagreements) {
        std::vector<std::string> names;
        for (const auto& field : row.decision.request.fields) {
            if (field) names.push_back(to_string(*field));
        }
        const std::string cause =
            row.verdict.rule ? fmt::format("{} by {}", row.is_leak() ? "allowed" : "denied",
                                           rule_name(row.verdict))
                             : "no rule allows it";
        if (!row.decision.where.file.empty()) text += to_string(row.decision.where) + ": ";
        text += fmt::format("{}: {} ({})\n", row.kind(), fmt::join(names, " "), cause);
    }
    return text;
}

std::string as_json(const Score& score) {
    std::vector<std::string> rows;
    for (const Disagreement& row : score.disagreements) {
        json::Members members{{"file", json::text(row.decision.where.file)},
                              {"line", fmt::to_string(row.decision.where.line)},
                              {"kind", json::text(row.kind())},
                              {"rule", json::text_or_null(rule_name(row.verdict))}};
        for (std::size_t i = 0; i < policy::field_count; ++i) {
            if (const auto& field = row.decision.request.fields[i]) {
                members.emplace_back(policy::field_names[i], json::text(readers::text_of(*field)));
            }
        }
        rows.push_back(json::object(members));
    }
    return json::object({{"decisions", fmt::to_string(score.decisions)},
                         {"accuracy", fmt::to_string(score.accuracy())},
                         {"leaks", fmt::to_string(score.leaks)},
                         {"refusals", fmt::to_string(score.refusals())},
                         {"asked", fmt::to_string(score.asked.value_or(0))},
                         {"disagreements", json::array(rows)}}) +
           "\n";
}

Exit score(const Arguments& arguments) {
    protect_inputs(arguments);
    const bridge::Engine engine;
    load_knowledge(arguments);
    adopt_zone(arguments);
    const readers::DecisionLog log = given_decisions(arguments);
    warn(log.warnings);
    const Score total = score_of(log.decisions);
    deliver(arguments, arguments.has("json") ? as_json(total) : as_text(total));
    return total.disagreements.empty() ? Exit::done : Exit::findings;
}

}  // namespace

Command score_command() {
    return {"score",
            "measure a policy against decisions",
            score_help,
            {kb_option, history_option, device_option, column_option, default_option, dates_option,
             zone_option, trust_option, json_option, output_option},
            score};
}

}  // namespace tacit::cli
