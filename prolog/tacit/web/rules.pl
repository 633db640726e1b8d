:- module(tacit_review_rules,
          [ rule_views/2,               % +Rules, -Views
            place_view/2,               % +Name, -View
            rule_id/2,                  % +Rule, -Id
            location_text/2             % +Location, -Text
          ]).
:- autoload(library(apply), [foldl/4, maplist/3, maplist/4]).
:- autoload(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- autoload(library(lists), [list_to_set/2, member/2, nth1/3, subtract/3]).
:- autoload(library(ordsets), [ord_intersection/3]).
:- autoload(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3, transpose_pairs/2]).
:- use_module('../decide/coverage', [rule_rows/4]).
:- use_module('../decide/table', [with_table/3]).
:- use_module('../english/captions', [audience_text/3, place_caption/3, shown_name/2]).
:- use_module('../english/english', [rule_sentence/2]).
:- use_module('../english/ranges', [field_ranges/4]).
:- use_module('../knowledge/cuboids', [cuboids_week/2, generated_name/1]).
:- use_module('../knowledge/dates', [rule_dates/3]).
:- use_module('../knowledge/hierarchy', [is_class/1]).
:- use_module('../knowledge/store', [policy_rule/4]).
:- use_module('../language/bitsets', [set_index/2]).
:- use_module('../language/json', [week_json/2]).
:- use_module('../language/layout', [clause_text/2, clause_text/3]).
:- use_module('../language/names', [subject_entries/2]).
:- use_module('../language/regions', [box_edges/2, common_place/3, window_week/2]).
:- use_module('../language/requests', [field_names/1, field_position/2, partial_request/4]).
:- use_module('../language/rules',
              [mentions/2, plain_clause/2, rule_effect/2, rule_places/4, tests_context/1]).
:- use_module('../workspace/folder', [current_workspace/1, policy_file/1]).
:- use_module(condition_drafts, [test_views/2]).
:- use_module(dates, [has_ended/1]).
:- use_module(evidence, [names_seen/2, request_kind/2]).
:- use_module(exceptions, [placed_denials/1, rule_exception/3]).
:- use_module(field_drafts, [range_names/2]).
:- use_module(vocabulary, [field_vocabulary/2, possible_subjects/1]).

/** <module> Rules and places, as the page shows them

`src/page/views.d.ts` describes each view. Names go as strings, so that `null` stays a name.
*/

%   A rule that ties targets or resources to subjects is tried on at most so many pairs of them.

most_pairs(10_000).

%!  rule_id(+Rule, -Id:string) is det.
%
%   A digest of a plain clause.

rule_id(Rule, Id) :-
    variant_sha1(Rule, Digest),
    atom_string(Digest, Id).

%!  location_text(+Location, -Text:string) is det.

location_text(File:Line, Text) :-
    file_base_name(File, Base),
    format(string(Text), "~w:~w", [Base, Line]).

%!  place_view(+Name, -View:dict) is det.

place_view(Name, _{name: Text, title: Title, caption: Caption, named: Named, box: Box, week: Spans}) :-
    once(tacit_kb:cuboid(Name, Where, When)),
    shown_name(Name, Text),
    place_caption(Name, Title, Caption),
    (   generated_name(Name) -> Named = false ; Named = true ),
    box_view(Where, Box),
    window_week(When, Week),
    hours_view(Week, Spans).

box_view(Where, View) :-
    (   box_edges(Where, Edges)
    ->  View = Edges
    ;   View = null
    ).

hours_view(Week, View) :-
    (   window_week(always, Week)
    ->  View = null
    ;   week_json(Week, View)
    ).

%!  rule_views(+Rules:list, -Views:list(dict)) is det.
%
%   Rules are plain clauses whose cuboids are in force.

