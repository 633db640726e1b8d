#include "ilp/enumerate.hpp"

#include <algorithm>
#include <set>

#include "ilp/query.hpp"
#include "logic/clause.hpp"

namespace tacit::ilp {
namespace {

/// Beyond so many clauses of one length, the next length is the last.
constexpr std::size_t many_drafts = 1'000;
constexpr std::size_t max_drafts = 30'000;
constexpr std::size_t usual_length = 6;
constexpr std::size_t usual_variables = 7;
/// A mode whose constants can be chosen in more ways than this is left to the bottom clauses.
constexpr std::size_t max_constants = 16;

/// The mode's slots, once for each choice of constants that its facts offer.
std::set<Bindings> constant_choices(const Mode& mode, Database& database) {
    const auto slots = mode.slots_with(Mode::Role::constant);
    Bindings choice(mode.slots.size());
    if (slots.empty()) return {choice};
    Bindings bindings(mode.slots.size() + mode.locals);
    const Query query(mode.goal, std::vector<bool>(bindings.size()), database);
    if (mode.length > 1 || is_negation(mode.goal) || !query.is_native()) return {};
    std::set<Bindings> choices;
    std::size_t work = 0;
    const bool too_many = query.run(bindings, work, [&] {
        for (const std::size_t slot : slots) choice[slot] = bindings[slot];
        choices.insert(choice);
        return choices.size() > max_constants;
    });
    return too_many ? std::set<Bindings>{} : choices;
}

/// A hash of the term, given one for each variable.
template <typename HashOf>
std::size_t hash_with(Term term, const HashOf& hash_of) {
    if (term.is_variable()) return hash_of(term.index());
    if (term.is_ground()) return term.hash();
    std::size_t hash = std::hash<std::string_view>{}(term.name());
    for (const Term arg : term.args()) hash = logic::mix(hash, hash_with(arg, hash_of));
    return hash;
}

/// The same for clauses that differ only in the order of their goals and their variables' names.
std::size_t fingerprint(Term head, std::span<const Term> goals, std::size_t variables) {
    std::vector<std::size_t> colours(variables);
    std::size_t whole = 0;
    for (int round = 0; round < 3; ++round) {  // Each colours a variable by where it occurs.
        std::vector<std::size_t> next(variables);
        whole = 0;
        const auto visit = [&](Term goal, std::size_t role) {
            std::size_t place =
                logic::mix(role, hash_with(goal, [&](std::size_t i) { return colours[i]; }));
            whole += place;
            hash_with(goal,
                      [&](std::size_t i) { return next[i] += (place = logic::mix(place, 1)); });
        };
        visit(head, 1);
        for (const Term goal : goals) visit(goal, 2);
        colours = std::move(next);
    }
    return whole;
}

std::size_t occurrences(Term variable, Term term) {
    std::size_t count = term == variable ? 1 : 0;
    if (term.is_ground()) return count;
    for (const Term arg : term.args()) count += occurrences(variable, arg);
    return count;
}

bool has_lone_argument(Term goal, Term clause) {
    return std::ranges::any_of(
        goal.args(), [&](Term arg) { return arg.is_variable() && occurrences(arg, clause) == 1; });
}

/// Whether the goals hang together by their variables, counting each argument of the head as a
/// goal.
bool is_connected(Term clause) {
    std::vector<Term> apart = body_of(clause);
    std::ranges::copy(head_of(clause).args(), back_inserter(apart));
    std::vector<Term> joined{apart.front()};
    for (std::size_t next = 0; next < joined.size(); ++next) {
        for (const std::size_t index : variables_of(joined[next])) {
            const auto shared = std::partition(apart.begin(), apart.end(), [&](Term goal) {
                return occurrences(Term::variable(index), goal) == 0;
            });
            joined.insert(joined.end(), shared, apart.end());
            apart.erase(shared, apart.end());
        }
    }
    return std::ranges::all_of(apart, &Term::is_ground);
}

/// A recursive clause must be one join, and use all that its recursive calls give. The others are
/// many, slow to run, and fit a few examples by chance.
bool is_plausible(Term clause) {
    if (!is_recursive(clause)) return !ignores_an_argument(clause);
    const Term head = head_of(clause);
    return is_connected(clause) && std::ranges::none_of(body_of(clause), [&](Term goal) {
               return goal.is(head.name(), head.arity()) && has_lone_argument(goal, clause);
           });
}

}  // namespace

ClauseEnumerator::ClauseEnumerator(std::span<const Target> targets, const Settings& settings,
                                   Database& database)
    : settings_(settings) {
    for (const Target& target : targets) {
        add_heads(shapes_.size(), target.head);
        std::vector<Shape>& shapes = shapes_.emplace_back();
        for (const Mode& mode : target.body) {
            for (const Bindings& args : constant_choices(mode, database))
                shapes.push_back({&mode, args});
        }
        // Of two orders of the same goals the first met is kept, and it should recur late.
        std::stable_partition(shapes.begin(), shapes.end(), [&](const Shape& shape) {
            return !shape.mode->goal.is(target.head.goal.name(), target.head.goal.arity());
        });
    }
}

void ClauseEnumerator::add_heads(std::size_t target, const Mode& head) {
    Draft draft{target, head.goal};
    for (const Mode::Slot& slot : head.slots) {
        const bool given = slot.role == Mode::Role::input;
        draft.variables.push_back(
            {slot.type, given ? std::optional<std::size_t>(0) : std::nullopt});
    }
    draft.variables.resize(head.slots.size() + head.locals);
    drafts_.push_back(draft);

    // Two slots may hold one variable, as in member(X, [X|_]).
    for (const std::size_t kept : head.slots_with(Mode::Role::input)) {
        for (std::size_t slot = 0; slot < head.slots.size(); ++slot) {
            const bool mirrored = head.slots[slot].role == Mode::Role::input && slot <= kept;
            if (mirrored || head.slots[slot].type != head.slots[kept].type) continue;
            Draft& merged = drafts_.emplace_back(draft);
            merged.head = substitute(
                head.goal, [&](std::size_t i) { return Term::variable(i == slot ? kept : i); });
            merged.variables[slot] = {};
        }
    }
}

std::vector<Term> ClauseEnumerator::next() {
    if (std::exchange(started_, true)) {
        seen_.clear();
        closing_ = drafts_.size() > many_drafts;
        for (const Draft& draft : std::exchange(drafts_, {})) {
            if (drafts_.size() <= max_drafts) extend(draft);
        }
    }
    std::vector<Term> clauses;
    for (const Draft& draft : drafts_) {
        const auto is_bound = [](const Variable& variable) {
            return variable.depth || variable.type == Term();
        };
        if (!std::ranges::all_of(draft.variables, is_bound)) continue;
        const Term clause = make_clause(draft.head, draft.goals);
        if (is_plausible(clause)) clauses.push_back(clause);
    }
    if (closing_) drafts_.clear();
    return clauses;
}

void ClauseEnumerator::extend(const Draft& draft) {
    loose_.clear();
    for (std::size_t i = 0; closing_ && i < draft.variables.size(); ++i) {
        const Term variable = Term::variable(i);
        std::size_t uses = occurrences(variable, draft.head);
        for (const Term goal : draft.goals) uses += occurrences(variable, goal);
        if (uses == 1) loose_.push_back(variable);
    }
    for (Shape& shape : shapes_[draft.target]) {
        const bool fits =
            draft.length + shape.mode->length <= settings_.body_length.value_or(usual_length);
        if (fits && loose_.size() <= shape.args.size())
            fill(draft, shape, 0, draft.variables.size());
    }
}

void ClauseEnumerator::fill(const Draft& draft, Shape& shape, std::size_t slot, std::size_t fresh) {
    if (slot == shape.args.size()) return add(draft, shape);
    const auto& [role, type] = shape.mode->slots[slot];
    if (role == Mode::Role::constant) return fill(draft, shape, slot + 1, fresh);
    for (std::size_t i = 0; i < draft.variables.size(); ++i) {
        const Variable& variable = draft.variables[i];
        if (variable.type != type || (role == Mode::Role::input && !variable.depth)) continue;
        shape.args[slot] = Term::variable(i);
        fill(draft, shape, slot + 1, fresh);
    }
    if (role == Mode::Role::output && !closing_ &&
        fresh < settings_.variables.value_or(usual_variables)) {
        shape.args[slot] = Term::variable(fresh);
        fill(draft, shape, slot + 1, fresh + 1);
    }
}

void ClauseEnumerator::add(const Draft& draft, const Shape& shape) {
    const auto is_used = [&](Term variable) {
        return std::ranges::count(shape.args, variable) > 0;
    };
    if (!std::ranges::all_of(loose_, is_used)) return;
    const Mode& mode = *shape.mode;
    Draft longer = draft;
    std::size_t depth = 1;
    for (const std::size_t slot : mode.slots_with(Mode::Role::input)) {
        depth = std::max(depth, *draft.variables[shape.args[slot].index()].depth + 1);
    }
    if (depth > settings_.depth.value_or(depth)) return;
    for (const std::size_t slot : mode.slots_with(Mode::Role::output)) {
        const std::size_t index = shape.args[slot].index();
        if (index == longer.variables.size()) longer.variables.push_back({mode.slots[slot].type});
        if (!longer.variables[index].depth && !is_negation(mode.goal))
            longer.variables[index].depth = depth;
    }
    std::size_t variables = longer.variables.size();
    for (const Term goal : to_goals({{Literal{&mode, shape.args}}}, variables)) {
        if (goal == draft.head || std::ranges::count(draft.goals, goal) > 0) return;
        longer.goals.push_back(goal);
    }
    longer.variables.resize(variables);
    longer.length += mode.length;
    if (seen_.insert(logic::mix(draft.target, fingerprint(longer.head, longer.goals, variables)))
            .second) {
        drafts_.push_back(std::move(longer));
    }
}

bool is_recursive(Term clause) {
    const Term head = head_of(clause);
    return std::ranges::any_of(body_of(clause),
                               [&](Term goal) { return goal.is(head.name(), head.arity()); });
}

bool ignores_an_argument(Term clause) {
    return has_lone_argument(head_of(clause), clause);
}

}  // namespace tacit::ilp
