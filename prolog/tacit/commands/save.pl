:- module(tacit_save, []).
:- autoload(library(lists), [member/2]).
:- autoload(library(qsave), [qsave_program/2]).
:- autoload(library(zip),
            [zip_close/1, zip_close/2, zip_open/4, zipper_members/2, zipper_open_current/3]).

/** <module> Precompiling the library

The build runs this, and links the saved state into the executable, which then starts without
reading any Prolog source. `tacit induce` has a state of its own, which is quicker to load.
*/

:- public main/0.

main :-
    current_prolog_flag(argv, [Part, File]),
    create_prolog_flag(tacit_saving_state, true, []),
    forall(saved_library(Part, Library), use_module(library(Library), [])),
    load_part(Part),
    atom_concat(File, '.deflated', Deflated),
    qsave_program(Deflated, [ autoload(false), class(development), init_file(none), goal(true),
                              toplevel(prolog)
                            ]),
    inflate(Deflated, File),
    delete_file(Deflated).

load_part(library) :-
    load_source('../../tacit.pl'),
    tacit_help:read_help.
load_part(induction) :-
    load_source('../induce/induce.pl').

load_source(Path) :-
    module_property(tacit_save, file(Here)),
    absolute_file_name(Path, File, [relative_to(Here)]),
    load_files(user:File, [imports([]), optimise(true)]).

% So that the program need not do it each time that it starts.
inflate(From, To) :-
    zip_open(From, read, Source, []),
    zip_open(To, write, Target, []),
    zipper_members(Source, Names),
    forall(member(Name, Names),
           ( zipper_goto(Source, file(Name)),
             zipper_open_current(Source, In, [type(binary), release(true)]),
             zipper_open_new_file_in_zip(Target, Name, Out, [method(store)]),
             set_stream(Out, type(binary)),
             copy_stream_data(In, Out),
             close(In),
             close(Out)
           )),
    zip_close(Source),
    zip_close(Target, [comment('SWI-Prolog saved state')]).

%   A library that is left out is compiled from its source by each run that calls it.

saved_library(_, Library) :-
    member(Library, [apply, error, lists, occurs, option, ordsets, pairs, solution_sequences]).
saved_library(library, Library) :-
    member(Library, [aggregate, assoc, http/json, memfile, nb_set, terms]).
saved_library(induction, Library) :-
    member(Library, [process, prolog_code]).
