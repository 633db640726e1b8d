:- module(tacit_folder,
          [ use_workspace/3,            % +Folder, +OtherFiles, +Trust
            close_workspace/0,
            current_workspace/1,        % -Folder
            policy_file/1,              % -File
            knowledge_file/1,           % -File
            crowd_file/1,               % -File
            refresh/1,                  % -Warnings
            knowledge_digest/1,         % -Digest
            locked/1,                   % :Goal
            in_workspace/1,             % :Goal
            on_snapshot/1,              % :Goal
            replace_policy/4,           % +Text, +Event, +Summary, +Suggestion
            with_policy_text/2,         % +Text, :Goal
            atomically/1,               % :Goal
            stored_term/2,              % ?Term, ?Text
            editable_rule/2,            % ?Effect, -Rule
            editable_cuboid/1           % +Name
          ]).
:- autoload(library(apply), [maplist/3, maplist/4]).
:- autoload(library(lists), [append/3, member/2]).
:- use_module('../knowledge/cuboids', [cuboid_location/2]).
:- use_module('../knowledge/loader', [clear_knowledge/0, load_sources/3]).
:- use_module('../knowledge/store', [rule_in_force/4]).
:- use_module('../language/attribute_tables', [knowledge_source/3]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/native',
              [ await_writers/1, detach_workspace/0, enter_workspace/1, leave_workspace/0,
                plain_text/2, replace_policy/2, sql/3
              ]).
:- use_module('../language/reader', [file_source/2]).
:- use_module(upgrade, [upgrade_workspace/1]).

/** <module> The open workspace: its lock, its database, and its files as the knowledge
*/

:- meta_predicate locked(0), in_workspace(0), on_snapshot(0), with_policy_text(+, 0), atomically(0).
:- dynamic opened/3, loaded/2.
:- thread_local entered/0.

%!  use_workspace(+Folder, +OtherFiles:list, +Trust:boolean) is det.
%
%   From now on the knowledge is that of Folder and OtherFiles. Nothing is loaded yet.

use_workspace(Folder, OtherFiles, Trust) :-
    upgrade_workspace(Folder),
    close_workspace,
    assertz(opened(Folder, OtherFiles, Trust)).

%!  close_workspace is det.
%
%   Lets go of the workspace. The knowledge stays as it was loaded.

close_workspace :-
    retractall(opened(_, _, _)),
    retractall(loaded(_, _)).

%!  current_workspace(-Folder) is semidet.

current_workspace(Folder) :-
    opened(Folder, _, _).

open_folder(Folder) :-
    (   current_workspace(Folder)
    ->  true
    ;   input_error(nowhere, "no workspace is open", [])
    ).

%!  policy_file(-File) is det.
%!  knowledge_file(-File) is det.
%!  crowd_file(-File) is det.
%
%   File is its name in locations. A workspace need not have a crowd.

policy_file(File) :-
    workspace_file('policy.pl', File).

knowledge_file(File) :-
    workspace_file('knowledge.pl', File).

crowd_file(File) :-
    workspace_file('crowd.json', File).

workspace_file(Name, File) :-
    open_folder(Folder),
    (   Folder == '.'
    ->  File = Name
    ;   sub_atom(Folder, _, 1, 0, /)
    ->  atom_concat(Folder, Name, File)
    ;   atomic_list_concat([Folder, Name], /, File)
    ).

%!  refresh(-Warnings:list) is det.
%
%   Loads the files again, unless the knowledge is just what they say.

refresh(Warnings) :-
    open_folder(Folder),
    await_writers(Folder),
    policy_file(File),
    file_source(File, Policy),
    load_with(Policy, Warnings).

load_with(Policy, Warnings) :-
    knowledge_file(Knowledge),
    opened(_, OtherFiles, Trust),
    maplist(knowledge_source, [Knowledge|OtherFiles], Background, _),
    append(Background, [Policy], Sources),
    maplist(arg(2), Sources, Texts),
    variant_sha1(Texts, Digest),
    (   flag(tacit_knowledge_changes, Count, Count),
        loaded(Digest, Count)
    ->  Warnings = []
    ;   clear_knowledge,
        load_sources(Sources, Trust, Warnings),
        flag(tacit_knowledge_changes, Count, Count),
        retractall(loaded(_, _)),
        assertz(loaded(Digest, Count))
    ).

