#pragma once

#include <map>
#include <span>
#include <vector>

#include "places/rules.hpp"
#include "request/request.hpp"
#include "spacetime/zone.hpp"

namespace tacit::workspace {

/// Indexes of decisions, in rising order.
using Rows = std::vector<std::uint32_t>;

/// Some parts of a request: a bit for each field, the subject's lowest, and then these.
using Parts = unsigned;
inline constexpr Parts context_part = 1U << policy::field_count;
inline constexpr Parts date_part = context_part << 1U;

/// Decisions arranged so that a condition is tested once for each value that it looks at, rather
/// than once for each decision.
class Table {
public:
    /// The rows that agree on some parts.
    struct Group {
        std::uint32_t id;
        std::uint32_t first_row;
        std::uint32_t size;
    };

    Table(std::vector<policy::Decision> decisions, spacetime::Zone zone);

    [[nodiscard]] std::span<const policy::Decision> decisions() const { return decisions_; }
    [[nodiscard]] const spacetime::Zone& zone() const { return zone_; }
    /// The fields that some decision gives.
    [[nodiscard]] policy::FieldSet given() const;
    [[nodiscard]] Rows allowed() const;
    /// The rows that are inside the cuboid, to at least this degree.
    [[nodiscard]] Rows inside(const spacetime::Cuboid& cuboid, spacetime::Truth truth) const;

    /// The groups into which `rows` fall, counting only those.
    [[nodiscard]] std::vector<Group> groups(Parts parts, const Rows& rows);
    /// All but the rows whose field is an atom or an integer that is not among `names`.
    [[nodiscard]] Rows maybe_named(std::size_t field, std::span<const logic::Term> names);
    /// Every row of these groups.
    [[nodiscard]] Rows members(Parts parts, std::span<const std::uint32_t> ids);

    [[nodiscard]] std::vector<policy::Decision> decisions(const Rows& rows) const;
    [[nodiscard]] std::vector<places::Label> labels(const Rows& rows) const;

private:
    template <typename Test>
    [[nodiscard]] Rows rows_where(Test test) const;
    /// The group of each row. Groups are numbered from zero, in the order of their first rows.
    [[nodiscard]] const std::vector<std::uint32_t>& grouping(Parts parts);

    std::vector<policy::Decision> decisions_;
    spacetime::Zone zone_;
    std::vector<places::Fix> fixes_;
    std::map<Parts, std::vector<std::uint32_t>> groupings_;
};

}  // namespace tacit::workspace
