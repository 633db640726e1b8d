#pragma once

#include <array>
#include <forward_list>
#include <limits>
#include <utility>

#include "ilp/top_down/relation.hpp"

namespace tacit::ilp {

/// Some of up to 64 programs that are run side by side, a bit each.
using Worlds = std::uint64_t;
inline constexpr std::size_t max_worlds = 64;
inline constexpr Worlds every_world = ~Worlds{0};

/// A clause that may call learned predicates, compiled for each way in which it is called.
class CompiledClause {
public:
    /// Calls of its own predicate are tabled, as are calls of the `others`, given as `Name/Arity`.
    CompiledClause(Term clause, Relations& relations, std::span<const Term> others = {});

    [[nodiscard]] Term term() const { return clause_; }
    /// Whether it makes no tabled call.
    [[nodiscard]] bool is_closed() const { return closed_; }

private:
    friend class Tabling;

    /// The goals up to a tabled call, or up to the end of the body.
    struct Stage {
        std::vector<const Lookup*> before;
        /// That call, or else the head.
        Term goal;
        std::size_t predicate = 0;
        /// Which of its arguments are known by then, a bit each.
        std::uint64_t known = 0;
        /// For the other arguments of the call's answers.
        std::vector<std::pair<std::size_t, Pattern>> answer;
    };
    struct Plan {
        /// The arguments that a call gives, and their patterns.
        std::uint64_t given = 0;
        std::vector<std::pair<std::size_t, Pattern>> head;
        std::vector<Stage> stages;
        bool native = true;
    };

    [[nodiscard]] bool is_tabled(Term goal) const;
    [[nodiscard]] const Plan& plan_for(std::uint64_t given) const;

    Term clause_;
    Relations* relations_;
    std::vector<Term> others_;
    std::size_t predicate_;
    std::size_t variables_;
    bool closed_;
    mutable std::forward_list<Plan> plans_;
};

/// Programs to run side by side. It remembers what their closed clauses answer.
class Programs {
public:
    /// Makes the clause a part of these programs.
    void add(Term clause, Worlds worlds, Relations& relations, std::span<const Term> others = {});

    [[nodiscard]] const CompiledClause& operator[](std::size_t i) const { return clauses_[i]; }

private:
    friend class Tabling;

    struct Memo {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        Worlds faulted = 0;
        bool native = true;
    };
    struct Answer {
        std::uint32_t cells;
        Worlds worlds;
    };

    std::deque<CompiledClause> clauses_;
    std::vector<Worlds> worlds_;
    std::vector<std::size_t> open_;
    tsl::robin_map<std::size_t, Memo> memos_;
    std::vector<Answer> answers_;
    std::vector<Term> cells_;
};

/// When a proof is given up as having no end.
struct TablingLimits {
    /// Look-ups for one question.
    std::size_t work = 50'000'000;
    /// The rest bind only programs that need the prover, since facts alone make no new values.
    /// Calls within calls, or answers from answers.
    std::size_t height = 20'000;
    /// The `extent` of a call or an answer.
    std::size_t extent = std::numeric_limits<std::size_t>::max();
    /// Whether a call may have no more than a few answers.
    bool functional = false;
};

/// The number of compounds in the term.
[[nodiscard]] std::size_t extent(Term term);

/// The least models of some programs, found on demand as tabled Prolog finds them: each distinct
/// call is run once, and its answers go to all who wait for them. An answer carries the set of
/// programs in which it holds, so what the programs have in common is done once.
class Tabling {
public:
    explicit Tabling(TablingLimits limits = {}) : limits_(limits) {}

    /// Forgets every call, and turns to the `alive` programs, each with the `shared` clauses added.
    /// All must outlive their use.
    void load(Programs& programs, Worlds alive, std::span<const CompiledClause> shared = {});

    /// The programs that entail the atom. With `first`, by a proof that starts with that clause.
    [[nodiscard]] Worlds entails(Term atom, const CompiledClause* first = nullptr);
    /// The atoms of any model that agree with the goal's ground arguments.
    [[nodiscard]] std::vector<Term> answers(Term goal);

