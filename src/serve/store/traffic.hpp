#pragma once

#include "bridge/serving.hpp"
#include "workspace/database.hpp"

/// What the server keeps in a workspace: the requests that wait for the owner, and a list of who
/// asked for what. `prolog/tacit/workspace/traffic.pl` is the owner's side.
///
/// Each change is one transaction that does not depend on the policy. So it needs only SQLite's
/// lock, and does not wait while the owner's commands hold the workspace's.
namespace tacit::serve {

struct Asked {
    /// The owner has said "once", which this request has used up.
    bool is_granted = false;
    /// Its number, if no request like it was waiting or has just been refused.
    std::optional<std::int64_t> question;
};

/// Puts to the owner a request that has met an ask rule. Requests are alike if they differ only in
/// their places and times.
[[nodiscard]] Asked put_to_owner(const std::string& folder, const bridge::PlainRequest& request);

/// Puts to the owner a request for where they are. Returns its number, unless one like it is
/// waiting or has just been answered, or the asker has asked too much.
[[nodiscard]] std::optional<std::int64_t> ask_whereabouts(workspace::Database& database,
                                                          const bridge::PlainRequest& request);

/// The owner's "once" to such a request.
struct Grant {
    std::int64_t id;
    std::string purpose;
    /// Of the fix that the question showed, if there was one.
    std::optional<spacetime::Instant> fix_time;
};

/// For this purpose, or for any.
[[nodiscard]] std::optional<Grant> find_grant(workspace::Database& database,
                                              const std::string& viewer,
                                              const std::optional<std::string>& purpose);
/// False if the owner has just taken it back.
[[nodiscard]] bool use_up(workspace::Database& database, const Grant& grant);

/// What the owner shares for a while.
struct Share {
    std::string resource;
    spacetime::Instant until;
};

/// With this viewer, or by the link that has this hash. One of the two is empty.
[[nodiscard]] std::optional<Share> find_share(workspace::Database& database,
                                              const std::string& viewer, const std::string& link);

/// Those who have a share, or may come to have a grant.
[[nodiscard]] std::vector<std::string> passing_viewers(workspace::Database& database);

/// What requests share if they are alike.
[[nodiscard]] std::string likeness(const bridge::PlainRequest& request);

/// Whether the list of accesses has a like request that was allowed so lately.
[[nodiscard]] bool was_allowed_within(workspace::Database& database,
                                      const bridge::PlainRequest& request,
                                      std::chrono::seconds time);

/// A request that was decided, and how often the like have been since.
struct Decided {
    bridge::PlainRequest request;
    bool is_allowed = false;
    spacetime::Instant recorded;
    /// Like requests with one outcome in so long make one entry.
    std::chrono::seconds period{};
    std::int64_t times = 1;
};

void list_accesses(workspace::Database& database, std::span<const Decided> accesses);

}  // namespace tacit::serve
