:- module(tacit_check,
          [ policy_findings/3           % +Decisions, +Closed, -Findings
          ]).
:- autoload(library(apply), [convlist/3, exclude/3, foldl/4, include/3, maplist/3, partition/4]).
:- autoload(library(lists), [append/3, member/2, nth1/3, reverse/2]).
:- autoload(library(pairs), [map_list_to_pairs/3, pairs_keys_values/3, pairs_values/2]).
:- autoload(library(solution_sequences), [distinct/2]).
:- use_module('../english/reports', [cause_text/3, finding_sentence/2, part_text/2]).
:- use_module('../knowledge/changes', [remembered/4]).
:- use_module('../knowledge/cuboids', [cuboid_location/2]).
:- use_module('../knowledge/store', [policy_rule/4, rule_fields/2, rule_location/2]).
:- use_module('../language/bitsets', [indexes_set/2]).
:- use_module('../language/progress', [maplist_with_progress/4, progress/2]).
:- use_module('../language/regions', [goes_the_long_way/1]).
:- use_module('../language/requests', [field_position/2]).
:- use_module('../language/rules', [rule_effect/2]).
:- use_module(cubes, [corner/2, meet/3, point/2, uncovered/3, with_effort/2]).
:- use_module(extents, [parts_extent/4]).
:- use_module(mentions, [background_mistake/2, consulted_rules/1, rule_mistakes/2]).
:- use_module(neighbours, [extents_index/3, neighbours/3]).
:- use_module(space,
              [ axis_cube/4, everything/2, field_axis/3, idle_axes/3, point_parts/4, space/2, space_memo/2,
                space_universe/2, vocabulary/2
              ]).
:- use_module(translate, [independent_parts/3]).
:- use_module(universe, [named_set/3, names_set/3, set_names/3, universe_strangers/2]).
:- use_module(usage, [contradictions/3, goes_wrong/3]).

/** <module> Faults in a policy

Each rule is first examined alone. One that can hold becomes `rule(Id, Effect, Sure, Decisive)`,
with the cubes in which it is sure to hold and those in which it counts, and is then compared with
the others.

A remark is `remark(Kind, Location, Message, Related, Witness)`. Its message is a term for
finding_sentence/2, and its witness is a point or the parts of a request.
*/

severity(unknown_class, error).
severity(unknown_cuboid, error).
severity(fault, error).
severity(contradicted, error).
severity(open(_), error).
severity(long_way, warning).
severity(dead, warning).
severity(shadowed, warning).
severity(redundant, warning).
severity(exception, note).
severity(idle, note).
severity(open, note).
severity(unused, note).
severity(unchecked, note).

%!  policy_findings(+Decisions:list, +Closed:list, -Findings:list(dict)) is det.
%
%   Findings are about the policy in force, and about Decisions, each
%   `decision(Effect, Request, Location)`. They are ordered by file and line. It is an error if
%   an allow rule puts no condition on one of the Closed fields.

policy_findings(Decisions, Closed, Findings) :-
    vocabulary([], Vocabulary),
    space([Vocabulary], Space),
    findall(Id, policy_rule(Id, _, _, _), Ids),
    maplist_with_progress("examining rule ~D of ~D", examined(Space), Ids, Outcomes),
    include(sound, Outcomes, Rules),
    contradictions(Decisions, Contradictions, Used),
    phrase(( foldl(alone(Space), Outcomes),
             foldl(open_fields(Space, Closed), Outcomes),
             background_mentions,
             long_ways,
             together(Space, Closed, Outcomes, Rules, Needed),
             unused(Decisions, Used, Needed)
           ),
           Remarks, Contradictions),
    foldl(looked_at, Outcomes, Cubes, []),
    idle_axes(Space, Cubes, Idle),
    findall(Remark, distinct(Key, ( member(Remark, Remarks), remark_key(Remark, Key) )), Distinct),
    maplist(finding(Space, Idle), Distinct, Found),
    map_list_to_pairs(get_dict(location), Found, Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Findings).

% A binding of a Kubernetes role is many rules at one line, all with the same classes.
remark_key(remark(unknown_class, Location, Said, _, _), Location-Said) :- !.
remark_key(Remark, Remark).

