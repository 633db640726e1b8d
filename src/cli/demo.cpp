#include <fmt/format.h>

#include <filesystem>
#include <map>

#include "bridge/engine.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"

namespace tacit::cli {
namespace {

namespace fs = std::filesystem;
using logic::Term;

constexpr std::string_view demo_help = R"(Usage: tacit demo [NAME | SCRIPT]

Plays a scenario: a script of events and expectations that drives the learner. Exits 1 if an
expectation is not met. With no argument, lists the scenarios that come with tacit.
docs/scenarios.md says how to write one.

Example:
  tacit demo taxi
)";

constexpr std::string_view script_name = "scenario.pl";

fs::path examples_folder() {
    const fs::path here = fs::read_symlink("/proc/self/exe").parent_path();
    const fs::path built = here / "examples";
    return fs::weakly_canonical(fs::is_symlink(built) ? built : here / TACIT_DATA / "examples");
}

std::map<std::string, fs::path> examples() {
    std::map<std::string, fs::path> scripts;
    std::error_code missing;
    for (const auto& entry : fs::directory_iterator(examples_folder(), missing)) {
        const fs::path& folder = entry.path();
        if (fs::exists(folder / script_name)) scripts[folder.filename()] = folder / script_name;
    }
    if (missing) {
        throw logic::InputError({examples_folder().string()},
                                "the examples are not installed here; name a scenario's file");
    }
    return scripts;
}

fs::path find_script(const std::string& name) {
    if (fs::is_regular_file(name)) return name;
    if (fs::exists(fs::path(name) / script_name)) return fs::path(name) / script_name;
    const auto scripts = examples();
    if (const auto found = scripts.find(name); found != scripts.end()) return found->second;
    throw logic::InputError({name}, "there is no such script or scenario; `tacit demo` lists them");
}

Term ask(std::string_view predicate, const fs::path& script) {
    const Term goal = Term::compound(predicate, {Term::atom(script.string()), Term::variable(0)});
    return bridge::call("tacit_scenario", goal)[1];
}

Exit demo(const Arguments& arguments) {
    if (arguments.operands().size() > 1) throw UsageError("name one scenario");
    const bridge::Engine engine;
    if (arguments.operands().empty()) {
        for (const auto& [name, script] : examples()) {
            print(fmt::format("{:<10} {}\n", name, ask("scenario_summary", script).name()));
        }
        return Exit::done;
    }
    const Term failures = ask("play_scenario", find_script(arguments.operands().front()));
    return failures.as_integer() == 0 ? Exit::done : Exit::findings;
}

}  // namespace

Command demo_command() {
    return {"demo", "play a scenario, or list them", demo_help, {}, demo};
}

}  // namespace tacit::cli
