:- module(tacit_problem,
          [ read_problem/6              % +Path, +Options, +Module, -Problem, -Positives, -Negatives
          ]).
:- autoload(library(apply), [partition/4]).
:- autoload(library(lists), [member/2]).
:- autoload(library(option), [option/2]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module(aleph, [aleph_problem/6]).
:- use_module(bias, [biased/1]).
:- use_module(constraints, [constrained/1]).
:- use_module(notes, [taking_notes/2, warn/3]).
:- use_module(popper, [popper_problem/6]).

/** <module> An ILP problem, from either kind of files

A target is `target(HeadMode, BodyModes)`, and a mode is `mode(Recall, Declaration, Location)`.
Settings are named as the members of `ilp::Settings` are.
*/

%!  read_problem(+Path, +Options, +Module, -Problem, -Positives:list, -Negatives:list) is det.
%
%   Loads the background into Module. Problem is `problem(Targets, Settings, Constraints, Notes)`,
%   where Constraints is `constrained` by Aleph's, `biased` by Popper's, or `free`. The examples are
%   ground atoms and blobs of them. Options are `trust(Boolean)`, and files to read in place of the
%   problem's own: `positive(File)`, `negative(File)`, `examples(File)` of both signs, and
%   `background(File)`. With `held_out(true)` none of its own examples is read.

read_problem(Path, Options, Module, problem(Targets, Settings, Constraints, Notes),
             Positives, Negatives) :-
    taking_notes(( (   exists_directory(Path)
                   ->  popper_problem(Path, Options, Module, Targets, Settings, Good-Bad)
                   ;   aleph_problem(Path, Options, Module, Targets, Settings, Good-Bad)
                   ),
                   target_examples(Targets, Good, Positives),
                   target_examples(Targets, Bad, Negatives)
                 ),
                 Notes),
    (   option(held_out(true), Options)
    ->  once(( option(examples(File), Options) ; option(positive(File), Options) )),
        (   Positives-Negatives == []-[]
        ->  input_error(File:0, "it has no examples of the problem's targets", [])
        ;   Constraints = free
        )
    ;   Positives == []
    ->  input_error(Path:0, "there are no positive examples of its targets", [])
    ;   constrained(Module)
    ->  Constraints = constrained
    ;   biased(Module)
    ->  Constraints = biased
    ;   Constraints = free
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
