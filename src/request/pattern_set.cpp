#include "request/pattern_set.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <unordered_map>

#include "request/pattern.hpp"

namespace tacit::policy {
namespace {

std::u32string characters_of(std::string_view text) {
    std::u32string characters;
    for (utf8proc_int32_t code = 0; !text.empty();) {
        const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                             std::ssize(text), &code);
        text.remove_prefix(std::max<std::ptrdiff_t>(length, 1));
        characters += length < 0 ? U'\uFFFD' : static_cast<char32_t>(code);
    }
    return characters;
}

template <typename Items>
void keep_distinct(Items& items) {
    std::ranges::sort(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace

bool PatternSet::Step::takes(char32_t given) const {
    const auto is_of = [&](Hole hole) {
        return given < 0x80 && fills(hole, std::string(1, static_cast<char>(given)));
    };
    switch (sort) {
    case Sort::exact: return given == character;
    case Sort::digit: return is_of(Hole::number);
    case Sort::hex: return is_of(Hole::hex);
    case Sort::name: return given != '/';
    case Sort::any: break;
    }
    return true;
}

PatternSet::PatternSet(std::span<const std::string> patterns) {
    for (std::size_t position = 0; position < patterns.size(); ++position)
        add(patterns[position], position);
}

void PatternSet::add(std::string_view text, std::size_t position) {
    const Pattern pattern(text);
    std::uint32_t node = spelt(0, pattern.texts().front(), false);
    for (std::size_t index = 0; const Hole hole : pattern.holes()) {
        const std::span<const std::string_view> shapes = fixed_shapes(hole);
        if (shapes.empty()) {
            const Sort sort = hole == Hole::number ? Sort::digit
                              : hole == Hole::hex  ? Sort::hex
                              : hole == Hole::name ? Sort::name
                                                   : Sort::any;
            node = child(node, {sort, 0, true});
        } else {
            // The shapes of a date end at one node, or each further date would double the nodes.
            const std::uint32_t start = node;
            node = spelt(start, shapes.front(), true);
            for (const std::string_view shape : shapes.subspan(1)) {
                const std::uint32_t last = spelt(start, shape.substr(0, shape.size() - 1), true);
                nodes_[last].next[nodes_[node].step] = node;
            }
        }
        node = spelt(node, pattern.texts()[++index], false);
    }
    nodes_[node].ends.push_back(position);
}

std::uint32_t PatternSet::child(std::uint32_t node, Step step) {
    const auto [entry, is_new] = nodes_[node].next.try_emplace(step, nodes_.size());
    const std::uint32_t found = entry->second;
    if (is_new) nodes_.push_back({step, {}, {}});
    return found;
}

std::uint32_t PatternSet::spelt(std::uint32_t node, std::string_view text, bool is_shape) {
    for (const char32_t character : characters_of(text)) {
        node = child(node, !is_shape || character == '-'
                               ? Step{Sort::exact, character}
                               : Step{character == '#' ? Sort::digit : Sort::hex});
    }
    return node;
}

PatternSet::Nodes PatternSet::after(const Nodes& nodes, char32_t character) const {
    Nodes reached;
    for (const std::uint32_t number : nodes) {
        const Node& node = nodes_[number];
        if (node.step.repeats && node.step.takes(character)) reached.push_back(number);
        if (const auto found = node.next.find({Sort::exact, character}); found != node.next.end())
            reached.push_back(found->second);
        for (auto at = node.next.lower_bound({Sort::digit}); at != node.next.end(); ++at) {
            if (at->first.takes(character)) reached.push_back(at->second);
        }
    }
    keep_distinct(reached);
    return reached;
}

std::vector<std::size_t> PatternSet::ending(const Nodes& nodes) const {
    std::vector<std::size_t> patterns;
    for (const std::uint32_t node : nodes)
        std::ranges::copy(nodes_[node].ends, back_inserter(patterns));
    std::ranges::sort(patterns);
    return patterns;
}

std::vector<std::size_t> PatternSet::matching(std::string_view name) const {
    Nodes nodes{0};
    for (const char32_t character : characters_of(name)) nodes = after(nodes, character);
    return ending(nodes);
}

/// Those that make the best examples come first.
std::u32string PatternSet::alphabet(const Nodes& nodes) const {
    std::u32string named;
    bool has_holes = false;
    for (const std::uint32_t node : nodes) {
        has_holes = has_holes || nodes_[node].step.repeats;
        for (const auto& [step, next] : nodes_[node].next) {
            if (step.sort == Sort::exact) named += step.character;
            has_holes = has_holes || step.sort != Sort::exact;
        }
    }
    keep_distinct(named);
    constexpr std::u32string_view plain = U"xyzwvutsrq";
    constexpr char32_t first_ideograph = 0x4E00;
    std::u32string letters;
    for (char32_t tried = 0; letters.size() < 5; ++tried) {
        const char32_t letter = tried < plain.size() ? plain[tried] : first_ideograph + tried;
        if (named.find(letter) == named.npos) letters += letter;
    }
    if (has_holes) letters += U"1234567890abcdefABCDEF/";
    std::erase_if(named, [&](char32_t letter) { return letters.find(letter) != letters.npos; });
    return letters + named;
}

std::optional<std::vector<PatternSet::State>> PatternSet::automaton(std::size_t most) const {
    std::unordered_map<Nodes, std::size_t, boost::hash<Nodes>> numbers{{Nodes{0}, 0}};
    std::vector<const Nodes*> queue{&numbers.begin()->first};
    std::vector<State> states{{0, nodes_.front().ends, {}}};
    for (std::size_t from = 0; from < queue.size(); ++from) {
        for (const char32_t character : alphabet(*queue[from])) {
            const auto [entry, is_new] =
                numbers.try_emplace(after(*queue[from], character), queue.size());
            if (is_new) {
                queue.push_back(&entry->first);
                states.push_back({states[from].depth + 1, ending(entry->first), {}});
            }
            std::vector<Entry>& entries = states[entry->second].entries;
            if (entries.empty() || entries.back().from != from) entries.push_back({from, {}});
            entries.back().characters += character;
        }
        if (states.size() > most + nodes_.size()) return std::nullopt;
    }
    return states;
}

}  // namespace tacit::policy
