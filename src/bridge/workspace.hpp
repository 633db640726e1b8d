#pragma once

#include "workspace/folder.hpp"
#include "workspace/records.hpp"
#include "workspace/standing.hpp"

namespace tacit::bridge {

/// From now on the knowledge is that of the workspace and the other files. Nothing is loaded yet.
void use_workspace(const std::string& folder, std::span<const std::string> other_files, bool trust);

/// Loads it, and returns the warnings.
std::vector<logic::Diagnostic> load_workspace();

/// Reads decisions, in any form that `read_decisions` does, or location histories.
[[nodiscard]] std::vector<workspace::Import> read_imports(const std::string& file,
                                                          const readers::HistoryOptions& options);

/// The workspace that this thread has entered from Prolog.
[[nodiscard]] workspace::Folder& entered_folder();

/// From `Effect-Request`.
[[nodiscard]] policy::Decision to_decision(logic::Term pair);

/// Those that stand, where the circles are as the knowledge in force has them.
[[nodiscard]] workspace::StandingDecisions recorded_decisions(workspace::Database& database);

}  // namespace tacit::bridge
