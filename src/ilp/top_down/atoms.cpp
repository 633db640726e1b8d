#include "ilp/top_down/atoms.hpp"

#include <algorithm>
#include <set>

#include "logic/clause.hpp"

namespace tacit::ilp {
namespace {

constexpr std::size_t max_sample = 20'000;
constexpr std::size_t max_unlabelled = 2'000;

/// Prolog may prove a body in which one goal leaves an argument unbound for the next.
bool proves_whole(Term clause, Term atom, Database& database) {
    if (std::ranges::none_of(database.faults(), &Fault::is_unbound) || !clause.is(":-", 2))
        return false;
    std::vector<bool> bound(variables_of(clause).size());
    Bindings bindings(bound.size());
    return Pattern(clause[0], bound).match(atom, bindings) &&
           database.proves(substitute(clause[1], [&](std::size_t i) {
               return bound[i] ? bindings[i] : Term::variable(i);
           }));
}

}  // namespace

void collect_values(const Mode& mode, Term type, Database& database, std::set<Term>& values) {
    const std::size_t variables = mode.slots.size() + mode.locals;
    if (mode.length > 1 || is_negation(mode.goal)) return;
    const Query query(mode.goal, std::vector<bool>(variables), database);
    if (!query.is_native()) return;
    Bindings bindings(variables);
    std::size_t work = 0;
    query.run(bindings, work, [&] {
        work = 0;
        for (std::size_t slot = 0; slot < mode.slots.size(); ++slot) {
            if (mode.slots[slot].type == type) values.insert(bindings[slot]);
        }
        return false;
    });
}

std::optional<Bindings> match_head(const Mode& head, Term atom) {
    std::vector<bool> bound(head.slots.size() + head.locals);
    Bindings bindings(bound.size());
    if (!Pattern(head.goal, bound).match(atom, bindings)) return std::nullopt;
    return bindings;
}

std::vector<Term> instances_of(const Mode& head, std::span<const Term> atoms) {
    std::vector<Term> instances;
    std::ranges::copy_if(atoms, back_inserter(instances),
                         [&](Term atom) { return match_head(head, atom).has_value(); });
    return instances;
}

Sample draw_instances(const Target& target, std::span<const Term> positives, Database& database,
                      std::uint64_t seed) {
    const Mode& head = target.head;
    std::set<Bindings> examples;
    std::vector<std::set<Term>> seen(head.slots.size() + head.locals);
    for (const Term atom : positives) {
        const auto row = match_head(head, atom);
        if (!row) continue;
        examples.insert(*row);
        for (std::size_t slot = 0; slot < seen.size(); ++slot) seen[slot].insert((*row)[slot]);
    }
    std::vector<std::vector<Term>> domains;
    double instances = 1;
    for (std::size_t slot = 0; slot < seen.size(); ++slot) {
        for (const Mode& mode : target.body) {
            if (slot < head.slots.size())
                collect_values(mode, head.slots[slot].type, database, seen[slot]);
        }
        instances *=
            static_cast<double>(domains.emplace_back(seen[slot].begin(), seen[slot].end()).size());
    }

    const bool whole = instances <= max_sample;
    std::mt19937_64 random(seed);
    std::set<Bindings> drawn;
    for (std::size_t i = 0; i < (whole ? static_cast<std::size_t>(instances) : max_sample); ++i) {
        Bindings row;
        std::size_t digits = i;
        for (const auto& domain : domains) {
            row.push_back(domain[(whole ? digits : random()) % domain.size()]);
            digits /= domain.size();
        }
        if (!examples.contains(row)) drawn.insert(std::move(row));
    }
    const double others = instances - static_cast<double>(examples.size());
    return {{drawn.begin(), drawn.end()},
            drawn.empty() ? 1 : others / static_cast<double>(drawn.size())};
}

std::vector<Term> shuffled(std::span<const Term> atoms, std::uint64_t seed) {
    std::vector<std::pair<std::size_t, std::size_t>> keys;
    for (const Term atom : atoms) keys.emplace_back(logic::mix(seed, atom.hash()), keys.size());
    std::ranges::sort(keys);
    std::vector<Term> order;
    for (const auto& key : keys) order.push_back(atoms[key.second]);
    return order;
}

Unlabelled draw_atoms(std::span<const Target> targets, std::span<const Term> examples,
                      Database& database, std::uint64_t seed) {
    std::vector<Term> atoms;
    double population = 0;
    for (const Target& target : targets) {
        const auto instances = instances_of(target.head, examples);
        if (instances.empty()) continue;
        const Sample sample = draw_instances(target, instances, database, seed);
        population += sample.weight * static_cast<double>(sample.rows.size());
        for (const Bindings& row : sample.rows) {
            atoms.push_back(substitute(target.head.goal, [&](std::size_t i) { return row[i]; }));
        }
    }
    if (atoms.empty()) return {};
    atoms = shuffled(atoms, seed);
    atoms.resize(std::min(atoms.size(), max_unlabelled));
    return {atoms, population / static_cast<double>(atoms.size())};
}

Bits entailed(Term clause, std::span<const Term> atoms, Database& database) {
    std::vector<bool> bound(variables_of(clause).size());
    const Pattern head(head_of(clause), bound);
    const Query body(conjunction(body_of(clause)), bound, database);
    Bindings bindings(bound.size());
    Bits rows(atoms.size());
    for (std::size_t row = 0; row < atoms.size(); ++row) {
        try {
            std::size_t work = 0;
            if (head.match(atoms[row], bindings) && body.run(bindings, work)) rows.set(row);
        } catch (const Unprovable&) {
            if (proves_whole(clause, atoms[row], database)) rows.set(row);
        }
    }
    return rows;
}

std::size_t count_entailed(std::span<const Term> clauses, std::span<const Term> atoms,
                           Database& database) {
    Bits rows(atoms.size());
    for (const Term clause : clauses) rows |= entailed(clause, atoms, database);
    return rows.count();
}

}  // namespace tacit::ilp
