#pragma once

#include <Eigen/Core>

#include <span>
#include <vector>

namespace tacit::mixture {

/// Eigen's view of some numbers. Only this library's sources include it: Eigen is slow to compile.
[[nodiscard]] inline Eigen::Map<const Eigen::ArrayXd> as_array(std::span<const double> values) {
    return {values.data(), std::ssize(values)};
}

[[nodiscard]] inline std::vector<double> as_vector(const Eigen::ArrayXd& values) {
    return {values.begin(), values.end()};
}

}  // namespace tacit::mixture
