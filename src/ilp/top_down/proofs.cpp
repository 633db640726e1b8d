#include "ilp/top_down/proofs.hpp"

#include <algorithm>
#include <numeric>

#include "logic/clause.hpp"

namespace tacit::ilp {
namespace {

/// A body that takes more look-ups than this on one row is too slow to be of use.
constexpr std::size_t row_budget = 50'000;
/// About how many look-ups it takes to compile a goal.
constexpr std::size_t compile_work = 40;

template <typename Visit>
void for_each_bit(Shapes::Word word, std::size_t first, const Visit& visit) {
    for (; word != 0; word &= word - 1) visit(first + std::countr_zero(word));
}

}  // namespace

Proofs::Proofs(const Sketch& sketch, std::size_t given, std::size_t most, Relations& relations)
    : given_(given),
      most_(most),
      types_(sketch.types.begin(), sketch.types.end()),
      values_(types_.size()),
      work_(compile_work * (sketch.goals.size() + 1)) {
    std::vector<bool> bound(given, true);
    bound.resize(values_.size());
    for (const Term goal : sketch.body()) {
        const Lookup& lookup = *goals_.emplace_back(&relations.lookup(goal, bound));
        for (const std::size_t output : lookup.outputs) bound[output] = true;
    }
}

template <typename Visit>
Flow Proofs::search(const Term* row, const Visit& visit) {
    std::copy_n(row, given_, values_.begin());
    std::size_t budget = row_budget;
    const Flow flow = join(goals_, values_.data(), budget, visit);
    work_ += 1 + row_budget - budget;
    faulted_ = faulted_ || flow == Flow::faulted || flow == Flow::spent;
    return flow;
}

bool Proofs::holds(const Term* row) {
    return search(row, [] { return true; }) == Flow::stopped;
}

bool Proofs::add(std::uint32_t id, const Term* row, double weight) {
    const std::size_t first = changes_.size();
    const Flow flow = search(row, [&] {
        if (changes_.size() - first == most_) return true;
        const auto change = changes_.size() == first ? values_.begin()
                                                     : std::mismatch(values_.begin(), values_.end(),
                                                                     cells_.end() - values_.size())
                                                           .first;
        changes_.push_back(static_cast<std::uint8_t>(change - values_.begin()));
        cells_.insert(cells_.end(), values_.begin(), values_.end());
        return false;
    });
    cut_ = cut_ || flow == Flow::stopped;
    if (changes_.size() == first) return false;
    work_ += 2 * (changes_.size() - first);
    rows_.push_back({id, static_cast<std::uint32_t>(changes_.size()), weight});
    return true;
}

template <typename Visit>
void Proofs::for_each_proof(const Visit& visit) const {
    std::size_t proof = 0;
    for (const Row& row : rows_) {
        for (; proof < row.end; ++proof) visit(row.id, cells_.data() + proof * values_.size());
    }
}

std::size_t Proofs::hash() const {
    std::vector<std::pair<std::size_t, std::size_t>> columns;
    for (std::size_t column = given_; column < values_.size(); ++column) {
        std::size_t sum = logic::mix(types_[column], 1);
        for_each_proof([&](std::size_t id, const Term* cells) {
            sum += logic::mix(logic::mix(id, 1), cells[column].hash());
        });
        columns.emplace_back(sum, column);
    }
    std::ranges::sort(columns);
    std::size_t whole = 0;
    for (const auto& column : columns) whole = logic::mix(whole, column.first);
    for_each_proof([&](std::size_t id, const Term* cells) {
        std::size_t hash = logic::mix(id, 1);
        for (const auto& column : columns) hash = logic::mix(hash, cells[column.second].hash());
        whole += hash;
    });
    return whole;
}

std::size_t Proofs::hash_of(std::span<const std::size_t> columns) const {
    std::vector<std::size_t> hashes;
    for_each_proof([&](std::size_t id, const Term* cells) {
        std::size_t hash = logic::mix(id, 1);
        for (const std::size_t column : columns) hash = logic::mix(hash, cells[column].hash());
        hashes.push_back(hash);
    });
    std::ranges::sort(hashes);
    return std::accumulate(hashes.begin(), std::unique(hashes.begin(), hashes.end()),
                           std::size_t{0});
}

bool Proofs::has_twins() const {
    const std::size_t width = values_.size();
    for (std::size_t late = given_; late < width; ++late) {
        for (std::size_t early = 0; early < late; ++early) {
            bool same = types_[early] == types_[late];
            for (std::size_t start = 0; same && start < cells_.size(); start += width)
                same = cells_[start + early] == cells_[start + late];
            if (same) return true;
        }
    }
    return false;
}

std::vector<Proofs::Count> Proofs::tally(const Site& site) {
    Shapes& shapes = *site.shapes;
    const std::size_t words = shapes.words();
    const std::size_t last = site.variables.empty() ? 0 : site.variables.back();
    std::vector<Count> counts(shapes.all().size());
    std::vector<Shapes::Word> seen(2 * words);
    std::size_t proof = 0;
    for (const Row& row : rows_) {
        std::fill_n(seen.begin(), words, 0);
        for (; proof < row.end; ++proof) {
            if (changes_[proof] > last) continue;
            const auto* outcomes =
                shapes.outcomes(cells_.data() + proof * values_.size(), site.variables);
            for (std::size_t word = 0; word < 2 * words; ++word) seen[word] |= outcomes[word];
            ++work_;
        }
        const std::size_t hash = logic::mix(logic::mix(row.id, 1), 1);
        for (std::size_t word = 0; word < words; ++word) {
            for_each_bit(seen[word], 64 * word, [&](std::size_t shape) {
                counts[shape].rows += row.weight;
                counts[shape].hash += hash;
            });
        }
    }
    for (std::size_t word = 0; word < words; ++word) {
        for_each_bit(seen[words + word], 64 * word,
                     [&](std::size_t shape) { counts[shape].faulted = true; });
    }
    work_ += rows_.size() + counts.size() / 4 + shapes.take_work();
    return counts;
}

std::optional<Bindings> row_of(const Head& head, std::size_t count, Term atom) {
    std::vector<bool> bound(head.types.size());
    Bindings values(bound.size());
    for (std::size_t i = 0; i < atom.arity(); ++i) {
        if (atom[i].is_ground() && !Pattern(head.goal[i], bound).match(atom[i], values))
            return std::nullopt;
    }
    bound.resize(count);
    values.resize(count);
    return std::ranges::count(bound, false) == 0 ? std::optional(values) : std::nullopt;
}

}  // namespace tacit::ilp
