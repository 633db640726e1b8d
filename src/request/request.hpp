#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string_view>
#include <vector>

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
inline constexpr std::size_t resource_field = 3;

/// Some of the fields, by position.
using FieldSet = std::bitset<field_count>;

[[nodiscard]] constexpr std::optional<std::size_t> field_named(std::string_view name) {
    for (std::size_t field = 0; field < field_count; ++field) {
        if (field_names[field] == name) return field;
    }
    return std::nullopt;
}

/// Something else that a request carries, such as an amount or an address.
struct Attribute {
    Term name;
    Term value;

    friend auto operator<=>(const Attribute&, const Attribute&) = default;
};

/// A list of `Name-Value` in the order of the names, which must all differ.
[[nodiscard]] Term attribute_list(std::vector<Attribute> attributes);
[[nodiscard]] std::vector<Attribute> attributes_in(Term list);
[[nodiscard]] std::optional<Term> attribute_in(Term list, Term name);
[[nodiscard]] Term without_attribute(Term list, Term name);

/// Who asks to do what to whose what, why, where and when. Any part may be left out.
struct Request {
    std::array<std::optional<Term>, field_count> fields;
    spacetime::Context context;
    /// An `attribute_list`.
    Term attributes;

    friend auto operator<=>(const Request&, const Request&) = default;
};

/// What someone decided about a request, and where that is written.
struct Decision {
    Effect effect;
    Request request;
    logic::Location where;
    /// If it is about a whole circle: that class, for which the subject stands.
    std::optional<Term> circle;
};

}  // namespace tacit::policy
