#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace tacit::mixture {

/// No coordinate, weight or deviation is larger, nor any deviation smaller than its reciprocal,
/// so no density overflows.
inline constexpr double largest_magnitude = 1e50;

/// Weighted points, stored a dimension at a time. A weight counts as that many repeats.
class Points {
public:
    explicit Points(std::size_t dimensions) : columns_(dimensions) {}

    /// Throws std::invalid_argument for the wrong number of coordinates, a value that is not
    /// finite or is beyond `largest_magnitude`, or a negative weight. A weight of zero adds
    /// nothing.
    void add(std::span<const double> point, double weight = 1);

    [[nodiscard]] std::size_t dimensions() const { return columns_.size(); }
    [[nodiscard]] std::size_t size() const { return weights_.size(); }
    [[nodiscard]] bool empty() const { return weights_.empty(); }
    [[nodiscard]] double total_weight() const { return total_weight_; }
    [[nodiscard]] std::span<const double> weights() const { return weights_; }
    [[nodiscard]] std::span<const double> column(std::size_t dimension) const {
        return columns_[dimension];
    }
    [[nodiscard]] std::vector<double> operator[](std::size_t index) const;

private:
    std::vector<std::vector<double>> columns_;
    std::vector<double> weights_;
    double total_weight_ = 0;
};

}  // namespace tacit::mixture
