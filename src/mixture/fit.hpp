#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "mixture/em.hpp"

namespace tacit::mixture {

struct FitOptions {
    std::size_t min_components = 1;
    std::size_t max_components = 9;
    /// The least variance in each dimension. If empty, the points' rounding error.
    std::vector<double> floors;
    /// A component that explains less weight than this gets no credit for its sharpness. By default
    /// a tenth of the total, from 2 to 5. Correlations take two more for each further dimension.
    std::optional<double> min_support;
    /// Whether components have full covariance, and not diagonal.
    bool correlated = false;
    /// Starts tried for each number of components.
    std::size_t starts = 6;
    std::uint64_t seed = 0;
    /// Called now and then on the calling thread. It stops the work by throwing.
    std::function<void()> poll;
};

/// The mixture with the lowest BIC that EM finds, heaviest component first. It has fewer components
/// than `min_components` only if the points cannot fill them, and none if there are no points.
/// The result does not depend on the number of threads.
[[nodiscard]] Fit fit(const Points& points, const FitOptions& options = {});

}  // namespace tacit::mixture
