// prolog/tacit/workspace/folder.pl checks the arguments of these.

#include <deque>

#include "bridge/decisions.hpp"
#include "bridge/foreign.hpp"
#include "bridge/knowledge.hpp"
#include "bridge/predicates.hpp"
#include "bridge/workspace.hpp"
#include "readers/histories/whereabouts.hpp"
#include "readers/io/source.hpp"
#include "readers/io/text.hpp"
#include "readers/tables/effects.hpp"
#include "workspace/standing.hpp"

namespace tacit::bridge {
namespace {

using workspace::Value;

thread_local std::optional<workspace::Folder> entered;

/// A list of numbers, texts and `[]`, which is NULL.
class SqlValues {
public:
    explicit SqlValues(PlTerm list) {
        const PlTerm rest = list.copy_term_ref();
        const PlTerm_var item;
        while (PL_get_list(rest.C_, item.C_, rest.C_) != 0) {
            switch (item.type()) {
            case PL_NIL: values_.emplace_back(); break;
            case PL_INTEGER: values_.emplace_back(item.as_int64_t()); break;
            case PL_FLOAT: values_.emplace_back(item.as_float()); break;
            default: values_.emplace_back(texts_.emplace_back(to_text(item)));
            }
        }
    }

    [[nodiscard]] const std::vector<Value>& get() const { return values_; }

private:
    std::deque<std::string> texts_;
    std::vector<Value> values_;
};

struct ColumnWriter {
    term_t target;

