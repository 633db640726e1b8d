#include <fmt/format.h>

#include <filesystem>

#include "bridge/analysis.hpp"
#include "bridge/engine.hpp"
#include "bridge/knowledge.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "cli/score.hpp"
#include "readers/io/cells.hpp"
#include "readers/logs/paths.hpp"

namespace tacit::cli {
namespace {

constexpr std::string_view export_help = R"(Usage: tacit export --kb FILE... --to rego|cedar -o DIR
       tacit export --kb FILE... --to rbac|iam [-o FILE] [LOG...]
       tacit export --kb FILE... --to geojson|text [-o FILE]

Writes a policy and data that Open Policy Agent or Cedar decides just as tacit does, and refuses a
rule that it cannot express. rbac gives Kubernetes' roles and bindings, and iam a policy for each of
AWS's roles and users; they never allow more than the policy. They write nothing, and exit 1, if they
must leave out a right, or if what they would write refuses a request that a LOG allowed. geojson
gives the places, and text the policy in English.

Example:
  cd examples/clinic
  tacit export --kb staff.csv --kb records.csv --kb policy.pl --to rego -o bundle
  opa eval -d bundle -i request.json data.tacit.allow
)";

void write_folder(const std::filesystem::path& folder,
                  std::span<const bridge::ExportedFile> files) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) {
        throw logic::InputError({folder},
                                fmt::format("cannot make this folder: {}", error.message()));
    }
    for (const auto& [name, text] : files) write_file(folder / name, text);
}

std::vector<bridge::InputPath> input_paths(const Arguments& arguments) {
    const auto headings = table_options(arguments).headings;
    std::vector<bridge::InputPath> paths;
    for (std::size_t part = 0; part < readers::request_parts.size(); ++part) {
        if (const auto& heading = headings[part]) {
            paths.push_back({readers::request_parts[part], readers::dotted(*heading)});
        }
    }
    return paths;
}

/// Decides the log by the policy and then by its export, which takes the policy's place. Tells of
/// the result, and gives the number of the log's allows that the export refuses.
std::size_t replay(const readers::DecisionLog& log, const bridge::ExportedFile& file) {
    using policy::Effect;
    std::vector<policy::Request> requests;
    for (const policy::Decision& decision : log.decisions) requests.push_back(decision.request);
    bridge::adopt_memberships(log.memberships);
    const std::vector<policy::Verdict> intended = decide_all(requests);
    bridge::load_exported(file, log.memberships);
    const std::vector<policy::Verdict> found = decide_all(requests);

    const std::set<std::string> deleted = log.deleted_targets();
    std::vector<policy::Decision> wrong;
    std::vector<policy::Verdict> causes;
    std::size_t refused = 0;
    std::size_t bygone = 0;
    for (std::size_t i = 0; i < requests.size(); ++i) {
        const policy::Decision& decision = log.decisions[i];
        const bool is_allowed = found[i].effect == Effect::allow;
        if (is_allowed && intended[i].effect != Effect::allow) {
            throw logic::InputError(decision.where,
                                    "the export would allow this request, which the policy denies");
        }
        if (found[i].effect == decision.effect) continue;
        const auto& target = requests[i].fields[policy::target_field];
        if (!is_allowed && target && deleted.contains(readers::text_of(*target))) {
            ++bygone;
            continue;
        }
        wrong.push_back(decision);
        // The policy's rule is the cause, unless the export has left its right out.
        causes.push_back(found[i].effect == intended[i].effect && !intended[i].ask
                             ? intended[i]
                             : policy::Verdict());
        if (!is_allowed) ++refused;
    }
    fmt::print(stderr,
               "{}Replayed {} against the export: it refuses {} that the log allowed, and allows "
               "{} that the log denied.\n",
               disagreement_text(wrong, causes),
               readers::counted(requests.size() - bygone, "request"), refused,
               wrong.size() - refused);
    if (!deleted.empty()) {
        fmt::print(stderr, "Deleted namespaces get no roles, which sets aside {}: {}.\n",
                   readers::counted(bygone, "request"), fmt::join(deleted, ", "));
    }
    return refused;
}

void check_flags(const Arguments& arguments, std::string_view format) {
    if (!readers::is_among(format, "rego cedar rbac iam geojson text")) {
        throw UsageError("--to takes rego, cedar, rbac, iam, geojson or text");
    }
    const bool has_log = !arguments.operands().empty();
    if (has_log && !readers::is_among(format, "rbac iam")) {
        throw UsageError("give the policy's files with --kb; only rbac and iam replay a log");
    }
    if (arguments.has("column") && format != "rego" && !has_log) {
        throw UsageError(
            "--column says where Rego's input has a field, so it needs --to rego, or a log");
    }
    if (arguments.has("name") && format != "rbac") throw UsageError("--name needs --to rbac");
    for (const std::string_view flag : {"default", "dates", "only", "except", "since", "until"}) {
        if (arguments.has(flag) && !has_log) {
            throw UsageError(fmt::format("--{} is for a log to replay, and none is named", flag));
        }
    }
}

Exit export_policy(const Arguments& arguments) {
    const std::string format = arguments.text("to").value_or("");
    check_flags(arguments, format);
    const bool for_engine = format == "rego" || format == "cedar";
    const std::string output = arguments.text("output").value_or("-");
    if (for_engine && output == "-") {
        throw UsageError(
            fmt::format("--to {} writes several files; name a folder with -o", format));
    }
    protect_inputs(arguments);
    const bridge::Engine engine;
    load_knowledge(arguments);
    adopt_zone(arguments);
    const readers::DecisionLog log = read_decisions(arguments, arguments.operands());
    warn(log.warnings);
    const auto [files, losses, warnings] = with_status([&] {
        return bridge::export_policy(
            format, {input_paths(arguments), arguments.text("name"), log.deleted_targets()});
    });
    warn(warnings);
    warn(losses);
    const std::size_t refused = log.decisions.empty() ? 0 : replay(log, files.front());
    if ((!losses.empty() || refused > 0) && !arguments.has("accept-narrower")) {
        report("error", {logic::Location(),
                         fmt::format("nothing is written, because the export allows less than the "
                                     "{}; --accept-narrower writes it all the same",
                                     losses.empty() ? "log" : "policy")});
        return Exit::findings;
    }
    if (for_engine || output.ends_with('/') || std::filesystem::is_directory(output)) {
        write_folder(output, files);
    } else {
        deliver(arguments, files.front().text);
    }
    return Exit::done;
}

}  // namespace

Command export_command() {
    return {
        "export", "write a policy for OPA, Cedar, Kubernetes or AWS, as a map, or in English",
        export_help,
        with_table_options(
            {kb_option,
             {"to", "FORMAT", "rego, cedar, rbac, iam, geojson or text"},
             {"output,o", "PATH", "the file to write, or for rego and cedar the folder"},
             {"accept-narrower", "",
              "for rbac and iam: write an export that allows less than the policy or the log"},
             {"name", "NAME", "for rbac: name and label the roles, so that kubectl can prune them"},
             trust_option}),
        export_policy};
}

}  // namespace tacit::cli
