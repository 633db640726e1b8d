#include "policy/learn/ceiling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "logic/clause.hpp"
#include "policy/conditions/attributes.hpp"

namespace tacit::policy {
namespace {

/// A subject, an action and a resource.
using Right = std::array<std::optional<Term>, 3>;

Right right_of(const Request& request) {
    return {request.fields[subject_field], request.fields[action_field],
            request.fields[resource_field]};
}

/// Where a blank namespace or name stands for every one, says which requests speak for new ones.
class Openings {
public:
    Openings(std::span<const Decision> decisions, const Schema& schema, const LearnOptions& options)
        : schema_(schema), identifier_(schema.identifier.value()), options_(options) {
        for (const Decision& decision : decisions) {
            const Request& request = decision.request;
            Use& use = uses_[right_of(request)];
            if (decision.effect == Effect::deny) {
                use.was_denied = true;
                continue;
            }
            const auto space = request.fields[target_field];
            const auto name = name_in(request);
            use.objects.emplace(space, name);
            if (name) names_[request.fields[resource_field]].insert(*name);
            if (!space) continue;
            use.spaces.insert(*space);
            spaces_of_[request.fields[subject_field]].insert(*space);
            spaces_.insert(*space);
        }
    }

    /// The wider requests that this allowed one is evidence for, the widest first.
    [[nodiscard]] std::vector<Request> of(const Request& request, const Ceiling& ceiling) const {
        const auto [subject, action, resource] = right_of(request);
        const Use& use = uses_.at(right_of(request));
        if (!action || !resource || use.was_denied) return {};
        const bool is_named = name_in(request).has_value();
        const auto naming =
            is_named ? ceiling.naming(*action, *resource) : Ceiling::Naming::passing;
        if (naming == Ceiling::Naming::limiting) return {};

        bool opens_space = false;
        if (request.fields[target_field]) {
            // A right that leads to others borrows no evidence from its subject's other rights.
            const bool escalates =
                std::ranges::count(schema_.escalations, std::pair(*action, *resource)) > 0;
            // The first namespace is the subject's own. Each further one came as a new one.
            opens_space = widens((escalates ? use.spaces : spaces_of_.at(subject)).size() - 1);
        }
        const bool opens_name =
            is_named && (naming == Ceiling::Naming::passing
                             ? widens(use.objects.size())
                             : !use.spaces.empty() && widens(use.spaces.size() - 1));
        if (is_named && !opens_name) return {};
        Request nameless = request;
        nameless.attributes = without_attribute(request.attributes, identifier_);

        std::vector<Request> wider;
        if (opens_space) wider.emplace_back(nameless).fields[target_field].reset();
        if (opens_space && is_named) wider.emplace_back(request).fields[target_field].reset();
        if (is_named) wider.push_back(nameless);
        return wider;
    }

    /// How many requests, over the known namespaces and objects, `wider` has that were never made.
    [[nodiscard]] double unseen(const Request& seen, const Request& wider) const {
        const auto space = wider.fields[target_field];
        const auto name = name_in(wider);
        const std::size_t spaces = space == seen.fields[target_field] ? 1 : spaces_.size();
        const std::size_t names =
            name == name_in(seen) ? 1 : names_.at(seen.fields[resource_field]).size();
        const auto made = std::ranges::count_if(uses_.at(right_of(seen)).objects, [&](auto object) {
            return (!space || object.first == space) && (!name || object.second == name);
        });
        return std::max(0.0, static_cast<double>(spaces * names) - static_cast<double>(made));
    }

private:
    struct Use {
        std::set<Term> spaces;
        std::set<std::pair<std::optional<Term>, std::optional<Term>>> objects;
        bool was_denied = false;
    };

    /// The ceiling bounds the values, as a class bounds its members.
    [[nodiscard]] bool widens(std::size_t values) const {
        return values > 0 && logic::widens(static_cast<double>(values), 0, logic::known_values,
                                           options_.leak_cost);
    }

    [[nodiscard]] std::optional<Term> name_in(const Request& request) const {
        return attribute_in(request.attributes, identifier_);
    }

    const Schema& schema_;
    Term identifier_;
    const LearnOptions& options_;
    std::map<Right, Use> uses_;
    std::set<Term> spaces_;
    /// By subject, and by resource.
    std::map<std::optional<Term>, std::set<Term>> spaces_of_;
    std::map<std::optional<Term>, std::set<Term>> names_;
};

class CappedLearning {
public:
    CappedLearning(std::span<const Decision> decisions, Knowledge& knowledge,
                   const Ceiling& ceiling, const LearnOptions& options)
        : decisions_(decisions),
          knowledge_(knowledge),
          ceiling_(ceiling),
          options_(options),
          schema_(knowledge.schema(values_in(decisions))) {}

