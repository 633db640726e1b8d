#include <fmt/format.h>

#include <algorithm>

#include "bridge/engine.hpp"
#include "bridge/knowledge.hpp"
#include "cli/commands.hpp"
#include "cli/decide_lines.hpp"
#include "cli/inputs.hpp"
#include "cli/json.hpp"
#include "cli/output.hpp"
#include "readers/tables/request_attributes.hpp"

namespace tacit::cli {
namespace {

using policy::Request;
using policy::Verdict;

constexpr std::string_view decide_help = R"(Usage: tacit decide --kb FILE... REQUESTS.csv
       tacit decide --kb FILE... --subject NAME --action NAME ... [--explain]

Decides requests by the policy. For a table (- is the standard input), prints its rows in order
with the columns `decision` and `rule`. For one request, prints the decision, and exits 1 if it is
deny. Whatever a request leaves out is unknown, and doubt denies. If the policy has ask rules, the
column `ask` is `yes` for a request that is denied until its owner has been asked.

If the standard input has a JSON request on each line, each is answered by a line as it arrives.

Example:
  tacit decide --kb examples/taxi/knowledge.pl --subject alice --action read --target charles \
      --resource location --purpose 'have peace of mind' --explain
)";

void add_verdict(Document& object, const Verdict& verdict, bool asks) {
    object["decision"] = effect_name(verdict.effect);
    object["rule"] = text_or_null(rule_name(verdict));
    if (asks) object["ask"] = verdict.ask.has_value();
    if (!verdict.fault.empty()) object["fault"] = verdict.fault;
}

Exit decide_one(const Arguments& arguments) {
    const readers::TableOptions options = table_options(arguments);
    auto values = options.defaults;
    readers::RequestText text;
    for (std::size_t part = 0; part < text.size(); ++part) {
        values[part] = arguments.text(readers::request_parts[part]).value_or(values[part]);
        text[part] = values[part];
    }
    for (const std::string_view name : std::span(text).first(policy::field_count)) {
        if (const auto doubt = readers::no_value_warning(name))
            report("warning", {logic::Location(), *doubt});
    }
    Request request = readers::parse_request(text, options.zone, options.dates);
    request.attributes = readers::parse_attributes(given_attributes(arguments));
    const Verdict verdict = decide_all({&request, 1}).front();
    const std::string why = arguments.has("explain") ? bridge::explain(request) : "";
    if (arguments.has("json")) {
        Document object;
        add_verdict(object, verdict, bridge::has_ask_rules());
        if (!why.empty()) object["explanation"] = why;
        deliver(arguments, printed(object));
    } else {
        deliver(arguments, fmt::format("{}\n{}", effect_name(verdict.effect), why));
    }
    return verdict.effect == policy::Effect::allow ? Exit::done : Exit::findings;
}

/// A table of requests with what was decided of each row.
struct Decided {
    const readers::Table& table;
    /// The columns to repeat: all but those that the answer replaces.
    std::vector<std::size_t> kept;
    /// Those that pass the filter. Each has a verdict.
    std::vector<std::size_t> rows;
    std::vector<Verdict> verdicts;
    /// Empty unless they were asked for.
    std::vector<std::string> explanations;
    bool asks = bridge::has_ask_rules();
};

std::string as_csv(const Decided& decided, bool explained) {
    std::string csv;
    std::vector<std::string_view> cells;
    for (const std::size_t column : decided.kept) cells.push_back(decided.table.heading(column));
    cells.insert(cells.end(), {"decision", "rule"});
    if (decided.asks) cells.emplace_back("ask");
    if (explained) cells.emplace_back("explanation");
    readers::append_row(csv, cells);
    for (std::size_t row = 0; row < decided.rows.size(); ++row) {
        const std::string rule = rule_name(decided.verdicts[row]);
        cells.clear();
        for (const std::size_t column : decided.kept)
            cells.push_back(decided.table.cell(decided.rows[row], column));
        cells.insert(cells.end(), {effect_name(decided.verdicts[row].effect), rule});
        if (decided.asks) cells.emplace_back(decided.verdicts[row].ask ? "yes" : "");
        if (explained) cells.emplace_back(decided.explanations[row]);
        readers::append_row(csv, cells);
    }
    return csv;
}

std::string as_json(const Decided& decided, bool explained) {
    return printed(decided.rows.size(), [&](std::size_t row) {
        Document object;
        for (const std::size_t column : decided.kept)
            object[decided.table.heading(column)] = decided.table.cell(decided.rows[row], column);
        add_verdict(object, decided.verdicts[row], decided.asks);
        if (explained) object["explanation"] = decided.explanations[row];
        return object;
    });
}

Exit decide_table(const Arguments& arguments, const std::string& file) {
    const readers::TableOptions options = table_options(arguments);
    const readers::Table table = readers::read_table(file, options);
    std::vector<logic::Diagnostic> warnings;
    auto requests = readers::read_requests(table, options, warnings);
    warn(warnings);
    bridge::adopt_memberships(table.memberships);
    const readers::LogFilter filter = log_filter(arguments);
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < requests.size(); ++row) {
        const auto time =
            row < table.logged_times.size() ? table.logged_times[row] : requests[row].context.time;
        if (!filter.is_empty() && !filter.takes(requests[row], time, table.where(row))) continue;
        requests[rows.size()] = requests[row];
        rows.push_back(row);
    }
    requests.resize(rows.size());
    const bool explained = arguments.has("explain");

