#pragma once

#include <functional>

#include "readers/histories/history.hpp"
#include "workspace/database.hpp"

/// What an owner's devices post, and which of it may be shown. As in `traffic.hpp`, no change waits
/// for the workspace's lock.
namespace tacit::serve {

[[nodiscard]] workspace::Database database_in(const std::string& folder);

/// The same, once it has been brought up to this tacit's format. Throws logic::InputError.
[[nodiscard]] workspace::Database prepared_database(const std::string& folder);

struct Post {
    std::string device;
    std::optional<readers::Fix> fix;
    /// As the device sent it. Empty unless it is to be passed on.
    std::string message;
};

/// It is on the disk when this returns. The fix takes the place of any of the same second, unless
/// the owner has forgotten that time or keeps none so old, or it is from a device that they have
/// left behind.
void keep(workspace::Database& database, const Post& post);

/// A post that has yet to be passed on.
struct Parcel {
    std::int64_t id;
    std::string device;
    std::string message;
};

/// The oldest, once those up to `delivered` have been dropped.
[[nodiscard]] std::optional<Parcel> next_parcel(workspace::Database& database,
                                                std::int64_t delivered);

/// The last one up to `time` that was not taken during a pause.
[[nodiscard]] std::optional<readers::Fix> last_fix(workspace::Database& database,
                                                   spacetime::Instant time);

/// Begins or ends a pause, as of when the policy's file was written, if that `is_current` still.
void note_pause(const std::string& folder, bool is_paused, const std::function<bool()>& is_current);

/// When fixes next grow too old, or a pause is to end, if it can.
[[nodiscard]] std::optional<spacetime::Instant> next_chore(workspace::Database& database,
                                                           bool can_resume);

}  // namespace tacit::serve
