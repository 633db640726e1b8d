#include "places/search.hpp"

#include <algorithm>
#include <random>
#include <set>
#include <utility>

#include "logic/widening.hpp"
#include "places/propose.hpp"
#include "places/refine.hpp"
#include "places/settle.hpp"
#include "spacetime/geometry.hpp"

namespace tacit::places {
namespace {

/// An edit that saves fewer bits only fidgets.
constexpr double worth_an_edit = 1;

/// The shape of the rules is sought on about this many labels, and then fitted to all.
constexpr std::size_t sample_size = 4000;

/// Restructuring stops after so many refits for each bit that an error costs. Labels that blur
/// several policies look noisy, and would otherwise be reshaped without end.
constexpr double refits_a_bit = 100;

Rules without(Rules rules, std::size_t index) {
    rules.erase(rules.begin() + static_cast<std::ptrdiff_t>(index));
    return rules;
}

/// Local search for the shortest description of one audience's labels.
class Search {
public:
    Search(std::span<const Label> labels, const SearchOptions& options)
        : options_(options), evidence_(labels), prices_(evidence_, options.known) {}

    /// Greedy passes, each of which prices errors by how many the last one left.
    Rules grown(Rules rules) {
        while (judge_noise(rules)) rules = descend(rules);
        return rules;
    }

    Rules shortest() {
        Rules rules = grown({});
        while (auto better = restructured(rules)) rules = grown(descend(*better));
        return rules;
    }

    [[nodiscard]] Rules settled(Rules rules) const {
        for (std::size_t i = 0, count = rules.size(); i < count; ++i) {
            const auto parts =
                settle(marginal(without(rules, i), rules[i].allows), rules[i].cuboid);
            rules[i].cuboid = parts.front();
            for (const Cuboid& part : std::span(parts).subspan(1)) rules.push_back({true, part});
        }
        std::stable_partition(rules.begin(), rules.end(), std::mem_fn(&Rule::allows));
        return rules;
    }

    std::vector<Edit> edits(const Rules& rules) {
        judge_noise(rules);
        std::vector<Edit> found;
        const auto offer = [&](Edit edit) {
            edit.bits_saved = bits(rules) - bits(applied(edit, rules));
            if (edit.bits_saved > worth_an_edit) found.push_back(edit);
        };
        for (const bool allows : {true, false}) {
            const MarginalGains open = marginal(rules, allows);
            if (const auto rule = best_rule(open))
                offer({{}, Rule{allows, settle(open, rule->cuboid).front()}});
        }
        for (std::size_t i = 0; i < rules.size(); ++i) {
            offer({i, {}});
            const MarginalGains open = marginal(without(rules, i), rules[i].allows);
            if (const auto rule = best_rule(open, rules[i].cuboid)) {
                offer({i, Rule{rule->allows, settle(open, rule->cuboid).front()}});
            }
        }
        std::ranges::stable_sort(found, std::greater(), &Edit::bits_saved);
        return found;
    }

private:
    struct Errors {
        double leaks = 0;
        double refusals = 0;
    };

    [[nodiscard]] Errors errors(const Rules& rules) const {
        Errors count;
        for (const Site& site : evidence_.sites()) {
            if (allows(rules, site.fix)) {
                count.leaks += site.denied;
            } else {
                count.refusals += site.allowed;
            }
        }
        return count;
    }

    /// Prices an error by the number that `rules` make, and says whether the price rose. It never
    /// falls, so that the search ends.
    bool judge_noise(const Rules& rules) {
        const Errors count = errors(rules);
        const double price = Prices::of_error(count.leaks + count.refusals,
                                              evidence_.allowed() + evidence_.denied());
        return std::exchange(error_bits_, std::max(error_bits_, price)) < price;
    }

    [[nodiscard]] double bits(const Rules& rules) const {
        const Errors count = errors(rules);
        double total = error_bits_ * (count.refusals + options_.leak_cost * count.leaks);
        for (const Rule& rule : rules) total += prices_.of(rule);
        return total;
    }

    [[nodiscard]] MarginalGains marginal(const Rules& others, bool allowing) const {
        if (options_.poll) options_.poll();
        ++refits_;
        MarginalGains open{evidence_,
                           prices_,
                           others,
                           allowing,
                           evidence_.denied() > 0,
                           std::max(options_.leak_cost, logic::default_leak_cost),
                           {}};
        open.gains.reserve(evidence_.sites().size());
        // A rule can open what no hole covers, and a hole can close what is open.
        Rules holes = others;
        std::erase_if(holes, std::mem_fn(&Rule::allows));
        holes.push_back({true, {}});
        for (const Site& site : evidence_.sites()) {
            const bool is_open = allows(others, site.fix);
            const int change = allowing ? int{!is_open && allows(holes, site.fix)} : -int{is_open};
            open.gains.push_back(change * error_bits_ *
                                 (site.allowed - options_.leak_cost * site.denied));
        }
        return open;
    }

