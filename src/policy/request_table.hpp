#pragma once

#include "ilp/theory.hpp"
#include "policy/language.hpp"

namespace tacit::policy {

/// Requests as the learner's examples, with what is in doubt about each.
class RequestTable {
public:
    RequestTable(Language& language, std::vector<Point> points);
    RequestTable(const RequestTable&) = delete;
    RequestTable& operator=(const RequestTable&) = delete;

    [[nodiscard]] std::span<const Point> points() const { return points_; }
    [[nodiscard]] const Language& language() const { return language_; }
    [[nodiscard]] ilp::Conditions& conditions() { return conditions_; }

    /// The condition that the field has one of the names.
    [[nodiscard]] ilp::ConditionId naming(std::size_t field, std::vector<Term> names);
    /// The body that names each field of the row.
    [[nodiscard]] ilp::Body naming_all(std::size_t row);

    /// The condition that the context is inside one of the language's candidate cuboids.
    [[nodiscard]] ilp::ConditionId inside(std::size_t candidate);

    /// The least region that holds every request that the body covers. The table must have a row
    /// for each position on each axis.
    [[nodiscard]] Region bounds(const ilp::Body& body, ilp::Sense sense);

private:
    [[nodiscard]] std::optional<ilp::Bits> doubts(const ilp::Condition& condition) const;
    [[nodiscard]] ilp::Bits rows_where(const spacetime::Cuboid& cuboid,
                                       spacetime::Truth truth) const;

    Language& language_;
    std::vector<Point> points_;
    ilp::Examples examples_;
    /// For each axis, the rows that leave it out, and those whose value the knowledge never
    /// mentions.
    std::array<ilp::Bits, axis_count> missing_;
    std::array<ilp::Bits, axis_count> strange_;
    ilp::Conditions conditions_;
    /// For each candidate cuboid met so far.
    std::vector<ilp::ConditionId> insides_;
};

}  // namespace tacit::policy
