#pragma once

#include <algorithm>
#include <cstdint>

#include "places/rules.hpp"
#include "spacetime/projection.hpp"

namespace tacit::places {

/// The decisions made at one fix.
struct Site {
    Fix fix;
    double allowed = 0;
    double denied = 0;
};

/// One audience's labels, merged by fix and ordered for sweeping.
class Evidence {
public:
    /// A site that has a position, and how far along an axis it lies.
    struct Stop {
        std::uint32_t site;
        Position position;
        double metres;
    };

    explicit Evidence(std::span<const Label> labels);

    [[nodiscard]] std::span<const Site> sites() const { return sites_; }
    [[nodiscard]] const spacetime::Projection& projection() const { return projection_; }
    [[nodiscard]] std::span<const Stop> northwards() const { return northwards_; }
    [[nodiscard]] std::span<const Stop> eastwards() const { return eastwards_; }

    /// Calls `visit` with the index of each site that may lie in `box`, and of some others.
    template <typename Visit>
    void for_sites_near(const std::optional<Box>& box, Visit visit) const {
        const auto lat = [](const Stop& stop) { return stop.position.lat; };
        for (std::size_t site = 0; site < sites_.size() - northwards_.size(); ++site) visit(site);
        auto stop =
            box ? std::ranges::lower_bound(northwards_, box->south, {}, lat) : northwards_.begin();
        for (; stop != northwards_.end() && (!box || lat(*stop) <= box->north); ++stop) {
            visit(stop->site);
        }
    }

    /// The numbers of labels.
    [[nodiscard]] double allowed() const { return allowed_; }
    [[nodiscard]] double denied() const { return denied_; }

private:
    /// Those with no position, and then the rest from the south.
    std::vector<Site> sites_;
    spacetime::Projection projection_;
    std::vector<Stop> northwards_;
    std::vector<Stop> eastwards_;
    double allowed_ = 0;
    double denied_ = 0;
};

}  // namespace tacit::places
