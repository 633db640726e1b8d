#include "ilp/induce/induce.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "ilp/core/folds.hpp"
#include "ilp/core/parallel.hpp"
#include "ilp/induce/invention.hpp"
#include "ilp/induce/layer.hpp"
#include "ilp/induce/subproblem.hpp"
#include "ilp/top_down/atoms.hpp"
#include "ilp/top_down/objective.hpp"
#include "logic/clause.hpp"

namespace tacit::ilp {
namespace {

using Clock = std::chrono::steady_clock;

std::vector<Term> examples_of(Term indicator, std::span<const Term> atoms) {
    std::vector<Term> examples;
    std::ranges::copy_if(atoms, back_inserter(examples), [&](Term atom) {
        return atom.is(indicator[0].name(), indicator[1].index());
    });
    return examples;
}

/// A background in which some targets are just their positive examples.
class Extensional final : public Prover {
public:
    Extensional(Prover& below, std::vector<Term> targets, std::span<const Term> positives)
        : below_(below), targets_(std::move(targets)), positives_(positives) {}

    std::optional<std::vector<Term>> facts(std::string_view name, std::size_t arity) override {
        for (const Term target : targets_) {
            if (name == target[0].name() && arity == target[1].index())
                return examples_of(target, positives_);
        }
        return below_.facts(name, arity);
    }

    Answers solve(Term goal, std::size_t limit) override { return below_.solve(goal, limit); }

private:
    Prover& below_;
    std::vector<Term> targets_;
    std::span<const Term> positives_;
};

std::string indicator_name(Term indicator) {
    return fmt::format("{}/{}", to_string(indicator[0]), indicator[1].index());
}

/// The layer's clauses, with what they cover of the examples.
Assessed assess(std::span<const Term> clauses, Layer& layer, std::span<const Term> positives,
                std::span<const Term> negatives) {
    Assessed assessed;
    Bits hits(positives.size());
    Bits leaks(negatives.size());
    for (const Term clause : clauses) {
        const Bits good = layer.covered(clause, positives);
        const Bits bad = layer.covered(clause, negatives);
        assessed.clauses.push_back({clause, good.count(), bad.count()});
        hits |= good;
        leaks |= bad;
    }
    assessed.training = {hits.count(), positives.size() - hits.count(), leaks.count(),
                         negatives.size() - leaks.count()};
    return assessed;
}

/// A theory learned from one set of examples, a predicate at a time.
class Learner {
public:
    /// `database` shows `background`, and may be shared with other learners.
    Learner(const Induction& problem, Prover& background, Database& database,
            const InduceOptions& options)
        : problem_(problem),
          options_(options),
          background_(background),
          database_(database),
          top_(&background) {
        const Schedule plan = schedule(problem.targets);
        warnings_ = plan.warnings;
        searches_ = plan.subproblems.size() + plan.circle.size();
        for (const Subproblem& subproblem : plan.subproblems) learn(subproblem);
        if (!plan.warnings.empty() || !plan.circle.empty())
            omissions_.insert("some clauses that call another target");
        if (plan.circle.empty()) return;
        const auto apart = merit();
        std::vector<Learned> separate = std::exchange(learned_, learn_together(plan.circle));
        if (merit() < apart) return;
        learned_ = std::move(separate);
        std::ranges::copy(plan.circle_warnings, back_inserter(warnings_));
    }

    [[nodiscard]] Confusion test(std::span<const Term> positives, std::span<const Term> negatives) {
        const std::vector<Term> all = clauses();
        Layer layer(background_, database_, {}, all);
        return assess(all, layer, positives, negatives).training;
    }

    [[nodiscard]] Ending ending() const {
        Ending last = timed_out_ ? Ending::time : Ending::exhausted;
        for (const Learned& learned : learned_) last = std::max(last, learned.solution.ending);
        return last;
    }

