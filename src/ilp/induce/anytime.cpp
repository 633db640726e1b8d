#include "ilp/induce/anytime.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "ilp/induce/joining.hpp"
#include "ilp/recursion/recursion.hpp"

namespace tacit::ilp {
namespace {

/// An exact definition is final once it has stood for a share of the work that found it, and for a
/// least amount. It must stand longer if it may be luck: if a clause is longer than the positives
/// that need it are many, or it is past the limits; and longest if that is so of it all.
constexpr double standing_share = 0.5;
constexpr double least_standing = 4'000'000;
constexpr double weak_standing = 40'000'000;
constexpr double lucky_standing = 100'000'000;

/// The ways to choose a mode's constants that are tried at first, and by what that is multiplied
/// when nothing else is left to try.
constexpr std::size_t usual_constants = 128;
constexpr std::size_t constants_growth = 8;

constexpr std::size_t recursion_turn = 1'000'000;
/// A careful first answer, and then joins, wait until the other searches have done so much.
constexpr std::size_t careful_delay = 12'000'000;
constexpr std::size_t joining_delay = 24'000'000;
/// Joins seldom end by themselves, so by default they get only so much more once the others have.
constexpr std::size_t lone_joining_work = 100'000'000;

/// The searches for one predicate, which take turns.
class Searches {
public:
    Searches(std::span<const Target> targets, std::span<const Term> positives,
             std::span<const Term> negatives, const Session& session, std::size_t constants)
        : targets_(targets), state_(targets, positives, negatives, session, constants) {}

    [[nodiscard]] SearchState& state() { return state_; }

    Solution run(const FirstAnswer& first, std::size_t work) {
        Effort& effort = state_.effort;
        effort.limit = [this, &work] { return std::min(work, settling_work()); };
        effort.status = [this] {
            const Hypothesis& best = state_.best.best();
            return fmt::format("searching on; the best has {} literals and {:g} errors",
                               size_of(best.clauses),
                               best.misses + (state_.negatives.empty() ? 0 : best.leaks));
        };
        start(first);
        const InduceOptions& options = *state_.session.options;
        while (Turn* turn = next_turn()) {
            const std::size_t before = effort.spent();
            turn->take();
            turn->work += effort.spent() - before;
            if (!options.timeout && !options.work && only_joins_are_left())
                work = std::min(work, effort.spent() + lone_joining_work);
        }
        state_.session.spending->work += effort.spent();
        const Ending ending = effort.ending().value_or(Ending::exhausted);
        return solution(ending == Ending::work && effort.spent() < work ? Ending::settled : ending);
    }

private:
    struct Turn {
        std::function<bool()> is_open;
        std::function<void()> take;
        /// Its share of the work, and what it has had.
        std::size_t share;
        std::size_t work;
    };

    void start(const FirstAnswer& first) {
        const std::vector<TestedClause> tested = offer(first.clauses);
        const bool recursive = std::ranges::any_of(targets_, &Target::recursive);
        // With no negatives to tell clauses apart, the first answer has weighed the flat ones.
        if (!state_.negatives.empty()) {
            covering_.emplace(state_, tested);
            turns_.push_back({[this] { return !covering_->is_finished(); },
                              [this] { covering_->round(); }, 2, recursive ? recursion_turn : 0});
        }
        if (recursive) {
            std::vector<Term> bases;
            std::ranges::transform(tested, back_inserter(bases), &TestedClause::clause);
            recursion_.emplace(state_, bases);
            turns_.push_back({[this] { return !recursion_->is_finished(); },
                              [this] { recursion_->advance(recursion_turn); }, 8, 0});
        }
        if (covering_) {
            const std::size_t others = recursive ? 10 : 2;
            careful_ = first.careful;
            turns_.push_back({[this] { return careful_ && is_in_doubt(); },
                              [this] { covering_->consider(offer(std::exchange(careful_, {})())); },
                              others, careful_delay});
            // A recursion with outputs is seldom a part of anything.
            const std::size_t share =
                recursive && std::ranges::any_of(targets_, &Target::has_outputs) ? 1 : others / 2;
            const std::size_t delay = state_.session.settings.negation ? 0 : joining_delay;
            turns_.push_back({[this] { return wants_joins(); }, [this] { join(); }, share,
                              delay / others * share});
        }
    }

    std::vector<TestedClause> offer(std::vector<Term> clauses) {
        Incumbent& best = state_.best;
        Database& database = *state_.session.database;
        Objective& objective = state_.objective;
        std::vector<TestedClause> tested;
        Bits missed = objective.positives().all();
        Bits leaked(state_.negatives.size());
        for (const Term& clause : clauses) {
            tested.push_back(tested_alone(clause, state_));
            missed -= tested.back().hits;
            leaked |= tested.back().leaks;
        }
        const std::size_t others = count_entailed(clauses, state_.unlabelled.atoms, database);
        const Hypothesis answer{clauses, objective.positives().of(missed),
                                objective.negatives().of(leaked) + static_cast<double>(others)};
        if (clauses.empty() || best.allows(clauses)) {
            best.offer(answer, Incumbent::Origin::bottom_clauses);
            return tested;
        }
        const auto is_refused = [&](const Term& clause) { return !best.allows({&clause, 1}); };
        return std::erase_if(clauses, is_refused) > 0 ? offer(clauses) : tested;
    }

