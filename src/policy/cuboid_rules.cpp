#include "policy/cuboid_rules.hpp"

#include <algorithm>

#include "policy/cuboid_caution.hpp"

namespace tacit::policy {
namespace {

using ilp::Body;
using ilp::Theory;

double description_length(const Theory& theory, Attempt& attempt) {
    const ilp::TheoryScorer scorer(attempt.conditions(), attempt.labels(), attempt.score());
    ilp::Draft draft;
    for (const ilp::Rule& rule : theory) draft.push_back(scorer.entry(rule));
    return scorer.cost(draft);
}

/// Gives the rule each of the holes that saves more than it refuses. A hole has paid for itself
/// when it was drawn, so its length is not counted again.
void carve(Theory& theory, std::size_t index, const places::Rules& drawn, Attempt& attempt) {
    if (!attempt.table().language().has_exceptions()) return;
    const ilp::Labels& labels = attempt.labels();
    for (const places::Rule& hole : drawn) {
        if (hole.allows) continue;
        const Body exception = within({}, hole.cuboid, attempt.table());
        const ilp::Bits denied = attempt.conditions().cover(
            exception_body(theory[index], exception), ilp::Sense::exception);
        const ilp::Bits taken = denied & granted_by(theory, attempt.conditions());
        const auto cost = [&](const ilp::Bits& rows, double each) {
            return static_cast<double>(taken.count_in(rows)) * each;
        };
        if (!denied.intersects(attempt.untouchable()) &&
            cost(labels.negative, attempt.score().leak) >
                cost(labels.positive, attempt.score().miss))
            theory[index].exceptions.push_back(exception);
    }
}

}  // namespace

void add_drawn_rules(Theory& theory, Attempt& attempt) {
    for (const places::Rules& drawn : attempt.table().cuboids().drawn()) {
        for (const places::Rule& rule : drawn) {
            if (!rule.allows) continue;
            const auto body = attempt.caution().admit(within({}, rule.cuboid, attempt.table()));
            if (!body) continue;
            const std::size_t index =
                std::ranges::find(theory, *body, &ilp::Rule::body) - theory.begin();
            if (index < theory.size()) {
                carve(theory, index, drawn, attempt);
                continue;
            }
            Theory longer = theory;
            longer.push_back({*body});
            carve(longer, index, drawn, attempt);
            if (description_length(longer, attempt) <
                description_length(theory, attempt) - ilp::negligible)
                theory = std::move(longer);
        }
    }
}

}  // namespace tacit::policy
