#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "logic/diagnostic.hpp"
#include "request/request.hpp"

namespace tacit::serve {

/// Where a policy comes from.
struct Origin {
    /// Empty unless there is a policy for each owner.
    std::string owner;
    std::optional<std::string> workspace;
    /// Those of the workspace come first.
    std::vector<std::string> files;
};

struct Listening {
    /// An IPv4 or IPv6 address.
    std::string address = "127.0.0.1";
    std::uint16_t port = 0;
    /// PEM text. Without it there is no TLS.
    std::string certificate;
    std::string key;
};

/// For the fields that a request leaves out. An empty one fills nothing.
using Defaults = std::array<std::string, policy::field_count>;

/// The page, as one file for every owner.
struct Page {
    std::string html;
    /// Its content security policy.
    std::string security;
    std::string icon;
    /// The methods and names of the routes that Prolog answers for it.
    std::vector<std::pair<std::string, std::string>> routes;
};

struct Settings {
    Listening listening;
    std::string logins;
    /// In place of logins, for a server that only shows one workspace's page.
    std::optional<std::string> token;
    Page page;
    /// The policy; or with `each`, the files that every owner's workspace is loaded with.
    Origin origin;
    /// A folder with a workspace for each owner.
    std::optional<std::string> each;
    Defaults defaults;
    bool trust = false;
    /// Whether a request that gives no time is made now.
    bool clock = false;
    /// How clients reach the server, if not at the host that they name.
    std::optional<std::string> url;
    /// Requests a second, for each login.
    std::optional<double> rate;
    /// A command for the shell.
    std::optional<std::string> on_ask;
    /// The address of an ntfy server.
    std::optional<std::string> notify;
    /// Adds to a policy that has just been loaded, or throws.
    std::function<void()> after_loading;
    /// Writes to the log.
    void (*report)(std::string_view severity, const logic::Diagnostic&) = nullptr;

    void warn(const std::string& message) const { report("warning", {logic::Location(), message}); }
};

}  // namespace tacit::serve
