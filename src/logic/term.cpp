#include "logic/term.hpp"

#include <fmt/format.h>
#include <tsl/robin_set.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <memory_resource>
#include <mutex>

namespace tacit::logic {
namespace {

constexpr std::string_view list_cell = "[|]";

std::string quoted(std::string_view text, char quote) {
    std::string result(1, quote);
    for (const char c : text) {
        if (c == quote || c == '\\' || c == '\n') result += '\\';
        result += c == '\n' ? 'n' : c;
    }
    return result + quote;
}

std::string atom_text(std::string_view name) {
    const auto word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    const bool plain =
        !name.empty() && name[0] >= 'a' && name[0] <= 'z' && std::ranges::all_of(name, word);
    return plain ? std::string(name) : quoted(name, '\'');
}

std::string joined(std::span<const Term> terms) {
    std::string text;
    for (const Term term : terms) text += (text.empty() ? "" : ", ") + to_string(term);
    return text;
}

}  // namespace

/// Every term that has been made, once.
class Term::Table {
public:
    const Node* intern(const Node& wanted) {
        const std::scoped_lock lock(mutex_);
        if (const auto found = nodes_.find(&wanted); found != nodes_.end()) return *found;
        Node node = wanted;
        node.name = {keep(std::span(wanted.name)), wanted.name.size()};
        node.args = {keep(wanted.args), wanted.args.size()};
        return *nodes_.insert(keep(std::span<const Node>(&node, 1))).first;
    }

private:
    template <typename T>
    const T* keep(std::span<const T> values) {
        T* copy = std::pmr::polymorphic_allocator<T>(&arena_).allocate(values.size());
        std::uninitialized_copy(values.begin(), values.end(), copy);
        return copy;
    }

    struct Hash {
        std::size_t operator()(const Node* node) const { return node->hash; }
    };
    struct Equal {
        bool operator()(const Node* a, const Node* b) const {
            return a->kind == b->kind && a->bits == b->bits && a->name == b->name &&
                   std::ranges::equal(a->args, b->args);
        }
    };

    std::mutex mutex_;
    std::pmr::monotonic_buffer_resource arena_;
    tsl::robin_set<const Node*, Hash, Equal, std::allocator<const Node*>, true> nodes_;
};

Term Term::intern(Kind kind, std::int64_t bits, std::string_view name, std::span<const Term> args) {
    static Table table;
    Node node{kind, kind != Kind::variable, bits, std::hash<std::string_view>{}(name), name, args};
    node.hash = mix(mix(node.hash, static_cast<std::size_t>(kind)), static_cast<std::size_t>(bits));
    for (const Term arg : args) {
        node.ground = node.ground && arg.is_ground();
        node.hash = mix(node.hash, arg.hash());
    }
    return Term(table.intern(node));
}

Term::Term() {
    static const Term nil = intern(Kind::nil, 0, "[]");
    node_ = nil.node_;
}

Term Term::variable(std::size_t index) {
    const auto numbered = [](std::size_t number) {
        return intern(Kind::variable, static_cast<std::int64_t>(number));
    };
    static const auto common = [&] {
        std::array<Term, 256> variables;
        for (std::size_t i = 0; i < variables.size(); ++i) variables[i] = numbered(i);
        return variables;
    }();
    return index < common.size() ? common[index] : numbered(index);
}

Term Term::integer(std::int64_t value) {
    return intern(Kind::integer, value);
}

Term Term::real(double value) {
    return intern(Kind::real, std::bit_cast<std::int64_t>(value));
}

Term Term::string(std::string_view text) {
    return intern(Kind::string, 0, text);
}

Term Term::atom(std::string_view name) {
    return intern(Kind::atom, 0, name);
}

Term Term::compound(std::string_view name, std::span<const Term> args) {
    return intern(args.empty() ? Kind::atom : Kind::compound, 0, name, args);
}

Term Term::compound(std::string_view name, std::initializer_list<Term> args) {
    return compound(name, std::span(args.begin(), args.size()));
}

Term Term::list(std::span<const Term> items) {
    Term list;
    for (auto item = items.rbegin(); item != items.rend(); ++item) {
        list = compound(list_cell, {*item, list});
    }
    return list;
}

bool Term::is(std::string_view name, std::size_t arity) const {
    return kind() >= Kind::atom && this->arity() == arity && this->name() == name;
}

double Term::as_real() const {
    return kind() == Kind::real ? std::bit_cast<double>(node_->bits)
                                : static_cast<double>(node_->bits);
}

std::strong_ordering operator<=>(Term left, Term right) {
    while (left != right) {
        if (left.is_number() && right.is_number()) {
            const auto by_value = std::strong_order(left.as_real(), right.as_real());
            if (std::is_neq(by_value)) return by_value;
        }
        const auto shape = [](Term term) {
            return std::tuple(term.kind(), term.node_->bits, term.arity(), term.name());
        };
        if (const auto by_shape = shape(left) <=> shape(right); std::is_neq(by_shape)) {
            return by_shape;
        }
        const auto differ = std::ranges::mismatch(left.args(), right.args());
        left = *differ.in1;
        right = *differ.in2;
    }
    return std::strong_ordering::equal;
}

std::optional<std::vector<Term>> list_items(Term list) {
    std::vector<Term> items;
    for (; list.is(list_cell, 2); list = list[1]) items.push_back(list[0]);
    if (list.kind() != Term::Kind::nil) return std::nullopt;
    return items;
}

std::string to_string(Term term) {
    if (const auto items = list_items(term)) return fmt::format("[{}]", joined(*items));
    switch (term.kind()) {
    case Term::Kind::variable: return fmt::format("V{}", term.index());
    case Term::Kind::integer: return fmt::to_string(term.as_integer());
    case Term::Kind::real: return fmt::format("{:#}", term.as_real());
    case Term::Kind::string: return quoted(term.name(), '"');
    case Term::Kind::atom: return atom_text(term.name());
    default: return fmt::format("{}({})", atom_text(term.name()), joined(term.args()));
    }
}

}  // namespace tacit::logic
