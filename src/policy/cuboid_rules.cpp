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

void keep_if_shorter(Theory& theory, Theory other, Attempt& attempt) {
    if (description_length(other, attempt) <
        description_length(theory, attempt) - ilp::negligible) {
        theory = std::move(other);
    }
}

/// The theory with a rule for `body`, carved by those of the holes among `drawn` that pay.
Theory with_rule(Theory theory, const Body& body, const places::Rules& drawn, Attempt& attempt) {
    const std::size_t index = std::ranges::find(theory, body, &ilp::Rule::body) - theory.begin();
    if (index == theory.size()) theory.push_back({body});
    if (!attempt.table().language().has_exceptions()) return theory;
    for (const places::Rule& hole : drawn) {
        if (hole.allows) continue;
        const Body exception = within({}, hole.cuboid, attempt.table());
        const ilp::Bits denied = attempt.conditions().cover(
            exception_body(theory[index], exception), ilp::Sense::exception);
        if (denied.intersects(attempt.untouchable())) continue;
        Theory carved = theory;
        carved[index].exceptions.push_back(exception);
        keep_if_shorter(theory, std::move(carved), attempt);
    }
    return theory;
}

}  // namespace

void add_drawn_rules(Theory& theory, Attempt& attempt) {
    for (const places::Rules& drawn : attempt.table().cuboids().drawn()) {
        for (const places::Rule& rule : drawn) {
            if (!rule.allows) continue;
            if (const auto body =
                    attempt.caution().admit(within({}, rule.cuboid, attempt.table()))) {
                keep_if_shorter(theory, with_rule(theory, *body, drawn, attempt), attempt);
            }
        }
    }
}

}  // namespace tacit::policy
