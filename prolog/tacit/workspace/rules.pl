:- module(tacit_rules,
          [ rule_parts/5,               % +Rule, -Effect, -Fields, -Context, -Goals
            parts_rule/5,               % +Effect, +Fields, ?Context, +Goals, -Rule
            rule_audience/3,            % +Rule, -Audience, -Cuboids
            audience_rule/4,            % +Effect, +Audience, +Cuboids, -Rule
            cuboids_region/2,           % +Cuboids, -Region
            region_cuboids/3,           % +Region, -Cuboids, -Changes
            added_region/4              % +Effect, +Audience, +Region, -Changes
          ]).
:- autoload(library(apply), [foldl/4, maplist/3, partition/4]).
:- autoload(library(lists), [append/3]).
:- use_module('../knowledge/changes', [mentions/2, parts_clause/3]).
:- use_module('../language/layout', [clause_parts/3]).

/** <module> Taking policy rules apart, and putting them together

A rule's *audience* is the allow rule that is left when its cuboids are taken away. A *region* is
`Where-When`.
*/

%!  rule_parts(+Rule, -Effect, -Fields:list, -Context, -Goals:list) is det.
%!  parts_rule(+Effect, +Fields:list, ?Context, +Goals:list, -Rule) is det.
%
%   rule_parts/5 gives fresh variables. The Rule that parts_rule/5 makes has a seventh argument
%   only if its Goals use it.

rule_parts(Rule, Effect, [S, A, T, R, P], Context, Goals) :-
    copy_term(Rule, Copy),
    clause_parts(Copy, Head, Goals),
    Head =.. [policy, Effect, S, A, T, R, P|Rest],
    ignore(Rest = [Context]).

parts_rule(Effect, Fields, Context, Goals, Rule) :-
    (   mentions(Goals, Context)
    ->  append(Fields, [Context], Arguments)
    ;   Arguments = Fields
    ),
    Head =.. [policy, Effect|Arguments],
    parts_clause(Head, Goals, Rule).

%!  rule_audience(+Rule, -Audience, -Cuboids:list) is semidet.
%
%   Rule holds for Audience inside all of Cuboids, which are names. Fails if it uses its context in
%   any other way.

rule_audience(Rule, Audience, Cuboids) :-
    rule_parts(Rule, _, Fields, Context, Goals),
    partition(cuboid_test(Context), Goals, Tests, Others),
    \+ mentions(Others, Context),
    maplist(arg(2), Tests, Cuboids),
    parts_rule(allow, Fields, Context, Others, Audience).

cuboid_test(Context, Goal) :-
    subsumes_term(inside(_, _), Goal),
    Goal = inside(Tested, Name),
    Tested == Context,
    atomic(Name).

%!  audience_rule(+Effect, +Audience, +Cuboids:list, -Rule) is det.
%
%   Rule gives Effect to Audience, or to any rule's requests, inside all of Cuboids.

audience_rule(Effect, Audience, Cuboids, Rule) :-
    rule_parts(Audience, _, Fields, Context, Others),
    maplist(inside_goal(Context), Cuboids, Tests),
    append(Others, Tests, Goals),
    parts_rule(Effect, Fields, Context, Goals, Rule).

inside_goal(Context, Name, inside(Context, Name)).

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
