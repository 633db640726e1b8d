#include "ilp/top_down/tabling.hpp"

#include <algorithm>

#include "logic/clause.hpp"

namespace tacit::ilp {
namespace {

/// About how many look-ups it takes to make a call or an answer.
constexpr std::size_t step_work = 3;
/// With no more programs alive than this, running their clauses beats remembering everyone's.
constexpr int few_worlds = 3;
constexpr std::size_t memo_bytes = 80;
/// Calls and answers are measured once in so many, since it takes a walk over their arguments.
constexpr std::size_t measuring_period = 4;
/// How many times a question's look-ups the prover may take over it.
constexpr std::size_t proving_factor = 20;

/// A call that makes new answers from its own is followed round so many times.
constexpr std::size_t max_laps = 16;

std::size_t predicate_of(Term goal) {
    return logic::mix(std::hash<std::string_view>{}(goal.name()), goal.arity());
}

std::uint64_t all_arguments(Term goal) {
    return goal.arity() >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << goal.arity()) - 1;
}

/// An argument past the sixty-third counts as that one.
std::uint64_t argument_bit(std::size_t position) {
    return std::uint64_t{1} << std::min<std::size_t>(position, 63);
}

bool is_known(Term term, const std::vector<bool>& bound) {
    if (term.is_variable()) return bound[term.index()];
    return term.is_ground() ||
           std::ranges::all_of(term.args(), [&](Term arg) { return is_known(arg, bound); });
}

std::uint64_t known_arguments(Term goal, const std::vector<bool>& bound) {
    std::uint64_t known = all_arguments(goal);
    for (std::size_t i = 0; i < goal.arity(); ++i) {
        if (!is_known(goal[i], bound)) known &= ~argument_bit(i);
    }
    return known;
}

std::size_t hash_cells(std::size_t hash, std::span<const Term> cells) {
    for (const Term cell : cells) hash = FactIndex::extend(hash, cell);
    return hash;
}

/// Clearing a map takes as long as it has ever been large.
template <typename Map>
void reset(Map& map) {
    if (map.empty()) return;
    if (map.bucket_count() > 32 + 8 * map.size()) {
        map = {};
    } else {
        map.clear();
    }
}

}  // namespace

bool is_recursive(Term clause) {
    const Term head = head_of(clause);
    return std::ranges::any_of(body_of(clause),
                               [&](Term goal) { return goal.is(head.name(), head.arity()); });
}

std::size_t extent(Term term) {
    std::size_t count = 0;
    for (; term.arity() > 0; term = term.args().back()) {
        for (const Term arg : term.args().first(term.arity() - 1)) count += extent(arg);
        ++count;
    }
    return count;
}

CompiledClause::CompiledClause(Term clause, Relations& relations, std::span<const Term> others)
    : clause_(clause),
      relations_(&relations),
      others_(others.begin(), others.end()),
      predicate_(predicate_of(head_of(clause))),
      variables_(variables_of(clause).size()),
      closed_(std::ranges::none_of(body_of(clause), [&](Term goal) { return is_tabled(goal); })) {}

bool CompiledClause::is_tabled(Term goal) const {
    const Term head = head_of(clause_);
    return goal.is(head.name(), head.arity()) || std::ranges::any_of(others_, [&](Term other) {
               return goal.is(other[0].name(), other[1].index());
           });
}

const CompiledClause::Plan& CompiledClause::plan_for(std::uint64_t given) const {
    const auto found = std::ranges::find(plans_, given, &Plan::given);
    if (found != plans_.end()) return *found;

    const Term head = head_of(clause_);
    Plan& plan = plans_.emplace_front(Plan{given});
    std::vector<bool> bound(variables_);
    for (std::size_t i = 0; i < head.arity(); ++i) {
        if ((given & argument_bit(i)) != 0) plan.head.emplace_back(i, Pattern(head[i], bound));
    }
    std::vector<const Lookup*> before;
    for (const Term goal : body_of(clause_)) {
        if (!is_tabled(goal)) {
            const Lookup& lookup = *before.emplace_back(&relations_->lookup(goal, bound));
            for (const std::size_t output : lookup.outputs) bound[output] = true;
            plan.native = plan.native && lookup.relation->is_native();
            continue;
        }
        Stage& stage = plan.stages.emplace_back(Stage{
            std::exchange(before, {}), goal, predicate_of(goal), known_arguments(goal, bound)});
        for (std::size_t i = 0; i < goal.arity(); ++i) {
            if ((stage.known & argument_bit(i)) == 0)
                stage.answer.emplace_back(i, Pattern(goal[i], bound));
        }
    }
    plan.stages.push_back({std::move(before), head, predicate_, known_arguments(head, bound)});
    return plan;
}

