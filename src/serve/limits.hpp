#pragma once

#include <chrono>
#include <cstddef>

/// What the server refuses to go past. docs/serving.md states them.
namespace tacit::serve::limits {

inline constexpr std::size_t body_bytes = std::size_t{1} << 20U;
/// For a request's headers, and the buffers of its connection.
inline constexpr std::size_t header_bytes = std::size_t{32} << 10U;
/// Of one JSON object.
inline constexpr std::size_t members = 1000;
inline constexpr std::size_t name_bytes = 4096;
inline constexpr std::size_t evaluations = 1000;
/// For a request's values and their paths, once a batch's defaults are filled in.
inline constexpr std::size_t expanded_bytes = 4 * body_bytes;

inline constexpr std::size_t connections = 1000;
/// For a connection to deliver its next request's head, and again for the body.
inline constexpr std::chrono::seconds idle{30};
/// A phone that has been offline sends all that it has queued.
inline constexpr double posts_a_second = 10;
inline constexpr double posts_at_once = 2000;

/// For what is waiting for one policy.
inline constexpr std::size_t backlog_bytes = 16 * body_bytes;
inline constexpr std::chrono::seconds to_evaluate{5};
inline constexpr std::chrono::seconds to_look{1};
inline constexpr std::chrono::seconds to_keep{10};
/// Requests wait this long for a changed policy, and then the last good one answers meanwhile.
inline constexpr std::chrono::seconds to_reload{2};
/// A worker is replaced if it is silent for this long with work to do, or while loading.
inline constexpr std::chrono::seconds to_answer{10};
inline constexpr std::chrono::seconds to_load{120};

inline constexpr std::size_t asks = 100;
inline constexpr std::size_t accesses = 1000;

inline constexpr std::size_t notifiers = 4;
inline constexpr std::chrono::seconds to_notify{30};

}  // namespace tacit::serve::limits
