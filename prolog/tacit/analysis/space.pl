:- module(tacit_space,
          [ vocabulary/1,               % -Vocabulary
            space/2,                    % +Vocabularies, -Space
            space_universe/2,           % +Space, -Universe
            space_timeline/2,           % +Space, -Timeline
            everything/2,               % +Space, -Cube
            names_cube/4,               % +Space, +Field, +Set, -Cube
            survey/2,                   % +Space, -Survey
            survey_classes/2,           % +Survey, -Classes
            rule_region/4,              % +Survey, +Mode, +Parts, -Outcome
            idle_axes/3,                % +Space, +Cubes, -Axes
            point_parts/4,              % +Space, +Idle, +Point, -Parts
            with_effort/2               % +Location, :Goal
          ]).
:- autoload(library(apply), [foldl/4, include/3, maplist/3, maplist/4]).
:- autoload(library(assoc), [get_assoc/3]).
:- autoload(library(lists), [append/2, append/3, member/2, nth1/3, nth1/4]).
:- autoload(library(ordsets), [ord_subtract/3, ord_union/2]).
:- use_module('../knowledge/cuboids', [policy_zone/2]).
:- use_module('../knowledge/hierarchy', [edge/2]).
:- use_module('../knowledge/store', [mentioned/1]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/requests', [field_position/2, partial_request/4, request_parts/2]).
:- use_module(cubes, [inhabited/1, meet/3, merged/2, outside/3]).
:- use_module(formula, [attempt/2, decisive/3, reads_spelling/1, refuse/2]).
:- use_module(relations, [relation/5]).
:- use_module(tables, [test_rows/5]).
:- use_module(timeline, [index_time/3, timeline/2, timeline_set/2, window_set/4]).
:- use_module(translate, [part_formula/2]).
:- use_module(universe,
              [ class_sets/2, index_name/3, known_names/1, nameable/1, named_set/3, names_set/3,
                universe/2
              ]).

/** <module> The requests of which a rule holds

A *space* numbers every name and time that one or two policies can tell apart. A *region* is a list
of inhabited cubes in it, and means the same whatever knowledge is loaded later. A *survey* keeps
what has been worked out about the knowledge in force.
*/

:- meta_predicate with_effort(+, 0).

%!  vocabulary(-Vocabulary) is det.
%
%   What a space needs to know of the knowledge in force.

vocabulary(vocabulary(Names, Classes, Zones)) :-
    known_names(Names),
    findall(Class, ( edge(_, Class), nameable(Class) ), Found),
    sort(Found, Classes),
    findall(Zone, tacit_kb:time_zone(Zone), Zones).

%!  space(+Vocabularies:list, -Space) is det.
%
%   Classes are numbered last, since individuals make better witnesses.

space(Vocabularies, space(Universe, Timeline, Relations, cube([All, All, All, All, All, Times], []))) :-
    maplist(pooled(Vocabularies), [1, 2, 3], [Names, Classes, Zones]),
    ord_subtract(Names, Classes, Individuals),
    append(Individuals, Classes, Known),
    universe(Known, Universe),
    named_set(Universe, all, All),
    timeline(Zones, Timeline),
    timeline_set(Timeline, Times),
    trie_new(Relations).

pooled(Vocabularies, Argument, Union) :-
    maplist(arg(Argument), Vocabularies, Sets),
    ord_union(Sets, Union).

%!  space_universe(+Space, -Universe) is det.
%!  space_timeline(+Space, -Timeline) is det.
%!  everything(+Space, -Cube) is det.

space_universe(space(Universe, _, _, _), Universe).

space_timeline(space(_, Timeline, _, _), Timeline).

everything(space(_, _, _, Cube), Cube).

%!  names_cube(+Space, +Field, +Set, -Cube) is det.
%
%   Cube holds the requests whose Field is in Set. It is fit only for cutting other cubes, since Set
%   may be empty.

names_cube(Space, Field, Set, Cube) :-
    field_position(Field, Axis),
    axis_cube(Space, Axis-Set, [], Cube).

axis_cube(Space, Axis-Set, Links, cube(Sets, Links)) :-
    everything(Space, cube(Whole, _)),
    nth1(Axis, Whole, _, Others),
    nth1(Axis, Sets, Set, Others).

%!  survey(+Space, -Survey) is det.
%!  survey_classes(+Survey, -Classes:assoc) is det.

survey(Space, survey(Space, Classes, Memo)) :-
    space_universe(Space, Universe),
    class_sets(Universe, Classes),
    trie_new(Memo).

survey_classes(survey(_, Classes, _), Classes).

%!  rule_region(+Survey, +Mode, +Parts:list, -Outcome) is det.
%
%   Outcome is `region(Region, Spelling)`, where the rule with these Parts holds in Mode, or else
%   `stopped(Part, Cause, Before)`, where Before is the region of the earlier parts. Cause is
%   `empty(Spelling)`, `refusal(Reason)` or `fault(Bindings, Text)`. Spelling lists the parts that
%   might tell one stranger from another, about whom the outcome therefore proves nothing.

rule_region(Survey, Mode, Parts, Outcome) :-
    Survey = survey(Space, _, _),
    everything(Space, Whole),
    narrowed(Parts, Survey, Mode, [Whole], [], Outcome).

narrowed([], _, _, Region, Spelling, region(Region, Spelling)).
narrowed([Part|Parts], Survey, Mode, Before, Spelling0, Outcome) :-
    attempt(part_region(Survey, Mode, Part, Before-Spelling0, After-Spelling), Cause),
    (   Cause \== none
    ->  Outcome = stopped(Part, Cause, Before)
    ;   After == []
    ->  Outcome = stopped(Part, empty(Spelling), Before)
    ;   narrowed(Parts, Survey, Mode, After, Spelling, Outcome)
    ).

part_region(Survey, Mode, Part, Before-Spelling0, After-Spelling) :-
    part_formula(Part, Formula),
    (   reads_spelling(Formula)
    ->  Spelling = [Part|Spelling0]
    ;   Spelling = Spelling0
    ),
    decisive(Mode, Formula, Condition),
    restricted(Survey, Condition, Before, Cubes),
    include(inhabited, Cubes, After).

restricted(_, _, [], []) :-
    !.
restricted(Survey, and(Conditions), Cubes0, Cubes) :-
    !,
    foldl(restricted(Survey), Conditions, Cubes0, Cubes).
restricted(Survey, or(Conditions), Cubes0, Cubes) :-
    !,
    maplist(alternative(Survey, Cubes0), Conditions, Lists),
    append(Lists, All),
    tidied(All, Cubes).
restricted(Survey, Literal, Cubes0, Cubes) :-
    Literal =.. [Sign, Mode, Atom],
    atom_cube(Survey, Mode, Atom, Cube),
    foldl(cut(Sign, Cube), Cubes0, All, []),
    tidied(All, Cubes).

alternative(Survey, Cubes0, Condition, Cubes) :-
    restricted(Survey, Condition, Cubes0, Cubes).

cut(holds, Other, Cube, Cubes, Tail) :-
    (   meet(Cube, Other, Common)
    ->  Cubes = [Common|Tail]
    ;   Cubes = Tail
    ).
cut(fails, Other, Cube, Cubes, Tail) :-
    findall(Part, outside(Cube, Other, Part), Cubes, Tail).

tidied(All, Cubes) :-
    merged(All, Cubes),
    (   length(Cubes, Count),
        Count > 5000
    ->  refuse("it falls into more than 5,000 cases", [])
    ;   true
    ).

atom_cube(Survey, Mode, Atom, Cube) :-
    Survey = survey(Space, _, Memo),
    (   trie_lookup(Memo, Mode-Atom, Bound-Links)
    ->  true
    ;   extent(Atom, Survey, Mode, Bound, Links),
        trie_insert(Memo, Mode-Atom, Bound-Links)
    ),
    (   Bound == none
    ->  everything(Space, cube(Sets, _)),
        Cube = cube(Sets, Links)
    ;   axis_cube(Space, Bound, Links, Cube)
    ).

% An atom bounds one axis, or has a link, or both.
extent(inside(Name), survey(Space, _, _), Mode, Bound, Links) :-
    !,
    tacit_kb:cuboid(Name, Where, When),
    (   Where =.. [box|Edges]
    ->  findall(Degrees, ( member(Edge, Edges), Degrees is Edge + 0.0 ), Floats),
        Box =.. [box|Floats],
        Links = [holds(box(Mode, Box))]
    ;   Links = []
    ),
    (   When == always
    ->  Bound = none
    ;   policy_zone(Name, Zone),
        space_timeline(Space, Timeline),
        window_set(Timeline, Zone, When, Sure),
        doubted(Mode, Sure, Set),
        Bound = 6-Set
    ).
extent(Atom, survey(Space, Classes, _), Mode, Axis-Set, []) :-
    space_universe(Space, Universe),
    field_set(Atom, Universe, Classes, Mode, Set),
    !,
    arg(1, Atom, Field),
    field_position(Field, Axis).
extent(Atom, survey(space(Universe, _, Known, _), _, _), Mode, none, [holds(Relation)]) :-
    relation(Universe, Known, Mode, Atom, Relation).

field_set(among(_, Names), Universe, _, Mode, Set) :-
    names_set(Universe, Names, Sure),
    doubted(Mode, Sure, Set).
field_set(class(_, Class), Universe, Classes, Mode, Set) :-
    (   get_assoc(Class, Classes, Sure)
    ->  true
    ;   names_set(Universe, [Class], Sure)
    ),
    doubted(Mode, Sure, Set).
field_set(given(_), Universe, _, _, Set) :-
    named_set(Universe, given, Set).
field_set(known(_), Universe, _, _, Set) :-
    findall(Name, mentioned(Name), Names),
    names_set(Universe, Names, Set).
field_set(test(Field, Test), Universe, _, Mode, Set) :-
    test_rows(Universe, Mode, Field, Test, Names),
    names_set(Universe, Names, Set).

doubted(sure, Set, Set).
doubted(maybe, Sure, Set) :-
    Set is Sure \/ 1.

%!  idle_axes(+Space, +Cubes:list, -Axes:list) is det.
%
%   None of Cubes depends on the fields or time at these positions.

idle_axes(Space, Cubes, Axes) :-
    everything(Space, cube(Whole, _)),
    findall(Axis,
            ( nth1(Axis, Whole, All),
              \+ ( member(Cube, Cubes), depends(Cube, Axis, All) )
            ),
            Axes).

depends(cube(Sets, Links), Axis, All) :-
    (   nth1(Axis, Sets, Set),
        Set \== All
    ;   member(Link, Links),
        arg(1, Link, pairs(F, G, _)),
        memberchk(Axis, [F, G])
    ).

%!  point_request(+Space, +Idle:list, +Point, -Request) is det.
%!  point_parts(+Space, +Idle:list, +Point, -Parts:list) is det.
%
%   The request at Point, without the Idle axes. Parts are as decide/2 takes them.

point_parts(Space, Idle, Point, Parts) :-
    point_request(Space, Idle, Point, Request),
    request_parts(Request, Parts).

point_request(Space, Idle, point(Indexes, Position), Request) :-
    maplist(axis_value(Space, Idle), [1, 2, 3, 4, 5, 6], Indexes, [S, A, T, R, P, Time]),
    partial_request([S, A, T, R, P], Position, Time, Request).

axis_value(space(Universe, Timeline, _, _), Idle, Axis, Index, Value) :-
    (   ( Index =:= 0 ; memberchk(Axis, Idle) )
    ->  true
    ;   Axis == 6
    ->  index_time(Timeline, Index, Value)
    ;   index_name(Universe, Index, Value)
    ).

%!  with_effort(+Location, :Goal) is semidet.
%
%   Calls Goal once, about the rule at Location. Whether some rules cover another is NP-hard, so
%   there is a limit.

with_effort(Location, Goal) :-
    call_with_inference_limit(Goal, 100_000_000, Result),
    !,
    (   Result == inference_limit_exceeded
    ->  input_error(Location, "this rule overlaps others in too many ways to analyse", [])
    ;   true
    ).