void Programs::add(Term clause, Worlds worlds, Relations& relations, std::span<const Term> others) {
    memos_.clear();
    const auto same = std::ranges::find(clauses_, clause, &CompiledClause::term);
    if (same != clauses_.end()) {
        worlds_[same - clauses_.begin()] |= worlds;
        return;
    }
    if (!clauses_.emplace_back(clause, relations, others).is_closed())
        open_.push_back(worlds_.size());
    worlds_.push_back(worlds);
}

void Tabling::load(Programs& programs, Worlds alive, std::span<const CompiledClause> shared) {
    programs_ = &programs;
    shared_ = shared;
    alive_ = alive;
    native_ = true;
    circling_ = 0;
    endless_ = false;
    tables_.clear();
    answers_.clear();
    consumers_.clear();
    cells_.clear();
    reset(table_of_);
    reset(held_);
    started_ = 0;
    awake_.clear();
}

Worlds Tabling::entails(Term atom, const CompiledClause* first) {
    const Index table = complete(atom, first);
    return tables_[table].answered[0] & alive_;
}

std::vector<Term> Tabling::answers(Term goal) {
    const Index table = complete(goal, nullptr);
    std::vector<Term> atoms;
    for (Index i = tables_[table].first_answer; i != none; i = answers_[i].next) {
        if ((answers_[i].worlds & alive_) == 0) continue;
        const auto args = std::span(cells_).subspan(answers_[i].cells, goal.arity());
        atoms.push_back(Term::compound(goal.name(), args));
    }
    return atoms;
}

Tabling::Index Tabling::complete(Term goal, const CompiledClause* first) {
    std::uint64_t given = all_arguments(goal);
    args_.assign(goal.args().begin(), goal.args().end());
    for (std::size_t i = 0; i < args_.size(); ++i) {
        if (args_[i].is_ground()) continue;
        given &= ~argument_bit(i);
        args_[i] = Term();
    }
    const Index table =
        table_for({.goal = goal, .predicate = predicate_of(goal), .given = given, .only = first});
    budget_ = limits_.work;
    while (alive_ != 0 && (started_ < tables_.size() || !awake_.empty())) {
        if (awake_.empty()) {
            start(started_++);
        } else {
            const Index consumer = awake_.back();
            awake_.pop_back();
            resume(consumer);
        }
    }
    work_ += limits_.work - budget_;
    return table;
}

Tabling::Index Tabling::table_for(Table call) {
    const auto fresh = static_cast<Index>(tables_.size());
    call.key = hash_cells(logic::mix(call.predicate, call.given), args_);
    if (call.only == nullptr) {
        const auto [entry, added] = table_of_.try_emplace(call.key, fresh);
        if (!added) return entry->second;
    }
    call.ground = call.given == all_arguments(call.goal);
    call.cells = keep(args_);
    tables_.push_back(call);
    return fresh;
}

void Tabling::start(Index table) {
    if (tables_[table].only != nullptr) return run(*tables_[table].only, table, every_world);
    const bool many = std::popcount(alive_) > few_worlds && !programs_->clauses_.empty();
    if (many) recall(table);
    for (std::size_t i = 0; !many && i < programs_->worlds_.size(); ++i) {
        if ((programs_->worlds_[i] & alive_) != 0 && (*programs_)[i].is_closed())
            run((*programs_)[i], table, programs_->worlds_[i]);
    }
    for (const CompiledClause& clause : shared_) run(clause, table, every_world);
    for (const std::size_t i : programs_->open_) run((*programs_)[i], table, programs_->worlds_[i]);
}

const Tabling::Plan* Tabling::enter(const CompiledClause& clause, const Table& table) {
    if (clause.predicate_ != table.predicate) return nullptr;
    const Plan& plan = clause.plan_for(table.given);
    native_ = native_ && plan.native;
    if (bindings_.size() < clause.variables_) bindings_.resize(clause.variables_);
    const auto matches = [&](const auto& arg) {
        return arg.second.match(cells_[table.cells + arg.first], bindings_);
    };
    return std::ranges::all_of(plan.head, matches) ? &plan : nullptr;
}

