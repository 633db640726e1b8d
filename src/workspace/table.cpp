#include "workspace/table.hpp"

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <bit>

namespace tacit::workspace {
namespace {

using policy::Request;

struct RequestHash {
    std::size_t operator()(const Request& request) const {
        const auto& [position, time] = request.context;
        std::size_t hash =
            logic::mix(request.attributes.hash(), time ? time->time_since_epoch().count() : 0);
        for (const auto& field : request.fields) hash = logic::mix(hash, field ? field->hash() : 0);
        return logic::mix(hash, position ? std::bit_cast<std::size_t>(position->lat) : 0);
    }
};

Request reduced(Request request, Parts parts, const spacetime::Zone& zone) {
    for (std::size_t field = 0; field < policy::field_count; ++field) {
        if ((parts >> field & 1U) == 0) request.fields[field].reset();
    }
    if ((parts & context_part) != 0) return request;
    request.attributes = {};
    const auto time = std::exchange(request.context, {}).time;
    if ((parts & date_part) != 0 && time) {
        request.context.time = std::chrono::floor<std::chrono::days>(*time + zone.offset_at(*time));
    }
    return request;
}

bool is_plain_name(logic::Term value) {
    return value.kind() == logic::Term::Kind::atom || value.kind() == logic::Term::Kind::integer;
}

}  // namespace

Table::Table(std::vector<policy::Decision> decisions, spacetime::Zone zone)
    : decisions_(std::move(decisions)), zone_(std::move(zone)) {
    fixes_.reserve(decisions_.size());
    for (const policy::Decision& decision : decisions_) {
        fixes_.push_back(places::fix_of(decision.request.context, zone_));
    }
}

template <typename Test>
Rows Table::rows_where(Test test) const {
    Rows rows;
    for (std::uint32_t row = 0; row < decisions_.size(); ++row) {
        if (test(row)) rows.push_back(row);
    }
    return rows;
}

policy::FieldSet Table::given() const {
    policy::FieldSet fields;
    for (const policy::Decision& decision : decisions_) {
        for (std::size_t field = 0; field < policy::field_count; ++field) {
            if (decision.request.fields[field]) fields.set(field);
        }
    }
    return fields;
}

Rows Table::allowed() const {
    return rows_where([&](auto row) { return decisions_[row].effect == policy::Effect::allow; });
}

Rows Table::inside(const spacetime::Cuboid& cuboid, spacetime::Truth truth) const {
    return rows_where(
        [&](auto row) { return cuboid.contains(fixes_[row].position, fixes_[row].time) >= truth; });
}

const std::vector<std::uint32_t>& Table::grouping(Parts parts) {
    std::vector<std::uint32_t>& ids = groupings_[parts];
    if (!ids.empty()) return ids;
    tsl::robin_map<Request, std::uint32_t, RequestHash> seen;
    for (const policy::Decision& decision : decisions_) {
        const auto next = static_cast<std::uint32_t>(seen.size());
        ids.push_back(
            seen.try_emplace(reduced(decision.request, parts, zone_), next).first->second);
    }
    return ids;
}

std::vector<Table::Group> Table::groups(Parts parts, const Rows& rows) {
    const std::vector<std::uint32_t>& ids = grouping(parts);
    std::vector<Group> found;
    tsl::robin_map<std::uint32_t, std::size_t> positions;
    for (const std::uint32_t row : rows) {
        const auto [entry, is_new] = positions.try_emplace(ids[row], found.size());
        if (is_new) found.push_back({ids[row], row, 0});
        ++found[entry->second].size;
    }
    return found;
}

Rows Table::maybe_named(std::size_t field, std::span<const logic::Term> names) {
    const std::vector<std::uint32_t>& id_of = grouping(1U << field);
    const tsl::robin_set<logic::Term> listed(names.begin(), names.end());
    std::vector<bool> kept;
    return rows_where([&](auto row) -> bool {
        if (id_of[row] == kept.size()) {
            const auto& value = decisions_[row].request.fields[field];
            kept.push_back(!value || !is_plain_name(*value) || listed.contains(*value));
        }
        return kept[id_of[row]];
    });
}

Rows Table::members(Parts parts, std::span<const std::uint32_t> ids) {
    const std::vector<std::uint32_t>& id_of = grouping(parts);
    std::vector<bool> wanted(decisions_.size());
    for (const std::uint32_t id : ids) wanted.at(id) = true;
    return rows_where([&](auto row) -> bool { return wanted[id_of[row]]; });
}

std::vector<policy::Decision> Table::decisions(const Rows& rows) const {
    std::vector<policy::Decision> chosen;
    chosen.reserve(rows.size());
    for (const std::uint32_t row : rows) chosen.push_back(decisions_[row]);
    return chosen;
}

std::vector<places::Label> Table::labels(const Rows& rows) const {
    std::vector<places::Label> labels;
    labels.reserve(rows.size());
    for (const std::uint32_t row : rows) {
        labels.push_back({fixes_[row], decisions_[row].effect == policy::Effect::allow});
    }
    return labels;
}

}  // namespace tacit::workspace
