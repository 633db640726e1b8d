#include "places/beliefs.hpp"

#include <algorithm>

namespace tacit::places {
namespace {

/// In shares of the owner's time: what it is worth to honour one answer, and what a bit costs.
constexpr double worth_of_an_answer = 0.02;
constexpr double price_of_a_bit = 0.0005;

bool allows(const Habits& habits, const Answer& answer) {
    const auto any = [&](bool allowing) {
        return std::ranges::any_of(habits, [&](const Habit& habit) {
            return habit.rule.allows == allowing && habit.covers(answer);
        });
    };
    return any(true) && !any(false);
}

}  // namespace

Beliefs::Beliefs(const Routines& routines, std::span<const Fix> fixes,
                 std::span<const Answer> answers, std::uint64_t seed)
    : fixes_(fixes), votes_(fixes.size()) {
    const std::size_t kept = std::min(answers.size(), most_answers);
    for (std::size_t i = 0; i < kept; ++i) answers_.push_back(answers[i * answers.size() / kept]);
    policies_ = draw_policies(routines, answers_, seed);
    for (std::size_t policy = 0; policy < policies_.size(); ++policy) {
        const Fixes allowed = allowed_by(policies_[policy]);
        for (std::size_t fix = 0; fix < fixes.size(); ++fix) votes_[fix][policy] = allowed[fix];
    }
    for (const Votes& votes : votes_) {
        const double share = static_cast<double>(votes.count()) / policies_drawn;
        chances_.push_back(slip_rate + (1 - 2 * slip_rate) * share);
    }
}

Beliefs::Fixes Beliefs::allowed_by(const Habits& habits) const {
    Fixes allowed;
    Fixes holes;
    for (const Habit& habit : habits) {
        if (habit.member) continue;
        const auto [entry, is_new] = covered_.try_emplace(habit.rule);
        for (std::size_t fix = 0; is_new && fix < fixes_.size(); ++fix)
            entry->second[fix] = habit.rule.covers(fixes_[fix]);
        (habit.rule.allows ? allowed : holes) |= entry->second;
    }
    return allowed & ~holes;
}

double Beliefs::worth(const Habits& habits, double threshold) const {
    const Fixes allowed = allowed_by(habits);
    double total = 0;
    for (std::size_t fix = 0; fix < fixes_.size(); ++fix)
        total += allowed[fix] ? chances_[fix] - threshold : 0;
    total /= static_cast<double>(std::max<std::size_t>(fixes_.size(), 1));
    for (const Answer& answer : answers_) {
        if (allows(habits, answer))
            total += worth_of_an_answer * (int{answer.label.allowed} - threshold);
    }
    for (const Habit& habit : habits) total -= price_of_a_bit * (1 + habit.bits);
    return total;
}

/// A rule for a place that the owner never visits at the weekend says nothing of weekends.
Habit Beliefs::on_days_seen(Habit habit) const {
    Cuboid& cuboid = habit.rule.cuboid;
    const Window window = cuboid.window.value_or(window_from(every_day, 0, minutes_a_day));
    if (!habit.rule.allows || !cuboid.box || window.days != every_day) return habit;
    const Rule at_weekends{true, {cuboid.box, Window{weekend, window.from, window.to}}};
    const auto is_there = [&](const Fix& fix) { return at_weekends.covers(fix); };
    const bool has_weekends = std::ranges::any_of(
        fixes_, [](const Fix& fix) { return fix.time && has(weekend, fix.time->day); });
    if (has_weekends && std::ranges::none_of(fixes_, is_there) &&
        std::ranges::none_of(answers_, is_there, [](const Answer& a) { return a.label.fix; }))
        cuboid.window = {weekdays, window.from, window.to};
    return habit;
}

Habits Beliefs::best(double threshold, bool guessed) const {
    std::map<Habit, std::size_t> drawn;
    for (const Habits& policy : policies_) {
        for (const Habit& habit : std::set(policy.begin(), policy.end())) ++drawn[habit];
    }
    // One member is set apart only if that is likelier than not.
    std::erase_if(drawn, [&](const auto& entry) {
        const Habit& habit = entry.first;
        const auto agrees = [&](const Answer& answer) {
            return answer.label.allowed == habit.rule.allows && habit.covers(answer);
        };
        if (habit.member && 2 * entry.second < policies_drawn) return true;
        return guessed ? !habit.rule.allows : std::ranges::none_of(answers_, agrees);
    });

    Habits best;
    double most = 0;
    const auto consider = [&](Habits habits) {
        const double value = worth(habits, threshold);
        if (value <= most + 1e-9) return;
        most = value;
        best = std::move(habits);
    };
    for (Habits policy : policies_) {
        std::erase_if(policy, [&](const Habit& habit) { return !drawn.contains(habit); });
        consider(std::move(policy));
    }
    for (Habits last{Habit{}}; last != best;) {
        last = best;
        // The slot past the last is for one more.
        for (std::size_t slot = 0; slot <= last.size(); ++slot) {
            Habits others = last;
            if (slot < last.size())
                others.erase(others.begin() + static_cast<std::ptrdiff_t>(slot));
            consider(others);
            for (const auto& [habit, count] : drawn) {
                Habits more = others;
                more.push_back(habit);
                consider(std::move(more));
            }
        }
    }
    for (Habit& habit : best) habit = on_days_seen(habit);
    return best;
}

}  // namespace tacit::places
