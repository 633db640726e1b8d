#include <fmt/format.h>

#include <algorithm>

#include "bridge/engine.hpp"
#include "bridge/findings.hpp"
#include "cli/commands.hpp"
#include "cli/json.hpp"
#include "cli/output.hpp"

namespace tacit::cli {
namespace {

constexpr std::string_view induce_help = R"(Usage: tacit induce FILE.b
       tacit induce FOLDER

Learns a Prolog theory from a problem in Aleph's files (FILE.b, FILE.f and FILE.n) or in Popper's
(a folder with bk.pl, exs.pl and bias.pl). The theory runs in SWI-Prolog beside the background.

Example:
  tacit induce examples/induce/loans/loans.b --folds 5 -o theory.pl
)";

Document confusion_json(const ilp::Confusion& confusion) {
    return {{"true_positives", confusion.true_positives},
            {"false_negatives", confusion.false_negatives},
            {"false_positives", confusion.false_positives},
            {"true_negatives", confusion.true_negatives}};
}

Document statistics_json(const ilp::Statistics& statistics) {
    return {{"hypotheses", statistics.hypotheses},
            {"work", statistics.work},
            {"seconds", statistics.seconds},
            {"seconds_to_best", statistics.seconds_to_best}};
}

std::string as_json(const bridge::Findings& findings) {
    const auto clause = [](const ilp::InducedClause& induced) {
        return Document{{"clause", bridge::induced_text(induced.clause)},
                        {"positives", induced.positives},
                        {"negatives", induced.negatives},
                        {"invented", induced.invented},
                        {"joined", induced.joined}};
    };
    const bool validated = !findings.folds.empty();
    return printed(
        {{"clauses", array_of(findings.theory.clauses, clause)},
         {"tabled", array_of(findings.theory.tabled, bridge::indicator_text)},
         {"training", confusion_json(findings.theory.training)},
         {"validation", validated ? confusion_json(bridge::total(findings.folds)) : Document()},
         {"folds", array_of(findings.folds, confusion_json)},
         {"test", findings.test ? confusion_json(*findings.test) : Document()},
         {"standing", bridge::standing_name(findings.theory.standing)},
         {"ending", bridge::ending_name(findings.theory.ending)},
         {"not_searched", findings.theory.omissions},
         {"statistics", statistics_json(findings.theory.statistics)},
         {"timed_out", findings.timed_out},
         {"warnings", warnings_json(findings.warnings)}});
}

bridge::Findings learn_with_status(bridge::Problem& problem, ilp::InduceOptions options,
                                   std::optional<std::size_t> folds) {
    StatusLine status;
    options.progress = [&](std::string_view text) { status.show(text); };
    return problem.learn(options, folds);
}

Exit induce(const Arguments& arguments) {
    if (arguments.operands().size() != 1) throw UsageError("name one .b file or folder");
    ilp::InduceOptions options;
    options.seed = arguments.count("seed").value_or(options.seed);
    options.jobs = arguments.count("jobs", 1).value_or(options.jobs);
    if (const auto seconds = arguments.positive("timeout")) options.timeout.emplace(*seconds);
    options.work = arguments.count("work");
    options.patience = arguments.positive("patience").value_or(options.patience);
    const auto folds = arguments.count("folds", 2);
    if (arguments.has("test-background") && !arguments.has("test"))
        throw UsageError("--test-background needs --test");

    const bridge::Engine engine(bridge::Engine::Use::induction);
    bridge::Problem problem({arguments.operands().front(), arguments.text("positive"),
                             arguments.text("negative"), arguments.has("trust"),
                             arguments.text("test"), arguments.text("test-background")});
    protect_inputs(arguments, problem.files());
    warn(problem.warnings());
    bridge::Findings findings = learn_with_status(problem, options, folds);
    warn(findings.warnings);
    findings.warnings.insert(findings.warnings.begin(), problem.warnings().begin(),
                             problem.warnings().end());
    deliver(arguments, arguments.has("json") ? as_json(findings) : bridge::theory_text(findings));
    return Exit::done;
}

}  // namespace

Command induce_command() {
    return {"induce",
            "learn a Prolog theory from Aleph's or Popper's files",
            induce_help,
            {{"positive", "FILE", "read the positive examples from FILE, as ground facts"},
             {"negative", "FILE", "read the negative examples from FILE"},
             {"test", "FILE", "also test on FILE: pos/1 and neg/1, or NAME.f with NAME.n"},
             {"test-background", "FILE", "prove those examples from this background"},
             {"folds", "N", "also cross-validate, in N stratified folds"},
             {"timeout", "SECONDS", "stop after this time, and give the best theory so far"},
             {"work", "N", "stop after N steps of work, which is the same on any machine"},
             {"patience", "X", "look X times as long for a smaller theory, once one is exact"},
             {"seed", "N", "seed the search and the folds (default 0)"},
             {"jobs,j", "N", "use N threads (default one a core); the result is the same"},
             {"trust", "", "let the background call any predicate and run directives"},
             json_option,
             output_option},
            induce};
}

}  // namespace tacit::cli
