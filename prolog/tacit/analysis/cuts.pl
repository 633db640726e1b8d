:- module(tacit_cuts,
          [ policy_cuts/2,              % +Memo, -Cuts
            formula_cut/2,              % +Formula, -Cut
            loose_cuts/3                % +Cuts, +Overlaps, -Loose
          ]).
:- autoload(library(apply), [include/3, maplist/3]).
:- autoload(library(lists), [member/2, nth1/3]).
:- autoload(library(ordsets), [ord_union/2]).
:- use_module('../knowledge/changes', [remembered/4]).
:- use_module('../knowledge/cuboids', [clock_zone/1]).
:- use_module('../knowledge/store', [policy_rule/4]).
:- use_module('../language/native', [pattern_pieces/2]).
:- use_module('../language/requests', [date_seconds/2]).
:- use_module('../language/rules', [rule_parts/5]).
:- use_module(formula, [attempt/2, formula_atom/2]).
:- use_module(holes, [segments/2]).
:- use_module(translate, [has_shape_test/1, independent_parts/3, part_formula/2]).
:- use_module(universe, [nameable/1]).

/** <module> Where a policy cuts what cannot be listed

A space must know beforehand by what the rules tell strangers, and weeks, apart. A *cut* is one of

  | `attribute(Name)`        | requests differ in this |
  | `midnight(Zone, Seconds)` | a range of dates starts or ends, when Zone's clocks show Seconds |
  | `number(F)`              | |
  | `limit(F, Number)`       | |
  | `network(F, Network)`    | |
  | `pattern(F, Pattern)`    | |
  | `tie(F, Pattern, N)`     | the Nth hole is compared with another field |
*/

%!  policy_cuts(+Memo:trie, -Cuts:ordset) is det.

policy_cuts(Memo, Cuts) :-
    clock_zone(Zone),
    findall(Own,
            ( policy_rule(_, Rule, _, _),
              rule_parts(Rule, Effect, Fields, Context, Goals),
              Goals \== [],
              remembered(Memo, cuts(Zone, Effect, Fields, Context, Goals), Own, rule_cuts(Rule, Goals))
            ),
            Sets),
    ord_union(Sets, Cuts).

rule_cuts(Rule, Goals, Cuts) :-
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
    member(Date-Later, [From-0, To-86_400]),
    date_seconds(Date, Start),
    Seconds is Start + Later.
atom_cut(number(F), number(F)).
atom_cut(compares(F, _, Limit), limit(F, Limit)).
atom_cut(network(F, Network), network(F, Network)).
atom_cut(pattern(F, Pattern), pattern(F, Pattern)).
atom_cut(hole(F, Pattern, N, _), Cut) :-
    member(Cut, [pattern(F, Pattern), tie(F, Pattern, N)]).

%!  loose_cuts(+Cuts:ordset, +Overlaps, -Loose:ordset) is det.
%
%   The representatives may not stand for all strangers where these Cuts are concerned. Overlaps has
%   each set of patterns that some name matches, or is `unknown`.

loose_cuts(Cuts, Overlaps, Loose) :-
    include(loose(Cuts, Overlaps), Cuts, Loose).

loose(_, _, limit(_, Limit)) :-
    \+ nameable(Limit).
loose(Cuts, Overlaps, pattern(F, Pattern)) :-
    (   Overlaps == unknown
    ->  true
    ;   once(( member(Other, [number(F), limit(F, _), network(F, _)]), memberchk(Other, Cuts) )),
        pattern_pieces(Pattern, Pieces),
        forall(member(text(Text), Pieces), split_string(Text, "", "0123456789abcdefABCDEF.:+-", [""]))
    ).
loose(Cuts, Overlaps, tie(F, Pattern, N)) :-
    Overlaps \== unknown,
    segments(Pattern, Segments),
    once(( nth1(Place, Segments, Own), memberchk(hole(_, N), Own) )),
    member(Together, Overlaps),
    memberchk(Pattern, Together),
    member(Other, Together),
    segments(Other, Others),
    (   member(tie(F, Other, M), Cuts),
        Other-M \== Pattern-N,
        \+ ( nth1(Place, Others, Same), Same = [hole(_, M)], Own = [_] )
    ;   Other \== Pattern,
        memberchk(pattern(F, Other), Cuts),
        nth1(Place, Others, Segment),
        \+ memberchk(Segment, [[hole('{name}', _)], [hole(**, _)]]),
        \+ ( maplist(unnumbered, Segment, Plain), maplist(unnumbered, Own, Plain) )
    ),
    !.

unnumbered(Piece, Plain) :-
    (   Piece = hole(Hole, _) -> Plain = hole(Hole) ; Plain = Piece ).
