#pragma once

#include <span>
#include <string>
#include <vector>

#include "places/rounds.hpp"

namespace tacit::cli {

/// The experiment under one strategy.
struct Experiment {
    std::string strategy;
    /// For each subject, each round. There is at least one of each.
    std::vector<std::vector<places::Round>> subjects;

    [[nodiscard]] std::size_t rounds() const { return subjects.front().size(); }

    /// The mean over the subjects in one round, from zero.
    template <typename Figure>
    [[nodiscard]] double mean(std::size_t round, Figure places::Round::*figure) const {
        double total = 0;
        for (const auto& subject : subjects) total += static_cast<double>(subject[round].*figure);
        return total / static_cast<double>(subjects.size());
    }
};

/// A row for each subject and round. With several experiments, a last column names the strategy.
[[nodiscard]] std::string rounds_csv(std::span<const Experiment> experiments,
                                     std::span<const std::string> subjects);
[[nodiscard]] std::string rounds_json(std::span<const Experiment> experiments,
                                      std::span<const std::string> subjects);

/// The paper's Table 1, with how each strategy ended.
[[nodiscard]] std::string rounds_summary(std::span<const Experiment> experiments);

/// The paper's Figure 2, as SVG: mean accuracy by round.
[[nodiscard]] std::string rounds_plot(std::span<const Experiment> experiments);

}  // namespace tacit::cli
