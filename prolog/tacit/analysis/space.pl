:- module(tacit_space,
          [ vocabulary/2,               % +Further, -Vocabulary
            further_cuts/3,             % +Cuts, +Vocabulary0, -Vocabulary
            space/2,                    % +Vocabularies, -Space
            reloaded_space/2,           % +Space0, -Space
            space_universe/2,           % +Space, -Universe
            space_timeline/2,           % +Space, -Timeline
            space_cuts/2,               % +Space, -Cuts
            space_cells/2,              % +Space, -Cells
            space_memo/2,               % +Space, -Memo
            loose_cut/3,                % +Space, +Cut, -Reason
            shape_set/4,                % +Space, +Mode, +Shape, -Set
            everything/2,               % +Space, -Cube
            field_axis/3,               % +Space, ?Field, ?Axis
            axis_cube/4,                % +Space, +Axis, +Set, -Cube
            idle_axes/3,                % +Space, +Cubes, -Axes
            point_request/4,            % +Space, +Idle, +Point, -Request
            point_parts/4               % +Space, +Idle, +Point, -Parts
          ]).
:- autoload(library(apply), [include/3, maplist/2, maplist/3]).
:- autoload(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- autoload(library(lists), [append/2, append/3, member/2, nth1/3, nth1/4]).
:- autoload(library(ordsets), [ord_subtract/3, ord_union/2, ord_union/3]).
:- autoload(library(pairs), [pairs_keys_values/3]).
:- use_module('../language/names', [nameable/1]).
:- use_module('../language/native', [text_attribute/2]).
:- use_module('../language/requests', [field_names/1, partial_request/4, request_parts/2, with_attributes/3]).
:- use_module('../language/shapes', [shape_cells/5, shape_index/3, shape_sets/4]).
:- use_module(cuts, [policy_cuts/2]).
:- use_module(timeline, [index_time/3, timeline/3, timeline_set/2]).
:- use_module(universe,
              [ class_names/1, index_name/3, known_names/1, named_set/3, names_set/3, plain_strangers/2,
                universe/4, universe_names/2
              ]).

/** <module> Numbering what policies can tell apart

A *space* numbers every name, time and attribute that one or two policies can tell apart, and remembers what
has been worked out about the knowledge in force. A cube in it means the same whatever knowledge is loaded
later.
*/

%!  vocabulary(+Further:ordset, -Vocabulary) is det.
%!  further_cuts(+Cuts:ordset, +Vocabulary0, -Vocabulary) is det.
%
%   What a space needs to know of the knowledge in force, if it is to tell the Further names from
%   strangers too, and take them for individuals.

vocabulary(Further, vocabulary(Names, Classes, Zones, Cuts)) :-
    known_names(Known),
    include(nameable, Further, Others),
    ord_union(Known, Others, Names),
    class_names(Named),
    ord_subtract(Named, Further, Classes),
    findall(Zone, tacit_kb:time_zone(Zone), Zones),
    trie_new(Memo),
    policy_cuts(Memo, Cuts).

further_cuts(Further, vocabulary(Names, Classes, Zones, Own), vocabulary(Names, Classes, Zones, Cuts)) :-
    ord_union(Own, Further, Cuts).

%!  space(+Vocabularies:list, -Space) is det.

space(Vocabularies, space{universe: Universe, timeline: Timeline, axes: Axes, whole: Whole, cuts: Cuts,
                          loose: Loose, cells: Cells, relations: Relations, indexes: Indexes,
                          memo: Memo}) :-
    maplist(pooled(Vocabularies), [1, 2, 3, 4], [Names, Classes, Zones, Cuts]),
    ord_subtract(Names, Classes, Individuals),
    cells(Cuts, Individuals, Classes, Cells, Loose),
    findall(Name, ( member(cell(_, Own), Cells), member(Name, Own) ), Representatives),
    sort(Representatives, Standing),
    ord_subtract(Individuals, Standing, Known),
    universe(Representatives, Known, Classes, Universe),
    findall(Shape, member(shape(_, Shape), Cuts), Shapes),
    shape_indexes(Universe, Shapes, Indexes),
    include(subsumes_term(midnight(_, _)), Cuts, Midnights),
    timeline(Zones, Midnights, Timeline),
    include(subsumes_term(attribute(_)), Cuts, Attributes),
    field_names(Fields),
    append(Fields, [time|Attributes], Axes),
    maplist(axis_values(Universe, Timeline), Axes, Sets),
    Whole = cube(Sets, []),
    maplist(trie_new, [Relations, Memo]).

cells(Cuts, Individuals, Classes, Cells, Loose) :-
    append(Individuals, Classes, Known),
    trie_new(Taken),
    plain_strangers(Known, Plain),
    forall(( memberchk(shape(_, _), Cuts), ( member(Name, Plain) ; member(Name, Known) ) ),
           trie_insert(Taken, Name)),
    findall(Own-Reasons, shape_cells(Cuts, Individuals, Taken, Own, Reasons), Kinds),
    pairs_keys_values(Kinds, CellLists, ReasonLists),
    maplist(append, [CellLists, ReasonLists], [Cells, Pairs]),
    list_to_assoc(Pairs, Loose).

shape_indexes(Universe, Shapes, Indexes) :-
    universe_names(Universe, Names),
    findall(Name-Bit, ( Shapes \== [], nth1(Bit, Names, Name) ), Numbered),
    sort(Shapes, Distinct),
    findall(Index, shape_index(Distinct, Numbered, Index), Indexes).

% An attribute cannot have every name: `null` leaves it out, and `1.50` is 1.5.
axis_values(Universe, Timeline, Axis, Set) :-
    (   Axis == time
    ->  timeline_set(Timeline, Set)
    ;   Axis = attribute(_)
    ->  universe_names(Universe, Names),
        include(is_attribute_value, Names, Values),
        names_set(Universe, Values, Given),
        Set is Given \/ 1
    ;   named_set(Universe, all, Set)
    ).

is_attribute_value(Name) :-
    text_attribute(Name, Value),
    Value == Name.

pooled(Vocabularies, Argument, Union) :-
    maplist(arg(Argument), Vocabularies, Sets),
    ord_union(Sets, Union).

%!  space_universe(+Space, -Universe) is det.
%!  space_timeline(+Space, -Timeline) is det.
%!  space_cuts(+Space, -Cuts:ordset) is det.
%!  space_cells(+Space, -Cells:list) is det.
%!  everything(+Space, -Cube) is det.
%!  space_memo(+Space, -Memo:trie) is det.

space_universe(Space, Space.universe).

space_timeline(Space, Space.timeline).

space_cuts(Space, Space.cuts).

space_cells(Space, Space.cells).

everything(Space, Space.whole).

space_memo(Space, Space.memo).

%!  loose_cut(+Space, +Cut, -Reason) is semidet.
%
%   The cells may not do justice to Cut.

loose_cut(Space, Cut, Reason) :-
    get_assoc(Cut, Space.loose, Reason).

%!  shape_set(+Space, +Mode, +Shape, -Set) is det.
%
%   Set has the values that have Shape or, in the mode `maybe`, might.

shape_set(Space, Mode, Shape, Set) :-
    once(( ( Indexes = Space.indexes ; shape_indexes(Space.universe, [Shape], Indexes) ),
           member(Index, Indexes),
           shape_sets(Index, Shape, Sure, Unsure)
         )),
    (   Mode == sure
    ->  Set = Sure
    ;   named_set(Space.universe, all, All),
        Set is (Sure \/ Unsure \/ 1) /\ All
    ).

%!  field_axis(+Space, ?Field, ?Axis:positive_integer) is nondet.
%
%   The five fields come first, then `time`, and then each `attribute(Name)`.

field_axis(Space, Field, Axis) :-
    (   ground(Field)
    ->  once(nth1(Axis, Space.axes, Field))
    ;   nth1(Axis, Space.axes, Field)
    ).

%!  reloaded_space(+Space0, -Space) is det.
%
%   Space has the same numbering, and is for other knowledge.

reloaded_space(Space0, Space) :-
    trie_new(Memo),
    put_dict(memo, Space0, Memo, Space).

%!  axis_cube(+Space, +Axis:positive_integer, +Set, -Cube) is det.
%
%   Cube holds the requests whose value on Axis is in Set. It is fit only for cutting other cubes,
%   since Set may be empty.

axis_cube(Space, Axis, Set, cube(Sets, [])) :-
    everything(Space, cube(Whole, _)),
    nth1(Axis, Whole, _, Others),
    nth1(Axis, Sets, Set, Others).

%!  idle_axes(+Space, +Cubes:list, -Axes:list) is det.
%
%   None of Cubes depends on these axes.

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
    findall(Field-Value,
            ( nth1(Axis, Indexes, Index),
              field_axis(Space, Field, Axis),
              axis_value(Space, Idle, Axis, Index, Value)
            ),
            [_-S, _-A, _-T, _-R, _-P, _-Time|Further]),
    partial_request([S, A, T, R, P], Position, Time, Bare),
    findall(Name-Value, ( member(attribute(Name)-Value, Further), nonvar(Value) ), Attributes),
    with_attributes(Bare, Attributes, Request).

axis_value(Space, Idle, Axis, Index, Value) :-
    (   ( Index =:= 0 ; memberchk(Axis, Idle) )
    ->  true
    ;   Axis == 6
    ->  index_time(Space.timeline, Index, Value)
    ;   index_name(Space.universe, Index, Value)
    ).
