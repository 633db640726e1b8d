#include "serve/workers/workforce.hpp"

#include <sys/resource.h>

#include <algorithm>

#include "readers/io/cells.hpp"
#include "serve/workers/clerk.hpp"
#include "serve/workers/enforcer.hpp"

namespace tacit::serve {
namespace {

std::size_t page_memory(const Settings& settings) {
    return settings.each ? limits::page_memory_bytes : 0;
}

}  // namespace

// What a trusted policy has done to a process cannot be undone, so it gets one of its own.
Workforce::Workforce(const Settings& settings)
    : enforcers_(
          {.most = limits::enforcers, .is_shared = !settings.trust},
          [&settings](Channel& channel) { enforce(channel, settings); }, mailbox_),
      clerks_(
          {.most = limits::clerks,
           .linger = limits::to_linger,
           .most_bytes = page_memory(settings)},
          [&settings](Channel& channel) { run_errands(channel, settings); }, mailbox_),
      searchers_(
          {.most = limits::searchers,
           .linger = limits::to_linger,
           .most_bytes = page_memory(settings)},
          [&settings](Channel& channel) {
              if (settings.each) setpriority(PRIO_PROCESS, 0, PRIO_MAX / 2);
              run_errands(channel, settings);
          },
          mailbox_),
      scribes_(
          {.most = limits::scribes, .linger = limits::to_linger},
          [&settings](Channel& channel) { enforce(channel, settings); }, mailbox_),
      activity_(settings, scribes_) {}

void Workforce::run_errand(const Origin& origin, Errand errand, Listener listener) {
    const auto* const request = std::get_if<bridge::PageRequest>(&errand);
    Pool& pool = request != nullptr && readers::is_among(request->name, "offers suggestions")
                     ? searchers_
                     : clerks_;
    const bool is_last = std::holds_alternative<Leave>(errand);
    Briefing& opening = openings_[origin.workspace.value()];
    if (!opening)
        opening =
            std::make_shared<std::string>(encoded(Order{Open{origin.owner, *origin.workspace}}));
    Job job(std::move(errand), {limits::to_show}, std::move(listener));
    job.briefing = is_last ? std::exchange(opening, nullptr) : opening;
    pool.submit(std::move(job));
}

void Workforce::close_workspace(const std::string& workspace) {
    openings_.erase(workspace);
}

void Workforce::await(std::span<pollfd> others, std::chrono::milliseconds longest) {
    const std::vector<Process*> all = workers();
    std::vector<pollfd> events(others.begin(), others.end());
    for (Process* const worker : all) events.push_back(worker->flush());
    poll(events.data(), events.size(), mailbox_.is_empty() ? static_cast<int>(longest.count()) : 0);
    std::copy_n(events.begin(), others.size(), others.begin());
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (events[others.size() + i].revents != 0) all[i]->receive();
    }
    mailbox_.deliver();
}

void Workforce::advance(Clock::time_point now, bool is_thorough) {
    if (is_thorough) activity_.write(limits::listed_at_once, limits::between_listings);
    for (Pool* const pool : pools()) pool->advance(now, is_thorough);
}

// The scribes go last, since the others' answers bring them work.
void Workforce::stop() {
    for (Pool* const pool : {&enforcers_, &clerks_, &searchers_}) pool->stop();
    work_until(
        [&] { return enforcers_.is_empty() && clerks_.is_empty() && searchers_.is_empty(); });
    work_until([&] {
        activity_.write(std::numeric_limits<std::size_t>::max(), {});
        return activity_.is_written();
    });
    for (Pool* const pool : pools()) pool->clear();
    mailbox_.deliver();
}

void Workforce::work_until(const std::function<bool()>& is_done) {
    for (const auto end = Clock::now() + limits::to_stop; !is_done() && Clock::now() < end;) {
        await({}, std::chrono::milliseconds(100));
        advance(Clock::now(), true);
    }
}

std::vector<Process*> Workforce::workers() {
    std::vector<Process*> all;
    for (const Pool* const pool : pools()) pool->list_workers(all);
    return all;
}

}  // namespace tacit::serve