    /// The programs that have not been dropped, and in which no proof has faulted.
    [[nodiscard]] Worlds alive() const { return alive_; }
    void drop(Worlds worlds) { alive_ &= ~worlds; }

    /// The calls made so far, with a variable for each argument that was not given.
    [[nodiscard]] std::vector<Term> calls() const;
    /// Whether one of them led to a call.
    [[nodiscard]] bool has_recurred() const { return !consumers_.empty(); }
    /// Whether one of them led back to itself, so that Prolog without tables would not return.
    [[nodiscard]] bool has_looped() const;
    /// Whether one of them gave itself ever more answers, so that Prolog with tables would not
    /// return either. Only the first few of those are in the model.
    [[nodiscard]] bool is_endless() const { return endless_; }
    /// The look-ups since this was last asked.
    [[nodiscard]] std::size_t take_work() { return std::exchange(work_, 0); }

private:
    using Plan = CompiledClause::Plan;
    using Stage = CompiledClause::Stage;
    using Index = std::uint32_t;
    static constexpr Index none = std::numeric_limits<Index>::max();

    struct Table {
        /// Gives the name and the arity.
        Term goal;
        std::size_t predicate = 0;
        std::size_t key = 0;
        std::uint64_t given = 0;
        bool ground = false;
        Index cells = 0;
        Index height = 0;
        const CompiledClause* only = nullptr;
        /// The programs in which it has more than i answers.
        std::array<Worlds, 4> answered{};
        Index first_answer = none;
        Index last_answer = none;
        Index last_consumer = none;
    };
    /// An answer is listed again when it comes to hold in further programs.
    struct Answer {
        Index cells;
        Index height;
        Worlds worlds;
        Index next = none;
    };
    /// A place in a clause that is being run for the table `owner`, in some programs.
    struct Position {
        Index owner;
        const CompiledClause* clause;
        const Plan* plan;
        std::size_t stage;
        Worlds worlds;
        /// One more than the greatest height of the answers that it has taken.
        Index height = 0;
    };
    /// A clause that waits for the answers of the table `callee`.
    struct Consumer {
        Position at;
        Index bindings;
        Index callee;
        Index earlier;
        Index taken = none;
        bool awake = false;
    };

    Index complete(Term goal, const CompiledClause* first);
    /// For the call whose arguments are in `args_`.
    Index table_for(Table call);
    void start(Index table);
    [[nodiscard]] const Plan* enter(const CompiledClause& clause, const Table& table);
    void run(const CompiledClause& clause, Index table, Worlds worlds);
    void recall(Index table);
    Programs::Memo memorise(const Table& table);
    void resume(Index consumer);
    void advance(Position at);
    void call(const Position& at);
    /// Whether `args_` are.
    [[nodiscard]] bool is_too_large(Index height) const;
    void fill_args(const Stage& stage);
    void add_answer(Index table, Worlds worlds, Index height);
    void wake(Index consumer);
    Index keep(std::span<const Term> cells);

    TablingLimits limits_;
    Programs* programs_ = nullptr;
    std::span<const CompiledClause> shared_;
    Worlds alive_ = 0;
    /// Whether no clause so far has needed the prover.
    bool native_ = true;
    /// The programs in which a call waits for its own answers, to make new values from them.
    Worlds circling_ = 0;
    bool endless_ = false;

    std::vector<Table> tables_;
    std::vector<Answer> answers_;
    std::vector<Consumer> consumers_;
    std::vector<Term> cells_;
    tsl::robin_map<std::size_t, Index> table_of_;
    tsl::robin_map<std::size_t, Worlds> held_;
    Index started_ = 0;
    std::vector<Index> awake_;

    Bindings bindings_;
    std::vector<Term> args_;
    std::size_t budget_ = 0;
    std::size_t work_ = 0;
};

/// Whether the clause's body calls its own predicate.
[[nodiscard]] bool is_recursive(Term clause);

}  // namespace tacit::ilp
