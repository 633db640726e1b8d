#pragma once

#include <cctz/time_zone.h>

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "spacetime/context.hpp"
#include "spacetime/cuboid.hpp"

namespace tacit::spacetime {

/// What a wall clock shows.
using LocalTime = std::chrono::local_seconds;
/// East of UTC.
using Offset = std::chrono::seconds;

/// The instants at which a zone's clocks show one time.
struct Occurrences {
    enum class Kind {
        once,
        repeated,  ///< The clocks went back over it.
        skipped,   ///< The clocks went forward over it. Both instants are when they did.
    };
    Kind kind;
    Instant first;
    Instant last;
};

/// A zone of the IANA database, or a fixed offset. Usable on any thread.
class Zone {
public:
    /// UTC.
    Zone() = default;
    explicit Zone(Offset offset);

    /// Accepts `Europe/London`, `UTC`, and offsets such as `-04:00`. Reads no file outside the
    /// database, and no name whose meaning depends on the machine.
    [[nodiscard]] static std::optional<Zone> find(std::string_view name);

    /// Text that `find` turns back into this zone.
    [[nodiscard]] const std::string& name() const { return name_; }

    [[nodiscard]] Offset offset_at(Instant instant) const;
    [[nodiscard]] WeekTime week_time(Instant instant) const;
    [[nodiscard]] Occurrences occurrences(LocalTime time) const;

    friend bool operator==(const Zone& a, const Zone& b) { return a.name_ == b.name_; }

private:
    std::string name_ = "UTC";
    cctz::time_zone rules_;
};

}  // namespace tacit::spacetime
