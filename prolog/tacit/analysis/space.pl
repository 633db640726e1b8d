:- module(tacit_space,
          [ space/2,                    % +Vocabularies, -Space
            space_universe/2,           % +Space, -Universe
            space_timeline/2,           % +Space, -Timeline
            space_cuts/2,               % +Space, -Cuts
            space_cells/2,              % +Space, -Cells
            field_axis/3,               % +Space, ?Field, ?Axis
            everything/2,               % +Space, -Cube
            idle_axes/3,                % +Space, +Cubes, -Axes
            point_parts/4,              % +Space, +Idle, +Point, -Parts
            with_effort/2,              % +Location, :Goal
            vocabulary/2,               % +Further, -Vocabulary
            further_cuts/3,             % +Cuts, +Vocabulary0, -Vocabulary
            space_memo/2,               % +Space, -Memo
            reloaded_space/2,           % +Space0, -Space
            axis_cube/4,                % +Space, +Axis, +Set, -Cube
            parts_extent/4,             % +Space, +Mode, +Parts, -Outcome
            point_request/4,            % +Space, +Idle, +Point, -Request
            within_effort/2,            % :Goal, -Finished
            shape_set/4,                % +Space, +Mode, +Shape, -Set
            class_set/3,                % +Space, +Class, -Set
            class_sets/2                % +Space, -Pairs
          ]).
