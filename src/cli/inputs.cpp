#include "cli/inputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "bridge/knowledge.hpp"
#include "cli/output.hpp"

namespace tacit::cli {

void load_knowledge(const Arguments& arguments) {
    warn(bridge::load_files(arguments.all("kb"), arguments.has("trust")));
}

bool adopt_zone(const Arguments& arguments) {
    const auto name = arguments.text("zone");
    if (!name) return false;
    const auto zone = spacetime::Zone::find(*name);
    if (!zone) {
        throw UsageError(fmt::format(
            "--zone takes a name such as Europe/London or an offset such as -05:00, not \"{}\"",
            *name));
    }
    const auto own = bridge::policy_zone();
    if (own && *own != *zone) {
        throw UsageError(
            fmt::format("conflicting time zones: --zone gives {}, and the knowledge {}",
                        zone->name(), own->name()));
    }
    bridge::set_policy_zone(*zone);
    return !own;
}

bool adopt_offset(const readers::DecisionLog& log, std::vector<logic::Diagnostic>& warnings) {
    if (log.offsets.empty()) return false;
    const spacetime::Zone zone(log.offsets.front().first);
    const logic::Location& first = log.offsets.front().second;
    for (const auto& [offset, where] : log.offsets) {
        if (const spacetime::Zone other(offset); other != zone) {
            throw logic::InputError(
                where, fmt::format("this time is in {}, but {} is in {}; name the policy's time "
                                   "zone, as in --zone Europe/London",
                                   other.name(), to_string(first), zone.name()));
        }
    }
    const logic::Location file{first.file};
    warnings.push_back(
        {file, fmt::format("taking the time zone to be {}, the offset of these times; "
                           "--zone Area/City would follow daylight saving",
                           zone.name())});
    bridge::set_policy_zone(zone);
    return true;
}

readers::TableOptions table_options(const Arguments& arguments) {
    readers::TableOptions options{bridge::policy_zone()};
    for (const std::string& setting : arguments.all("default")) {
        const std::size_t equals = setting.find('=');
        const auto* const field = std::ranges::find(policy::field_names, setting.substr(0, equals));
        if (field == policy::field_names.end() || equals >= setting.size() - 1) {
            throw UsageError(
                fmt::format("--default takes one of {}, then = and a value, not \"{}\"",
                            fmt::join(policy::field_names, ", "), setting));
        }
        std::string& value = options.defaults[field - policy::field_names.begin()];
        if (!value.empty()) throw UsageError(fmt::format("--default gives {} twice", *field));
        value = setting.substr(equals + 1);
    }
    return options;
}

std::vector<policy::Verdict> decide_all(std::span<const policy::Request> requests) {
    std::vector<policy::Verdict> verdicts;
    {
        StatusLine status;
        verdicts = bridge::decide(requests, [&](std::string_view done) { status.show(done); });
    }
    std::map<std::string, std::size_t> counts;
    std::vector<const policy::Verdict*> faults;
    for (const policy::Verdict& verdict : verdicts) {
        if (!verdict.fault.empty() && ++counts[rule_name(verdict)] == 1) faults.push_back(&verdict);
    }
    for (const policy::Verdict* first : faults) {
        const std::size_t count = counts[rule_name(*first)];
        report("warning", {first->rule.value_or(logic::Location()),
                           fmt::format("denied {} request{} because this rule went wrong: {}",
                                       count, count == 1 ? "" : "s", first->fault)});
    }
    return verdicts;
}

std::string_view effect_name(policy::Effect effect) {
    return effect == policy::Effect::allow ? "allow" : "deny";
}

std::string rule_name(const policy::Verdict& verdict) {
    return verdict.rule ? to_string(*verdict.rule) : "";
}

}  // namespace tacit::cli
