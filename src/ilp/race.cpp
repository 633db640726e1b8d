#include "ilp/race.hpp"

#include <algorithm>
#include <cmath>

#include "ilp/proofs.hpp"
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
/// About how many look-ups it takes to set up a race.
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
bool is_functional(const Inquiry& inquiry) {
    for (const Language& language : inquiry.languages) {
        for (const Head& head : language.heads()) {
            if (head.inputs == head.types.size()) return false;
            std::unordered_map<Term, Term> atom_of;
            for (const Term atom : inquiry.positives) {
                const auto row = row_of(head, head.inputs, atom);
                if (row && atom_of.try_emplace(Term::list(*row), atom).first->second != atom)
                    return false;
            }
        }
    }
    return true;
}

/// A recursion may take a step for each part of an example, or count through a number in it.
TablingLimits limits_of(const Inquiry& inquiry) {
    TablingLimits limits{question_work, least_height, 0, is_functional(inquiry)};
    for (const auto* atoms : {&inquiry.positives, &inquiry.negatives}) {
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

/// The smallest few come first.
std::vector<Term> running_order(std::vector<Term> atoms) {
    std::vector<std::pair<std::size_t, std::size_t>> sizes;
    for (const Term atom : atoms) sizes.emplace_back(extent(atom), sizes.size());
    std::ranges::sort(sizes);
    for (std::size_t i = probes_of_a_sign; i < sizes.size(); ++i)
        sizes[i].first = sizes.back().first;
    std::ranges::sort(sizes);
    std::vector<Term> order;
    for (const auto& size : sizes) order.push_back(atoms[size.second]);
    return order;
}

template <typename Visit>
void for_each_world(Worlds worlds, const Visit& visit) {
    for (; worlds != 0; worlds &= worlds - 1)
        visit(static_cast<std::size_t>(std::countr_zero(worlds)));
}

}  // namespace

void Heat::add(std::span<const Term> program, Relations& relations) {
    for (const Term clause : program) programs.add(clause, Worlds{1} << clauses.size(), relations);
    clauses.emplace_back(program.begin(), program.end());
    sizes.push_back(size_of(program));
}

struct Race::Runner {
    std::size_t size;
    std::size_t hits;
    std::size_t misses;
    std::size_t leaks;
    /// Of the first positives that the baseline misses: those that it does too.
    std::size_t chances;
    std::uint64_t cover;
};

Race::Race(Inquiry& inquiry) : inquiry_(inquiry), model_(limits_of(inquiry)) {
    const auto good = running_order(inquiry.positives);
    const auto bad = running_order(inquiry.negatives);
    for (std::size_t i = 0; i < std::max(good.size(), bad.size()); ++i) {
        if (i < good.size()) examples_.push_back({good[i], true});
        if (i < bad.size()) examples_.push_back({bad[i], false});
        if (i < probes_of_a_sign) probes_ = examples_.size();
    }
    // The rest keep the order in which they were shuffled, so the signs are as common throughout.
    const auto rank = [](const Example& example) { return logic::mix(example.atom.hash(), 1); };
    if (!bad.empty()) std::ranges::stable_sort(std::span(examples_).subspan(probes_), {}, rank);
    for (const Term atom : inquiry.unlabelled.atoms) examples_.push_back({atom, false});
}

std::vector<Term> Race::probes() const {
    std::vector<Term> atoms;
    for (const Example& example : std::span(examples_).first(probes_))
        atoms.push_back(example.atom);
    return atoms;
}

bool Race::recurs(std::span<const CompiledClause> clauses) {
    model_.load(none_, 1, clauses);
    for (std::size_t i = 0; i < probes_ && model_.alive() != 0 && !model_.has_recurred(); ++i) {
        if (examples_[i].positive) (void)model_.entails(examples_[i].atom);
    }
    inquiry_.effort.spend(race_work + model_.take_work());
    return model_.alive() != 0 && model_.has_recurred();
}

std::vector<std::vector<Term>> Race::calls_of(std::span<const Term> clauses) {
    std::vector<CompiledClause> compiled;
    for (const Term clause : clauses) compiled.emplace_back(clause, inquiry_.relations);
    std::vector<std::vector<Term>> calls;
    for (std::size_t i = 0; i < probes_ && calls.size() < 2 * patience; ++i) {
        model_.load(none_, 1, compiled);
        (void)model_.entails(examples_[i].atom);
        inquiry_.effort.spend(race_work + model_.take_work());
        if (model_.alive() == 0) return {};
        calls.push_back(model_.calls());
    }
    return calls;
}

Race::Results Race::results(Heat& heat) {
    model_.load(heat.programs, heat.all());
    Results entailing(probes_);
    for (std::size_t i = 0; i < probes_; ++i) {
        if (examples_[i].positive) entailing[i] = model_.entails(examples_[i].atom);
    }
    inquiry_.effort.spend(race_work + model_.take_work());
    return entailing;
}

bool Race::could_win(const Runner& runner, std::size_t seen) const {
    const Incumbent& best = inquiry_.best;
    const auto errors = static_cast<double>(runner.misses + runner.leaks);
    if (errors == 0 && runner.size <= best.longest_exact()) return true;
    if (best.cost(runner.size, runner.misses, runner.leaks) >= best.bound()) return false;
    if (inquiry_.negatives.empty()) return true;
    // The first examples have as many of each sign, so they may be harder than the rest.
    const double rate =
        (best.bound() - static_cast<double>(runner.size)) /
        static_cast<double>(2 * std::min(inquiry_.positives.size(), examples_.size() / 2));
    const double expected = rate * static_cast<double>(seen);
    return errors < expected + deviations * std::sqrt(expected) + 1;
}

std::vector<Seed> Race::run(Heat& heat, std::span<const CompiledClause> added,
                            const Results& baseline) {
    const auto program_of = [&](std::size_t world) {
        std::vector<Term> clauses = heat.clauses[world];
        for (const CompiledClause& clause : added) clauses.push_back(clause.term());
        std::ranges::stable_sort(clauses, {}, [](Term clause) {
            return std::pair(is_recursive(clause), body_of(clause).size());
        });
        return clauses;
    };
    std::size_t added_size = 0;
    for (const CompiledClause& clause : added) added_size += 1 + body_of(clause.term()).size();
    std::array<Runner, max_worlds> runners{};
    model_.load(heat.programs, heat.all(), added);
    const auto drop_if = [&](Worlds worlds, const auto& is_out) {
        inquiry_.effort.spend(std::popcount(worlds) / 4);
        for_each_world(worlds & model_.alive(), [&](std::size_t world) {
            if (is_out(runners[world], world)) model_.drop(Worlds{1} << world);
        });
    };
    drop_if(heat.all(), [&](Runner& runner, std::size_t world) {
        runner.size = heat.sizes[world] + added_size;
        return !could_win(runner, 0);
    });

    Worlds gained = 0;
    for (std::size_t i = 0; i < probes_ && model_.alive() != 0; ++i) {
        const Worlds entailing = model_.entails(examples_[i].atom);
        const bool positive = examples_[i].positive;
        if (positive) gained |= entailing & ~baseline[i];
        drop_if(entailing, [&](Runner& runner, std::size_t) {
            runner.cover |= std::uint64_t{1} << i;
            ++(positive ? runner.hits : runner.leaks);
            return runner.leaks >= leeway + runner.hits / 2;
        });
        drop_if(positive ? ~entailing : 0, [&](Runner& runner, std::size_t world) {
            ++runner.misses;
            return ((gained >> world) & 1U) == 0 && ++runner.chances >= patience;
        });
    }
    model_.drop(~gained);

    std::vector<Seed> seeds;
    drop_if(every_world, [&](const Runner& runner, std::size_t world) {
        const int merit = static_cast<int>(runner.hits) - 2 * static_cast<int>(runner.leaks);
        if (merit > 0) seeds.push_back({program_of(world), runner.size, runner.cover, merit});
        return !could_win(runner, probes_);
    });
    inquiry_.effort.spend(race_work * (1 + seeds.size()));
    for (std::size_t i = probes_; i < examples_.size() && model_.alive() != 0; ++i) {
        const Worlds entailing = model_.entails(examples_[i].atom);
        const bool positive = examples_[i].positive;
        drop_if(positive ? ~entailing : entailing, [&](Runner& runner, std::size_t) {
            ++(positive ? runner.misses : runner.leaks);
            return !could_win(runner, i + 1);
        });
        inquiry_.effort.spend(model_.take_work());
        if (inquiry_.effort.is_over()) return seeds;
    }
    inquiry_.effort.spend(model_.take_work());
    for_each_world(model_.alive(), [&](std::size_t world) {
        const Runner& runner = runners[world];
        const std::size_t leaks = inquiry_.negatives.empty() ? 0 : runner.leaks;
        if (!inquiry_.effort.is_over() &&
            is_acceptable(inquiry_.session.settings, inquiry_.positives.size() - runner.misses,
                          leaks))
            inquiry_.best.offer({program_of(world), runner.misses, runner.leaks});
    });
    return seeds;
}

}  // namespace tacit::ilp
