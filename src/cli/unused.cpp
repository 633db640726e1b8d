#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "bridge/engine.hpp"
#include "bridge/items.hpp"
#include "bridge/knowledge.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "cli/workspace.hpp"

namespace tacit::cli {
namespace {

using logic::Term;

constexpr std::string_view unused_help = R"(Usage: tacit unused --kb FILE... LOG...

Lists each subject's rights that the log never uses, the dangerous ones first, and the last use of
the others. A right to any action or any resource counts as unused too, and is shown with what it was
used for. Exits 1 if any right is unused.

Example:
  cd examples/cluster
  tacit unused --kb people.csv --kb policy.pl audit.log
)";

Term time_term(std::optional<spacetime::Instant> time) {
    return time ? Term::integer(time->time_since_epoch().count()) : Term::atom("none");
}

/// A term `use(Fields, Attributes, Count, Last)` for each request that the log and the policy both
/// allow. A field is `given(Name)` or `missing`.
std::vector<Term> uses_in(const readers::DecisionLog& log) {
    struct Use {
        std::int64_t count = 0;
        std::optional<spacetime::Instant> last;
    };
    std::map<policy::Request, Use> uses;
    std::vector<std::size_t> refused;
    decide_each(
        log.decisions.size(),
        [&](std::size_t i) -> const auto& { return log.decisions[i].request; },
        [&](std::size_t i, const policy::Verdict& verdict) {
            const policy::Decision& decision = log.decisions[i];
            if (decision.effect != policy::Effect::allow) return;
            if (verdict.effect != policy::Effect::allow) return refused.push_back(i);
            Use& use = uses[{decision.request.fields, {}, decision.request.attributes}];
            use = {use.count + 1, std::max(use.last, log.time_of(i))};
        });
    if (!refused.empty()) {
        report("warning", {log.decisions[refused.front()].where,
                           fmt::format("the policy refuses {} of the log's allows, from this one, "
                                       "so they use no right; `tacit score` lists them",
                                       refused.size())});
    }
    std::vector<Term> terms;
    for (const auto& [request, use] : uses) {
        std::vector<Term> fields;
        for (const auto& field : request.fields) {
            fields.push_back(field ? Term::compound("given", {*field}) : Term::atom("missing"));
        }
        terms.push_back(Term::compound("use", {Term::list(fields), request.attributes,
                                               Term::integer(use.count), time_term(use.last)}));
    }
    return terms;
}

/// `span(Requests, First, Last)`.
Term span_term(const readers::DecisionLog& log) {
    std::optional<spacetime::Instant> first;
    std::optional<spacetime::Instant> last;
    for (std::size_t i = 0; i < log.decisions.size(); ++i) {
        const auto time = log.time_of(i);
        if (time && (!first || time < first)) first = time;
        last = std::max(last, time);
    }
    const auto requests = static_cast<std::int64_t>(log.decisions.size());
    return Term::compound("span", {Term::integer(requests), time_term(first), time_term(last)});
}

Exit list_unused(const Arguments& arguments) {
    const std::string gate = arguments.text("fail-on").value_or("any");
    if (gate != "any" && gate != "dangerous") {
        throw UsageError(fmt::format("--fail-on takes any or dangerous, not \"{}\"", gate));
    }
    protect_inputs(arguments);
    const bridge::Engine engine;
    const readers::DecisionLog log = load_with_decisions(arguments);
    const Term goal = Term::compound(
        "rights_usage", {Term::list(uses_in(log)), Term::variable(0), Term::variable(1)});
    const Term usage = with_status([&] { return bridge::call("tacit_holdings", goal); });

    // A log without some subjects cannot speak for them, nor for a right that they might share.
    const readers::LogFilter filter = log_filter(arguments);
    std::vector<Term> holders = bridge::items(usage[1]);
    std::erase_if(holders, [&](Term holder) {
        return holder[0].is("name", 1) ? !filter.takes(holder[0][0]) : filter.tests_subject();
    });
    const Term listing = Term::compound(
        "unused_report", {Term::list(holders), usage[2], span_term(log), Term::atom(gate),
                          form_of(arguments), Term::variable(0), Term::variable(1)});
    const Term answer = with_status([&] { return bridge::call("tacit_unused", listing); });
    deliver(arguments, answer[5].name());
    return answer[6].is("passed", 0) ? Exit::done : Exit::findings;
}

}  // namespace

Command unused_command() {
    return {"unused", "list the rights that a log never uses", unused_help,
            with_decision_options({kb_option,
                                   {"fail-on", "any|dangerous",
                                    "exit 1 for any unused right, or only a dangerous one"},
                                   trust_option,
                                   json_option,
                                   output_option}),
            list_unused};
}

}  // namespace tacit::cli
