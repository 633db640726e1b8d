:- module(tacit_translate,
          [ independent_parts/3,        % +Rule, +VariableNames, -Parts
            part_formula/2              % +Part, -Formula
          ]).
:- autoload(library(apply), [include/3, maplist/2, maplist/3, partition/4]).
:- autoload(library(lists), [append/2, append/3, member/2, min_member/2, select/3]).
:- autoload(library(pairs), [pairs_keys_values/3, pairs_values/2]).
:- use_module('../decide/conditions',
              [ components/3, goals/2, local_variables/3, rule_conditions/3, substituted/5,
                unfoldable/2, unfolded/2
              ]).
:- use_module('../decide/doubt', [unknown_parts/2]).
:- use_module('../decide/relaxed', [candidates/3, stored/1]).
:- use_module('../knowledge/store', [knowledge_predicate/2, mentioned/1]).
:- use_module('../language/rules', [conjunction/2, mentions/2]).
:- use_module(formula, [refuse/2]).
:- use_module(tabulate, [closed_truth/2]).
:- use_module(universe, [nameable/1]).

/** <module> From rules to formulas

A rule falls into independent *parts*, and each part into atoms that look at one field, two fields or
the context. The formula has the truth value that `doubt.pl` gives the rule, for every request.

A scope pairs each field, and `context`, with its variable.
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
    ;   memberchk(context-Context, Used)
    ->  situated(Goals, Context, Scope, Depth, Formula)
    ;   Used = [Field-X]
    ->  Formula = test(Field, X^Goal)
    ;   Goals = [_], Depth < 10, unfoldable(Goal, 20)
    ->  alternatives([], unfolded(Goal), [], Scope, Depth, Formula)
    ;   containment(Goal, Scope, Found)
    ->  Formula = Found
    ;   Used = [_, _]
    ->  join(Goals, Used, Formula)
    ;   cases(Goals, Used, Scope, Depth, Formula)
    ).

used(Scope, Term, Used) :-
    include(used_in(Term), Scope, Used).

used_in(Term, _-Variable) :-
    mentions(Term, Variable).

field(Scope, Term, Field) :-
    member(Field-Variable, Scope),
    Variable == Term.

named_field(Scope, Term, Field) :-
    field(Scope, Term, Field),
    Field \== context.

constant(Term) :-
    ground(Term),
    unknown_parts(Term, []).

primitive(inside(Context, Name), Scope, Formula) :-
    field(Scope, Context, context),
    constant(Name),
    (   tacit_kb:cuboid(Name, _, _)
    ->  Formula = inside(Name)
    ;   Formula = false
    ).
primitive(absent(X), Scope, not(given(Field))) :-
    \+ knowledge_predicate(absent, 1),
    named_field(Scope, X, Field).
primitive(is_a(X, Class), Scope, Formula) :-
    named_field(Scope, X, Field),
    (   constant(Class)
    ->  Formula = class(Field, Class)
    ;   named_field(Scope, Class, Other),
        Other \== Field,
        Formula = below(Field, Other)
    ).
primitive(Goal, Scope, among(Field, Names)) :-
    ( Goal = member(X, List) ; Goal = memberchk(X, List) ),
    named_field(Scope, X, Field),
    \+ ( functor(Goal, Name, Arity), knowledge_predicate(Name, Arity) ),
    is_list(List),
    constant(List),
    include(nameable, List, Names).
primitive(Goal, Scope, Formula) :-
    comparison(Goal, Left, Right, Equal, Formula),
    ( X-Other = Left-Right ; X-Other = Right-Left ),
    named_field(Scope, X, Field),
    (   nameable(Other)
    ->  Equal = among(Field, [Other])
    ;   named_field(Scope, Other, OtherField),
        OtherField \== Field,
        Equal = same(Field, OtherField)
    ).

comparison(X = Y, X, Y, Equal, Equal).
comparison(X == Y, X, Y, Equal, Equal).
comparison(X \= Y, X, Y, Equal, not(Equal)).
comparison(X \== Y, X, Y, Equal, not(Equal)).
comparison(dif(X, Y), X, Y, Equal, not(Equal)) :-
    \+ knowledge_predicate(dif, 2).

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

% Opens up the first goal that uses the context, until only inside/2 does.
situated(Goals, Context, Scope, Depth, Formula) :-
    once(( append(Before, [Goal|After], Goals), mentions(Goal, Context) )),
    (   Goal = inside(First, Name), First == Context, var(Name), Name \== Context
    ->  alternatives([], some_cuboid(Before, Goal, Scope), After, Scope, Depth, Formula)
    ;   Goal = (Either ; Or), Either \= (_ -> _), Either \= (_ *-> _)
    ->  alternatives(Before, branch([Either, Or]), After, Scope, Depth, Formula)
    ;   unfoldable(Goal, 1000)
    ->  alternatives(Before, unfolded(Goal), After, Scope, Depth, Formula)
    ;   refuse("it uses the context other than through inside/2", [])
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

containment(tacit_guards:contained(Entities, If, Then), Scope, Formula) :-
    used(Scope, If, [F-X]),
    used(Scope, Then, [G-Y]),
    F \== G,
    unknown_parts(Entities, []),
    forall(( member(Entity, Entities), atomic(Entity) ), mentioned(Entity)),
    key(If, Then, Scope, Key),
    used(Scope, Entities, Checked),
    findall(known(Field), member(Field-_, Checked), Known),
    Formula = provided(and(Known), within(F-side(X, Key, If), G-side(Y, Key, Then))).

key(Left, Right, Scope, Key) :-
    local_variables(Left, Scope, Locals),
    include(mentions(Right), Locals, Variables),
    (   Variables = [Only]
    ->  Key = Only
    ;   Key = Variables
    ).

% The goals about one field come first, and pass keys to those about the other. Failing that, the
% name itself is the key.
join(Goals, Used, Formula) :-
    (   select(F-X, Used, [G-Y]),
        split(Goals, X, Y, Before, After)
    ->  key(Before, After, Used, Key),
        maplist(conjunction, [Before, After], [Left, Right]),
        (   denial(Right, Denied)
        ->  Formula = not(within(F-side(X, Key, Left), G-side(Y, Key, Denied)))
        ;   Formula = meets(F-side(X, Key, Left), G-side(Y, Key, Right))
        )
    ;   conjunction(Goals, Goal),
        term_variables(Goal, Variables),
        include(mentions(Used), Variables, [First, Second]),
        (   stored(Goal)
        ->  X-Y = Second-First
        ;   X-Y = First-Second
        ),
        once(( field(Used, X, F), field(Used, Y, G) )),
        Formula = meets(F-self, G-side(Y, X, Goal))
    ).

% What a name lacks would make a far larger table than what it has.
denial(\+ Goal, Goal).
denial(X \= Y, X = Y).
denial(X \== Y, X == Y).

% Look-ups may run in any order.
split(Goals, X, Y, Before, After) :-
    once(( append(Lookups, Others, Goals), \+ ( Others = [Next|_], stored(Next) ) )),
    partition(about(X), Lookups, Own, Rest),
    append([Own, Rest, Others], Ordered),
    append(Before, After, Ordered),
    \+ mentions(After, X),
    !,
    \+ mentions(Before, Y).

about(Variable, Goal) :-
    mentions(Goal, Variable).

% Three fields or more: takes in turn each value of the field that can have fewest.
cases(Goals, Used, Scope, Depth, or([and([not(given(Field)), Absent])|Formulas])) :-
    conjunction(Goals, Goal),
    findall(Count-Field-Values,
            ( member(Field-X, Used), candidates(X, Goal, Values), length(Values, Count) ),
            Options),
    (   min_member(Count-Field-Values, Options),
        Count =< 1000
    ->  memberchk(Field-X, Scope),
        include(nameable, Values, Names),
        case_body(Goals, X, Scope, Depth, '$unknown'(Field), Absent),
        maplist(case(Goals, Field-X, Scope, Depth), Names, Formulas)
    ;   refuse("it ties three fields together, and none of them to 1,000 names or fewer", [])
    ).

case(Goals, Field-X, Scope, Depth, Name, and([given(Field), among(Field, [Name]), Formula])) :-
    case_body(Goals, X, Scope, Depth, Name, Formula).

case_body(Goals, X, Scope, Depth, Value, Formula) :-
    substituted(Goals, Scope, X, Value, Instance),
    body(Scope, Depth, Instance, Formula).
