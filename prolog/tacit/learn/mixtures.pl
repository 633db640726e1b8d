:- module(tacit_mixtures,
          [ gmm_fit/3,                  % +Points, -Mixture, +Options
            gmm_classifier/4,           % +Allowed, +Denied, -Classifier, +Options
            gmm_classify/4,             % +Classifier, +Point, ?Effect, -Probability
            gmm_density/3,              % +Mixture, +Point, -Density
            gmm_log_density/3,          % +Mixture, +Point, -Logarithm
            gmm_sample/4,               % +Mixture, +Count, -Points, +Options
            gmm_divergence/4,           % +Mixture1, +Mixture2, -Divergence, +Options
            gmm_match/3,                % +Mixture1, +Mixture2, -Pairs
            gmm_step/5,                 % +Current, +Target, +Points, -Next, +Options
            gmm_cuboids/3,              % +Mixture, -Cuboids, +Options
            gmm_policy/4,               % +Classifier, +Subject, -Clauses, +Options
            gmm_from_cuboids/3          % +Cuboids, -Mixture, +Options
          ]).
:- autoload(library(apply), [foldl/4, maplist/3]).
:- autoload(library(error), [domain_error/2, existence_error/2, must_be/2]).
:- autoload(library(lists), [append/3]).
:- autoload(library(pairs), [pairs_values/2]).
:- use_module('../language/clauses', [check_setting/1]).
:- use_module('../language/native',
              [ classifier_cuboids/3, classify/5, cuboids_mixture/3, fit_classifier/7, fit_mixture/7,
                match_components/3, mixture_divergence/5, mixture_log_densities/4,
                sample_mixture/4, step_mixture/8
              ]).
:- use_module(mixture_checks,
              [ check_options/2, checked_classifier/3, checked_mixture/3, must_have_length/2,
                points_dimensions/2, setting/2
              ]).

/** <module> Gaussian mixtures, and the cuboids that they describe

    ?- gmm_fit([[1], [2], [3], [11], [12], [13]], Mixture, []).
    Mixture = [component(0.5, [2.0], [0.67]), component(0.5, [12.0], [0.67])].

A point is a list of numbers. A mixture is a list of `component(Weight, Means, Variances)`, with the
rows of a matrix for Variances if the covariance is full. A classifier is
`classifier(AllowPrior, AllowMixture, DenyMixture)`. Where cuboids come in, a point is
`[Lat, Lon, Hours]`, counting from Monday 0:00.
*/

%!  gmm_fit(+Points:list, -Mixture:list, +Options:list) is det.
%
%   Mixture is the Gaussian mixture of lowest BIC that EM finds. Options are min_components(N),
%   max_components(N), covariance(diagonal) or covariance(full), weights(List),
%   variance_floors(List), seed(N), bic(-B) and log_likelihood(-L).

gmm_fit(Points, Mixture, Options) :-
    check_options(Options, [min_components, max_components, covariance, variance_floors, seed,
                            weights, bic, log_likelihood]),
    points_dimensions(Points, Dimensions),
    fitting(Options, Dimensions, Fitting),
    (   memberchk(weights(Weights), Options)
    ->  length(Points, Count),
        must_have_length(Weights, Count)
    ;   Weights = []
    ),
    fit_mixture(Dimensions, Points, Weights, Fitting, Mixture, Likelihood, Bic),
    setting(log_likelihood(Likelihood), Options),
    setting(bic(Bic), Options).

fitting(Options, Dimensions, fitting(Min, Max, Floors, Seed, Covariance)) :-
    setting(covariance(Covariance), Options),
    setting(min_components(Min), Options),
    setting(max_components(Most), Options),
    (   Min =< Most
    ->  Max = Most
    ;   memberchk(max_components(_), Options)
    ->  domain_error(between(1, Most), Min)
    ;   Max = Min
    ),
    setting(variance_floors(Floors), Options),
    (   Floors == []
    ->  ignore(Dimensions = 1)
    ;   must_have_length(Floors, Dimensions)
    ),
    setting(seed(Seed), Options).

%!  gmm_classifier(+Allowed:list, +Denied:list, -Classifier, +Options:list) is det.
%
%   Fits a mixture to each list of points. Options are min_components(N), max_components(N),
%   covariance(Kind), variance_floors(List), seed(N), unlabelled(Points) and unlabelled_weight(W).

gmm_classifier(Allowed, Denied, Classifier, Options) :-
    check_options(Options, [min_components, max_components, covariance, variance_floors, seed,
                            unlabelled, unlabelled_weight]),
    setting(unlabelled(Unlabelled), Options),
    setting(unlabelled_weight(Weight), Options),
    points_dimensions(Allowed, Dimensions),
    points_dimensions(Denied, Dimensions),
    points_dimensions(Unlabelled, Dimensions),
    fitting(Options, Dimensions, Fitting),
    fit_classifier(Dimensions, Allowed, Denied, Unlabelled, Weight, Fitting,
                                Classifier).

%!  gmm_classify(+Classifier, +Point:list, ?Effect, -Probability:float) is semidet.
%
%   Probability is the posterior of `allow`, which is Effect if it is above a half.

gmm_classify(Given, Point, Effect, Probability) :-
    checked_classifier(Given, Dimensions, Classifier),
    points_dimensions([Point], Dimensions),
    classify(Dimensions, Classifier, [Point], Effect, Probability).

%!  gmm_density(+Mixture:list, +Point:list, -Density:float) is det.
%!  gmm_log_density(+Mixture:list, +Point:list, -Logarithm:float) is det.
%
%   The mixture's density at Point, or its natural logarithm, which does not underflow.

