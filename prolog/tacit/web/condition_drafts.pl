:- module(tacit_review_condition_drafts,
          [ test_views/2,               % +Rule, -Views
            with_tests/3                % +Edits, +Rule, -Changed
          ]).
:- autoload(library(apply), [maplist/2, maplist/3]).
:- autoload(library(lists), [list_to_set/2, member/2, nth1/3]).
:- autoload(library(occurs), [sub_term/2]).
:- use_module('../english/captions', [test_caption/5]).
:- use_module('../knowledge/builtins', [check_builtin/1]).
:- use_module('../knowledge/store', [knowledge_predicate/2]).
:- use_module('../language/json', [name_string/2]).
:- use_module('../language/requests', [field_position/2]).
:- use_module('../language/rules',
              [clause_parts/3, conjunction/2, list_test/3, plain_clause/2, policy_head/4, sub_compound/2]).
:- use_module('../language/shapes', [shape_condition/2]).
:- use_module(members, [refuse/2, refusing/1, typed_name/2]).

/** <module> The lists, forms and limits in a rule's conditions

The editor changes the values that a *test* has, and leaves the shape of the rule as it is. Tests are
numbered in the order in which they are written. A *form* is what a kind of condition in `shapes/` takes,
such as a pattern.
*/

%!  test_views(+Rule, -Views:list(dict)) is det.

test_views(Rule, Views) :-
    rule_tests(Rule, _, Tests),
    findall(_{label: Label, kind: Name, values: Texts},
            ( member(test(Sign, Kind, Noun, Values, Goal, _), Tests),
              test_caption(Sign, Noun, Goal, Kind, Label),
              functor(Kind, Name, _),
              maplist(name_string, Values, Texts)
            ),
            Views).

%!  with_tests(+Edits:list, +Rule, -Changed) is det.
%
%   Edits has the new values of each test, as texts, or `null` for one that stays.

with_tests(Edits, Rule, Changed) :-
    rule_tests(Rule, Template, Tests),
    (   is_list(Edits), maplist(rewritten, Tests, Edits)
    ->  plain_clause(Template, Changed)
    ;   refuse("these are not the conditions of the rule", [])
    ).

% Template is a copy of Rule with a hole for each test. A field's own list is among the rule's names.
rule_tests(Rule, (Head :- Holed), Tests) :-
    copy_term(Rule, Copy),
    clause_parts(Copy, Head, Goals),
    conjunction(Goals, Body),
    phrase(tests(Body, so, Copy, Holed), Tests).

tests(Goal, Sign, Rule, Holed) -->
    (   { var(Goal) }
    ->  { Holed = Goal }
    ;   { Goal =.. [Control, Left, Right], memberchk(Control, [',', ;]) }
    ->  tests(Left, Sign, Rule, First),
        tests(Right, Sign, Rule, Second),
        { Holed =.. [Control, First, Second] }
    ;   { Goal = (\+ Inner), Holed = (\+ Hole) }
    ->  tests(Inner, not, Rule, Hole)
    ;   { test(Goal, Rule, Kind, Tested, Values), \+ is_own_list(Sign, Kind, Tested, Rule) }
    ->  { once(tested_noun(Tested, Rule, Noun)) },
        [test(Sign, Kind, Noun, Values, Goal, Holed)]
    ;   { Holed = Goal }
    ).

test(Goal, Rule, Kind, Tested, Values) :-
    compound(Goal),
    arg(1, Goal, Item),
    var(Item),
    (   list_test(Item, Goal, Values)
    ->  maplist(atomic, Values),
        (   sub_term(Use, Rule), form(Use, Kind, Tested, Form), Form == Item
        ->  true
        ;   \+ ( sub_compound(is_a(_, Class), Rule), Class == Item ),
            Kind-Tested = names-Item
        )
    ;   form(Goal, Kind, Tested, Value)
    ->  atom(Value),
        Values = [Value]
    ;   Goal = attribute(_, Name, Value)
    ->  atomic(Value),
        Kind-Tested-Values = names-attribute(Name)-[Value]
    ;   Goal =.. [Operator, Tested, Limit],
        memberchk(Operator, [<, =<, >, >=]),
        number(Limit),
        Kind-Values = limit-[Limit]
    ).

form(Goal, form(Predicate), Tested, Form) :-
    compound(Goal),
    Goal =.. [Predicate, Tested, Form|_],
    functor(Template, Predicate, 2),
    once(shape_condition(_, Template)).

is_own_list(so, names, Tested, Rule) :-
    rule_field(Rule, Tested, _).

rule_field(Rule, Variable, Field) :-
    clause_parts(Rule, Head, _),
    policy_head(Head, _, Values, _),
    nth1(Position, Values, Value),
    Value == Variable,
    !,
    field_position(Field, Position).

tested_noun(Tested, Rule, Noun) :-
    (   nonvar(Tested), Tested = attribute(Noun)
    ;   rule_field(Rule, Tested, Noun)
    ;   sub_compound(attribute(_, Noun, Value), Rule), Value == Tested
    ;   sub_term(Goal, Rule), compound(Goal), Goal =.. [Noun, _, Value], Value == Tested,
        knowledge_predicate(Noun, 2)
    ;   Noun = value
    ),
    atom(Noun).

rewritten(test(_, _, _, _, Goal, Goal), null) :- !.
rewritten(test(_, Kind, Noun, _, Goal, New), Texts) :-
    is_list(Texts),
    (   Texts == [] -> refuse("give at least one value for the ~w", [Noun]) ; true ),
    maplist(typed_value(Kind), Texts, Typed),
    list_to_set(Typed, Values),
    Goal =.. [Predicate, First|Arguments],
    (   list_test(First, Goal, _)
    ->  New =.. [Predicate, First, Values]
    ;   (   Predicate == attribute
        ->  Arguments = [Name, _], Test = attribute(First, Name, Value), Several = (Test, member(Value, Values))
        ;   Arguments = [_|Rest], Test =.. [Predicate, First, Value|Rest], Several = (member(Value, Values), Test)
        ),
        (   Values = [Value] -> New = Test ; Kind \== limit, New = Several )
    ).

typed_value(names, Text, Name) :-
    typed_name(Text, Name).
typed_value(limit, Text, Number) :-
    typed_name(Text, Number),
    (   number(Number) -> true ; refuse("~w is not a number", [Text]) ).
typed_value(form(Predicate), Text, Form) :-
    string(Text),
    normalize_space(atom(Form), Text),
    Goal =.. [Predicate, _, Form],
    refusing(check_builtin(Goal)).
