#pragma once

#include <memory>
#include <set>

#include "serve/workers/workforce.hpp"

namespace tacit::serve {

/// Keeps one policy in force as its files change. What is kept is an image of the last version that
/// loaded whole, for any enforcer to adopt. A request that comes after a change waits for the load.
class ServedPolicy : public std::enable_shared_from_this<ServedPolicy> {
public:
    /// Is told when the files cease to load, and of each new question, as JSON.
    struct Alarms {
        std::function<void(const std::string& owner)> on_broken;
        std::function<void(const std::string& owner, const std::string& question)> on_question;
    };

    ServedPolicy(Origin origin, const Settings& settings, Workforce& workforce,
                 const Alarms& alarms);
    ServedPolicy(const ServedPolicy&) = delete;
    ServedPolicy& operator=(const ServedPolicy&) = delete;
    ~ServedPolicy();

    [[nodiscard]] const Origin& origin() const { return origin_; }
    /// Whether a load has finished, for better or worse.
    [[nodiscard]] bool has_started() const { return has_started_; }
    /// Why the files, as last read, are not in force.
    [[nodiscard]] const std::optional<logic::Diagnostic>& error() const { return error_; }
    [[nodiscard]] bool is_stale() const;
    /// Whether the last post could not be kept.
    [[nodiscard]] bool is_losing_posts() const { return is_losing_posts_; }
    [[nodiscard]] bool has_waiting() const { return !waiting_.empty(); }
    /// If not, there is no need to ask it.
    [[nodiscard]] bool may_show_to(const std::string& viewer) const;

    void submit(Enforcement task, Patience patience, Listener listener);
    /// Whatever the errand changes holds for the requests that come after its answer.
    void run_errand(Errand errand, Listener listener);

    /// Starts a load, if the files have changed.
    void watch(Clock::time_point now);
    /// Does what is due, without looking at the files.
    void advance(Clock::time_point now);

private:
    void adopt(const Answer& answer, const std::shared_ptr<std::string>& version);
    void fail_to_load(logic::Diagnostic error);
    void hand_out(Clock::time_point arrived_by);
    [[nodiscard]] bool is_overdue(Clock::time_point now) const;

    Origin origin_;
    const Settings& settings_;
    Workforce& workforce_;
    const Alarms& alarms_;
    Briefing version_;
    /// Nothing if it may be anyone.
    std::optional<std::set<std::string>> audience_;
    /// With whether each needs the policy.
    std::deque<std::pair<Job, bool>> waiting_;
    std::size_t waiting_bytes_ = 0;
    /// Of the files as last read.
    std::optional<Stamp> stamp_;
    std::optional<logic::Diagnostic> error_;
    /// Since when the files have differed from that.
    std::optional<Clock::time_point> changed_at_;
    /// When the owner last changed what the workspace's database says of their sharing.
    Clock::time_point amended_at_;
    /// No load starts before this, lest one that crashes be started without end.
    Clock::time_point next_load_;
    std::optional<spacetime::Instant> next_chore_;
    spacetime::Instant last_chore_;
    bool is_loading_ = false;
    bool has_started_ = false;
    bool is_losing_posts_ = false;
};

}  // namespace tacit::serve
