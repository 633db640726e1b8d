#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "bridge/analysis.hpp"
#include "bridge/engine.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "cli/workspace.hpp"
#include "workspace/folder.hpp"

namespace tacit::cli {
namespace {

constexpr std::string_view diff_help = R"(Usage: tacit diff [--kb FILE...] OLD NEW

Says whether the policy NEW is equivalent to OLD, narrower, wider or neither, and who gains or loses
what, where and when. Each is loaded with the --kb files, or a workspace's knowledge.pl. The answer
is exact over the known names, strangers, and all places and times. Exits 1 if they differ.

Example:
  cd examples/clinic
  tacit diff --kb staff.csv --kb records.csv --fail-on wider policy.pl draft.pl
)";

/// `policy` and the knowledge, less a workspace's own policy and any file that is being compared.
std::vector<std::string> side_files(const Arguments& arguments, const std::string& policy) {
    std::vector<std::string> files = arguments.all("kb");
    if (const auto folder = workspace_folder(arguments)) {
        files.push_back(std::filesystem::path(*folder) / workspace::knowledge_name);
    }
    std::erase_if(files, [&](const std::string& file) {
        return std::ranges::any_of(arguments.operands(), [&](const std::string& operand) {
            std::error_code missing;
            return std::filesystem::equivalent(file, operand, missing);
        });
    });
    files.push_back(policy);
    return files;
}

Exit diff_policies(const Arguments& arguments) {
    const auto& policies = arguments.operands();
    if (policies.size() != 2) throw UsageError("name the old policy and the new one");
    const std::string gate = arguments.text("fail-on").value_or("any");
    if (gate != "any" && gate != "wider" && gate != "narrower") {
        throw UsageError(fmt::format("--fail-on takes any, wider or narrower, not \"{}\"", gate));
    }
    protect_inputs(arguments);
    const bridge::Engine engine;
    adopt_zone(arguments);
    const auto compared = with_status([&] {
        return bridge::diff_policies(side_files(arguments, policies[0]),
                                     side_files(arguments, policies[1]), arguments.has("trust"),
                                     {.json = arguments.has("json")});
    });
    warn(compared.warnings);
    deliver(arguments, compared.report);
    const bool failed =
        (compared.wider && gate != "narrower") || (compared.narrower && gate != "wider");
    return failed ? Exit::findings : Exit::done;
}

}  // namespace

Command diff_command() {
    return {"diff",
            "say who gains or loses between two policies",
            diff_help,
            {kb_option,
             {"fail-on", "CHANGE",
              "exit 1 on any difference (the default), or only if wider or narrower"},
             zone_option,
             trust_option,
             json_option,
             output_option},
            diff_policies};
}

}  // namespace tacit::cli
