#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tacit::policy {

/// What may stand at one place in a pattern, from the narrowest to the widest.
enum class Hole { date, number, uuid, hex, name, rest };

/// As a pattern spells it. The rest follows a slash.
[[nodiscard]] std::string_view spelling(Hole hole);

/// The forms of a hole that has a fixed length, in which `#` is a digit and `x` a hex digit.
[[nodiscard]] std::span<const std::string_view> fixed_shapes(Hole hole);

/// Whether the hole may stand for the whole of `text`.
[[nodiscard]] bool fills(Hole hole, std::string_view text);

/// The pattern that matches just `text`.
[[nodiscard]] std::string literal_pattern(std::string_view text);

/// Whether a server might take the name for another path, as it would `/a/../b`, `/a%2Fb`, or one
/// so long that it is cut short.
[[nodiscard]] bool may_escape(std::string_view name);

/// Text with holes, such as `/api/orders/{number}` or `/static/**`.
class Pattern {
public:
    /// Throws std::invalid_argument, with a message for the user.
    explicit Pattern(std::string_view text);

    /// What stands in each hole, if the name has this shape. Earlier holes take as much as they
    /// can. Callers must doubt a name that `may_escape`.
    [[nodiscard]] std::optional<std::vector<std::string_view>> match(std::string_view name) const;

    [[nodiscard]] const std::vector<Hole>& holes() const { return holes_; }
    /// Before each hole, and after the last.
    [[nodiscard]] const std::vector<std::string>& texts() const { return texts_; }

private:
    std::vector<Hole> holes_;
    std::vector<std::string> texts_{1};
};

}  // namespace tacit::policy
