#include "ilp/recursion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "ilp/enumerate.hpp"
#include "ilp/program_scorer.hpp"
#include "logic/clause.hpp"

namespace tacit::ilp {
namespace {

/// Table look-ups for each step of the search, at each length of clause.
constexpr std::size_t pair_work = 6'000'000;
constexpr std::size_t other_work = 500'000;
constexpr std::size_t edit_work = 200'000;
/// Programs are tried in order of their bits, to within this many.
constexpr double band = 2;

bool has_recursion(const Program& program) {
    return std::ranges::any_of(program, &Part::recursive);
}

/// Searches small programs, shortest first. For each length of clause it tries pairs of a base case
/// and a recursive clause, then sets of three and four, and edits the best of each a clause at a
/// time.
class Search {
public:
    Search(std::span<const Target> targets, std::span<const Term> positives,
           std::span<const Term> negatives, const Session& session)
        : session_(session),
          scorer_(targets, positives, negatives, session),
          enumerator_(targets, session.settings, session.database) {}

    std::vector<Term> run(std::span<const Term> flat) {
        Program rival;
        for (const Term clause : flat) rival.push_back(&add(clause));
        std::ranges::copy_if(rival, back_inserter(bases_),
                             [](const Part* part) { return !ignores_an_argument(part->term()); });
        best_ = {rival, scorer_.exact_length(rival)};
        empty_length_ = scorer_.exact_length({});
        while (!enumerator_.is_spent() && !stopped_ && lengthen()) {
            if (steps_.empty() || bases_.empty()) continue;
            const double before = best_.length;
            climb(sweep(1, 1, pair_work));
            climb(sweep(2, 1, other_work));
            climb(sweep(1, 2, other_work));
            climb(sweep(2, 2, other_work));
            // Each length costs many times the last, and this one could not better a full account.
            if (best_.length == before && has_recursion(best_.program) &&
                scorer_.missed(best_.program).empty())
                break;
        }
        climb(best_);
        std::ranges::stable_sort(best_.program, {}, &Part::recursive);
        std::vector<Term> clauses;
        std::ranges::transform(best_.program, back_inserter(clauses), &Part::term);
        return clauses;
    }

private:
    struct Scored {
        Program program;
        double length = ProgramScorer::hopeless;
    };

    /// What a recursive clause does from the first examples, and the base cases tried with it.
    struct Reach {
        std::vector<Term> calls;
        tsl::robin_set<std::size_t> behaviours;
    };

    const Part& add(Term clause) {
        return parts_.emplace_back(
            Part{{clause, session_.database}, scorer_.clause_bits(clause), is_recursive(clause)});
    }

    /// The bits that a program's clauses must stay under to be of use.
    [[nodiscard]] double room() const { return best_.length - scorer_.least_data_bits(); }

    /// Admits the clauses of the next length. False if even they are too long to help.
    bool lengthen() {
        if (shortest_new_ + (bases_.empty() ? 0 : bases_.front()->bits) >= room()) return false;
        fresh_.clear();
        double shortest = ProgramScorer::hopeless;
        for (const Term clause : enumerator_.next()) {
            const Part& part = add(clause);
            shortest = std::min(shortest, part.bits);
            if (part.bits >= room()) continue;
            (part.recursive ? steps_ : bases_).push_back(&part);
            fresh_.insert(&part);
        }
        if (shortest < ProgramScorer::hopeless) shortest_new_ = shortest;
        std::ranges::stable_sort(bases_, {}, &Part::bits);
        std::ranges::stable_sort(steps_, {}, &Part::bits);
        return true;
    }

    void allow(std::size_t work) { last_work_ = scorer_.work() + polls_ + work; }

    bool may_go_on() {
        if (++polls_ % 64 == 0) {
            if (session_.progress)
                session_.progress(fmt::format("tried {} recursive programs", trials_));
            stopped_ = stopped_ || (session_.out_of_time && session_.out_of_time());
        }
        return !stopped_ && scorer_.work() + polls_ < last_work_;
    }

    /// The best program of so many base and recursive clauses, one of them new.
    Scored sweep(std::size_t bases, std::size_t steps, std::size_t work) {
        if (bases + steps > session_.settings.clauses.value_or(bases + steps)) return {};
        // Until there is a recursive program to beat, a poor one may be the start of a good one.
        leader_ = {{},
                   has_recursion(best_.program)
                       ? std::midpoint(best_.length, std::min(empty_length_, 3 * best_.length))
                       : empty_length_};
        allow(work);
        const double longest = static_cast<double>(bases) * bases_.back()->bits +
                               static_cast<double>(steps) * steps_.back()->bits;
        Program program;
        for (least_ = 0; least_ < room() && least_ <= longest && may_go_on(); least_ += band) {
            choose(program, bases, steps, 0);
        }
        return leader_;
    }

