#include "ilp/recursion/program_tester.hpp"

#include <algorithm>
#include <cmath>

#include "ilp/top_down/proofs.hpp"
#include "logic/clause.hpp"

namespace tacit::ilp {
namespace {

/// The first examples are so many of each sign. A program is dropped once it has missed `patience`
/// of their positives before entailing one, or entails `leeway` negatives more than half its
/// positives.
constexpr std::size_t probes_of_a_sign = 12;
constexpr std::size_t patience = 6;
constexpr std::size_t leeway = 3;
/// After them, it is dropped when its errors are so many deviations above what it can afford.
constexpr double deviations = 1.5;

constexpr std::size_t question_work = 200'000;
constexpr std::size_t least_height = 200;
constexpr double most_height = 2'000;
constexpr std::size_t spare_extent = 4;
/// About how many look-ups it takes to set up a tester.
constexpr std::size_t race_work = 60;

double magnitude(Term term) {
    double most = term.kind() == Term::Kind::integer ? std::abs(term.as_real()) : 0;
    for (; term.arity() > 0; term = term.args().back()) {
        for (const Term arg : term.args().first(term.arity() - 1))
            most = std::max(most, magnitude(arg));
    }
    return std::max(most, term.kind() == Term::Kind::integer ? std::abs(term.as_real()) : 0);
}

/// Whether the heads have outputs, and no two positives differ only in those.
bool is_functional(const SearchState& state) {
    for (const Language& language : state.languages) {
        for (const Head& head : language.heads()) {
            if (head.inputs == head.types.size()) return false;
            std::unordered_map<Term, Term> atom_of;
            for (const Term atom : state.positives) {
                const auto row = row_of(head, head.inputs, atom);
                if (row && atom_of.try_emplace(Term::list(*row), atom).first->second != atom)
                    return false;
            }
        }
    }
    return true;
}

/// The smallest few come first.
std::vector<std::size_t> running_order(std::span<const Term> atoms) {
    std::vector<std::pair<std::size_t, std::size_t>> sizes;
    for (const Term atom : atoms) sizes.emplace_back(extent(atom), sizes.size());
    std::ranges::sort(sizes);
    for (std::size_t i = probes_of_a_sign; i < sizes.size(); ++i)
        sizes[i].first = sizes.back().first;
    std::ranges::sort(sizes);
    std::vector<std::size_t> order;
    for (const auto& size : sizes) order.push_back(size.second);
    return order;
}

template <typename Visit>
void for_each_world(Worlds worlds, const Visit& visit) {
    for (; worlds != 0; worlds &= worlds - 1)
        visit(static_cast<std::size_t>(std::countr_zero(worlds)));
}

}  // namespace

TablingLimits limits_of(const SearchState& state) {
    TablingLimits limits{question_work, least_height, 0, is_functional(state)};
    for (const auto* atoms : {&state.positives, &state.negatives}) {
        for (const Term atom : *atoms) {
            const std::size_t parts = extent(atom);
            const double steps = 2 * (static_cast<double>(parts) + magnitude(atom));
            limits.height =
                std::max(limits.height, static_cast<std::size_t>(std::min(steps, most_height)));
            limits.extent = std::max(limits.extent, 2 * parts + spare_extent);
        }
    }
    return limits;
}

void ProgramBatch::add(std::span<const Term> program, SearchState& state) {
    for (const Term clause : program)
        programs.add(clause, Worlds{1} << clauses.size(), state.relations);
    clauses.emplace_back(program.begin(), program.end());
    prices.push_back(state.objective.price(program));
}

struct ProgramTester::Contender {
    void note_error(const Example& example) {
        ++(example.positive ? misses : leaks);
        (example.positive ? missed : leaked) += example.weight;
    }

