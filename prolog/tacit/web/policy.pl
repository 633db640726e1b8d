:- module(tacit_review_policy,
          [ policy_view/1,              % -View
            rule_views/2,               % +Rules, -Views
            rule_id/2,                  % +Rule, -Id
            policy_version/1            % -Version
          ]).
:- autoload(library(apply), [foldl/4, maplist/3]).
:- autoload(library(lists), [append/3, list_to_set/2, member/2, nth1/3]).
:- autoload(library(occurs), [sub_term/2]).
:- autoload(library(ordsets), [ord_intersection/3]).
:- autoload(library(pairs), [pairs_keys_values/3]).
:- use_module('../decide/coverage', [rule_rows/4]).
:- use_module('../decide/table', [with_table/3]).
:- use_module('../english/captions', [audience_text/3, shown_name/2]).
:- use_module('../english/english', [rule_sentence/2]).
:- use_module('../knowledge/hierarchy', [edge/2, is_a/2, is_class/1]).
:- use_module('../knowledge/store', [mentioned/1, policy_rule/4, rule_in_force/2]).
:- use_module('../language/bitsets', [set_index/2]).
:- use_module('../language/json', [week_json/2]).
:- use_module('../language/layout', [clause_text/2, clause_text/3]).
:- use_module('../language/regions', [box_edges/2, common_place/3, window_week/2]).
:- use_module('../language/requests', [field_position/2, partial_request/4]).
:- use_module('../language/rules',
              [ class_test/3, plain_clause/2, rule_effect/2, rule_parts/5, rule_places/4,
                tests_context/1
              ]).
:- use_module('../workspace/folder', [current_workspace/1, policy_file/1]).
:- use_module(evidence, [evidence_stamp/1, names_seen/2, request_kind/2]).

/** <module> The rules in force, as the page shows them

`src/page/views.d.ts` describes each view. Names go as strings, so that `null` stays a name.
*/

%!  policy_view(-View:dict) is det.

policy_view(_{ version: Version, zone: Zone, stamp: Stamp, rules: Views, places: Places,
               hierarchy: Edges, names: Names, history: [], undoable: false
             }) :-
    (   tacit_kb:time_zone(Named) -> atom_string(Named, Zone) ; Zone = null ),
    policy_version(Version),
    evidence_stamp(Stamp),
    findall(Rule, rule_in_force(_, Rule), Rules),
    rule_views(Rules, Views),
    findall(Place, ( tacit_kb:cuboid(Name, _, _), place_view(Name, Place) ), Places),
    findall(Edge, ( edge(Member, Class), maplist(shown_name, [Member, Class], Edge) ), Edges),
    findall(Field-Offered, offered_names(Field, Offered), Pairs),
    dict_pairs(Names, _, Pairs).

%!  policy_version(-Version:string) is det.
%!  rule_id(+Rule, -Id:string) is det.
%
%   Digests, of the rules and cuboids in force and of one plain clause.

policy_version(Version) :-
    findall(Clause, ( rule_in_force(_, Clause) ; Clause = cuboid(_, _, _), tacit_kb:Clause ), All),
    rule_id(All, Version).

rule_id(Rule, Id) :-
    variant_sha1(Rule, Digest),
    atom_string(Digest, Id).

% What decisions and rules give in a field, then whatever shares a class with any of that.
offered_names(Field, Texts) :-
    field_position(Field, Position),
    names_seen(Position, Seen),
    findall(Name, rule_name(Position, Name), Written),
    append(Seen, Written, Used),
    findall(Root, ( member(Name, Used), is_a(Name, Root), \+ edge(Root, _) ), Found),
    sort(Found, Roots),
    findall(Kin, ( member(Root, Roots), is_a(Kin, Root) ), Related),
    append(Used, Related, All),
    list_to_set(All, Names),
    findall(Text, ( nth1(Rank, Names, Name), Rank =< 1000, shown_name(Name, Text) ), Texts).

rule_name(Position, Name) :-
    rule_in_force(_, Rule),
    rule_parts(Rule, _, Fields, _, Goals),
    nth1(Position, Fields, Value),
    (   atomic(Value)
    ->  Name = Value
    ;   field_class(Goals, Value, Name)
    ).

field_class(Goals, Variable, Class) :-
    member(Goal, Goals),
    class_test(Variable, Goal, Class).

place_view(Name, _{name: Text, box: Box, week: Spans}) :-
    once(tacit_kb:cuboid(Name, Where, When)),
    shown_name(Name, Text),
    box_view(Where, Box),
    (   When == always
    ->  Spans = null
    ;   window_week(When, Week),
        week_json(Week, Spans)
    ).

box_view(Where, View) :-
    (   box_edges(Where, Edges)
    ->  View = Edges
    ;   View = null
    ).

%!  rule_views(+Rules:list, -Views:list(dict)) is det.
%
%   Rules are plain clauses whose cuboids are in force.

