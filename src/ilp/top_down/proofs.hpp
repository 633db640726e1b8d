#pragma once

#include "ilp/top_down/language.hpp"

namespace tacit::ilp {

/// Every way in which a sketch's body holds of some rows, as a table with a column for each
/// variable. From it, all the goals that could be added are tried at once.
class Proofs {
public:
    /// The weight of the rows of which the body would still hold with a goal added.
    struct Count {
        double rows = 0;
        /// The same for the same rows.
        std::size_t hash = 0;
        bool faulted = false;
    };

    /// A row gives values to the sketch's first `given` variables. It keeps `most` proofs of each.
    Proofs(const Sketch& sketch, std::size_t given, std::size_t most, Relations& relations);

    /// Whether the body holds of the row. If it faults, it does not.
    [[nodiscard]] bool holds(const Term* row);
    /// The same, and keeps the proofs.
    bool add(std::uint32_t id, const Term* row, double weight = 1);

    [[nodiscard]] std::size_t rows() const { return rows_.size(); }
    /// Whether a proof threw or ran past a limit.
    [[nodiscard]] bool has_faulted() const { return faulted_; }
    /// Whether some proofs were not kept.
    [[nodiscard]] bool is_cut() const { return cut_; }
    /// The look-ups since this was last asked.
    [[nodiscard]] std::size_t take_work() { return std::exchange(work_, 0); }

    /// The same for tables that differ only in the order of the columns that rows do not give.
    [[nodiscard]] std::size_t hash() const;
    /// The same for tables whose rows have the same sets of values in these columns.
    [[nodiscard]] std::size_t hash_of(std::span<const std::size_t> columns) const;
    /// Whether a variable that rows do not give always equals another, which could take its place.
    [[nodiscard]] bool has_twins() const;

    /// A count for each of the site's shapes.
    [[nodiscard]] std::vector<Count> tally(const Site& site);

private:
    struct Row {
        std::uint32_t id;
        std::uint32_t end;
        double weight;
    };

    template <typename Visit>
    Flow search(const Term* row, const Visit& visit);
    template <typename Visit>
    void for_each_proof(const Visit& visit) const;

    std::size_t given_;
    std::size_t most_;
    std::vector<std::uint8_t> types_;
    std::vector<const Lookup*> goals_;
    Bindings values_;
    std::vector<Term> cells_;
    /// For each proof, the first column in which it differs from the last proof of its row.
    std::vector<std::uint8_t> changes_;
    std::vector<Row> rows_;
    bool faulted_ = false;
    bool cut_ = false;
    std::size_t work_ = 0;
};

/// The values that the atom gives the head's first `count` variables, if it gives them all.
[[nodiscard]] std::optional<Bindings> row_of(const Head& head, std::size_t count, Term atom);

}  // namespace tacit::ilp
