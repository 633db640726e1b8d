#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/learning/rounds_report.hpp"

namespace tacit::cli {
namespace {

/// The plotting area, in pixels. The legend lies to its right.
constexpr double left = 64;
constexpr double right = 600;
constexpr double top = 48;
constexpr double bottom = 388;

struct Pen {
    std::string_view colour;
    std::string_view dashes;
};

/// Okabe and Ito's colours, which colour-blind readers can tell apart; the dashes survive a
/// printer.
constexpr std::array<Pen, 6> pens{{{"#000000", "none"},
                                   {"#d55e00", "8 4"},
                                   {"#e69f00", "2 3"},
                                   {"#0072b2", "8 3 2 3"},
                                   {"#56b4e9", "4 3"},
                                   {"#009e73", "none"}}};

std::string label(double x, double y, std::string_view anchor, std::string_view text) {
    return fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}'>{}</text>\n", x, y, anchor,
                       text);
}

std::string line(std::string_view points, Pen pen, double width) {
    return fmt::format(
        "<polyline points='{}' fill='none' stroke='{}' stroke-dasharray='{}' stroke-width='{}'/>\n",
        points, pen.colour, pen.dashes, width);
}

std::string level(double from, double to, double y) {
    return fmt::format("{0:.1f},{2:.1f} {1:.1f},{2:.1f}", from, to, y);
}

class Chart {
public:
    explicit Chart(std::span<const Experiment> experiments)
        : rounds_(experiments.front().rounds()) {
        for (const Experiment& experiment : experiments) {
            for (std::size_t round = 0; round < rounds_; ++round) {
                const double accuracy = experiment.mean(round, &places::Round::accuracy);
                lowest_ = std::min(lowest_, static_cast<int>(accuracy * 10) * 10);
            }
        }
    }

    [[nodiscard]] std::string axes() const {
        std::string svg;
        for (int percent = lowest_; percent <= 100; percent += lowest_ >= 60 ? 5 : 10) {
            const double accuracy = percent / 100.0;
            svg += line(level(left, right, y(accuracy)),
                        {percent == lowest_ ? "#444" : "#ddd", "none"}, 1);
            svg += label(left - 8, y(accuracy) + 4, "end", fmt::format("{:.2f}", accuracy));
        }
        const std::size_t step = rounds_ <= 12 ? 1 : 5 * ((rounds_ + 39) / 40);
        for (std::size_t round = 1; round <= rounds_; ++round) {
            if (round == 1 || round % step == 0)
                svg += label(x(round - 1), bottom + 20, "middle", fmt::to_string(round));
        }
        return svg + label((left + right) / 2, bottom + 42, "middle", "Round") +
               "<g transform='rotate(-90)'>\n" +
               label(-(top + bottom) / 2, 18, "middle", "Accuracy") + "</g>\n";
    }

    [[nodiscard]] std::string curve(const Experiment& experiment, Pen pen) const {
        std::string points;
        double height = 0;
        for (std::size_t round = 0; round < rounds_; ++round) {
            height = y(experiment.mean(round, &places::Round::accuracy));
            points += fmt::format("{:.1f},{:.1f} ", x(round), height);
        }
        return line(points, pen, 2) +
               fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='3' fill='{}'/>\n", x(rounds_ - 1),
                           height, pen.colour);
    }

private:
    [[nodiscard]] double x(std::size_t round) const {
        return std::lerp(
            left, right,
            static_cast<double>(round) / std::max(1.0, static_cast<double>(rounds_ - 1)));
    }

    [[nodiscard]] double y(double accuracy) const {
        return std::lerp(bottom, top, (100 * accuracy - lowest_) / (100 - lowest_));
    }

    std::size_t rounds_;
    /// The foot of the accuracy axis, in per cent.
    int lowest_ = 90;
};

}  // namespace

std::string rounds_plot(std::span<const Experiment> experiments) {
    const Chart chart(experiments);
    const std::size_t subjects = experiments.front().subjects.size();
    const std::string title = fmt::format("Accuracy on the test decisions, mean of {} subject{}",
                                          subjects, subjects == 1 ? "" : "s");
    std::string svg = fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='920' height='444' viewBox='0 0 920 444' "
        "font-family='sans-serif' font-size='13'>\n<title>{}</title>\n"
        "<rect width='920' height='444' fill='white'/>\n{}{}",
        title, label(left, 26, "start", title), chart.axes());
    for (std::size_t i = 0; i < experiments.size(); ++i) {
        const Experiment& experiment = experiments[i];
        const Pen pen = pens[i % pens.size()];
        const double row = top + 24 * static_cast<double>(i);
        const double last = experiment.mean(experiment.rounds() - 1, &places::Round::accuracy);
        svg += chart.curve(experiment, pen) + line(level(right + 20, right + 50, row), pen, 2) +
               label(right + 58, row + 4, "start",
                     fmt::format("{:.3f} {}", last, experiment.strategy));
    }
    return svg + "</svg>\n";
}

}  // namespace tacit::cli
