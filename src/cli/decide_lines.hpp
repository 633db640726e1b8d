#pragma once

#include <optional>

#include "cli/commands.hpp"

namespace tacit::cli {

/// If the first line of the standard input is a JSON request, decides it and each line after it as
/// it arrives. Otherwise it leaves the input to be read from the start.
[[nodiscard]] std::optional<Exit> decide_lines(const Arguments& arguments);

}  // namespace tacit::cli
