:- module(tacit_diff,
          [ sources_difference/5        % +Old, +New, +Trust, -Difference, -Warnings
          ]).
:- autoload(library(apply), [convlist/3, exclude/3, foldl/4, include/3, maplist/3]).
:- autoload(library(lists), [append/3, member/2, union/3]).
:- autoload(library(ordsets), [ord_memberchk/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module('../knowledge/loader', [with_sources/4]).
:- use_module('../knowledge/store', [policy_rule/4]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module(changes, [change/5]).
:- use_module(cubes,
              [hull/4, meet/3, merged/2, piece/3, place_test/1, point/2, projection/2, uncovered/3]).
:- use_module(formula, [effect_mode/2]).
:- use_module(groups, [grouping/3]).
:- use_module(space,
              [ idle_axes/3, rule_region/4, space/2, space_universe/2, survey/2, survey_classes/2,
                vocabulary/1, with_effort/2
              ]).
:- use_module(timeline, [timeline_years/2]).
:- use_module(translate, [cause_text/3, independent_parts/3]).
:- use_module(universe, [universe_known/2]).

/** <module> What one policy allows and another does not

Each policy is loaded twice: once for its names, and again to lay its rules out in a space that has
the names of both. A policy is then the dict

    policy{side: old or new, rules: Rules, grouping: Grouping, cuboids: Pairs, zone: Zone}

where a rule is `rule(Effect, Location, Clause, Region, Spelling)`.
*/

%!  sources_difference(+Old:list, +New:list, +Trust:boolean, -Difference:dict, -Warnings) is det.
%
%   Compares the knowledge in force plus the sources Old with the same plus the sources New, and
%   leaves it as it was. A source is `source(Name, Text)`. docs/analysis.md describes Difference.

sources_difference(OldSources, NewSources, Trust, Difference, Warnings) :-
    with_sources(OldSources, Trust, _, vocabulary(OldWords)),
    with_sources(NewSources, Trust, NewWarnings,
                 ( vocabulary(NewWords), space([OldWords, NewWords], Space), policy(Space, new, New) )),
    with_sources(OldSources, Trust, OldWarnings, policy(Space, old, Old)),
    union(OldWarnings, NewWarnings, Warnings),
    append(Old.rules, New.rules, Rules),
    effect_cubes(_, Rules, Cubes),
    idle_axes(Space, Cubes, Idle),
    Setting = setting(Space, Idle, [Old, New]),
    granted(Setting, Old, New, Gains),
    granted(Setting, New, Old, Losses),
    verdict(Gains, Losses, Verdict),
    scope(Space, Old, New, Scope),
    unproven(Old.rules, New.rules, Unproven),
    Difference = difference{verdict: Verdict, gains: Gains, losses: Losses, scope: Scope,
                            unproven: Unproven}.

verdict([], [], equivalent) :- !.
verdict([], _, narrower) :- !.
verdict(_, [], wider) :- !.
verdict(_, _, neither).

policy(Space, Side, policy{side: Side, rules: Rules, grouping: Grouping, cuboids: Cuboids, zone: Zone}) :-
    survey(Space, Survey),
    findall(Id, policy_rule(Id, _, _, _), Ids),
    maplist(laid_out(Survey), Ids, Rules),
    space_universe(Space, Universe),
    survey_classes(Survey, Classes),
    grouping(Universe, Classes, Grouping),
    findall(Name-Where, tacit_kb:cuboid(Name, Where, _), Cuboids),
    (   tacit_kb:time_zone(Zone)
    ->  true
    ;   Zone = none
    ).

laid_out(Survey, Id, rule(Effect, Location, Clause, Region, Spelling)) :-
    policy_rule(Id, Clause, _, Location),
    independent_parts(Id, Effect, Parts),
    effect_mode(Effect, Mode),
    rule_region(Survey, Mode, Parts, Outcome),
    (   Outcome = region(Region, Spelling)
    ->  true
    ;   Outcome = stopped(_, empty(Spelling), _)
    ->  Region = []
    ;   Outcome = stopped(Part, Cause, _),
        cause_text(Part, Cause, Text),
        input_error(Location, "cannot compare this rule, because of ~w", [Text])
    ).

effect_cubes(Effect, Rules, Cubes) :-
    foldl(rule_cubes(Effect), Rules, Cubes, []).

rule_cubes(Wanted, rule(Effect, _, _, Region, _), Cubes, Tail) :-
    (   Wanted \= Effect
    ->  Cubes = Tail
    ;   append(Region, Tail, Cubes)
    ).

% What After allows and Before does not: by an allow rule of After, or for want of a deny rule of
% Before. A cube that both have can make no difference.
granted(Setting, Before, After, Changes) :-
    effect_cubes(allow, Before.rules, WasAllowed),
    effect_cubes(allow, After.rules, Allowed),
    effect_cubes(deny, After.rules, Denied),
    append(WasAllowed, Denied, Barred),
    maplist(sort, [WasAllowed, Denied], [SortedAllowed, SortedDenied]),
    foldl(newly_allowed(Setting, After, SortedAllowed, Barred), After.rules, Changes, Lifted),
    foldl(no_longer_denied(Setting, After, SortedDenied, Allowed), Before.rules, Lifted, []).

newly_allowed(Setting, After, Common, Barred, Rule) -->
    (   { Rule = rule(allow, _, _, Region, _) }
    ->  { exclude(in(Common), Region, Cubes) },
        remainder(Setting, After, Rule, Cubes, Barred)
    ;   []
    ).

no_longer_denied(Setting, After, Denied, Allowed, Rule) -->
    (   { Rule = rule(deny, _, _, Region, _) }
    ->  { exclude(in(Denied), Region, Cubes),
          foldl(overlaps(Allowed), Cubes, Overlaps, [])
        },
        remainder(Setting, After, Rule, Overlaps, Denied)
    ;   []
    ).

in(Cubes, Cube) :-
    ord_memberchk(Cube, Cubes).

overlaps(Others, Cube, Overlaps, Tail) :-
    convlist(meet(Cube), Others, Found),
    append(Found, Tail, Overlaps).

remainder(Setting, After, rule(Effect, Location, Clause, _, _), Cubes, Others, Changes, Tail) :-
    with_effort(Location, summaries(Cubes, Others, Summaries)),
    maplist(change(Setting, After, cause(Effect, Location, Clause)), Summaries, Own),
    append(Own, Tail, Changes).

% Past a dozen pieces, one account of all the values concerned is more use than an exact list.
summaries(Cubes, Others, Summaries) :-
    findall(Piece, limit(13, ( member(Cube, Cubes), piece(Cube, Others, Piece) )), Pieces),
    (   length(Pieces, 13)
    ->  foldl(hull(Others), Cubes, [0, 0, 0, 0, 0, 0], Sets),
        Cubes = [cube(_, Links)|_],
        include(common_place(Cubes), Links, Places),
        Pieces = [First|_],
        point(First, Point),
        Summaries = [summary(Sets, Places, false, Point)]
    ;   merged(Pieces, Fewer),
        maplist(summary, Fewer, Summaries)
    ).

common_place(Cubes, Link) :-
    place_test(Link),
    forall(member(cube(_, Links), Cubes), memberchk(Link, Links)).

summary(Piece, summary(Sets, Places, Whole, Point)) :-
    Piece = cube(_, Links),
    projection(Piece, Sets),
    include(place_test, Links, Places),
    (   uncovered(cube(Sets, Places), [cube(Sets, Links)], _)
    ->  Whole = false
    ;   Whole = true
    ),
    point(Piece, Point).

scope(Space, Old, New, Scope) :-
    space_universe(Space, Universe),
    universe_known(Universe, Count),
    (   ( member(Rule, Old.rules) ; member(Rule, New.rules) ),
        Rule = rule(_, _, _, _, [_|_])
    ->  Names = "the ~D known names and fields left out"
    ;   Names = "the ~D known names, any stranger, fields left out"
    ),
    (   sort([none, Old.zone, New.zone], [_, _, _])
    ->  timeline_years(First, Last),
        format(string(Times), "all times from ~d to ~d", [First, Last])
    ;   Times = "all times"
    ),
    format(string(Who), Names, [Count]),
    format(string(Scope), "exact for ~w, at all places and ~w", [Who, Times]).

% The rules that read a name's spelling, and that only one of the policies has.
unproven(Old, New, Locations) :-
    findall(Location,
            ( member(Own-Others, [Old-New, New-Old]),
              member(rule(_, Location, Clause, _, [_|_]), Own),
              \+ ( member(rule(_, _, Other, _, _), Others), Other =@= Clause )
            ),
            Locations).
