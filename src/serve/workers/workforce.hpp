#pragma once

#include <map>
#include <span>

#include "serve/workers/activity.hpp"

namespace tacit::serve {

/// All of the server's workers. An enforcer decides by a policy. A clerk works for one owner's
/// page, and a searcher is a clerk that looks for suggestions, when the processors have time. A
/// scribe is an enforcer that only writes the activity.
class Workforce {
public:
    explicit Workforce(const Settings& settings);

    [[nodiscard]] Pool& enforcers() { return enforcers_; }
    [[nodiscard]] Activity& activity() { return activity_; }
    [[nodiscard]] Mailbox& mailbox() { return mailbox_; }

    /// Gives the errand to a clerk or a searcher of the workspace.
    void run_errand(const Origin& origin, Errand errand, Listener listener);
    /// Lets those go.
    void close_workspace(const std::string& workspace);

    /// Waits at most so long for a worker or for one of `others`, whose events it fills in.
    void await(std::span<pollfd> others, std::chrono::milliseconds longest);
    /// Does what is due, without waiting.
    void advance(Clock::time_point now, bool is_thorough);

    /// Lets the workers finish, for a few seconds at most. Every listener has then been called.
    void stop();

private:
    [[nodiscard]] std::array<Pool*, 4> pools() {
        return {&enforcers_, &clerks_, &searchers_, &scribes_};
    }
    [[nodiscard]] std::vector<Process*> workers();
    /// Lets them work until `is_done`, for a few seconds at most.
    void work_until(const std::function<bool()>& is_done);

    Mailbox mailbox_;
    Pool enforcers_;
    Pool clerks_;
    Pool searchers_;
    Pool scribes_;
    Activity activity_;
    /// By workspace.
    std::map<std::string, Briefing> openings_;
};

}  // namespace tacit::serve
