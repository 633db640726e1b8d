#pragma once

#include <poll.h>

#include <deque>
#include <functional>

#include "serve/channel.hpp"
#include "serve/messages.hpp"

namespace tacit::serve {

/// An order on its way to a worker and back.
struct Job {
    std::string order;
    Clock::time_point arrived;
    Clock::time_point deadline;
    /// Empty once it has been answered or given up.
    std::function<void(Answer)> done;

    /// Calls `done`, unless that has happened already.
    void finish(Answer answer);
    void fail(std::string_view why) { finish({Answer::Status::failed, std::string(why)}); }
};

/// The server's end of a worker: a copy of this process, which must have one thread.
class Process {
public:
    Process(const Origin& origin, const Settings& settings);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    /// Kills it, and fails its jobs.
    ~Process();

    [[nodiscard]] const std::optional<Loaded>& loaded() const { return loaded_; }
    /// Whether it has died, or has been silent for too long.
    [[nodiscard]] bool is_lost(Clock::time_point now) const;
    /// Whether it is still at a job that has been given up.
    [[nodiscard]] bool is_late() const { return !jobs_.empty() && !jobs_.front().done; }
    /// The size of the orders that it has not answered.
    [[nodiscard]] std::size_t backlog() const { return backlog_; }

    void give(Job job);
    /// Lets it end when it has answered what it was given.
    void retire() { is_retiring_ = true; }
    /// Gives up the jobs that are past their deadlines.
    void expire(Clock::time_point now);

    /// Sends what it can, and says what to wait for.
    [[nodiscard]] pollfd flush();
    /// Takes in what the worker has said.
    void receive();

private:
    pid_t id_ = 0;
    Channel channel_;
    std::optional<Loaded> loaded_;
    std::deque<Job> jobs_;
    std::size_t backlog_ = 0;
    /// When it last answered, or had nothing to do.
    Clock::time_point heard_ = Clock::now();
    bool is_retiring_ = false;
    bool has_ended_ = false;
};

}  // namespace tacit::serve
