#include "ilp/tabling.hpp"

#include <algorithm>

#include "ilp/mode.hpp"
#include "logic/clause.hpp"

namespace tacit::ilp {
namespace {

/// About how many look-ups it takes to make a call or an answer.
constexpr std::size_t step_work = 10;

/// The goal with a variable of its own for each argument that `value_of` does not give.
template <typename ValueOf>
Term call_from(Term goal, ValueOf value_of) {
    std::vector<Term> args;
    args.reserve(goal.arity());
    for (std::size_t i = 0; i < goal.arity(); ++i) {
        const std::optional<Term> value = value_of(i);
        args.push_back(value ? *value : Term::variable(i));
    }
    return Term::compound(goal.name(), args);
}

std::vector<bool> known_arguments(Term goal, const std::vector<bool>& bound) {
    std::vector<bool> known;
    for (const Term arg : goal.args()) {
        known.push_back(
            std::ranges::all_of(variables_of(arg), [&](std::size_t i) { return bound[i]; }));
    }
    return known;
}

}  // namespace

const CompiledClause::Plan& CompiledClause::plan_for(Term call) const {
    std::size_t way = 0;
    for (const Term arg : call.args()) way = logic::mix(way, arg.is_ground() ? 1 : 0);
    auto found = plans_.find(way);
    if (found == plans_.end()) found = plans_.emplace(way, compile(call)).first;
    return found->second;
}

CompiledClause::Plan CompiledClause::compile(Term call) const {
    const Term head = head_of(clause_);
    Plan plan{.variables = variables_of(clause_).size()};
    std::vector<bool> bound(plan.variables);
    for (std::size_t i = 0; i < head.arity(); ++i) {
        if (call[i].is_ground()) plan.head.emplace_back(i, Pattern(head[i], bound));
    }
    std::vector<Term> goals;
    const auto end_stage = [&](Term last) -> Stage& {
        Query before(conjunction(goals), bound, *database_);
        for (const Term goal : std::exchange(goals, {})) {
            if (is_negation(goal) || goal.is("forall", 2)) continue;
            for (const std::size_t variable : variables_of(goal)) bound[variable] = true;
        }
        return plan.stages.emplace_back(
            Stage{std::move(before), last, known_arguments(last, bound)});
    };
    for (const Term goal : body_of(clause_)) {
        if (goal.is(head.name(), head.arity())) {
            end_stage(goal).answer.emplace(goal, bound);
        } else {
            goals.push_back(goal);
        }
    }
    end_stage(head);
    return plan;
}

std::vector<Term> Tabling::answers(Term goal, const CompiledClause* first) {
    std::vector<Term> atoms;
    for (const Answer& answer : complete(goal, first).answers) atoms.push_back(answer.atom);
    return atoms;
}

bool Tabling::entails(Term atom, const CompiledClause* first) {
    return !complete(atom, first).answers.empty();
}

const Tabling::Table& Tabling::complete(Term goal, const CompiledClause* first) {
    const Term call = goal.is_ground() ? goal : call_from(goal, [&](std::size_t i) {
        return goal[i].is_ground() ? std::optional(goal[i]) : std::nullopt;
    });
    const std::size_t table = first == nullptr ? table_for(call, 0) : tables_.size();
    if (first != nullptr) tables_.push_back({.call = call, .only = first});
    last_work_ = work_ + limits_.work;
    try {
        while (started_ < tables_.size() || !awake_.empty()) {
            if (awake_.empty()) {
                start(started_++);
            } else {
                Consumer& consumer = consumers_[awake_.back()];
                awake_.pop_back();
                resume(consumer);
            }
        }
    } catch (...) {
        forget();
        throw;
    }
    return tables_[table];
}

std::size_t Tabling::table_for(Term call, std::size_t height) {
    const auto [entry, added] = table_of_.try_emplace(call, tables_.size());
    if (added) tables_.push_back({call, height});
    return entry->second;
}

void Tabling::start(std::size_t table) {
    const Term call = tables_[table].call;
    const CompiledClause* const only = tables_[table].only;
    Bindings bindings;
    for (const CompiledClause* clause : clauses_) {
        if (only != nullptr && only != clause) continue;
        const Plan& plan = clause->plan_for(call);
        bindings.resize(plan.variables);
        const auto matches = [&](const auto& arg) {
            return arg.second.match(call[arg.first], bindings);
        };
        if (std::ranges::all_of(plan.head, matches)) advance({table, &plan, 0}, bindings, 0);
    }
}

void Tabling::resume(Consumer& consumer) {
    const auto [owner, plan, stage] = consumer.at;
    while (consumer.taken < tables_[consumer.callee].answers.size()) {
        const Answer answer = tables_[consumer.callee].answers[consumer.taken++];
        if (plan->stages[stage].answer->match(answer.atom, consumer.bindings)) {
            advance({owner, plan, stage + 1}, consumer.bindings, answer.height + 1);
        }
    }
    consumer.awake = false;
}

void Tabling::advance(Position at, Bindings& bindings, std::size_t height) {
    const CompiledClause::Stage& stage = at.plan->stages[at.stage];
    const Table& owner = tables_[at.owner];
    const bool is_test = !stage.answer && owner.call.is_ground();
    if (is_test && !owner.answers.empty()) return;
    if (!stage.before.is_native() && std::max(height, owner.height) > limits_.height) {
        throw Unprovable("the recursion has no end");
    }
    stage.before.run(bindings, ++work_, [&] {
        if ((work_ += step_work) > last_work_)
            throw Unprovable("the recursion takes too many steps");
        const Term goal = is_test ? owner.call : call_from(stage.goal, [&](std::size_t i) {
            const auto value = [&](std::size_t variable) { return bindings[variable]; };
            return stage.known[i] ? std::optional(substitute(stage.goal[i], value)) : std::nullopt;
        });
        if (stage.answer) {
            const std::size_t callee = table_for(goal, owner.height + 1);
            tables_[callee].consumers.push_back(consumers_.size());
            consumers_.push_back({at, bindings, callee});
            if (!tables_[callee].answers.empty()) wake(consumers_.size() - 1);
        } else {
            add_answer(at.owner, {goal, height});
        }
        return is_test;
    });
}

void Tabling::add_answer(std::size_t table, Answer answer) {
    if (!answer.atom.is_ground()) throw Unprovable("an answer leaves an argument unbound");
    if (!tables_[table].call.is_ground() && !answered_.insert({table, answer.atom}).second) return;
    tables_[table].answers.push_back(answer);
    for (const std::size_t consumer : tables_[table].consumers) wake(consumer);
}

void Tabling::wake(std::size_t consumer) {
    if (!std::exchange(consumers_[consumer].awake, true)) awake_.push_back(consumer);
}

void Tabling::forget() {
    tables_.clear();
    consumers_.clear();
    table_of_.clear();
    answered_.clear();
    awake_.clear();
    started_ = 0;
}

std::vector<Term> Tabling::calls() const {
    std::vector<Term> made;
    std::ranges::transform(tables_, back_inserter(made), &Table::call);
    return made;
}

bool Tabling::has_looped() const {
    // Peels off the calls that wait for no other. Any that remain wait on a loop.
    std::vector<std::size_t> waiting(tables_.size());
    for (const Consumer& consumer : consumers_) ++waiting[consumer.at.owner];
    std::vector<std::size_t> peeled;
    for (std::size_t table = 0; table < tables_.size(); ++table) {
        if (waiting[table] == 0) peeled.push_back(table);
    }
    for (std::size_t next = 0; next < peeled.size(); ++next) {
        for (const std::size_t consumer : tables_[peeled[next]].consumers) {
            const std::size_t owner = consumers_[consumer].at.owner;
            if (--waiting[owner] == 0) peeled.push_back(owner);
        }
    }
    return peeled.size() < tables_.size();
}

}  // namespace tacit::ilp
