#include "bridge/ceiling.hpp"

#include <algorithm>
#include <utility>

#include "bridge/engine.hpp"
#include "bridge/items.hpp"
#include "bridge/knowledge.hpp"
#include "bridge/prolog.hpp"
#include "bridge/requests.hpp"

namespace tacit::bridge {
namespace {

class PrologCeiling final : public policy::Ceiling {
public:
    explicit PrologCeiling(Term ceiling) : ceiling_(ceiling) {}

    [[nodiscard]] std::vector<bool> allows(
        std::span<const policy::Request> requests) const override {
        static const Procedure ceiling_effects("tacit_ceiling", "ceiling_effects", 3);
        std::vector<policy::Request> distinct(requests.begin(), requests.end());
        std::ranges::sort(distinct);
        distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
        const Scratch scratch;
        const PlTerm_var answers;
        ceiling_effects(
            {to_prolog(ceiling_), to_prolog(std::span(std::as_const(distinct))), answers});
        const std::vector<Term> effects = to_terms(answers);
        std::vector<bool> allowed;
        for (const policy::Request& request : requests) {
            const auto position = std::ranges::lower_bound(distinct, request) - distinct.begin();
            allowed.push_back(effects[position].is("allow", 0));
        }
        return allowed;
    }

    [[nodiscard]] std::vector<std::size_t> exceeding(std::span<const Term> clauses) const override {
        static const Procedure exceeding_clauses("tacit_ceiling", "exceeding_clauses", 3);
        const Scratch scratch;
        const PlTerm_var found;
        exceeding_clauses({to_prolog(ceiling_), to_prolog(Term::list(clauses)), found});
        std::vector<std::size_t> positions;
        for (const Term position : to_terms(found)) positions.push_back(position.as_integer() - 1);
        return positions;
    }

    [[nodiscard]] Naming naming(Term action, Term resource) const override {
        const Term goal = Term::compound("object_naming", {action, resource, Term::variable(0)});
        const Term found = call("tacit_kubernetes", goal)[2];
        return found.is("passing", 0)   ? Naming::passing
               : found.is("settled", 0) ? Naming::settled
                                        : Naming::limiting;
    }

    [[nodiscard]] std::optional<std::pair<Term, Term>> follow_up(Term action,
                                                                 Term resource) const override {
        const auto found = prove(
            "tacit_kubernetes",
            Term::compound("follow_up", {action, resource, Term::variable(0), Term::variable(1)}));
        return found ? std::optional(std::pair((*found)[2], (*found)[3])) : std::nullopt;
    }

private:
    Term ceiling_;
};

}  // namespace

CeilingFile read_ceiling(std::string_view file, const readers::Memberships& memberships) {
    const Term answer =
        call("tacit_ceiling",
             Term::compound("file_ceiling", {Term::atom(file), memberships_term(memberships),
                                             Term::variable(0), Term::variable(1)}));
    CeilingFile read{std::make_shared<PrologCeiling>(answer[2])};
    for (const Term warning : items(answer[3])) read.warnings.push_back(to_diagnostic(warning));
    return read;
}

}  // namespace tacit::bridge
