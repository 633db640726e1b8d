#include "ilp/recursion/recursion.hpp"

#include <algorithm>

#include "ilp/recursion/tuning.hpp"
#include "logic/clause.hpp"

namespace tacit::ilp {
namespace {

/// Stems are told apart on so many calls: those that the shortest steps make, their last few first,
/// since that is where a base case is needed.
constexpr std::size_t sampled_calls = 400;
constexpr std::size_t sampling_goals = 3;
constexpr std::size_t sampling_steps = 200;
constexpr std::size_t last_calls = 3;

/// Base cases of one goal are also tried in twos, if they are no more than this.
constexpr std::size_t few_bases = 24;
constexpr std::size_t seeds_of_a_cover = 32;
constexpr std::size_t seeds_at_once = 8;
/// How many times more work goes to pairs than to adding to them.
constexpr std::size_t pairing_share = 2;
/// About how many look-ups it takes to compile a clause.
constexpr std::size_t step_compile_work = 200;

}  // namespace

Recursion::Recursion(SearchState& state, std::span<const Term> clauses)
    : state_(state), tester_(state), enumerator_(state, sample_calls()), open_{{1, 1}} {
    auto& shortest = shelves_[1].waiting;
    for (std::size_t i = 0; const auto fact = enumerator_.base(0, i); ++i)
        shortest.push_back({*fact});
    for (const Term clause : clauses) shortest.push_back({clause});
    if (clauses.size() > 1) shortest.emplace_back(clauses.begin(), clauses.end());

    if (most_clauses() < 3 || enumerator_.base(1, few_bases)) return;
    for (std::size_t i = 0; const auto second = enumerator_.base(1, i); ++i) {
        for (std::size_t j = 0; j < i; ++j)
            shelves_[2].waiting.push_back({*enumerator_.base(1, j), *second});
    }
}

std::vector<Term> Recursion::sample_calls() {
    std::vector<Term> calls = tester_.probes();
    ClauseEnumerator first(state_, calls);
    std::vector<Term> middles;
    std::vector<Term> together;
    for (std::size_t goals = 1; goals <= sampling_goals; ++goals) {
        for (std::size_t i = 0; i < sampling_steps; ++i) {
            const auto clause = first.step(goals, i);
            if (!clause) break;
            const auto chains = tester_.calls_of({&*clause, 1});
            if (!chains.empty() && goals < sampling_goals) together.push_back(*clause);
            for (const auto& chain : chains) {
                const auto end = chain.end() - static_cast<int>(std::min(chain.size(), last_calls));
                middles.insert(middles.end(), chain.begin(), end);
                calls.insert(calls.end(), end, chain.end());
            }
        }
    }
    for (const auto& chain : tester_.calls_of(together))
        middles.insert(middles.end(), chain.begin(), chain.end());
    middles.insert(middles.end(), state_.unlabelled.atoms.begin(), state_.unlabelled.atoms.end());

    // Calls that give the same inputs are the same to a stem.
    std::vector<Term> sample;
    tsl::robin_set<std::size_t> seen;
    const auto take = [&](std::span<const Term> atoms, std::size_t most) {
        for (std::size_t i = 0; i < atoms.size() && sample.size() < most; ++i) {
            bool novel = false;
            for (const Language& language : state_.languages) {
                for (const Head& head : language.heads()) {
                    const auto row = row_of(head, head.inputs, atoms[i]);
                    if (row &&
                        seen.insert(logic::mix(head.goal.hash(), Term::list(*row).hash())).second)
                        novel = true;
                }
            }
            if (novel) sample.push_back(atoms[i]);
        }
    };
    take(calls, sampled_calls / 2);
    take(middles, sampled_calls);
    return sample;
}

std::size_t Recursion::most_clauses() const {
    const Settings& settings = state_.session.settings;
    return std::min(settings.clauses.value_or(max_worlds),
                    settings.recursive_clauses.value_or(max_worlds));
}

Recursion::Bases* Recursion::bases(std::size_t goals, std::size_t number) {
    Shelf& shelf = shelves_[goals];
    while (shelf.batches.size() <= number) {
        while (shelf.waiting.size() < max_worlds) {
            const auto clause = enumerator_.base(goals, shelf.next);
            if (!clause) break;
            ++shelf.next;
            shelf.waiting.push_back({*clause});
        }
        if (shelf.waiting.empty()) return nullptr;
        Bases& fresh = shelf.batches.emplace_back();
        for (; !shelf.waiting.empty() && fresh.batch.prices.size() < max_worlds;
             shelf.waiting.pop_front()) {
            fresh.batch.add(shelf.waiting.front(), state_);
        }
        fresh.alone = tester_.results(fresh.batch);
    }
    return &shelf.batches[number];
}

bool Recursion::seek_step(std::size_t goals) {
    Steps& steps = steps_[goals];
    if (!enumerator_.prepare_step(goals, steps.next)) return true;
    const auto clause = enumerator_.step(goals, steps.next);
    if (!clause || state_.effort.is_over()) return false;
    ++steps.next;
    state_.effort.spend(step_compile_work);
    const CompiledClause compiled(*clause, state_.relations);
    if (tester_.recurs({&compiled, 1})) steps.clauses.push_back(*clause);
    return true;
}

void Recursion::advance(std::size_t work) {
    Effort& effort = state_.effort;
    for (const std::size_t last = effort.spent() + work;
         !finished_ && effort.spent() < last && !effort.is_over();) {
        const std::size_t before = effort.spent();
        const bool is_due = open_.empty() || pairing_share * growing_work_ < pairing_work_;
        if (is_due && (growth_ || start_growth())) {
            grow();
            growing_work_ += effort.spent() - before;
        } else if (open_.empty()) {
            finished_ = true;
        } else {
            // Cells share the work, and one that is a goal larger gets half as much.
            const auto cell = std::ranges::min_element(open_, {}, [](const Cell& open) {
                return open.work << (open.step_goals + open.base_goals);
            });
            const bool more = pair(*cell);
            cell->work += effort.spent() - before;
            pairing_work_ += effort.spent() - before;
            if (is_due)
                growing_work_ = pairing_work_ / pairing_share + step_compile_work * max_worlds;
            if (!more) finish(*cell);
        }
    }
}

bool Recursion::pair(Cell& cell) {
    const Incumbent& best = state_.best;
    const std::size_t least = cell.step_goals + (cell.base_goals > 1 ? cell.base_goals + 1 : 1);
    const double price = state_.objective.least_price(least);
    if (most_clauses() < 2 ||
        (price >= best.exact_bound() && state_.objective.least_cost(price, 0, 0) >= best.bound())) {
        return false;
    }
    const std::vector<Term>& steps = steps_[cell.step_goals].clauses;
    if (cell.step == steps.size()) return seek_step(cell.step_goals);
    state_.effort.spend(step_compile_work);
    const CompiledClause compiled(steps[cell.step], state_.relations);
    for (bool known = true; known; ++cell.batch) {
        // Making a batch is work enough for one turn.
        known = cell.batch < shelves_[cell.base_goals].batches.size();
        Bases* next = bases(cell.base_goals, cell.batch);
        if (next == nullptr) {
            ++cell.step;
            return std::exchange(cell.batch, 0) > 0;
        }
        sow(tester_.run(next->batch, {&compiled, 1}, next->alone));
    }
    return true;
}

void Recursion::finish(Cell cell) {
    const std::size_t steps = cell.step_goals;
    const std::size_t goals = cell.base_goals;
    std::erase_if(open_, [&](const Cell& open) {
        return open.step_goals == steps && open.base_goals == goals;
    });
    done_.emplace(steps, goals);
    if (cell.step > 0) longest_step_ = std::max(longest_step_, steps);
    const std::size_t most = state_.room.length;
    if (steps < std::min(most + 1, max_goals) &&
        (goals == 1 || done_.contains({steps + 1, goals - 1})))
        open_.push_back({steps + 1, goals});
    if (goals < most && (steps == 1 || done_.contains({steps - 1, goals + 1})))
        open_.push_back({steps, goals + 1});
}

void Recursion::tune_best() {
    const Incumbent& best = state_.best;
    if (tuned_changes_ != best.changes() && has_thresholds(best.best().clauses, state_) &&
        !has_inventions(best.best().clauses)) {
        tune(best.best().clauses, tester_, state_);
    }
    tuned_changes_ = best.changes();
}

void Recursion::sow(std::vector<Seed> seeds) {
    tune_best();
    for (Seed& seed : seeds) {
        if (seed.merit > tuned_merits_[seed.price] && has_thresholds(seed.clauses, state_)) {
            tuned_merits_[seed.price] = seed.merit;
            tune(seed.clauses, tester_, state_);
        }
        if (seed.clauses.size() >= most_clauses()) continue;
        std::vector<Sown>& alike = seeds_[seed.cover];
        if (alike.size() == seeds_of_a_cover && seed.price >= alike.back().price) continue;
        if (std::ranges::count(alike, seed.clauses, &Seed::clauses) > 0) continue;
        const auto place = std::ranges::upper_bound(alike, seed.price, {}, &Seed::price);
        alike.insert(place, {std::move(seed)});
        if (alike.size() > seeds_of_a_cover) alike.pop_back();
    }
}

/// Each seed takes clauses of one length after another. Next are those with which it would cost
/// least, counting a goal twice, since longer clauses are many times as many.
bool Recursion::start_growth() {
    std::vector<std::pair<double, Sown*>> waiting;
    for (auto& [cover, alike] : seeds_) {
        for (Sown& seed : alike) {
            if (seed.grown_to < longest_step_)
                waiting.emplace_back(
                    seed.price + static_cast<double>(2 * seed.grown_to) - seed.merit, &seed);
        }
    }
    state_.effort.spend(4 * waiting.size() + seeds_.size());
    if (waiting.empty()) return false;
    std::ranges::stable_sort(waiting, {}, [](const auto& pair) { return pair.first; });
    const std::size_t goals = waiting.front().second->grown_to + 1;
    std::vector<Seed> chosen;
    for (const auto& pair : waiting) {
        if (pair.second->grown_to + 1 != goals || chosen.size() == seeds_at_once) continue;
        pair.second->grown_to = goals;
        chosen.push_back(*pair.second);
    }
    growth_ = Growth{.goals = goals};
    for (const Seed& seed : chosen) {
        growth_->batch.add(seed.clauses, state_);
        add_bases(seed, goals);
    }
    growth_->alone = tester_.results(growth_->batch);
    return true;
}

void Recursion::add_bases(const Seed& seed, std::size_t goals) {
    std::vector<CompiledClause> compiled;
    for (const Term clause : seed.clauses) compiled.emplace_back(clause, state_.relations);
    for (Bases& more : shelves_[goals].batches) {
        if (state_.effort.is_over()) return;
        ProgramTester::Results baseline(more.alone.size());
        for (std::size_t i = 0; i < baseline.size(); ++i)
            baseline[i] = ((seed.cover >> i) & 1U) != 0 ? every_world : 0;
        sow(tester_.run(more.batch, compiled, baseline));
    }
}

void Recursion::grow() {
    Growth& growth = *growth_;
    const std::vector<Term>& clauses = steps_[growth.goals].clauses;
    if (growth.next == clauses.size()) return growth_.reset();
    state_.effort.spend(step_compile_work);
    const CompiledClause compiled(clauses[growth.next++], state_.relations);
    sow(tester_.run(growth.batch, {&compiled, 1}, growth.alone));
}

}  // namespace tacit::ilp
