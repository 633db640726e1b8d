#include "workspace/folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <chrono>
#include <concepts>
#include <thread>
#include <utility>

#include "logic/diagnostic.hpp"
#include "workspace/schema.hpp"

namespace tacit::workspace {
namespace {

using logic::InputError;

Database open_database(const fs::path& folder) {
    const fs::path file = folder / database_name;
    if (std::error_code error; !fs::exists(file, error)) {
        throw InputError({folder}, error ? "cannot open it: " + error.message()
                                         : "this is not a workspace; `tacit init` makes one");
    }
    Database database(file);
    if (database.integer("PRAGMA application_id") != application_id) {
        throw InputError({file}, "this is not the database of a workspace");
    }
    if (const auto format = database.integer("PRAGMA user_version"); format > format_version) {
        throw InputError({file}, fmt::format("this workspace has format {}, and this tacit knows "
                                             "only up to {}; use a newer tacit",
                                             format, format_version));
    }
    return database;
}

/// Brings the database up to this tacit's format, all the way or not at all.
void migrate(Database& database) {
    const std::int64_t format = database.integer("PRAGMA user_version");
    if (format == format_version) return;
    database.transact([&] {
        for (auto next = format; next < format_version; ++next) database.run(migrations.at(next));
        database.run(fmt::format("PRAGMA user_version = {}", format_version).c_str());
    });
}

Database open_locked(const Descriptor& lock, const fs::path& folder) {
    lock.lock();
    Database database = open_database(folder);
    migrate(database);
    return database;
}

void add_version(Database& database, std::string_view text, const Event& event) {
    Query(database,
          "INSERT INTO versions (event, summary, suggestion, back_to, text) "
          "VALUES (?, ?, ?, ?, CAST(? AS BLOB))")
        .run({event.name, event.summary, event.suggestion, event.back_to, text});
}

/// The database comes last, since it makes the folder a workspace.
void fill(const fs::path& folder, std::string_view policy, std::string_view knowledge) {
    create_file(folder / policy_name, policy);
    create_file(folder / knowledge_name, knowledge);
    const fs::path draft = folder / ".database.draft";
    create_file(draft, "");
    Database database(draft);
    database.run(fmt::format("PRAGMA application_id = {}", application_id).c_str());
    migrate(database);
    add_version(database, policy, {"init", "The first version."});
    move_file(draft, folder / database_name);
}

/// Pauses until `is_saved` holds and nobody is writing `file`, for a second at most.
void await_save(const fs::path& file, const std::predicate auto& is_saved) {
    constexpr std::chrono::milliseconds pause{50};
    for (auto left = std::chrono::seconds{1} / pause; left > 0; --left) {
        std::this_thread::sleep_for(pause);
        if (!is_being_written(file) && is_saved()) return;
    }
    throw InputError({file}, "it is still being written; try again");
}

/// The text of `file`, if it differs from `known`. A new text is read again until it holds still.
std::optional<std::string> edited_text(const fs::path& file, const std::string& known) {
    auto text = file_bytes(file);
    if (text && text != known) {
        await_save(file, [&] {
            const auto before = std::exchange(text, file_bytes(file));
            return text == before;
        });
    }
    return text == known ? std::nullopt : text;
}

}  // namespace

void await_writers(const fs::path& folder) {
    for (const fs::path& file : {folder / knowledge_name, folder / policy_name}) {
        if (is_being_written(file)) await_save(file, [] { return true; });
    }
}

void create(const fs::path& folder, std::string_view policy, std::string_view knowledge) {
    std::error_code error;
    const bool is_new = fs::create_directories(folder, error);
    if (error) throw InputError({folder}, "cannot make this folder: " + error.message());
    const Descriptor lock(folder, O_RDONLY | O_DIRECTORY);
    lock.lock();
    if (fs::exists(folder / database_name)) throw InputError({folder}, "it is a workspace already");
    if (!fs::is_empty(folder)) throw InputError({folder}, "it is not empty; name a new folder");
    try {
        fs::permissions(folder, fs::perms::owner_all);
        fill(folder, policy, knowledge);
    } catch (...) {
        for (const auto& entry : fs::directory_iterator(folder)) fs::remove(entry, error);
        if (is_new) fs::remove(folder, error);
        throw;
    }
}

std::optional<fs::path> enclosing_workspace() {
    fs::path relative;
    for (fs::path folder = fs::current_path();; folder = folder.parent_path(), relative /= "..") {
        struct stat file {};
        if (stat((folder / database_name).c_str(), &file) == 0 && file.st_uid == geteuid()) {
            return relative.empty() ? "." : relative;
        }
        if (!folder.has_relative_path()) return std::nullopt;
    }
}

bool check_format(const fs::path& folder) {
    Database database = open_database(folder);
    return database.integer("PRAGMA user_version") == format_version &&
           database.integer("SELECT count(*) FROM renaming") == 0;
}

Folder::Folder(fs::path path)
    : path_(std::move(path)),
      lock_(path_, O_RDONLY | O_DIRECTORY),
      database_(open_locked(lock_, path_)) {
    discard_draft();
    if (auto text = edited_text(policy_file(), policy_)) {
        add_version(database_, *text, {"hand", "Edited by hand."});
        policy_ = std::move(*text);
        ++version_;
    }
}

// The rename is what commits. Until then the draft exists, and shows that its version is not real.
void Folder::replace_policy(std::string text, const Event& event) {
    if (is_detached_) throw std::logic_error("the workspace is no longer locked");
    const fs::path draft = draft_of(version_ + 1);
    try {
        create_file(draft, text, fs::exists(policy_file()) ? policy_file() : path_ / database_name);
        add_version(database_, text, event);
        if (const auto now = file_bytes(policy_file()); now && now != policy_) {
            throw InputError({path_ / policy_name}, "it was edited just now; try again");
        }
        move_file(draft, policy_file());
    } catch (...) {
        discard_draft();
        throw;
    }
    policy_ = std::move(text);
    ++version_;
}

void Folder::restore_policy(std::int64_t version, const Event& event) {
    const auto text = [&] {
        Query query(database_, "SELECT text FROM versions WHERE number = ?");
        if (query.run({version})) return std::string(query.text(0));
        throw InputError({}, fmt::format("there is no version {}; `history` lists them", version));
    };
    replace_policy(text(), event);
}

void Folder::detach() {
    database_ = database_.copy();
    is_detached_ = true;
    lock_.unlock();
}

fs::path Folder::policy_file() const {
    return fs::weakly_canonical(path_ / policy_name);
}

fs::path Folder::draft_of(std::int64_t version) const {
    return policy_file().replace_filename(fmt::format(".policy.{}.draft", version));
}

void Folder::discard_draft() {
    version_ = database_.integer("SELECT max(number) FROM versions");
    if (version_ > 1 && fs::exists(draft_of(version_))) {
        Query(database_, "DELETE FROM versions WHERE number = ?").run({version_--});
    }
    fs::remove(draft_of(version_ + 1));
    Query latest(database_, "SELECT text FROM versions WHERE number = ?");
    latest.run({version_});
    policy_ = latest.text(0);
}

}  // namespace tacit::workspace