    int operator()(std::monostate) const { return PL_put_atom_chars(target, "null"); }
    int operator()(std::int64_t value) const { return PL_put_int64(target, value); }
    int operator()(double value) const { return PL_put_float(target, value); }
    int operator()(std::string_view text) const {
        return PL_put_chars(target, PL_STRING | REP_UTF8, text.size(),
                            text.empty() ? "" : text.data());
    }
};

/// create_workspace(+Folder, +Policy, +Knowledge)
bool create_workspace(Arguments arguments) {
    workspace::create(arguments.text(0), arguments.text(1), arguments.text(2));
    return true;
}

/// check_workspace(+Folder, -State): `outdated` if it has yet to be upgraded, or else `current`.
bool check_workspace(Arguments arguments) {
    const bool is_current = workspace::check_format(arguments.text(0));
    return arguments.unify(1, Term::atom(is_current ? "current" : "outdated"));
}

/// await_writers(+Folder)
bool await_writers(Arguments arguments) {
    workspace::await_writers(arguments.text(0));
    return true;
}

/// enter_workspace(+Folder)
bool enter_workspace(Arguments arguments) {
    entered.emplace(arguments.text(0));
    return true;
}

/// detach_workspace
bool detach_workspace(Arguments) {
    entered_folder().detach();
    return true;
}

/// leave_workspace
bool leave_workspace(Arguments) {
    entered.reset();
    return true;
}

/// sql(+Query, +Parameters, -Rows): each row is a list of numbers, strings and `null`.
bool sql(Arguments arguments) {
    workspace::Query query(entered_folder().database(), arguments.text(0));
    PlTerm_tail rows(arguments[2]);
    for (bool more = query.run(SqlValues(arguments[1]).get()); more; more = query.next()) {
        const PlFrame frame;
        const PlTerm row = to_prolog(Term());
        const PlTerm_var cell;
        for (int column = query.columns() - 1; column >= 0; --column) {
            check(std::visit(ColumnWriter{cell.C_}, query[column]));
            check(PL_cons_list(row.C_, cell.C_, row.C_));
        }
        if (!rows.append(row)) return false;
    }
    return rows.close();
}

/// erase_decisions(+Condition, +Parameters, -Count)
bool erase_decisions(Arguments arguments) {
    const std::size_t count = workspace::erase_decisions(
        entered_folder().database(), arguments.text(0), SqlValues(arguments[1]).get());
    return arguments.unify(2, Term::integer(static_cast<std::int64_t>(count)));
}

/// policy_text(-Text): the policy just as it was saved, with any byte-order mark and line ends.
bool policy_text(Arguments arguments) {
    readers::require_utf8(entered_folder().policy(), std::string(workspace::policy_name));
    return arguments.unify(0, to_prolog_string(entered_folder().policy()));
}

/// plain_text(+Text, -Plain): what reading a file of that text would give.
bool plain_text(Arguments arguments) {
    const std::string text = arguments.text(0);
    readers::Source source(std::string(workspace::policy_name), text);
    return arguments.unify(1, to_prolog_string(readers::read_text(source)));
}

/// spread_fixes(+Most, -Fixes): a list of fix(Seconds, Lat, Lon).
bool spread_fixes(Arguments arguments) {
    const auto fixes = held_fixes(entered_folder().database());
    std::vector<Term> terms;
    for (const auto& [position, time] : spread(fixes, arguments[0].as_size_t())) {
        terms.push_back(
            Term::compound("fix", {Term::integer(time->time_since_epoch().count()),
                                   Term::real(position->lat), Term::real(position->lon)}));
    }
    return arguments.unify(1, Term::list(terms));
}

/// replace_policy(+TextOrVersion, +Event): Event lists the members of a workspace::Event.
bool replace_policy(Arguments arguments) {
    const SqlValues values(arguments[1]);
    const std::vector<Value>& given = values.get();
    const workspace::Event event{given.at(0), given.at(1), given.at(2), given.at(3)};
    if (arguments[0].is_integer()) {
        entered_folder().restore_policy(arguments[0].as_int64_t(), event);
    } else {
        entered_folder().replace_policy(arguments.text(0), event);
    }
    return true;
}

/// rewrite_file(+File, +Text): all of it or, even after a crash, none. It keeps no version.
bool rewrite_file(Arguments arguments) {
    namespace fs = std::filesystem;
    const fs::path file = fs::weakly_canonical(arguments.text(0));
    const fs::path draft = file.parent_path() / ".rewritten.draft";
    fs::remove(draft);
    workspace::create_file(draft, arguments.text(1), file);
    workspace::move_file(draft, file);
    return true;
}

/// record_request(+Effect-Request, +Occasion): Occasion is text, or `[]`.
bool record_request(Arguments arguments) {
    const workspace::Import import = readers::DecisionLog{{to_decision(arguments.term(0))}};
    workspace::RecordOptions options;
    if (arguments[1].type() != PL_NIL) options.occasion = arguments.text(1);
    workspace::record(entered_folder().database(), {&import, 1}, options);
    return true;
}

/// take_back(+Condition, +Parameters, -Count)
bool take_back(Arguments arguments) {
    const std::size_t count = workspace::take_back(entered_folder().database(), arguments.text(0),
                                                   SqlValues(arguments[1]).get());
    return arguments.unify(2, Term::integer(static_cast<std::int64_t>(count)));
}

/// remove_file(+Name, -Decisions, -Fixes)
bool remove_file(Arguments arguments) {
    const auto [decisions, fixes] =
        workspace::remove_file(entered_folder().database(), arguments.text(0));
    return arguments.unify(1, Term::integer(static_cast<std::int64_t>(decisions))) &&
           arguments.unify(2, Term::integer(static_cast<std::int64_t>(fixes)));
}

void choose(Term choice, readers::HistoryOptions& options) {
    const std::string first(choice[0].name());
    readers::TableOptions& table = options.table;
    if (choice.is("device", 1)) options.device = first;
    if (choice.is("attribute", 1)) table.attributes.names.push_back(first);
    if (choice.is("dates", 1))
        table.dates =
            first == "dmy" ? readers::DateOrder::day_first : readers::DateOrder::month_first;
    if (choice.arity() != 2) return;
    const std::string second(choice[1].name());
    const auto column = readers::column_named(first);
    if (!column) throw logic::InputError({}, "a table has no " + first);
    const auto position = static_cast<std::size_t>(*column);
    if (choice.is("column", 2)) {
        table.headings.at(position) = second;
    } else if (position < policy::field_count) {
        table.defaults.at(position) = second;
    } else {
        table.default_decision = readers::parse_effect(second, readers::Sense::allows);
    }
}

/// record_file(+File, +Choices, -Warnings): Choices are as the flags of `record`: dates(Order),
/// device(Name), attribute(Heading), column(Name, Heading), default(Name, Value) and again(true).
/// Warnings are a list of tacit_input(Location, Text).
bool record_file(Arguments arguments) {
    readers::HistoryOptions options{policy_table_options()};
    bool again = false;
    for (const Term choice : to_terms(arguments[1])) {
        choose(choice, options);
        again = again || choice.is("again", 1);
    }
    const workspace::Recorded recorded = workspace::record(
        entered_folder().database(), read_imports(arguments.text(0), options), {.again = again});
    return arguments.unify(2, warnings_term(recorded.warnings));
}

}  // namespace

workspace::Folder& entered_folder() {
    if (!entered) throw std::logic_error("no workspace has been entered");
    return *entered;
}

void register_workspace_predicates() {
    define<create_workspace>("create_workspace", 3);
    define<await_writers>("await_writers", 1);
    define<check_workspace>("check_workspace", 2);
    define<enter_workspace>("enter_workspace", 1);
    define<detach_workspace>("detach_workspace", 0);
    define<leave_workspace>("leave_workspace", 0);
    define<sql>("sql", 3);
    define<erase_decisions>("erase_decisions", 3);
    define<policy_text>("policy_text", 1);
    define<plain_text>("plain_text", 2);
    define<spread_fixes>("spread_fixes", 2);
    define<replace_policy>("replace_policy", 2);
    define<rewrite_file>("rewrite_file", 2);
    define<record_request>("record_request", 2);
    define<take_back>("take_back", 3);
    define<remove_file>("remove_file", 3);
    define<record_file>("record_file", 3);
}

}  // namespace tacit::bridge
