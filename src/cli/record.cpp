// The commands that make a workspace, fill it and empty it.

#include <fmt/format.h>

#include <algorithm>
#include <variant>

#include "bridge/crowd_file.hpp"
#include "bridge/decisions.hpp"
#include "bridge/engine.hpp"
#include "bridge/workspace.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/json.hpp"
#include "cli/output.hpp"
#include "cli/workspace.hpp"
#include "readers/io/cells.hpp"
#include "readers/tables/request_attributes.hpp"
#include "workspace/records.hpp"

namespace tacit::cli {
namespace {

using logic::Term;

constexpr std::string_view init_help =
    R"(Usage: tacit init DIR [--kb FILE]... [--owner NAME] [--zone ZONE] [--crowd FILE]

Makes a workspace: a folder, for you alone to read, that holds a policy, the decisions that you
record, and every version of the policy. The rules, cuboids and time zone of each --kb are copied to
policy.pl, and the rest to knowledge.pl. Both are yours to edit. Inside the folder, or with -C DIR,
no other command needs --kb. With --owner, questions and rules are about seeing that person's
location, which sentences call yours.

Example:
  tacit init charles --kb examples/taxi/knowledge.pl
)";

constexpr std::string_view record_help = R"(Usage: tacit record FILE...
       tacit record --decision allow|deny --subject NAME --action NAME ...

Adds decisions to the workspace, or the positions of a location history. A decision replaces any
earlier one on the same request. A file that was recorded before adds nothing, and what you have
forgotten of it stays forgotten. A decision with a time and no place takes its place from the
history. A FILE may be compressed, an archive or a folder. The policy does not change.

Example:
  tacit -C charles record examples/taxi/decisions.csv
)";

constexpr std::string_view forget_help =
    R"(Usage: tacit forget [--subject NAME] [--from TIME] [--to TIME]
       tacit forget --file NAME

Erases for good the decisions about a subject, or a period's decisions and positions. With both, it
erases that subject's decisions in the period. A date alone means its whole day. A subject's name is
also erased from the policy's old versions. The policy in force stays as it is, and its clauses that
have the name are listed.

--file takes out all that was recorded from a file by mistake, and brings back any decisions that it
replaced.

Example:
  tacit -C charles forget --subject zCars
)";

constexpr std::array<std::string_view, 11> decision_flags{"decision", "subject", "action", "target",
                                                          "resource", "purpose", "time",   "from",
                                                          "to",       "lat",     "lon"};

Exit init(const Arguments& arguments) {
    if (arguments.operands().size() != 1 || arguments.has("workspace")) {
        throw UsageError("name one folder, without -C");
    }
    const std::string& folder = arguments.operands().front();
    std::vector<Term> files;
    std::vector<Term> facts;
    for (const std::string& file : arguments.all("kb")) files.push_back(Term::atom(file));
    if (const auto owner = arguments.text("owner")) {
        const std::string_view name = readers::trimmed(*owner);
        if (name.empty()) throw UsageError("--owner takes a name");
        facts.push_back(Term::compound("policy_owner", {Term::atom(name)}));
    }
    if (const auto zone = given_zone(arguments)) {
        facts.push_back(Term::compound("time_zone", {Term::atom(zone->name())}));
    }
    const auto crowd = arguments.text("crowd");
    const std::string crowd_text = crowd ? bridge::crowd_text(*bridge::read_crowd(*crowd)) : "";
    const bridge::Engine engine;
    const Term goal = Term::compound("create_workspace",
                                     {Term::atom(folder), Term::list(files), Term::list(facts),
                                      Term::atom(arguments.has("trust") ? "true" : "false")});
    with_status([&] { return bridge::call("tacit_records", goal); });
    if (crowd) write_file(std::filesystem::path(folder) / "crowd.json", crowd_text);
    confirm(fmt::format("Made the workspace {}. Its policy is {}.\n", folder,
                        (std::filesystem::path(folder) / workspace::policy_name).string()));
    return Exit::done;
}

/// The flags are read as a table of one row would be.
readers::DecisionLog flagged_decision(const Arguments& arguments) {
    std::vector<std::string_view> headings;
    std::vector<std::string> values;
    for (const std::string_view flag : decision_flags) {
        if (!arguments.has(flag)) continue;
        headings.push_back(flag);
        values.push_back(*arguments.text(flag));
    }
    if (!arguments.has("decision")) throw UsageError("give --decision allow or --decision deny");
    if (headings.size() == 1) throw UsageError("say what was decided, with --subject and so on");
    std::string table;
    readers::append_row(table, headings);
    readers::append_row(table, std::vector<std::string_view>(values.begin(), values.end()));
    try {
        readers::TableOptions options = table_options(arguments);
        options.attributes = {};
        auto log = readers::read_decisions(readers::Table(table, ""), options);
        const logic::Term attributes = readers::parse_attributes(given_attributes(arguments));
        for (policy::Decision& decision : log.decisions) decision.request.attributes = attributes;
        log.omissions.clear();
        return log;
    } catch (const logic::InputError& error) {
        throw logic::InputError({}, error.what());
    }
}

