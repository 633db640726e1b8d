#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "ilp/progress.hpp"
#include "places/method.hpp"
#include "policy/knowledge.hpp"
#include "spacetime/zone.hpp"

namespace tacit::policy {

struct LearnOptions {
    /// Whatever the decisions do not allow is denied.
    bool complete = false;
    /// A wrong allow costs this many wrong denies.
    double leak_cost = 1.5;
    std::optional<std::size_t> max_rules;
    std::uint64_t seed = 0;
    /// Threads to use; zero for one a core.
    std::size_t jobs = 0;
    ilp::Progress progress;
    /// The clocks by which windows are read.
    spacetime::Zone zone;
    /// How cuboids are drawn. The learner fills in its `search`.
    places::Method cuboids;
};

struct LearnedRule {
    /// A `policy/6` or `policy/7` clause.
    Term clause;
    /// The decisions, by index, that the rule explains.
    std::vector<std::size_t> evidence;
};

struct Learned {
    /// Facts that the rules need, such as cuboids.
    std::vector<Term> facts;
    std::vector<LearnedRule> rules;
    /// Decisions that contradict each other or the resulting policy, and why.
    std::vector<logic::Diagnostic> warnings;
};

/// The clauses to add to `knowledge` so that it explains `decisions`. Changes nothing.
[[nodiscard]] Learned learn(std::span<const Decision> decisions, Knowledge& knowledge,
                            const LearnOptions& options);

}  // namespace tacit::policy
