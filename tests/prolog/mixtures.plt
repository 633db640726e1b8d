:- use_module(library(plunit)).
:- use_module(library(tacit)).
:- use_module(support).

:- begin_tests(mixtures).

near(Expected, Actual) :-
    abs(Expected - Actual) < 1.0e-6.

unit(Mean, Weight, component(Weight, [Mean], [1])).

test(a_fit_has_the_mean_and_variance_of_its_points) :-
    gmm_fit([[1], [3], [5.0], [7]], [component(1.0, [Mean], [Variance])],
            [max_components(1), bic(Bic), log_likelihood(Likelihood)]),
    maplist(near, [4, 5, -2 * (log(10 * pi) + 1), 2 * log(4) - 2 * Likelihood],
            [Mean, Variance, Likelihood, Bic]).

test(bic_chooses_the_number_of_components) :-
    gmm_fit([[1], [2], [3], [11], [12], [13], [14]], Mixture, [seed(3)]),
    Mixture = [component(_, [Heavy], _), component(_, [Light], _)],
    maplist(near, [12.5, 2], [Heavy, Light]).

slanted([component(1, [1, -1], [[4, 1.8], [1.8, 1]])]).

test(a_density_has_its_formula) :-
    slanted(Mixture),
    gmm_density(Mixture, [2, -1], Density),
    Determinant = 4 - 1.8 ** 2,
    near(exp(-1 / Determinant / 2) / (2 * pi * sqrt(Determinant)), Density),
    gmm_log_density([component(1, [0], [1])], [100], Logarithm),
    near(-5000 - log(2 * pi) / 2, Logarithm),
    gmm_density([component(1, [0], [1])], [100], 0.0).

test(full_covariance_fits_a_slanted_cloud_with_one_component) :-
    slanted(Mixture),
    gmm_sample(Mixture, 2000, Points, [seed(1)]),
    gmm_fit(Points, Fitted, [covariance(full), max_components(4), bic(Full)]),
    Fitted = [component(_, _, [[_, Covariance], [Covariance, _]])],
    abs(Covariance - 1.8) < 0.15,
    gmm_divergence(Mixture, Fitted, Nats, []),
    Nats < 0.02,
    gmm_fit(Points, [_, _|_], [max_components(4), bic(Diagonal)]),
    Full < Diagonal.

test(crossing_clouds_are_told_apart, [Rising, Falling] == [allow, deny]) :-
    gmm_sample([component(1, [0, 0], [[1, 0.9], [0.9, 1]])], 200, Allowed, []),
    gmm_sample([component(1, [0, 0], [[1, -0.9], [-0.9, 1]])], 200, Denied, []),
    append(Allowed, Denied, All),
    gmm_classifier(Allowed, Denied, Classifier, [covariance(full), max_components(2), unlabelled(All)]),
    gmm_classify(Classifier, [1, 1], Rising, _),
    gmm_classify(Classifier, [1, -1], Falling, _),
    gmm_fit(All, [_, _], [covariance(full), max_components(4)]).

test(points_on_a_line_have_a_finite_fit) :-
    findall([X, Y], ( between(1, 20, X), Y is 2 * X ), Points),
    gmm_fit(Points, Mixture, [covariance(full), max_components(1)]),
    gmm_log_density(Mixture, [3, 6], Near),
    gmm_log_density(Mixture, [3, 16], Far),
    Near > Far.

test(a_covariance_must_be_one,
     [ forall(member(Matrix-Domain, [[[1, 2], [2, 1]]-positive_definite_matrix,
                                     [[1, 0], [0.5, 1]]-symmetric_matrix])),
       error(domain_error(Domain, _))
     ]) :-
    gmm_density([component(1, [0, 0], Matrix)], [0, 0], _).

test(weights_and_floors, Mixture == [component(1.0, [1.0], [10.0])]) :-
    gmm_fit([[0], [4]], Mixture, [weights([3, 1]), variance_floors([10]), max_components(1)]).

test(no_points_give_no_components, Mixture == []) :-
    gmm_fit([], Mixture, []).

