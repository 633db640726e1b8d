#pragma once

#include <tsl/robin_set.h>

#include <deque>
#include <map>

#include "ilp/query.hpp"

namespace tacit::ilp {

/// A clause that may call its own predicate, compiled for each way in which it is called.
class CompiledClause {
public:
    CompiledClause(Term clause, Database& database) : clause_(clause), database_(&database) {}

    [[nodiscard]] Term term() const { return clause_; }

private:
    friend class Tabling;

    /// The goals up to a call of the predicate, or up to the end of the body.
    struct Stage {
        Query before;
        /// That call, or else the head.
        Term goal;
        /// Which of its arguments are known by then.
        std::vector<bool> known;
        /// For the answers to the call.
        std::optional<Pattern> answer;
    };
    struct Plan {
        std::size_t variables = 0;
        /// For the arguments that a call gives.
        std::vector<std::pair<std::size_t, Pattern>> head;
        std::vector<Stage> stages;
    };

    [[nodiscard]] const Plan& plan_for(Term call) const;
    [[nodiscard]] Plan compile(Term call) const;

    Term clause_;
    Database* database_;
    mutable std::map<std::size_t, Plan> plans_;
};

/// When a proof is given up as having no end.
struct TablingLimits {
    /// Table look-ups for one question.
    std::size_t work = 50'000'000;
    /// Calls within calls, or answers from answers. It binds only clauses that need the prover,
    /// since facts alone make no new values.
    std::size_t height = 20'000;
};

/// The least model of one predicate's clauses, found on demand as tabled Prolog finds it: each
/// distinct call is run once, and its answers go to all who wait for them.
class Tabling {
public:
    /// The clauses must outlive it.
    explicit Tabling(std::vector<const CompiledClause*> clauses, TablingLimits limits = {})
        : clauses_(std::move(clauses)), limits_(limits) {}

    /// The atoms of the model that agree with the goal's ground arguments. With `first`, those
    /// whose proof can start with that clause. Throws `Unprovable`, and then forgets every call.
    [[nodiscard]] std::vector<Term> answers(Term goal, const CompiledClause* first = nullptr);
    [[nodiscard]] bool entails(Term atom, const CompiledClause* first = nullptr);

    /// The calls made so far.
    [[nodiscard]] std::vector<Term> calls() const;
    /// Whether one of them led to a call.
    [[nodiscard]] bool has_recurred() const { return !consumers_.empty(); }
    /// Whether one of them led back to itself, so that Prolog without tables would not return.
    [[nodiscard]] bool has_looped() const;
    /// Table look-ups so far.
    [[nodiscard]] std::size_t work() const { return work_; }

private:
    using Plan = CompiledClause::Plan;
    struct Answer {
        Term atom;
        std::size_t height;
    };
    struct Table {
        Term call;
        std::size_t height = 0;
        const CompiledClause* only = nullptr;
        std::vector<Answer> answers;
        std::vector<std::size_t> consumers;
    };
    /// A place in a clause that is being run for the table `owner`.
    struct Position {
        std::size_t owner;
        const Plan* plan;
        std::size_t stage;
    };
    /// A clause that waits for the answers of the table `callee`.
    struct Consumer {
        Position at;
        Bindings bindings;
        std::size_t callee;
        std::size_t taken = 0;
        bool awake = false;
    };
    struct Hash {
        std::size_t operator()(const std::pair<std::size_t, Term>& answer) const {
            return logic::mix(answer.first, answer.second.hash());
        }
    };

    const Table& complete(Term goal, const CompiledClause* first);
    std::size_t table_for(Term call, std::size_t height);
    void start(std::size_t table);
    void resume(Consumer& consumer);
    void advance(Position at, Bindings& bindings, std::size_t height);
    void add_answer(std::size_t table, Answer answer);
    void wake(std::size_t consumer);
    void forget();

    std::vector<const CompiledClause*> clauses_;
    TablingLimits limits_;
    std::deque<Table> tables_;
    std::deque<Consumer> consumers_;
    tsl::robin_map<Term, std::size_t> table_of_;
    tsl::robin_set<std::pair<std::size_t, Term>, Hash> answered_;
    std::size_t started_ = 0;
    std::vector<std::size_t> awake_;
    std::size_t work_ = 0;
    std::size_t last_work_ = 0;
};

}  // namespace tacit::ilp
