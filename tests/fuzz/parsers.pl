:- module(fuzz_parsers, [main/0]).
:- use_module(library(tacit)).
:- use_module(library(tacit/commands/scenario), [scenario_summary/2]).
:- use_module(library(tacit/induce/problem), [read_problem/6]).
:- use_module(library(tacit/knowledge/store), [rule_in_force/2]).

/** <module> Fuzzing what is parsed in Prolog

    swipl -p library=prolog -g main -t halt tests/fuzz/parsers.pl SECONDS [SEED]

Each target gets mutations of the examples for SECONDS. It may refuse one as bad input, but must not
fail, hang or raise any other error. An input that does so is printed.
*/

%   target(?Target, ?Sample, ?Beside): Sample is mutated, and the files Beside it are copied.

target(knowledge, Sample, []) :-
    member(Sample, ['taxi/knowledge.pl', 'campus/knowledge.pl', 'fact/knowledge.pl', 'cluster/people.csv']).
target(edit, Sample, []) :-
    member(Sample, ['taxi/knowledge.pl', 'revision/knowledge.pl']).
target(scenario, 'revision/scenario.pl', []).
target(popper, Sample, Beside) :-
    select(Sample, ['induce/routes/bias.pl', 'induce/routes/bk.pl', 'induce/routes/exs.pl'], Beside).
target(aleph, Sample, Beside) :-
    select(Sample, [ 'induce/loans/loans.b', 'induce/loans/loans.f', 'induce/loans/loans.n',
                     'induce/loans/people.pl'
                   ], Beside).

parse(knowledge, _, File) :-
    load_knowledge(File),
    with_output_to(string(_), list_policy),
    decide([subject(alice), action(read)], _).
parse(edit, Folder, File) :-
    directory_file_path(Folder, workspace, Workspace),
    init_workspace(Workspace, [File]),
    findall(Rule, rule_in_force(_, Rule), Rules),
    (   random_select(Old, Rules, Others)
    ->  New = policy(deny, eve, _, _, _, _),
        random_member(Change-Kept, [delete(Old)-Others, replace(Old, New)-[New|Others]]),
        edit_policy([Change]),
        findall(Rule, rule_in_force(_, Rule), Now),
        same_length(Now, Kept),
        forall(member(Rule, Kept), ( member(Same, Now), Same =@= Rule ))
    ;   true
    ).
parse(scenario, _, File) :-
    scenario_summary(File, _).
parse(popper, Folder, _) :-
    problem(Folder).
parse(aleph, Folder, _) :-
    directory_file_path(Folder, 'loans.b', File),
    problem(File).

problem(Path) :-
    in_temporary_module(Module, true, read_problem(Path, [], Module, _, _, _)).

main :-
    current_prolog_flag(argv, Words),
    maplist(atom_number, Words, [Seconds|Rest]),
    append(Rest, [1], [Seed|_]),
    set_random(seed(Seed)),
    asserta(user:message_hook(tacit_input(_, _), warning, _)),
    forall(distinct(Target, target(Target, _, _)), fuzz(Target, Seconds)),
    \+ nb_current(faulty, _).

fuzz(Target, Seconds) :-
    findall(Sample-Beside, target(Target, Sample, Beside), Samples),
    End is cputime + Seconds,
    between(1, inf, Count),
    random_member(Sample-Beside, Samples),
    tmp_file(fuzz, Folder),
    setup_call_cleanup(make_directory(Folder),
                       try(Target, Folder, Sample, Beside),
                       ( close_workspace, clear_knowledge, delete_directory_and_contents(Folder) )),
    cputime > End,
    !,
    format("~w: ~D inputs~n", [Target, Count]).

try(Target, Folder, Sample, Beside) :-
    forall(member(Other, Beside), ( example(Other, Unchanged), save(Folder, Other, Unchanged, _) )),
    example(Sample, Clean),
    random_between(1, 3, Times),
    numlist(1, Times, Rounds),
    foldl([_, Before, After]>>mutated(Before, After), Rounds, Clean, Text),
    save(Folder, Sample, Text, File),
    (   catch(call_with_time_limit(10, parse(Target, Folder, File)), Error, true)
    ->  true
    ;   Error = failed
    ),
    (   Error = error(tacit_input(_, _), _)     % Or there was none.
    ->  true
    ;   nb_setval(faulty, true),
        format("== ~w, ~w: ~W~n~w~n", [Target, Sample, Error, [quoted(true), max_depth(8)], Text])
    ).

example(Name, Text) :-
    directory_file_path(examples, Name, File),
    read_file_to_string(File, Text, [encoding(utf8)]).

save(Folder, Name, Text, File) :-
    file_base_name(Name, Base),
    directory_file_path(Folder, Base, File),
    setup_call_cleanup(open(File, write, Out, [encoding(utf8)]), write(Out, Text), close(Out)).

% Most mutations swap a whole word, or add a line, so that the text still parses.
mutated(Text, Mutant) :-
    random_member(Separators-Kind, ["(,) "-term, "(,) "-term, "(,) "-term, "\n"-line, "abe(),. \n"-mark]),
    split_string(Text, Separators, "", Pieces),
    length(Pieces, Count),
    random_between(1, Count, Position),
    Skipped is Position - 1,
    length(Earlier, Skipped),
    append(Earlier, [Old|_], Pieces),
    foldl([Piece, Sum0, Sum]>>( string_length(Piece, Size), Sum is Sum0 + Size + 1 ), Earlier, 0, Start),
    string_length(Old, Length),
    sub_string(Text, 0, Start, _, Before),
    sub_string(Text, Start, Length, Left, _),
    sub_string(Text, _, Left, 0, After),
    findall(Fragment, fragment(Kind, Old, Fragment), Fragments),
    random_member(Other, Pieces),
    random_member(New, [Other|Fragments]),
    atomics_to_string([Before, New, After], Mutant).

fragment(term, _, Term) :-
    member(Term, [ "_", "X", "[]", "[a|T]", "[X,1]", "{}", "{a}", "0", "-1", "1.5", "007", "1e400",
                   "99999999999999999999", "1r3", "inf", "*", "!", "\"s\"", "`a`", "''", "'Zoë'", "a:b",
                   "f()", "f(X)", "_{a:1}", "+_", "-a", "#X", "\\+X", "(a,)", "(a;b)", "(a:-b)", "X^Y",
                   "'$VAR'(1)", "25:61", "a/1", "_/_", "end_of_file", "policy", "is_a", "cuboid"
                 ]).
fragment(line, Old, Line) :-
    member(New, [ "X.", "1.", ":- X.", ":- dynamic X.", ":- [_].", ":- set(_, _).", ":- op(1, xfx, a).",
                  ":- modeb(_, _).", ":- modeh(1, a).", ":- determination(_, _).", "X :- a.", "a :- X.",
                  "a --> b.", "type(reaches,(a,)).", "direction(reaches,(in,out)).", "max_body(a).",
                  "body_pred(P,A) :- head_pred(P,A).", "#const n=1.", "pos(_).", "neg(1).", "%* a *%",
                  "/* a. */", "policy(allow, X, _, _, _, _) :- ( X = a -> true ; /* . */ fail ). % b"
                ]),
    atomics_to_string([Old, "\n", New], Line).
fragment(mark, _, Mark) :-
    member(Mark, ["", "'", "\"", "%", "/*", "(", ")", ".", ":-", "\\", "0'", "|", "\r\n", "\u00A0"]).
