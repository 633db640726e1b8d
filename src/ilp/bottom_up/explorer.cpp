#include "ilp/bottom_up/explorer.hpp"

#include <tsl/robin_set.h>

#include <algorithm>
#include <deque>

#include "ilp/bottom_up/thresholds.hpp"

namespace tacit::ilp {

/// The beam search of one bottom clause.
class Explorer::Expedition {
public:
    Expedition(Explorer& explorer, Fragments fragments, const Opening& opening)
        : explorer_(explorer),
          conditions_(explorer.conditions_),
          fragments_(std::move(fragments)),
          opening_(opening) {}

    void run() {
        for (const Fragment& path : fragments_.paths()) visit(path, path.literals.back(), {});
        for (auto beam = take_beam(); !beam.empty(); beam = take_beam()) {
            for (const Found& parent : beam) {
                for (const Fragment& path : fragments_.paths()) {
                    if (visited_.size() >= explorer_.limits_.nodes) return;
                    if (!path.meets(parent.fragment)) continue;
                    if (const auto child = fragments_.join(parent.fragment, path)) {
                        visit(*child, path.literals.back(), parent.id);
                    }
                }
            }
        }
    }

private:
    struct Found {
        Fragment fragment;
        ConditionId id;
        Tally tally;
        double promise;
    };

    /// `newest` is the literal that the fragment was made for, and `parent` the condition it
    /// extends.
    void visit(const Fragment& fragment, std::uint32_t newest, std::optional<ConditionId> parent) {
        if (visited_.size() >= explorer_.limits_.nodes) return;
        const auto comparison = explorer_.saturator_.comparison(*fragments_[newest].mode);
        const auto open_ended = comparison ? std::optional(newest) : std::nullopt;
        const std::size_t signature = fragments_.signature(fragment, open_ended);
        if (!visited_.insert(signature).second) return;

        auto outcome = explorer_.outcomes_.find(signature);
        if (outcome == explorer_.outcomes_.end()) {
            if (!is_affordable(fragment)) return;
            auto made = prove(fragments_.literals(fragment, open_ended), comparison, parent);
            outcome = explorer_.outcomes_.emplace(signature, std::move(made)).first;
        }
        if (fragment.locals.empty() || fragment.length >= explorer_.limits_.condition_length)
            return;
        for (const ConditionId id : outcome->second) {
            const Tally tally = opening_.open().tally_in(conditions_[id].holds);
            if (tally.wanted < explorer_.limits_.min_positives ||
                tally.unwanted + tally.unlabelled == 0)
                continue;
            found_.push_back({comparison ? with_threshold(fragment, newest, id) : fragment, id,
                              tally, opening_.promise(tally)});
        }
    }

    /// The second half of the work is kept for what is cheap to prove, so that every seed has a
    /// share.
    bool is_affordable(const Fragment& fragment) {
        const std::size_t work = conditions_.work();
        if (work < explorer_.limits_.work / 2) return true;
        Examples& examples = conditions_.examples();
        const bool few_proofs =
            examples.grouped_by(fragments_.head_variables(fragment)).size() * 16 <= examples.size();
        return work < explorer_.limits_.work && (fragment.length <= 2 || few_proofs);
    }

    std::vector<ConditionId> prove(std::vector<Literal> literals,
                                   std::optional<Comparison> comparison,
                                   std::optional<ConditionId> parent) {
        const Bits* within = parent ? &conditions_[*parent].holds : nullptr;
        if (comparison) {
            return best_thresholds(std::move(literals), *comparison, within, opening_, conditions_);
        }
        const auto id = conditions_.add(std::move(literals), within);
        return id ? std::vector{*id} : std::vector<ConditionId>{};
    }

    Fragment with_threshold(const Fragment& fragment, std::uint32_t position, ConditionId chosen) {
        Literal literal = fragments_[position];
        const std::size_t slot = literal.mode->slots_with(Mode::Role::constant).front();
        literal.args[slot] = conditions_[chosen].literals.back().args[slot];
        return fragments_.replace(fragment, position, std::move(literal));
    }

    /// The most promising fragments found since the last beam; of any that tie, the shortest.
    std::vector<Found> take_beam() {
        std::deque<Found> all = std::exchange(found_, {});
        std::vector<std::tuple<double, std::size_t, std::size_t>> order;
        for (const Found& found : all)
            order.emplace_back(-found.promise, found.fragment.length, order.size());
        std::ranges::sort(order);
        std::vector<Found> beam;
        for (const auto& rank : order) {
            Found& found = all[std::get<2>(rank)];
            if (beam.size() == explorer_.limits_.beam) break;
            if (std::ranges::count(followed_, found.tally) > 0) continue;
            followed_.push_back(found.tally);
            beam.push_back(std::move(found));
        }
        return beam;
    }

    Explorer& explorer_;
    Conditions& conditions_;
    Fragments fragments_;
    const Opening& opening_;
    tsl::robin_set<std::size_t> visited_;
    std::deque<Found> found_;
    std::vector<Tally> followed_;
};

Explorer::Explorer(std::span<const Mode> modes, Conditions& conditions, const Limits& limits)
    : conditions_(conditions),
      limits_(limits),
      saturator_(modes, conditions.database(), limits.depth),
      explored_(conditions.examples().size()) {}

void Explorer::explore(std::size_t seed, const Opening& opening) {
    if (explored_.test(seed) || conditions_.work() >= limits_.work) return;
    explored_.set(seed);
    const Examples& examples = conditions_.examples();
    Fragments fragments(saturator_.saturate(examples[seed], examples.types()), examples.columns(),
                        std::min(limits_.condition_length, limits_.body_length));
    Expedition(*this, std::move(fragments), opening).run();
}

}  // namespace tacit::ilp