rule_views(Rules, Views) :-
    names_seen(1, Seen),
    findall(Name, ( member(Name, ['$anyone'|Seen]) ; individual(Name) ), Found),
    sort(Found, People),
    findall(Name-(deny-Request), ( member(Name, People), partial_request([Name|_], _, _, Request) ),
            Asking),
    findall(Kind-(deny-Request), request_kind(Kind, Request), Asked),
    with_keyed(Asking, Subjects,
               with_keyed(Asked, Kinds, maplist(rule_view(Subjects, Kinds), Rules, Views))).

% A name in the knowledge or the policy that might be a subject.
individual(Name) :-
    (   mentioned(Name),
        \+ is_class(Name)
    ;   rule_in_force(_, Rule),
        rule_parts(Rule, _, [Subject|_], _, Goals),
        (   Name = Subject
        ;   member(Goal, Goals), sub_term(List, Goal), is_list(List), member(Name, List)
        )
    ),
    atomic(Name),
    Name \== [].

:- meta_predicate with_keyed(+, -, 0).

with_keyed(Pairs, keyed(Keys, Table), Goal) :-
    pairs_keys_values(Pairs, List, Rows),
    compound_name_arguments(Keys, keys, List),
    with_table(Rows, Table, Goal).

% The keys of the requests that the rule might be about.
covered(keyed(Keys, Table), Rule, Covered) :-
    rule_rows(Table, Rule, _, Possible),
    findall(Key, ( set_index(Possible, Row), Position is Row + 1, arg(Position, Keys, Key) ), Covered).

rule_view(Subjects, Kinds, Rule, View) :-
    View = _{ id: Id, effect: Effect, sentence: Sentence, clause: Clause, location: Location,
              editable: Editable, audience: Audience, ranges: [Who|Ranges], kinds: About,
              inside: In, outside: Out, area: Area, week: Spans, undrawn: Undrawn
            },
    rule_id(Rule, Id),
    rule_effect(Rule, Effect),
    rule_source(Rule, Clause, Location, Editable),
    rule_places(Rule, Inside, Outside, Unplaced),
    rule_sentence(Rule, Sentence),
    covered(Kinds, Unplaced, About),
    covered(Subjects, Unplaced, Covered),
    audience(Unplaced, Covered, Audience, Members),
    range_view(subject, Members, Who),
    findall(Range, class_range(Unplaced, Range), Ranges),
    maplist(place_view, Inside, In),
    maplist(place_view, Outside, Out),
    window_week(always, Always),
    foldl(within, Inside, anywhere-Always, Where-Week0),
    foldl(without, Outside, Week0, Week),
    box_view(Where, Area),
    week_json(Week, Spans),
    (   tests_context(Unplaced)
    ->  Undrawn = true
    ;   Undrawn = false
    ).

rule_source(Rule, Text, Location, Editable) :-
    (   policy_rule(_, Written, Names, File:Line),
        File \== suggestion,
        plain_clause(Written, Plain),
        Plain =@= Rule
    ->  clause_text(Written, Names, Text),
        file_base_name(File, Base),
        format(string(Location), "~w:~w", [Base, Line]),
        (   current_workspace(_), policy_file(File) -> Editable = true ; Editable = false )
    ;   clause_text(Rule, Text),
        Location = null,
        Editable = true
    ).

within(Name, Where0-Week0, Where-Week) :-
    once(tacit_kb:cuboid(Name, Its, When)),
    window_week(When, Window),
    Week is Week0 /\ Window,
    (   common_place(Where0, Its, Common)
    ->  Where = Common
    ;   Where = scattered
    ).

without(Name, Week0, Week) :-
    (   tacit_kb:cuboid(Name, anywhere, When)
    ->  window_week(When, Window),
        Week is Week0 /\ \Window
    ;   Week = Week0
    ).

% A rule that covers a stranger covers every name, and so lists only those that have asked.
audience(Rule, Covered, Audience, Members) :-
    audience_text(Rule, Covered, Audience),
    (   memberchk('$anyone', Covered)
    ->  names_seen(1, Seen),
        sort(Seen, Askers),
        ord_intersection(Askers, Covered, Members)
    ;   Members = Covered
    ).

class_range(Rule, Range) :-
    rule_parts(Rule, _, Fields, _, Goals),
    field_position(Field, Position),
    Field \== subject,
    nth1(Position, Fields, Value),
    var(Value),
    findall(Class, field_class(Goals, Value, Class), [First|Classes]),
    findall(Member,
            ( is_a(Member, First),
              \+ is_class(Member),
              forall(member(Class, Classes), is_a(Member, Class))
            ),
            Members),
    range_view(Field, Members, Range).

range_view(Field, Members, _{field: Field, members: Names}) :-
    maplist(shown_name, Members, Names).
