#include "ilp/saturate.hpp"

#include <algorithm>
#include <map>
#include <unordered_set>

namespace tacit::ilp {
namespace {

/// Saturation stops at this many literals, or calls, so that a dense background cannot stall it.
constexpr std::size_t max_literals = 5'000;
constexpr std::size_t max_calls = 200'000;

/// What a recall of `*` means, as in Progol but with room for deep hierarchies.
constexpr std::size_t max_recall = 2'000;

}  // namespace

class Saturator::Builder {
public:
    Builder(Database& database, std::span<const Term> head, std::span<const Term> types)
        : database_(database) {
        for (std::size_t i = 0; i < head.size(); ++i) {
            bottom_.values.push_back(head[i]);
            if (!head[i].is_ground()) continue;
            variables_.try_emplace({types[i], head[i]}, i);
            of_type_[types[i]].push_back(i);
        }
    }

    /// Adds the literals that use a variable from the last layer; false if there is none to use.
    bool add_layer(std::span<Declared> modes) {
        layer_start_ = std::exchange(layer_end_, bottom_.values.size());
        for (Declared& declared : modes) {
            std::vector<std::size_t> chosen;
            choose_inputs(declared, chosen);
        }
        return bottom_.values.size() > layer_end_;
    }

    BottomClause take() { return std::move(bottom_); }

private:
    void choose_inputs(Declared& declared, std::vector<std::size_t>& chosen) {
        if (chosen.size() == declared.inputs.size()) {
            const std::size_t newest = chosen.empty() ? 0 : std::ranges::max(chosen);
            if (newest >= layer_start_) call(declared, chosen);
            return;
        }
        const Term type = declared.mode->slots[declared.inputs[chosen.size()]].type;
        const std::vector<std::size_t> candidates = of_type_[type];
        for (const std::size_t variable : candidates) {
            if (variable >= layer_end_ || is_full()) return;
            chosen.push_back(variable);
            choose_inputs(declared, chosen);
            chosen.pop_back();
        }
    }

    [[nodiscard]] bool is_full() const {
        return bottom_.literals.size() >= max_literals || calls_ >= max_calls;
    }

    void call(Declared& declared, std::span<const std::size_t> inputs) {
        const Mode& mode = *declared.mode;
        Bindings bindings(mode.slots.size() + mode.locals);
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            bindings[declared.inputs[i]] = bottom_.values[inputs[i]];
        }
        ++calls_;
        if (inputs.size() == 1 && bottom_.values[inputs[0]].is_number()) {
            const Term number = bottom_.values[inputs[0]];
            if (!std::exchange(declared.probed, true)) {
                declared.comparison = probe_comparison(mode, number, database_);
            }
            if (declared.comparison) {  // The constant stands in for a threshold chosen later.
                add(mode, inputs, {number, number});
                return;
            }
        }
        try {
            std::size_t work = 0;
            std::size_t answers = 0;
            declared.query.run(bindings, work, [&] {
                add(mode, inputs, bindings);
                return ++answers >= std::min(mode.recall, max_recall) || is_full();
            });
        } catch (const Unprovable&) {
            return;  // The database has noted why.
        }
    }

    void add(const Mode& mode, std::span<const std::size_t> inputs, const Bindings& answer) {
        Literal literal{&mode, {}};
        auto input = inputs.begin();
        for (std::size_t i = 0; i < mode.slots.size(); ++i) {
            switch (mode.slots[i].role) {
            case Mode::Role::input: literal.args.push_back(Term::variable(*input++)); break;
            case Mode::Role::constant: literal.args.push_back(answer[i]); break;
            case Mode::Role::output:
                literal.args.push_back(variable(mode.slots[i].type, answer[i]));
            }
        }
        // Two modes of one predicate often give the same literal.
        std::size_t key = mode.goal.hash();
        for (const Term arg : literal.args) key = logic::mix(key, arg.hash());
        if (seen_.insert(key).second) bottom_.literals.push_back(std::move(literal));
    }

    Term variable(Term type, Term value) {
        const auto [entry, added] = variables_.try_emplace({type, value}, bottom_.values.size());
        if (added) {
            of_type_[type].push_back(entry->second);
            bottom_.values.push_back(value);
        }
        return Term::variable(entry->second);
    }

    struct TypedHash {
        std::size_t operator()(const std::pair<Term, Term>& typed) const {
            return logic::mix(typed.first.hash(), typed.second.hash());
        }
    };

    Database& database_;
    BottomClause bottom_;
    tsl::robin_map<std::pair<Term, Term>, std::size_t, TypedHash> variables_;
    tsl::robin_map<Term, std::vector<std::size_t>> of_type_;
    std::unordered_set<std::size_t> seen_;
    std::size_t layer_start_ = 0;
    std::size_t layer_end_ = 0;
    std::size_t calls_ = 0;
};

Saturator::Saturator(std::span<const Mode> modes, Database& database, std::size_t depth)
    : database_(database), depth_(depth) {
    for (const Mode& mode : modes) {
        const auto inputs = mode.slots_with(Mode::Role::input);
        std::vector<bool> bound(mode.slots.size() + mode.locals);
        for (const std::size_t slot : inputs) bound[slot] = true;
        const auto recall = mode.length == 1 && !is_negation(mode.goal)
                                ? std::optional(std::min(mode.recall, max_recall))
                                : std::nullopt;
        modes_.push_back({&mode, inputs, Query(mode.goal, bound, database, recall)});
    }
}

BottomClause Saturator::saturate(std::span<const Term> head, std::span<const Term> types) {
    Builder builder(database_, head, types);
    for (std::size_t layer = 0; layer < depth_; ++layer) {
        if (!builder.add_layer(modes_)) break;
    }
    return builder.take();
}

std::optional<Comparison> Saturator::comparison(const Mode& mode) const {
    return modes_[&mode - modes_.front().mode].comparison;
}

}  // namespace tacit::ilp
