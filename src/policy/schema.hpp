#pragma once

#include <array>
#include <vector>

#include "policy/request.hpp"

namespace tacit::policy {

/// Some values for each field of a request.
using FieldValues = std::array<std::vector<Term>, field_count>;

/// The arguments of a `modeh/2` or `modeb/2`.
struct Declaration {
    Term recall;
    Term goal;
    logic::Location where;
};

/// What the knowledge offers for writing rules about some requests.
struct Schema {
    /// The values that each field is known to take, those in the requests among them.
    FieldValues entities;
    /// Those of the entities that the knowledge never mentions.
    std::vector<Term> strangers;
    /// Each member or subclass, with a class directly above it.
    std::vector<std::pair<Term, Term>> is_a;

    /// The user's `modeh` declarations.
    std::vector<Declaration> heads;
    /// The user's `modeb` declarations, or else the default ones, whose types are the field names.
    std::vector<Declaration> bodies;
    bool default_bodies = true;

    /// Whether the knowledge has an `absent/1` of its own, so that no rule can test for a blank.
    bool defines_absent = false;
    /// Whether there is any policy yet.
    bool has_rules = false;
};

}  // namespace tacit::policy
