#include "ilp/top_down/covering.hpp"

#include <algorithm>

namespace tacit::ilp {
namespace {

/// The look-ups for each length of clause in the first round, and by what each round multiplies it.
constexpr std::size_t first_work = 100'000;
constexpr std::size_t growth = 3;
constexpr std::size_t most_work = std::size_t{1} << 40U;
/// Choosing is not stopped by the clock, so it has a limit of its own.
constexpr std::size_t most_choosing_work = 20'000'000;

bool dominates(const TestedClause& one, const TestedClause& other) {
    return one.price <= other.price && one.hits.count_in(other.hits) == other.hits.count() &&
           one.leaks.count_in(other.leaks) == one.leaks.count();
}

}  // namespace

Covering::Covering(SearchState& state, std::span<const TestedClause> clauses)
    : state_(state), search_(state), work_(first_work) {
    for (const TestedClause& clause : clauses) keep(clause);
    if (state.session.options->runners_up == 0) return;
    rivals_ = search_
                  .run({Quest::Aim::rivals, state.objective.positives().all(),
                        state.objective.negatives().all(), first_work, state.room.length + 1})
                  .clauses;
}

bool Covering::tolerates_errors() const {
    return !state_.best.is_exact() || state_.objective.is_given();
}

void Covering::round() {
    const auto doubts = [&] { return std::pair(state_.best.has_refused(), state_.best.is_wary()); };
    const auto earlier_doubts = doubts();
    cover(Quest::Aim::consistent);
    choose(true);
    bool complete = true;
    if (tolerates_errors()) {
        complete = cover(Quest::Aim::compressive);
        choose(false);
        // A wide clause may hide narrow ones that do better together. They are the more precise.
        const Hypothesis& best = state_.best.best();
        const double hits = state_.objective.positives().total() - best.misses;
        if (best.leaks > 0 && hits > best.leaks) {
            complete = cover(Quest::Aim::compressive, hits / best.leaks) && complete;
            choose(false);
        }
    }
    complete = take_census() && complete;
    complete = choose(true) && complete;
    complete = complete && doubts() == earlier_doubts;
    finished_ = complete && (state_.best.is_exact() || !widen());
    changes_ = state_.best.changes();
    work_ = std::min(work_ * growth, most_work);
}

void Covering::consider(std::span<const TestedClause> clauses) {
    for (const TestedClause& clause : clauses) keep(clause);
    choose(true);
    if (tolerates_errors()) choose(false);
}

bool Covering::has_weak_clause() const {
    std::vector<const TestedClause*> chosen;
    Bits once(state_.positives.size());
    Bits twice = once;
    for (const TestedClause& clause : pool_) {
        if (std::ranges::count(state_.best.best().clauses, clause.clause) == 0) continue;
        chosen.push_back(&clause);
        twice |= once & clause.hits;
        once |= clause.hits;
    }
    return std::ranges::any_of(chosen, [&](const TestedClause* clause) {
        return state_.objective.positives().of(clause->hits - twice) < clause->price;
    });
}

void Covering::find_runners_up() {
    std::ranges::copy(pool_, back_inserter(rivals_));
    std::deque<std::vector<Term>> bans{{}};
    const std::size_t most = 4 * state_.session.options->runners_up;
    for (std::size_t tried = 0; tried < most && !bans.empty(); ++tried, bans.pop_front()) {
        std::vector<TestedClause> others = rivals_;
        std::erase_if(others, [&](const TestedClause& clause) {
            return std::ranges::count(bans.front(), clause.clause) > 0;
        });
        std::set<Term> chosen;
        for (const bool exact : {true, false}) {
            const Choice choice = choice_from(others, exact, std::numeric_limits<double>::max());
            if (!choice.hypothesis) continue;
            state_.best.mention(*choice.hypothesis);
            chosen.insert(choice.hypothesis->clauses.begin(), choice.hypothesis->clauses.end());
        }
        for (const Term clause : chosen) bans.emplace_back(bans.front()).push_back(clause);
    }
}

bool Covering::cover(Quest::Aim aim, double strictness) {
    Quest quest{.aim = aim,
                .positives = state_.objective.positives().all(),
                .negatives = state_.objective.negatives().all(),
                .work = work_,
                .longest = state_.room.length + 1,
                .leak = strictness,
                .literal = 1 / strictness};
    bool exhaustive = true;
    double price = 0;
    while (quest.positives.any() && !state_.effort.is_over()) {
        if (aim == Quest::Aim::consistent) {
            if (price >= state_.best.exact_bound()) break;
            quest.longest = std::min(quest.longest, state_.best.longest_exact());
        }
        const std::size_t key =
            logic::mix(logic::mix(quest.positives.hash(), quest.negatives.hash()),
                       std::hash<double>{}(strictness) + static_cast<std::size_t>(aim));
        const auto known = settled_.find(key);
        const Haul haul = known == settled_.end() ? search_.run(quest) : known->second;
        if (haul.exhaustive) settled_.try_emplace(key, haul);
        exhaustive = exhaustive && haul.exhaustive;
        if (haul.clauses.empty()) break;
        for (const TestedClause& clause : haul.clauses) keep(clause);
        quest.positives -= haul.clauses.back().hits;
        quest.negatives -= haul.clauses.back().leaks;
        price += haul.clauses.back().price;
    }
    return exhaustive && !state_.effort.is_over();
}

bool Covering::take_census() {
    if (state_.effort.is_over()) return false;
    std::vector<TestedClause> known;
    std::ranges::copy_if(pool_, back_inserter(known),
                         [](const TestedClause& clause) { return !clause.leaks.any(); });
    Haul haul = search_.run({Quest::Aim::census, state_.objective.positives().all(),
                             state_.objective.negatives().all(), work_, state_.best.longest_exact(),
                             known});
    for (TestedClause& clause : haul.clauses) keep(std::move(clause));
    return haul.exhaustive;
}

void Covering::keep(TestedClause clause) {
    state_.effort.spend(2 * pool_.size());
    if (std::ranges::any_of(pool_, [&](const auto& other) { return dominates(other, clause); }))
        return;
    std::erase_if(pool_, [&](const TestedClause& other) { return dominates(clause, other); });
    pool_.push_back(std::move(clause));
}

Choice Covering::choice_from(std::span<const TestedClause> pool, bool exact, double bound) {
    Choice choice =
        choose_cover(pool, {.positives = state_.objective.positives(),
                            .negatives = state_.objective.negatives(),
                            .exact = exact,
                            .bound = bound,
                            .most_clauses = state_.session.settings.clauses.value_or(pool.size()),
                            .work = std::min(work_, most_choosing_work)});
    state_.effort.spend(choice.work);
    return choice;
}

bool Covering::choose(bool exact) {
    Incumbent& best = state_.best;
    while (true) {
        const Choice choice = choice_from(pool_, exact, exact ? best.exact_bound() : best.bound());
        if (!choice.hypothesis) return choice.optimal;
        const std::vector<Term>& chosen = choice.hypothesis->clauses;
        if (best.allows(chosen)) {
            best.offer(*choice.hypothesis);
            return choice.optimal;
        }
        // A clause is taken on trust until it is chosen. Searches that met one are made again.
        const auto is_refused = [&](const TestedClause& clause) {
            return std::ranges::count(chosen, clause.clause) > 0 && !best.allows(clause.program());
        };
        if (std::erase_if(pool_, is_refused) == 0) return choice.optimal;
        settled_.clear();
    }
}

/// Raises each limit that is tacit's own and has kept a goal out.
bool Covering::widen() {
    const Settings& settings = state_.session.settings;
    Room& room = state_.room;
    const bool variables =
        room.lacked_variables && !settings.variables && room.variables < max_variables;
    const bool length = room.lacked_length && !settings.body_length && room.length < max_goals;
    if (!variables && !length) return false;
    room = {room.variables + (variables ? 1 : 0), room.length + (length ? 1 : 0), room.constants,
            room.lacked_constants};
    settled_.clear();
    return true;
}

}  // namespace tacit::ilp
