#include "ilp/top_down/search_state.hpp"

#include <algorithm>

namespace tacit::ilp {
namespace {

constexpr std::size_t poll_work = 100'000;
constexpr std::size_t max_bytes = std::size_t{2} << 30U;

/// Where the problem sets no limit, the search starts with these, and widens them as it needs.
constexpr std::size_t usual_length = 10;
constexpr std::size_t usual_variables = 6;
constexpr std::size_t spare_variables = 2;

Room room_for(std::span<const Target> targets, const Settings& settings, std::size_t constants) {
    std::size_t variables = usual_variables;
    for (const Target& target : targets)
        variables = std::max(variables, target.head.slots.size() + spare_variables);
    return {std::min(settings.variables.value_or(variables), max_variables),
            std::min(settings.body_length.value_or(usual_length), max_goals), constants};
}

}  // namespace

std::size_t Effort::spent() const {
    return own_ + state_.relations.work() + state_.best.work() + state_.objective.work();
}

bool Effort::is_over() {
    if (ending_ || spent() < next_poll_) return ending_.has_value();
    next_poll_ = spent() + poll_work;
    const Session& session = state_.session;
    if (session.options->progress) session.options->progress(status());
    if (spent() >= limit()) {
        ending_ = Ending::work;
    } else if (state_.relations.bytes() > max_bytes) {
        ending_ = Ending::memory;
    } else if (session.out_of_time && session.out_of_time()) {
        ending_ = Ending::time;
    }
    return ending_.has_value();
}

SearchState::SearchState(std::span<const Target> targets, std::span<const Term> good,
                         std::span<const Term> bad, Session shared, std::size_t constants,
                         SearchState* whole)
    : session(std::move(shared)),
      positives(shuffled(good, session.options->seed)),
      negatives(shuffled(bad, session.options->seed)),
      unlabelled(bad.empty() ? draw_atoms(targets, good, *session.database, session.options->seed)
                             : Unlabelled{}),
      own_relations(*session.database),
      relations(whole != nullptr ? whole->relations : own_relations),
      room(room_for(targets, session.settings, constants)),
      objective(positives, negatives, unlabelled.weight, session),
      best(objective, session),
      own_effort(*this),
      effort(whole != nullptr ? whole->effort : own_effort) {
    for (const Target& target : targets)
        languages.emplace_back(target, positives, !bad.empty(), session.settings, room, relations);
}

}  // namespace tacit::ilp
