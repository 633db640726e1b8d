#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace tacit::workspace {

/// A parameter or a column. The first alternative is NULL.
using Value = std::variant<std::monostate, std::int64_t, double, std::string_view>;

/// An SQLite database. Whatever goes wrong is a logic::InputError that names its file.
class Database {
public:
    class Query;

    /// The file must exist. An empty one is an empty database.
    explicit Database(const std::string& path);

    /// A copy in memory.
    [[nodiscard]] Database copy() const;

    /// What its file holds, as of one moment.
    [[nodiscard]] std::string bytes() const;

    /// Runs statements that take no parameters.
    void run(const char* script);

    /// Runs `work`, and commits all of its changes or none.
    template <typename Work>
    void transact(Work work) {
        run("BEGIN IMMEDIATE");
        try {
            work();
            run("COMMIT");
        } catch (...) {
            roll_back();
            throw;
        }
    }

    /// The answer to a query that gives one number.
    [[nodiscard]] std::int64_t integer(std::string_view sql);

private:
    Database(std::string path, const char* file);

    void check(int status) const;
    void roll_back() noexcept;

    std::string path_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

/// A prepared statement, which may be run many times.
class Database::Query {
public:
    Query(Database& database, std::string_view sql);

    /// Starts afresh with these parameters, and says whether there is a first row.
    bool run(std::span<const Value> parameters);
    bool run(std::initializer_list<Value> parameters = {}) { return run(std::span(parameters)); }
    /// Says whether there is another row.
    bool next();

    [[nodiscard]] int columns() const;
    /// Text lasts until the next row.
    [[nodiscard]] Value operator[](int column) const;
    [[nodiscard]] bool is_null(int column) const;
    [[nodiscard]] std::int64_t integer(int column) const;
    [[nodiscard]] double real(int column) const;
    [[nodiscard]] std::string_view text(int column) const;

private:
    Database& database_;
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

using Query = Database::Query;

}  // namespace tacit::workspace
