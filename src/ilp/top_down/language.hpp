#pragma once

#include <set>

#include "ilp/top_down/shapes.hpp"

namespace tacit::ilp {

/// A mode that compares a number with a threshold.
struct Scale {
    const Mode* mode;
    /// The numbers that it may meet, from the threshold that passes fewest to that which passes
    /// most.
    std::vector<Term> thresholds;
};

/// How large a clause may be, and whether that has kept a goal out.
struct Room {
    std::size_t variables = 0;
    std::size_t length = 0;
    /// How many ways to choose a mode's constants are tried.
    std::size_t constants = 0;
    bool lacked_constants = false;
    bool lacked_variables = false;
    bool lacked_length = false;
};

/// The clauses that a target's modes allow.
class Language {
public:
    /// The positives give the values of the head's constants.
    Language(const Target& target, std::span<const Term> positives, bool has_negatives,
             const Settings& settings, Room& room, Relations& relations);
    Language(const Language&) = delete;
    Language& operator=(const Language&) = delete;

    [[nodiscard]] std::span<const Head> heads() const { return heads_; }
    [[nodiscard]] std::span<const Scale> scales() const { return scales_; }
    /// The clauses that the modes allow and that it lacks, in words.
    [[nodiscard]] const std::set<std::string>& omissions() const { return omissions_; }

    [[nodiscard]] const std::vector<Site>& sites(const Sketch& sketch);
    /// Whether the goal's inputs are bound, and the clause has room for it.
    [[nodiscard]] bool admits(const Sketch& sketch, const Site& site, const Shape& shape);
    /// Adds the goal. A test goes as early as its variables allow, unless it is to be `last`.
    [[nodiscard]] static Sketch extended(Sketch sketch, const Site& site, const Shape& shape,
                                         bool last = false);
    /// The clause as a sketch, if it has this head and its goals are of the forms.
    [[nodiscard]] std::optional<Sketch> sketch_of(Term clause, const Head& head) const;
    /// Whether the body has each of the head's variables that it must.
    [[nodiscard]] bool binds(const Head& head, VariableSet used) const;

private:
    std::uint8_t type_of(Term type);
    void add_heads(const Mode& mode, std::span<const Term> positives, bool has_negatives);
    void add_head(const Mode& mode, Bindings values);
    [[nodiscard]] std::vector<Bindings> constants_for(const Mode& mode, const Target& target,
                                                      std::span<const Term> positives);
    void add_forms(const Mode& mode, const Target& target, std::span<const Term> positives);
    void add_sites(const Sketch& sketch, Variables& chosen, std::vector<Site>& sites);
    Shapes& shapes_for(const Variables& types);
    void add_shapes(const Variables& types, Shape& shape, std::vector<Shape>& shapes);

    const Settings& settings_;
    Room& room_;
    Relations& relations_;
    std::vector<Term> types_;
    std::vector<std::size_t> most_of_type_;
    std::vector<Head> heads_;
    std::deque<Form> forms_;
    std::size_t widest_ = 0;
    std::vector<Scale> scales_;
    std::set<std::string> omissions_;
    std::map<Variables, Shapes> shapes_;
    std::map<decltype(Sketch::types), std::vector<Site>> sites_;
};

}  // namespace tacit::ilp
