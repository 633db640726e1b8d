#pragma once

#include "policy/problem.hpp"
#include "policy/request_table.hpp"

namespace tacit::policy {

/// Requests like those that were answered: each is one of them, with some of its names redrawn from
/// all those known. Where the knowledge relates two of its fields, the new names are so related
/// too.
[[nodiscard]] std::vector<Point> likely_requests(const Problem& problem);

/// What a model of the answers makes of a table whose rows are the cases and then likely requests.
struct Guesses {
    /// A row is positive if to allow it is the cheaper mistake. Its chance of having a label at all
    /// is in proportion to how much cheaper, so that counting labels adds up expected costs.
    ilp::Labels labels;
    /// What each label stands for: a cost in wrong denies, over as many requests as were answered.
    double cost_a_label;
};

/// The model's features are the rows' names and classes, and the table's other conditions.
[[nodiscard]] Guesses guess_labels(const Problem& problem, RequestTable& table);

}  // namespace tacit::policy
