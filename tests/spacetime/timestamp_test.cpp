#include "spacetime/timestamp.hpp"

#include <doctest/doctest.h>

using namespace tacit::spacetime;
using namespace std::chrono_literals;

namespace {
std::string utc(const char* text, const std::optional<Zone>& zone = {}) {
    return format_timestamp(to_instant(parse_timestamp(text).value(), zone));
}
}  // namespace

TEST_CASE("the spellings of one instant agree") {
    for (const std::string text :
         {"2025-03-04T08:00:00Z", "2025-03-04t08:00z", "2025-03-04 08:00:00.999+00",
          "2025-03-04T13:30:00+0530", "2025-03-04 03:00:00-05:00", "2025-03-04T07:59:60Z"}) {
        CAPTURE(text);
        CHECK(utc(text.c_str()) == "2025-03-04T08:00:00Z");
    }
}

TEST_CASE("a timestamp keeps the offset that it carried") {
    CHECK(parse_timestamp("2025-03-04T08:00-03:30").value().offset == -210min);
    CHECK_FALSE(parse_timestamp("2025-03-04T08:00").value().offset);
}

TEST_CASE("what is not a date and time is refused") {
    for (const std::string text :
         {"", "2025-03-04", "04/03/2025 08:00", "2025-02-29T08:00Z", "2025-03-00T08:00Z",
          "2025-03-04T24:01Z", "2025-03-04T08:60Z", "2025-03-04T08:00:00.Z", "2025-03-04 8:00 PM",
          "2025-03-04T08:00+25:00", "2025-03-04T08:00+01:", "2025-03-04T08:00Zx", "1741075200",
          "2025-03-04T08:00:0Z", "2025-03-04T08:00+01:60", "2025-03-04T08:00+01 ",
          "2025-03-04x08:00Z"}) {
        CAPTURE(text);
        CHECK_FALSE(parse_timestamp(text));
    }
}

TEST_CASE("a time without an offset needs a zone whose clocks show it once") {
    const auto london = Zone::find("Europe/London");
    CHECK(utc("2025-07-01 12:00", london) == "2025-07-01T11:00:00Z");
    CHECK_THROWS_WITH_AS(utc("2025-07-01 12:00"), doctest::Contains("no offset"), AmbiguousTime);
    CHECK_THROWS_WITH(utc("2025-10-26 01:30", london), doctest::Contains("occurs twice"));
    CHECK_THROWS_WITH(utc("2025-03-30 01:30", london), doctest::Contains("does not occur"));
}

TEST_CASE("a repeated time gives both of its instants") {
    const Zone london = Zone::find("Europe/London").value();
    const Occurrences found = london.occurrences(parse_timestamp("2025-10-26 01:30").value().local);
    CHECK(format_timestamp(found.first, london) == "2025-10-26T01:30:00+01:00");
    CHECK(format_timestamp(found.last, london) == "2025-10-26T01:30:00Z");
}

TEST_CASE("a zone's name finds it again") {
    CHECK(Zone(-4h).name() == "-04:00");
    CHECK(Zone::find("-0400") == Zone(-4h));
    CHECK(Zone::find("+00:00") == Zone::find("UTC"));
    CHECK(Zone::find("Asia/Kolkata").value().offset_at(Instant()) == 330min);
}

TEST_CASE("a zone's name is no path") {
    for (const std::string name : {"", "Mars/Olympus", "America", "localtime", "/etc/localtime",
                                   "/usr/share/zoneinfo/UTC", "Etc/../UTC", "file:UTC"}) {
        CAPTURE(name);
        CHECK_FALSE(Zone::find(name));
    }
}

TEST_CASE("the week starts on Monday, also before 1970") {
    CHECK(Zone().week_time(Instant(0s)) == WeekTime{3, 0});
    CHECK(Zone().week_time(Instant(-1s)) == WeekTime{2, 1439});
    CHECK(Zone(-4h).week_time(Instant(96h)) == WeekTime{6, 20 * 60});
}
