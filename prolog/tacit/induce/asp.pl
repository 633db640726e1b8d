:- module(tacit_asp,
          [ asp_source/3,               % +File, +Trust, -Source
            asp_facts/2,                % +Source, -Atoms
            asp_rules/2,                % +Source, -Rules
            asp_possible/3,             % +Source, +More, -Atoms
            tuple_items/2               % +Tuple, -Items
          ]).
:- autoload(library(apply), [convlist/3, foldl/4, include/3, maplist/3]).
:- autoload(library(lists), [member/2]).
:- autoload(library(process), [process_create/3, process_wait/2]).
:- autoload(library(prolog_code), [comma_list/2]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/native', [file_text/2]).
:- use_module(notes, [note_file/1]).

/** <module> Answer set programs, as clingo reads them

A *source* is `asp(File, Text)`. In an atom, a tuple is a conjunction of its items, or `[]`.
*/

%!  asp_source(+File, +Trust:boolean, -Source) is det.
%
%   Unless it is trusted, File may not run a script, or include a file that could.

asp_source(File, Trust, asp(File, Text)) :-
    note_file(File),
    file_text(File, Text),
    (   Trust == false,
        member(Directive, ["#script", "#include"]),
        line_of(Text, Directive, Line)
    ->  input_error(File:Line, "~w is not allowed in a bias without --trust", [Directive])
    ;   true
    ).

line_of(Text, Part, Line) :-
    once(sub_string(Text, Before, _, _, Part)),
    sub_string(Text, 0, Before, _, Start),
    split_string(Start, "\n", "", Lines),
    length(Lines, Line).

%!  asp_facts(+Source, -Atoms:list(pair)) is det.
%
%   Atoms holds `Atom-Location` for each atom that the facts and rules derive, in the order of the
%   file. One that only a rule derives is on line 0, and comes last.

asp_facts(Source, Atoms) :-
    clingo(['--mode=gringo', '--text'], Source, "", Lines),
    Source = asp(File, Text),
    replaced([" "-"", "\t"-""], Text, Squeezed),
    findall(Place-(Atom-(File:Line)),
            ( member(Printed, Lines),
              printed_atom(Printed, Atom),
              (   once(sub_string(Squeezed, Place, _, _, Printed))
              ->  line_of(Squeezed, Printed, Line)
              ;   Place-Line = derived-0
              )
            ),
            Placed),
    keysort(Placed, Sorted),
    findall(Atom, member(_-Atom, Sorted), Atoms).

printed_atom(Printed, Atom) :-
    replaced([",)"-")", "()"-"[]"], Printed, Plain),
    catch(term_string(Atom, Plain, [double_quotes(atom)]), error(syntax_error(_), _), fail),
    ground(Atom),
    callable(Atom),
    functor(Atom, Name, _),
    sub_atom(Name, 0, 1, _, First),
    char_type(First, lower),
    Atom \== end_of_file.

replaced(Pairs, Text, Result) :-
    foldl(replace, Pairs, Text, Result).

replace(Old-New, Text, Result) :-
    atomic_list_concat(Parts, Old, Text),
    atomic_list_concat(Parts, New, Result).

%!  tuple_items(+Tuple, -Items:list) is det.

tuple_items(Tuple, Items) :-
    (   is_list(Tuple)
    ->  Items = Tuple
    ;   once(comma_list(Tuple, Items))
    ).

%!  asp_rules(+Source, -Rules:list(string)) is det.
%
%   Rules holds, roughly, the text of each statement that has a body.

asp_rules(asp(_, Text), Rules) :-
    split_string(Text, "\n", "", Lines),
    maplist(uncommented, Lines, Kept),
    atomic_list_concat(Kept, ' ', Joined),
    replaced([".."-" "], Joined, Plain),
    split_string(Plain, ".", " \t\r", Statements),
    include(has_body, Statements, Rules).

uncommented(Line, Code) :-
    split_string(Line, "%", "", [Code|_]).

has_body(Statement) :-
    sub_string(Statement, _, _, _, ":-"),
    !.

%!  asp_possible(+Source, +More:text, -Atoms:list) is det.
%
%   Atoms are those that are shown in some answer set of Source with More added.

asp_possible(Source, More, Atoms) :-
    clingo(['--verbose=0', '--quiet=1', '--opt-mode=ignore', '--enum-mode=brave', '--out-ifs=\\n'],
           Source, More, Lines),
    convlist(printed_atom, Lines, Atoms).

clingo(Flags, asp(File, Text), More, Lines) :-
    catch(process_create(path(clingo), ['--warn=none', '--time-limit=10'|Flags],
                         [stdin(pipe(In)), stdout(pipe(Out)), stderr(pipe(Out)), process(Id)]),
          error(existence_error(_, _), _),
          input_error(File:0, "reading a bias takes the program clingo, which is not installed; \c
                               Debian has it in the package gringo", [])),
    set_stream(In, encoding(utf8)),
    set_stream(Out, encoding(utf8)),
    call_cleanup(( catch(format(In, "~w~n~w", [Text, More]), error(io_error(_, _), _), true),
                   close(In, [force(true)]),
                   read_string(Out, 20_000_000, Output)
                 ),
                 ( close(Out), process_wait(Id, Status) )),
    split_string(Output, "\n", "", Lines),
    (   memberchk(Status, [exit(0), exit(10), exit(20), exit(30)])
    ->  true
    ;   member(Complaint, Lines),
        split_string(Complaint, ":", "", ["-", Digits|_]),
        number_string(Line, Digits),
        sub_string(Complaint, _, _, After, "error: ")
    ->  sub_string(Complaint, _, After, 0, Cause),
        refuse(File, Text, Line, Cause)
    ;   input_error(File:0, "clingo did not get to its end; do its rules derive too many atoms?", [])
    ).

refuse(File, Text, Line, Cause) :-
    split_string(Text, "\n", "", Lines),
    length(Lines, Count),
    Last is min(Line, Count),
    (   string_concat(Bare, " in:", Cause)
    ->  true
    ;   Bare = Cause
    ),
    (   sub_string(Cause, 0, _, _, "syntax error")
    ->  Hint = "; is a bracket, a comma or a full stop missing?"
    ;   Hint = ""
    ),
    input_error(File:Last, "clingo cannot read this: ~w~w", [Bare, Hint]).
