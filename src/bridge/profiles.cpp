#include "bridge/profiles.hpp"

#include "bridge/engine.hpp"
#include "bridge/knowledge.hpp"
#include "bridge/learned_text.hpp"

namespace tacit::bridge {

using logic::Term;

std::string profiles_text(const policy::Survey::Summary& summary) {
    constexpr std::size_t few_rules = 3;
    PrologKnowledge knowledge;
    std::vector<Term> profiles;
    for (const auto& [share, crowd] : summary.profiles) {
        const policy::Learned learned =
            policy::learn({}, knowledge,
                          {.representative = true,
                           .crowd = std::make_shared<policy::Crowd>(crowd),
                           .max_rules = few_rules});
        std::vector<Term> sentences;
        for (const policy::LearnedRule& rule : learned.rules)
            sentences.push_back(Term::string(rule_sentence(rule.clause, learned.facts)));
        profiles.push_back(Term::compound("-", {Term::real(share), Term::list(sentences)}));
    }
    const Term people = Term::integer(static_cast<std::int64_t>(summary.crowd.people));
    const Term goal =
        Term::compound("crowd_text", {people, Term::list(profiles), Term::variable(0)});
    return std::string(call("tacit_learned", goal)[2].name());
}

}  // namespace tacit::bridge
