#pragma once

#include "mixture/mixture.hpp"

inline tacit::mixture::Points points_of(const std::vector<std::vector<double>>& rows) {
    tacit::mixture::Points points(rows.front().size());
    for (const auto& row : rows) points.add(row);
    return points;
}

inline tacit::mixture::Points drawn_from(const tacit::mixture::Mixture& mixture, std::size_t count,
                                         std::uint64_t seed = 1) {
    tacit::mixture::Random random(seed);
    return sample(mixture, count, random);
}
