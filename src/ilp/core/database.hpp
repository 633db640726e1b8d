#pragma once

#include <tsl/robin_map.h>

#include <bit>
#include <map>
#include <set>
#include <span>
#include <stdexcept>

#include "ilp/core/prover.hpp"

namespace tacit::ilp {

/// Thrown when a goal can be neither proved nor refuted: it threw, or ran past a limit.
class Unprovable : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A predicate of which a goal was unprovable.
struct Fault {
    /// `Name/Arity`.
    Term predicate;
    enum class Kind { error, exhaustion, unbound_answer };
    Kind kind;
    std::string warning;

    [[nodiscard]] bool is_unbound() const { return kind == Kind::unbound_answer; }
};

/// Tuples of one arity, end to end.
struct Tuples {
    const Term* cells = nullptr;
    std::size_t count = 0;
};

/// A predicate's facts, grouped by their values in some of the arguments.
class FactIndex {
public:
    FactIndex(std::span<const Term> facts, std::span<const std::size_t> positions);

    /// Extends a key, which starts as zero, by the value in the next indexed argument.
    [[nodiscard]] static std::size_t extend(std::size_t key, Term value) {
        return logic::mix(key, std::bit_cast<std::uintptr_t>(value));
    }

    /// The facts with this key, in order. Keys may collide, so the caller still matches each.
    [[nodiscard]] Tuples find(std::size_t key) const {
        const auto found = groups_.find(key);
        if (found == groups_.end()) return {};
        return {cells_.data() + found->second.first_cell, found->second.count};
    }

private:
    struct Group {
        std::uint32_t first_cell = 0;
        std::uint32_t count = 0;
    };

    std::vector<Term> cells_;
    tsl::robin_map<std::size_t, Group> groups_;
};

/// The background theory, so that nothing is proved twice: facts are held in indexed tables, and
/// every other call goes to the prover once.
class Database {
public:
    explicit Database(Prover& prover) : prover_(prover) {}

    /// An index on the given arguments of the goal's predicate; null unless it is all facts.
    [[nodiscard]] const FactIndex* index(Term goal, const std::vector<std::size_t>& positions);

    /// The arguments of the first `limit` answers to `goal`. With no limit, of them all.
    /// Throws `Unprovable`.
    [[nodiscard]] Tuples call(Term goal, std::optional<std::size_t> limit = {});

    /// Whether the prover proves a whole body, whose goals may leave their arguments unbound.
    [[nodiscard]] bool proves(Term body);

    /// The time spent in the prover so far, in table look-ups.
    [[nodiscard]] std::size_t work() const { return work_; }

    /// Why goals were unprovable, once for each predicate and kind of fault.
    [[nodiscard]] const std::vector<Fault>& faults() const { return faults_; }

private:
    using Signature = std::pair<std::string_view, std::size_t>;
    struct Predicate {
        std::optional<std::vector<Term>> facts;
        std::map<std::vector<std::size_t>, FactIndex> indexes;
        std::size_t exhaustions = 0;
    };
    struct Memo {
        std::vector<Term> cells;
        std::size_t count = 0;
        std::size_t asked = 0;
        bool unprovable = false;
    };

    Predicate& predicate(Term goal);
    Memo prove(Term goal, std::size_t limit);

    Prover& prover_;
    std::map<Signature, Predicate> predicates_;
    tsl::robin_map<Term, Memo> memos_;
    /// The cells of memos that were asked again for more answers; a query may still be reading.
    std::vector<std::vector<Term>> superseded_;
    std::vector<Fault> faults_;
    std::size_t work_ = 0;
};

}  // namespace tacit::ilp
