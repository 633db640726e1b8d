#pragma once

#include "ilp/conditions.hpp"

namespace tacit::ilp {

/// The body as a Prolog clause. In `head`, variable i stands for column i of the examples.
/// A column that must equal a constant or another column is written so in the head.
[[nodiscard]] Term to_clause(Term head, Body body, const Conditions& conditions);

}  // namespace tacit::ilp
