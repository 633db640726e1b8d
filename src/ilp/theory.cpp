#include "ilp/theory.hpp"

#include <fmt/format.h>

#include <memory>
#include <random>

#include "ilp/pool.hpp"
#include "ilp/search.hpp"

namespace tacit::ilp {
namespace {

constexpr std::size_t seeds_a_batch = 8;
constexpr std::size_t max_passes = 6;
/// While rules are being chosen, so many leaky ones are tried at a time, with so many exceptions.
constexpr std::size_t trial_carvings = 2;
constexpr std::size_t trial_exceptions = 3;
constexpr double negligible = 1e-6;

/// A rule with its coverage and cost.
struct Choice {
    Rule rule;
    Bits covered;
    Bits excepted;
    double bits;
};
using Choices = std::vector<std::shared_ptr<const Choice>>;

Choices plus(Choices choices, std::shared_ptr<const Choice> added) {
    choices.push_back(std::move(added));
    return choices;
}

Choices minus(Choices choices, const std::shared_ptr<const Choice>& removed) {
    std::erase(choices, removed);
    return choices;
}

std::size_t clause_count(const Choices& choices) {
    std::size_t count = 0;
    for (const auto& choice : choices) count += 1 + choice->rule.exceptions.size();
    return count;
}

/// Selects rules; or, by the same moves, the exceptions of one rule.
class Selector {
public:
    explicit Selector(const Task& task)
        : Selector(task, Sense::rule, task.limits, Bits(task.conditions.examples().size()), {}) {}

    /// Selects exceptions to a theory that grants `granted`, within its rule `scope`.
    Selector(const Task& task, Sense sense, const Limits& limits, Bits granted, const Body& scope)
        : task_(task),
          conditions_(task.conditions),
          sense_(sense),
          limits_(limits),
          granted_(std::move(granted)),
          scope_(conditions_.cover(scope, sense)),
          pool_(task, limits, [this](const Body& body) { return admit(body); }),
          searched_(conditions_.examples().size()),
          random_(task.seed),
          cost_(cost({})) {}

    Theory select(std::size_t passes) {
        grow();
        for (std::size_t pass = 0; pass < passes; ++pass) {
            const double before = cost_;
            revise_each();
            merge_pairs();
            grow();
            if (cost_ == before) break;
        }
        if (limits_.exceptions) carve_each();
        accept_if_better(pruned(theory_, {}));
        Theory theory;
        for (const auto& choice : theory_) theory.push_back(choice->rule);
        return theory;
    }

private:
    // Scoring

    /// The rows that the choices cover, and those that their exceptions do.
    [[nodiscard]] std::pair<Bits, Bits> reach(const Choices& choices) const {
        const std::size_t rows = conditions_.examples().size();
        std::pair reach{Bits(rows), Bits(rows)};
        for (const auto& choice : choices) {
            reach.first |= choice->covered;
            if (!choice->rule.exceptions.empty()) reach.second |= choice->excepted;
        }
        return reach;
    }

    [[nodiscard]] Bits granted(const Choices& choices) const {
        const auto [covered, excepted] = reach(choices);
        return sense_ == Sense::rule ? covered - excepted : granted_ - covered;
    }

    [[nodiscard]] double cost(const Choices& choices) const {
        double bits = 0;
        for (const auto& choice : choices) bits += choice->bits;
        return task_.score.penalty * bits + task_.score.data_bits(task_.labels, granted(choices));
    }

    [[nodiscard]] Opening opening(const Choices& choices) const {
        const auto [covered, excepted] = reach(choices);
        const Bits open = scope_ - covered - excepted;
        return {task_.score, task_.labels, sense_, granted(choices),
                sense_ == Sense::rule ? open : open & granted_};
    }

    bool accept_if_better(Choices choices) {
        const double new_cost = cost(choices);
        if (new_cost > cost_ - negligible || clause_count(choices) > limits_.rules) return false;
        theory_ = std::move(choices);
        cost_ = new_cost;
        return true;
    }

    // Candidates

    [[nodiscard]] std::optional<Body> admit(const Body& body) const {
        if (sense_ == Sense::exception) {
            const Bits covered = conditions_.cover(body, sense_) & scope_;
            if (body.empty() || covered.intersects(task_.bias.untouchable)) return std::nullopt;
            return body;
        }
        auto admitted = task_.bias.admit ? task_.bias.admit(body) : body;
        if (!admitted) return std::nullopt;
        const Bits covered = conditions_.cover(*admitted, sense_);
        const Tally tally{(covered & task_.labels.positive).count(),
                          (covered & task_.labels.negative).count()};
        return is_acceptable(tally, limits_) ? admitted : std::nullopt;
    }

