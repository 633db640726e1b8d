:- use_module(library(plunit)).
:- use_module(library(readutil)).
:- use_module(library(tacit/language/native), []).

:- begin_tests(layers).

%   A folder of prolog/tacit uses only itself and those before it.

folders([ language, shapes, knowledge, decide, english, learn, induce, analysis, export, workspace, web,
          household, commands
        ]).

module_file(File) :-
    expand_file_name('prolog/tacit/*/*.pl', Files),
    member(File, Files).

file_term(File, Term) :-
    module_file(File),
    read_file_to_terms(File, Terms, []),
    member(Term, Terms).

file_rank(File, Rank) :-
    file_directory_name(File, Directory),
    file_base_name(Directory, Folder),
    folders(Folders),
    nth1(Rank, Folders, Folder).

% By importing it, or by naming it in a goal.
uses(File, Used) :-
    findall(Module-Home, file_term(Home, (:- module(Module, _))), Homes),
    file_term(File, Term),
    (   Term = (:- use_module(Name, _)),
        atom(Name)
    ->  absolute_file_name(Name, Used, [relative_to(File)])
    ;   sub_term(Goal, Term),
        subsumes_term(_:_, Goal),
        Goal = Module:_,
        atom(Module),
        Module \== tacit_guards,        % Guarded bodies name it as data.
        memberchk(Module-Used, Homes)
    ).

test(every_module_is_in_a_known_folder, Strays == []) :-
    expand_file_name('prolog/tacit/*.pl', Loose),
    findall(File, ( module_file(File), \+ file_rank(File, _) ), Strays, Loose).

test(a_folder_uses_only_those_before_it, Upwards == []) :-
    findall(File-Used, uses(File, Used), Uses),
    assertion(Uses = [_|_]),
    findall(File-Used,
            ( member(File-Used, Uses), file_rank(File, Own), file_rank(Used, Other), Other > Own ),
            Upwards).

test(modules_import_by_name, Wholesale == []) :-
    findall(File-Name, ( file_term(File, (:- use_module(Name))) ; file_term(File, (:- reexport(Name))) ),
            Wholesale).

test(native_lists_just_what_cpp_defines, Listed == Defined) :-
    module_property(tacit_native, exports(Exports)),
    msort(Exports, Listed),
    setof(Name/Arity,
          Head^( current_predicate(tacit_native:Name/Arity),
                 functor(Head, Name, Arity),
                 predicate_property(tacit_native:Head, foreign),
                 predicate_property(tacit_native:Head, implementation_module(tacit_native))
               ),
          Defined).

:- end_tests(layers).
