#pragma once

#include <string>
#include <string_view>

#include "logic/term.hpp"

/// The attributes of a request as the database holds them: a JSON object of their texts.
namespace tacit::workspace {

[[nodiscard]] std::string attributes_json(logic::Term attributes);
/// Throws logic::InputError.
[[nodiscard]] logic::Term stored_attributes(std::string_view json);

}  // namespace tacit::workspace
