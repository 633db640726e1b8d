#pragma once

#include <set>

#include "serve/http/courier.hpp"
#include "serve/http/gate.hpp"

namespace tacit::serve {

/// All that the routes work with.
class Site {
public:
    explicit Site(const Settings& given);
    Site(const Site&) = delete;
    Site& operator=(const Site&) = delete;

    const Settings& settings;
    Gate gate;
    Workforce workforce;
    Policies policies;
    Courier courier;

    /// Only with `--each`.
    [[nodiscard]] Registry registry() const { return Registry(*settings.each); }
    /// The server's address, for this client.
    [[nodiscard]] std::string url(const Head& head) const;

    /// Is given the others' sights by their names; or nothing, if the server could not find them
    /// all.
    using Gathered = std::function<void(const std::map<std::string, Sight>*)>;
    /// Finds what a phone or a map may show.
    void gather_sights(const std::string& viewer, Gathered gathered);

    /// A listener that responds with what `make` gives, or with what it throws.
    [[nodiscard]] Listener responding(Respond respond, std::function<Reply(const Answer&)> make);
    /// An error that has no file is the request's fault, and any other the server's.
    [[nodiscard]] Reply failure(const std::exception& error);
    void warn_once(const std::string& message);

    void call_at(Clock::time_point time, std::function<void()> action);

    /// Waits a moment for the workers or for one of `others`, whose events it fills in.
    void await(std::span<pollfd> others, bool at_once);
    /// Does what is due, without waiting.
    void advance();
    /// Afterwards every request has been responded to.
    void stop();

private:
    void call_due(Clock::time_point now);

    std::set<std::string> warnings_;
    std::multimap<Clock::time_point, std::function<void()>> timers_;
    Clock::time_point next_thorough_;
};

}  // namespace tacit::serve
