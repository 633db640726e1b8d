#include "cli/inputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "bridge/decisions.hpp"
#include "bridge/knowledge.hpp"
#include "cli/output.hpp"
#include "cli/workspace.hpp"
#include "readers/histories/whereabouts.hpp"
#include "readers/io/cells.hpp"
#include "readers/io/text.hpp"
#include "readers/tables/effects.hpp"

namespace tacit::cli {
namespace {

/// The values that a repeatable `--option NAME=VALUE` gives to some of `names`.
std::vector<std::optional<std::string>> settings(const Arguments& arguments,
                                                 std::string_view option,
                                                 std::span<const std::string_view> names) {
    std::vector<std::optional<std::string>> values(names.size());
    for (const std::string& setting : arguments.all(option)) {
        const std::size_t equals = setting.find('=');
        const auto name = std::ranges::find(names, readers::lower_case(setting.substr(0, equals)));
        if (name == names.end() || equals == std::string::npos) {
            throw UsageError(fmt::format("--{} takes one of {}, then = and a value, not \"{}\"",
                                         option, fmt::join(names, ", "), setting));
        }
        auto& value = values[name - names.begin()];
        if (value) throw UsageError(fmt::format("--{} gives {} twice", option, *name));
        value = readers::composed(setting.substr(equals + 1));
    }
    return values;
}

std::optional<readers::DateOrder> date_order(const Arguments& arguments) {
    const auto order = arguments.text("dates");
    if (!order) return std::nullopt;
    if (order == "dmy") return readers::DateOrder::day_first;
    if (order == "mdy") return readers::DateOrder::month_first;
    throw UsageError(fmt::format("--dates takes dmy or mdy, not \"{}\"", *order));
}

std::vector<policy::Pattern> subject_patterns(const Arguments& arguments, std::string_view flag) {
    std::vector<policy::Pattern> patterns;
    for (const std::string& text : arguments.all(flag)) {
        if (text.empty() || (text.find('*') != std::string::npos && !text.ends_with("/**"))) {
            throw UsageError(
                fmt::format("--{} takes a name, or a pattern such as 'system:{{name}}', not \"{}\"",
                            flag, text));
        }
        try {
            patterns.emplace_back(readers::composed(text));
        } catch (const std::invalid_argument& error) {
            throw UsageError(fmt::format("--{}: {}", flag, error.what()));
        }
    }
    return patterns;
}

/// A date alone stands for the time that is `into_day` after its start.
std::optional<spacetime::Instant> time_limit(const Arguments& arguments, std::string_view flag,
                                             std::chrono::hours into_day) {
    const auto text = arguments.text(flag);
    if (!text) return std::nullopt;
    try {
        auto time = readers::parse_written_time(*text, date_order(arguments));
        if (!time || !time->day) {
            throw UsageError(
                fmt::format("--{} takes a date or a time, as in 2025-03-04 or "
                            "2025-03-04T08:00:00Z, not \"{}\"",
                            flag, *text));
        }
        time->clock = time->clock.value_or(into_day);
        return to_instant(time->stamp(), bridge::policy_zone().value_or(spacetime::Zone()));
    } catch (const spacetime::AmbiguousTime& ambiguity) {
        throw UsageError(fmt::format("--{}: {}", flag, ambiguity.what()));
    }
}

template <typename Item>
void move_all(std::vector<Item>&& items, std::vector<Item>& to) {
    to.insert(to.end(), std::move_iterator(items.begin()), std::move_iterator(items.end()));
}

/// A history that places nothing is more likely the wrong file than a gap in the right one.
void locate_by_history(const Arguments& arguments, readers::DecisionLog& log) {
    const auto files = arguments.all("history");
    protect_folders(arguments, files);
    readers::History history = load_history(files, history_options(arguments));
    if (history.fixes.empty()) throw logic::InputError({files.front()}, "it holds no fixes");
    move_all(std::move(history.warnings), log.warnings);
    auto gaps = locate(log.decisions, history.fixes);
    const auto is_placed = [](const policy::Decision& decision) {
        return decision.request.context.position.has_value();
    };
    if (std::ranges::none_of(log.decisions, is_placed)) {
        throw logic::InputError(
            {files.front()},
            fmt::format("no decision has a time at which this history gives a place; it runs "
                        "from {} to {}",
                        spacetime::format_timestamp(history.fixes.front().time),
                        spacetime::format_timestamp(history.fixes.back().time)));
    }
    move_all(std::move(gaps), log.warnings);
}

}  // namespace

std::vector<Option> with_table_options(std::vector<Option> options) {
    options.insert(
        options.end(),
        {column_option,
         {"default", "COLUMN=VALUE", "fill a column that the table lacks; repeatable", true},
         dates_option,
         zone_option,
         {"only", "SUBJECT", "read only the requests of this name or pattern; repeatable", true},
         {"except", "SUBJECT", "leave out the requests of this name or pattern; repeatable", true},
         {"since", "TIME", "read only from this time or date"},
         {"until", "TIME", "read only before this time, or to the end of this date"}});
    return options;
}

std::vector<Option> with_decision_options(std::vector<Option> options) {
    options.insert(options.end(),
                   {{"history", "FILE",
                     "take the places of decisions from this location history; repeatable", true},
                    device_option});
    return with_table_options(std::move(options));
}

void load_knowledge(const Arguments& arguments) {
    if (workspace_folder(arguments)) {
        load_workspace(arguments);
    } else {
        warn(with_status(
            [&] { return bridge::load_files(arguments.all("kb"), arguments.has("trust")); }));
    }
}

policy::FieldSet fields_named(std::span<const std::string> lists, std::string_view flag) {
    policy::FieldSet fields;
    for (const std::string& list : lists) {
        std::vector<std::string> names;
        for (const std::string& name : boost::split(names, list, [](char c) { return c == ','; })) {
            const auto field = policy::field_named(readers::lower_case(boost::trim_copy(name)));
            if (!field) {
                throw UsageError(fmt::format("{} takes the fields {}, not \"{}\"", flag,
                                             fmt::join(policy::field_names, ", "), name));
            }
            fields.set(*field);
        }
    }
    return fields;
}

std::optional<spacetime::Zone> given_zone(const Arguments& arguments) {
    const auto name = arguments.text("zone");
    if (!name) return std::nullopt;
    auto zone = spacetime::Zone::find(*name);
    if (!zone) {
        throw UsageError(fmt::format(
            "--zone takes a name such as Europe/London or an offset such as -05:00, not \"{}\"",
            *name));
    }
    return zone;
}

bool adopt_zone(const Arguments& arguments) {
    const auto zone = given_zone(arguments);
    if (!zone) return false;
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
    const readers::TableOptions own = bridge::policy_table_options();
    readers::TableOptions options = table_options(arguments, own.zone);
    options.attributes = own.attributes;
    options.attributes.all |= arguments.has("attributes");
    for (const std::string& setting : arguments.all("attribute")) {
        const std::string name = readers::composed(setting.substr(0, setting.find('=')));
        std::vector<std::string>& names = options.attributes.names;
        if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
    return options;
}

readers::TableOptions table_options(const Arguments& arguments,
                                    const std::optional<spacetime::Zone>& zone) {
    readers::TableOptions options{.zone = zone, .dates = date_order(arguments)};
    std::ranges::move(settings(arguments, "column", readers::column_names),
                      options.headings.begin());
    std::vector<std::string_view> fillable(policy::field_names.begin(), policy::field_names.end());
    fillable.emplace_back("decision");
    const auto defaults = settings(arguments, "default", fillable);
    if (const auto& decision = defaults.back()) {
        options.default_decision = readers::parse_effect(*decision, readers::Sense::allows);
        if (!options.default_decision) {
            throw UsageError(
                fmt::format("--default decision= takes allow or deny, not \"{}\"", *decision));
        }
    }
    for (std::size_t field = 0; field < policy::field_count; ++field) {
        if (defaults[field] == "") {
            throw UsageError(
                fmt::format("--default {}= needs a value", policy::field_names[field]));
        }
        options.defaults[field] = defaults[field].value_or("");
    }
    return options;
}

std::map<std::string, std::string> given_attributes(const Arguments& arguments) {
    std::map<std::string, std::string> texts;
    for (const std::string& setting : arguments.all("attribute")) {
        const std::size_t equals = setting.find('=');
        if (equals == 0 || equals == std::string::npos) {
            throw UsageError(
                fmt::format("for one request, --attribute takes NAME=VALUE, not \"{}\"", setting));
        }
        const std::string name = readers::composed(setting.substr(0, equals));
        if (!texts.emplace(name, setting.substr(equals + 1)).second) {
            throw UsageError(fmt::format("--attribute gives {} twice", name));
        }
    }
    return texts;
}

readers::HistoryOptions history_options(const Arguments& arguments) {
    return {{.zone = bridge::policy_zone(), .dates = date_order(arguments)},
            arguments.text("device")};
}

readers::History load_history(std::span<const std::string> files, readers::HistoryOptions options) {
    StatusLine status;
    options.table.progress = [&](std::string_view text) { status.show(text); };
    return readers::read_history(files, options);
}

readers::LogFilter log_filter(const Arguments& arguments) {
    using namespace std::chrono_literals;
    return {subject_patterns(arguments, "only"), subject_patterns(arguments, "except"),
            time_limit(arguments, "since", 0h), time_limit(arguments, "until", 24h)};
}

void filter_decisions(const Arguments& arguments, readers::DecisionLog& log) {
    const std::size_t before = log.decisions.size();
    log_filter(arguments).apply(log);
    if (before == 0 || !log.decisions.empty()) return;
    throw logic::InputError({},
                            fmt::format("--only, --except, --since and --until leave none of {}",
                                        readers::counted(before, "decision")));
}

readers::DecisionLog read_decisions(const Arguments& arguments, std::span<const std::string> files,
                                    std::span<const readers::Fix> held_fixes) {
    protect_folders(arguments, files);
    readers::TableOptions options = table_options(arguments);
    readers::DecisionLog all;
    for (const std::string& file : files) {
        StatusLine status;
        options.progress = [&](std::string_view text) { status.show(text); };
        all.append(bridge::read_decisions(file, options));
        if (all.decisions.empty() && files.size() == 1) {
            throw logic::InputError({file}, "it holds no decisions");
        }
    }
    if (all.decisions.empty() && !files.empty())
        throw logic::InputError({}, "the files hold no decisions");
    filter_decisions(arguments, all);
    if (arguments.has("history")) {
        locate_by_history(arguments, all);
    } else if (arguments.has("device") && !arguments.has("unlabelled")) {
        throw UsageError("--device needs a location history");
    } else {
        move_all(locate(all.decisions, held_fixes), all.warnings);
    }
    return all;
}

void decide_each(std::size_t count,
                 const std::function<const policy::Request&(std::size_t)>& request,
                 const std::function<void(std::size_t, policy::Verdict)>& take) {
    constexpr std::size_t batch = 1U << 16U;
    std::vector<std::pair<policy::Verdict, std::size_t>> faults;
    const auto note_fault = [&](const policy::Verdict& verdict) {
        auto same = std::ranges::find(faults, verdict.rule,
                                      [](const auto& fault) { return fault.first.rule; });
        if (same == faults.end()) same = faults.emplace(same, verdict, 0);
        ++same->second;
    };
    {
        StatusLine status;
        for (std::size_t done = 0; done < count;) {
            std::vector<policy::Request> requests;
            for (std::size_t i = done; i < std::min(done + batch, count); ++i) {
                requests.push_back(request(i));
            }
            const auto progress = [&](std::size_t more) {
                status.show(fmt::format("decided {} of {} requests", done + more, count));
            };
            for (policy::Verdict& verdict : bridge::decide(requests, progress)) {
                if (!verdict.fault.empty()) note_fault(verdict);
                take(done++, std::move(verdict));
            }
        }
    }
    for (const auto& [first, denied] : faults) {
        report("warning", {first.rule.value_or(logic::Location()),
                           fmt::format("denied {} because this rule went wrong: {}",
                                       readers::counted(denied, "request"), first.fault)});
    }
}

std::vector<policy::Verdict> decide_all(std::span<const policy::Request> requests) {
    std::vector<policy::Verdict> verdicts(requests.size());
    decide_each(
        requests.size(), [&](std::size_t i) -> const auto& { return requests[i]; },
        [&](std::size_t i, policy::Verdict verdict) { verdicts[i] = std::move(verdict); });
    return verdicts;
}

std::string_view effect_name(policy::Effect effect) {
    return readers::word_for(effect);
}

std::string rule_name(const policy::Verdict& verdict) {
    return to_string(verdict.rule.value_or(verdict.ask.value_or(logic::Location())));
}

}  // namespace tacit::cli
