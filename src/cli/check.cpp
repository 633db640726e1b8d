#include <fmt/format.h>

#include "bridge/analysis.hpp"
#include "bridge/engine.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "cli/workspace.hpp"

namespace tacit::cli {
namespace {

constexpr std::string_view check_help = R"(Usage: tacit check --kb FILE... [DECISIONS...]

Finds rules that are shadowed, redundant, dead or open to everyone, the exceptions that deny rules
make, and unknown classes and cuboids. Given decisions, it also finds those that the policy
contradicts and the rules that decide none. Each finding comes with a request that shows it.
Exits 1 if any is more than a note.

Example:
  cd examples/clinic
  tacit check --kb staff.csv --kb records.csv --kb draft.pl
)";

/// The fields on which `--fail-on` demands a condition.
policy::FieldSet closed_fields(const Arguments& arguments) {
    const auto gate = arguments.text("fail-on");
    if (!gate) return {};
    constexpr std::string_view prefix = "open=";
    if (gate != "open" && !gate->starts_with(prefix)) {
        throw UsageError(fmt::format("--fail-on takes open or open=FIELDS, not \"{}\"", *gate));
    }
    const std::string list =
        gate == "open" ? "subject,action,resource" : gate->substr(prefix.size());
    return fields_named({&list, 1}, "--fail-on open=");
}

Exit check_policy(const Arguments& arguments) {
    const policy::FieldSet closed = closed_fields(arguments);
    protect_inputs(arguments);
    const bridge::Engine engine;
    bridge::admit_unknown_cuboids();
    load_knowledge(arguments);
    adopt_zone(arguments);
    hand_over_decisions(arguments);
    const auto checked =
        with_status([&] { return bridge::check_policy(closed, {.json = arguments.has("json")}); });
    deliver(arguments, checked.report);
    return checked.passed ? Exit::done : Exit::findings;
}

}  // namespace

Command check_command() {
    return {
        "check", "find conflicts, dead rules and misspelt names in a policy", check_help,
        with_decision_options(
            {kb_option,
             {"fail-on", "open[=FIELDS]",
              "also fail if an allow rule leaves the subject, action or resource open, or these "
              "fields"},
             trust_option,
             json_option,
             output_option}),
        check_policy};
}

}  // namespace tacit::cli
