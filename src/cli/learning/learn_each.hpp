#pragma once

#include "cli/commands.hpp"

namespace tacit::cli {

inline constexpr Option each_option{
    "each", "DIR", "learn from each subfolder of DIR apart, into the folder that -o names"};
inline constexpr Option shard_option{"shard", "I/N",
                                     "with --each, take only part I of N, counting from 1"};

/// `learn --each`. `learn_one` learns from one person's files in the engine, which must be running.
[[nodiscard]] Exit learn_each(const Arguments& arguments, Exit (*learn_one)(const Arguments&));

}  // namespace tacit::cli
