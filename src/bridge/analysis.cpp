#include "bridge/analysis.hpp"

#include "bridge/engine.hpp"
#include "bridge/items.hpp"
#include "bridge/knowledge.hpp"
#include "bridge/prolog.hpp"

namespace tacit::bridge {
namespace {

PlTerm form_atom(ReportForm form) {
    return PlTerm_atom(form.json ? "json" : "text");
}

PlTerm file_list(std::span<const std::string> files) {
    std::vector<Term> names;
    for (const std::string& file : files) names.push_back(Term::atom(file));
    return to_prolog(Term::list(names));
}

}  // namespace

void admit_unknown_cuboids() {
    call("tacit_cuboids", Term::atom("admit_unknown_cuboids"));
}

Checked check_policy(policy::FieldSet closed, ReportForm form) {
    static const Procedure check_report("tacit_analysis", "check_report", 4);
    std::vector<Term> fields;
    for (std::size_t field = 0; field < policy::field_count; ++field) {
        if (closed[field]) fields.push_back(Term::atom(policy::field_names[field]));
    }
    const Scratch scratch;
    const PlTerm_var report;
    const PlTerm_var outcome;
    check_report({to_prolog(Term::list(fields)), form_atom(form), report, outcome});
    return {to_text(report), to_text(outcome) == "passed"};
}

Compared diff_policies(std::span<const std::string> old_files,
                       std::span<const std::string> new_files, bool trust, ReportForm form) {
    static const Procedure diff_report("tacit_analysis", "diff_report", 6);
    const Scratch scratch;
    const PlTerm_var report;
    const PlTerm_var outcome;
    diff_report({file_list(old_files), file_list(new_files), PlTerm_atom(trust ? "true" : "false"),
                 form_atom(form), report, outcome});
    Compared compared{to_text(report)};
    for (const Term change : to_terms(outcome[1])) {
        (change.is("wider", 0) ? compared.wider : compared.narrower) = true;
    }
    for (const Term warning : to_terms(outcome[2])) {
        compared.warnings.push_back(to_diagnostic(warning));
    }
    return compared;
}

Exported export_policy(std::string_view format, const ExportOptions& options) {
    std::vector<Term> terms;
    for (const auto& [part, path] : options.paths) {
        terms.push_back(Term::compound("path", {Term::atom(part), Term::atom(path)}));
    }
    if (options.name) terms.push_back(Term::compound("name", {Term::atom(*options.name)}));
    for (const std::string& target : options.deleted) {
        terms.push_back(Term::compound("deleted", {Term::atom(target)}));
    }
    const Term answer = call(
        "tacit_export", Term::compound("export_files", {Term::atom(format), Term::list(terms),
                                                        Term::variable(0), Term::variable(1)}));
    Exported exported;
    for (const Term file : items(answer[2])) {
        exported.files.push_back({std::string(file[0].name()), std::string(file[1].name())});
    }
    for (const Term warning : items(answer[3])) {
        (warning.is("left_out", 2) ? exported.losses : exported.warnings)
            .push_back(to_diagnostic(warning));
    }
    return exported;
}

void load_exported(const ExportedFile& file, const readers::Memberships& memberships) {
    call("tacit_export",
         Term::compound("load_exported", {Term::atom(file.name), Term::string(file.text),
                                          memberships_term(memberships)}));
}

}  // namespace tacit::bridge