    Induced result() {
        Induced induced{theory(warnings_)};
        induced.ending = ending();
        induced.omissions = omissions();
        induced.standing = standing_of(induced);
        induced.runners_up = runners_up();
        const Spending spent = spending_;
        explain();
        induced.warnings = warnings();
        Clock::time_point found_at = start_;
        for (const Learned& learned : learned_)
            found_at = std::max(found_at, learned.solution.found_at);
        using Seconds = std::chrono::duration<double>;
        induced.statistics = {spent.hypotheses, spent.work, Seconds(Clock::now() - start_).count(),
                              Seconds(found_at - start_).count()};
        return induced;
    }

private:
    struct Learned {
        Subproblem subproblem;
        Solution solution;
        Prover* below;
    };

    [[nodiscard]] std::vector<Term> clauses() const {
        std::vector<Term> all;
        for (const Learned& learned : learned_)
            std::ranges::copy(learned.solution.clauses, back_inserter(all));
        return all;
    }

    Assessed theory(std::vector<std::string>& warnings) {
        const std::vector<Term> all = clauses();
        Layer layer(background_, database_, {}, all);
        Assessed assessed = assess(all, layer, problem_.positives, problem_.negatives);
        auto next = assessed.clauses.begin();
        for (const Learned& learned : learned_) {
            assessed.cost += learned.solution.cost;
            for (const Term clause : learned.solution.clauses) {
                next->invented = indicator_of(head_of(clause)) != learned.subproblem.indicator;
                next++->joined = !is_within(clause, problem_.settings);
            }
            for (const auto& [predicate, looping] : loops_of(learned, all, layer)) {
                if (looping == Layer::Looping::untabled) assessed.tabled.push_back(predicate);
                if (looping != Layer::Looping::always) continue;
                warnings.push_back(fmt::format(
                    "{} may not end on a goal that is false: the background leads one of its calls "
                    "back to itself, with ever more answers",
                    indicator_name(predicate)));
            }
        }
        return assessed;
    }

    /// How the target, and the recursive predicates invented for it, loop on the examples and on
    /// other instances of its heads.
    std::map<Term, Layer::Looping> loops_of(const Learned& learned, std::span<const Term> all,
                                            Layer& layer) {
        const Term target = learned.subproblem.indicator;
        std::map<Term, Layer::Looping> loops;
        if (callees_of(target, all).contains(target)) loops[target];
        for (const Term clause : learned.solution.clauses) {
            if (is_recursive(clause)) loops[indicator_of(head_of(clause))];
        }
        if (loops.empty()) return loops;
        std::vector<Term> atoms = examples_of(target, problem_.positives);
        std::ranges::copy(examples_of(target, problem_.negatives), back_inserter(atoms));
        const auto others = draw_atoms(learned.subproblem.heads, atoms, database_, options_.seed);
        std::ranges::copy(others.atoms, back_inserter(atoms));
        for (auto& [predicate, looping] : loops) {
            for (Term& atom : atoms) atom = renamed(atom, atom, predicate[0].name());
            looping = layer.loops_on(atoms, atoms.size() - others.atoms.size());
        }
        return loops;
    }

    /// Each differs from the theory in the definition of one target.
    std::vector<Assessed> runners_up() {
        std::vector<Assessed> others;
        std::vector<std::string> unheeded;
        for (Learned& learned : learned_) {
            Solution& solution = learned.solution;
            const auto exchange = [&](Costed& other) {
                std::swap(solution.clauses, other.clauses);
                std::swap(solution.cost, other.cost);
            };
            for (Costed& other : solution.runners_up) {
                exchange(other);
                others.push_back(theory(unheeded));
                exchange(other);
            }
        }
        if (learned_.size() > 1) std::ranges::stable_sort(others, {}, &Assessed::cost);
        others.resize(std::min(others.size(), options_.runners_up));
        return others;
    }

    [[nodiscard]] std::vector<std::string> omissions() const {
        std::set<std::string> all = omissions_;
        all.insert(problem_.omissions.begin(), problem_.omissions.end());
        for (const Fault& fault : faults()) all.insert(omission_for(fault));
        for (const Learned& learned : learned_)
            all.insert(learned.solution.omissions.begin(), learned.solution.omissions.end());
        return {all.begin(), all.end()};
    }

