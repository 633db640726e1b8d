#pragma once

#include <span>
#include <vector>

#include "logic/diagnostic.hpp"
#include "logic/term.hpp"

namespace tacit::bridge {

/// Warns of each name that a deny rule or a negation misses only by its spelling, among the
/// `names` of some requests or in the knowledge.
[[nodiscard]] std::vector<logic::Diagnostic> near_name_warnings(std::span<const logic::Term> names);

}  // namespace tacit::bridge
