:- module(tacit_diff,
          [ sources_difference/5        % +Old, +New, +Trust, -Difference, -Warnings
          ]).
:- autoload(library(apply), [foldl/4, maplist/2, maplist/3]).
:- autoload(library(lists), [append/3, list_to_set/2, member/2, union/3]).
:- autoload(library(pairs), [pairs_keys_values/3]).
:- autoload(library(solution_sequences), [distinct/2]).
:- use_module('../english/reports', [scope_text/4]).
:- use_module('../knowledge/hierarchy', [edge/2]).
:- use_module('../knowledge/loader', [with_sources/4]).
:- use_module('../knowledge/store', [knowledge_predicate/2, policy_rule/4, trusted/0]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/progress', [progress/2]).
:- use_module(cubes, [with_effort/2]).
:- use_module(extents, [effect_cubes/3, rule_extents/2]).
:- use_module(gains, [new_asks/4, new_grants/4]).
:- use_module(mentions, [consulted_rules/1]).
:- use_module(space, [idle_axes/3, reloaded_space/2, space/2, space_universe/2, vocabulary/2]).
:- use_module(summaries, [change/5, policy_words/4, summaries/3]).
:- use_module(timeline, [timeline_years/2]).
:- use_module(universe, [universe_known/2]).

/** <module> What one policy allows and another does not

Each policy is loaded twice: once for its names, and again to lay its rules out in a space that has
the names of both. A policy is then the dict

    policy{side: old or new, rules: Rules, grouping: Grouping, cuboids: Pairs, zone: Zone,
           sentences: ClausesAndSentences}

whose Rules are as `extents.pl` gives them. It has the sentences that cannot be made once the old
policy is back in force.
*/

%!  sources_difference(+Old:list, +New:list, +Trust:boolean, -Difference:dict, -Warnings) is det.
%
%   Compares the knowledge in force plus the sources Old with the same plus the sources New, and
%   leaves it as it was. A source is `source(Name, Text)`. docs/analysis.md describes Difference.

sources_difference(OldSources, NewSources, Trust, Difference, Warnings) :-
    with_sources(OldSources, Trust, _, ( vocabulary([], OldWords), background_digest(Background) )),
    with_sources(NewSources, Trust, NewWarnings, new_policy(OldWords, Background, Space, New)),
    with_sources(OldSources, Trust, OldWarnings,
                 ( policy(Space, old, [], Old), difference(Space, Old, New, Difference) )),
    union(OldWarnings, NewWarnings, Warnings).

% Most often only the rules differ. Then what has been worked out holds for the old policy too, and a
% new rule can be put into words later, if it turns out to change something.
new_policy(OldWords, Background, OldSpace, New) :-
    vocabulary([], NewWords),
    space([OldWords, NewWords], Space),
    (   background_digest(Background), \+ trusted
    ->  OldSpace-Worded = Space-[]
    ;   reloaded_space(Space, OldSpace),
        findall(Clause, policy_rule(_, Clause, _, _), Worded)
    ),
    policy(Space, new, Worded, New).

% A hash of all that a rule can consult.
background_digest(Digest) :-
    consulted_rules(Ids),
    findall(Clause,
            (   edge(Member, Class), Clause = is_a(Member, Class)
            ;   (   knowledge_predicate(Name, Arity)
                ;   member(Name/Arity, [cuboid/3, time_zone/1, policy_owner/1])
                ),
                functor(Head, Name, Arity),
                ( Clause = Name/Arity ; clause(tacit_kb:Head, Body), Clause = (Head :- Body) )
            ;   member(Id, Ids), policy_rule(Id, Clause, _, _)
            ),
            Clauses),
    variant_sha1(Clauses, Digest).

difference(Space, Old, New, Difference) :-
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
    unproven(Old.rules, New.rules, Pairs),
    pairs_keys_values(Pairs, Unproven, Causes),
    findall(Location-Cause, ( member(rule(ask, Location, _, _, Gap), Rules), Gap =.. [_, Cause] ), Found),
    list_to_set(Found, Unsure),
    Difference = difference{verdict: Verdict, gains: Gains, losses: Losses, scope: Scope,
                            unproven: Unproven, causes: Causes, asked: Asked, unasked: Unasked,
                            unchecked_asks: Unsure}.

verdict([], [], equivalent) :- !.
verdict([], _, narrower) :- !.
verdict(_, [], wider) :- !.
verdict(_, _, neither).

policy(Space, Side, Worded, Policy) :-
    rule_extents(Space, Rules),
    maplist(require_comparable, Rules),
    policy_words(Space, Side, Worded, Words),
    put_dict(rules, Words, Rules, Policy).

% An ask rule changes no verdict.
require_comparable(rule(Effect, Location, _, _, Gap)) :-
    (   Gap = stopped(Cause), Effect \== ask
    ->  input_error(Location, "cannot compare this rule, because of ~w", [Cause])
    ;   true
    ).

:- meta_predicate changes(4, +, +, +, -).

changes(Difference, Setting, Before, After, Changes) :-
    arg(1, Setting, Space),
    call(Difference, Space, Before.rules, After.rules, Grants),
    foldl(grant_changes(Setting, After), Grants, Changes, []).

grant_changes(Setting, After, grant(Cause, Cubes, Others), Changes, Tail) :-
    Cause = cause(_, Location, _),
    progress("comparing the rule at ~w", [Location]),
    with_effort(Location, summaries(Cubes, Others, Summaries)),
    maplist(change(Setting, After, Cause), Summaries, Own),
    findall(Change, distinct(Told, ( member(Change, Own), del_dict(witness, Change, _, Told) )), Changes, Tail).

scope(Space, Old, New, Scope) :-
    space_universe(Space, Universe),
    universe_known(Universe, Count),
    (   ( member(Rule, Old.rules) ; member(Rule, New.rules) ),
        Rule = rule(Effect, _, _, _, spelling(_)),
        Effect \== ask
    ->  Names = known
    ;   Names = all
    ),
    (   sort([none, Old.zone, New.zone], [_, _, _])
    ->  timeline_years(First, Last),
        Years = First-Last
    ;   Years = all
    ),
    scope_text(Count, Names, Years, Scope).

% The rules that are exact only for known names, and that only one of the policies has.
unproven(Old, New, Pairs) :-
    findall(Location-Cause,
            ( member(Own-Others, [Old-New, New-Old]),
              member(rule(Effect, Location, Clause, _, spelling(Cause)), Own),
              Effect \== ask,
              \+ ( member(rule(_, _, Other, _, _), Others), Other =@= Clause )
            ),
            Pairs).
