#include "mixture/matching.hpp"

#include <algorithm>
#include <limits>
#include <optional>

namespace tacit::mixture {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Matches rows one at a time along shortest augmenting paths. Prices on the rows and columns keep
/// every reduced cost non-negative. There are no more rows than columns.
class Hungarian {
public:
    explicit Hungarian(const Costs& costs)
        : costs_(costs),
          root_(costs.front().size()),
          row_prices_(costs.size()),
          column_prices_(root_ + 1),
          owners_(root_ + 1) {}

    void match(std::size_t row) {
        owners_[root_] = row;
        slack_.assign(root_, infinity);
        previous_.assign(root_, root_);
        reached_.assign(root_ + 1, false);
        std::size_t column = root_;
        while (const auto owner = owners_[column]) column = reach(column, *owner);
        for (; column != root_; column = previous_[column]) {
            owners_[column] = owners_[previous_[column]];
        }
    }

    [[nodiscard]] std::vector<Match> matches() const {
        std::vector<Match> pairs;
        for (std::size_t column = 0; column < root_; ++column) {
            if (const auto row = owners_[column]) pairs.push_back({*row, column});
        }
        return pairs;
    }

private:
    /// Adds a column and the row that owns it to the search, and returns the nearest column left.
    std::size_t reach(std::size_t column, std::size_t row) {
        reached_[column] = true;
        std::size_t nearest = root_;
        for (std::size_t other = 0; other < root_; ++other) {
            if (reached_[other]) continue;
            const double reduced = costs_[row][other] - row_prices_[row] - column_prices_[other];
            if (reduced < slack_[other]) {
                slack_[other] = reduced;
                previous_[other] = column;
            }
            if (nearest == root_ || slack_[other] < slack_[nearest]) nearest = other;
        }
        reprice(slack_[nearest]);
        return nearest;
    }

    void reprice(double step) {
        for (std::size_t column = 0; column <= root_; ++column) {
            if (!reached_[column]) {
                slack_[column] -= step;
            } else if (const auto row = owners_[column]) {
                row_prices_[*row] += step;
                column_prices_[column] -= step;
            }
        }
    }

    const Costs& costs_;
    /// An extra column, which holds the row being matched.
    std::size_t root_;
    std::vector<double> row_prices_;
    std::vector<double> column_prices_;
    std::vector<std::optional<std::size_t>> owners_;
    std::vector<double> slack_;
    std::vector<std::size_t> previous_;
    std::vector<bool> reached_;
};

}  // namespace

std::vector<Match> cheapest_matching(const Costs& costs) {
    if (costs.empty() || costs.front().empty()) return {};
    const bool tall = costs.size() > costs.front().size();
    const Costs wide = tall ? transposed(costs) : costs;
    Hungarian hungarian(wide);
    for (std::size_t row = 0; row < wide.size(); ++row) hungarian.match(row);

    std::vector<Match> matches = hungarian.matches();
    if (tall) {
        for (Match& match : matches) std::swap(match.row, match.column);
    }
    std::ranges::sort(matches);
    return matches;
}

Costs transposed(const Costs& costs) {
    Costs columns(costs.empty() ? 0 : costs.front().size());
    for (const auto& row : costs) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            columns[column].push_back(row[column]);
        }
    }
    return columns;
}

}  // namespace tacit::mixture