:- autoload(library(apply), [convlist/3, foldl/4, include/3, maplist/2, maplist/3]).
:- autoload(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- autoload(library(lists), [append/2, append/3, member/2, nth1/3, nth1/4, reverse/2]).
:- autoload(library(ordsets), [ord_subtract/3, ord_union/2, ord_union/3]).
:- autoload(library(pairs), [pairs_keys_values/3]).
:- use_module('../english/shapes', [loose_text/2]).
:- use_module('../knowledge/builtins', [between_dates/3]).
:- use_module('../knowledge/changes', [bearing_changes/3, remembered/4]).
:- use_module('../knowledge/cuboids', [policy_zone/2]).
:- use_module('../knowledge/hierarchy', [edge/2, has_member/2, is_class/1, reachable/3]).
:- use_module('../knowledge/spellings', [loosely_is_a/2, watch/3]).
:- use_module('../knowledge/store', [mentioned/1]).
:- use_module('../language/bitsets', [union_of/2]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/names', [nameable/1]).
:- use_module('../language/native', [text_attribute/2]).
:- use_module('../language/requests',
              [ date_seconds/2, field_names/1, partial_request/4, request_fields/3, request_parts/2,
                with_attributes/3
              ]).
:- use_module('../language/shapes', [shape_cells/5, shape_index/3, shape_sets/4]).
:- use_module(cubes, [inhabited/1, meet/3, merged/2, outside/3]).
:- use_module(cuts, [formula_cut/2, policy_cuts/2]).
:- use_module(formula,
              [atom_meaning/2, attempt/2, decisive/3, exhaustive_atom/2, reads_spelling/1, refuse/2]).
:- use_module(positions, [box_link/3]).
:- use_module(relations, [relation/5]).
:- use_module(tabulate, [test_rows/5]).
:- use_module(timeline, [index_time/3, timeline/3, timeline_set/2, times_where/3, window_set/4]).
:- use_module(translate, [part_formula/2]).
:- use_module(universe,
              [ class_names/1, index_name/3, known_names/1, loose_set/3, named_set/3, names_set/3,
                plain_strangers/2, set_names/3, universe/4, universe_names/2
              ]).

/** <module> The requests of which a rule holds

A *space* numbers every name, time and attribute that one or two policies can tell apart, and remembers what
has been worked out about the knowledge in force. A rule's *extent* is a list of inhabited cubes in
it, and means the same whatever knowledge is loaded later.
*/

:- meta_predicate with_effort(+, 0), within_effort(0, -).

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

% Loose maps each cut that the cells may not do justice to, to the reason.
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

%!  parts_extent(+Space, +Mode, +Parts:list, -Outcome) is det.
%
%   Outcome is `extent(Cubes, Spelling)`, where the rule with these Parts holds in Mode, or else
%   `stopped(Part, Cause, Before)`, where Before is the extent of the earlier parts. Cause is
%   `empty(Spelling)`, `refusal(Reason)` or `fault(Bindings, Text)`. Spelling has `Part-Reason` for each
%   part that might tell one stranger from another, about whom the outcome therefore proves nothing.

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
    (   is_loose(Space, Formula, Reason)
    ->  loose_text(Reason, Text),
        Spelling = [Part-Text|Spelling0]
    ;   Spelling = Spelling0
    ),
    decisive(Mode, Formula, Condition),
    restricted(Space, Condition, Before, Cubes),
    include(inhabited, Cubes, After),
    forall(( Later \== [], exhaustive_atom(Formula, Atom) ), atom_cube(Space, Mode, Atom, _)).

is_loose(_, Formula, spelling) :-
    reads_spelling(Formula).
is_loose(Space, Formula, Reason) :-
    formula_cut(Formula, Cut),
    get_assoc(Cut, Space.loose, Reason).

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
limits(dates(From, To), Space, Mode, (6-Set)-[]) :-
    !,
    maplist(date_seconds, [From, To], [First, Last]),
    times_where(Space.timeline, is_between(From-First, To-Last), Sure),
    doubted(Mode, Sure, Set).
limits(class(Field, Class), Space, Mode, (Axis-Set)-[]) :-
    !,
    class_set(Space, Class, Sure),
    (   Mode == sure
    ->  Set = Sure
    ;   watch(maybe, is_a(_, Class), _),
        findall(Member, loosely_is_a(Member, Class), Members),
        names_set(Space.universe, Members, Perhaps),
        Either is Sure \/ Perhaps,
        loose_set(Space.universe, Either, Set)
    ),
    field_axis(Space, Field, Axis).
limits(Atom, Space, Mode, (Axis-Set)-[]) :-
    (   Atom = shape(_, Shape)
    ->  shape_set(Space, Mode, Shape, Set)
    ;   field_set(Atom, Space.universe, Mode, Set)
    ),
    !,
    arg(1, Atom, Field),
    field_axis(Space, Field, Axis).
limits(Atom, Space, Mode, none-[holds(pairs(First, Second, Rows))]) :-
    (   Atom = hole(_, Pattern, _, _)
    ->  shape_set(Space, maybe, pattern(Pattern), Fitting),
        set_names(Space.universe, Fitting, [_Missing|Names]),
        Relating = Atom-Names
    ;   Relating = Atom
    ),
    relation(Space.universe, Space.relations, Mode, Relating, pairs(F, G, Rows)),
    maplist(field_axis(Space), [F, G], [First, Second]).

% No zone is a day from UTC.
is_between(From-First, To-Last, Time) :-
    Time > First - 86_400,
    Time < Last + 2 * 86_400,
    partial_request([_, _, _, _, _], _, Time, Request),
    request_fields(Request, _, Context),
    between_dates(Context, From, To).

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

field_set(among(_, Names), Universe, Mode, Set) :-
    names_set(Universe, Names, Sure),
    (   Mode == sure -> Set = Sure ; loose_set(Universe, Sure, Set) ).
field_set(has_members(_), Universe, _, Set) :-
    class_names(Names),
    names_set(Universe, Names, Set).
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
%!  class_sets(+Space, -Pairs:list(pair)) is det.
%
%   Set has all that is_a/2 Class, which includes Class. Pairs have it for each class, in order.

class_set(Space, Class, Set) :-
    bearing_changes(Space.memo, is_a(_, _), Changes),
    (   trie_lookup(Space.memo, members(Changes, Class), Known)
    ->  Set = Known
    ;   reachable(unlisted_member(Space.memo, Changes), [Class], Members),
        names_set(Space.universe, Members, Reached),
        convlist(known_set(Space.memo, Changes), Members, Sets),
        union_of([Reached|Sets], Set),
        trie_insert(Space.memo, members(Changes, Class), Set)
    ).

known_set(Memo, Changes, Class, Set) :-
    is_class(Class),
    trie_lookup(Memo, members(Changes, Class), Set).

% The walk stops at a class whose set is known, so from the bottom up it visits each name once.
unlisted_member(Memo, Changes, Class, Member) :-
    \+ known_set(Memo, Changes, Class, _),
    has_member(Class, Member).

class_sets(Space, Pairs) :-
    class_names(Classes),
    findall(Root, ( member(Root, Classes), \+ edge(Root, _) ), Roots),
    reachable(has_member, Roots, Names),
    reverse(Names, Upwards),
    forall(( member(Class, Upwards), is_class(Class) ), class_set(Space, Class, _)),
    maplist(class_set(Space), Classes, Sets),
    pairs_keys_values(Pairs, Classes, Sets).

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
