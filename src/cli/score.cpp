#include "cli/score.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "bridge/engine.hpp"
#include "bridge/knowledge.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/json.hpp"
#include "cli/output.hpp"
#include "cli/workspace.hpp"
#include "readers/io/cells.hpp"
#include "readers/tables/periods.hpp"

namespace tacit::cli {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view score_help = R"(Usage: tacit score --kb FILE... DECISIONS...

Compares the policy with decisions. Prints its accuracy, its leaks (it allows what was denied), its
refusals (it denies what was allowed), and then each leak, and the refusals by subject and cause.
Exits 1 if there is any. --json has every row that disagrees. A request that an ask rule puts to the
owner is counted apart, and is neither right nor wrong.

Example:
  tacit score --kb examples/taxi/knowledge.pl examples/taxi/decisions.csv
)";

/// A decision with which the policy disagrees, or all such moments of one period.
struct Disagreement {
    const policy::Decision* first;
    const policy::Decision* last;
    policy::Verdict verdict;
    std::size_t count = 1;

    [[nodiscard]] bool is_leak() const { return verdict.effect == policy::Effect::allow; }
    [[nodiscard]] std::string_view kind() const { return is_leak() ? "leak" : "refusal"; }
};

class Score {
public:
    std::size_t decisions = 0;
    std::size_t leaks = 0;
    std::size_t refusals = 0;
    std::size_t asked = 0;
    std::vector<Disagreement> disagreements;

    void add(const policy::Decision& decision, policy::Verdict verdict) {
        ++decisions;
        if (verdict.ask) {
            ++asked;
        } else if (verdict.effect != decision.effect) {
            ++(verdict.effect == policy::Effect::allow ? leaks : refusals);
            if (!extends_period(decision, verdict)) {
                disagreements.push_back({&decision, &decision, std::move(verdict)});
            }
        }
    }

    [[nodiscard]] double accuracy() const {
        const std::size_t settled = decisions - asked;
        if (settled == 0) return 1;
        return static_cast<double>(settled - leaks - refusals) / static_cast<double>(settled);
    }

private:
    /// A period's moments are quarters of an hour that share its row. Those that were recorded
    /// with flags have no row, so they must follow one another.
    bool extends_period(const policy::Decision& decision, const policy::Verdict& verdict) {
        const auto time = decision.request.context.time;
        if (!time || time->time_since_epoch() % readers::period_step != 0s) return false;
        const auto [entry, is_new] =
            periods_.try_emplace({decision.where.line, decision.where.file, decision.request.fields,
                                  verdict.effect, rule_name(verdict)});
        if (!is_new) {
            Disagreement& earlier = disagreements[entry->second];
            const auto gap = *time - *earlier.last->request.context.time;
            if (gap == readers::period_step || (gap > 0s && decision.where.line > 0)) {
                earlier.last = &decision;
                ++earlier.count;
                return true;
            }
        }
        entry->second = disagreements.size();
        return false;
    }

    using Fields = decltype(policy::Request::fields);
    std::map<std::tuple<std::size_t, std::string_view, Fields, policy::Effect, std::string>,
             std::size_t>
        periods_;
};

Score score_of(std::span<const policy::Decision> decisions) {
    Score score;
    decide_each(
        decisions.size(), [&](std::size_t i) -> const auto& { return decisions[i].request; },
        [&](std::size_t i, policy::Verdict verdict) {
            score.add(decisions[i], std::move(verdict));
        });
    return score;
}

/// From the first moment until the end of the last.
std::array<std::string, 2> ends_of(const Disagreement& period) {
    const spacetime::Zone zone = bridge::policy_zone().value_or(spacetime::Zone());
    return {format_timestamp(*period.first->request.context.time, zone),
            format_timestamp(*period.last->request.context.time + readers::period_step, zone)};
}

/// The refusals of one subject that have one cause.
struct RefusalGroup {
    /// Rows that ask the same are together, and the most frequent come first.
    std::vector<std::vector<const Disagreement*>> requests;
    std::size_t count = 0;

    [[nodiscard]] const Disagreement& first() const { return *requests.front().front(); }
};

/// The largest come first.
std::vector<RefusalGroup> refusal_groups(const Score& score) {
    std::vector<RefusalGroup> groups;
    std::map<std::pair<std::optional<logic::Term>, std::string>, std::size_t> group_of;
    std::map<std::tuple<std::size_t, decltype(policy::Request::fields), const Disagreement*>,
             std::size_t>
        request_of;
    for (const Disagreement& row : score.disagreements) {
        if (row.is_leak()) continue;
        const auto& fields = row.first->request.fields;
        const std::size_t index =
            group_of
                .try_emplace({fields[policy::subject_field], rule_name(row.verdict)}, groups.size())
                .first->second;
        if (index == groups.size()) groups.emplace_back();
        auto& requests = groups[index].requests;
        const Disagreement* period = row.count > 1 ? &row : nullptr;
        const auto [same, is_new] =
            request_of.try_emplace({index, fields, period}, requests.size());
        if (is_new) requests.emplace_back();
        requests[same->second].push_back(&row);
        groups[index].count += row.count;
    }
    for (RefusalGroup& group : groups) {
        std::ranges::stable_sort(group.requests, std::greater(),
                                 [](const auto& rows) { return rows.size(); });
    }
    std::ranges::stable_sort(groups, std::greater(), &RefusalGroup::count);
    return groups;
}

