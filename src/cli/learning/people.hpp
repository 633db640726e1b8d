#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

/// The folder that `--each` names, with a subfolder for each person.
namespace tacit::cli {

/// The subfolders, by name. Throws logic::InputError if there is none.
[[nodiscard]] std::vector<std::filesystem::path> people_in(const std::filesystem::path& folder);

/// By their names within the person's folder.
struct PersonFiles {
    std::vector<std::string> knowledge;
    std::vector<std::string> decisions;
};

/// The decisions are those `named`, or else the tables. Files that `have_a_part` already are passed
/// over. Throws logic::InputError for any other that may hold decisions.
[[nodiscard]] PersonFiles files_of(
    const std::filesystem::path& person, const std::vector<std::string>& named,
    const std::function<bool(const std::filesystem::path&)>& have_a_part);

}  // namespace tacit::cli
