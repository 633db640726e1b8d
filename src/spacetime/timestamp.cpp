#include "spacetime/timestamp.hpp"

#include <fmt/compile.h>

namespace tacit::spacetime {
namespace {

namespace chrono = std::chrono;

/// Consumes text from the left, and remembers whether anything required was missing.
class Scanner {
public:
    explicit Scanner(std::string_view text) : rest_(text) {}

    bool skip(std::string_view any_of) {
        if (rest_.empty() || any_of.find(rest_.front()) == std::string_view::npos) return false;
        rest_.remove_prefix(1);
        return true;
    }

    void require(bool condition) { good_ = good_ && condition; }

    int number(int min_digits, int max_digits, int max_value) {
        int value = 0;
        int count = 0;
        for (std::string_view at = rest_; count < max_digits && skip(digits); at = rest_, ++count) {
            value = value * 10 + (at.front() - '0');
        }
        require(count >= min_digits && value <= max_value);
        return value;
    }

    void skip_digits() {
        require(skip(digits));
        while (skip(digits)) continue;
    }

    [[nodiscard]] bool at_end() const { return rest_.empty(); }
    [[nodiscard]] bool matched() const { return good_ && at_end(); }

private:
    static constexpr std::string_view digits = "0123456789";
    std::string_view rest_;
    bool good_ = true;
};

chrono::local_days scan_date(Scanner& in) {
    const chrono::year year(in.number(4, 4, 9999));
    in.require(in.skip("-"));
    const int month = in.number(2, 2, 12);
    in.require(in.skip("-"));
    const chrono::year_month_day date = year / month / in.number(2, 2, 31);
    in.require(date.ok());
    return date.ok() ? chrono::local_days(date) : chrono::local_days();
}

chrono::seconds scan_time(Scanner& in) {
    chrono::seconds time = chrono::hours(in.number(1, 2, 24));
    in.require(in.skip(":"));
    time += chrono::minutes(in.number(2, 2, 59));
    if (in.skip(":")) {
        time += chrono::seconds(in.number(2, 2, 60));  // A leap second runs into the next minute.
        if (in.skip(".,")) in.skip_digits();
    }
    in.require(time <= chrono::days(1));
    return time;
}

Offset scan_offset(Scanner& in) {
    if (in.skip("Zz")) return Offset::zero();
    const bool west = in.skip("-");
    in.require(west || in.skip("+"));
    Offset offset = chrono::hours(in.number(2, 2, 23));
    if (in.skip(":") || !in.at_end()) offset += chrono::minutes(in.number(2, 2, 59));
    return west ? -offset : offset;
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
    Scanner in(text);
    Timestamp stamp{scan_date(in), std::nullopt};
    in.require(in.skip("Tt "));
    stamp.local += scan_time(in);
    if (in.skip(" ") || !in.at_end()) stamp.offset = scan_offset(in);
    return in.matched() ? std::optional(stamp) : std::nullopt;
}

std::optional<Offset> parse_offset(std::string_view text) {
    Scanner in(text);
    const Offset offset = scan_offset(in);
    return in.matched() ? std::optional(offset) : std::nullopt;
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
