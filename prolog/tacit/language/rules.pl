:- module(tacit_rules,
          [ clause_parts/3,             % +Clause, -Head, -Goals
            body_goals/2,               % +Body, -Goals
            parts_clause/3,             % +Head, +Goals, -Clause
            conjunction/2,              % +Goals, -Body
            plain_clause/2,             % +Clause, -Plain
            clause_kind/2,              % +Clause, ?Kind
            policy_head/4,              % +Head, ?Effect, ?Fields, ?Context
            rule_effect/2,              % +Rule, ?Effect
            rule_parts/5,               % +Rule, ?Effect, ?Fields, ?Context, -Goals
            parts_rule/5,               % +Effect, +Fields, ?Context, +Goals, -Rule
            class_test/3,               % +Variable, @Goal, -Class
            list_test/3,                % +Variable, @Goal, -Names
            rule_places/4,              % +Rule, -Inside, -Outside, -Unplaced
            placed_rule/3,              % +Rule, +Inside, -Placed
            rule_cuboid/2,              % +Term, -Name
            renamed_cuboid/4,           % +Was, +Name, +Rule, -Renamed
            sub_compound/2,             % +Pattern, +Term
            mentions/2,                 % +Term, +Part
            tests_context/1,            % +Rule
            tests_only/2,               % +Variable, @Goal
            is_pause/1,                 % +Rule
            added_exception/4           % +Old, +New, -Parts, -Spared
          ]).
:- autoload(library(apply), [convlist/3, exclude/3, maplist/3]).
:- autoload(library(lists), [append/3, member/2]).
:- autoload(library(occurs), [sub_term/2]).
:- autoload(library(terms), [mapsubterms/3]).

/** <module> Taking clauses apart, and putting them together

The rule

    policy(allow, X, read, me, location, _, C) :- is_a(X, friend), inside(C, town).

has the *effect* `allow`, the five *fields* `[X, read, me, location, _]`, the *context* `C`, and two
*goals*.
*/

%!  clause_parts(+Clause, -Head, -Goals:list) is det.
%!  body_goals(+Body, -Goals:list) is det.

clause_parts(Clause, Head, Goals) :-
    (   Clause = (Head :- Body)
    ->  body_goals(Body, Goals)
    ;   Head = Clause,
        Goals = []
    ).

body_goals(Body, Goals) :-
    phrase(conjuncts(Body), Goals).

conjuncts(Goal) --> { var(Goal) }, !, [Goal].
conjuncts(true) --> !.
conjuncts((First, Rest)) --> !, conjuncts(First), conjuncts(Rest).
conjuncts(Goal) --> [Goal].

%!  parts_clause(+Head, +Goals:list, -Clause) is det.
%!  conjunction(+Goals:list, -Body) is det.
%!  plain_clause(+Clause, -Plain) is det.
%
%   A plain clause has a flat body, or none. Clauses are compared in that form.

parts_clause(Head, [], Head) :- !.
parts_clause(Head, Goals, (Head :- Body)) :-
    conjunction(Goals, Body).

conjunction([], true).
conjunction([Goal|Goals], Body) :-
    (   Goals == []
    ->  Body = Goal
    ;   Body = (Goal, Rest),
        conjunction(Goals, Rest)
    ).

plain_clause(Clause, Plain) :-
    clause_parts(Clause, Head, Goals),
    parts_clause(Head, Goals, Plain).

%!  clause_kind(+Clause, ?Kind:oneof([rule, cuboid, zone, owner, background])) is semidet.

clause_kind(Clause, Kind) :-
    clause_parts(Clause, Head, _),
    functor(Head, Name, Arity),
    (   memberchk(Name/Arity-Found,
                  [ policy/6-rule, policy/7-rule, cuboid/3-cuboid, time_zone/1-zone,
                    policy_owner/1-owner
                  ])
    ->  Kind = Found
    ;   Kind = background
    ).

%!  policy_head(+Head, ?Effect, ?Fields:list, ?Context) is semidet.
%!  rule_effect(+Rule, ?Effect) is semidet.
%
%   A head with six arguments leaves Context unbound.

policy_head(policy(Effect, S, A, T, R, P), Effect, [S, A, T, R, P], _).
policy_head(policy(Effect, S, A, T, R, P, Context), Effect, [S, A, T, R, P], Context).

rule_effect(Rule, Effect) :-
    (   Rule = (Head :- _)
    ->  policy_head(Head, Effect, _, _)
    ;   policy_head(Rule, Effect, _, _)
    ).

%!  rule_parts(+Rule, ?Effect, ?Fields:list, ?Context, -Goals:list) is semidet.
%!  parts_rule(+Effect, +Fields:list, ?Context, +Goals:list, -Rule) is det.
%
%   rule_parts/5 gives fresh variables. The Rule that parts_rule/5 makes has a seventh argument
%   only if its Goals use it.

rule_parts(Rule, Effect, Fields, Context, Goals) :-
    copy_term(Rule, Copy),
    clause_parts(Copy, Head, Goals),
    policy_head(Head, Effect, Fields, Context).

