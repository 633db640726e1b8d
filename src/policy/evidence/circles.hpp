#pragma once

#include "places/beliefs.hpp"
#include "policy/evidence/problem.hpp"

namespace tacit::policy {

/// People who are in just the same classes, asking for one thing. Someone in no class is a circle
/// alone.
struct Circle {
    std::vector<Term> classes;
    /// Positions among the subjects.
    std::vector<std::uint32_t> members;
    /// A request with no subject and no context.
    Point permission;
    /// The cases about them.
    std::vector<std::size_t> rows;
};

[[nodiscard]] Point permission_of(Point point);

/// Whether so few things are asked for that it is place and time which tell the requests apart.
[[nodiscard]] bool has_few_permissions(std::span<const Decision> decisions);

/// The circles that the cases are about, and every other circle that may ask for one of
/// `permissions`.
[[nodiscard]] std::vector<Circle> circles_of(const Problem& problem,
                                             std::span<const Point> permissions = {});

/// Whether the owner was asked about the whole circle, and not about the member in this case.
[[nodiscard]] bool is_about_circle(const Case& c, const Problem& problem);

/// What the circle's cases say of these fixes. Its members are numbered as the subjects are.
[[nodiscard]] places::Beliefs beliefs_about(const Circle& circle,
                                            std::span<const places::Fix> fixes,
                                            const places::Routines& routines,
                                            const Problem& problem);

}  // namespace tacit::policy
