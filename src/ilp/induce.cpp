#include "ilp/induce.hpp"

#include <algorithm>
#include <numeric>

#include "ilp/atoms.hpp"
#include "ilp/definition.hpp"
#include "ilp/parallel.hpp"

namespace tacit::ilp {
namespace {

using Clock = std::chrono::steady_clock;

Bits entailed_by_any(std::span<const InducedClause> clauses, std::span<const Term> atoms,
                     Database& database) {
    Bits rows(atoms.size());
    for (const InducedClause& induced : clauses) rows |= entailed(induced.clause, atoms, database);
    return rows;
}

Confusion test(std::span<const InducedClause> clauses, std::span<const Term> positives,
               std::span<const Term> negatives, Database& database) {
    const std::size_t hits = entailed_by_any(clauses, positives, database).count();
    const std::size_t leaks = entailed_by_any(clauses, negatives, database).count();
    return {hits, positives.size() - hits, leaks, negatives.size() - leaks};
}

Induced learn_targets(const Induction& problem, Database& database, const InduceOptions& options) {
    Induced induced;
    const auto start = Clock::now();
    const Session session{
        database, problem.settings, problem.rejects, options.seed, options.progress, [&] {
            induced.timed_out = options.timeout && Clock::now() - start > *options.timeout;
            return induced.timed_out;
        }};
    const bool positives_only = problem.settings.evaluation == Settings::Evaluation::positives_only;
    for (const Target& target : problem.targets) {
        std::vector<Term> positives = instances_of(target.head, problem.positives);
        const Bits explained = entailed_by_any(induced.clauses, positives, database);
        std::erase_if(positives,
                      [&, row = std::size_t{0}](Term) mutable { return explained.test(row++); });
        const auto negatives =
            positives_only ? std::vector<Term>{} : instances_of(target.head, problem.negatives);
        for (const Term clause : learn_definition(target, positives, negatives, session)) {
            induced.clauses.push_back({clause,
                                       entailed(clause, problem.positives, database).count(),
                                       entailed(clause, problem.negatives, database).count()});
        }
    }
    return induced;
}

/// Deals the atoms, in an order that depends on `seed`, and gives the part `fold` and the rest.
std::pair<std::vector<Term>, std::vector<Term>> split(std::span<const Term> atoms, std::size_t fold,
                                                      std::size_t folds, std::uint64_t seed) {
    std::vector<Term> dealt(atoms.begin(), atoms.end());
    std::ranges::stable_sort(dealt, {}, [&](Term atom) { return logic::mix(seed, atom.hash()); });
    std::pair<std::vector<Term>, std::vector<Term>> parts;
    for (std::size_t i = 0; i < dealt.size(); ++i) {
        (i % folds == fold ? parts.first : parts.second).push_back(dealt[i]);
    }
    return parts;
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
    with_jobs(options.jobs, [&] { induced = learn_targets(problem, database, options); });
    induced.training = test(induced.clauses, problem.positives, problem.negatives, database);
    induced.warnings = database.faults();
    return induced;
}

std::vector<Confusion> cross_validate(const Induction& problem, std::size_t folds,
                                      Prover& background, const InduceOptions& options) {
    Database database(background);
    InduceOptions fold_options = options;
    if (options.timeout) *fold_options.timeout /= static_cast<double>(folds);
    std::vector<Confusion> results;
    with_jobs(options.jobs, [&] {
        for (std::size_t fold = 0; fold < folds; ++fold) {
            Induction training = problem;
            std::vector<Term> positives;
            std::vector<Term> negatives;
            std::tie(positives, training.positives) =
                split(problem.positives, fold, folds, options.seed);
            std::tie(negatives, training.negatives) =
                split(problem.negatives, fold, folds, options.seed);
            results.push_back(test(learn_targets(training, database, fold_options).clauses,
                                   positives, negatives, database));
        }
    });
    return results;
}

}  // namespace tacit::ilp
