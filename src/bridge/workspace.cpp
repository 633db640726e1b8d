#include "bridge/workspace.hpp"

#include "bridge/decisions.hpp"
#include "bridge/engine.hpp"
#include "bridge/requests.hpp"

namespace tacit::bridge {

void use_workspace(const std::string& folder, std::span<const std::string> other_files,
                   bool trust) {
    std::vector<Term> files;
    for (const std::string& file : other_files) files.push_back(Term::atom(file));
    call("tacit_folder", Term::compound("use_workspace", {Term::atom(folder), Term::list(files),
                                                          Term::atom(trust ? "true" : "false")}));
}

std::vector<logic::Diagnostic> load_workspace() {
    const Term loaded = call("tacit_folder", Term::compound("refresh", {Term::variable(0)}));
    const std::vector<Term> terms = list_items(loaded[0]).value();
    std::vector<logic::Diagnostic> warnings;
    for (const Term term : terms) warnings.push_back(to_diagnostic(term));
    return warnings;
}

std::vector<workspace::Import> read_imports(const std::string& file,
                                            const readers::HistoryOptions& options) {
    if (holds_facts(file)) return {read_decisions(file, options.table)};
    std::vector<workspace::Import> imports = readers::read_decisions_or_history(file, options);
    for (workspace::Import& import : imports) {
        if (auto* const history = std::get_if<readers::History>(&import))
            history->file =
                (std::filesystem::absolute(file) / "").lexically_normal().parent_path().filename();
    }
    return imports;
}

workspace::StandingDecisions recorded_decisions(workspace::Database& database) {
    return standing_decisions(database, [](Term circle) {
        const Term goal = Term::compound("stand_ins", {circle, Term::variable(0)});
        return list_items(call("tacit_circles", goal)[1]).value();
    });
}

policy::Decision to_decision(Term pair) {
    return {pair[0].is("allow", 0) ? policy::Effect::allow : policy::Effect::deny,
            to_request(pair[1])};
}

}  // namespace tacit::bridge
