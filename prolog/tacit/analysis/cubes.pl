:- module(tacit_cubes,
          [ meet/3,                     % +Cube, +Other, -Common
            outside/3,                  % +Cube, +Other, -Part
            merged/2,                   % +Cubes, -Fewer
            inhabited/1,                % +Cube
            point/2,                    % +Cube, -Point
            corner/2,                   % +Cube, -Corner
            solid/2,                    % +Cube, -Sets
            projection/2,               % +Cube, -Sets
            place_test/1,               % +Link
            uncovered/3,                % +Cube, +Others, -Point
            piece/3,                    % +Cube, +Others, -Piece
            hull/3,                     % +Cubes, +Others, -Sets
            overlaps/3,                 % +Cubes, +Others, -Common
            within_effort/2,            % :Goal, -Finished
            with_effort/2               % +Location, :Goal
          ]).
:- autoload(library(apply),
            [convlist/3, exclude/3, foldl/4, maplist/2, maplist/3, maplist/4, partition/4]).
:- autoload(library(lists), [append/3, member/2, nth1/3, nth1/4, reverse/2, same_length/2, select/3]).
:- autoload(library(ordsets), [ord_add_element/3, ord_subtract/3, ord_union/3]).
:- autoload(library(pairs), [group_pairs_by_key/2, pairs_values/2]).
:- use_module('../language/bitsets', [unite/3]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module(positions, [passes/2, position/2]).
:- use_module(relations, [related/4, relates/3]).
:- use_module(universe, [first_index/2]).

/** <module> Sets of requests

A cube is `cube(Sets, Links)`. It holds each request whose five fields, time and tested attributes
lie in the Sets, and that passes every link. Those are its *axes*. A link is `holds(X)` or `fails(X)`,
where X is a box (`positions.pl`) or a relation between two fields (`relations.pl`). Links are an
ordered set. No set of a cube is empty, but its links may still rule everything out.

A point is `point(Indexes, Position)`, with a bit of each set.
*/

:- meta_predicate with_effort(+, 0), within_effort(0, -).

%!  meet(+Cube, +Other, -Common) is semidet.

meet(cube(Sets, Links), cube(Others, OtherLinks), cube(Common, All)) :-
    maplist(intersect, Sets, Others, Common),
    compatible(OtherLinks, Links),
    ord_union(Links, OtherLinks, All).

% The result shares what it can, since most sets are the whole universe.
intersect(Set, Set, Set) :-
    !.
intersect(Set, Other, Common) :-
    Both is Set /\ Other,
    Both \== 0,
    (   Both == Set   -> Common = Set
    ;   Both == Other -> Common = Other
    ;   Common = Both
    ).

compatible([], _).
compatible([Link|Links], Others) :-
    negated(Link, Negated),
    \+ memberchk(Negated, Others),
    compatible(Links, Others).

negated(holds(X), fails(X)).
negated(fails(X), holds(X)).

%!  overlaps(+Cubes:list, +Others:list, -Common:list) is det.
%
%   Common holds the requests that are in both.

overlaps(Cubes, Others, Common) :-
    foldl(overlaps_with(Others), Cubes, Common, []).

overlaps_with(Others, Cube, Common, Tail) :-
    convlist(meet(Cube), Others, Found),
    append(Found, Tail, Common).

%!  outside(+Cube, +Other, -Part) is nondet.
%
%   The Parts are disjoint, and together they are what Other leaves of Cube.

outside(Cube, Other, Part) :-
    (   meet(Cube, Other, cube(Common, _))
    ->  Cube = cube(Sets, Links),
        Other = cube(_, OtherLinks),
        (   escape(Sets, Common, Escaped),
            Part = cube(Escaped, Links)
        ;   ord_subtract(OtherLinks, Links, New),
            broken(New, Links, Broken),
            Part = cube(Common, Broken)
        )
    ;   Part = Cube
    ).

escape([Set|Sets], [Common|Commons], Escaped) :-
    (   Set \== Common,
        Rest is Set xor Common,
        Escaped = [Rest|Sets]
    ;   Escaped = [Common|Later],
        escape(Sets, Commons, Later)
    ).

broken([Link|New], Links, Broken) :-
    (   negated(Link, Negated),
        ord_add_element(Links, Negated, Broken)
    ;   ord_add_element(Links, Link, Kept),
        broken(New, Kept, Broken)
    ).

%!  merged(+Cubes:list, -Fewer:list) is det.
%
%   Unites cubes that differ in one set only.

merged(Cubes, Fewer) :-
    (   Cubes = [cube(Sets, _), _|_]
    ->  findall(Axis, nth1(Axis, Sets, _), Ascending),
        reverse(Ascending, Axes),
        foldl(merged_along, Axes, Cubes, Fewer)
    ;   Fewer = Cubes
    ).

merged_along(Axis, Cubes, Fewer) :-
    maplist(apart(Axis), Cubes, Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(united(Axis), Groups, Fewer).

apart(Axis, cube(Sets, Links), cube(Others, Links)-Set) :-
    nth1(Axis, Sets, Set, Others).

united(Axis, Rest-[First|Sets], Cube) :-
    foldl(unite, Sets, First, Union),
    apart(Axis, Cube, Rest-Union).

%!  place_test(+Link) is semidet.

place_test(Link) :-
    arg(1, Link, place(_, _)).

%!  inhabited(+Cube) is semidet.

inhabited(Cube) :-
    (   Cube = cube(_, [])
    ->  true
    ;   \+ \+ point(Cube, _)
    ).

%!  point(+Cube, -Point) is semidet.
%
%   Point takes the first value that it can of each set, and the missing value last. But it leaves
%   out an attribute where that will do as well as any stranger.

point(cube(Sets, Links), point(Indexes, Position)) :-
    partition(place_test, Links, Places, Joins),
    position(Places, Position),
    once(foldl(joined, Joins, Sets, Solid)),
    Solid = [S, A, T, R, P, Times|Attributes],
    maplist(first_index, [S, A, T, R, P, Times], Own),
    maplist(attribute_index, Attributes, Further),
    append(Own, Further, Indexes).

attribute_index(Set, Index) :-
    (   Set /\ 0b111111 =:= 0b111111
    ->  Index = 0
    ;   first_index(Set, Index)
    ).

%!  corner(+Cube, -Corner) is semidet.
%
%   Corner is the part of Cube that has just the values of its point.

corner(cube(Sets, Links), cube(Singletons, Links)) :-
    point(cube(Sets, Links), point(Indexes, _)),
    maplist(singleton, Indexes, Singletons).

singleton(Index, Set) :-
    Set is 1 << Index.

% Narrows two of the sets until the link holds all over them, in each way that it can.
joined(Link, Sets, Narrowed) :-
    Link =.. [Sign, pairs(F, G, Rows)],
    nth1(F, Sets, Lefts),
    nth1(G, Sets, Rights),
    related(Rows, Sign, Lefts-Rights, Left-Right),
    foldl(replaced, [F-Left, G-Right], Sets, Narrowed).

replaced(Axis-Set, Sets0, Sets) :-
    nth1(Axis, Sets0, _, Others),
    nth1(Axis, Sets, Set, Others).

covers(point(Indexes, Position), cube(Sets, Links)) :-
    has_bits(Sets, Indexes),
    maplist(follows(Indexes, Position), Links).

has_bits([], []).
has_bits([Set|Sets], [Index|Indexes]) :-
    getbit(Set, Index) =:= 1,
    has_bits(Sets, Indexes).

follows(Indexes, Position, Link) :-
    (   Link =.. [Sign, pairs(F, G, Rows)]
    ->  nth1(F, Indexes, Left),
        nth1(G, Indexes, Right),
        (   relates(Rows, Left, Right) -> Sign == holds ; Sign == fails )
    ;   passes(Position, Link)
    ).

%!  solid(+Cube, -Sets:list) is nondet.
%
%   The relations of Cube hold all over Sets. Together, the solids are all that they allow.

solid(cube(Sets, Links), Solid) :-
    exclude(place_test, Links, Joins),
    foldl(joined, Joins, Sets, Solid).

%!  projection(+Cube, -Sets:list) is det.
%
%   Sets hold just the values that some request of the inhabited Cube has.

projection(Cube, Projection) :-
    no_values([Cube], None),
    Found = found(None),
    forall(solid(Cube, Solid),
           ( arg(1, Found, Before),
             maplist(unite, Solid, Before, After),
             nb_setarg(1, Found, After)
           )),
    arg(1, Found, Projection).

no_values([cube(Sets, _)|_], None) :-
    same_length(Sets, None),
    maplist(=(0), None).

% The Others that may overlap Cube, each after the number of parts into which it would cut it.
rivals(Cube, Others, Rivals) :-
    costs(Others, Cube, Costed),
    keysort(Costed, Rivals).

costs([], _, []).
costs([Other|Others], Cube, Costed) :-
    (   Cube = cube(Sets, Links),
        Other = cube(OtherSets, OtherLinks),
        cuts(Sets, OtherSets, 0, Cuts),
        compatible(OtherLinks, Links)
    ->  ord_subtract(OtherLinks, Links, New),
        length(New, Count),
        Cost is Cuts + Count,
        Costed = [Cost-Other|Rest]
    ;   Costed = Rest
    ),
    costs(Others, Cube, Rest).

cuts([], [], Cuts, Cuts).
cuts([Set|Sets], [Other|Others], Cuts0, Cuts) :-
    (   Set == Other
    ->  Cuts1 = Cuts0
    ;   Both is Set /\ Other,
        Both \== 0,
        (   Both == Set
        ->  Cuts1 = Cuts0
        ;   Cuts1 is Cuts0 + 1
        )
    ),
    cuts(Sets, Others, Cuts1, Cuts).

%!  uncovered(+Cube, +Others:list, -Point) is semidet.
%
%   Point is in Cube and in none of Others. Only a cube that covers the point in hand is cut out.

uncovered(Cube, Others, Point) :-
    point(Cube, Tried),
    (   \+ ( member(Other, Others), covers(Tried, Other) )
    ->  Point = Tried
    ;   rivals(Cube, Others, Rivals),
        pairs_values(Rivals, Near),
        once(( select(Cover, Near, Rest), covers(Tried, Cover) )),
        once(( outside(Cube, Cover, Part), uncovered(Part, Rest, Point) ))
    ).

% Fails if none of Others has a request in common with Cube.
next_cut(Cube, Others, Cut, Rest) :-
    rivals(Cube, Others, Rivals),
    pairs_values(Rivals, Near),
    first_overlap(Near, Cube, Cut, Rest).

first_overlap([Other|Others], Cube, Cut, Rest) :-
    (   meet(Cube, Other, Common),
        inhabited(Common)
    ->  Cut = Other,
        Rest = Others
    ;   first_overlap(Others, Cube, Cut, Rest)
    ).

%!  piece(+Cube, +Others:list, -Piece) is nondet.
%
%   The Pieces are inhabited and disjoint, and together they are what Others leave of Cube.

piece(Cube, Others, Piece) :-
    inhabited(Cube),
    (   next_cut(Cube, Others, Cut, Rest)
    ->  outside(Cube, Cut, Part),
        piece(Part, Rest, Piece)
    ;   Piece = Cube
    ).

%!  hull(+Cubes:list, +Others:list, -Sets:list) is semidet.
%
%   Sets hold just the values that some request has which is in Cubes and in none of Others. Pieces
%   that can add nothing to them are not visited. Fails if there are no Cubes.

hull(Cubes, Others, Sets) :-
    no_values(Cubes, None),
    foldl(hull(Others), Cubes, None, Sets).

hull(Others, Cube, Sets0, Sets) :-
    (   (   Cube = cube(Own, _),
            cuts(Own, Sets0, 0, 0)
        ;   \+ inhabited(Cube)
        )
    ->  Sets = Sets0
    ;   next_cut(Cube, Others, Cut, Rest)
    ->  findall(Part, outside(Cube, Cut, Part), Parts),
        foldl(hull(Rest), Parts, Sets0, Sets)
    ;   projection(Cube, Projection),
        maplist(unite, Projection, Sets0, Sets)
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
