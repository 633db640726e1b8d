#include "bridge/findings.hpp"

#include <fmt/format.h>

#include "bridge/engine.hpp"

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

struct StandingText {
    std::string_view name;
    std::string_view sentence;
};

StandingText text_of_standing(ilp::Standing standing) {
    switch (standing) {
    case ilp::Standing::smallest:
        return {"smallest", "The theory is exact, and proven the smallest."};
    case ilp::Standing::exact: return {"exact", "The theory is exact; a smaller one may exist."};
    case ilp::Standing::no_exact_theory:
        return {"no_exact_theory",
                "The theory makes errors, as does every short theory in the bias."};
    default: return {"best_so_far", "The theory is the best so far."};
    }
}

}  // namespace

std::string_view standing_name(ilp::Standing standing) {
    return text_of_standing(standing).name;
}

std::string induced_text(Term clause) {
    return written_by("induced_text", clause);
}

std::string indicator_text(Term indicator) {
    return written_by("indicator_text", indicator);
}

std::vector<Term> directives_of(const Findings& findings) {
    std::vector<Term> directives;
    for (const Term name : findings.undefined)
        directives.push_back(Term::compound("dynamic", {name}));
    for (const Term name : findings.theory.tabled)
        directives.push_back(Term::compound("table", {name}));
    return directives;
}

std::string theory_text(const Findings& findings) {
    std::string text;
    for (const Term directive : directives_of(findings)) {
        text += fmt::format(":- {} {}.\n\n", directive.name(), indicator_text(directive[0]));
    }
    for (const ilp::InducedClause& induced : findings.theory.clauses) {
        text += induced.invented ? "% Invented.\n"
                                 : fmt::format("% Covers {} positive and {} negative.\n",
                                               induced.positives, induced.negatives);
        text += induced_text(induced.clause) + "\n\n";
    }
    text += fmt::format("% {}\n", text_of_standing(findings.theory.standing).sentence);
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
