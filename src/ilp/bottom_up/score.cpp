#include "ilp/bottom_up/score.hpp"

#include <cmath>

namespace tacit::ilp {
namespace {

double real(std::size_t count) {
    return static_cast<double>(count);
}

}  // namespace

double Score::data_bits(const Labels& labels, const Bits& granted) const {
    return data_bits(real(labels.positive.count()), real(granted.count_in(labels.positive)),
                     real(granted.count_in(labels.negative)),
                     real(granted.count_in(labels.unlabelled)));
}

double Score::data_bits(double examples, double positives, double negatives,
                        double unlabelled) const {
    const double errors = (examples - positives) * miss + negatives * leak;
    if (size_weight == 0 || positives == 0) return errors;
    const double others = negatives + unlabelled * unlabelled_weight;
    if (others == 0) return errors;
    // Stirling's approximation to the binomial.
    return errors + size_weight * (positives * std::log2(1 + others / positives) +
                                   others * std::log2(1 + positives / others));
}

Opening::Opening(const Score& score, const Labels& labels, Sense sense, const Bits& granted,
                 const Bits& open)
    : score_(score),
      labels_(&labels),
      sense_(sense),
      granted_(granted),
      open_rows_(open),
      open_{{labels.positive, open}, {labels.negative, open}, {labels.unlabelled, open}},
      examples_(real(labels.positive.count())),
      positives_(real(granted.count_in(labels.positive))),
      negatives_(real(granted.count_in(labels.negative))),
      unlabelled_(real(granted.count_in(labels.unlabelled))),
      data_bits_(score.data_bits(examples_, positives_, negatives_, unlabelled_)) {
    if (sense == Sense::exception) std::swap(open_.wanted, open_.unwanted);
    base_precision_ = precision(open_.tally());
}

Cover Opening::cover(const Body& body, const Conditions& conditions) const {
    if (body.empty()) return open_;
    Cover rows = open_ & conditions.cover(body.front(), sense_);
    for (const ConditionId id : std::span(body).subspan(1)) {
        rows = rows & conditions.cover(id, sense_);
    }
    return rows;
}

Tally Opening::tally(const Body& body, const Conditions& conditions) const {
    const auto rows = conditions.covers(body, sense_);
    return {open_.wanted.count_in_all(rows), open_.unwanted.count_in_all(rows),
            open_.unlabelled.count_in_all(rows)};
}

void Opening::count(std::size_t row, Tally& tally) const {
    if (!open_rows_.test(row)) return;
    const bool rule = sense_ == Sense::rule;
    if (labels_->positive.test(row)) ++(rule ? tally.wanted : tally.unwanted);
    if (labels_->negative.test(row)) ++(rule ? tally.unwanted : tally.wanted);
    if (labels_->unlabelled.test(row)) ++tally.unlabelled;
}

double Opening::gain(const Tally& covered, double bits) const {
    const double wanted = real(covered.wanted);
    const double unwanted = real(covered.unwanted);
    const double unlabelled = real(covered.unlabelled);
    const double after = sense_ == Sense::rule
                             ? score_.data_bits(examples_, positives_ + wanted,
                                                negatives_ + unwanted, unlabelled_ + unlabelled)
                             : score_.data_bits(examples_, positives_ - unwanted,
                                                negatives_ - wanted, unlabelled_ - unlabelled);
    return data_bits_ - after - score_.penalty * (score_.rule_bits + bits);
}

double Opening::gain(const Body& body, const Conditions& conditions) const {
    return gain(tally(body, conditions), conditions.bits(body));
}

Opening Opening::lenient() const {
    constexpr double share_left = 0.2;
    Opening lenient = *this;
    lenient.score_.leak = share_left * std::min(score_.leak, score_.miss);
    lenient.data_bits_ = lenient.score_.data_bits(examples_, positives_, negatives_, unlabelled_);
    return lenient;
}

Opening Opening::for_exceptions(const Bits& covered) const {
    // An exception could pick a sample's few unlabelled rows out by name, so it gains nothing by
    // them.
    const bool is_sampled = score_.unlabelled_weight > 1;
    return {score_, *labels_, Sense::exception, granted_ | covered,
            is_sampled ? covered - labels_->unlabelled : covered};
}

double Opening::best_gain(std::size_t wanted, double bits) const {
    return gain({wanted, 0, sense_ == Sense::rule ? 0 : open_.unlabelled.count()}, bits);
}

double Opening::precision(const Tally& covered) const {
    const double unlabelled =
        sense_ == Sense::rule ? real(covered.unlabelled) * score_.unlabelled_weight : 0;
    return real(covered.wanted) / (real(covered.wanted + covered.unwanted) + unlabelled + 1);
}

double Opening::promise(const Tally& covered) const {
    if (covered.wanted == 0) return 0;
    return real(covered.wanted) * std::log2(precision(covered) / base_precision_);
}

}  // namespace tacit::ilp
