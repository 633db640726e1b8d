#include "serve/store/registry.hpp"

#include <fcntl.h>

#include <charconv>
#include <set>

#include "logic/diagnostic.hpp"
#include "readers/io/cells.hpp"
#include "serve/store/limits.hpp"
#include "serve/store/system.hpp"
#include "workspace/files.hpp"

namespace tacit::serve {
namespace {

using workspace::Query;

constexpr const char* registry_schema = R"sql(
CREATE TABLE address (stated INTEGER PRIMARY KEY, url TEXT NOT NULL);

-- Someone who has left has no name, but keeps their tracker id.
CREATE TABLE owners (tracker TEXT PRIMARY KEY, name TEXT UNIQUE, topic TEXT, forward TEXT);

-- Each has the hash of its secret, and the name and hash of its login.
CREATE TABLE invitations (hash TEXT PRIMARY KEY, name TEXT UNIQUE, login TEXT, expires INTEGER);
CREATE TABLE devices (
    id INTEGER PRIMARY KEY AUTOINCREMENT, hash TEXT UNIQUE, name TEXT, login TEXT,
    app INTEGER, label TEXT, made INTEGER DEFAULT (unixepoch()), seen INTEGER DEFAULT (unixepoch()));

CREATE TABLE cards (viewer TEXT, tracker TEXT, PRIMARY KEY (viewer, tracker)) WITHOUT ROWID;
PRAGMA user_version = 1;
)sql";

constexpr std::string_view select_devices =
    "SELECT id, login, app, label, made, seen FROM devices ";

Device device_in(const Query& row) {
    return {row.integer(0),           std::string(row.text(1)), row.integer(2) != 0,
            std::string(row.text(3)), row.integer(4),           row.integer(5)};
}

/// The name's first letter and a later one, or failing those a number of two digits in base 36.
std::string free_tracker_id(const std::string& name, const std::set<std::string>& taken) {
    constexpr int base = 36;
    std::string letters = readers::lower_case(name);
    std::erase_if(letters, [](char letter) { return letter < 'a' || letter > 'z'; });
    for (std::size_t choice = 1;; ++choice) {
        std::array<char, 16> digits{};
        std::to_chars(digits.begin(), digits.end() - 1, base + choice, base);
        std::string id =
            choice < letters.size() ? std::string{letters[0], letters[choice]} : digits.data();
        if (!taken.contains(id)) return id;
    }
}

}  // namespace

void Registry::create(const std::filesystem::path& folder) {
    const std::filesystem::path file = folder / file_name;
    { const workspace::Descriptor made(file, O_RDWR | O_CREAT); }
    workspace::Database database(file);
    database.transact([&] {
        const std::int64_t format = database.integer("PRAGMA user_version");
        if (format > 1) throw logic::InputError({file}, "a newer tacit made this; use that one");
        if (format == 0) database.run(registry_schema);
    });
}

Registry::Registry(const std::filesystem::path& folder) : database_(folder / file_name) {}

std::optional<std::string> Registry::url() {
    return text("SELECT url FROM address ORDER BY stated DESC");
}

void Registry::set_url(const std::string& url, bool is_stated) {
    text("REPLACE INTO address VALUES (?, ?)", {std::int64_t{is_stated}, url});
}

Registry::Owner Registry::owner(const std::string& name) {
    Query row(database_, "SELECT tracker, topic, ifnull(forward, '') FROM owners WHERE name = ?");
    if (!row.run({name})) {
        database_.transact([&] {
            std::set<std::string> taken;
            Query all(database_, "SELECT tracker FROM owners");
            for (bool more = all.run(); more; more = all.next()) taken.emplace(all.text(0));
            text("INSERT OR IGNORE INTO owners VALUES (?, ?, ?, NULL)",
                 {free_tracker_id(name, taken), name, "tacit-" + new_secret()});
        });
        row.run({name});
    }
    return {std::string(row.text(0)), std::string(row.text(1)), std::string(row.text(2))};
}

bool Registry::is_enrolled(const std::string& name) {
    return text("SELECT name FROM owners WHERE name = ?", {name}).has_value();
}

std::optional<std::string> Registry::owner_with(std::string_view tracker_id) {
    return text("SELECT name FROM owners WHERE tracker = ? AND name NOT NULL", {tracker_id});
}

