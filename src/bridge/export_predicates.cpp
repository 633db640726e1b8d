// What the analysis and the exports must know of Unicode and AWS.

#include <fnmatch.h>

#include "bridge/foreign.hpp"
#include "bridge/predicates.hpp"
#include "readers/io/cells.hpp"
#include "readers/io/unicode.hpp"
#include "readers/logs/aws_resources.hpp"

namespace tacit::bridge {
namespace {

/// text_decomposed(+Text, -String)
bool text_decomposed(Arguments arguments) {
    return arguments.unify(1, Term::string(readers::decomposed(arguments.text(0))));
}

/// unicode_tables(-Decompositions, -Classes): lists of `Character=Value`.
bool unicode_members(Arguments arguments) {
    const readers::UnicodeTables tables = readers::unicode_tables();
    std::vector<Term> decompositions;
    for (const auto& [character, apart] : tables.decompositions) {
        decompositions.push_back(Term::compound("=", {Term::atom(character), Term::string(apart)}));
    }
    std::vector<Term> classes;
    for (const auto& [character, rank] : tables.classes) {
        classes.push_back(Term::compound("=", {Term::atom(character), Term::integer(rank)}));
    }
    return arguments.unify(0, Term::list(decompositions)) &&
           arguments.unify(1, Term::list(classes));
}

/// aws_action(+Name, -Action, -Forms, -ManagesPermissions): Action is Name as AWS spells it, and
/// Forms are those of the ARNs that it takes. Fails for what is no action.
bool aws_action(Arguments arguments) {
    const readers::AwsAction* const action = readers::aws_action(arguments.text(0));
    if (action == nullptr) return false;
    std::vector<Term> forms;
    for (const auto& type : action->types) forms.push_back(Term::string(std::string(type.form)));
    return arguments.unify(1, Term::atom(action->name)) && arguments.unify(2, Term::list(forms)) &&
           arguments.unify(3, Term::atom(action->manages_permissions ? "true" : "false"));
}

/// aws_actions(+Wildcard, -Actions): those that match in any case, by `*` and `?`.
bool aws_actions(Arguments arguments) {
    const std::string wildcard = readers::lower_case(arguments.text(0));
    const std::string start = wildcard.substr(0, wildcard.find_first_of("*?"));
    const auto& all = readers::aws_actions();
    std::vector<Term> names;
    for (auto at = all.lower_bound(start); at != all.end() && at->first.starts_with(start); ++at) {
        if (fnmatch(wildcard.c_str(), at->first.c_str(), FNM_NOESCAPE) == 0) {
            names.push_back(Term::atom(at->second.name));
        }
    }
    return arguments.unify(1, Term::list(names));
}

/// aws_takes(+Action, +Arn)
bool aws_takes(Arguments arguments) {
    const readers::AwsAction* const action = readers::aws_action(arguments.text(0));
    return action != nullptr && action->takes(arguments.text(1));
}

/// aws_arn_name(+Arn, -Name): as a CloudTrail log would give it.
bool aws_arn_name(Arguments arguments) {
    return arguments.unify(1, Term::atom(readers::with_bytes_kept(arguments.text(0))));
}

}  // namespace

void register_export_predicates() {
    define<text_decomposed>("text_decomposed", 2);
    define<unicode_members>("unicode_tables", 2);
    define<aws_action>("aws_action", 4);
    define<aws_actions>("aws_actions", 2);
    define<aws_takes>("aws_takes", 2);
    define<aws_arn_name>("aws_arn_name", 2);
}

}  // namespace tacit::bridge
