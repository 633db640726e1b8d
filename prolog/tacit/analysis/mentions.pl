:- module(tacit_mentions,
          [ rule_mistakes/2,            % +Id, -Mistakes
            background_mistake/2,       % -Location, -Mistake
            consulted_rules/1           % -Ids
          ]).
:- autoload(library(lists), [list_to_set/2, member/2]).
:- use_module('../knowledge/hierarchy', [edge/2, has_members/1, is_class/1]).
:- use_module('../knowledge/store', [clause_location/2, policy_rule/4, rule_in_force/4]).
:- use_module('../language/diagnostics', [nearest_name/3]).
:- use_module('../language/rules', [policy_head/4, rule_parts/5]).
:- use_module('../language/safety', [guarded_body/4, unguarded/2]).

/** <module> What the bodies of rules refer to

A mistake is `Kind-Message`, about a class or cuboid that nothing defines.
*/

%!  rule_mistakes(+Id, -Mistakes:list) is det.

rule_mistakes(Id, Mistakes) :-
    policy_rule(Id, (_ :- Body), _, _),
    findall(Mistake, ( call_in(Body, Goal), mistake(Goal, Mistake) ), Found),
    list_to_set(Found, Mistakes).

%!  background_mistake(-Location, -Mistake) is nondet.

background_mistake(Location, Mistake) :-
    background_body(Location, Body),
    call_in(Body, Goal),
    mistake(Goal, Mistake).

background_body(Location, Body) :-
    clause_location(Reference, Location),
    clause(tacit_kb:_, Guarded, Reference),
    unguarded(Guarded, Body).

call_in(Body, Goal) :-
    guarded_body(Body, _, Calls, []),
    member(Goal, Calls),
    nonvar(Goal).

mistake(is_a(_, Class), unknown_class-Message) :-
    ground(Class),
    \+ is_class(Class),
    \+ edge(Class, _),
    findall(Other, has_members(Other), Classes),
    unknown(class, Class, Classes, Message).
mistake(inside(_, Name), unknown_cuboid-Message) :-
    ground(Name),
    \+ tacit_kb:cuboid(Name, _, _),
    findall(Other, tacit_kb:cuboid(Other, _, _), Names),
    unknown(cuboid, Name, Names, Message).

unknown(What, Name, Known, Message) :-
    (   atom(Name),
        setof(Other, ( member(Other, Known), atom(Other) ), Atoms),
        nearest_name(Name, Atoms, Nearest)
    ->  Message = unknown(What, Name, Nearest)
    ;   Message = unknown(What, Name)
    ).

%!  consulted_rules(-Ids:ordset) is det.
%
%   Some body may call these rules through `policy/6` or `policy/7`, so they matter even where they
%   decide nothing.

consulted_rules(Ids) :-
    findall(Id,
            ( ( policy_rule(_, (_ :- Body), _, _) ; background_body(_, Body) ),
              call_in(Body, Goal),
              policy_head(Goal, Effect, Fields, _),
              rule_in_force(Id, Effect, Rule, _),
              rule_parts(Rule, _, Fields, _, _)
            ),
            Found),
    sort(Found, Ids).
