#include "spacetime/zone.hpp"

#include <algorithm>

#include "spacetime/timestamp.hpp"

namespace tacit::spacetime {
namespace {

bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

/// cctz opens whatever path it is given. Every real zone starts with a capital, unlike
/// `localtime`, `/etc/passwd` and `file:`, and has no dot.
bool is_zone_name(std::string_view name) {
    const auto allowed = [](char c) {
        return is_capital(c) || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') ||
               std::string_view("/_+-").find(c) != std::string_view::npos;
    };
    return !name.empty() && is_capital(name.front()) && std::ranges::all_of(name, allowed);
}

}  // namespace

Zone::Zone(Offset offset) : rules_(cctz::fixed_time_zone(offset)) {
    if (offset != Offset::zero()) name_ = format_offset(offset);
}

std::optional<Zone> Zone::find(std::string_view name) {
    if (const auto offset = parse_offset(name)) return Zone(*offset);
    Zone zone;
    zone.name_ = name;
    if (!is_zone_name(name) || !cctz::load_time_zone(zone.name_, &zone.rules_)) return std::nullopt;
    return zone;
}

Offset Zone::offset_at(Instant instant) const {
    return Offset(rules_.lookup(instant).offset);
}

WeekTime Zone::week_time(Instant instant) const {
    const Instant shown = instant + offset_at(instant);
    const auto midnight = std::chrono::floor<std::chrono::days>(shown);
    const auto minute = std::chrono::floor<std::chrono::minutes>(shown - midnight);
    return {static_cast<int>(std::chrono::weekday(midnight).iso_encoding()) - 1,
            static_cast<int>(minute.count())};
}

Occurrences Zone::occurrences(LocalTime time) const {
    using Lookup = cctz::time_zone::civil_lookup;
    const Lookup found = rules_.lookup(cctz::civil_second() + time.time_since_epoch().count());
    switch (found.kind) {
    case Lookup::SKIPPED: return {Occurrences::Kind::skipped, found.trans, found.trans};
    case Lookup::REPEATED: return {Occurrences::Kind::repeated, found.pre, found.post};
    default: return {Occurrences::Kind::once, found.pre, found.pre};
    }
}

}  // namespace tacit::spacetime