    [[nodiscard]] Standing standing_of(const Induced& induced) const {
        const bool proven =
            induced.omissions.empty() && std::ranges::all_of(learned_, [](const Learned& learned) {
                return learned.solution.exhaustive;
            });
        if (induced.training.false_negatives + induced.training.false_positives == 0) {
            if (problem_.negatives.empty()) return Standing::unrefuted;
            return proven ? Standing::smallest : Standing::exact;
        }
        if (proven) return Standing::no_exact_theory;
        return induced.ending == Ending::exhausted ? Standing::best_found : Standing::best_so_far;
    }

    /// Warns of each predicate whose definition says nothing, with the likeliest cause.
    void explain() {
        for (const Learned& learned : learned_) {
            const Subproblem& subproblem = learned.subproblem;
            if (!is_vacuous(learned.solution.clauses)) continue;
            const std::string cause = blame(
                subproblem, examples_of(subproblem.indicator, problem_.positives),
                negatives_of(subproblem), *learned.below, session(database_, 1), learned.solution);
            warnings_.push_back(fmt::format(
                "{} {}: {}", indicator_name(subproblem.indicator),
                learned.solution.clauses.empty() ? "gets no clause" : "holds of everything",
                cause));
        }
    }

    [[nodiscard]] std::vector<Fault> faults() const {
        std::vector<Fault> all = database_.faults();
        for (const Database& database : databases_)
            std::ranges::copy(database.faults(), back_inserter(all));
        return all;
    }

    /// An unbound answer is no cause for one, since the search makes use of it.
    [[nodiscard]] std::vector<std::string> warnings() const {
        std::vector<std::string> all = warnings_;
        for (const Fault& fault : faults()) {
            if (!fault.is_unbound() && std::ranges::count(all, fault.warning) == 0)
                all.push_back(fault.warning);
        }
        return all;
    }

    [[nodiscard]] std::vector<Term> negatives_of(const Subproblem& subproblem) const {
        if (problem_.settings.evaluation == Settings::Evaluation::positives_only) return {};
        return examples_of(subproblem.indicator, problem_.negatives);
    }

    /// Each search has an equal share of the time and the work, and what those before it left
    /// unused.
    Solution take(const Subproblem& subproblem, Prover& background, Database& database) {
        const double share = static_cast<double>(++begun_) / static_cast<double>(searches_);
        std::optional<std::size_t> work;
        if (options_.timeout) work = SIZE_MAX;
        if (options_.work) {
            const std::size_t allowed = *options_.work / searches_ * begun_;
            work = allowed - std::min(allowed, spending_.work);
        }
        return solve_subproblem(subproblem, examples_of(subproblem.indicator, problem_.positives),
                                negatives_of(subproblem), background, session(database, share),
                                work);
    }

    /// Each predicate is learned with the others' examples standing in for their definitions.
    std::vector<Learned> learn_together(std::span<const Subproblem> subproblems) {
        std::vector<Term> targets;
        std::ranges::transform(subproblems, back_inserter(targets), &Subproblem::indicator);
        std::vector<Learned> together;
        for (const Subproblem& subproblem : subproblems) {
            std::vector<Term> others = targets;
            std::erase(others, subproblem.indicator);
            Extensional& given = stand_ins_.emplace_back(background_, others, problem_.positives);
            Database database(given);
            together.push_back({subproblem, take(subproblem, given, database), &given});
        }
        return together;
    }

    /// The errors on the examples, and then the literals. Less is better.
    std::pair<std::size_t, std::size_t> merit() {
        const Confusion confusion = test(problem_.positives, problem_.negatives);
        return {confusion.false_negatives + confusion.false_positives, size_of(clauses())};
    }

    void learn(const Subproblem& subproblem) {
        Database& database =
            subproblem.builds_on_others ? databases_.emplace_back(*top_) : database_;
        const Solution solution = take(subproblem, *top_, database);
        if (problem_.settings.min_score && std::ranges::any_of(solution.clauses, is_recursive)) {
            warnings_.emplace_back("minscore is not honoured in a recursive definition");
        }
        learned_.push_back({subproblem, solution, top_});
        top_ = &layers_.emplace_back(*top_, database, std::vector{subproblem.indicator},
                                     solution.clauses);
    }

    /// It is out of time once this share of the timeout has passed.
    Session session(Database& database, double share) {
        Session made(database, problem_, options_, spending_);
        made.out_of_time = [this, share] {
            const bool late = options_.timeout && Clock::now() - start_ > *options_.timeout * share;
            timed_out_ = timed_out_ || late;
            return late;
        };
        return made;
    }

