#pragma once

#include <array>
#include <vector>

#include "readers/tables/columns.hpp"

namespace tacit::readers {

/// Between the moments of a period.
inline constexpr std::chrono::seconds period_step{15 * 60};

/// The periods of a table of decisions.
class Periods {
public:
    /// Throws logic::InputError if the table has only one end of them.
    Periods(const Table& table, const Columns& columns, const TableOptions& options);

    /// Notes any period in the row, which asks `request`. Returns the offsets of its ends.
    /// Throws logic::InputError without a place, or spacetime::AmbiguousTime.
    std::array<std::optional<spacetime::Offset>, 2> read(std::size_t row,
                                                         const policy::Request& request);

    /// Replaces each decision that has a period, given one a row, by a decision for each of its
    /// moments. Where the periods of one request overlap, the shorter holds.
    void divide(std::vector<policy::Decision>& decisions) const;

private:
    struct Noted {
        std::size_t row;
        std::chrono::seconds length;
        std::vector<spacetime::Instant> moments;
    };

    const Columns& columns_;
    const TableOptions& options_;
    std::vector<Noted> periods_;
    std::size_t moments_ = 0;
};

}  // namespace tacit::readers
