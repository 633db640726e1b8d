#include "policy/learn/learn.hpp"

#include <fmt/format.h>

#include <cmath>

#include "bridge/ceiling.hpp"
#include "bridge/crowd_file.hpp"
#include "bridge/engine.hpp"
#include "bridge/knowledge.hpp"
#include "bridge/learn_options.hpp"
#include "bridge/learned_text.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/json.hpp"
#include "cli/learning/learn_each.hpp"
#include "cli/methods.hpp"
#include "cli/output.hpp"
#include "cli/workspace.hpp"
#include "readers/histories/whereabouts.hpp"
#include "readers/io/cells.hpp"
#include "readers/io/text.hpp"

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
the rules also say when and where. They may also be the raw logs of Kubernetes, CloudTrail, a web
server or OPA, or any JSON; and compressed, or in archives or folders.

With --each, every subfolder of DIR is a person: its .csv files are the decisions, unless DECISIONS
name them, and its .pl files add to the knowledge. The result is OUT/NAME.pl. A rerun skips those
that are up to date, and one person's bad input does not stop the rest.

Example:
  tacit learn --kb examples/taxi/knowledge.pl examples/taxi/decisions.csv -o learned.pl
)";

policy::LearnOptions learn_options(const Arguments& arguments) {
    policy::LearnOptions options;
    options.complete = arguments.has("complete");
    for (const std::string_view flag : {"representative", "crowd", "sure"}) {
        options.representative |= arguments.has(flag);
        if (options.complete && options.representative)
            throw UsageError(
                fmt::format("--complete and --{} say different things of the decisions", flag));
    }
    options.roles = arguments.has("roles");
    if (options.roles && !options.complete) throw UsageError("--roles needs --complete");
    options.sure = sureness(arguments);
    std::vector<std::string> open = arguments.all("open");
    options.opens_identifier = std::erase(open, "name") > 0;
    options.open = fields_named(open, "--open");
    if (arguments.has("attributes")) {
        options.bounded.emplace();
        for (const std::string& setting : arguments.all("attribute"))
            options.bounded->push_back(
                Term::atom(readers::composed(setting.substr(0, setting.find('=')))));
    }
    if (const auto seconds = arguments.positive("timeout")) options.timeout.emplace(*seconds);
    options.leak_cost = arguments.positive("leak-cost").value_or(options.leak_cost);
    options.max_rules = arguments.count("max-rules", 1);
    options.seed = arguments.count("seed").value_or(options.seed);
    options.jobs = arguments.count("jobs", 1).value_or(options.jobs);
    if (const auto name = arguments.text("strategy")) options.cuboids = method_named(*name);
    return options;
}

/// What the workspace and the files that flags name say of the owner.
void read_owner(const Arguments& arguments, policy::LearnOptions& options) {
    const Term source = Term::atom(arguments.operands().empty() ? "recorded" : "given");
    const Term goal = Term::compound("learning_options", {source, Term::variable(0)});
    bridge::apply_options(bridge::call("tacit_answers", goal)[1], options);
    if (const auto file = arguments.text("crowd")) options.crowd = bridge::read_crowd(*file);
    if (!arguments.has("history") || !options.representative) return;
    constexpr std::size_t enough = 2000;
    const readers::History history =
        load_history(arguments.all("history"), history_options(arguments));
    options.history = spread(history.fixes, enough);
    for (const auto& [name, box] : history.places) options.places.push_back({name, box});
}

Document estimate_json(const policy::Estimate& estimate) {
    const auto share = [](std::size_t part, std::size_t whole) {
        return whole == 0 ? Document()
                          : Document(static_cast<double>(part) / static_cast<double>(whole));
    };
    const auto [allows, denials, refused, leaked, asked] = estimate;
    return {{"allows", allows},
            {"denials", denials},
            {"accuracy", share(allows + denials - refused - leaked, allows + denials)},
            {"refused", share(refused, allows)},
            {"leaked", share(leaked, denials)},
            {"asked", share(asked, estimate.decisions())}};
}

/// A count of requests may be beyond any integer.
Document whole_number(double number) {
    constexpr double largest = 1e18;
    return number < largest ? Document(std::llround(number)) : Document(number);
}