rule_views([], []) :- !.
rule_views(Rules, Views) :-
    written_rules(Written),
    placed_denials(Denials),
    possible_subjects(People),
    findall(Field-Entry-Request,
            ( tried_name(People, Field, Name, Entry), naming([Field-Name], Request) ),
            Asking),
    findall(Kind-Request, request_kind(Kind, Request), Asked),
    with_keyed(Asking, Named,
               with_keyed(Asked, Kinds, maplist(rule_view(Written, Denials, Named, Kinds), Rules, Views))).

% No table can hold the stranger's name, since the zero-width space is dropped from its cells.
tried_name(_, subject, '\u200Bstranger', '$anyone').
tried_name(People, subject, Name, Entry) :-
    member(Name, People),
    subject_entries([Name], [Entry]).
tried_name(_, Field, Name, Name) :-
    field_vocabulary(Field, Names),
    Field \== subject,
    member(Name, Names),
    \+ is_class(Name).

% Request gives just these fields.
naming(Pairs, Request) :-
    field_names(Fields),
    maplist(field_value(Pairs), Fields, Values),
    partial_request(Values, _, _, Request).

field_value(Pairs, Field, Value) :-
    ignore(memberchk(Field-Value, Pairs)).

:- meta_predicate with_keyed(+, -, 0).

with_keyed(Pairs, keyed(Keys, Table), Goal) :-
    pairs_keys_values(Pairs, List, Requests),
    findall(deny-Request, member(Request, Requests), Rows),
    compound_name_arguments(Keys, keys, List),
    with_table(Rows, Table, Goal).

% The keys of the requests that the rule might be about.
covered(keyed(Keys, Table), Rule, Covered) :-
    rule_rows(Table, Rule, _, Possible),
    findall(Key, ( set_index(Possible, Row), Position is Row + 1, arg(Position, Keys, Key) ), Covered).

rule_view(Written, Denials, Named, Kinds, Rule, View) :-
    View = _{ id: Id, effect: Effect, sentence: Sentence, clause: Clause, location: Location,
              editable: Editable, audience: Audience, fields: Chosen, ranges: Ranges, reach: Reach,
              kinds: About, inside: In, outside: Out, exceptions: Holes, area: Area, hours: Hours,
              week: Spans, dates: Dates, ended: Ended, tests: Tests, undrawn: Undrawn, plain: Plain
            },
    rule_id(Rule, Id),
    rule_effect(Rule, Effect),
    rule_source(Written, Rule, Clause, Location, Editable),
    rule_sentence(Rule, Sentence),
    rule_dates(Rule, Dates, Undated),
    (   has_ended(Dates) -> Ended = true ; Ended = false ),
    test_views(Undated, Tests),
    rule_places(Undated, Inside, Outside, Unplaced),
    covered(Kinds, Unplaced, About),
    names_views(Named, Unplaced, Audience, Chosen, Ranges, Reach),
    (   field_ranges(Unplaced, _, _, []), \+ get_dict(_, Chosen, null) -> Plain = true ; Plain = false ),
    exception_places(Denials, Rule, Inside, Excepted),
    maplist(maplist(place_view), [Inside, Outside, Excepted], [In, Out, Holes]),
    foldl(within, Inside, anywhere, Where),
    box_view(Where, Area),
    cuboids_week(Inside, Within),
    hours_view(Within, Hours),
    foldl(without, Outside, Within, Week),
    week_json(Week, Spans),
    (   tests_context(Unplaced)
    ->  Undrawn = true
    ;   Undrawn = false
    ).

% The first rule of a file that has each digest.
written_rules(Written) :-
    findall(Digest-Id,
            ( policy_rule(Id, Rule, _, File:_), File \== suggestion, plain_clause(Rule, Plain), rule_id(Plain, Digest) ),
            Pairs),
    sort(1, @<, Pairs, Firsts),
    list_to_assoc(Firsts, Written).

