#include "request/pattern.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <stdexcept>

#include "request/spelling.hpp"

namespace tacit::policy {
namespace {

constexpr std::array<std::string_view, 6> spellings{"{date}", "{number}", "{uuid}",
                                                    "{hex}",  "{name}",   "**"};
constexpr std::array<std::string_view, 2> date_shapes{"####-##-##", "########"};
constexpr std::array<std::string_view, 1> uuid_shapes{"xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"};

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool is_hex_digit(char c) {
    return is_digit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
}

/// The length of `shape` if `text` starts with it, and else zero.
std::size_t shaped(std::string_view text, std::string_view shape) {
    const auto fits = [](char c, char wanted) {
        return wanted == '#' ? is_digit(c) : wanted == 'x' ? is_hex_digit(c) : c == wanted;
    };
    return std::ranges::equal(text.substr(0, shape.size()), shape, fits) ? shape.size() : 0;
}

/// How much of the start of `text` the hole may stand for, at most.
std::size_t longest(Hole hole, std::string_view text) {
    switch (hole) {
    case Hole::date: return std::max(shaped(text, date_shapes[0]), shaped(text, date_shapes[1]));
    case Hole::uuid: return shaped(text, uuid_shapes[0]);
    case Hole::number: return std::ranges::find_if_not(text, is_digit) - text.begin();
    case Hole::hex: return std::ranges::find_if_not(text, is_hex_digit) - text.begin();
    case Hole::name: return std::min(text.find('/'), text.size());
    case Hole::rest: break;
    }
    return text.size();
}

/// Matches by backtracking, and tries no hole twice with the same end.
class Matcher {
public:
    Matcher(const std::vector<Hole>& holes, const std::vector<std::string>& texts,
            std::string_view name)
        : values(holes.size()), holes_(holes), texts_(texts), name_(name) {}

    bool matches_from(std::size_t piece, std::size_t start) {
        if (!name_.substr(start).starts_with(texts_[piece])) return false;
        start += texts_[piece].size();
        if (piece == holes_.size()) return start == name_.size();
        const Hole hole = holes_[piece];
        const std::size_t most = longest(hole, name_.substr(start));
        const bool is_fixed = !fixed_shapes(hole).empty();
        for (std::size_t size = most; size > 0; size = is_fixed ? 0 : size - 1) {
            if (!is_new(piece, start + size) || !matches_from(piece + 1, start + size)) continue;
            values[piece] = name_.substr(start, size);
            return true;
        }
        return false;
    }

    std::vector<std::string_view> values;

private:
    bool is_new(std::size_t piece, std::size_t end) {
        if (piece == 0) return true;
        tried_.resize(holes_.size() * (name_.size() + 1));
        auto tried = tried_[piece * (name_.size() + 1) + end];
        if (tried) return false;
        tried = true;
        return true;
    }

    const std::vector<Hole>& holes_;
    const std::vector<std::string>& texts_;
    std::string_view name_;
    std::vector<bool> tried_;
};

}  // namespace

std::string_view spelling(Hole hole) {
    return spellings[static_cast<std::size_t>(hole)];
}

std::span<const std::string_view> fixed_shapes(Hole hole) {
    if (hole == Hole::date) return date_shapes;
    if (hole == Hole::uuid) return uuid_shapes;
    return {};
}

bool fills(Hole hole, std::string_view text) {
    return !text.empty() && longest(hole, text) == text.size();
}

std::string literal_pattern(std::string_view text) {
    return boost::replace_all_copy(std::string(text), "{", "{{");
}

bool may_escape(std::string_view name) {
    constexpr std::size_t longest_name = 8192;
    if (name.size() > longest_name || is_wayward_path(name)) return true;
    if (name.find("..") != std::string_view::npos || name.find('\\') != std::string_view::npos) {
        return true;
    }
    const auto occurs = [&](std::string_view code) { return boost::icontains(name, code); };
    return name.find('%') != std::string_view::npos &&
           std::ranges::any_of(std::array{"%2e", "%2f", "%5c", "%252"}, occurs);
}

Pattern::Pattern(std::string_view text) {
    const bool has_rest = text.ends_with("/**");
    if (has_rest) text.remove_suffix(spelling(Hole::rest).size());
    while (!text.empty()) {
        if (text.front() != '{' || text.starts_with("{{")) {
            texts_.back() += text.front();
            text.remove_prefix(text.front() == '{' ? 2 : 1);
            continue;
        }
        const std::string_view hole = text.substr(0, std::min(text.find('}'), text.size()) + 1);
        const auto* const known = std::ranges::find(spellings, hole);
        if (known == spellings.end()) {
            throw std::invalid_argument(
                fmt::format("{} is not a hole; the holes are {}, and {{{{ is a brace", hole,
                            fmt::join(spellings.begin(), spellings.end() - 1, ", ")));
        }
        holes_.push_back(static_cast<Hole>(known - spellings.begin()));
        texts_.emplace_back();
        text.remove_prefix(hole.size());
    }
    if (!has_rest) return;
    holes_.push_back(Hole::rest);
    texts_.emplace_back();
}

std::optional<std::vector<std::string_view>> Pattern::match(std::string_view name) const {
    if (!name.starts_with(texts_.front()) || !name.ends_with(texts_.back())) return std::nullopt;
    Matcher matcher(holes_, texts_, name);
    if (!matcher.matches_from(0, 0)) return std::nullopt;
    return std::move(matcher.values);
}

}  // namespace tacit::policy
