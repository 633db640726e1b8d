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

std::string confusion_json(const ilp::Confusion& confusion) {
    return json::object({{"true_positives", std::to_string(confusion.true_positives)},
                         {"false_negatives", std::to_string(confusion.false_negatives)},
                         {"false_positives", std::to_string(confusion.false_positives)},
                         {"true_negatives", std::to_string(confusion.true_negatives)}});
}

std::string statistics_json(const ilp::Statistics& statistics) {
    return json::object({{"hypotheses", std::to_string(statistics.hypotheses)},
                         {"work", std::to_string(statistics.work)},
                         {"seconds", fmt::format("{:.6f}", statistics.seconds)},
                         {"seconds_to_best", fmt::format("{:.6f}", statistics.seconds_to_best)}});
}

template <typename Items, typename Write>
std::string array_of(const Items& items, Write write) {
    std::vector<std::string> texts;
    std::ranges::transform(items, back_inserter(texts), write);
    return json::array(texts);
}

std::string as_json(const bridge::Findings& findings) {
    const auto clause = [](const ilp::InducedClause& induced) {
        return json::object({{"clause", json::text(bridge::induced_text(induced.clause))},
                             {"positives", std::to_string(induced.positives)},
                             {"negatives", std::to_string(induced.negatives)},
                             {"invented", fmt::to_string(induced.invented)},
                             {"joined", fmt::to_string(induced.joined)}});
    };
    const auto indicator = [](logic::Term name) {
        return json::text(bridge::indicator_text(name));
    };
    const auto warning = [](const logic::Diagnostic& diagnostic) {
        return json::object({{"where", json::text_or_null(to_string(diagnostic.where))},
                             {"message", json::text(diagnostic.message)}});
    };
    const bool validated = !findings.folds.empty();
    return json::object(
               {{"clauses", array_of(findings.theory.clauses, clause)},
                {"tabled", array_of(findings.theory.tabled, indicator)},
                {"training", confusion_json(findings.theory.training)},
                {"validation", validated ? confusion_json(bridge::total(findings.folds)) : "null"},
                {"folds", array_of(findings.folds, confusion_json)},
                {"test", findings.test ? confusion_json(*findings.test) : "null"},
                {"standing", json::text(bridge::standing_name(findings.theory.standing))},
                {"ending", json::text(bridge::ending_name(findings.theory.ending))},
                {"not_searched", array_of(findings.theory.omissions, json::text)},
                {"statistics", statistics_json(findings.theory.statistics)},
                {"timed_out", fmt::to_string(findings.timed_out)},
                {"warnings", array_of(findings.warnings, warning)}}) +
           "\n";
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
             {"timeout", "SECONDS", "search for up to so long, and give the best theory so far"},
             {"work", "N", "search for up to N look-ups, with the same result on any machine"},
             {"patience", "X", "look X times as long for a smaller theory, once one is exact"},
             {"seed", "N", "seed the search and the folds (default 0)"},
             {"jobs,j", "N", "use N threads (default one a core); the result is the same"},
             {"trust", "", "let the background call any predicate and run directives"},
             json_option,
             output_option},
            induce};
}

}  // namespace tacit::cli
