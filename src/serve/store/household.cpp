#include "serve/store/household.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>

#include "bridge/engine.hpp"
#include "readers/io/cells.hpp"
#include "readers/io/text.hpp"
#include "readers/tables/csv.hpp"
#include "serve/store/registry.hpp"
#include "serve/store/system.hpp"
#include "workspace/folder.hpp"

namespace tacit::serve {
namespace {

namespace fs = std::filesystem;
using logic::InputError;
using logic::Term;

/// While one lives, no other process adds a person, removes one or makes a backup.
class Administration {
public:
    explicit Administration(const Household& household)
        : lock_(household.folder / ".household.lock", O_RDWR | O_CREAT) {
        lock_.lock();
        Registry::create(household.folder);
    }

private:
    workspace::Descriptor lock_;
};

std::optional<Login> login_of(const Household& household, const std::string& name) {
    if (!fs::exists(household.logins)) return std::nullopt;
    const std::vector<Login> logins = read_logins(household.logins);
    const auto found = std::ranges::find(logins, name, &Login::name);
    if (found == logins.end()) return std::nullopt;
    if (found->role == Role::person) return *found;
    throw InputError({household.logins}, fmt::format("{} is a service, and not a person", name));
}

/// A deny rule for one spelling of a name would hold of the other.
void require_distinct(const Household& household, const std::string& name) {
    std::vector<Login> logins{{std::string(logins_name)}};
    if (fs::exists(household.logins)) {
        std::ranges::move(read_logins(household.logins), std::back_inserter(logins));
    }
    for (const Login& other : logins) {
        if (readers::folded(other.name) != readers::folded(name)) continue;
        throw InputError(
            {}, fmt::format("{} is too like {}", readers::cited(name), readers::cited(other.name)));
    }
}

/// Writes files that are for their owner alone.
class Archive {
public:
    Archive(const char* extension, const Sink& sink) : sink_(sink) {
        check(archive_write_set_format_filter_by_ext(handle_.get(), extension));
        check(archive_write_set_bytes_in_last_block(handle_.get(), 1));
        check(archive_write_open(handle_.get(), this, nullptr, write, nullptr));
    }

    void add_folder(const fs::path& name) { add_entry(name, AE_IFDIR | S_IRWXU, 0); }

    void add_file(const fs::path& name, std::string_view bytes) {
        add_entry(name, AE_IFREG | S_IRUSR | S_IWUSR, bytes.size());
        check(archive_write_data(handle_.get(), bytes.data(), bytes.size()));
    }

    void finish() { check(archive_write_close(handle_.get())); }

private:
    void add_entry(const fs::path& name, mode_t mode, std::size_t size) {
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                             archive_entry_free);
        archive_entry_set_pathname(entry.get(), name.c_str());
        archive_entry_set_mode(entry.get(), mode);
        archive_entry_set_uid(entry.get(), geteuid());
        archive_entry_set_gid(entry.get(), getegid());
        archive_entry_set_size(entry.get(), static_cast<la_int64_t>(size));
        archive_entry_set_mtime(entry.get(), unix_time(wall_clock()), 0);
        check(archive_write_header(handle_.get(), entry.get()));
    }

    static la_ssize_t write(archive* handle, void* self, const void* bytes, std::size_t size) {
        try {
            static_cast<Archive*>(self)->sink_({static_cast<const char*>(bytes), size});
            return static_cast<la_ssize_t>(size);
        } catch (const std::exception& error) {
            archive_set_error(handle, EIO, "%s", error.what());
            return -1;
        }
    }

    void check(la_ssize_t status) const {
        if (status < 0 && status != ARCHIVE_WARN) {
            const char* const cause = archive_error_string(handle_.get());
            throw InputError({}, cause != nullptr ? cause : "cannot write the archive");
        }
    }

    const Sink& sink_;
    std::unique_ptr<archive, int (*)(archive*)> handle_{archive_write_new(), archive_write_free};
};

/// The folder is locked, so its policy and the versions in its database agree.
void add_workspace(Archive& archive, const fs::path& name, const fs::path& path,
                   workspace::Folder& folder) {
    archive.add_folder(name);
    archive.add_file(name / workspace::database_name, folder.database().bytes());
    for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
        const std::string file = entry.path().filename();
        if (file.starts_with('.') || file.starts_with(workspace::database_name)) continue;
        if (!entry.is_regular_file()) continue;
        archive.add_file(name / file, workspace::file_bytes(entry).value_or(""));
    }
}

