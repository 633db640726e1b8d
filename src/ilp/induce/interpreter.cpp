#include "ilp/induce/interpreter.hpp"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <cmath>

#include "logic/clause.hpp"

namespace tacit::ilp {

enum class Interpreter::Operation : std::uint8_t {
    unknown,
    call,
    both,
    either,
    choice,
    cut,
    succeed,
    fail,
    unify,
    same,
    differ,
    is_unbound,
    is_bound,
    is_ground,
    is_atom,
    is_number,
    is_integer,
    is_real,
    evaluate,
    less,
    greater,
    at_most,
    at_least,
    equal,
    unequal,
    successor,
    length,
};

namespace {

/// Both are far within the prover's limits, and the second keeps the C stack small.
constexpr std::size_t max_steps = 20'000;
constexpr std::size_t max_nesting = 500;
constexpr std::size_t max_arguments = 64;
/// A predicate is no longer tried once so many more of its goals were abandoned than solved.
constexpr std::size_t max_waste = 32;

using Values = boost::container::small_vector<Term, 8>;

/// The value of each of a clause's variables. An unbound one is itself.
using Frame = std::span<Term>;

Term value_in(Frame frame, Term term) {
    if (term.is_variable()) return frame[term.index()];
    return term.is_ground() ? term : substitute(term, [&](std::size_t i) { return frame[i]; });
}

std::optional<std::int64_t> applied(std::string_view name, std::int64_t x, std::int64_t y) {
    if (name == "+") return x + y;
    if (name == "-") return x - y;
    if (name == "*") return x * y;
    if (name == "min") return std::min(x, y);
    if (name == "max") return std::max(x, y);
    if (name == "//" && y != 0) return x / y;
    if (name == "mod" && y != 0) return (x % y + y) % y;
    return std::nullopt;
}

/// Of small integers only, so that nothing overflows and each is exact as a double.
std::optional<std::int64_t> integer_value(Frame frame, Term term) {
    constexpr std::int64_t largest = 1'000'000'000;
    if (term.is_variable()) {
        term = frame[term.index()];
        if (!term.is_number()) return std::nullopt;
    }
    std::optional<std::int64_t> value;
    if (term.kind() == Term::Kind::integer) {
        value = term.as_integer();
    } else if (term.is("abs", 1)) {
        if (const auto x = integer_value(frame, term[0])) value = std::abs(*x);
    } else if (term.arity() == 2) {
        const auto x = integer_value(frame, term[0]);
        const auto y = integer_value(frame, term[1]);
        if (x && y) value = applied(term.name(), *x, *y);
    }
    return value && -largest <= *value && *value <= largest ? value : std::nullopt;
}

std::optional<double> real_value(Frame frame, Term term) {
    const Term value = term.is_variable() ? frame[term.index()] : term;
    if (value.kind() == Term::Kind::real && std::isfinite(value.as_real())) return value.as_real();
    const auto whole = integer_value(frame, term);
    return whole ? std::optional(static_cast<double>(*whole)) : std::nullopt;
}

}  // namespace

/// One depth-first search. Each step calls what comes next, and returns how far to unwind.
class Interpreter::Run {
public:
    /// `backtrack`, one of the two that end the search, or the number of a choice to cut back to.
    using Unwinding = std::size_t;
    static constexpr Unwinding backtrack = 0;
    static constexpr Unwinding enough = 1;
    static constexpr Unwinding abandon = 2;
    using Next = std::function<Unwinding()>;

    explicit Run(Interpreter& owner) : owner_(owner) {}

