#pragma once

#include "ilp/bits.hpp"
#include "ilp/tabling.hpp"

namespace tacit::ilp {

/// A background with one learned predicate laid over it, for the targets that may call it.
class Layer final : public Prover {
public:
    /// The clauses are for `indicator`, and are run on `database`, which shows `below`.
    Layer(Prover& below, Database& database, Term indicator, std::span<const Term> clauses);
    Layer(const Layer&) = delete;
    Layer& operator=(const Layer&) = delete;
    ~Layer() override = default;

    [[nodiscard]] std::optional<std::vector<Term>> facts(std::string_view name,
                                                         std::size_t arity) override;
    [[nodiscard]] Answers solve(Term goal, std::size_t limit) override;

    /// The atoms that have a proof starting with this clause. An unprovable one has none.
    [[nodiscard]] Bits covered(std::size_t clause, std::span<const Term> atoms);
    /// Whether Prolog without tables would go round in a circle on one of the atoms.
    [[nodiscard]] bool loops_on(std::span<const Term> atoms);

private:
    [[nodiscard]] bool defines(std::string_view name, std::size_t arity) const;

    Prover& below_;
    Database& database_;
    Term indicator_;
    std::vector<CompiledClause> clauses_;
    Tabling model_;
};

}  // namespace tacit::ilp
