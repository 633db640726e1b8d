#include "policy/request_table.hpp"

#include <algorithm>
#include <tuple>

namespace tacit::policy {
namespace {

ilp::Examples examples_of(const Language& language, std::span<const Point> points) {
    ilp::Examples examples(language.types());
    for (const Point& point : points) examples.add(language.space().cells(point));
    return examples;
}

bool has_forall(Term goal) {
    return goal.is("forall", 2) || std::ranges::any_of(goal.args(), has_forall);
}

}  // namespace

RequestTable::RequestTable(Language& language, std::vector<Point> points)
    : language_(language),
      points_(std::move(points)),
      examples_(examples_of(language, points_)),
      conditions_(examples_, language.database(),
                  [this](const ilp::Condition& condition) { return doubts(condition); }) {
    for (std::size_t axis = 0; axis < axis_count; ++axis) {
        std::vector<bool> strange;
        for (const Term value : language.space().values(axis)) {
            strange.push_back(axis < field_count && language.is_stranger(value));
        }
        missing_[axis] = strange_[axis] = ilp::Bits(points_.size());
        for (std::size_t row = 0; row < points_.size(); ++row) {
            const std::uint32_t position = points_[row][axis];
            if (position == RequestSpace::missing) {
                missing_[axis].set(row);
            } else if (strange[position]) {
                strange_[axis].set(row);
            }
        }
    }
    if (const std::size_t count = language.cuboids().candidates().size(); count > 0) {
        std::ignore = inside(count - 1);
    }
}

ilp::ConditionId RequestTable::inside(std::size_t candidate) {
    while (insides_.size() <= candidate) {
        const Cuboids::Candidate& next = language_.cuboids().candidates()[insides_.size()];
        insides_.push_back(
            conditions_.add_proved({next.literal}, rows_where(next.cuboid, spacetime::Truth::yes)));
    }
    return insides_[candidate];
}

ilp::Bits RequestTable::rows_where(const spacetime::Cuboid& cuboid, spacetime::Truth truth) const {
    ilp::Bits rows(points_.size());
    for (std::size_t row = 0; row < points_.size(); ++row) {
        const places::Fix& fix = language_.cuboids().fix_at(points_[row]);
        if (cuboid.contains(fix.position, fix.time) == truth) rows.set(row);
    }
    return rows;
}

std::optional<ilp::Bits> RequestTable::doubts(const ilp::Condition& condition) const {
    if (const auto candidate = Cuboids::candidate_in(condition)) {
        ilp::Bits doubted = rows_where(language_.cuboids().candidates()[*candidate].cuboid,
                                       spacetime::Truth::unknown);
        return doubted.any() ? std::optional(std::move(doubted)) : std::nullopt;
    }
    const bool containment = std::ranges::any_of(
        condition.literals,
        [](const ilp::Literal& literal) { return has_forall(literal.mode->goal); });
    ilp::Bits doubted(points_.size());
    for (std::size_t axis = 0; axis < axis_count; ++axis) {
        if ((condition.columns >> axis & 1U) == 0) continue;
        doubted |= missing_[axis];
        if (containment) doubted |= strange_[axis];
    }
    return doubted.any() ? std::optional(std::move(doubted)) : std::nullopt;
}

ilp::ConditionId RequestTable::naming(std::size_t field, std::vector<Term> names) {
    // Equality is always provable.
    const ilp::ConditionId first =
        conditions_.add({language_.naming(field, names.front())}).value();
    return conditions_.with_values(first, std::move(names)).value();
}

ilp::Body RequestTable::naming_all(std::size_t row) {
    ilp::Body body;
    for (std::size_t field = 0; field < field_count; ++field) {
        const Term name = examples_[row][field];
        if (name.is_ground()) body = ilp::with(body, naming(field, {name}));
    }
    return body;
}

Region RequestTable::bounds(const ilp::Body& body, ilp::Sense sense) {
    Region region = language_.space().whole();
    for (std::size_t axis = 0; axis < axis_count; ++axis) {
        const ilp::Columns column = ilp::Columns{1} << axis;
        ilp::Body own = body;
        std::erase_if(own, [&](ilp::ConditionId id) { return conditions_[id].columns != column; });
        if (own.empty()) continue;
        const ilp::Bits covered = conditions_.cover(own, sense);
        const ilp::Examples::Groups& groups = examples_.grouped_by(column);
        region[axis].clear();
        for (std::size_t group = 0; group < groups.size(); ++group) {
            const std::uint32_t row = groups[group].front();
            if (covered.test(row)) region[axis].push_back(points_[row][axis]);
        }
    }
    return region;
}

}  // namespace tacit::policy
