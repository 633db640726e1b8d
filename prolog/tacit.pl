:- module(tacit,
          [ load_knowledge/1,           % +Files
            load_knowledge/2,           % +Files, +Options
            add_clauses/1,              % +Clauses
            allowed/5,                  % ?Subject, ?Action, ?Target, ?Resource, ?Purpose
            allowed/6,                  % ?Subject, ?Action, ?Target, ?Resource, ?Purpose, +Context
            decide/2,                   % +Request, ?Effect
            must_ask/1,                 % +Request
            why/1,                      % +Request
            record_decision/2,          % +Effect, +Request
            load_decisions/1,           % +File
            learn/0,
            learn/1,                    % -Clauses
            learn/2,                    % -Clauses, +Options
            list_policy/0,
            list_policy/1,              % +Form
            list_decisions/0,
            op(500, fy, #)              % As in modeb(1, colour(+thing, #colour)).
          ]).
:- autoload(library(apply), [maplist/2, maplist/3]).
:- autoload(library(error), [must_be/2]).
:- autoload(library(lists), [member/2]).
:- autoload(library(option), [option/3]).
:- use_module(tacit/decide/decide, [request_verdict/2, verdict_effect/2, warn_of_fault/1]).
:- use_module(tacit/decide/query, [allowed_fields/2]).
:- use_module(tacit/english/explain, [explanation/2]).
:- use_module(tacit/english/listing, [print_policy/1]).
:- use_module(tacit/knowledge/loader, [adopt/2, load_files_as_data/3]).
:- use_module(tacit/language/names, [value_name/2]).
:- use_module(tacit/language/requests, [parts_request/2, request_fields/3, request_text/2]).
:- use_module(tacit/workspace/decisions,
              [add_decision/2, add_decisions_from/1, learned/4, recorded_decisions/1]).
:- reexport(tacit/commands/analysis,
            [check_policy/0, check_policy/1, diff_policies/2, diff_policies/3]).
:- reexport(tacit/commands/help, [apropos/1, help/1]).
:- reexport(tacit/knowledge/hierarchy, [is_a/2]).
:- reexport(tacit/induce/induce,
            [induce/1, induce/2, induce/3, best_theories/4, bottom_clause/4, score_theory/4]).
:- reexport(tacit/knowledge/loader, [clear_knowledge/0]).
:- reexport(tacit/learn/mixtures,
            [ gmm_fit/3, gmm_classifier/4, gmm_classify/4, gmm_divergence/4, gmm_match/3, gmm_step/5,
              gmm_cuboids/3, gmm_policy/4, gmm_from_cuboids/3, gmm_density/3, gmm_log_density/3,
              gmm_sample/4
            ]).
:- reexport(tacit/workspace/decisions, [clear_decisions/0, gmm_points/3]).
:- reexport(tacit/workspace/folder, [close_workspace/0]).
:- reexport(tacit/workspace/workspace,
            [ init_workspace/2, open_workspace/1, forget/1, suggest/0, suggestions/2, accept/1,
              reject/1, reconsider/1, undo/0, restore/1, edit_policy/1, history/0, history/1, ask/0,
              ask/1, questions/2, skip_question/1, places/1, rename_place/2
            ]).
% These serve the C++ side.
:- use_module(tacit/commands/commands, []).
:- use_module(tacit/commands/repl, []).
:- use_module(tacit/commands/scenario, []).
:- use_module(tacit/commands/serving, []).
:- use_module(tacit/commands/unused, []).
:- use_module(tacit/english/learned, []).
:- use_module(tacit/export/export, []).
:- use_module(tacit/export/holdings, []).
:- use_module(tacit/knowledge/attributes, []).
:- use_module(tacit/learn/prover, []).
:- use_module(tacit/web/review, []).
:- use_module('../kb/schema', []).

/** <module> Ask, explain and learn privacy policies

    ?- load_knowledge('examples/taxi/knowledge.pl'),
       record_decision(allow, request(zCars, read, charles, location, pickup)),
       record_decision(allow, request(qCabs, read, charles, location, pickup)),
       learn(Clauses).
    Clauses = [(policy(allow, _A, read, charles, location, pickup) :- is_a(_A, regFirm))].

A request is `request(Subject, Action, Target, Resource, Purpose)`, or a list with any of
`subject(S)`, `action(A)`, `target(T)`, `resource(R)`, `purpose(P)`, `time(T)`, `lat(D)`, `lon(D)`.
Bad input raises `error(tacit_input(Location, Message), _)`.
*/

%!  load_knowledge(+Files) is det.
%!  load_knowledge(+Files, +Options:list) is det.
%
%   Adds a file, or a list of files, to the knowledge: all of them or, after an error, none. The
%   option trust(true) lets them call anything and run without limits.

load_knowledge(Files) :-
    load_knowledge(Files, []).

load_knowledge(Files, Options) :-
    (   is_list(Files)
    ->  maplist(file_name, Files, Names)
    ;   maplist(file_name, [Files], Names)
    ),
    option(trust(Trust), Options, false),
    must_be(boolean, Trust),
    load_files_as_data(Names, Trust, Warnings),
    maplist(print_message(warning), Warnings).

file_name(File, Name) :-
    must_be(atomic, File),
    atom_string(Name, File).

%!  add_clauses(+Clauses:list) is det.
%
%   Adds facts and rules to the knowledge, with the checks that a file gets.

add_clauses(Clauses) :-
    adopt(Clauses, added).

%!  allowed(?Subject, ?Action, ?Target, ?Resource, ?Purpose) is nondet.
%!  allowed(?Subject, ?Action, ?Target, ?Resource, ?Purpose, +Context:list) is nondet.
%
%   The policy allows this request. An argument stays unbound if any value would do. Context may
%   hold `time(T)`, `lat(D)` and `lon(D)`.

allowed(Subject, Action, Target, Resource, Purpose) :-
    allowed(Subject, Action, Target, Resource, Purpose, []).

allowed(Subject, Action, Target, Resource, Purpose, Parts) :-
    parts_request(Parts, Request),
    request_fields(Request, _, Context),
    maplist(value_name, [Subject, Action, Target, Resource, Purpose], Fields),
    allowed_fields(Fields, Context).

%!  decide(+Request, ?Effect) is semidet.
%
%   Effect is `allow` or `deny`. A rule that goes wrong denies, with a warning.

decide(Parts, Effect) :-
    parts_request(Parts, Request),
    request_verdict(Request, Verdict),
    warn_of_fault(Verdict),
    verdict_effect(Verdict, Effect).

%!  must_ask(+Request) is semidet.
%
%   No rule decides Request, and an ask rule puts it to the owner. Until then it is denied.

must_ask(Parts) :-
    parts_request(Parts, Request),
    request_verdict(Request, Verdict),
    Verdict = ask(_).

%!  why(+Request) is det.
%
%   Prints the proof of an allow, or the cause of a deny.

why(Parts) :-
    parts_request(Parts, Request),
    explanation(Request, Text),
    write(Text).

%!  record_decision(+Effect, +Request) is det.
%!  load_decisions(+File) is det.
%
%   Notes what the owner decided, for learn/2, in the workspace if one is open. The policy does not
%   change.

record_decision(Effect, Parts) :-
    parts_request(Parts, Request),
    add_decision(Effect, Request).

load_decisions(File) :-
    file_name(File, Name),
    add_decisions_from(Name).

%!  learn is det.
%!  learn(-Clauses:list) is det.
%!  learn(-Clauses:list, +Options:list) is det.
%
%   Clauses, which learn/0 prints, are what the knowledge lacks to explain the recorded decisions.
%   Only add_clauses/1 puts them in force. Options are complete(Boolean), representative(Boolean),
%   crowd(File), sure(Share), open(Field), leak_cost(Number), max_rules(N), timeout(Seconds),
%   strategy(Name), seed(N) and jobs(N).

learn :-
    learned([estimate(true)], _, Text, Warnings),
    maplist(print_message(warning), Warnings),
    write(Text).

learn(Clauses) :-
    learn(Clauses, []).

learn(Clauses, Options) :-
    learned(Options, Found, _, Warnings),
    maplist(print_message(warning), Warnings),
    Clauses = Found.

%!  list_policy is det.
%!  list_policy(+Form:oneof([prolog, english])) is det.
%
%   Prints the rules in force and their cuboids.

list_policy :-
    list_policy(prolog).

list_policy(Form) :-
    must_be(oneof([prolog, english]), Form),
    print_policy(Form).

%!  list_decisions is det.
%
%   Prints the recorded decisions.

list_decisions :-
    recorded_decisions(Decisions),
    forall(member(decision(Effect, Request, Location), Decisions),
           ( request_text(Request, Text),
             format("~w: ~w ~w~n", [Location, Effect, Text])
           )).
