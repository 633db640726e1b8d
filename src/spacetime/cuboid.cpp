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

std::optional<std::string_view> fault(const Box& box) {
    if (const auto why = fault(Position{box.south, box.west})) return why;
    if (const auto why = fault(Position{box.north, box.east})) return why;
    if (box.south > box.north) return "the south edge is north of the north edge";
    return std::nullopt;
}

std::optional<std::string_view> fault(const Window& window) {
    if (window.days == 0 || window.days > every_day) return "a window needs a day of the week";
    if (window.from < 0 || window.from >= minutes_a_day)
        return "a window starts from 0:00 to 23:59";
    if (window.to < 0 || window.to > minutes_a_day) return "a window ends from 0:00 to 24:00";
    return std::nullopt;
}

}  // namespace tacit::spacetime
