#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "spacetime/zone.hpp"

namespace tacit::spacetime {

/// A date and time as it was written.
struct Timestamp {
    LocalTime local;
    std::optional<Offset> offset;

    friend bool operator==(const Timestamp&, const Timestamp&) = default;
};

/// A timestamp that names no single instant. `what()` gives the cause and the way out.
class AmbiguousTime : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Reads ISO 8601's `2025-03-04T08:00[:00[.123]][Z|+01|+0100|+01:00]`. A space may stand for the
/// `T`. Fractions of a second are cut off. The readers know what people write besides.
[[nodiscard]] std::optional<Timestamp> parse_timestamp(std::string_view text);

/// Reads `Z`, `+01`, `+0100` or `+01:00`.
[[nodiscard]] std::optional<Offset> parse_offset(std::string_view text);

/// The instant that `stamp` names, by its own offset or else by the clocks of `zone`.
/// Throws AmbiguousTime if it has neither, or if those clocks repeat or skip it.
[[nodiscard]] Instant to_instant(const Timestamp& stamp, const std::optional<Zone>& zone);

/// As `2025-03-04T08:00:00Z`, or `2025-03-04T03:00:00-05:00`.
[[nodiscard]] std::string format_timestamp(Instant instant, const Zone& zone = {});

/// As `-05:00`.
[[nodiscard]] std::string format_offset(Offset offset);

}  // namespace tacit::spacetime