rule_source(Written, Rule, Text, Location, Editable) :-
    (   rule_id(Rule, Digest),
        get_assoc(Digest, Written, Id),
        policy_rule(Id, Clause, Names, File:Line)
    ->  clause_text(Clause, Names, Text),
        location_text(File:Line, Location),
        (   current_workspace(_), policy_file(File) -> Editable = true ; Editable = false )
    ;   clause_text(Rule, Text),
        Location = null,
        Editable = true
    ).

exception_places(Denials, Rule, Inside, Names) :-
    findall(Name,
            ( rule_exception(Denials, Rule, exception(Deny, same, _)),
              rule_places(Deny, Its, _, _),
              subtract(Its, Inside, Own),
              member(Name, Own),
              \+ tacit_kb:cuboid(Name, anywhere, _)
            ),
            Found),
    list_to_set(Found, Names).

within(Name, Where0, Where) :-
    once(tacit_kb:cuboid(Name, Its, _)),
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

names_views(Named, Rule, Audience, Chosen, [Who|Others], Reach) :-
    covered(Named, Rule, Covered),
    field_members(Covered, subject, Subjects),
    audience_text(Rule, Subjects, Audience),
    listed_subjects(Subjects, People),
    range_view(subject, People, Who),
    field_ranges(Rule, Fields, Ranges, Conditions),
    findall(View,
            ( nth1(Position, Ranges, Range),
              field_position(Field, Position),
              is_worth_listing(Field, Range),
              field_members(Covered, Field, Members),
              range_view(Field, Members, View)
            ),
            Others),
    maplist(chosen_names, Fields, Ranges, Pairs),
    dict_pairs(Chosen, _, Pairs),
    findall(View,
            ( member(Field, [target, resource]),
              is_tied(Fields, Conditions, Field),
              field_members(Covered, Field, Things),
              reach(Rule, Field, People-Things, View)
            ),
            Reach).

field_members(Covered, Field, Names) :-
    findall(Name, member(Field-Name, Covered), Found),
    sort(Found, Names).

% A rule that covers a stranger covers every name, and so lists only those that have asked.
listed_subjects(Subjects, People) :-
    (   memberchk('$anyone', Subjects)
    ->  names_seen(1, Seen),
        subject_entries(Seen, Askers),
        ord_intersection(Askers, Subjects, People)
    ;   People = Subjects
    ).

is_worth_listing(Field, Range) :-
    Field \== subject,
    \+ memberchk(Range, [any, absent, same(_), names([_])]).

range_view(Field, Members, _{field: Field, members: Names}) :-
    maplist(shown_name, Members, Names).

% What the editor would show for a field, where a class stands for its members; or `null` if it cannot.
chosen_names(Field-_, Range, Field-Chosen) :-
    (   range_names(Range, Names)
    ->  maplist(shown_name, Names, Chosen)
    ;   Chosen = null
    ).

% The rule's conditions may make what is reached in Field differ from one subject to another.
is_tied(Fields, Conditions, Field) :-
    memberchk(subject-Subject, Fields),
    memberchk(Field-Value, Fields),
    var(Subject), var(Value),
    ( Value == Subject -> true ; mentions(Conditions, Subject), mentions(Conditions, Value) ).

reach(Rule, Field, People-Things, _{field: Field, subjects: Subjects, resources: Reached}) :-
    maplist(length, [People, Things], [Rows, Columns]),
    most_pairs(Most),
    Rows * Columns =< Most,
    findall((Person-Thing)-Request,
            ( member(Person, People),
              member(Thing, Things),
              naming([subject-Person, Field-Thing], Request)
            ),
            Asking),
    with_keyed(Asking, Keyed, covered(Keyed, Rule, Pairs)),
    group_pairs_by_key(Pairs, ByPerson),
    transpose_pairs(ByPerson, ByThings),
    group_pairs_by_key(ByThings, Groups),
    member(Own-Theirs, Groups),
    maplist(maplist(shown_name), [Theirs, Own], [Subjects, Reached]).