    Learned run() {
        keep_allowed();
        if (!kept_.empty()) {
            if (!options_.complete && schema_.identifier) {
                open();
                add_follow_ups();
            }
            learned_ = learn(kept_, knowledge_, options_);
            count_opened();
            for (auto* rules : {&learned_.rules, &learned_.refusals}) {
                for (LearnedRule& rule : *rules) {
                    for (std::size_t& index : rule.evidence) index = origins_[index];
                    const std::set<std::size_t> distinct(rule.evidence.begin(),
                                                         rule.evidence.end());
                    rule.evidence.assign(distinct.begin(), distinct.end());
                }
            }
            if (const auto orphans = remove_exceeding(); !orphans.empty()) {
                spell_out(orphans);
                for (const std::size_t index : remove_exceeding()) unlisted_.insert(index);
            }
        }
        warn(beyond_, "the ceiling does not allow this request, so it is left out");
        warn(unlisted_, "no rule for this request stays within the ceiling, so it is left out");
        return std::move(learned_);
    }

private:
    void keep_allowed() {
        std::vector<Request> requests;
        for (const Decision& decision : decisions_) requests.push_back(decision.request);
        const std::vector<bool> allowed = ceiling_.allows(requests);
        for (std::size_t index = 0; index < decisions_.size(); ++index) {
            if (decisions_[index].effect == Effect::allow && !allowed[index]) {
                beyond_.insert(index);
                continue;
            }
            kept_.push_back(decisions_[index]);
            origins_.push_back(index);
        }
    }

    /// Puts the widest request that the ceiling allows in place of each one that speaks for it.
    void open() {
        const Openings openings(kept_, schema_, options_);
        std::map<Request, std::vector<std::size_t>> alike;
        for (std::size_t index = 0; index < kept_.size(); ++index) {
            if (kept_[index].effect == Effect::allow) alike[kept_[index].request].push_back(index);
        }
        std::vector<const Request*> sources;
        std::vector<Request> wider;
        for (const auto& entry : alike) {
            std::ranges::copy(openings.of(entry.first, ceiling_), back_inserter(wider));
            sources.resize(wider.size(), &entry.first);
        }
        const std::vector<bool> allowed = ceiling_.allows(wider);
        const Request* done = nullptr;
        for (std::size_t i = 0; i < wider.size(); ++i) {
            if (!allowed[i] || sources[i] == done) continue;
            done = sources[i];
            for (const std::size_t index : alike.at(*done)) kept_[index].request = wider[i];
            opened_.try_emplace(wider[i], openings.unseen(*done, wider[i]));
        }
    }

    /// Whether a log shows a follow-up is a matter of timing, so the request before it is its
    /// evidence.
    void add_follow_ups() {
        std::map<Request, std::size_t> allowed;
        std::set<Right> denied;
        for (std::size_t index = 0; index < kept_.size(); ++index) {
            if (kept_[index].effect == Effect::allow) {
                allowed.try_emplace(kept_[index].request, index);
            } else {
                denied.insert(right_of(kept_[index].request));
            }
        }
        std::vector<Request> requests;
        std::vector<std::size_t> sources;
        for (const auto& [request, index] : allowed) {
            const auto [subject, action, resource] = right_of(request);
            const auto next =
                action && resource ? ceiling_.follow_up(*action, *resource) : std::nullopt;
            if (!next) continue;
            Request later = request;
            std::tie(later.fields[action_field], later.fields[resource_field]) = *next;
            if (allowed.contains(later) || denied.contains(right_of(later))) continue;
            requests.push_back(later);
            sources.push_back(index);
        }
        const std::vector<bool> is_allowed = ceiling_.allows(requests);
        for (std::size_t i = 0; i < requests.size(); ++i) {
            if (!is_allowed[i]) continue;
            const auto source = opened_.find(kept_[sources[i]].request);
            opened_.try_emplace(requests[i], 1 + (source == opened_.end() ? 0 : source->second));
            kept_.push_back({Effect::allow, requests[i], kept_[sources[i]].where});
            origins_.push_back(origins_[sources[i]]);
        }
    }

    /// The learner took the wider requests to have been seen.
    void count_opened() {
        const auto add = [](Unseen& unseen, double count) {
            if (count > 0) unseen = {unseen.count + count, false};
        };
        for (const auto& [request, count] : opened_) add(learned_.unseen, count);
        for (LearnedRule& rule : learned_.rules) {
            std::set<Request> counted;
            for (const std::size_t index : rule.evidence) {
                const auto found = opened_.find(kept_[index].request);
                if (rule.unseen && found != opened_.end() && counted.insert(found->first).second)
                    add(*rule.unseen, found->second);
            }
        }
    }

