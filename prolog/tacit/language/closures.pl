:- module(tacit_closures,
          [ closure_name/4,             % ?Name, ?Relation, ?Direction, ?Reach
            closure_clauses/2,          % +Name, -Clauses
            is_closure_clause/1         % @Clause
          ]).
:- autoload(library(lists), [member/2]).
:- use_module(rules, [clause_parts/3]).

/** <module> The closures that tacit writes beside its rules

A closure follows a relation `forward` from its first argument to its second, or `back`. Its *reach* is
`through`, for one or more links, or `self`, for any number.
*/

%!  closure_name(?Name:atom, ?Relation:atom, ?Direction, ?Reach) is nondet.
%
%   Name or Relation must be given.

closure_name(Name, Relation, Direction, Reach) :-
    member(Direction-Reach-Prefix,
           [ forward-through-through_, forward-self-self_or_through_,
             back-through-back_through_, back-self-self_or_back_through_
           ]),
    atom_concat(Prefix, Relation, Name).

%!  closure_clauses(+Name:atom, -Clauses:list) is semidet.

closure_clauses(Name, [First, (Whole :- Link, Rest)]) :-
    once(closure_name(Name, Relation, Direction, Reach)),
    (   Reach == self
    ->  First =.. [Name, Same, Same]
    ;   First = (Head :- Only),
        Head =.. [Name, Start, End],
        link(Direction, Relation, Start, End, Only)
    ),
    Whole =.. [Name, From, To],
    link(Direction, Relation, From, Next, Link),
    Rest =.. [Name, Next, To].

%!  is_closure_clause(@Clause) is semidet.

is_closure_clause(Clause) :-
    clause_parts(Clause, Head, _),
    functor(Head, Name, 2),
    closure_clauses(Name, Clauses),
    member(Own, Clauses),
    Own =@= Clause,
    !.

link(forward, Relation, From, To, Goal) :-
    Goal =.. [Relation, From, To].
link(back, Relation, From, To, Goal) :-
    Goal =.. [Relation, To, From].
