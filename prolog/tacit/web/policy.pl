:- module(tacit_review_policy,
          [ policy_view/1,              % -View
            rules_only/2,               % +View, -Shareable
            policy_version/1            % -Version
          ]).
:- autoload(library(apply), [maplist/3, maplist/5]).
:- autoload(library(lists), [member/2, nth1/3]).
:- use_module('../english/captions', [purpose_caption/2, shown_name/2]).
:- use_module('../english/english', [rule_sentence/2]).
:- use_module('../knowledge/hierarchy', [edge/2]).
:- use_module('../knowledge/store', [rule_in_force/2]).
:- use_module('../language/rules', [parts_rule/5, rule_parts/5]).
:- use_module('../workspace/folder', [current_workspace/1, knowledge_digest/1]).
:- use_module(crowd, [rule_bases/2]).
:- use_module(dates, [is_paused/0]).
:- use_module(evidence, [evidence_stamp/1]).
:- use_module(people, [people_view/2]).
:- use_module(rules, [place_view/2, rule_views/2]).
:- use_module(vocabulary, [field_vocabulary/2]).

/** <module> The policy in force, as the page shows it
*/

%!  policy_view(-View:dict) is det.

policy_view(_{ version: Version, zone: Zone, owner: Owner, stamp: Stamp, rules: Views, shared: Shared,
               places: Places, hierarchy: Edges, circles: Circles, loners: Loners, names: Names,
               paused: Paused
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

%!  rules_only(+View:dict, -Shareable:dict) is det.
%
%   Shareable has the sentences and hours of the rules, and nothing else: no position, no member of a
%   class, and no history.

rules_only(View, _{ version: "", zone: Zone, owner: null, stamp: "", rules: Rules, shared: Shared,
                    places: [], hierarchy: [], circles: [], loners: [], names: Names, history: [],
                    latest: 0, standing: 0, undoable: false, redoable: false, zone_source: none,
                    recorded: _{decisions: 0, fixes: 0}, paused: Paused
                  }) :-
    _{zone: Zone, shared: Shared, rules: Whole, paused: Paused} :< View,
    Names = _{subject: [], action: [], target: [], resource: [], purpose: []},
    findall(_{ id: "", effect: Effect, sentence: Sentence, brief: Brief, clause: null, location: null,
               editable: false, audience: "", fields: Names, ranges: [], reach: [], kinds: [],
               inside: [], outside: [], exceptions: [], area: null, hours: Hours, week: Week,
               dates: Dates, undrawn: Undrawn, plain: false
             },
            ( member(Rule, Whole),
              _{ effect: Effect, sentence: Sentence, brief: Brief, hours: Hours, week: Week,
                 dates: Dates, undrawn: Undrawn
               } :< Rule
            ),
            Rules).
