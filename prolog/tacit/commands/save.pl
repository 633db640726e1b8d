:- module(tacit_save, []).
:- autoload(library(qsave), [qsave_program/2]).

/** <module> Precompiling the library

The build runs this, and links the saved state into the executable, which then starts without
reading any Prolog source.
*/

:- public main/0.

main :-
    current_prolog_flag(argv, [File]),
    create_prolog_flag(tacit_saving_state, true, []),
    forall(common_library(Library), use_module(library(Library), [])),
    module_property(tacit_save, file(Here)),
    absolute_file_name('../../tacit.pl', Main, [relative_to(Here)]),
    load_files(user:Main, [imports([]), optimise(true)]),
    qsave_program(File, [ autoload(false), class(development), init_file(none), goal(true),
                          toplevel(prolog)
                        ]).

common_library(apply).
common_library(error).
common_library(lists).
common_library(occurs).
common_library(option).
common_library(ordsets).
common_library(pairs).
