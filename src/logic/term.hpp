#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tacit::logic {

/// A Prolog term as an immutable value the size of a pointer.
///
/// Terms are interned for the life of the process, so copying, hashing and equality take constant
/// time. They may be made and read on any thread. Text is UTF-8.
class Term {
public:
    /// In the standard order of terms, except that integers and reals compare by value.
    enum class Kind : std::uint8_t { variable, real, integer, string, nil, atom, compound };

    /// The empty list.
    Term();

    /// Variables are numbered within a term or clause: the same number is the same variable.
    [[nodiscard]] static Term variable(std::size_t index);
    [[nodiscard]] static Term integer(std::int64_t value);
    [[nodiscard]] static Term real(double value);
    [[nodiscard]] static Term string(std::string_view text);
    [[nodiscard]] static Term atom(std::string_view name);
    /// With no arguments, the atom.
    [[nodiscard]] static Term compound(std::string_view name, std::span<const Term> args);
    [[nodiscard]] static Term compound(std::string_view name, std::initializer_list<Term> args);
    [[nodiscard]] static Term list(std::span<const Term> items);

    [[nodiscard]] Kind kind() const { return node_->kind; }
    [[nodiscard]] bool is_ground() const { return node_->ground; }
    [[nodiscard]] bool is_variable() const { return kind() == Kind::variable; }
    [[nodiscard]] bool is_number() const { return kind() == Kind::integer || kind() == Kind::real; }
    /// Whether this is the atom or compound `name/arity`.
    [[nodiscard]] bool is(std::string_view name, std::size_t arity) const;

    /// The text of an atom or string, or the name of a compound.
    [[nodiscard]] std::string_view name() const { return node_->name; }
    [[nodiscard]] std::span<const Term> args() const { return node_->args; }
    [[nodiscard]] std::size_t arity() const { return node_->args.size(); }
    /// An argument, counted from zero.
    [[nodiscard]] Term operator[](std::size_t position) const { return node_->args[position]; }
    /// The number of a variable.
    [[nodiscard]] std::size_t index() const { return static_cast<std::size_t>(node_->bits); }
    [[nodiscard]] std::int64_t as_integer() const { return node_->bits; }
    /// The value of an integer or a real.
    [[nodiscard]] double as_real() const;

    /// The same in every run.
    [[nodiscard]] std::size_t hash() const { return node_->hash; }

    friend bool operator==(Term, Term) = default;
    friend std::strong_ordering operator<=>(Term left, Term right);

private:
    struct Node {
        Kind kind;
        bool ground;
        std::int64_t bits;
        std::size_t hash;
        std::string_view name;
        std::span<const Term> args;
    };
    class Table;

    explicit Term(const Node* node) : node_(node) {}
    static Term intern(Kind kind, std::int64_t bits, std::string_view name = {},
                       std::span<const Term> args = {});

    const Node* node_;
};

/// The items of a proper list.
[[nodiscard]] std::optional<std::vector<Term>> list_items(Term list);

/// The term in Prolog's functional notation, for messages and tests.
[[nodiscard]] std::string to_string(Term term);

/// Folds `value` into the hash `seed`.
[[nodiscard]] constexpr std::size_t mix(std::size_t seed, std::size_t value) {
    const std::size_t product = (seed ^ value) * 0x9e3779b97f4a7c15U;
    return (product ^ (product >> 32U)) + 1;
}

}  // namespace tacit::logic

template <>
struct std::hash<tacit::logic::Term> {
    std::size_t operator()(tacit::logic::Term term) const noexcept { return term.hash(); }
};
