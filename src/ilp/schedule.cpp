#include "ilp/schedule.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "logic/clause.hpp"

namespace tacit::ilp {
namespace {

bool is_call_of(Term goal, Term indicator) {
    return goal.is(indicator[0].name(), indicator[1].index());
}

bool mentions(Term term, Term indicator) {
    return is_call_of(term, indicator) || std::ranges::any_of(term.args(), [&](Term arg) {
               return arg.arity() > 0 && mentions(arg, indicator);
           });
}

/// Whether it is mentioned in a goal that goes to the prover whole, which knows nothing learned.
bool hides(Term goal, Term indicator) {
    if (is_negation(goal) || goal.is(",", 2) || goal.is("forall", 2)) {
        return std::ranges::any_of(goal.args(), [&](Term part) { return hides(part, indicator); });
    }
    return !is_call_of(goal, indicator) && mentions(goal, indicator);
}

bool may_call(const Lesson& lesson, Term indicator) {
    return std::ranges::any_of(lesson.heads, [&](const Target& target) {
        return std::ranges::any_of(
            target.body, [&](const Mode& mode) { return mentions(mode.goal, indicator); });
    });
}

std::string name_of(Term indicator) {
    return fmt::format("{}/{}", to_string(indicator[0]), indicator[1].index());
}

/// Takes the unusable modes from the lesson, and tells whether there were any.
template <typename Unusable>
bool withdraw(Lesson& lesson, Unusable unusable) {
    std::size_t count = 0;
    for (Target& target : lesson.heads) {
        count += std::erase_if(target.body, [&](const Mode& mode) { return unusable(mode.goal); });
    }
    return count > 0;
}

std::vector<Lesson> lessons_of(std::span<const Target> targets) {
    std::vector<Lesson> lessons;
    for (Target target : targets) {
        const Term indicator = indicator_of(target.head.goal);
        if (!target.recursive) {
            std::erase_if(target.body,
                          [&](const Mode& mode) { return is_call_of(mode.goal, indicator); });
        }
        auto lesson = std::ranges::find(lessons, indicator, &Lesson::indicator);
        if (lesson == lessons.end()) lesson = lessons.insert(lesson, {indicator});
        lesson->heads.push_back(std::move(target));
    }
    return lessons;
}

}  // namespace

bool Lesson::is_recursive() const {
    return may_call(*this, indicator);
}

Schedule schedule(std::span<const Target> targets) {
    std::vector<Lesson> waiting = lessons_of(targets);
    const auto is_ready = [&](const Lesson& lesson) {
        return std::ranges::none_of(waiting, [&](const Lesson& other) {
            return &other != &lesson && may_call(lesson, other.indicator);
        });
    };
    Schedule plan{.circle = waiting};
    while (!waiting.empty()) {
        auto next = std::ranges::find_if(waiting, is_ready);
        if (next == waiting.end()) next = waiting.begin();
        Lesson lesson = std::move(*next);
        waiting.erase(next);
        const auto leave_out = [&](Term callee, auto unusable, std::string_view why,
                                   std::vector<std::string>& warnings) {
            if (!withdraw(lesson, [&](Term goal) { return unusable(goal, callee); })) return;
            warnings.push_back(fmt::format("{} is learned without a mode that calls {}: {}",
                                           name_of(lesson.indicator), name_of(callee), why));
        };
        for (const Lesson& later : waiting)
            leave_out(later.indicator, mentions,
                      "the targets do no better by calling each other in a circle",
                      plan.circle_warnings);
        for (const Lesson& earlier : plan.lessons) {
            leave_out(earlier.indicator, hides,
                      "a target can only be called in a conjunction, a negation or forall/2",
                      plan.warnings);
            lesson.builds_on_others =
                lesson.builds_on_others || may_call(lesson, earlier.indicator);
        }
        leave_out(
            lesson.indicator,
            [](Term goal, Term own) { return mentions(goal, own) && !is_call_of(goal, own); },
            "a recursive call must be a mode by itself", plan.warnings);
        plan.lessons.push_back(std::move(lesson));
    }
    if (plan.circle_warnings.empty()) plan.circle.clear();
    for (Lesson& lesson : plan.circle) {
        for (const Lesson& callee : plan.circle) {
            withdraw(lesson, [&](Term goal) {
                return mentions(goal, callee.indicator) && !is_call_of(goal, callee.indicator);
            });
        }
    }
    return plan;
}

}  // namespace tacit::ilp
