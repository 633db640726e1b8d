#include "ilp/top_down/clause_search.hpp"

#include <tsl/robin_set.h>

#include <algorithm>
#include <cmath>

#include "ilp/bottom_up/score.hpp"
#include "ilp/top_down/proofs.hpp"
#include "logic/clause.hpp"

namespace tacit::ilp {
namespace {

/// A clause is judged on a sample of the examples of each sign that it entails, and so many proofs
/// of each. Both grow with the work allowed.
constexpr std::size_t clean_sample = 48;
constexpr std::size_t noisy_sample = 128;
constexpr std::size_t usual_proofs = 128;
constexpr std::size_t work_per_sample = 1'000'000;
/// By how much a sample may understate the positives.
constexpr double sampling_margin = 1.25;

/// About how many look-ups it takes to weigh a candidate, and the least to expand one.
constexpr std::size_t candidate_work = 12;
constexpr std::size_t least_expansion_work = 2'000;
constexpr std::size_t max_candidates = 500'000;
/// Lengths that are so far past the best clause's get less and less work.
constexpr std::size_t patient_lengths = 2;

/// The parts to take of each length: some, and one more for so much work, up to a limit.
constexpr std::size_t least_parts = 12;
constexpr std::size_t work_per_part = 50'000;
constexpr std::size_t most_parts = 200;

/// How much a clause's promise falls with each other that entails the same examples, and with the
/// number of its proofs.
constexpr double crowding = 0.3;
constexpr double sprawl = 0.15;

}  // namespace

TestedClause tested_alone(Term clause, SearchState& state) {
    Database& database = *state.session.database;
    return {clause, state.objective.price({&clause, 1}),
            entailed(clause, state.positives, database),
            entailed(clause, state.negatives, database)};
}

class ClauseSearch::Beam {
public:
    Beam(SearchState& state, std::span<const Root> roots, const Quest& quest)
        : state_(state),
          objective_(state.objective),
          roots_(roots),
          quest_(quest),
          census_(quest.aim == Quest::Aim::census),
          gathering_(quest.aim == Quest::Aim::parts || quest.aim == Quest::Aim::rivals),
          tolerant_(quest.aim == Quest::Aim::compressive || gathering_),
          sample_(census_
                      ? std::numeric_limits<std::size_t>::max()
                      : (tolerant_ ? noisy_sample : clean_sample) + quest.work / work_per_sample),
          width_(std::min(quest.work / least_expansion_work + 1, max_candidates)),
          wanted_(objective_.positives().of(quest.positives)),
          base_rate_(wanted_ / (wanted_ + objective_.negatives().of(quest.negatives))),
          best_(tolerant_                      ? 0
                : objective_.counts_literals() ? -static_cast<double>(quest.longest)
                                               : std::numeric_limits<double>::lowest()) {}

    Haul run() {
        last_work_ = state_.effort.spent() + quest_.work;
        for (const Root& root : roots_) start(root);
        std::size_t work = quest_.work;
        for (std::size_t length = 1; !candidates_.empty(); ++length) {
            narrow();
            const auto parents = std::exchange(nodes_, {});
            const auto candidates = std::exchange(candidates_, {});
            floor_ = 0;
            fingerprints_.clear();
            crowds_.clear();
            if (!census_ && !gathering_ && !haul_.clauses.empty() &&
                length > size_of({&haul_.clauses.back().clause, 1}) + patient_lengths - 2) {
                work /= 2;
            }
            if (gathering_) gather(candidates, parents);
            last_work_ = state_.effort.spent() + work;
            for (const Candidate& candidate : candidates) {
                if (is_spent()) break;
                if (gathering_ && candidate.negatives == 0) continue;
                const Node& parent = parents[candidate.parent];
                const Sketch sketch =
                    Language::extended(parent.sketch, *candidate.site, *candidate.shape);
                if (could_lead(candidate.positives, sketch.length + 1)) expand(sketch, parent);
            }
        }
        return std::move(haul_);
    }

private:
    /// The places among a root's instances of those that count.
    struct Scope {
        const Root* root;
        std::vector<std::uint32_t> positives;
        std::vector<std::uint32_t> negatives;
    };
    /// The instances that a clause is known to entail, and the first that it has not been tried on.
    struct Window {
        std::vector<std::uint32_t> kept;
        std::size_t next = 0;
    };
    struct Node {
        const Scope* scope;
        Sketch sketch;
        Window positives;
        Window negatives;
    };
    /// A node with one more goal.
    struct Candidate {
        std::size_t parent;
        const Site* site;
        const Shape* shape;
        /// Estimates, of which the first errs high.
        double positives;
        double negatives;
        double proofs;
        std::size_t cover;
        double promise = 0;
    };

