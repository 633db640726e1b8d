#pragma once

#include <filesystem>
#include <functional>
#include <map>

#include "logic/diagnostic.hpp"
#include "serve/store/settings.hpp"

/// A folder with a workspace for each owner, and the logins to it. Whatever goes wrong is a
/// logic::InputError. A running server sees each change.
namespace tacit::serve {

/// In the folder, unless the logins are said to be elsewhere.
inline constexpr std::string_view logins_name = "logins.txt";

struct Household {
    std::filesystem::path folder;
    std::string logins;
};

/// The folders in it that may be workspaces, by their owners' names.
[[nodiscard]] std::map<std::string, std::filesystem::path> owners_folders(
    const std::filesystem::path& household);

/// Gives the person whatever they lack of a login and, if they are to be an owner, a workspace.
/// Returns the secret of an invitation. It needs an engine, as does the next.
[[nodiscard]] std::string add_person(const Household& household, const std::string& name,
                                     bool is_owner);

/// Deletes the login, the workspace, and what the other workspaces hold about the person. Returns
/// warnings about what is left. If it is interrupted, it can be done again.
std::vector<logic::Diagnostic> remove_person(const Household& household, const std::string& name);

using Sink = std::function<void(std::string_view bytes)>;

/// As a gzipped tar file. Nobody comes or goes meanwhile, and each workspace is as of one moment.
void write_backup(const Household& household, const Sink& sink);

/// One workspace as a zip file, with its fixes and decisions as tables too.
void write_download(const std::string& workspace, const Sink& sink);

}  // namespace tacit::serve
