:- module(tacit_pause,
          [ is_paused/0,
            pause_changes/2,            % +Paused, -Changes
            resuming/1                  % -Changes
          ]).
:- use_module('../knowledge/store', [rule_in_force/2]).
:- use_module('../language/rules', [is_pause/1]).
:- use_module(folder, [editable_rule/2]).

/** <module> Pausing all sharing

A pause is a rule that denies everything, so whatever enforces the policy honours it. It would hide what
every other rule does, so previews, suggestions and findings look past it.
*/

%!  is_paused is semidet.

is_paused :-
    rule_in_force(deny, Rule),
    is_pause(Rule),
    !.

%!  pause_changes(+Paused:boolean, -Changes:list) is det.

pause_changes(true, Changes) :-
    (   is_paused -> Changes = [] ; Changes = [add(policy(deny, _, _, _, _, _))] ).
pause_changes(false, Changes) :-
    findall(delete(Rule), ( editable_rule(deny, Rule), is_pause(Rule) ), Changes).

%!  resuming(-Changes:list) is det.
%
%   Changes are to be supposed, to look past any pause.

resuming(Changes) :-
    findall(delete(Rule), ( rule_in_force(deny, Rule), is_pause(Rule) ), Changes).
