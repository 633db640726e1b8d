#pragma once

#include "serve/http/commands.hpp"
#include "serve/workers/policies.hpp"

namespace tacit::serve {

/// Everything that the server sends out: questions for `--on-ask`, notices, and the posts that are
/// passed on. It calls only the addresses that the administrator has set.
class Courier {
public:
    Courier(const Settings& settings, Policies& policies)
        : settings_(settings), policies_(policies) {}

    /// `question` is JSON.
    void announce(const std::string& owner, const std::string& question);
    /// Sends a line to the person's topic, if there is an ntfy server. It must hold no position.
    void notify(const std::string& person, const std::string& text);
    /// Passes on what the owner's workspace has queued, in order, until all of it is delivered.
    void forward(const std::string& owner);

    void advance(Clock::time_point now);
    [[nodiscard]] bool is_busy() const;

private:
    struct Delivery {
        bool is_under_way = false;
        /// Whether a post may have been queued since the last look.
        bool has_news = false;
        std::int64_t delivered = 0;
        /// After a failure.
        Clock::duration rest{};
        Clock::time_point next_try;
    };

    void collect(const std::string& owner);
    void deliver(const std::string& owner, const Parcel& parcel);
    void fail(const std::string& owner, const std::string& why);

    const Settings& settings_;
    Policies& policies_;
    Commands on_ask_;
    Commands notices_;
    Commands forwards_;
    std::map<std::string, Delivery> deliveries_;
};

}  // namespace tacit::serve
