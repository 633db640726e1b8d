// A policy has a few slots for rules and for holes, most of them empty. Each step draws one slot
// afresh, given the others. All that matters of a habit then is which answers it covers, so the
// hundred thousand habits fall into some hundreds of groups, and a step weighs only those.

#include "places/posterior.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "places/urn.hpp"

namespace tacit::places {
namespace {

/// Some of the answers, as a bit for each.
using Mask = std::uint64_t;

constexpr std::size_t rule_slots = 5;
constexpr std::size_t hole_slots = 2;

constexpr std::size_t chains = 8;
constexpr std::size_t warm_up_sweeps = 12;

template <typename Test>
Mask mask_of(std::span<const Answer> answers, Test test) {
    Mask mask = 0;
    for (std::size_t i = 0; i < answers.size(); ++i) mask |= Mask{test(answers[i])} << i;
    return mask;
}

/// A yes at each of two places says nothing of the streets between them.
bool is_unfounded_area(const Box& box, const Routines& routines, std::span<const Answer> answers) {
    const auto is_in_its_streets = [&](const Answer& answer) {
        const auto& position = answer.label.fix.position;
        return answer.label.allowed && position && box.contains(*position) &&
               std::ranges::none_of(routines.spots,
                                    [&](const Box& spot) { return spot.contains(*position); });
    };
    return std::ranges::count(routines.areas, box) > 0 &&
           std::ranges::none_of(answers, is_in_its_streets);
}

/// All that a slot for a rule, or one for a hole, may hold.
class Slot {
public:
    Slot(bool allows, const Routines& routines, std::span<const Answer> answers)
        : allows_(allows),
          routines_(routines),
          right_(mask_of(answers, [&](const Answer& a) { return a.label.allowed == allows; })) {
        const double filled = allows ? 0.28 : 0.04;
        const double personal = allows ? 0.02 : 0.3;
        groups_[0].add({}, 1 - filled);

        const auto covered = [&](const Cuboid& cuboid) {
            return mask_of(answers, [&](const Answer& a) {
                return Rule{allows, cuboid}.covers(a.label.fix);
            });
        };
        for (std::size_t when = 0; when < routines.whens.size(); ++when)
            whens_[covered({{}, routines.whens[when].first})].add(when,
                                                                  routines.whens[when].second);
        for (std::size_t where = 0; where < routines.wheres.size(); ++where) {
            const auto& [box, chance] = routines.wheres[where];
            const Mask there = covered({box, {}});
            if (allows && box && is_unfounded_area(*box, routines, answers)) continue;
            for (const auto& [then, urn] : whens_) {
                groups_[there & then].add({.where = where, .whens = &urn},
                                          filled * (1 - personal) * chance * urn.total());
            }
        }
        std::map<std::size_t, Mask> by_member;
        for (std::size_t i = 0; i < answers.size(); ++i) {
            if (const auto member = answers[i].member) by_member[*member] |= Mask{1} << i;
        }
        for (const auto& [member, own] : by_member) {
            groups_[own].add({.member = member},
                             filled * personal / static_cast<double>(by_member.size()));
        }
    }

    /// The answers that the slot's new habit covers, where only the `open` ones depend on it.
    Mask draw_group(Mask open, std::mt19937_64& random) {
        const auto [entry, is_new] = conditionals_.try_emplace(open);
        if (is_new) {
            static const auto odds = [] {
                std::array<double, most_answers + 1> powers{1};
                for (std::size_t n = 1; n < powers.size(); ++n)
                    powers[n] = powers[n - 1] * (1 - slip_rate) / slip_rate;
                return powers;
            }();
            for (const auto& [mask, urn] : groups_) {
                entry->second.add(mask, urn.total() * odds[std::popcount(~(mask ^ right_) & open)]);
            }
        }
        return entry->second.draw(random);
    }

    /// One of the habits that cover just those answers; nothing if the slot is empty.
    [[nodiscard]] std::optional<Habit> draw_habit(Mask group, std::mt19937_64& random) const {
        const Filling& filling = groups_.at(group).draw(random);
        if (filling.member) return Habit{{allows_, {}}, filling.member};
        if (filling.whens == nullptr) return std::nullopt;
        const auto& [box, there] = routines_.wheres[filling.where];
        const auto& [window, then] = routines_.whens[filling.whens->draw(random)];
        return Habit{{allows_, {box, window}}, std::nullopt, -std::log2(there * then)};
    }

private:
    /// A place with any of some windows; or a member; or neither, for an empty slot.
    struct Filling {
        std::size_t where = 0;
        const Urn<std::size_t>* whens = nullptr;
        std::optional<std::size_t> member;
    };

    bool allows_;
    const Routines& routines_;
    /// The answers that agree with a habit that covers them.
    Mask right_;
    std::map<Mask, Urn<std::size_t>> whens_;
    std::map<Mask, Urn<Filling>> groups_;
    std::map<Mask, Urn<Mask>> conditionals_;
};

template <std::size_t slots>
Mask union_of(const std::array<Mask, slots>& masks) {
    Mask all = 0;
    for (const Mask mask : masks) all |= mask;
    return all;
}

}  // namespace

std::vector<Habits> draw_policies(const Routines& routines, std::span<const Answer> answers,
                                  std::uint64_t seed) {
    Slot rule(true, routines, answers);
    Slot hole(false, routines, answers);
    const Mask all = mask_of(answers, [](const Answer&) { return true; });
    std::mt19937_64 random(seed);
    std::vector<Habits> policies;
    for (std::size_t chain = 0; chain < chains; ++chain) {
        std::array<Mask, rule_slots> rules{};
        std::array<Mask, hole_slots> holes{};
        for (std::size_t sweep = 0; sweep < warm_up_sweeps + policies_drawn / chains; ++sweep) {
            for (Mask& mask : rules) {
                mask = 0;
                mask = rule.draw_group(all & ~union_of(rules) & ~union_of(holes), random);
            }
            for (Mask& mask : holes) {
                mask = 0;
                mask = hole.draw_group(union_of(rules) & ~union_of(holes), random);
            }
            if (sweep < warm_up_sweeps) continue;
            Habits& policy = policies.emplace_back();
            const auto fill = [&](const Slot& slot, std::span<const Mask> groups) {
                for (const Mask group : groups) {
                    if (const auto habit = slot.draw_habit(group, random)) policy.push_back(*habit);
                }
            };
            fill(rule, rules);
            fill(hole, holes);
        }
    }
    return policies;
}

}  // namespace tacit::places
