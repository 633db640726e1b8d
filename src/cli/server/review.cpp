// The commands that show a policy in a browser.

#include <fmt/format.h>

#include <filesystem>

#include "bridge/engine.hpp"
#include "bridge/workspace.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "cli/server/page.hpp"
#include "cli/workspace.hpp"
#include "serve/http/commands.hpp"
#include "serve/http/server.hpp"
#include "serve/store/logins.hpp"

namespace tacit::cli {
namespace {

namespace fs = std::filesystem;
using logic::Term;

constexpr std::string_view review_help =
    R"(Usage: tacit review [--port N] [--no-browser] [--tiles URL [--attribution TEXT]]

Serves a page on which to see, question and change the workspace's policy. It prints the page's
address, which holds a secret token, and runs until Ctrl-C. Only this machine can reach it, and it
fetches nothing unless you give --tiles.

With no workspace it makes one, and the page leads you from your history to your first rules. That
is in the current folder if it is empty, and otherwise in my-policy.

Example:
  tacit -C maya review
)";

constexpr std::string_view report_help = R"(Usage: tacit report [--rules-only] -o FILE.html
       tacit report --kb FILE... [DECISIONS...] -o FILE.html

Writes the views of `tacit review` as one read-only file that needs no server, and that only you can
read. It holds where you have been and when, where you sleep, and all your contacts. With
--rules-only it holds just the rules' sentences and hours, and is meant for sharing.

Example:
  tacit report --kb examples/campus/knowledge.pl examples/campus/week1.csv -o report.html
)";

constexpr std::string_view first_workspace = "my-policy";

/// The workspace to review. An empty folder is made into one, and so is `first_workspace`.
std::string reviewed_folder(const Arguments& arguments) {
    const auto named = workspace_folder(arguments);
    if (!named && arguments.has("kb")) throw UsageError("name a workspace with -C");
    const std::string folder =
        named.value_or(fs::is_empty(".") ? "." : std::string(first_workspace));
    std::error_code unreadable;
    if (fs::exists(folder, unreadable) ? fs::is_empty(folder, unreadable) : !named) {
        bridge::call("tacit_records",
                     Term::compound("create_workspace",
                                    {Term::atom(folder), Term(), Term(), Term::atom("false")}));
        fmt::print(stderr, "Made the workspace {}.\n",
                   fs::absolute(folder).lexically_normal().string());
    }
    return folder;
}

/// Other users can read a command line, so the browser gets the token from a file in the workspace.
void open_browser(const fs::path& folder, std::string_view address) {
    if (getenv("DISPLAY") == nullptr && getenv("WAYLAND_DISPLAY") == nullptr) return;
    const std::string file = fs::absolute(folder / ".review.html");
    write_file(file, fmt::format("<meta http-equiv=\"refresh\" content=\"0; url={}\">\n", address));
    try {
        serve::spawn({"xdg-open", file});
    } catch (const std::system_error&) {
        report("warning", {logic::Location(), "there is no xdg-open; open the address yourself"});
    }
}

Exit review(const Arguments& arguments) {
    expect_no_operands(arguments);
    const std::uint64_t port = arguments.count("port").value_or(0);
    if (port > UINT16_MAX) throw UsageError("--port takes a number up to 65535");
    const bridge::Engine engine;
    serve::Settings settings{.listening = {.port = static_cast<std::uint16_t>(port)},
                             .token = serve::new_secret(),
                             .page = live_page(arguments, false),
                             .trust = arguments.has("trust"),
                             .report = report};
    const std::string folder = reviewed_folder(arguments);
    bridge::use_workspace(folder, arguments.all("kb"), arguments.has("trust"));
    try {
        warn(bridge::load_workspace());
    } catch (const logic::InputError& error) {
        report("warning", {error.where(), error.what()});  // The page offers an earlier version.
    }
    settings.origin = {.workspace = folder, .files = arguments.all("kb")};
    serve::run(settings, [&](const std::string& server) {
        const std::string address = fmt::format("{}/?token={}", server, *settings.token);
        print(address + "\n");
        if (!arguments.has("no-browser")) open_browser(folder, address);
    });
    return Exit::done;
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
    hand_over_decisions(arguments);
    const bool rules_only = arguments.has("rules-only");
    const Term goal =
        Term::compound("report", {page_files(), tiles(arguments),
                                  Term::atom(rules_only ? "rules" : "whole"), Term::variable(0)});
    const Term html = with_status([&] { return bridge::call("tacit_review", goal); })[3];
    keep_private(*arguments.text("output"));
    deliver(arguments, html.name());
    fmt::print(stderr, "{}\n",
               rules_only ? "The report holds only the rules' sentences and hours."
                          : "The report holds every recorded place and time, and every contact. To "
                            "share just the rules, pass --rules-only.");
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
             attribution_option,
             trust_option},
            review};
}

Command report_command() {
    return {"report", "write the policy and its evidence as a web page", report_help,
            with_decision_options(
                {kb_option,
                 {"rules-only", "", "leave out the decisions, positions, contacts and history"},
                 tiles_option,
                 attribution_option,
                 trust_option,
                 output_option}),
            write_report};
}

}  // namespace tacit::cli
