#include "readers/collector.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "readers/cells.hpp"
#include "readers/limits.hpp"
#include "readers/text.hpp"
#include "readers/whereabouts.hpp"
#include "spacetime/projection.hpp"

namespace tacit::readers {
namespace {

using namespace std::chrono_literals;
using spacetime::Position;

constexpr std::size_t fixes_a_block = std::size_t{1} << 20U;
constexpr double usual_radius = 100;

std::optional<std::string_view> position_fault(std::optional<Position> position) {
    if (!position) return "with no usable position";
    if (position->lat == 0 && position->lon == 0) return "at latitude and longitude 0";
    if (!fault(*position)) return std::nullopt;
    if (fault(Position{position->lon, position->lat})) return "with a position out of range";
    return "with the latitude out of range (the axes may be swapped)";
}

std::optional<std::string_view> sighting_fault(const Sighting& sighting) {
    if (!sighting.time) return "with no usable timestamp";
    if (*sighting.time < std::chrono::sys_days(2000y / 1 / 1) ||
        *sighting.time >= std::chrono::sys_days(2100y / 1 / 1)) {
        return "dated before 2000 or after 2099";
    }
    return position_fault(sighting.position);
}

/// Keeps the first of the fixes that share a second and a position, with the longest stay of any.
void remove_repeats(std::vector<Fix>& fixes) {
    std::size_t kept = 0;
    std::map<Position, std::size_t> this_second;
    for (const Fix& fix : fixes) {
        if (kept == 0 || fixes[kept - 1].time != fix.time) {
            this_second.clear();
        } else {
            this_second.emplace(fixes[kept - 1].position, kept - 1);
            if (const auto same = this_second.find(fix.position); same != this_second.end()) {
                fixes[same->second].seconds = std::max(fixes[same->second].seconds, fix.seconds);
                continue;
            }
        }
        fixes[kept++] = fix;
    }
    fixes.resize(kept);
}

}  // namespace

void Collector::add(const Sighting& sighting) {
    if (const auto cause = sighting_fault(sighting)) return skip(*cause);
    has_fix_ = true;
    if (!is_chosen(sighting)) return;
    if (kept_ == limits::fixes) refuse("there are more than 50 million fixes");
    if (kept_++ % fixes_a_block == 0) blocks_.emplace_back().reserve(kept_ > 1 ? fixes_a_block : 0);
    const double accuracy = std::clamp(sighting.accuracy.value_or(0), 0.0, 1e8);
    const std::chrono::seconds stay = std::clamp<std::chrono::seconds>(sighting.stay, 0s, 8760h);
    blocks_.back().push_back({*sighting.time, *sighting.position, static_cast<float>(accuracy),
                              static_cast<std::int32_t>(stay.count())});
}

bool Collector::is_chosen(const Sighting& sighting) {
    if (sighting.device.empty()) return true;
    auto device = devices_.find(sighting.device);
    if (device == devices_.end()) {
        if (devices_.size() == limits::devices) refuse("there are more than 10,000 devices");
        device = devices_.emplace(sighting.device, Device()).first;
    }
    ++device->second.fixes;
    if (device->second.kind.empty()) device->second.kind = lower_case(sighting.device_kind);
    const auto& wanted = options_.device;
    const bool chosen =
        !wanted || *wanted == device->first || lower_case(*wanted) == device->second.kind;
    device_found_ = device_found_ || chosen;
    return chosen;
}

void Collector::skip(std::string_view cause) {
    auto same = std::ranges::find(skipped_here_, cause, &Skipped::cause);
    if (same == skipped_here_.end()) same = skipped_here_.insert(same, {cause, 0, where_});
    ++same->count;
}

void Collector::add_place(std::string_view name, std::optional<Position> centre,
                          std::optional<double> radius) {
    name = trimmed(name);
    if (name.empty() || position_fault(centre)) return;
    const double metres = radius > 0 ? std::min(*radius, 1e6) : usual_radius;
    const double north = metres / spacetime::metres_a_degree;
    const double east = std::min(metres / spacetime::metres_a_degree_east(centre->lat), 179.0);
    const auto rounded = [](double degrees) { return std::round(degrees * 1e5) / 1e5; };
    places_[composed(std::string(name))] = {rounded(std::max(centre->lat - north, -90.0)),
                                            rounded(spacetime::wrap_longitude(centre->lon - east)),
                                            rounded(std::min(centre->lat + north, 90.0)),
                                            rounded(spacetime::wrap_longitude(centre->lon + east))};
    has_place_ = true;
}

void Collector::end_file(std::string_view if_empty) {
    where_.line = 0;
    if (!has_fix_ && !skipped_here_.empty()) {
        refuse("it holds no usable fix, only " + causes(skipped_here_));
    }
    if (!has_fix_ && !has_place_) refuse(std::string(if_empty));
    for (const Skipped& here : skipped_here_) {
        const auto same = std::ranges::find(skipped_, here.cause, &Skipped::cause);
        if (same == skipped_.end()) {
            skipped_.push_back(here);
        } else {
            same->count += here.count;
        }
    }
    skipped_here_.clear();
    has_fix_ = has_place_ = false;
    ++files_;
}

void Collector::refuse(const std::string& message) const {
    throw logic::InputError(where_, message);
}

std::string Collector::causes(std::span<const Skipped> skips) const {
    std::vector<std::string> parts;
    for (const Skipped& skipped : skips) {
        std::string& part = parts.emplace_back(
            fmt::format("{} {}", counted(skipped.count, "record"), skipped.cause));
        if (skipped.first.line == 0) continue;
        part += fmt::format(", {} {}", skipped.count == 1 ? "at" : "from",
                            skipped.first.file == where_.file
                                ? fmt::format("line {}", skipped.first.line)
                                : to_string(skipped.first));
    }
    return fmt::to_string(fmt::join(parts, "; "));
}

std::string Collector::device_list() const {
    std::vector<std::string> parts;
    for (const auto& [name, device] : devices_) {
        if (parts.size() == 20) {
            parts.emplace_back("and more");
            break;
        }
        parts.push_back(fmt::format("{} ({}{}{})", cited(name), device.kind,
                                    device.kind.empty() ? "" : ", ", counted(device.fixes, "fix")));
    }
    return fmt::to_string(fmt::join(parts, ", "));
}

History Collector::finish() && {
    if (files_ > 1) where_ = {};
    if (options_.device && !device_found_) {
        refuse(fmt::format(
            "no fix is from the device {}; {}", cited(*options_.device),
            devices_.empty() ? "none names its device" : "the devices are " + device_list()));
    }
    History history;
    std::vector<Fix>& fixes = history.fixes;
    fixes.reserve(kept_);
    for (auto& block : blocks_) std::ranges::copy(std::exchange(block, {}), back_inserter(fixes));
    if (!std::ranges::is_sorted(fixes, {}, &Fix::time))
        std::ranges::stable_sort(fixes, {}, &Fix::time);
    remove_repeats(fixes);
    weigh(fixes);
    for (const auto& [name, box] : places_) history.places.push_back({name, box});

    if (fixes.size() < kept_) {
        skipped_.push_back({"repeating an earlier fix", kept_ - fixes.size()});
    }
    if (!skipped_.empty()) history.warnings.push_back({where_, "skipped " + causes(skipped_)});
    if (!options_.device && devices_.size() > 1) {
        history.warnings.push_back(
            {where_,
             fmt::format("mixing the fixes of {} devices: {}; choose one with --device NAME",
                         devices_.size(), device_list())});
    }
    return history;
}

}  // namespace tacit::readers
