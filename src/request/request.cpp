#include "request/request.hpp"

#include <algorithm>

namespace tacit::policy {

Term attribute_list(std::vector<Attribute> attributes) {
    std::ranges::sort(attributes);
    std::vector<Term> pairs;
    pairs.reserve(attributes.size());
    for (const auto& [name, value] : attributes)
        pairs.push_back(Term::compound("-", {name, value}));
    return Term::list(pairs);
}

std::vector<Attribute> attributes_in(Term list) {
    std::vector<Attribute> attributes;
    for (; list.arity() == 2; list = list[1]) attributes.push_back({list[0][0], list[0][1]});
    return attributes;
}

std::optional<Term> attribute_in(Term list, Term name) {
    for (const Attribute& attribute : attributes_in(list)) {
        if (attribute.name == name) return attribute.value;
    }
    return std::nullopt;
}

Term without_attribute(Term list, Term name) {
    std::vector<Attribute> others = attributes_in(list);
    std::erase_if(others, [&](const Attribute& one) { return one.name == name; });
    return attribute_list(std::move(others));
}

}  // namespace tacit::policy
