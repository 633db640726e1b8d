#include "policy/search/refinement.hpp"

#include <algorithm>

#include "policy/conditions/selection.hpp"

namespace tacit::policy {
namespace {

using ilp::Body;
using ilp::Tally;

/// Tallies by the position of a field's value. Those with no rows are left out.
using Tallies = std::vector<std::pair<std::uint32_t, Tally>>;

Tallies tallies_by_value(const ilp::Cover& cover, std::size_t field, const RequestTable& table) {
    const std::span<const Point> points = table.points();
    std::vector<Tally> by_position(table.language().space().values(field).size());
    const auto count = [&](const ilp::SparseBits& rows, std::size_t Tally::*kind) {
        rows.for_each_row([&](std::size_t row) {
            const std::uint32_t position = points[row][field];
            if (position != RequestSpace::missing) ++(by_position[position].*kind);
        });
    };
    count(cover.wanted, &Tally::wanted);
    count(cover.unwanted, &Tally::unwanted);
    count(cover.unlabelled, &Tally::unlabelled);
    Tallies tallies;
    for (std::uint32_t position = 0; position < by_position.size(); ++position) {
        if (by_position[position] != Tally()) tallies.emplace_back(position, by_position[position]);
    }
    return tallies;
}

Tally tally_passing(std::span<const FieldTest> selection, Tallies tallies,
                    const FieldTests& tests) {
    for (const FieldTest& test : selection) {
        const std::vector<bool> passes = tests.passing(test);
        std::erase_if(tallies, [&](const auto& entry) { return !passes[entry.first]; });
    }
    Tally sum;
    for (const auto& [position, own] : tallies) {
        sum = {sum.wanted + own.wanted, sum.unwanted + own.unwanted,
               sum.unlabelled + own.unlabelled};
    }
    return sum;
}

/// The covered rows' worth, by their unit of the measure.
std::vector<double> worths_by_unit(const ilp::Cover& cover, const Measure& measure,
                                   const std::array<double, 3>& margins,
                                   const RequestTable& table) {
    std::vector<double> worths(measure.unit_count());
    const std::array kinds{&cover.wanted, &cover.unwanted, &cover.unlabelled};
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        kinds[kind]->for_each_row([&](std::size_t row) {
            const std::uint32_t unit = measure.unit_at(table.points()[row]);
            if (unit != Measure::no_unit) worths[unit] += margins[kind];
        });
    }
    return worths;
}

/// The body less what the measure's next test is to replace.
Body without_tests_of(const Measure& measure, Body body, const RequestTable& table) {
    std::erase_if(body, [&](ilp::ConditionId id) {
        if (const ValueTest* test = table.value_test_in(id))
            return test->measure == &measure && !test->relates;
        const auto test = table.test_in(id);
        return test && measure.is_field() && test->field == measure.source().axis &&
               test->kind == FieldTest::Kind::names;
    });
    return body;
}

}  // namespace

std::vector<Body> reselections(const Body& body, const ilp::Opening& opening, RequestTable& table,
                               const GeneralisationLimits& limits) {
    const Language& language = table.language();
    const ilp::Conditions& conditions = table.conditions();
    const bool is_rule = opening.sense() == ilp::Sense::rule;
    const ilp::Cover covered = opening.cover(body, conditions);
    const Tally now = covered.tally();
    const double bits = conditions.bits(body);
    const double to_beat = opening.gain(now, bits);
    // The score is nearly linear in the tally, close to the body as it is.
    const auto margin = [&](const Tally& moved) { return opening.gain(moved, bits) - to_beat; };
    const double wanted = margin({now.wanted + 1, now.unwanted, now.unlabelled});
    const double unwanted = margin({now.wanted, now.unwanted + 1, now.unlabelled});
    const double unlabelled = is_rule ? margin({now.wanted, now.unwanted, now.unlabelled + 1}) : 0;

    const double penalty = to_beat - opening.gain(now, bits + 1);

    std::multimap<double, Body, std::greater<>> better;
    for (const auto& measure : language.value_tests().measures()) {
        if (!limits.problem().may_use(*measure)) continue;
        const Body rest = without_tests_of(*measure, body, table);
        const ilp::Cover cover = opening.cover(rest, conditions);
        const std::vector<double> worths =
            worths_by_unit(cover, *measure, {wanted, unwanted, unlabelled}, table);
        const auto test = measure->best_test(worths, penalty);
        if (!test) continue;
        const auto passing = [&](const ilp::SparseBits& rows) -> std::size_t {
            return std::ranges::count_if(rows.rows(), [&](std::size_t row) {
                const Point& point = table.points()[row];
                return measure->unit_at(point) == Measure::no_unit
                           ? !is_rule && measure->doubts_the_rest()
                           : test->passes(point);
            });
        };
        const double gain = opening.gain(
            {passing(cover.wanted), passing(cover.unwanted), passing(cover.unlabelled)},
            conditions.bits(rest) + test->bits);
        if (gain > to_beat + ilp::negligible)
            better.emplace(gain, ilp::with(rest, table.condition(*test)));
    }
    for (std::size_t field = 0; field < field_count; ++field) {
        const auto values = language.space().values(field);
        if (values.size() < 2 || (language.is_declared() && !language.is_named_in_head(field)))
            continue;
        Body rest = body;
        std::erase_if(rest, [&](ilp::ConditionId id) {
            const auto test = table.test_in(id);
            return test && test->field == field;
        });
        const auto tallies = tallies_by_value(
            rest == body ? covered : opening.cover(rest, conditions), field, table);
        const auto worth_of = [&](const Tally& own) {
            const double decided = wanted * static_cast<double>(own.wanted) +
                                   unwanted * static_cast<double>(own.unwanted);
            return Worth{decided + unlabelled * static_cast<double>(own.unlabelled), decided};
        };
        // With only names to choose from, some name must be worth its price, to list or to leave
        // out.
        const double price_of_name =
            penalty * language.tests().item_bits(field, FieldTest::Kind::names);
        const auto matters = [&](const auto& entry) {
            const Worth worth = worth_of(entry.second);
            return worth.bits > price_of_name || (is_rule && worth.decided_bits < -price_of_name);
        };
        if (rest == body && language.tests().classes(field).empty() &&
            std::ranges::none_of(tallies, matters))
            continue;
        std::vector<Worth> worths(values.size());
        std::vector<Term> evidence;
        for (const auto& [position, own] : tallies) {
            worths[position] = worth_of(own);
            if (own.wanted > 0) evidence.push_back(values[position]);
        }
        const SelectionRules rules{
            .may_pass_all =
                !is_rule || limits.problem().options.open[field] || is_held(rest, field, table),
            .may_exclude = is_rule && !language.is_declared(),
            .may_include =
                [&](Term of) {
                    return !language.is_declared() &&
                           (!is_rule || limits.tightener().supports(of, field, evidence));
                },
            .penalty = penalty};
        const auto selection =
            best_selection(field, worths, rules, language.space(), language.tests());
        if (!selection) continue;

        double price = conditions.bits(rest);
        for (const FieldTest& test : *selection) price += language.tests().bits(test);
        const double gain =
            opening.gain(tally_passing(*selection, tallies, language.tests()), price);
        if (gain <= to_beat + ilp::negligible) continue;
        for (const FieldTest& test : *selection) rest = ilp::with(rest, table.condition(test));
        better.emplace(gain, std::move(rest));
    }
    std::vector<Body> bodies;
    for (auto& [gain, one] : better) bodies.push_back(std::move(one));
    return bodies;
}

}  // namespace tacit::policy