    [[nodiscard]] std::shared_ptr<const Choice> choice(Rule rule) const {
        Choice made{.covered = conditions_.cover(rule.body, sense_) & scope_,
                    .excepted = Bits(conditions_.examples().size()),
                    .bits = task_.score.rule_bits + conditions_.bits(rule.body)};
        for (const Body& exception : rule.exceptions) {
            made.excepted |= conditions_.cover(exception_body(rule, exception), Sense::exception);
            made.bits += task_.score.rule_bits + conditions_.bits(exception);
        }
        made.rule = std::move(rule);
        return std::make_shared<const Choice>(std::move(made));
    }

    /// The body with the exceptions, `count` at most, that pay when it joins `others`.
    [[nodiscard]] std::shared_ptr<const Choice> carved(const Body& body, const Choices& others,
                                                       std::size_t count,
                                                       std::size_t passes) const {
        const Choices with_rule = plus(others, choice({body}));
        Limits limits = limits_;
        limits.exceptions = false;
        limits.rules =
            std::min(count, limits_.rules - std::min(limits_.rules, clause_count(with_rule)));
        // One denial may be a slip, unless a leak costs more than a miss.
        limits.min_positives = task_.score.leak > task_.score.miss ? 1 : 2;
        if (passes == 0) limits.patience = seeds_a_batch;
        Rule rule{body};
        for (Rule& exception :
             Selector(task_, Sense::exception, limits, granted(with_rule), body).select(passes)) {
            rule.exceptions.push_back(std::move(exception.body));
        }
        return choice(std::move(rule));
    }

    /// `choices` and the pooled clause that lowers their cost most, if any does.
    std::optional<Choices> with_best(const Choices& choices) {
        if (clause_count(choices) >= limits_.rules) return std::nullopt;
        const Opening open = opening(choices);
        const double before = cost(choices);
        double best_gain = negligible;
        std::optional<Choices> best;
        const auto consider = [&](std::shared_ptr<const Choice> added) {
            Choices trial = plus(choices, std::move(added));
            const double gain = before - cost(trial);
            if (gain <= best_gain || clause_count(trial) > limits_.rules) return;
            best_gain = gain;
            best = std::move(trial);
        };
        for (const Body& body : pool_.best(open, 1, 0)) consider(choice({body}));
        if (!limits_.exceptions) return best;
        for (const Body& body : pool_.best(open.lenient(), trial_carvings, best_gain)) {
            auto& known = carvings_[body];
            if (!known) known = carved(body, choices, trial_exceptions, 0);
            consider(known);
        }
        return best;
    }

    /// `choices` less those, apart from `kept`, that do not pay for themselves; worst first.
    [[nodiscard]] Choices pruned(Choices choices, const Choices& kept) const {
        for (double least = cost(choices); !choices.empty();) {
            std::optional<Choices> best;
            for (const auto& choice : choices) {
                if (std::ranges::count(kept, choice) > 0) continue;
                Choices rest = minus(choices, choice);
                if (const double without = cost(rest); without < least) {
                    least = without;
                    best = std::move(rest);
                }
            }
            if (!best) break;
            choices = std::move(*best);
        }
        return choices;
    }

    /// Searches from up to `count` of the wanted rows that are not in `tried`; says how many.
    std::size_t search(const Opening& open, std::size_t count, Bits& tried) {
        std::vector<std::size_t> seeds = open.open().wanted.rows();
        std::erase_if(seeds, [&](std::size_t row) { return tried.test(row); });
        count = std::min(count, seeds.size());
        for (std::size_t i = 0; i < count; ++i) {
            std::swap(seeds[i], seeds[i + random_() % (seeds.size() - i)]);
            tried.set(seeds[i]);
        }
        seeds.resize(count);
        pool_.search_from(seeds, open);
        if (limits_.exceptions && open.open().unwanted.count() > 0) {
            pool_.search_from(seeds, open.lenient());
        }
        return count;
    }

    /// Reports progress, and says whether there is time to go on.
    [[nodiscard]] bool proceed(std::string_view doing) const {
        if (task_.progress) {
            task_.progress(fmt::format("{} {}: {} so far", doing,
                                       sense_ == Sense::rule ? "rules" : "exceptions",
                                       clause_count(theory_)));
        }
        return !task_.out_of_time || !task_.out_of_time();
    }

