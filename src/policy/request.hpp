#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string_view>

#include "logic/diagnostic.hpp"
#include "logic/term.hpp"
#include "spacetime/context.hpp"

namespace tacit::policy {

using logic::Term;

enum class Effect { deny, allow };

/// The named fields of a request, in the order of `policy/6`'s arguments after the effect.
inline constexpr std::array<std::string_view, 5> field_names{"subject", "action", "target",
                                                             "resource", "purpose"};
inline constexpr std::size_t field_count = field_names.size();
inline constexpr std::size_t subject_field = 0;
inline constexpr std::size_t target_field = 2;

/// Some of the fields, by position.
using FieldSet = std::bitset<field_count>;

[[nodiscard]] constexpr std::optional<std::size_t> field_named(std::string_view name) {
    for (std::size_t field = 0; field < field_count; ++field) {
        if (field_names[field] == name) return field;
    }
    return std::nullopt;
}

/// Who asks to do what to whose what, why, where and when. Any part may be left out.
struct Request {
    std::array<std::optional<Term>, field_count> fields;
    spacetime::Context context;

    friend auto operator<=>(const Request&, const Request&) = default;
};

/// What someone decided about a request, and where that is written.
struct Decision {
    Effect effect;
    Request request;
    logic::Location where;
};

}  // namespace tacit::policy
