:- module(tacit_explain,
          [ explanation/2               % +Request, -Text
          ]).
:- autoload(library(apply), [foldl/4, maplist/3, partition/4]).
:- autoload(library(lists), [append/3, member/2, min_member/2, nth0/3]).
:- use_module(decide).
:- use_module(doubt).
:- use_module(english).
:- use_module(guards).
:- use_module(hierarchy).
:- use_module(layout).
:- use_module(safety).
:- use_module(store).

/** <module> Why a request is allowed or denied

An allow is explained by its proof; a deny by the rule that denies, or else by the allow rule that
came nearest and the conditions that it failed.
*/

%!  explanation(+Request, -Text:string) is det.

explanation(Request, Text) :-
    request_verdict(Request, Verdict),
    with_output_to(string(Text), with_memory_limit(explain(Verdict, Request))).

explain(allow(Id), Request) :-
    cite("Allowed by", Id),
    show_proof(allow, Request, Id).
explain(deny(Id), Request) :-
    cite("Denied by", Id),
    show_proof(deny, Request, Id).
explain(doubt(Id), Request) :-
    cite("Denied in doubt by", Id),
    rule_obstacles(Request, Id, _, Obstacles),
    forall(member(Obstacle, Obstacles), show_obstacle(Obstacle)).
explain(fault(Id, Fault), _) :-
    cite("Denied by a fault in", Id),
    format("  ~w~n", [Fault]).
explain(default, Request) :-
    findall(Distance-Id-Obstacles,
            ( policy_rule(Id, (Head :- _), _, _),
              arg(1, Head, allow),
              rule_obstacles(Request, Id, Distance, Obstacles)
            ),
            Misses),
    (   min_member(_-Nearest-InTheWay, Misses)
    ->  format("No rule allows it.~n"),
        cite("The nearest is", Nearest),
        forall(member(Obstacle, InTheWay), show_obstacle(Obstacle))
    ;   format("No rule allows it: the policy has no allow rules.~n")
    ).

cite(Lead, Id) :-
    policy_rule(Id, Clause, _, Location),
    rule_sentence(Clause, Sentence),
    format("~w ~w: ~w~n", [Lead, Location, Sentence]).

limited_truth(Goal, Truth, Proof) :-
    inference_limit(Limit),
    limited(goal_truth(Goal, Found, Proof), Limit, Outcome),
    (   Outcome == true
    ->  Truth = Found
    ;   Truth = unknown
    ).

show_proof(Effect, Request, Id) :-
    rule_goal(Effect, Request, Id, Goal),
    (   limited_truth(Goal, true, [step(_, _, Steps)])
    ->  show_steps(Steps, 1)
    ;   format("  (The proof is too long to show.)~n")
    ).

show_steps(Steps, Depth) :-
    Indent is 2 * Depth,
    (   Depth > 20,
        Steps \== []
    ->  format("~*c...~n", [Indent, 0' ])
    ;   Deeper is Depth + 1,
        forall(member(step(Goal, Location, Substeps), Steps),
               ( shown(Goal, Text),
                 grounds(Goal, Location, Grounds),
                 format("~*c~w~w~n", [Indent, 0' , Text, Grounds]),
                 show_steps(Substeps, Deeper)
               ))
    ).

grounds(_, File:Line, Text) :-
    !,
    format(string(Text), ", by ~w:~w", [File, Line]).
grounds(is_a(Member, Class), _, Text) :-
    class_path(Member, Class, [_|Above]),
    append(Between, [_], Above),
    Between \== [],
    !,
    maplist(shown, Between, Names),
    listed(and, Names, List),
    format(string(Text), ", through ~w", [List]).
grounds(_, _, "").

shown(Goal, Text) :-
    unguarded(Goal, Written),
    readable(Written, Readable),
    variable_names(Readable, Names),
    goal_text(Names, Readable, Text).

readable(Term, Readable) :-
    (   \+ compound(Term)
    ->  Readable = Term
    ;   Term = '$unknown'(_)
    ->  Readable = (?)
    ;   Term = context(_, _)
    ->  Readable = context
    ;   compound_name_arguments(Term, Name, Arguments),
        maplist(readable, Arguments, Readables),
        compound_name_arguments(Readable, Name, Readables)
    ).

% Obstacles are the rule's conditions that do not hold of Request, each given the earlier ones that
% do. Of two rules, the one with fewer false conditions is nearer, then the one with more true.
rule_obstacles(Request, Id, distance(False, Unknown, Unmet), Obstacles) :-
    policy_rule(Id, (Head :- Body), _, _),
    Head =.. [policy, _|Wanted],
    Request =.. [request|Given],
    findall(Position, nth0(Position, Wanted, _), Positions),
    foldl(head_condition(Wanted, Given), Positions, Obstacles, BodyObstacles),
    guarded_body(Body, Guarded, _, []),
    clause_parts((Head :- Guarded), _, Goals),
    body_obstacles(Goals, true, BodyObstacles),
    partition(is_false, Obstacles, Failed, Doubtful),
    maplist(length, [Failed, Doubtful, Goals], [False, Unknown, Conditions]),
    Unmet is -Conditions.

is_false(obstacle(false, _)).

head_condition(Wanted, Given, Position, Obstacles, Rest) :-
    nth0(Position, Wanted, Value),
    nth0(Position, Given, Actual),
    (   Value = Actual
    ->  Obstacles = Rest
    ;   nth0(Position, [subject, action, target, resource, purpose], Field),
        goal_truth(Value = Actual, Truth, _),
        Obstacles = [obstacle(Truth, field(Field, Actual, Value))|Rest]
    ).

body_obstacles([], _, []).
body_obstacles([Goal|Goals], Held, Obstacles) :-
    findall(Found, limited_truth((Held, Goal), Found, _), [Truth]),
    (   Truth == true
    ->  body_obstacles(Goals, (Held, Goal), Obstacles)
    ;   findall(Goal, limited_truth(Held, _, _), [Instance]),
        Obstacles = [obstacle(Truth, goal(Instance))|Rest],
        body_obstacles(Goals, Held, Rest)
    ).

show_obstacle(obstacle(_, field(Field, Actual, Wanted))) :-
    maplist(shown, [Actual, Wanted], [ActualText, WantedText]),
    (   Actual = '$unknown'(_)
    ->  format("  the request gives no ~w, and the rule is for ~w~n", [Field, WantedText])
    ;   format("  the ~w is ~w, not ~w~n", [Field, ActualText, WantedText])
    ).
show_obstacle(obstacle(Truth, goal(Goal))) :-
    shown(Goal, Text),
    unknown_parts(Goal, Parts),
    (   Truth == false
    ->  format("  ~w does not hold~n", [Text])
    ;   Parts == []
    ->  format("  ~w cannot be told from the knowledge~n", [Text])
    ;   listed(or, Parts, Missing),
        format("  ~w is unknown, as the request gives no ~w~n", [Text, Missing])
    ).
