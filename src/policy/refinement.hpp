#pragma once

#include "policy/caution.hpp"

namespace tacit::policy {

/// The bodies that gain more than `body` by another selection of one field's names and classes,
/// best first.
[[nodiscard]] std::vector<ilp::Body> reselections(const ilp::Body& body,
                                                  const ilp::Opening& opening, RequestTable& table,
                                                  const Caution& caution);

}  // namespace tacit::policy
