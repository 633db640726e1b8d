#pragma once

#include "places/method.hpp"

namespace tacit::places {

/// A model that takes in labels a batch at a time, and changes as its strategy lets it.
class Learner {
public:
    Learner(Space space, Method method);

    /// Adds a batch to the labels so far, and takes one step.
    void learn(std::span<const Label> batch);

    [[nodiscard]] const Rules& rules() const { return rules_; }
    /// For `one-rule-edit`, the rules as components.
    [[nodiscard]] const mixture::Classifier& classifier() const { return classifier_; }
    /// What the classifier, or for `one-rule-edit` the rules, would decide.
    [[nodiscard]] std::vector<bool> decide(std::span<const Fix> fixes) const;

private:
    Space space_;
    Method method_;
    mixture::Random random_;
    mixture::Points unlabelled_;
    std::vector<Label> labels_;
    mixture::Labelled points_{Space::dimensions};
    mixture::Classifier classifier_;
    Rules rules_;
};

/// The `round`th of `rounds` consecutive parts, from zero, whose sizes differ by one at most.
[[nodiscard]] std::span<const Label> batch(std::span<const Label> labels, std::size_t round,
                                           std::size_t rounds);

/// How a model stood after a round.
struct Round {
    /// On the test labels: of the model's decisions, and of its rules'.
    double accuracy;
    double rule_accuracy;
    /// The symmetrised divergence from the last round's mixtures, summed over the classes that had
    /// one then and have one now.
    double divergence;
    /// The share of the test labels on which the decision changed.
    double flips;
    std::size_t rules;
};

/// The paper's experiment on one subject. `train` is in order of time, and `test` is not empty.
[[nodiscard]] std::vector<Round> play_rounds(std::span<const Label> train,
                                             std::span<const Label> test, const Method& method);

}  // namespace tacit::places
