// The commands by which tacit proposes, and asks.

#include <fmt/format.h>

#include <algorithm>

#include "bridge/engine.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/methods.hpp"
#include "cli/output.hpp"
#include "cli/workspace.hpp"
#include "mixture/strategy.hpp"
#include "readers/io/cells.hpp"

namespace tacit::cli {
namespace {

using logic::Term;

constexpr std::string_view suggest_help =
    R"(Usage: tacit suggest [--limit N] [--open FIELD]... [--representative] [--sure P]
                     [--strategy S] [--within FILE]

Lists single edits that would bring the workspace's policy closer to the recorded decisions, the
best first. Each says who would gain or lose access, what it fixes and breaks, and how thin the
evidence is. The policy does not change until you `accept` one by its id.

A suggested rule reaches no name that nobody has mentioned, unless you open that field.

Example:
  tacit -C charles suggest
)";

constexpr std::string_view ask_help = R"(Usage: tacit ask [--limit N] [--again]
       tacit ask --answer ID=once|always|no|undo

Asks you about the requests that would teach the most, drawn from your contacts and from where you
have been, and records each answer. A question that you skip is not asked again, and `back` lets you
correct the answer before. With --json it only lists the questions; `record` takes the answers.

First come any requests that `tacit serve` has denied until you say. Allow one once, or always, which
adds a rule, or say no. --answer does that for the one with this id, and `undo` takes back once or no.

Example:
  tacit -C maya ask --limit 10
)";

constexpr std::string_view places_help = R"(Usage: tacit places [--rename OLD=NEW]

Lists the places where you spend most time, by the recorded history: those that the policy names, and
others under proposed names such as home, work and spot_3. Questions and suggestions use these names.
--rename gives one a name of your own, in policy.pl and in the rules that use it.

Example:
  tacit -C maya places --rename spot_1=gym
)";

Exit suggest(const Arguments& arguments) {
    expect_no_operands(arguments);
    const auto strategies = std::span(mixture::strategy_names).subspan(1);
    if (const auto name = arguments.text("strategy");
        name && std::ranges::count(strategies, *name) == 0) {
        throw UsageError(fmt::format("--strategy takes one of {}, not \"{}\"",
                                     fmt::join(strategies, ", "), *name));
    }
    std::vector<Term> options =
        list_items(prolog_options(arguments, {"limit", "strategy", "within"})).value();
    std::vector<std::string> named = arguments.all("open");
    if (std::erase(named, "name") > 0)
        options.push_back(Term::compound("open", {Term::atom("name")}));
    const policy::FieldSet open = fields_named(named, "--open");
    for (std::size_t field = 0; field < open.size(); ++field) {
        if (!open[field]) continue;
        options.push_back(Term::compound("open", {Term::atom(policy::field_names[field])}));
    }
    if (arguments.has("representative")) {
        options.push_back(Term::compound("representative", {Term::atom("true")}));
    }
    if (const auto share = sureness(arguments))
        options.push_back(Term::compound("sure", {Term::real(*share)}));
    protect_inputs(arguments, arguments.all("within"));
    const bridge::Engine engine;
    load_workspace(arguments);
    deliver(arguments, command_text("suggest", {Term::list(options), form_of(arguments)}));
    return Exit::done;
}

void answer_waiting(std::string_view given) {
    const std::size_t sign = std::min(given.find('='), given.size());
    const auto id = readers::parse_number<std::int64_t>(given.substr(0, sign));
    if (!id || !readers::is_among(given.substr(sign), "=once =always =no =undo")) {
        throw UsageError("--answer takes an id and once, always, no or undo, as in 7=once");
    }
    confirm(command_text("answer", {Term::integer(*id), Term::atom(given.substr(sign + 1))}));
}

Exit ask_owner(const Arguments& arguments) {
    expect_no_operands(arguments);
    const bridge::Engine engine;
    load_workspace(arguments);
    if (const auto answer = arguments.text("answer")) {
        answer_waiting(*answer);
        return Exit::done;
    }
    std::vector<Term> options = list_items(prolog_options(arguments, {"limit"})).value();
    if (arguments.has("again")) options.push_back(Term::compound("again", {Term::atom("true")}));
    if (arguments.has("json")) {
        print(command_text("questions", {Term::list(options)}));
    } else {
        bridge::call("tacit_workspace", Term::compound("ask", {Term::list(options)}));
    }
    return Exit::done;
}

Exit list_places(const Arguments& arguments) {
    expect_no_operands(arguments);
    const bridge::Engine engine;
    load_workspace(arguments);
    const auto renaming = arguments.text("rename");
    if (!renaming) {
        print(command_text("places", {form_of(arguments)}));
        return Exit::done;
    }
    const std::size_t sign = renaming->find('=');
    if (sign == std::string::npos) throw UsageError("--rename takes OLD=NEW, as in spot_1=gym");
    confirm(command_text("rename_place", {Term::atom(renaming->substr(0, sign)),
                                          Term::atom(renaming->substr(sign + 1))}));
    return Exit::done;
}

}  // namespace

Command suggest_command() {
    return {"suggest",
            "propose single edits of the workspace's policy",
            suggest_help,
            {{"limit", "N", "list at most N (default 5)"},
             {"open", "FIELD", "let a rule put no condition on this field", true},
             {"representative", "",
              "the decisions are a fair sample, so a request that they lack may be wanted"},
             sure_option,
             {"within", "FILE", "grant nothing that these roles, or this policy, do not"},
             {"strategy", "S", "take a step of this mixture strategy; see `tacit rounds`"},
             trust_option,
             json_option,
             output_option},
            suggest};
}

Command ask_command() {
    return {"ask",
            "answer the questions that would teach the most",
            ask_help,
            {{"limit", "N", "ask at most N (default 5)"},
             {"again", "", "go through your latest answers instead, to correct them"},
             {"answer", "ID=WORD", "say once, always or no to a request that is waiting"},
             trust_option,
             json_option},
            ask_owner};
}

Command places_command() {
    return {"places",
            "list and rename the places in your history",
            places_help,
            {{"rename", "OLD=NEW", "give a place another name"}, trust_option, json_option},
            list_places};
}

}  // namespace tacit::cli