    /// Whether the work for this length is done. The search is then not exhaustive.
    bool is_spent() {
        const bool spent = state_.effort.spent() > last_work_ || state_.effort.is_over();
        haul_.exhaustive = haul_.exhaustive && !spent;
        return spent;
    }

    void start(const Root& root) {
        Scope& scope = scopes_.emplace_back(Scope{&root});
        const auto places = [](const Instances& instances, const Bits& counted) {
            std::vector<std::uint32_t> found;
            for (std::uint32_t place = 0; place < instances.ids.size(); ++place) {
                if (counted.test(instances.ids[place])) found.push_back(place);
            }
            return found;
        };
        scope.positives = places(root.positives, quest_.positives);
        scope.negatives = places(root.negatives, quest_.negatives);
        state_.effort.spend(root.negatives.ids.size() / 4);
        if (scope.positives.empty()) return;
        const Node node{&scope, root.head->sketch(true)};
        if (quest_.starts.empty() && (gathering_ || !test(root, node.sketch)))
            expand(node.sketch, node);
        for (const Term clause : quest_.starts) {
            if (const auto sketch = root.language->sketch_of(clause, *root.head))
                expand(*sketch, node);
        }
    }

    /// Tests the first few candidates that differ in what they entail.
    void gather(std::span<const Candidate> candidates, std::span<const Node> parents) {
        const std::size_t last =
            haul_.clauses.size() + std::min(least_parts + quest_.work / work_per_part, most_parts);
        for (const Candidate& candidate : candidates) {
            if (haul_.clauses.size() == last || state_.effort.is_over()) return;
            if (!settled_.insert(candidate.cover).second) continue;
            const Node& parent = parents[candidate.parent];
            const Sketch sketch =
                Language::extended(parent.sketch, *candidate.site, *candidate.shape);
            const Root& root = *parent.scope->root;
            auto tested = tried(root, sketch);
            if (tested &&
                (quest_.aim == Quest::Aim::parts ||
                 (root.language->binds(*root.head, sketch.used) && may_stand(*tested, sketch)))) {
                haul_.clauses.push_back(std::move(*tested));
            }
        }
    }

    [[nodiscard]] double gain_of(double positives, double negatives, double price) const {
        return positives - quest_.leak * negatives - quest_.literal * price;
    }

    /// The most that a clause of so many goals could gain.
    [[nodiscard]] double best_gain(double positives, double negatives, std::size_t goals) const {
        return gain_of(positives, negatives, objective_.least_price(goals + 1));
    }

    /// Whether a specialisation of a clause of this size could be worth having.
    [[nodiscard]] bool could_lead(double positives, std::size_t size) const {
        // Unless one clause is the whole theory, another takes a literal at least.
        if (census_) return size + (positives < wanted_ - negligible ? 2 : 1) <= quest_.longest;
        return size < quest_.longest && (gathering_ || best_gain(positives, 0, size) > best_);
    }

    /// Adds the proofs of a sample of the instances, and tells how many each stands for.
    double fill(Proofs& proofs, const Root& root, const Instances& instances,
                const Weights& weights, std::span<const std::uint32_t> places, Window& window) {
        const auto add = [&](std::uint32_t place) {
            const std::uint32_t id = instances.ids[place];
            return !proofs.has_faulted() &&
                   proofs.add(id, instances.cells.data() + place * root.head->types.size(),
                              weights[id]);
        };
        std::erase_if(window.kept, [&](std::uint32_t place) { return !add(place); });
        for (; window.next < places.size() && window.kept.size() < sample_; ++window.next) {
            if (add(places[window.next])) window.kept.push_back(places[window.next]);
        }
        state_.effort.spend(proofs.take_work());
        if (window.next < places.size() || proofs.is_cut()) haul_.exhaustive = false;
        return window.next == places.size()
                   ? 1
                   : static_cast<double>(places.size()) / static_cast<double>(window.next);
    }

