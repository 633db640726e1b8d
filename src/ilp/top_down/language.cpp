#include "ilp/top_down/language.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "ilp/core/comparison.hpp"
#include "ilp/top_down/atoms.hpp"
#include "logic/clause.hpp"

namespace tacit::ilp {
namespace {

/// Recursive programs are first tried with one threshold in so many of those that there is room
/// for.
constexpr std::size_t coarseness = 4;
constexpr std::size_t max_types = 255;

void count_leaves(Term term, std::map<Bindings, std::size_t>& counts) {
    if (term.arity() == 0) ++counts[{term}];
    for (const Term arg : term.args()) count_leaves(arg, counts);
}

/// Counts the tuples of values that the mode's facts give these slots. False if it is not of facts.
bool count_in_facts(const Mode& mode, std::span<const std::size_t> slots, Database& database,
                    std::map<Bindings, std::size_t>& counts) {
    const Term goal = is_negation(mode.goal) ? mode.goal[0] : mode.goal;
    Bindings bindings(mode.slots.size() + mode.locals);
    if (mode.length > 1 || goal.is("=", 2) || is_negation(goal)) return false;
    const Query query(goal, std::vector<bool>(bindings.size()), database);
    if (!query.is_native()) return false;
    std::size_t work = 0;
    query.run(bindings, work, [&] {
        Bindings values;
        for (const std::size_t slot : slots) values.push_back(bindings[slot]);
        ++counts[values];
        return false;
    });
    return true;
}

/// Counts the values of the type in the facts that the modes describe, and those in the positives
/// that may have it.
void count_of_type(Term type, const Target& target, std::span<const Term> positives,
                   Database& database, std::map<Bindings, std::size_t>& counts) {
    for (const Mode& mode : target.body) {
        for (std::size_t slot = 0; slot < mode.slots.size(); ++slot) {
            if (mode.slots[slot].type == type) count_in_facts(mode, {&slot, 1}, database, counts);
        }
    }
    const bool any_will_do = counts.empty();
    for (const Term atom : instances_of(target.head, positives)) {
        const Bindings values = match_head(target.head, atom).value();
        for (std::size_t slot = 0; slot < target.head.slots.size(); ++slot) {
            if (any_will_do || target.head.slots[slot].type == type || values[slot].arity() > 0)
                count_leaves(values[slot], counts);
        }
    }
}

std::string name_of(const Mode& mode) {
    const Term goal = is_negation(mode.goal) ? mode.goal[0] : mode.goal;
    return fmt::format("{}/{}", goal.name(), goal.arity());
}

/// Whether the item is among `wanted` that are spread evenly over all `count`.
bool is_picked(std::size_t item, std::size_t count, std::size_t wanted) {
    return (item + 1) * wanted / count > item * wanted / count;
}

}  // namespace

Language::Language(const Target& target, std::span<const Term> positives, bool has_negatives,
                   const Settings& settings, Room& room, Relations& relations)
    : settings_(settings), room_(room), relations_(relations) {
    const Mode& head = target.head;
    if (head.slots.size() + head.locals > max_variables) {
        omissions_.insert(fmt::format("heads of over {} variables", max_variables));
        return;
    }
    add_heads(head, positives, has_negatives);
    for (const Mode& mode : target.body) add_forms(mode, target, positives);
}

std::uint8_t Language::type_of(Term type) {
    auto found = std::ranges::find(types_, type);
    if (found == types_.end()) {
        found = types_.insert(found, type);
        const auto limit = settings_.variables_of_type.find(type);
        most_of_type_.push_back(limit == settings_.variables_of_type.end() ? max_variables
                                                                           : limit->second);
    }
    return static_cast<std::uint8_t>(std::min<std::size_t>(found - types_.begin(), max_types));
}

void Language::add_heads(const Mode& mode, std::span<const Term> positives, bool has_negatives) {
    Bindings general;
    while (general.size() < mode.slots.size() + mode.locals)
        general.push_back(Term::variable(general.size()));
    std::set<Bindings> plain;
    for (const Term atom : positives) {
        const auto row = match_head(mode, atom);
        if (!row) continue;
        Bindings values = general;
        for (const std::size_t slot : mode.slots_with(Mode::Role::constant))
            values[slot] = (*row)[slot];
        plain.insert(values);
    }
    for (const Bindings& values : plain) add_head(mode, values);

    // Two inputs may hold one variable, as in member(X, [X|_]). Only a negative can refute that.
    const auto inputs = mode.slots_with(Mode::Role::input);
    for (const std::size_t kept : inputs) {
        for (const std::size_t slot : inputs) {
            if (slot <= kept || mode.slots[slot].type != mode.slots[kept].type) continue;
            const auto has_form = [&](Term atom) {
                const auto row = match_head(mode, atom);
                return row && (*row)[kept] == (*row)[slot];
            };
            if (!(has_negatives && !settings_.datalog) && std::ranges::none_of(positives, has_form))
                continue;
            for (Bindings values : plain) {
                values[slot] = values[kept];
                add_head(mode, values);
            }
        }
    }
}

void Language::add_head(const Mode& mode, Bindings values) {
    const Bindings before = values;
    Head head;
    for (const bool output : {false, true}) {
        for (std::size_t slot = 0; slot < before.size(); ++slot) {
            const bool local = slot >= mode.slots.size();
            if (before[slot] != Term::variable(slot) ||
                output != (!local && mode.slots[slot].role == Mode::Role::output)) {
                continue;
            }
            for (std::size_t i = 0; i < before.size(); ++i) {
                if (before[i] == before[slot]) values[i] = Term::variable(head.types.size());
            }
            head.types.push_back(type_of(local ? Term() : mode.slots[slot].type));
        }
        if (!output) head.inputs = head.types.size();
    }
    head.goal = substitute(mode.goal, [&](std::size_t slot) { return values[slot]; });
    heads_.push_back(std::move(head));
}

/// The commonest, or for a comparison thresholds that are spread evenly.
std::vector<Bindings> Language::constants_for(const Mode& mode, const Target& target,
                                              std::span<const Term> positives) {
    const auto slots = mode.slots_with(Mode::Role::constant);
    if (slots.empty()) return {{}};
    Database& database = relations_.database();
    std::map<Bindings, std::size_t> counts;
    const bool listed = count_in_facts(mode, slots, database, counts);
    if (!listed) {
        omissions_.insert(
            fmt::format("constants for {} that the facts and positives lack", name_of(mode)));
        if (slots.size() == 1)
            count_of_type(mode.slots[slots[0]].type, target, positives, database, counts);
    }
    std::vector<Bindings> choices;
    std::vector<Term> numbers;
    for (const auto& entry : counts) {
        choices.push_back(entry.first);
        if (!listed && entry.first[0].is_number()) numbers.push_back(entry.first[0]);
    }
    const auto comparison =
        numbers.empty() ? std::nullopt : probe_comparison(mode, numbers.front(), database);
    const std::size_t count = comparison ? numbers.size() : choices.size();
    if (count > room_.constants) {
        room_.lacked_constants = true;
        omissions_.insert(fmt::format("all but {} of the {} constants for {}", room_.constants,
                                      count, name_of(mode)));
    }
    if (!comparison) {
        std::ranges::stable_sort(choices, std::greater(),
                                 [&](const Bindings& choice) { return counts[choice]; });
        choices.resize(std::min(count, room_.constants));
        return choices;
    }
    if (comparison->above) std::ranges::reverse(numbers);
    choices.clear();
    for (std::size_t i = 0; i < count; ++i) {
        if (is_picked(i, count, room_.constants)) choices.push_back({numbers[i]});
    }
    scales_.push_back({&mode, std::move(numbers)});
    return choices;
}

void Language::add_forms(const Mode& mode, const Target& target, std::span<const Term> positives) {
    if (mode.slots.size() - mode.slots_with(Mode::Role::constant).size() > max_slots ||
        mode.slots.size() + mode.locals > max_variables) {
        omissions_.insert(fmt::format("long clauses with {}, which has over {} arguments",
                                      name_of(mode), max_slots));
        return;
    }
    // The beam takes a conjunction as one step, so it may pass over a shorter way to the same.
    if (mode.length > 1) omissions_.insert("some clauses with a mode of several goals");
    const bool recursive = mode.goal.is(target.head.goal.name(), target.head.goal.arity());
    const std::vector<Bindings> choices = constants_for(mode, target, positives);
    const bool is_scale = !scales_.empty() && scales_.back().mode == &mode;
    for (const Bindings& choice : choices) {
        Form form{.length = mode.length,
                  .recursive = recursive,
                  .fine = is_scale && !is_picked(&choice - choices.data(), choices.size(),
                                                 room_.constants / coarseness)};
        Bindings values;
        auto constant = choice.begin();
        for (const auto& [role, type] : mode.slots) {
            if (role == Mode::Role::constant) {
                values.push_back(*constant++);
            } else if (role == Mode::Role::output && is_negation(mode.goal)) {
                values.push_back(Term::variable(max_variables + values.size()));
            } else {
                if (role == Mode::Role::input) form.inputs |= only(form.types.size());
                values.push_back(Term::variable(form.types.size()));
                form.types.push_back(type_of(type));
            }
        }
        form.goal = substitute(mode.goal, [&](std::size_t i) {
            return i < values.size() ? values[i] : Term::variable(max_variables + i);
        });
        form.native =
            !recursive && relations_.lookup(form.goal, std::vector(form.types.size(), true))
                              .relation->is_native();
        widest_ = std::max(widest_, form.types.size());
        forms_.push_back(std::move(form));
    }
}

const std::vector<Site>& Language::sites(const Sketch& sketch) {
    const auto [entry, added] = sites_.try_emplace(sketch.types);
    Variables chosen;
    if (added) add_sites(sketch, chosen, entry->second);
    return entry->second;
}

void Language::add_sites(const Sketch& sketch, Variables& chosen, std::vector<Site>& sites) {
    Variables types;
    for (const std::uint8_t variable : chosen) types.push_back(sketch.types[variable]);
    Shapes& shapes = shapes_for(types);
    if (!shapes.all().empty()) sites.push_back({&shapes, chosen});
    if (chosen.size() == widest_) return;
    for (std::size_t next = chosen.empty() ? 0 : chosen.back() + 1U; next < sketch.types.size();
         ++next) {
        chosen.push_back(static_cast<std::uint8_t>(next));
        add_sites(sketch, chosen, sites);
        chosen.pop_back();
    }
}

Shapes& Language::shapes_for(const Variables& types) {
    if (const auto found = shapes_.find(types); found != shapes_.end()) return found->second;
    std::vector<Shape> shapes;
    for (const Form& form : forms_) {
        Shape shape{&form};
        add_shapes(types, shape, shapes);
    }
    return shapes_.try_emplace(types, types.size(), std::move(shapes), relations_).first->second;
}

void Language::add_shapes(const Variables& types, Shape& shape, std::vector<Shape>& shapes) {
    const Form& form = *shape.form;
    const std::size_t slot = shape.args.size();
    const VariableSet unused = first_variables(types.size()) & ~set_of(shape.args);
    if (std::cmp_greater(std::popcount(unused), form.types.size() - slot)) return;
    if (slot < form.types.size()) {
        const bool input = (form.inputs & only(slot)) != 0;
        const std::size_t fresh = types.size() + shape.fresh;
        for (std::size_t place = 0; place <= fresh; ++place) {
            if (place < types.size() ? types[place] != form.types[slot] : input || place < fresh)
                continue;
            Shape longer = shape;
            longer.args.push_back(static_cast<std::uint8_t>(place));
            longer.fresh += place == fresh ? 1 : 0;
            longer.needs |= input ? only(place) : 0;
            add_shapes(types, longer, shapes);
        }
        return;
    }

    // Several modes may give one goal.
    const auto covers = [&](const Shape& other) {
        return other.form->goal == form.goal && other.args == shape.args &&
               other.form->types == form.types && (other.needs & ~shape.needs) == 0;
    };
    if (std::ranges::any_of(shapes, covers)) return;
    if (!form.recursive) {
        std::vector<bool> bound(types.size(), true);
        bound.resize(types.size() + shape.fresh);
        shape.exact = &relations_.lookup(instance_of(form, shape.args, max_variables), bound);
        if (!form.native) {
            bound.resize(slot);
            for (std::size_t i = 0; i < slot; ++i) bound[i] = (form.inputs & only(i)) != 0;
            shape.general = &relations_.lookup(form.goal, bound);
        }
    }
    shapes.push_back(shape);
}

bool Language::admits(const Sketch& sketch, const Site& site, const Shape& shape) {
    const std::size_t known = site.variables.size();
    std::size_t depth = 0;
    for (std::size_t place = 0; place < known; ++place) {
        if ((shape.needs & only(place)) == 0) continue;
        if (((sketch.given | sketch.used) & only(site.variables[place])) == 0) return false;
        depth = std::max<std::size_t>(depth, sketch.depths[site.variables[place]]);
    }
    const auto is_same = [&](const Sketch::Goal& goal) {
        return goal.form->goal == shape.form->goal &&
               std::ranges::equal(goal.args, shape.args, {}, {},
                                  [&](std::uint8_t place) { return site.variables[place]; });
    };
    if (shape.fresh == 0 && std::ranges::any_of(sketch.goals, is_same)) return false;
    Variables fresh;
    for (std::size_t slot = 0; slot < shape.args.size(); ++slot) {
        if (shape.args[slot] < known) continue;
        const std::uint8_t type = shape.form->types[slot];
        fresh.push_back(type);
        const auto count = std::ranges::count(sketch.types, type) + std::ranges::count(fresh, type);
        if (std::cmp_greater(count, most_of_type_[type])) return false;
    }
    const auto lacks = [](bool lacking, bool& lacked) {
        lacked = lacked || lacking;
        return lacking;
    };
    return !lacks(sketch.length + shape.form->length > room_.length, room_.lacked_length) &&
           !lacks(shape.fresh > 0 && sketch.types.size() + shape.fresh > room_.variables,
                  room_.lacked_variables) &&
           (shape.fresh == 0 || depth < settings_.depth.value_or(max_goals));
}

Sketch Language::extended(Sketch sketch, const Site& site, const Shape& shape, bool last) {
    Sketch::Goal goal{shape.form};
    std::uint8_t depth = 0;
    for (std::size_t place = 0; place < site.variables.size(); ++place) {
        if ((shape.needs & only(place)) != 0)
            depth = std::max(depth, sketch.depths[site.variables[place]]);
    }
    for (const std::uint8_t place : shape.args) {
        if (place < site.variables.size()) {
            goal.args.push_back(site.variables[place]);
            continue;
        }
        sketch.types.push_back(shape.form->types[goal.args.size()]);
        sketch.depths.push_back(static_cast<std::uint8_t>(depth + 1));
        goal.args.push_back(static_cast<std::uint8_t>(sketch.types.size() - 1));
    }
    const VariableSet own = set_of(goal.args);
    VariableSet bound = sketch.given;
    auto place = sketch.goals.begin();
    for (; place != sketch.goals.end(); ++place) {
        const VariableSet theirs = set_of(place->args);
        if (!last && (own & ~bound) == 0 && (theirs & ~bound) != 0) break;
        bound |= theirs;
    }
    sketch.goals.insert(place, goal);
    sketch.used |= own;
    sketch.length += shape.form->length;
    return sketch;
}

std::optional<Sketch> Language::sketch_of(Term clause, const Head& head) const {
    const auto match = [](Term pattern, Term term, std::size_t count) -> std::optional<Bindings> {
        std::vector<bool> bound(2 * max_variables);
        Bindings values(bound.size());
        if (!Pattern(pattern, bound).match(term, values)) return std::nullopt;
        values.resize(count);
        return std::ranges::all_of(values, &Term::is_variable) ? std::optional(values)
                                                               : std::nullopt;
    };
    auto variables = match(head.goal, head_of(clause), head.types.size());
    if (!variables || variables_of(head_of(clause)).size() != variables->size())
        return std::nullopt;
    Sketch sketch = head.sketch(true);
    for (const Term goal : body_of(clause)) {
        const auto form = std::ranges::find_if(forms_, [&](const Form& one) {
            return match(one.goal, goal, one.types.size()).has_value();
        });
        if (form == forms_.end() || sketch.length + form->length > max_goals) return std::nullopt;
        Sketch::Goal added{&*form};
        const Bindings args = *match(form->goal, goal, form->types.size());
        const auto depth = static_cast<std::uint8_t>(sketch.goals.size() + 1);
        for (const Term arg : args) {
            const std::size_t variable = std::ranges::find(*variables, arg) - variables->begin();
            if (variable == max_variables) return std::nullopt;
            if (variable == variables->size()) {
                variables->push_back(arg);
                sketch.types.push_back(form->types[added.args.size()]);
                sketch.depths.push_back(depth);
            }
            added.args.push_back(static_cast<std::uint8_t>(variable));
        }
        sketch.goals.push_back(added);
        sketch.used |= set_of(added.args);
        sketch.length += form->length;
    }
    return sketch;
}

bool Language::binds(const Head& head, VariableSet used) const {
    const VariableSet free = settings_.datalog ? 0 : first_variables(head.inputs);
    return (first_variables(head.types.size()) & ~(used | free)) == 0;
}

}  // namespace tacit::ilp
