#pragma once

#include <tsl/robin_set.h>

#include "ilp/top_down/proofs.hpp"
#include "ilp/top_down/search_state.hpp"

namespace tacit::ilp {

/// The base cases and recursive clauses that the modes allow, by length, each made when it is first
/// asked for.
///
/// A bottom clause holds only what is already known to be true, which of a recursive predicate is
/// little. So both kinds grow from *stems*: bodies that can be run from the head's inputs alone. Of
/// stems that behave alike on some calls of the predicate only the first is kept.
class ClauseEnumerator {
public:
    ClauseEnumerator(SearchState& state, std::span<const Term> calls);

    /// The clause with this number, of those with so many goals, if there are that many.
    [[nodiscard]] std::optional<Term> base(std::size_t goals, std::size_t number);
    /// The same of the recursive clauses. Each uses the values that its goals give. Those that
    /// make two calls are many and slow, so the second counts as two goals.
    [[nodiscard]] std::optional<Term> step(std::size_t goals, std::size_t number);
    /// Does a little of the work that `step` would. True once none is left.
    bool prepare_step(std::size_t goals, std::size_t number);

private:
    struct Root {
        Language* language;
        const Head* head;
        /// What the calls give the head's inputs.
        std::vector<Bindings> rows;
    };
    struct Stem {
        const Root* root;
        Sketch sketch;
    };
    /// What has been made of one length, and the next stem to make more from.
    template <typename Item>
    struct Level {
        std::deque<Item> items;
        std::size_t next = 0;
        /// For steps: how many goals follow the stem.
        std::size_t tail = 1;
    };
    /// A variable of the body for each of the head's outputs.
    using Outputs = std::vector<std::size_t>;

    [[nodiscard]] const Stem* stem(std::size_t goals, std::size_t number);
    [[nodiscard]] Proofs proofs_of(const Stem& stem);
    [[nodiscard]] std::size_t wording(const Stem& stem) const;
    void add_stems(const Stem& parent);
    void add_bases(const Stem& stem);
    void add_steps(const Stem& draft, std::size_t first_unknown, std::size_t goals);
    void finish_steps(const Stem& draft);
    [[nodiscard]] static std::vector<Outputs> outputs_for(const Stem& stem);
    [[nodiscard]] static Term clause_of(const Stem& stem, const Outputs& outputs);

    SearchState& state_;
    std::deque<Root> roots_;
    std::array<Level<Stem>, max_goals + 1> stems_;
    std::array<Level<Term>, max_goals + 1> bases_;
    std::array<Level<Term>, max_goals + 1> steps_;
    /// The fewest goals with which each behaviour has been met.
    tsl::robin_map<std::size_t, std::size_t> shortest_;
    tsl::robin_set<std::size_t> fingerprints_;
};

}  // namespace tacit::ilp
