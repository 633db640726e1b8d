#include "cli/workspace.hpp"

#include <fmt/format.h>

#include "bridge/decisions.hpp"
#include "bridge/engine.hpp"
#include "bridge/knowledge.hpp"
#include "bridge/workspace.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "workspace/standing.hpp"

namespace tacit::cli {

using logic::Term;

std::optional<std::string> workspace_folder(const Arguments& arguments) {
    if (arguments.has("workspace")) return arguments.text("workspace");
    if (arguments.has("kb")) return std::nullopt;
    return workspace::enclosing_workspace();
}

std::vector<std::string> knowledge_files(const Arguments& arguments) {
    std::vector<std::string> files = arguments.all("kb");
    if (const auto folder = workspace_folder(arguments)) {
        const std::filesystem::path path = *folder;
        files.insert(files.begin(), {(path / workspace::knowledge_name).lexically_normal(),
                                     (path / workspace::policy_name).lexically_normal()});
    }
    return files;
}

std::string require_workspace(const Arguments& arguments) {
    const auto folder = workspace_folder(arguments);
    if (!folder)
        throw UsageError("this is not in a workspace; name one with -C, or `tacit init` one");
    bridge::use_workspace(*folder, arguments.all("kb"), arguments.has("trust"));
    return *folder;
}

std::string load_workspace(const Arguments& arguments) {
    std::string folder = require_workspace(arguments);
    warn(bridge::load_workspace());
    return folder;
}

readers::DecisionLog given_decisions(const Arguments& arguments) {
    const auto path = workspace_folder(arguments);
    if (!path && arguments.operands().empty()) throw UsageError("name a file of decisions");
    if (!path) return read_decisions(arguments, arguments.operands());
    if (!arguments.operands().empty()) {
        const auto fixes = workspace::held_fixes(workspace::Folder(*path).database());
        return read_decisions(arguments, arguments.operands(), fixes);
    }
    bridge::call("tacit_records", Term::atom("adopt_assumed_zone"));
    workspace::StandingDecisions recorded =
        bridge::recorded_decisions(workspace::Folder(*path).database());
    if (recorded.decisions.empty()) {
        throw logic::InputError({*path}, "no decisions are recorded; `tacit record` adds some");
    }
    readers::DecisionLog log{.decisions = std::move(recorded.decisions),
                             .warnings = std::move(recorded.warnings)};
    filter_decisions(arguments, log);
    return log;
}

readers::DecisionLog load_with_decisions(const Arguments& arguments) {
    load_knowledge(arguments);
    adopt_zone(arguments);
    readers::DecisionLog log = given_decisions(arguments);
    warn(log.warnings);
    bridge::adopt_memberships(log.memberships);
    return log;
}

void hand_over_decisions(const Arguments& arguments) {
    if (arguments.operands().empty() && log_filter(arguments).is_empty()) return;
    readers::DecisionLog log = given_decisions(arguments);
    if (!bridge::policy_zone()) adopt_offset(log, log.warnings);
    warn(log.warnings);
    bridge::adopt_memberships(log.memberships);
    bridge::note_decisions(log.decisions);
}

std::string command_text(std::string_view name, std::initializer_list<Term> parts) {
    const Term goal =
        Term::compound("command_text", {Term::compound(name, parts), Term::variable(0)});
    return std::string(
        with_status([&] { return bridge::call("tacit_workspace_commands", goal); })[1].name());
}

Term form_of(const Arguments& arguments) {
    return Term::atom(arguments.has("json") ? "json" : "text");
}

Term prolog_options(const Arguments& arguments, std::initializer_list<std::string_view> names) {
    constexpr std::uint64_t longest_list = 1000;
    std::vector<Term> options;
    for (const std::string_view name : names) {
        if (!arguments.has(name)) continue;
        const Term value =
            name == "limit"
                ? Term::integer(static_cast<int>(std::min(*arguments.count(name, 1), longest_list)))
                : Term::atom(*arguments.text(name));
        options.push_back(Term::compound(name, {value}));
    }
    return Term::list(options);
}

void expect_no_operands(const Arguments& arguments) {
    if (!arguments.operands().empty()) {
        throw UsageError(fmt::format("\"{}\" is not a flag", arguments.operands().front()));
    }
}

}  // namespace tacit::cli