finding(Space, Idle, remark(Fault, Location, Said, Related, Witness), Finding) :-
    severity(Fault, Severity),
    functor(Fault, Kind, _),
    finding_sentence(Said, Message),
    (   is_list(Witness)
    ->  Parts = Witness
    ;   point_parts(Space, Idle, Witness, Parts)
    ),
    Finding = finding{kind: Kind, severity: Severity, location: Location, message: Message,
                      related: Related, witness: Parts}.

remark(Kind, Id, Message, Rules, Witness) -->
    { rule_location(Id, Location), locations(Rules, Related) },
    [remark(Kind, Location, Message, Related, Witness)].

% One rule alone

examined(Space, Id, Outcome) :-
    policy_rule(Id, Rule, Names, _),
    rule_effect(Rule, Effect),
    independent_parts(Rule, Names, Parts),
    parts_extent(Space, sure, Parts, Sure),
    (   Sure = extent(Extent, []),
        Effect == deny
    ->  parts_extent(Space, maybe, Parts, Decisive)
    ;   Decisive = Sure
    ),
    (   Sure = extent(Extent, []),
        Decisive = extent(Counted, [])
    ->  Outcome = rule(Id, Effect, Extent, Counted)
    ;   flaw(Decisive, Part, Cause, Before),
        Outcome = flawed(Id, Effect, Part, Cause, Before)
    ).

flaw(extent(Extent, [Part-Reason|_]), Part, refusal(Reason), Extent).
flaw(stopped(Stop, Cause, Before), Part, Flaw, Before) :-
    (   Cause = empty([Part-Reason|_])
    ->  Flaw = refusal(Reason)
    ;   Part-Flaw = Stop-Cause
    ).

sound(rule(_, _, _, _)).

looked_at(rule(_, _, _, Extent), Cubes, Tail) :-
    append(Extent, Tail, Cubes).
looked_at(flawed(_, _, _, _, Extent), Cubes, Tail) :-
    append(Extent, Tail, Cubes).

alone(Space, Outcome) -->
    { arg(1, Outcome, Id),
      rule_mistakes(Id, Mistakes)
    },
    (   { Mistakes \== [] }
    ->  { looked_at(Outcome, [Cube|_], []), point(Cube, Point) },
        foldl(mistake(Id, Point), Mistakes)
    ;   { Outcome = flawed(_, Effect, Part, Cause, Before) }
    ->  flawed(Cause, Space, Id, Effect, Part, Before)
    ;   []
    ).

mistake(Id, Point, Kind-Message) -->
    remark(Kind, Id, Message, [], Point).

background_mentions -->
    { findall(remark(Kind, Location, Message, [], []),
              background_mistake(Location, Kind-Message),
              Remarks)
    },
    Remarks.

long_ways -->
    { findall(remark(long_way, Location, long_way(Name, Box), [], []),
              ( tacit_kb:cuboid(Name, Box, _), goes_the_long_way(Box), cuboid_location(Name, Location) ),
              Remarks)
    },
    Remarks.

flawed(empty(_), _, Id, Effect, Part, [Cube|_]) -->
    { part_text(Part, Code), point(Cube, Point) },
    remark(dead, Id, dead(Effect, Code), [], Point).
flawed(refusal(Reason), _, Id, _, Part, [Cube|_]) -->
    { cause_text(Part, refusal(Reason), Text), point(Cube, Point) },
    remark(unchecked, Id, refused(Text), [], Point).
flawed(fault(Bindings, Fault), Space, Id, Effect, Part, Before) -->
    { cause_text(Part, fault(Bindings, Fault), Text) },
    (   { member(Cube, Before),
          foldl(bound(Space), Bindings, Cube, Faulty),
          point(Faulty, Point),
          point_parts(Space, [], Point, Parts),
          goes_wrong(Effect, Id, Parts)
        }
    ->  remark(fault, Id, fault(Text), [], Parts)
    ;   { Before = [Cube|_], point(Cube, Point) },
        remark(unchecked, Id, faulty_part(Text), [], Point)
    ).

bound(Space, Field-Name, Cube, Narrowed) :-
    space_universe(Space, Universe),
    (   atomic(Name)
    ->  names_set(Universe, [Name], Set)
    ;   named_set(Universe, missing, Set)
    ),
    field_axis(Space, Field, Axis),
    axis_cube(Space, Axis, Set, Bound),
    meet(Cube, Bound, Narrowed).

