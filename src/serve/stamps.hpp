#pragma once

#include <chrono>
#include <cstddef>
#include <span>
#include <string>

/// Noticing that files have changed, and that a change is over.
namespace tacit::serve {

using Stamp = std::size_t;

/// The clock that dates files moves in steps that are shorter than this. So a stamp that has
/// lasted this long will change with the next write.
inline constexpr std::chrono::milliseconds stamp_step{12};

/// Changes when one of the files is written, replaced, made or removed.
[[nodiscard]] Stamp stamp_of(std::span<const std::string> files);

/// Whether a process has the file open for writing. Linux tells that only to the file's owner, and
/// to others this is false. The caller must ignore SIGIO.
[[nodiscard]] bool is_being_written(const std::string& file);

}  // namespace tacit::serve
