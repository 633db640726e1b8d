:- module(count_proved, []).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(main), [main/0]).
:- use_module(library(readutil), [read_file_to_terms/3]).

/** <module> Test a theory without tacit

    swipl count_proved.pl -- BACKGROUND THEORY EXAMPLES...

prints, for each file of examples, how many the theory proves and how many there are.
*/

:- initialization(main, main).
:- op(500, fy, user:(#)).

main([Background, Theory|Files]) :-
    forall(member(Declaration, [modeh(_, _), modeb(_, _), determination(_, _), set(_, _)]),
           assertz(user:Declaration)),
    style_check([-singleton, -discontiguous]),
    load_files(user:Background, [encoding(iso_latin_1)]),
    load_files(user:Theory, []),
    forall(member(File, Files), report(File)).

report(File) :-
    read_file_to_terms(File, Examples, []),
    aggregate_all(count, ( member(Example, Examples), is_proved(Example) ), Proved),
    length(Examples, Count),
    format("~d ~d~n", [Proved, Count]).

is_proved(Example) :-
    catch(call_with_inference_limit(once(user:Example), 5_000_000, Outcome), error(_, _), fail),
    Outcome \== inference_limit_exceeded.
