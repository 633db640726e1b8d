#include "readers/opa.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "readers/cells.hpp"
#include "readers/json.hpp"
#include "readers/text.hpp"

namespace tacit::readers {
namespace {

using logic::InputError;

/// `input.path.1`, from that, from `input.path[1]` or from the pointer `/input/path/1`.
std::string dotted(std::string_view given) {
    std::string path(given);
    if (path.starts_with('/')) std::ranges::replace(path, '/', '.');
    std::ranges::replace(path, '[', '.');
    std::erase(path, ']');
    return path.substr(path.starts_with('.') ? 1 : 0);
}

/// Whether `path` is `outer` or leads through it.
bool is_within(std::string_view path, std::string_view outer) {
    return path.starts_with(outer) && (path.size() == outer.size() || path[outer.size()] == '.');
}

/// A key may itself have dots in it.
Json value_at(Json value, std::string_view path) {
    for (std::size_t index = 0; const Json member : value) {
        const std::string key =
            value.kind() == Json::Kind::array ? std::to_string(index++) : std::string(member.key());
        if (!is_within(path, key)) continue;
        if (path == key) return member;
        if (const Json found = value_at(member, path.substr(key.size() + 1))) return found;
    }
    return {};
}

class OpaLog {
public:
    OpaLog(std::string file, const TableOptions& options)
        : file_(std::move(file)), options_(options) {
        for (const auto& heading : options.headings) {
            if (heading && !heading->empty()) given_.emplace_back(*heading, dotted(*heading));
        }
    }

    void add(const JsonRecord& record) {
        const Json entry = record.value;
        if (!entry["decision_id"] && !(entry["input"] && entry["result"])) return;
        if (entry["error"] || is_censored(entry["erased"]) || is_censored(entry["masked"])) {
            if (skipped_++ == 0) first_skipped_ = record.line;
            return;
        }
        rows_.push_back({record.line});
        for (const auto& [heading, path] : given_) set(heading, value_at(entry, path));
        for (const Json member : entry["input"])
            offer(fmt::format("input.{}", member.key()), member);
        if (!is_given(Column::time)) set("timestamp", entry["timestamp"]);
        if (!is_given(Column::decision)) set_result(entry["result"]);
        if (const Json query = entry["path"]) note_query(query.text());
    }

    Table table() && {
        if (rows_.empty()) {
            throw InputError({file_}, skipped_ > 0
                                          ? "every decision in it failed or was masked"
                                          : "this is JSON, but not a decision log of Open Policy "
                                            "Agent: no record has an input and a result");
        }
        const auto decision = std::ranges::find(headings_, decision_heading());
        const auto result = static_cast<std::size_t>(decision - headings_.begin());
        const std::vector<std::string_view> headings(headings_.begin(), headings_.end());
        Table table({file_, rows_.front().line}, headings);
        for (Row& row : rows_) {
            row.cells.resize(headings.size());
            // A query that is undefined has no result, and grants nothing.
            if (decision != headings_.end() && row.cells[result].empty())
                row.cells[result] = "false";
            table.add_row(row.line,
                          std::vector<std::string_view>(row.cells.begin(), row.cells.end()));
        }
        if (skipped_ > 0) {
            const logic::Location where{file_, first_skipped_};
            table.warnings.push_back(
                {where,
                 fmt::format("skipped {} that failed or had a part masked, starting with this",
                             counted(skipped_, "decision"))});
        }
        return table;
    }

private:
    struct Row {
        std::size_t line;
        std::vector<std::string> cells;
    };

    [[nodiscard]] bool is_given(Column column) const {
        return options_.headings[static_cast<std::size_t>(column)].has_value();
    }

    [[nodiscard]] std::string decision_heading() const {
        return options_.headings[static_cast<std::size_t>(Column::decision)].value_or("result");
    }

