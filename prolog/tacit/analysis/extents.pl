:- module(tacit_extents,
          [ rule_extents/2,             % +Space, -Rules
            effect_cubes/3,             % ?Effect, +Rules, -Cubes
            new_grants/3,               % +Before, +After, -Grants
            new_asks/3                  % +Before, +After, -Grants
          ]).
:- autoload(library(apply), [convlist/3, exclude/3, foldl/4, maplist/3]).
:- autoload(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- autoload(library(lists), [append/2, append/3]).
:- autoload(library(pairs), [pairs_keys/2]).
:- use_module('../english/reports', [cause_text/3]).
:- use_module('../knowledge/changes', [remembered/4]).
:- use_module('../knowledge/store', [policy_rule/4]).
:- use_module('../language/progress', [maplist_with_progress/4]).
:- use_module('../language/rules', [rule_effect/2, rule_parts/5]).
:- use_module(cubes, [overlaps/3]).
:- use_module(formula, [effect_mode/2]).
:- use_module(space, [parts_extent/4, space_memo/2]).
:- use_module(translate, [independent_parts/3]).

/** <module> A policy as sets of requests, and the difference of two

`diff` and the impact of a suggestion both rest on this. A rule is

    rule(Effect, Location, Clause, Extent, Gap)

where Extent has the cubes in which it counts. Gap is `none` if that is exact; `spelling(Cause)` if it
is exact only for known names; or `stopped(Cause)` if the rule cannot be analysed, and then Extent is
empty.
*/

%!  rule_extents(+Space, -Rules:list) is det.
%
%   Rules are those in force, in order.

rule_extents(Space, Rules) :-
    findall(Id, policy_rule(Id, _, _, _), Ids),
    maplist_with_progress("examining rule ~D of ~D", rule_extent(Space), Ids, Rules).

rule_extent(Space, Id, rule(Effect, Location, Clause, Extent, Gap)) :-
    policy_rule(Id, Clause, Names, Location),
    rule_parts(Clause, Effect, Fields, Context, Goals),
    space_memo(Space, Memo),
    remembered(Memo, rule(Effect, Fields, Context, Goals), Extent-Gap, extent(Space, Clause, Names)).

extent(Space, Clause, Names, Extent-Gap) :-
    independent_parts(Clause, Names, Parts),
    rule_effect(Clause, Effect),
    effect_mode(Effect, Mode),
    parts_extent(Space, Mode, Parts, Outcome),
    (   Outcome = extent(Extent, Spelling)
    ->  spelling_gap(Spelling, Gap)
    ;   Outcome = stopped(Part, Cause, _),
        Extent = [],
        (   Cause = empty(Spelling)
        ->  spelling_gap(Spelling, Gap)
        ;   cause_text(Part, Cause, Text),
            Gap = stopped(Text)
        )
    ).

spelling_gap([], none).
spelling_gap([Part-Reason|_], spelling(Text)) :-
    cause_text(Part, refusal(Reason), Text).

%!  effect_cubes(?Effect, +Rules:list, -Cubes:list) is det.

effect_cubes(Effect, Rules, Cubes) :-
    foldl(rule_cubes(Effect), Rules, Cubes, []).

rule_cubes(Wanted, rule(Effect, _, _, Extent, _), Cubes, Tail) :-
    (   Wanted \= Effect
    ->  Cubes = Tail
    ;   append(Extent, Tail, Cubes)
    ).

%!  new_grants(+Before:list, +After:list, -Grants:list) is det.
%
%   The rules After allow what the rules Before do not: by an allow rule of After, or for want of a
%   deny rule of Before. Each grant is `grant(cause(Effect, Location, Clause), Cubes, Others)`, and
%   stands for the requests in some of Cubes and none of Others.

new_grants(Before, After, Grants) :-
    effect_cubes(allow, Before, WasAllowed),
    effect_cubes(allow, After, Allowed),
    effect_cubes(deny, After, Denied),
    append(WasAllowed, Denied, Barred),
    maplist(cube_set, [WasAllowed, Denied], [Common, Kept]),
    convlist(newly_held(allow, Common, Barred), After, Added),
    convlist(no_longer_denied(Kept, Denied, Allowed), Before, Lifted),
    append(Added, Lifted, Grants).

%!  new_asks(+Before:list, +After:list, -Grants:list) is det.
%
%   The same for the requests that After puts to the owner, and for which no rule of Before asks.

new_asks(Before, After, Grants) :-
    effect_cubes(ask, Before, WasAsked),
    effect_cubes(allow, After, Allowed),
    effect_cubes(deny, After, Denied),
    append([WasAsked, Allowed, Denied], Barred),
    cube_set(WasAsked, Common),
    convlist(newly_held(ask, Common, Barred), After, Grants).

% A cube that both policies have can make no difference.
newly_held(Effect, Common, Barred, rule(Effect, Location, Clause, Extent, _),
           grant(cause(Effect, Location, Clause), Cubes, Barred)) :-
    exclude(in(Common), Extent, Cubes),
    Cubes \== [].

no_longer_denied(Kept, Denied, Allowed, rule(deny, Location, Clause, Extent, _),
                 grant(cause(deny, Location, Clause), Overlaps, Denied)) :-
    exclude(in(Kept), Extent, Cubes),
    overlaps(Cubes, Allowed, Overlaps),
    Overlaps \== [].

cube_set(Cubes, Set) :-
    sort(Cubes, Sorted),
    pairs_keys(Pairs, Sorted),
    ord_list_to_assoc(Pairs, Set).

in(Set, Cube) :-
    get_assoc(Cube, Set, _).
