#include "policy/cuboid_proposals.hpp"

#include <algorithm>
#include <set>
#include <thread>

#include "ilp/parallel.hpp"
#include "places/prices.hpp"

namespace tacit::policy {
namespace {

/// Indexes of cases, in increasing order.
using Rows = std::vector<std::uint32_t>;

/// Fewer cases of one kind of request are not worth cuboids of their own.
constexpr std::size_t least_of_a_kind = 8;

/// The sets of cases that might share one policy of places and times.
class Pools {
public:
    Pools(std::span<const Case> cases, const Language& language) : cases_(cases) {
        Rows open;
        std::map<Term, Rows> by_class;
        for (std::uint32_t row = 0; row < cases.size(); ++row) {
            const Term subject = language.space().cells(cases[row].point)[0];
            if (cases[row].is_settled() || !subject.is_ground()) continue;
            open.push_back(row);
            for (const Term above : language.hierarchy().ancestors(subject))
                by_class[above].push_back(row);
        }
        for (const auto& [name, rows] : by_class) {
            const std::vector<Rows> kinds = ever_allowed(rows, 1);
            add(joined(kinds));
            for (const Rows& kind : kinds) {
                if (kind.size() >= least_of_a_kind) add(kind);
            }
        }
        // People may have in common an attribute, or nothing that the knowledge mentions.
        add(joined(ever_allowed(open, 0)));
    }

    [[nodiscard]] std::vector<Rows> all() const { return {pools_.begin(), pools_.end()}; }

private:
    [[nodiscard]] bool is_allowed(std::uint32_t row) const {
        return cases_[row].wanted() == Effect::allow;
    }

    /// The rows grouped by the fields from `first_field` on, less the groups that were always
    /// denied: place and time are not what denies those.
    [[nodiscard]] std::vector<Rows> ever_allowed(const Rows& rows, std::size_t first_field) const {
        std::map<Point, Rows> groups;
        for (const std::uint32_t row : rows) {
            Point key = cases_[row].point;
            std::fill_n(key.begin(), first_field, 0);
            key[context_axis] = 0;
            groups[key].push_back(row);
        }
        std::vector<Rows> kept;
        for (auto& [key, group] : groups) {
            if (is_allowed(group.front())) kept.push_back(std::move(group));  // Allows come first.
        }
        return kept;
    }

    static Rows joined(std::span<const Rows> groups) {
        Rows rows;
        for (const Rows& group : groups) rows.insert(rows.end(), group.begin(), group.end());
        std::ranges::sort(rows);
        return rows;
    }

    /// With no denial there is nothing to separate; `placed` encloses such evidence later.
    void add(const Rows& rows) {
        if (!rows.empty() && !is_allowed(rows.back())) pools_.insert(rows);
    }

    std::span<const Case> cases_;
    std::set<Rows> pools_;
};

/// Rules, and the bits that each takes to write.
using PricedRules = std::pair<places::Rules, std::vector<double>>;

PricedRules fit(Rows rows, std::span<const Case> cases, const Language& language,
                const places::Method& method) {
    std::ranges::stable_sort(rows, {}, [&](std::uint32_t row) {
        const std::uint32_t context = cases[row].point[context_axis];
        return context == RequestSpace::missing ? std::nullopt
                                                : language.space().contexts()[context].time;
    });
    std::vector<places::Label> labels;
    for (const std::uint32_t row : rows) {
        labels.push_back(
            {language.cuboids().fix_at(cases[row].point), cases[row].wanted() == Effect::allow});
    }
    PricedRules fitted{learn_rules(labels, method), {}};
    const places::Prices prices(places::Evidence(labels), method.search.known);
    for (const places::Rule& rule : fitted.first) fitted.second.push_back(prices.of(rule.cuboid));
    return fitted;
}

/// A case that the cuboids of every pool get wrong is probably a slip.
double noise_penalty(std::span<const Rows> pools, std::span<const PricedRules> fitted,
                     std::span<const Case> cases, const Cuboids& cuboids) {
    ilp::Bits right(cases.size());
    ilp::Bits wrong(cases.size());
    for (std::size_t pool = 0; pool < pools.size(); ++pool) {
        for (const std::uint32_t row : pools[pool]) {
            const bool allowed = allows(fitted[pool].first, cuboids.fix_at(cases[row].point));
            (allowed == (cases[row].wanted() == Effect::allow) ? right : wrong).set(row);
        }
    }
    const auto labels = static_cast<double>(cases.size());
    return places::Prices::of_error(0, labels) /
           places::Prices::of_error(static_cast<double>((wrong - right).count()), labels);
}

}  // namespace

void propose_cuboids(std::span<const Case> cases, Language& language, const LearnOptions& options) {
    Cuboids& cuboids = language.cuboids();
    if (!cuboids.matter()) return;
    const std::vector<Rows> pools = Pools(cases, language).all();

    places::Method method = options.cuboids;
    method.search = {
        .leak_cost = options.leak_cost, .known = cuboids.named(), .seed = options.seed};
    method.search.poll = [&, caller = std::this_thread::get_id()] {
        if (options.progress && std::this_thread::get_id() == caller)
            options.progress("drawing cuboids");
    };
    constexpr std::size_t steps_a_case = 10'000;
    std::vector<PricedRules> fitted(pools.size());
    ilp::for_each_index(pools.size(), cases.size() * steps_a_case, [&](std::size_t pool) {
        fitted[pool] = fit(pools[pool], cases, language, method);
    });

    for (std::size_t pool = 0; pool < pools.size(); ++pool) {
        const auto& [rules, bits] = fitted[pool];
        Cuboids::Audience audience{pools[pool], {}};
        std::erase_if(audience.allowed,
                      [&](std::uint32_t row) { return cases[row].wanted() != Effect::allow; });
        for (std::size_t i = 0; i < rules.size(); ++i) {
            if (rules[i].cuboid != spacetime::Cuboid{}) cuboids.add(rules[i].cuboid, bits[i]);
            if (rules[i].allows) audience.cuboids.push_back(rules[i].cuboid);
        }
        cuboids.add(std::move(audience));
    }
    // The paper's cuboids miss many labels that are not wrong.
    if (!method.strategy) cuboids.set_noise_penalty(noise_penalty(pools, fitted, cases, cuboids));
}

}  // namespace tacit::policy