std::string as_json(const Learned& learned, std::span<const Decision> decisions,
                    std::string_view outlook) {
    Document facts = array_of(learned.facts, [](Term fact) { return bridge::clause_text(fact); });
    for (const policy::LearnedRule& fact : learned.refusals)
        facts.push_back(bridge::clause_text(fact.clause));
    std::vector<policy::LearnedRule> all = learned.rules;
    if (learned.refusal_rule) {
        all.push_back({*learned.refusal_rule});
        for (const policy::LearnedRule& fact : learned.refusals)
            std::ranges::copy(fact.evidence, back_inserter(all.back().evidence));
    }
    const auto place = [&](std::size_t index) { return to_string(decisions[index].where); };
    const auto rule_json = [&](const policy::LearnedRule& rule) {
        return Document{
            {"clause", bridge::clause_text(rule.clause)},
            {"sentence", bridge::rule_sentence(rule.clause, learned.facts)},
            {"evidence", array_of(rule.evidence, place)},
            {"unseen", rule.unseen ? whole_number(rule.unseen->count) : Document()},
            {"unseen_exact", rule.unseen ? Document(rule.unseen->is_exact) : Document()},
            {"basis", rule.basis ? Document(bridge::basis_name(*rule.basis)) : Document()},
            {"metres_apart", rule.metres_across ? whole_number(*rule.metres_across) : Document()}};
    };
    return printed({{"facts", facts},
                    {"rules", array_of(all, rule_json)},
                    {"warnings", warnings_json(learned.warnings)},
                    {"estimate", learned.estimate ? estimate_json(*learned.estimate) : Document()},
                    {"unseen", whole_number(learned.unseen.count)},
                    {"unseen_exact", learned.unseen.is_exact},
                    {"outlook", outlook},
                    {"timed_out", learned.timed_out}});
}

Learned learn_with_status(std::span<const Decision> decisions, policy::LearnOptions options) {
    StatusLine status;
    options.zone = bridge::policy_zone().value_or(spacetime::Zone());
    options.progress = [&](std::string_view text) { status.show(text); };
    bridge::PrologKnowledge knowledge;
    return policy::learn(decisions, knowledge, options);
}

/// Whether the body has a goal with one of these names, other than under negation.
bool calls(Term body, std::string_view names) {
    if (body.is(",", 2) || body.is(";", 2)) return calls(body[0], names) || calls(body[1], names);
    return readers::is_among(body.name(), names);
}

bool mentions(Term term, Term part) {
    return term == part ||
           std::ranges::any_of(term.args(), [&](Term inner) { return mentions(inner, part); });
}

/// Whether an allow rule reaches names or values that nothing mentions, which `unseen` does not
/// count. A request that leaves out its namespace or its object's name was about every one.
bool reaches_strangers(const policy::LearnedRule& rule, std::span<const Decision> decisions) {
    const bool has_body = rule.clause.is(":-", 2);
    const Term head = has_body ? rule.clause[0] : rule.clause;
    const Term body = has_body ? rule.clause[1] : Term::atom("true");
    if (!head[0].is("allow", 0)) return false;
    if (calls(body, "matches in_network between < =< > >=")) return true;

    const Term name = Term::atom("name");
    policy::FieldSet open = rule.open;
    for (std::size_t field = 0; field < policy::field_count; ++field) {
        const Term value = head[field + 1];
        if (!rule.lacking[field] && value.is_variable() && !mentions(body, value) &&
            std::ranges::count(head.args(), value) == 1) {
            open.set(field);
        }
    }
    if ((open & ~policy::FieldSet().set(policy::target_field)).any()) return true;
    const bool tests_name = head.arity() > policy::field_count + 1 && mentions(body, name);
    std::map<decltype(policy::Request::fields), bool> was_general;
    for (const std::size_t index : rule.evidence) {
        policy::Request request = decisions[index].request;
        auto& target = request.fields[policy::target_field];
        const bool is_general = (open.none() || !target) &&
                                (tests_name || !policy::attribute_in(request.attributes, name));
        if (open.any()) target.reset();
        was_general[request.fields] |= is_general;
    }
    return std::ranges::any_of(was_general, [](const auto& entry) { return !entry.second; });
}

/// Tells of each rule that grants, or may grant, a request that no decision is about.
bool tell_of_unseen(const Learned& learned, std::span<const Decision> decisions) {
    const auto is_some = [](const policy::Unseen& some) { return some.count + some.missed > 0; };
    bool any = false;
    for (const policy::LearnedRule& rule : learned.rules) {
        if (!(rule.unseen && is_some(*rule.unseen)) && !reaches_strangers(rule, decisions))
            continue;
        report("error", {logic::Location(), "this rule may grant requests beyond those seen: " +
                                                bridge::rule_sentence(rule.clause, learned.facts)});
        any = true;
    }
    return any || is_some(learned.unseen);
}

