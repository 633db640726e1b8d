#include "serve/workers/evaluation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "bridge/knowledge.hpp"
#include "readers/io/cells.hpp"
#include "readers/io/text.hpp"
#include "readers/logs/paths.hpp"
#include "readers/logs/requests.hpp"

namespace tacit::serve {
namespace {

using readers::Column;
using readers::Json;

constexpr std::array<std::pair<std::string_view, std::string_view>, 8> entity_members{
    {{"subject", "type"},
     {"subject", "id"},
     {"subject", "properties"},
     {"action", "name"},
     {"action", "properties"},
     {"resource", "type"},
     {"resource", "id"},
     {"resource", "properties"}}};

[[noreturn]] void refuse(const std::string& message) {
    throw logic::InputError({}, message);
}

/// Programs disagree about which of two members with one name counts.
void check_members(Json value) {
    std::vector<std::string_view> keys;
    for (const Json member : value) {
        if (value.kind() == Json::Kind::object) keys.push_back(member.key());
        check_members(member);
    }
    if (keys.size() > limits::members) refuse("an object has more than 1,000 members");
    std::ranges::sort(keys);
    if (const auto twice = std::ranges::adjacent_find(keys); twice != keys.end()) {
        refuse(fmt::format("an object has the member {} twice", readers::cited(*twice)));
    }
}

bool is_composite(Json value) {
    return value.kind() == Json::Kind::object || value.kind() == Json::Kind::array;
}

void require_object(Json value, std::string_view path, std::string_view member = "") {
    if (value.kind() == Json::Kind::object) return;
    refuse(fmt::format("{}{} {}", path, member, value ? "must be an object" : "is missing"));
}

/// The member `key` of a subject, an action or a resource.
Json identifier(Json entity, std::string_view name, std::string_view key) {
    require_object(entity, name);
    if (const Json properties = entity["properties"])
        require_object(properties, name, ".properties");
    const Json value = entity[key];
    if (value.kind() == Json::Kind::string) return value;
    refuse(fmt::format("{}.{} {}", name, key, value ? "must be a string" : "is missing"));
}

void set_part(Evaluation& evaluation, Column column, Json value) {
    if (!value) return;
    const auto part = static_cast<std::size_t>(column);
    const std::string_view name = readers::request_parts[part];
    if (is_composite(value)) refuse(fmt::format("the {} must be a string or a number", name));
    if (value.text().size() > limits::name_bytes) {
        refuse(fmt::format("the {} is longer than 4,096 bytes", name));
    }
    if (!readers::is_text(value.text())) refuse(fmt::format("the {} is not text", name));
    evaluation.parts[part] = value.text();
}

Evaluation with_defaults(const Defaults& defaults) {
    Evaluation evaluation;
    std::ranges::copy(defaults, evaluation.parts.begin());
    return evaluation;
}

/// What rules call the value at `path`: `resource.owner` for `resource.properties.owner`, and `ip`
/// for `context.ip` or `attributes.ip`. They may also call it by its path. Nothing in the context
/// passes for a part of an entity.
std::string short_name(std::string_view path) {
    constexpr std::string_view properties = ".properties.";
    const std::string_view first = path.substr(0, path.find('.'));
    const std::string_view rest = path.substr(first.size());
    if (readers::is_among(first, "subject action resource") && rest.starts_with(properties)) {
        return fmt::format("{}.{}", first, rest.substr(properties.size()));
    }
    if (rest.empty() || !readers::is_among(first, "context attributes")) return std::string(path);
    const std::string_view inner = rest.substr(1);
    const bool is_entity =
        inner.find('.') != inner.npos &&
        readers::is_among(inner.substr(0, inner.find('.')), "subject action resource context");
    return std::string(first == "context" && is_entity ? path : inner);
}

bool is_part_of_request(std::string_view name) {
    return std::ranges::count(readers::request_parts, name) > 0 ||
           readers::is_among(name, "subject.id action.name resource.id");
}

/// The value at the path `name` comes before one whose short name that is, so that no property can
/// pass for a resource's type.
bridge::NamedTexts attributes_of(const Evaluation& evaluation,
                                 const readers::AttributeChoice& choice) {
    if (!choice.all && choice.names.empty()) return {};
    std::map<std::string, std::string_view> found;
    for (const bool is_short : {false, true}) {
        std::map<std::string, std::string_view> these;
        for (const auto& [path, text] : evaluation.values) {
            const std::string whole = readers::composed(path);
            const std::string name = is_short ? short_name(whole) : whole;
            const bool is_wanted = std::ranges::count(choice.names, name) > 0 ||
                                   (choice.all && is_short && !is_part_of_request(name));
            if (!is_wanted || found.contains(name)) continue;
            if (these.emplace(name, text).first->second != text) {
                refuse(fmt::format("the attribute {} is given twice", readers::cited(name)));
            }
        }
        found.merge(these);
    }
    return {found.begin(), found.end()};
}

}  // namespace

void read_object(std::string text, const std::function<void(Json)>& use) {
    constexpr std::string_view spaces = " \t\r\n";
    const std::size_t first = text.find_first_not_of(spaces);
    if (first == text.npos || text[first] != '{' || text[text.find_last_not_of(spaces)] != '}') {
        refuse("this is not a JSON object");
    }
    std::size_t objects = 0;
    bool is_parsing = true;
    try {
        readers::Source source("", std::move(text));
        readers::read_json(source, {}, [&](const readers::JsonRecord& record) {
            is_parsing = false;
            if (++objects > 1) refuse("this is more than one JSON object");
            check_members(record.value);
            use(record.value);
            is_parsing = true;
        });
    } catch (const logic::InputError&) {
        if (!is_parsing) throw;
        refuse("this is not valid JSON in UTF-8, nested at most 200 deep");
    }
}

Evaluation EvaluationReader::entities(Json item, Json shared) {
    require_object(item, "an evaluation");
    const auto given = [&](std::string_view name) { return item[name] | shared[name]; };
    const Json context = given("context");
    Evaluation evaluation = with_defaults(defaults_);
    set_part(evaluation, Column::subject, identifier(given("subject"), "subject", "id"));
    set_part(evaluation, Column::action, identifier(given("action"), "action", "name"));
    set_part(evaluation, Column::resource, identifier(given("resource"), "resource", "id"));
    for (const std::size_t field : {policy::subject_field, policy::resource_field}) {
        const std::string_view name = policy::field_names[field];
        const std::string_view type = identifier(given(name), name, "type").text();
        if (!readers::is_text(type)) refuse(fmt::format("{}.type is not text", name));
        evaluation.types[field] = type;
    }
    if (context) require_object(context, "context");
    evaluation.has_free_context = true;
    for (const Column column :
         {Column::target, Column::purpose, Column::time, Column::lat, Column::lon}) {
        const auto part = static_cast<std::size_t>(column);
        try {
            set_part(evaluation, column, context[readers::request_parts[part]]);
        } catch (const logic::InputError& error) {
            evaluation.faults[part] = error.what();
            evaluation.parts[part].clear();
        }
    }
    // The specification says to ignore any other member.
    for (const auto& [name, key] : entity_members) {
        add_values(given(name)[key], fmt::format("{}.{}", name, key), evaluation);
    }
    add_values(context, "context", evaluation);
    return evaluation;
}

Evaluation EvaluationReader::row(Json object) {
    Evaluation evaluation = with_defaults(defaults_);
    for (const Json member : object) {
        const auto column = readers::column_named(member.key());
        if (!column || *column > Column::lon) continue;
        const Json by_own_name = object[readers::request_parts[static_cast<std::size_t>(*column)]];
        set_part(evaluation, *column, by_own_name | member);
    }
    add_values(object, "", evaluation);
    return evaluation;
}

void EvaluationReader::add_values(Json value, const std::string& path, Evaluation& evaluation) {
    const std::size_t size = path.size() + value.text().size();
    if (size > room_) throw TooLarge({}, "the values and their paths come to more than 4 MB");
    room_ -= size;
    if (is_composite(value)) {
        readers::for_each_member(value, path, [&](const std::string& inner, Json member) {
            add_values(member, inner, evaluation);
        });
    } else if (!value.text().empty() && value.text().size() <= limits::name_bytes &&
               readers::is_text(value.text()) && readers::is_text(path)) {
        evaluation.values.emplace_back(path, value.text());
    }
}

RequestMaker::RequestMaker()
    : options_(bridge::policy_table_options()), tested_(bridge::tested_parts()) {}

bridge::PlainRequest RequestMaker::operator()(const Evaluation& evaluation) const {
    bridge::PlainRequest request;
    readers::RequestText context;
    for (std::size_t part = 0; part < context.size(); ++part) {
        const bool is_tested = tested_[std::min(part, policy::field_count)];
        if (is_tested && !evaluation.faults[part].empty()) refuse(evaluation.faults[part]);
        if (part < policy::field_count) {
            request.fields[part] = readers::composed(evaluation.parts[part]);
            request.types[part] = readers::composed(evaluation.types[part]);
        } else {
            context[part] = evaluation.parts[part];
        }
    }
    try {
        request.context = readers::parse_request(context, options_.zone).context;
    } catch (const logic::InputError&) {
        if (!evaluation.has_free_context || tested_[policy::field_count]) throw;
    }
    request.attributes = attributes_of(evaluation, options_.attributes);
    return request;
}

}  // namespace tacit::serve
