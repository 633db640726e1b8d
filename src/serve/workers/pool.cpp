#include "serve/workers/pool.hpp"

#include <algorithm>

namespace tacit::serve {
namespace {

/// A Term is never freed, so a worker that has held this many policies makes way for a fresh one.
constexpr std::size_t most_briefings = 10'000;
constexpr std::size_t most_waiting = 50'000;
constexpr std::chrono::seconds just_now{5};

}  // namespace

void Pool::submit(Job job) {
    if (is_stopping_) return refuse(job, "the server is stopping");
    if (waiting_.size() >= most_waiting) return refuse(job, "the server is too busy");
    if (!waiting_.empty() || !hand_out(job)) waiting_.push_back(std::move(job));
}

void Pool::advance(Clock::time_point now, bool is_thorough) {
    for (Workers* const workers : {&workers_, &retired_}) {
        std::erase_if(*workers, [&](const auto& worker) { return worker->is_lost(now); });
        if (!is_thorough) continue;
        for (const auto& worker : *workers) {
            worker->expire(now);
            if (options_.most_bytes > 0) worker->confine(options_.most_bytes);
        }
    }
    for (std::size_t index = workers_.size(); index-- > 0;) {
        const Process& worker = *workers_[index];
        const bool is_obsolete = worker.briefing().use_count() == 1;
        if (worker.is_idle() && (is_obsolete || worker.briefings() > most_briefings ||
                                 now - worker.heard() > options_.linger)) {
            retire(workers_.begin() + static_cast<std::ptrdiff_t>(index));
        }
    }
    while (!waiting_.empty() && hand_out(waiting_.front())) waiting_.pop_front();
    if (!is_thorough) return;
    for (Job& job : std::exchange(waiting_, {})) {
        if (job.is_overdue(now)) {
            refuse(job, "the server is too busy");
        } else if (!hand_out(job)) {
            waiting_.push_back(std::move(job));
        }
    }
}

// One that is still loading has nothing to finish.
void Pool::stop() {
    is_stopping_ = true;
    for (Job& job : std::exchange(waiting_, {})) refuse(job, "the server is stopping");
    std::erase_if(workers_, [](const auto& each) {
        return each->briefing() && each->briefing()->empty() && !each->is_idle();
    });
    while (!workers_.empty()) retire(workers_.begin());
}

void Pool::clear() {
    stop();
    retired_.clear();
}

void Pool::list_workers(std::vector<Process*>& workers) const {
    for (const auto& worker : workers_) workers.push_back(worker.get());
    for (const auto& worker : retired_) workers.push_back(worker.get());
}

bool Pool::hand_out(Job& job) {
    try {
        Process* const worker = worker_for(job.briefing);
        if (worker == nullptr) return false;
        if (worker->backlog() > limits::backlog_bytes) {
            refuse(job, "too many requests are waiting for the policy");
        } else {
            worker->give(std::move(job));
        }
    } catch (const std::system_error& error) {
        refuse(job, error.what());
    }
    return true;
}

// The one that has the briefing; or else a new one; or else the one that has been idle longest. But
// if even that was at work just now, more owners are busy than there are workers, and to take turns
// would leave every one of them to be loaded each time. Then the latest gives way.
Process* Pool::worker_for(const Briefing& briefing) {
    auto oldest = workers_.end();
    auto latest = workers_.end();
    for (auto each = workers_.begin(); each != workers_.end(); ++each) {
        const Process& worker = **each;
        if (briefing && worker.briefing() == briefing) return each->get();
        if (!worker.is_idle()) continue;
        if (oldest == workers_.end() || worker.heard() < (*oldest)->heard()) oldest = each;
        if (latest == workers_.end() || worker.heard() > (*latest)->heard()) latest = each;
    }
    const bool is_full = workers_.size() >= options_.most;
    if (oldest != workers_.end()) {
        if (!briefing) return latest->get();
        if (!(*oldest)->briefing()) return oldest->get();
        if (is_full && options_.is_shared) {
            return (Clock::now() - (*oldest)->heard() > just_now ? oldest : latest)->get();
        }
        if (is_full) retire(oldest);
    } else if (is_full) {
        return nullptr;
    }
    return workers_.emplace_back(std::make_unique<Process>(work_, mailbox_)).get();
}

void Pool::retire(Workers::iterator worker) {
    (*worker)->retire();
    retired_.push_back(std::move(*worker));
    workers_.erase(worker);
}

void Pool::refuse(Job& job, std::string why) {
    mailbox_.post(job.listener, {Answer::Status::unserved, std::move(why)});
}

}  // namespace tacit::serve
