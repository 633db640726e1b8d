:- module(tacit_cuts,
          [ policy_cuts/2,              % +Memo, -Cuts
            formula_cut/2               % +Formula, -Cut
          ]).
:- autoload(library(lists), [member/2]).
:- autoload(library(ordsets), [ord_union/2]).
:- use_module('../knowledge/changes', [remembered/4]).
:- use_module('../knowledge/cuboids', [clock_zone/1]).
:- use_module('../knowledge/store', [policy_rule/4]).
:- use_module('../language/progress', [progress/2]).
:- use_module('../language/requests', [date_span/3]).
:- use_module('../language/rules', [rule_parts/5]).
:- use_module(formula, [attempt/2, formula_atom/2]).
:- use_module(translate, [has_shape_test/1, independent_parts/3, part_formula/2]).

/** <module> Where a policy cuts what cannot be listed

A space must know beforehand by what the rules tell strangers, and weeks, apart. A *cut* is one of

  | `attribute(Name)`        | requests differ in this |
  | `midnight(Zone, Seconds)` | a range of dates starts or ends, when Zone's clocks show Seconds |
  | `shape(F, Shape)`        | see `language/shapes.pl` |
  | `tie(F, Pattern, N)`     | the Nth hole is compared with another field |
*/

%!  policy_cuts(+Memo:trie, -Cuts:ordset) is det.

policy_cuts(Memo, Cuts) :-
    clock_zone(Zone),
    findall(Own,
            ( policy_rule(_, Rule, _, Location),
              rule_parts(Rule, Effect, Fields, Context, Goals),
              Goals \== [],
              remembered(Memo, cuts(Zone, Effect, Fields, Context, Goals), Own, rule_cuts(Location, Rule, Goals))
            ),
            Sets),
    ord_union(Sets, Cuts).

rule_cuts(Location, Rule, Goals, Cuts) :-
    progress("reading the rule at ~w", [Location]),
    findall(Cut,
            ( has_shape_test(Goals),
              independent_parts(Rule, [], Parts),
              member(Part, Parts),
              attempt(part_formula(Part, Formula), none),
              formula_cut(Formula, Cut)
            ),
            Found),
    sort(Found, Cuts).

%!  formula_cut(+Formula, -Cut) is nondet.

formula_cut(Formula, Cut) :-
    formula_atom(Formula, Atom),
    atom_cut(Atom, Cut).

atom_cut(given(attribute(Name)), attribute(Name)).
atom_cut(dates(From, To), midnight(Zone, Seconds)) :-
    clock_zone(Zone),
    ( date_span(From, Seconds, _) ; date_span(To, _, Seconds) ).
atom_cut(shape(F, Shape), shape(F, Shape)).
atom_cut(hole(F, Pattern, N, _), Cut) :-
    member(Cut, [shape(F, pattern(Pattern)), tie(F, Pattern, N)]).
