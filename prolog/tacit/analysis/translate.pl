:- module(tacit_translate,
          [ independent_parts/3,        % +Rule, +VariableNames, -Parts
            part_formula/2,             % +Part, -Formula
            has_shape_test/1            % +Goals
          ]).
:- autoload(library(apply), [include/3, maplist/2, maplist/3, maplist/4]).
:- autoload(library(lists), [append/2, append/3, member/2, min_member/2]).
:- autoload(library(occurs), [sub_term/2]).
:- autoload(library(ordsets), [ord_union/3]).
:- autoload(library(pairs), [pairs_keys_values/3, pairs_values/2]).
:- autoload(library(terms), [mapsubterms/3]).
:- use_module('../decide/conditions',
              [ components/3, goals/2, linked_groups/3, local_variables/3, rule_conditions/3,
                substituted/5, unfoldable/2, unfolded/2
              ]).
:- use_module('../decide/doubt', [unknown_parts/2]).
:- use_module('../decide/relaxed', [candidates/3, harmless/1, inspects/2, stored/1]).
:- use_module('../knowledge/spellings', [marked/3, watch/3]).
:- use_module('../knowledge/store', [called_names/2, lookup/1]).
:- use_module('../language/names', [nameable/1]).
:- use_module('../language/rules', [conjunction/2, mentions/2, sub_compound/2]).
:- use_module('../language/shapes', [shape_condition/2]).
:- use_module(formula, [atom_goal/3, attempt/2, formula_atom/2, refuse/2]).
:- use_module(primitives, [containment/3, field/3, join/3, named_field/3, primitive/3, used/3]).
:- use_module(tabulate, [closed_truth/2]).
:- use_module(universe, [class_names/1]).

/** <module> From rules to formulas

A rule falls into independent *parts*, and each part into atoms that look at one field, two fields or
the context. The formula has the truth value that `doubt.pl` gives the rule, for every request.

A scope, as in `primitives.pl`, gains `attribute(Name)` where that is first tested. From there on the
attribute is one more field.
*/

%!  independent_parts(+Rule, +VariableNames, -Parts:list) is det.
%
%   Rule is the conjunction of Parts.

independent_parts(Rule, VariableNames, Parts) :-
    copy_term(Rule-VariableNames, Copy-Names),
    rule_conditions(Copy, Shared, Conditions),
    pairs_keys_values(Scope, [subject, action, target, resource, purpose, context], Shared),
    Shared = [S, A, T, R, P, _],
    append(Names, ['Subject'=S, 'Action'=A, 'Target'=T, 'Resource'=R, 'Purpose'=P], AllNames),
    maplist(part(Scope, AllNames), Conditions, Parts).

part(Scope, Names, Goals, part(Goals, Scope, Names)).

%!  part_formula(+Part, -Formula) is det.
%
%   @throws tacit_refusal(Reason) or tacit_fault(Bindings, Text)

part_formula(part(Goals, Scope, _), Formula) :-
    component(Scope, 0, Goals, Formula).

body(Scope, Depth, Original, and(Formulas)) :-
    (   Depth > 20
    ->  refuse("it is recursive, or nested too deeply", [])
    ;   Deeper is Depth + 1
    ),
    copy_term(Scope-Original, Scope-Goals),
    pairs_values(Scope, Shared),
    components(Goals, Shared, Components),
    maplist(component(Scope, Deeper), Components, Formulas).

goal(Scope, Depth, Goal, Formula) :-
    goals(Goal, Goals),
    body(Scope, Depth, Goals, Formula).

component(Scope, Depth, Goals, Formula) :-
    used(Scope, Goals, Used),
    conjunction(Goals, Goal),
    (   Used == []
    ->  closed_truth(Goal, Formula)
    ;   Goals = [_], primitive(Goal, Scope, Found)
    ->  Formula = Found
    ;   Goals = [_], connective(Goal, Scope, Depth, Found)
    ->  Formula = Found
    ;   Goals = [_, _|_], has_shape_test(Goals), without_guards(Goals, Scope, Depth, Found)
    ->  Formula = Found
    ;   memberchk(context-Context, Used)
    ->  situated(Goals, Context, Scope, Depth, Formula)
    ;   Depth < 15, has_shape_test(Goals), once(( member(_-X, Used), inspects(X, Goal) )),
        opened(Goals, Scope, Depth, Found)
    ->  Formula = Found
    ;   Used = [Field-X]
    ->  Formula = test(Field, X^Goal)
    ;   Goals = [_], Depth < 10, unfoldable(Goal, 20)
    ->  alternatives([], unfolded(Goal), [], Scope, Depth, Formula)
    ;   containment(Goal, Scope, Found)
    ->  Formula = Found
    ;   Used = [_, _]
    ->  join(Goals, Used, Formula)
    ;   Goals = [_], unfoldable(Goal, 5000), forall(clause(tacit_kb:Goal, Body), Body == true)
    ->  alternatives([], unfolded(Goal), [], Scope, Depth, Formula)     % Facts that have `_` in them.
    ;   cases(Goals, Used, Scope, Depth, Formula)
    ).

