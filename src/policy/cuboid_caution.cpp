#include "policy/cuboid_caution.hpp"

#include <algorithm>
#include <set>

#include "places/geometry.hpp"
#include "places/settle.hpp"

namespace tacit::policy {
namespace {

using ilp::Bits;
using ilp::Body;
using spacetime::Cuboid;

/// What a cuboid costs that no fit has priced.
constexpr double unpriced_bits = 8;

/// A cuboid that takes the place of another must hold this share of the rule's evidence.
constexpr double share_kept = 0.8;

Body within(const Body& body, const Cuboid& cuboid, RequestTable& table) {
    if (cuboid == Cuboid{}) return body;
    return ilp::with(body, table.inside(table.language().cuboids().add(cuboid, unpriced_bits)));
}

std::set<Cuboid> drawn_for(const Bits& evidence, const Cuboids& cuboids) {
    const std::size_t total = evidence.count();
    std::set<Cuboid> drawn;
    for (const Cuboids::Audience& audience : cuboids.audiences()) {
        if (2 * audience.allowed.size() <= total) continue;
        const std::size_t own =
            std::ranges::count_if(audience.allowed, [&](auto row) { return evidence.test(row); });
        if (2 * own > total) drawn.insert(audience.cuboids.begin(), audience.cuboids.end());
    }
    return drawn;
}

Cuboid enclosure(const Bits& evidence, const RequestTable& table, const ilp::Labels& labels) {
    const Cuboids& cuboids = table.language().cuboids();
    std::vector<places::Fix> fixes;
    std::set<std::uint32_t> subjects;
    for (const std::size_t row : evidence.rows()) {
        fixes.push_back(cuboids.fix_at(table.points()[row]));
        subjects.insert(table.points()[row][0]);
    }
    const bool contested = std::ranges::any_of(labels.negative.rows(), [&](std::size_t row) {
        return subjects.contains(table.points()[row][0]);
    });
    return places::enclosure(fixes, contested, cuboids.named());
}

}  // namespace

Body placed(const Body& body, RequestTable& table, const ilp::Labels& labels) {
    const Cuboids& cuboids = table.language().cuboids();
    if (!cuboids.matter()) return body;
    const ilp::Conditions& conditions = table.conditions();
    const auto cover = [&](const Body& of) { return conditions.cover(of, ilp::Sense::rule); };
    const Bits evidence = cover(body) & labels.positive;
    if (!evidence.any()) return body;

    Body rest = body;
    std::erase_if(rest, [&](ilp::ConditionId id) {
        return Cuboids::candidate_in(conditions[id]).has_value();
    });
    std::optional<Body> best;
    double best_margin = 0;
    for (const Cuboid& cuboid : drawn_for(evidence, cuboids)) {
        Body option = within(rest, cuboid, table);
        if (option == body) return body;
        const Bits covered = cover(option);
        const auto kept = static_cast<double>((covered & evidence).count());
        const double margin = kept - static_cast<double>((covered & labels.negative).count());
        if (kept >= share_kept * static_cast<double>(evidence.count()) &&
            (!best || margin > best_margin)) {
            best = std::move(option);
            best_margin = margin;
        }
    }
    return best ? *best : within(rest, enclosure(evidence, table, labels), table);
}

Body pinned(std::size_t row, RequestTable& table) {
    const places::Fix& fix = table.language().cuboids().fix_at(table.points()[row]);
    Cuboid cuboid;
    if (fix.position) {
        constexpr double degrees = 1e-4;
        cuboid.box = places::rounded(
            places::grown(places::around(*fix.position), {degrees, degrees, degrees, degrees}), 5);
    }
    if (fix.time)
        cuboid.window = places::window_from(spacetime::only(fix.time->day), fix.time->minute, 1);
    return within(table.naming_all(row), cuboid, table);
}

}  // namespace tacit::policy
