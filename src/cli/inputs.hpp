#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "policy/knowledge.hpp"
#include "readers/requests.hpp"

namespace tacit::cli {

inline constexpr Option kb_option{"kb", "FILE", "load knowledge or a policy; repeatable", true};
inline constexpr Option trust_option{
    "trust", "", "let the knowledge call any predicate, run directives and run without limits"};
inline constexpr Option zone_option{"zone", "ZONE",
                                    "the policy's time zone, as in Europe/London or -05:00"};
inline constexpr Option default_option{"default", "COLUMN=VALUE",
                                       "fill a column that the table lacks; repeatable", true};

/// Loads `--kb` into the engine, and reports its warnings.
void load_knowledge(const Arguments& arguments);

/// Makes `--zone` the policy's zone. Returns whether the knowledge had none of its own.
bool adopt_zone(const Arguments& arguments);

/// Makes the one offset that the decisions share the policy's zone, if they carry any.
bool adopt_offset(const readers::DecisionLog& log, std::vector<logic::Diagnostic>& warnings);

/// `--default`, and the policy's zone.
[[nodiscard]] readers::TableOptions table_options(const Arguments& arguments);

/// Decides the requests with a status line, and warns once of each rule that went wrong.
[[nodiscard]] std::vector<policy::Verdict> decide_all(std::span<const policy::Request> requests);

[[nodiscard]] std::string_view effect_name(policy::Effect effect);

/// Where the deciding rule is written, or nothing.
[[nodiscard]] std::string rule_name(const policy::Verdict& verdict);

}  // namespace tacit::cli
