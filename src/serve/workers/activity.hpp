#pragma once

#include <map>

#include "serve/workers/pool.hpp"

namespace tacit::serve {

/// Gathers what has been decided for each workspace, and has scribes list it there. So no request
/// waits for the disk, and however many there are, the disk has only so much to do.
class Activity {
public:
    Activity(const Settings& settings, Pool& scribes) : settings_(settings), scribes_(scribes) {}

    void note(const std::string& workspace, const Decided& access);
    /// Starts so many writes at most, for the workspaces that have waited longest. None is written
    /// again until it has rested.
    void write(std::size_t most, Clock::duration rest);
    [[nodiscard]] bool is_written() const;

private:
    struct Ledger {
        std::vector<Decided> unwritten;
        /// Where each likeness and outcome is among those.
        std::map<std::pair<std::string, bool>, std::size_t> places;
        Clock::time_point written;
        bool is_writing = false;
        bool is_failing = false;
    };

    void finish(const std::string& workspace, const Answer& answer);

    const Settings& settings_;
    Pool& scribes_;
    std::map<std::string, Ledger> ledgers_;
    /// The workspaces that have something unwritten.
    std::deque<std::string> turns_;
};

}  // namespace tacit::serve
