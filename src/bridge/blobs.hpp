#pragma once

#include <span>

#include "bridge/prolog.hpp"

namespace tacit::bridge {

/// A blob is an opaque Prolog atom that stands for a sequence of Terms, so that facts can pass
/// through Prolog, from the reader to the learner, without being converted either way.
[[nodiscard]] PlTerm to_blob(std::span<const Term> terms);

/// The items of a list, with each blob replaced by its contents.
[[nodiscard]] std::vector<Term> unpack(PlTerm list);

}  // namespace tacit::bridge
