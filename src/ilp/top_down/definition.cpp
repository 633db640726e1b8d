#include "ilp/top_down/definition.hpp"

#include <algorithm>
#include <cmath>

#include "ilp/bottom_up/theory.hpp"
#include "ilp/bottom_up/to_clause.hpp"
#include "ilp/top_down/atoms.hpp"
#include "ilp/top_down/objective.hpp"
#include "logic/clause.hpp"

namespace tacit::ilp {
namespace {

/// What a constant adds to the price of its literal.
constexpr double constant_price = 0.25;

/// With no negatives to object to a wide rule, the size principle does.
constexpr Score positives_only{.miss = 32, .penalty = 3, .size_weight = 1};
/// Merging narrow rules is easier than splitting a wide one, so a draft is made under this.
constexpr Score strict{.leak = 4};
constexpr double least_leak = 0.125;

/// The look-ups after which no more examples are saturated.
constexpr std::size_t full_work = 3'000'000;
constexpr std::size_t hasty_work = 50'000;
constexpr std::size_t longest_join = 100;

Limits limits_for(const Settings& settings, Care care = Care::full) {
    const std::size_t body_length = settings.body_length.value_or(12);
    return {.depth = settings.depth.value_or(3),
            .body_length = settings.joins ? longest_join : body_length,
            .condition_length = std::min<std::size_t>(body_length, 5),
            .rules = settings.clauses.value_or(Limits::none),
            .min_positives = settings.min_positives.value_or(1),
            .max_negatives = settings.max_negatives.value_or(Limits::none),
            .min_accuracy = settings.min_accuracy.value_or(0),
            .nodes = settings.nodes.value_or(care == Care::full ? 2'000 : 200),
            .work = care == Care::full ? full_work : hasty_work,
            .beam = 4,
            .patience = 16};
}

/// What Aleph's `minscore` bounds.
double evaluate(Settings::Evaluation evaluation, double positives, double negatives,
                double literals) {
    switch (evaluation) {
    case Settings::Evaluation::compression: return positives - negatives - literals + 1;
    case Settings::Evaluation::accuracy: return positives / (positives + negatives);
    case Settings::Evaluation::laplace: return (positives + 1) / (positives + negatives + 2);
    default: return positives - negatives;
    }
}

/// One target's examples as a table, and the rules that its head mode and the settings impose.
class Definition {
public:
    Definition(const Target& target, std::span<const Term> positives,
               std::span<const Term> negatives, const Session& session, Care care)
        : session_(session),
          care_(care),
          head_(target.head),
          sample_(negatives.empty()
                      ? draw_instances(target, positives, *session.database, session.options->seed)
                      : Sample{}),
          examples_(tabulate(positives, negatives)),
          conditions_(examples_, *session.database) {
        const std::size_t labelled = positives.size() + negatives.size();
        labels_ = {Bits::range(examples_.size(), 0, positives.size()),
                   Bits::range(examples_.size(), positives.size(), labelled),
                   Bits::range(examples_.size(), labelled, examples_.size())};
        naming_ = parse_mode(
            Term::integer(1),
            Term::compound("=", {Term::compound("+", {Term()}), Term::compound("#", {Term()})}));
        naming_.length = 0;
        naming_.bits = 0;
        std::ranges::copy_if(target.body, back_inserter(modes_), [&](const Mode& mode) {
            return !mode.goal.is(head_.goal.name(), head_.goal.arity());
        });
        for (Mode& mode : modes_) mode.constant_bits = constant_price;
        explorer_.emplace(modes_, conditions_, limits_);
        if (session.rejects) {
            conditions_.shun([this](ConditionId id) {
                return session_.rejects(to_clause(head_.goal, {id}, conditions_));
            });
        }
    }

    std::vector<Term> learn() {
        std::vector<Term> clauses;
        for (const Body& body : labels_.negative.any() ? discriminate() : describe())
            clauses.push_back(to_clause(head_.goal, body, conditions_));
        session_.spending->hypotheses += conditions_.size();
        return clauses;
    }

private:
    [[nodiscard]] Examples tabulate(std::span<const Term> positives,
                                    std::span<const Term> negatives) const {
        std::vector<Term> types(head_.slots.size() + head_.locals);
        std::ranges::transform(head_.slots, types.begin(), &Mode::Slot::type);
        Examples examples(types);
        for (const auto atoms : {positives, negatives}) {
            for (const Term atom : atoms) examples.add(match_head(head_, atom).value());
        }
        for (const Bindings& row : sample_.rows) examples.add(row);
        return examples;
    }

    Theory search(const Score& score, const Limits& limits, std::vector<Score> starts = {}) {
        const Bias bias{.start = [&](std::size_t row) { return constants_of(row); },
                        .admit = [&](const Body& body) { return admit(body); }};
        return learn_theory({.conditions = conditions_,
                             .explorer = &*explorer_,
                             .labels = labels_,
                             .score = score,
                             .starts = std::move(starts),
                             .limits = limits,
                             .bias = bias,
                             .seed = session_.options->seed,
                             .progress = session_.options->progress,
                             .out_of_time = session_.out_of_time});
    }

    /// The first clause to be found would cover every positive, however much else. So drafts are
    /// also made in which a miss costs only what it takes to pick the positive from all instances.
    Theory describe() {
        Score score = positives_only;
        score.unlabelled_weight = sample_.weight;
        const auto positives = static_cast<double>(labels_.positive.count());
        const double picking =
            score.data_bits(labels_, labels_.positive | labels_.unlabelled) / positives;
        std::vector<Score> starts;
        for (const double more : {2, 1, 0, -2})
            starts.emplace_back(score).miss = std::max(picking + more, picking / 2);
        return search(score, limits_, starts);
    }

    /// Takes the examples to be noisy, unless a short theory explains every one.
    Theory discriminate() {
        if (care_ == Care::hasty) return search({}, limits_);
        Theory theory = tolerate_noise();
        const std::size_t wrong = errors(theory);
        if (wrong == 0 || wrong > near_miss) return theory;

        Limits thorough = limits_;
        thorough.beam *= 4;
        thorough.max_negatives = 0;
        explorer_.emplace(modes_, conditions_, thorough);
        Theory exact = search({.penalty = 0.01}, thorough);
        const std::size_t longest = longest_worth_having(literals(theory), wrong, examples_.size());
        return errors(exact) == 0 && (literals(exact) <= longest || theory.empty()) ? exact
                                                                                    : theory;
    }

    /// Where positives are rare, calling nearly all of them negative is accurate, but of no use. So
    /// covering a negative gets cheaper until most positives are covered, or the classes weigh
    /// alike.
    Theory tolerate_noise() {
        const std::size_t positives = labels_.positive.count();
        const double balance =
            static_cast<double>(positives) / static_cast<double>(labels_.negative.count());
        Theory theory = search({}, limits_, {strict});
        for (double leak = 0.5;
             leak > balance && leak >= least_leak && 2 * missed(theory) > positives; leak /= 2) {
            theory = search({.leak = leak}, limits_);
        }
        return theory;
    }

    [[nodiscard]] std::size_t missed(const Theory& theory) const {
        return (labels_.positive - granted_by(theory, conditions_)).count();
    }

    [[nodiscard]] std::size_t errors(const Theory& theory) const {
        return missed(theory) + granted_by(theory, conditions_).count_in(labels_.negative);
    }

    [[nodiscard]] std::size_t literals(const Theory& theory) const {
        std::size_t count = 0;
        for (const Body& body : theory) count += 1 + conditions_.length(body);
        return count;
    }

    /// The conditions that give the head's `#` slots their values in this row.
    Body constants_of(std::size_t row) {
        Body body;
        for (const std::size_t slot : head_.slots_with(Mode::Role::constant)) {
            body = with(body,
                        conditions_.add({{&naming_, {Term::variable(slot), examples_[row][slot]}}})
                            .value());
        }
        return body;
    }

    /// The condition on this column that keeps most of the body's positives, and then most else.
    [[nodiscard]] std::optional<ConditionId> binder(const Body& body, std::size_t column) {
        const Bits covered = conditions_.cover(body, Sense::rule);
        const SparseBits hits(covered, labels_.positive);
        const SparseBits others(covered, labels_.unlabelled);
        if (hits.count() == 0) return std::nullopt;
        // The search itself keeps only one of the conditions that hold of everything.
        std::vector<ConditionId> binders;
        for (ConditionId id = 0; id < conditions_.size(); ++id) {
            if (((conditions_[id].columns >> column) & 1U) != 0 &&
                conditions_.length(body) + conditions_[id].length <= limits_.body_length) {
                binders.push_back(id);
            }
        }
        if (binders.empty()) return std::nullopt;
        return std::ranges::min(binders, {}, [&](ConditionId id) {
            const Condition& condition = conditions_[id];
            return std::tuple(hits.count() - hits.count_in(condition.holds), condition.bits,
                              others.count() - others.count_in(condition.holds));
        });
    }

    [[nodiscard]] std::optional<Body> admit(Body body) {
        const Settings& settings = session_.settings;
        const auto names_a_constant = [&](ConditionId id) {
            return conditions_[id].literals.front().mode == &naming_;
        };
        if (std::ranges::count_if(body, names_a_constant) !=
            std::ssize(head_.slots_with(Mode::Role::constant))) {
            return std::nullopt;
        }
        Columns bound = 0;
        for (const ConditionId id : body) bound |= conditions_[id].columns;
        for (std::size_t slot = 0; slot < head_.slots.size(); ++slot) {
            if (!must_bind(head_.slots[slot], settings) || ((bound >> slot) & 1U) != 0) continue;
            // With negatives, the complete search finds the clauses that are passed over here.
            const auto added = labels_.negative.any() ? std::nullopt : binder(body, slot);
            if (!added) return std::nullopt;
            body = with(body, *added);
            bound |= conditions_[*added].columns;
        }
        if (settings.min_score) {
            const Bits covered = conditions_.cover(body, Sense::rule);
            const double score = evaluate(settings.evaluation,
                                          static_cast<double>((covered & labels_.positive).count()),
                                          static_cast<double>((covered & labels_.negative).count()),
                                          static_cast<double>(conditions_.length(body) + 1));
            if (score < *settings.min_score) return std::nullopt;
        }
        if (!settings.variables && !session_.rejects) return body;
        const Term clause = to_clause(head_.goal, body, conditions_);
        if (variables_of(clause).size() > settings.variables.value_or(Limits::none) &&
            !(settings.joins && fits(clause, settings)))
            return std::nullopt;
        return session_.rejects && session_.rejects(clause) ? std::nullopt : std::optional(body);
    }

    const Session& session_;
    Care care_;
    const Mode& head_;
    Sample sample_;
    Examples examples_;
    Conditions conditions_;
    Labels labels_;
    Mode naming_;
    std::vector<Mode> modes_;
    Limits limits_ = limits_for(session_.settings, care_);
    std::optional<Explorer> explorer_;
};

}  // namespace

bool must_bind(const Mode::Slot& slot, const Settings& settings) {
    return slot.role == Mode::Role::output || (slot.role == Mode::Role::input && settings.datalog);
}

bool has_inventions(std::span<const Term> clauses) {
    return std::ranges::any_of(clauses, [&](Term clause) {
        return head_of(clause).name() != head_of(clauses.front()).name();
    });
}

bool is_within(Term clause, const Settings& settings) {
    const std::size_t variables = variables_of(clause).size();
    const std::size_t goals = body_of(clause).size();
    return variables <= settings.variables.value_or(variables) &&
           goals <= settings.body_length.value_or(goals);
}

std::vector<Term> parts_of(Term clause) {
    const Term head = head_of(clause);
    const std::size_t shared = variables_of(head).size();
    const std::vector<Term> goals = body_of(clause);
    // Each goal is labelled with the first goal of its part.
    std::vector<std::size_t> labels;
    std::map<std::size_t, std::size_t> goal_of;
    for (const Term goal : goals) {
        labels.push_back(labels.size());
        for (const std::size_t variable : variables_of(goal)) {
            if (variable < shared) continue;
            const std::size_t other =
                labels[goal_of.try_emplace(variable, labels.size() - 1).first->second];
            const std::size_t own = labels.back();
            std::ranges::replace(labels, std::max(own, other), std::min(own, other));
        }
    }
    std::map<std::size_t, std::vector<Term>> bodies;
    for (std::size_t i = 0; i < goals.size(); ++i) bodies[labels[i]].push_back(goals[i]);
    std::vector<Term> parts;
    for (const auto& body : bodies) parts.push_back(make_clause(head, body.second));
    return parts;
}

bool fits(Term clause, const Settings& settings) {
    const auto is_small = [&](Term part) { return is_within(part, settings); };
    return is_small(clause) || (settings.joins && clause.is(":-", 2) &&
                                std::ranges::all_of(parts_of(clause), is_small));
}

bool is_acceptable(const Settings& settings, std::size_t positives, std::size_t negatives,
                   std::optional<std::size_t> size) {
    const auto hits = static_cast<double>(positives);
    const auto leaks = static_cast<double>(negatives);
    return positives >= settings.min_positives.value_or(1) &&
           negatives <= settings.max_negatives.value_or(negatives) &&
           hits >= settings.min_accuracy.value_or(0) * (hits + leaks) &&
           (!size || !settings.min_score ||
            evaluate(settings.evaluation, hits, leaks, static_cast<double>(*size)) >=
                *settings.min_score);
}

std::vector<Term> learn_definition(const Target& target, std::span<const Term> positives,
                                   std::span<const Term> negatives, const Session& session,
                                   Care care) {
    if (positives.empty()) return {};
    return Definition(target, positives, negatives, session, care).learn();
}

Term bottom_clause(const Target& target, Term example, const Settings& settings,
                   Database& database) {
    const Mode& head = target.head;
    const Bindings values = match_head(head, example).value();
    std::vector<Term> types(values.size());
    std::ranges::transform(head.slots, types.begin(), &Mode::Slot::type);
    const BottomClause bottom =
        Saturator(target.body, database, limits_for(settings).depth).saturate(values, types);
    std::size_t variables = bottom.values.size();
    const Term clause =
        Term::compound(":-", {head.goal, conjunction(to_goals(bottom.literals, variables))});
    const Term named = substitute(clause, [&](std::size_t i) {
        const bool is_constant =
            i < head.slots.size() && head.slots[i].role == Mode::Role::constant;
        return is_constant ? values[i] : Term::variable(i);
    });
    return make_clause(named[0], conjuncts(named[1]));
}

}  // namespace tacit::ilp
