#include "ilp/bottom_up/pool.hpp"

#include <algorithm>

#include "ilp/bottom_up/search.hpp"
#include "ilp/bottom_up/shortlist.hpp"
#include "ilp/core/parallel.hpp"

namespace tacit::ilp {

void Pool::search_from(std::span<const std::size_t> seeds, const Opening& opening) {
    for (const std::size_t seed : seeds) {
        if (task_.explorer != nullptr) task_.explorer->explore(seed, opening);
    }
    search_from(seeds, opening, opening);
    if (task_.bias.carve && opening.open().unwanted.count() > 0)
        search_from(seeds, opening.lenient(), opening);
}

/// The beam follows the `guide`, and its finds are then improved for the `opening`.
void Pool::search_from(std::span<const std::size_t> seeds, const Opening& guide,
                       const Opening& opening) {
    std::vector<Body> starts(seeds.size());
    if (task_.bias.start) std::ranges::transform(seeds, starts.begin(), task_.bias.start);
    std::vector<std::vector<ConditionId>> candidates;
    std::size_t candidate_count = 0;
    for (std::size_t i = 0; i < seeds.size(); ++i) {
        candidate_count +=
            candidates.emplace_back(task_.conditions.true_of(seeds.subspan(i, 1))).size();
    }
    const Cover& open = opening.open();
    const std::size_t words =
        open.wanted.weight() + open.unwanted.weight() + open.unlabelled.weight();
    std::vector<std::vector<Body>> found(seeds.size());
    for_each_index(seeds.size(), candidate_count * words * limits_.beam, [&](std::size_t i) {
        found[i] = search(starts[i], std::move(candidates[i]), guide, task_.conditions, limits_);
    });
    for (const std::vector<Body>& bodies : found) {
        bool climbed = false;
        for (const Body& body : bodies) {
            if (!climbed)
                climbed =
                    (admitted_.contains(body) ? add(body) : climb_from(body, opening)).has_value();
            add(body);
        }
    }
}

std::optional<Body> Pool::climb_from(const Body& body, const Opening& opening) {
    const Bias& bias = task_.bias;
    std::optional<Body> best = add(body);
    double to_beat = opening.gain(best.value_or(body), task_.conditions);
    const auto improves = [&](const Body& neighbour) {
        auto admitted = add(neighbour);
        if (!admitted || opening.gain(*admitted, task_.conditions) <= to_beat) return false;
        to_beat = opening.gain(*admitted, task_.conditions);
        best = std::move(admitted);
        return true;
    };
    const auto steps = [&](const Body current) {
        return std::ranges::any_of(better_neighbours(current, opening, task_.conditions, limits_),
                                   improves) ||
               (bias.refine && std::ranges::any_of(bias.refine(current, opening), improves));
    };
    const auto carves = [&] {
        return bias.carve && improves(bias.carve(best.value_or(body), opening));
    };
    carves();
    while (steps(best.value_or(body))) {
        while (steps(*best)) continue;
        if (!carves()) break;
    }
    return best;
}

std::optional<Body> Pool::add(const Body& body) {
    const auto [entry, is_new] = admitted_.try_emplace(body);
    if (!is_new) return entry->second;
    const auto admitted = task_.bias.admit ? task_.bias.admit(body) : body;
    if (!admitted) return std::nullopt;
    const Bits covered = task_.conditions.cover(*admitted, Sense::rule);
    SparseBits positives(covered, task_.labels.positive);
    if (!is_acceptable({positives.count(), covered.count_in(task_.labels.negative)}, limits_))
        return std::nullopt;
    bodies_.try_emplace(*admitted,
                        Measured{std::move(positives), task_.conditions.bits(*admitted)});
    return entry->second = admitted;
}

std::optional<Body> Pool::best(const Opening& opening) const {
    const Body* best = nullptr;
    double most = negligible;
    for (const auto& [body, measured] : bodies_) {
        const auto& [positives, bits] = measured;
        if (opening.best_gain(positives.count(), bits) <= most) continue;
        const std::size_t wanted = positives.count_in(opening.open_rows());
        if (wanted < limits_.min_positives || opening.best_gain(wanted, bits) <= most) continue;
        if (const double saved = opening.gain(body, task_.conditions); saved > most)
            std::tie(best, most) = std::pair(&body, saved);
    }
    return best != nullptr ? std::optional(*best) : std::nullopt;
}

}  // namespace tacit::ilp
