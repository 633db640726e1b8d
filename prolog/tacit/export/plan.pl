:- module(tacit_plan,
          [ policy_plan/2,              % +Engine, -Plan
            plan_test/2,                % +Plan, -Test
            plan_patterns/2             % +Plan, -Expressions
          ]).
:- autoload(library(apply), [exclude/3, foldl/5, maplist/3]).
:- autoload(library(lists), [append/3, list_to_set/2, member/2]).
:- use_module('../analysis/formula',
              [attempt/2, decisive/3, effect_mode/2, joined/3, opposite/2, reads_spelling/1, refuse/2]).
:- use_module('../analysis/translate', [independent_parts/3, part_formula/2]).
:- use_module('../analysis/universe', [known_names/1]).
:- use_module('../english/english', [rule_sentence/2]).
:- use_module('../english/reports', [cause_text/3]).
:- use_module('../english/shapes', [loose_text/2]).
:- use_module('../knowledge/builtins', [between_dates/3]).
:- use_module('../knowledge/cuboids', [clock_zone/1, policy_zone/2]).
:- use_module('../knowledge/hierarchy', [edge/2]).
:- use_module('../knowledge/store', [lookalike/3, policy_rule/4]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/names', [nameable/1]).
:- use_module('../language/native', [name_likeness/2]).
:- use_module('../language/progress', [progress/2]).
:- use_module('../language/requests', [date_seconds/2, field_position/2, parts_request/2, request_fields/3]).
:- use_module('../language/rules', [rule_effect/2]).
:- use_module('../language/shapes', [doubted_shape/3]).
:- use_module('../shapes/patterns', [pattern_expressions/3]).
:- use_module(catalogue,
              [ catalogue_tables/2, class_table//1, empty_catalogue/2, join_tables//5, known_table//1,
                members_table//2, name_key/2, test_table//5
              ]).

/** <module> A policy with two truth values and no background theory

This is what another engine can run. A plan is the dict

    plan{rules: Rules, tables: Tables, stand_ins: StandIns, edges: Pairs, cuboids: Cuboids, zone: Zone,
         digest: Atom}

A rule is `rule(Effect, Comment, Condition)`. A condition is made of `and/1` and `or/1` over
`holds(Test)` and `fails(Test)`. Every name is a string. F and G are fields, or
`attribute(Name)`. One that is left out, or that the engine
cannot read, is the empty one.

  | `among(F, Names)`          | |
  | `absent(F)`                | F is left out, and not merely unreadable |
  | `like(F, Likenesses)`      | the likeness of F is one of these; see name_likeness/2 |
  | `class(F, Class)`          | |
  | `below(F, G)`              | |
  | `same(Mode, F, G)`         | in the mode `maybe`, these also hold where the answer is unknown |
  | `inside(Mode, Cuboid)`     | |
  | `dates(Mode, From, To)`    | |
  | `shape(Mode, F, Shape)`    | see `language/shapes.pl` |
  | `hole(Mode, F, Pattern, N, G)` | F matches, with G in the Nth hole |
  | `listed(F, Label)`         | that table has F |
  | `meets(F-Label, G-Label)`  | those tables give F and G a key in common |
  | `within(F-Label, G-Label)` | G has every key that F has |
*/

%!  policy_plan(+Engine:oneof([rego, cedar]), -Plan:dict) is det.
%
%   It is an error if a rule cannot be put to Engine with the same meaning.

policy_plan(Engine, Plan) :-
    empty_catalogue(Empty, StandIns),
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
    plan_patterns(plan{rules: Rules}, Patterns),
    known_names(Names),
    variant_sha1([Tables, StandIns, Edges, Cuboids, Zone, Patterns, Names], Digest),
    Plan = plan{rules: Rules, tables: Tables, stand_ins: StandIns, edges: Edges, cuboids: Cuboids,
                zone: Zone, digest: Digest}.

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
      progress("exporting the rule at ~w", [Location]),
      rule_sentence(Clause, Sentence),
      Location = Path:Line,
      file_base_name(Path, File),
      format(string(Comment), "~w:~w: ~w", [File, Line, Sentence]),
      rule_effect(Clause, Effect),
      independent_parts(Clause, Names, Parts),
      effect_mode(Effect, Mode)
    },
    foldl(planned_part(Engine, Location, Mode), Parts, Conditions),
    { joined(and, Conditions, Joined), pruned(Joined, Condition) }.

