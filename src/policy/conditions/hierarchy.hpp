#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "logic/term.hpp"

namespace tacit::policy {

using logic::Term;

/// The `is_a` graph, which has no cycle. A class is whatever has something directly under it.
class Hierarchy {
public:
    /// Each edge runs from a member or subclass to a class.
    explicit Hierarchy(std::span<const std::pair<Term, Term>> edges);

    [[nodiscard]] std::span<const Term> parents(Term node) const;
    [[nodiscard]] std::span<const Term> children(Term node) const;
    /// The node and everything above it, in the standard order of terms.
    [[nodiscard]] const std::vector<Term>& ancestors(Term node) const;
    /// The node and everything under it.
    [[nodiscard]] std::vector<Term> descendants(Term node) const {
        return reachable(node, children_);
    }
    [[nodiscard]] bool is_a(Term node, Term ancestor) const;
    /// The number of edges in the longest path down from the node.
    [[nodiscard]] std::uint32_t height(Term node) const;
    /// Whether the node is a class with no class under it.
    [[nodiscard]] bool is_lowest_class(Term node) const;

    /// The classes that hold all of `members` and have no subclass that does, smallest first.
    [[nodiscard]] std::vector<Term> least_common_classes(std::span<const Term> members) const;

private:
    using Edges = std::unordered_map<Term, std::vector<Term>>;

    /// A node and everything above it, and the places of those in `nodes_`.
    struct Ancestry {
        std::vector<Term> terms;
        std::vector<std::uint32_t> ranks;
    };

    void measure_heights();
    [[nodiscard]] const Ancestry& ancestry(Term node) const;
    [[nodiscard]] static std::vector<Term> reachable(Term start, const Edges& edges);

    Edges parents_;
    Edges children_;
    /// In the standard order of terms.
    std::vector<Term> nodes_;
    std::unordered_map<Term, std::uint32_t> ranks_;
    std::vector<std::vector<std::uint32_t>> parent_ranks_;
    std::vector<std::uint32_t> heights_;
    mutable std::unordered_map<Term, Ancestry> ancestries_;
    mutable std::unordered_map<Term, std::size_t> sizes_;
};

}  // namespace tacit::policy
