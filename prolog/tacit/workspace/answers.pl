:- module(tacit_answers,
          [ learning_options/2,         % +Source, -Options
            note_skipped/1,             % +Request
            skipped_requests/1,         % -Requests
            latest_answers/2,           % +Most, -Answers
            withdraw_answer/1,          % +Request
            columns_request/2,          % +Columns, -Request
            note_asked/2,               % +Request, +About
            record_answer/2,            % +Effect, +Request
            is_decided/2                % +Request, +About
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [append/3, member/2]).
:- use_module('../language/names', [value_name/2]).
:- use_module('../language/native', [record_request/2, spread_fixes/2, sql/3, take_back/3]).
:- use_module('../language/regions', [box_edges/2]).
:- use_module('../language/requests',
              [partial_request/4, request_field/3, request_fields/3, request_position/2, request_time/2]).
:- use_module(circles, [stand_ins/2, with_subject/3]).
:- use_module(folder, [crowd_file/1, current_workspace/1, locked/1]).

/** <module> What the owner was asked, and what they answered

A decision is an *answer* if it is about a request that was put to the owner, or listed for them. A
question is *about* `circle(Class)`, for which its subject stands in, or else about its `subject`. All but
learning_options/2 are called in the workspace.
*/

%!  learning_options(+Source:oneof([recorded, given]), -Options:list) is det.
%
%   Options tell the learner what is known of the owner. An answer is representative, and with a crowd
%   every decision is.

learning_options(Source, Options) :-
    findall(owner(Name), tacit_kb:policy_owner(Name), Owner),
    (   current_workspace(_)
    ->  locked(findall(Option, workspace_option(Source, Option), Options, Owner))
    ;   Options = Owner
    ).

workspace_option(_, Option) :-
    crowd_file(File),
    exists_file(File),
    member(Option, [crowd(File), representative(true)]).
workspace_option(recorded, questions(Requests)) :-
    sql('SELECT subject, action, target, resource, purpose, time, lat, lon FROM questions \c
         WHERE member IS NULL', [], Rows),
    maplist(columns_request, Rows, Requests).
workspace_option(_, history(Fixes)) :-
    spread_fixes(2000, Fixes).
workspace_option(_, places(Facts)) :-
    sql('SELECT name, south, west, north, east FROM places', [], Rows),
    findall(cuboid(Name, Box, always),
            ( member([Text|Edges], Rows), atom_string(Name, Text), box_edges(Box, Edges) ),
            Facts).

%!  note_asked(+Request, +About) is det.
%!  note_skipped(+Request) is det.
%
%   From now on a decision on Request answers this question, whatever it was listed for before.

note_asked(Request, About) :-
    (   About = circle(_) -> request_columns(Request, [Member|_]) ; Member = [] ),
    stored_question(Request, About, Stored),
    request_columns(Stored, Columns),
    asked_about(Request, Before),
    (   memberchk(Before, [About, subject])
    ->  true
    ;   question_sql("UPDATE OR REPLACE questions SET member = '' WHERE member = ?1 AND", Request, _)
    ),
    sql('INSERT OR IGNORE INTO questions (member, subject, action, target, resource, purpose, time, lat, lon) \c
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)', [Member|Columns], _).

note_skipped(Request) :-
    asked_about(Request, About),
    note_asked(Request, About),
    stored_question(Request, About, Stored),
    question_sql("UPDATE questions SET skipped = 1 WHERE subject IS ?1 AND", Stored, _).

stored_question(Request, About, Stored) :-
    (   About = circle(Class) -> with_subject(Request, Class, Stored) ; Stored = Request ).

% The reverse. An empty circle has to stand for itself.
listed_question(Stored, 0, Stored, subject).
listed_question(Stored, 1, Request, circle(Class)) :-
    request_field(Stored, subject, Class),
    stand_ins(Class, Members),
    (   Members = [Member|_] -> with_subject(Stored, Member, Request) ; Request = Stored ).

asked_about(Request, About) :-
    (   question_sql("SELECT subject FROM questions WHERE member = ?1 AND", Request, [[Text]|_])
    ->  value_name(Text, Class),
        About = circle(Class)
    ;   About = subject
    ).

%!  is_decided(+Request, +About) is semidet.
%!  record_answer(+Effect, +Request) is det.
%!  withdraw_answer(+Request) is det.
%
%   Withdrawing takes back the answer or the skip, so that the question may be asked again.

is_decided(Request, About) :-
    stored_question(Request, About, Stored),
    question_sql("SELECT 1 FROM decisions WHERE ifnull(subject, '') = ifnull(?1, '') AND", Stored, [_|_]).

record_answer(Effect, Request) :-
    record_request(Effect-Request, answer).

withdraw_answer(Request) :-
    asked_about(Request, About),
    stored_question(Request, About, Stored),
    request_columns(Stored, Columns),
    same_matter(Test),
    format(string(Chosen), "id IN (SELECT id FROM answers WHERE subject IS ?1 AND ~w)", [Test]),
    take_back(Chosen, Columns, _),
    question_sql("UPDATE questions SET skipped = 0 WHERE subject IS ?1 AND", Stored, _).

question_sql(Start, Request, Rows) :-
    request_columns(Request, Columns),
    same_matter(Test),
    atomic_list_concat([Start, Test], ' ', Query),
    sql(Query, Columns, Rows).

% As in the view `answers`, a position counts only where there is no time.
same_matter("ifnull(time, '') = ifnull(?6, '') AND (action, target, resource, purpose) IS (?2, ?3, ?4, ?5) \c
             AND (time IS NOT NULL OR (lat, lon) IS (?7, ?8))").

%!  skipped_requests(-Requests:list) is det.
%!  latest_answers(+Most:integer, -Answers:list) is det.
%
%   The newest come first. An answer is `answer(Effect, Request, About)`.

skipped_requests(Requests) :-
    sql('SELECT member IS NOT NULL, subject, action, target, resource, purpose, time, lat, lon \c
         FROM questions WHERE skipped ORDER BY rowid DESC', [], Rows),
    findall(Request, ( member(Row, Rows), row_question(Row, Request, _) ), Requests).

latest_answers(Most, Answers) :-
    sql('SELECT effect, is_about_circle, subject, action, target, resource, purpose, time, lat, lon \c
         FROM answers ORDER BY id DESC LIMIT ?', [Most], Rows),
    findall(answer(Effect, Request, About),
            ( member([Text|Row], Rows), atom_string(Effect, Text), row_question(Row, Request, About) ),
            Answers).

row_question([IsAboutCircle|Columns], Request, About) :-
    columns_request(Columns, Stored),
    listed_question(Stored, IsAboutCircle, Request, About).

request_columns(Request, Columns) :-
    request_fields(Request, Fields, _),
    maplist(name_column, Fields, Names),
    (   request_time(Request, Time) -> true ; Time = [] ),
    (   request_position(Request, at(Lat, Lon)) -> true ; Lat-Lon = []-[] ),
    append(Names, [Time, Lat, Lon], Columns).

name_column(Name, Column) :-
    (   atomic(Name)
    ->  atom_string(Name, Column)
    ;   Column = []
    ).

%!  columns_request(+Columns:list, -Request) is det.
%
%   Columns are the fields, the time, lat and lon, as the database gives them.

columns_request([S, A, T, R, P, Seconds, Lat, Lon], Request) :-
    maplist(column_name, [S, A, T, R, P], Fields),
    (   Seconds == null -> true ; Time = Seconds ),
    (   Lat == null -> true ; Position = at(Lat, Lon) ),
    partial_request(Fields, Position, Time, Request).

column_name(Column, Name) :-
    (   Column == null
    ->  true
    ;   value_name(Column, Name)
    ).
