:- module(tacit_survey,
          [ with_survey/2,              % -Survey, :Goal
            assumed_zone/1,             % -Changes
            has_contexts/1,             % +Table
            editable_rule/2,            % ?Effect, -Rule
            editable_cuboid/1,          % +Name
            view/4,                     % +Survey, +Rows, -Kind, -View
            view_sample/4,              % +Survey, +View, +Most, -Sample
            individual/1,               % -Name
            subject_request/2           % ?Subject, ?Request
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [max_member/2, member/2, nextto/3]).
:- autoload(library(occurs), [sub_term/2]).
:- autoload(library(ordsets), [ord_union/3]).
:- use_module('../knowledge/changes', [supposing/2]).
:- use_module('../knowledge/cuboids', [add_setting/2, cuboid_location/2]).
:- use_module('../knowledge/hierarchy', [edge/2]).
:- use_module('../knowledge/store', [mentioned/1, policy_rule/4, rule_in_force/4]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/native', [sql/3]).
:- use_module(folder, [locked/1, policy_file/1]).
:- use_module(table,
              [ all_rows/2, allowed_rows/2, cuboid_rows/4, granted_rows/2, group_rows/4, latest_rows/3,
                row_groups/4, rows_since/3, sampled_rows/4, with_table/3
              ]).

/** <module> How the policy stands against the recorded decisions

A survey is a dict of

  | `table`   | the decisions |
  | `granted` | the rows that the policy allows |
  | `errors`  | the rows on which it differs from the owner |
  | `seen`    | the ordered set of each field's values in them, as `fields(Subjects, Actions, ...)` |
  | `names`   | everyone who might ask, as the arguments of a term; `'$anyone'` is a stranger |
  | `people`  | a table with a row for each of those names, as a subject |
*/

:- meta_predicate with_survey(-, 0).
:- public adopt_assumed_zone/0.

%!  with_survey(-Survey:dict, :Goal) is semidet.
%
%   Calls Goal once, in a policy that has a time zone if the decisions need one.

with_survey(Survey, Goal) :-
    assumed_zone(Changes),
    supposing(Changes, with_table(recorded, Table, surveyed(Table, Survey, Goal))).

surveyed(Table, Survey, Goal) :-
    granted_rows(Table, Granted),
    allowed_rows(Table, Allowed),
    Errors is Granted xor Allowed,
    maplist(seen_values(Table), [1-subject, 2-action, 3-target, 4-resource, 5-purpose], Values),
    Seen =.. [fields|Values],
    findall(Name, individual(Name), Found),
    sort(['$anyone'|Found], Known),
    Values = [Subjects|_],
    ord_union(Subjects, Known, Everyone),
    Names =.. [names|Everyone],
    findall(deny-Request, ( member(Name, Everyone), subject_request(Name, Request) ), Rows),
    Survey = survey{table: Table, granted: Granted, errors: Errors, seen: Seen, names: Names,
                    people: People},
    with_table(Rows, People, Goal).

seen_values(Table, Position-Field, Values) :-
    all_rows(Table, All),
    row_groups(Table, [Field], All, Groups),
    findall(Value, ( member(group(_, _, Request), Groups), arg(Position, Request, Value), atomic(Value) ),
            Found),
    sort(Found, Values).

%!  individual(-Name) is nondet.
%
%   A name in the knowledge or the policy that might be a subject.

individual(Name) :-
    (   mentioned(Name),
        \+ edge(_, Name)
    ;   policy_rule(_, (Head :- Body), _, _),
        arg(2, Head, Subject),
        (   Name = Subject
        ;   sub_term(List, Body), is_list(List), member(Name, List)
        )
    ),
    atomic(Name),
    Name \== [].

%!  subject_request(?Subject, ?Request) is det.
%
%   Request gives Subject and nothing else.

subject_request(Subject, request(Subject, '$unknown'(action), '$unknown'(target),
                                 '$unknown'(resource), '$unknown'(purpose),
                                 context('$unknown'(position), '$unknown'(time)))).

%!  assumed_zone(-Changes:list) is det.
%
%   Changes add the zone that `record` was told, or else the one offset of the recorded times, if
%   the policy has no zone of its own.

assumed_zone([]) :-
    tacit_kb:time_zone(_),
    !.
assumed_zone(Changes) :-
    sql("SELECT name FROM zones WHERE name GLOB '*/*' OR \c
         NOT EXISTS (SELECT * FROM zones WHERE name GLOB '*/*')", [], Rows),
    findall(Zone, ( member([Name], Rows), atom_string(Zone, Name) ), Zones),
    (   Zones = [Zone]
    ->  Changes = [add(time_zone(Zone))]
    ;   Zones == [],
        sql("SELECT time FROM decisions WHERE ifnull(time, '') < '' LIMIT 1", [], [])
    ->  Changes = []
    ;   policy_file(File),
        input_error(File, "the recorded times need a time zone; add a fact such as \c
                           time_zone('Europe/London').", [])
    ).

%!  adopt_assumed_zone is det.
%
%   Puts that zone in force, for the commands that learn from the recorded decisions or score them.

adopt_assumed_zone :-
    locked(assumed_zone(Changes)),
    forall(member(add(Zone), Changes), add_setting(Zone, nowhere)).

%!  has_contexts(+Table) is semidet.
%
%   Some decision gives a place or a time.

has_contexts(Table) :-
    all_rows(Table, All),
    member(Region, [box(0, 0, 0, 0)-always, anywhere-weekly([mon], 0:0, 0:1)]),
    cuboid_rows(Table, Region, Sure, Possible),
    Possible xor Sure =\= All,
    !.

%!  editable_rule(?Effect, -Rule) is nondet.
%!  editable_cuboid(+Name) is semidet.
%
%   It is written in policy.pl, the only file that tacit changes.

editable_rule(Effect, Rule) :-
    policy_file(File),
    rule_in_force(_, Effect, Rule, File:_).

editable_cuboid(Name) :-
    policy_file(File),
    cuboid_location(Name, File:_).

%!  view(+Survey, +Rows, -Kind, -View) is multi.
%
%   View is a part of Rows to learn from: `all` of them; the `recent` ones, if the policy has lately
%   gone wrong much more often; and those of the `subjects` whom it serves much worse than the rest.

view(_, Rows, all, Rows).
view(Survey, Rows, recent, Recent) :-
    survey{table: Table, errors: Wrong} :< Survey,
    Errors is Wrong /\ Rows,
    findall(Excess-Late,
            ( between(1, 10, Tenths),
              Count is popcount(Errors) * Tenths // 10,
              Count >= 3,
              latest_rows(Errors, Count, Latest),
              First is lsb(Latest),
              rows_since(Table, First, Since),
              Late is Rows /\ Since,
              excess(Errors, Rows, Late, Excess)
            ),
            Scored),
    max_member(_-Recent, Scored).
view(Survey, Rows, subjects, Theirs) :-
    survey{table: Table, errors: Wrong} :< Survey,
    Errors is Wrong /\ Rows,
    popcount(Rows) > 2000,
    Rate is popcount(Errors) / popcount(Rows),
    maplist(row_groups(Table, [subject]), [Rows, Errors], [Asked, Failed]),
    findall(Id-Size, ( member(group(Id, Size, _), Asked) ; member(group(Id, Size, _), Failed) ), Sizes),
    keysort(Sizes, Sorted),
    findall(Id, ( nextto(Id-Total, Id-Faults, Sorted), Faults > 3 * Rate * Total ), Ids),
    Ids \== [],
    group_rows(Table, [subject], Ids, Members),
    Theirs is Members /\ Rows.

% Part has so many more errors than its share, at three times the rate of the other rows or more.
excess(Errors, Rows, Part, Excess) :-
    Within is popcount(Errors /\ Part),
    Size is popcount(Part),
    Others is popcount(Rows) - Size,
    Others > 0,
    Within * Others >= 3 * (popcount(Errors) - Within) * Size,
    Excess is Within - Size * popcount(Errors) / popcount(Rows).

%!  view_sample(+Survey, +View, +Most:integer, -Sample) is det.
%
%   Sample has about Most of View's rows, and some of its errors however rare they are.

view_sample(Survey, View, Most, Sample) :-
    sampled_rows(View, Most, 0, Even),
    get_dict(errors, Survey, Wrong),
    Errors is Wrong /\ View,
    Lacking is max(0, Most // 30 - popcount(Even /\ Errors)),
    Others is Errors /\ \Even,
    sampled_rows(Others, Lacking, 0, Rare),
    Sample is Even \/ Rare.
