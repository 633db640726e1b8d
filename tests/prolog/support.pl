:- module(support,
          [ given/1,                    % +Text
            refusal/2,                  % +Text, -Message
            says/2,                     % +Text, +Part
            workspace/2,                % +Text, -Folder
            discard/1,                  % +Folder
            quietly/1                   % :Goal
          ]).
:- use_module(library(filesex)).
:- use_module(library(tacit)).

%   Text is all the knowledge, as the file kb.pl.
given(Text) :-
    clear_knowledge,
    clear_decisions,
    tacit_loader:load_sources([source('kb.pl', Text)], false, _).

refusal(Text, Message) :-
    catch(( given(Text), fail ), error(tacit_input(Location, Cause), _), true),
    format(string(Message), "~w: ~w", [Location, Cause]).

says(Text, Part) :-
    once(sub_string(Text, _, _, _, Part)).

%   Folder is a new workspace, made of Text, and is open.
workspace(Text, Folder) :-
    tmp_file_stream(File, Out, [extension(pl)]),
    write(Out, Text),
    close(Out),
    tmp_file(tacit, Folder),
    init_workspace(Folder, [File]).

discard(Folder) :-
    close_workspace,
    delete_directory_and_contents(Folder).

%   Goal's warnings are not printed.
:- meta_predicate quietly(0).

quietly(Goal) :-
    setup_call_cleanup(asserta(user:thread_message_hook(_, warning, _), Hook), once(Goal), erase(Hook)).
