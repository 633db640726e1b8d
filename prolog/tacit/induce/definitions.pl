:- module(tacit_definitions,
          [ program_definitions/2,      % +Items, -Definitions
            tabled/3,                   % +Items, -Indicator, -Table
            table_goal/2                % +Table, -Goal
          ]).
:- autoload(library(apply), [include/3, maplist/3]).
:- autoload(library(lists), [append/3, last/2, member/2]).
:- autoload(library(prolog_code), [comma_list/2]).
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
    findall(Indicator, declared(Items, multifile, Indicator, _), Shared),
    findall(Indicator-none, declared(Items, _, Indicator, _), Declared),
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

%!  tabled(+Items:list, -Indicator, -Table) is nondet.
%
%   A directive tables the predicate. Table is `table(Spec, Options, Place)`, where Spec is the
%   indicator, or a head with modes.

tabled(Items, Indicator, Table) :-
    declared(Items, table, Indicator, Table).

%!  table_goal(+Table, -Goal) is nondet.
%
%   The table calls Goal to choose between answers.

table_goal(table(Spec, _, _), Goal) :-
    Spec \= _/_,
    arg(_, Spec, Mode),
    nonvar(Mode),
    memberchk(Mode-Arity, [lattice(Named)-3, po(Named)-2]),
    (   subsumes_term(_/_, Named)
    ->  arg(1, Named, Name)
    ;   callable(Named)
    ->  functor(Named, Name, _)
    ;   Name = Named
    ),
    (   atom(Name)
    ->  functor(Goal, Name, Arity)
    ;   Goal = Name
    ).

% A directive declares the predicate `dynamic`, `discontiguous`, `multifile` or `table`.
declared(Items, Property, Indicator, table(Spec, Options, Place)) :-
    member(directive(Goal, Place), Items),
    declaration(Goal, Property, Specs),
    checking_at(Place, findall(Each, listed(Specs, Property, [], Each), All)),
    member(Indicator-Spec-Options, All).

declaration(dynamic(Specs), dynamic, Specs).
declaration(dynamic(Specs, _), dynamic, Specs).
declaration(discontiguous(Specs), discontiguous, Specs).
declaration(multifile(Specs), multifile, Specs).
declaration(table(Specs), table, Specs).

listed(Specs, Property, Options, Each) :-
    (   is_list(Specs)
    ->  member(Some, Specs),
        listed(Some, Property, Options, Each)
    ;   subsumes_term((_, _), Specs)
    ->  arg(_, Specs, Some),
        listed(Some, Property, Options, Each)
    ;   subsumes_term(user:_, Specs)
    ->  arg(2, Specs, Some),
        listed(Some, Property, Options, Each)
    ;   subsumes_term(_ as _, Specs),
        Specs = (Some as Properties),
        ground(Properties)
    ->  ( is_list(Properties) -> More = Properties ; once(comma_list(Properties, More)) ),
        append(Options, More, All),
        listed(Some, Property, All, Each)
    ;   specified(Specs, Property, Name/Arity, Spec)
    ->  functor(Head, Name, Arity),
        check_definable(Head),
        Each = Name/Arity-Spec-Options
    ;   problem(Specs, "a predicate is declared as Name/Arity", "")
    ).

specified(Given, Property, Name/Arity, Spec) :-
    callable(Given),
    (   memberchk(Given-Hidden, [Name/Count-0, Name//Count-2])
    ->  atom(Name),
        integer(Count),
        between(0, 253, Count),
        Arity is Count + Hidden,
        Spec = Name/Arity
    ;   Property == (table),
        functor(Given, Name, Arity),
        ( Arity == 0 -> Spec = Name/0 ; Spec = Given )
    ).
