:- module(tacit_workspace_steps,
          [ workspace_step_kind/1,      % ?Indicator
            is_workspace_step/1,        % +Step
            workspace_step/5,           % +Step, :Find, +Shown0, -Shown, -Unmet
            without_folder/2,           % +Text, -Plain
            discard_workspace/0
          ]).
:- autoload(library(apply), [maplist/2, maplist/3]).
:- autoload(library(error), [must_be/2]).
:- autoload(library(filesex), [delete_directory_and_contents/1]).
:- autoload(library(lists), [member/2]).
:- use_module('../english/questions', [print_questions/1]).
:- use_module('../english/suggestions', [print_suggestions/1]).
:- use_module('../knowledge/changes', [change_clause/3]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/native', [file_crowd/3, policy_text/1]).
:- use_module('../language/rules', [plain_clause/2]).
:- use_module('../workspace/folder',
              [ close_workspace/0, crowd_file/1, current_workspace/1, in_workspace/1, locked/1,
                policy_file/1
              ]).
:- use_module('../workspace/workspace', [history/0, init_workspace/2, questions/2, suggestions/2]).
:- use_module(commands, [command/1]).

/** <module> The steps of a scenario that go through a workspace

The workspace is a temporary folder, which lasts as long as the script.
*/

:- meta_predicate workspace_step(+, 2, +, -, -).
:- dynamic temporary/1.

%!  workspace_step_kind(?Indicator) is nondet.
%!  is_workspace_step(+Step) is semidet.

workspace_step_kind(Kind) :-
    member(Kind, [ init/1, suggest/0, suggest/1, expect_suggested/1, reject/0, undo/0, history/0,
                   edit/2, forget/1, ask/1, crowd/1, accept_all/1
                 ]).

is_workspace_step(accept) :-
    !,
    current_workspace(_).
is_workspace_step(Step) :-
    functor(Step, Name, Arity),
    once(workspace_step_kind(Name/Arity)).

%!  workspace_step(+Step, :Find, +Shown0:list, -Shown:list, -Unmet) is det.
%
%   Find turns the name of a file into its path. Unmet is `none`, or says what was expected.

workspace_step(init(Names), Find, _, [], none) :-
    must_be(list(atom), Names),
    maplist(Find, Names, Files),
    discard_workspace,
    tmp_file(tacit, Folder),
    init_workspace(Folder, Files),
    assertz(temporary(Folder)).
workspace_step(suggest, Find, Shown0, Shown, Unmet) :-
    workspace_step(suggest([limit(1)]), Find, Shown0, Shown, Unmet).
workspace_step(suggest(Options), _, _, Shown, none) :-
    suggestions(Shown, Options),
    print_suggestions(Shown).
workspace_step(expect_suggested(Expected), _, Shown, Shown, Unmet) :-
    must_be(list, Expected),
    (   Shown = [First|_], is_dict(First)
    ->  get_dict(changes, First, Changes)
    ;   Changes = []
    ),
    (   maplist(matches, Expected, Changes)
    ->  Unmet = none
    ;   format(string(Unmet), "the suggestion ~W", [Expected, [quoted(true), spacing(next_argument)]])
    ).
workspace_step(accept, _, Shown, Others, none) :-
    answer(accept, Shown, Others).
workspace_step(accept_all(Options), Find, _, Shown, Unmet) :-
    must_be(list, Options),
    (   suggestions([First|_], [limit(1)|Options])
    ->  answer(accept, [First], _),
        workspace_step(accept_all(Options), Find, [], Shown, Unmet)
    ;   Shown-Unmet = []-none
    ).
workspace_step(crowd(Name), Find, Shown, Shown, none) :-
    call(Find, Name, Decisions),
    crowd_file(File),
    in_workspace(file_crowd(Decisions, Crowd, Profiles)),
    write_text(File, Crowd),
    write(Profiles).
workspace_step(reject, _, Shown, Others, none) :-
    answer(reject, Shown, Others).
workspace_step(undo, _, Shown, Shown, none) :-
    command(undo),
    in_workspace(true).
workspace_step(history, _, Shown, Shown, none) :-
    history.
workspace_step(forget(Conditions), _, Shown, Shown, none) :-
    command(forget(Conditions)).
workspace_step(ask(Limit), _, Shown, Shown, none) :-
    questions(Questions, [limit(Limit)]),
    print_questions(Questions).
workspace_step(edit(Old, New), _, Shown, Shown, none) :-
    maplist(must_be(atomic), [Old, New]),
    locked(policy_text(Text)),
    (   Old == ''
    ->  atomic_list_concat([Text, '\n', New, '\n'], Edited)
    ;   atomic_list_concat([Before, After], Old, Text)
    ->  atomic_list_concat([Before, New, After], Edited)
    ;   input_error(nowhere, "the policy must hold \"~w\" just once", [Old])
    ),
    policy_file(File),
    write_text(File, Edited),
    in_workspace(true),
    format("edited    ~w~n", [New]).

write_text(File, Text) :-
    setup_call_cleanup(open(File, write, Out, [encoding(utf8)]), write(Out, Text), close(Out)).

answer(Verb, Shown, Others) :-
    (   Shown = [First|Others], is_dict(First)
    ->  get_dict(id, First, Id),
        Command =.. [Verb, Id],
        command(Command)
    ;   input_error(nowhere, "there is no suggestion to ~w", [Verb])
    ).

% Rules must be alike but for their variables. In a cuboid, `_` stands for anything.
matches(Expected, Change) :-
    nonvar(Expected),
    functor(Expected, Name, Arity),
    functor(Change, Name, Arity),
    forall(change_clause(Expected, Side, Pattern),
           ( change_clause(Change, Side, Clause), matches_clause(Pattern, Clause) )).

matches_clause(Pattern, Clause) :-
    (   Clause = cuboid(_, _, _)
    ->  subsumes_term(Pattern, Clause)
    ;   plain_clause(Pattern, Plain),
        copy_term(Plain, Own),
        Own =@= Clause
    ).

%!  without_folder(+Text, -Plain) is det.
%
%   Plain names the workspace's files as one would from inside it.

without_folder(Text, Plain) :-
    (   temporary(Folder)
    ->  atom_concat(Folder, /, Prefix),
        atomic_list_concat(Parts, Prefix, Text),
        atomics_to_string(Parts, Plain)
    ;   Plain = Text
    ).

%!  discard_workspace is det.

discard_workspace :-
    forall(retract(temporary(Folder)), ( close_workspace, delete_directory_and_contents(Folder) )).
