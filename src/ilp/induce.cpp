#include "ilp/induce.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "ilp/atoms.hpp"
#include "ilp/enumerate.hpp"
#include "ilp/layer.hpp"
#include "ilp/parallel.hpp"
#include "ilp/program_scorer.hpp"
#include "ilp/recursion.hpp"
#include "ilp/schedule.hpp"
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

/// A theory learned from one set of examples, a predicate at a time.
class Learner {
public:
    /// `database` shows `background`, and may be shared with other learners.
    Learner(const Induction& problem, Prover& background, Database& database,
            const InduceOptions& options)
        : problem_(problem), options_(options), database_(database), top_(&background) {
        const Schedule plan = schedule(problem.targets);
        warnings_ = plan.warnings;
        for (const Lesson& lesson : plan.lessons) searches_ += lesson.is_recursive() ? 2 : 1;
        for (const Lesson& lesson : plan.lessons) learn(lesson);
    }

    /// The clauses with what they cover of these examples.
    Induced test(std::span<const Term> positives, std::span<const Term> negatives) {
        Induced induced{.timed_out = timed_out_};
        Bits hits(positives.size());
        Bits leaks(negatives.size());
        for (Learned& learned : learned_) {
            for (std::size_t i = 0; i < learned.clauses.size(); ++i) {
                const Bits good = learned.layer->covered(i, positives);
                const Bits bad = learned.layer->covered(i, negatives);
                induced.clauses.push_back({learned.clauses[i], good.count(), bad.count()});
                hits |= good;
                leaks |= bad;
            }
        }
        induced.training = {hits.count(), positives.size() - hits.count(), leaks.count(),
                            negatives.size() - leaks.count()};
        return induced;
    }

    /// The predicates that loop on an example, or on another instance of their heads.
    std::vector<Term> looping() {
        std::vector<Term> indicators;
        for (Learned& learned : learned_) {
            if (std::ranges::none_of(learned.clauses, is_recursive)) continue;
            const Term indicator = learned.lesson.indicator;
            std::vector<Term> atoms = examples_of(indicator, problem_.positives);
            std::ranges::copy(examples_of(indicator, problem_.negatives), back_inserter(atoms));
            const auto others = draw_atoms(learned.lesson.heads, atoms, database_, options_.seed);
            std::ranges::copy(others.atoms, back_inserter(atoms));
            if (learned.layer->loops_on(atoms)) indicators.push_back(indicator);
        }
        return indicators;
    }

    [[nodiscard]] std::vector<std::string> warnings() const {
        std::vector<std::string> all = warnings_;
        std::ranges::copy(database_.faults(), back_inserter(all));
        for (const Database& database : databases_) {
            for (const std::string& fault : database.faults()) {
                if (std::ranges::count(all, fault) == 0) all.push_back(fault);
            }
        }
        return all;
    }

private:
    struct Learned {
        Lesson lesson;
        std::vector<Term> clauses;
        std::unique_ptr<Layer> layer;
    };

    void learn(const Lesson& lesson) {
        Database& database = lesson.builds_on_others ? databases_.emplace_back(*top_) : database_;
        const auto positives = examples_of(lesson.indicator, problem_.positives);
        const auto negatives = problem_.settings.evaluation == Settings::Evaluation::positives_only
                                   ? std::vector<Term>{}
                                   : examples_of(lesson.indicator, problem_.negatives);
        std::vector<Term> clauses =
            learn_flat(lesson, positives, negatives, next_session(database));
        if (lesson.is_recursive()) {
            Database scratch(*top_);
            clauses =
                learn_recursion(lesson.heads, positives, negatives, clauses, next_session(scratch));
        }
        if (problem_.settings.min_score && std::ranges::any_of(clauses, is_recursive)) {
            warnings_.emplace_back("minscore is not honoured in a recursive definition");
        }
        learned_.push_back(
            {lesson, clauses, std::make_unique<Layer>(*top_, database, lesson.indicator, clauses)});
        top_ = learned_.back().layer.get();
    }

    /// Each head in turn explains what those before it left.
    static std::vector<Term> learn_flat(const Lesson& lesson, std::vector<Term> unexplained,
                                        std::span<const Term> negatives, const Session& session) {
        std::vector<Term> clauses;
        for (const Target& target : lesson.heads) {
            const auto found = learn_definition(target, instances_of(target.head, unexplained),
                                                instances_of(target.head, negatives), session);
            std::ranges::copy(found, back_inserter(clauses));
            if (&target == &lesson.heads.back()) break;
            for (const Term clause : found) {
                const Bits explained = entailed(clause, unexplained, session.database);
                std::erase_if(unexplained, [&, row = std::size_t{0}](Term) mutable {
                    return explained.test(row++);
                });
            }
        }
        return clauses;
    }

    /// Each search has an equal share of the time, and what those before it left unused.
    Session next_session(Database& database) {
        const double share = static_cast<double>(++begun_) / static_cast<double>(searches_);
        const auto out_of_time = [this, share] {
            const bool late = options_.timeout && Clock::now() - start_ > *options_.timeout * share;
            timed_out_ = timed_out_ || late;
            return late;
        };
        return {database,      problem_.settings, problem_.rejects,
                options_.seed, options_.progress, out_of_time};
    }

    const Induction& problem_;
    const InduceOptions& options_;
    Database& database_;
    /// For the targets that call other targets.
    std::deque<Database> databases_;
    std::vector<Learned> learned_;
    /// The background with all that has been learned.
    Prover* top_;
    std::vector<std::string> warnings_;
    Clock::time_point start_ = Clock::now();
    std::size_t searches_ = 0;
    std::size_t begun_ = 0;
    bool timed_out_ = false;
};

/// Deals examples into folds as cards are dealt, a predicate and a sign at a time, so that every
/// fold gets its share of each. Copies of an example stay together.
class Dealer {
public:
    Dealer(std::size_t folds, std::uint64_t seed) : folds_(folds), seed_(seed) {}

    std::vector<std::size_t> deal(std::span<const Term> atoms) {
        std::vector<Term> order(atoms.begin(), atoms.end());
        std::ranges::sort(order, {}, [&](Term atom) {
            return std::tuple(atom.name(), logic::mix(seed_, atom.hash()), atom);
        });
        for (const Term atom : order) fold_of_.try_emplace(atom, fold_of_.size() % folds_);
        std::vector<std::size_t> folds;
        for (const Term atom : atoms) folds.push_back(fold_of_.at(atom));
        return folds;
    }

private:
    std::size_t folds_;
    std::uint64_t seed_;
    tsl::robin_map<Term, std::size_t> fold_of_;
};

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
    with_jobs(options.jobs, [&] {
        Learner learner(problem, background, database, options);
        induced = learner.test(problem.positives, problem.negatives);
        induced.warnings = learner.warnings();
        induced.tabled = learner.looping();
    });
    return induced;
}

Validation cross_validate(const Induction& problem, std::size_t folds, Prover& background,
                          const InduceOptions& options) {
    const auto start = Clock::now();
    Database database(background);
    Dealer dealer(folds, options.seed);
    const auto positive_folds = dealer.deal(problem.positives);
    const auto negative_folds = dealer.deal(problem.negatives);
    Validation validation;
    with_jobs(options.jobs, [&] {
        for (std::size_t fold = 0; fold < folds; ++fold) {
            InduceOptions own = options;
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
            const Induced tested =
                Learner(training, background, database, own).test(positives, negatives);
            validation.folds.push_back(tested.training);
            validation.timed_out = validation.timed_out || tested.timed_out;
        }
    });
    return validation;
}

}  // namespace tacit::ilp
