#include <fmt/format.h>

#include "bridge/engine.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"

namespace tacit::cli {
namespace {

using logic::Term;

constexpr std::string_view repl_help = R"(Usage: tacit repl [--kb FILE]... [-g GOAL]...

Opens the SWI-Prolog toplevel with library(tacit) and the knowledge loaded. With -g, proves the
goals and exits: with 0 if they succeed, 1 if one fails, and 2 after an error.
docs/predicates.md describes the library.

Example:
  tacit repl --kb examples/taxi/knowledge.pl -g 'forall(allowed(X, _, _, _, _), writeln(X))'
)";

Exit repl(const Arguments& arguments) {
    if (!arguments.operands().empty()) throw UsageError("name each file with --kb");
    using Use = bridge::Engine::Use;
    const bridge::Engine engine(arguments.has("goal") ? Use::batch : Use::interactive);
    load_knowledge(arguments);
    adopt_zone(arguments);
    bridge::call("tacit_repl", Term::atom("open_library"));

    for (const std::string& goal : arguments.all("goal")) {
        if (!bridge::prove("tacit_repl", Term::compound("run_goal", {Term::string(goal)}))) {
            report("warning", {logic::Location(), fmt::format("the goal failed: {}", goal)});
            return Exit::findings;
        }
    }
    if (!arguments.has("goal")) {
        bridge::call("tacit_repl", Term::atom("greet"));
        bridge::run_toplevel();
    }
    return Exit::done;
}

}  // namespace

Command repl_command() {
    return {"repl",
            "query and teach a policy from the Prolog toplevel",
            repl_help,
            {kb_option,
             {"goal,g", "GOAL", "prove GOAL and exit; repeatable", true},
             zone_option,
             trust_option},
            repl};
}

}  // namespace tacit::cli