    void expand(const Sketch& sketch, const Node& parent) {
        const Scope& scope = *parent.scope;
        const Root& root = *scope.root;
        const std::size_t given = root.head->types.size();
        const std::size_t most = usual_proofs + quest_.work / work_per_sample * (census_ ? 256 : 8);
        Node node{&scope, sketch, parent.positives, parent.negatives};
        Proofs good(sketch, given, most, state_.relations);
        const double good_weight = fill(good, root, root.positives, objective_.positives(),
                                        scope.positives, node.positives);
        if (good.rows() == 0 || good.has_faulted() || good.has_twins()) return;
        if (census_ && is_outdone(root, node)) return;
        Proofs bad(sketch, given, most, state_.relations);
        const double bad_weight = fill(bad, root, root.negatives, objective_.negatives(),
                                       scope.negatives, node.negatives);
        if (bad.has_faulted()) return;
        const VariableSet in_head = (VariableSet{1} << given) - 1;
        const std::size_t state =
            logic::mix(logic::mix(good.hash(), bad.hash()),
                       logic::mix(root.head->goal.hash(), sketch.used & in_head));
        const std::size_t forms = wording_matters() ? sketch.hash_forms() : 0;
        if (!states_.insert(state + forms).second) return;

        std::vector<Candidate> children;
        const double margin = good_weight > 1 ? sampling_margin : 1;
        for (const Site& site : root.language->sites(sketch)) {
            const auto shapes = site.shapes->all();
            std::vector<Proofs::Count> hits;
            std::vector<Proofs::Count> leaks;
            for (std::size_t i = 0; i < shapes.size(); ++i) {
                const Shape& shape = shapes[i];
                if (shape.form->recursive) continue;
                if (hits.empty()) hits = good.tally(site);
                const double positives = good_weight * hits[i].rows;
                if (hits[i].rows == 0 || hits[i].faulted ||
                    !could_lead(margin * positives, sketch.length + shape.form->length) ||
                    !root.language->admits(sketch, site, shape)) {
                    continue;
                }
                if (leaks.empty()) leaks = bad.tally(site);
                if (leaks[i].faulted) continue;
                children.push_back({nodes_.size(), &site, &shape, positives,
                                    bad_weight * leaks[i].rows, shape.exact->relation->fan_out(),
                                    logic::mix(hits[i].hash, leaks[i].hash)});
            }
        }
        state_.effort.spend(good.take_work() + bad.take_work() + 2 * children.size());
        state_.session.spending->hypotheses += children.size();
        const auto gain = [&](const Candidate& child) {
            return best_gain(child.positives, child.negatives, sketch.length);
        };
        const auto tested =
            std::partition(children.begin(), children.end(), [&](const auto& child) {
                return tolerant_ ? !gathering_ && gain(child) > best_ : child.negatives == 0;
            });
        std::ranges::stable_sort(children.begin(), tested, std::greater(), gain);
        for (auto child = children.begin(); child != children.end(); ++child) {
            const bool is_due = child < tested && (child == children.begin() || !is_spent());
            if (is_due && settles(root, sketch, *child)) continue;
            if (!gathering_) child->negatives = std::max(child->negatives, bad_weight / 2);
            child->positives *= margin;
            enqueue(root, sketch, *child);
        }
        nodes_.push_back(std::move(node));
    }

    /// Constraints may refuse one of two clauses that behave alike, and their prices may differ.
    [[nodiscard]] bool wording_matters() const {
        return state_.best.has_refused() || !objective_.counts_literals();
    }

    /// Whether a consistent clause entails all that a specialisation could, and is no longer.
    [[nodiscard]] bool is_outdone(const Root& root, const Node& node) const {
        Bits hits(state_.positives.size());
        for (const std::uint32_t place : node.positives.kept) hits.set(root.positives.ids[place]);
        const auto outdoes = [&](const TestedClause& rival) {
            return rival.price <= objective_.least_price(node.sketch.length + 2) &&
                   rival.hits.count_in(hits) == node.positives.kept.size();
        };
        state_.effort.spend((quest_.known.size() + haul_.clauses.size()) / 2);
        return std::ranges::any_of(quest_.known, outdoes) ||
               std::ranges::any_of(haul_.clauses, outdoes);
    }

    /// Tests the candidate if it seems to lead. True if it needs no specialising.
    bool settles(const Root& root, const Sketch& parent, const Candidate& candidate) {
        const Sketch sketch = Language::extended(parent, *candidate.site, *candidate.shape);
        if (!root.language->binds(*root.head, sketch.used)) return false;
        if (census_ && objective_.counts_literals() && settled_.contains(candidate.cover))
            return true;
        const double gain = best_gain(candidate.positives, candidate.negatives, sketch.length);
        if (!census_ && gain <= best_) return candidate.negatives == 0;
        if (!test(root, sketch)) return false;
        settled_.insert(candidate.cover);
        return true;
    }

    /// Runs the clause on every example. Nothing if it faults, or entails a negative that counts
    /// where none is tolerated.
    std::optional<TestedClause> tried(const Root& root, const Sketch& sketch) {
        const std::size_t given = root.head->types.size();
        Proofs proofs(sketch, given, 0, state_.relations);
        const auto entailed = [&](const Instances& instances, Bits& rows, bool one_is_enough) {
            for (std::size_t i = 0; i < instances.ids.size() && !proofs.has_faulted(); ++i) {
                if (!proofs.holds(instances.cells.data() + i * given)) continue;
                rows.set(instances.ids[i]);
                if (one_is_enough) break;
            }
            state_.effort.spend(proofs.take_work());
        };
        TestedClause tested{.hits = Bits(state_.positives.size()),
                            .leaks = Bits(state_.negatives.size())};
        entailed(root.negatives, tested.leaks, !tolerant_);
        if (!tolerant_ && tested.leaks.intersects(quest_.negatives)) return std::nullopt;
        entailed(root.positives, tested.hits, false);
        if (proofs.has_faulted()) return std::nullopt;
        tested.clause = make_clause(root.head->goal, sketch.body());
        tested.price = objective_.price({&tested.clause, 1});
        return tested;
    }

