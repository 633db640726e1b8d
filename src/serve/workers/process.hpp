#pragma once

#include <poll.h>

#include <deque>
#include <functional>

#include "serve/workers/channel.hpp"
#include "serve/workers/messages.hpp"

namespace tacit::serve {

using Listener = std::function<void(const Answer&)>;

/// Calls listeners apart from the work that has answered them, since they may start more.
class Mailbox {
public:
    /// Leaves `listener` empty. One that is empty already has been answered.
    void post(Listener& listener, Answer answer);
    void deliver();
    [[nodiscard]] bool is_empty() const { return answered_.empty(); }

private:
    std::vector<std::pair<Listener, Answer>> answered_;
};

/// What a worker must have been told before it can do a job: one version of a policy, or whose
/// workspace to open. It is an encoded order, or empty while a worker is still finding it out.
using Briefing = std::shared_ptr<const std::string>;

struct Patience {
    /// For the answer.
    Clock::duration in_all;
    /// For a worker that has gone silent: until the job is given up, and until it is replaced.
    Clock::duration to_give_up = in_all;
    Clock::duration to_replace = std::max<Clock::duration>(in_all, limits::to_answer);
};

/// An order on its way to a worker and back.
struct Job {
    Job(decltype(Order::task) task, Patience how_long, Listener told);
    /// Only briefs a worker.
    explicit Job(const Briefing& setup);

    Patience patience;
    Clock::time_point arrived = Clock::now();
    std::string order;
    /// Null if any worker can do it.
    Briefing briefing;
    Listener listener;

    [[nodiscard]] bool is_overdue(Clock::time_point now) const {
        return now - arrived > patience.in_all;
    }
};

/// A worker's life: it answers orders until the channel closes.
using Work = std::function<void(Channel&)>;

/// Answers each order with `perform`, unless it has come too late.
void answer_orders(Channel& channel, const std::function<Answer(const Order&)>& perform);

/// The server's end of a worker: a copy of this process, which must have one thread.
class Process {
public:
    Process(const Work& work, Mailbox& mailbox);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    /// Kills it, and fails its jobs.
    ~Process();

    [[nodiscard]] const Briefing& briefing() const { return briefing_; }
    /// How many it has had.
    [[nodiscard]] std::size_t briefings() const { return briefings_; }
    [[nodiscard]] bool is_idle() const { return jobs_.empty(); }
    /// When it last answered, or had nothing to do.
    [[nodiscard]] Clock::time_point heard() const { return heard_; }
    /// Whether it has died, has grown too large, or has been silent for too long.
    [[nodiscard]] bool is_lost(Clock::time_point now) const;
    /// The size of the orders that it has not answered.
    [[nodiscard]] std::size_t backlog() const { return backlog_; }

    /// Briefs it first, if need be.
    void give(Job job);
    /// Lets it end when it has answered what it was given.
    void retire() { is_retiring_ = true; }
    /// Gives up the jobs that have run out of patience.
    void expire(Clock::time_point now);
    /// If it has more memory than that, fails the job in hand, and is then lost.
    void confine(std::size_t most_bytes);

    /// Sends what it can, and says what to wait for.
    [[nodiscard]] pollfd flush();
    /// Takes in what the worker has said.
    void receive();

private:
    void send(Job job);

    pid_t id_ = 0;
    Channel channel_;
    Mailbox& mailbox_;
    Briefing briefing_;
    std::size_t briefings_ = 0;
    std::deque<Job> jobs_;
    std::size_t backlog_ = 0;
    Clock::time_point heard_ = Clock::now();
    bool is_retiring_ = false;
    bool has_ended_ = false;
    bool is_too_large_ = false;
};

}  // namespace tacit::serve
