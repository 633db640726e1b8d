#pragma once

#include "policy/problem.hpp"

namespace tacit::policy {

/// Holds all that the problem of learning from some decisions refers to.
class Setting {
public:
    /// The `others` are requests whose names are to be known, though nobody has decided them.
    Setting(std::span<const Decision> decisions, Knowledge& knowledge, const LearnOptions& options,
            std::span<const Request> others = {});
    Setting(const Setting&) = delete;
    Setting& operator=(const Setting&) = delete;

    [[nodiscard]] const Problem& problem() const { return problem_; }

private:
    Deadline deadline_;
    Schema schema_;
    RequestSpace space_;
    Whereabouts whereabouts_;
    Cuboids cuboids_;
    Language language_;
    std::vector<Case> cases_;
    Problem problem_;
};

}  // namespace tacit::policy
