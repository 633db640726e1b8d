:- module(tacit_traffic,
          [ waiting_questions/1,        % -Questions
            answer_waiting/3,           % +Id, +Answer, -Summary
            record_served/3,            % +Effect, +Request, +Occasion
            latest_accesses/1,          % -Accesses
            override_access/2,          % +Id, +Overridden
            waiting_changes/2           % +Id, -Changes
          ]).
:- autoload(library(apply), [exclude/3, foldl/5]).
:- autoload(library(error), [must_be/2]).
:- autoload(library(lists), [append/3, list_to_set/2, member/2]).
:- use_module('../decide/decide', [request_verdict/2]).
:- use_module('../english/english', [rule_sentence/2]).
:- use_module('../english/requests', [request_question/2]).
:- use_module('../knowledge/store', [rule_in_force/4]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/native', [sql/3, text_attribute/2, zone_name/2]).
:- use_module('../language/requests',
              [request_fields/3, request_parts/2, request_time/2, with_attributes/3]).
:- use_module('../language/rules', [mentions/2, parts_rule/5, rule_parts/5]).
:- use_module(answers, [columns_request/2]).
:- use_module(consent, [make_changes/3]).
:- use_module(occasions, [record_occasion/3, take_back_occasion/2]).
:- use_module(versions, [latest_version/1]).

/** <module> The owner's side of what `tacit serve` has met

A request that met an ask rule *waits* for the owner. An *access* is a request that was decided.
`src/serve/store/traffic.cpp` writes both. Call these in the workspace.
*/

%   An answer stands for requests like the one that waited, for so many seconds.

standing_answer(once, allow, 3600,
                "The next such request will be allowed, within an hour and from the same place.").
standing_answer(no, deny, 86_400, "It stays denied, and you will not be asked about it again for a day.").

%!  waiting_questions(-Questions:list(dict)) is det.
%
%   The newest come first. They are as in questions.pl, with an `id`, and with the sentence of the
%   rule that the answer `always` would add.

waiting_questions(Questions) :-
    findall(question{id: Id, request: Parts, text: Text, now: deny, minor: false, always: Sentence},
            ( waiting(Id, Request, Rule),
              request_parts(Request, Parts),
              request_question(Request, Text),
              rule_sentence(Rule, Sentence)
            ),
            Questions).

% A request that the policy has since come to decide waits no longer.
waiting(Id, Request, Always) :-
    stored_request("asks WHERE answer IS NULL AND expires > unixepoch()", 'id, locating', [Id, Locating],
                   Request),
    catch(request_verdict(Request, Verdict), error(tacit_input(_, _), _), fail),
    (   Verdict = ask(Rule)
    ->  once(rule_in_force(Rule, ask, Ask, _))
    ;   Verdict-Locating == default-1   % Whoever asks where the owner is needs no ask rule.
    ->  Ask = policy(ask, _, _, _, _, _)
    ),
    granting_rule(Ask, Request, Always).

stored_request(Source, Columns, Values, Request) :-
    format(string(Query), "SELECT subject, action, target, resource, purpose, time, lat, lon, \c
                           attributes, ~w FROM ~w ORDER BY id DESC", [Columns, Source]),
    sql(Query, [], Rows),
    member([S, A, T, R, P, Time, Lat, Lon, Json|Values], Rows),
    columns_request([S, A, T, R, P, Time, Lat, Lon], Bare),
    sql('SELECT key, value FROM json_each(?)', [Json], Members),
    findall(Name-Value,
            ( member([Key, Text], Members), atom_string(Name, Key), text_attribute(Text, Value) ),
            Attributes),
    with_attributes(Bare, Attributes, Request).

% Rule allows just the request's names, and only where, when and with what Ask would have asked.
granting_rule(Ask, Request, Rule) :-
    rule_parts(Ask, ask, Fields, Context, Goals),
    request_fields(Request, Values, _),
    foldl(pinned, Fields, Values, Absences, []),
    (   mentions(Goals, Context)
    ->  exclude(ground, Goals, Open)
    ;   Open = []
    ),
    append(Absences, Open, All),
    list_to_set(All, Tests),
    parts_rule(allow, Fields, Context, Tests, Rule).

pinned(Field, Value) -->
    (   { atomic(Value) }
    ->  { Field = Value }
    ;   [absent(Field)]
    ).

%!  waiting_changes(+Id:integer, -Changes:list) is det.
%
%   Changes are those that the answer `always` would make.

waiting_changes(Id, [add(Rule)]) :-
    still_waiting(Id, _, Rule).

still_waiting(Id, Request, Rule) :-
    (   waiting(Id, Request, Rule)
    ->  true
    ;   input_error(nowhere, "no request with the id ~w is waiting", [Id])
    ).

%!  answer_waiting(+Id:integer, +Answer:oneof([once, always, no, undo]), -Summary:string) is det.
%
%   Each answer is also recorded as a decision. Only `always` changes the policy, and it is undone with
%   its version. `undo` takes back the other two. Either way the request then waits again.

answer_waiting(Id, Answer, Summary) :-
    must_be(oneof([once, always, no, undo]), Answer),
    once(answered(Answer, Id, Summary)).

answered(undo, Id, Summary) :-
    sql('UPDATE asks SET answer = NULL, expires = recorded + 7 * 86400 \c
         WHERE id = ? AND answer IS NOT NULL RETURNING 1', [Id], Reopened),
    take_back_occasion(ask-Id, Count),
    (   Reopened \== []
    ->  Summary = "Your answer is taken back, and the request waits again."
    ;   Count > 0
    ->  Summary = "Your answer had already taken effect. It no longer counts among your decisions."
    ;   input_error(nowhere, "the request with the id ~w has no once or no to take back", [Id])
    ).
answered(always, Id, Summary) :-
    still_waiting(Id, Request, Rule),
    make_changes([add(Rule)], [], Summary),
    latest_version(Version),
    record_served(allow, Request, version-Version).
answered(Answer, Id, Summary) :-
    still_waiting(Id, Request, _),
    standing_answer(Answer, Effect, Seconds, Summary),
    sql('UPDATE asks SET answer = ?2, expires = unixepoch() + ?3 WHERE id = ?1', [Id, Answer, Seconds], _),
    record_served(Effect, Request, ask-Id).

%!  record_served(+Effect, +Request, +Occasion:pair) is det.
%
%   The server's times are in UTC, which will do for a workspace that knows no other zone.

record_served(Effect, Request, Occasion) :-
    record_occasion(Occasion, Effect, Request),
    (   request_time(Request, _),
        \+ tacit_kb:time_zone(_)
    ->  zone_name('+00:00', Zone),
        sql('INSERT INTO zones SELECT ? WHERE NOT EXISTS (SELECT * FROM zones)', [Zone], _)
    ;   true
    ).

%!  latest_accesses(-Accesses:list(dict)) is det.
%
%   The newest come first. Each stands for so many `times` that like requests had its `effect`, in
%   the quarter of an hour from when it was `recorded`.

latest_accesses(Accesses) :-
    findall(access{ id: Id, request: Request, effect: Effect, recorded: Recorded, times: Times,
                    overridden: Overridden
                  },
            ( stored_request(accesses, 'id, effect, recorded, times, overridden',
                             [Id, Text, Recorded, Times, Flag], Request),
              atom_string(Effect, Text),
              memberchk(Flag-Overridden, [0-false, 1-true])
            ),
            Accesses).

%!  override_access(+Id:integer, +Overridden:boolean) is det.
%
%   Records the opposite of what the server decided, or takes that back.

override_access(Id, Overridden) :-
    format(string(Source), "accesses WHERE id = ~d", [Id]),
    (   stored_request(Source, effect, [Served], Request)
    ->  true
    ;   input_error(nowhere, "that request is no longer listed", [])
    ),
    (   Overridden == true
    ->  memberchk(Served-Effect, ["allow"-deny, "deny"-allow]),
        record_served(Effect, Request, access-Id)
    ;   take_back_occasion(access-Id, _)
    ),
    sql("UPDATE accesses SET overridden = (?2 = 'true') WHERE id = ?1", [Id, Overridden], _).
