// The commands of whoever runs a server.

#include "cli/server/household.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <grp.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "bridge/engine.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "cli/workspace.hpp"
#include "readers/io/cells.hpp"
#include "readers/io/text.hpp"
#include "serve/store/registry.hpp"
#include "serve/store/system.hpp"
#include "workspace/folder.hpp"

namespace tacit::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* service_folder = "/var/lib/tacit";

constexpr std::string_view login_help =
    R"(Usage: tacit login NAME [--logins FILE | --each DIR] [--service | --revoke]

Makes a login for `tacit serve`, and prints its secret. The file keeps only a hash, so the secret
cannot be shown again; run this again for a new one, which ends the old and signs out its devices.
A person's login has the name of their workspace's folder. A running server sees the change at once.

Example:
  tacit login gateway --logins logins.txt --service
)";

constexpr std::string_view invite_help =
    R"(Usage: tacit invite NAME [--each DIR] [--url URL] [--no-workspace]

Adds a person to a household, with a login and an empty policy, and prints a link that signs them in
once, within a week. For someone who is there already it only prints a new link.

Example:
  tacit invite noor --each family --url https://where.example.org
)";

constexpr std::string_view remove_help = R"(Usage: tacit remove NAME [--each DIR]

Deletes a person's login, devices and workspace, for good. They are also taken out of the others'
circles, rules, decisions and activity.

Example:
  tacit remove noor --each family
)";

constexpr std::string_view forward_help = R"(Usage: tacit forward NAME URL [--each DIR]
       tacit forward NAME --stop [--each DIR]

Passes on what a person's phone posts to their own OwnTracks Recorder, Dawarich or Home Assistant.
Posts wait in their workspace while that cannot be reached. Their page shows the host.

Example:
  tacit forward noor https://recorder.example.org/pub --each family
)";

constexpr std::string_view backup_help = R"(Usage: tacit backup -o FILE.tar.gz [--each DIR]

Writes a household's workspaces, logins and devices to one file, while the server runs. To restore
it, unpack it into an empty folder.

Example:
  tacit backup --each family -o family.tar.gz
)";

constexpr Option each_option{"each", "DIR", "the household's folder (default /var/lib/tacit)"};

/// What root makes in the folder must be the server's to use.
void become_owner_of(const fs::path& folder) {
    struct stat status {};
    if (stat(folder.c_str(), &status) != 0 || !S_ISDIR(status.st_mode)) {
        throw logic::InputError({folder}, "there is no such household; name one with --each");
    }
    if (geteuid() != 0 || status.st_uid == 0) return;
    constexpr const char* failure = "cannot act as the household's owner";
    serve::checked(setgroups(0, nullptr), failure);
    serve::checked(setgid(status.st_gid), failure);
    serve::checked(setuid(status.st_uid), failure);
}

/// A household may start with its first person.
void make_folder(const Arguments& arguments) {
    if (const auto folder = arguments.text("each")) mkdir(folder->c_str(), S_IRWXU);
}

std::string person_named(const Arguments& arguments) {
    if (arguments.operands().size() != 1) throw UsageError("name one person");
    return serve::login_name(arguments.operands().front());
}

bool is_web_address(const std::string& url) {
    return (url.starts_with("https://") || url.starts_with("http://")) && !url.ends_with("//") &&
           url.find(' ') == url.npos && url == readers::printable(url);
}

Exit make_login(const Arguments& arguments) {
    if (arguments.operands().size() != 1) throw UsageError("name one person or service");
    const std::string& name = arguments.operands().front();
    const serve::Household household = household_of(arguments);
    if (!arguments.has("logins")) {
        if (!arguments.has("each") && !fs::exists(household.folder)) {
            throw UsageError("name the file of logins with --logins");
        }
        if (!arguments.has("revoke")) make_folder(arguments);
        become_owner_of(household.folder);
    }
    if (arguments.has("revoke")) {
        serve::revoke_login(household.logins, name);
    } else {
        const auto role = arguments.has("service") ? serve::Role::service : serve::Role::person;
        print(serve::grant_login(household.logins, name, role) + "\n");
    }
    return Exit::done;
}

Exit invite(const Arguments& arguments) {
    const std::string name = person_named(arguments);
    const serve::Household household = household_of(arguments);
    make_folder(arguments);
    become_owner_of(household.folder);
    serve::Registry::create(household.folder);
    serve::Registry registry(household.folder);
    if (const auto url = address_of(arguments, "url")) registry.set_url(*url, true);
    const auto url = registry.url();
    if (!url) throw UsageError("say once where people reach the server, with --url");
    const bridge::Engine engine;
    const std::string secret = serve::add_person(household, name, !arguments.has("no-workspace"));
    print(serve::invitation_link(*url, secret) + "\n");
    return Exit::done;
}