    // Moves

    /// Adds the best pooled clause after each batch of seeds, until none pays.
    void grow() {
        std::size_t fruitless = 0;
        while (clause_count(theory_) < limits_.rules && proceed("finding")) {
            const std::size_t searched = fruitless < limits_.patience
                                             ? search(opening(theory_), seeds_a_batch, searched_)
                                             : 0;
            auto grown = with_best(theory_);
            if (grown && accept_if_better(std::move(*grown))) {
                fruitless = 0;
            } else if (searched == 0) {
                return;
            } else {
                fruitless += searched;
            }
        }
    }

    /// Takes each clause out, searches afresh for what only it explained, and refills from the
    /// pool.
    void revise_each() {
        for (const auto& old : Choices(theory_)) {
            if (!proceed("revising")) return;
            const Choices rest = minus(theory_, old);
            if (rest.size() == theory_.size() || accept_if_better(rest)) continue;
            const Opening open = opening(rest);
            pool_.climb_from(old->rule.body, open);
            if (limits_.exceptions) pool_.climb_from(old->rule.body, open.lenient());
            Bits elsewhere = scope_ - old->covered;
            search(open, 2, elsewhere);

            Choices trial = rest;
            while (auto grown = with_best(trial)) trial = std::move(*grown);
            const Choices added(trial.begin() + std::ssize(rest), trial.end());
            if (added.size() == 1 && added.front()->rule == old->rule) continue;
            accept_if_better(pruned(trial, added));
        }
    }

    /// Replaces two clauses by one that generalises both.
    void merge_pairs() {
        const Choices before = theory_;
        for (std::size_t i = 0; i < before.size() && proceed("merging"); ++i) {
            Opening open = opening(theory_);
            for (std::size_t j = 0; j < i; ++j) {
                if (merge(before[i], before[j], open)) open = opening(theory_);
            }
        }
    }

    bool merge(const std::shared_ptr<const Choice>& one, const std::shared_ptr<const Choice>& other,
               const Opening& open) {
        const Choices rest = minus(minus(theory_, one), other);
        if (rest.size() + 2 != theory_.size()) return false;
        const Body general = generalise(one->rule.body, other->rule.body, conditions_, limits_);
        if (general.empty()) return false;

        // What it newly covers must not cost more than further conditions or exceptions could mend.
        const Tally gained = open.cover(general, conditions_).tally();
        const Bits& wanted = sense_ == Sense::rule ? task_.labels.positive : task_.labels.negative;
        if (gained.unwanted > gained.wanted + ((one->covered | other->covered) & wanted).count()) {
            return false;
        }
        const auto merged = pool_.climb_from(general, opening(rest));
        if (!merged) return false;
        const auto added =
            limits_.exceptions ? carved(*merged, rest, trial_exceptions, 0) : choice({*merged});
        if (!(one->covered & wanted).intersects(added->covered)) return false;
        return accept_if_better(pruned(plus(rest, added), {added}));
    }

    /// Gives each rule all the exceptions that pay.
    void carve_each() {
        for (const auto& old : Choices(theory_)) {
            const Choices rest = minus(theory_, old);
            accept_if_better(plus(rest, carved(old->rule.body, rest, Limits::none, max_passes)));
        }
    }

    const Task& task_;
    Conditions& conditions_;
    Sense sense_;
    Limits limits_;
    Bits granted_;
    Bits scope_;
    Pool pool_;
    std::map<Body, std::shared_ptr<const Choice>> carvings_;
    Bits searched_;
    std::mt19937_64 random_;
    Choices theory_;
    double cost_;
};

}  // namespace

Theory learn_theory(const Task& task) {
    return Selector(task).select(max_passes);
}

Bits granted_by(const Theory& theory, const Conditions& conditions) {
    Bits granted(conditions.examples().size());
    for (const Rule& rule : theory) granted |= conditions.cover(rule.body, Sense::rule);
    for (const Rule& rule : theory) {
        for (const Body& exception : rule.exceptions) {
            granted -= conditions.cover(exception_body(rule, exception), Sense::exception);
        }
    }
    return granted;
}

Body exception_body(const Rule& rule, const Body& exception) {
    Body body;
    std::ranges::set_union(rule.body, exception, back_inserter(body));
    return body;
}

}  // namespace tacit::ilp
