#pragma once

#include <atomic>

#include "policy/cuboids.hpp"
#include "policy/evidence.hpp"
#include "policy/language.hpp"
#include "policy/learn.hpp"
#include "policy/whereabouts.hpp"

namespace tacit::policy {

/// When the search must end, if ever. It may be asked on any thread.
class Deadline {
public:
    explicit Deadline(std::optional<std::chrono::duration<double>> timeout) : timeout_(timeout) {}

    [[nodiscard]] bool has_passed() {
        if (timeout_ && std::chrono::steady_clock::now() - start_ > *timeout_) noticed_ = true;
        return noticed_;
    }
    /// Whether some work has been cut short.
    [[nodiscard]] bool was_noticed() const { return noticed_; }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::optional<std::chrono::duration<double>> timeout_;
    std::atomic<bool> noticed_ = false;
};

/// What is fixed while a policy is learned from all the decisions, or from those of some folds.
struct Problem {
    std::span<const Decision> decisions;
    /// Those to learn from. They may leave some decisions out.
    std::span<const Case> cases;
    Knowledge& knowledge;
    Language& language;
    const Whereabouts& whereabouts;
    /// Drawn from these cases alone.
    Cuboids& cuboids;
    const LearnOptions& options;
    Deadline& deadline;
    bool has_rules;
    /// Whether the decisions are too few for held-out ones to check a guess about names.
    bool is_short;
};

}  // namespace tacit::policy
