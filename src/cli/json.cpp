#include "cli/json.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace tacit::cli::json {

std::string text(std::string_view value) {
    return nlohmann::json(value).dump();
}

std::string text_or_null(std::string_view value) {
    return value.empty() ? "null" : text(value);
}

std::string object(const Members& members) {
    std::string result = "{";
    for (const auto& [key, value] : members) {
        result += fmt::format("{}{}: {}", result.size() > 1 ? ", " : "", text(key), value);
    }
    return result + "}";
}

std::string array(std::span<const std::string> items) {
    return items.empty() ? "[]" : fmt::format("[\n  {}\n]", fmt::join(items, ",\n  "));
}

}  // namespace tacit::cli::json