% The rules together

% A *team* is some of the rules, as a bit for the id of each.
together(Space, Closed, Outcomes, Rules, Needed) -->
    { progress("comparing the rules", []),
      partition(has_effect(ask), Rules, Asks, Deciding),
      partition(has_effect(allow), Deciding, Allows, Denies),
      map_list_to_pairs(arg(4), Rules, Pairs),
      extents_index(Space, Pairs, Index),
      maplist(team, [Allows, Denies], [Allowing, Denying]),
      consulted_rules(Consulted)
    },
    unshadowed(Allows, Index-Denying, Consulted, Open),
    needed(Index, Open, Denies, Consulted, NeededAllows),
    needed(Index, Denies, [], Consulted, NeededDenies),
    { append(NeededAllows, NeededDenies, Needed), team(Open, Opening) },
    needed(Index, Asks, Needed, Consulted, _),
    { member(flawed(_, allow, _, Cause, _), Outcomes), Cause \= empty(_) -> Analysed = false ; Analysed = true },
    foldl(carving(Analysed, Index-Opening, Index-Allowing), NeededDenies),
    (   { memberchk(subject, Closed) }
    ->  []
    ;   foldl(openness(Space, Index-Denying), Open)
    ).

team(Rules, Team) :-
    maplist(arg(1), Rules, Ids),
    indexes_set(Ids, Team).

near(Index-Team, Extent, Rules) :-
    neighbours(Index, Extent, Near),
    include(is_in(Team), Near, Rules).

is_in(Team, rule(Id, _, _, _)) :-
    getbit(Team, Id) =:= 1.

has_effect(Effect, rule(_, Effect, _, _)).

cubes(Rules, Cubes) :-
    foldl(looked_at, Rules, Cubes, []).

% Point is where Rule counts and none of Cubes does.
escapes(rule(Id, _, _, Extent), Cubes, Point) :-
    rule_location(Id, Location),
    with_effort(Location, ( member(Cube, Extent), uncovered(Cube, Cubes, Point) )).

% A rule that others consult is never one too many.
counts(rule(Id, _, _, _), _, Consulted) :-
    memberchk(Id, Consulted),
    !.
% One request most often settles it, and has far fewer neighbours than the whole rule.
counts(rule(Id, Effect, [Cube|_], Whole), Rivals, _) :-
    corner(Cube, Corner),
    member(Extent, [[Corner], Whole]),
    near(Rivals, Extent, Others),
    cubes(Others, Cubes),
    escapes(rule(Id, Effect, _, Extent), Cubes, _),
    !.

unshadowed([], _, _, []) -->
    [].
unshadowed([Rule|Rules], Denying, Consulted, Open) -->
    (   { counts(Rule, Denying, Consulted) }
    ->  { Open = [Rule|Rest] }
    ;   covered(shadowed, Rule, Denying),
        { Open = Rest }
    ),
    unshadowed(Rules, Denying, Consulted, Rest).

% Needed are those of Rules that decide some request which neither the rest nor the Stronger do.
needed(Index, Rules, Stronger, Consulted, Needed) -->
    { append(Rules, Stronger, All), team(All, Team), reverse(Rules, LastFirst) },
    sifted(LastFirst, Index-Team, Consulted, [], Needed).

% A redundant rule stops counting at once, so that all those reported can be deleted together.
sifted([], _, _, Needed, Needed) -->
    [].
sifted([Rule|Earlier], Index-Team, Consulted, Later, Needed) -->
    { arg(1, Rule, Id),
      rule_location(Id, Location),
      progress("comparing the rule at ~w", [Location]),
      Without is Team xor (1 << Id)
    },
    (   { counts(Rule, Index-Without, Consulted) }
    ->  sifted(Earlier, Index-Team, Consulted, [Rule|Later], Needed)
    ;   covered(redundant, Rule, Index-Without),
        sifted(Earlier, Index-Without, Consulted, Later, Needed)
    ).

% Names one rule that is to blame, if one is enough.
covered(Kind, Rule, Rivals) -->
    { Rule = rule(Id, _, [Cube|_], Extent),
      near(Rivals, Extent, Others),
      include(meets(Extent), Others, Unordered),
      msort(Unordered, Near),
      (   member(Other, Near),
          cubes([Other], Cubes),
          \+ escapes(Rule, Cubes, _)
      ->  Blamed = [Other]
      ;   Blamed = Near
      ),
      locations(Blamed, Locations),
      point(Cube, Point)
    },
    remark(Kind, Id, covered(Kind, Locations), Blamed, Point).

