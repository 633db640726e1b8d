#pragma once

#include <memory>
#include <set>

#include "ilp/core/bits.hpp"
#include "ilp/top_down/tabling.hpp"

namespace tacit::ilp {

/// A background with learned predicates laid over it, for the targets that may call them. Those
/// that are called under a negation lie in a layer of their own, below the rest.
class Layer final : public Prover {
public:
    /// It defines the `targets`, given as `Name/Arity`, and whatever else the clauses are for.
    /// They are run on `database`, which shows `below`.
    Layer(Prover& below, Database& database, std::vector<Term> targets,
          std::span<const Term> clauses);
    Layer(const Layer&) = delete;
    Layer& operator=(const Layer&) = delete;
    ~Layer() override = default;

    [[nodiscard]] std::optional<std::vector<Term>> facts(std::string_view name,
                                                         std::size_t arity) override;
    [[nodiscard]] Answers solve(Term goal, std::size_t limit) override;

    /// The atoms that have a proof starting with this clause. An unprovable one has none.
    [[nodiscard]] Bits covered(Term clause, std::span<const Term> atoms);

    enum class Looping {
        never,
        untabled,  ///< A call leads back to itself, so Prolog needs a table.
        always,    ///< A call also gives itself ever more answers, so a table is of no use.
    };
    /// Whether Prolog would go round in a circle on one of the atoms, which are of one predicate.
    /// The first so many are `vital`; it tries the rest for as long as that is cheap.
    [[nodiscard]] Looping loops_on(std::span<const Term> atoms, std::size_t vital);

private:
    [[nodiscard]] bool defines(std::string_view name, std::size_t arity) const;
    [[nodiscard]] bool is_lower(std::string_view name, std::size_t arity) const;
    /// Whether the last question faulted. If so, every call is forgotten.
    bool recover();

    std::unique_ptr<Layer> lower_;
    Prover& below_;
    std::optional<Database> lower_database_;
    Relations relations_;
    std::vector<Term> defined_;
    std::vector<CompiledClause> clauses_;
    Programs none_;
    Tabling model_;
};

/// `Name/Arity` of each predicate that this one's clauses call, directly or not.
[[nodiscard]] std::set<Term> callees_of(Term predicate, std::span<const Term> clauses);

}  // namespace tacit::ilp