parts_rule(Effect, [S, A, T, R, P], Context, Goals, Rule) :-
    (   mentions(Goals, Context)
    ->  parts_clause(policy(Effect, S, A, T, R, P, Context), Goals, Rule)
    ;   parts_clause(policy(Effect, S, A, T, R, P), Goals, Rule)
    ).

%!  tests_context(+Rule) is semidet.

tests_context(Rule) :-
    rule_parts(Rule, _, _, Context, Goals),
    mentions(Goals, Context).

%!  class_test(+Variable, @Goal, -Class) is semidet.
%!  list_test(+Variable, @Goal, -Names:list) is semidet.
%
%   Goal asks that Variable be of Class, or among Names.

class_test(Variable, Goal, Class) :-
    subsumes_term(is_a(_, _), Goal),
    Goal = is_a(Tested, Class),
    Tested == Variable,
    ground(Class).

list_test(Variable, Goal, Names) :-
    compound(Goal),
    compound_name_arguments(Goal, Predicate, [Tested, Names]),
    memberchk(Predicate, [member, memberchk]),
    Tested == Variable,
    is_list(Names),
    ground(Names).

%!  tests_only(+Variable, @Goal) is semidet.
%
%   Goal has no other variable.

tests_only(Variable, Goal) :-
    term_variables(Goal, [Only]),
    Only == Variable.

%!  rule_places(+Rule, -Inside:list, -Outside:list, -Unplaced) is det.
%
%   Rule holds where the rule Unplaced does, within each cuboid that Inside names and none that
%   Outside does. Unplaced still has a context if Rule tests that in some other way too.

rule_places(Rule, Inside, Outside, Unplaced) :-
    rule_parts(Rule, Effect, Fields, Context, Goals),
    convlist(place_test(Context), Goals, Tests),
    findall(Name, member(inside(Name), Tests), Inside),
    findall(Name, member(outside(Name), Tests), Outside),
    exclude(is_place_test(Context), Goals, Others),
    parts_rule(Effect, Fields, Context, Others, Unplaced).

is_place_test(Context, Goal) :-
    place_test(Context, Goal, _).

place_test(Context, Goal, Test) :-
    member(Pattern-Test, [inside(Tested, Name)-inside(Name), (\+ inside(Tested, Name))-outside(Name)]),
    subsumes_term(Pattern, Goal),
    !,
    Pattern = Goal,
    Tested == Context,
    atomic(Name).

%!  placed_rule(+Rule, +Inside:list, -Placed) is det.
%
%   Placed is Rule within each cuboid that Inside names.

placed_rule(Rule, Inside, Placed) :-
    rule_parts(Rule, Effect, Fields, Context, Others),
    maplist(inside_goal(Context), Inside, Tests),
    append(Others, Tests, Goals),
    parts_rule(Effect, Fields, Context, Goals, Placed).

inside_goal(Context, Name, inside(Context, Name)).

%!  rule_cuboid(+Term, -Name) is nondet.
%
%   Term tests a context against Name, which may be a variable, at any depth.

rule_cuboid(Term, Name) :-
    sub_compound(inside(_, Name), Term).

%!  renamed_cuboid(+Was, +Name, +Rule, -Renamed) is det.
%
%   Renamed tests the cuboid Name wherever Rule tests Was.

renamed_cuboid(Was, Name, Rule, Renamed) :-
    mapsubterms(renamed_test(Was, Name), Rule, Renamed).

renamed_test(Was, Name, Goal, inside(Context, Name)) :-
    subsumes_term(inside(_, Was), Goal),
    arg(1, Goal, Context).

%!  sub_compound(+Pattern, +Term) is nondet.
%
%   Pattern unifies with a compound part of Term. It takes linear time even on a long list, as
%   subsumes_term/2 on each part would not.

sub_compound(Pattern, Term) :-
    sub_term(Part, Term),
    compound(Part),
    Part = Pattern.

%!  mentions(+Term, +Part) is semidet.
%
%   The name or variable Part occurs in Term.

mentions(Term, Part) :-
    (   var(Part)
    ->  term_variables(Term, Variables),
        member(Found, Variables)
    ;   sub_term(Found, Term)
    ),
    Found == Part,
    !.

%!  is_pause(+Rule) is semidet.
%
%   Rule denies everything.

is_pause(Rule) :-
    Rule =@= policy(deny, _, _, _, _, _).

%!  added_exception(+Old, +New, -Parts, -Spared) is semidet.
%
%   New is the deny rule Old with one more goal, which spares the requests of which Spared holds. Parts is
%   `parts(Fields, Context, Goals)` of the rest, and shares its variables with Spared.

added_exception(Old, New, parts(Fields, Context, Kept), Spared) :-
    rule_parts(New, deny, Fields, Context, Goals),
    once(append(Kept, [Exception], Goals)),
    parts_rule(deny, Fields, Context, Kept, Same),
    Same =@= Old,
    (   Exception = (Field \= Name) -> Spared = (Field = Name) ; Exception = (\+ Spared) ).
