:- module(tacit_questions,
          [ best_questions/2,           % +Limit, -Questions
            past_questions/2            % +Limit, -Questions
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [member/2]).
:- autoload(library(pairs), [pairs_keys_values/3]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module('../decide/decide', [request_verdict/2, verdict_effect/2]).
:- use_module('../decide/table', [all_rows/2, table_key/2, with_table/3]).
:- use_module('../english/questions', [question_text/4]).
:- use_module('../knowledge/changes', [supposing/2]).
:- use_module('../language/native', [rows_sample/4, table_questions/7]).
:- use_module('../language/requests',
              [request_field/3, request_parts/2, request_position/2, request_time/2]).
:- use_module(agenda, [agenda/3]).
:- use_module(answers, [is_decided/2, latest_answers/2, learning_options/2, note_asked/2]).
:- use_module(circles, [member_circle/2]).
:- use_module(folder, [atomically/1]).
:- use_module(places, [proposed_places/2]).
:- use_module(records, [assumed_zone/1]).

/** <module> Questions worth asking

A model of the answers so far says how unsure it is of each likely request. The best question is the
one whose answer would take away most of that doubt; `src/policy/evidence/questions.cpp` finds it.
*/

%   An answer that would lower the expected squared error by less than this changes little.

least_worth(0.001).

%!  best_questions(+Limit:integer, -Questions:list(dict)) is det.
%!  past_questions(+Limit:integer, -Questions:list(dict)) is det.
%
%   The next questions; or those last answered, each with its `answer`. Call them in the workspace.

best_questions(Limit, Questions) :-
    assumed_zone(Zone),
    learning_options(recorded, Options),
    supposing(Zone, ( with_table(recorded, Table, next_requests(Table, Options, Limit, Next)),
                      proposed_places(Options, Places),
                      maplist(new_question(Places), Next, Questions)
                    )),
    atomically(forall(member(next(Request, About, _), Next), note_asked(Request, About))).

% The model sees a sample of a long log, so it may not know all that has been decided.
next_requests(Table, Options, Limit, Next) :-
    agenda(Table, Options, Agenda),
    all_rows(Table, All),
    rows_sample(All, 2000, 0, Sample),
    (   Sample =:= All -> Count = Limit ; Count is 4 * Limit ),
    table_key(Table, Key),
    table_questions(Key, Sample, Agenda, [representative(true)|Options], Count, Requests, Worths),
    pairs_keys_values(Found, Requests, Worths),
    findall(next(Request, About, Worth),
            limit(Limit, ( member(Request-Worth, Found), about(Request, About), \+ is_decided(Request, About) )),
            Next).

% It is where and when that an owner thinks in circles.
about(Request, About) :-
    (   once(( request_position(Request, _) ; request_time(Request, _) )),
        request_field(Request, subject, Member),
        member_circle(Member, Circle)
    ->  About = circle(Circle)
    ;   About = subject
    ).

new_question(Places, next(Request, About, Worth), Question) :-
    least_worth(Least),
    (   Worth < Least -> Minor = true ; Minor = false ),
    question(Places, Request, About, minor-Minor, Question).

past_questions(Limit, Questions) :-
    assumed_zone(Zone),
    learning_options(recorded, Options),
    latest_answers(Limit, Answers),
    supposing(Zone, ( proposed_places(Options, Places),
                      maplist(past_question(Places), Answers, Questions)
                    )),
    atomically(forall(member(answer(_, Request, circle(Class)), Answers),
                      note_asked(Request, circle(Class)))).

past_question(Places, answer(Effect, Request, About), Question) :-
    question(Places, Request, About, answer-Effect, Question).

question(Places, Request, About, Other, Question) :-
    request_parts(Request, Parts),
    request_verdict(Request, Verdict),
    verdict_effect(Verdict, Now),
    question_text(Request, About, Places, Text),
    findall(circle-Class, About = circle(Class), Circle),
    dict_pairs(Question, question, [request-Parts, text-Text, now-Now, Other|Circle]).
