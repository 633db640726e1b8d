#include "bridge/findings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bridge/engine.hpp"
#include "logic/clause.hpp"

namespace tacit::bridge {
namespace {

using logic::Term;

std::string written_by(std::string_view predicate, Term term) {
    // The text's variable must not be one of the term's, which are numbered from zero.
    const Term text = Term::variable(std::numeric_limits<int>::max());
    return std::string(call("tacit_induce", Term::compound(predicate, {term, text}))[1].name());
}

std::string share(std::size_t part, std::size_t whole) {
    if (whole == 0) return "undefined";
    return fmt::format("{:.4f}", static_cast<double>(part) / static_cast<double>(whole));
}

std::string matrix_text(std::string_view title, const ilp::Confusion& confusion) {
    const auto [hits, misses, leaks, refusals] = confusion;
    std::string text = fmt::format("% {:<28}{:>10}{:>14}\n", title, "entailed", "not entailed");
    text += fmt::format("%   {:<26}{:>10}{:>14}\n", "positive", hits, misses);
    text += fmt::format("%   {:<26}{:>10}{:>14}\n", "negative", leaks, refusals);
    return text + fmt::format("%   accuracy {}, precision {}, recall {}, F1 {}\n",
                              share(hits + refusals, hits + misses + leaks + refusals),
                              share(hits, hits + leaks), share(hits, hits + misses),
                              share(2 * hits, 2 * hits + misses + leaks));
}

struct Wording {
    std::string_view name;
    std::string_view sentence;
};

Wording text_of_standing(ilp::Standing standing) {
    switch (standing) {
    case ilp::Standing::smallest:
        return {"smallest", "The theory is exact, and proven the smallest."};
    case ilp::Standing::exact: return {"exact", "The theory is exact; a smaller one may exist."};
    case ilp::Standing::no_exact_theory:
        return {"no_exact_theory",
                "The theory makes errors, as does every short theory in the bias."};
    case ilp::Standing::unrefuted:
        return {"unrefuted",
                "The theory entails every positive. With no negatives, it may be too general."};
    case ilp::Standing::best_found:
        return {"best_found", "The theory makes errors, and is the best that was found."};
    default: return {"best_so_far", "The theory is the best so far."};
    }
}

Wording text_of_ending(ilp::Ending ending) {
    switch (ending) {
    case ilp::Ending::exhausted: return {"exhausted", "The search had nothing left to try."};
    case ilp::Ending::settled:
        return {"settled", "The search stopped once the theory had stood for a while."};
    case ilp::Ending::first_answer:
        return {"first_answer", "Only bottom clauses were searched; a timeout lets it go further."};
    case ilp::Ending::work: return {"work", "The search stopped at its limit of work."};
    case ilp::Ending::memory: return {"memory", "The search stopped at its limit of memory."};
    default: return {"time", "The search stopped when time ran out."};
    }
}

std::string standing_text(const ilp::Induced& theory) {
    std::string text = fmt::format("% {}\n", text_of_standing(theory.standing).sentence);
    if (theory.standing == ilp::Standing::smallest) return text;
    text += fmt::format("% {}\n", text_of_ending(theory.ending).sentence);
    for (const std::string& omission : theory.omissions) {
        std::string line = omission;
        std::ranges::replace(line, '\n', ' ');
        text += fmt::format("% Not searched: {}.\n", line);
    }
    return text;
}

}  // namespace

std::string_view standing_name(ilp::Standing standing) {
    return text_of_standing(standing).name;
}

std::string_view ending_name(ilp::Ending ending) {
    return text_of_ending(ending).name;
}

std::string induced_text(Term clause) {
    return written_by("induced_text", clause);
}

std::string indicator_text(Term indicator) {
    return written_by("indicator_text", indicator);
}

std::vector<Term> directives_of(const ilp::Assessed& theory, std::span<const Term> targets) {
    std::vector<Term> directives;
    for (const Term target : targets) {
        const auto defines = [&](const ilp::InducedClause& induced) {
            return indicator_of(head_of(induced.clause)) == target;
        };
        if (std::ranges::none_of(theory.clauses, defines))
            directives.push_back(Term::compound("dynamic", {target}));
    }
    for (const Term name : theory.tabled) directives.push_back(Term::compound("table", {name}));
    return directives;
}

std::string theory_text(const Findings& findings) {
    std::string text;
    for (const Term directive : directives_of(findings.theory, findings.targets)) {
        text += fmt::format(":- {} {}.\n\n", directive.name(), indicator_text(directive[0]));
    }
    for (const ilp::InducedClause& induced : findings.theory.clauses) {
        text += induced.invented ? "% Invented.\n"
                                 : fmt::format("% Covers {} positive and {} negative.\n",
                                               induced.positives, induced.negatives);
        if (induced.joined) text += "% Joins bodies that are each within max_body and max_vars.\n";
        text += induced_text(induced.clause) + "\n\n";
    }
    text += standing_text(findings.theory);
    text += matrix_text("Training", findings.theory.training);
    if (!findings.folds.empty()) {
        text += "\n" + matrix_text(fmt::format("{}-fold cross-validation", findings.folds.size()),
                                   total(findings.folds));
    }
    if (findings.test) text += "\n" + matrix_text("Test", *findings.test);
    return text;
}

ilp::Confusion total(std::span<const ilp::Confusion> folds) {
    ilp::Confusion sum;
    for (const ilp::Confusion& fold : folds) sum += fold;
    return sum;
}

}  // namespace tacit::bridge