    [[nodiscard]] bool is_in_doubt() const {
        return !state_.best.is_exact() || covering_->has_weak_clause();
    }

    [[nodiscard]] bool is_past_limits() const {
        const std::vector<Term>& clauses = state_.best.best().clauses;
        return has_inventions(clauses) || !std::ranges::all_of(clauses, [&](Term clause) {
                   return is_within(clause, state_.session.settings);
               });
    }

    [[nodiscard]] bool wants_joins() const {
        return (!joining_ || !joining_->is_finished()) &&
               (!state_.best.is_exact() || state_.session.settings.negation || is_past_limits());
    }

    [[nodiscard]] bool only_joins_are_left() const {
        return covering_ && covering_->is_finished() && (!recursion_ || recursion_->is_finished());
    }

    void join() {
        if (!joining_) joining_.emplace(state_, targets_, *covering_);
        joining_->advance();
    }

    Turn* next_turn() {
        Turn* next = nullptr;
        for (Turn& turn : turns_) {
            if (turn.is_open() &&
                (next == nullptr || turn.work / turn.share < next->work / next->share)) {
                next = &turn;
            }
        }
        return next == nullptr || state_.effort.is_over() ? nullptr : next;
    }

    /// The work after which the best definition is final.
    std::size_t settling_work() {
        const Incumbent& best = state_.best;
        if (std::exchange(changes_, best.changes()) == best.changes()) return settling_work_;
        if (state_.negatives.empty() ? best.best().misses > 0 : !best.is_exact())
            return settling_work_ = SIZE_MAX;
        const double least = size_of(best.best().clauses) > state_.positives.size() ? lucky_standing
                             : is_past_limits() || (covering_ && is_in_doubt())     ? weak_standing
                                                                                : least_standing;
        const auto spent = static_cast<double>(state_.effort.spent());
        const double standing =
            state_.session.options->patience * std::max(least, standing_share * spent);
        return settling_work_ = static_cast<std::size_t>(std::min(spent + standing, 1e18));
    }

    Solution solution(Ending ending) {
        Incumbent& best = state_.best;
        Solution found{.clauses = best.best().clauses,
                       .cost = state_.objective.cost(best.best()),
                       .is_exact = best.is_exact(),
                       .exhaustive = covering_ && covering_->is_exhaustive() && !recursion_ &&
                                     !state_.objective.is_given(),
                       .omissions = omissions(),
                       .ending = ending,
                       .found_at = best.changed_at()};
        if (const std::size_t count = state_.session.options->runners_up; count > 0) {
            if (covering_) covering_->find_runners_up();
            for (const Hypothesis& other : best.runners_up(count))
                found.runners_up.push_back({other.clauses, state_.objective.cost(other)});
        }
        return found;
    }

    [[nodiscard]] std::set<std::string> omissions() const {
        std::set<std::string> all;
        for (const Language& language : state_.languages)
            all.insert(language.omissions().begin(), language.omissions().end());
        // A clause that throws is of no use to anyone, but Prolog might have run the others.
        for (const Fault& fault : state_.session.database->faults()) {
            if (fault.kind != Fault::Kind::error) all.insert(omission_for(fault));
        }
        if (recursion_) all.insert("recursive programs that do badly on the smallest examples");
        if (!covering_) all.insert("clauses without recursion that no bottom clause gives");
        if (state_.best.has_refused()) all.insert("some clauses that behave like a refused one");
        return all;
    }

    std::span<const Target> targets_;
    SearchState state_;
    std::optional<Covering> covering_;
    std::optional<Recursion> recursion_;
    std::optional<Joining> joining_;
    std::function<std::vector<Term>()> careful_;
    std::vector<Turn> turns_;
    std::size_t changes_ = 0;
    std::size_t settling_work_ = SIZE_MAX;
};

}  // namespace

std::string omission_for(const Fault& fault) {
    return fmt::format("clauses in which {}/{} {}", to_string(fault.predicate[0]),
                       fault.predicate[1].index(),
                       fault.is_unbound()                 ? "leaves an argument unbound"
                       : fault.kind == Fault::Kind::error ? "throws"
                                                          : "runs past a limit");
}

Solution improve(std::span<const Target> targets, std::span<const Term> positives,
                 std::span<const Term> negatives, const FirstAnswer& first, const Session& session,
                 std::size_t work) {
    std::optional<Hypothesis> earlier;
    for (std::size_t constants = usual_constants;; constants *= constants_growth) {
        Searches searches(targets, positives, negatives, session, constants);
        SearchState& state = searches.state();
        if (earlier) state.best.offer(*earlier);
        Solution solution = searches.run(first, work);
        if (solution.is_exact || solution.ending != Ending::exhausted ||
            !state.room.lacked_constants || negatives.empty()) {
            return solution;
        }
        earlier = state.best.best();
        work -= std::min(work, state.effort.spent());
    }
}

}  // namespace tacit::ilp
