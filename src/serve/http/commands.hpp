#pragma once

#include <deque>
#include <functional>
#include <list>
#include <string>
#include <vector>

#include "serve/store/system.hpp"

namespace tacit::serve {

/// Starts a program with no signal blocked, and with these files if they are not -1. It gets a
/// process group of its own, so that all that it starts can be stopped with it. Throws
/// std::system_error.
pid_t spawn(std::vector<std::string> words, int input = -1, int output = -1);

/// Runs other programs, a few at a time, and never waits for one.
class Commands {
public:
    struct Command {
        std::vector<std::string> words;
        std::string input;
        /// Is told what went wrong, as in `exited with status 3`, or else an empty text; and the
        /// start of the output, if that `is_heard`.
        std::function<void(const std::string& failure, const std::string& output)> done;
        bool is_heard = false;
    };

    void run(Command command);

    /// Reports those that have ended, stops those that are overdue, and starts others.
    void advance();
    [[nodiscard]] bool is_busy() const { return !running_.empty() || !queued_.empty(); }

private:
    struct Running {
        Command command;
        pid_t id;
        Handle output;
        Clock::time_point deadline;
    };

    void start(const Command& command);

    std::deque<Command> queued_;
    std::list<Running> running_;
};

}  // namespace tacit::serve
