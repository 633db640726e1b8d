:- module(tacit_induce,
          [ induce/1,                   % +Problem
            induce/2,                   % +Problem, -Theory
            induce/3                    % +Problem, -Theory, +Options
          ]).
:- autoload(library(apply), [exclude/3, foldl/5, maplist/2]).
:- autoload(library(error), [domain_error/2, must_be/2]).
:- autoload(library(lists), [member/2, reverse/2]).
:- autoload(library(option), [option/2]).
:- use_module('../language/layout', [clause_text/3]).
:- use_module('../language/native', [induce/4]).
:- use_module(problem, []).

/** <module> Inductive logic programming on Aleph's and Popper's files

    ?- induce('examples/induce/routes', Theory, [training(Confusion)]).

A problem's background is loaded apart from the policy knowledge, and is forgotten afterwards.
*/

:- public induced_text/2, indicator_text/2.

%!  induce(+Problem) is det.
%
%   Prints the theory, as `tacit induce` does.

induce(Problem) :-
    induce(Problem, _, [text(Text)]),
    write(Text).

%!  induce(+Problem, -Theory:list) is det.
%!  induce(+Problem, -Theory:list, +Options:list) is det.
%
%   Problem names Aleph's `.b` file or Popper's folder. Theory holds the learned clauses, after any
%   directives that they need. Options are those of the command: `positive(File)`,
%   `negative(File)`, `folds(N)`, `timeout(Seconds)`, `seed(N)`, `jobs(N)`, `trust(Boolean)`,
%   `test(File)` and `test_background(File)`. These give further results:
%
%     - `training(-Confusion)`, with `folds(N)` `validation(-Confusion)`, and with `test(File)`
%       `tested(-Confusion)`, as `confusion(TruePositives, FalseNegatives, FalsePositives,
%       TrueNegatives)`
%     - `standing(-Standing)`: `smallest`, `exact`, `no_exact_theory` or `best_so_far`
%     - `text(-String)`, which is what the command prints

induce(Problem, Theory) :-
    induce(Problem, Theory, []).

induce(Problem, Theory, Options) :-
    must_be(list(compound), Options),
    exclude(result_option, Options, Inputs),
    maplist(check_option, [problem(Problem)|Inputs]),
    (   option(validation(_), Options), \+ option(folds(_), Options)
    ->  domain_error(options_with_folds, Options)
    ;   ( option(tested(_), Options) ; option(test_background(_), Options) ),
        \+ option(test(_), Options)
    ->  domain_error(options_with_test, Options)
    ;   true
    ),
    reverse(Inputs, FirstLast),
    induce(Problem, FirstLast, Theory, Results),
    maplist(give_result(Results), Options).

result_option(Option) :-
    functor(Option, Name, 1),
    memberchk(Name, [text, training, validation, tested, standing]).

give_result(Results, Option) :-
    (   result_option(Option)
    ->  memberchk(Option, Results)
    ;   true
    ).

check_option(Option) :-
    (   Option =.. [Name, Value],
        option_type(Name, Type)
    ->  check_value(Type, Value)
    ;   domain_error(induce_option, Option)
    ).

option_type(problem, file).
option_type(positive, file).
option_type(negative, file).
option_type(test, file).
option_type(test_background, file).
option_type(folds, between(2, inf)).
option_type(timeout, between(0.0, inf)).
option_type(seed, nonneg).
option_type(jobs, positive_integer).
option_type(trust, boolean).

check_value(file, Value) :-
    !,
    (   string(Value)
    ->  true
    ;   must_be(atom, Value)
    ).
check_value(Type, Value) :-
    must_be(Type, Value).

induced_text(Clause, Text) :-
    term_variables(Clause, Variables),
    term_singletons(Clause, Singletons),
    exclude(among(Singletons), Variables, Shared),
    foldl(lettered, Shared, Names, 0, _),
    clause_text(Clause, Names, Text).

among(Variables, Variable) :-
    member(Other, Variables),
    Other == Variable.

lettered(Variable, Name=Variable, Number, Next) :-
    format(atom(Name), "~W", ['$VAR'(Number), [numbervars(true)]]),
    Next is Number + 1.

indicator_text(Indicator, Text) :-
    format(string(Text), "~q", [Indicator]).
