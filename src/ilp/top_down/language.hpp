#pragma once

#include <boost/container/static_vector.hpp>
#include <set>
#include <utility>

#include "ilp/top_down/problem.hpp"
#include "ilp/top_down/relation.hpp"

namespace tacit::ilp {

/// The most that a clause of the complete search may have, and one of its goals.
inline constexpr std::size_t max_variables = 24;
inline constexpr std::size_t max_goals = 16;
inline constexpr std::size_t max_slots = 8;

using Variables = boost::container::static_vector<std::uint8_t, max_slots>;
/// A bit for each variable.
using VariableSet = std::uint32_t;

/// A body mode with values for its constants.
struct Form {
    /// Variable i is slot i. Local variables are numbered from `max_variables`.
    Term goal;
    std::vector<std::uint8_t> types;
    VariableSet inputs = 0;
    std::size_t length = 1;
    bool recursive = false;
    /// Whether it needs no prover.
    bool native = false;
    /// Whether its constant is a threshold that recursive programs reach only by tuning another.
    bool fine = false;
};

/// A mode that compares a number with a threshold.
struct Scale {
    const Mode* mode;
    /// The numbers that it may meet, from the threshold that passes fewest to that which passes
    /// most.
    std::vector<Term> thresholds;
};

/// A way to write a form with some variables that a clause has, and perhaps new ones.
struct Shape {
    const Form* form;
    /// For each slot, its place among those variables. New ones come after them.
    Variables args;
    std::size_t fresh = 0;
    /// The places that go to inputs.
    VariableSet needs = 0;
    /// The goal with those variables bound, and with only its inputs bound.
    const Lookup* exact = nullptr;
    const Lookup* general = nullptr;
};

/// The shapes that use every one of some variables, given their types. It remembers which of them
/// hold of each tuple of values, so that one look-up tries them all.
class Shapes {
public:
    using Word = std::uint64_t;

    Shapes(std::size_t arity, std::vector<Shape> all, Relations& relations)
        : arity_(arity),
          all_(std::move(all)),
          words_((all_.size() + 63) / 64),
          relations_(relations) {}

    [[nodiscard]] std::span<const Shape> all() const { return all_; }
    [[nodiscard]] std::size_t words() const { return words_; }
    /// A bit for each shape that holds of the variables' values, in `words()` words, and then a bit
    /// for each that faults. It is valid until the next call.
    [[nodiscard]] const Word* outcomes(const Term* values, const Variables& variables) {
        std::size_t key = 0;
        for (const std::uint8_t variable : variables)
            key = FactIndex::extend(key, values[variable]);
        const auto found = known_.find(key);
        const std::size_t start =
            found != known_.end() ? found->second : fill(key, values, variables);
        return bits_.data() + start;
    }
    /// The look-ups since this was last asked.
    [[nodiscard]] std::size_t take_work() { return std::exchange(work_, 0); }

private:
    std::size_t fill(std::size_t key, const Term* values, const Variables& variables);

    std::size_t arity_;
    std::vector<Shape> all_;
    std::size_t words_;
    Relations& relations_;
    tsl::robin_map<std::size_t, std::size_t> known_;
    std::vector<Word> bits_;
    std::size_t work_ = 0;
};

/// Some of a clause's variables, in order, and the goals that could be added with just those.
struct Site {
    Shapes* shapes;
    Variables variables;
};

/// A clause in the making. Its first variables are those of the head.
struct Sketch {
    struct Goal {
        const Form* form;
        Variables args;
    };

    boost::container::static_vector<Goal, max_goals> goals;
    boost::container::static_vector<std::uint8_t, max_variables> types;
    /// The length of the chain of goals that binds each variable.
    boost::container::static_vector<std::uint8_t, max_variables> depths;
    /// The head's inputs, and the variables in the body.
    VariableSet given = 0;
    VariableSet used = 0;
    std::size_t length = 0;

    /// The goals, each with local variables of its own.
    [[nodiscard]] std::vector<Term> body() const;
    /// The same for sketches that differ only in their variables.
    [[nodiscard]] std::size_t hash_forms() const;
    /// The same for sketches that differ only in the order of their goals and the names of the
    /// variables after the first `fixed`, if the same ones are `marked`.
    [[nodiscard]] std::size_t fingerprint(std::size_t fixed,
                                          std::span<const std::size_t> marked = {}) const;
};

/// A head that a target's clauses may have. Its inputs are its first variables.
struct Head {
    Term goal;
    std::vector<std::uint8_t> types;
    std::size_t inputs = 0;

    /// With no body. It has a variable for each of the head's, or only for the inputs.
    [[nodiscard]] Sketch sketch(bool with_outputs) const;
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
