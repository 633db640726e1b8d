#include "policy/setting.hpp"

#include <algorithm>

#include "policy/audiences.hpp"
#include "policy/likely_requests.hpp"
#include "policy/validation.hpp"

namespace tacit::policy {
namespace {

/// A field that the decisions lack stays lacking, whatever the crowd has met there.
FieldValues names_known(std::span<const Decision> decisions, Knowledge& knowledge,
                        const LearnOptions& options, std::span<const Request> others) {
    FieldValues names = values_in(decisions);
    const FieldValues met = options.crowd ? names_met_by(*options.crowd, knowledge) : FieldValues();
    if (decisions.empty() && options.owner) names[target_field] = {*options.owner};
    for (std::size_t field = 0; field < field_count; ++field) {
        if (decisions.empty() || !names[field].empty())
            std::ranges::copy(met[field], back_inserter(names[field]));
        for (const Request& other : others) {
            if (const auto name = other.fields[field]) names[field].push_back(*name);
        }
    }
    return names;
}

FieldSet fields_given(const Schema& schema, FieldSet given) {
    for (std::size_t field = 0; field < field_count; ++field) {
        if (!schema.entities[field].empty()) given.set(field);
    }
    return given;
}

std::vector<Case> judged_cases(std::span<const Decision> decisions, const RequestSpace& space,
                               const Schema& schema, Knowledge& knowledge) {
    std::vector<Case> cases = gather_cases(decisions, space);
    if (schema.has_rules) judge(cases, space, knowledge);
    return cases;
}

/// The same names at other places and times are no further check on a guess about names.
bool is_short(std::span<const Case> cases, const Cuboids& cuboids) {
    return !can_choose_prices(cuboids.matter() ? series_of(cases).size() : count_unsettled(cases));
}

}  // namespace

Setting::Setting(std::span<const Decision> decisions, Knowledge& knowledge,
                 const LearnOptions& options, std::span<const Request> others)
    : deadline_(options.timeout),
      schema_(knowledge.schema(names_known(decisions, knowledge, options, others))),
      space_(schema_.entities, decisions, fields_given(schema_, options.given)),
      whereabouts_(whereabouts_of(decisions, knowledge, options)),
      cuboids_(space_, knowledge, options.zone, whereabouts_.places),
      language_(schema_, space_, knowledge),
      cases_(judged_cases(decisions, space_, schema_, knowledge)),
      problem_{decisions, cases_,  knowledge, language_,         whereabouts_,
               cuboids_,  options, deadline_, schema_.has_rules, is_short(cases_, cuboids_)} {}

}  // namespace tacit::policy
