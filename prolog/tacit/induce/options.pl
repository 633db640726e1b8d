:- module(tacit_induce_options,
          [ prepared/5,                 % +Problem, +Options, +Results, -Source, -Inputs
            give_results/2              % +Options, +Results
          ]).
:- autoload(library(apply), [maplist/2, maplist/3, partition/4]).
:- autoload(library(error), [domain_error/2, must_be/2]).
:- autoload(library(lists), [append/2, member/2]).
:- use_module(amendments, [declaration_dialect/2, terms_source/3]).

/** <module> The arguments of induce/3 and its kin
*/

%!  prepared(+Problem, :Options, +Results:list, -Source, -Inputs:list) is det.
%
%   Checks the arguments, and gives them as read_problem/6 takes them. Results names the options
%   that may ask for a result.

prepared(Problem, Module:Options, Results, Source, [bias(Bias)|Inputs]) :-
    must_be(list(callable), Options),
    must_be(acyclic, Problem-Options),
    problem_source(Problem, Source, Own),
    partition(is_declaration, Options, Declared, Others),
    partition(is_among(Results), Others, _, Given),
    maplist(input(Module), Given, Checked),
    findall(More, member(bias(More), Checked), Lists),
    append([Own, Declared|Lists], Bias),
    maplist(check_declaration, Bias),
    partition(is_among([bias]), Checked, _, Inputs),
    forall(( needs(Name, Needed), member(Option, Options), is_among([Name], Option),
             \+ ( member(Other, Options), is_among([Needed], Other) )
           ),
           ( atom_concat(options_with_, Needed, Domain), domain_error(Domain, Options) )).

needs(validation, folds).
needs(tested, test).
needs(test_background, test).

is_declaration(Option) :-
    declaration_dialect(Option, _).

check_declaration(Declaration) :-
    (   is_declaration(Declaration)
    ->  true
    ;   domain_error(bias_declaration, Declaration)
    ).

is_among(Names, Option) :-
    functor(Option, Name, 1),
    memberchk(Name, Names).

problem_source(Problem, terms(Examples, Background), Bias) :-
    subsumes_term(problem(_, _, _), Problem),
    !,
    Problem = problem(Labelled, Clauses, Bias),
    must_be(list, Bias),
    value(source(examples), _, Labelled, Examples),
    value(source(background), _, Clauses, Background).
problem_source(Problem, Path, []) :-
    value(file, _, Problem, Path).

input(Module, Option, Input) :-
    (   Option =.. [Name, Given],
        option_type(Name, Type)
    ->  value(Type, Module, Given, Value),
        Input =.. [Name, Value]
    ;   domain_error(induce_option, Option)
    ).

option_type(positive, source(positive)).
option_type(negative, source(negative)).
option_type(examples, source(examples)).
option_type(background, source(background)).
option_type(test, source(test)).
option_type(test_background, source(test_background)).
option_type(bias, list).
option_type(without, nonvar).
option_type(weight, goal).
option_type(cost, goal).
option_type(folds, between(2, inf)).
option_type(timeout, between(0.0, inf)).
option_type(work, between(0, 0x3fffffffffffffff)).
option_type(patience, between(0.0, 1.0e9)).
option_type(seed, nonneg).
option_type(jobs, positive_integer).
option_type(trust, boolean).

value(source(Name), _, Terms, Source) :-
    is_list(Terms),
    !,
    terms_source(Name, Terms, Source).
value(source(_), _, Given, Path) :-
    !,
    value(file, _, Given, Path).
value(file, _, Given, Path) :-
    !,
    (   string(Given)
    ->  atom_string(Path, Given)
    ;   must_be(atom, Given),
        Path = Given
    ).
value(goal, Module, Goal, Module:Goal) :-
    !,
    must_be(callable, Goal).
value(Type, _, Value, Value) :-
    must_be(Type, Value).

%!  give_results(:Options, +Results:list) is semidet.
%
%   Each option that has the name of one of Results is that result.

give_results(_:Options, Results) :-
    maplist(give_result(Results), Options).

give_result(Results, Option) :-
    (   functor(Option, Name, 1),
        functor(Result, Name, 1),
        memberchk(Result, Results)
    ->  Option = Result
    ;   true
    ).
