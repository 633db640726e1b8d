#include "policy/search/exceptions.hpp"

#include "ilp/bottom_up/search.hpp"
#include "logic/widening.hpp"
#include "policy/search/refinement.hpp"

namespace tacit::policy {

using ilp::Body;

Body without_exceptions(Body body, const RequestTable& table) {
    std::erase_if(body, [&](ilp::ConditionId id) { return table.exception_in(id) != nullptr; });
    return body;
}

Body ExceptionSearch::carve(const Body& body, const ilp::Opening& opening, std::size_t patience) {
    ilp::Conditions& conditions = table_.conditions();
    Body carved = body;

    if (opening.lenient().gain(body, conditions) <= 0) return body;

    for (const ilp::ConditionId id : body) {
        const Body* old = table_.exception_in(id);
        if (old == nullptr) continue;
        carved = ilp::without(carved, id);
        if (const auto revised = improved(*old, opening_within(carved, opening)))
            carved = ilp::with(carved, table_.unless(*revised));
    }

    ilp::Bits tried(table_.points().size());
    for (bool has_grown = true; has_grown && !generalisation_.problem().deadline.has_passed();) {
        const ilp::Opening left = opening_within(carved, opening);
        if (left.best_gain(left.open().wanted.count(), 0) <= 0) break;
        std::vector<std::size_t> seeds = left.open().wanted.rows();
        std::erase_if(seeds, [&](std::size_t row) { return tried.test(row); });
        has_grown = false;
        for (std::size_t i = 0; i < std::min(patience, seeds.size()) && !has_grown; ++i) {
            std::swap(seeds[i], seeds[i + random_() % (seeds.size() - i)]);
            tried.set(seeds[i]);
            explorer_.explore(seeds[i], left);
            const auto found =
                ilp::search({}, conditions.true_of({&seeds[i], 1}), left, conditions, limits_);
            const auto exception = found.empty() ? std::nullopt : improved(found.front(), left);
            if (exception) carved = ilp::with(carved, table_.unless(*exception));
            has_grown = exception.has_value();
        }
    }
    return with_reasons(std::move(carved), opening);
}

Body ExceptionSearch::with_reasons(Body body, const ilp::Opening& opening) {
    ilp::Conditions& conditions = table_.conditions();
    for (const ilp::ConditionId id : Body(body)) {
        const auto test = table_.test_in(id);
        if (!test || !test->negated || test->kind != FieldTest::Kind::names) continue;
        const Body wider = ilp::without(body, id);
        const ilp::Opening left = opening_within(wider, opening);
        const std::vector<std::size_t> denials = left.open().wanted.rows();
        if (denials.empty()) continue;
        explorer_.explore(denials.front(), left);
        std::vector<ilp::ConditionId> reasons = conditions.true_of(denials);
        std::erase_if(reasons, [&](ilp::ConditionId one) { return !infers(one, table_); });
        for (const Body& reason : ilp::search({}, reasons, left, conditions, limits_)) {
            if (reason.empty()) continue;
            Body reasoned = ilp::with(wider, table_.unless(reason));
            if (opening.gain(reasoned, conditions) > opening.gain(body, conditions))
                body = std::move(reasoned);
        }
    }
    return body;
}

ilp::Opening ExceptionSearch::opening_within(const Body& rule, const ilp::Opening& opening) const {
    return opening.for_exceptions(table_.conditions().cover(rule, ilp::Sense::rule) &
                                  opening.open_rows());
}

std::optional<Body> ExceptionSearch::improved(Body exception, const ilp::Opening& opening) const {
    ilp::Conditions& conditions = table_.conditions();
    while (true) {
        std::vector<Body> better = ilp::better_neighbours(exception, opening, conditions, limits_);
        if (better.empty()) better = reselections(exception, opening, table_, generalisation_);
        if (better.empty() || better.front().empty() ||
            opening.gain(better.front(), conditions) <= opening.gain(exception, conditions))
            break;
        exception = std::move(better.front());
    }
    // Some conditions will pick out any two slips, and would hide how noisy the log is. Those are
    // refusals.
    const auto denials = static_cast<double>(opening.tally(exception, conditions).wanted);
    const bool is_pattern =
        generalisation_.problem().options.complete ||
        generalisation_.problem().cuboids.are_relevant() ||
        logic::widens(denials, 1, logic::known_values, logic::default_leak_cost);
    return is_pattern && !exception.empty() && opening.gain(exception, conditions) > ilp::negligible
               ? std::optional(exception)
               : std::nullopt;
}

}  // namespace tacit::policy
