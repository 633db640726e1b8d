#pragma once

#include <cstdint>
#include <functional>

#include "places/rules.hpp"

namespace tacit::places {

struct SearchOptions {
    /// A wrong allow costs this many wrong denies.
    double leak_cost = 1;
    /// Cuboids whose boxes and windows are reused before new ones are invented.
    std::vector<Cuboid> known;
    /// Further rough cuboids to start from.
    std::vector<Cuboid> hints;
    std::uint64_t seed = 0;
    /// Called now and then. It stops the work by throwing.
    std::function<void()> poll;
};

/// The addition, removal or change of one rule.
struct Edit {
    /// The index of the rule that goes, if one does.
    std::optional<std::size_t> before;
    /// The rule that comes, if one does.
    std::optional<Rule> after;
    /// By how much it shortens the description of the labels.
    double bits_saved = 0;
};

[[nodiscard]] Rules applied(const Edit& edit, Rules rules);

/// The single edits that improve `rules`, best first: the best new rule, the best new hole, and the
/// removal and the best change of each rule.
[[nodiscard]] std::vector<Edit> edits(std::span<const Label> labels, const Rules& rules,
                                      const SearchOptions& options = {});

/// The rules that describe the labels most briefly, as far as local search finds.
[[nodiscard]] Rules fit_rules(std::span<const Label> labels, const SearchOptions& options = {});

}  // namespace tacit::places
