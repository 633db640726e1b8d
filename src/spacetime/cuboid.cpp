#include "spacetime/cuboid.hpp"

#include <cmath>

#include "spacetime/zone.hpp"

namespace tacit::spacetime {

Truth Cuboid::contains(const Context& context, const Zone& zone) const {
    if (!window || !context.time) return contains(context.position, std::nullopt);
    return contains(context.position, zone.week_time(*context.time));
}

std::optional<std::string_view> fault(Position position) {
    if (!std::islessequal(std::abs(position.lat), 90)) return "a latitude lies from -90 to 90";
    if (!std::islessequal(std::abs(position.lon), 180)) return "a longitude lies from -180 to 180";
    return std::nullopt;
}

}  // namespace tacit::spacetime
