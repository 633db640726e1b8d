#pragma once

#include "ilp/database.hpp"
#include "ilp/induce.hpp"

namespace tacit::ilp {

/// What all the searches of one induction share.
struct Session {
    Database& database;
    const Settings& settings;
    const std::function<bool(Term clause)>& rejects;
    std::uint64_t seed = 0;
    Progress progress;
    std::function<bool()> out_of_time;
};

/// Clauses for the target, none of them recursive, from examples that are instances of its head.
/// With no negatives it prefers the clauses that entail least besides the positives.
[[nodiscard]] std::vector<Term> learn_definition(const Target& target,
                                                 std::span<const Term> positives,
                                                 std::span<const Term> negatives,
                                                 const Session& session);

}  // namespace tacit::ilp