connective(\+ Goal, Scope, Depth, not(Formula)) :-
    goal(Scope, Depth, Goal, Formula).
connective(not(Goal), Scope, Depth, not(Formula)) :-
    goal(Scope, Depth, Goal, Formula).
connective(call(Goal), Scope, Depth, Formula) :-
    \+ mentions(Goal, !),
    goal(Scope, Depth, Goal, Formula).
connective((If -> Then), Scope, Depth, Formula) :-
    connective((If -> Then ; fail), Scope, Depth, Formula).
connective((Either ; Or), Scope, Depth, Formula) :-
    (   Either = (If -> Then)
    ->  local_variables(If, Scope, []),
        maplist(goal(Scope, Depth), [If, Then, Or], [Condition, Yes, No]),
        Formula = or([and([Condition, Yes]), and([not(Condition), No])])
    ;   Either \= (_ *-> _),
        maplist(goal(Scope, Depth), [Either, Or], Formulas),
        Formula = or(Formulas)
    ).

%!  has_shape_test(+Goals) is semidet.
%
%   Goals may come to test an attribute, a date, or the shape of a name.

has_shape_test(Goals) :-
    called_names(Goals, Names),
    (   member(Name, ['$sent', attribute, between_dates, number])
    ;   shape_condition(_, Template), functor(Template, Name, _)
    ),
    memberchk(Name, Names),
    !.

% A condition needs no guard before it if it turns out to run nothing that could go wrong.
without_guards(Original, Scope, Depth, and(Formulas)) :-
    copy_term(Scope-Original, Scope-Goals),
    pairs_values(Scope, Shared),
    linked_groups(Goals, Shared, Groups),
    Groups = [_, _|_],
    attempt(maplist(component(Scope, Depth), Groups, Formulas), none),
    \+ ( formula_atom(and(Formulas), Atom), atom_goal(Atom, _, Goal), \+ harmless(Goal) ).

% One step towards tests that each have a field and constants.
opened(Goals, Scope, Depth, Formula) :-
    (   append(Before, [number(X)|After], Goals),
        named_field(Scope, X, _),
        mapsubterms(known_number(X), After, Guarded),
        Guarded \== After
    ->  append(Before, [number(X)|Guarded], Same),
        body(Scope, Depth, Same, Formula)
    ;   append(Before, [Match, Lookup|After], Goals),
        subsumes_term(matches(_, _, _), Match),
        stored(Lookup),
        arg(3, Match, Values),
        local_variables(Lookup, Scope, Locals),
        include(mentions(Values), Locals, [_|_])
    ->  append(Before, [Lookup, Match|After], Same),
        body(Scope, Depth, Same, Formula)
    ;   once(( append(Before, [Goal|After], Goals),
               ( local_variables(Goal, Scope, [_|_]) ; After == [] )
             )),
        choices(Goal, After, Scope, Choice),
        alternatives(Before, Choice, After, Scope, Depth, Formula)
    ).

% After number/1, a comparison cannot be at fault, so it may as well be in doubt.
known_number(X, numeric(Operands, Goal), numeric(['$sent'(X)|Operands], Goal)) :-
    mentions(Operands, X),
    \+ ( member(Operand, Operands), Operand == '$sent'(X) ).

choices(Goal, After, Scope, Choice) :-
    (   subsumes_term((_ ; _), Goal)
    ->  Goal = (Either ; Or),
        Either \= (_ -> _),
        Either \= (_ *-> _),
        Choice = branch([Either, Or])
    ;   After \== [],
        lookup(Goal),
        unknown_parts(Goal, []),
        local_variables(Goal, Scope, Locals),
        include(mentions(After), Locals, [Passed|Others])
    ->  findall([Passed|Others], tacit_kb:Goal, Found),
        sort(Found, Answers),
        length(Answers, Count),
        Count =< 5000,
        Choice = instance(Goal, [Passed|Others], Answers)
    ;   has_shape_test([Goal]),
        unfoldable(Goal, 1000),
        Choice = unfolded(Goal)
    ).

instance(Goal, Variables, Answers, [Goal]) :-
    member(Variables, Answers).