std::string cause_of(const Disagreement& row, std::string_view pronoun) {
    if (!row.verdict.rule) return fmt::format("no rule allows {}", pronoun);
    return fmt::format("{} by {}", row.is_leak() ? "allowed" : "denied", rule_name(row.verdict));
}

/// One that is `grouped` leaves out what its group's heading says.
std::string row_text(const Disagreement& row, bool grouped) {
    std::vector<std::string> words;
    const logic::Location& where = row.first->where;
    if (!where.file.empty()) words.push_back(to_string(where) + ":");
    if (!grouped) words.push_back(fmt::format("{}:", row.kind()));
    for (const auto& field : std::span(row.first->request.fields).subspan(grouped ? 1 : 0)) {
        if (field) words.push_back(to_string(*field));
    }
    if (!grouped) words.push_back(fmt::format("({})", cause_of(row, "it")));
    std::string text = fmt::to_string(fmt::join(words, " "));
    if (row.count == 1) return text;
    const auto [from, to] = ends_of(row);
    return fmt::format("{}, at {} moments from {} to {}", text, row.count, from, to);
}

std::string group_text(const RefusalGroup& group) {
    constexpr std::size_t most_shown = 5;
    if (group.count == group.first().count) return row_text(group.first(), false) + '\n';
    const auto& subject = group.first().first->request.fields[policy::subject_field];
    std::string text =
        fmt::format("{}: {} refusals ({})\n", subject ? to_string(*subject) : "with no subject",
                    group.count, cause_of(group.first(), "them"));
    const std::size_t shown = std::min(most_shown, group.requests.size());
    for (const auto& rows : std::span(group.requests).first(shown)) {
        text += "  " + row_text(*rows.front(), true);
        text += rows.size() > 1 ? fmt::format(", {} times\n", rows.size()) : "\n";
    }
    if (const std::size_t others = group.requests.size() - shown; others > 0) {
        text += fmt::format("  and {}\n", readers::counted(others, "other request"));
    }
    return text;
}

std::string rows_text(const Score& score) {
    std::string text;
    for (const Disagreement& row : score.disagreements) {
        if (row.is_leak()) text += row_text(row, false) + '\n';
    }
    for (const RefusalGroup& group : refusal_groups(score)) text += group_text(group);
    return text;
}

std::string as_text(const Score& score) {
    std::string text = fmt::format("decisions {}\naccuracy  {:.4f}\nleaks     {}\nrefusals  {}\n",
                                   score.decisions, score.accuracy(), score.leaks, score.refusals);
    if (bridge::has_ask_rules()) text += fmt::format("asked     {}\n", score.asked);
    if (!score.disagreements.empty()) text += '\n';
    return text + rows_text(score);
}

Document disagreement_json(const Disagreement& row) {
    Document object{{"file", row.first->where.file},
                    {"line", row.first->where.line},
                    {"kind", row.kind()},
                    {"rule", text_or_null(rule_name(row.verdict))}};
    for (std::size_t i = 0; i < policy::field_count; ++i) {
        if (const auto& field = row.first->request.fields[i])
            object[policy::field_names[i]] = readers::text_of(*field);
    }
    object["count"] = row.count;
    if (row.count > 1) {
        const auto [from, to] = ends_of(row);
        object["from"] = from;
        object["to"] = to;
    }
    return object;
}

Document group_json(const RefusalGroup& group) {
    const auto& subject = group.first().first->request.fields[policy::subject_field];
    return {{"subject", text_or_null(subject ? readers::text_of(*subject) : "")},
            {"rule", text_or_null(rule_name(group.first().verdict))},
            {"count", group.count}};
}

std::string as_json(const Score& score) {
    return printed({{"decisions", score.decisions},
                    {"accuracy", score.accuracy()},
                    {"leaks", score.leaks},
                    {"refusals", score.refusals},
                    {"asked", score.asked},
                    {"disagreements", array_of(score.disagreements, disagreement_json)},
                    {"refusal_groups", array_of(refusal_groups(score), group_json)}});
}

Exit score(const Arguments& arguments) {
    protect_inputs(arguments);
    const bridge::Engine engine;
    const readers::DecisionLog log = load_with_decisions(arguments);
    const Score total = score_of(log.decisions);
    deliver(arguments, arguments.has("json") ? as_json(total) : as_text(total));
    return total.disagreements.empty() ? Exit::done : Exit::findings;
}

}  // namespace

std::string disagreement_text(std::span<const policy::Decision> decisions,
                              std::span<const policy::Verdict> verdicts) {
    Score score;
    for (std::size_t i = 0; i < decisions.size(); ++i) score.add(decisions[i], verdicts[i]);
    return rows_text(score);
}

Command score_command() {
    return {"score", "measure a policy against decisions", score_help,
            with_decision_options({kb_option, trust_option, json_option, output_option}), score};
}

}  // namespace tacit::cli
