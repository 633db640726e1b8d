:- module(tacit_review_uploads,
          [ receive/3                   % +Name, +Upload, -Result
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(error), [is_of_type/2]).
:- autoload(library(http/json), [atom_json_dict/3]).
:- autoload(library(lists), [member/2]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/native', [record_file/3]).
:- use_module('../workspace/folder', [in_workspace/1]).
:- use_module(contacts, [file_contacts/3]).
:- use_module(members, [given/3, refuse/2]).
:- use_module(views, [recorded_view/1]).

/** <module> Files that the owner drops on the page

The server keeps each in a folder of its own while it is read.
*/

:- meta_predicate with_upload(+, -, 0).

%!  receive(+Name, +Upload:dict, -Result:dict) is semidet.
%
%   Name is a member of `Uploads` in `src/page/views.d.ts`. Upload has the path of its `file`, and may
%   have `choices` of how to read it, as JSON.

receive(records, Upload, _{decisions: Decisions, fixes: Fixes, warnings: Texts}) :-
    upload_choices(Upload, Choices),
    with_upload(Upload, File,
                in_workspace(( recorded_view(Before),
                               record_file(File, Choices, Warnings),
                               recorded_view(After)
                             ))),
    Decisions is After.decisions - Before.decisions,
    Fixes is After.fixes - Before.fixes,
    maplist(warning_text(File), Warnings, Texts).
receive(contacts, Upload, _{contacts: Views, warnings: Texts}) :-
    with_upload(Upload, File, file_contacts(File, Contacts, Warnings)),
    findall(_{name: Name, circles: Circles}, member(Name-Circles, Contacts), Views),
    maplist(warning_text(File), Warnings, Texts).

upload_choices(Upload, Choices) :-
    (   \+ given(choices, Upload, _)
    ->  Choices = []
    ;   catch(atom_json_dict(Upload.choices, Rows, [value_string_as(atom)]), error(syntax_error(_), _), fail),
        is_of_type(list(list(atom)), Rows),
        maplist(choice, Rows, Choices)
    ->  true
    ;   refuse("these are not choices of how to read a file", [])
    ).

choice([Name|Arguments], Choice) :-
    length(Arguments, Arity),
    memberchk(Name/Arity, [dates/1, device/1, attribute/1, column/2, default/2, again/1]),
    Choice =.. [Name|Arguments].

with_upload(Upload, File, Goal) :-
    atom_string(File, Upload.file),
    catch(once(Goal), error(tacit_input(Location, Cause), _),
          ( warning_text(File, tacit_input(Location, Cause), Text),
            input_error(nowhere, "~w", [Text])
          )).

warning_text(File, tacit_input(Location, Cause), Text) :-
    (   Location == nowhere
    ->  Whole = Cause
    ;   format(string(Whole), "~w: ~w", [Location, Cause])
    ),
    file_directory_name(File, Folder),      % The owner knows the file only by its name.
    atom_concat(Folder, /, Prefix),
    atomic_list_concat(Parts, Prefix, Whole),
    atomics_to_string(Parts, Text).
