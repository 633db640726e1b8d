#include "readers/history.hpp"

#include <fmt/format.h>

#include "readers/formats.hpp"
#include "readers/opa.hpp"
#include "readers/text.hpp"

namespace tacit::readers {
namespace {

enum class Format { json, gpx, owntracks_rec, geolife, table };

constexpr std::string_view no_fixes = "it holds no fixes";

Format format_of(std::string_view head) {
    if (starts_as_json(head)) return Format::json;
    if (head.starts_with('<')) return Format::gpx;
    if (starts_as_owntracks_rec(head)) return Format::owntracks_rec;
    return starts_as_geolife(head) ? Format::geolife : Format::table;
}

/// Formats share their outer keys, so each record is told by what is in it.
void read_json_history(Source& source, Collector& collector) {
    constexpr std::string_view lists =
        "locations features data semanticSegments rawSignals timelineObjects timelineEdits";
    const auto has = [&](std::string_view key) { return source.head().find(key) != key.npos; };
    if (has("\"timelineObjects\"") || has("\"timelineEdits\"") || has("\"deviceSettings\"")) {
        collector.refuse(
            "this part of Google Takeout holds no location history that tacit reads; use "
            "Records.json, or export Timeline from the phone");
    }
    read_json(source, lists, [&](const JsonRecord& record) {
        collector.at_line(record.line);
        for (const auto read :
             {read_takeout, read_owntracks, read_geojson, read_timeline, read_home_assistant}) {
            if (read(record.value, collector)) return;
        }
        if (record.listed) collector.skip("of no known format");
    });
}

void collect(Source& source, const HistoryOptions& options, Collector& collector) {
    if (options.progress) {
        source.on_progress = [&](std::size_t bytes) {
            options.progress(fmt::format("read {} MB of {}", bytes >> 20U, source.name()));
        };
    }
    collector.begin_file(source.name());
    const Format format = format_of(source.head());
    switch (format) {
    case Format::json: read_json_history(source, collector); break;
    case Format::gpx: read_gpx(source, collector); break;
    case Format::owntracks_rec: read_owntracks_rec(source, collector); break;
    case Format::geolife: read_geolife(source, collector); break;
    case Format::table:
        read_fix_table(fix_table(read_text(source), source.name(), options.table), collector);
    }
    collector.end_file(format == Format::gpx ? "it holds no track points" : no_fixes);
}

}  // namespace

History read_history(std::span<const std::string> files, const HistoryOptions& options) {
    Collector collector(options);
    for (const std::string& file : files) {
        Source source(file);
        collect(source, options, collector);
    }
    return std::move(collector).finish();
}

History read_history(Source& source, const HistoryOptions& options) {
    Collector collector(options);
    collect(source, options, collector);
    return std::move(collector).finish();
}

std::variant<DecisionLog, History> read_decisions_or_history(const std::string& file,
                                                             const HistoryOptions& options) {
    const auto decisions = [&](Source& source) {
        return read_decisions(read_table(source, options.table), options.table);
    };
    Source source(file);
    const Format format = format_of(source.head());
    if (format == Format::json && starts_as_opa_log(source.head())) return decisions(source);
    if (format != Format::table) return read_history(source, options);

    // A table that says who asked is of decisions, even if their own column is not recognised.
    const std::string text = read_text(source);
    const Table table = fix_table(text, file, options.table);
    const Columns columns(table, options.table, {Column::decision, Column::subject, Column::lat});
    const bool of_fixes = !columns.has(Column::decision) && !columns.has(Column::subject) &&
                          (columns.has(Column::lat) || find_column(table, "last_changed"));
    Source again(file, text);
    if (of_fixes) return read_history(again, options);
    return decisions(again);
}

logic::Term cuboid_fact(const NamedPlace& place) {
    using logic::Term;
    const spacetime::Box& box = place.box;
    const Term edges = Term::compound("box", {Term::real(box.south), Term::real(box.west),
                                              Term::real(box.north), Term::real(box.east)});
    return Term::compound("cuboid", {Term::atom(place.name), edges, Term::atom("always")});
}

}  // namespace tacit::readers
