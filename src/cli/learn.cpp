#include "policy/learn.hpp"

#include <fmt/format.h>

#include "bridge/decisions.hpp"
#include "bridge/engine.hpp"
#include "bridge/knowledge.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/json.hpp"
#include "cli/learn_each.hpp"
#include "cli/methods.hpp"
#include "cli/output.hpp"
#include "cli/workspace.hpp"

namespace tacit::cli {
namespace {

using logic::Term;
using policy::Decision;
using policy::Learned;

constexpr std::string_view learn_help = R"(Usage: tacit learn [--kb FILE]... DECISIONS...
       tacit learn [--kb FILE]... --each DIR -o OUT [--shard I/N] [DECISIONS]...

Learns rules that explain the decisions, and prints the clauses to add to the knowledge. It changes
no policy. DECISIONS are CSV files with the column `decision` and any of subject, action, target,
resource, purpose, time, lat and lon, or .pl files of ground policy/6 facts. With time, or lat and lon,
the rules also say when and where.

With --each, every subfolder of DIR is a person: its .csv files are the decisions, unless DECISIONS
name them, and its .pl files add to the knowledge. The result is OUT/NAME.pl. A rerun skips those
that are up to date, and one person's bad input does not stop the rest.

Example:
  tacit learn --kb examples/taxi/knowledge.pl examples/taxi/decisions.csv -o learned.pl
)";

policy::LearnOptions learn_options(const Arguments& arguments) {
    policy::LearnOptions options;
    options.complete = arguments.has("complete");
    options.leak_cost = arguments.positive("leak-cost").value_or(options.leak_cost);
    options.max_rules = arguments.count("max-rules", 1);
    options.seed = arguments.count("seed").value_or(options.seed);
    options.jobs = arguments.count("jobs", 1).value_or(options.jobs);
    if (const auto name = arguments.text("strategy")) options.cuboids = method_named(*name);
    return options;
}

std::string as_json(const Learned& learned, std::span<const Decision> decisions) {
    std::vector<std::string> facts;
    std::vector<std::string> rules;
    std::vector<std::string> warnings;
    for (const Term fact : learned.facts) facts.push_back(json::text(bridge::clause_text(fact)));
    for (const policy::LearnedRule& rule : learned.rules) {
        std::vector<std::string> evidence;
        for (const std::size_t index : rule.evidence) {
            evidence.push_back(json::text(to_string(decisions[index].where)));
        }
        rules.push_back(
            json::object({{"clause", json::text(bridge::clause_text(rule.clause))},
                          {"sentence", json::text(bridge::rule_sentence(rule.clause))},
                          {"evidence", fmt::format("[{}]", fmt::join(evidence, ", "))}}));
    }
    for (const logic::Diagnostic& warning : learned.warnings) {
        warnings.push_back(json::object({{"where", json::text_or_null(to_string(warning.where))},
                                         {"message", json::text(warning.message)}}));
    }
    return json::object({{"facts", json::array(facts)},
                         {"rules", json::array(rules)},
                         {"warnings", json::array(warnings)}}) +
           "\n";
}

Learned learn_with_status(std::span<const Decision> decisions, policy::LearnOptions options) {
    StatusLine status;
    options.zone = bridge::policy_zone().value_or(spacetime::Zone());
    options.progress = [&](std::string_view text) { status.show(text); };
    bridge::PrologKnowledge knowledge;
    return policy::learn(decisions, knowledge, options);
}

Exit learn_one(const Arguments& arguments) {
    policy::LearnOptions options = learn_options(arguments);
    protect_inputs(arguments, arguments.all("unlabelled"));
    load_knowledge(arguments);
    const bool zone_is_new = !bridge::policy_zone();
    adopt_zone(arguments);

    const readers::DecisionLog all = given_decisions(arguments);
    std::vector<logic::Diagnostic> warnings = learning_warnings(all);
    if (!bridge::policy_zone()) adopt_offset(all, warnings);
    warn(warnings);
    read_method_options(arguments, options.cuboids);

    Learned learned = learn_with_status(all.decisions, options);
    warn(learned.warnings);
    learned.warnings.insert(learned.warnings.begin(), warnings.begin(), warnings.end());
    if (const auto zone = bridge::policy_zone(); zone && zone_is_new) {
        learned.facts.insert(learned.facts.begin(),
                             Term::compound("time_zone", {Term::atom(zone->name())}));
    }
    deliver(arguments, arguments.has("json") ? as_json(learned, all.decisions)
                                             : bridge::learned_text(learned, all.decisions));
    return Exit::done;
}

Exit learn(const Arguments& arguments) {
    if (arguments.has("shard") && !arguments.has("each")) throw UsageError("--shard needs --each");
    learn_options(arguments);  // A bad flag is refused once, not for each person.
    const bridge::Engine engine;
    return arguments.has("each") ? learn_each(arguments, learn_one) : learn_one(arguments);
}

}  // namespace

Command learn_command() {
    return {"learn",
            "learn policy rules from decisions",
            learn_help,
            {kb_option,
             {"complete", "", "take whatever the decisions do not allow to be denied"},
             {"leak-cost", "X", "a wrong allow costs X wrong denies (default 1.5)"},
             {"max-rules", "N", "learn at most N rules"},
             {"strategy", "S", "draw cuboids in 30 rounds of this strategy; see `tacit rounds`"},
             width_option,
             unlabelled_option,
             unlabelled_weight_option,
             history_option,
             device_option,
             column_option,
             default_option,
             dates_option,
             zone_option,
             {"seed", "N", "seed the search (default 0)"},
             {"jobs,j", "N", "use N threads (default one a core); the result is the same"},
             each_option,
             shard_option,
             trust_option,
             json_option,
             output_option},
            learn};
}

}  // namespace tacit::cli
