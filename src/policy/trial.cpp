#include "policy/trial.hpp"

#include <tsl/robin_set.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "places/prices.hpp"

namespace tacit::policy {
namespace {

/// Undecided requests to draw when there are more.
constexpr std::size_t sample_size = 1U << 16U;

/// The cost of a wrong allow against a complete list, which no saving can repay.
constexpr double forbidden = 1e6;

/// The cases, the counterexamples, and then the other requests or a sample of them.
std::vector<Point> rows_for(const Problem& problem, std::span<const Point> counterexamples) {
    std::vector<Point> points;
    for (const Case& c : problem.cases) points.push_back(c.point);
    points.insert(points.end(), counterexamples.begin(), counterexamples.end());
    const auto fixed = std::ssize(points);
    tsl::robin_set<Point, PointHash> taken(points.begin(), points.end());
    const auto add = [&](const Point& point) {
        if (taken.insert(point).second) points.push_back(point);
        return true;
    };

    const Region whole = problem.language.space().whole();
    if (size_of(whole) <= static_cast<double>(points.size() + 2 * sample_size)) {
        for_each_point(whole, add);
        return points;
    }
    // Each axis is dealt out in shuffled rounds, so that every value has a row.
    std::mt19937_64 random(problem.options.seed);
    Region decks = whole;
    const std::size_t longest = std::ranges::max(whole, {}, &Region::value_type::size).size();
    for (std::size_t draw = 0; draw < std::max(sample_size, longest); ++draw) {
        Point point;
        for (std::size_t axis = 0; axis < axis_count; ++axis) {
            auto& deck = decks[axis];
            const std::size_t top = draw % deck.size();
            std::swap(deck[top], deck[top + random() % (deck.size() - top)]);
            point[axis] = deck[top];
        }
        add(point);
    }
    std::sort(points.begin() + fixed, points.end());
    return points;
}

/// The score with leaks all but forbidden, and unseen requests ever dearer.
std::vector<ilp::Score> stricter(const ilp::Score& score) {
    std::vector<ilp::Score> scores;
    if (score.size_weight == 0) return scores;
    for (const double size_weight : {1, 2, 4}) {
        scores.push_back(score);
        scores.back().leak *= 8;
        scores.back().size_weight = size_weight;
    }
    return scores;
}

}  // namespace

Trial::Trial(const Problem& problem, std::span<const Point> counterexamples)
    : problem_(problem),
      table_(problem.language, rows_for(problem, counterexamples)),
      caution_(table_, labels_, problem.options.complete) {
    const auto points = table_.points();
    labels_ = {ilp::Bits(points.size()), ilp::Bits(points.size()), ilp::Bits(points.size())};
    const auto asked = ilp::Bits::range(points.size(), 0, problem.has_rules ? points.size() : 0);
    untouchable_ = granted_already(table_, asked, problem.knowledge);
    for (std::size_t row = 0; row < problem.cases.size(); ++row) {
        const Case& c = problem.cases[row];
        if (!c.is_settled())
            (c.wanted() == Effect::allow ? labels_.positive : labels_.negative).set(row);
    }
    const auto undecided = ilp::Bits::range(points.size(), problem.cases.size(), points.size());
    if (problem.options.complete) {
        labels_.negative |= undecided;
    } else {
        labels_.unlabelled = undecided - untouchable_;
    }
}

bool Trial::is_sampled() const {
    return size_of(problem_.language.space().whole()) > static_cast<double>(table_.points().size());
}

ilp::Score Trial::score() const {
    const double requests = size_of(problem_.language.space().whole());
    // An exception costs what it would to write the request out as a rule.
    const double miss = rule_bits + std::log2(requests);
    if (problem_.options.complete) {
        return {.miss = 4 * miss, .leak = forbidden, .rule_bits = 4 * rule_bits};
    }
    const auto decided = static_cast<double>(problem_.cases.size());
    const auto drawn = static_cast<double>(table_.points().size()) - decided;
    return {.miss = miss,
            .leak = miss * problem_.options.leak_cost,
            .penalty = problem_.language.cuboids().noise_penalty(),
            .rule_bits = rule_bits,
            .size_weight = 1,
            .unlabelled_weight = is_sampled() ? (requests - decided) / drawn : 1};
}

ilp::Theory Trial::search() {
    const ilp::Limits limits{.body_length = 16,
                             .rules = problem_.options.max_rules.value_or(ilp::Limits::none),
                             .exceptions = problem_.language.has_exceptions()};
    ilp::Explorer explorer(problem_.language.modes(), conditions(), limits);
    const ilp::Bias bias{.start = [&](std::size_t row) { return caution_.start(row); },
                         .admit = [&](const ilp::Body& body) { return caution_.admit(body); },
                         .untouchable = untouchable_};
    const auto noise_penalty = [&](std::size_t errors) {
        if (problem_.options.complete) return 1.0;
        return places::Prices::noise_penalty(static_cast<double>(errors),
                                             static_cast<double>(problem_.cases.size()));
    };
    return ilp::learn_theory({
        .conditions = conditions(),
        .explorer = &explorer,
        .labels = labels_,
        .score = score(),
        .starts = stricter(score()),
        .noise_penalty = noise_penalty,
        .limits = limits,
        .bias = bias,
        .seed = problem_.options.seed,
        .progress = problem_.options.progress,
    });
}

ilp::Bits granted_already(const RequestTable& table, const ilp::Bits& rows, Knowledge& knowledge) {
    const std::vector<std::size_t> asked = rows.rows();
    std::vector<Request> requests;
    requests.reserve(asked.size());
    for (const std::size_t row : asked) {
        requests.push_back(table.language().space().request_at(table.points()[row]));
    }
    const std::vector<bool> answers = knowledge.may_grant(requests);
    ilp::Bits granted(table.points().size());
    for (std::size_t i = 0; i < asked.size(); ++i) {
        if (answers[i]) granted.set(asked[i]);
    }
    return granted;
}

}  // namespace tacit::policy