std::vector<workspace::Import> read_imports(const Arguments& arguments) {
    const bool flagged = std::ranges::any_of(
        decision_flags, [&](std::string_view flag) { return arguments.has(flag); });
    if (flagged == !arguments.operands().empty()) {
        throw UsageError("give either files, or one decision as --decision, --subject and so on");
    }
    const readers::LogFilter filter = log_filter(arguments);
    if (flagged && !filter.is_empty()) throw UsageError("only a file can be filtered");
    if (flagged) return {flagged_decision(arguments)};
    StatusLine status;
    readers::HistoryOptions options{table_options(arguments), arguments.text("device")};
    options.table.progress = [&](std::string_view text) { status.show(text); };
    std::vector<workspace::Import> imports;
    for (const std::string& file : arguments.operands()) {
        std::ranges::move(bridge::read_imports(file, options), std::back_inserter(imports));
    }
    for (workspace::Import& import : imports) {
        if (auto* log = std::get_if<readers::DecisionLog>(&import)) {
            filter.apply(*log);
        } else if (!filter.is_empty()) {
            throw UsageError("a location history cannot be filtered; record it by itself");
        }
    }
    return imports;
}

std::string recorded_text(const workspace::Recorded& done) {
    std::vector<std::string> parts;
    if (done.added + done.reversed > 0) {
        parts.push_back(readers::counted(done.added + done.reversed, "decision"));
    }
    if (done.fixes > 0) parts.push_back(readers::counted(done.fixes, "position"));
    std::string text = parts.empty() ? "Recorded nothing new."
                                     : fmt::format("Recorded {}.", fmt::join(parts, " and "));
    if (done.reversed > 0) text += fmt::format(" {} reversed an earlier one.", done.reversed);
    if (done.known > 0) text += fmt::format(" {} had been recorded before.", done.known);
    return text + "\n";
}

Exit record(const Arguments& arguments) {
    const bridge::Engine engine;
    const std::string path = load_workspace(arguments);
    const bool zone_is_new = adopt_zone(arguments);
    const std::vector<workspace::Import> imports = read_imports(arguments);
    const workspace::RecordOptions options{zone_is_new ? given_zone(arguments) : std::nullopt,
                                           arguments.has("again")};
    const workspace::Recorded done = with_status(
        [&] { return workspace::record(workspace::Folder(path).database(), imports, options); });
    warn(done.warnings);
    confirm(arguments.has("json") ? printed({{"added", done.added},
                                             {"reversed", done.reversed},
                                             {"known", done.known},
                                             {"fixes", done.fixes}})
                                  : recorded_text(done));
    return Exit::done;
}

Exit forget(const Arguments& arguments) {
    expect_no_operands(arguments);
    const bridge::Engine engine;
    load_workspace(arguments);
    confirm(command_text("forget", {prolog_options(arguments, {"subject", "from", "to", "file"})}));
    return Exit::done;
}

}  // namespace

Command init_command() {
    return {"init",
            "make a workspace",
            init_help,
            {kb_option,
             {"owner", "NAME", "whose policy it is"},
             {"crowd", "FILE", "start from what `tacit crowd` learned of others"},
             zone_option,
             trust_option},
            init};
}

Command record_command() {
    return {"record", "add decisions or a location history to the workspace", record_help,
            with_table_options({{"decision", "allow|deny", "what you decided"},
                                {"subject", "NAME", "who asked"},
                                {"action", "NAME", "what they want to do"},
                                {"target", "NAME", "whose data it is, or its namespace"},
                                {"resource", "NAME", "the data or object"},
                                {"purpose", "NAME", "why they want it"},
                                {"time", "TIME", "when, as in 2025-03-04T08:00:00-05:00"},
                                {"from", "TIME", "the start of a period, in place of --time"},
                                {"to", "TIME", "the end of that period"},
                                {"lat", "DEGREES", "the latitude"},
                                {"lon", "DEGREES", "the longitude"},
                                {"again", "", "record even what was recorded or forgotten before"},
                                attributes_option,
                                {"attribute", "NAME[=VALUE]",
                                 "take this column as an attribute, or give one; repeatable", true},
                                device_option,
                                trust_option,
                                json_option}),
            record};
}

Command forget_command() {
    return {"forget",
            "erase a subject's or a period's records",
            forget_help,
            {{"subject", "NAME", "whose decisions to erase"},
             {"from", "TIME", "erase from this time or date"},
             {"to", "TIME", "erase until this time, or to the end of this date"},
             {"file", "NAME", "take out what came from the file of this name"},
             trust_option},
            forget};
}

}  // namespace tacit::cli