    bool may_stand(const TestedClause& tested, const Sketch& sketch) {
        return is_acceptable(state_.session.settings, tested.hits.count(), tested.leaks.count(),
                             sketch.length + 1) &&
               state_.best.may_allow({&tested.clause, 1});
    }

    /// Keeps the clause if it leads. True if it may stand, and entails no negative that counts.
    bool test(const Root& root, const Sketch& sketch) {
        if (!root.language->binds(*root.head, sketch.used)) return false;
        auto tested = tried(root, sketch);
        if (!tested) return false;
        const double leaks = objective_.negatives().of(tested->leaks, quest_.negatives);
        const double gain = gain_of(objective_.positives().of(tested->hits, quest_.positives),
                                    leaks, tested->price);
        if (!census_ && gain <= best_) return leaks == 0;
        if (!may_stand(*tested, sketch)) return false;
        best_ = gain;
        haul_.clauses.push_back(std::move(*tested));
        return leaks == 0;
    }

    /// A candidate's promise is its information gain, as in FOIL.
    void enqueue(const Root& root, const Sketch& parent, Candidate candidate) {
        const double positives = candidate.positives;
        const std::size_t length = parent.length + candidate.shape->form->length;
        if (!could_lead(positives, gathering_ ? length : length + 1)) return;
        const double lift = positives / (positives + candidate.negatives) / base_rate_;
        candidate.promise =
            positives * (std::max(std::log2(lift), 0.0) + 0.1 * std::min(lift, 1.0));
        if (candidate.promise <= floor_) return;
        state_.effort.spend(candidate_work);
        const std::size_t fingerprint =
            Language::extended(parent, *candidate.site, *candidate.shape)
                .fingerprint(root.head->types.size());
        if (!fingerprints_.insert(logic::mix(root.head->goal.hash(), fingerprint)).second) return;
        candidate.promise /=
            std::pow(++crowds_[candidate.cover], crowding) * std::pow(candidate.proofs, sprawl);
        candidates_.push_back(candidate);
        if (candidates_.size() > 2 * width_) narrow();
    }

    /// Sorts the candidates, and keeps no more than the work allowed could reach.
    void narrow() {
        std::ranges::stable_sort(candidates_, std::greater(), &Candidate::promise);
        if (candidates_.size() <= width_) return;
        candidates_.resize(width_);
        floor_ = candidates_.back().promise;
        haul_.exhaustive = false;
    }

    SearchState& state_;
    Objective& objective_;
    std::span<const Root> roots_;
    const Quest& quest_;
    bool census_;
    bool gathering_;
    bool tolerant_;
    std::size_t sample_;
    std::size_t width_;
    double wanted_;
    double base_rate_;
    /// The gain to beat.
    double best_;
    std::size_t last_work_ = 0;
    Haul haul_;

    std::deque<Scope> scopes_;
    /// The clauses of the length being expanded, and their children.
    std::vector<Node> nodes_;
    std::vector<Candidate> candidates_;
    double floor_ = 0;
    tsl::robin_set<std::size_t> fingerprints_;
    tsl::robin_map<std::size_t, double> crowds_;
    /// Hashes of the tables of proofs that have been met, and of the covers of consistent clauses.
    tsl::robin_set<std::size_t> states_;
    tsl::robin_set<std::size_t> settled_;
};

ClauseSearch::ClauseSearch(SearchState& state) : state_(state) {
    const auto instances = [](const Head& head, std::span<const Term> atoms) {
        std::vector<bool> bound(head.types.size());
        Bindings values(bound.size());
        const Pattern pattern(head.goal, bound);
        Instances found;
        for (std::uint32_t id = 0; id < atoms.size(); ++id) {
            if (!pattern.match(atoms[id], values)) continue;
            found.ids.push_back(id);
            found.cells.insert(found.cells.end(), values.begin(), values.end());
        }
        return found;
    };
    for (Language& language : state.languages) {
        for (const Head& head : language.heads()) {
            roots_.push_back({&language, &head, instances(head, state.positives),
                              instances(head, state.negatives)});
        }
    }
}

Haul ClauseSearch::run(const Quest& quest) {
    return Beam(state_, roots_, quest).run();
}

}  // namespace tacit::ilp
