#include "serve/workers/activity.hpp"

#include <algorithm>

namespace tacit::serve {

void Activity::note(const std::string& workspace, const Decided& access) {
    Ledger& ledger = ledgers_[workspace];
    if (ledger.unwritten.empty()) turns_.push_back(workspace);
    auto key = std::pair(likeness(access.request), access.is_allowed);
    if (const auto place = ledger.places.find(key); place != ledger.places.end()) {
        ++ledger.unwritten[place->second].times;
    } else if (ledger.unwritten.size() < limits::accesses) {
        ledger.places.emplace(std::move(key), ledger.unwritten.size());
        ledger.unwritten.push_back(access);
    }
}

void Activity::write(std::size_t most, Clock::duration rest) {
    for (auto turn = turns_.begin(); turn != turns_.end() && most > 0;) {
        Ledger& ledger = ledgers_[*turn];
        if (ledger.is_writing || Clock::now() - ledger.written < rest) {
            ++turn;
            continue;
        }
        ledger.is_writing = true;
        ledger.places.clear();
        scribes_.submit(
            Job(Note{*turn, std::exchange(ledger.unwritten, {})}, {limits::to_load},
                [this, workspace = *turn](const Answer& answer) { finish(workspace, answer); }));
        turn = turns_.erase(turn);
        --most;
    }
}

bool Activity::is_written() const {
    return turns_.empty() &&
           std::ranges::none_of(ledgers_, [](const auto& each) { return each.second.is_writing; });
}

void Activity::finish(const std::string& workspace, const Answer& answer) {
    Ledger& ledger = ledgers_[workspace];
    ledger.is_writing = false;
    ledger.written = Clock::now();
    if (!std::exchange(ledger.is_failing, !answer.is_done()) && ledger.is_failing) {
        settings_.report("warning", {logic::Location{workspace},
                                     "requests are not being listed: " + answer.error});
    }
}

}  // namespace tacit::serve