/// In a batch nobody reads a person's outlook on the standard error, so it is only in their JSON.
Exit learn_one(const Arguments& arguments, bool in_batch) {
    policy::LearnOptions options = learn_options(arguments);
    options.estimate = !in_batch || arguments.has("json");
    protect_inputs(arguments, arguments.all("unlabelled"));
    protect_inputs(arguments, arguments.all("crowd"));
    protect_inputs(arguments, arguments.all("within"));
    load_knowledge(arguments);
    const bool zone_is_new = !bridge::policy_zone();
    adopt_zone(arguments);

    const bool by_crowd_alone =
        arguments.has("crowd") && arguments.operands().empty() && !workspace_folder(arguments);
    const readers::DecisionLog all =
        by_crowd_alone ? readers::DecisionLog() : given_decisions(arguments);
    std::vector<logic::Diagnostic> warnings = learning_warnings(all);
    if (!bridge::policy_zone()) adopt_offset(all, warnings);
    if (const auto file = arguments.text("within")) {
        const bridge::CeilingFile read = bridge::read_ceiling(*file, all.memberships);
        options.ceiling = read.ceiling;
        std::ranges::copy(read.warnings, back_inserter(warnings));
    }
    warn(warnings);
    read_method_options(arguments, options.cuboids);
    read_owner(arguments, options);
    options.given = all.given;

    Learned learned = learn_with_status(all.decisions, options);
    warn(learned.warnings);
    learned.warnings.insert(learned.warnings.begin(), warnings.begin(), warnings.end());
    if (const auto zone = bridge::policy_zone(); zone && zone_is_new) {
        learned.facts.insert(learned.facts.begin(),
                             Term::compound("time_zone", {Term::atom(zone->name())}));
    }
    const std::string outlook = bridge::outlook_text(learned, options);
    deliver(arguments, arguments.has("json") ? as_json(learned, all.decisions, outlook)
                                             : bridge::learned_text(learned, all.decisions));
    if (!in_batch) fmt::print(stderr, "{}\n", outlook);
    const bool fails = arguments.has("fail-on") && tell_of_unseen(learned, all.decisions);
    return fails ? Exit::findings : Exit::done;
}

Exit learn(const Arguments& arguments) {
    if (arguments.has("shard") && !arguments.has("each")) throw UsageError("--shard needs --each");
    if (const auto gate = arguments.text("fail-on")) {
        if (gate != "unseen")
            throw UsageError(fmt::format("--fail-on takes unseen, not \"{}\"", *gate));
        if (arguments.has("each")) throw UsageError("--fail-on is for one policy, not for --each");
    }
    learn_options(arguments);  // A bad flag is refused once, not for each person.
    const bridge::Engine engine;
    if (!arguments.has("each")) return learn_one(arguments, false);
    return learn_each(arguments, [](const Arguments& own) { return learn_one(own, true); });
}

}  // namespace

Command learn_command() {
    return {
        "learn", "learn policy rules from decisions", learn_help,
        with_decision_options(
            {kb_option,
             {"complete", "", "take whatever the decisions do not allow to be denied"},
             {"roles", "", "with --complete, group the subjects into the fewest roles"},
             {"representative", "",
              "the decisions are a fair sample, so a request that they lack may be wanted"},
             {"crowd", "FILE",
              "start from what `tacit crowd` learned of others; implies --representative"},
             sure_option,
             {"within", "FILE", "allow nothing that these roles, or this policy, do not"},
             {"open", "FIELD",
              "let rules hold for any value of FIELD, even one that nobody has mentioned; `name` "
              "does so for Kubernetes' objects",
              true},
             {"leak-cost", "X", "a wrong allow costs X wrong denies (default 1.5)"},
             {"fail-on", "unseen", "exit 1 if the rules grant any request beyond those seen"},
             {"max-rules", "N", "learn at most N rules"},
             {"timeout", "SECONDS", "stop after this time, and give the best policy so far"},
             {"strategy", "S", "draw cuboids in 30 rounds of this strategy; see `tacit rounds`"},
             width_option,
             unlabelled_option,
             unlabelled_weight_option,
             attributes_option,
             attribute_option,
             {"seed", "N", "seed the search (default 0)"},
             {"jobs,j", "N", "use N threads (default one a core); the result is the same"},
             each_option,
             shard_option,
             trust_option,
             json_option,
             output_option}),
        learn};
}

}  // namespace tacit::cli
