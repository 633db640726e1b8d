#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/manual.hpp"
#include "cli/output.hpp"
#include "cli/workspace.hpp"
#include "readers/io/text.hpp"

namespace tacit::cli {
namespace {

std::vector<Command> commands() {
    std::vector<Command> all{
        learn_command(),   crowd_command(),  decide_command(), score_command(),  check_command(),
        unused_command(),  diff_command(),   export_command(), induce_command(), rounds_command(),
        trace_command(),   repl_command(),   demo_command(),   init_command(),   record_command(),
        suggest_command(), accept_command(), reject_command(), undo_command(),   history_command(),
        ask_command(),     places_command(), forget_command(), review_command(), report_command(),
        login_command(),   serve_command(),  invite_command(), remove_command(), forward_command(),
        backup_command(),
    };
    const auto is_for_tables = [](const Option& option) {
        return option.name == "kb" || option.name == "column";
    };
    for (Command& command : all) {
        if (std::ranges::none_of(command.options, is_for_tables)) continue;
        command.options.push_back(
            {"encoding", "NAME", "read tables in this encoding, such as windows-1252"});
    }
    return all;
}

std::string overview() {
    std::string text =
        "tacit learns readable privacy and access policies from decisions.\n\n"
        "Usage: tacit [-C WORKSPACE] COMMAND [OPTION]...\n\nCommands:\n";
    for (const Command& command : commands()) {
        text += fmt::format("  {:<9}{}\n", command.name, command.summary);
    }
    return text + R"(
`tacit COMMAND --help` describes one. To see it at work, try `tacit demo taxi`.
To control who sees where you are, start with `review`. To cut access down to what a log shows, start
with `unused` and `learn`. For inductive logic programming, start with `induce`.
)";
}

Exit run_command(Command command, const std::vector<std::string>& words) {
    command.options.push_back(workspace_option);
    command.options.push_back({"help,h", "", "show this help"});
    try {
        const Arguments arguments(command.options, words);
        if (const auto name = arguments.text("encoding")) readers::set_table_encoding(*name);
        if (!arguments.has("help")) return command.run(arguments);
    } catch (const UsageError& error) {
        throw UsageError(fmt::format("{}; see `tacit {} --help`", error.what(), command.name));
    }
    print(fmt::format("{}\n{}", command.help, options_help(command.options)));
    return Exit::done;
}

std::string generated(const std::vector<std::string>& words) {
    if (words.size() == 2 && words[1] == "man") return man_page(commands(), TACIT_VERSION);
    if (words.size() == 2 && words[1] == "bash") return bash_completion(commands());
    throw UsageError("--generate takes man or bash");
}

Exit run(std::vector<std::string> words) {
    for (const std::string& word : words) readers::require_utf8(word, "the command line");
    if (words.empty()) {
        fmt::print(stderr, "{}", overview());
        return Exit::bad_input;
    }
    if (words[0] == "-C") {
        if (words.size() < 3) throw UsageError("-C takes a folder, and then comes the command");
        std::rotate(words.begin(), words.begin() + 2, words.begin() + 3);
    }
    if (words.size() == 2 && words[0] == "help") words = {words[1], "--help"};
    const std::string& name = words.front();
    for (const Command& command : commands()) {
        if (command.name == name) return run_command(command, {words.begin() + 1, words.end()});
    }
    if (name == "--version") {
        print("tacit " TACIT_VERSION "\n");
    } else if (name == "--generate") {
        print(generated(words));
    } else if (name == "--help" || name == "-h" || name == "help") {
        print(overview());
    } else {
        throw UsageError(fmt::format("there is no command \"{}\"; see `tacit --help`", name));
    }
    return Exit::done;
}

}  // namespace
}  // namespace tacit::cli

int main(int argc, char** argv) {
    using namespace tacit;
    try {
        return static_cast<int>(cli::run({argv + 1, argv + argc}));
    } catch (const logic::InputError& error) {
        cli::report("error", {error.where(), error.what()});
    } catch (const std::exception& error) {
        cli::report("error", {logic::Location(), error.what()});
    }
    return static_cast<int>(cli::Exit::bad_input);
}
