#include "policy/attempt.hpp"

#include <tsl/robin_set.h>

#include <algorithm>
#include <cmath>

#include "places/prices.hpp"
#include "policy/likely_requests.hpp"
#include "policy/refinement.hpp"

namespace tacit::policy {
namespace {

/// Undecided requests to draw when there are more.
constexpr std::size_t sample_size = 1U << 16U;

/// Likely requests to draw.
constexpr std::size_t requests_drawn = 2048;

/// A first draft is made at this leak cost, so that its rules are too narrow rather than too wide.
constexpr double strict_leak_cost = 8;

/// The cost of a wrong allow against a complete list, which no saving can repay.
constexpr double forbidden = 1e6;

/// The cases, the counterexamples, and then the other requests or a sample of them.
std::vector<Point> rows_for(const Problem& problem, Guide guide,
                            std::span<const Point> counterexamples) {
    std::vector<Point> points = points_of(problem.cases);
    if (guide == Guide::regression) {
        std::ranges::copy(likely_requests(problem, requests_drawn), back_inserter(points));
        return points;
    }
    points.insert(points.end(), counterexamples.begin(), counterexamples.end());
    if (guide == Guide::routines) return points;
    const auto fixed = std::ssize(points);
    tsl::robin_set<Point, PointHash> taken(points.begin(), points.end());
    const RequestSpace& space = problem.language.space();
    const auto add = [&](const Point& choice) {
        const Point point = space.possible(choice);
        if (taken.insert(point).second) points.push_back(point);
        return true;
    };
    const Region whole = space.choices();
    if (size_of(whole) <= static_cast<double>(points.size() + 2 * sample_size)) {
        for_each_point(whole, add);
    } else {
        std::ranges::for_each(sample_of(whole, sample_size, problem.options.seed), add);
        std::sort(points.begin() + fixed, points.end());
    }
    return points;
}

}  // namespace

Attempt::Attempt(const Problem& problem, Guide guide, std::span<const Point> counterexamples)
    : problem_(problem),
      guide_(guide),
      table_(problem.language, problem.cuboids, rows_for(problem, guide, counterexamples)),
      task_{.conditions = table_.conditions(),
            .explorer = &explorer_,
            .limits = {.body_length = 16,
                       .rules = problem.options.max_rules.value_or(ilp::Limits::none),
                       .patience = guide == Guide::regression ? 8U : 64U},
            .bias = {.start = [this](std::size_t row) { return caution_.start(row); },
                     .admit = [this](const ilp::Body& body) { return caution_.admit(body); },
                     .refine =
                         [this](const ilp::Body& body, const ilp::Opening& opening) {
                             return reselections(body, opening, table_, caution_);
                         }},
            .seed = problem.options.seed,
            .progress = problem.options.progress,
            .out_of_time = [&problem] { return problem.deadline.has_passed(); }},
      caution_(problem, table_, task_.labels),
      explorer_(problem.language.modes(), table_.conditions(), task_.limits) {
    // Saturation finds no blanks, cuboids or tests of values.
    for (std::size_t field = 0; field < field_count; ++field) {
        if (problem.language.space().has_blanks(field) && problem.language.has_absent())
            std::ignore = table_.condition({field, FieldTest::Kind::absent});
    }
    for (std::size_t candidate = 0; candidate < problem.cuboids.candidates().size(); ++candidate)
        std::ignore = table_.inside(candidate);
    const std::size_t rows = table_.points().size();
    task_.bias.untouchable = granted_already(
        table_, ilp::Bits::range(rows, 0, problem.has_rules ? rows : 0), problem.knowledge);
    if (guide == Guide::decisions) add_value_tests();
    label_cases();
    label_others();
    selector_.emplace(task_, ilp::TheoryScorer(conditions(), labels(), score_), task_.limits);
}

void Attempt::add_value_tests() {
    std::vector<Point> allowed;
    for (const Case& c : problem_.cases) {
        if (c.wanted() == Effect::allow) allowed.push_back(c.point);
    }
    for (const auto& measure : problem_.language.value_tests().measures()) {
        if (!caution_.may_use(*measure)) continue;
        for (const ValueTest& test : measure->first_tests(allowed))
            std::ignore = table_.condition(test, true);
    }
}

void Attempt::label_cases() {
    const std::size_t rows = table_.points().size();
    ilp::Labels& labels = task_.labels;
    labels = {ilp::Bits(rows), ilp::Bits(rows), ilp::Bits(rows)};
    for (std::size_t row = 0; row < problem_.cases.size(); ++row) {
        const Case& c = problem_.cases[row];
        if (!c.is_settled())
            (c.wanted() == Effect::allow ? labels.positive : labels.negative).set(row);
    }
    // Until there are rules to measure it by, one denial in twenty is taken for a slip.
    const auto allows = static_cast<double>(labels.positive.count());
    counts_ = {size_of(problem_.language.space().choices()), allows, allows,
               std::min(allows, static_cast<double>(labels.negative.count())) / 20};
}

void Attempt::label_others() {
    const std::size_t rows = table_.points().size();
    ilp::Labels& labels = task_.labels;
    const auto undecided = ilp::Bits::range(rows, problem_.cases.size(), rows);
    if (guide_ == Guide::regression) {
        const ilp::Opening all({}, labels, ilp::Sense::rule, ilp::Bits(rows),
                               labels.positive | labels.negative);
        for (std::size_t row = 0; row < problem_.cases.size(); ++row) explorer_.explore(row, all);
        guesses_.emplace(problem_, table_);
    } else if (problem_.options.complete) {
        labels.negative |= undecided;
    } else if (!problem_.options.representative) {
        labels.unlabelled = undecided - untouchable();
    }
}

void Attempt::aim_to_allow(double threshold) {
    const std::vector<Term> vouched = guesses().vouched_subjects();
    caution_.trust_guesses(problem_.options.crowd ? std::optional(vouched) : std::nullopt);
    aim(guesses().labelled(threshold, vouched), untouchable());
}

void Attempt::aim_to_ask(double threshold, const ilp::Bits& allowed) {
    const auto known = problem_.language.space().values(subject_field);
    std::vector subjects(known.begin(), known.end());
    std::ranges::sort(subjects);
    caution_.trust_guesses(subjects);
    aim(guesses().labelled(threshold, subjects), allowed);
}

void Attempt::aim(const Guesses::Labelled& guessed, const ilp::Bits& taken) {
    label_cases();
    task_.labels.positive = (task_.labels.positive | guessed.labels.positive) - taken;
    task_.labels.negative = (task_.labels.negative | guessed.labels.negative) - taken;
    miss_ = guessed.miss;
    leak_ = guessed.leak;
    selector_.emplace(task_, ilp::TheoryScorer(conditions(), labels(), score_), task_.limits);
}

bool Attempt::is_sampled() const {
    return guide_ != Guide::decisions || size_of(problem_.language.space().choices()) >
                                             static_cast<double>(table_.points().size());
}

ilp::Score Attempt::score_at(const Prices& prices) const {
    if (problem_.options.complete) {
        // An allow costs what it would to write it out as a rule.
        return {.miss = rule_bits + std::log2(counts_.requests),
                .leak = forbidden,
                .rule_bits = rule_bits};
    }
    if (guesses_) {
        // The model has smoothed the answers already, so a rule pays only for being read.
        ilp::Score score = policy_score({}, prices);
        score.leak = score.miss * leak_;
        score.miss *= miss_;
        return score;
    }
    ilp::Score score = policy_score(counts_, prices, problem_.options.leak_cost);
    const auto decided = static_cast<double>(problem_.cases.size());
    const auto drawn = static_cast<double>(table_.points().size()) - decided;
    score.unlabelled_weight = is_sampled() ? (counts_.requests - decided) / drawn : 1;
    return score;
}

void Attempt::improve() {
    selector_->resume(selector_->draft(), score_, false);
    selector_->improve();
    if (guesses_ || !problem_.language.has_exceptions()) return;
    selector_->resume(selector_->draft(), score_, true);
    selector_->improve();
    selector_->resume(selector_->draft(), score_, false);
    selector_->carve_each();
}

ilp::Theory Attempt::search(const Prices& prices) {
    if (selector_->draft().empty() && !guesses_ && !problem_.options.complete) {
        ilp::Score strict = score_at(prices);
        strict.leak *= std::max(1.0, strict_leak_cost / problem_.options.leak_cost);
        selector_->resume({}, strict, false);
        selector_->improve();
    }
    constexpr double settled = 0.8;
    for (bool is_first = true;; is_first = false) {
        score_ = score_at(prices);
        improve();
        const ilp::Bits granted = granted_by(theory_of(selector_->draft()), conditions());
        counts_.leaks = static_cast<double>(granted.count_in(labels().negative));
        counts_.granted = counts_.leaks + static_cast<double>(granted.count_in(labels().positive));
        // Once the first guess is put right, errors only get dearer, so that the search ends.
        const double change = score_at(prices).leak / score_.leak;
        if (change * settled < 1 && (change > settled || !is_first)) break;
    }
    return theory_of(selector_->draft());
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
