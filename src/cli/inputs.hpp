#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "bridge/progress.hpp"
#include "cli/arguments.hpp"
#include "cli/output.hpp"
#include "policy/conditions/knowledge.hpp"
#include "readers/histories/history.hpp"
#include "readers/logs/filter.hpp"

namespace tacit::cli {

inline constexpr Option kb_option{"kb", "FILE", "load knowledge or a policy; repeatable", true};
inline constexpr Option trust_option{
    "trust", "", "let the knowledge call any predicate, run directives and run without limits"};
inline constexpr Option zone_option{"zone", "ZONE",
                                    "the policy's time zone, as in Europe/London or -05:00"};
inline constexpr Option column_option{
    "column", "COLUMN=HEADING", "read a column from this heading or JSON path; repeatable", true};
inline constexpr Option attributes_option{
    "attributes", "", "take every other column or JSON value as an attribute of the request"};
inline constexpr Option attribute_option{
    "attribute", "NAME", "take this column or JSON path as an attribute; repeatable", true};
inline constexpr Option dates_option{"dates", "dmy|mdy", "how to read a date such as 03/04/2025"};
inline constexpr Option device_option{"device", "NAME", "use only this device's positions"};

/// Adds the options that `table_options` and `log_filter` read.
[[nodiscard]] std::vector<Option> with_table_options(std::vector<Option> options);
/// Adds those that `read_decisions` reads, which are the same and a history's.
[[nodiscard]] std::vector<Option> with_decision_options(std::vector<Option> options);

/// Loads the workspace, if there is one, and `--kb` into the engine, and reports its warnings.
void load_knowledge(const Arguments& arguments);

/// The fields in these lists, which have commas between names. `flag` is where they come from.
[[nodiscard]] policy::FieldSet fields_named(std::span<const std::string> lists,
                                            std::string_view flag);

[[nodiscard]] std::optional<spacetime::Zone> given_zone(const Arguments& arguments);

/// Makes `--zone` the policy's zone. Returns whether the knowledge had none of its own.
bool adopt_zone(const Arguments& arguments);

/// Makes the one offset that the decisions share the policy's zone, if they carry any.
bool adopt_offset(const readers::DecisionLog& log, std::vector<logic::Diagnostic>& warnings);

/// `--default`, `--column`, `--dates` and `--attribute`, for the policy or else in another zone.
[[nodiscard]] readers::TableOptions table_options(const Arguments& arguments);
[[nodiscard]] readers::TableOptions table_options(const Arguments& arguments,
                                                  const std::optional<spacetime::Zone>& zone);

/// The `--attribute NAME=VALUE` of a single request, as names and texts.
[[nodiscard]] std::map<std::string, std::string> given_attributes(const Arguments& arguments);

/// For a history that comes beside a table: `--device`, `--dates` and the policy's zone.
[[nodiscard]] readers::HistoryOptions history_options(const Arguments& arguments);

/// Reads the histories with a status line.
[[nodiscard]] readers::History load_history(std::span<const std::string> files,
                                            readers::HistoryOptions options);

/// `--only`, `--except`, `--since` and `--until`.
[[nodiscard]] readers::LogFilter log_filter(const Arguments& arguments);

/// Applies those flags. Throws logic::InputError if they leave no decision.
void filter_decisions(const Arguments& arguments, readers::DecisionLog& log);

/// The decisions of all the files that pass the filter, with places from `--history`, or else from
/// `held_fixes`.
[[nodiscard]] readers::DecisionLog read_decisions(const Arguments& arguments,
                                                  std::span<const std::string> files,
                                                  std::span<const readers::Fix> held_fixes = {});

/// Calls `work` with a status line for Prolog's progress, and gives its result.
template <typename Work>
auto with_status(Work work) {
    StatusLine status;
    status.show("working");
    const bridge::ProgressListener listener([&](std::string_view text) { status.show(text); });
    return work();
}

/// Decides `count` requests with a status line, and hands on each verdict with its request's
/// number. Warns once of each rule that went wrong, and of names that a rule nearly tests.
void decide_each(std::size_t count,
                 const std::function<const policy::Request&(std::size_t)>& request,
                 const std::function<void(std::size_t, policy::Verdict)>& take);
[[nodiscard]] std::vector<policy::Verdict> decide_all(std::span<const policy::Request> requests);

[[nodiscard]] std::string_view effect_name(policy::Effect effect);

/// Where the deciding rule is written, or nothing.
[[nodiscard]] std::string rule_name(const policy::Verdict& verdict);

}  // namespace tacit::cli
