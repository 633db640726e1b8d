#pragma once

#include <cstddef>
#include <vector>

namespace tacit::mixture {

/// Finite costs, a row at a time. All rows have one length.
using Costs = std::vector<std::vector<double>>;

struct Match {
    std::size_t row;
    std::size_t column;

    friend auto operator<=>(const Match&, const Match&) = default;
};

/// The cheapest way to pair every row or every column, whichever are fewer, in order of rows.
/// The Hungarian method, in cubic time.
[[nodiscard]] std::vector<Match> cheapest_matching(const Costs& costs);

[[nodiscard]] Costs transposed(const Costs& costs);

}  // namespace tacit::mixture