    /// Gives the allows that only the removed rules explained.
    std::set<std::size_t> remove_exceeding() {
        const std::vector<std::size_t> positions = ceiling_.exceeding(learned_.clauses());
        std::set<std::size_t> orphans;
        std::vector<LearnedRule> staying;
        std::size_t position = learned_.facts.size();
        for (LearnedRule& rule : learned_.rules) {
            if (std::ranges::count(positions, position++) == 0) {
                staying.push_back(std::move(rule));
                continue;
            }
            orphans.insert(rule.evidence.begin(), rule.evidence.end());
        }
        const bool recounts = staying.size() < learned_.rules.size();
        learned_.rules = std::move(staying);
        if (recounts) learned_.unseen = {0, true};
        for (const LearnedRule& rule : learned_.rules) {
            for (const std::size_t index : rule.evidence) orphans.erase(index);
            if (!recounts || !rule.unseen || rule.unseen->count == 0) continue;
            learned_.unseen = {learned_.unseen.count + rule.unseen->count,
                               rule.unseen->is_exact && learned_.unseen.count == 0};
        }
        std::erase_if(orphans,
                      [&](std::size_t index) { return decisions_[index].effect == Effect::deny; });
        return orphans;
    }

    /// Adds rules for just these requests. One with a place or a time, or that a denial might fall
    /// within, is left out.
    void spell_out(const std::set<std::size_t>& orphans) {
        FieldSet given;
        std::map<Right, std::set<std::optional<Term>>> denied;
        for (const Decision& decision : decisions_) {
            const Request& request = decision.request;
            for (std::size_t field = 0; field < field_count; ++field)
                given[field] = given[field] || request.fields[field].has_value();
            if (decision.effect == Effect::deny)
                denied[right_of(request)].insert(request.fields[target_field]);
        }
        std::map<Request, std::vector<std::size_t>> alike;
        for (const std::size_t index : orphans) {
            const Request& request = decisions_[index].request;
            const auto& targets = denied[right_of(request)];
            const auto target = request.fields[target_field];
            if (request.context != spacetime::Context{} ||
                (target ? targets.contains(target) : !targets.empty())) {
                unlisted_.insert(index);
            } else {
                alike[request].push_back(index);
            }
        }
        for (auto& [request, evidence] : alike) {
            learned_.rules.push_back({.clause = rule_for(request, given),
                                      .evidence = std::move(evidence),
                                      .unseen = Unseen{0, true},
                                      .lacking = ~given});
        }
    }

    [[nodiscard]] Term rule_for(const Request& request, FieldSet given) const {
        const auto resource = request.fields[resource_field];
        const bool is_scoped =
            !resource || !std::ranges::binary_search(schema_.unscoped, *resource);
        std::vector<Term> arguments{Term::atom("allow")};
        std::vector<Term> goals;
        for (std::size_t field = 0; field < field_count; ++field) {
            arguments.push_back(request.fields[field].value_or(Term::variable(field)));
            if (given[field] && !request.fields[field] && !(schema_.universal[field] && is_scoped))
                goals.push_back(Term::compound("absent", {arguments.back()}));
        }
        if (request.attributes != Term()) arguments.push_back(Term::variable(field_count));
        for (const auto& [name, value] : attributes_in(request.attributes))
            goals.push_back(attribute_goal(arguments.back(), name, value));
        return make_clause(Term::compound("policy", arguments), goals);
    }

    void warn(const std::set<std::size_t>& indexes, std::string message) {
        if (indexes.empty()) return;
        if (indexes.size() > 1) message += fmt::format(", with {} more", indexes.size() - 1);
        learned_.warnings.push_back({decisions_[*indexes.begin()].where, std::move(message)});
    }

    std::span<const Decision> decisions_;
    Knowledge& knowledge_;
    const Ceiling& ceiling_;
    const LearnOptions& options_;
    Schema schema_;
    /// What the learner is given, and where each is among `decisions_`.
    std::vector<Decision> kept_;
    std::vector<std::size_t> origins_;
    /// Each wider request, with the unseen requests in it.
    std::map<Request, double> opened_;
    std::set<std::size_t> beyond_;
    std::set<std::size_t> unlisted_;
    Learned learned_;
};

}  // namespace

Learned learn_within(std::span<const Decision> decisions, Knowledge& knowledge,
                     LearnOptions options) {
    const std::shared_ptr<const Ceiling> ceiling = std::exchange(options.ceiling, nullptr);
    // The wider requests owe something to every decision, so none could be held out from them.
    options.estimate = false;
    return CappedLearning(decisions, knowledge, *ceiling, options).run();
}

}  // namespace tacit::policy
