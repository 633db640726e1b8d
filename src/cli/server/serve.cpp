#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <filesystem>

#include "bridge/engine.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "cli/server/household.hpp"
#include "cli/server/page.hpp"
#include "cli/workspace.hpp"
#include "readers/io/text.hpp"
#include "serve/http/http.hpp"
#include "serve/http/server.hpp"
#include "serve/store/registry.hpp"
#include "workspace/folder.hpp"

namespace tacit::cli {
namespace {

constexpr std::string_view serve_help = R"(Usage: tacit serve --logins FILE [--port N] --kb FILE...
       tacit serve --logins FILE [--port N] -C WORKSPACE
       tacit serve [--port N] --each DIR

Enforces a policy over HTTP, and prints its address. Services ask by OpenID AuthZEN 1.0, at
/access/v1/evaluation and /access/v1/evaluations. A changed policy takes over at once.

With --each it serves a household, which `tacit invite` adds people to. Each has a workspace in DIR
and a page of their own, and their phones share locations by the OwnTracks app.

Example:
  tacit serve --logins logins.txt --port 8470 --kb examples/taxi/knowledge.pl
)";

serve::Listening listening_of(const Arguments& arguments) {
    serve::Listening listening;
    const std::uint64_t port = arguments.count("port").value_or(0);
    if (port > UINT16_MAX) throw UsageError("--port takes a number up to 65535");
    listening.port = static_cast<std::uint16_t>(port);
    if (const auto address = arguments.text("listen"); address && address != "localhost") {
        listening.address = *address;
    }
    if (arguments.has("tls-cert") != arguments.has("tls-key")) {
        throw UsageError("give both --tls-cert and --tls-key");
    }
    if (arguments.has("tls-cert")) {
        listening.certificate = readers::read_text(*arguments.text("tls-cert"));
        listening.key = readers::read_text(*arguments.text("tls-key"));
        if (listening.certificate.empty()) throw UsageError("the certificate is empty");
    } else if (!serve::is_loopback(listening.address) && !arguments.has("no-tls")) {
        throw UsageError(
            fmt::format("on {} secrets and positions would cross the network unencrypted; give "
                        "--tls-cert and --tls-key, or --no-tls if something else protects them",
                        listening.address));
    }
    return listening;
}

/// A household that keeps its own logins may start with nobody in it.
std::string prepared_logins(const Arguments& arguments) {
    if (!arguments.has("each")) {
        if (!arguments.has("logins")) throw UsageError("name the file of logins with --logins");
        for (const char* const flag : {"notify", "tiles"}) {
            if (arguments.has(flag)) throw UsageError(fmt::format("--{} needs --each", flag));
        }
        return *arguments.text("logins");
    }
    const serve::Household household = household_of(arguments);
    const auto is_workspace = [](const auto& each) {
        return exists(each.second / workspace::database_name);
    };
    if (!arguments.has("logins")) {
        mkdir(household.folder.c_str(), S_IRWXU);
        const workspace::Descriptor made(household.logins, O_RDONLY | O_CREAT);
    } else if (!exists(household.folder / serve::Registry::file_name) &&
               std::ranges::none_of(serve::owners_folders(household.folder), is_workspace)) {
        throw logic::InputError({household.folder},
                                "this holds no workspace; `tacit invite` makes one for each owner");
    }
    serve::Registry::create(household.folder);
    return household.logins;
}

serve::Origin origin_of(const Arguments& arguments) {
    if (arguments.has("each")) {
        if (arguments.has("workspace")) throw UsageError("give either --each or -C");
        return {.files = arguments.all("kb")};
    }
    serve::Origin origin{.workspace = workspace_folder(arguments),
                         .files = knowledge_files(arguments)};
    if (origin.files.empty()) throw UsageError("name a policy with --kb, -C or --each");
    for (const std::string& file : origin.files) {
        if (std::error_code missing; file == "-" || std::filesystem::is_other(file, missing)) {
            throw logic::InputError({file}, "a policy that is served must be in a regular file");
        }
    }
    return origin;
}

/// The lines after a message's first quote the policy, which may say where someone lives.
void report_briefly(std::string_view severity, const logic::Diagnostic& diagnostic) {
    report(severity,
           {diagnostic.where, diagnostic.message.substr(0, diagnostic.message.find('\n'))});
}

Exit serve_policies(const Arguments& arguments) {
    expect_no_operands(arguments);
    serve::Settings settings{.listening = listening_of(arguments),
                             .logins = prepared_logins(arguments),
                             .origin = origin_of(arguments),
                             .each = arguments.text("each"),
                             .trust = arguments.has("trust"),
                             .clock = arguments.has("clock"),
                             .url = address_of(arguments, "url"),
                             .rate = arguments.positive("rate"),
                             .on_ask = arguments.text("on-ask"),
                             .notify = address_of(arguments, "notify"),
                             .after_loading = [&] { adopt_zone(arguments); },
                             .report = report_briefly};
    const readers::TableOptions options = table_options(arguments, given_zone(arguments));
    if (options.default_decision) throw UsageError("a server takes no --default decision");
    std::copy_n(options.defaults.begin(), settings.defaults.size(), settings.defaults.begin());
    const bridge::Engine engine;
    if (settings.each) settings.page = live_page(arguments, true);
    try {
        serve::run(settings, [](const std::string& address) { print(address + "\n"); });
    } catch (const logic::InputError& error) {
        report_briefly("error", {error.where(), error.what()});
        return Exit::bad_input;
    }
    return Exit::done;
}

}  // namespace

Command serve_command() {
    return {"serve",
            "enforce a policy for programs and phones",
            serve_help,
            {kb_option,
             {"each", "DIR", "serve each workspace in DIR, for the owner that it is named after"},
             logins_option,
             {"port", "N", "listen on this port; 0, the default, picks a free one"},
             {"listen", "ADDRESS", "listen on this IP address (default 127.0.0.1)"},
             {"tls-cert", "FILE", "speak HTTPS, with this PEM certificate and its chain"},
             {"tls-key", "FILE", "the PEM key of that certificate"},
             {"no-tls", "", "listen beyond this machine without TLS"},
             {"url", "URL", "where clients reach the server, behind a proxy"},
             {"notify", "URL", "send people notices through this ntfy server"},
             tiles_option,
             attribution_option,
             {"rate", "N", "let each login send N requests a second"},
             {"on-ask", "COMMAND", "give each new question to this shell command, as JSON"},
             {"default", "FIELD=NAME", "fill a field that a request leaves out; repeatable", true},
             {"clock", "", "take a request that gives no time to be made now"},
             zone_option,
             trust_option},
            serve_policies};
}

}  // namespace tacit::cli
