#include "policy/counterexamples.hpp"

#include <tsl/robin_set.h>

#include <algorithm>
#include <cmath>

namespace tacit::policy {
namespace {

using ilp::Body;
using ilp::Sense;

constexpr std::size_t block_size = 1U << 16U;

/// More than enough for the next attempt to see a clause's fault.
constexpr std::size_t enough_a_clause = 2'000;

constexpr double most_checked = 1 << 20;

class Audit {
public:
    explicit Audit(Attempt& attempt)
        : attempt_(attempt),
          known_(attempt.table().points().begin(), attempt.table().points().end()) {}

    /// `faults` picks the counterexamples from the rows of a block that the clause covers.
    using Faults = std::function<ilp::Bits(RequestTable& block, ilp::Bits covered)>;

    /// Says whether the clause has none.
    bool check(const Body& body, Sense sense, const Faults& faults) {
        const std::size_t before = found_.size();
        std::vector<Point> points;
        const auto check_block = [&] {
            if (const auto& progress = attempt_.problem().options.progress)
                progress("checking rules");
            RequestTable block = attempt_.table().with_points(std::exchange(points, {}));
            const auto rows = faults(block, block.cover(body, sense, attempt_.table())).rows();
            const std::size_t stride = rows.size() / enough_a_clause + 1;
            for (std::size_t i = 0; i < rows.size(); i += stride) {
                found_.push_back(block.points()[rows[i]]);
                known_.insert(found_.back());
            }
        };
        const auto visit = [&](const Point& point) {
            if (!known_.contains(point)) points.push_back(point);
            if (points.size() == block_size) check_block();
            return found_.size() < before + enough_a_clause;
        };
        Region region = attempt_.table().bounds(body, sense);
        // Each request may have a context of its own, so a few must stand for them all.
        auto& contexts = region[context_axis];
        const double stride = std::ceil(size_of(region) / most_checked);
        if (!attempt_.problem().options.complete && stride > 1) {
            std::erase_if(contexts,
                          [&, at = 0.0](auto) mutable { return std::fmod(at++, stride) != 0; });
        }
        for_each_point(region, visit);
        check_block();
        return found_.size() == before;
    }

    std::vector<Point> take() { return std::move(found_); }

private:
    Attempt& attempt_;
    tsl::robin_set<Point, PointHash> known_;
    std::vector<Point> found_;
};

}  // namespace

Counterexamples counterexamples(const ilp::Theory& theory, Attempt& attempt) {
    const Problem& problem = attempt.problem();
    if (!attempt.is_sampled() || (!problem.options.complete && !problem.has_rules)) return {};
    std::vector<Body> exceptions;
    for (const ilp::Rule& rule : theory) {
        for (const Body& exception : rule.exceptions)
            exceptions.push_back(exception_body(rule, exception));
    }

    Audit audit(attempt);
    const Audit::Faults not_excepted = [&](RequestTable& block, ilp::Bits covered) {
        for (const Body& exception : exceptions)
            covered -= block.cover(exception, Sense::exception, attempt.table());
        return covered;
    };
    const Audit::Faults already_granted = [&](RequestTable& block, const ilp::Bits& covered) {
        return granted_already(block, covered, problem.knowledge);
    };
    ilp::Theory sound;
    for (const ilp::Rule& rule : theory) {
        bool passes =
            !problem.options.complete || audit.check(rule.body, Sense::rule, not_excepted);
        for (const Body& exception : rule.exceptions) {
            passes &= !problem.has_rules || audit.check(exception_body(rule, exception),
                                                        Sense::exception, already_granted);
        }
        if (passes) sound.push_back(rule);
    }
    return {audit.take(), sound};
}

}  // namespace tacit::policy
