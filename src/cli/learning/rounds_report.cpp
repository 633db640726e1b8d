#include "cli/learning/rounds_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "cli/json.hpp"
#include "readers/tables/csv.hpp"

namespace tacit::cli {
namespace {

using places::Round;

constexpr std::array<std::string_view, 8> columns{"subject", "round", "accuracy", "rule_accuracy",
                                                  "kl",      "flips", "rules",    "strategy"};
using Row = std::array<std::string, columns.size()>;

void for_each_row(std::span<const Experiment> experiments, std::span<const std::string> subjects,
                  const std::function<void(Row)>& visit) {
    const auto figure = [](double value) { return fmt::format("{:.4f}", value); };
    for (const Experiment& experiment : experiments) {
        for (std::size_t subject = 0; subject < subjects.size(); ++subject) {
            std::size_t number = 0;
            for (const Round& round : experiment.subjects[subject]) {
                visit({subjects[subject], fmt::to_string(++number), figure(round.accuracy),
                       figure(round.rule_accuracy), figure(round.divergence), figure(round.flips),
                       fmt::to_string(round.rules), experiment.strategy});
            }
        }
    }
}

/// The mean, standard deviation and median of the divergences that are not zero.
std::string divergence_cells(const Experiment& experiment) {
    std::vector<double> changes;
    for (const auto& subject : experiment.subjects) {
        for (const Round& round : subject) {
            if (round.divergence > 0) changes.push_back(round.divergence);
        }
    }
    if (changes.empty()) return fmt::format("{0:>10}{0:>10}{0:>10}", "-");
    std::ranges::sort(changes);
    const auto count = static_cast<double>(changes.size());
    double mean = 0;
    double variance = 0;
    for (const double change : changes) mean += change / count;
    for (const double change : changes) variance += std::pow(change - mean, 2) / count;
    const double median = (changes[(changes.size() - 1) / 2] + changes[changes.size() / 2]) / 2;
    return fmt::format("{:>10.3g}{:>10.3g}{:>10.3g}", mean, std::sqrt(variance), median);
}

double mean_flips(const Experiment& experiment) {
    double mean = 0;
    for (std::size_t round = 1; round < experiment.rounds(); ++round) {
        mean +=
            experiment.mean(round, &Round::flips) / static_cast<double>(experiment.rounds() - 1);
    }
    return mean;
}

}  // namespace

std::string rounds_csv(std::span<const Experiment> experiments,
                       std::span<const std::string> subjects) {
    const std::size_t width = columns.size() - (experiments.size() == 1 ? 1 : 0);
    std::string csv;
    readers::append_row(csv, std::span(columns).first(width));
    for_each_row(experiments, subjects, [&](const Row& row) {
        readers::append_row(csv, std::vector<std::string_view>(row.data(), row.data() + width));
    });
    return csv;
}

std::string rounds_json(std::span<const Experiment> experiments,
                        std::span<const std::string> subjects) {
    Document objects = Document::array();
    for_each_row(experiments, subjects, [&](const Row& row) {
        Document& object = objects.emplace_back();
        for (std::size_t i = 0; i < row.size(); ++i) {
            const bool is_text = i == 0 || i + 1 == row.size();
            object[columns[i]] = is_text ? Document(row[i]) : Document::parse(row[i]);
        }
    });
    return printed(objects);
}

std::string rounds_summary(std::span<const Experiment> experiments) {
    std::string text =
        fmt::format("{:27}{:^39}{:>24}\n", "", "change a round", "after the last round");
    text += fmt::format("{:27}{:>10}{:>10}{:>10}{:>8}{:>10}{:>10}{:>7}\n", "strategy", "mean KL",
                        "std dev", "median", "flips", "accuracy", "of rules", "rules");
    for (const Experiment& experiment : experiments) {
        const std::size_t last = experiment.rounds() - 1;
        text += fmt::format("{:27}{}{:>7.1f}%{:>10.3f}{:>10.3f}{:>7.1f}\n", experiment.strategy,
                            divergence_cells(experiment), 100 * mean_flips(experiment),
                            experiment.mean(last, &Round::accuracy),
                            experiment.mean(last, &Round::rule_accuracy),
                            experiment.mean(last, &Round::rules));
    }
    return text;
}

}  // namespace tacit::cli
