#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ilp/induce/induce.hpp"
#include "ilp/induce/interpreter.hpp"
#include "logic/diagnostic.hpp"

namespace tacit::bridge {

struct ProblemFiles {
    /// Aleph's `.b` file, or Popper's folder.
    std::string path;
    /// Files of examples, in place of the problem's own.
    std::optional<std::string> positive;
    std::optional<std::string> negative;
    /// Whether the background may call any predicate and run directives.
    bool trust = false;
    /// Examples to test the theory on: `pos/1` and `neg/1`, or a `.f` file with any `.n` beside it.
    std::optional<std::string> test;
    /// The background for those, in place of the problem's own.
    std::optional<std::string> test_background;
};

/// What came of an induction.
struct Findings {
    ilp::Induced theory;
    /// `Name/Arity` of each target.
    std::vector<logic::Term> targets;
    /// The results of cross-validation, fold by fold.
    std::vector<ilp::Confusion> folds;
    /// The result on the held-out examples.
    std::optional<ilp::Confusion> test;
    /// Whether time ran out, for the theory or for a fold.
    bool timed_out = false;
    std::vector<logic::Diagnostic> warnings;
};

/// An ILP problem, read from its files or from terms. For its life, its background is loaded in a
/// Prolog module of its own, apart from the policy knowledge.
class Problem final : private ilp::Prover {
public:
    /// Throws logic::InputError.
    explicit Problem(const ProblemFiles& files);
    /// From the arguments of `read_problem/6`.
    Problem(logic::Term source, std::vector<logic::Term> options);

    Problem(const Problem&) = delete;
    Problem& operator=(const Problem&) = delete;
    ~Problem() override = default;

    /// What the files ask for that is not honoured, and the like.
    [[nodiscard]] const std::vector<logic::Diagnostic>& warnings() const { return warnings_; }
    /// Every file that was read.
    [[nodiscard]] const std::vector<std::string>& files() const { return files_; }

    /// Learns a theory from all the examples and, given `folds`, cross-validates too.
    /// The timeout is for the whole.
    [[nodiscard]] Findings learn(ilp::InduceOptions options, std::optional<std::size_t> folds);

    /// The bottom clause of an instance of a target. Throws logic::InputError for another atom.
    [[nodiscard]] logic::Term bottom_clause(logic::Term example);

private:
    class Module {
    public:
        Module();
        Module(const Module&) = delete;
        Module& operator=(const Module&) = delete;
        ~Module();

        [[nodiscard]] logic::Term name() const { return name_; }

    private:
        logic::Term name_;
    };

    void read(logic::Term source, logic::Term options);

    std::optional<std::vector<logic::Term>> facts(std::string_view name,
                                                  std::size_t arity) override;
    ilp::Answers solve(logic::Term goal, std::size_t limit) override;
    ilp::Interpreter::Definition definition(std::string_view name, std::size_t arity);
    bool breaks_constraint(logic::Term clause);
    bool breaks_bias(std::span<const std::vector<logic::Term>> programs);

    Module module_;
    ilp::Interpreter interpreter_{
        [this](auto name, auto arity) { return definition(name, arity); }};
    std::unique_ptr<Problem> held_out_;
    ilp::Induction induction_;
    std::vector<std::string> files_;
    std::vector<logic::Diagnostic> warnings_;
    std::optional<std::string> constraint_fault_;
};

}  // namespace tacit::bridge
