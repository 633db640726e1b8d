#include "bridge/answers.hpp"

namespace tacit::bridge {

ilp::Answers ask(const Procedure& goal_answers, Term goal, std::size_t limit) {
    const Scratch scratch;
    const PlTerm_var result;
    const PlTerm_var instances;
    const auto most = static_cast<std::int64_t>(std::min<std::size_t>(limit, INT32_MAX));
    goal_answers({to_prolog(goal), PlTerm_integer(most), result, instances});

    const Term outcome = to_term(result);
    if (outcome.arity() == 1) {
        return {outcome.is("error", 1) ? ilp::Outcome::error : ilp::Outcome::exhausted,
                {},
                std::string(outcome[0].name())};
    }
    try {
        return {outcome.is("proved", 0) ? ilp::Outcome::proved : ilp::Outcome::failed,
                to_terms(instances)};
    } catch (const logic::InputError& unusable) {
        return {ilp::Outcome::error, {}, unusable.what()};
    }
}

}  // namespace tacit::bridge
