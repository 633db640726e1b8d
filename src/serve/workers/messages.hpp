#pragma once

#include <variant>

#include "serve/store/fixes.hpp"
#include "serve/store/stamps.hpp"
#include "serve/store/system.hpp"
#include "serve/store/traffic.hpp"
#include "serve/workers/evaluation.hpp"
#include "serve/workers/sharing.hpp"

/// What the server and a worker say to each other. The worker answers each order in turn.
namespace tacit::serve {

/// Read the files as they are now, and put them in force.
struct Load {
    Origin origin;
};

/// Put in force what an earlier Load has read.
struct Adopt {
    Origin origin;
    std::string image;
};

/// What may this person's phone or map be shown of where the owner is?
struct Look {
    std::string viewer;
};

/// This person asks where the owner is.
struct Locate {
    std::string viewer;
    std::string purpose;
    /// Whether the owner is to be asked even if a coarse position is allowed.
    bool wants_exact = false;
};

/// What may be shown by the link that has this hash?
struct GuestLook {
    std::string link;
};

struct Keep {
    std::string workspace;
    Post post;
};

/// Give the next post that is to be passed on, after this one.
struct Collect {
    std::string workspace;
    std::int64_t delivered = 0;
};

/// Add these to the owner's activity.
struct Note {
    std::string workspace;
    std::vector<Decided> accesses;
};

/// The orders for an enforcer. The last three need no policy.
using Enforcement =
    std::variant<Load, Adopt, Evaluation, Look, Locate, GuestLook, Keep, Collect, Note>;

/// From now on, work for the owner of this workspace.
struct Open {
    std::string owner;
    std::string workspace;
};

/// Give all of the owner's data, as a zip file.
struct Download {};

/// Remove the owner from the household.
struct Leave {};

/// The orders for a clerk.
using Errand = std::variant<Open, bridge::PageRequest, Download, Leave>;

struct Order {
    std::variant<Enforcement, Errand> task;
    /// Nobody will be waiting for the answer after this.
    Clock::time_point deadline = Clock::time_point::max();
};

struct Loaded {
    /// The files had this stamp at this time, and were read with it.
    Stamp stamp = 0;
    Clock::time_point read_at;
    /// Why there is no policy.
    std::optional<logic::Diagnostic> error;
    /// For an Adopt: the knowledge as loaded, or its text if it is trusted.
    std::string image;
    /// Nobody else may see the owner. Nothing if anyone might.
    std::optional<std::vector<std::string>> audience;
    std::optional<spacetime::Instant> next_chore;
};

struct Answer {
    enum class Status {
        failed,    ///< The fault is the policy's or the workspace's.
        unserved,  ///< The server could not get it done.
        invalid,   ///< The request cannot be read.
        unowned,   ///< It names no owner who has a policy.
        done,
    };

    Status status = Status::failed;
    /// Why it is not done.
    std::string error;
    bridge::Ruling ruling;
    /// Whether the request is allowed by the owner's answer, rather than by a rule.
    bool is_granted_once = false;
    /// As JSON, if the request has raised a new question.
    std::string question;
    /// For the owner's activity.
    std::vector<Decided> accesses;
    std::optional<Sight> sight;
    /// When a guest's link ends, if it has not.
    std::optional<spacetime::Instant> until;
    std::optional<Loaded> loaded;
    std::optional<Parcel> parcel;
    /// A clerk's HTTP status and body.
    std::pair<unsigned, std::string> page;
    /// Whether the policy that answered is older than its files. The server fills this in.
    bool is_stale = false;

    [[nodiscard]] bool is_done() const { return status == Status::done; }
    [[nodiscard]] bool allows() const {
        return is_done() && (ruling.kind == bridge::Ruling::Kind::allow || is_granted_once);
    }
};

/// For an Order or an Answer.
template <typename Message>
[[nodiscard]] std::string encoded(const Message& message);
template <typename Message>
[[nodiscard]] Message decoded(std::string_view bytes);

}  // namespace tacit::serve
