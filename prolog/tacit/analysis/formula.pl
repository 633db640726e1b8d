:- module(tacit_formula,
          [ decisive/3,                 % +Mode, +Formula, -Condition
            effect_mode/2,              % ?Effect, ?Mode
            joined/3,                   % +Junction, +Conditions, -Condition
            opposite/2,                 % ?One, ?Other
            formula_atom/2,             % +Formula, -Atom
            atom_goal/3,                % +Atom, -Variables, -Goal
            reads_spelling/1,           % +Formula
            refuse/2,                   % +Format, +Arguments
            attempt/2,                  % :Goal, -Cause
            exhaustive_atom/2,          % +Formula, -Exhaustive
            atom_meaning/2              % +Atom, -Meaning
          ]).
:- autoload(library(apply), [foldl/4, maplist/3]).
:- autoload(library(lists), [append/3, list_to_set/2, member/2]).
:- use_module('../decide/relaxed', [harmless/1, inspects/2, stored/1]).

/** <module> What a rule asks of a request

A formula is `true`, `false`, `unknown`, `and(Formulas)`, `or(Formulas)`, `not(Formula)`, an atom or
`provided(Proviso, Formula)`, which is unknown unless Proviso holds. It has three truth values. In
the atoms, F and G are fields, or `attribute(Name)`.

  | `among(F, Names)`  | F is one of these |
  | `class(F, Class)`  | `is_a(F, Class)` |
  | `same(F, G)`       | `F = G` |
  | `below(F, G)`      | `is_a(F, G)` |
  | `inside(Cuboid)`   | the context lies in it |
  | `dates(From, To)`  | its time lies on one of these days |
  | `shape(F, Shape)`  | see `language/shapes.pl` |
  | `hole(F, Pattern, N, G)` | F matches, with G in the Nth hole |
  | `given(F)`         | F is not left out; never unknown |
  | `known(F)`         | the knowledge mentions F; never unknown |
  | `has_members(F)`   | F is the name of a class; never unknown |
  | `test(F, X^Goal)`  | Goal holds with F as X |
  | `meets(F-Left, G-Right)`  | F and G have a key in common |
  | `within(F-Left, G-Right)` | G has every key that F has |

A side of the last two is `side(X, Key, Goal)`, which gives X its keys. The left may be `self`: each
name is its own key. Only the left side's Goal need work with Key unbound.
*/

:- meta_predicate attempt(0, -).

%!  effect_mode(?Effect, ?Mode) is nondet.
%
%   An allow or ask rule counts where it is `sure` to hold, and a deny rule where it `maybe` does.

effect_mode(allow, sure).
effect_mode(deny, maybe).
effect_mode(ask, sure).

%!  decisive(+Mode, +Formula, -Condition) is det.
%
%   Condition has two truth values, and holds where Formula is true or, if Mode is `maybe`, unknown.
%   It is made of `and/1` and `or/1` over `holds(Mode, Atom)` and `fails(Mode, Atom)`.

decisive(Mode, Formula, Condition) :-
    signed(holds, Mode, Formula, Condition).

signed(Sign, Mode, Formula, Condition) :-
    (   expanded(Formula, Mode, Same)
    ->  signed(Sign, Mode, Same, Condition)
    ;   Formula = not(Negated)
    ->  opposite(Sign, Other),
        opposite(Mode, Dual),
        signed(Other, Dual, Negated, Condition)
    ;   Formula =.. [Connective, Formulas],
        junction(Sign, Connective, Junction)
    ->  maplist(signed(Sign, Mode), Formulas, Conditions),
        joined(Junction, Conditions, Condition)
    ;   Condition =.. [Sign, Mode, Formula]
    ).

expanded(true, _, and([])).
expanded(false, _, or([])).
expanded(unknown, sure, or([])).
expanded(unknown, maybe, and([])).
expanded(provided(Proviso, Formula), sure, and([Proviso, Formula])).
expanded(provided(Proviso, Formula), maybe, or([not(Proviso), Formula])).

junction(holds, and, and).
junction(holds, or, or).
junction(fails, and, or).
junction(fails, or, and).

%!  opposite(?One, ?Other) is nondet.

opposite(holds, fails).
opposite(fails, holds).
opposite(sure, maybe).
opposite(maybe, sure).
opposite(and, or).
opposite(or, and).

