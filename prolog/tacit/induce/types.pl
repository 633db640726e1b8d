:- module(tacit_types,
          [ predicate_types/5           % +Module, +Indicators, +Declared, +Examples, -Typings
          ]).
:- autoload(library(apply), [exclude/3, foldl/4, foldl/5, maplist/2, maplist/3]).
:- autoload(library(lists), [append/3, member/2, nth1/3]).
:- autoload(library(ordsets), [ord_intersect/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module('../language/native', [unpack/2]).
:- use_module(background, [background_facts/4]).

/** <module> Types for the arguments that a bias leaves without

Arguments that share a value, in the facts or the examples, share a type. Nothing is known of what a
rule may give, so its arguments may have any type.
*/

%!  predicate_types(+Module, +Indicators, +Declared:list(pair), +Examples, -Typings) is det.
%
%   Typings holds `Indicator-Types`, at least once for each of Indicators. It includes Declared.

predicate_types(Module, Indicators, Declared, Examples, Typings) :-
    exclude(is_typed(Declared), Indicators, Untyped),
    (   Untyped == []
    ->  Typings = Declared
    ;   maplist(columns(Module, Examples), Indicators, Tables),
        (   Declared == []
        ->  invented_types(Tables, Typings)
        ;   findall(Typing, ( member(Indicator, Untyped), borrowed_types(Indicator, Tables, Declared, Typing) ),
                    Borrowed),
            append(Declared, Borrowed, Typings)
        )
    ).

is_typed(Declared, Indicator) :-
    memberchk(Indicator-_, Declared).

% Each column is the ordered set of an argument's values, or `unknown`.
columns(Module, Examples, Name/Arity, Name/Arity-Columns) :-
    findall(Held, member(fact(Name/Arity, Held, _), Examples), Labelled),
    (   (   Labelled \== []
        ->  Held = Labelled
        ;   background_facts(Module, Name, Arity, Held)
        )
    ->  unpack(Held, Facts),
        findall(Column, ( between(1, Arity, Position), column(Facts, Position, Column) ), Columns)
    ;   findall(unknown, between(1, Arity, _), Columns)
    ).

column(Facts, Position, Column) :-
    maplist(arg(Position), Facts, Values),
    sort(Values, Column).

invented_types(Tables, Typings) :-
    foldl(typed_values, Tables, Typings, Pairs, []),
    (   member(_-Columns, Tables), memberchk(unknown, Columns)
    ->  term_variables(Typings, Types),
        maplist(=(any), Types)
    ;   keysort(Pairs, Sorted),
        unify_neighbours(Sorted),
        term_variables(Typings, Types),
        foldl(numbered, Types, 1, _)
    ).

typed_values(Indicator-Columns, Indicator-Types) -->
    foldl(typed_column, Columns, Types).

typed_column(unknown, _) --> !.
typed_column(Values, Type) --> foldl(typed_value(Type), Values).

typed_value(Type, Value) --> [Value-Type].

unify_neighbours([Value-Type, Next-Other|Pairs]) :-
    !,
    (   Value == Next
    ->  Type = Other
    ;   true
    ),
    unify_neighbours([Next-Other|Pairs]).
unify_neighbours(_).

numbered(type(Number), Number, Next) :-
    Next is Number + 1.

% An argument takes each declared type whose values it shares; if there is none, each in turn.
borrowed_types(Indicator, Tables, Declared, Indicator-Types) :-
    memberchk(Indicator-Columns, Tables),
    maplist(candidate_types(Tables, Declared), Columns, Candidates),
    limit(256, maplist(member, Types, Candidates)).

candidate_types(Tables, Declared, Column, Types) :-
    findall(Type-Values,
            ( member(Indicator-Own, Declared),
              memberchk(Indicator-Columns, Tables),
              nth1(Position, Own, Type),
              nth1(Position, Columns, Values)
            ),
            Known),
    (   setof(Type, Values^( member(Type-Values, Known), overlap(Column, Values) ), Shared)
    ->  Types = Shared
    ;   setof(Type, Values^member(Type-Values, Known), All)
    ->  Types = All
    ;   Types = [any]
    ).

overlap(Column, Values) :-
    is_list(Column),
    is_list(Values),
    ord_intersect(Column, Values).
