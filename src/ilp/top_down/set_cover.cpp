#include "ilp/top_down/set_cover.hpp"

#include <algorithm>
#include <cmath>

#include "ilp/bottom_up/score.hpp"

namespace tacit::ilp {
namespace {

class CoverSearch {
public:
    explicit CoverSearch(const CoverTerms& terms)
        : terms_(terms),
          bound_(terms.bound),
          whole_(terms.exact || (terms.positives.is_plain() && terms.negatives.is_plain())) {}

    Choice run(std::span<const TestedClause> pool) {
        std::vector<Option> options;
        for (const TestedClause& clause : pool) {
            const bool leaky = clause.leaks.any();
            if (!leaky || !terms_.exact) options.push_back({&clause, leaky});
            whole_ = whole_ && clause.price == std::floor(clause.price);
        }
        branch(std::move(options), terms_.positives.all(), Bits(terms_.negatives.size()), 0);
        return choice_;
    }

private:
    struct Option {
        const TestedClause* clause;
        bool leaky;
        /// Of the positives that are still open.
        double hits = 0;

        [[nodiscard]] double price() const { return clause->price / hits; }
    };

    void branch(std::vector<Option> options, const Bits& open, const Bits& leaked, double price) {
        const double misses = terms_.positives.of(open);
        const double leaks = terms_.exact ? 0 : terms_.negatives.of(leaked);
        const double spent = price + leaks;
        if ((misses == 0 || !terms_.exact) && spent + misses < bound_ - negligible / 2) {
            bound_ = spent + misses;
            choice_.hypothesis = {program(), misses, leaks};
        }
        if (misses == 0 || chosen_.size() == terms_.most_clauses) return;

        choice_.work += (options.size() + 4) * (8 + terms_.positives.size() / 128);
        for (Option& option : options) option.hits = terms_.positives.of(option.clause->hits, open);
        std::erase_if(options, [&](const Option& option) {
            return option.hits == 0 || (!terms_.exact && option.price() >= 1);
        });
        std::ranges::stable_sort(options, {}, &Option::price);

        // No positive can cost less than its share of the cheapest clause that entails it.
        Bits left = open;
        double least = spent;
        std::size_t dearest = 0;
        for (const Option& option : options) {
            const double weight = terms_.positives.of(option.clause->hits, left);
            if (weight == 0) continue;
            least += option.price() * weight;
            if (terms_.exact && option.clause->hits.count_in(left) == left.count())
                dearest = left.rows().front();
            left -= option.clause->hits;
        }
        if (terms_.exact && left.any()) return;
        least += terms_.positives.of(left);
        least = whole_ ? std::ceil(least - negligible) : least + negligible;
        if (least >= bound_) return;

        // An exact theory needs a clause for the dearest positive. Others try the best gain first.
        std::vector<std::pair<double, Option>> trials;
        for (const Option& option : options) {
            if (terms_.exact && !option.clause->hits.test(dearest)) continue;
            const double more =
                option.leaky ? terms_.negatives.of(option.clause->leaks - leaked) : 0;
            choice_.work += option.leaky ? 4 + terms_.negatives.size() / 256 : 0;
            const double gain = option.hits - option.clause->price - more;
            trials.emplace_back(terms_.exact ? option.price() : -gain, option);
        }
        std::ranges::stable_sort(trials, {}, [](const auto& trial) { return trial.first; });
        for (const auto& trial : trials) {
            if (least >= bound_) return;
            if (choice_.work > terms_.work && &trial != &trials.front()) {
                choice_.optimal = false;
                return;
            }
            const TestedClause& clause = *trial.second.clause;
            std::erase_if(options, [&](const Option& option) { return option.clause == &clause; });
            chosen_.push_back(&clause);
            branch(options, open - clause.hits, terms_.exact ? leaked : leaked | clause.leaks,
                   price + clause.price);
            chosen_.pop_back();
        }
    }

    /// The chosen clauses, and then their helpers.
    [[nodiscard]] std::vector<Term> program() const {
        std::vector<Term> clauses;
        for (const TestedClause* clause : chosen_) clauses.push_back(clause->clause);
        for (const TestedClause* clause : chosen_) {
            for (const Term helper : clause->helpers) {
                if (std::ranges::count(clauses, helper) == 0) clauses.push_back(helper);
            }
        }
        return clauses;
    }

    const CoverTerms& terms_;
    double bound_;
    /// Whether every cost is a whole number.
    bool whole_;
    std::vector<const TestedClause*> chosen_;
    Choice choice_;
};

}  // namespace

Choice choose_cover(std::span<const TestedClause> pool, const CoverTerms& terms) {
    return CoverSearch(terms).run(pool);
}

}  // namespace tacit::ilp