    const Induction& problem_;
    const InduceOptions& options_;
    Prover& background_;
    Database& database_;
    /// For the targets that call other targets.
    std::deque<Database> databases_;
    std::deque<Extensional> stand_ins_;
    std::deque<Layer> layers_;
    std::vector<Learned> learned_;
    /// The background with all that has been learned.
    Prover* top_;
    std::vector<std::string> warnings_;
    std::set<std::string> omissions_;
    Spending spending_;
    Clock::time_point start_ = Clock::now();
    std::size_t searches_ = 0;
    std::size_t begun_ = 0;
    bool timed_out_ = false;
};

/// The fold of each positive, and then of each negative. Every fold gets its share of each
/// predicate and sign.
std::vector<std::size_t> folds_of(const Induction& problem, std::size_t folds, std::uint64_t seed) {
    std::vector<Card> cards;
    tsl::robin_map<Term, Card> card_of;
    for (const auto* atoms : {&problem.positives, &problem.negatives}) {
        const std::size_t sign = atoms == &problem.positives ? 0 : 1;
        for (const Term atom : *atoms) {
            const Card card{sign << 32U | indicator_of(atom).hash() >> 32U,
                            logic::mix(seed, atom.hash())};
            cards.push_back(card_of.try_emplace(atom, card).first->second);
        }
    }
    return deal(cards, folds);
}

/// Takes the atoms of one fold out of `atoms`.
std::vector<Term> hold_out(std::vector<Term>& atoms, std::span<const std::size_t> folds,
                           std::size_t fold) {
    std::vector<Term> held;
    std::vector<Term> kept;
    for (std::size_t i = 0; i < atoms.size(); ++i)
        (folds[i] == fold ? held : kept).push_back(atoms[i]);
    atoms = std::move(kept);
    return held;
}

}  // namespace

Confusion& Confusion::operator+=(const Confusion& other) {
    true_positives += other.true_positives;
    false_negatives += other.false_negatives;
    false_positives += other.false_positives;
    true_negatives += other.true_negatives;
    return *this;
}

Induced induce(const Induction& problem, Prover& background, const InduceOptions& options) {
    Database database(background);
    Induced induced;
    with_jobs(options.jobs,
              [&] { induced = Learner(problem, background, database, options).result(); });
    return induced;
}

Confusion test_theory(const Assessed& theory, std::span<const Term> positives,
                      std::span<const Term> negatives, Prover& background) {
    std::vector<Term> clauses;
    std::ranges::transform(theory.clauses, back_inserter(clauses), &InducedClause::clause);
    Database database(background);
    Layer layer(background, database, {}, clauses);
    return assess(clauses, layer, positives, negatives).training;
}

Validation cross_validate(const Induction& problem, std::size_t folds, Prover& background,
                          const InduceOptions& options) {
    const auto start = Clock::now();
    Database database(background);
    const std::vector<std::size_t> dealt = folds_of(problem, folds, options.seed);
    const auto positive_folds = std::span(dealt).first(problem.positives.size());
    const auto negative_folds = std::span(dealt).last(problem.negatives.size());
    Validation validation;
    with_jobs(options.jobs, [&] {
        for (std::size_t fold = 0; fold < folds; ++fold) {
            InduceOptions own = options;
            own.runners_up = 0;
            if (options.timeout) {
                own.timeout =
                    (*options.timeout - (Clock::now() - start)) / static_cast<double>(folds - fold);
            }
            if (options.progress) {
                own.progress = [&](std::string_view status) {
                    options.progress(fmt::format("fold {} of {}: {}", fold + 1, folds, status));
                };
            }
            Induction training = problem;
            const auto positives = hold_out(training.positives, positive_folds, fold);
            const auto negatives = hold_out(training.negatives, negative_folds, fold);
            Learner learner(training, background, database, own);
            validation.folds.push_back(learner.test(positives, negatives));
            validation.timed_out = validation.timed_out || learner.ending() == Ending::time;
        }
    });
    return validation;
}

}  // namespace tacit::ilp
