#include <fmt/compile.h>

#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "spacetime/timestamp.hpp"

namespace tacit::cli {
namespace {

constexpr std::string_view trace_help = R"(Usage: tacit trace FILE...

Prints location histories as one table of positions in order of time, with the columns time, lat,
lon and accuracy. It reads Google Timeline (Takeout, Android and iOS), OwnTracks, Overland and other
GeoJSON, GPX, GeoLife, Home Assistant's JSON, and CSV such as GPSLogger's and Traccar's. A FILE may
be compressed, a folder, or an archive such as Google Takeout's.

Example:
  tacit trace examples/phone/Timeline.json -o positions.csv
)";

void append_csv(std::string& text, const readers::Fix& fix) {
    text += spacetime::format_timestamp(fix.time);
    text += fmt::format(FMT_COMPILE(",{},{},"), fix.position.lat, fix.position.lon);
    if (fix.accuracy > 0) text += fmt::to_string(fix.accuracy);
    text += '\n';
}

void append_json(std::string& text, const readers::Fix& fix) {
    text +=
        fmt::format(R"(  {{"time": "{}", "lat": {}, "lon": {}, "accuracy": {}, "seconds": {}}})",
                    spacetime::format_timestamp(fix.time), fix.position.lat, fix.position.lon,
                    fix.accuracy > 0 ? fmt::to_string(fix.accuracy) : "null", fix.seconds);
}

/// The table may be larger than the fixes, so it is made a piece at a time.
void deliver_fixes(const Arguments& arguments, std::span<const readers::Fix> fixes) {
    constexpr std::size_t piece_bytes = 1 << 16;
    const bool json = arguments.has("json");
    std::string piece;
    deliver(arguments, [&, next = fixes.begin()]() mutable -> std::string_view {
        piece = next != fixes.begin() ? "" : json ? "[\n" : "time,lat,lon,accuracy\n";
        while (next != fixes.end() && piece.size() < piece_bytes) {
            (json ? append_json : append_csv)(piece, *next++);
            if (json) piece += next == fixes.end() ? "\n]\n" : ",\n";
        }
        return piece;
    });
}

Exit trace(const Arguments& arguments) {
    const std::vector<std::string>& files = arguments.operands();
    if (files.empty()) throw UsageError("name a location history");
    const bool places = arguments.has("places");
    if (places && arguments.has("json")) throw UsageError("--places writes Prolog, not --json");
    protect_inputs(arguments);
    protect_folders(arguments, files);
    const readers::History history = load_history(
        files, {table_options(arguments, given_zone(arguments)), arguments.text("device")});
    const logic::Location where{files.size() == 1 ? files.front() : ""};
    if (places) {
        if (history.places.empty()) throw logic::InputError(where, "there are no named places");
        warn(history.warnings);
        std::string facts;
        for (const auto& place : history.places) facts += to_string(cuboid_fact(place)) + ".\n";
        deliver(arguments, facts);
        return Exit::done;
    }
    if (history.fixes.empty()) {
        throw logic::InputError(where,
                                "there are no fixes, only named places; --places prints those");
    }
    warn(history.warnings);
    deliver_fixes(arguments, history.fixes);
    return Exit::done;
}

}  // namespace

Command trace_command() {
    return {"trace",
            "print any location history as a table of positions",
            trace_help,
            {{"places", "", "print the named places instead, as cuboids for --kb"},
             device_option,
             {"zone", "ZONE", "the zone of times that have no offset"},
             column_option,
             dates_option,
             json_option,
             output_option},
            trace};
}

}  // namespace tacit::cli
