#pragma once

#include <variant>
#include <vector>

#include "readers/history.hpp"
#include "workspace/database.hpp"

namespace tacit::workspace {

/// Decisions or fixes, and the file that they come from, if any.
struct Import {
    std::string file;
    std::variant<readers::DecisionLog, readers::History> contents;
};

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

/// Records all of the imports or none. Each decision replaces any earlier one on its request, but
/// not if its file was recorded before, whole or before it grew. `zone` is the one in which the
/// owner says that their times are, for a policy that names none.
Recorded record(Database& database, std::span<const Import> imports,
                const std::optional<spacetime::Zone>& zone = {});

}  // namespace tacit::workspace