    Unwinding solve(const Goal& goal, Frame frame, const Next& next) {
        return run(goal, frame, ++choices_, next);
    }

private:
    Unwinding call(Predicate& callee, Term goal, Frame frame, const Next& next) {
        Values args;
        std::uint64_t given = 0;
        for (const Term arg : goal.args()) {
            const Term value = value_in(frame, arg);
            if (!value.is_ground() && (!value.is_variable() || std::ranges::count(args, value) > 0))
                return abandon;
            given |= std::uint64_t{value.is_ground()} << args.size();
            args.push_back(value);
        }
        if (callee.definition.kind == Definition::Kind::facts)
            return look_up(callee, args, given, frame, next);
        if (callee.clauses.empty()) {
            for (const Term clause : callee.definition.clauses) {
                Bindings variables;
                while (variables.size() < variables_of(clause).size())
                    variables.push_back(Term::variable(variables.size()));
                callee.clauses.push_back({clause[0], owner_.compile(clause[1]), variables});
            }
        }
        const Unwinding cut = ++choices_;
        for (const Clause& clause : callee.clauses) {
            const Unwinding result = enter(clause, args, cut, frame, next);
            if (result != backtrack) return result == cut ? backtrack : result;
        }
        return backtrack;
    }

    /// Arguments that the call leaves unbound are built once the body has succeeded.
    Unwinding enter(const Clause& clause, const Values& args, Unwinding cut, Frame caller,
                    const Next& next) {
        if (++steps_ > max_steps) return abandon;
        Values variables(clause.variables.begin(), clause.variables.end());
        const Frame frame(variables.data(), variables.size());
        const std::size_t mark = trail_.size();
        bool matches = true;
        for (std::size_t i = 0; matches && i < args.size(); ++i)
            matches = args[i].is_variable() || match(clause.head[i], args[i], frame);
        trail_.resize(mark);
        if (!matches) return backtrack;
        const auto leave = [&] {
            Values answer = args;
            for (std::size_t i = 0; i < args.size(); ++i) {
                if (args[i].is_variable()) answer[i] = value_in(frame, clause.head[i]);
                if (!answer[i].is_ground()) return abandon;
            }
            return unify({args.data(), args.size()}, answer.data(), caller, next);
        };
        return run(clause.body, frame, cut, std::cref(leave));
    }

    Unwinding look_up(Predicate& callee, const Values& args, std::uint64_t given, Frame frame,
                      const Next& next) {
        std::vector<std::size_t> positions;
        std::size_t key = 0;
        for (std::size_t i = 0; i < args.size(); ++i) {
            if (args[i].is_variable()) continue;
            positions.push_back(i);
            key = FactIndex::extend(key, args[i]);
        }
        const Tuples facts = callee.indexes.try_emplace(given, callee.definition.clauses, positions)
                                 .first->second.find(key);
        for (std::size_t i = 0; i < facts.count; ++i) {
            if (++steps_ > max_steps) return abandon;
            const Unwinding result =
                unify({args.data(), args.size()}, facts.cells + i * args.size(), frame, next);
            if (result != backtrack) return result;
        }
        return backtrack;
    }

    bool match(Term pattern, Term value, Frame frame) {
        if (pattern.is_ground()) return pattern == value;
        if (pattern.is_variable()) {
            Term& held = frame[pattern.index()];
            if (!held.is_variable()) return held == value;
            trail_.emplace_back(&held, held);
            held = value;
            return true;
        }
        if (!value.is(pattern.name(), pattern.arity())) return false;
        for (std::size_t i = 0; i < pattern.arity(); ++i) {
            if (!match(pattern[i], value[i], frame)) return false;
        }
        return true;
    }

    /// Goes on with the patterns bound to the ground values, and then unbinds them.
    Unwinding unify(std::span<const Term> patterns, const Term* values, Frame frame,
                    const Next& next) {
        const std::size_t mark = trail_.size();
        bool matches = true;
        for (const Term pattern : patterns) matches = matches && match(pattern, *values++, frame);
        const Unwinding result = matches ? next() : backtrack;
        for (; trail_.size() > mark; trail_.pop_back()) *trail_.back().first = trail_.back().second;
        return result;
    }

    Unwinding unify(Term pattern, Term value, Frame frame, const Next& next) {
        return value.is_ground() ? unify({&pattern, 1}, &value, frame, next) : abandon;
    }

