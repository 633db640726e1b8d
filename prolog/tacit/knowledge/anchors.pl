:- module(tacit_anchors,
          [ is_anchored/2               % +Fields, +Goals
          ]).
:- autoload(library(apply), [foldl/4, maplist/2]).
:- autoload(library(lists), [member/2]).
:- use_module('../language/rules', [mentions/2]).
:- use_module('../language/shapes', [shape_condition/2]).
:- use_module(store, [knowledge_predicate/2, lookup/1]).

/** <module> Rules that look no further than the request's own facts

    policy(deny, X, _, _, R, _) :- team(X, T), \+ team(R, T).

This rule is *anchored*: each name that it compares is in the request, or in a fact about a name in the
request, or is a class of such a name. Two spellings of `red` cannot matter to it, unless a name in the
request is one of them, or is next to one. A rule that goes on to `shut(T)` is not anchored.

The state is `state(Sent, Near, Seen)`. Sent has the variables for the request's names, Near adds those for
the names next to them, and Seen is a term with every variable met so far.
*/

%!  is_anchored(+Fields:list, +Goals:list) is semidet.

is_anchored(Fields, Goals) :-
    term_variables(Fields, Sent),
    foldl(anchored, Goals, state(Sent, Sent, Sent), _),
    !.

anchored(Goal, State, state(Sent, Near, Goal-Seen)) :-
    nonvar(Goal),
    State = state(_, _, Seen),
    once(step(Goal, State, state(Sent, Near, _))).

step((First, Second), State0, State) :-
    foldl(anchored, [First, Second], State0, State).
step((Either ; Or), State, State) :-
    forall(member(Goal, [Either, Or]), anchored(Goal, State, _)).
step(\+ Goal, State, State) :-
    anchored(Goal, State, _).
step(attribute(_, Name, Value), state(Sent0, Near0, Seen), state(Sent, Near, Seen)) :-
    atom(Name),
    (   is_new(Value, Seen)
    ->  Sent-Near = [Value|Sent0]-[Value|Near0]
    ;   \+ compound(Value),
        Sent-Near = Sent0-Near0
    ).
step(Goal, state(Sent, Near, Seen), state(Sent, Nearer, Seen)) :-
    compound(Goal),
    (   Goal = is_a(Key, _)
    ;   functor(Goal, Name, Arity), knowledge_predicate(Name, Arity), lookup(Goal), arg(_, Goal, Key)
    ),
    is_among(Sent, Key),
    term_variables(Near-Goal, Nearer).
step(Goal, State, State) :-
    State = state(_, Near, Seen),
    functor(Goal, Name, Arity),
    \+ knowledge_predicate(Name, Arity),
    (   memberchk(Name/Arity, [(=)/2, (==)/2, (\=)/2, (\==)/2, dif/2])
    ->  arg(_, Goal, Side),
        is_among(Near, Side)
    ;   memberchk(Name/Arity, [member/2, memberchk/2])
    ->  lookup(Goal),
        arg(1, Goal, Item),
        (   is_new(Item, Seen)
        ;   is_among(Near, Item)
        ;   compound(Item), Item =.. [_|Parts], maplist(is_among(Near), Parts)
        )
    ;   compares_no_names(Goal)
    ).

compares_no_names(Goal) :-
    functor(Goal, Name, Arity),
    (   memberchk(Name/Arity, [ true/0, absent/1, inside/2, between_dates/3, number/1, (<)/2, (=<)/2, (>=)/2,
                                (>)/2, (=:=)/2, (=\=)/2
                              ])
    ;   Arity =:= 2, functor(Template, Name, Arity), shape_condition(_, Template)
    ).

is_new(Variable, Seen) :-
    var(Variable),
    \+ mentions(Seen, Variable).

is_among(Variables, Term) :-
    var(Term),
    mentions(Variables, Term).
