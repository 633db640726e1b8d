:- module(tacit_conditional,
          [ branching/3,                % +Directive, +Before, -After
            is_active/1                 % +Branches
          ]).
:- autoload(library(lists), [member/2]).
:- use_module('../language/diagnostics', [problem/3]).

/** <module> Conditional compilation

The branches that are open are a list, innermost first. Each is `active`, `waiting` for a condition
that holds, or `over`.
*/

%!  branching(+Directive, +Before:list, -After:list) is semidet.
%
%   Directive is `if/1`, `elif/1`, `else` or `endif`. Objects with problem/3.

branching(Directive, Before, After) :-
    nonvar(Directive),
    \+ \+ memberchk(Directive, [if(_), elif(_), else, endif]),
    (   branched(Directive, Before, After)
    ->  true
    ;   problem(Directive, "there is no :- if before this", "")
    ).

branched(if(Condition), Outer, [State|Outer]) :-
    (   is_active(Outer)
    ->  tried(Condition, State)
    ;   State = over
    ).
branched(elif(Condition), [Last|Outer], [State|Outer]) :-
    (   Last == waiting
    ->  tried(Condition, State)
    ;   State = over
    ).
branched(else, Before, After) :-
    branched(elif(true), Before, After).
branched(endif, [_|Outer], Outer).

tried(Condition, State) :-
    (   holds(Condition)
    ->  State = active
    ;   State = waiting
    ).

%!  is_active(+Branches:list) is semidet.

is_active([]).
is_active([active|_]).

% Nothing has been loaded yet, so a condition can only ask about the system.
holds(Goal) :-
    var(Goal),
    !,
    problem(Goal, "a condition must name its predicate", "").
holds((First, Second)) :- !, holds(First), holds(Second).
holds((Either ; Or)) :- Either \= (_ -> _), !, ( holds(Either) ; holds(Or) ).
holds(\+ Goal) :- !, \+ holds(Goal).
holds(current_predicate(Indicator)) :- !, catch(current_predicate(system:Indicator), error(_, _), fail).
holds(Goal) :-
    functor(Goal, Name, Arity),
    (   member(Name/Arity, [ true/0, fail/0, false/0, current_prolog_flag/2, current_op/3,
                             exists_source/1, (=)/2, (\=)/2, (==)/2, (\==)/2, (<)/2, (>)/2,
                             (=<)/2, (>=)/2, (=:=)/2, (=\=)/2 ])
    ->  catch(Goal, error(_, _), fail)
    ;   problem(Goal, "~q cannot be a condition of :- if"-[Name/Arity],
                "a condition may compare, and ask about flags, operators and libraries")
    ).
