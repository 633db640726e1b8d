:- module(tacit_program,
          [ program_items/3,            % +Source, +Module, -Items
            example_items/3,            % +File, +Module, -Items
            only_facts/2,               % +Items, -Facts
            example_item/3,             % +Origin, +Atom, -Item
            check_definable/1,          % @Head
            objecting/2,                % +Culprit, :Goal
            source_name/2,              % +Source, -Name
            beside/3                    % +File, +Name, -Path
          ]).
:- autoload(library(apply), [foldl/4, maplist/3]).
:- autoload(library(error), [must_be/2]).
:- autoload(library(lists), [member/2]).
:- autoload(library(occurs), [sub_term/2]).
:- use_module('../language/diagnostics', [error_text/2, input_error/3, problem/3]).
:- use_module('../language/native', [file_facts/3, text_facts/3]).
:- use_module('../language/reader', [checking/2, fold_source/5, place_location/2]).
:- use_module('../language/safety', [check_head/1]).
:- use_module(conditional, [branching/3, is_active/1]).
:- use_module(finite_domains, [use_finite_domains/1]).
:- use_module(notes, [checking_at/2, note_file/1]).

/** <module> Reading a plain Prolog program, and the files that it loads

Nothing is run or asserted. Only operators and the reading of strings take effect, in the module
that is given. An item is one of

  - `fact(Name/Arity, Fact, Origin)`, where Fact is ground, or is a blob of ground facts
  - `rule(Name/Arity, (Head :- Body), Origin)`
  - `directive(Goal, Origin)`
  - `unit(File)`: the clauses that follow belong to File, as consult/1 sees it
*/

:- meta_predicate objecting(+, 0).

%!  program_items(+Source, +Module, -Items:list) is det.
%
%   Source is a file, or `text(Name, Text)`.

program_items(Source, Module, Items) :-
    source_name(Source, Name),
    (   Name == Source
    ->  absolute_file_name(Name, Path),
        Paths = [Path]
    ;   Paths = []
    ),
    phrase(([unit(Name)], file_items(Source, reading(Module, Name, loaded(Paths)))), Items).

%!  source_name(+Source, -Name) is det.

source_name(Source, Name) :-
    (   Source = text(Name, _)
    ->  true
    ;   Name = Source
    ).

% Runs of plain facts come ready parsed, and are slipped in among the other terms by line.
file_items(Source, Reading, Items, Tail) :-
    (   Source = text(File, Whole)
    ->  text_facts(Whole, Runs, Text)
    ;   File = Source,
        note_file(File),
        file_facts(File, Runs, Text)
    ),
    arg(1, Reading, Module),
    fold_source(next_items(Reading), source(File, Text), Module, read(Runs, [], Items),
                read(Left, Branches, Last)),
    (   Branches \== []
    ->  input_error(File:0, "an :- if has no :- endif", [])
    ;   Left == ended
    ->  Last = Tail
    ;   runs_before(inf, File, Left, _, Last, Tail)
    ).

next_items(_, _, _, State, State) :-
    arg(1, State, ended),
    !.
next_items(Reading, Term, Place, read(Runs, Branches, Items), read(Left, Open, Tail)) :-
    place_location(Place, File:Line),
    (   is_active(Branches)
    ->  runs_before(Line, File, Runs, Later, Items, Rest)
    ;   runs_before(Line, File, Runs, Later, _, []),
        Rest = Items
    ),
    (   Term == end_of_file
    ->  Left-Open-Tail = ended-Branches-Rest
    ;   subsumes_term((:- _), Term),
        arg(1, Term, Directive),
        checking(Place, branching(Directive, Branches, Open))
    ->  Left-Tail = Later-Rest
    ;   Left-Open = Later-Branches,
        (   is_active(Branches)
        ->  checking(Place, term_items(Term, Place, Reading, Rest, Tail))
        ;   Tail = Rest
        )
    ).

runs_before(Limit, File, [run(Line, Indicator, Blob)|Runs], Later) -->
    { Line < Limit },
    !,
    { Indicator = Name/Arity, functor(Head, Name, Arity) },
    { checking_at(File:Line, check_definable(Head)) },
    [fact(Indicator, Blob, File:Line)],
    runs_before(Limit, File, Runs, Later).
runs_before(_, _, Runs, Runs) -->
    [].

term_items(Term, _, _) -->
    { \+ callable(Term) },
    !,
    { check_head(Term) }.
term_items((:- Goal), Place, Reading) -->
    !,
    directive(Place, Reading, Goal).
term_items((?- Goal), Place, Reading) -->
    !,
    directive(Place, Reading, Goal).
term_items((Head --> Body), Place, Reading) -->
    !,
    { objecting(Head, dcg_translate_rule((Head --> Body), Clause)) },
    term_items(Clause, Place, Reading).
term_items((Head :- Body), Place, _) -->
    !,
    { check_definable(Head), functor(Head, Name, Arity) },
    (   { Body == true, ground(Head) }
    ->  { check_values(Head) },
        [fact(Name/Arity, Head, Place)]
    ;   [rule(Name/Arity, (Head :- Body), Place)]
    ).
term_items(Fact, Place, Reading) -->
    term_items((Fact :- true), Place, Reading).

%!  check_definable(@Head) is det.
%
%   As in SWI-Prolog, a program may have its own version of a built-in that ISO does not define.

check_definable(Head) :-
    (   Head == false                   % An integrity constraint.
    ->  true
    ;   callable(Head),
        functor(Head, Name, Arity),
        atom(Name),
        current_predicate(system:Name/Arity),
        sub_atom(Name, 0, 1, _, First),
        char_type(First, lower),
        \+ predicate_property(system:Head, iso)
    ->  true
    ;   check_head(Head)
    ).

