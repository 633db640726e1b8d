#include "serve/http/site.hpp"

#include <fmt/format.h>

namespace tacit::serve {
namespace {

constexpr std::chrono::milliseconds tick{200};
/// While something is under way that no descriptor tells of.
constexpr std::chrono::milliseconds short_tick{10};

}  // namespace

Site::Site(const Settings& given)
    : settings(given),
      gate(given),
      workforce(given),
      policies(given, workforce,
               {[this](const std::string& owner) {
                    courier.notify(owner, "Your policy does not load, so nothing is being shared.");
                },
                [this](const std::string& owner, const std::string& question) {
                    courier.announce(owner, question);
                }}),
      courier(given, policies) {}

std::string Site::url(const Head& head) const {
    return settings.url ? *settings.url : head.origin();
}

// Someone whose login has been revoked is no longer shown.
void Site::gather_sights(const std::string& viewer, Gathered gathered) {
    struct Gathering {
        Gathered gathered;
        std::size_t unanswered = 0;
        std::map<std::string, Sight> sights;
        bool is_whole = true;
    };
    std::vector<std::string> owners = policies.owners_for(viewer);
    std::erase_if(owners, [&](const std::string& name) { return !gate.person_named(name); });
    const auto all = std::make_shared<Gathering>(Gathering{std::move(gathered), owners.size()});
    if (owners.empty()) return all->gathered(&all->sights);
    for (const std::string& owner : owners) {
        policies.submit(
            owner, Look{viewer}, {limits::to_keep, limits::to_look},
            [this, all, owner](const Answer& answer) {
                if (answer.sight) all->sights[owner] = *answer.sight;
                if (answer.status == Answer::Status::unserved) all->is_whole = false;
                if (answer.status == Answer::Status::failed) {
                    warn_once(fmt::format("{} is left out of replies: {}", owner, answer.error));
                }
                if (--all->unanswered == 0) all->gathered(all->is_whole ? &all->sights : nullptr);
            });
    }
}

Listener Site::responding(Respond respond, std::function<Reply(const Answer&)> make) {
    return [this, respond = std::move(respond), make = std::move(make)](const Answer& answer) {
        try {
            respond(make(answer));
        } catch (const std::exception& error) {
            respond(failure(error));
        }
    };
}

Reply Site::failure(const std::exception& error) {
    const auto* const input = dynamic_cast<const logic::InputError*>(&error);
    if (input != nullptr && input->where().file.empty()) return {400, error.what()};
    warn_once(fmt::format("a request could not be served: {}", error.what()));
    return {503, "the server cannot do that just now"};
}

void Site::warn_once(const std::string& message) {
    if (warnings_.insert(message).second) settings.warn(message);
}

void Site::call_at(Clock::time_point time, std::function<void()> action) {
    timers_.emplace(time, std::move(action));
}

void Site::await(std::span<pollfd> others, bool at_once) {
    const bool is_busy = courier.is_busy() || !timers_.empty();
    workforce.await(others, at_once ? std::chrono::milliseconds(0) : is_busy ? short_tick : tick);
}

void Site::advance() {
    const Clock::time_point now = Clock::now();
    const bool is_thorough = now >= next_thorough_;
    if (is_thorough) next_thorough_ = now + tick;
    courier.advance(now);
    policies.advance(now, is_thorough);
    workforce.advance(now, is_thorough);
    call_due(now);
}

void Site::stop() {
    policies.advance(Clock::now(), false);
    policies.clear();
    workforce.stop();
    call_due(Clock::time_point::max());
}

void Site::call_due(Clock::time_point now) {
    while (!timers_.empty() && timers_.begin()->first <= now) {
        timers_.extract(timers_.begin()).mapped()();
    }
}

}  // namespace tacit::serve