Exit remove_from_household(const Arguments& arguments) {
    const std::string name = person_named(arguments);
    const serve::Household household = household_of(arguments);
    become_owner_of(household.folder);
    const bridge::Engine engine;
    warn(with_status([&] { return serve::remove_person(household, name); }));
    confirm(fmt::format("Removed {}.\n", name));
    return Exit::done;
}

Exit forward(const Arguments& arguments) {
    const bool stops = arguments.has("stop");
    if (arguments.operands().size() != (stops ? 1 : 2)) {
        throw UsageError("name one person, and give either an address or --stop");
    }
    const std::string name = serve::login_name(arguments.operands().front());
    const std::string address = stops ? "" : arguments.operands().back();
    if (!stops && !is_web_address(address)) {
        throw UsageError("give an address such as https://recorder.example.org/pub");
    }
    const serve::Household household = household_of(arguments);
    become_owner_of(household.folder);
    if (!serve::owners_folders(household.folder).contains(name)) {
        throw logic::InputError({household.folder},
                                fmt::format("{} has no workspace here", readers::cited(name)));
    }
    serve::Registry::create(household.folder);
    serve::Registry(household.folder).set_forward(name, address);
    confirm(fmt::format("{}'s posts will {}be passed on.\n", name, stops ? "no longer " : ""));
    return Exit::done;
}

// The file is the caller's, so the household's owner writes it through a pipe.
Exit backup(const Arguments& arguments) {
    expect_no_operands(arguments);
    if (!arguments.has("output")) throw UsageError("name the file to write with -o");
    const serve::Household household = household_of(arguments);
    if (!fs::exists(household.logins)) {
        throw logic::InputError({household.logins}, "there are no logins; name them with --logins");
    }
    std::array<int, 2> ends{};
    serve::checked(pipe2(ends.data(), O_CLOEXEC), "cannot make a pipe");
    const pid_t child = serve::checked(fork(), "cannot start a process");
    close(ends[child == 0 ? 0 : 1]);
    if (child == 0) {
        become_owner_of(household.folder);
        dup2(ends[1], STDOUT_FILENO);
        serve::write_backup(household, print);
        return Exit::done;
    }
    std::array<char, 1U << 16U> block{};
    keep_private(*arguments.text("output"));
    StatusLine status;
    std::size_t written = 0;
    deliver(arguments, [&] {
        const ssize_t size =
            serve::checked(read(ends[0], block.data(), block.size()), "cannot read");
        if (int end = 0; size == 0 && (waitpid(child, &end, 0) != child || end != 0)) {
            throw std::runtime_error("no backup was made");
        }
        status.show(fmt::format("written {} MB", (written += size) >> 20U));
        return std::string_view(block.data(), size);
    });
    return Exit::done;
}

}  // namespace

serve::Household household_of(const Arguments& arguments) {
    const fs::path folder = arguments.text("each").value_or(service_folder);
    return {folder, arguments.text("logins").value_or(folder / serve::logins_name)};
}

std::optional<std::string> address_of(const Arguments& arguments, std::string_view flag) {
    auto url = arguments.text(flag);
    if (!url) return std::nullopt;
    while (url->ends_with('/')) url->pop_back();
    if (!is_web_address(*url) || url->find_first_of("?#") != std::string::npos) {
        throw UsageError(fmt::format("--{} takes an address such as https://example.org", flag));
    }
    return url;
}

Command login_command() {
    return {"login",
            "make or end a login for the server",
            login_help,
            {logins_option,
             each_option,
             {"service", "", "it is for a program, which may ask about anyone"},
             {"revoke", "", "end the login instead"}},
            make_login};
}

Command invite_command() {
    return {"invite",
            "add a person to a household",
            invite_help,
            {each_option,
             logins_option,
             {"url", "URL", "where people reach the server; it is remembered"},
             {"no-workspace", "", "make only a login, for someone who asks but shares nothing"}},
            invite};
}

Command remove_command() {
    return {"remove",
            "remove a person from a household",
            remove_help,
            {each_option, logins_option},
            remove_from_household};
}

Command forward_command() {
    return {"forward",
            "pass a person's posts on to a server of their own",
            forward_help,
            {each_option, {"stop", "", "stop passing them on"}},
            forward};
}

Command backup_command() {
    return {"backup",
            "copy a household to one file",
            backup_help,
            {each_option, logins_option, output_option},
            backup};
}

}  // namespace tacit::cli
