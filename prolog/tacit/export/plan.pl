:- module(tacit_plan,
          [ policy_plan/2,              % +Engine, -Plan
            plan_test/2                 % +Plan, -Test
          ]).
:- autoload(library(apply), [foldl/5, maplist/3]).
:- autoload(library(lists), [append/3, member/2]).
:- use_module('../analysis/formula',
              [attempt/2, decisive/3, effect_mode/2, joined/3, opposite/2, reads_spelling/1, refuse/2]).
:- use_module('../analysis/translate', [independent_parts/3, part_formula/2]).
:- use_module('../analysis/universe', [nameable/1]).
:- use_module('../english/english', [rule_sentence/2]).
:- use_module('../english/reports', [cause_text/3, spelling_reason/1]).
:- use_module('../knowledge/cuboids', [clock_zone/1, policy_zone/2]).
:- use_module('../knowledge/hierarchy', [edge/2]).
:- use_module('../knowledge/store', [lookalike/3, policy_rule/4]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/requests', [field_position/2]).
:- use_module('../language/rules', [rule_effect/2]).
:- use_module(catalogue,
              [ catalogue_tables/2, empty_catalogue/1, join_tables//5, known_table//1, name_key/2,
                test_table//5
              ]).

/** <module> A policy with two truth values and no background theory

This is what another engine can run. A plan is the dict

    plan{rules: Rules, tables: Tables, edges: Pairs, cuboids: Cuboids, zone: Zone, digest: Atom}

A rule is `rule(Effect, Comment, Condition)`. A condition is made of `and/1` and `or/1` over
`holds(Test)` and `fails(Test)`. Every name is a string. A field that is left out, or that the engine
cannot read, is the empty one.

  | `among(F, Names)`          | |
  | `absent(F)`                | F is left out, and not merely unreadable |
  | `class(Mode, F, Class)`    | these four, in the mode `maybe`, also hold of what is left out |
  | `same(Mode, F, G)`         | |
  | `below(Mode, F, G)`        | |
  | `inside(Mode, Cuboid)`     | |
  | `listed(F, Label)`         | that table has F |
  | `meets(F-Label, G-Label)`  | those tables give F and G a key in common |
  | `within(F-Label, G-Label)` | G has every key that F has |
*/

%!  policy_plan(+Engine:oneof([rego, cedar]), -Plan:dict) is det.
%
%   It is an error if a rule cannot be put to Engine with the same meaning.

policy_plan(Engine, Plan) :-
    empty_catalogue(Empty),
    findall(Id, ( policy_rule(Id, Rule, _, _), \+ rule_effect(Rule, ask) ), Ids),
    foldl(planned_rule(Engine), Ids, Own, Empty, Catalogue),
    catalogue_tables(Catalogue, Tables),
    lookalike_rules(Lookalikes),
    append(Own, Lookalikes, Rules),
    findall(Member-Class, ( edge(Below, Above), maplist(name_key, [Below, Above], [Member, Class]) ),
            Found),
    sort(Found, Edges),
    findall(cuboid(Key, Where, When),
            ( tacit_kb:cuboid(Name, Where, When), name_key(Name, Key) ),
            Cuboids),
    clock_zone(Zone),
    variant_sha1([Tables, Edges, Cuboids, Zone], Digest),
    Plan = plan{rules: Rules, tables: Tables, edges: Edges, cuboids: Cuboids, zone: Zone,
                digest: Digest}.

% tacit refuses to decide a request with such a name, and the engine must not allow it instead.
lookalike_rules(Rules) :-
    findall(Key, ( lookalike(Name, _, _), nameable(Name), name_key(Name, Key) ), Keys),
    findall(holds(among(Field, Keys)), field_position(Field, _), Tests),
    (   Keys == []
    ->  Rules = []
    ;   Rules = [rule(deny, "These names mean something else in the knowledge.", or(Tests))]
    ).

planned_rule(Engine, Id, rule(Effect, Comment, Condition)) -->
    { policy_rule(Id, Clause, Names, Location),
      rule_sentence(Clause, Sentence),
      format(string(Comment), "~w: ~w", [Location, Sentence]),
      rule_effect(Clause, Effect),
      independent_parts(Clause, Names, Parts),
      effect_mode(Effect, Mode)
    },
    foldl(planned_part(Engine, Location, Mode), Parts, Conditions),
    { joined(and, Conditions, Condition) }.

planned_part(Engine, Location, Mode, Part, Condition, Catalogue0, Catalogue) :-
    attempt(part_condition(Engine, Mode, Part, Condition, Catalogue0, Catalogue), Cause),
    (   Cause == none
    ->  true
    ;   cause_text(Part, Cause, Text),
        input_error(Location, "cannot export this rule, because of ~w", [Text])
    ).

part_condition(Engine, Mode, Part, Condition) -->
    { part_formula(Part, Formula),
      (   reads_spelling(Formula)
      ->  spelling_reason(Reason),
          refuse("~w", [Reason])
      ;   decisive(Mode, Formula, Decisive)
      )
    },
    condition(Engine, Decisive, Condition).

condition(Engine, Decisive, Condition) -->
    (   { Decisive =.. [Junction, Items] }
    ->  foldl(condition(Engine), Items, Conditions),
        { joined(Junction, Conditions, Condition) }
    ;   { Decisive =.. [Sign, Mode, Atom], expressible(Engine, Atom) },
        literal(Atom, Mode, Literal),
        { signed(Sign, Literal, Condition) }
    ).

signed(holds, Literal, Literal).
signed(fails, Literal, Negated) :-
    Literal =.. [Sign, Test],
    opposite(Sign, Other),
    Negated =.. [Other, Test].

expressible(Engine, Atom) :-
    (   Engine == cedar,
        ( Atom = same(F, G) ; Atom = below(F, G) ),
        memberchk(action, [F, G])
    ->  refuse("Cedar cannot compare an action with another field", [])
    ;   true
    ).

literal(among(F, Names), Mode, holds(among(F, Keys))) -->
    { findall(Key, ( member(Name, Names), name_key(Name, Key) ; Mode == maybe, Key = "" ), Keys) }.
literal(given(F), sure, fails(among(F, [""]))) -->
    [].
literal(given(F), maybe, fails(absent(F))) -->
    [].
literal(class(F, Class), Mode, holds(class(Mode, F, Key))) -->
    { name_key(Class, Key) }.
literal(same(F, G), Mode, holds(same(Mode, F, G))) -->
    [].
literal(below(F, G), Mode, holds(below(Mode, F, G))) -->
    [].
literal(inside(Name), Mode, holds(inside(Mode, Key))) -->
    { (   tacit_kb:cuboid(Name, _, When), When \== always
      ->  policy_zone(Name, _)
      ;   true
      ),
      name_key(Name, Key)
    }.
literal(known(F), _, holds(listed(F, Label))) -->
    known_table(Label).
literal(test(F, Test), Mode, Literal) -->
    test_table(Mode, F, Test, Sign, Label),
    { Literal =.. [Sign, listed(F, Label)] }.
literal(meets(F-Left, G-Right), Mode, holds(meets(F-LeftLabel, G-RightLabel))) -->
    join_tables(Mode-Mode, F-Left, G-Right, LeftLabel, RightLabel).
literal(within(F-Left, G-Right), Mode, holds(within(F-LeftLabel, G-RightLabel))) -->
    { opposite(Mode, Dual) },
    join_tables(Dual-Mode, F-Left, G-Right, LeftLabel, RightLabel).

%!  plan_test(+Plan:dict, -Test:pair) is nondet.
%
%   Test is `Effect-Test` for each test in each rule.

plan_test(Plan, Effect-Test) :-
    member(rule(Effect, _, Condition), Plan.rules),
    condition_test(Condition, Test).

condition_test(Condition, Test) :-
    arg(1, Condition, Inner),
    (   is_list(Inner)
    ->  member(Item, Inner),
        condition_test(Item, Test)
    ;   Test = Inner
    ).
