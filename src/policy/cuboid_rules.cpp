#include "policy/cuboid_rules.hpp"

#include <algorithm>

#include "policy/cuboid_caution.hpp"

namespace tacit::policy {
namespace {

using ilp::Body;
using ilp::Theory;

double description_length(const Theory& theory, Trial& trial) {
    const ilp::Score score = trial.score();
    const ilp::Conditions& conditions = trial.conditions();
    double bits = 0;
    for (const ilp::Rule& rule : theory) {
        bits += score.rule_bits + conditions.bits(rule.body);
        for (const Body& exception : rule.exceptions)
            bits += score.rule_bits + conditions.bits(exception);
    }
    return score.penalty * bits + score.data_bits(trial.labels(), granted_by(theory, conditions));
}

void keep_if_shorter(Theory& theory, Theory other, Trial& trial) {
    if (description_length(other, trial) < description_length(theory, trial) - ilp::negligible) {
        theory = std::move(other);
    }
}

/// The theory with a rule for `body`, carved by those of the holes among `drawn` that pay.
Theory with_rule(Theory theory, const Body& body, const places::Rules& drawn, Trial& trial) {
    const std::size_t index = std::ranges::find(theory, body, &ilp::Rule::body) - theory.begin();
    if (index == theory.size()) theory.push_back({body});
    if (!trial.table().language().has_exceptions()) return theory;
    for (const places::Rule& hole : drawn) {
        if (hole.allows) continue;
        const Body exception = within({}, hole.cuboid, trial.table());
        const ilp::Bits denied = trial.conditions().cover(exception_body(theory[index], exception),
                                                          ilp::Sense::exception);
        if (denied.intersects(trial.untouchable())) continue;
        Theory carved = theory;
        carved[index].exceptions.push_back(exception);
        keep_if_shorter(theory, std::move(carved), trial);
    }
    return theory;
}

}  // namespace

void add_drawn_rules(Theory& theory, Trial& trial) {
    for (const places::Rules& drawn : trial.table().language().cuboids().drawn()) {
        for (const places::Rule& rule : drawn) {
            if (!rule.allows) continue;
            if (const auto body = trial.caution().admit(within({}, rule.cuboid, trial.table()))) {
                keep_if_shorter(theory, with_rule(theory, *body, drawn, trial), trial);
            }
        }
    }
}

}  // namespace tacit::policy