refused(gmm_fit(_, _, []), instantiation_error).
refused(gmm_fit([[1], [_]], _, []), instantiation_error).
refused(gmm_fit([[1], [2|_]], _, []), instantiation_error).
refused(gmm_fit(points, _, []), type_error(list, points)).
refused(gmm_fit([[1], 2], _, []), type_error(list, 2)).
refused(gmm_fit([[1], [two]], _, []), type_error(number, two)).
refused(gmm_fit([[1], [2, 3]], _, []), domain_error(point_of_length_1, [2, 3])).
refused(gmm_fit([[]], _, []), domain_error(non_empty_list, [])).
refused(gmm_fit([[1.0Inf]], _, []), domain_error(moderate_number, _)).
refused(gmm_fit([[1.5NaN]], _, []), domain_error(moderate_number, _)).
refused(gmm_fit([[1]], _, [max_components(0)]), domain_error(between(1, 100), 0)).
refused(gmm_fit([[1]], _, [max_components(two)]), type_error(integer, two)).
refused(gmm_fit([[1]], _, [min_components(3), max_components(2)]), domain_error(_, 3)).
refused(gmm_fit([[1]], _, [components(2)]), domain_error(gmm_option, components(2))).
refused(gmm_fit([[1]], _, [weights([1, 2])]), domain_error(list_of_length(1), _)).
refused(gmm_fit([[1]], _, [weights([-1])]), domain_error(_, -1)).
refused(gmm_match([component(1, [0], [0])], [], _), domain_error(_, 0)).
refused(gmm_match([gaussian], [], _), type_error(component, gaussian)).
refused(gmm_classify(classifier(1, [component(1, [0], [1])], []), [1, 2], _, _),
        domain_error(list_of_length(1), [1, 2])).
refused(gmm_step([], [], [], _, [strategy(best)]), domain_error(oneof(_), best)).
refused(gmm_cuboids([component(1, [0], [1])], _, []), domain_error(list_of_length(3), [0])).
refused(gmm_from_cuboids([nowhere], _, []), existence_error(cuboid, nowhere)).
refused(gmm_from_cuboids([cuboid(c, box(1, 2), always)], _, []), domain_error(cuboid, _)).

test(errors, [forall(refused(Goal, Error)), error(Error)]) :-
    Goal.

test(a_classifier_gives_the_posterior, Effect == deny) :-
    maplist(unit, [0, 2], [1, 1], [Allow, Deny]),
    gmm_classify(classifier(0.25, [Allow], [Deny]), [1], Effect, Probability),
    near(0.25, Probability).

test(a_class_without_points_is_never_chosen, Probability == 0.0) :-
    gmm_classifier([], [[1], [2]], Classifier, []),
    gmm_classify(Classifier, [100], deny, Probability).

test(unlabelled_points_move_the_nearer_class) :-
    gmm_classifier([[0], [2]], [[100], [102]], classifier(Prior, [component(_, [Mean], _)], _),
                   [max_components(1), unlabelled([[3], [3]]), unlabelled_weight(1)]),
    maplist(near, [2, 2 / 3], [Mean, Prior]).

test(divergence_and_matching, Pairs == [1-2, 2-1]) :-
    maplist(unit, [0, 3, 50, 51], [1, 1, 1, 1], [A, B, C, D]),
    gmm_divergence([A], [B], Divergence, []),
    near(9, Divergence),
    gmm_match([A, C], [D, B], Pairs).

test(a_step_adds_one_component, Operation-Weights == add(2)-[0.8, 0.2]) :-
    maplist(unit, [0, 0, 10], [1, 0.75, 0.25], [Current|Target]),
    gmm_step([Current], Target, [[0], [10]], Next,
             [strategy('max-matched-kl'), operation(Operation)]),
    maplist(arg(1), Next, Weights).

test(a_hand_made_cuboid_survives_the_round_trip, Back == [cuboid(component_1, Where, When)]) :-
    given("time_zone('UTC').
           cuboid(quay, box(-16.81, 179.99, -16.8, -179.98), weekly([sun], 22:00, 2:30))."),
    tacit_kb:cuboid(quay, Where, When),
    gmm_from_cuboids([quay], Mixture, [width(2)]),
    gmm_cuboids(Mixture, Back, [width(2)]).

test(recorded_decisions_become_a_policy, Effects == [allow, deny]) :-
    given("time_zone('UTC'). cuboid(component_1, anywhere, always)."),
    forall(member(Effect-Lat-Time, [ allow-10.0-'09:00', allow-10.001-'11:00', deny-20.0-'09:00']),
           ( atom_concat('2025-03-03T', Time, Stamp),
             record_decision(Effect, [subject(ann), lat(Lat), lon(Lat), time(Stamp)])
           )),
    gmm_points(ann, allow, Allowed),
    assertion(Allowed == [[10.0, 10.0, 9.0], [10.001, 10.001, 11.0]]),
    gmm_points(ann, deny, Denied),
    gmm_classifier(Allowed, Denied, Classifier, [max_components(1)]),
    gmm_policy(Classifier, ann, Clauses, []),
    add_clauses(Clauses),
    findall(Decided,
            ( member(At, ['2025-03-10T10:00', '2025-03-11T10:00']),
              decide([subject(ann), lat(10.0005), lon(10.0005), time(At)], Decided)
            ),
            Effects).

:- end_tests(mixtures).
