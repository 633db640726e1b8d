:- module(tacit_mixture_checks,
          [ check_options/2,            % +Options, +Names
            setting/2,                  % ?Setting, +Options
            checked_mixture/3,          % +Given, ?Dimensions, -Mixture
            checked_classifier/3,       % +Given, ?Dimensions, -Classifier
            points_dimensions/2,        % +Points, ?Dimensions
            must_have_length/2          % +List, ?Length
          ]).
:- autoload(library(apply), [maplist/2, maplist/3]).
:- autoload(library(error), [domain_error/2, instantiation_error/1, must_be/2, type_error/2]).
:- autoload(library(lists), [member/2, nth1/3, sum_list/2]).
:- use_module('../language/native', [mixture_strategies/1]).

/** <module> The arguments of the mixture predicates

The bounds on numbers keep every density finite.
*/

%   option(?Name, ?Type, ?Default)

option(min_components,    between(1, 100),     1).
option(max_components,    between(1, 100),     9).
option(variance_floors,   list(variance),      []).
option(covariance,        oneof([diagonal, full]), diagonal).
option(weights,           list(magnitude),     []).
option(unlabelled,        list,                []).
option(unlabelled_weight, between(0.0, 1.0),   0.1).
option(samples,           between(1, 1000000), 2000).
option(seed,              between(0, 0x7fffffffffffffff), 0).
option(strategy,          strategy,            'random-matched-weighted-kl').
option(width,             between(0.001, 100.0), 1.5).
option(prefix,            atom,                component).
option(bic,               any,                 _).
option(log_likelihood,    any,                 _).
option(operation,         any,                 _).

%!  check_options(+Options:list, +Names:list) is det.
%
%   Each option has one of Names, and a value of its type.

check_options(Options, Names) :-
    must_be(list, Options),
    maplist(check_option(Names), Options).

check_option(Names, Option) :-
    must_be(nonvar, Option),
    (   Option =.. [Name, Value],
        memberchk(Name, Names),
        option(Name, Type, _)
    ->  check(Type, Value)
    ;   domain_error(gmm_option, Option)
    ).

%!  setting(?Setting, +Options:list) is semidet.
%
%   Setting unifies with the first option of its name, or else with the default.

setting(Setting, Options) :-
    Setting =.. [Name, Value],
    Given =.. [Name, First],
    (   memberchk(Given, Options)
    ->  Value = First
    ;   option(Name, _, Value)
    ).

check(list(Type), List) :-
    !,
    must_be(list, List),
    maplist(check(Type), List).
check(strategy, Name) :-
    !,
    must_be(atom, Name),
    mixture_strategies(Names),
    (   memberchk(Name, Names)
    ->  true
    ;   domain_error(oneof(Names), Name)
    ).
check(Type, Value) :-
    range(Type, Low, High),
    !,
    (   integer(Low)
    ->  must_be(integer, Value)
    ;   must_be(number, Value)
    ),
    (   Low =< Value, Value =< High
    ->  true
    ;   domain_error(between(Low, High), Value)
    ).
check(Type, Value) :-
    must_be(Type, Value).

range(between(Low, High), Low, High).
range(coordinate, -1.0e50, 1.0e50).
range(magnitude, 0.0, 1.0e50).
range(weight, 1.0e-100, 1.0e50).
range(covariance, -1.0e101, 1.0e101).
range(variance, 1.0e-101, 1.0e101).

%!  checked_mixture(+Given, ?Dimensions:integer, -Mixture) is det.
%
%   Mixture is Given in floats, with weights that sum to one. An empty one leaves Dimensions open.

checked_mixture(Given, Dimensions, Mixture) :-
    must_be(list, Given),
    maplist(component_weight(Dimensions), Given, Weights),
    sum_list(Weights, Sum),
    (   abs(Sum - 1) < 1.0e-9
    ->  Total = 1
    ;   Total = Sum
    ),
    maplist(normal_component(Total), Given, Mixture).

component_weight(Dimensions, Component, Weight) :-
    (   var(Component)
    ->  instantiation_error(Component)
    ;   Component = component(Weight, Means, Variances)
    ->  check(weight, Weight),
        check(list(coordinate), Means),
        points_dimensions([Means], Dimensions),
        must_be(list, Variances),
        must_have_length(Variances, Dimensions),
        (   Variances = [Row|_],
            is_list(Row)
        ->  check_covariance(Variances, Dimensions)
        ;   check(list(variance), Variances)
        )
    ;   type_error(component, Component)
    ).

check_covariance(Rows, Dimensions) :-
    check(list(list(covariance)), Rows),
    forall(member(Row, Rows), must_have_length(Row, Dimensions)),
    forall(cell(Rows, I, I, Variance), check(variance, Variance)),
    (   forall(( cell(Rows, I, J, Upper), cell(Rows, J, I, Lower) ),
               abs(Upper - Lower) =< 1.0e-9 * abs(Upper))
    ->  true
    ;   domain_error(symmetric_matrix, Rows)
    ).

cell(Rows, I, J, Cell) :-
    nth1(I, Rows, Row),
    nth1(J, Row, Cell).

normal_component(Total, component(W, Ms, Vs), component(Weight, Means, Variances)) :-
    Weight is float(W / Total),
    maplist(as_float, Ms, Means),
    maplist(as_float, Vs, Variances).

as_float(Given, Float) :-
    (   is_list(Given)
    ->  maplist(as_float, Given, Float)
    ;   Float is float(Given)
    ).

%!  checked_classifier(+Given, ?Dimensions:integer, -Classifier) is det.

checked_classifier(Given, Dimensions, classifier(Prior, Allow, Deny)) :-
    must_be(nonvar, Given),
    (   Given = classifier(Share, Allow0, Deny0)
    ->  check(between(0.0, 1.0), Share),
        as_float(Share, Prior),
        checked_mixture(Allow0, Dimensions, Allow),
        checked_mixture(Deny0, Dimensions, Deny)
    ;   type_error(classifier, Given)
    ).

%!  points_dimensions(+Points:list, ?Dimensions:integer) is det.
%
%   The first of Points, if there is one, has Dimensions coordinates.

points_dimensions(Points, Dimensions) :-
    must_be(list, Points),
    (   Points = [First|_]
    ->  must_be(list, First),
        (   First == []
        ->  domain_error(non_empty_list, First)
        ;   must_have_length(First, Dimensions)
        )
    ;   true
    ).

%!  must_have_length(+List:list, ?Length:integer) is det.

must_have_length(List, Length) :-
    (   length(List, Length)
    ->  true
    ;   domain_error(list_of_length(Length), List)
    ).
