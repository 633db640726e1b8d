#include "ilp/induce/subproblem.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "ilp/induce/grounding.hpp"
#include "ilp/induce/invention.hpp"
#include "ilp/top_down/atoms.hpp"
#include "ilp/top_down/incumbent.hpp"
#include "logic/clause.hpp"

namespace tacit::ilp {
namespace {

/// The look-ups for improving on the first answer, where there is no deadline: for a problem that
/// asks for the smallest theory, for a recursive or nearly exact one, and to find what to blame.
constexpr std::size_t thorough_work = 600'000'000;
constexpr std::size_t usual_work = 60'000'000;
constexpr std::size_t blaming_work = 5'000'000;

/// Where the complete search is sure to follow, and is as good at it. Constants are best found in
/// bottom clauses, and with no negatives it leaves the flat clauses to those.
Care care_for(const Subproblem& subproblem, std::span<const Term> negatives,
              const Settings& settings) {
    const auto has_constants = [](const Target& target) {
        return std::ranges::any_of(target.body, [](const Mode& mode) {
            return !mode.slots_with(Mode::Role::constant).empty();
        });
    };
    return settings.thorough && !negatives.empty() &&
                   std::ranges::none_of(subproblem.heads, has_constants)
               ? Care::hasty
               : Care::full;
}

/// Each head in turn explains what those before it left.
std::vector<Term> from_bottom_clauses(const Subproblem& subproblem, std::span<const Term> positives,
                                      std::span<const Term> negatives, Session session, Care care) {
    session.settings.joins = false;
    std::vector<Term> unexplained(positives.begin(), positives.end());
    std::vector<Term> clauses;
    for (const Target& target : subproblem.heads) {
        const auto found = learn_definition(target, instances_of(target.head, unexplained),
                                            instances_of(target.head, negatives), session, care);
        std::ranges::copy(found, back_inserter(clauses));
        if (&target == &subproblem.heads.back()) break;
        for (const Term clause : found) {
            const Bits explained = entailed(clause, unexplained, *session.database);
            std::erase_if(unexplained, [&, row = std::size_t{0}](Term) mutable {
                return explained.test(row++);
            });
        }
    }
    return clauses;
}

/// Its arguments must outlive it.
FirstAnswer first_answer(const Subproblem& subproblem, std::span<const Term> positives,
                         std::span<const Term> negatives, const Session& session) {
    const auto with_care = [=, &subproblem, &session](Care care) {
        return from_bottom_clauses(subproblem, positives, negatives, session, care);
    };
    if (care_for(subproblem, negatives, session.settings) == Care::full)
        return {with_care(Care::full)};
    return {with_care(Care::hasty), [with_care] { return with_care(Care::full); }};
}

bool is_near_miss(std::span<const Term> clauses, std::span<const Term> positives,
                  std::span<const Term> negatives, Database& database) {
    const std::size_t misses = positives.size() - count_entailed(clauses, positives, database);
    if (misses > near_miss) return false;
    const std::size_t errors = misses + count_entailed(clauses, negatives, database);
    return errors > 0 && errors <= near_miss;
}

/// Applies `write` to the solution's clauses, and to those of its runners-up.
template <typename Write>
Solution written(Solution solution, const Write& write) {
    solution.clauses = write(solution.clauses);
    for (Costed& other : solution.runners_up) other.clauses = write(other.clauses);
    return solution;
}

/// Searches with invented predicates unfolded, and then writes them out.
Solution with_invention(std::span<const Target> targets, std::span<const Term> positives,
                        std::span<const Term> negatives, const FirstAnswer& first,
                        Prover& background, const Unions& unions, const Session& session,
                        std::size_t work) {
    Database scratch(background);
    Session own = session.on(scratch);
    own.settings = unfolded_limits(session.settings);
    own.rewrite = [&](std::span<const Term> clauses) {
        return folded(unions.defined_in(clauses), session.settings);
    };
    Solution found = improve(targets, positives, negatives, first, own, work);
    found.exhaustive = false;
    found.omissions.insert("invented predicates of most shapes");
    return written(std::move(found), [&](std::span<const Term> clauses) {
        return renumbered(own.rewrite(clauses).value());
    });
}

Solution improved(const Subproblem& subproblem, std::span<const Term> positives,
                  std::span<const Term> negatives, const FirstAnswer& first, Prover& background,
                  const Session& session, std::size_t work) {
    if (!session.settings.invention && !session.settings.negation) {
        Database scratch(background);
        return written(
            improve(subproblem.heads, positives, negatives, first, session.on(scratch), work),
            renumbered);
    }

    // To a search a union costs nothing, so its result must beat that of one without them.
    Unions unions(background, subproblem.heads);
    std::optional<Solution> united;
    const std::size_t before = session.spending->work;
    if (session.settings.invention && !unions.is_empty()) {
        united = with_invention(unions.targets(), positives, negatives, first, unions, unions,
                                session, std::min(work / 2, usual_work));
    }
    work -= std::min(work, session.spending->work - before);
    Solution plain = with_invention(subproblem.heads, positives, negatives, first, background,
                                    unions, session, work);
    if (!united) return plain;
    const auto rank = [&](const Solution& found) {
        const std::size_t unions_size = size_of(unions.called_in(found.clauses));
        return std::pair(!found.is_exact, found.cost + static_cast<double>(unions_size));
    };
    united->ending = plain.ending;
    return rank(*united) < rank(plain) ? *united : plain;
}

/// Searches with the unbound answers of predicates made ground. Prolog does not run a clause just
/// so, and a clause is refused unless Prolog proves the same examples with it.
Solution with_grounding(const Subproblem& subproblem, std::span<const Term> positives,
                        std::span<const Term> negatives, Prover& background, const Session& session,
                        std::size_t work) {
    std::vector<Term> examples(positives.begin(), positives.end());
    std::ranges::copy(negatives, back_inserter(examples));
    Grounding grounding(background, *session.database, subproblem, examples);
    Database grounded(grounding);
    Session own = session.on(grounded);
    const auto differs = [&](Term clause) {
        return entailed(clause, examples, grounded) !=
               entailed(clause, examples, *session.database);
    };
    own.forbids = [&](std::span<const std::vector<Term>> programs) {
        const auto misleads = [&](const std::vector<Term>& program) {
            return std::ranges::any_of(program, differs);
        };
        return (!subproblem.is_recursive() && std::ranges::any_of(programs, misleads)) ||
               (session.forbids && session.forbids(programs));
    };
    return improved(subproblem, positives, negatives,
                    first_answer(subproblem, positives, negatives, own), grounding, own, work);
}

/// A type in a head that must be in the body, and that no body mode has.
std::optional<Term> unbindable_type(const Subproblem& subproblem, const Settings& settings) {
    for (const Target& target : subproblem.heads) {
        for (const Mode::Slot& slot : target.head.slots) {
            const auto has_type = [&](const Mode& mode) {
                return indicator_of(mode.goal) != subproblem.indicator &&
                       std::ranges::count(mode.slots, slot.type, &Mode::Slot::type) > 0;
            };
            if (must_bind(slot, settings) && std::ranges::none_of(target.body, has_type))
                return slot.type;
        }
    }
    return std::nullopt;
}

}  // namespace

Solution solve_subproblem(Subproblem subproblem, std::span<const Term> positives,
                          std::span<const Term> negatives, Prover& background,
                          const Session& session, std::optional<std::size_t> work) {
    if (positives.empty()) return {};
    const Settings& settings = session.settings;
    if (settings.negation) std::ranges::for_each(subproblem.heads, add_quantified_modes);
    const FirstAnswer first = first_answer(subproblem, positives, negatives, session);
    const std::size_t allowed = work.value_or(settings.thorough ? thorough_work : usual_work);
    if (add_bound_modes(subproblem, *session.database))
        return with_grounding(subproblem, positives, negatives, background, session, allowed);
    const bool is_asked_for = work || settings.thorough || settings.negation || session.weight ||
                              session.cost || session.options->runners_up > 0;
    if (!is_asked_for && !subproblem.is_recursive() &&
        !is_near_miss(first.clauses, positives, negatives, *session.database)) {
        return {.clauses = first.clauses, .ending = Ending::first_answer};
    }
    return improved(subproblem, positives, negatives, first, background, session, allowed);
}

bool is_vacuous(std::span<const Term> clauses) {
    return clauses.empty() || std::ranges::any_of(clauses, [](Term clause) {
               return !clause.is(":-", 2) && clause.arity() > 0 &&
                      variables_of(clause).size() == clause.arity() &&
                      std::ranges::all_of(clause.args(), &Term::is_variable);
           });
}

std::string blame(const Subproblem& subproblem, std::span<const Term> positives,
                  std::span<const Term> negatives, Prover& background, const Session& session,
                  const Solution& solution) {
    if (positives.empty()) return "it has no positive examples";
    if (std::ranges::all_of(subproblem.heads, [](const Target& head) { return head.body.empty(); }))
        return "the bias gives its clauses no predicate to call";
    if (const auto type = unbindable_type(subproblem, session.settings))
        return fmt::format("nothing that its clauses may call has the type {}", to_string(*type));

    if (solution.ending > Ending::first_answer)
        return "the search was cut short, and more time or work may help";

    const Settings& settings = session.settings;
    const auto helps = [&](const Settings& limits, bool constrained) {
        Database scratch(background);
        Session own = session.on(scratch);
        own.settings = limits;
        own.settings.thorough = false;
        if (!constrained) std::tie(own.rejects, own.forbids) = std::pair(nullptr, nullptr);
        return !is_vacuous(improved(subproblem, positives, negatives,
                                    first_answer(subproblem, positives, negatives, own), background,
                                    own, blaming_work)
                               .clauses);
    };
    std::string cause;
    const auto lift = [&](auto limit, std::string_view what) {
        Settings lifted = settings;
        (lifted.*limit).reset();
        if (cause.empty() && settings.*limit && helps(lifted, true))
            cause = fmt::format("it does better without the limit on {}", what);
    };
    lift(&Settings::variables, "variables (max_vars)");
    lift(&Settings::body_length, "the length of a clause (max_body, clauselength)");
    lift(&Settings::depth, "the depth of variables (i)");
    lift(&Settings::recursive_clauses, "clauses (max_clauses)");
    lift(&Settings::clauses, "clauses (max_rules)");
    lift(&Settings::min_positives, "a clause's positives (minpos)");
    lift(&Settings::max_negatives, "a clause's negatives (noise)");
    lift(&Settings::min_accuracy, "a clause's precision (minacc)");
    lift(&Settings::min_score, "a clause's score (minscore)");
    if (!cause.empty()) return cause;

    Settings unconstrained = settings;
    unconstrained.variables_of_type.clear();
    if ((session.rejects || session.forbids) && helps(unconstrained, false))
        return "it does better without the constraints";
    return "the search found no clause worth its length among those that the modes, types and "
           "directions allow";
}

}  // namespace tacit::ilp
