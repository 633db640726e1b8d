#pragma once

#include <tsl/robin_set.h>

#include "ilp/database.hpp"
#include "ilp/induce.hpp"

namespace tacit::ilp {

/// Every clause that one predicate's modes allow, in order of length.
///
/// A bottom clause holds only what is already known to be true, which of a recursive predicate is
/// little when examples are few. So recursive clauses are enumerated from the modes alone.
class ClauseEnumerator {
public:
    /// The targets are heads for one predicate, and must outlive the enumerator.
    ClauseEnumerator(std::span<const Target> targets, const Settings& settings, Database& database);

    /// The clauses with one more literal than the last call gave; facts at first. When they would
    /// be
    /// too many it gives those in which every variable occurs twice, and is then spent.
    [[nodiscard]] std::vector<Term> next();
    [[nodiscard]] bool is_spent() const { return drafts_.empty(); }

private:
    struct Variable {
        Term type;
        /// The length of the chain of literals that binds it, if any does yet.
        std::optional<std::size_t> depth;
    };
    struct Draft {
        std::size_t target = 0;
        Term head;
        std::vector<Term> goals;
        std::vector<Variable> variables;
        std::size_t length = 0;
    };
    /// A mode with values for its constants.
    struct Shape {
        const Mode* mode;
        std::vector<Term> args;
    };

    void add_heads(std::size_t target, const Mode& head);
    void extend(const Draft& draft);
    void fill(const Draft& draft, Shape& shape, std::size_t slot, std::size_t fresh);
    void add(const Draft& draft, const Shape& shape);

    const Settings& settings_;
    std::vector<std::vector<Shape>> shapes_;
    std::vector<Draft> drafts_;
    tsl::robin_set<std::size_t> seen_;
    bool started_ = false;
    /// Whether this length is the last, and the variables that the last literal must then use.
    bool closing_ = false;
    std::vector<Term> loose_;
};

/// Whether the clause's body calls its own predicate.
[[nodiscard]] bool is_recursive(Term clause);

/// Whether an argument of the clause's head is a variable that occurs nowhere else.
[[nodiscard]] bool ignores_an_argument(Term clause);

}  // namespace tacit::ilp
