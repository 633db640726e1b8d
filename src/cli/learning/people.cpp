#include "cli/learning/people.hpp"

#include <algorithm>
#include <set>

#include "logic/diagnostic.hpp"

#include "readers/io/unpacker.hpp"
#include "readers/logs/tables.hpp"

namespace tacit::cli {
namespace {

namespace fs = std::filesystem;

std::set<fs::path> visible_in(const fs::path& folder) {
    std::set<fs::path> paths(fs::directory_iterator(folder), {});
    std::erase_if(paths,
                  [](const fs::path& path) { return path.filename().string().starts_with('.'); });
    return paths;
}

}  // namespace

std::vector<fs::path> people_in(const fs::path& folder) {
    if (!fs::is_directory(folder)) throw logic::InputError({folder}, "there is no such folder");
    std::vector<fs::path> people;
    std::ranges::copy_if(visible_in(folder), back_inserter(people), [](const fs::path& path) {
        std::error_code unreadable;  // Reading it will say why.
        return !fs::is_regular_file(path, unreadable);
    });
    if (people.empty()) throw logic::InputError({folder}, "it holds no subfolders");
    return people;
}

PersonFiles files_of(const fs::path& person, const std::vector<std::string>& named,
                     const std::function<bool(const fs::path&)>& have_a_part) {
    PersonFiles files{{}, named};
    for (const fs::path& path : visible_in(person)) {
        const auto is_it = [&](const std::string& name) {
            std::error_code missing;
            return fs::equivalent(person / name, path, missing);
        };
        if (std::ranges::any_of(named, is_it) || have_a_part(path)) continue;
        const std::string name = path.filename();
        const fs::path extension = fs::path(readers::unpacked_name(name)).extension();
        const bool is_table = extension == ".csv" || extension == ".tsv";
        if (extension == ".pl" || (is_table && name.starts_with("knowledge"))) {
            files.knowledge.push_back(name);
        } else if (is_table && named.empty()) {
            files.decisions.push_back(name);
        } else if ((named.empty() || name.starts_with("knowledge")) && fs::is_regular_file(path) &&
                   readers::may_hold_decisions(path)) {
            throw logic::InputError({path.lexically_normal()},
                                    "this may hold decisions or knowledge, but only .csv, .tsv and "
                                    ".pl are taken here; save it as one, name the files of "
                                    "decisions, or move it away");
        }
    }
    return files;
}

}  // namespace tacit::cli