% There is no need to say that a field is given, beside a test that it would otherwise fail.
pruned(Condition, Pruned) :-
    (   Condition =.. [Junction, Items], is_list(Items)
    ->  exclude(is_implied(Condition), Items, Needed),
        maplist(pruned, Needed, Conditions),
        joined(Junction, Conditions, Pruned)
    ;   Pruned = Condition
    ).

is_implied(and(Items), fails(among(F, [""]))) :-
    member(Item, Items),
    needs(Item, F).

needs(or(Items), F) :-
    forall(member(Item, Items), needs(Item, F)).
needs(holds(Test), F) :-
    (   Test = among(F, Names)
    ->  \+ memberchk("", Names)
    ;   memberchk(Test, [shape(sure, F, _), class(F, _), same(sure, F, _), same(sure, _, F)])
    ).
needs(and(Items), F) :-
    member(Item, Items),
    needs(Item, F).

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
      ->  loose_text(spelling, Reason),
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
signed(fails, Condition, Negated) :-
    Condition =.. [Kind, Inner],
    opposite(Kind, Other),
    (   is_list(Inner)
    ->  maplist(signed(fails), Inner, Items),
        Negated =.. [Other, Items]
    ;   Negated =.. [Other, Inner]
    ).

expressible(Engine, Atom) :-
    (   Engine == cedar,
        ( Atom = same(F, G) ; Atom = below(F, G) ; Atom = hole(_, _, _, F), G = F ),
        memberchk(action, [F, G])
    ->  refuse("Cedar cannot compare an action with another field", [])
    ;   true
    ).

literal(among(F, Names), sure, Condition) -->
    { maplist(name_key, Names, Found),
      list_to_set(Found, Keys),
      (   Keys == [] -> Condition = or([]) ; Condition = holds(among(F, Keys)) )
    }.
literal(among(F, Names), maybe, holds(like(F, Likenesses))) -->
    { maplist(name_likeness, Names, Found), list_to_set([""|Found], Likenesses) }.
literal(given(F), sure, fails(among(F, [""]))) -->
    [].
literal(given(F), maybe, fails(absent(F))) -->
    [].
literal(has_members(F), _, holds(listed(F, Label))) -->
    class_table(Label).
literal(class(F, Class), sure, holds(class(F, Key))) -->
    { name_key(Class, Key) }.
literal(class(F, Class), maybe, holds(listed(F, Label))) -->
    members_table(Class, Label).
literal(same(F, G), Mode, holds(same(Mode, F, G))) -->
    [].
literal(below(F, G), sure, holds(below(F, G))) -->
    [].
literal(below(F, G), maybe, or([holds(same(maybe, F, G)), Above])) -->
    { Classes = side(X, Class, ( is_a(X, Class), tacit_hierarchy:is_class(Class) )) },
    literal(meets(F-Classes, G-side(Y, Class, Y = Class)), maybe, Above).
literal(inside(Name), Mode, holds(inside(Mode, Key))) -->
    { (   tacit_kb:cuboid(Name, _, When), When \== always
      ->  policy_zone(Name, _)
      ;   true
      ),
      name_key(Name, Key)
    }.
literal(dates(From, To), Mode, holds(dates(Mode, First, Last))) -->
    { (   maplist(date_seconds, [From, To], _) -> true ; refuse("its dates have times of day", []) ),
      require_zone(From, To),
      maplist(atom_string, [From, To], [First, Last])
    }.
literal(shape(F, Shape), Mode, Condition) -->
    {   Mode == maybe, doubted_shape(Shape, F, Doubted)
    ->  Condition = Doubted
    ;   Condition = holds(shape(Mode, F, Shape))
    }.
literal(hole(F, Pattern, N, G), Mode, holds(hole(Mode, F, Key, N, G))) -->
    { atom_string(Pattern, Key) }.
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

% Deciding any request with a time raises the error, if there is no zone.
require_zone(From, To) :-
    parts_request([time('2000-01-01T00:00Z')], Request),
    request_fields(Request, _, Context),
    ignore(between_dates(Context, From, To)).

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

%!  plan_patterns(+Plan:dict, -Expressions:list(pair)) is det.
%
%   Each is `Pattern-(Exact-Loose)`, as pattern_expressions/3 gives them.

plan_patterns(Plan, Expressions) :-
    findall(Pattern,
            ( plan_test(Plan, _-Test),
              ( Test = shape(_, _, pattern(Text)) ; Test = hole(_, _, Text, _, _) ),
              atom_string(Text, Pattern)
            ),
            Found),
    sort(Found, Patterns),
    findall(Pattern-(Exact-Loose), ( member(Pattern, Patterns), pattern_expressions(Pattern, Exact, Loose) ),
            Expressions).