    double price;
    std::size_t hits;
    std::size_t misses;
    std::size_t leaks;
    /// Their weights.
    double missed;
    double leaked;
    /// Of the first positives that the baseline misses: those that it does too.
    std::size_t chances;
    std::uint64_t cover;
};

ProgramTester::ProgramTester(SearchState& state) : state_(state), model_(limits_of(state)) {
    const auto good = running_order(state.positives);
    const auto bad = running_order(state.negatives);
    for (std::size_t i = 0; i < std::max(good.size(), bad.size()); ++i) {
        if (i < good.size())
            examples_.push_back(
                {state.positives[good[i]], true, state.objective.positives()[good[i]]});
        if (i < bad.size())
            examples_.push_back(
                {state.negatives[bad[i]], false, state.objective.negatives()[bad[i]]});
        if (i < probes_of_a_sign) probes_ = examples_.size();
    }
    // The rest keep the order in which they were shuffled, so the signs are as common throughout.
    const auto rank = [](const Example& example) { return logic::mix(example.atom.hash(), 1); };
    if (!bad.empty()) std::ranges::stable_sort(std::span(examples_).subspan(probes_), {}, rank);
    for (const Term atom : state.unlabelled.atoms) examples_.push_back({atom, false});
}

std::vector<Term> ProgramTester::probes() const {
    std::vector<Term> atoms;
    for (const Example& example : std::span(examples_).first(probes_))
        atoms.push_back(example.atom);
    return atoms;
}

bool ProgramTester::recurs(std::span<const CompiledClause> clauses) {
    model_.load(none_, 1, clauses);
    for (std::size_t i = 0; i < probes_ && model_.alive() != 0 && !model_.has_recurred(); ++i) {
        if (examples_[i].positive) (void)model_.entails(examples_[i].atom);
    }
    state_.effort.spend(race_work + model_.take_work());
    return model_.alive() != 0 && model_.has_recurred();
}

std::vector<std::vector<Term>> ProgramTester::calls_of(std::span<const Term> clauses) {
    std::vector<CompiledClause> compiled;
    for (const Term clause : clauses) compiled.emplace_back(clause, state_.relations);
    std::vector<std::vector<Term>> calls;
    for (std::size_t i = 0; i < probes_ && calls.size() < 2 * patience; ++i) {
        model_.load(none_, 1, compiled);
        (void)model_.entails(examples_[i].atom);
        state_.effort.spend(race_work + model_.take_work());
        if (model_.alive() == 0) return {};
        calls.push_back(model_.calls());
    }
    return calls;
}

ProgramTester::Results ProgramTester::results(ProgramBatch& batch) {
    model_.load(batch.programs, batch.all());
    Results entailing(probes_);
    for (std::size_t i = 0; i < probes_; ++i) {
        if (examples_[i].positive) entailing[i] = model_.entails(examples_[i].atom);
    }
    state_.effort.spend(race_work + model_.take_work());
    return entailing;
}

bool ProgramTester::could_win(const Contender& contender, std::size_t seen) const {
    const Incumbent& best = state_.best;
    const Objective& objective = state_.objective;
    const double errors = contender.missed + contender.leaked;
    if (errors == 0 && contender.price < best.exact_bound()) return true;
    if (objective.least_cost(contender.price, contender.missed, contender.leaked) >= best.bound())
        return false;
    if (state_.negatives.empty()) return true;
    // The first examples have as many of each sign, so they may be harder than the rest.
    const double rate =
        (best.bound() - contender.price) /
        static_cast<double>(2 * std::min(state_.positives.size(), examples_.size() / 2));
    const double expected = rate * static_cast<double>(seen);
    const double unit =
        std::max(objective.positives().heaviest(), objective.negatives().heaviest());
    return errors < expected + deviations * std::sqrt(expected * unit) + unit;
}

bool ProgramTester::is_acceptable(const Contender& contender) const {
    return ilp::is_acceptable(state_.session.settings, state_.positives.size() - contender.misses,
                              state_.negatives.empty() ? 0 : contender.leaks);
}

std::vector<std::optional<Hypothesis>> ProgramTester::measure(ProgramBatch& batch) {
    std::array<Contender, max_worlds> contenders{};
    state_.session.spending->hypotheses += batch.clauses.size();
    model_.load(batch.programs, batch.all());
    for (const Example& example : examples_) {
        const Worlds entailing = model_.entails(example.atom);
        for_each_world(batch.all() & (example.positive ? ~entailing : entailing),
                       [&](std::size_t world) { contenders[world].note_error(example); });
        state_.effort.spend(model_.take_work());
        if (state_.effort.is_over()) model_.drop(every_world);
    }
    std::vector<std::optional<Hypothesis>> measured(batch.clauses.size());
    for_each_world(model_.alive(), [&](std::size_t world) {
        const Contender& contender = contenders[world];
        if (is_acceptable(contender))
            measured[world] = {batch.clauses[world], contender.missed, contender.leaked};
    });
    return measured;
}

std::vector<Seed> ProgramTester::run(ProgramBatch& batch, std::span<const CompiledClause> added,
                                     const Results& baseline) {
    const auto program_of = [&](std::size_t world) {
        std::vector<Term> clauses = batch.clauses[world];
        for (const CompiledClause& clause : added) clauses.push_back(clause.term());
        std::ranges::stable_sort(clauses, {}, [](Term clause) {
            return std::pair(is_recursive(clause), body_of(clause).size());
        });
        return clauses;
    };
    double added_price = 0;
    for (const CompiledClause& clause : added)
        added_price += state_.objective.price(std::array{clause.term()});
    state_.session.spending->hypotheses += batch.clauses.size();
    std::array<Contender, max_worlds> contenders{};
    model_.load(batch.programs, batch.all(), added);
    const auto drop_if = [&](Worlds worlds, const auto& is_out) {
        state_.effort.spend(std::popcount(worlds) / 4);
        for_each_world(worlds & model_.alive(), [&](std::size_t world) {
            if (is_out(contenders[world], world)) model_.drop(Worlds{1} << world);
        });
    };
    drop_if(batch.all(), [&](Contender& contender, std::size_t world) {
        contender.price = batch.prices[world] + added_price;
        return !could_win(contender, 0);
    });

    Worlds gained = 0;
    for (std::size_t i = 0; i < probes_ && model_.alive() != 0; ++i) {
        const Worlds entailing = model_.entails(examples_[i].atom);
        const bool positive = examples_[i].positive;
        if (positive) gained |= entailing & ~baseline[i];
        drop_if(entailing, [&](Contender& contender, std::size_t) {
            contender.cover |= std::uint64_t{1} << i;
            if (positive) {
                ++contender.hits;
            } else {
                contender.note_error(examples_[i]);
            }
            return contender.leaks >= leeway + contender.hits / 2;
        });
        drop_if(positive ? ~entailing : 0, [&](Contender& contender, std::size_t world) {
            contender.note_error(examples_[i]);
            return ((gained >> world) & 1U) == 0 && ++contender.chances >= patience;
        });
    }
    model_.drop(~gained);

    std::vector<Seed> seeds;
    drop_if(every_world, [&](const Contender& contender, std::size_t world) {
        const int merit = static_cast<int>(contender.hits) - 2 * static_cast<int>(contender.leaks);
        if (merit > 0)
            seeds.push_back({program_of(world), contender.price, contender.cover, merit});
        return !could_win(contender, probes_);
    });
    state_.effort.spend(race_work * (1 + seeds.size()));
    for (std::size_t i = probes_; i < examples_.size() && model_.alive() != 0; ++i) {
        const Worlds entailing = model_.entails(examples_[i].atom);
        const bool positive = examples_[i].positive;
        drop_if(positive ? ~entailing : entailing, [&](Contender& contender, std::size_t) {
            contender.note_error(examples_[i]);
            return !could_win(contender, i + 1);
        });
        state_.effort.spend(model_.take_work());
        if (state_.effort.is_over()) return seeds;
    }
    state_.effort.spend(model_.take_work());
    for_each_world(model_.alive(), [&](std::size_t world) {
        const Contender& contender = contenders[world];
        if (!state_.effort.is_over() && is_acceptable(contender))
            state_.best.offer({program_of(world), contender.missed, contender.leaked});
    });
    return seeds;
}

}  // namespace tacit::ilp
