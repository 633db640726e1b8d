#include "ilp/induce/joining.hpp"

#include <algorithm>
#include <cmath>

#include "ilp/bottom_up/theory.hpp"
#include "ilp/induce/invention.hpp"
#include "ilp/recursion/recursion.hpp"
#include "logic/clause.hpp"

namespace tacit::ilp {
namespace {

/// The look-ups for each length of part in the first round, and by what each round multiplies it.
constexpr std::size_t first_gathering_work = 100'000;
constexpr std::size_t gathering_growth = 3;
constexpr std::size_t steps_a_round = 16;
constexpr std::size_t combining_passes = 3;
/// A recursive part takes the work of so many lengths, and this many of the best are kept.
constexpr std::size_t recursive_lengths = 10;
constexpr std::size_t recursive_parts = 6;
/// What all the examples of a sign weigh, in literals, in the search for one part.
constexpr double sign_weight = 100;
/// About how many look-ups it takes to try a part in clauses, for each 64 examples.
constexpr std::size_t combining_work = 50;
/// About how many the first answer takes.
constexpr std::size_t bottom_up_work = 10'000'000;

std::vector<Term> atoms_in(const Bits& rows, std::span<const Term> atoms) {
    std::vector<Term> chosen;
    for (const std::size_t row : rows.rows()) chosen.push_back(atoms[row]);
    return chosen;
}

/// A part need not stand by itself, so only the limits on its size bind it.
Session for_parts(Session session) {
    const Settings& whole = session.settings;
    session.settings = {.depth = whole.depth,
                        .body_length = whole.body_length,
                        .variables = whole.variables,
                        .variables_of_type = whole.variables_of_type};
    session.rejects = nullptr;
    session.forbids = nullptr;
    session.rewrite = nullptr;
    return session;
}

/// The atoms that a recursive definition entails; nothing if it faults on one.
std::optional<Bits> entailed_by(std::span<const Term> clauses, std::span<const Term> atoms,
                                SearchState& state) {
    Programs programs;
    for (const Term clause : clauses) programs.add(clause, 1, state.relations);
    Tabling model(limits_of(state));
    model.load(programs, 1);
    Bits rows(atoms.size());
    for (std::size_t row = 0; row < atoms.size() && model.alive() != 0; ++row) {
        if (model.entails(atoms[row]) != 0) rows.set(row);
    }
    state.effort.spend(model.take_work());
    return model.alive() != 0 ? std::optional(rows) : std::nullopt;
}

/// Whether the body has each of the head's variables that it must, and binds its outputs.
bool binds_head(Term clause, const Mode& mode, const Settings& settings) {
    std::vector<Term> goals = body_of(clause);
    const auto used = variables_of(conjunction(goals));
    std::erase_if(goals, is_negation);
    const auto bound = variables_of(conjunction(goals));
    const auto values = match_head(mode, head_of(clause));
    for (std::size_t slot = 0; values && slot < mode.slots.size(); ++slot) {
        const Term value = (*values)[slot];
        const auto& among = mode.slots[slot].role == Mode::Role::output ? bound : used;
        if (value.is_variable() && must_bind(mode.slots[slot], settings) &&
            std::ranges::count(among, value.index()) == 0) {
            return false;
        }
    }
    return values.has_value();
}

}  // namespace

Joining::Joining(SearchState& state, std::span<const Target> targets, Covering& covering)
    : state_(state),
      targets_(targets),
      covering_(covering),
      search_(state),
      work_(first_gathering_work) {
    start_round();
    if (!state.session.settings.negation) return;
    for (Target target : targets) {
        for (const std::size_t slot : target.head.slots_with(Mode::Role::output))
            target.head.slots[slot].role = Mode::Role::input;
        opposite_targets_.push_back(std::move(target));
    }
    Session session = for_parts(state.session);
    if (const ExampleWeight weight = session.weight)
        session.weight = [weight](Term atom, bool positive) { return weight(atom, !positive); };
    opposite_.emplace(opposite_targets_, state.negatives, state.positives, session,
                      state.room.constants, &state);
    opposite_search_.emplace(*opposite_);
}

void Joining::start_round() {
    hits_ = open_ = state_.objective.positives().all();
    leaks_ = state_.objective.negatives().all();
    ++rounds_;
    steps_ = 0;
    exhaustive_ = true;
}

void Joining::advance() {
    if (steps_ == 0 && state_.session.settings.joins) gather_from_bottom_clauses();
    gather();
    const bool is_last = ++steps_ == steps_a_round;
    if (narrow() && leaks_.any() && !is_last) return;
    combine();
    hits_ = open_ -= hits_;
    leaks_ = state_.objective.negatives().all();
    if (open_.any() && !is_last) return;
    finished_ = exhaustive_;
    work_ = std::min(work_ * gathering_growth, SIZE_MAX / 1'000);
    start_round();
}

void Joining::gather() {
    const std::size_t key = logic::mix(hits_.hash(), leaks_.hash());
    if (settled_.contains(key)) return;
    const bool was_exhaustive = std::exchange(exhaustive_, true);
    const std::size_t longest = state_.room.length + 1;
    Haul haul = search_.run({Quest::Aim::parts, hits_, leaks_, work_, longest});
    exhaustive_ = haul.exhaustive;
    for (TestedClause& part : haul.clauses) add(std::move(part));

    if (opposite_) {
        const double literal = opposite_->objective.positives().of(leaks_) / sign_weight;
        haul = opposite_search_->run(
            {Quest::Aim::compressive, leaks_, hits_, work_, longest, {}, 2, literal});
        exhaustive_ = exhaustive_ && haul.exhaustive;
        for (const TestedClause& found : haul.clauses)
            add_invented({&found.clause, 1}, true, found.leaks, found.hits);
    }
    const Settings& settings = state_.session.settings;
    if (std::ranges::any_of(targets_, &Target::recursive)) {
        // Two functions that agree are no better than one.
        if (settings.joins && std::ranges::none_of(targets_, &Target::has_outputs))
            gather_recursive(false);
        if (opposite_) gather_recursive(true);
    }
    if (exhaustive_) settled_.insert(key);
    exhaustive_ = exhaustive_ && was_exhaustive;
}

/// A bottom clause leads straight to the parts that hold of nearly every positive, which a beam
/// finds late if they gain little.
void Joining::gather_from_bottom_clauses() {
    InduceOptions options = *state_.session.options;
    options.seed += rounds_;
    Session session = state_.session;
    session.options = &options;
    for (const Target& target : targets_) {
        std::vector<TestedClause> whole;
        for (const Term clause :
             learn_definition(target, instances_of(target.head, state_.positives),
                              instances_of(target.head, state_.negatives), session, Care::full)) {
            whole.push_back(tested_alone(clause, state_));
            for (const Term part : parts_of(clause)) add(tested_alone(part, state_));
        }
        covering_.consider(whole);
        state_.effort.spend(bottom_up_work);
    }
    combine();
}

void Joining::gather_recursive(bool negated) {
    std::vector<Term> good = atoms_in(hits_, state_.positives);
    std::vector<Term> bad = atoms_in(leaks_, state_.negatives);
    if (negated) std::swap(good, bad);
    Session session = for_parts(state_.session);
    session.weight = [&](Term, bool positive) {
        return sign_weight / static_cast<double>((positive ? good : bad).size());
    };
    SearchState own(negated ? opposite_targets_ : targets_, good, bad, session,
                    state_.room.constants, &state_);
    Recursion recursion(own, {});
    recursion.advance(recursive_lengths * work_);
    exhaustive_ = exhaustive_ && recursion.is_finished();

    std::vector<Hypothesis> found = own.best.runners_up(recursive_parts - 1);
    found.push_back(own.best.best());
    for (const Hypothesis& hypothesis : found) {
        if (std::ranges::none_of(hypothesis.clauses, is_recursive)) continue;
        auto hits = entailed_by(hypothesis.clauses, state_.positives, state_);
        auto leaks = entailed_by(hypothesis.clauses, state_.negatives, state_);
        if (hits && leaks) add_invented(hypothesis.clauses, negated, *hits, *leaks);
    }
}

void Joining::add_invented(std::span<const Term> clauses, bool negated, Bits hits, Bits leaks) {
    Term head = head_of(clauses.front());
    const std::string name = invented_name(head.name(), ++inventions_);
    std::vector<Term> args;
    std::vector<Term> helpers;
    if (clauses.size() == 1) {
        const std::vector<Term> goals = body_of(clauses.front());
        for (const std::size_t variable : variables_of(head)) {
            if (std::ranges::count(variables_of(conjunction(goals)), variable) > 0)
                args.push_back(Term::variable(variable));
        }
        helpers = {make_clause(Term::compound(name, args), goals)};
    } else {
        while (args.size() < head.arity()) args.push_back(Term::variable(args.size()));
        head = Term::compound(head.name(), args);
        for (const Term clause : clauses) helpers.push_back(renamed(clause, head, name));
    }
    Term goal = Term::compound(name, args);
    if (negated) {
        goal = Term::compound("\\+", {goal});
        hits = state_.objective.positives().all() - hits;
        leaks = state_.objective.negatives().all() - leaks;
    }
    TestedClause part{make_clause(head, {&goal, 1}), 0, std::move(hits), std::move(leaks), helpers};
    part.price = state_.objective.price(part.program());
    add(std::move(part));
}

void Joining::add(TestedClause part) {
    state_.effort.spend(parts_.size() / 4);
    const auto same = std::ranges::find_if(parts_, [&](const TestedClause& other) {
        return other.hits == part.hits && other.leaks == part.leaks &&
               head_of(other.clause) == head_of(part.clause);
    });
    if (same != parts_.end() && same->price <= part.price) return;
    if (same != parts_.end()) parts_.erase(same);
    parts_.push_back(std::move(part));
    has_news_ = true;
}

bool Joining::narrow() {
    const Objective& objective = state_.objective;
    const auto precision = [](double hits, double leaks) { return hits / (hits + leaks); };
    const double before =
        precision(objective.positives().of(hits_), objective.negatives().of(leaks_));
    const TestedClause* best = nullptr;
    double most = negligible;
    for (const TestedClause& part : parts_) {
        const double hits = objective.positives().of(part.hits, hits_);
        if (hits == 0) continue;
        const double after = precision(hits, objective.negatives().of(part.leaks, leaks_));
        const double gain = hits * std::log2(after / before) / std::sqrt(1 + part.price);
        if (gain > most) std::tie(best, most) = std::pair(&part, gain);
    }
    if (best == nullptr) return false;
    hits_ &= best->hits;
    leaks_ &= best->leaks;
    return true;
}

/// What the leakiest clause lacks is most likely a further goal in one of its parts.
void Joining::combine() {
    for (std::size_t pass = 0; pass < combining_passes && std::exchange(has_news_, false); ++pass) {
        std::vector<TestedClause> clauses = theory(false);
        if (!clauses.empty()) {
            const TestedClause leakiest = std::ranges::max(
                clauses, {}, [](const TestedClause& clause) { return clause.leaks.count(); });
            const std::vector<Term> own = parts_of(leakiest.clause);
            if (leakiest.leaks.any()) {
                Haul haul = search_.run({.aim = Quest::Aim::parts,
                                         .positives = leakiest.hits,
                                         .negatives = leakiest.leaks,
                                         .work = work_,
                                         .longest = state_.room.length + 1,
                                         .starts = own});
                for (TestedClause& part : haul.clauses) add(std::move(part));
            }
        }
        std::ranges::move(theory(true), back_inserter(clauses));
        covering_.consider(clauses);
    }
}

/// Each part is a condition to the search for a theory that follows bottom clauses.
std::vector<TestedClause> Joining::theory(bool exact) {
    const std::size_t positives = state_.positives.size();
    const std::size_t rows = positives + state_.negatives.size();
    Examples examples({});
    while (examples.size() < rows) examples.add({});
    Conditions conditions(examples, *state_.session.database);
    std::deque<Mode> modes;
    for (const TestedClause& part : parts_) {
        Bits holds(rows);
        for (const std::size_t row : part.hits.rows()) holds.set(row);
        for (const std::size_t row : part.leaks.rows()) holds.set(positives + row);
        modes.push_back({.goal = Term::variable(modes.size()),
                         .length = body_of(part.clause).size(),
                         .bits = std::max(part.price - 1, 1.0)});
        conditions.add_proved({{&modes.back(), {}}}, std::move(holds));
    }
    const Settings& settings = state_.session.settings;
    Task task{
        .conditions = conditions,
        .labels = {Bits::range(rows, 0, positives), Bits::range(rows, positives, rows), Bits(rows)},
        .limits = {.body_length =
                       settings.joins ? Limits::none : settings.body_length.value_or(Limits::none),
                   .patience = 16},
        .seed = state_.session.options->seed,
        .out_of_time = [&] { return state_.effort.is_over(); }};
    task.bias.admit = [&](const Body& body) {
        return joined(body) ? std::optional(body) : std::nullopt;
    };
    task.score.penalty = exact ? 0.1 : 1;
    task.limits.max_negatives = exact ? 0 : Limits::none;
    std::vector<TestedClause> clauses;
    for (const Body& body : learn_theory(task)) {
        if (auto clause = joined(body)) clauses.push_back(std::move(*clause));
    }
    state_.effort.spend(combining_work * parts_.size() * (8 + rows / 64));
    return clauses;
}

/// The clause with the bodies of these parts, if the problem allows it.
std::optional<TestedClause> Joining::joined(std::span<const std::uint32_t> numbers) const {
    if (numbers.empty()) return std::nullopt;
    TestedClause whole{.hits = parts_[numbers[0]].hits, .leaks = parts_[numbers[0]].leaks};
    const Term head = head_of(parts_[numbers[0]].clause);
    const std::size_t shared = variables_of(head).size();
    std::size_t taken = 0;
    std::vector<Term> goals;
    std::vector<Term> inventions;
    for (const std::uint32_t number : numbers) {
        const TestedClause& part = parts_[number];
        if (head_of(part.clause) != head) return std::nullopt;
        for (const Term goal : body_of(part.clause)) {
            const Term apart = substitute(
                goal, [&](std::size_t i) { return Term::variable(i < shared ? i : i + taken); });
            if (std::ranges::count(goals, apart) == 0)
                (part.helpers.empty() ? goals : inventions).push_back(apart);
        }
        taken += variables_of(part.clause).size();
        whole.hits &= part.hits;
        whole.leaks &= part.leaks;
        std::ranges::copy(part.helpers, back_inserter(whole.helpers));
    }
    std::ranges::copy(inventions, back_inserter(goals));
    whole.clause = make_clause(head, goals);
    const Settings& settings = state_.session.settings;
    const auto binds = [&](const Target& target) {
        return binds_head(whole.clause, target.head, settings);
    };
    if (std::ranges::none_of(targets_, binds) ||
        !is_acceptable(settings, whole.hits.count(), whole.leaks.count(), goals.size() + 1) ||
        !state_.best.may_allow(whole.program())) {
        return std::nullopt;
    }
    whole.price = state_.objective.price(whole.program());
    return whole;
}

}  // namespace tacit::ilp
