#include <array>

#include "bridge/blobs.hpp"
#include "bridge/findings.hpp"
#include "bridge/foreign.hpp"
#include "bridge/predicates.hpp"
#include "logic/clause.hpp"
#include "readers/io/facts.hpp"
#include "readers/io/text.hpp"

namespace tacit::bridge {
namespace {

Term number(std::size_t value) {
    return Term::integer(static_cast<std::int64_t>(value));
}

bool unify_sifted(Arguments arguments, std::string_view text) {
    const readers::SiftedText sifted = readers::sift_facts(text);
    PlTerm_tail runs(arguments[1]);
    for (const readers::FactRun& run : sifted.runs) {
        const PlTermv parts(to_prolog(number(run.line)), to_prolog(indicator_of(run.facts[0])),
                            to_blob(run.facts));
        if (!runs.append(PlCompound("run", parts))) return false;
    }
    return runs.close() && arguments.unify(2, to_prolog_string(sifted.rest));
}

/// file_facts(+File, -Runs, -Rest): Runs holds `run(Line, Name/Arity, Blob)` for each run of plain
/// facts in File, and Rest is its text without them.
bool file_facts(Arguments arguments) {
    return unify_sifted(arguments, readers::read_text(arguments.text(0)));
}

/// text_facts(+Text, -Runs, -Rest): the same for a text.
bool text_facts(Arguments arguments) {
    return unify_sifted(arguments, arguments.text(0));
}

/// unpack(+Items, -Terms): Terms is Items with each blob replaced by its contents.
bool unpack_items(Arguments arguments) {
    return arguments.unify(1, Term::list(unpack(arguments[0])));
}

/// replace_clauses(+Module:Head, +Facts): in one step, which no limit on inferences can cut short.
bool replace_clauses(Arguments arguments) {
    static const Procedure retract_all("system", "retractall", 1);
    module_t module = PL_new_module(arguments[0][1].as_atom().C_);
    const std::vector<Term> facts = unpack(arguments[1]);
    retract_all({arguments[0]});
    for (const Term fact : facts) {
        const Scratch scratch;
        check(PL_assert(to_prolog(fact).C_, module, PL_ASSERTZ));
    }
    return true;
}

Term confusion_term(const ilp::Confusion& confusion) {
    return Term::compound("confusion",
                          {number(confusion.true_positives), number(confusion.false_negatives),
                           number(confusion.false_positives), number(confusion.true_negatives)});
}

/// Shows the warnings as Prolog's own.
void print_warnings(std::span<const logic::Diagnostic> warnings) {
    static const Procedure print_message("system", "print_message", 2);
    for (const auto& [where, message] : warnings) {
        const Term text =
            Term::compound("tacit_input", {location_term(where), Term::string(message)});
        print_message({PlTerm_atom("warning"), to_prolog(text)});
    }
}

/// `theory(Clauses, Cost, Confusion)`. Each clause has variables of its own.
PlTerm theory_term(const ilp::Assessed& theory, std::span<const Term> targets) {
    const PlTerm_var list;
    PlTerm_tail clauses(list);
    for (const Term directive : directives_of(theory, targets))
        check(static_cast<int>(clauses.append(to_prolog(Term::compound(":-", {directive})))));
    for (const ilp::InducedClause& induced : theory.clauses)
        check(static_cast<int>(clauses.append(to_prolog(induced.clause))));
    check(static_cast<int>(clauses.close()));
    return PlCompound("theory", PlTermv(list, to_prolog(Term::real(theory.cost)),
                                        to_prolog(confusion_term(theory.training))));
}

Term figures_term(const ilp::Statistics& statistics) {
    const auto figure = [](std::string_view name, Term value) {
        return Term::compound("-", {Term::atom(name), value});
    };
    return Term::list(std::array{
        figure("hypotheses", number(statistics.hypotheses)),
        figure("work", number(statistics.work)), figure("seconds", Term::real(statistics.seconds)),
        figure("seconds_to_best", Term::real(statistics.seconds_to_best))});
}

/// run_induction(+Source, +Options, -Results): the first two are those of read_problem/6. Results
/// holds `theories(List)`, the best first, `figures(Pairs)`, and the others that induce/3 gives.
bool run_induction(Arguments arguments) {
    const std::vector<Term> given = to_terms(arguments[1]);
    ilp::InduceOptions options{.progress = [](std::string_view) { poll_signals(); }};
    std::optional<std::size_t> folds;
    for (auto option = given.rbegin(); option != given.rend(); ++option) {
        const Term value = (*option)[0];
        if (option->is("seed", 1)) options.seed = value.index();
        if (option->is("jobs", 1)) options.jobs = value.index();
        if (option->is("timeout", 1)) options.timeout.emplace(value.as_real());
        if (option->is("work", 1)) options.work = value.index();
        if (option->is("patience", 1)) options.patience = value.as_real();
        if (option->is("runners_up", 1)) options.runners_up = value.index();
        if (option->is("folds", 1)) folds = value.index();
    }
    Problem problem(arguments.term(0), given);
    print_warnings(problem.warnings());
    const Findings findings = problem.learn(options, folds);
    print_warnings(findings.warnings);

    const ilp::Induced& best = findings.theory;
    const PlTerm_var list;
    PlTerm_tail theories(list);
    if (!theories.append(theory_term(best, findings.targets))) return false;
    for (const ilp::Assessed& other : best.runners_up) {
        if (!theories.append(theory_term(other, findings.targets))) return false;
    }
    std::vector<Term> omissions;
    std::ranges::transform(best.omissions, back_inserter(omissions), Term::string);
    PlTerm_tail results(arguments[2]);
    if (!theories.close() || !results.append(PlCompound("theories", PlTermv(list)))) return false;
    for (const auto& [name, value] :
         {std::pair("figures", figures_term(best.statistics)),
          {"text", Term::string(theory_text(findings))},
          {"standing", Term::atom(standing_name(best.standing))},
          {"ending", Term::atom(ending_name(best.ending))},
          {"not_searched", Term::list(omissions)},
          {"training", confusion_term(best.training)},
          {"validation", confusion_term(total(findings.folds))},
          {"tested", confusion_term(findings.test.value_or(ilp::Confusion{}))}}) {
        if (!results.append(to_prolog(Term::compound(name, {value})))) return false;
    }
    return results.close();
}

/// saturate(+Source, +Options, +Example, -Clause)
bool saturate(Arguments arguments) {
    Problem problem(arguments.term(0), to_terms(arguments[1]));
    print_warnings(problem.warnings());
    return arguments.unify(3, problem.bottom_clause(arguments.term(2)));
}

}  // namespace

void register_induction_predicates() {
    define<file_facts>("file_facts", 3);
    define<unpack_items>("unpack", 2);
    define<replace_clauses>("replace_clauses", 2);
    define<text_facts>("text_facts", 3);
    define<run_induction>("run_induction", 3);
    define<saturate>("saturate", 4);
}

}  // namespace tacit::bridge
