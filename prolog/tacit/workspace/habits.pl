:- module(tacit_habits,
          [ habit_candidate/2,          % +Errors, -Candidate
            keeps_to_pauses/3           % +Errors, +Corrected, +Changes
          ]).
:- autoload(library(lists), [append/3, member/2]).
:- use_module('../decide/table', [all_rows/2, row_decisions/3, with_table/3]).
:- use_module('../knowledge/changes', [change_clause/3]).
:- use_module('../knowledge/cuboids', [named_place/2]).
:- use_module('../language/native', [sql/3]).
:- use_module('../language/regions', [box_edges/2, box_holds/2]).
:- use_module('../language/requests', [request_fields/3, request_position/2, request_time/2]).
:- use_module('../language/rules', [sub_compound/2]).
:- use_module(additions, [learned_additions/4, without_rules/1]).
:- use_module(answers, [columns_request/2]).
:- use_module(policy_errors, [flipped_rows/4]).

/** <module> Suggestions from what an owner has done twice on their phone

When Charles lets a taxi firm see where he is for a pickup, the firm and the pickup are his reasons. He did
not choose the place or the time, so such rules are learned without them. When he pauses, it is the other way
about: he chose the place, and not who would be denied.
*/

%!  habit_candidate(+Errors, -Candidate) is nondet.
%
%   It bears out two decisions or more, and goes against none.

habit_candidate(Errors, candidate(habit, Changes)) :-
    ( purpose_changes(Changes) ; hiding_changes(Changes) ),
    flipped_rows(Errors, Changes, Corrected, 0),
    popcount(Corrected) >= 2.

purpose_changes(Changes) :-
    decisions("NULL, NULL, NULL", "occasion GLOB '* *' AND purpose NOT NULL AND time NOT NULL", Decisions),
    memberchk(allow-_, Decisions),
    without_rules(with_table(Decisions, Table,
                             ( all_rows(Table, All), learned_additions(Table, All, [], Additions) ))),
    member(Changes, Additions).

hiding_changes(Changes) :-
    pauses(Pauses),
    member(Earlier, Pauses),
    request_position(Earlier, Position),
    place_around(Position, Name, Box, Definitions),
    once(( member(Later, Pauses),
           request_time(Earlier, Before), request_time(Later, After), Before < After,
           request_position(Later, Again), box_holds(Box, Again)
         )),
    request_fields(Earlier, [_, Action, Target, Shown, _], _),
    (   memberchk(Shown, [neighbourhood, town, place_name]) -> Resource = location ; Resource = Shown ),
    append(Definitions, [add((policy(deny, _, Action, Target, Resource, _, C) :- inside(C, Name)))], Changes).

% The named place there, or else a new one of about 200 metres.
place_around(Position, Name, Box, []) :-
    named_place(Name, Box),
    box_holds(Box, Position),
    !.
place_around(at(Lat, Lon), Name, Box, [add(cuboid(Name, Box, always))]) :-
    abs(Lat) < 85, abs(Lon) < 179.9,
    Across is 0.001 / cos(Lat * pi / 180),
    findall(Edge, ( member(Exact, [Lat - 0.001, Lon - Across, Lat + 0.001, Lon + Across]),
                    Edge is round(Exact * 1.0e4) / 1.0e4
                  ),
            Edges),
    box_edges(Box, Edges).

% The latest hundred of the denials that came with a pause.
pauses(Requests) :-
    decisions("time, lat, lon", "effect = 'deny' AND occasion GLOB 'version *' ORDER BY time DESC LIMIT 100",
              Decisions),
    findall(Request, member(_-Request, Decisions), Requests).

decisions(Context, Choice, Decisions) :-
    format(string(Query), "SELECT DISTINCT effect, subject, action, target, resource, purpose, ~w \c
                           FROM decisions WHERE attributes IS NULL AND ~w", [Context, Choice]),
    sql(Query, [], Rows),
    findall(Effect-Request,
            ( member([Text|Columns], Rows), atom_string(Effect, Text), columns_request(Columns, Request) ),
            Decisions).

%!  keeps_to_pauses(+Errors, +Corrected, +Changes:list) is semidet.
%
%   An edit that rests only on pauses is about a place or some hours. It cannot take away all that someone has.

keeps_to_pauses(Errors, Corrected, Changes) :-
    pauses(Pauses),
    length(Pauses, Count),
    (   Rows is popcount(Corrected),
        between(1, Count, Rows),
        get_dict(table, Errors, Table),
        row_decisions(Table, Corrected, Decisions),
        forall(member(decision(_, Request, _), Decisions),
               ( request_time(Request, Time), member(Pause, Pauses), request_time(Pause, Time) ))
    ->  once(( member(Change, Changes),
               change_clause(Change, after, Clause),
               ( Clause = cuboid(_, _, _) ; sub_compound(inside(_, _), Clause) )
             ))
    ;   true
    ).
