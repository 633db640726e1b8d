:- module(tacit_definitions,
          [ program_definitions/2,      % +Items, -Definitions
            declared/3                  % +Items, ?Property, -Indicator
          ]).
:- autoload(library(apply), [include/3, maplist/3]).
:- autoload(library(lists), [last/2, member/2]).
:- autoload(library(pairs), [group_pairs_by_key/2, pairs_values/2]).
:- use_module('../language/diagnostics', [problem/3]).
:- use_module(notes, [checking_at/2, warn/3]).
:- use_module(program, [check_definable/1]).

/** <module> Which clauses a program gives each predicate
*/

%!  program_definitions(+Items:list, -Definitions:list(pair)) is det.
%
%   Definitions holds `Name/Arity-Clauses`, in the standard order, for each predicate that the
%   program defines or declares. Clauses are its `fact` and `rule` items. As in SWI-Prolog, a later
%   file replaces what an earlier one gave a predicate, unless that is multifile.

program_definitions(Items, Definitions) :-
    unit_clauses(Items, _, Pairs, Declared),
    findall(Indicator, declared(Items, multifile, Indicator), Shared),
    findall(Indicator-none, declared(Items, _, Indicator), Declared),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(surviving(Shared), Groups, Definitions).

unit_clauses([], _, Tail, Tail).
unit_clauses([Item|Items], Unit, Pairs, Tail) :-
    (   Item = unit(Next)
    ->  unit_clauses(Items, Next, Pairs, Tail)
    ;   Item = directive(_, _)
    ->  unit_clauses(Items, Unit, Pairs, Tail)
    ;   arg(1, Item, Indicator),
        Pairs = [Indicator-(Unit-Item)|Rest],
        unit_clauses(Items, Unit, Rest, Tail)
    ).

surviving(Shared, Indicator-Mentions, Indicator-Clauses) :-
    include(\==(none), Mentions, All),
    (   \+ memberchk(Indicator, [false/0|Shared]),
        last(All, Last-_),
        member(Earlier-_, All),
        Earlier \== Last
    ->  include(in_unit(Last), All, Kept),
        Kept = [_-First|_],
        arg(3, First, Origin),
        warn(Origin, "this replaces the clauses for ~q in ~w, as it does in SWI-Prolog; \c
                      :- multifile ~q. keeps both", [Indicator, Earlier, Indicator])
    ;   Kept = All
    ),
    pairs_values(Kept, Clauses).

in_unit(Unit, Unit-_).

%!  declared(+Items:list, ?Property, -Indicator) is nondet.
%
%   A directive declares the predicate `dynamic`, `discontiguous`, `multifile` or `table`.

declared(Items, Property, Indicator) :-
    member(directive(Goal, Place), Items),
    Goal =.. [Property, Indicators],
    memberchk(Property, [dynamic, discontiguous, multifile, table]),
    checking_at(Place, findall(Each, listed(Indicators, Each), All)),
    member(Indicator, All).

listed(Indicators, Indicator) :-
    (   is_list(Indicators)
    ->  member(Some, Indicators),
        listed(Some, Indicator)
    ;   subsumes_term((_, _), Indicators)
    ->  arg(_, Indicators, Some),
        listed(Some, Indicator)
    ;   Indicators = Name/Arity, atom(Name), integer(Arity), between(0, 255, Arity)
    ->  functor(Head, Name, Arity),
        check_definable(Head),
        Indicator = Indicators
    ;   problem(Indicators, "a predicate is declared as Name/Arity", "")
    ).
