#pragma once

#include <utility>

#include "ilp/top_down/relation.hpp"
#include "ilp/top_down/sketch.hpp"

namespace tacit::ilp {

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

}  // namespace tacit::ilp
