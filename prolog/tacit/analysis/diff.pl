:- module(tacit_diff,
          [ sources_difference/5        % +Old, +New, +Trust, -Difference, -Warnings
          ]).
:- autoload(library(apply), [foldl/4, maplist/2, maplist/3]).
:- autoload(library(lists), [append/3, member/2, union/3]).
:- use_module('../knowledge/loader', [with_sources/4]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module(extents, [effect_cubes/3, new_asks/3, new_grants/3, rule_extents/2]).
:- use_module(space,
              [idle_axes/3, reloaded_space/2, space/2, space_universe/2, vocabulary/2, with_effort/2]).
:- use_module(summaries, [change/5, policy_words/4, summaries/3]).
:- use_module(timeline, [timeline_years/2]).
:- use_module(universe, [universe_known/2]).

/** <module> What one policy allows and another does not

Each policy is loaded twice: once for its names, and again to lay its rules out in a space that has
the names of both. A policy is then the dict

    policy{side: old or new, rules: Rules, grouping: Grouping, cuboids: Pairs, zone: Zone,
           sentences: ClausesAndSentences}

whose Rules are as `extents.pl` gives them.
*/

%!  sources_difference(+Old:list, +New:list, +Trust:boolean, -Difference:dict, -Warnings) is det.
%
%   Compares the knowledge in force plus the sources Old with the same plus the sources New, and
%   leaves it as it was. A source is `source(Name, Text)`. docs/analysis.md describes Difference.

sources_difference(OldSources, NewSources, Trust, Difference, Warnings) :-
    with_sources(OldSources, Trust, _, vocabulary([], OldWords)),
    with_sources(NewSources, Trust, NewWarnings,
                 ( vocabulary([], NewWords), space([OldWords, NewWords], Space), policy(Space, new, New) )),
    reloaded_space(Space, OldSpace),
    with_sources(OldSources, Trust, OldWarnings, policy(OldSpace, old, Old)),
    union(OldWarnings, NewWarnings, Warnings),
    append(Old.rules, New.rules, Rules),
    effect_cubes(_, Rules, Cubes),
    idle_axes(Space, Cubes, Idle),
    Setting = setting(Space, Idle, [Old, New]),
    changes(new_grants, Setting, Old, New, Gains),
    changes(new_grants, Setting, New, Old, Losses),
    changes(new_asks, Setting, Old, New, Asked),
    changes(new_asks, Setting, New, Old, Unasked),
    verdict(Gains, Losses, Verdict),
    scope(Space, Old, New, Scope),
    unproven(Old.rules, New.rules, Unproven),
    Difference = difference{verdict: Verdict, gains: Gains, losses: Losses, scope: Scope,
                            unproven: Unproven, asked: Asked, unasked: Unasked}.

verdict([], [], equivalent) :- !.
verdict([], _, narrower) :- !.
verdict(_, [], wider) :- !.
verdict(_, _, neither).

policy(Space, Side, Policy) :-
    rule_extents(Space, Rules),
    maplist(require_comparable, Rules),
    maplist(arg(3), Rules, Clauses),
    policy_words(Space, Side, Clauses, Words),
    put_dict(rules, Words, Rules, Policy).

require_comparable(rule(_, Location, _, _, Gap)) :-
    (   Gap = stopped(Cause)
    ->  input_error(Location, "cannot compare this rule, because of ~w", [Cause])
    ;   true
    ).

:- meta_predicate changes(3, +, +, +, -).

changes(Difference, Setting, Before, After, Changes) :-
    call(Difference, Before.rules, After.rules, Grants),
    foldl(grant_changes(Setting, After), Grants, Changes, []).

grant_changes(Setting, After, grant(Cause, Cubes, Others), Changes, Tail) :-
    Cause = cause(_, Location, _),
    with_effort(Location, summaries(Cubes, Others, Summaries)),
    maplist(change(Setting, After, Cause), Summaries, Own),
    append(Own, Tail, Changes).

scope(Space, Old, New, Scope) :-
    space_universe(Space, Universe),
    universe_known(Universe, Count),
    (   ( member(Rule, Old.rules) ; member(Rule, New.rules) ),
        Rule = rule(_, _, _, _, spelling(_))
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
              member(rule(_, Location, Clause, _, spelling(_)), Own),
              \+ ( member(rule(_, _, Other, _, _), Others), Other =@= Clause )
            ),
            Locations).
