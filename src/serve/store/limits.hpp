#pragma once

#include <chrono>
#include <cstddef>

/// What the server refuses to go past. docs/serving.md states them.
namespace tacit::serve::limits {

inline constexpr std::size_t body_bytes = std::size_t{1} << 20U;
/// For the JSON that a page or a person sends, and for a file, at home and over the network.
inline constexpr std::size_t page_bytes = std::size_t{512} << 10U;
inline constexpr std::size_t own_upload_bytes = 4'000'000'000;
inline constexpr std::size_t upload_bytes = 500'000'000;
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
/// For the wrong secrets that come from one address.
inline constexpr double guesses_a_second = 0.1;
inline constexpr double guesses_at_once = 20;

/// How many processes there may be: for policies, pages, searches for suggestions, and activity.
inline constexpr std::size_t enforcers = 64;
inline constexpr std::size_t clerks = 12;
inline constexpr std::size_t searchers = 4;
inline constexpr std::size_t scribes = 4;
/// One of the last three kinds ends when it has had nothing to do for this long.
inline constexpr std::chrono::minutes to_linger{10};
/// For each process that works for a household's page.
inline constexpr std::size_t page_memory_bytes = std::size_t{1} << 30U;

/// For what is waiting for one policy.
inline constexpr std::size_t backlog_bytes = 16 * body_bytes;
inline constexpr std::chrono::seconds to_evaluate{5};
/// For a policy to say what a phone may see, once it has a worker.
inline constexpr std::chrono::seconds to_look{1};
inline constexpr std::chrono::seconds to_keep{10};
/// Requests wait this long for a changed policy.
inline constexpr std::chrono::seconds to_reload{2};
/// A worker is replaced if it is silent for this long with a request, a load or a page to do.
inline constexpr std::chrono::seconds to_answer{10};
inline constexpr std::chrono::seconds to_load{120};
inline constexpr std::chrono::minutes to_show{20};
inline constexpr std::chrono::seconds to_stop{3};

inline constexpr std::size_t asks = 100;
/// How many of one person's requests for an owner's position may be newly waiting, or refused.
inline constexpr std::size_t asks_of_one = 3;
inline constexpr std::chrono::seconds to_ask_again{900};
inline constexpr std::size_t accesses = 1000;
/// Five times a second, so many workspaces have their activity written.
inline constexpr std::size_t listed_at_once = 20;
inline constexpr std::chrono::milliseconds between_listings{500};
inline constexpr std::size_t purpose_bytes = 100;

/// Of one person.
inline constexpr std::size_t devices = 50;
inline constexpr std::size_t unforwarded = 100'000;
inline constexpr std::chrono::days to_accept{7};

/// Of each kind of command: `--on-ask`, notices and forwarding.
inline constexpr std::size_t commands = 4;
inline constexpr std::chrono::seconds to_run{30};

}  // namespace tacit::serve::limits
