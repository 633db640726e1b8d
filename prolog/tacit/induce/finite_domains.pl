:- module(tacit_finite_domains,
          [ use_finite_domains/1,       % +Module
            finite_domain_definitions/3 % +Items, +Given, -Definitions
          ]).
:- autoload(library(lists), [append/3, member/2]).

/** <module> library(clpfd) in a background

Its constraints are pure, so a background that asks for the library may call them without trust.
*/

%!  use_finite_domains(+Module) is det.
%
%   Loads the library, and gives Module its operators.

use_finite_domains(Module) :-
    use_module(library(clpfd), []),
    module_property(clpfd, exported_operators(Operators)),
    forall(( member(op(Priority, Type, Name), Operators), Name \== # ),
           op(Priority, Type, Module:Name)).

%!  finite_domain_definitions(+Items:list, +Given:list(pair), -Definitions:list(pair)) is det.
%
%   Definitions are those Given and, if the program of Items uses the library, its constraints.

finite_domain_definitions(Items, Given, Definitions) :-
    findall(Name/Arity-native([(Goal :- clpfd:Goal)]),
            ( memberchk(directive(use_module(library(clpfd)), _), Items),
              constraint(Name/Arity),
              \+ memberchk(Name/Arity-_, Given),
              functor(Goal, Name, Arity)
            ),
            Constraints),
    append(Given, Constraints, Definitions).

constraint(Indicator) :-
    member(Indicator,
           [ (#=)/2, (#\=)/2, (#<)/2, (#>)/2, (#=<)/2, (#>=)/2, (#<==>)/2, (#==>)/2, (#<==)/2,
             (#\)/1, (#\/)/2, (#/\)/2, (in)/2, (ins)/2, all_different/1, all_distinct/1, sum/3,
             element/3, tuples_in/2, zcompare/3, chain/2, transpose/2, label/1, labeling/2,
             indomain/1
           ]).
