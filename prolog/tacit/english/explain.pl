:- module(tacit_explain,
          [ explanation/2,              % +Request, -Text
            obstacle_text/2             % +Obstacle, -Text
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [append/3, member/2]).
:- autoload(library(occurs), [sub_term/2]).
:- use_module('../decide/decide', [request_verdict/2]).
:- use_module('../decide/doubt', [unknown_parts/2]).
:- use_module('../decide/guards', [with_memory_limit/1]).
:- use_module('../decide/reasons', [nearest_rule/3, rule_obstacles/4, rule_proof/4]).
:- use_module('../knowledge/hierarchy', [class_path/3]).
:- use_module('../knowledge/spellings', [twin/2, unmarked/2]).
:- use_module('../knowledge/store', [policy_rule/4, rule_in_force/2]).
:- use_module('../language/layout', [goal_text/3, variable_names/2]).
:- use_module('../language/regions', [box_holds/2]).
:- use_module('../language/rules', [sub_compound/2]).
:- use_module('../language/safety', [unguarded/2]).
:- use_module(conditions, [doubt_text/2, failure_text/2]).
:- use_module(english, [rule_sentence/2]).
:- use_module(phrases, [listed/3, name_text/2, window_phrase/2]).
:- use_module(whereabouts, [area_phrase/2, region_phrase/2]).

/** <module> Why a request is allowed or denied, in words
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
explain(ask(Id), Request) :-
    cite("Denied until the owner is asked, by", Id),
    show_proof(ask, Request, Id).
explain(doubt(Id), Request) :-
    cite("Denied in doubt by", Id),
    rule_obstacles(Request, Id, _, Obstacles),
    forall(member(Obstacle, Obstacles), show_obstacle(Obstacle)).
explain(fault(Id, Fault), _) :-
    cite("Denied by a fault in", Id),
    format("  ~w~n", [Fault]).
explain(default, Request) :-
    (   nearest_rule(Request, Nearest, InTheWay)
    ->  format("No rule allows it.~n"),
        cite("The nearest is", Nearest),
        forall(member(Obstacle, InTheWay), show_obstacle(Obstacle))
    ;   rule_in_force(allow, _)
    ->  format("No rule allows it, and none comes near.~n")
    ;   format("No rule allows it: the policy has no allow rules.~n")
    ).

cite(Lead, Id) :-
    policy_rule(Id, Clause, _, Location),
    rule_sentence(Clause, Sentence),
    format("~w ~w: ~w~n", [Lead, Location, Sentence]).

show_proof(Effect, Request, Id) :-
    (   rule_proof(Effect, Request, Id, Steps)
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
    ;   Term = '$name'(_, _)
    ->  unmarked(Term, Readable)
    ;   Term = context(_, _, _)
    ->  Readable = context
    ;   compound_name_arguments(Term, Name, Arguments),
        maplist(readable, Arguments, Readables),
        compound_name_arguments(Readable, Name, Readables)
    ).

show_obstacle(Obstacle) :-
    obstacle_text(Obstacle, Text),
    format("  ~w~n", [Text]).

%!  obstacle_text(+Obstacle, -Text:string) is det.
%
%   Obstacle is as rule_obstacles/4 gives it.

obstacle_text(obstacle(Truth, field(Field, Actual, Wanted)), Text) :-
    !,
    maplist(readable, [Actual, Wanted], Values),
    maplist(name_text, Values, [ActualText, WantedText]),
    (   Actual = '$unknown'(_)
    ->  format(string(Text), "the request gives no ~w, and the rule is for ~w", [Field, WantedText])
    ;   Truth == unknown
    ->  format(string(Text), "the ~w is ~w, which may be another spelling of ~w",
               [Field, ActualText, WantedText])
    ;   format(string(Text), "the ~w is ~w, not ~w", [Field, ActualText, WantedText])
    ).
obstacle_text(obstacle(false, goal(Goal)), Text) :-
    !,
    unguarded(Goal, Written),
    (   place_obstacle(Written, Text)
    ->  true
    ;   readable(Written, Readable),
        failure_text(Readable, Text)
    ).
obstacle_text(obstacle(_, goal(Goal)), Text) :-
    unguarded(Goal, Written),
    (   setof(Part, lacking(Written, Part), Parts)
    ->  listed(or, Parts, Missing),
        format(string(Text), "the request gives no ~w, which the rule tests", [Missing])
    ;   unmarked(Written, Plain), doubt_text(Plain, Text)
    ->  true
    ;   sub_compound('$name'(class, Marked), Written), unmarked(Marked, Name)
    ->  name_text(Name, Spelling),
        format(string(Text), "~w is the name of a class, so the classes of such a subject are unknown",
               [Spelling])
    ;   sub_term(Name, Written), twin(Name, Twin)
    ->  maplist(name_text, [Name, Twin], Spellings),
        format(string(Text), "~w may be another spelling of ~w", Spellings)
    ;   shown(Goal, Code),
        format(string(Text), "~w cannot be told from the knowledge", [Code])
    ).

lacking(Goal, Part) :-
    (   Goal = (\+ Test)
    ->  lacking(Test, Part)
    ;   subsumes_term(attribute(context(_, _, _), _, _), Goal)
    ->  Goal = attribute(context(_, _, Attributes), Name, Value),
        (   memberchk(Name-_, Attributes) -> lacking(given(Value), Part) ; Part = Name )
    ;   subsumes_term(between_dates(_, _, _), Goal)
    ->  Part = time
    ;   unknown_parts(Goal, Parts),
        member(Unknown, Parts),
        (   Unknown = attribute(Part) -> true ; Part = Unknown )
    ).

place_obstacle(inside(context(Position, _, _), Name), Text) :-
    atomic(Name),
    tacit_kb:cuboid(Name, Where, When),
    (   Position = at(_, _), Where \== anywhere, \+ box_holds(Where, Position)
    ->  area_phrase(Name, Phrase)
    ;   window_phrase(When, Phrase)
    ),
    string_concat("it is not ", Phrase, Text).
place_obstacle(\+ inside(_, Name), Text) :-
    atomic(Name),
    region_phrase(Name, Phrase),
    format(string(Text), "it is ~w, which the rule leaves out", [Phrase]).