void Tabling::run(const CompiledClause& clause, Index table, Worlds worlds) {
    if ((worlds & alive_) == 0) return;
    if (const Plan* plan = enter(clause, tables_[table]))
        advance({table, &clause, plan, 0, worlds});
}

void Tabling::recall(Index table) {
    const std::size_t key = tables_[table].key;
    auto found = programs_->memos_.find(key);
    if (found == programs_->memos_.end())
        found = programs_->memos_.emplace(key, memorise(tables_[table])).first;
    const Programs::Memo memo = found->second;
    drop(memo.faulted);
    native_ = native_ && memo.native;
    const std::size_t arity = tables_[table].goal.arity();
    for (const auto& answer : std::span(programs_->answers_).subspan(memo.first, memo.count)) {
        const auto cells = std::span(programs_->cells_).subspan(answer.cells, arity);
        args_.assign(cells.begin(), cells.end());
        add_answer(table, answer.worlds, 0);
    }
}

Programs::Memo Tabling::memorise(const Table& table) {
    auto& answers = programs_->answers_;
    Programs::Memo memo{static_cast<Index>(answers.size())};
    tsl::robin_map<std::size_t, std::size_t> place_of;
    for (std::size_t i = 0; i < programs_->worlds_.size(); ++i) {
        const CompiledClause& clause = (*programs_)[i];
        const Plan* plan = clause.is_closed() ? enter(clause, table) : nullptr;
        if (plan == nullptr) continue;
        memo.native = memo.native && plan->native;
        const Stage& stage = plan->stages.front();
        const bool binds_head = stage.known == all_arguments(stage.goal);
        std::size_t budget = limits_.work;
        const Flow flow = join(stage.before, bindings_.data(), budget, [&] {
            if (!binds_head) return true;
            fill_args(stage);
            const auto [entry, added] = place_of.try_emplace(hash_cells(0, args_), answers.size());
            if (added) {
                answers.push_back({static_cast<Index>(programs_->cells_.size()), 0});
                programs_->cells_.insert(programs_->cells_.end(), args_.begin(), args_.end());
            }
            answers[entry->second].worlds |= programs_->worlds_[i];
            return table.ground;
        });
        work_ += 1 + limits_.work - budget;
        if (flow != Flow::finished && (flow != Flow::stopped || !binds_head))
            memo.faulted |= programs_->worlds_[i];
    }
    memo.count = static_cast<Index>(answers.size()) - memo.first;
    (*programs_)[0].relations_->hold(memo_bytes * (memo.count + 1));
    return memo;
}

void Tabling::resume(Index consumer) {
    while (true) {
        const Consumer waiting = consumers_[consumer];
        const Index next = waiting.taken == none ? tables_[waiting.callee].first_answer
                                                 : answers_[waiting.taken].next;
        if (next == none) break;
        consumers_[consumer].taken = next;
        const Answer answer = answers_[next];
        Position at = waiting.at;
        if ((at.worlds &= answer.worlds & alive_) == 0) continue;
        if (waiting.callee == at.owner && !at.plan->native && answer.height >= max_laps) {
            endless_ = true;
            continue;
        }
        std::copy_n(cells_.begin() + waiting.bindings, at.clause->variables_, bindings_.begin());
        const auto matches = [&](const auto& arg) {
            return arg.second.match(cells_[answer.cells + arg.first], bindings_);
        };
        at.height = std::max(at.height, answer.height + 1);
        if (std::ranges::all_of(at.plan->stages[at.stage++].answer, matches)) advance(at);
    }
    consumers_[consumer].awake = false;
}

void Tabling::advance(Position at) {
    const Index height = at.height;
    const Stage& stage = at.plan->stages[at.stage];
    const bool is_last = at.stage + 1 == at.plan->stages.size();
    const bool ground = tables_[at.owner].ground;
    if (ground) at.worlds &= ~tables_[at.owner].answered[0];
    if ((at.worlds &= alive_) == 0) return;
    if (!native_ && std::max(height, tables_[at.owner].height) > limits_.height)
        return drop(at.worlds);

    const std::size_t proved = at.clause->relations_->work();
    const Flow flow =
        budget_ == 0 ? Flow::spent : join(stage.before, bindings_.data(), budget_, [&] {
            budget_ -= std::min(budget_, step_work);
            if (!is_last) {
                call(at);
            } else if (stage.known == all_arguments(stage.goal)) {
                fill_args(stage);
                if (is_too_large(height)) {
                    drop(at.worlds & ~circling_);
                } else {
                    add_answer(at.owner, at.worlds, height);
                }
            } else {
                drop(at.worlds);
            }
            return (is_last && ground) || (at.worlds & alive_) == 0;
        });
    budget_ -= std::min(budget_, (at.clause->relations_->work() - proved) / proving_factor);
    if (flow == Flow::faulted || flow == Flow::spent) drop(at.worlds);
    if (flow == Flow::spent) {  // The programs at work are the likeliest to blame; the rest go on.
        budget_ = limits_.work / 8;
        work_ += budget_;
    }
}

