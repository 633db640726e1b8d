#include "policy/caution.hpp"

#include <algorithm>

#include "policy/cuboid_caution.hpp"

namespace tacit::policy {
namespace {

using ilp::Body;
using ilp::ConditionId;

/// So many different values justify a rule for any value, where there are no classes to go by.
constexpr std::size_t many_values = 10;

/// Two values never justify one, even if there are just two classes to have evidence from.
constexpr std::size_t few_values = 3;

ilp::Columns column_of(std::size_t field) {
    return ilp::Columns{1} << field;
}

}  // namespace

Body Caution::start(std::size_t row) const {
    const Language& language = table_.language();
    const auto cells = language.space().cells(table_.points()[row]);
    Body body;
    for (std::size_t field = 0; field < field_count; ++field) {
        if (language.is_named_in_head(field) && cells[field].is_ground()) {
            body = ilp::with(body, table_.naming(field, {cells[field]}));
        }
    }
    return body;
}

std::optional<Body> Caution::admit(const Body& proposed) const {
    const Language& language = table_.language();
    const auto [body, own] = placed(proposed, table_, labels_);
    const auto evidence = own.rows();
    if (evidence.empty()) return std::nullopt;

    Body result = body;
    for (std::size_t field = 0; field < field_count; ++field) {
        const auto known = language.space().values(field);
        std::vector<bool> seen(known.size());
        std::vector<Term> values;
        bool left_out = false;
        for (const std::size_t row : evidence) {
            const std::uint32_t position = table_.points()[row][field];
            if (position == RequestSpace::missing) {
                left_out = true;
            } else if (!seen[position]) {
                seen[position] = true;
                values.push_back(known[position]);
            }
        }
        // A decision that leaves a field out is about any value of it; but none is about anyone.
        if (known.empty() || (left_out && field != subject_field)) continue;
        if (values.empty()) return std::nullopt;
        result = narrowed(std::move(result), field, values);
    }
    if (language.is_declared() && (!fits_head(result) || leaks(result) != leaks(body))) {
        return std::nullopt;
    }
    return result;
}

Body Caution::narrowed(Body body, std::size_t field, const std::vector<Term>& values) const {
    const ilp::Conditions& conditions = table_.conditions();
    const bool joined = std::ranges::any_of(body, [&](ConditionId id) {
        return (conditions[id].columns & column_of(field)) != 0 &&
               !std::has_single_bit(conditions[id].columns);
    });
    Body own = body;
    std::erase_if(own, [&](ConditionId id) { return conditions[id].columns != column_of(field); });
    std::erase_if(body, [&](ConditionId id) { return conditions[id].columns == column_of(field); });
    const auto named = [&] { return ilp::with(body, table_.naming(field, values)); };

    if (values.size() == 1 && !(complete_ && (joined || !own.empty()))) return named();
    if (std::ranges::any_of(own,
                            [&](ConditionId id) { return Language::is_naming(conditions[id]); })) {
        return as_class_if_lowest(named(), table_.naming(field, values), field, values);
    }

    bool selective = joined;
    std::vector<Term> classes;
    Body result = body;
    for (ConditionId id : own) {
        if (const auto class_name = Language::class_in(conditions[id])) {
            id = least_class(field, values, class_name).value_or(id);
            if (std::ranges::count(result, id) == 0)
                classes.push_back(*Language::class_in(conditions[id]));
        } else {
            selective = selective || !holds_of_all(id);
        }
        result = ilp::with(result, id);
    }
    if (selective) return result;

    if (const auto least = classes.empty() ? least_class(field, values, {}) : std::nullopt) {
        classes.push_back(*Language::class_in(conditions[*least]));
        result = ilp::with(result, *least);
    }
    const auto supported = [&](Term class_name) {
        return supports_class(class_name, field, values);
    };
    if (classes.empty() ? supports_any(field, values) : std::ranges::any_of(classes, supported)) {
        return result;
    }
    return as_class_if_lowest(named(), table_.naming(field, values), field, values);
}

Body Caution::as_class_if_lowest(const Body& listed, ConditionId list, std::size_t field,
                                 std::span<const Term> values) const {
    const Language& language = table_.language();
    if (complete_ || language.is_named_in_head(field)) return listed;
    for (const Term least : language.hierarchy().least_common_classes(values)) {
        const auto literal = language.classing(field, least);
        if (!literal || !language.hierarchy().is_lowest_class(least) ||
            !supports_class(least, field, values))
            continue;
        const auto id = table_.conditions().add({*literal});
        if (!id) continue;
        Body classed = ilp::with(ilp::without(listed, list), *id);
        if (leaks(classed) == leaks(listed)) return classed;
    }
    return listed;
}

std::optional<ConditionId> Caution::least_class(std::size_t field, std::span<const Term> values,
                                                std::optional<Term> under) const {
    const Language& language = table_.language();
    for (const Term least : language.hierarchy().least_common_classes(values)) {
        const auto literal = language.classing(field, least);
        if (literal && (!under || language.hierarchy().is_a(least, *under))) {
            return table_.conditions().add({*literal});
        }
    }
    return std::nullopt;
}

bool Caution::supports_class(Term class_name, std::size_t field,
                             std::span<const Term> values) const {
    const Hierarchy& hierarchy = table_.language().hierarchy();
    const auto is_member = [&](Term of) {
        return [&hierarchy, of](Term value) { return hierarchy.is_a(value, of); };
    };
    const bool root = hierarchy.parents(class_name).empty();
    const bool everything =
        std::ranges::all_of(table_.language().space().values(field), is_member(class_name));
    if (hierarchy.is_lowest_class(class_name)) {
        return !(root && everything) || values.size() >= many_values;
    }
    if (!root && !everything) return true;
    return values.size() >= few_values &&
           std::ranges::all_of(hierarchy.children(class_name), [&](Term child) {
               return std::ranges::any_of(values, is_member(child));
           });
}

bool Caution::supports_any(std::size_t field, std::span<const Term> values) const {
    const Hierarchy& hierarchy = table_.language().hierarchy();
    const auto has_evidence = [&](Term node) {
        return std::ranges::any_of(values, [&](Term value) { return hierarchy.is_a(value, node); });
    };
    std::unordered_set<Term> roots;
    for (const Term entity : table_.language().space().values(field)) {
        for (const Term above : hierarchy.ancestors(entity)) {
            if (above != entity && hierarchy.parents(above).empty()) roots.insert(above);
        }
    }
    return values.size() >= many_values && std::ranges::all_of(roots, [&](Term root) {
               return hierarchy.is_lowest_class(root)
                          ? has_evidence(root)
                          : std::ranges::all_of(hierarchy.children(root), has_evidence);
           });
}

bool Caution::fits_head(const Body& body) const {
    const Language& language = table_.language();
    const ilp::Conditions& conditions = table_.conditions();
    for (std::size_t field = 0; field < field_count; ++field) {
        const auto required = language.name_in_head(field);
        const auto names_it = [&](ConditionId id) {
            return conditions[id].columns == column_of(field) &&
                   Language::is_naming(conditions[id]) &&
                   (!required || conditions[id].values == std::vector{*required});
        };
        if (language.is_named_in_head(field) && std::ranges::none_of(body, names_it)) return false;
    }
    return true;
}

bool Caution::holds_of_all(ConditionId id) const {
    const ilp::Condition& condition = table_.conditions()[id];
    const auto& groups = table_.conditions().examples().grouped_by(condition.columns);
    for (std::size_t group = 0; group < groups.size(); ++group) {
        if (!condition.holds.test(groups[group].front())) return false;
    }
    return true;
}

ilp::Bits Caution::leaks(const Body& body) const {
    return table_.conditions().cover(body, ilp::Sense::rule) & labels_.negative;
}

}  // namespace tacit::policy
