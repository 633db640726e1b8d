#pragma once

#include <vector>

#include "readers/histories/history.hpp"
#include "workspace/circle_answers.hpp"
#include "workspace/database.hpp"

namespace tacit::workspace {

/// Decisions from the oldest to the latest: by their times, or else by when they were recorded.
struct StandingDecisions {
    std::vector<policy::Decision> decisions;
    /// The indexes of those that are surely later than the one before. The rows of a file without
    /// times are all of one moment.
    std::vector<std::uint32_t> moments;
    std::vector<logic::Diagnostic> warnings;
};

/// The recorded decisions, with places from the fixes, less each denial that the owner overrode:
/// one that an allow of the same request, at the same place, follows within two minutes. An answer
/// about a circle is left out while the circle is empty.
[[nodiscard]] StandingDecisions standing_decisions(Database& database, const MembersOf& members_of);

/// In order of time.
[[nodiscard]] std::vector<readers::Fix> held_fixes(Database& database);

}  // namespace tacit::workspace
