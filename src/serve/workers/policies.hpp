#pragma once

#include <filesystem>
#include <map>

#include "serve/workers/served_policy.hpp"

namespace tacit::serve {

/// The policies in force: one, or one for each owner. Owners come and go with their folders.
class Policies {
public:
    /// Starts to load them. Throws logic::InputError if `--each` cannot be listed.
    Policies(const Settings& settings, Workforce& workforce, ServedPolicy::Alarms alarms);

    /// The owner's, or the only one. Null if they have no workspace. It lasts until the next call.
    [[nodiscard]] ServedPolicy* find(const std::string& owner);
    /// The other owners who may have something to show, in order.
    [[nodiscard]] std::vector<std::string> owners_for(const std::string& viewer);

    /// Gives the task to that policy. The workforce calls `listener` later.
    void submit(const std::string& owner, Enforcement task, Patience patience, Listener listener);

    /// Whether each has loaded or failed to. Throws logic::InputError if the only one has failed.
    [[nodiscard]] bool have_started() const;
    /// Whether the folder of workspaces could be listed, when last it was tried.
    [[nodiscard]] bool are_listed() const { return is_listed_; }
    /// Whether the owner's workspace has gone while the server ran, which may be just for a moment.
    [[nodiscard]] bool has_lost(const std::string& owner) const { return lost_.contains(owner); }

    struct Health {
        std::size_t stale = 0;
        bool keeps_posts = true;
    };
    [[nodiscard]] Health health();

    /// Does what is due, without waiting. Changes that nobody has asked about are noticed only when
    /// `is_thorough`.
    void advance(Clock::time_point now, bool is_thorough);
    /// Fails whatever is waiting.
    void clear();

private:
    void find_workspaces();
    void list_workspaces();
    void watch_some();

    const Settings& settings_;
    Workforce& workforce_;
    ServedPolicy::Alarms alarms_;
    std::map<std::string, std::shared_ptr<ServedPolicy>> policies_;
    /// Those that have tasks to hand out.
    std::set<std::shared_ptr<ServedPolicy>> busy_;
    /// The folders that are not workspaces yet, by their owners.
    std::map<std::string, std::filesystem::path> unfinished_;
    std::set<std::string> lost_;
    StampWatch listing_;
    std::string last_watched_;
    bool is_listed_ = true;
    bool is_cleared_ = false;
};

}  // namespace tacit::serve