% An attribute becomes a field. Look-ups that would have found its value test it instead.
situated(Goals, Context, Scope0, Depth, and([provided(given(Field), true), Formula])) :-
    append(Before, [Goal|After], Goals),
    subsumes_term(attribute(_, _, _), Goal),
    Goal = attribute(Tested, Name, Written),
    Tested == Context,
    atom(Name),
    !,
    require_nameable(Written, Goals),
    Field = attribute(Name),
    (   memberchk(Field-X, Scope0) -> Scope = Scope0 ; append(Scope0, [Field-X], Scope) ),
    (   var(Written), \+ mentions(Scope, Written),
        forall(( member(Earlier, Before), mentions(Earlier, Written) ), stored(Earlier))
    ->  append(Before, After, Others),
        substituted(Others, Scope, Written, X, Same)
    ;   append(Before, [X = Written|After], Same)
    ),
    body(Scope, Depth, Same, Formula).
% Opens up the first goal that uses the context, until only the built-in tests do.
situated(Goals, Context, Scope, Depth, Formula) :-
    once(( append(Before, [Goal|After], Goals), mentions(Goal, Context) )),
    (   Goal = inside(First, Name), First == Context, var(Name), Name \== Context
    ->  alternatives([], some_cuboid(Before, Goal, Scope), After, Scope, Depth, Formula)
    ;   Goal = (Either ; Or), Either \= (_ -> _), Either \= (_ *-> _)
    ->  alternatives(Before, branch([Either, Or]), After, Scope, Depth, Formula)
    ;   unfoldable(Goal, 1000)
    ->  alternatives(Before, unfolded(Goal), After, Scope, Depth, Formula)
    ;   opened(Goals, Scope, Depth, Found)
    ->  Formula = Found
    ;   refuse("it uses the context other than through inside/2, attribute/3 and between_dates/3, \c
                with names and dates that the knowledge gives", [])
    ).

% Tables hold only names, so they cannot say that an attribute is a number such as 0.00001.
require_nameable(Value, Goals) :-
    (   member(Goal, Goals),
        mentions(Goal, Value),
        (   var(Value), lookup(Goal), unknown_parts(Goal, [])
        ->  tacit_kb:Goal,
            Number = Value
        ;   \+ sub_compound(numeric(_, _), Goal),
            sub_term(Number, Goal)
        ),
        float(Number),
        \+ nameable(Number)
    ->  refuse("it asks whether an attribute is ~w, which needs =:= as no name is spelt so", [Number])
    ;   true
    ).

some_cuboid(Before, inside(Context, Name), Scope, [inside(Context, Cuboid)|Goals]) :-
    tacit_kb:cuboid(Cuboid, _, _),
    (   field(Scope, Name, _)
    ->  refuse("it takes a cuboid's name from the request", [])
    ;   maplist(stored, Before)
    ->  Name = Cuboid,
        Goals = Before
    ;   append(Before, [Name = Cuboid], Goals)
    ).

branch(Branches, Goals) :-
    member(Branch, Branches),
    goals(Branch, Goals).

alternatives(Before, Choice, After, Scope, Depth, or(Formulas)) :-
    findall(Scope-Goals, ( call(Choice, Middle), append([Before, Middle, After], Goals) ), Found),
    pairs_keys_values(Found, Scopes, Bodies),
    maplist(=(Scope), Scopes),
    maplist(body(Scope, Depth), Bodies, Formulas).

% Three fields or more: takes in turn each value of the field that can have fewest.
cases(Goals, Used, Scope, Depth, or([and([not(given(Field)), Absent])|Formulas])) :-
    conjunction(Goals, Goal),
    findall(Count-Field-Values,
            ( member(Field-X, Used), candidates(X, Goal, Values), length(Values, Count) ),
            Options),
    (   min_member(Count-Field-Values, Options),
        Count =< 1000
    ->  memberchk(Field-X, Scope),
        include(nameable, Values, Found),
        (   Field == subject, watch(sure, Goal, watch(_, true)) -> class_names(Classes) ; Classes = [] ),
        ord_union(Found, Classes, Names),
        case_body(Goals, X, Scope, Depth, '$unknown'(Field), Absent),
        maplist(case(Goals, Field-X, Classes, Scope, Depth), Names, Formulas)
    ;   refuse("it ties three fields together, and none of them to 1,000 names or fewer", [])
    ).

case(Goals, Field-X, Classes, Scope, Depth, Name, and([given(Field), among(Field, [Name]), Formula])) :-
    (   memberchk(Name, Classes) -> marked(Field, Name, Value) ; Value = Name ),
    case_body(Goals, X, Scope, Depth, Value, Formula).

case_body(Goals, X, Scope, Depth, Value, Formula) :-
    substituted(Goals, Scope, X, Value, Instance),
    body(Scope, Depth, Instance, Formula).
