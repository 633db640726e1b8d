:- module(tacit_problem,
          [ read_problem/6,             % +Source, +Options, +Module, -Problem, -Positives, -Negatives
            clause_cost/3               % :Goal, +Clause, -Cost
          ]).
:- autoload(library(apply), [exclude/3, partition/4]).
:- autoload(library(lists), [append/3, member/2]).
:- autoload(library(option), [option/2]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/native', [unpack/2]).
:- use_module(aleph, [added_aleph_settings/3, aleph_problem/6]).
:- use_module(bias, [biased/1]).
:- use_module(constraints, [constrained/1]).
:- use_module(notes, [note_weight/4, taking_notes/2, warn/3]).
:- use_module(popper, [added_popper_settings/2, popper_problem/6]).
:- use_module(program, [source_name/2]).

/** <module> An ILP problem, from either kind of files, or from terms

A target is `target(HeadMode, BodyModes)`, and a mode is `mode(Recall, Declaration, Location)`.
Settings are named as the members of `ilp::Settings` are.
*/

:- meta_predicate clause_cost(2, +, -).

%!  read_problem(+Source, +Options, +Module, -Problem, -Positives:list, -Negatives:list) is det.
%
%   Loads the background into Module. Problem is `problem(Targets, Settings, Constraints, Notes)`,
%   where Constraints is `constrained` by Aleph's, `biased` by Popper's, or `free`. The examples are
%   ground atoms and blobs of them.
%
%   Source is a path, or `terms(Examples, Background)`, which are texts. Options are those of
%   induce/3, with its declarations gathered in `bias(List)` and its lists of terms made into texts.
%   With `held_out(true)` the examples are those of the option `test`.

read_problem(Source, Given, Module, problem(Targets, Settings, Constraints, Notes),
             Positives, Negatives) :-
    (   option(held_out(true), Given)
    ->  testing_options(Given, Options)
    ;   Options = Given
    ),
    taking_notes(( source_problem(Source, Options, Module, Targets, Settings, Good-Bad),
                   target_examples(Targets, Good, Positives),
                   target_examples(Targets, Bad, Negatives),
                   forall(option(weight(Goal), Options),
                          ( weigh(Goal, pos, Positives), weigh(Goal, neg, Negatives) ))
                 ),
                 Notes),
    (   option(held_out(true), Options)
    ->  option(test(Test), Given),
        source_name(Test, File),
        (   Positives-Negatives == []-[]
        ->  input_error(File:0, "it has no examples of the problem's targets", [])
        ;   Constraints = free
        )
    ;   Positives == [],
        \+ option(theory(_), Options)
    ->  ( atomic(Source) -> Location = Source:0 ; Location = examples:0 ),
        input_error(Location, "there are no positive examples of its targets", [])
    ;   constrained(Module)
    ->  Constraints = constrained
    ;   biased(Module)
    ->  Constraints = biased
    ;   Constraints = free
    ).

testing_options(Given, Options) :-
    exclude(gives_training, Given, Kept),
    option(test(Test), Given),
    findall(Option, testing_option(Test, Given, Option), Options, Kept).

gives_training(Option) :-
    memberchk(Option, [positive(_), negative(_), weight(_)]).

testing_option(Test, _, Option) :-
    (   atomic(Test),
        file_name_extension(Stem, f, Test)
    ->  (   Option = positive(Test)
        ;   atom_concat(Stem, '.n', Negative),
            exists_file(Negative),
            Option = negative(Negative)
        )
    ;   Option = examples(Test)
    ).
testing_option(_, Given, background(Background)) :-
    option(test_background(Background), Given).

source_problem(Source, Options, Module, Targets, Settings, Examples) :-
    dialect(Source, Options, Dialect, Main, Implied),
    append(Options, Implied, All),
    (   Dialect == popper
    ->  popper_problem(Main, All, Module, Targets, Own, Examples),
        added_aleph_settings(Options, Module, Others)
    ;   aleph_problem(Main, All, Module, Targets, Own, Examples),
        added_popper_settings(Options, Others)
    ),
    append(Own, Others, Settings).

dialect(terms(Examples, Background), Options, Dialect, Main, Implied) :-
    !,
    (   option(bias(Bias), Options),
        memberchk(head_pred(_, _), Bias)
    ->  Dialect-Main-Others = popper-[]-[background(Background)]
    ;   Dialect-Main-Others = aleph-Background-[]
    ),
    (   Dialect == aleph,
        option(positive(_), Options)
    ->  Implied = Others
    ;   Implied = [examples(Examples)|Others]
    ).
dialect(Path, _, Dialect, Path, []) :-
    (   exists_directory(Path)
    ->  Dialect = popper
    ;   Dialect = aleph
    ).

weigh(Goal, Sign, Examples) :-
    unpack(Examples, Atoms),
    forall(( member(Atom, Atoms), Example =.. [Sign, Atom], once(call(Goal, Example, Weight)) ),
           note_weight(nowhere, Sign, Atom, Weight)).

%!  clause_cost(:Goal, +Clause, -Cost:float) is semidet.
%
%   Cost is what the user's Goal says. A fact is given to it with the body `true`.

clause_cost(Goal, Clause, Cost) :-
    (   Clause = (_ :- _)
    ->  Whole = Clause
    ;   Whole = (Clause :- true)
    ),
    once(call(Goal, Whole, Given)),
    (   number(Given),
        Given >= 0,
        Given =< 1.0e9
    ->  Cost is float(Given)
    ;   input_error(nowhere, "the cost of ~q is ~q, and not a number from 0 to 1e9", [Whole, Given])
    ).

target_examples(Targets, Items, Examples) :-
    findall(Name/Arity, ( member(target(mode(_, Head, _), _), Targets), functor(Head, Name, Arity) ),
            Indicators),
    partition(exemplifies(Indicators), Items, Wanted, Strays),
    sort(1, @<, Strays, Firsts),
    forall(( member(Stray, Firsts), Stray = fact(Indicator, _, Origin) ),
           warn(Origin, "ignoring the examples of ~q, which is not a target", [Indicator])),
    findall(Example, member(fact(_, Example, _), Wanted), Examples).

exemplifies(Indicators, fact(Indicator, _, _)) :-
    memberchk(Indicator, Indicators).