    void choose(Program& program, std::size_t bases, std::size_t steps, std::size_t from) {
        const double used = bits_of(program);
        const Program& candidates = steps > 0 ? steps_ : bases_;
        const bool is_last = bases + steps == 1;
        if (is_last) {
            from = std::max<std::size_t>(
                from, std::ranges::lower_bound(candidates, least_ - used, {}, &Part::bits) -
                          candidates.begin());
        }
        const double still_needed = is_last ? 0 : bases_.front()->bits;
        for (; from < candidates.size() && may_go_on(); ++from) {
            const Part& part = *candidates[from];
            if (used + part.bits + still_needed >= std::min(least_ + band, room())) return;
            if (part.recursive && reach(part).calls.empty()) continue;
            if (!part.recursive && behaviour(program, part) == 0) continue;
            program.push_back(&part);
            if (steps > 0) {
                choose(program, bases, steps - 1, steps > 1 ? from + 1 : 0);
            } else if (!is_last) {
                choose(program, bases - 1, 0, from + 1);
            } else if (is_untried(program)) {
                consider(program);
            }
            program.pop_back();
        }
    }

    Reach& reach(const Part& step) {
        const auto [entry, added] = reaches_.try_emplace(&step);
        if (added) entry->second.calls = scorer_.calls_of(step);
        return entry->second;
    }

    /// A hash of how the base case answers the program's first calls; zero if it answers none.
    std::size_t behaviour(const Program& program, const Part& base) {
        std::size_t hash = 0;
        for (const Part* part : program) {
            if (!part->recursive) continue;
            for (const Term call : reach(*part).calls)
                hash += call.hash() * scorer_.behaviour(base, call);
        }
        return hash;
    }

    /// A pair is passed over if its base case behaves as one already tried with that clause does.
    bool is_untried(const Program& program) {
        if (std::ranges::none_of(program, [&](const Part* part) { return fresh_.contains(part); }))
            return false;
        return program.size() > 2 ||
               reach(*program[0]).behaviours.insert(behaviour(program, *program[1])).second;
    }

    bool is_rejected(const Part* part) {
        const auto [entry, added] = rejected_.try_emplace(part);
        if (added) entry->second = session_.rejects && session_.rejects(part->term());
        return entry->second;
    }

    /// Keeps the program if it is recursive and leads.
    void consider(const Program& program) {
        if (!has_recursion(program) || bits_of(program) >= room() ||
            std::ranges::any_of(program, [&](const Part* part) { return is_rejected(part); })) {
            return;
        }
        ++trials_;
        const double length = scorer_.length(program, leader_.length);
        if (length < leader_.length) leader_ = {program, length};
        if (length < best_.length) best_ = leader_;
    }

    /// Drops, adds and replaces single clauses for as long as that shortens the description.
    void climb(Scored start) {
        Program candidates;
        std::ranges::merge(bases_, steps_, back_inserter(candidates), {}, &Part::bits, &Part::bits);
        leader_ = std::move(start);
        for (double before = ProgramScorer::hopeless;
             leader_.length < before && !leader_.program.empty();) {
            before = leader_.length;
            const Program program = leader_.program;
            drop_from(program);
            add_to(program, candidates);
            if (leader_.length == before) replace_in(program, candidates);
        }
    }

    void drop_from(const Program& program) {
        for (const Part* part : program) {
            Program shorter = program;
            std::erase(shorter, part);
            consider(shorter);
        }
    }

    void add_to(const Program& program, const Program& candidates) {
        if (program.size() == session_.settings.clauses) return;
        const std::vector<Term> missed = scorer_.missed(program);
        for_each_usable(program, missed.empty() ? Program{} : candidates, [&](const Part* part) {
            Program longer = program;
            longer.push_back(part);
            if (scorer_.entails_any(longer, missed)) consider(longer);
        });
    }

    void replace_in(const Program& program, const Program& candidates) {
        for_each_usable(program, candidates, [&](const Part* part) {
            for (const Part* old : program) {
                if (old->recursive != part->recursive) continue;
                Program edited = program;
                std::ranges::replace(edited, old, part);
                consider(edited);
            }
        });
    }

    template <typename Visit>
    void for_each_usable(const Program& program, const Program& candidates, Visit visit) {
        allow(edit_work);
        for (const Part* part : candidates) {
            if (part->bits >= room() || !may_go_on()) return;
            const bool idle = part->recursive && reach(*part).calls.empty();
            if (!idle && std::ranges::count(program, part) == 0) visit(part);
        }
    }

    const Session& session_;
    ProgramScorer scorer_;
    ClauseEnumerator enumerator_;

    std::deque<Part> parts_;
    /// The base and the recursive clauses, by their bits, and those of the latest length.
    Program bases_;
    Program steps_;
    std::set<const Part*> fresh_;
    double shortest_new_ = 0;
    std::map<const Part*, Reach> reaches_;
    std::map<const Part*, bool> rejected_;

    /// The best of all, and of the sweep or climb that is under way.
    Scored best_;
    Scored leader_;
    double empty_length_ = 0;

    /// The lower edge of the band being swept.
    double least_ = 0;
    std::size_t last_work_ = 0;
    std::size_t polls_ = 0;
    std::size_t trials_ = 0;
    bool stopped_ = false;
};

}  // namespace

std::vector<Term> learn_recursion(std::span<const Target> targets, std::span<const Term> positives,
                                  std::span<const Term> negatives, std::span<const Term> flat,
                                  const Session& session) {
    if (positives.empty()) return {};
    return Search(targets, positives, negatives, session).run(flat);
}

}  // namespace tacit::ilp
