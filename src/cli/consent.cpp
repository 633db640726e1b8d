// The commands by which the owner changes a workspace's policy, or declines to.

#include <fmt/format.h>

#include "bridge/engine.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "cli/workspace.hpp"

namespace tacit::cli {
namespace {

using logic::Term;

constexpr std::string_view accept_help = R"(Usage: tacit accept ID

Makes the edit that `suggest` showed under ID. Only the clauses concerned are rewritten. It is
refused, with the reason, if the files have since changed in a way that alters what it would do.

Example:
  tacit -C charles accept s1a2b3c4
)";

constexpr std::string_view reject_help = R"(Usage: tacit reject ID

Turns a suggestion down. It will not be made again, nor will one that does most of what it would.
No decision is recorded. `undo ID` takes a rejection back.

Example:
  tacit -C charles reject s1a2b3c4
)";

constexpr std::string_view undo_help = R"(Usage: tacit undo [ID | --to VERSION]

Gives policy.pl the bytes that it had before its last change, whether that was accepted or made by
hand. Run again, it goes further back. No version is lost: --to restores any that `history` lists.
With an ID, it takes back that rejection instead.

Example:
  tacit -C charles undo
)";

constexpr std::string_view history_help = R"(Usage: tacit history [--show VERSION]

Lists the versions of the workspace's policy and the suggestions that you rejected, oldest first.

Example:
  tacit -C charles history
)";

Term suggestion_id(const Arguments& arguments) {
    if (arguments.operands().size() != 1) throw UsageError("name one suggestion by its id");
    return Term::atom(arguments.operands().front());
}

Term version_number(const Arguments& arguments, std::string_view flag) {
    expect_no_operands(arguments);
    return Term::integer(static_cast<std::int64_t>(*arguments.count(flag, 1)));
}

Exit accept(const Arguments& arguments) {
    const Term id = suggestion_id(arguments);
    const bridge::Engine engine;
    load_workspace(arguments);
    confirm(command_text("accept", {id}));
    return Exit::done;
}

Exit reject(const Arguments& arguments) {
    const Term id = suggestion_id(arguments);
    const bridge::Engine engine;
    require_workspace(arguments);
    confirm(command_text("reject", {id}));
    return Exit::done;
}

Exit undo(const Arguments& arguments) {
    const bridge::Engine engine;
    require_workspace(arguments);
    if (arguments.has("to")) {
        confirm(command_text("restore", {version_number(arguments, "to")}));
    } else if (arguments.operands().empty()) {
        confirm(command_text("undo"));
    } else {
        confirm(command_text("reconsider", {suggestion_id(arguments)}));
    }
    return Exit::done;
}

Exit history(const Arguments& arguments) {
    expect_no_operands(arguments);
    protect_inputs(arguments);
    const bridge::Engine engine;
    require_workspace(arguments);
    deliver(arguments, arguments.has("show")
                           ? command_text("version", {version_number(arguments, "show")})
                           : command_text("history", {form_of(arguments)}));
    return Exit::done;
}

}  // namespace

Command accept_command() {
    return {"accept", "make a suggested edit", accept_help, {trust_option}, accept};
}

Command reject_command() {
    return {"reject", "turn a suggestion down", reject_help, {}, reject};
}

Command undo_command() {
    return {"undo",
            "take back the last change of the policy, or a rejection",
            undo_help,
            {{"to", "VERSION", "restore this version"}},
            undo};
}

Command history_command() {
    return {"history",
            "list the versions of the policy",
            history_help,
            {{"show", "VERSION", "print this version instead"}, json_option, output_option},
            history};
}

}  // namespace tacit::cli
