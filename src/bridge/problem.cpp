#include "bridge/problem.hpp"
#include "bridge/items.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <unordered_set>

#include "bridge/answers.hpp"
#include "bridge/blobs.hpp"
#include "bridge/engine.hpp"
#include "logic/clause.hpp"

namespace tacit::bridge {
namespace {

ilp::Mode to_mode(Term mode) {
    try {
        return ilp::parse_mode(mode[0], make_clause(mode[1], {}));
    } catch (const std::invalid_argument& fault) {
        throw logic::InputError(to_location(mode[2]), fault.what());
    }
}

ilp::Target to_target(Term description) {
    ilp::Target target{.head = to_mode(description[0])};
    for (const Term mode : items(description[1])) target.body.push_back(to_mode(mode));
    target.recursive = std::ranges::any_of(target.body, [&](const ilp::Mode& mode) {
        return mode.goal.is(target.head.goal.name(), target.head.goal.arity());
    });
    return target;
}

ilp::Settings to_settings(Term list) {
    using Evaluation = ilp::Settings::Evaluation;
    static const std::map<std::string_view, Evaluation> evaluations{
        {"coverage", Evaluation::coverage},
        {"compression", Evaluation::compression},
        {"accuracy", Evaluation::accuracy},
        {"laplace", Evaluation::laplace},
        {"posonly", Evaluation::positives_only}};
    ilp::Settings settings;
    for (const Term setting : items(list)) {
        const std::string_view name = setting.name();
        const Term value = setting[0];
        if (name == "depth") settings.depth = value.index();
        if (name == "body_length") settings.body_length = value.index();
        if (name == "variables") settings.variables = value.index();
        if (name == "clauses") settings.clauses = value.index();
        if (name == "recursive_clauses") settings.recursive_clauses = value.index();
        if (name == "variables_of_type") settings.variables_of_type[value] = setting[1].index();
        if (name == "datalog") settings.datalog = true;
        if (name == "invention") settings.invention = true;
        if (name == "thorough") settings.thorough = true;
        if (name == "nodes") settings.nodes = value.index();
        if (name == "min_positives") settings.min_positives = value.index();
        if (name == "max_negatives") settings.max_negatives = value.index();
        if (name == "min_accuracy") settings.min_accuracy = value.as_real();
        if (name == "min_score") settings.min_score = value.as_real();
        if (name == "evaluation") settings.evaluation = evaluations.at(value.name());
    }
    return settings;
}

using Options = std::initializer_list<std::pair<std::string_view, std::optional<std::string>>>;

Term options_term(Options options) {
    std::vector<Term> given;
    for (const auto& [name, value] : options) {
        if (value) given.push_back(Term::compound(name, {Term::atom(*value)}));
    }
    return Term::list(given);
}

Term reading_options(const ProblemFiles& files) {
    return options_term({{"trust", fmt::to_string(files.trust)},
                         {"positive", files.positive},
                         {"negative", files.negative}});
}

Term testing_options(const ProblemFiles& files) {
    const bool is_plain = files.test->ends_with(".f");
    const std::string negative = std::filesystem::path(*files.test).replace_extension(".n");
    const bool has_negative = is_plain && std::filesystem::exists(negative);
    return options_term({{"trust", fmt::to_string(files.trust)},
                         {"held_out", "true"},
                         {"background", files.test_background},
                         {is_plain ? "positive" : "examples", files.test},
                         {"negative", has_negative ? std::optional(negative) : std::nullopt}});
}

std::optional<logic::Diagnostic> contradictions(const ilp::Induction& induction) {
    const std::unordered_set<Term> positives(induction.positives.begin(),
                                             induction.positives.end());
    std::vector<Term> both;
    std::ranges::copy_if(induction.negatives, back_inserter(both),
                         [&](Term atom) { return positives.contains(atom); });
    if (both.empty()) return std::nullopt;
    const std::string others =
        both.size() > 1 ? fmt::format(", as are {} more", both.size() - 1) : "";
    return {{logic::Location(), fmt::format("{} is both a positive and a negative example{}",
                                            to_string(both[0]), others)}};
}

std::vector<Term> undefined_targets(const ilp::Induction& induction, const ilp::Induced& theory) {
    std::vector<Term> undefined;
    for (const ilp::Target& target : induction.targets) {
        const Term indicator = indicator_of(target.head.goal);
        const auto defines = [&](const ilp::InducedClause& induced) {
            return indicator_of(head_of(induced.clause)) == indicator;
        };
        if (std::ranges::none_of(theory.clauses, defines) &&
            std::ranges::count(undefined, indicator) == 0) {
            undefined.push_back(indicator);
        }
    }
    return undefined;
}

}  // namespace

Problem::Module::Module()
    : name_(call("tacit_background", Term::compound("new_background", {Term::variable(0)}))[0]) {}

Problem::Module::~Module() {
    const PlTermv arguments(to_prolog(name_));
    PL_call_predicate(nullptr, PL_Q_CATCH_EXCEPTION | PL_Q_NODEBUG,
                      PL_predicate("discard_background", 1, "tacit_background"), arguments.termv());
}

Problem::Problem(const ProblemFiles& files) : Problem(files.path, reading_options(files)) {
    if (!files.test) return;
    held_out_.reset(new Problem(files.path, testing_options(files)));
    std::ranges::copy(held_out_->files_, back_inserter(files_));
    for (const logic::Diagnostic& warning : held_out_->warnings_) {
        if (std::ranges::count(warnings_, warning.message, &logic::Diagnostic::message) == 0)
            warnings_.push_back(warning);
    }
}

Problem::Problem(const std::string& path, Term options) {
    static const Procedure read_problem("tacit_problem", "read_problem", 6);
    const Scratch scratch;
    const PlTerm_var description;
    const PlTerm_var positives;
    const PlTerm_var negatives;
    read_problem({to_prolog(Term::atom(path)), to_prolog(options), to_prolog(module_.name()),
                  description, positives, negatives});

    const Term problem = to_term(description);
    for (const Term target : items(problem[0])) induction_.targets.push_back(to_target(target));
    induction_.settings = to_settings(problem[1]);
    induction_.positives = unpack(positives);
    induction_.negatives = unpack(negatives);
    if (problem[2].is("constrained", 0)) {
        induction_.rejects = [this](Term clause) { return breaks_constraint(clause); };
    } else if (problem[2].is("biased", 0)) {
        induction_.forbids = [this](std::span<const Term> clauses) { return breaks_bias(clauses); };
    }
    for (const Term note : items(problem[3])) {
        if (note.is("file", 1)) {
            files_.emplace_back(note[0].name());
        } else {
            warnings_.push_back(to_diagnostic(note));
        }
    }
    if (const auto warning = contradictions(induction_)) warnings_.push_back(*warning);
}

Findings Problem::learn(ilp::InduceOptions options, std::optional<std::size_t> folds) {
    const auto start = std::chrono::steady_clock::now();
    const auto allowed = options.timeout;
    if (folds &&
        (*folds < 2 || *folds > induction_.positives.size() + induction_.negatives.size())) {
        throw logic::InputError({},
                                fmt::format("the examples cannot be dealt into {} folds", *folds));
    }
    if (allowed && folds) *options.timeout /= static_cast<double>(*folds + 1);
    Findings findings{.theory = ilp::induce(induction_, *this, options)};
    if (folds) {
        if (allowed) options.timeout = *allowed - (std::chrono::steady_clock::now() - start);
        const ilp::Validation validation = ilp::cross_validate(induction_, *folds, *this, options);
        findings.folds = validation.folds;
        findings.theory.timed_out = findings.theory.timed_out || validation.timed_out;
    }
    if (held_out_) {
        const ilp::Induction& unseen = held_out_->induction_;
        findings.test =
            ilp::test_theory(findings.theory, unseen.positives, unseen.negatives, *held_out_);
    }

    findings.undefined = undefined_targets(induction_, findings.theory);
    std::vector<std::string> warnings = findings.theory.warnings;
    if (constraint_fault_) {
        warnings.push_back("a clause is rejected if a constraint faults on it: " +
                           *constraint_fault_);
    }
    if (findings.theory.timed_out)
        warnings.emplace_back("time ran out; this is the best theory so far");
    for (const std::string& warning : warnings)
        findings.warnings.push_back({logic::Location(), warning});
    return findings;
}

std::optional<std::vector<Term>> Problem::facts(std::string_view name, std::size_t arity) {
    static const Procedure background_facts("tacit_background", "background_facts", 4);
    const Scratch scratch;
    const PlTerm_var found;
    if (!background_facts.holds({to_prolog(module_.name()), to_prolog(Term::atom(name)),
                                 PlTerm_integer(arity), found})) {
        return std::nullopt;
    }
    return unpack(found);
}

ilp::Answers Problem::solve(Term goal, std::size_t limit) {
    static const Procedure background_answers("tacit_background", "background_answers", 4);
    return ask(background_answers, Term::compound(":", {module_.name(), goal}), limit);
}

bool Problem::breaks_constraint(Term clause) {
    static const Procedure violations("tacit_constraints", "violations", 4);
    const ilp::Answers answers = ask(violations, Term::compound(":", {module_.name(), clause}), 1);
    if (!answers.reason.empty() && !constraint_fault_) constraint_fault_ = answers.reason;
    return answers.outcome != ilp::Outcome::failed;
}

bool Problem::breaks_bias(std::span<const Term> clauses) {
    static const Procedure bias_forbids("tacit_bias", "bias_forbids", 2);
    const Scratch scratch;
    return bias_forbids.holds({to_prolog(module_.name()), to_prolog(Term::list(clauses))});
}

}  // namespace tacit::bridge
