#include "ilp/program_scorer.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "ilp/atoms.hpp"
#include "ilp/enumerate.hpp"
#include "logic/clause.hpp"

namespace tacit::ilp {
namespace {

/// An error costs about as much as three literals. With no negatives a miss costs more, since
/// covering it also enlarges the model.
constexpr double error_bits = 16;
constexpr double lone_miss_bits = 32;
constexpr double constant_bits = 4;
/// A head such as `p(X, X)` is cheap to write, but a guess unless a positive has its form.
constexpr double unseen_head_bits = 14;
/// Of two programs otherwise equal, the one that needs no table is better.
constexpr double loop_bits = 0.5;

constexpr std::size_t max_unlabelled = 2'000;
constexpr std::size_t probing_examples = 8;
/// What it costs to set up a trial, in table look-ups.
constexpr std::size_t trial_work = 100;
/// Good programs are tried on every example, which must not use up the search of a large problem.
constexpr std::size_t most_charged = 4'000;

std::vector<Term> shuffled(std::span<const Term> atoms, std::uint64_t seed) {
    std::vector<Term> order(atoms.begin(), atoms.end());
    std::ranges::stable_sort(order, {}, [&](Term atom) { return logic::mix(seed, atom.hash()); });
    return order;
}

/// How many steps of recursion it might take to use up the term.
double extent(Term term) {
    double steps = 0;
    for (; term.arity() > 0; term = term.args().back()) {
        for (const Term arg : term.args().first(term.arity() - 1)) steps += extent(arg);
        ++steps;
    }
    return steps + (term.kind() == Term::Kind::integer ? std::abs(term.as_real()) : 0);
}

double argument_bits(Term term, double variable_bits) {
    if (term.is_variable()) return variable_bits;
    if (term.is_ground()) return constant_bits;
    double bits = 0;
    for (const Term arg : term.args()) bits += argument_bits(arg, variable_bits);
    return bits;
}

Tabling model_of(const Program& program, TablingLimits limits) {
    return Tabling({program.begin(), program.end()}, limits);
}

}  // namespace

double bits_of(const Program& program) {
    return std::accumulate(program.begin(), program.end(), 0.0,
                           [](double bits, const Part* part) { return bits + part->bits; });
}

Unlabelled draw_atoms(std::span<const Target> targets, std::span<const Term> examples,
                      Database& database, std::uint64_t seed) {
    std::vector<Term> atoms;
    double population = 0;
    for (const Target& target : targets) {
        const auto instances = instances_of(target.head, examples);
        if (instances.empty()) continue;
        const Sample sample = draw_instances(target, instances, database, seed);
        population += sample.weight * static_cast<double>(sample.rows.size());
        for (const Bindings& row : sample.rows) {
            atoms.push_back(substitute(target.head.goal, [&](std::size_t i) { return row[i]; }));
        }
    }
    if (atoms.empty()) return {};
    atoms = shuffled(atoms, seed);
    atoms.resize(std::min(atoms.size(), max_unlabelled));
    return {atoms, population / static_cast<double>(atoms.size())};
}

ProgramScorer::ProgramScorer(std::span<const Target> targets, std::span<const Term> positives,
                             std::span<const Term> negatives, const Session& session)
    : settings_(session.settings),
      positives_(static_cast<double>(positives.size())),
      positives_only_(negatives.empty()),
      error_bits_(positives_only_ ? lone_miss_bits : error_bits),
      floor_(positives_only_ ? positives_ * std::log2(positives_) : 0),
      limits_{.work = 500'000, .height = 200} {
    const auto good = shuffled(positives, session.seed);
    const auto bad = shuffled(negatives, session.seed);
    for (std::size_t i = 0; i < std::max(good.size(), bad.size()); ++i) {
        if (i < good.size()) examples_.push_back({good[i], true});
        if (i < bad.size()) examples_.push_back({bad[i], false});
    }
    for (const Example& example : examples_) {
        const double steps = std::min(2 * extent(example.atom), 2'000.0);
        limits_.height = std::max(limits_.height, static_cast<std::size_t>(steps));
    }

    std::set<Term> predicates;
    for (const Target& target : targets) {
        for (const Mode& mode : target.body) predicates.insert(indicator_of(mode.goal));
    }
    goal_bits_ = std::log2(static_cast<double>(predicates.size() + 1));
    if (positives_only_)
        unlabelled_ = draw_atoms(targets, positives, session.database, session.seed);
}

double ProgramScorer::clause_bits(Term clause) const {
    const double variable_bits =
        std::log2(std::max(2.0, static_cast<double>(variables_of(clause).size())));
    const Term head = head_of(clause);
    double bits = 1 + constant_bits *
                          static_cast<double>(std::ranges::count_if(head.args(), &Term::is_ground));
    for (const Term goal : body_of(clause)) bits += goal_bits_ + argument_bits(goal, variable_bits);
    if (std::ranges::none_of(examples_,
                             [&, shape = Mode{.goal = head, .locals = variables_of(clause).size()}](
                                 const Example& example) {
                                 return example.positive && match_head(shape, example.atom);
                             })) {
        bits += unseen_head_bits;
    }
    // No negative can show such a clause to be wrong, and it explains nothing.
    return bits + (positives_only_ && ignores_an_argument(clause) ? lone_miss_bits : 0);
}

double ProgramScorer::length(const Program& program, double bound) {
    const double bits = bits_of(program);
    Tabling model = model_of(program, limits_);
    double total = hopeless;
    try {
        total = bits + data_bits(model, bound - bits, true);
        if (total < bound && model.has_looped()) total += loop_bits;
    } catch (const Unprovable&) {
        total = hopeless;
    }
    charge(model);
    return total;
}

double ProgramScorer::exact_length(const Program& program) {
    Tabling model = model_of(program, {});
    try {
        return bits_of(program) + data_bits(model, hopeless, false);
    } catch (const Unprovable&) {
        return hopeless;
    }
}

double ProgramScorer::data_bits(Tabling& model, double allowance, bool strict) const {
    const double affordable = (allowance - floor_) / error_bits_;
    const double rate = std::min(affordable / static_cast<double>(examples_.size()), 1.0);
    double seen = 0;
    double hits = 0;
    double misses = 0;
    double leaks = 0;
    for (const auto& [atom, positive] : examples_) {
        if (model.entails(atom)) {
            ++(positive ? hits : leaks);
        } else if (positive) {
            ++misses;
        }
        if (!strict) continue;
        // A race: errors well above the rate that can be afforded will not be made up for.
        const double expected = rate * ++seen;
        const double tolerated = std::min(affordable, expected + 2 * std::sqrt(expected) + 1);
        if (misses + leaks >= tolerated || (hits == 0 && misses > 5)) return hopeless;
    }
    if (strict && !is_acceptable(hits, leaks)) return hopeless;
    const double errors = error_bits_ * (misses + leaks);
    return errors + (positives_only_ ? size_bits(model, allowance - errors) : 0);
}

double ProgramScorer::size_bits(Tabling& model, double allowance) const {
    const double most = std::exp2(allowance / positives_);
    double size = positives_;
    for (const Term atom : unlabelled_.atoms) {
        if (model.entails(atom) && (size += unlabelled_.weight) > most) return hopeless;
    }
    return positives_ * std::log2(size);
}

bool ProgramScorer::is_acceptable(double hits, double leaks) const {
    return hits >= static_cast<double>(settings_.min_positives.value_or(1)) &&
           !(settings_.max_negatives && leaks > static_cast<double>(*settings_.max_negatives)) &&
           hits >= settings_.min_accuracy.value_or(0) * (hits + leaks);
}

std::vector<Term> ProgramScorer::missed(const Program& program) const {
    Tabling model = model_of(program, limits_);
    std::vector<Term> atoms;
    try {
        for (const auto& [atom, positive] : examples_) {
            if (positive && !model.entails(atom)) atoms.push_back(atom);
            if (atoms.size() == 2 * probing_examples) break;
        }
    } catch (const Unprovable&) {
        atoms.clear();
    }
    return atoms;
}

bool ProgramScorer::entails_any(const Program& program, std::span<const Term> atoms) {
    Tabling model = model_of(program, limits_);
    bool any = false;
    try {
        any = std::ranges::any_of(atoms, [&](Term atom) { return model.entails(atom); });
    } catch (const Unprovable&) {
        any = false;
    }
    charge(model);
    return any;
}

void ProgramScorer::charge(const Tabling& model) {
    work_ += trial_work + std::min(model.work(), most_charged + model.work() / 16);
}

std::vector<Term> ProgramScorer::calls_of(const Part& recursive) {
    Tabling model({&recursive}, limits_);
    const std::size_t probes = std::min(examples_.size(), probing_examples);
    std::vector<Term> calls;
    try {
        for (const Example& example : std::span(examples_).first(probes))
            (void)model.entails(example.atom);
        calls = model.calls();
    } catch (const Unprovable&) {
        calls.clear();
    }
    work_ += trial_work + model.work();
    if (!model.has_recurred()) calls.clear();
    return calls;
}

std::size_t ProgramScorer::behaviour(const Part& base, Term call) {
    ++work_;
    const auto [known, added] =
        behaviours_.try_emplace(logic::mix(base.term().hash(), call.hash()));
    if (!added) return known->second;
    Tabling model({&base}, limits_);
    std::size_t hash = 0;
    try {
        for (const Term answer : model.answers(call)) hash += answer.hash();
    } catch (const Unprovable&) {
        hash = 0;
    }
    work_ += trial_work + model.work();
    return known.value() = hash;
}

}  // namespace tacit::ilp
