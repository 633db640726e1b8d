:- module(tacit_space,
          [ space/2,                    % +Vocabularies, -Space
            space_universe/2,           % +Space, -Universe
            space_timeline/2,           % +Space, -Timeline
            everything/2,               % +Space, -Cube
            idle_axes/3,                % +Space, +Cubes, -Axes
            point_parts/4,              % +Space, +Idle, +Point, -Parts
            with_effort/2,              % +Location, :Goal
            vocabulary/2,               % +Further, -Vocabulary
            space_memo/2,               % +Space, -Memo
            reloaded_space/2,           % +Space0, -Space
            axis_cube/4,                % +Space, +Axis, +Set, -Cube
            parts_extent/4,             % +Space, +Mode, +Parts, -Outcome
            point_request/4,            % +Space, +Idle, +Point, -Request
            within_effort/2,            % :Goal, -Finished
            class_set/3                 % +Space, +Class, -Set
          ]).
:- autoload(library(apply), [foldl/4, include/3, maplist/3, maplist/4]).
:- autoload(library(lists), [append/2, member/2, nth1/3, nth1/4]).
:- autoload(library(ordsets), [ord_subtract/3, ord_union/2, ord_union/3]).
:- use_module('../knowledge/changes', [remembered/4]).
:- use_module('../knowledge/cuboids', [policy_zone/2]).
:- use_module('../knowledge/hierarchy', [is_a/2]).
:- use_module('../knowledge/store', [mentioned/1]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/requests', [field_position/2, partial_request/4, request_parts/2]).
:- use_module(cubes, [inhabited/1, meet/3, merged/2, outside/3]).
:- use_module(formula,
              [atom_meaning/2, attempt/2, decisive/3, exhaustive_atom/2, reads_spelling/1, refuse/2]).
:- use_module(positions, [box_link/3]).
:- use_module(relations, [relation/5]).
:- use_module(tabulate, [test_rows/5]).
:- use_module(timeline, [index_time/3, timeline/2, timeline_set/2, window_set/4]).
:- use_module(translate, [part_formula/2]).
:- use_module(universe,
              [ class_names/1, index_name/3, known_names/1, nameable/1, named_set/3, names_set/3,
                universe/3
              ]).

/** <module> The requests of which a rule holds

A *space* numbers every name and time that one or two policies can tell apart, and remembers what
has been worked out about the knowledge in force. A rule's *extent* is a list of inhabited cubes in
it, and means the same whatever knowledge is loaded later.
*/

:- meta_predicate with_effort(+, 0), within_effort(0, -).

%!  vocabulary(+Further:ordset, -Vocabulary) is det.
%
%   What a space needs to know of the knowledge in force, if it is to tell the Further names from
%   strangers too, and take them for individuals.

vocabulary(Further, vocabulary(Names, Classes, Zones)) :-
    known_names(Known),
    include(nameable, Further, Others),
    ord_union(Known, Others, Names),
    class_names(Named),
    ord_subtract(Named, Further, Classes),
    findall(Zone, tacit_kb:time_zone(Zone), Zones).

%!  space(+Vocabularies:list, -Space) is det.

space(Vocabularies, space(Universe, Timeline, Relations, Whole, Memo)) :-
    maplist(pooled(Vocabularies), [1, 2, 3], [Names, Classes, Zones]),
    ord_subtract(Names, Classes, Individuals),
    universe(Individuals, Classes, Universe),
    named_set(Universe, all, All),
    timeline(Zones, Timeline),
    timeline_set(Timeline, Times),
    Whole = cube([All, All, All, All, All, Times], []),
    trie_new(Relations),
    trie_new(Memo).

pooled(Vocabularies, Argument, Union) :-
    maplist(arg(Argument), Vocabularies, Sets),
    ord_union(Sets, Union).

%!  space_universe(+Space, -Universe) is det.
%!  space_timeline(+Space, -Timeline) is det.
%!  everything(+Space, -Cube) is det.
%!  space_memo(+Space, -Memo:trie) is det.

space_universe(space(Universe, _, _, _, _), Universe).

space_timeline(space(_, Timeline, _, _, _), Timeline).

everything(space(_, _, _, Cube, _), Cube).

space_memo(space(_, _, _, _, Memo), Memo).

%!  reloaded_space(+Space0, -Space) is det.
%
%   Space has the same numbering, and is for other knowledge.

reloaded_space(space(Universe, Timeline, Relations, Whole, _),
               space(Universe, Timeline, Relations, Whole, Memo)) :-
    trie_new(Memo).

%!  axis_cube(+Space, +Axis:between(1, 6), +Set, -Cube) is det.
%
%   Cube holds the requests whose field or time is in Set. It is fit only for cutting other cubes,
%   since Set may be empty.

axis_cube(Space, Axis, Set, cube(Sets, [])) :-
    everything(Space, cube(Whole, _)),
    nth1(Axis, Whole, _, Others),
    nth1(Axis, Sets, Set, Others).

%!  parts_extent(+Space, +Mode, +Parts:list, -Outcome) is det.
%
%   Outcome is `extent(Cubes, Spelling)`, where the rule with these Parts holds in Mode, or else
%   `stopped(Part, Cause, Before)`, where Before is the extent of the earlier parts. Cause is
%   `empty(Spelling)`, `refusal(Reason)` or `fault(Bindings, Text)`. Spelling lists the parts that
%   might tell one stranger from another, about whom the outcome therefore proves nothing.

parts_extent(Space, Mode, Parts, Outcome) :-
    everything(Space, Whole),
    narrowed(Parts, Space, Mode, [Whole], [], Outcome).

narrowed([], _, _, Cubes, Spelling, extent(Cubes, Spelling)).
narrowed([Part|Parts], Space, Mode, Before, Spelling0, Outcome) :-
    attempt(part_extent(Space, Mode, [Part|Parts], Before-Spelling0, After-Spelling), Cause),
    (   Cause \== none
    ->  Outcome = stopped(Part, Cause, Before)
    ;   After == []
    ->  Outcome = stopped(Part, empty(Spelling), Before)
    ;   narrowed(Parts, Space, Mode, After, Spelling, Outcome)
    ).

% When a later part fails, Prolog comes back for this one's other answers, and may meet a fault then.
part_extent(Space, Mode, [Part|Later], Before-Spelling0, After-Spelling) :-
    part_formula(Part, Formula),
    (   reads_spelling(Formula)
    ->  Spelling = [Part|Spelling0]
    ;   Spelling = Spelling0
    ),
    decisive(Mode, Formula, Condition),
    restricted(Space, Condition, Before, Cubes),
    include(inhabited, Cubes, After),
    forall(( Later \== [], exhaustive_atom(Formula, Atom) ), atom_cube(Space, Mode, Atom, _)).

restricted(_, _, [], []) :-
    !.
restricted(Space, and(Conditions), Cubes0, Cubes) :-
    !,
    foldl(restricted(Space), Conditions, Cubes0, Cubes).
restricted(Space, or(Conditions), Cubes0, Cubes) :-
    !,
    maplist(alternative(Space, Cubes0), Conditions, Lists),
    append(Lists, All),
    tidied(All, Cubes).
restricted(Space, Literal, Cubes0, Cubes) :-
    Literal =.. [Sign, Mode, Atom],
    atom_cube(Space, Mode, Atom, Cube),
    foldl(cut(Sign, Cube), Cubes0, All, []),
    tidied(All, Cubes).

alternative(Space, Cubes0, Condition, Cubes) :-
    restricted(Space, Condition, Cubes0, Cubes).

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

atom_cube(Space, Mode, Atom, cube(Sets, Links)) :-
    space_memo(Space, Memo),
    atom_meaning(Atom, Meaning),
    remembered(Memo, Mode-Meaning, Bound-Links, limits(Atom, Space, Mode)),
    (   Bound = Axis-Set
    ->  axis_cube(Space, Axis, Set, cube(Sets, _))
    ;   everything(Space, cube(Sets, _))
    ).

% An atom bounds one axis, or has a link, or both.
limits(inside(Name), Space, Mode, Bound-Links) :-
    !,
    tacit_kb:cuboid(Name, Where, When),
    (   Where == anywhere
    ->  Links = []
    ;   box_link(Mode, Where, Link),
        Links = [Link]
    ),
    (   When == always
    ->  Bound = none
    ;   policy_zone(Name, Zone),
        space_timeline(Space, Timeline),
        window_set(Timeline, Zone, When, Sure),
        doubted(Mode, Sure, Set),
        Bound = 6-Set
    ).
limits(class(Field, Class), Space, Mode, (Axis-Set)-[]) :-
    !,
    class_set(Space, Class, Sure),
    doubted(Mode, Sure, Set),
    field_position(Field, Axis).
limits(Atom, Space, Mode, (Axis-Set)-[]) :-
    space_universe(Space, Universe),
    field_set(Atom, Universe, Mode, Set),
    !,
    arg(1, Atom, Field),
    field_position(Field, Axis).
limits(Atom, space(Universe, _, Known, _, _), Mode, none-[holds(Relation)]) :-
    relation(Universe, Known, Mode, Atom, Relation).

field_set(among(_, Names), Universe, Mode, Set) :-
    names_set(Universe, Names, Sure),
    doubted(Mode, Sure, Set).
field_set(given(_), Universe, _, Set) :-
    named_set(Universe, given, Set).
field_set(known(_), Universe, _, Set) :-
    findall(Name, mentioned(Name), Names),
    names_set(Universe, Names, Set).
field_set(test(Field, Test), Universe, Mode, Set) :-
    test_rows(Universe, Mode, Field, Test, Names),
    names_set(Universe, Names, Set).

doubted(sure, Set, Set).
doubted(maybe, Sure, Set) :-
    Set is Sure \/ 1.

%!  class_set(+Space, +Class, -Set) is det.
%
%   Set has all that is_a/2 Class, which includes Class.

class_set(Space, Class, Set) :-
    space_memo(Space, Memo),
    remembered(Memo, is_a(_, Class), Set, members_set(Space, Class)).

members_set(Space, Class, Set) :-
    findall(Member, is_a(Member, Class), Members),
    space_universe(Space, Universe),
    names_set(Universe, Members, Set).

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

axis_value(space(Universe, Timeline, _, _, _), Idle, Axis, Index, Value) :-
    (   ( Index =:= 0 ; memberchk(Axis, Idle) )
    ->  true
    ;   Axis == 6
    ->  index_time(Timeline, Index, Value)
    ;   index_name(Universe, Index, Value)
    ).

%!  within_effort(:Goal, -Finished:boolean) is semidet.
%!  with_effort(+Location, :Goal) is semidet.
%
%   Calls Goal once. Whether some rules cover another is NP-hard, so there is a limit. For
%   with_effort/2, reaching it is an error about the rule at Location.

within_effort(Goal, Finished) :-
    call_with_inference_limit(Goal, 100_000_000, Result),
    !,
    (   Result == inference_limit_exceeded
    ->  Finished = false
    ;   Finished = true
    ).

with_effort(Location, Goal) :-
    within_effort(Goal, Finished),
    (   Finished == true
    ->  true
    ;   input_error(Location, "this rule overlaps others in too many ways to analyse", [])
    ).