    [[nodiscard]] bool is_censored(Json pointers) const {
        for (const Json pointer : pointers) {
            const std::string path = dotted(pointer.text());
            const auto under = [&](const auto& given) { return is_within(given.second, path); };
            if (path == "input" || is_within(path, "result") || is_known_heading(path, options_) ||
                std::ranges::any_of(given_, under)) {
                return true;
            }
        }
        return false;
    }

    /// Takes a member of the input if it has a usual name, and otherwise only its heading.
    void offer(const std::string& path, Json member) {
        const auto through = [&](const auto& given) { return is_within(given.second, path); };
        if (!member || std::ranges::any_of(given_, through)) return;
        const auto column = column_named(path);
        if (column && *column <= Column::lon && !is_given(*column)) {
            set(path, member);
        } else if (!column && headings_.size() < 64) {
            column_of(path);
        }
    }

    void set_result(Json result) {
        if (result.kind() != Json::Kind::object) return set("result", result);
        const Json verdict = result["allow"] | result["allowed"] | result["decision"];
        if (!verdict && result.begin() != result.end()) {
            fail(
                fmt::format("the result has no allow; choose a part of it, as in --column "
                            "decision=result.{}",
                            result.begin().key()));
        }
        set("result", verdict);
    }

    void note_query(std::string_view path) {
        if (path.starts_with('/')) path.remove_prefix(1);
        if (query_.empty()) query_ = path;
        if (path != query_) {
            fail(
                fmt::format("this answers the query {}, and earlier records {}; keep the records "
                            "of one query",
                            cited(path), cited(query_)));
        }
        if (means_denied(path.substr(path.rfind('/') + 1)) && !is_given(Column::decision)) {
            fail(fmt::format("the query {} does not say what was allowed", cited(path)));
        }
    }

    /// A list of names, such as a URL's path, is joined with slashes.
    void set(const std::string& heading, Json value) {
        if (!value) return;
        std::string text(value.text());
        for (const Json item : value) {
            if (value.kind() == Json::Kind::object || item.kind() >= Json::Kind::array) {
                const auto column = column_named(heading).value_or(Column::subject);
                fail(fmt::format(
                    "{0} is not one name; choose a part of it, as in --column {1}={0}.{2}", heading,
                    column_names[static_cast<std::size_t>(column)],
                    item.key().empty() ? "0" : item.key()));
            }
            text += fmt::format("{}{}", item == value.begin() ? "" : "/", item.text());
        }
        try {
            require_utf8(text, file_);
        } catch (const InputError&) {
            fail(heading + " is not text");
        }
        const std::size_t column = column_of(heading);
        auto& cells = rows_.back().cells;
        cells.resize(std::max(cells.size(), column + 1));
        cells[column] = std::move(text);
    }

    std::size_t column_of(const std::string& heading) {
        const auto found = std::ranges::find(headings_, heading);
        if (found != headings_.end()) return found - headings_.begin();
        if (headings_.size() == 128) fail("the records have too many spellings of their keys");
        headings_.push_back(heading);
        return headings_.size() - 1;
    }

    [[noreturn]] void fail(const std::string& message) const {
        throw InputError({file_, rows_.back().line}, message);
    }

    std::string file_;
    const TableOptions& options_;
    /// Each of the user's headings, with its path.
    std::vector<std::pair<std::string, std::string>> given_;
    std::vector<std::string> headings_;
    std::vector<Row> rows_;
    std::string query_;
    std::size_t skipped_ = 0;
    std::size_t first_skipped_ = 0;
};

}  // namespace

bool starts_as_opa_log(std::string_view head) {
    const auto has = [&](std::string_view key) { return head.find(key) != std::string_view::npos; };
    return has("\"decision_id\"") || (has("\"input\"") && has("\"result\"")) ||
           (has("\"level\"") && has("\"msg\""));
}

Table read_opa_log(Source& source, const TableOptions& options) {
    OpaLog log(source.name(), options);
    read_json(source, "", [&](const JsonRecord& record) { log.add(record); });
    return std::move(log).table();
}

}  // namespace tacit::readers
