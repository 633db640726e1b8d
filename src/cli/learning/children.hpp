#pragma once

#include <sys/types.h>

#include <cstddef>
#include <functional>
#include <map>
#include <string>

namespace tacit::cli {

/// Does each piece of work in a copy of this process, so that none can affect another. The process
/// must have one thread. The copies do not outlive it.
class Children {
public:
    struct Outcome {
        bool succeeded;
        /// What the work wrote to the standard error, and why it failed.
        std::string messages;
    };
    using Listener = std::function<void(const Outcome&)>;

    /// `most` run at once; zero for one a core.
    explicit Children(std::size_t most);

    /// Waits for room, and starts `work`, which fails by throwing. A later call of `start` or
    /// `finish` tells `listener` how it ended.
    void start(const std::function<void()>& work, Listener listener);

    /// Waits for all the work.
    void finish();

private:
    struct Child {
        int messages;
        Listener listener;
    };

    void await_one();

    std::size_t most_;
    std::map<pid_t, Child> running_;
};

}  // namespace tacit::cli
