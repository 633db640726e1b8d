#pragma once

#include <map>

#include "ilp/bottom_up/theory.hpp"

namespace tacit::ilp {

/// The good clauses found so far, across seeds, from which a theory is selected.
class Pool {
public:
    explicit Pool(const Task& task) : task_(task), limits_(task.limits) {}

    /// Pools the best clauses that cover each seed.
    void search_from(std::span<const std::size_t> seeds, const Opening& opening);
    /// Pools the body, and each step by which it can be improved; gives the last.
    std::optional<Body> climb_from(const Body& body, const Opening& opening);
    /// Pools the body as it may stand.
    std::optional<Body> add(const Body& body);

    /// The body that gains most, if any gains.
    [[nodiscard]] std::optional<Body> best(const Opening& opening) const;

private:
    /// What is known of a pooled body, whatever the opening.
    struct Measured {
        SparseBits positives;
        double bits;
    };

    void search_from(std::span<const std::size_t> seeds, const Opening& guide,
                     const Opening& opening);

    const Task& task_;
    const Limits& limits_;
    std::map<Body, std::optional<Body>> admitted_;
    std::map<Body, Measured> bodies_;
};

}  // namespace tacit::ilp
