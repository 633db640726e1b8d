:- module(tacit_learning,
          [ recorded_decision/3,        % ?Effect, ?Request, ?Location
            add_decision/2,             % +Effect, +Request
            add_decision/3,             % +Effect, +Request, +Location
            add_decisions_from/1,       % +File
            clear_decisions/0,
            learned/4,                  % +Options, -Clauses, -Text, -Warnings
            adopt/2                     % +Clauses, +Name
          ]).
:- autoload(library(apply), [maplist/2, maplist/3]).
:- autoload(library(error), [domain_error/2, must_be/2]).
:- autoload(library(lists), [member/2]).
:- use_module(diagnostics).
:- use_module(layout).
:- use_module(loader).
:- use_module(native).
:- use_module(workspace/folder).
:- use_module(workspace/records).

/** <module> Recorded decisions, and learning from them
*/

:- dynamic noted/3, noted_columns/1.

%!  recorded_decision(?Effect, ?Request, ?Location) is nondet.
%
%   The decisions are those of the workspace if one is open, and otherwise are kept in memory.

recorded_decision(Effect, Request, Location) :-
    (   current_workspace(_)
    ->  workspace_decisions(0x7fffffff, Decisions, _),
        member(decision(Effect, Request, Location), Decisions)
    ;   noted(Effect, Request, Location)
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
    ->  locked(tacit_native:record_request(Effect-Request))
    ;   assertz(noted(Effect, Request, Location))
    ).

%!  add_decisions_from(+File) is det.

add_decisions_from(File) :-
    current_workspace(_),
    !,
    record_file(File).
add_decisions_from(File) :-
    tacit_native:file_decisions(File, Decisions, Columns, Warnings),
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
%   Clauses explain the recorded decisions. Text is the same as `tacit learn` prints them.

learned(Options, Clauses, Text, Warnings) :-
    must_be(list, Options),
    maplist(check_option, Options),
    findall(decision(Effect, Request, Location),
            recorded_decision(Effect, Request, Location),
            Decisions),
    (   Decisions == []
    ->  input_error(nowhere, "no decisions are recorded, so there is nothing to learn from", [])
    ;   \+ tacit_kb:time_zone(_),
        member(decision(_, request(_, _, _, _, _, context(_, Time)), Timed), Decisions),
        number(Time)
    ->  input_error(Timed, "this decision has a time, but the policy has no time zone; \c
                            add a fact such as time_zone('Europe/London').", [])
    ;   findall(given(Columns), ( \+ current_workspace(_), noted_columns(Columns) ), All, Options),
        tacit_native:learn(Decisions, All, Shared, Text, Warnings),
        maplist(copy_term, Shared, Clauses)
    ).

check_option(Option) :-
    must_be(ground, Option),
    (   Option =.. [Name, Value],
        option_type(Name, Type)
    ->  must_be(Type, Value)
    ;   domain_error(learn_option, Option)
    ).

option_type(complete, boolean).
option_type(representative, boolean).
option_type(open, oneof([subject, action, target, resource, purpose])).
option_type(timeout, between(1.0e-9, 1.0e9)).
option_type(leak_cost, between(1.0e-9, 1.0e9)).
option_type(max_rules, positive_integer).
option_type(seed, nonneg).
option_type(jobs, positive_integer).
option_type(strategy, oneof(['one-rule-edit'|Strategies])) :-
    tacit_native:mixture_strategies(Strategies).

%!  adopt(+Clauses:list, +Name) is det.
%
%   Adds Clauses to the knowledge, as if they were the file Name.

adopt(Clauses, Name) :-
    must_be(list, Clauses),
    maplist(clause_text, Clauses, Texts),
    atomic_list_concat(Texts, '\n', Lines),
    atom_string(Lines, Text),
    load_sources([source(Name, Text)], false, Warnings),
    maplist(print_message(warning), Warnings).
