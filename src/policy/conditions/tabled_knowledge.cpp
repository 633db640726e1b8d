#include "policy/conditions/tabled_knowledge.hpp"

#include <bit>
#include <unordered_set>

namespace tacit::policy {
namespace {

/// Neighbours in a long chain of classes differ little. So the search starts from every class up to
/// a height of 32, from every second one up to 64, and so on. Refining a rule weighs them all.
bool is_searched_height(std::uint32_t height) {
    return height > 0 && (height >> std::countr_zero(height)) < 32;
}

}  // namespace

std::optional<std::vector<Term>> TabledKnowledge::facts(std::string_view name, std::size_t arity) {
    if (name == "is_a" && arity == 2 && schema_.default_bodies) return classes();
    if (name == "attribute" && arity == 3 && !space_.attributes().empty()) return attributes();
    for (const Closure& closure : schema_.closures) {
        if (closure.name.name() == name && arity == 2) return closure.facts;
    }
    return knowledge_.facts(name, arity);
}

std::vector<Term> TabledKnowledge::classes() const {
    std::vector<Term> table;
    std::unordered_set<Term> done;
    for (std::size_t field = 0; field < field_count; ++field) {
        for (const Term value : space_.values(field)) {
            if (!done.insert(value).second) continue;
            for (const Term above : hierarchy_.ancestors(value)) {
                if (is_searched_height(hierarchy_.height(above)))
                    table.push_back(Term::compound("is_a", {value, above}));
            }
        }
    }
    return table;
}

std::vector<Term> TabledKnowledge::attributes() const {
    std::vector<Term> table;
    for (const AttributeColumn& column : space_.attributes()) {
        for (const Term context : space_.values(context_axis)) {
            if (const auto value = column.values[context.index()])
                table.push_back(attribute_goal(context, column.name, *value));
        }
    }
    return table;
}

}  // namespace tacit::policy
