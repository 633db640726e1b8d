#include "ilp/ledger.hpp"

#include <algorithm>

namespace tacit::ilp {

Draft with(Draft draft, std::shared_ptr<const Entry> added) {
    draft.push_back(std::move(added));
    return draft;
}

Draft without(Draft draft, const std::shared_ptr<const Entry>& removed) {
    std::erase(draft, removed);
    return draft;
}

std::size_t clause_count(const Draft& draft) {
    std::size_t count = 0;
    for (const auto& entry : draft) count += 1 + entry->rule.exceptions.size();
    return count;
}

Ledger::Ledger(const Conditions& conditions, const Labels& labels, const Score& score)
    : conditions_(&conditions),
      labels_(&labels),
      score_(score),
      granted_(conditions.examples().size()),
      scope_(conditions.cover(Body{}, Sense::rule)) {}

Ledger Ledger::for_exceptions(const Body& rule, const Draft& draft) const {
    Ledger ledger = *this;
    ledger.sense_ = Sense::exception;
    ledger.score_.rule_bits += conditions_->bits(rule);  // An exception repeats its rule.
    ledger.granted_ = granted(reach(draft));
    ledger.scope_ = conditions_->cover(rule, Sense::exception);
    return ledger;
}

Ledger Ledger::scored_by(const Score& score) const {
    Ledger ledger = *this;
    ledger.score_ = score;
    return ledger;
}

Bits Ledger::cover(const Body& body) const {
    return conditions_->cover(body, sense_) & scope_;
}

std::shared_ptr<const Entry> Ledger::entry(Rule rule) const {
    Entry made{.covered = cover(rule.body),
               .excepted = Bits(conditions_->examples().size()),
               .bits = score_.rule_bits + conditions_->bits(rule.body)};
    for (const Body& exception : rule.exceptions) {
        const Body whole = exception_body(rule, exception);
        made.excepted |= conditions_->cover(whole, Sense::exception);
        made.bits += score_.rule_bits + conditions_->bits(whole);
    }
    made.rule = std::move(rule);
    return std::make_shared<const Entry>(std::move(made));
}

Ledger::Reach Ledger::reach(const Draft& draft) const {
    const std::size_t rows = conditions_->examples().size();
    Reach reach{Bits(rows), Bits(rows)};
    for (const auto& entry : draft) {
        reach.covered |= entry->covered;
        if (!entry->rule.exceptions.empty()) reach.excepted |= entry->excepted;
    }
    return reach;
}

Bits Ledger::granted(const Reach& reach) const {
    return sense_ == Sense::rule ? reach.covered - reach.excepted : granted_ - reach.covered;
}

double Ledger::cost(const Draft& draft) const {
    double bits = 0;
    for (const auto& entry : draft) bits += entry->bits;
    return score_.penalty * bits + score_.data_bits(*labels_, granted(reach(draft)));
}

std::size_t Ledger::errors(const Draft& draft) const {
    const Bits rows = granted(reach(draft));
    return scope_.count_in((rows & labels_->negative) | (labels_->positive - rows));
}

Opening Ledger::opening(const Draft& draft) const {
    const Reach all = reach(draft);
    const Bits open = scope_ - all.covered - all.excepted;
    return {score_, *labels_, sense_, granted(all), sense_ == Sense::rule ? open : open & granted_};
}

Draft Ledger::pruned(Draft draft, const Draft& kept) const {
    while (true) {
        // What several entries reach stays reached when one goes.
        Reach once = reach({});
        Reach twice = once;
        for (const auto& entry : draft) {
            twice.covered |= once.covered & entry->covered;
            twice.excepted |= once.excepted & entry->excepted;
            once.covered |= entry->covered;
            once.excepted |= entry->excepted;
        }
        const double data_bits = score_.data_bits(*labels_, granted(once));
        double most_saved = 0;
        auto worst = draft.end();
        for (auto entry = draft.begin(); entry != draft.end(); ++entry) {
            if (std::ranges::count(kept, *entry) > 0) continue;
            const Reach rest{(once.covered - (*entry)->covered) | twice.covered,
                             (once.excepted - (*entry)->excepted) | twice.excepted};
            const double saved = score_.penalty * (*entry)->bits + data_bits -
                                 score_.data_bits(*labels_, granted(rest));
            if (saved > most_saved) std::tie(most_saved, worst) = std::pair(saved, entry);
        }
        if (worst == draft.end()) return draft;
        draft.erase(worst);
    }
}

}  // namespace tacit::ilp
