#include "ilp/top_down/shapes.hpp"

#include <array>

namespace tacit::ilp {
namespace {

/// About how many look-ups it takes to try a shape on new values.
constexpr std::size_t shape_work = 3;
constexpr std::size_t outcome_bytes = 40;

/// Whether the goal holds of the values in `frame`; nothing if it faults. The prover is asked once
/// for all the outputs that the inputs give.
std::optional<bool> holds(const Shape& shape, std::span<const Term> frame) {
    if (shape.general != nullptr) {
        std::array<Term, max_slots> slots;
        for (const std::uint32_t slot : shape.general->inputs)
            slots[slot] = frame[shape.args[slot]];
        const Relation::Rows rows = shape.general->answers(slots.data());
        const Term* cell = rows.cells;
        for (std::uint32_t row = 0; row < rows.count; ++row) {
            bool agrees = true;
            for (const std::uint32_t slot : shape.general->outputs) {
                const std::size_t place = shape.args[slot];
                agrees = agrees && (place >= frame.size() || frame[place] == *cell);
                ++cell;
            }
            if (agrees) return true;
        }
        if (!rows.faulted) return false;
    }
    const Relation::Rows rows = shape.exact->answers(frame.data());
    return rows.faulted ? std::nullopt : std::optional(rows.count > 0);
}

}  // namespace

std::size_t Shapes::fill(std::size_t key, const Term* values, const Variables& variables) {
    boost::container::static_vector<Term, max_slots> frame;
    for (const std::uint8_t variable : variables) frame.push_back(values[variable]);
    const std::size_t start = bits_.size();
    bits_.resize(start + 2 * words_);
    for (std::size_t i = 0; i < all_.size(); ++i) {
        if (all_[i].form->recursive) continue;
        const auto outcome = holds(all_[i], {frame.data(), arity_});
        if (outcome != false) bits_[start + (outcome ? 0 : words_) + i / 64] |= Word{1} << (i % 64);
    }
    work_ += shape_work * (all_.size() + 1);
    relations_.hold(outcome_bytes * (words_ + 1));
    return known_[key] = start;
}

}  // namespace tacit::ilp