    Unwinding run(const Goal& goal, Frame frame, Unwinding cut, const Next& next) {
        if (++steps_ > max_steps || nesting_ == max_nesting) return abandon;
        ++nesting_;
        const Unwinding result = step(goal, frame, cut, next);
        --nesting_;
        return result;
    }

    Unwinding step(const Goal& goal, Frame frame, Unwinding cut, const Next& next) {
        const auto second = [&] { return run(goal.parts[1], frame, cut, next); };
        switch (goal.operation) {
        case Operation::call: return call(*goal.callee, goal.term, frame, next);
        case Operation::both: return run(goal.parts[0], frame, cut, std::cref(second));
        case Operation::either: {
            const Unwinding result = run(goal.parts[0], frame, cut, next);
            return result == backtrack ? second() : result;
        }
        case Operation::choice: {
            const Unwinding own = ++choices_;
            std::optional<Unwinding> chosen;
            const auto then = [&] {
                chosen = second();
                return own;
            };
            if (run(goal.parts[0], frame, own, std::cref(then)) == abandon) return abandon;
            return chosen ? *chosen : run(goal.parts[2], frame, cut, next);
        }
        case Operation::cut: {
            const Unwinding result = next();
            return result == backtrack ? cut : result;
        }
        case Operation::unify:
        case Operation::evaluate:
        case Operation::successor:
        case Operation::length: return bind(goal, frame, next);
        default: {
            const auto outcome = test(goal, frame);
            return !outcome ? abandon : *outcome ? next() : backtrack;
        }
        }
    }

    Unwinding bind(const Goal& goal, Frame frame, const Next& next) {
        const Term left = value_in(frame, goal.term[0]);
        if (goal.operation == Operation::evaluate) {
            const auto value = integer_value(frame, goal.term[1]);
            return value ? unify(left, Term::integer(*value), frame, next) : abandon;
        }
        const Term right = value_in(frame, goal.term[1]);
        if (goal.operation == Operation::unify)
            return left.is_ground() ? unify(right, left, frame, next)
                                    : unify(left, right, frame, next);

        // For the other two, anything but a natural number is an error.
        const auto natural = [&](Term term) {
            return term.is_number() ? integer_value(frame, term).value_or(-1) : -1;
        };
        if (!right.is_variable() && natural(right) < 0) return abandon;
        if (goal.operation == Operation::length) {
            const auto items = list_items(left);
            return items ? unify(right, Term::integer(std::ssize(*items)), frame, next) : abandon;
        }
        if (natural(left) >= 0) return unify(right, Term::integer(natural(left) + 1), frame, next);
        if (!left.is_variable() || right.is_variable()) return abandon;
        return natural(right) == 0 ? backtrack
                                   : unify(left, Term::integer(natural(right) - 1), frame, next);
    }

    static std::optional<bool> test(const Goal& goal, Frame frame) {
        const auto arg = [&](std::size_t i) { return value_in(frame, goal.term[i]); };
        switch (goal.operation) {
        case Operation::unknown: return std::nullopt;
        case Operation::succeed: return true;
        case Operation::fail: return false;
        case Operation::is_unbound: return arg(0).is_variable();
        case Operation::is_bound: return !arg(0).is_variable();
        case Operation::is_ground: return arg(0).is_ground();
        case Operation::is_atom: return arg(0).kind() == Term::Kind::atom;
        case Operation::is_number: return arg(0).is_number();
        case Operation::is_integer: return arg(0).kind() == Term::Kind::integer;
        case Operation::is_real: return arg(0).kind() == Term::Kind::real;
        case Operation::same:
        case Operation::differ:
            if (!arg(0).is_ground() || !arg(1).is_ground()) return std::nullopt;
            return (arg(0) == arg(1)) == (goal.operation == Operation::same);
        default: break;
        }
        const auto x = real_value(frame, goal.term[0]);
        const auto y = real_value(frame, goal.term[1]);
        if (!x || !y) return std::nullopt;
        switch (goal.operation) {
        case Operation::less: return *x < *y;
        case Operation::greater: return *x > *y;
        case Operation::at_most: return *x <= *y;
        case Operation::at_least: return *x >= *y;
        default: return (*x == *y) == (goal.operation == Operation::equal);
        }
    }

