#include "ilp/top_down/sketch.hpp"

#include <array>

namespace tacit::ilp {

Term instance_of(const Form& form, const Variables& args, std::size_t first_local) {
    return substitute(form.goal, [&](std::size_t i) {
        return Term::variable(i < args.size() ? args[i] : i - max_variables + first_local);
    });
}

std::vector<Term> Sketch::body() const {
    std::vector<Term> terms;
    for (const Goal& goal : goals) {
        const std::size_t first_local = max_variables * (terms.size() + 2);
        terms.push_back(instance_of(*goal.form, goal.args, first_local));
    }
    return terms;
}

std::size_t Sketch::fingerprint(std::size_t fixed, std::span<const std::size_t> marked) const {
    std::array<std::size_t, max_variables> colours{};
    for (std::size_t i = 0; i < fixed; ++i) colours[i] = logic::mix(i, 1);
    for (std::size_t i = 0; i < marked.size(); ++i) colours[marked[i]] += logic::mix(fixed + i, 1);
    std::size_t whole = 0;
    for (int round = 0; round < 3; ++round) {  // Each colours a variable by where it occurs.
        auto next = colours;
        whole = 0;
        for (const Goal& goal : goals) {
            std::size_t place = goal.form->goal.hash();
            for (const std::uint8_t arg : goal.args) place = logic::mix(place, colours[arg]);
            whole += place;
            for (const std::uint8_t arg : goal.args) next[arg] += (place = logic::mix(place, 1));
        }
        colours = next;
    }
    for (std::size_t i = 0; i < types.size(); ++i) whole += logic::mix(colours[i], types[i]);
    return whole;
}

std::size_t Sketch::hash_forms() const {
    std::size_t hash = 0;
    for (const Goal& goal : goals) hash += goal.form->goal.hash();
    return hash;
}

Sketch Head::sketch(bool with_outputs) const {
    Sketch empty{.given = first_variables(inputs)};
    empty.types.assign(types.begin(), with_outputs ? types.end() : types.begin() + inputs);
    empty.depths.resize(empty.types.size());
    return empty;
}

}  // namespace tacit::ilp
