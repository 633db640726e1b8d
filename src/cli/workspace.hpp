#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "logic/term.hpp"
#include "readers/logs/requests.hpp"

namespace tacit::cli {

inline constexpr Option workspace_option{"workspace,C", "DIR", "work in this workspace"};

/// `-C`, or without any `--kb` the workspace that holds the working directory.
[[nodiscard]] std::optional<std::string> workspace_folder(const Arguments& arguments);

/// The workspace's files and then each `--kb`.
[[nodiscard]] std::vector<std::string> knowledge_files(const Arguments& arguments);

/// Opens the workspace in the engine, without loading it, and gives its folder.
std::string require_workspace(const Arguments& arguments);

/// Opens the workspace and loads it, with each `--kb`.
std::string load_workspace(const Arguments& arguments);

/// The decisions in the operands, or if there are none in the workspace. The latter may give the
/// policy a time zone.
[[nodiscard]] readers::DecisionLog given_decisions(const Arguments& arguments);

/// Loads the policy and gives the decisions to judge it by. Their users join the groups that they
/// show.
[[nodiscard]] readers::DecisionLog load_with_decisions(const Arguments& arguments);

/// Reads the decisions for Prolog to use, if operands or a filter make them other than its own.
void hand_over_decisions(const Arguments& arguments);

/// What a command of `prolog/tacit/commands/commands.pl` prints.
[[nodiscard]] std::string command_text(std::string_view name,
                                       std::initializer_list<logic::Term> parts = {});

/// `json` or `text`.
[[nodiscard]] logic::Term form_of(const Arguments& arguments);

/// `--limit`, `--strategy` and the like, as a list of Prolog options.
[[nodiscard]] logic::Term prolog_options(const Arguments& arguments,
                                         std::initializer_list<std::string_view> names);

/// Throws UsageError if there is an operand.
void expect_no_operands(const Arguments& arguments);

}  // namespace tacit::cli
