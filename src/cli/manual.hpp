#pragma once

#include <span>
#include <string>

#include "cli/commands.hpp"

namespace tacit::cli {

/// tacit(1), in roff.
[[nodiscard]] std::string man_page(std::span<const Command> commands, std::string_view version);

/// A script for bash to source.
[[nodiscard]] std::string bash_completion(std::span<const Command> commands);

}  // namespace tacit::cli