%!  knowledge_digest(-Digest:atom) is det.
%
%   Digest changes with any edit of the files.

knowledge_digest(Digest) :-
    loaded(Digest, _).

%!  locked(:Goal) is semidet.
%!  in_workspace(:Goal) is semidet.
%
%   Calls Goal once, while no other thread or process changes the workspace. in_workspace/1 first
%   brings the knowledge up to date.

locked(Goal) :-
    entered,
    !,
    once(Goal).
locked(Goal) :-
    open_folder(Folder),
    (   current_prolog_flag(max_integer_size, 0)    % As in a new thread of SWI-Prolog 9.2.9.
    ->  set_prolog_flag(max_integer_size, infinite)
    ;   true
    ),
    with_mutex(tacit_workspace,
               setup_call_cleanup(( enter_workspace(Folder), assertz(entered) ),
                                  once(Goal),
                                  ( retractall(entered), leave_workspace ))).

in_workspace(Goal) :-
    (   entered
    ->  once(Goal)
    ;   locked(( refresh(_), Goal ))
    ).

%!  on_snapshot(:Goal) is semidet.
%
%   As in_workspace/1, for a Goal that takes long and stores only suggestions and their components.
%   It sees a copy of the database, so other processes need not wait. If one of them forgets
%   something meanwhile, what Goal found may tell of it, so Goal is called again.

on_snapshot(Goal) :-
    (   \+ entered,
        in_workspace(detached(Goal, Erasures, Found)),
        locked(( erasures(Erasures), atomically(store_found(Found)) ))
    ->  true
    ;   in_workspace(Goal)
    ).

detached(Goal, Erasures, Suggestions-Components) :-
    erasures(Erasures),
    detach_workspace,
    sql('CREATE TEMP TABLE earlier AS SELECT id, summary, changes, basis, witnesses FROM suggestions',
        [], _),
    call(Goal),
    sql('SELECT id, summary, changes, basis, witnesses FROM suggestions EXCEPT SELECT * FROM earlier',
        [], Suggestions),
    sql('SELECT * FROM components', [], Components).

erasures(Count) :-
    sql('SELECT count(*) FROM erasures', [], [[Count]]).

store_found(Suggestions-Components) :-
    forall(member(Row, Suggestions),
           sql('INSERT INTO suggestions (id, summary, changes, basis, witnesses) VALUES (?, ?, ?, ?, ?) \c
                ON CONFLICT DO UPDATE SET (summary, changes, basis, witnesses) = (?2, ?3, ?4, ?5) \c
                WHERE rejected IS NULL', Row, _)),
    forall(member(Row, Components), sql('INSERT OR IGNORE INTO components VALUES (?, ?)', Row, _)).

%!  replace_policy(+Text:string, +Event:atom, +Summary:string, +Suggestion) is det.
%
%   Makes Text the policy and its latest version, provided that it loads. Suggestion may be `[]`.

replace_policy(Text, Event, Summary, Suggestion) :-
    with_policy_text(Text, replace_policy(Text, [Event, Summary, Suggestion, []])).

%!  with_policy_text(+Text:string, :Goal) is semidet.
%
%   Calls Goal once, with Text loaded in place of policy.pl. Afterwards the knowledge is that of the
%   files again, if they load.

with_policy_text(Text, Goal) :-
    policy_file(File),
    plain_text(Text, Plain),
    call_cleanup(once(( load_with(source(File, Plain), _), Goal )),
                 catch(refresh(_), error(tacit_input(_, _), _), true)).

%!  atomically(:Goal) is semidet.
%
%   Commits all of Goal's changes to the database, or none.

atomically(Goal) :-
    setup_call_catcher_cleanup(sql('BEGIN IMMEDIATE', [], _),
                               once(( Goal, sql('COMMIT', [], _) )),
                               Exit,
                               roll_back(Exit)).

% After some errors SQLite has rolled back already.
roll_back(exit) :- !.
roll_back(_) :-
    catch(sql('ROLLBACK', [], _), error(tacit_input(_, _), _), true).

%!  stored_term(?Term, ?Text:string) is det.
%
%   Text is Term as the database holds it.

stored_term(Term, Text) :-
    (   var(Text)
    ->  format(string(Text), "~k", [Term])
    ;   term_string(Term, Text)
    ).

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
