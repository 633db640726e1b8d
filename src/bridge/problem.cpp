#include "bridge/problem.hpp"
#include "bridge/items.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_set>

#include "bridge/answers.hpp"
#include "bridge/blobs.hpp"
#include "bridge/engine.hpp"
#include "ilp/top_down/atoms.hpp"
#include "ilp/top_down/definition.hpp"
#include "ilp/top_down/objective.hpp"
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
        if (name == "negation") settings.negation = true;
        if (name == "joins") settings.joins = true;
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

std::vector<Term> reading_options(const ProblemFiles& files) {
    std::vector options{Term::compound("trust", {Term::atom(fmt::to_string(files.trust))})};
    for (const auto& [name, file] : {std::pair("positive", files.positive),
                                     {"negative", files.negative},
                                     {"test", files.test},
                                     {"test_background", files.test_background}}) {
        if (file) options.push_back(Term::compound(name, {Term::atom(*file)}));
    }
    return options;
}

/// From notes of the form `weight(Sign, Atom, Weight)`. Copies of an example share their weights.
ilp::ExampleWeight to_weight(std::span<const Term> notes, const ilp::Induction& induction) {
    if (notes.empty()) return nullptr;
    struct Tally {
        double weight = 0;
        double weighed = 0;
        double copies = 0;
    };
    std::map<std::pair<bool, Term>, Tally> tallies;
    for (const Term note : notes) {
        Tally& tally = tallies[{note[0].is("pos", 0), note[1]}];
        tally.weight += note[2].as_real();
        ++tally.weighed;
    }
    for (const Term atom : induction.positives) ++tallies[{true, atom}].copies;
    for (const Term atom : induction.negatives) ++tallies[{false, atom}].copies;
    return [tallies](Term atom, bool positive) {
        const auto [weight, weighed, copies] = tallies.at({positive, atom});
        return (weight + std::max(0.0, copies - weighed)) / std::max(copies, weighed);
    };
}

ilp::ClauseCost to_cost(Term goal) {
    return [goal](Term clause) {
        static const Procedure clause_cost("tacit_problem", "clause_cost", 3);
        const Scratch scratch;
        const PlTerm_var cost;
        return clause_cost.holds({to_prolog(goal), to_prolog(clause), cost})
                   ? cost.as_float()
                   : static_cast<double>(ilp::size_of({&clause, 1}));
    };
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

}  // namespace

Problem::Module::Module()
    : name_(call("tacit_background", Term::compound("new_background", {Term::variable(0)}))[0]) {}

Problem::Module::~Module() {
    const PlTermv arguments(to_prolog(name_));
    PL_call_predicate(nullptr, PL_Q_CATCH_EXCEPTION | PL_Q_NODEBUG,
                      PL_predicate("discard_background", 1, "tacit_background"), arguments.termv());
}

Problem::Problem(const ProblemFiles& files)
    : Problem(Term::atom(files.path), reading_options(files)) {}

Problem::Problem(Term source, std::vector<Term> options) {
    read(source, Term::list(options));
    const auto option = [&](std::string_view name) {
        return std::ranges::find(options, name, &Term::name);
    };
    if (option("cost") != options.end()) induction_.cost = to_cost((*option("cost"))[0]);
    if (option("test") == options.end() || option("held_out") != options.end()) return;
    options.push_back(Term::compound("held_out", {Term::atom("true")}));
    held_out_ = std::make_unique<Problem>(source, options);
    std::ranges::copy(held_out_->files_, back_inserter(files_));
    for (const logic::Diagnostic& warning : held_out_->warnings_) {
        if (std::ranges::count(warnings_, warning.message, &logic::Diagnostic::message) == 0)
            warnings_.push_back(warning);
    }
}

