:- module(tacit_native, []).

/** <module> The predicates that are written in C++

The `tacit` executable registers them in this module before Prolog starts. Stock `swipl` gets them
from `tacit.so`, on the `foreign` search path or in the build folder beside these sources. Callers
name the module, as in `tacit_native:file_text(File, Text)`. `src/bridge` documents each.
*/

load_native :-
    (   current_predicate(file_text/2)
    ;   current_prolog_flag(tacit_saving_state, true)
    ),
    !.
load_native :-
    (   absolute_file_name(foreign(tacit), Library,
                           [file_type(executable), access(read), file_errors(fail)])
    ->  true
    ;   prolog_load_context(directory, Here),
        absolute_file_name('../../build/tacit', Library,
                           [relative_to(Here), file_type(executable), access(read)])
    ),
    use_foreign_library(Library, install_tacit).

:- load_native.
