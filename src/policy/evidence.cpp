#include "policy/evidence.hpp"

#include <algorithm>

namespace tacit::policy {

std::vector<Case> gather_cases(std::span<const Decision> decisions, const RequestSpace& space) {
    std::vector<std::pair<Point, std::size_t>> sorted;
    sorted.reserve(decisions.size());
    for (const Decision& decision : decisions) {
        sorted.emplace_back(space.point_of(decision.request), sorted.size());
    }
    std::ranges::sort(sorted);
    std::vector<Case> cases;
    for (const auto& [point, index] : sorted) {
        if (cases.empty() || cases.back().point != point) cases.push_back({point});
        (decisions[index].effect == Effect::allow ? cases.back().allows : cases.back().denials)
            .push_back(index);
    }
    std::stable_partition(cases.begin(), cases.end(),
                          [](const Case& c) { return c.wanted() == Effect::allow; });
    return cases;
}

void judge(std::span<Case> cases, const RequestSpace& space, Knowledge& knowledge) {
    std::vector<Request> requests;
    requests.reserve(cases.size());
    for (const Case& c : cases) requests.push_back(space.request_at(c.point));
    std::vector<Verdict> verdicts = knowledge.decide(requests);
    for (std::size_t i = 0; i < cases.size(); ++i) cases[i].verdict = std::move(verdicts[i]);
}

}  // namespace tacit::policy
