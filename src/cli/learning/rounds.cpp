#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <thread>

#include "bridge/engine.hpp"
#include "bridge/knowledge.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/learning/rounds_report.hpp"
#include "cli/methods.hpp"
#include "cli/output.hpp"
#include "ilp/core/parallel.hpp"
#include "policy/conditions/cuboids.hpp"

namespace tacit::cli {
namespace {

using policy::Decision;

constexpr std::string_view rounds_help = R"(Usage: tacit rounds TRAIN --test TEST [--strategy S]...

Runs the experiment of Cranshaw, Mugan and Sadeh. Each subject's decisions in TRAIN are taken in
order of time, an equal part a round; after each round the model is tested on that subject's
decisions in TEST. Both are CSV with decision, subject, time, lat and lon.

Prints CSV with subject, round, accuracy, rule_accuracy, kl, flips and rules, and a summary to the
standard error. The strategies are the paper's new-each-round, max-matched-kl, random-matched-kl,
max-matched-weighted-kl and random-matched-weighted-kl, and one-rule-edit.

Example:
  tacit rounds earlier.csv --test later.csv --plot rounds.svg -o rounds.csv
)";

constexpr std::size_t max_rounds = 1000;

struct Subject {
    std::vector<places::Label> train;
    std::vector<places::Label> test;
};

using Subjects = std::map<std::string, Subject>;

readers::DecisionLog read_log(const std::string& file, const Arguments& arguments) {
    readers::DecisionLog log = read_decisions(arguments, {&file, 1});
    warn(log.warnings);
    for (const Decision& decision : log.decisions) {
        const spacetime::Context& context = decision.request.context;
        if (!decision.request.fields[0] || !context.position || !context.time) {
            throw logic::InputError(
                decision.where,
                "the experiment needs a subject, a time, a lat and a lon for each decision");
        }
    }
    std::ranges::stable_sort(
        log.decisions, {}, [](const Decision& decision) { return decision.request.context.time; });
    return log;
}

/// The subjects that are in both files.
Subjects read_subjects(const std::string& train_file, const std::string& test_file,
                       const Arguments& arguments) {
    adopt_zone(arguments);
    readers::DecisionLog train = read_log(train_file, arguments);
    const readers::DecisionLog test = read_log(test_file, arguments);
    std::vector<logic::Diagnostic> warnings;
    std::ranges::copy(test.offsets, back_inserter(train.offsets));
    if (!bridge::policy_zone()) adopt_offset(train, warnings);
    const spacetime::Zone zone = bridge::policy_zone().value_or(spacetime::Zone());

    Subjects subjects;
    const auto deal = [&](const readers::DecisionLog& log,
                          std::vector<places::Label> Subject::*part) {
        for (const Decision& decision : log.decisions) {
            Subject& subject =
                subjects[readers::text_of(decision.request.fields[0].value_or(logic::Term()))];
            (subject.*part)
                .push_back({places::fix_of(decision.request.context, zone),
                            decision.effect == policy::Effect::allow});
        }
    };
    deal(train, &Subject::train);
    deal(test, &Subject::test);
    std::erase_if(subjects, [&](const auto& entry) {
        if (!entry.second.train.empty() && !entry.second.test.empty()) return false;
        const logic::Location where{entry.second.train.empty() ? train_file : test_file};
        warnings.push_back(
            {where, fmt::format("leaving out {}, who has no decision here", entry.first)});
        return true;
    });
    warn(warnings);
    if (subjects.empty())
        throw logic::InputError({test_file},
                                fmt::format("it shares no subject with {}", train_file));
    return subjects;
}

Experiment run(const std::string& strategy, const Subjects& subjects, places::Method method) {
    StatusLine status;
    method.search.poll = [&, caller = std::this_thread::get_id()] {
        if (std::this_thread::get_id() == caller) status.show("playing " + strategy);
    };
    std::vector<const Subject*> order;
    for (const auto& entry : subjects) order.push_back(&entry.second);
    Experiment experiment{strategy, std::vector<std::vector<places::Round>>(order.size())};
    constexpr std::size_t steps_a_round = 1'000'000;
    ilp::for_each_index(
        order.size(), order.size() * method.rounds * steps_a_round, [&](std::size_t i) {
            experiment.subjects[i] = play_rounds(order[i]->train, order[i]->test, method);
        });
    return experiment;
}

Exit rounds(const Arguments& arguments) {
    const auto test = arguments.text("test");
    if (arguments.operands().size() != 1)
        throw UsageError("name one file of decisions to train on");
    if (!test) throw UsageError("name a file of decisions to test on, with --test");
    const auto strategies =
        arguments.has("strategy") ? arguments.all("strategy") : strategy_names();
    std::vector<std::optional<mixture::Strategy>> steps;
    steps.reserve(strategies.size());
    for (const std::string& name : strategies) steps.push_back(method_named(name).strategy);
    places::Method method;
    method.rounds = arguments.count("rounds", 1).value_or(method.rounds);
    if (method.rounds > max_rounds)
        throw UsageError(fmt::format("--rounds takes at most {}", max_rounds));
    method.search.seed = arguments.count("seed").value_or(0);
    std::vector<std::string> inputs = arguments.all("unlabelled");
    inputs.push_back(*test);
    protect_inputs(arguments, inputs);
    protect_inputs(arguments, inputs, "plot");

    const bridge::Engine engine;
    const Subjects subjects = read_subjects(arguments.operands().front(), *test, arguments);
    read_method_options(arguments, method);
    std::vector<Experiment> experiments;
    ilp::with_jobs(arguments.count("jobs", 1).value_or(0), [&] {
        for (std::size_t i = 0; i < strategies.size(); ++i) {
            method.strategy = steps[i];
            experiments.push_back(run(strategies[i], subjects, method));
        }
    });

    std::vector<std::string> names;
    for (const auto& entry : subjects) names.push_back(entry.first);
    if (const auto plot = arguments.text("plot")) write_file(*plot, rounds_plot(experiments));
    deliver(arguments, arguments.has("json") ? rounds_json(experiments, names)
                                             : rounds_csv(experiments, names));
    fmt::print(stderr, "{}", rounds_summary(experiments));
    return Exit::done;
}

}  // namespace

Command rounds_command() {
    return {"rounds", "compare ways to learn places and times a little at a time", rounds_help,
            with_decision_options(
                {{"test", "FILE", "the decisions to test on"},
                 {"strategy", "S", "the strategy to play; repeatable (default all six)", true},
                 {"rounds", "N", "split the training decisions into N rounds (default 30)"},
                 {"plot", "FILE", "draw accuracy by round as SVG"},
                 width_option,
                 unlabelled_option,
                 unlabelled_weight_option,
                 {"seed", "N", "seed the fits and the strategies (default 0)"},
                 {"jobs,j", "N", "use N threads (default one a core); the result is the same"},
                 json_option,
                 output_option}),
            rounds};
}

}  // namespace tacit::cli
