#pragma once

#include <variant>

#include "serve/evaluation.hpp"
#include "serve/sharing.hpp"
#include "serve/stamps.hpp"
#include "serve/system.hpp"

/// What the server and a worker say to each other. The worker first says that it has loaded, and
/// then answers each order in turn.
namespace tacit::serve {

/// What may this person see of where the owner is?
struct Look {
    std::string viewer;
};

/// Decide a request, look, or keep one of the owner's fixes.
using Task = std::variant<Evaluation, Look, readers::Fix>;

struct Order {
    Task task;
    /// Nobody will be waiting for the answer after this.
    Clock::time_point deadline;
};

struct Answer {
    enum class Status {
        failed,   ///< The fault is the server's or the policy's.
        invalid,  ///< The request cannot be read.
        unowned,  ///< It names no owner who has a policy.
        done,
    };

    Status status = Status::failed;
    /// Why it is not done.
    std::string error;
    bridge::Ruling ruling;
    /// Whether the request is allowed by the owner's answer, rather than by a rule.
    bool is_granted_once = false;
    /// JSON for `--on-ask`, if the request has raised a new question.
    std::string question;
    std::optional<Sight> sight;
    /// Whether the policy that answered is older than its files. The server fills this in.
    bool is_stale = false;

    [[nodiscard]] bool allows() const {
        return status == Status::done &&
               (ruling.kind == bridge::Ruling::Kind::allow || is_granted_once);
    }
};

struct Loaded {
    /// The files had this stamp at this time, and were read with it.
    Stamp stamp = 0;
    Clock::time_point read_at;
    /// Why the worker has no policy.
    std::optional<logic::Diagnostic> error;
};

/// For an Order, an Answer or a Loaded.
template <typename Message>
[[nodiscard]] std::string encoded(const Message& message);
template <typename Message>
[[nodiscard]] Message decoded(std::string_view bytes);

}  // namespace tacit::serve
