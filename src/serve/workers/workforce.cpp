#include "serve/workers/workforce.hpp"

#include <sys/resource.h>

#include <algorithm>

#include "readers/io/cells.hpp"
#include "serve/workers/clerk.hpp"
#include "serve/workers/enforcer.hpp"

namespace tacit::serve {

// What a trusted policy has done to a process cannot be undone, so it gets one of its own.
Workforce::Workforce(const Settings& settings)
    : enforcers_(
          {.most = limits::enforcers, .is_shared = !settings.trust},
          [&settings](Channel& channel) { enforce(channel, settings); }, mailbox_),
      clerks_(
          {.most = limits::clerks, .linger = limits::to_linger},
          [&settings](Channel& channel) { run_errands(channel, settings); }, mailbox_),
      searchers_(
          {.most = limits::searchers, .linger = limits::to_linger},
          [&settings](Channel& channel) {
              if (settings.each) setpriority(PRIO_PROCESS, 0, PRIO_MAX / 2);
              run_errands(channel, settings);
          },
          mailbox_) {}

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
    for (Pool* const pool : pools()) pool->advance(now, is_thorough);
}

void Workforce::stop() {
    constexpr std::chrono::seconds to_stop{3};
    for (Pool* const pool : pools()) pool->stop();
    for (const auto end = Clock::now() + to_stop; Clock::now() < end && !workers().empty();) {
        await({}, std::chrono::milliseconds(100));
        advance(Clock::now(), true);
    }
    for (Pool* const pool : pools()) pool->clear();
    mailbox_.deliver();
}

std::vector<Process*> Workforce::workers() {
    std::vector<Process*> all;
    for (const Pool* const pool : pools()) pool->list_workers(all);
    return all;
}

}  // namespace tacit::serve
