#include "spacetime/timestamp.hpp"

#include <cctz/time_zone.h>
#include <fmt/compile.h>

#include <algorithm>

namespace tacit::spacetime {
namespace {

namespace chrono = std::chrono;

std::optional<chrono::seconds> parsed(const std::string& format, const std::string& text) {
    cctz::time_point<cctz::seconds> time;
    if (!cctz::parse(format, text, cctz::utc_time_zone(), &time)) return std::nullopt;
    return time.time_since_epoch();
}

/// Whether `text` starts like `shape`, in which `0` is any digit. cctz would also take signs,
/// spaces and shorter numbers.
bool starts_like(std::string_view text, std::string_view shape) {
    return std::ranges::equal(text.substr(0, shape.size()), shape, [](char c, char wanted) {
        return wanted == '0' ? c >= '0' && c <= '9' : wanted == '?' || c == wanted;
    });
}

std::string format_local(LocalTime time) {
    const auto midnight = chrono::floor<chrono::days>(time);
    const chrono::year_month_day date(midnight);
    const chrono::hh_mm_ss clock(time - midnight);
    return fmt::format(FMT_COMPILE("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}"),
                       static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                       static_cast<unsigned>(date.day()), clock.hours().count(),
                       clock.minutes().count(), clock.seconds().count());
}

}  // namespace

std::optional<Timestamp> parse_timestamp(std::string_view text) {
    constexpr std::string_view minute = "0000-00-00?00:00";
    constexpr std::size_t date_length = 10;
    static const std::string to_minutes = "%Y-%m-%dT%H:%M";
    static const std::string to_seconds = to_minutes + ":%E*S";
    if (!starts_like(text, minute) || text.find_first_of("Tt ") != date_length) return std::nullopt;
    const std::size_t end =
        std::min(text.find_first_not_of("0123456789:.", minute.size()), text.size());
    const bool has_seconds = starts_like(text.substr(minute.size()), ":00");
    std::string written(text.substr(0, end));
    written[date_length] = 'T';
    const auto local = parsed(has_seconds ? to_seconds : to_minutes, written);
    const auto offset = parse_offset(text.substr(end));
    if (!local || (end < text.size() && !offset)) return std::nullopt;
    return Timestamp{LocalTime(*local), offset};
}

std::optional<Offset> parse_offset(std::string_view text) {
    if (text == "Z" || text == "z") return Offset::zero();
    const auto is_spelt = [&](std::string_view shape) {
        return text.size() == shape.size() && starts_like(text, shape);
    };
    if (!is_spelt("?00") && !is_spelt("?0000") && !is_spelt("?00:00")) return std::nullopt;
    const auto midnight = parsed("%Ez", std::string(text));  // That of 1 January 1970, in UTC.
    return midnight ? std::optional(chrono::duration_cast<Offset>(-*midnight)) : std::nullopt;
}

Instant to_instant(const Timestamp& stamp, const std::optional<Zone>& zone) {
    if (stamp.offset) return Instant(stamp.local.time_since_epoch()) - *stamp.offset;
    if (!zone) {
        throw AmbiguousTime(fmt::format("the time {} has no offset; add one, or give a time zone",
                                        format_local(stamp.local)));
    }
    const Occurrences found = zone->occurrences(stamp.local);
    if (found.kind == Occurrences::Kind::once) return found.first;
    const bool repeated = found.kind == Occurrences::Kind::repeated;
    throw AmbiguousTime(fmt::format(
        "the time {} {} in {}, as the clocks go {}; add its offset", format_local(stamp.local),
        repeated ? "occurs twice" : "does not occur", zone->name(), repeated ? "back" : "forward"));
}

std::string format_timestamp(Instant instant, const Zone& zone) {
    const Offset offset = chrono::floor<chrono::minutes>(zone.offset_at(instant));
    return format_local(LocalTime(instant.time_since_epoch() + offset)) +
           (offset == Offset::zero() ? "Z" : format_offset(offset));
}

std::string format_offset(Offset offset) {
    const auto minutes = chrono::floor<chrono::minutes>(chrono::abs(offset)).count();
    return fmt::format("{}{:02}:{:02}", offset < Offset::zero() ? '-' : '+', minutes / 60,
                       minutes % 60);
}

}  // namespace tacit::spacetime
