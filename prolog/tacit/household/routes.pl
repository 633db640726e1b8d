:- module(tacit_household,
          [ household_answer/3          % +Name, +Body, -Result
          ]).
:- autoload(library(apply), [maplist/3, maplist/4]).
:- autoload(library(lists), [member/2]).
:- use_module('../language/json', [request_json/2]).
:- use_module('../language/native', [sql/3]).
:- use_module('../web/actions', [act/3]).
:- use_module('../web/members', [given/3, id_member/3, number_member/3, refuse/2, text_member/3]).
:- use_module('../web/policy', [policy_version/1]).
:- use_module('../workspace/folder', [in_workspace/1, locked/1]).
:- use_module('../workspace/pause', [is_paused/0]).
:- use_module('../workspace/traffic', [waiting_questions/1]).
:- use_module(settings, [do_chores/0, follow_device/1, keep_fixes_for/1, setting/2]).
:- use_module(shares,
              [end_share/2, is_withheld/3, pause_sharing/2, resume_sharing/0, shown_now/4, start_share/5]).

/** <module> What an owner does from their phone

`src/serve/http/sharing.cpp` sends these requests, and `src/page/household/types.d.ts` describes the replies.
*/

%!  household_answer(+Name, +Body:dict, -Result) is semidet.
%
%   Body has what was `given`, and the fields of what a phone is taken to have `asked`.

household_answer(chores, _, _{}) :-
    !,
    do_chores.
household_answer(Name, Body, Result) :-
    _{asked: Asked, given: Given} :< Body,
    answer(Name, Asked, Given, Result).

answer(share, Asked, Given, _{id: Id, until: Until}) :-
    only_members([with, link, seconds, precision], Given),
    (   given(with, Given, Viewer) -> Whom = person(Viewer) ; Whom = link(Given.link) ),
    seconds(1, Given, Seconds),
    precision(Given, Precision),
    in_workspace(start_share(Asked, Whom, Precision, Seconds, Id-Until)).
answer(unshare, _, Given, _{}) :-
    number_member(id, Given, Id),
    (   given(undo, Given, true) -> IsSlip = true ; IsSlip = false ),
    locked(end_share(Id, IsSlip)).
answer(pause, Asked, Given, _{paused: Paused, until: Until}) :-
    only_members([seconds], Given),
    (   given(seconds, Given, _) -> seconds(0, Given, Seconds) ; Seconds = unlimited ),
    in_workspace(( (   Seconds == 0 -> resume_sharing ; pause_sharing(Asked, Seconds) ),
                   pause_view(Paused, Until)
                 )).
answer(questions, _, _, Views) :-
    in_workspace(questions_view(Views)).
answer(answer, _, Given, Result) :-
    number_member(id, Given, Id),
    in_workspace(( sql('SELECT subject FROM asks WHERE id = ? AND locating', [Id], Askers),
                   policy_version(Version),
                   (   given(version, Given, _) -> Body = Given ; Body = Given.put(version, Version) ),
                   act(respond, Body, Done)
                 )),
    (   Askers = [[Asker]], memberchk(Given.answer, ["once", "always"]) -> true ; Asker = null ),
    Result = Done.put(granted, Asker).
answer(sharing, Asked, _, View) :-
    catch(in_workspace(policy_view(Asked, Ruled)), error(tacit_input(_, _), _),
          Ruled = _{loads: false, paused: false, until: null, allowed: [], withheld: []}),
    locked(findall(Key-Value, stored_view(Key, Value), Pairs)),
    put_dict(Pairs, Ruled, View).
answer(settings, _, Given, _{}) :-
    locked(forall(get_dict(Key, Given, _), change_setting(Key, Given))).

% A misspelt member would share with the wrong people, or too exactly.
only_members(Known, Given) :-
    forall(( get_dict(Key, Given, _), \+ memberchk(Key, Known) ), refuse("this route takes no ~w", [Key])).

seconds(Least, Given, Seconds) :-
    (   given(seconds, Given, Seconds), integer(Seconds), between(Least, 31_622_400, Seconds)
    ->  true
    ;   refuse("give the seconds as a whole number, from ~d up to a year's", [Least])
    ).

precision(Given, Precision) :-
    (   given(precision, Given, _) -> id_member(precision, Given, Named) ; Named = location ),
    (   memberchk(Named-Precision,
                  [location-location, exact-location, neighbourhood-neighbourhood, town-town])
    ->  true
    ;   refuse("a precision is location, neighbourhood or town", [])
    ).

change_setting(Key, Given) :-
    (   Key == keep_days
    ->  (   given(Key, Given, _) -> number_member(Key, Given, Days) ; Days = unlimited ),
        keep_fixes_for(Days)
    ;   Key == follow
    ->  (   given(Key, Given, _) -> text_member(Key, Given, Device) ; Device = [] ),
        follow_device(Device)
    ;   refuse("there is no setting ~w", [Key])
    ).

policy_view(Asked, _{loads: true, paused: Paused, until: Until, allowed: Allowed, withheld: Withheld}) :-
    pause_view(Paused, Until),
    findall(_{to: Viewer, precision: Precision}, shown_now(Asked, Viewer, Precision, _), Allowed),
    sql("SELECT id, ifnull(viewer, 'guest/link'), resource FROM shares WHERE until > unixepoch()", [], Shares),
    findall(Id,
            ( member([Id, Viewer, Text], Shares),
              atom_string(Precision, Text),
              is_withheld(Asked, Viewer, Precision)
            ),
            Withheld).

pause_view(Paused, Until) :-
    (   is_paused -> Paused = true, setting(resume_at, Until) ; Paused-Until = false-null ).

questions_view(Views) :-
    waiting_questions(Questions),
    findall(json([id=Id, text=Text, always=Always, asked=Asked|Members]),
            ( member(Question, Questions),
              question{id: Id, text: Text, always: Always, request: Parts} :< Question,
              sql('SELECT recorded FROM asks WHERE id = ?', [Id], [[Asked]]),
              request_json(Parts, Members)
            ),
            Views).

stored_view(keep_days, Days) :-
    setting(keep_days, Days).
stored_view(Key, Objects) :-
    listing_query(Key, Columns, Query),
    sql(Query, [], Rows),
    maplist(row_object(Columns), Rows, Objects).

listing_query(shares, [id, with, precision, until],
              "SELECT id, viewer, resource, until FROM shares WHERE until > unixepoch() ORDER BY id").
listing_query(seen, [by, precision, time],
              "SELECT subject, resource, max(ifnull(latest, recorded)) AS last FROM accesses \c
               WHERE effect = 'allow' AND subject NOT NULL AND \c
               resource IN ('location', 'neighbourhood', 'town', 'place_name') \c
               GROUP BY subject ORDER BY last DESC").
listing_query(trackers, [name, followed, chosen], "SELECT name, followed, chosen FROM trackers").
listing_query(fixes, [tst, lat, lon, acc],
              "SELECT time, lat, lon, accuracy FROM fixes WHERE time <= unixepoch() + 600 \c
               ORDER BY time DESC LIMIT 1").

row_object(Columns, Row, json(Members)) :-
    maplist(column_member, Columns, Row, Members).

column_member(Column, Value, Column=Value).
