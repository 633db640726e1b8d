#pragma once

#include <variant>
#include <vector>

#include "readers/histories/history.hpp"
#include "workspace/database.hpp"

namespace tacit::workspace {

using Import = std::variant<readers::DecisionLog, readers::History>;

/// What became of some imports.
struct Recorded {
    /// Decisions on a request that had none.
    std::size_t added = 0;
    /// Decisions that took the place of the opposite one.
    std::size_t reversed = 0;
    /// Decisions and fixes that were recorded already.
    std::size_t known = 0;
    /// New fixes.
    std::size_t fixes = 0;
    std::vector<logic::Diagnostic> warnings;
};

struct RecordOptions {
    /// The zone in which the owner says that their times are, for a policy that names none.
    std::optional<spacetime::Zone> zone;
    /// Takes even what was recorded or forgotten before for new.
    bool again = false;
    /// By what the decisions can be taken back, if they come from no file. See `schema.hpp`.
    std::optional<std::string> occasion;
};

/// Records all of the imports or none. Each decision replaces any earlier one on its request, but
/// not if its file was recorded before, whole or before it grew. If only a file like it was, it may
/// be a copy or a new word, so its denials count and its allows do not. What the owner has
/// forgotten is left out of any file.
Recorded record(Database& database, std::span<const Import> imports,
                const RecordOptions& options = {});

/// Takes out the decisions that meet a `condition` of SQL, as if they had never been recorded, so
/// that those which they replaced stand again. Returns how many there were.
std::size_t take_back(Database& database, std::string_view condition,
                      std::span<const Value> parameters);

struct Removed {
    std::size_t decisions;
    std::size_t fixes;
};

/// Takes back all that came from files of this name, which can then be recorded anew.
Removed remove_file(Database& database, std::string_view name);

/// Deletes the decisions that meet a `condition` of SQL, and returns how many there were. A digest
/// of each stays, so that no file brings it back.
std::size_t erase_decisions(Database& database, std::string_view condition,
                            std::span<const Value> parameters);

}  // namespace tacit::workspace