meets(Extent, rule(_, _, _, Other)) :-
    \+ \+ common_point(Extent, Other, _).

common_point(Extent, Other, Point) :-
    member(Cube, Extent),
    member(OtherCube, Other),
    meet(Cube, OtherCube, Common),
    point(Common, Point),
    !.

locations(Rules, Locations) :-
    findall(Location, ( member(rule(Id, _, _, _), Rules), rule_location(Id, Location) ), Locations).

carving(Analysed, Opening, Allowing, rule(Id, _, Sure, Decisive)) -->
    (   { near(Opening, Sure, Open),
          include(meets(Sure), Open, Carved),
          Carved = [rule(_, _, Extent, _)|_]
        }
    ->  { common_point(Sure, Extent, Point), locations(Carved, Locations) },
        remark(exception, Id, exception(Locations), Carved, Point)
    ;   { Analysed == true,
          near(Allowing, Decisive, Allows),
          \+ ( member(Allow, Allows), meets(Decisive, Allow) )
        }
    ->  { Sure = [Cube|_], point(Cube, Point) },
        remark(idle, Id, idle, [], Point)
    ;   []
    ).

openness(Space, Denying, rule(Id, Effect, Extent, _)) -->
    (   { once(( member(cube([Subjects|_], _), Extent), getbit(Subjects, 1) =:= 1 )),
          strangers_extent(Space, subject, Extent, Strangers),
          near(Denying, Extent, Denies),
          cubes(Denies, Denied),
          escapes(rule(Id, Effect, _, Strangers), Denied, Point)
        }
    ->  remark(open, Id, open, [], Point)
    ;   []
    ).

open_fields(Space, Closed, Outcome) -->
    (   { findall(Field-Witness,
                  ( member(Field, Closed), once(open_field(Space, Outcome, Field, Witness)) ),
                  Found),
          pairs_keys_values(Found, Fields, [Point|_])
        }
    ->  { arg(1, Outcome, Id) },
        remark(open(Fields), Id, open(Fields), [], Point)
    ;   []
    ).

% A rule that cannot be analysed is judged by its text.
open_field(Space, rule(_, allow, Extent, _), Field, Point) :-
    strangers_extent(Space, Field, Extent, Strangers),
    member(Cube, Strangers),
    point(Cube, Point).
open_field(_, flawed(Id, allow, _, _, _), Field, []) :-
    field_position(Field, Position),
    rule_fields(Id, Tested),
    getbit(Tested, Position - 1) =:= 0.

% The stranger is in that field and no other, or a rule about one's own data would count.
strangers_extent(Space, Field, Extent, Strangers) :-
    space_memo(Space, Memo),
    remembered(Memo, stranger_only(Field), Cube, stranger_cube(Space, Field)),
    convlist(meet(Cube), Extent, Strangers).

stranger_cube(Space, Field, cube(Sets, [])) :-
    space_universe(Space, Universe),
    universe_strangers(Universe, [Stranger|_]),
    named_set(Universe, representatives, Standing),
    set_names(Universe, Standing, Representatives),
    findall(Name, ( member(Name, Representatives), sub_atom(Name, _, _, _, Stranger) ), Theirs),
    maplist(names_set(Universe), [[Stranger], [Stranger|Theirs]], [Own, Barred]),
    everything(Space, cube(Whole, _)),
    findall(Set,
            ( nth1(Axis, Whole, All),
              field_axis(Space, Other, Axis),
              (   Other == Field -> Set = Own
              ;   Other == time  -> Set = All
              ;   Set is All /\ \Barred
              )
            ),
            Sets).

unused([], _, _) -->
    !.
unused(Decisions, Used, Rules) -->
    { length(Decisions, Count), exclude(among(Used), Rules, Unused) },
    foldl(never_used(Count), Unused).

among(Ids, rule(Id, _, _, _)) :-
    memberchk(Id, Ids).

never_used(Count, rule(Id, _, [Cube|_], _)) -->
    { point(Cube, Point) },
    remark(unused, Id, unused(Count), [], Point).
