#pragma once

#include "policy/answer_model.hpp"
#include "policy/problem.hpp"
#include "policy/request_table.hpp"

namespace tacit::policy {

/// A table whose rows are the cases and then other requests, as the model of the answers sees it.
struct Regression {
    Regression(const Problem& problem, RequestTable& table);

    /// The crowd's, or one that knows nothing.
    const Prior& prior;
    std::vector<Answer> answers;
    /// Of the rows after the cases.
    std::vector<Features> requests;
};

/// What that model makes of the rows after the cases, which are likely requests.
class Guesses {
public:
    Guesses(const Problem& problem, RequestTable& table);

    struct Labelled {
        /// A row is positive if its chance is above the threshold. Its chance of having a label at
        /// all is in proportion to how far it is from that, so that counting labels adds up
        /// expected costs.
        ilp::Labels labels;
        /// What it costs to miss a positive row, and to grant a negative one: in mistakes, over as
        /// many requests as the rules are meant for.
        double miss;
        double leak;
    };

    /// Only rows of the `subjects`, which are in the standard order, can be positive.
    [[nodiscard]] Labelled labelled(double threshold, std::span<const Term> subjects) const;

    /// Whether most people would allow the likely requests among these rows.
    [[nodiscard]] bool is_usual(const ilp::Bits& rows) const;

    /// The subjects for whom the model may speak: those whose top branch has an allowed subject, or
    /// is known to the crowd. A top branch is a class directly under a root, or a root with no
    /// subclasses.
    [[nodiscard]] std::vector<Term> vouched_subjects() const;

private:
    const Problem& problem_;
    const RequestTable& table_;
    Regression regression_;
    std::vector<double> chances_;
};

}  // namespace tacit::policy
