#pragma once

#include "policy/request_table.hpp"

namespace tacit::policy {

/// An allow rule's body with the one cuboid, or none, that its own evidence supports.
///
/// A cuboid that was drawn for other people may fit the log by chance, and so may no cuboid at all;
/// either could allow places and times that nobody was asked about. So the rule takes a cuboid that
/// was drawn for most of its evidence, or else the enclosure of that evidence.
[[nodiscard]] ilp::Body placed(const ilp::Body& body, RequestTable& table,
                               const ilp::Labels& labels);

/// The body that names each field of the row and, as closely as a cuboid can, its context.
[[nodiscard]] ilp::Body pinned(std::size_t row, RequestTable& table);

}  // namespace tacit::policy
