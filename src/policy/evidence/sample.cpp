#include "policy/evidence/sample.hpp"

#include <tsl/robin_set.h>
#include <algorithm>

#include "policy/evidence/likely_requests.hpp"

namespace tacit::policy {
namespace {

/// Undecided requests to draw when there are more.
constexpr std::size_t sample_size = 1U << 16U;
/// Likely requests to draw.
constexpr std::size_t requests_drawn = 2048;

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
    const tsl::robin_set<Point, PointHash> taken(points.begin(), points.end());
    const RequestSpace& space = problem.language.space();
    const auto add = [&](const Point& choice) {
        const Point point = space.possible(choice);
        if (!taken.contains(point)) points.push_back(point);
        return true;
    };
    const Region whole = space.choices();
    if (size_of(whole) <= static_cast<double>(points.size() + 2 * sample_size)) {
        points.reserve(points.size() + static_cast<std::size_t>(size_of(whole)));
        for_each_point(whole, add);
    } else {
        std::ranges::for_each(sample_of(whole, sample_size, problem.options.seed), add);
        std::sort(points.begin() + fixed, points.end());
        points.erase(std::unique(points.begin() + fixed, points.end()), points.end());
    }
    return points;
}

/// Saturation finds no blanks, cuboids or tests of values.
void add_fitted_conditions(const Problem& problem, RequestTable& table) {
    for (std::size_t field = 0; field < field_count; ++field) {
        if (problem.space().has_blanks(field))
            std::ignore = table.condition({field, FieldTest::Kind::absent});
    }
    for (std::size_t candidate = 0; candidate < problem.cuboids.candidates().size(); ++candidate)
        std::ignore = table.inside(candidate);

    std::vector<Point> allowed;
    for (const Case& c : problem.cases) {
        if (c.wanted() == Effect::allow) allowed.push_back(c.point);
    }
    for (const auto& measure : problem.language.value_tests().measures()) {
        if (!problem.may_use(*measure)) continue;
        for (const ValueTest& test : measure->first_tests(allowed))
            std::ignore = table.condition(test, true);
    }
}

}  // namespace

Sample::Sample(const Problem& problem, Guide guide, std::span<const Point> counterexamples)
    : table(problem.language, problem.cuboids, rows_for(problem, guide, counterexamples)),
      in_force(granted_already(table, ilp::Bits::range(size(), 0, problem.has_rules() ? size() : 0),
                               problem.knowledge)),
      is_partial(guide != Guide::decisions ||
                 size_of(problem.space().choices()) > static_cast<double>(size())) {
    add_fitted_conditions(problem, table);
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
