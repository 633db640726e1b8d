:- module(tacit_audiences,
          [ rule_audience/3,            % +Rule, -Audience, -Cuboids
            audience_rule/4,            % +Effect, +Audience, +Cuboids, -Rule
            cuboids_region/2,           % +Cuboids, -Region
            region_cuboids/3,           % +Region, -Cuboids, -Changes
            added_region/4              % +Effect, +Audience, +Region, -Changes
          ]).
:- autoload(library(apply), [foldl/4]).
:- autoload(library(lists), [append/3]).
:- use_module('../language/rules',
              [parts_rule/5, placed_rule/3, rule_parts/5, rule_places/4, tests_context/1]).

/** <module> Whom a rule is for, and where

A rule's *audience* is the allow rule that is left when its cuboids are taken away.
*/

%!  rule_audience(+Rule, -Audience, -Cuboids:list) is semidet.
%
%   Rule holds for Audience inside all of Cuboids, which are names. Fails if it uses its context in
%   any other way.

rule_audience(Rule, Audience, Cuboids) :-
    rule_places(Rule, Cuboids, [], Unplaced),
    \+ tests_context(Unplaced),
    audience_rule(allow, Unplaced, [], Audience).

%!  audience_rule(+Effect, +Audience, +Cuboids:list, -Rule) is det.
%
%   Rule gives Effect to Audience, or to any rule's requests, inside all of Cuboids.

audience_rule(Effect, Audience, Cuboids, Rule) :-
    rule_parts(Audience, _, Fields, Context, Goals),
    parts_rule(Effect, Fields, Context, Goals, Unplaced),
    placed_rule(Unplaced, Cuboids, Rule).

%!  cuboids_region(+Cuboids:list, -Region:pair) is semidet.
%
%   The named Cuboids meet in Region. Fails if two have boxes, or two have windows.

cuboids_region(Cuboids, Region) :-
    foldl(meet, Cuboids, anywhere-always, Region).

meet(Name, Where0-When0, Where-When) :-
    once(tacit_kb:cuboid(Name, Box, Window)),
    either(anywhere, Where0, Box, Where),
    either(always, When0, Window, When).

either(Open, One, Other, Limit) :-
    (   One == Open
    ->  Limit = Other
    ;   Other == Open,
        Limit = One
    ).

%!  added_region(+Effect, +Audience, +Region:pair, -Changes:list) is det.
%
%   Changes add a rule that gives Effect to Audience in Region.

added_region(Effect, Audience, Region, Changes) :-
    region_cuboids(Region, Cuboids, New),
    audience_rule(Effect, Audience, Cuboids, Rule),
    append(New, [add(Rule)], Changes).

%!  region_cuboids(+Region:pair, -Cuboids:list, -Changes:list) is det.
%
%   Cuboids meet in Region, once Changes have added any that the owner has not named.

region_cuboids(anywhere-always, [], []) :- !.
region_cuboids(Where-When, [Name], []) :-
    tacit_kb:cuboid(Name, Where, When),
    !.
region_cuboids(Where-When, [Place|Hours], New) :-
    Where \== anywhere,
    tacit_kb:cuboid(Place, Where, always),
    !,
    region_cuboids(anywhere-When, Hours, New).
region_cuboids(Where-When, [Name], [add(cuboid(Name, Where, When))]).
