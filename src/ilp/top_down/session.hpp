#pragma once

#include "ilp/core/database.hpp"
#include "ilp/top_down/problem.hpp"

namespace tacit::ilp {

/// What the searches of one induction have done so far.
struct Spending {
    /// The conditions, clauses and programs that were run on examples.
    std::size_t hypotheses = 0;
    /// The complete search's look-ups.
    std::size_t work = 0;
};

/// What all the searches of one induction share.
struct Session {
    Session(Database& shown, const Induction& problem, const InduceOptions& given, Spending& spent)
        : database(&shown),
          settings(problem.settings),
          rejects(problem.rejects),
          forbids(problem.forbids),
          weight(problem.weight),
          cost(problem.cost),
          options(&given),
          spending(&spent) {}

    /// The same on another database.
    [[nodiscard]] Session on(Database& other) const {
        Session session = *this;
        session.database = &other;
        return session;
    }

    Database* database;
    Settings settings;
    ClauseCheck rejects;
    ProgramCheck forbids;
    ExampleWeight weight;
    ClauseCost cost;
    const InduceOptions* options;
    Spending* spending;
    std::function<bool()> out_of_time;
    /// If set, gives clauses as they will be written, or nothing if they cannot be.
    std::function<std::optional<std::vector<Term>>(std::span<const Term>)> rewrite;
};

}  // namespace tacit::ilp
