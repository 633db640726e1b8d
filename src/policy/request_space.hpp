#pragma once

#include <functional>
#include <map>
#include <span>
#include <unordered_map>

#include "policy/schema.hpp"

namespace tacit::policy {

/// A request has an axis for each field, and one for its context.
inline constexpr std::size_t context_axis = field_count;
inline constexpr std::size_t axis_count = field_count + 1;

/// A request as a position on each axis.
using Point = std::array<std::uint32_t, axis_count>;

struct PointHash {
    std::size_t operator()(const Point& point) const;
};

/// Some positions on each axis, and so all the requests that combine them.
using Region = std::array<std::vector<std::uint32_t>, axis_count>;

/// Every request that can be made of the known entities, at the places and times in a log.
class RequestSpace {
public:
    /// The position of a field that a request leaves out.
    static constexpr std::uint32_t missing = UINT32_MAX;

    /// `entities` must include the values in `decisions`.
    RequestSpace(FieldValues entities, std::span<const Decision> decisions);

    /// The values along an axis. There are none for a field that no decision has. Contexts are the
    /// integers that index `contexts()`.
    [[nodiscard]] std::span<const Term> values(std::size_t axis) const { return values_[axis]; }
    [[nodiscard]] std::span<const spacetime::Context> contexts() const { return contexts_; }
    [[nodiscard]] Region whole() const;

    [[nodiscard]] Point point_of(const Request& request) const;
    [[nodiscard]] Request request_at(const Point& point) const;
    /// The point's value on each axis; a variable where it has none.
    [[nodiscard]] std::array<Term, axis_count> cells(const Point& point) const;

private:
    std::array<std::vector<Term>, axis_count> values_;
    std::array<std::unordered_map<Term, std::uint32_t>, field_count> positions_;
    std::vector<spacetime::Context> contexts_;
};

/// The number of requests in the region.
[[nodiscard]] double size_of(const Region& region);

/// Calls `visit` with each request of the region until it returns false.
void for_each_point(const Region& region, const std::function<bool(const Point&)>& visit);

/// The values that the decisions give each field, in the standard order of terms.
[[nodiscard]] FieldValues values_in(std::span<const Decision> decisions);

}  // namespace tacit::policy
