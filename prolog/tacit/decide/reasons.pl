:- module(tacit_reasons,
          [ rule_proof/4,               % +Effect, +Request, +Id, -Steps
            nearest_rule/3,             % +Request, -Id, -Obstacles
            about_subject/2,            % +Request, +Id
            rule_obstacles/4            % +Request, +Id, -Distance, -Obstacles
          ]).
:- autoload(library(apply), [exclude/3, foldl/6, maplist/3, partition/4]).
:- autoload(library(lists), [min_member/2]).
:- use_module('../knowledge/store', [policy_rule/4, rule_fields/2, rule_in_force/4]).
:- use_module('../language/requests', [field_names/1, partial_request/4, request_fields/3]).
:- use_module('../language/rules', [body_goals/2, mentions/2, policy_head/4]).
:- use_module('../language/safety', [guarded_body/4]).
:- use_module(decide, [marked_request/2, rule_goal/4, rule_truth/4]).
:- use_module(doubt, [goal_truth/3]).
:- use_module(guards, [inference_limit/1, limited/3]).

/** <module> Why a request is allowed or denied

An allow is explained by its proof; a deny by the rule that denies, or else by the allow rule that
came nearest and the conditions that it failed.
*/

limited_truth(Goal, Truth, Proof) :-
    inference_limit(Limit),
    limited(goal_truth(Goal, Found, Proof), Limit, Outcome),
    (   Outcome == true
    ->  Truth = Found
    ;   Truth = unknown
    ).

%!  rule_proof(+Effect, +Request, +Id, -Steps:list) is semidet.
%
%   Steps, as in `doubt.pl`, prove the body of a rule that holds. Fails if they are too many to find.

rule_proof(Effect, Request, Id, Steps) :-
    marked_request(Request, Marked),
    rule_goal(Effect, Marked, Id, Goal),
    limited_truth(Goal, true, [step(_, _, Steps)]).

%!  nearest_rule(+Request, -Id, -Obstacles:list) is semidet.
%
%   Id is the allow rule that comes nearest to holding. Fails unless one is related to Request: it
%   singles out the subject, or else only one of its conditions is false.

nearest_rule(Request, Nearest, InTheWay) :-
    findall(Distance-Id-Obstacles,
            ( rule_in_force(Id, allow, _, _),
              rule_obstacles(Request, Id, Distance, Obstacles),
              is_related(Id, Distance)
            ),
            Misses),
    min_member(_-Nearest-InTheWay, Misses).

is_related(Id, distance(Stranger, False, _, _)) :-
    once(( False =< 1 ; Stranger == 0, rule_fields(Id, Tested), Tested /\ 1 =\= 0 )).

%!  rule_obstacles(+Request, +Id, -Distance, -Obstacles:list) is det.
%
%   Obstacles are the rule's conditions that do not hold of Request, each given the earlier ones that
%   do, as `obstacle(Truth, field(Field, Actual, Wanted))` or `obstacle(Truth, goal(Goal))`. Of two
%   rules, one that is about the subject is nearer, then the one with fewer false conditions, then the
%   one with more true.

rule_obstacles(Request, Id, distance(Stranger, False, Unknown, Unmet), Obstacles) :-
    policy_rule(Id, (Head :- Body), _, _),
    marked_request(Request, Marked),
    request_fields(Marked, Given, Context),
    policy_head(Head, _, Wanted, Context),
    field_names(Fields),
    foldl(head_condition, Fields, Wanted, Given, Obstacles, BodyObstacles),
    guarded_body(Body, Guarded, _, []),
    body_goals(Guarded, Goals),
    body_obstacles(Goals, true, BodyObstacles),
    partition(is_false, Obstacles, Failed, Doubtful),
    maplist(length, [Failed, Doubtful, Goals], [False, Unknown, Conditions]),
    Unmet is -Conditions,
    (   about_subject(Request, Id) -> Stranger = 0 ; Stranger = 1 ).

%!  about_subject(+Request, +Id) is semidet.
%
%   The rule might hold of some request by the same subject.

about_subject(Request, Id) :-
    request_fields(Request, [Subject|_], _),
    partial_request([Subject|_], _, _, Any),
    rule_in_force(Id, Effect, _, _),
    rule_truth(Effect, Any, Id, _),
    !.

is_false(obstacle(false, _)).

head_condition(Field, Value, Actual, Obstacles, Rest) :-
    (   Value = Actual
    ->  Obstacles = Rest
    ;   goal_truth(Value = Actual, Truth, _),
        (   Truth == true
        ->  Obstacles = Rest
        ;   Obstacles = [obstacle(Truth, field(Field, Actual, Value))|Rest]
        )
    ).

body_obstacles([], _, []).
body_obstacles([Goal|Goals], Held, Obstacles) :-
    findall(Found, limited_truth((Held, Goal), Found, _), [Truth]),
    (   Truth == true
    ->  body_obstacles(Goals, (Held, Goal), Obstacles)
    ;   findall(Goal, limited_truth(Held, _, _), [Instance]),
        Obstacles = [obstacle(Truth, goal(Instance))|Rest],
        (   subsumes_term(attribute(_, _, _), Goal), arg(3, Instance, Unbound), var(Unbound)
        ->  arg(3, Goal, Value),
            exclude(tests(Value), Goals, Others)
        ;   Others = Goals
        ),
        body_obstacles(Others, Held, Rest)
    ).

tests(Value, Goal) :-
    mentions(Goal, Value).
