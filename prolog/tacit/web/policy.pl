:- module(tacit_review_policy,
          [ policy_view/1,              % -View
            policy_version/1            % -Version
          ]).
:- autoload(library(apply), [maplist/3, maplist/5]).
:- autoload(library(lists), [nth1/3]).
:- use_module('../english/captions', [purpose_caption/2, shown_name/2]).
:- use_module('../english/english', [rule_sentence/2]).
:- use_module('../knowledge/attributes', [tested_attributes/1]).
:- use_module('../knowledge/hierarchy', [edge/2]).
:- use_module('../knowledge/store', [rule_in_force/2]).
:- use_module('../language/rules', [parts_rule/5, rule_parts/5]).
:- use_module('../workspace/folder', [current_workspace/1, knowledge_digest/1]).
:- use_module('../workspace/pause', [is_paused/0]).
:- use_module(crowd, [rule_bases/2]).
:- use_module(evidence, [evidence_stamp/1]).
:- use_module(people, [people_view/2]).
:- use_module(rules, [place_view/2, rule_views/2]).
:- use_module(vocabulary, [field_vocabulary/2]).

/** <module> The policy in force, as the page shows it
*/

%!  policy_view(-View:dict) is det.

policy_view(_{ version: Version, zone: Zone, owner: Owner, stamp: Stamp, rules: Views, shared: Shared,
               places: Places, hierarchy: Edges, circles: Circles, loners: Loners, names: Names,
               attributes: Attributes, paused: Paused
             }) :-
    (   tacit_kb:time_zone(Named) -> atom_string(Named, Zone) ; Zone = null ),
    (   tacit_kb:policy_owner(Person) -> shown_name(Person, Owner) ; Owner = null ),
    (   is_paused -> Paused = true ; Paused = false ),
    policy_version(Version),
    evidence_stamp(Stamp),
    findall(Rule, rule_in_force(_, Rule), Rules),
    rule_views(Rules, Full),
    with_briefs(Rules, Full, Views, Shared),
    findall(Place, ( tacit_kb:cuboid(Name, _, _), place_view(Name, Place) ), Places),
    findall(Edge, ( edge(Member, Class), maplist(shown_name, [Member, Class], Edge) ), Edges),
    tested_attributes(Tested),
    maplist(shown_name, Tested, Attributes),
    people_view(Circles, Loners),
    findall(Field-Offered, offered_names(Field, Offered), Pairs),
    dict_pairs(Names, _, Pairs).

% A purpose that every rule has is said once, above them all.
with_briefs(Rules, Full, Views, Shared) :-
    (   Rules = [_, _|_],
        maplist(without_purpose(Purpose), Rules, Briefer)
    ->  purpose_caption(Purpose, Shared)
    ;   Briefer = Rules,
        Shared = null
    ),
    rule_bases(Rules, Bases),
    maplist(with_brief, Briefer, Bases, Full, Views).

without_purpose(Purpose, Rule, Briefer) :-
    rule_parts(Rule, Effect, [S, A, T, R, Own], Context, Goals),
    atomic(Own),
    Own = Purpose,
    parts_rule(Effect, [S, A, T, R, _], Context, Goals, Briefer).

with_brief(Rule, Basis, Full, View) :-
    rule_sentence(Rule, Brief),
    put_dict(_{brief: Brief, basis: Basis}, Full, View).

offered_names(Field, Texts) :-
    field_vocabulary(Field, Names),
    findall(Text, ( nth1(Rank, Names, Name), Rank =< 1000, shown_name(Name, Text) ), Texts).

%!  policy_version(-Version:string) is det.
%
%   Version changes with any edit of a workspace's files.

policy_version(Version) :-
    (   current_workspace(_)
    ->  knowledge_digest(Digest),
        atom_string(Digest, Version)
    ;   Version = ""
    ).
