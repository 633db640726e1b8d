#pragma once

#include <memory>
#include <unordered_set>

#include "ilp/conditions.hpp"
#include "policy/cuboids.hpp"
#include "policy/hierarchy.hpp"
#include "policy/request_space.hpp"

namespace tacit::policy {

/// The rules that may be learned over a space of requests: the modes, what each costs to write,
/// and the background theory in which they are proved.
class Language {
public:
    /// Throws `logic::InputError` at a declaration that is not a mode for policies.
    Language(const Schema& schema, const RequestSpace& space, Cuboids& cuboids,
             ilp::Prover& prover);

    [[nodiscard]] const RequestSpace& space() const { return space_; }
    [[nodiscard]] const Hierarchy& hierarchy() const { return hierarchy_; }
    [[nodiscard]] ilp::Database& database() { return database_; }
    [[nodiscard]] Cuboids& cuboids() const { return cuboids_; }

    /// The type of each axis.
    [[nodiscard]] const std::vector<Term>& types() const { return types_; }
    /// The modes that the search may use.
    [[nodiscard]] std::span<const ilp::Mode> modes() const { return modes_; }
    /// Whether the user declared the language, so that names may not be used to tell requests
    /// apart.
    [[nodiscard]] bool is_declared() const { return declared_; }
    [[nodiscard]] bool has_exceptions() const { return exceptions_; }
    /// Whether a `modeh` has a constant for the field, and which if it says.
    [[nodiscard]] bool is_named_in_head(std::size_t field) const { return named_[field]; }
    [[nodiscard]] std::optional<Term> name_in_head(std::size_t field) const {
        return names_[field];
    }
    [[nodiscard]] bool is_stranger(Term entity) const { return strangers_.contains(entity); }

    /// `Field = name`.
    [[nodiscard]] ilp::Literal naming(std::size_t field, Term name) const;
    /// `is_a(Field, Class)`, if the modes allow it.
    [[nodiscard]] std::optional<ilp::Literal> classing(std::size_t field, Term class_name) const;
    [[nodiscard]] static bool is_naming(const ilp::Condition& condition);
    /// The class, if the condition is only `is_a(Field, Class)`.
    [[nodiscard]] static std::optional<Term> class_in(const ilp::Condition& condition);

private:
    void read_heads(std::span<const Declaration> heads);
    void add_mode(const Declaration& declaration, bool by_default);
    [[nodiscard]] std::optional<std::size_t> only_field_of(const ilp::Mode& mode) const;
    [[nodiscard]] double constant_bits(const ilp::Mode& mode);

    const RequestSpace& space_;
    Cuboids& cuboids_;
    Hierarchy hierarchy_;
    std::unordered_set<Term> strangers_;
    std::unique_ptr<ilp::Prover> prover_;
    ilp::Database database_;
    std::vector<Term> types_;
    std::array<bool, field_count> named_{};
    std::array<std::optional<Term>, field_count> names_;
    bool declared_;
    bool exceptions_ = true;
    std::vector<ilp::Mode> modes_;
    std::array<ilp::Mode, field_count> spare_namings_;
    std::array<const ilp::Mode*, field_count> namings_{};
};

}  // namespace tacit::policy