std::string table_text(workspace::Database& database, std::vector<std::string_view> cells,
                       std::string_view sql) {
    std::string table;
    readers::append_row(table, cells);
    workspace::Query row(database, sql);
    for (bool more = row.run(); more; more = row.next()) {
        for (int column = 0; column < row.columns(); ++column) cells[column] = row.text(column);
        readers::append_row(table, cells);
    }
    return table;
}

}  // namespace

std::map<std::string, fs::path> owners_folders(const fs::path& household) {
    std::map<std::string, fs::path> folders;
    std::error_code error;
    for (fs::directory_iterator entry(household, error);
         !error && entry != fs::directory_iterator(); entry.increment(error)) {
        const std::string name = entry->path().filename();
        if (std::error_code unknown;
            !name.starts_with('.') && readers::is_text(name) && !entry->is_regular_file(unknown)) {
            folders.emplace(readers::composed(name), entry->path().lexically_normal());
        }
    }
    if (error) throw InputError({household}, "cannot list it: " + error.message());
    return folders;
}

std::string add_person(const Household& household, const std::string& name, bool is_owner) {
    const Administration administration(household);
    const bool has_login = login_of(household, name).has_value();
    if (!has_login) require_distinct(household, name);
    if (is_owner && !owners_folders(household.folder).contains(name)) {
        const Term fact = Term::compound("policy_owner", {Term::atom(name)});
        bridge::call("tacit_records",
                     Term::compound("create_workspace",
                                    {Term::atom((household.folder / name).string()), Term(),
                                     Term::list({&fact, 1}), Term::atom("false")}));
    }
    if (!has_login) std::ignore = grant_login(household.logins, name, Role::person);
    return Registry(household.folder).invite(login_of(household, name).value());
}

std::vector<logic::Diagnostic> remove_person(const Household& household, const std::string& name) {
    const Administration administration(household);
    auto folders = owners_folders(household.folder);
    const auto own = folders.extract(name);
    const bool has_login = login_of(household, name).has_value();
    if (!has_login && !own && !Registry(household.folder).is_enrolled(name)) {
        throw InputError({household.folder}, fmt::format("{} is not here", readers::cited(name)));
    }
    std::ignore = Registry(household.folder).owner(name);  // It goes last, so this can be repeated.
    if (has_login) revoke_login(household.logins, name);
    const fs::path rubbish = household.folder / ".removed";
    fs::remove_all(rubbish);
    if (own) workspace::move_file(own.mapped(), rubbish);
    fs::remove_all(rubbish);

    std::vector<logic::Diagnostic> warnings;
    for (const auto& [owner, folder] : folders) {
        if (std::error_code absent; !fs::exists(folder / workspace::database_name, absent))
            continue;
        try {
            bridge::call(
                "tacit_departure",
                Term::compound("forget_person", {Term::atom(folder.string()), Term::string(name)}));
        } catch (const InputError& error) {
            warnings.push_back({error.where(), error.what()});
        }
    }
    Registry(household.folder).remove(name);
    return warnings;
}

void write_backup(const Household& household, const Sink& sink) {
    const Administration administration(household);
    Archive archive(".tar.gz", sink);
    archive.add_file(Registry::file_name, Registry(household.folder).bytes());
    archive.add_file(logins_name, workspace::file_bytes(household.logins).value_or(""));
    for (const auto& [owner, path] : owners_folders(household.folder)) {
        if (!fs::exists(path / workspace::database_name)) continue;
        workspace::Folder folder(path);
        add_workspace(archive, path.filename(), path, folder);
    }
    archive.finish();
}

void write_download(const std::string& workspace, const Sink& sink) {
    workspace::Folder folder(workspace);
    Archive archive(".zip", sink);
    add_workspace(archive, "workspace", workspace, folder);
    archive.add_file(
        "positions.csv",
        table_text(folder.database(), {"time", "lat", "lon", "accuracy"},
                   "SELECT strftime('%Y-%m-%dT%H:%M:%SZ', time, 'unixepoch'), lat, lon, "
                   "nullif(accuracy, 0) FROM fixes"));
    archive.add_file(
        "decisions.csv",
        table_text(folder.database(),
                   {"decision", "subject", "action", "target", "resource", "purpose", "time", "lat",
                    "lon"},
                   "SELECT effect, subject, action, target, resource, purpose, "
                   "strftime('%Y-%m-%dT%H:%M:%SZ', time, 'unixepoch'), lat, lon FROM decisions"));
    archive.finish();
}

}  // namespace tacit::serve