void Registry::set_forward(const std::string& name, const std::string& address) {
    text("UPDATE owners SET forward = nullif(?, '') WHERE tracker = ?",
         {address, owner(name).tracker_id});
}

std::vector<std::string> Registry::forwarding_owners() {
    Query row(database_, "SELECT name FROM owners WHERE forward NOT NULL");
    std::vector<std::string> names;
    for (bool more = row.run(); more; more = row.next()) names.emplace_back(row.text(0));
    return names;
}

void Registry::remove(const std::string& name) {
    database_.transact([&] {
        text("UPDATE owners SET (name, topic, forward) = (NULL, NULL, NULL) WHERE name = ?",
             {name});
        text("DELETE FROM invitations WHERE name = ?", {name});
        text("DELETE FROM devices WHERE name = ?", {name});
        text("DELETE FROM cards WHERE viewer = ?", {name});
    });
}

std::string Registry::invite(const Login& login) {
    std::string secret = new_secret();
    text("REPLACE INTO invitations VALUES (?, ?, ?, ?)",
         {hash_of(secret), login.name, login.hash, unix_time(wall_clock() + limits::to_accept)});
    return secret;
}

std::optional<std::string> Registry::accept(std::string_view secret) {
    return text("DELETE FROM invitations WHERE hash = ? AND expires > unixepoch() RETURNING login",
                {hash_of(secret)});
}

std::string Registry::add_device(const Login& login, bool is_app, std::string_view label) {
    std::string secret = new_secret();
    database_.transact([&] {
        text(
            "DELETE FROM devices WHERE name = ?1 AND id NOT IN "
            "(SELECT id FROM devices WHERE login = ?2 ORDER BY seen DESC, id DESC LIMIT ?3 - 1)",
            {login.name, login.hash, std::int64_t{limits::devices}});
        text("INSERT INTO devices (hash, name, login, app, label) VALUES (?, ?, ?, ?, ?)",
             {hash_of(secret), login.name, login.hash, std::int64_t{is_app}, label});
    });
    return secret;
}

std::optional<Device> Registry::find_device(std::string_view secret) {
    constexpr std::int64_t hour = 3600;
    Query row(database_, std::string(select_devices) + "WHERE hash = ?");
    if (!row.run({hash_of(secret)})) return std::nullopt;
    Device device = device_in(row);
    row.next();
    if (device.seen + hour > unix_time(wall_clock())) return device;
    try {
        text("UPDATE devices SET seen = unixepoch() WHERE id = ?", {device.id});
    } catch (const logic::InputError&) {  // A full disk locks nobody out.
    }
    return device;
}

std::vector<Device> Registry::devices(const Login& login) {
    Query row(database_, std::string(select_devices) + "WHERE login = ? ORDER BY id");
    std::vector<Device> all;
    for (bool more = row.run({login.hash}); more; more = row.next()) all.push_back(device_in(row));
    return all;
}

// It may have made an invitation.
bool Registry::end_device(const Login& login, std::int64_t id) {
    text("DELETE FROM invitations WHERE name = ?", {login.name});
    return text("DELETE FROM devices WHERE login = ? AND id = ? RETURNING name", {login.hash, id})
        .has_value();
}

std::map<std::string, std::string> Registry::marked_cards(const std::string& viewer) {
    Query row(database_,
              "SELECT tracker, ifnull(name, '') FROM cards JOIN owners USING (tracker) "
              "WHERE viewer = ?");
    std::map<std::string, std::string> owners;
    for (bool more = row.run({viewer}); more; more = row.next()) {
        owners.emplace(row.text(0), row.text(1));
    }
    return owners;
}

void Registry::mark_card(const std::string& viewer, const std::string& tracker_id, bool is_marked) {
    text(is_marked ? "REPLACE INTO cards VALUES (?, ?)"
                   : "DELETE FROM cards WHERE viewer = ? AND tracker = ?",
         {viewer, tracker_id});
}

// A statement that changes something is committed only when it has run to its end.
std::optional<std::string> Registry::text(std::string_view sql,
                                          std::initializer_list<workspace::Value> parameters) {
    Query row(database_, sql);
    if (!row.run(parameters)) return std::nullopt;
    std::string first(row.text(0));
    while (row.next()) continue;
    return first;
}

}  // namespace tacit::serve
