:- module(tacit_review_merging,
          [ merged/3,                   % +Earlier, +Later, -Changes
            then_changed/3              % :Step, +Earlier, -Changes
          ]).
:- autoload(library(apply), [exclude/3, foldl/4]).
:- autoload(library(lists), [append/3]).
:- use_module('../knowledge/changes', [change_clause/3, supposing/2]).
:- use_module('../language/rules', [plain_clause/2]).

/** <module> One list of changes after another
*/

:- meta_predicate then_changed(1, +, -).

%!  then_changed(:Step, +Earlier:list, -Changes:list) is det.
%!  merged(+Earlier:list, +Later:list, -Changes:list) is det.
%
%   Changes do to the policy in force what Earlier and then Later would. `call(Step, Later)` is
%   proved as if Earlier had been made.

then_changed(Step, Earlier, Changes) :-
    supposing(Earlier, call(Step, Later)),
    merged(Earlier, Later, Changes).

merged(Earlier, Later, Changes) :-
    foldl(with_change, Later, Earlier, All),
    exclude(is_idle, All, Changes).

% A change to what an earlier change wrote takes its place.
with_change(Change, Before, After) :-
    (   change_clause(Change, before, Middle),
        append(Start, [First|End], Before),
        change_clause(First, after, Written),
        plain_clause(Written, Plain),
        Plain =@= Middle
    ->  once(composed(First, Change, Both)),
        append(Both, End, Rest),
        append(Start, Rest, After)
    ;   append(Before, [Change], After)
    ).

composed(add(_), replace(_, New), [add(New)]).
composed(add(_), delete(_), []).
composed(replace(Old, _), replace(_, New), [replace(Old, New)]).
composed(replace(Old, _), delete(_), [delete(Old)]).

is_idle(replace(Old, New)) :-
    Old =@= New.
