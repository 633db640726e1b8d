:- module(tacit_decisions,
          [ recorded_decisions/1,       % -Decisions
            add_decision/2,             % +Effect, +Request
            add_decision/3,             % +Effect, +Request, +Location
            add_decisions_from/1,       % +File
            clear_decisions/0,
            gmm_points/3,               % ?Subject, +Effect, -Points
            learned/4                   % +Options, -Clauses, -Text, -Warnings
          ]).
:- autoload(library(apply), [foldl/4, maplist/2]).
:- autoload(library(error), [must_be/2]).
:- autoload(library(lists), [member/2]).
:- use_module('../knowledge/cuboids', [mixture_point/2]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/native', [file_decisions/4, record_request/2]).
:- use_module('../language/requests', [request_fields/3]).
:- use_module('../learn/learning', [learned/6]).
:- use_module(answers, [learning_options/2]).
:- use_module(folder, [current_workspace/1, locked/1]).
:- use_module(records, [record_file/1, workspace_decisions/3]).

/** <module> The recorded decisions

They are those of the workspace if one is open, and otherwise are kept in memory.
*/

:- dynamic noted/3, noted_columns/1.

%!  recorded_decisions(-Decisions:list) is det.
%
%   Each is `decision(Effect, Request, Location)`.

recorded_decisions(Decisions) :-
    (   current_workspace(_)
    ->  workspace_decisions(0x7fffffff, Decisions, _)
    ;   findall(decision(Effect, Request, Location), noted(Effect, Request, Location), Decisions)
    ).

%!  add_decision(+Effect, +Request) is det.
%!  add_decision(+Effect, +Request, +Location) is det.

add_decision(Effect, Request) :-
    predicate_property(noted(_, _, _), number_of_clauses(Count)),
    Number is Count + 1,
    add_decision(Effect, Request, recorded:Number).

add_decision(Effect, Request, Location) :-
    must_be(oneof([allow, deny]), Effect),
    (   current_workspace(_)
    ->  locked(record_request(Effect-Request, []))
    ;   assertz(noted(Effect, Request, Location))
    ).

%!  add_decisions_from(+File) is det.

add_decisions_from(File) :-
    current_workspace(_),
    !,
    record_file(File).
add_decisions_from(File) :-
    file_decisions(File, Decisions, Columns, Warnings),
    assertz(noted_columns(Columns)),
    maplist(print_message(warning), Warnings),
    forall(member(decision(Effect, Request, Location), Decisions),
           add_decision(Effect, Request, Location)).

%!  clear_decisions is det.
%
%   Forgets the decisions that are kept in memory.

clear_decisions :-
    retractall(noted(_, _, _)),
    retractall(noted_columns(_)).

%!  learned(+Options:list, -Clauses:list, -Text:string, -Warnings:list) is det.
%
%   As learned/6, for the recorded decisions.

learned(Options, Clauses, Text, Warnings) :-
    recorded_decisions(Decisions),
    findall(Columns, ( \+ current_workspace(_), noted_columns(Columns) ), Sets),
    foldl(with_columns, Sets, 0, Given),
    must_be(list, Options),
    learning_options(recorded, Known),
    learned(Decisions, Options, [given(Given)|Known], Clauses, Text, Warnings).

with_columns(Columns, Given0, Given) :-
    Given is Given0 \/ Columns.

%!  gmm_points(?Subject, +Effect, -Points:list) is det.
%
%   Points are where and when the recorded decisions gave Subject, or anyone, Effect.

gmm_points(Subject, Effect, Points) :-
    must_be(oneof([allow, deny]), Effect),
    findall(Point, decision_point(Subject, Effect, Point), Points).

decision_point(Subject, Effect, Point) :-
    recorded_decisions(Decisions),
    member(decision(Effect, Request, _), Decisions),
    request_fields(Request, [Subject|_], _),
    mixture_point(Request, Point),
    (   tacit_kb:time_zone(_)
    ->  true
    ;   input_error(nowhere, "the policy has no time zone; \c
                              add a fact such as time_zone('Europe/London').", [])
    ).
