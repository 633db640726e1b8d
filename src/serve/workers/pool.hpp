#pragma once

#include <memory>

#include "serve/workers/process.hpp"

namespace tacit::serve {

/// So many workers of one kind, for any number of owners. The jobs that have one briefing go to one
/// worker, in order, so a slow one holds up no others.
class Pool {
public:
    struct Options {
        std::size_t most;
        /// Whether a worker may be briefed afresh. Otherwise it is replaced.
        bool is_shared = false;
        /// How long one may have nothing to do.
        Clock::duration linger = Clock::duration::max();
        /// One that has more memory than this is replaced, unless it is zero.
        std::size_t most_bytes = 0;
    };

    Pool(Options options, Work work, Mailbox& mailbox)
        : options_(options), work_(std::move(work)), mailbox_(mailbox) {}
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;

    void submit(Job job);

    /// Replaces workers, and hands out the jobs. Those that are overdue are noticed only when
    /// `is_thorough`.
    void advance(Clock::time_point now, bool is_thorough);

    /// Lets the workers end, and starts no more.
    void stop();
    /// Kills them.
    void clear();
    [[nodiscard]] bool is_empty() const { return workers_.empty() && retired_.empty(); }
    void list_workers(std::vector<Process*>& workers) const;

private:
    using Workers = std::vector<std::unique_ptr<Process>>;

    /// False if the job has to wait.
    [[nodiscard]] bool hand_out(Job& job);
    [[nodiscard]] Process* worker_for(const Briefing& briefing);
    void retire(Workers::iterator worker);
    void refuse(Job& job, std::string why);

    Options options_;
    Work work_;
    Mailbox& mailbox_;
    Workers workers_;
    Workers retired_;
    std::deque<Job> waiting_;
    bool is_stopping_ = false;
};

}  // namespace tacit::serve