gmm_density(Mixture, Point, Density) :-
    gmm_log_density(Mixture, Point, Logarithm),
    Density is exp(max(Logarithm, -1000.0)).

gmm_log_density(Given, Point, Logarithm) :-
    checked_mixture(Given, Dimensions, Mixture),
    points_dimensions([Point], Dimensions),
    mixture_log_densities(Dimensions, Mixture, [Point], [Logarithm]).

%!  gmm_sample(+Mixture:list, +Count:integer, -Points:list, +Options:list) is det.
%
%   Points are Count draws from the mixture. The one option is seed(N).

gmm_sample(Given, Count, Points, Options) :-
    check_options(Options, [seed]),
    checked_mixture(Given, _, Mixture),
    must_be(between(0, 10_000_000), Count),
    (   Mixture == []
    ->  domain_error(non_empty_list, Mixture)
    ;   setting(seed(Seed), Options),
        sample_mixture(Mixture, Count, Seed, Points)
    ).

%!  gmm_divergence(+Mixture1:list, +Mixture2:list, -Divergence:float, +Options:list) is det.
%
%   The sum of the Kullback-Leibler divergences each way, in nats. It is exact for two single
%   components, and otherwise estimated. Options are samples(N) and seed(N).

gmm_divergence(Given1, Given2, Divergence, Options) :-
    check_options(Options, [samples, seed]),
    checked_mixture(Given1, Dimensions, Mixture1),
    checked_mixture(Given2, Dimensions, Mixture2),
    setting(samples(Samples), Options),
    setting(seed(Seed), Options),
    mixture_divergence(Mixture1, Mixture2, Samples, Seed, Divergence).

%!  gmm_match(+Mixture1:list, +Mixture2:list, -Pairs:list) is det.
%
%   Pairs, each `I-J` counting from one, match components at the least total divergence.

gmm_match(Given1, Given2, Pairs) :-
    checked_mixture(Given1, Dimensions, Mixture1),
    checked_mixture(Given2, Dimensions, Mixture2),
    match_components(Mixture1, Mixture2, Pairs).

%!  gmm_step(+Current:list, +Target:list, +Points:list, -Next:list, +Options:list) is det.
%
%   Next is Current moved one operation towards Target, if that makes Points more likely. Options
%   are strategy(Name), seed(N) and operation(-Operation).

gmm_step(Given1, Given2, Points, Next, Options) :-
    check_options(Options, [strategy, seed, operation]),
    checked_mixture(Given1, Dimensions, Current),
    checked_mixture(Given2, Dimensions, Target),
    points_dimensions(Points, Dimensions),
    ignore(Dimensions = 1),
    setting(strategy(Strategy), Options),
    setting(seed(Seed), Options),
    step_mixture(Dimensions, Current, Target, Points, Strategy, Seed, Next, Operation),
    setting(operation(Operation), Options).

%!  gmm_cuboids(+Mixture:list, -Cuboids:list, +Options:list) is det.
%
%   Cuboids are `cuboid/3` facts, for add_clauses/1, that reach width(C) standard deviations from
%   each mean. Their names are new, and start with prefix(Atom).

gmm_cuboids(Mixture, Cuboids, Options) :-
    named_cuboids(classifier(1, Mixture, []), Rules, Options),
    pairs_values(Rules, Cuboids).

%!  gmm_policy(+Classifier, +Subject, -Clauses:list, +Options:list) is det.
%
%   Clauses allow Subject, or any member of that class, in the allow components' cuboids less the
%   deny components'. Options are those of gmm_cuboids/3.

gmm_policy(Classifier, Subject, Clauses, Options) :-
    must_be(atomic, Subject),
    named_cuboids(Classifier, Rules, Options),
    pairs_values(Rules, Cuboids),
    maplist(cuboid_rule(Subject), Rules, Policy),
    append(Cuboids, Policy, Clauses).

cuboid_rule(Subject, Effect-cuboid(Name, _, _),
            (policy(Effect, X, _, _, _, _, Context) :- is_a(X, Subject), inside(Context, Name))).

named_cuboids(Given, Rules, Options) :-
    check_options(Options, [width, prefix]),
    checked_classifier(Given, 3, Classifier),
    setting(width(Width), Options),
    setting(prefix(Prefix), Options),
    classifier_cuboids(Classifier, Width, Rules),
    foldl(name_cuboid(Prefix), Rules, 1, _).

name_cuboid(Prefix, _-cuboid(Name, _, _), First, Next) :-
    between(First, inf, Number),
    atomic_list_concat([Prefix, Number], '_', Name),
    \+ tacit_kb:cuboid(Name, _, _),
    !,
    Next is Number + 1.

%!  gmm_from_cuboids(+Cuboids:list, -Mixture:list, +Options:list) is det.
%
%   The inverse of gmm_cuboids/3, with the option width(C). Each of Cuboids is a `cuboid/3` term or
%   the name of one in the knowledge.

gmm_from_cuboids(Cuboids, Mixture, Options) :-
    check_options(Options, [width]),
    must_be(list, Cuboids),
    maplist(cuboid_fact, Cuboids, Facts),
    setting(width(Width), Options),
    cuboids_mixture(Facts, Width, Mixture).

cuboid_fact(Cuboid, Fact) :-
    must_be(ground, Cuboid),
    (   Cuboid = cuboid(_, _, _)
    ->  catch(check_setting(Cuboid), _, domain_error(cuboid, Cuboid)),
        Fact = Cuboid
    ;   tacit_kb:cuboid(Cuboid, Where, When)
    ->  Fact = cuboid(Cuboid, Where, When)
    ;   existence_error(cuboid, Cuboid)
    ).
