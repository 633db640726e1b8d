#pragma once

#include <cstdint>
#include <span>
#include <variant>

#include "readers/logs/requests.hpp"
#include "spacetime/cuboid.hpp"

namespace tacit::readers {

/// Where someone was at an instant.
struct Fix {
    spacetime::Instant time;
    spacetime::Position position;
    /// In metres; zero if unknown.
    float accuracy = 0;
    /// Its weight: for how long from `time` on it says where they were.
    std::int32_t seconds = 0;
};

struct NamedPlace {
    std::string name;
    spacetime::Box box;
};

struct History {
    /// By time, and then in the order read. Empty only if there are places.
    std::vector<Fix> fixes;
    /// By name.
    std::vector<NamedPlace> places;
    std::vector<logic::Diagnostic> warnings;
    /// The name under which a workspace keeps it, so that it can be taken out again.
    std::string file;
};

struct HistoryOptions {
    /// The zone and the progress are for every format, and the rest for CSV.
    TableOptions table;
    /// Leaves out the fixes of every other device.
    std::optional<std::string> device;
};

/// Reads and merges location histories, telling their formats by content. A path may be a folder
/// or an archive. Throws logic::InputError.
[[nodiscard]] History read_history(std::span<const std::string> paths,
                                   const HistoryOptions& options);
[[nodiscard]] History read_history(Source& source, const HistoryOptions& options);

/// Whichever the file holds. A folder or an archive may hold both. Throws logic::InputError.
[[nodiscard]] std::vector<std::variant<DecisionLog, History>> read_decisions_or_history(
    const std::string& path, const HistoryOptions& options);

/// `cuboid(Name, box(South, West, North, East), always)`.
[[nodiscard]] logic::Term cuboid_fact(const NamedPlace& place);

}  // namespace tacit::readers
