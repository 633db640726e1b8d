// prolog/tacit/learn/mixtures.pl checks every argument of these but the points, which may be many.

#include "bridge/foreign.hpp"
#include "bridge/mixtures.hpp"
#include "bridge/predicates.hpp"
#include "mixture/divergence.hpp"
#include "mixture/strategy.hpp"
#include "places/space.hpp"
#include "policy/conditions/cuboid_terms.hpp"

namespace tacit::bridge {
namespace {

using mixture::Mixture;

std::size_t count_at(Arguments arguments, std::size_t index) {
    return arguments[index].as_size_t();
}

/// From `fitting(MinComponents, MaxComponents, Floors, Seed, Covariance)`.
mixture::FitOptions fit_options(PlTerm fitting) {
    return {.min_components = fitting[1].as_size_t(),
            .max_components = fitting[2].as_size_t(),
            .floors = to_numbers(fitting[3]),
            .correlated = to_text(fitting[5]) == "full",
            .seed = fitting[4].as_size_t(),
            .poll = poll_signals};
}

/// fit_mixture(+Dimensions, +Points, +Weights, +Fitting, -Mixture, -LogLikelihood, -BIC)
bool fit_mixture(Arguments arguments) {
    const mixture::Fit found =
        fit(to_points(arguments[1], count_at(arguments, 0), to_numbers(arguments[2])),
            fit_options(arguments[3]));
    return arguments.unify(4, mixture_term(found.mixture)) &&
           arguments.unify(5, Term::real(found.log_likelihood)) &&
           arguments.unify(6, Term::real(found.bic));
}

/// fit_classifier(+Dimensions, +Allowed, +Denied, +Unlabelled, +Weight, +Fitting, -Classifier)
bool fit_classifier(Arguments arguments) {
    const std::size_t dimensions = count_at(arguments, 0);
    mixture::Labelled labelled(dimensions);
    labelled.allow = to_points(arguments[1], dimensions);
    labelled.deny = to_points(arguments[2], dimensions);
    const mixture::Points unlabelled = to_points(arguments[3], dimensions);
    const mixture::FitOptions options = fit_options(arguments[5]);
    return arguments.unify(6, classifier_term(refit_with_unlabelled(
                                  mixture::fit_classifier(labelled, options), labelled, unlabelled,
                                  arguments[4].as_float(), options)));
}

/// classify(+Dimensions, +Classifier, +Points, -Effect, -Probability): Points holds one.
bool classify(Arguments arguments) {
    const double probability = allow_probabilities(to_classifier(arguments.term(1)),
                                                   to_points(arguments[2], count_at(arguments, 0)))
                                   .front();
    return arguments.unify(3, Term::atom(mixture::is_allowed(probability) ? "allow" : "deny")) &&
           arguments.unify(4, Term::real(probability));
}

/// Unifies the list with the numbers, and keeps no Term of them.
bool unify_numbers(PlTerm list, std::span<const double> numbers) {
    PlTerm_tail tail(list);
    for (const double number : numbers) {
        if (!tail.append(PlTerm_float(number))) return false;
    }
    return tail.close();
}

/// mixture_log_densities(+Dimensions, +Mixture, +Points, -Logarithms)
bool mixture_log_densities(Arguments arguments) {
    return unify_numbers(arguments[3],
                         log_densities(to_mixture(arguments.term(1)),
                                       to_points(arguments[2], count_at(arguments, 0))));
}

/// sample_mixture(+Mixture, +Count, +Seed, -Points)
bool sample_mixture(Arguments arguments) {
    mixture::Random random(mixture::derive_seed(count_at(arguments, 2), 0));
    const mixture::Points points =
        sample(to_mixture(arguments.term(0)), count_at(arguments, 1), random);
    PlTerm_tail list(arguments[3]);
    for (std::size_t i = 0; i < points.size(); ++i) {
        const PlFrame frame;
        const PlTerm_var point;
        if (!unify_numbers(point, points[i]) || !list.append(point)) return false;
    }
    return list.close();
}

/// mixture_divergence(+A, +B, +Samples, +Seed, -Divergence)
bool mixture_divergence(Arguments arguments) {
    const double nats = divergence(to_mixture(arguments.term(0)), to_mixture(arguments.term(1)),
                                   {count_at(arguments, 2), count_at(arguments, 3)});
    return arguments.unify(4, Term::real(nats));
}

Term ordinal(std::size_t index) {
    return Term::integer(static_cast<std::int64_t>(index) + 1);
}

/// match_components(+A, +B, -Pairs)
bool match_components(Arguments arguments) {
    std::vector<Term> pairs;
    for (const mixture::Match match : mixture::cheapest_matching(
             divergences(to_mixture(arguments.term(0)), to_mixture(arguments.term(1))))) {
        pairs.push_back(Term::compound("-", {ordinal(match.row), ordinal(match.column)}));
    }
    return arguments.unify(2, Term::list(pairs));
}

Term operation_term(const mixture::Operation& operation) {
    using Kind = mixture::Operation::Kind;
    switch (operation.kind) {
    case Kind::add: return Term::compound("add", {ordinal(operation.target)});
    case Kind::remove: return Term::compound("delete", {ordinal(operation.current)});
    case Kind::swap:
        return Term::compound("swap", {ordinal(operation.current), ordinal(operation.target)});
    case Kind::replace: return Term::atom("replace");
    default: return Term::atom("none");
    }
}

/// mixture_strategies(-Names)
bool mixture_strategies(Arguments arguments) {
    std::vector<Term> names;
    names.reserve(mixture::strategy_names.size());
    for (const std::string_view name : mixture::strategy_names) names.push_back(Term::atom(name));
    return arguments.unify(0, Term::list(names));
}

/// step_mixture(+Dimensions, +Current, +Target, +Points, +Strategy, +Seed, -Next, -Operation)
bool step_mixture(Arguments arguments) {
    const auto strategy = mixture::find_strategy(arguments.text(4));
    if (!strategy) return false;
    mixture::Random random(mixture::derive_seed(count_at(arguments, 5), 0));
    const mixture::Step next =
        step(to_mixture(arguments.term(1)), to_mixture(arguments.term(2)),
             to_points(arguments[3], count_at(arguments, 0)), *strategy, random);
    return arguments.unify(6, mixture_term(next.mixture)) &&
           arguments.unify(7, operation_term(next.operation));
}

/// Prolog's mixtures of fixes are in degrees. Projected from 0, 0, they differ only in scale.
places::Space whole_world() {
    return places::Space(spacetime::Projection());
}

Mixture scaled(Mixture mixture, double factor) {
    for (mixture::Component& component : mixture) {
        for (const std::size_t d : {0, 1}) {
            component.mean[d] *= factor;
            component.variance[d] *= factor * factor;
        }
    }
    return mixture;
}

/// classifier_cuboids(+Classifier, +Width, -Rules): a list of Effect-cuboid(_, Where, When).
bool classifier_cuboids(Arguments arguments) {
    mixture::Classifier classifier = to_classifier(arguments.term(0));
    classifier.allow = scaled(classifier.allow, spacetime::metres_a_degree);
    classifier.deny = scaled(classifier.deny, spacetime::metres_a_degree);
    std::vector<Term> rules;
    for (const places::Rule& rule : whole_world().rules(classifier, arguments[1].as_float())) {
        rules.push_back(
            Term::compound("-", {Term::atom(rule.allows ? "allow" : "deny"),
                                 policy::cuboid_fact(Term::variable(rules.size()), rule.cuboid)}));
    }
    return arguments.unify(2, Term::list(rules));
}

/// cuboids_mixture(+Facts, +Width, -Mixture)
bool cuboids_mixture(Arguments arguments) {
    places::Rules rules;
    for (const Term fact : to_terms(arguments[0])) rules.push_back({true, policy::cuboid_of(fact)});
    const Mixture metres = whole_world().classifier(rules, arguments[1].as_float()).allow;
    return arguments.unify(2, mixture_term(scaled(metres, 1 / spacetime::metres_a_degree)));
}

}  // namespace

void register_mixture_predicates() {
    define<fit_mixture>("fit_mixture", 7);
    define<fit_classifier>("fit_classifier", 7);
    define<classify>("classify", 5);
    define<mixture_log_densities>("mixture_log_densities", 4);
    define<sample_mixture>("sample_mixture", 4);
    define<mixture_divergence>("mixture_divergence", 5);
    define<match_components>("match_components", 3);
    define<mixture_strategies>("mixture_strategies", 1);
    define<step_mixture>("step_mixture", 8);
    define<classifier_cuboids>("classifier_cuboids", 3);
    define<cuboids_mixture>("cuboids_mixture", 3);
}

}  // namespace tacit::bridge