    Interpreter& owner_;
    /// Each variable that has been bound, and what it was.
    boost::container::small_vector<std::pair<Term*, Term>, 32> trail_;
    Unwinding choices_ = abandon;
    std::size_t steps_ = 0;
    std::size_t nesting_ = 0;
};

Interpreter::Predicate& Interpreter::predicate(Term goal) {
    const auto [entry, added] = predicates_.try_emplace({goal.name(), goal.arity()});
    if (added && goal.arity() <= max_arguments)
        entry->second.definition = source_(goal.name(), goal.arity());
    return entry->second;
}

Interpreter::Goal Interpreter::compile(Term goal) {
    using enum Operation;
    static const std::map<std::pair<std::string_view, std::size_t>, Operation> built_ins{
        {{"!", 0}, cut},
        {{"true", 0}, succeed},
        {{"fail", 0}, fail},
        {{"=", 2}, unify},
        {{"==", 2}, same},
        {{"\\==", 2}, differ},
        {{"\\=", 2}, differ},
        {{"var", 1}, is_unbound},
        {{"nonvar", 1}, is_bound},
        {{"ground", 1}, is_ground},
        {{"atom", 1}, is_atom},
        {{"number", 1}, is_number},
        {{"integer", 1}, is_integer},
        {{"float", 1}, is_real},
        {{"is", 2}, evaluate},
        {{"<", 2}, less},
        {{">", 2}, greater},
        {{"=<", 2}, at_most},
        {{">=", 2}, at_least},
        {{"=:=", 2}, equal},
        {{"=\\=", 2}, unequal},
        {{"succ", 2}, successor},
        {{"length", 2}, length}};
    if (goal.kind() < Term::Kind::atom) return {unknown};
    if (goal.is(",", 2)) return {both, goal, {compile(goal[0]), compile(goal[1])}};
    if (goal.is("\\+", 1)) return {choice, goal, {compile(goal[0]), {fail}, {succeed}}};
    if (goal.is("->", 2)) return {choice, goal, {compile(goal[0]), compile(goal[1]), {fail}}};
    if (goal.is(";", 2)) {
        if (!goal[0].is("->", 2)) return {either, goal, {compile(goal[0]), compile(goal[1])}};
        return {choice, goal, {compile(goal[0][0]), compile(goal[0][1]), compile(goal[1])}};
    }
    Predicate& callee = predicate(goal);
    if (callee.definition.kind == Definition::Kind::opaque) return {unknown};
    if (callee.definition.kind != Definition::Kind::built_in) return {call, goal, {}, &callee};
    const auto known = built_ins.find({goal.name(), goal.arity()});
    return {known == built_ins.end() ? unknown : known->second, goal};
}

std::optional<Answers> Interpreter::solve(Term goal, std::size_t limit) {
    Predicate& callee = predicate(goal);
    if (callee.definition.kind == Definition::Kind::opaque || limit == 0 ||
        callee.abandoned > callee.solved + max_waste) {
        return std::nullopt;
    }
    Values variables;
    for (const std::size_t variable : variables_of(goal)) {
        while (variables.size() <= variable) variables.push_back(Term::variable(variables.size()));
    }
    const Frame frame(variables.data(), variables.size());
    Answers answers;
    const auto collect = [&] {
        answers.outcome = Outcome::proved;
        answers.instances.push_back(value_in(frame, goal));
        return answers.instances.size() == limit ? Run::enough : Run::backtrack;
    };
    const bool abandoned =
        Run(*this).solve(compile(goal), frame, std::cref(collect)) == Run::abandon;
    ++(abandoned ? callee.abandoned : callee.solved);
    return abandoned ? std::nullopt : std::optional(std::move(answers));
}

}  // namespace tacit::ilp
