#include "mixture/matching.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <set>

using namespace tacit::mixture;

namespace {

double brute_force(const Costs& costs) {
    const Costs wide = costs.size() > costs[0].size() ? transposed(costs) : costs;
    std::vector<std::size_t> columns(wide[0].size());
    std::iota(columns.begin(), columns.end(), 0);
    double best = 1e300;
    do {
        double total = 0;
        for (std::size_t row = 0; row < wide.size(); ++row) total += wide[row][columns[row]];
        best = std::min(best, total);
    } while (std::ranges::next_permutation(columns).found);
    return best;
}

}  // namespace

TEST_CASE("the cheapest matching need not hold the cheapest pair") {
    CHECK(cheapest_matching({{1, 2}, {2, 9}}) == std::vector<Match>{{0, 1}, {1, 0}});
    CHECK(cheapest_matching({}).empty());
}

TEST_CASE("matchings of every shape cost what brute force finds") {
    for (unsigned seed = 0; seed < 360; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        Costs costs(1 + seed % 6, std::vector<double>(1 + seed / 6 % 6));
        for (auto& row : costs) {
            for (double& cost : row) cost = static_cast<double>(random() % (seed < 180 ? 4 : 9999));
        }
        std::set<std::size_t> rows;
        std::set<std::size_t> columns;
        double total = 0;
        for (const Match match : cheapest_matching(costs)) {
            rows.insert(match.row);
            columns.insert(match.column);
            total += costs[match.row][match.column];
        }
        CHECK(rows.size() == std::min(costs.size(), costs[0].size()));
        CHECK(columns.size() == rows.size());
        CHECK(total == brute_force(costs));
    }
}
