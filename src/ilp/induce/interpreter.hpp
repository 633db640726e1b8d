#pragma once

#include "ilp/core/query.hpp"

namespace tacit::ilp {

/// A shortcut past the prover for the plainest rules, which saves copying terms to it and back. It
/// runs them in Prolog's order for as long as each argument is ground or a variable of its own, and
/// each goal is one of a few built-ins. At anything else, or at any error, it leaves the whole goal
/// to the prover.
class Interpreter {
public:
    /// How the prover defines a predicate.
    struct Definition {
        enum class Kind { built_in, facts, rules, opaque };
        Kind kind = Kind::opaque;
        std::vector<Term> clauses;
    };
    using Source = std::function<Definition(std::string_view name, std::size_t arity)>;

    explicit Interpreter(Source source) : source_(std::move(source)) {}

    /// What the prover would answer, if that can be known without it.
    [[nodiscard]] std::optional<Answers> solve(Term goal, std::size_t limit);

private:
    enum class Operation : std::uint8_t;
    struct Predicate;
    struct Goal {
        Operation operation;
        Term term;
        std::vector<Goal> parts;
        Predicate* callee = nullptr;
    };
    struct Clause {
        Term head;
        Goal body;
        Bindings variables;
    };
    struct Predicate {
        Definition definition;
        std::vector<Clause> clauses;
        /// By the arguments that are given, a bit each.
        std::map<std::uint64_t, FactIndex> indexes;
        /// The goals that were run to their end, and those that were left to the prover.
        std::size_t solved = 0;
        std::size_t abandoned = 0;
    };
    class Run;

    Predicate& predicate(Term goal);
    Goal compile(Term goal);

    Source source_;
    std::map<std::pair<std::string_view, std::size_t>, Predicate> predicates_;
};

}  // namespace tacit::ilp
