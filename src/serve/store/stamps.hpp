#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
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

/// Says when a file or a folder has to be read again.
class StampWatch {
public:
    /// True the first time, and after each change until its stamp has settled.
    [[nodiscard]] bool may_have_changed(const std::string& file);

private:
    std::optional<Stamp> stamp_;
    /// Until it has been read at or after this time, the file may change without its stamp.
    std::optional<std::chrono::steady_clock::time_point> settled_;
};

}  // namespace tacit::serve
