#pragma once

#include <deque>
#include <map>

#include "serve/settings.hpp"
#include "serve/system.hpp"

namespace tacit::serve {

/// Runs `--on-ask` for each new question, a few at a time, and never waits for it.
class Notifier {
public:
    explicit Notifier(const Settings& settings) : settings_(settings) {}

    /// The command reads `question` on its standard input.
    void notify(std::string question);

    /// Reports the commands that have failed, stops those that are overdue, and starts others.
    void advance();

private:
    void start(const std::string& question);
    void complain(std::string_view what) const;

    const Settings& settings_;
    std::deque<std::string> queued_;
    std::map<pid_t, Clock::time_point> deadlines_;
};

}  // namespace tacit::serve
