#include "workspace/database.hpp"

#include <sqlite3.h>

#include "logic/diagnostic.hpp"

namespace tacit::workspace {
namespace {

constexpr int patience_ms = 60'000;

struct Binder {
    sqlite3_stmt* statement;
    int position;

    int operator()(std::monostate) const { return sqlite3_bind_null(statement, position); }
    int operator()(std::int64_t value) const {
        return sqlite3_bind_int64(statement, position, value);
    }
    int operator()(double value) const { return sqlite3_bind_double(statement, position, value); }
    int operator()(std::string_view text) const {
        return sqlite3_bind_text64(statement, position, text.empty() ? "" : text.data(),
                                   text.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
    }
};

}  // namespace

// Debian's SQLite would take a relative path that starts with `file:` for a URI.
Database::Database(const std::string& path)
    : Database(path, (path.starts_with('/') ? path : "./" + path).c_str()) {}

Database::Database(std::string path, const char* file)
    : path_(std::move(path)), connection_(nullptr, sqlite3_close) {
    sqlite3* connection = nullptr;
    const int status =
        sqlite3_open_v2(file, &connection, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    connection_.reset(connection);
    check(status);
    sqlite3_busy_timeout(connection, patience_ms);
    run("PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY");
}

Database Database::copy() const {
    Database twin(path_, ":memory:");
    auto* const backup =
        sqlite3_backup_init(twin.connection_.get(), "main", connection_.get(), "main");
    if (backup == nullptr) twin.check(SQLITE_ERROR);
    sqlite3_backup_step(backup, -1);
    twin.check(sqlite3_backup_finish(backup));
    return twin;
}

std::string Database::bytes() const {
    sqlite3_int64 size = 0;
    const std::unique_ptr<unsigned char, void (*)(void*)> image(
        sqlite3_serialize(copy().connection_.get(), "main", &size, 0), sqlite3_free);
    if (!image) throw std::bad_alloc();
    return {reinterpret_cast<const char*>(image.get()), static_cast<std::size_t>(size)};
}

void Database::run(const char* script) {
    check(sqlite3_exec(connection_.get(), script, nullptr, nullptr, nullptr));
}

std::int64_t Database::integer(std::string_view sql) {
    Query query(*this, sql);
    query.run();
    return query.integer(0);
}

void Database::check(int status) const {
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return;
    // Deleting the journal commits a change, and only then is the folder synced.
    const bool is_committed =
        sqlite3_extended_errcode(connection_.get()) == SQLITE_IOERR_DIR_FSYNC &&
        sqlite3_total_changes(connection_.get()) > 0;
    if (!is_committed) throw logic::InputError({path_}, sqlite3_errmsg(connection_.get()));
}

void Database::roll_back() noexcept {
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

Query::Query(Database& database, std::string_view sql)
    : database_(database), statement_(nullptr, sqlite3_finalize) {
    sqlite3_stmt* statement = nullptr;
    database.check(sqlite3_prepare_v2(database.connection_.get(), sql.data(),
                                      static_cast<int>(sql.size()), &statement, nullptr));
    statement_.reset(statement);
}

bool Query::run(std::span<const Value> parameters) {
    sqlite3_reset(statement_.get());
    int position = 0;
    for (const Value& parameter : parameters) {
        database_.check(std::visit(Binder{statement_.get(), ++position}, parameter));
    }
    return next();
}

bool Query::next() {
    const int status = sqlite3_step(statement_.get());
    database_.check(status);
    return status == SQLITE_ROW;
}

int Query::columns() const {
    return sqlite3_column_count(statement_.get());
}

Value Query::operator[](int column) const {
    switch (sqlite3_column_type(statement_.get(), column)) {
    case SQLITE_NULL: return {};
    case SQLITE_INTEGER: return integer(column);
    case SQLITE_FLOAT: return real(column);
    default: return text(column);
    }
}

bool Query::is_null(int column) const {
    return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

std::int64_t Query::integer(int column) const {
    return sqlite3_column_int64(statement_.get(), column);
}

double Query::real(int column) const {
    return sqlite3_column_double(statement_.get(), column);
}

std::string_view Query::text(int column) const {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
    return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

}  // namespace tacit::workspace