    /// The best rule reached from a mixture's proposals, and from `also`, if it pays its way.
    std::optional<Rule> best_rule(const MarginalGains& open,
                                  const std::optional<Cuboid>& also = {}) const {
        double most = 0;
        for (const double gain : open.gains) most += std::max(gain, 0.0);
        if (most <= prices_.of(Cuboid{})) return std::nullopt;
        std::vector<Cuboid> starts = propose(open, options_.seed);
        starts.insert(starts.begin(), options_.known.begin(), options_.known.end());
        starts.insert(starts.end(), options_.hints.begin(), options_.hints.end());
        if (also) starts.insert(starts.begin(), *also);
        const Refined best = refine(open, starts);
        if (best.profit <= negligible_bits) return std::nullopt;
        return Rule{open.allows, best.cuboid};
    }

    /// Refits each rule to what the others leave, and drops it if it does not pay, until none
    /// moves.
    [[nodiscard]] Rules adjusted(Rules rules) const {
        for (Rules last; last != rules;) {
            last = rules;
            for (std::size_t i = 0; i < rules.size();) {
                Rules others = without(rules, i);
                const Refined refined =
                    refine(marginal(others, rules[i].allows), {&rules[i].cuboid, 1});
                if (refined.profit > 0) {
                    rules[i++].cuboid = refined.cuboid;
                } else {
                    rules = std::move(others);
                }
            }
        }
        return rules;
    }

    [[nodiscard]] Rules with_best(Rules rules, bool allowing) const {
        if (const auto rule = best_rule(marginal(rules, allowing))) rules.push_back(*rule);
        return rules;
    }

    /// Adds rules and holes while they pay.
    [[nodiscard]] Rules descend(Rules rules) const {
        for (;;) {
            rules = adjusted(std::move(rules));
            Rules more = std::ranges::min(with_best(rules, true), with_best(rules, false), {},
                                          [&](const Rules& option) { return bits(option); });
            if (more == rules) return rules;
            rules = std::move(more);
        }
    }

    /// Escapes a local minimum by a step that costs at first: a rule is replaced, or two boxes
    /// merge or a rule loses its box or window, and then the best hole is carved.
    [[nodiscard]] std::optional<Rules> restructured(const Rules& rules) const {
        const double to_beat = bits(rules) - negligible_bits;
        for (std::size_t i = 0; i < rules.size() && refits_ < refits_a_bit * error_bits_; ++i) {
            const Rule& rule = rules[i];
            const Rules others = without(rules, i);
            if (rules.size() > 1) {
                if (Rules next = adjusted(with_best(adjusted(others), rule.allows));
                    bits(next) < to_beat)
                    return next;
            }
            if (!rule.allows) continue;
            std::set<Cuboid> wider{{rule.cuboid.box, std::nullopt},
                                   {std::nullopt, rule.cuboid.window}};
            for (std::size_t j = 0; j < i; ++j) {
                const auto& box = rules[j].cuboid.box;
                if (rules[j].allows && box && rule.cuboid.box) {
                    wider.insert({hull(*box, *rule.cuboid.box), rule.cuboid.window});
                }
            }
            wider.erase(rule.cuboid);
            for (const Cuboid& cuboid : wider) {
                Rules next = others;
                next.push_back({true, cuboid});
                next = adjusted(with_best(next, false));
                if (bits(next) < to_beat) return next;
            }
        }
        return std::nullopt;
    }

    const SearchOptions& options_;
    Evidence evidence_;
    Prices prices_;
    double error_bits_ = 0;
    mutable double refits_ = 0;
};

}  // namespace

Rules applied(const Edit& edit, Rules rules) {
    if (!edit.after) return edit.before ? without(std::move(rules), *edit.before) : rules;
    (edit.before ? rules[*edit.before] : rules.emplace_back()) = *edit.after;
    return rules;
}

std::vector<Edit> edits(std::span<const Label> labels, const Rules& rules,
                        const SearchOptions& options) {
    return Search(labels, options).edits(rules);
}

Rules fit_rules(std::span<const Label> labels, const SearchOptions& options) {
    Search search(labels, options);
    if (labels.size() <= 2 * sample_size) return search.settled(search.shortest());
    std::vector<Label> sample;
    std::ranges::sample(labels, std::back_inserter(sample), sample_size,
                        std::mt19937_64(options.seed));
    return search.settled(search.grown(Search(sample, options).shortest()));
}

}  // namespace tacit::places
