:- module(tacit_induce,
          [ induce/1,                   % +Problem
            induce/2,                   % +Problem, -Theory
            induce/3,                   % +Problem, -Theory, :Options
            best_theories/4,            % +Problem, +Count, -Theories, :Options
            bottom_clause/4,            % +Problem, +Example, -Clause, :Options
            score_theory/4              % +Problem, +Theory, -Outcomes, :Options
          ]).
:- autoload(library(aggregate), [aggregate_all/3]).
:- autoload(library(apply), [exclude/3, foldl/5]).
:- autoload(library(error), [must_be/2]).
:- autoload(library(lists), [append/3, member/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module('../language/layout', [clause_text/3]).
:- use_module('../language/native', [run_induction/3, saturate/4, unpack/2]).
:- use_module(amendments, [lettered/4, terms_source/3]).
:- use_module(background, [background_answers/4, discard_background/1, new_background/1]).
:- use_module(options, [give_results/2, prepared/5]).
:- use_module(problem, [read_problem/6]).

/** <module> Inductive logic programming

    ?- induce('examples/induce/routes', Theory, [training(Confusion)]).

A problem's background is loaded apart from the policy knowledge, and is forgotten afterwards.
*/

:- meta_predicate
    induce(+, -, :),
    best_theories(+, +, -, :),
    bottom_clause(+, +, -, :),
    score_theory(+, +, -, :).
:- public induced_text/2, indicator_text/2.

%!  induce(+Problem) is det.
%
%   Learns a theory and prints it, as `tacit induce` does.

induce(Problem) :-
    induce(Problem, _, [text(Text)]),
    write(Text).

%!  induce(+Problem, -Theory:list) is det.
%!  induce(+Problem, -Theory:list, :Options:list) is det.
%
%   Learns a theory from examples, by inductive logic programming. Problem names Aleph's `.b` file
%   or Popper's folder, or is `problem(Examples, Background, Bias)`. Those are lists: of `pos(Atom)`
%   and `neg(Atom)`, each perhaps with a weight; of clauses and directives; and of Aleph's or
%   Popper's declarations. Theory holds the learned clauses, after any directives that they need.
%
%   Any such declaration is an option too, and `without(Pattern)` takes some away. The others are
%   `bias(List)`, `examples(S)`, `background(S)`, `positive(S)`, `negative(S)`, `test(S)` and
%   `test_background(S)`, where S is a file or a list; `weight(:Goal)` and `cost(:Goal)`;
%   `folds(N)`, `timeout(Seconds)`, `work(N)`, `patience(X)`, `seed(N)`, `jobs(N)` and
%   `trust(Boolean)`. These give further results:
%
%     - `training(-Confusion)`, with `folds(N)` `validation(-Confusion)`, and with `test(S)`
%       `tested(-Confusion)`, as `confusion(TruePositives, FalseNegatives, FalsePositives,
%       TrueNegatives)`
%     - `standing(-Standing)`, `ending(-Ending)` and `not_searched(-Strings)`, which say what is
%       known of the theory
%     - `statistics(-Dict)`, with `hypotheses`, `work`, `seconds` and `seconds_to_best`
%     - `text(-String)`, which is what the command prints

induce(Problem, Theory) :-
    induce(Problem, Theory, []).

induce(Problem, Theory, Options) :-
    induced(Problem, [], Options, [theory(Theory, _, _)|_]).

%!  best_theories(+Problem, +Count, -Theories:list, :Options:list) is det.
%
%   Theories holds the best theory and the runners-up that the search met, Count at most. Each is
%   `theory(Clauses, Cost, Confusion)`. Options are those of induce/3.

best_theories(Problem, Count, Theories, Options) :-
    must_be(between(1, 1000), Count),
    induced(Problem, [runners_up(Count)], Options, All),
    findall(Theory, limit(Count, member(Theory, All)), Theories).

induced(Problem, Further, Options, Theories) :-
    prepared(Problem, Options,
             [text, training, validation, tested, standing, ending, not_searched, statistics],
             Source, Inputs),
    append(Further, Inputs, All),
    run_induction(Source, All, [theories(Found), figures(Figures)|Results]),
    dict_pairs(Statistics, statistics, Figures),
    give_results(Options, [statistics(Statistics)|Results]),
    Theories = Found.

%!  bottom_clause(+Problem, +Example, -Clause, :Options:list) is det.
%
%   Clause is the most specific clause that the modes allow and that explains Example, a ground
%   atom. Options are those of induce/3.

bottom_clause(Problem, Example, Clause, Options) :-
    must_be(callable, Example),
    must_be(ground, Example),
    prepared(Problem, Options, [], Source, Inputs),
    saturate(Source, Inputs, Example, Clause).

%!  score_theory(+Problem, +Theory:list, -Outcomes:list(pair), :Options:list) is det.
%
%   Scores a theory of your own, example by example. Prolog runs its clauses and directives beside
%   the background. Outcomes pairs each `pos(Atom)` and `neg(Atom)` with `proved`, `failed` or
%   `fault(Text)`. Options are those of induce/3 that give the problem, and `confusion(-Confusion)`.

score_theory(Problem, Theory, Outcomes, Options) :-
    must_be(list, Theory),
    must_be(acyclic, Theory),
    prepared(Problem, Options, [confusion], Source, Inputs),
    terms_source(theory, Theory, Text),
    (   memberchk(test(_), Inputs)
    ->  All = [theory(Text), held_out(true)|Inputs]
    ;   All = [theory(Text)|Inputs]
    ),
    setup_call_cleanup(new_background(Module), outcomes(Source, All, Module, Found),
                       discard_background(Module)),
    findall(Count,
            ( member(Sign-Entailed, [pos-true, pos-false, neg-true, neg-false]),
              aggregate_all(count, is_outcome(Found, Sign, Entailed), Count)
            ),
            Counts),
    Confusion =.. [confusion|Counts],
    give_results(Options, [confusion(Confusion)]),
    Outcomes = Found.

outcomes(Source, Options, Module, Outcomes) :-
    read_problem(Source, Options, Module, problem(_, _, _, Notes), Positives, Negatives),
    forall(member(warning(Location, Text), Notes),
           print_message(warning, tacit_input(Location, Text))),
    findall(Example-Outcome,
            ( member(Sign-Held, [pos-Positives, neg-Negatives]),
              unpack(Held, Atoms),
              member(Atom, Atoms),
              Example =.. [Sign, Atom],
              background_answers(Module:Atom, 1, Result, _),
              ( Result =.. [_, Why] -> Outcome = fault(Why) ; Outcome = Result )
            ),
            Outcomes).

is_outcome(Outcomes, Sign, Entailed) :-
    member(Example-Outcome, Outcomes),
    functor(Example, Sign, 1),
    (   Outcome == proved
    ->  Entailed == true
    ;   Entailed == false
    ).

induced_text(Clause, Text) :-
    term_variables(Clause, Variables),
    term_singletons(Clause, Singletons),
    exclude(among(Singletons), Variables, Shared),
    foldl(lettered, Shared, Names, 0, _),
    clause_text(Clause, Names, Text).

among(Variables, Variable) :-
    member(Other, Variables),
    Other == Variable.

indicator_text(Indicator, Text) :-
    format(string(Text), "~q", [Indicator]).