check_values(Fact) :-
    (   sub_term(Value, Fact),
        rational(Value),
        \+ ( integer(Value), abs(Value) < 1 << 63 )
    ->  problem(Value, "this number is not a float or a 64-bit integer", "")
    ;   sub_term(Value, Fact),
        compound(Value),
        compound_name_arity(Value, [], _)
    ->  problem(Value, "this is not a term of standard Prolog", "quote it")
    ;   true
    ).

%!  objecting(+Culprit, :Goal) is nondet.
%
%   Calls Goal, and turns its error into a problem/3.

objecting(Culprit, Goal) :-
    catch(Goal, error(Formal, Context),
          ( error_text(error(Formal, Context), Text), problem(Culprit, Text, "") )).

directive(_, _, Goal) -->
    { \+ callable(Goal), Goal \== [] },
    !,
    { problem(Goal, "this is not a directive", "") }.
directive(Place, Reading, (First, Second)) -->
    !,
    directive(Place, Reading, First),
    directive(Place, Reading, Second).
directive(_, reading(Module, _, _), op(Priority, Type, Names)) -->
    !,
    { ( is_list(Names) -> All = Names ; All = [Names] ),
      objecting(Names, forall(member(Name, All),
                              ( must_be(atom, Name), op(Priority, Type, Module:Name) )))
    }.
directive(_, reading(Module, _, _), set_prolog_flag(Flag, Value)) -->
    { Flag == double_quotes },
    !,
    { objecting(Value, set_prolog_flag(Module:double_quotes, Value)) }.
directive(Place, Reading, Goal) -->
    { loads(Goal, How, Specs), ground(Specs) },
    !,
    (   { is_list(Specs) }
    ->  foldl(loaded(How, Place, Reading), Specs)
    ;   loaded(How, Place, Reading, Specs)
    ).
directive(Place, _, Goal) -->
    [directive(Goal, Place)].

loads(Specs, consult, Specs) :- is_list(Specs).
loads(consult(Specs), consult, Specs).
loads(reconsult(Specs), consult, Specs).
loads(ensure_loaded(Specs), consult, Specs).
loads(use_module(Specs), consult, Specs).
loads(use_module(Specs, _), consult, Specs).
loads(include(Specs), include, Specs).

loaded(_, Place, reading(Module, _, _), library(Path)) -->
    !,
    (   { memberchk(Path, [clpfd, clp/clpfd]) }
    ->  { use_finite_domains(Module), Name = clpfd }
    ;   { Name = Path }
    ),
    [directive(use_module(library(Name)), Place)].
loaded(How, Place, reading(Module, Unit, Loaded), Spec) -->
    { place_location(Place, From:_),
      named_file(From, Spec, File),
      absolute_file_name(File, Path),
      Loaded = loaded(Paths)
    },
    (   { memberchk(Path, Paths) }
    ->  []
    ;   { setarg(1, Loaded, [Path|Paths]) },
        (   { How == include }
        ->  file_items(File, reading(Module, Unit, Loaded))
        ;   [unit(File)],
            file_items(File, reading(Module, File, Loaded)),
            [unit(Unit)]
        )
    ).

named_file(From, Spec, File) :-
    (   spec_name(Spec, Name),
        beside(From, Name, Base),
        member(Extension, ['.pl', '']),
        atom_concat(Base, Extension, File),
        exists_file(File)
    ->  true
    ;   problem(Spec, "there is no file ~q"-[Spec], "it is looked for beside the file that names it")
    ).

spec_name(Folder/File, Name) :-
    !,
    maplist(spec_name, [Folder, File], Names),
    atomic_list_concat(Names, /, Name).
spec_name(Name, Name) :-
    atomic(Name).

%!  beside(+File, +Name, -Path:atom) is det.
%
%   Path is what Name means in File.

beside(File, Name, Path) :-
    file_directory_name(File, Folder),
    (   ( Folder == '.' ; is_absolute_file_name(Name) )
    ->  atom_string(Path, Name)
    ;   atomic_list_concat([Folder, /, Name], Path)
    ).

%!  example_items(+File, +Module, -Items:list) is det.
%
%   Items are the facts of File, which may also load others, but has no rules.

example_items(File, Module, Facts) :-
    program_items(File, Module, Items),
    only_facts(Items, Facts).

%!  only_facts(+Items:list, -Facts:list) is det.
%
%   Facts are the `fact` items. It is an error if there are rules, or directives that matter.

only_facts(Items, Facts) :-
    foldl(only_fact, Items, Facts, []).

only_fact(fact(Indicator, Fact, Origin)) -->
    [fact(Indicator, Fact, Origin)].
only_fact(unit(_)) -->
    [].
only_fact(rule(_, (Head :- _), Place)) -->
    { checking(Place, not_an_example(Head)) }.
only_fact(directive(Goal, Place)) -->
    (   { functor(Goal, Name, _), memberchk(Name, [style_check, discontiguous, dynamic]) }
    ->  []
    ;   { checking(Place, not_an_example(Goal)) }
    ).

not_an_example(Term) :-
    problem(Term, "an example must be a fact without variables",
            "a name that starts with a capital needs single quotes").

%!  example_item(+Origin, +Atom, -Item) is det.

example_item(Origin, Atom, fact(Name/Arity, Atom, Origin)) :-
    (   callable(Atom)
    ->  functor(Atom, Name, Arity)
    ;   checking_at(Origin, not_an_example(Atom))
    ).
