:- module(tacit_review_uploads,
          [ receive/3,                  % +Name, +Upload, -Result
            discard_uploads/0
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(filesex), [chmod/2, delete_directory_and_contents/1, directory_file_path/3]).
:- autoload(library(lists), [member/2]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/native', [record_file/3]).
:- use_module('../workspace/folder', [current_workspace/1, in_workspace/1]).
:- use_module(contacts, [file_contacts/3]).
:- use_module(server, [random_token/1]).
:- use_module(views, [recorded_view/1]).

/** <module> Files that the owner drops on the page

Each is kept in the workspace's own folder while it is read, and then deleted.
*/

:- meta_predicate with_upload(+, -, 0).

%!  receive(+Name, +Upload, -Result:dict) is semidet.
%
%   Name is a member of `Uploads` in `src/page/views.d.ts`. Upload is `upload(FileName, In, Bytes)`.

receive(records, Upload, _{decisions: Decisions, fixes: Fixes, warnings: Texts}) :-
    with_upload(Upload, File,
                in_workspace(( recorded_view(Before), record_file(File, [], Warnings), recorded_view(After) ))),
    Decisions is After.decisions - Before.decisions,
    Fixes is After.fixes - Before.fixes,
    maplist(warning_text(File), Warnings, Texts).
receive(contacts, Upload, _{contacts: Views, warnings: Texts}) :-
    with_upload(Upload, File, file_contacts(File, Contacts, Warnings)),
    findall(_{name: Name, circles: Circles}, member(Name-Circles, Contacts), Views),
    maplist(warning_text(File), Warnings, Texts).

%!  discard_uploads is det.
%
%   Deletes what a server that was killed left behind, since `forget` would not reach it.

discard_uploads :-
    current_workspace(Workspace),
    directory_files(Workspace, Names),
    forall(( member(Name, Names), atom_concat('.upload-', _, Name) ),
           ( directory_file_path(Workspace, Name, Folder), delete_directory_and_contents(Folder) )).

with_upload(upload(Given, In, Bytes), File, Goal) :-
    file_base_name(Given, Name),
    (   ( memberchk(Name, ['', '.', '..', /]) ; sub_atom(Name, _, _, _, '\0\') )
    ->  input_error(nowhere, "the file needs a name", [])
    ;   true
    ),
    current_workspace(Workspace),
    random_token(Token),
    atom_concat('.upload-', Token, Hidden),
    directory_file_path(Workspace, Hidden, Folder),
    directory_file_path(Folder, Name, File),
    setup_call_cleanup(( make_directory(Folder), chmod(Folder, 0o700) ),
                       catch(( save(In, Bytes, File), once(Goal) ),
                             error(tacit_input(Location, Cause), _),
                             ( warning_text(File, tacit_input(Location, Cause), Text),
                               input_error(nowhere, "~w", [Text])
                             )),
                       delete_directory_and_contents(Folder)).

save(In, Bytes, File) :-
    setup_call_cleanup(open(File, write, Out, [type(binary)]), copy_stream_data(In, Out, Bytes), close(Out)),
    (   size_file(File, Bytes)
    ->  true
    ;   input_error(File, "only part of it arrived", [])
    ).

warning_text(File, tacit_input(Location, Cause), Text) :-
    (   Location == nowhere
    ->  Whole = Cause
    ;   format(string(Whole), "~w: ~w", [Location, Cause])
    ),
    file_directory_name(File, Folder),      % The owner knows the file only by its name.
    atom_concat(Folder, /, Prefix),
    atomic_list_concat(Parts, Prefix, Whole),
    atomics_to_string(Parts, Text).
