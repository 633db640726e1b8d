#pragma once

#include "policy/attempt.hpp"

namespace tacit::policy {

struct Counterexamples {
    /// Requests, missing from the attempt's sample, that show a theory to break a hard limit: it
    /// allows them though a complete list does not, or denies them though an existing rule grants
    /// them.
    std::vector<Point> points;
    /// The theory less the rules at fault.
    ilp::Theory sound;
};

/// Only the requests within each clause's bounds are looked at, a block at a time.
[[nodiscard]] Counterexamples counterexamples(const ilp::Theory& theory, Attempt& attempt);

}  // namespace tacit::policy