%!  joined(+Junction:oneof([and, or]), +Conditions:list, -Condition) is det.

joined(Junction, Conditions, Condition) :-
    opposite(Junction, Other),
    Absorbing =.. [Other, []],
    foldl(spliced(Junction), Conditions, All, []),
    list_to_set(All, Items),
    (   memberchk(Absorbing, Items)
    ->  Condition = Absorbing
    ;   Items = [Only]
    ->  Condition = Only
    ;   Condition =.. [Junction, Items]
    ).

spliced(Junction, Condition, Items, Tail) :-
    (   Condition =.. [Junction, Inner]
    ->  append(Inner, Tail, Items)
    ;   Items = [Condition|Tail]
    ).

%!  formula_atom(+Formula, -Atom) is nondet.

formula_atom(Formula, Atom) :-
    (   subformulas(Formula, Formulas)
    ->  member(Inner, Formulas),
        formula_atom(Inner, Atom)
    ;   Atom = Formula
    ).

subformulas(and(Formulas), Formulas).
subformulas(or(Formulas), Formulas).
subformulas(not(Formula), [Formula]).
subformulas(provided(Proviso, Formula), [Proviso, Formula]).

%!  exhaustive_atom(+Formula, -Exhaustive) is nondet.
%
%   Exhaustive is an atom of Formula, changed to run through every answer of a goal that might go
%   wrong. A negation never asks for a second.

exhaustive_atom(Formula, Exhaustive) :-
    (   subformulas(Formula, Formulas)
    ->  Formula \= not(_),
        member(Inner, Formulas),
        exhaustive_atom(Inner, Exhaustive)
    ;   exhaustive(Formula, Goal, Exhaustive),
        \+ harmless(Goal)
    ).

exhaustive(test(F, X^Goal), Goal, test(F, X^(Goal, fail))).
exhaustive(meets(Left, G-side(Y, Key, Goal)), Goal, meets(Left, G-side(Y, Key, (Goal, fail)))).

%!  atom_meaning(+Atom, -Meaning) is det.
%
%   Meaning is Atom, with a goal of each predicate that it depends on.

atom_meaning(inside(Name), inside(context, Name)) :- !.
atom_meaning(dates(From, To), time_zone(From-To)) :- !.
atom_meaning(Atom, Meaning) :-
    (   memberchk(Atom-Goal, [ class(_, _)-is_a(_, _), below(_, _)-is_a(_, _), has_members(_)-is_a(_, _),
                               known(_)-forall(_, _)
                             ])
    ->  Meaning = Atom-Goal
    ;   Meaning = Atom
    ).

%!  reads_spelling(+Formula) is semidet.
%
%   Formula might tell one stranger from another.

reads_spelling(Formula) :-
    formula_atom(Formula, Atom),
    atom_goal(Atom, Variables, Goal),
    \+ stored(Goal),
    member(Variable, Variables),
    inspects(Variable, Goal),
    !.

%!  atom_goal(+Atom, -Variables:list, -Goal) is semidet.
%
%   Atom runs Goal, with fields as its Variables.

atom_goal(test(_, X^Goal), [X], Goal).
atom_goal(meets(_-self, _-side(Y, X, Goal)), [X, Y], Goal).
atom_goal(meets(_-side(X, _, Left), _-side(Y, _, Right)), [X, Y], (Left, Right)).
atom_goal(within(_-side(X, _, Left), _-side(Y, _, Right)), [X, Y], (Left, Right)).

%!  refuse(+Format, +Arguments) is det.
%
%   Gives up on the condition in hand.
%
%   @throws tacit_refusal(Reason)

refuse(Format, Arguments) :-
    format(string(Reason), Format, Arguments),
    throw(tacit_refusal(Reason)).

%!  attempt(:Goal, -Cause) is det.
%
%   Calls Goal, which translates or tabulates a condition. Cause is `none` if it could, and otherwise
%   `refusal(Reason)` or `fault(Bindings, Text)`.

attempt(Goal, Cause) :-
    catch(catch(( once(Goal), Cause = none ), tacit_refusal(Reason), Cause = refusal(Reason)),
          tacit_fault(Bindings, Text), Cause = fault(Bindings, Text)).
