#include "places/refine.hpp"

#include <limits>
#include <map>
#include <set>

#include "places/box_fit.hpp"
#include "places/window_fit.hpp"

namespace tacit::places {
namespace {

/// Coordinate ascent. Climbs that meet share the rest of the way.
class Climber {
public:
    explicit Climber(const MarginalGains& marginal) : marginal_(marginal) {}

    Refined climb(Cuboid start) {
        if (start.window && !marginal_.prices.is_known(*start.window))
            start.window = Timetable::on_steps(*start.window);
        here_ = {start, marginal_.profit(start)};
        if (start.window) move_box();
        while (seen_.insert(here_.cuboid).second) {
            move_window();
            move_box();
        }
        return here_;
    }

private:
    void consider(const Cuboid& cuboid) {
        const auto [known, is_new] = profits_.try_emplace(cuboid);
        const double profit = is_new ? known->second = marginal_.profit(cuboid) : known->second;
        if (profit > here_.profit + negligible_bits) here_ = {cuboid, profit};
    }

    void move_box() {
        const auto window = here_.cuboid.window;
        if (const auto box = fit_box(marginal_, here_.cuboid)) consider({box, window});
        consider({std::nullopt, window});
        for (const Cuboid& known : marginal_.prices.known()) {
            if (known.box) consider({known.box, window});
        }
    }

    void move_window() {
        const auto box = here_.cuboid.box;
        consider({box, Timetable(marginal_, box).best(here_.cuboid.window)});
        consider({box, std::nullopt});
        for (const Cuboid& known : marginal_.prices.known()) {
            if (known.window) consider({box, known.window});
        }
    }

    const MarginalGains& marginal_;
    Refined here_{};
    std::set<Cuboid> seen_;
    std::map<Cuboid, double> profits_;
};

}  // namespace

Refined refine(const MarginalGains& marginal, std::span<const Cuboid> starts) {
    Climber climber(marginal);
    Refined best{{}, -std::numeric_limits<double>::infinity()};
    for (const Cuboid& start : starts) {
        const Refined top = climber.climb(start);
        if (top.profit > best.profit + negligible_bits) best = top;
    }
    return best;
}

}  // namespace tacit::places
