#include "readers/tables/periods.hpp"

#include <fmt/format.h>
#include <tsl/robin_map.h>

#include <map>

#include "readers/io/cells.hpp"
#include "readers/io/limits.hpp"

namespace tacit::readers {
namespace {

namespace chrono = std::chrono;
using logic::InputError;
using spacetime::Instant;
using Quarters = chrono::duration<std::int64_t, std::ratio<period_step.count()>>;

struct Period {
    Instant from;
    Instant to;
};

struct MomentHash {
    std::size_t operator()(Instant moment) const {
        return logic::mix(0, moment.time_since_epoch().count());
    }
};

/// A day whose midnight the clocks skip or repeat still has a start.
Instant end_of_period(const WrittenTime& end, const std::optional<spacetime::Zone>& zone) {
    if (!end.clock && !end.offset && zone) return zone->occurrences(end.stamp().local).first;
    return to_instant(end.stamp(), zone);
}

/// A date alone means its whole day, and a time of day alone for `to` its next occurrence.
Period period_between(std::optional<WrittenTime> from, std::string_view from_text,
                      std::optional<WrittenTime> to, std::string_view to_text,
                      const std::optional<spacetime::Zone>& zone) {
    if (from_text.empty() || to_text.empty()) {
        throw InputError({}, "a period needs both from and to");
    }
    if (!from || !from->day) throw not_a_time("from", from_text);
    if (!to) throw not_a_time("to", to_text);
    if (!to->clock) {
        *to->day += chrono::days(1);
    } else if (!to->day) {
        to->day = *from->day + chrono::days(to->clock <= from->clock ? 1 : 0);
        if (!to->offset) to->offset = from->offset;
    }
    const Period period{end_of_period(*from, zone), end_of_period(*to, zone)};
    if (period.to <= period.from) {
        throw InputError({}, fmt::format("the period ends at {}, which is not after its start, {}",
                                         cited(to_text), cited(from_text)));
    }
    if (period.to - period.from > chrono::days(limits::period_days)) {
        throw InputError({}, fmt::format("the period is longer than {} days", limits::period_days));
    }
    return period;
}

/// Each quarter of an hour of the clock, or the middle if there is none.
std::vector<Instant> moments_of(Period period) {
    std::vector<Instant> moments;
    for (Instant at = chrono::ceil<Quarters>(period.from); at < period.to; at += Quarters(1)) {
        moments.push_back(at);
    }
    if (moments.empty()) moments.push_back(period.from + (period.to - period.from) / 2);
    return moments;
}

}  // namespace

Periods::Periods(const Table& table, const Columns& columns, const TableOptions& options)
    : columns_(columns), options_(options) {
    if (columns.has(Column::from) == columns.has(Column::to)) return;
    const bool starts = columns.has(Column::from);
    throw InputError(
        table.header(),
        fmt::format("the column {0} gives one end of a period, and none gives the other; name it "
                    "with --column {1}=HEADING, or leave this one out with --column {2}=",
                    cited(table.heading(*columns.find(starts ? Column::from : Column::to))),
                    starts ? "to" : "from", starts ? "from" : "to"));
}

std::array<std::optional<spacetime::Offset>, 2> Periods::read(std::size_t row,
                                                              const policy::Request& request) {
    const std::string_view from_text = columns_.cell(row, Column::from);
    const std::string_view to_text = columns_.cell(row, Column::to);
    if (from_text.empty() && to_text.empty()) return {};
    if (request.context.time) {
        throw InputError({},
                         "this row has both a time and a period; leave one out, with --column "
                         "time= or with --column from= --column to=");
    }
    const auto from = columns_.time(row, Column::from);
    const auto to = columns_.written_time(row, Column::to);
    const Period period = period_between(from, from_text, to, to_text, options_.zone);
    periods_.push_back({row, period.to - period.from, moments_of(period)});
    moments_ += periods_.back().moments.size();
    if (moments_ > limits::moments) {
        throw InputError({}, "the periods up to here add up to more than 500,000 hours");
    }
    return {from->offset, to->offset};
}

void Periods::divide(std::vector<policy::Decision>& decisions) const {
    if (periods_.empty()) return;
    std::map<policy::Request, std::vector<const Noted*>> by_request;
    for (const Noted& period : periods_)
        by_request[decisions[period.row].request].push_back(&period);
    // For each period, the moments that no shorter one of its request has.
    std::vector<std::vector<bool>> holds(periods_.size());
    for (const auto& [request, rivals] : by_request) {
        tsl::robin_map<Instant, chrono::seconds, MomentHash> shortest;
        for (const Noted* const period : rivals) {
            for (const Instant moment : period->moments) {
                auto& length = shortest.try_emplace(moment, period->length).first.value();
                length = std::min(length, period->length);
            }
        }
        for (const Noted* const period : rivals) {
            for (const Instant moment : period->moments) {
                holds[period - periods_.data()].push_back(shortest[moment] == period->length);
            }
        }
    }
    std::vector<policy::Decision> divided;
    divided.reserve(decisions.size() + moments_);
    auto period = periods_.begin();
    for (std::size_t row = 0; row < decisions.size(); ++row) {
        if (period == periods_.end() || period->row != row) {
            divided.push_back(std::move(decisions[row]));
            continue;
        }
        for (std::size_t i = 0; i < period->moments.size(); ++i) {
            if (!holds[period - periods_.begin()][i]) continue;
            divided.emplace_back(decisions[row]).request.context.time = period->moments[i];
        }
        ++period;
    }
    decisions = std::move(divided);
}

}  // namespace tacit::readers
