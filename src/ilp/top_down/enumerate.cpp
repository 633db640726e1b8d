#include "ilp/top_down/enumerate.hpp"

#include <algorithm>

#include "logic/clause.hpp"

namespace tacit::ilp {
namespace {

constexpr std::size_t stem_proofs = 256;
constexpr std::size_t max_recursive_calls = 2;
/// About how many look-ups it takes to make a sketch, and a clause.
constexpr std::size_t sketch_work = 10;
constexpr std::size_t clause_work = 300;
constexpr std::size_t clause_bytes = 1'000;

std::size_t calls_in(const Sketch& sketch) {
    return std::ranges::count_if(sketch.goals,
                                 [](const auto& goal) { return goal.form->recursive; });
}

/// Whether a goal gives values that nothing else has a use for. A call must have a use for all.
bool wastes_a_goal(const Sketch& sketch, std::span<const std::size_t> outputs) {
    std::array<int, max_variables> uses{};
    for (const std::size_t variable : outputs) ++uses[variable];
    for (const Sketch::Goal& goal : sketch.goals) {
        for (const std::uint8_t arg : goal.args) ++uses[arg];
    }
    VariableSet bound = sketch.given;
    for (const Sketch::Goal& goal : sketch.goals) {
        std::size_t given = 0;
        std::size_t unused = 0;
        for (const std::uint8_t arg : goal.args) {
            if (((bound >> arg) & 1U) != 0) continue;
            bound |= VariableSet{1} << arg;
            ++given;
            unused += uses[arg] == 1 ? 1 : 0;
        }
        if (unused > 0 && (unused == given || goal.form->recursive)) return true;
    }
    return false;
}

}  // namespace

ClauseEnumerator::ClauseEnumerator(SearchState& state, std::span<const Term> calls)
    : state_(state) {
    for (Language& language : state.languages) {
        for (const Head& head : language.heads()) {
            Root& root = roots_.emplace_back(Root{&language, &head});
            tsl::robin_set<Term> seen;
            for (const Term call : calls) {
                const auto row = row_of(head, head.inputs, call);
                if (row && seen.insert(Term::list(*row)).second) root.rows.push_back(*row);
            }
            stems_[0].items.push_back({&root, head.sketch(false)});
        }
    }
}

const ClauseEnumerator::Stem* ClauseEnumerator::stem(std::size_t goals, std::size_t number) {
    Level<Stem>& level = stems_[goals];
    while (level.items.size() <= number) {
        const Stem* parent =
            goals == 0 || state_.effort.is_over() ? nullptr : stem(goals - 1, level.next);
        if (parent == nullptr) return nullptr;
        ++level.next;
        add_stems(*parent);
    }
    return &level.items[number];
}

std::optional<Term> ClauseEnumerator::base(std::size_t goals, std::size_t number) {
    Level<Term>& level = bases_[goals];
    while (level.items.size() <= number) {
        const Stem* next = state_.effort.is_over() ? nullptr : stem(goals, level.next);
        if (next == nullptr) return std::nullopt;
        ++level.next;
        add_bases(*next);
    }
    return level.items[number];
}

std::optional<Term> ClauseEnumerator::step(std::size_t goals, std::size_t number) {
    while (!prepare_step(goals, number)) continue;
    const std::deque<Term>& items = steps_[goals].items;
    return number < items.size() ? std::optional(items[number]) : std::nullopt;
}

bool ClauseEnumerator::prepare_step(std::size_t goals, std::size_t number) {
    Level<Term>& level = steps_[goals];
    if (number < level.items.size() || level.tail > goals || state_.effort.is_over()) return true;
    const std::size_t stem_goals = goals - level.tail;
    // The tail has a goal fewer than it counts for, if it makes two calls.
    const bool has_room = goals - (level.tail > max_recursive_calls ? 1 : 0) <= state_.room.length;
    if (const Stem* next = has_room ? stem(stem_goals, level.next++) : nullptr) {
        add_steps(*next, next->sketch.types.size(), level.tail);
    } else {
        level.next = 0;
        ++level.tail;
    }
    return false;
}

Proofs ClauseEnumerator::proofs_of(const Stem& stem) {
    const Root& root = *stem.root;
    Proofs proofs(stem.sketch, root.head->inputs, stem_proofs, state_.relations);
    for (std::uint32_t row = 0; row < root.rows.size(); ++row)
        proofs.add(row, root.rows[row].data());
    state_.effort.spend(proofs.take_work());
    return proofs;
}

/// Constraints may refuse one of two clauses that behave alike, and prices may differ, so what they
/// call counts too.
std::size_t ClauseEnumerator::wording(const Stem& stem) const {
    return state_.session.rejects || state_.session.cost ? stem.sketch.hash_forms() : 0;
}

void ClauseEnumerator::add_stems(const Stem& parent) {
    const Root& root = *parent.root;
    const std::size_t goals = parent.sketch.goals.size() + 1;
    Proofs proofs = proofs_of(parent);
    for (const Site& site : root.language->sites(parent.sketch)) {
        std::vector<Proofs::Count> counts;
        for (const Shape& shape : site.shapes->all()) {
            if (shape.form->recursive || shape.form->fine ||
                !root.language->admits(parent.sketch, site, shape))
                continue;
            if (counts.empty()) counts = proofs.tally(site);
            if (counts[&shape - site.shapes->all().data()].rows == 0) continue;
            const Stem child{&root, Language::extended(parent.sketch, site, shape)};
            const std::size_t head = root.head->goal.hash();
            state_.effort.spend(sketch_work);
            if (!fingerprints_.insert(logic::mix(head, child.sketch.fingerprint(root.head->inputs)))
                     .second) {
                continue;
            }
            const Proofs own = proofs_of(child);
            const std::size_t state =
                logic::mix(logic::mix(head, child.sketch.used & child.sketch.given), own.hash());
            const auto [entry, added] = shortest_.try_emplace(state + wording(child), goals);
            if (own.has_twins() || (!added && entry->second <= goals)) continue;
            entry.value() = goals;
            stems_[goals].items.push_back(child);
            state_.relations.hold(sizeof(Stem) + clause_bytes);
        }
    }
    state_.effort.spend(proofs.take_work());
}

void ClauseEnumerator::add_bases(const Stem& stem) {
    const std::vector<Outputs> choices = outputs_for(stem);
    if (choices.empty()) return;
    const std::size_t goals = stem.sketch.goals.size();
    const Proofs proofs = proofs_of(stem);
    for (const Outputs& outputs : choices) {
        const std::size_t behaviour =
            logic::mix(proofs.hash_of(outputs), stem.root->head->goal.hash());
        const auto [entry, added] = shortest_.try_emplace(behaviour + wording(stem), goals);
        if (!added && entry->second <= goals) continue;
        entry.value() = goals;
        state_.effort.spend(clause_work + 4 * proofs.rows());
        bases_[goals].items.push_back(clause_of(stem, outputs));
    }
}

/// Adds a call, and then goals that use what calls give: the variables from `first_unknown`.
void ClauseEnumerator::add_steps(const Stem& draft, std::size_t first_unknown, std::size_t goals) {
    if (goals == 0) return finish_steps(draft);
    if (state_.effort.is_over()) return;
    Language& language = *draft.root->language;
    const std::size_t calls = calls_in(draft.sketch);
    for (const Site& site : language.sites(draft.sketch)) {
        const bool follows = !site.variables.empty() && site.variables.back() >= first_unknown;
        for (const Shape& shape : site.shapes->all()) {
            const std::size_t weight = shape.form->recursive ? calls + 1 : 1;
            if (!(shape.form->recursive ? calls < max_recursive_calls : follows) ||
                weight > goals || shape.form->fine || !language.admits(draft.sketch, site, shape)) {
                continue;
            }
            state_.effort.spend(sketch_work);
            add_steps({draft.root, Language::extended(draft.sketch, site, shape, true)},
                      first_unknown, goals - weight);
        }
    }
}

void ClauseEnumerator::finish_steps(const Stem& draft) {
    const Head& head = *draft.root->head;
    const auto needs_prover = [](const Sketch::Goal& goal) {
        return !goal.form->recursive && !goal.form->native;
    };
    // A call on the head's own inputs ends only if it is tabled and no new values are made.
    const auto stands_still = [&](const Sketch::Goal& goal) {
        for (std::size_t slot = 0; slot < goal.args.size(); ++slot) {
            if (((goal.form->inputs >> slot) & 1U) != 0 &&
                (slot >= head.goal.arity() || head.goal[slot] != Term::variable(goal.args[slot]))) {
                return false;
            }
        }
        return goal.form->recursive;
    };
    for (const Outputs& outputs : outputs_for(draft)) {
        if (wastes_a_goal(draft.sketch, outputs)) continue;
        if (std::ranges::any_of(draft.sketch.goals, needs_prover) &&
            std::ranges::any_of(draft.sketch.goals, stands_still)) {
            return;
        }
        const std::size_t fingerprint = draft.sketch.fingerprint(head.inputs, outputs);
        if (!fingerprints_.insert(logic::mix(head.goal.hash(), fingerprint)).second) continue;
        state_.effort.spend(clause_work);
        state_.relations.hold(clause_bytes);
        const Term clause = clause_of(draft, outputs);
        std::vector<Term> goals = body_of(clause);
        goals.push_back(head_of(clause));
        if (tsl::robin_set<Term>(goals.begin(), goals.end()).size() == goals.size())
            steps_[draft.sketch.goals.size() + calls_in(draft.sketch) - 1].items.push_back(clause);
    }
}

std::vector<ClauseEnumerator::Outputs> ClauseEnumerator::outputs_for(const Stem& stem) {
    const Head& head = *stem.root->head;
    std::vector<Outputs> choices{{}};
    for (std::size_t output = head.inputs; output < head.types.size(); ++output) {
        for (const Outputs& choice : std::exchange(choices, {})) {
            for (std::size_t variable = 0; variable < stem.sketch.types.size(); ++variable) {
                if (stem.sketch.types[variable] != head.types[output]) continue;
                choices.emplace_back(choice).push_back(variable);
            }
        }
    }
    std::erase_if(choices, [&](const Outputs& outputs) {
        VariableSet used = stem.sketch.used | ~stem.sketch.given;
        for (const std::size_t variable : outputs) used |= VariableSet{1} << variable;
        return !stem.root->language->binds(head, used);
    });
    return choices;
}

Term ClauseEnumerator::clause_of(const Stem& stem, const Outputs& outputs) {
    const Head& head = *stem.root->head;
    const Term goal = substitute(head.goal, [&](std::size_t i) {
        return Term::variable(i < head.inputs ? i : outputs[i - head.inputs]);
    });
    return make_clause(goal, stem.sketch.body());
}

}  // namespace tacit::ilp
