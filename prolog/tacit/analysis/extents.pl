:- module(tacit_extents,
          [ rule_extents/2,             % +Space, -Rules
            effect_cubes/3,             % ?Effect, +Rules, -Cubes
            parts_extent/4              % +Space, +Mode, +Parts, -Outcome
          ]).
:- autoload(library(apply), [foldl/4, include/3, maplist/2, maplist/3]).
:- autoload(library(lists), [append/2, append/3]).
:- use_module('../english/reports', [cause_text/3]).
:- use_module('../english/shapes', [loose_text/2]).
:- use_module('../knowledge/changes', [remembered/4]).
:- use_module('../knowledge/store', [policy_rule/4]).
:- use_module('../language/progress', [maplist_with_progress/4]).
:- use_module('../language/rules', [rule_effect/2, rule_parts/5]).
:- use_module(atoms, [atom_cube/4]).
:- use_module(cubes, [inhabited/1, meet/3, merged/2, outside/3]).
:- use_module(cuts, [formula_cut/2]).
:- use_module(formula, [attempt/2, decisive/3, effect_mode/2, exhaustive_atom/2, reads_spelling/1, refuse/2]).
:- use_module(space, [everything/2, loose_cut/3, space_memo/2]).
:- use_module(translate, [independent_parts/3, part_formula/2]).

/** <module> The requests of which a rule holds

An *extent* is a list of inhabited cubes in a space. A rule is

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
    remembered(Memo, rule(Effect, Fields, Context, Goals), Brief-Gap, extent(Space, Clause, Names)),
    maplist(brief_cube(Space), Extent, Brief).

% Most sets are all of their axis, and the memo would keep a copy of each.
brief_cube(Space, cube(Sets, Links), cube(Brief, Links)) :-
    everything(Space, cube(Whole, _)),
    maplist(brief_set, Whole, Sets, Brief).

brief_set(Whole, Whole, all) :- !.
brief_set(_, Set, Set).

extent(Space, Clause, Names, Brief-Gap) :-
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
    ),
    maplist(brief_cube(Space), Extent, Brief).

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

%!  parts_extent(+Space, +Mode, +Parts:list, -Outcome) is det.
%
%   Outcome is `extent(Cubes, Spelling)`, where the rule with these Parts holds in Mode, or else
%   `stopped(Part, Cause, Before)`, where Before is the extent of the earlier parts. Cause is
%   `empty(Spelling)`, `refusal(Reason)` or `fault(Bindings, Text)`. Spelling has `Part-Reason` for each
%   part that might tell one stranger from another, about whom the outcome therefore proves nothing.

parts_extent(Space, Mode, Parts, Outcome) :-
    everything(Space, Whole),
    narrowed(Parts, Space, Mode, [Whole], [], Outcome).

narrowed([], _, _, Cubes, Spelling, extent(Cubes, Spelling)).
narrowed([Part|Parts], Space, Mode, Before, Spelling0, Outcome) :-
    attempt(part_extent(Space, Mode, [Part|Parts], Before-Spelling0, After-Spelling), Cause),
    (   Cause \== none
    ->  Outcome = stopped(Part, Cause, Before)
    ;   After == []
    ->  Outcome = stopped(Part, empty(Spelling), Before)
    ;   narrowed(Parts, Space, Mode, After, Spelling, Outcome)
    ).

% When a later part fails, Prolog comes back for this one's other answers, and may meet a fault then.
part_extent(Space, Mode, [Part|Later], Before-Spelling0, After-Spelling) :-
    part_formula(Part, Formula),
    (   is_loose(Space, Formula, Reason)
    ->  loose_text(Reason, Text),
        Spelling = [Part-Text|Spelling0]
    ;   Spelling = Spelling0
    ),
    decisive(Mode, Formula, Condition),
    restricted(Space, Condition, Before, Cubes),
    include(inhabited, Cubes, After),
    forall(( Later \== [], exhaustive_atom(Formula, Atom) ), atom_cube(Space, Mode, Atom, _)).

is_loose(_, Formula, spelling) :-
    reads_spelling(Formula).
is_loose(Space, Formula, Reason) :-
    formula_cut(Formula, Cut),
    loose_cut(Space, Cut, Reason).

restricted(_, _, [], []) :-
    !.
restricted(Space, and(Conditions), Cubes0, Cubes) :-
    !,
    foldl(restricted(Space), Conditions, Cubes0, Cubes).
restricted(Space, or(Conditions), Cubes0, Cubes) :-
    !,
    maplist(alternative(Space, Cubes0), Conditions, Lists),
    append(Lists, All),
    tidied(All, Cubes).
restricted(Space, Literal, Cubes0, Cubes) :-
    Literal =.. [Sign, Mode, Atom],
    atom_cube(Space, Mode, Atom, Cube),
    foldl(cut(Sign, Cube), Cubes0, All, []),
    tidied(All, Cubes).

alternative(Space, Cubes0, Condition, Cubes) :-
    restricted(Space, Condition, Cubes0, Cubes).

cut(holds, Other, Cube, Cubes, Tail) :-
    (   meet(Cube, Other, Common)
    ->  Cubes = [Common|Tail]
    ;   Cubes = Tail
    ).
cut(fails, Other, Cube, Cubes, Tail) :-
    findall(Part, outside(Cube, Other, Part), Cubes, Tail).

tidied(All, Cubes) :-
    merged(All, Cubes),
    (   length(Cubes, Count),
        Count > 5000
    ->  refuse("it falls into more than 5,000 cases", [])
    ;   true
    ).
