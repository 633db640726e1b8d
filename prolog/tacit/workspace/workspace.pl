:- module(tacit_workspace,
          [ init_workspace/2,           % +Folder, +Files
            open_workspace/1,           % +Folder
            forget/1,                   % +Conditions
            suggest/0,
            suggestions/2,              % -Suggestions, +Options
            accept/1,                   % +Id
            reject/1,                   % +Id
            reconsider/1,               % +Id
            undo/0,
            restore/1,                  % +Version
            edit_policy/1,              % +Changes
            history/0,
            history/1,                  % -Events
            ask/0,
            ask/1,                      % +Options
            questions/2,                % -Questions, +Options
            skip_question/1,            % +Request
            places/1,                   % -Places
            rename_place/2,             % +Old, +New
            suggestion_changes/2,       % +Id, -Changes
            forgotten/3                 % +Conditions, -Decisions, -Fixes
          ]).
:- autoload(library(apply), [maplist/2, maplist/3]).
:- autoload(library(error), [domain_error/2, must_be/2]).
:- autoload(library(lists), [append/3, member/2]).
:- autoload(library(option), [option/3]).
:- use_module('../english/suggestions', [print_events/1, print_suggestions/1]).
:- use_module('../knowledge/changes', [change_clause/3, supposing/2, with_cuboid_names/2]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/native', [mixture_strategies/1, remove_file/3]).
:- use_module('../language/requests',
              [field_names/1, parts_request/2, request_field/3, request_time/2]).
:- use_module(answers, [note_skipped/1]).
:- use_module(consent,
              [ accept_suggestion/2, events/1, make_changes/1, reject_suggestion/2, reopen_suggestion/2,
                restore_version/2, undo_change/1
              ]).
:- use_module(folder, [in_workspace/1, locked/1, on_snapshot/1, refresh/1, use_workspace/3]).
:- use_module(interview, [interview/1, review_answers/1]).
:- use_module(places, [owner_places/1, renaming_changes/3]).
:- use_module(questions, [best_questions/2, past_questions/2]).
:- use_module(records, [assumed_zone/1, create_workspace/4, forget_records/3]).
:- use_module(stored_suggestions, [stored_suggestion/4]).
:- use_module(suggest, [best_suggestions/2]).
:- use_module(traffic, [waiting_questions/1]).

/** <module> The owner's loop: record, suggest, accept

    ?- init_workspace(charles, ['examples/taxi/knowledge.pl']),
       load_decisions('examples/taxi/decisions.csv'),
       suggestions([First|_], []),
       accept(First.id).

While a workspace is open its files are the knowledge, and each predicate here loads them again if
they have been edited. Any thread may call them. docs/workspace.md describes the dicts.
*/

%!  init_workspace(+Folder, +Files:list) is det.
%!  open_workspace(+Folder) is det.
%
%   Opens a workspace in place of the knowledge. init_workspace/2 first makes it, from Files.

init_workspace(Folder, Files) :-
    must_be(atomic, Folder),
    must_be(list(atom), Files),
    create_workspace(Folder, Files, [], false),
    open_workspace(Folder).

open_workspace(Folder) :-
    must_be(atomic, Folder),
    atom_string(Name, Folder),
    use_workspace(Name, [], false),
    refresh(Warnings),
    maplist(print_message(warning), Warnings).

%!  forget(+Conditions:list) is det.
%!  forgotten(+Conditions:list, -Decisions:integer, -Fixes:integer) is det.
%
%   Erases the records that meet all of subject(Name), from(Time) and to(Time). A date alone stands
%   for its whole day. The condition file(Name) stands alone, and takes back what came from that file.

forget(Conditions) :-
    forgotten(Conditions, _, _).

forgotten(Conditions, Decisions, Fixes) :-
    check_options(Conditions, [subject(atomic), from(atomic), to(atomic), file(atomic)]),
    (   Conditions = [file(File)]
    ->  forget_file(File, Decisions, Fixes)
    ;   memberchk(file(_), Conditions)
    ->  input_error(nowhere, "a file is forgotten whole, with no subject or period", [])
    ;   forget_matching(Conditions, Decisions, Fixes)
    ).

forget_file(File, Decisions, Fixes) :-
    file_base_name(File, Name),
    locked(remove_file(Name, Decisions, Fixes)),
    (   Decisions + Fixes =:= 0
    ->  input_error(nowhere, "nothing is recorded from a file called ~w", [Name])
    ;   true
    ).

forget_matching(Conditions, Decisions, Fixes) :-
    in_workspace(( catch(assumed_zone(Zone), error(tacit_input(_, _), _), Zone = []),
                   supposing(Zone, maplist(condition_value(Conditions), [subject, from, to],
                                           [Subject, From, To])),
                   check_conditions(Subject, From, To),
                   forget_records(forget(Subject, From, To), Decisions, Fixes)
                 )).

condition_value(Conditions, Name, Value) :-
    Condition =.. [Name, Given],
    (   \+ memberchk(Condition, Conditions)
    ->  Value = []
    ;   memberchk(Condition, Conditions),
        stated_value(Name, Given, Value)
    ).

stated_value(_, Given, _) :-
    normalize_space(string(""), Given),
    input_error(nowhere, "what is to be forgotten is blank", []).
stated_value(subject, Given, Text) :-
    !,
    parts_request([subject(Given)], Request),
    request_field(Request, subject, Name),
    atom_string(Name, Text).
stated_value(End, Given, Seconds) :-
    (   atom_length(Given, 10)
    ->  memberchk(End-Clock-Extra, [from-'T00:00:00'-0, to-'T23:59:59'-1])
    ;   Clock-Extra = ''-0
    ),
    atom_concat(Given, Clock, Text),
    parts_request([time(Text)], Request),
    request_time(Request, Time),
    Seconds is Time + Extra.

check_conditions([], [], []) :-
    input_error(nowhere, "name a subject or a period to forget", []).
check_conditions(_, From, To) :-
    (   number(From), number(To), To =< From
    ->  input_error(nowhere, "this period ends before it starts", [])
    ;   true
    ).

check_options(Options, Types) :-
    must_be(list, Options),
    forall(member(Option, Options),
           (   must_be(compound, Option),
               Option =.. [Name, Value],
               Declared =.. [Name, Type],
               memberchk(Declared, Types)
           ->  must_be(Type, Value)
           ;   domain_error(workspace_option, Option)
           )).

%!  suggest is det.
%!  suggestions(-Suggestions:list(dict), +Options:list) is det.
%
%   Single edits of the policy, the best first. Options are limit(N), strategy(Name), and as for
%   learn/2, open(Field), representative(Boolean) and sure(Share).

suggest :-
    suggestions(Suggestions, []),
    print_suggestions(Suggestions).

suggestions(Suggestions, Options) :-
    field_names(Fields),
    mixture_strategies([_Unrestricted|Strategies]),
    check_options(Options, [ limit(positive_integer), open(oneof([name|Fields])), representative(boolean),
                             sure(between(0.5, 0.9999)), strategy(oneof(Strategies)), within(atomic)
                           ]),
    on_snapshot(best_suggestions(Options, Found)),
    Suggestions = Found.

%!  suggestion_changes(+Id, -Changes:list) is det.
%
%   Changes are what accepting the suggestion would make.

suggestion_changes(Id, Changes) :-
    must_be(atomic, Id),
    in_workspace(( stored_suggestion(Id, _, Offered, _), with_cuboid_names(Offered, Changes) )).

%!  accept(+Id) is det.
%!  reject(+Id) is det.
%!  reconsider(+Id) is det.
%
%   Makes the changes of a suggestion; or turns it down, and its like; or takes that back.

accept(Id) :-
    must_be(atomic, Id),
    accept_suggestion(Id, _).

reject(Id) :-
    must_be(atomic, Id),
    reject_suggestion(Id, _).

reconsider(Id) :-
    must_be(atomic, Id),
    reopen_suggestion(Id, _).

%!  undo is det.
%!  restore(+Version:integer) is det.
%
%   Gives the policy the text that it had before its last change, or in Version.

undo :-
    undo_change(_),
    in_workspace(true).

restore(Version) :-
    must_be(positive_integer, Version),
    restore_version(Version, _),
    in_workspace(true).

%!  edit_policy(+Changes:list) is det.
%
%   Makes the owner's own changes, each `add(Clause)`, `delete(Clause)` or `replace(Old, New)`, as
%   one version. The result must load.

edit_policy(Changes) :-
    check_changes(Changes),
    (   Changes == []
    ->  true
    ;   make_changes(Changes)
    ).

check_changes(Changes) :-
    must_be(list, Changes),
    forall(member(Change, Changes),
           (   nonvar(Change),
               change_clause(Change, _, _)
           ->  forall(change_clause(Change, _, Clause), must_be(callable, Clause))
           ;   domain_error(policy_change, Change)
           )).

%!  history is det.
%!  history(-Events:list(dict)) is det.
%
%   The versions of the policy and the rejections, oldest first.

history :-
    events(Events),
    print_events(Events).

history(Events) :-
    events(Events).

%!  questions(-Questions:list(dict), +Options:list) is det.
%!  ask is det.
%!  ask(+Options:list) is det.
%
%   The requests that are waiting in a server, and then those whose answers would teach the most.
%   ask/1 poses them at the terminal. Options are limit(N), and again(true) for the questions last
%   answered instead.

questions(Questions, Options) :-
    question_options(Options, Limit, Again),
    (   Again == true
    ->  in_workspace(past_questions(Limit, Found))
    ;   in_workspace(open_questions(Limit, Found))
    ),
    Questions = Found.

open_questions(Limit, Questions) :-
    waiting_questions(Waiting),
    length(Waiting, Count),
    (   Count >= Limit
    ->  length(Questions, Limit),
        append(Questions, _, Waiting)
    ;   Room is Limit - Count,
        best_questions(Room, Best),
        append(Waiting, Best, Questions)
    ).

ask :-
    ask([]).

ask(Options) :-
    question_options(Options, Limit, Again),
    (   Again == true
    ->  review_answers(Limit)
    ;   interview(Limit)
    ).

question_options(Options, Limit, Again) :-
    check_options(Options, [limit(positive_integer), again(boolean)]),
    option(limit(Limit), Options, 5),
    option(again(Again), Options, false).

%!  skip_question(+Request) is det.
%
%   Neither this question nor one that would be worded alike is asked again.

skip_question(Parts) :-
    in_workspace(( parts_request(Parts, Request), note_skipped(Request) )).

%!  places(-Places:list(dict)) is det.
%!  rename_place(+Old, +New) is det.
%
%   The places where the owner spends most time. Renaming one puts it in the policy, as a version.

places(Places) :-
    in_workspace(owner_places(Found)),
    Places = Found.

rename_place(Old, New) :-
    maplist(must_be(atomic), [Old, New]),
    normalize_space(atom(Name), New),
    in_workspace(( renaming_changes(Old, Name, Changes), make_changes(Changes) )).
