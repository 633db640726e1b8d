:- module(tacit_help,
          [ help/1,                     % +Topic
            apropos/1,                  % +Words
            read_help/0
          ]).
:- autoload(library(apply), [partition/4]).
:- autoload(library(lists), [member/2]).
:- autoload(library(solution_sequences), [distinct/2]).

/** <module> Help on the library

SWI-Prolog's own help needs a predicate's source file, and its search covers only its manual. These
show the comments of library(tacit), which the program carries with it, and pass the rest on.
*/

%   entry(?Indicator, ?Modes, ?Lines)

:- dynamic entry/3.

%!  help(+Topic) is det.
%
%   Shows what is written about a predicate, given as `Name` or `Name/Arity`. `help(tacit)` lists the
%   library.

help(Topic) :-
    read_help,
    (   Topic == tacit
    ->  list_entries([])
    ;   ( atom(Topic) -> Indicator = Topic/_ ; Indicator = Topic ),
        nonvar(Indicator),
        \+ \+ entry(Indicator, _, _)
    ->  forall(distinct(Modes, entry(Indicator, Modes, Lines)),
               ( forall(member(Mode, Modes), format("~w~n", [Mode])),
                 forall(member(Line, Lines), writeln(Line)),
                 nl
               ))
    ;   system_help(help(Topic))
    ).

%!  apropos(+Words) is det.
%
%   Lists the predicates whose names or descriptions have all of Words, an atom or a string.

apropos(Text) :-
    read_help,
    (   atomic(Text),
        split_string(Text, " ", " ", Words),
        \+ \+ matching(Words, _, _)
    ->  list_entries(Words),
        (   absolute_file_name(swi('doc/Manual'), _, [file_type(directory), file_errors(fail)])
        ->  system_help(apropos(Text))
        ;   true
        )
    ;   system_help(apropos(Text))
    ).

system_help(Goal) :-
    use_module(library(help), []),
    call(prolog_help:Goal).

list_entries(Words) :-
    findall(Indicator-Lines, matching(Words, Indicator, Lines), Found),
    keysort(Found, Sorted),
    forall(member(Indicator-Lines, Sorted),
           ( atomic_list_concat(Lines, ' ', Joined),
             normalize_space(atom(Description), Joined),
             atomic_list_concat([Sentence|_], '. ', Description),
             split_string(Sentence, "", ".", [Summary]),
             format("~q~t~22| ~w.~n", [Indicator, Summary])
           )).

matching(Words, Name/Arity, Lines) :-
    entry(Name/Arity, _, Lines),
    atomic_list_concat([Name|Lines], ' ', Text),
    forall(member(Word, Words), sub_atom_icasechk(Text, _, Word)).

%!  read_help is det.
%
%   Reads the comments on the library's predicates from its sources, unless that has been done.

read_help :-
    entry(_, _, _),
    !.
read_help :-
    module_property(tacit, exports(Exports)),
    findall(File,
            ( member(Name/Arity, Exports),
              functor(Head, Name, Arity),
              predicate_property(tacit:Head, implementation_module(Module)),
              module_property(Module, file(File))
            ),
            Named),
    sort(Named, Files),
    forall(( member(File, Files),
             comment(File, Modes, Lines),
             member(Mode, Modes),
             mode_indicator(Mode, Indicator),
             memberchk(Indicator, Exports)
           ),
           assertz(entry(Indicator, Modes, Lines))).

% A comment starts with its mode lines, and an empty line follows it.
comment(File, Modes, Lines) :-
    setup_call_cleanup(open(File, read, In, [encoding(utf8)]), read_string(In, _, Text), close(In)),
    atomic_list_concat(Paragraphs, '\n\n', Text),
    member(Paragraph, Paragraphs),
    sub_atom(Paragraph, 0, _, _, '%!'),
    split_string(Paragraph, "\n", "", All),
    partition(is_mode_line, All, Marked, Rest),
    findall(Mode, ( member(Line, Marked), split_string(Line, "", "%! ", [Mode]) ), Modes),
    findall(Plain, ( member(Line, Rest), string_concat("%", Plain, Line) ), Lines).

is_mode_line(Line) :-
    string_concat("%!", _, Line).

mode_indicator(Mode, Name/Arity) :-
    split_string(Mode, "+-?@:", "", Parts),
    atomic_list_concat(Parts, a, Unmarked),     % Each argument becomes a plain term.
    term_string(Head is _, Unmarked),
    functor(Head, Name, Arity).
