// The commands that show a policy in a browser.

#include <fmt/format.h>
#include <spawn.h>
#include <unistd.h>

#include <array>
#include <filesystem>

#include "bridge/engine.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "cli/workspace.hpp"

extern "C" [[gnu::visibility("hidden")]] const char tacit_page[];

namespace tacit::cli {
namespace {

using logic::Term;

constexpr std::string_view review_help =
    R"(Usage: tacit review [--port N] [--no-browser] [--tiles URL]

Serves a page on which to see the workspace's policy and suggestions on a map and a week grid, and
to accept, reject or adjust them. It prints the page's address, which holds a secret token, and
runs until Ctrl-C. Only this machine can reach it, and it fetches nothing unless you give --tiles.

Example:
  tacit -C maya review
)";

constexpr std::string_view report_help = R"(Usage: tacit report -o FILE.html
       tacit report --kb FILE... [DECISIONS...] -o FILE.html

Writes the views of `tacit review` as one read-only file that needs no server. It holds the places
and times of the decisions, so share it as you would share those.

Example:
  tacit report --kb examples/campus/knowledge.pl examples/campus/week1.csv -o report.html
)";

constexpr Option tiles_option{"tiles", "URL",
                              "draw map tiles from https://HOST/{z}/{x}/{y}.png; the host will "
                              "learn which places you look at"};

/// A list of Name-Text.
Term page_files() {
    std::vector<Term> files;
    for (const char* next = tacit_page; *next != '\0';) {
        const std::string_view name = next;
        const std::string_view text = next + name.size() + 1;
        files.push_back(Term::compound("-", {Term::atom(name), Term::string(text)}));
        next += name.size() + text.size() + 2;
    }
    return Term::list(files);
}

Term tiles(const Arguments& arguments) {
    const auto address = arguments.text("tiles");
    return address ? Term::string(*address) : Term::atom("null");
}

/// Other users can read a command line, so the browser gets the token from a file in the workspace.
void open_browser(const std::filesystem::path& folder, std::string_view address) {
    if (getenv("DISPLAY") == nullptr && getenv("WAYLAND_DISPLAY") == nullptr) return;
    std::string program = "xdg-open";
    std::string file = std::filesystem::absolute(folder / ".review.html");
    write_file(file, fmt::format("<meta http-equiv=\"refresh\" content=\"0; url={}\">\n", address));
    const std::array<char*, 3> words{program.data(), file.data(), nullptr};
    if (pid_t child = 0; posix_spawnp(&child, words[0], nullptr, nullptr, words.data(), environ)) {
        report("warning", {logic::Location(), "there is no xdg-open; open the address yourself"});
    }
}

Exit review(const Arguments& arguments) {
    expect_no_operands(arguments);
    const std::uint64_t port = arguments.count("port").value_or(0);
    if (port > UINT16_MAX) throw UsageError("--port takes a number up to 65535");
    const bridge::Engine engine;
    const std::string folder = load_workspace(arguments);
    const Term served = bridge::call(
        "tacit_review", Term::compound("serve", {page_files(), tiles(arguments),
                                                 Term::integer(static_cast<std::int64_t>(port)),
                                                 Term::variable(0)}));
    print(fmt::format("{}\n", served[3].name()));
    if (!arguments.has("no-browser")) open_browser(folder, served[3].name());
    while (true) pause();
}

Exit write_report(const Arguments& arguments) {
    if (!arguments.has("output")) throw UsageError("name the file to write with -o");
    if (!arguments.has("kb") && !workspace_folder(arguments)) {
        throw UsageError("name a workspace with -C, or a policy with --kb");
    }
    protect_inputs(arguments);
    const bridge::Engine engine;
    load_knowledge(arguments);
    adopt_zone(arguments);
    if (!arguments.operands().empty()) hand_over_decisions(arguments);
    const Term goal = Term::compound("report", {page_files(), tiles(arguments), Term::variable(0)});
    deliver(arguments, bridge::call("tacit_review", goal)[2].name());
    return Exit::done;
}

}  // namespace

Command review_command() {
    return {"review",
            "see and change the workspace's policy in a browser",
            review_help,
            {{"port", "N", "listen on this port; 0, the default, picks a free one"},
             {"no-browser", "", "only print the address"},
             tiles_option,
             trust_option},
            review};
}

Command report_command() {
    return {"report",
            "write the policy and its evidence as a web page",
            report_help,
            {kb_option, history_option, device_option, column_option, default_option, dates_option,
             zone_option, tiles_option, trust_option, output_option},
            write_report};
}

}  // namespace tacit::cli
