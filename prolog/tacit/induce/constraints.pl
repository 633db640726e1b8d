:- module(tacit_constraints,
          [ constraint_definitions/5,   % +Module, +Given, +Targets, -Definitions, -Goals
            check_constraints/2,        % +Module, +Goals
            constrained/1,              % +Module
            violations/4                % +Module:Clause, +Limit, -Outcome, -Answers
          ]).
:- autoload(library(apply), [maplist/3, partition/4]).
:- autoload(library(lists), [append/2, member/2]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module(background, [background_facts/4, bounded_answers/6, defined/3]).

/** <module> Aleph's integrity constraints

A clause is rejected if `prune/1` holds of it, or if `false` can be proved with the clause added to
the background. Meanwhile `hypothesis(Head, Body, _)` gives the clause, and a constraint may call
that Body.
*/

:- thread_local hypothesis/2.
:- public violated/2.

%!  constraint_definitions(+Module, +Given, +Targets, -Definitions, -Goals:list) is det.
%
%   Definitions are those Given, with the constraints under a name that can be defined, and with
%   what they may call besides. Goals are what violations/4 calls.

constraint_definitions(Module, Given, Targets, Definitions, Goals) :-
    partition(is_constraint, Given, Constraints, Others),
    findall(Rule, ( member(_-Items, Constraints), member(Item, Items), renamed(Item, Rule) ), Rules),
    findall(Target-native([]), member(Target, Targets), Empty),
    Provided = [ '$false'/0-Rules,
                 '$call'/1-native([('$call'(Goal) :- tacit_background:vetted_call(Module, Goal))])
               ],
    (   memberchk(hypothesis/3-_, Given)
    ->  Hypothesis = []
    ;   Hypothesis = [ hypothesis/3-native([(hypothesis(Head, Body, _) :-
                                                 tacit_constraints:hypothesis(Head, Body))])
                     ]
    ),
    append([Others, Provided, Hypothesis, Empty], Definitions),
    findall(Root, ( Rules \== [], Root = '$false' ; memberchk(prune/1-[_|_], Given), Root = prune(_) ),
            Goals).

is_constraint(Indicator-_) :-
    memberchk(Indicator, [false/0, aleph_false/0]).

renamed(fact(_, _, Origin), rule('$false'/0, ('$false' :- true), Origin)).
renamed(rule(_, (_ :- Body), Place), rule('$false'/0, ('$false' :- Checked), Place)) :-
    checked_late(Body, Checked).

checked_late(Goal, Checked) :-
    (   var(Goal)
    ->  Checked = '$call'(Goal)
    ;   compound(Goal),
        compound_name_arguments(Goal, Name, Parts),
        length(Parts, Arity),
        memberchk(Name/Arity, [(',')/2, (;)/2, (->)/2, (\+)/1, not/1, call/1, once/1])
    ->  maplist(checked_late, Parts, CheckedParts),
        compound_name_arguments(Checked, Name, CheckedParts)
    ;   Checked = Goal
    ).

%!  check_constraints(+Module, +Goals:list) is det.
%
%   The background does not break a constraint by itself.

check_constraints(Module, Goals) :-
    (   memberchk('$false', Goals),
        bounded_answers(Module, false, Module:'$false', 1, proved, _)
    ->  input_error(nowhere, "the background by itself breaks an integrity constraint, \c
                              so no clause could be accepted", [])
    ;   true
    ).

%!  constrained(+Module) is semidet.

constrained(Module) :-
    (   defined(Module, '$false', 0),
        \+ background_facts(Module, '$false', 0, [])
    ;   defined(Module, prune, 1)
    ),
    !.

%!  violations(+Clause, +Limit, -Outcome, -Answers:list) is det.
%
%   As goal_answers/4, for the goal that `Module:Clause` breaks a constraint.

violations(Module:Clause, Limit, Outcome, Answers) :-
    (   Clause = (Head :- Body)
    ->  true
    ;   Head-Body = Clause-true
    ),
    setup_call_cleanup(
        ( assertz(hypothesis(Head, Body), Shown),
          assertz(Module:(Head :- tacit_background:vetted_call(Module, Body)), Added)
        ),
        bounded_answers(Module, false, tacit_constraints:violated(Module, Clause), Limit,
                        Outcome, Answers),
        ( erase(Shown), erase(Added) )).

violated(Module, Clause) :-
    defined(Module, prune, 1),
    call(Module:prune, Clause).
violated(Module, _) :-
    defined(Module, '$false', 0),
    call(Module:'$false').