void Problem::read(Term source, Term options) {
    static const Procedure read_problem("tacit_problem", "read_problem", 6);
    const Scratch scratch;
    const PlTerm_var description;
    const PlTerm_var positives;
    const PlTerm_var negatives;
    read_problem({to_prolog(source), to_prolog(options), to_prolog(module_.name()), description,
                  positives, negatives});

    const Term problem = to_term(description);
    for (const Term target : items(problem[0])) induction_.targets.push_back(to_target(target));
    induction_.settings = to_settings(problem[1]);
    induction_.positives = unpack(positives);
    induction_.negatives = unpack(negatives);
    if (problem[2].is("constrained", 0)) {
        induction_.rejects = [this](Term clause) { return breaks_constraint(clause); };
    } else if (problem[2].is("biased", 0)) {
        induction_.forbids = [this](auto programs) { return breaks_bias(programs); };
    }
    std::vector<Term> weights;
    for (const Term note : items(problem[3])) {
        if (note.is("file", 1)) {
            files_.emplace_back(note[0].name());
        } else if (note.is("omission", 1)) {
            induction_.omissions.emplace_back(note[0].name());
        } else if (note.is("weight", 3)) {
            weights.push_back(note);
        } else {
            warnings_.push_back(to_diagnostic(note));
        }
    }
    induction_.weight = to_weight(weights, induction_);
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
    bool timed_out = findings.theory.ending == ilp::Ending::time;
    if (folds) {
        if (allowed) options.timeout = *allowed - (std::chrono::steady_clock::now() - start);
        const ilp::Validation validation = ilp::cross_validate(induction_, *folds, *this, options);
        findings.folds = validation.folds;
        timed_out = timed_out || validation.timed_out;
    }
    if (held_out_) {
        const ilp::Induction& unseen = held_out_->induction_;
        findings.test =
            ilp::test_theory(findings.theory, unseen.positives, unseen.negatives, *held_out_);
    }

    for (const ilp::Target& target : induction_.targets) {
        if (std::ranges::count(findings.targets, indicator_of(target.head.goal)) == 0)
            findings.targets.push_back(indicator_of(target.head.goal));
    }
    findings.timed_out = timed_out;
    std::vector<std::string> warnings = findings.theory.warnings;
    if (constraint_fault_) {
        warnings.push_back("a clause is rejected if a constraint faults on it: " +
                           *constraint_fault_);
    }
    if (timed_out) warnings.emplace_back("time ran out; this is the best theory so far");
    for (const std::string& warning : warnings)
        findings.warnings.push_back({logic::Location(), warning});
    return findings;
}

Term Problem::bottom_clause(Term example) {
    for (const ilp::Target& target : induction_.targets) {
        if (!match_head(target.head, example)) continue;
        ilp::Database database(*this);
        return ilp::bottom_clause(target, example, induction_.settings, database);
    }
    throw logic::InputError({}, to_string(example) + " is not an instance of a target's head");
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

ilp::Interpreter::Definition Problem::definition(std::string_view name, std::size_t arity) {
    using Kind = ilp::Interpreter::Definition::Kind;
    static const Procedure background_definition("tacit_background", "background_definition", 5);
    const Scratch scratch;
    const PlTerm_var kind;
    const PlTerm_var clauses;
    if (!background_definition.holds({to_prolog(module_.name()), to_prolog(Term::atom(name)),
                                      PlTerm_integer(arity), kind, clauses})) {
        return {};
    }
    const std::string text = to_text(kind);
    try {
        return {text == "facts"   ? Kind::facts
                : text == "rules" ? Kind::rules
                                  : Kind::built_in,
                unpack(clauses)};
    } catch (const logic::InputError&) {
        return {};  // A clause holds a value that only Prolog has.
    }
}

ilp::Answers Problem::solve(Term goal, std::size_t limit) {
    if (auto answers = interpreter_.solve(goal, limit)) return std::move(*answers);
    static const Procedure background_answers("tacit_background", "background_answers", 4);
    return ask(background_answers, Term::compound(":", {module_.name(), goal}), limit);
}

bool Problem::breaks_constraint(Term clause) {
    static const Procedure violations("tacit_constraints", "violations", 4);
    const ilp::Answers answers = ask(violations, Term::compound(":", {module_.name(), clause}), 1);
    if (!answers.reason.empty() && !constraint_fault_) constraint_fault_ = answers.reason;
    return answers.outcome != ilp::Outcome::failed;
}

bool Problem::breaks_bias(std::span<const std::vector<Term>> programs) {
    static const Procedure bias_forbids("tacit_bias", "bias_forbids", 2);
    const Scratch scratch;
    std::vector<Term> lists;
    for (const std::vector<Term>& clauses : programs) lists.push_back(Term::list(clauses));
    return bias_forbids.holds({to_prolog(module_.name()), to_prolog(Term::list(lists))});
}

}  // namespace tacit::bridge
