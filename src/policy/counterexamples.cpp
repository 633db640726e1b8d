#include "policy/counterexamples.hpp"

#include <tsl/robin_set.h>

#include <algorithm>

namespace tacit::policy {
namespace {

using ilp::Body;
using ilp::Sense;

constexpr std::size_t block_size = 1U << 16U;

/// More than enough for the next trial to see a clause's fault.
constexpr std::size_t enough_a_clause = 2'000;

class Audit {
public:
    explicit Audit(Trial& trial)
        : trial_(trial), known_(trial.table().points().begin(), trial.table().points().end()) {}

    /// `faults` picks the counterexamples from the rows of a block that the clause covers.
    using Faults = std::function<ilp::Bits(RequestTable& block, ilp::Bits covered)>;

    void check(const Body& body, Sense sense, const Faults& faults) {
        const std::size_t enough = found_.size() + enough_a_clause;
        std::vector<Point> points;
        const auto check_block = [&] {
            if (const auto& progress = trial_.problem().options.progress)
                progress("checking rules");
            RequestTable block(trial_.problem().language, std::exchange(points, {}));
            const auto rows = faults(block, cover(block, body, sense)).rows();
            const std::size_t stride = rows.size() / enough_a_clause + 1;
            for (std::size_t i = 0; i < rows.size(); i += stride) {
                found_.push_back(block.points()[rows[i]]);
                known_.insert(found_.back());
            }
        };
        for_each_point(trial_.table().bounds(body, sense), [&](const Point& point) {
            if (!known_.contains(point)) points.push_back(point);
            if (points.size() == block_size) check_block();
            return found_.size() < enough;
        });
        check_block();
    }

    /// A body that is unprovable on the block is taken to hold there.
    ilp::Bits cover(RequestTable& block, const Body& body, Sense sense) {
        const auto adopted = block.conditions().adopt(body, trial_.conditions());
        return block.conditions().cover(adopted.value_or(Body{}), sense);
    }

    std::vector<Point> take() { return std::move(found_); }

private:
    Trial& trial_;
    tsl::robin_set<Point, PointHash> known_;
    std::vector<Point> found_;
};

}  // namespace

std::vector<Point> counterexamples(const ilp::Theory& theory, Trial& trial) {
    const Problem& problem = trial.problem();
    if (!trial.is_sampled() || (!problem.options.complete && !problem.has_rules)) return {};
    std::vector<Body> exceptions;
    for (const ilp::Rule& rule : theory) {
        for (const Body& exception : rule.exceptions)
            exceptions.push_back(exception_body(rule, exception));
    }

    Audit audit(trial);
    const Audit::Faults not_excepted = [&](RequestTable& block, ilp::Bits covered) {
        for (const Body& exception : exceptions)
            covered -= audit.cover(block, exception, Sense::exception);
        return covered;
    };
    const Audit::Faults already_granted = [&](RequestTable& block, const ilp::Bits& covered) {
        return granted_already(block, covered, problem.knowledge);
    };
    if (problem.options.complete) {
        for (const ilp::Rule& rule : theory) audit.check(rule.body, Sense::rule, not_excepted);
    }
    if (problem.has_rules) {
        for (const Body& exception : exceptions)
            audit.check(exception, Sense::exception, already_granted);
    }
    return audit.take();
}

}  // namespace tacit::policy
