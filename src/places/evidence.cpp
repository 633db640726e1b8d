#include "places/evidence.hpp"

#include <algorithm>

namespace tacit::places {

Evidence::Evidence(std::span<const Label> labels)
    : projection_(spacetime::Projection::around(positions(labels))) {
    std::vector<Label> sorted(labels.begin(), labels.end());
    std::ranges::sort(sorted, std::less(), &Label::fix);
    for (const Label& label : sorted) {
        if (sites_.empty() || sites_.back().fix != label.fix) sites_.push_back({label.fix});
        (label.allowed ? sites_.back().allowed : sites_.back().denied) += 1;
        (label.allowed ? allowed_ : denied_) += 1;
    }
    for (std::uint32_t site = 0; site < sites_.size(); ++site) {
        if (const auto position = sites_[site].fix.position) {
            const spacetime::Metres metres = projection_.to_metres(*position);
            northwards_.push_back({site, *position, metres.north});
            eastwards_.push_back({site, *position, metres.east});
        }
    }
    std::ranges::stable_sort(eastwards_, {}, &Stop::metres);
}

}  // namespace tacit::places
