#pragma once

#include "mixture/mixture.hpp"

namespace tacit::mixture {

/// The symmetrised Kullback-Leibler divergence, KL(a || b) + KL(b || a), in nats. Weights are
/// ignored.
[[nodiscard]] double divergence(const Component& a, const Component& b);

struct MonteCarlo {
    /// Drawn from each mixture.
    std::size_t samples = 2000;
    std::uint64_t seed = 0;
};

/// The same between mixtures: exact for equal mixtures and for single components, and otherwise an
/// estimate. It is infinite if just one of them is empty.
[[nodiscard]] double divergence(const Mixture& a, const Mixture& b, const MonteCarlo& options = {});

}  // namespace tacit::mixture
