#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

/// JSON text, composed from the JSON text of its parts.
namespace tacit::cli::json {

using Members = std::vector<std::pair<std::string_view, std::string>>;

[[nodiscard]] std::string text(std::string_view value);
/// Null if `value` is empty.
[[nodiscard]] std::string text_or_null(std::string_view value);
[[nodiscard]] std::string object(const Members& members);
/// An item to a line.
[[nodiscard]] std::string array(std::span<const std::string> items);

}  // namespace tacit::cli::json