    Decided decided{table, {}, std::move(rows), decide_all(requests)};
    const std::array replaced{find_column(table, "decision"), find_column(table, "rule"),
                              decided.asks ? find_column(table, "ask") : std::nullopt,
                              explained ? find_column(table, "explanation") : std::nullopt};
    for (std::size_t column = 0; column < table.columns(); ++column) {
        if (std::ranges::count(replaced, column) == 0) decided.kept.push_back(column);
    }
    if (explained) {
        std::ranges::transform(requests, std::back_inserter(decided.explanations), bridge::explain);
    }
    deliver(arguments,
            arguments.has("json") ? as_json(decided, explained) : as_csv(decided, explained));
    return Exit::done;
}

Exit decide(const Arguments& arguments) {
    const bool single = arguments.has("attribute") ||
                        std::ranges::any_of(readers::request_parts, [&](std::string_view part) {
                            return arguments.has(part);
                        });
    if (arguments.operands().size() != (single ? 0 : 1)) {
        throw UsageError(
            "give either one table of requests, or one request as --subject and so on");
    }
    protect_inputs(arguments);
    protect_folders(arguments, arguments.operands());
    const bridge::Engine engine;
    load_knowledge(arguments);
    adopt_zone(arguments);
    const bool is_filtered = !log_filter(arguments).is_empty();
    if (single && is_filtered) throw UsageError("only a table or a log can be filtered");
    if (single) return decide_one(arguments);
    const std::string& file = arguments.operands().front();
    const auto streamed = file == "-" && !is_filtered ? decide_lines(arguments) : std::nullopt;
    return streamed ? *streamed : decide_table(arguments, file);
}

}  // namespace

Command decide_command() {
    return {
        "decide", "decide requests by a policy, and say why", decide_help,
        with_table_options({kb_option,
                            {"subject", "NAME", "who asks"},
                            {"action", "NAME", "what they want to do"},
                            {"target", "NAME", "whose data it is, or its namespace"},
                            {"resource", "NAME", "the data or object"},
                            {"purpose", "NAME", "why they want it"},
                            {"time", "TIME", "when, as in 2025-03-04T08:00:00-05:00"},
                            {"lat", "DEGREES", "the latitude"},
                            {"lon", "DEGREES", "the longitude"},
                            {"attribute", "NAME=VALUE", "give an attribute; repeatable", true},
                            {"explain", "", "give the proof of an allow, or the cause of a deny"},
                            trust_option,
                            json_option,
                            output_option}),
        decide};
}

}  // namespace tacit::cli
