#include "policy/conditions/hierarchy.hpp"

#include <tsl/robin_set.h>

#include <algorithm>
#include <unordered_set>

namespace tacit::policy {
namespace {

std::span<const Term> neighbours(const std::unordered_map<Term, std::vector<Term>>& edges,
                                 Term node) {
    const auto found = edges.find(node);
    return found == edges.end() ? std::span<const Term>() : found->second;
}

}  // namespace

Hierarchy::Hierarchy(std::span<const std::pair<Term, Term>> edges) {
    for (const auto& [child, parent] : edges) {
        if (child == parent) continue;
        parents_[child].push_back(parent);
        children_[parent].push_back(child);
        for (const Term node : {child, parent}) {
            if (ranks_.try_emplace(node).second) nodes_.push_back(node);
        }
    }
    std::ranges::sort(nodes_);
    for (std::uint32_t rank = 0; rank < nodes_.size(); ++rank) ranks_[nodes_[rank]] = rank;
    for (const Term node : nodes_) {
        std::ranges::transform(parents(node), back_inserter(parent_ranks_.emplace_back()),
                               [&](Term parent) { return ranks_.at(parent); });
    }
    measure_heights();
}

void Hierarchy::measure_heights() {
    heights_.resize(nodes_.size());
    std::vector<std::size_t> unmeasured_children;
    std::vector<std::uint32_t> measured;
    for (std::uint32_t rank = 0; rank < nodes_.size(); ++rank) {
        if (unmeasured_children.emplace_back(children(nodes_[rank]).size()) == 0)
            measured.push_back(rank);
    }
    for (std::size_t i = 0; i < measured.size(); ++i) {
        for (const std::uint32_t parent : parent_ranks_[measured[i]]) {
            heights_[parent] = std::max(heights_[parent], heights_[measured[i]] + 1);
            if (--unmeasured_children[parent] == 0) measured.push_back(parent);
        }
    }
}

std::uint32_t Hierarchy::height(Term node) const {
    const auto rank = ranks_.find(node);
    return rank == ranks_.end() ? 0 : heights_[rank->second];
}

std::span<const Term> Hierarchy::parents(Term node) const {
    return neighbours(parents_, node);
}

std::span<const Term> Hierarchy::children(Term node) const {
    return neighbours(children_, node);
}

std::vector<Term> Hierarchy::reachable(Term start, const Edges& edges) {
    std::vector<Term> found{start};
    std::unordered_set<Term> seen{start};
    for (std::size_t i = 0; i < found.size(); ++i) {
        for (const Term next : neighbours(edges, found[i])) {
            if (seen.insert(next).second) found.push_back(next);
        }
    }
    return found;
}

const Hierarchy::Ancestry& Hierarchy::ancestry(Term node) const {
    const auto [entry, added] = ancestries_.try_emplace(node);
    auto& [terms, ranks] = entry->second;
    if (!added) return entry->second;
    const auto own = ranks_.find(node);
    if (own == ranks_.end()) return entry->second = {{node}, {}};
    ranks = {own->second};
    tsl::robin_set<std::uint32_t> seen;
    for (std::size_t i = 0; i < ranks.size(); ++i) {
        for (const std::uint32_t above : parent_ranks_[ranks[i]]) {
            if (seen.insert(above).second) ranks.push_back(above);
        }
    }
    std::ranges::sort(ranks);
    for (const std::uint32_t rank : ranks) terms.push_back(nodes_[rank]);
    return entry->second;
}

const std::vector<Term>& Hierarchy::ancestors(Term node) const {
    return ancestry(node).terms;
}

bool Hierarchy::is_a(Term node, Term ancestor) const {
    const auto rank = ranks_.find(ancestor);
    if (rank == ranks_.end()) return node == ancestor;
    return std::ranges::binary_search(ancestry(node).ranks, rank->second);
}

bool Hierarchy::is_lowest_class(Term node) const {
    return height(node) == 1;
}

std::vector<Term> Hierarchy::least_common_classes(std::span<const Term> members) const {
    if (members.empty()) return {};
    std::vector<std::uint32_t> shared = ancestry(members.front()).ranks;
    for (const Term member : members) {
        std::vector<std::uint32_t> kept;
        std::ranges::set_intersection(shared, ancestry(member).ranks, back_inserter(kept));
        shared = std::move(kept);
    }
    std::vector<Term> common;
    for (const std::uint32_t rank : shared) {
        if (!children(nodes_[rank]).empty()) common.push_back(nodes_[rank]);
    }

    std::unordered_set<Term> above;
    for (const Term node : common) above.insert(parents(node).begin(), parents(node).end());
    std::erase_if(common, [&](Term node) { return above.contains(node); });
    for (const Term node : common) {
        if (!sizes_.contains(node)) sizes_[node] = reachable(node, children_).size();
    }
    std::ranges::stable_sort(common, {}, [&](Term node) { return sizes_.at(node); });
    return common;
}

}  // namespace tacit::policy
