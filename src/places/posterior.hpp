#pragma once

#include <cstdint>

#include "places/routines.hpp"

namespace tacit::places {

/// What the owner said of one member of a circle, or of them all.
struct Answer {
    Label label;
    std::optional<std::size_t> member;
};

/// A rule or a hole for a whole circle; or, anywhere and always, for one member of it.
struct Habit {
    Rule rule;
    std::optional<std::size_t> member;
    /// How unusual it is.
    double bits = 0;

    [[nodiscard]] bool covers(const Answer& answer) const {
        return member ? member == answer.member : rule.covers(answer.label.fix);
    }

    friend auto operator<=>(const Habit&, const Habit&) = default;
};

/// One circle's policy.
using Habits = std::vector<Habit>;

inline constexpr std::size_t most_answers = 64;
inline constexpr std::size_t policies_drawn = 256;

/// How often an answer is not what its owner's policy says.
inline constexpr double slip_rate = 0.025;

/// Policies for a circle, each drawn with the chance that it is the owner's, by Gibbs sampling.
/// There may be `most_answers`.
[[nodiscard]] std::vector<Habits> draw_policies(const Routines& routines,
                                                std::span<const Answer> answers,
                                                std::uint64_t seed);

}  // namespace tacit::places