void Tabling::call(const Position& at) {
    const Stage& stage = at.plan->stages[at.stage];
    const Index height = tables_[at.owner].height + 1;
    fill_args(stage);
    if (is_too_large(height)) return drop(at.worlds);
    const Index callee = table_for(
        {.goal = stage.goal, .predicate = stage.predicate, .given = stage.known, .height = height});
    if (callee == at.owner && !at.plan->native && !tables_[callee].ground) circling_ |= at.worlds;
    const auto consumer = static_cast<Index>(consumers_.size());
    consumers_.push_back({at, keep(std::span(bindings_).first(at.clause->variables_)), callee,
                          std::exchange(tables_[callee].last_consumer, consumer)});
    if (tables_[callee].first_answer != none) wake(consumer);
}

bool Tabling::is_too_large(Index height) const {
    if (native_ || height == 0 || height % measuring_period != 0) return false;
    std::size_t size = 0;
    for (const Term arg : args_) size += extent(arg);
    return size > limits_.extent;
}

void Tabling::fill_args(const Stage& stage) {
    args_.clear();
    for (const Term arg : stage.goal.args()) {
        if ((stage.known & argument_bit(args_.size())) == 0) {
            args_.emplace_back();
        } else if (arg.is_variable()) {
            args_.push_back(bindings_[arg.index()]);
        } else {
            args_.push_back(substitute(arg, [&](std::size_t i) { return bindings_[i]; }));
        }
    }
}

void Tabling::add_answer(Index table, Worlds worlds, Index height) {
    Table& owner = tables_[table];
    if ((worlds &= alive_) == 0) return;
    Worlds& held = owner.ground ? owner.answered[0] : held_[hash_cells(table, args_)];
    if ((worlds &= ~held) == 0) return;
    held |= worlds;
    if (!owner.ground) {
        if (limits_.functional && !native_) drop(worlds & owner.answered.back() & ~circling_);
        for (std::size_t i = owner.answered.size(); i-- > 1;)
            owner.answered[i] |= owner.answered[i - 1] & worlds;
        owner.answered[0] |= worlds;
    }
    const auto answer = static_cast<Index>(answers_.size());
    answers_.push_back({owner.ground ? owner.cells : keep(args_), height, worlds});
    (owner.last_answer == none ? owner.first_answer : answers_[owner.last_answer].next) = answer;
    owner.last_answer = answer;
    for (Index i = owner.last_consumer; i != none; i = consumers_[i].earlier) wake(i);
}

void Tabling::wake(Index consumer) {
    budget_ -= std::min<std::size_t>(budget_, 1);
    if (!std::exchange(consumers_[consumer].awake, true)) awake_.push_back(consumer);
}

Tabling::Index Tabling::keep(std::span<const Term> cells) {
    cells_.insert(cells_.end(), cells.begin(), cells.end());
    return static_cast<Index>(cells_.size() - cells.size());
}

std::vector<Term> Tabling::calls() const {
    std::vector<Term> made;
    for (const Table& table : tables_) {
        std::vector<Term> args;
        for (std::size_t i = 0; i < table.goal.arity(); ++i) {
            const bool given = (table.given & argument_bit(i)) != 0;
            args.push_back(given ? cells_[table.cells + i] : Term::variable(i));
        }
        made.push_back(Term::compound(table.goal.name(), args));
    }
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
        for (Index i = tables_[peeled[next]].last_consumer; i != none; i = consumers_[i].earlier) {
            const std::size_t owner = consumers_[i].at.owner;
            if (--waiting[owner] == 0) peeled.push_back(owner);
        }
    }
    return peeled.size() < tables_.size();
}

}  // namespace tacit::ilp
