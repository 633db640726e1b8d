#include "policy/prices.hpp"

#include <cmath>

namespace tacit::policy {

ilp::Score log_score(double requests, double leak_cost) {
    const double miss = rule_bits + std::log2(requests);
    return {.miss = miss, .leak = leak_cost * miss, .rule_bits = rule_bits, .size_weight = 1};
}

}  // namespace tacit::policy
