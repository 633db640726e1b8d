#include "policy/caution.hpp"

#include <algorithm>
#include <set>

#include "policy/cuboid_caution.hpp"
#include "policy/pattern_fit.hpp"

namespace tacit::policy {
namespace {

using ilp::Body;
using ilp::ConditionId;

ilp::Columns column_of(std::size_t field) {
    return ilp::Columns{1} << field;
}

}  // namespace

Caution::Caution(const Problem& problem, RequestTable& table, const ilp::Labels& labels)
    : problem_(problem),
      table_(table),
      labels_(labels),
      is_short_log_(problem.is_short && !problem.options.complete &&
                    !problem.options.representative),
      allowed_subjects_(allowed_values(problem.cases, problem.language.space(), subject_field)) {}

void Caution::trust_guesses(const std::optional<std::vector<Term>>& subjects) {
    trusts_guesses_ = subjects.has_value();
    allowed_subjects_ =
        subjects.value_or(allowed_values(problem_.cases, problem_.language.space(), subject_field));
}

Body Caution::start(std::size_t row) const {
    Body body = table_.naming_all(row);
    std::erase_if(body, [&](ConditionId id) {
        return !table_.language().is_named_in_head(table_.test_in(id)->field);
    });
    return body;
}

std::optional<Body> Caution::admit(const Body& proposed) const {
    const Language& language = table_.language();
    const auto [body, own] = placed(proposed, table_, labels_);
    const auto evidence = own.rows();
    // The cases come first.
    if (evidence.empty() || (evidence.front() >= problem_.cases.size() && !trusts_guesses_))
        return std::nullopt;

    Body result = drawn_in(body, evidence);
    for (std::size_t field = 0; field < field_count; ++field) {
        if (!language.space().is_given(field)) continue;
        const Seen seen = seen_in(evidence, field);
        const auto& [values, occurrences, blanks] = seen;
        if (blanks == 0) {
            result = narrowed(result, field, seen);
        } else if (is_open(field)) {
            continue;
        } else if (2 * blanks > evidence.size() && language.has_absent()) {
            result = ilp::with(result, table_.condition({field, FieldTest::Kind::absent}));
            if (!values.empty()) return admit(result);
        } else {
            return values.empty() ? std::nullopt : admit(narrowed(result, field, seen));
        }
    }
    if (language.is_declared() && (!fits_head(result) || leaks(result) != leaks(body)))
        return std::nullopt;
    if (!is_short_log_) return result;
    const auto reaches_out = [&](ConditionId id) {
        return is_fitted(id, target_field) || is_fitted(id, resource_field);
    };
    if (is_bare_guess(result) || (std::ranges::any_of(result, reaches_out) && leaks(result).any()))
        return std::nullopt;
    return result;
}

/// The body with the ranges and networks of its attributes narrowed.
Body Caution::drawn_in(const Body& body, std::span<const std::size_t> evidence) const {
    Body result;
    for (const ConditionId id : body) {
        const ValueTest* test = table_.value_test_in(id);
        if (test == nullptr || test->measure->is_field()) {
            result = ilp::with(result, id);
            continue;
        }
        std::set<std::uint32_t> units;
        for (const std::size_t row : evidence)
            units.insert(test->measure->unit_at(table_.points()[row]));
        result = ilp::with(
            result, table_.condition(test->narrowed(std::vector(units.begin(), units.end()))));
    }
    return result;
}

Caution::Seen Caution::seen_in(std::span<const std::size_t> rows, std::size_t field) const {
    const auto known = table_.language().space().values(field);
    std::vector<std::uint32_t> counts(known.size());
    Seen seen;
    for (const std::size_t row : rows) {
        const std::uint32_t position = table_.points()[row][field];
        if (position == RequestSpace::missing) {
            ++seen.blanks;
        } else {
            // A guess is no sign that new values keep coming.
            counts[position] +=
                row < problem_.cases.size() && !problem_.cases[row].is_firm() ? 1 : 2;
        }
    }
    for (std::uint32_t position = 0; position < known.size(); ++position) {
        if (counts[position] == 0) continue;
        seen.values.push_back(known[position]);
        seen.occurrences.push_back({position, counts[position]});
    }
    return seen;
}

/// The body with the field held to these values, as tightly as its own conditions suggest.
Body Caution::narrowed(const Body& body, std::size_t field, const Seen& seen) const {
    const std::vector<Term>& values = seen.values;
    const ilp::Conditions& conditions = table_.conditions();
    Body others = body;
    std::erase_if(others,
                  [&](ConditionId id) { return conditions[id].columns == column_of(field); });
    if (is_open(field) && others == body) return body;

    Body result;
    std::vector<FieldTest> classes;
    bool held = is_open(field);
    for (const ConditionId id : body) {
        const auto test = table_.test_in(id);
        if (!test || test->field != field || test->negated) {
            result.push_back(id);
            held = held ||
                   (holds(id, field) && (is_selective(id) || supports_everyone(field, values)));
        } else if (test->kind == FieldTest::Kind::classes) {
            classes.push_back(*test);
        } else {
            return listed(others, field, seen);
        }
    }
    if (Body rest = body;
        std::erase_if(rest, [&](ConditionId id) { return is_fitted(id, field); }) > 0) {
        const auto refitted = fitted(rest, field, seen, true);
        return refitted ? *refitted : listed(others, field, seen);
    }
    // Nothing is a guess in a complete list, so there a condition may stand for its one value.
    if (values.size() == 1 && !(problem_.options.complete && (held || !classes.empty())))
        return listed(others, field, seen);

    if (classes.empty() && !held) {
        const auto least = table_.language().hierarchy().least_common_classes(values);
        if (!least.empty() && table_.language().tests().classes(field).contains(least.front())) {
            classes.push_back({field, FieldTest::Kind::classes, {least.front()}});
        } else {
            if (const auto described = description(field, values))
                return ilp::with(result, *described);
            if (const auto shaped = fitted(result, field, seen, false)) return *shaped;
            const auto sent = described_by_request(result, field, seen);
            return sent ? *sent : listed(others, field, seen);
        }
    }
    for (const FieldTest& test : classes) {
        const FieldTest tight = tightened(test, values, !held && classes.size() == 1);
        if (tight.kind == FieldTest::Kind::names) return listed(others, field, seen);
        result = ilp::with(result, table_.condition(tight));
    }
    return result;
}

/// The `others` with a pattern or a range for the values, if those support one.
std::optional<Body> Caution::fitted(const Body& others, std::size_t field, const Seen& seen,
                                    bool is_proposed) const {
    for (const auto& measure : table_.language().value_tests().measures()) {
        if (!measure->is_field() || measure->source().axis != field || !may_use(*measure)) continue;
        if (const auto test = measure->covering(seen.occurrences, is_proposed))
            return ilp::with(others, table_.condition(*test));
    }
    return std::nullopt;
}

/// What the request says of a field may hold it. That the request says anything at all is enough
/// only for things whose names hardly ever recur, since a list of those would grant nothing.
std::optional<Body> Caution::described_by_request(const Body& body, std::size_t field,
                                                  const Seen& seen) const {
    const auto speaks = [&](ConditionId id) { return speaks_for(id, field); };
    if (seen.values.size() > 2 && std::ranges::any_of(body, speaks)) return body;
    const std::size_t fresh = std::ranges::count(seen.occurrences, 1U, &Occurrence::count);
    if (field == subject_field || !are_mostly_new(fresh, seen.values.size())) return std::nullopt;
    ilp::Conditions& conditions = table_.conditions();
    const ilp::Bits evidence = conditions.cover(body, ilp::Sense::rule) & labels_.positive;
    for (const ilp::Literal& literal : table_.language().sent_descriptions(field)) {
        const auto id = conditions.add({literal});
        if (id && !(evidence - conditions[*id].holds).any()) return ilp::with(body, *id);
    }
    return std::nullopt;
}

bool Caution::is_fitted(ConditionId id, std::size_t field) const {
    const ValueTest* test = table_.value_test_in(id);
    return test != nullptr && !test->relates && test->measure->is_field() &&
           test->measure->source().axis == field;
}

/// Whether the condition tests an attribute that describes the field, or equates one with it.
bool Caution::speaks_for(ConditionId id, std::size_t field) const {
    if (const ValueTest* test = table_.value_test_in(id))
        return test->measure->source().describes[field];
    const ilp::Condition& condition = table_.conditions()[id];
    const std::vector<Term> names = attributes_tested(condition.literals.front().mode->goal);
    if (names.empty() || !is_selective(id)) return false;
    return (condition.columns & column_of(field)) != 0 ||
           std::ranges::any_of(table_.language().space().attributes(),
                               [&](const AttributeColumn& of) {
                                   return of.describes[field] && !of.is_flag() &&
                                          std::ranges::count(names, of.name) > 0;
                               });
}

/// The `others` with a list of the values. A pattern or a range, or in a short log their lowest
/// class, takes its place unless a denial objects.
Body Caution::listed(const Body& others, std::size_t field, const Seen& seen) const {
    const Language& language = table_.language();
    const std::vector<Term>& values = seen.values;
    Body list = ilp::with(others, table_.condition({field, FieldTest::Kind::names, values}));
    if (const auto shaped = fitted(others, field, seen, false);
        shaped && leaks(*shaped) == leaks(list))
        return *shaped;
    const bool outweighs_a_leak =
        static_cast<double>(values.size()) > std::max(1.0, problem_.options.leak_cost);
    if (!is_short_log_ || !outweighs_a_leak || language.is_named_in_head(field)) return list;
    for (const Term least : language.hierarchy().least_common_classes(values)) {
        if (!language.tests().classes(field).contains(least) ||
            !language.hierarchy().is_lowest_class(least) || !supports(least, field, values))
            continue;
        Body classed =
            ilp::with(others, table_.condition({field, FieldTest::Kind::classes, {least}}));
        if (leaks(classed) == leaks(list)) return classed;
    }
    return list;
}

/// Each class gives way to the least that holds its share of the values, or else to their names.
FieldTest Caution::tightened(const FieldTest& classes, std::span<const Term> values,
                             bool needs_support) const {
    const Hierarchy& hierarchy = table_.language().hierarchy();
    const auto is_class = [&](Term item) { return !hierarchy.children(item).empty(); };
    std::set<Term> items;
    for (const Term item : classes.items) {
        std::vector<Term> share;
        std::ranges::copy_if(values, back_inserter(share),
                             [&](Term value) { return hierarchy.is_a(value, item); });
        if (share.size() > 1 || (problem_.options.complete && is_class(item))) {
            const auto common = hierarchy.least_common_classes(share);
            const auto least =
                std::ranges::find_if(common, [&](Term of) { return hierarchy.is_a(of, item); });
            if (least != common.end() &&
                (!needs_support || supports(*least, classes.field, share))) {
                items.insert(*least);
                continue;
            }
            // Here a class's own name would stand for all its members.
            if (std::ranges::any_of(share, is_class))
                return {classes.field, FieldTest::Kind::names};
        }
        items.insert(share.begin(), share.end());
    }
    return {
        classes.field,
        std::ranges::any_of(items, is_class) ? FieldTest::Kind::classes : FieldTest::Kind::names,
        {items.begin(), items.end()}};
}

/// A property or attribute that all the values have, if they justify a rule for all that have it.
std::optional<ConditionId> Caution::description(std::size_t field,
                                                std::span<const Term> values) const {
    if (!supports_everyone(field, values)) return std::nullopt;
    const RequestSpace& space = table_.language().space();
    for (const ilp::Literal& literal : table_.language().descriptions(field)) {
        const auto id = table_.conditions().add({literal});
        if (!id || !holds(*id, field)) continue;
        const auto described = table_.bounds({*id}, ilp::Sense::rule)[field];
        const auto is_described = [&](Term value) {
            return std::ranges::binary_search(described, *space.position_of(field, value));
        };
        if (std::ranges::all_of(values, is_described)) return id;
    }
    return std::nullopt;
}

bool Caution::is_held(const Body& body, std::size_t field) const {
    return std::ranges::any_of(body, [&](ConditionId id) { return holds(id, field); });
}

bool Caution::holds(ConditionId id, std::size_t field) const {
    if ((table_.conditions()[id].columns & column_of(field)) == 0) return false;
    const auto test = table_.test_in(id);
    return test ? !test->negated : !table_.admits_strangers(id, field);
}

/// Whether the condition tells some of the known names from others.
bool Caution::is_selective(ConditionId id) const {
    const ilp::Condition& condition = table_.conditions()[id];
    const auto& groups = table_.conditions().examples().grouped_by(condition.columns);
    for (std::size_t group = 0; group < groups.size(); ++group) {
        if (!condition.holds.test(groups[group].front())) return true;
    }
    return false;
}

bool Caution::supports(Term class_name, std::size_t field, std::span<const Term> values) const {
    const Language& language = table_.language();
    const Hierarchy& hierarchy = language.hierarchy();
    const bool is_root = hierarchy.parents(class_name).empty();
    const bool is_everyone = language.tests().classes(field).at(class_name).size() ==
                             language.space().values(field).size();
    if (!is_root && !is_everyone) return true;
    if (hierarchy.is_lowest_class(class_name))
        return !is_root || !is_everyone || supports_everyone(field, values);
    if (problem_.options.representative) {
        if (field != subject_field) return true;
        values = allowed_subjects_;
    }
    return std::ranges::all_of(hierarchy.children(class_name), [&](Term child) {
        return std::ranges::any_of(values,
                                   [&](Term value) { return hierarchy.is_a(value, child); });
    });
}

/// By Laplace's rule, the odds that one more is allowed must outweigh a leak. Whoever joins later
/// counts as one unseen.
bool Caution::supports_everyone(std::size_t field, std::span<const Term> values) const {
    const std::size_t unseen = table_.language().space().values(field).size() - values.size();
    return !is_short_log_ || static_cast<double>(values.size() + 1) >
                                 problem_.options.leak_cost * static_cast<double>(unseen + 2);
}

bool Caution::is_bare_guess(const Body& body) const {
    const auto gives_a_reason = [&](ConditionId id) {
        const auto test = table_.test_in(id);
        if (test ? test->kind != FieldTest::Kind::classes
                 : Cuboids::candidate_in(table_.conditions()[id]) || is_fitted(id, target_field) ||
                       is_fitted(id, resource_field))
            return false;
        return is_selective(id) ||
               (test && !table_.language().hierarchy().parents(test->items.front()).empty());
    };
    if (std::ranges::any_of(body, gives_a_reason)) return false;
    Region region = table_.bounds(body, ilp::Sense::rule);
    // What one pattern stands for counts as one name.
    std::array<const Measure*, axis_count> measures{};
    for (const ConditionId id : body) {
        for (const std::size_t field : {target_field, resource_field}) {
            if (is_fitted(id, field)) measures[field] = table_.value_test_in(id)->measure;
        }
    }
    const auto name_at = [&](std::size_t axis, std::uint32_t position) -> std::uint32_t {
        if (axis == context_axis || is_open(axis)) return 0;
        return measures[axis] != nullptr ? measures[axis]->family_of(position) : position;
    };
    for (std::size_t axis = 0; axis < axis_count; ++axis) {
        std::set<std::uint32_t> names;
        for (const std::uint32_t position : region[axis]) names.insert(name_at(axis, position));
        region[axis].assign(names.begin(), names.end());
    }
    std::set<Point> seen;
    const ilp::Bits covered = table_.conditions().cover(body, ilp::Sense::rule);
    for (const std::size_t row : (covered & labels_.positive).rows()) {
        Point point = table_.points()[row];
        for (std::size_t axis = 0; axis < axis_count; ++axis)
            point[axis] = name_at(axis, point[axis]);
        seen.insert(point);
    }
    return size_of(region) > static_cast<double>(seen.size());
}

bool Caution::fits_head(const Body& body) const {
    const Language& language = table_.language();
    for (std::size_t field = 0; field < field_count; ++field) {
        const auto required = language.name_in_head(field);
        const auto names_it = [&](ConditionId id) {
            const auto test = table_.test_in(id);
            return test && test->field == field && test->kind != FieldTest::Kind::classes &&
                   (!required || test->items == std::vector{*required});
        };
        if (language.is_named_in_head(field) && std::ranges::none_of(body, names_it)) return false;
    }
    return true;
}

ilp::Bits Caution::leaks(const Body& body) const {
    return table_.conditions().cover(body, ilp::Sense::rule) & labels_.negative;
}

}  // namespace tacit::policy
