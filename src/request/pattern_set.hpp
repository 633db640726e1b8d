#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tacit::policy {

/// Many patterns that run side by side, and share the steps with which they start. Each is known
/// by its position among those given.
class PatternSet {
public:
    /// Any of the characters leads here from that state.
    struct Entry {
        std::size_t from;
        std::u32string characters;
    };
    /// A state of the deterministic automaton.
    struct State {
        /// The length of the shortest name that leads here.
        std::size_t depth = 0;
        /// The patterns that such a name matches.
        std::vector<std::size_t> matched;
        std::vector<Entry> entries;
    };

    /// Throws as Pattern does.
    explicit PatternSet(std::span<const std::string> patterns);

    /// In ascending order. The time does not grow with the number of other patterns.
    [[nodiscard]] std::vector<std::size_t> matching(std::string_view name) const;

    /// The states, breadth first from the start, unless overlaps between the patterns add more than
    /// `most` of them. Five letters stand for all the characters that no pattern names.
    [[nodiscard]] std::optional<std::vector<State>> automaton(std::size_t most) const;

private:
    enum class Sort : std::uint8_t { exact, digit, hex, name, any };
    struct Step {
        Sort sort = Sort::exact;
        char32_t character = 0;
        bool repeats = false;
        [[nodiscard]] bool takes(char32_t given) const;
        friend auto operator<=>(const Step&, const Step&) = default;
    };
    struct Node {
        Step step;
        std::map<Step, std::uint32_t> next;
        std::vector<std::size_t> ends;
    };
    using Nodes = std::vector<std::uint32_t>;

    void add(std::string_view text, std::size_t position);
    [[nodiscard]] std::uint32_t child(std::uint32_t node, Step step);
    [[nodiscard]] std::uint32_t spelt(std::uint32_t node, std::string_view text, bool is_shape);
    [[nodiscard]] Nodes after(const Nodes& nodes, char32_t character) const;
    [[nodiscard]] std::u32string alphabet(const Nodes& nodes) const;
    [[nodiscard]] std::vector<std::size_t> ending(const Nodes& nodes) const;

    std::vector<Node> nodes_{1};
};

}  // namespace tacit::policy
