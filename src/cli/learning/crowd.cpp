#include "bridge/crowd_file.hpp"
#include "bridge/engine.hpp"
#include "bridge/knowledge.hpp"
#include "bridge/profiles.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/learning/people.hpp"
#include "cli/output.hpp"
#include "policy/crowd/survey.hpp"
#include "readers/tables/names.hpp"

namespace tacit::cli {
namespace {

constexpr std::string_view crowd_help = R"(Usage: tacit crowd [--kb FILE]... DECISIONS... -o FILE
       tacit crowd [--kb FILE]... --each DIR [DECISIONS]... -o FILE

Learns from many people's answers what they tend to allow, and how their answers go together. With
the result, `learn --crowd` and `init --crowd` make a good policy from a handful of someone's answers.

People are told apart by the column `target`, or with --each by their subfolders of DIR, as for
`learn`. It takes ten people or more. The file holds none of their names, and no name that fewer than
three of them have met. A few typical ways of answering are printed.

Example:
  tacit crowd --kb examples/assistant/knowledge.pl examples/assistant/others.csv -o crowd.json
)";

void add_files(policy::Survey& survey, const Arguments& arguments,
               std::span<const std::string> files, std::optional<logic::Term> owner) {
    const readers::DecisionLog log = read_decisions(arguments, files);
    warn(log.warnings);
    bridge::PrologKnowledge knowledge;
    survey.add(log.decisions, knowledge, owner);
}

void reload_knowledge(const Arguments& arguments) {
    bridge::clear_knowledge();
    load_knowledge(arguments);
    adopt_zone(arguments);
}

void add_each(policy::Survey& survey, const Arguments& arguments, const std::string& folder) {
    StatusLine status;
    for (const std::filesystem::path& person : people_in(folder)) {
        status.show("reading " + person.string());
        auto [knowledge, decisions] =
            files_of(person, arguments.operands(), [](const auto&) { return false; });
        if (decisions.empty())
            throw logic::InputError({person}, "it holds no .csv or .tsv of decisions");
        for (auto* names : {&knowledge, &decisions}) {
            for (std::string& name : *names) name = person / name;
        }
        if (!knowledge.empty()) warn(bridge::load_files(knowledge, arguments.has("trust")));
        add_files(survey, arguments, decisions, readers::name_of(person.filename().string()));
        if (!knowledge.empty()) reload_knowledge(arguments);
    }
}

Exit crowd(const Arguments& arguments) {
    const auto folder = arguments.text("each");
    if (!folder && arguments.operands().empty()) throw UsageError("name a file of decisions");
    if (arguments.text("output").value_or("-") == "-")
        throw UsageError("name the file to write, as in -o crowd.json");
    protect_inputs(arguments);
    const bridge::Engine engine;
    reload_knowledge(arguments);
    policy::Survey survey;
    if (folder) {
        add_each(survey, arguments, *folder);
    } else {
        add_files(survey, arguments, arguments.operands(), std::nullopt);
    }
    const policy::Survey::Summary summary = [&] {
        StatusLine status;
        return survey.summary([&](std::string_view text) { status.show(text); });
    }();
    const std::string profiles = bridge::profiles_text(summary);
    deliver(arguments, bridge::crowd_text(summary.crowd));
    confirm(profiles);
    return Exit::done;
}

}  // namespace

Command crowd_command() {
    return {"crowd", "learn what many people tend to allow", crowd_help,
            with_table_options({kb_option,
                                {"each", "DIR", "take each subfolder of DIR for a person"},
                                trust_option,
                                output_option}),
            crowd};
}

}  // namespace tacit::cli
