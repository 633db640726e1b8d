#include "mixture/points.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace tacit::mixture {

void Points::add(std::span<const double> point, double weight) {
    const auto in_range = [](double value) { return std::abs(value) <= largest_magnitude; };
    if (point.size() != dimensions()) throw std::invalid_argument("points differ in length");
    if (!std::ranges::all_of(point, in_range) || !in_range(weight) || weight < 0) {
        throw std::invalid_argument("a coordinate or weight is out of range");
    }
    if (weight == 0) return;
    for (std::size_t d = 0; d < point.size(); ++d) columns_[d].push_back(point[d]);
    weights_.push_back(weight);
    total_weight_ += weight;
}

std::vector<double> Points::operator[](std::size_t index) const {
    std::vector<double> point;
    point.reserve(dimensions());
    for (const auto& column : columns_) point.push_back(column[index]);
    return point;
}

}  // namespace tacit::mixture
