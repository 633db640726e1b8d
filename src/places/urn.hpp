#pragma once

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

namespace tacit::places {

/// Items to draw in proportion to their weights, alike with any standard library.
template <typename Item>
class Urn {
public:
    void add(Item item, double weight) {
        items_.push_back(std::move(item));
        totals_.push_back(weight + total());
    }

    [[nodiscard]] double total() const { return totals_.empty() ? 0 : totals_.back(); }

    /// The urn must not be empty.
    [[nodiscard]] const Item& draw(std::mt19937_64& random) const {
        const double mark = std::ldexp(static_cast<double>(random()), -64) * total();
        return items_[std::lower_bound(totals_.begin(), totals_.end() - 1, mark) - totals_.begin()];
    }

private:
    std::vector<Item> items_;
    std::vector<double> totals_;
};

}  // namespace tacit::places
