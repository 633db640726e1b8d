#include "ilp/core/query.hpp"

#include <algorithm>

#include "ilp/core/mode.hpp"
#include "logic/clause.hpp"

namespace tacit::ilp {
namespace {

/// A run that takes more look-ups than this is abandoned, as the prover would abandon it.
constexpr std::size_t max_work = 5'000'000;

/// About how many look-ups it takes to build a goal and find its memo.
constexpr std::size_t call_work = 8;

bool all_bound(Term term, const std::vector<bool>& bound) {
    return std::ranges::all_of(variables_of(term), [&](std::size_t i) { return bound[i]; });
}

Term negation(Term goal) {
    return Term::compound("\\+", {goal});
}

}  // namespace

Pattern::Pattern(Term term, std::vector<bool>& bound) : term_(term) {
    if (term.is_variable()) {
        variable_ = term.index();
        kind_ = bound[variable_] ? Kind::bound : Kind::fresh;
        bound[variable_] = true;
    } else if (!term.is_ground()) {
        kind_ = Kind::structure;
        for (const Term arg : term.args()) args_.emplace_back(arg, bound);
    }
}

bool Pattern::match_arguments(Term value, Bindings& bindings) const {
    if (!value.is(term_.name(), args_.size())) return false;
    for (std::size_t i = 0; i < args_.size(); ++i) {
        if (!args_[i].match(value[i], bindings)) return false;
    }
    return true;
}

/// One depth-first search of a query's steps.
class Query::Run {
public:
    Run(const Query& query, Bindings& bindings, std::size_t& work)
        : query_(query), bindings_(bindings), work_(work), limit_(work + max_work) {}

    bool solve(std::span<const Step> steps, const Visitor* visit) {
        if (steps.empty()) return visit == nullptr || (*visit)();
        if (++work_ > limit_) throw Unprovable("too many steps");
        const Step& step = steps.front();
        const auto rest = steps.subspan(1);
        if (step.kind == Step::Kind::refute) {
            return !solve(step.refuted, nullptr) && solve(rest, visit);
        }
        if (step.kind == Step::Kind::unify) {
            return step.args[0].match(instance(step), bindings_) && solve(rest, visit);
        }
        const Tuples tuples = step.kind == Step::Kind::call ? call(step) : look_up(step);
        const bool is_final = rest.empty() && visit == nullptr;
        for (std::size_t i = 0; i < tuples.count; ++i) {
            if (match(step, tuples.cells + i * step.args.size()) &&
                (is_final || solve(rest, visit)))
                return true;
        }
        return false;
    }

private:
    [[nodiscard]] Term instance(const Step& step) const {
        return substitute(step.term, [&](std::size_t i) {
            return step.bound[i] ? bindings_[i] : Term::variable(i);
        });
    }

    [[gnu::noinline]] Tuples call(const Step& step) {
        work_ += call_work;
        const Term goal = instance(step);
        return query_.database_->call(goal.is_ground() ? goal : make_clause(goal, {}),
                                      query_.recall_);
    }

    [[nodiscard]] Tuples look_up(const Step& step) const {
        std::size_t key = 0;
        for (const std::size_t position : step.keys) {
            key = FactIndex::extend(key, step.args[position].key(bindings_));
        }
        return step.index->find(key);
    }

    bool match(const Step& step, const Term* tuple) {
        for (const Pattern& arg : step.args) {
            if (!arg.match(*tuple++, bindings_)) return false;
        }
        return true;
    }

    const Query& query_;
    Bindings& bindings_;
    std::size_t& work_;
    std::size_t limit_;
};

Query::Query(Term goal, std::vector<bool> bound, Database& database,
             std::optional<std::size_t> recall)
    : database_(&database), recall_(recall), steps_(compile(goal, bound)) {}

bool Query::run(Bindings& bindings, std::size_t& work, const Visitor& visit) const {
    return Run(*this, bindings, work).solve(steps_, visit ? &visit : nullptr);
}

std::vector<Query::Step> Query::compile(Term body, std::vector<bool>& bound) {
    std::vector<Step> steps;
    for (const Term goal : conjuncts(body)) steps.push_back(compile_goal(goal, bound));
    return steps;
}

Query::Step Query::compile_goal(Term goal, std::vector<bool>& bound) {
    if (goal.is("forall", 2)) goal = negation(Term::compound(",", {goal[0], negation(goal[1])}));
    Step step{.kind = Step::Kind::call, .term = goal, .bound = bound};
    if (is_negation(goal)) {
        step.kind = Step::Kind::refute;
        step.refuted = compile(goal[0], step.bound);
        return step;
    }
    if (goal.is("=", 2) && (all_bound(goal[0], bound) || all_bound(goal[1], bound))) {
        const std::size_t known = all_bound(goal[0], bound) ? 0 : 1;
        step.kind = Step::Kind::unify;
        step.term = goal[known];
        step.args.emplace_back(goal[1 - known], bound);
        return step;
    }
    for (std::size_t i = 0; i < goal.arity(); ++i) {
        step.args.emplace_back(goal[i], bound);
        if (step.args[i].is_key() && all_bound(goal[i], step.bound)) step.keys.push_back(i);
    }
    step.index = database_->index(goal, step.keys);
    if (step.index != nullptr) step.kind = Step::Kind::look_up;
    native_ = native_ && step.index != nullptr;
    return step;
}

}  // namespace tacit::ilp
