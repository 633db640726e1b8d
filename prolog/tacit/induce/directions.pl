:- module(tacit_directions,
          [ inferred_directions/3,      % +Module, +Indicator, -Directions
            lookup_directions/2         % +Arity, -Directions
          ]).
:- autoload(library(apply), [maplist/2, maplist/3, maplist/4]).
:- autoload(library(lists), [member/2]).
:- use_module(background, [background_facts/4, defined/3]).

/** <module> Directions for a predicate whose bias gives none

Facts can be looked up from any argument. A rule can be called with just some arguments if then each
of its goals has what it needs, and its other arguments end up ground. That is found by running its
clauses abstractly, binding variables to `known`.
*/

%!  inferred_directions(+Module, +Indicator, -Directions:list) is multi.
%
%   Directions has `in` for a least non-empty set of arguments from which the predicate gives the
%   rest, and `out` for those.

inferred_directions(Module, Name/Arity, Directions) :-
    findall(Way, ( candidate(Arity, Way), workable(Module, Name, Way, []) ), Ways),
    (   Ways == []
    ->  findall(in, between(1, Arity, _), Directions)
    ;   member(Directions, Ways),
        \+ ( member(Other, Ways), Other \== Directions, maplist(needs_no_more, Other, Directions) )
    ).

%!  lookup_directions(+Arity, -Directions:list) is multi.
%
%   Directions has one `in`, if it has anything.

lookup_directions(0, []) :- !.
lookup_directions(Arity, Directions) :-
    all_but_one(Arity, out, in, Directions).

all_but_one(Arity, Others, One, Directions) :-
    between(1, Arity, Chosen),
    findall(Direction,
            ( between(1, Arity, Position),
              ( Position == Chosen -> Direction = One ; Direction = Others )
            ),
            Directions).

candidate(Arity, Directions) :-
    length(Directions, Arity),
    (   Arity =< 4
    ->  maplist(direction, Directions),
        memberchk(in, Directions)
    ;   all_but_one(Arity, out, in, Directions)
    ;   all_but_one(Arity, in, out, Directions)
    ).

direction(in).
direction(out).

needs_no_more(out, _).
needs_no_more(in, in).

% Calls holds the calls that are under way. One that recurs is taken to work.
workable(Module, Name, Directions, Calls) :-
    length(Directions, Arity),
    (   background_facts(Module, Name, Arity, _)
    ->  true
    ;   \+ defined(Module, Name, Arity)
    ->  once(( built_in(Name, Needs), maplist(needs_no_more, Needs, Directions)
             ; \+ memberchk(out, Directions)
             ))
    ;   memberchk(Name-Directions, Calls)
    ->  true
    ;   length(Calls, Depth),
        Depth < 8,
        length(Arguments, Arity),
        Head =.. [Name|Arguments],
        forall(clause(Module:Head, Body),
               ( maplist(given, Directions, Arguments),
                 runs(Body, Module, [Name-Directions|Calls]),
                 ground(Head)
               ))
    ).

given(in, Argument) :- known(Argument).
given(out, _).

known(Term) :-
    term_variables(Term, Variables),
    maplist(=(known), Variables).

runs(Goal, _, _) :-
    var(Goal),
    !,
    fail.
runs((First, Second), Module, Calls) :-
    !,
    runs(First, Module, Calls),
    runs(Second, Module, Calls).
runs((If -> Then), Module, Calls) :-
    !,
    runs((If, Then), Module, Calls).
runs((Either ; Or), Module, Calls) :-
    !,
    term_variables(Either-Or, Variables),
    findall(Variables, runs(Either, Module, Calls), [AfterEither]),
    findall(Variables, runs(Or, Module, Calls), [AfterOr]),
    maplist(known_in_both, AfterEither, AfterOr, Variables).
runs(\+ Goal, Module, Calls) :-
    !,
    \+ \+ runs(Goal, Module, Calls).
runs(Goal, Module, Calls) :-
    Goal =.. [Name|Arguments],
    maplist(direction_of, Arguments, Directions),
    workable(Module, Name, Directions, Calls),
    known(Goal).

known_in_both(Left, Right, Variable) :-
    (   Left-Right == known-known
    ->  Variable = known
    ;   true
    ).

direction_of(Argument, Direction) :-
    (   ground(Argument)
    ->  Direction = in
    ;   Direction = out
    ).

% The built-ins that give some arguments from others. The rest need them all.
built_in(=, [in, out]).
built_in(=, [out, in]).
built_in(is, [out, in]).
built_in(succ, [in, out]).
built_in(succ, [out, in]).
built_in(plus, [in, in, out]).
built_in(between, [in, in, out]).
built_in(member, [out, in]).
built_in(append, [in, in, out]).
built_in(append, [out, out, in]).
built_in(select, [out, in, out]).
built_in(nth0, [out, in, out]).
built_in(nth1, [out, in, out]).
built_in(Name, [in, out]) :-
    memberchk(Name, [ length, last, reverse, sort, msort, sum_list, sumlist, max_list, min_list,
                      list_to_set, flatten, atom_length, atom_chars, atom_codes, name ]).
