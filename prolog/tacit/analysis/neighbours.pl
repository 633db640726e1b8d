:- module(tacit_neighbours,
          [ extents_index/3,            % +Space, +Pairs, -Index
            cubes_index/3,              % +Space, +Cubes, -Index
            neighbours/3                % +Index, +Extent, -Values
          ]).
:- autoload(library(apply), [foldl/4, foldl/5, maplist/3, maplist/4]).
:- autoload(library(lists), [append/2]).
:- autoload(library(pairs), [pairs_keys/2, pairs_values/2]).
:- use_module('../language/bitsets', [unite/3]).
:- use_module(space, [field_axis/3, idle_axes/3, space_cells/2, space_universe/2]).
:- use_module(universe, [named_set/3]).

/** <module> The extents that may overlap another

Most rules of a large policy have no request in common, and comparing each with all the others would
take quadratic time. An index is a tree, whose every node has the *hull* of the extents below
it: the union of their sets, field by field. A search passes over each hull that it does not meet.
*/

%!  extents_index(+Space, +Pairs:list(pair), -Index) is det.
%
%   Pairs are `Extent-Value`, and no extent is empty. Extents with like subjects come to lie together.

extents_index(Space, Pairs, index(Splits, Roots)) :-
    pairs_keys(Pairs, Extents),
    append(Extents, Cubes),
    idle_axes(Space, Cubes, Idle),
    findall(Split, ( field_axis(Space, Field, Axis), split(Space, Idle, Field, Axis, Split) ), Splits),
    foldl(leaf(Splits), Pairs, Leaves, 0, _),
    sort(1, @=<, Leaves, Ordered),
    roots(Ordered, Roots).

%!  cubes_index(+Space, +Cubes:list, -Index) is det.
%
%   Each cube is its own value.

cubes_index(Space, Cubes, Index) :-
    maplist(own_value, Cubes, Pairs),
    extents_index(Space, Pairs, Index).

own_value(Cube, [Cube]-Cube).

% The known names come after all the representatives. By themselves they make a far smaller integer.
split(Space, Idle, Field, Axis, Split) :-
    (   memberchk(Axis, Idle)
    ->  Split = idle
    ;   ( Field == time ; space_cells(Space, []) )
    ->  Split = whole
    ;   space_universe(Space, Universe),
        maplist(named_set(Universe), [strangers, representatives], [Plain, Standing]),
        Bit is msb(Plain \/ Standing) + 1,
        Split = at(Bit)
    ).

leaf(Splits, Extent-Value, node(Hull, value(Position-Value)), Position, Next) :-
    extent_hull(Splits, Extent, Hull),
    Next is Position + 1.

extent_hull(Splits, [cube(Sets, _)|Cubes], Hull) :-
    foldl(widened, Cubes, Sets, Whole),
    foldl(halves, Splits, Whole, Hull, []).

% A set with plain strangers has most of the representatives too, and is taken to have them all.
halves(idle, _) --> [].
halves(whole, Set) --> [Set, 0].
halves(at(Bit), Set) -->
    { Known is Set >> Bit,
      (   getbit(Set, 1) =:= 1 -> Others = -1 ; Others is Set xor (Known << Bit) )
    },
    [Known, Others].

widened(cube(Sets, _), Hull0, Hull) :-
    maplist(covering, Sets, Hull0, Hull).

% Most sets are the whole universe, which is shared rather than copied.
covering(Set, Other, Union) :-
    (   Set == Other
    ->  Union = Set
    ;   unite(Set, Other, Union)
    ).

roots(Nodes, Roots) :-
    (   Nodes = [_, _, _, _, _|_]
    ->  parents(Nodes, Parents),
        roots(Parents, Roots)
    ;   Roots = Nodes
    ).

parents([], []).
parents([node(First, Contents)|Nodes], [node(Hull, children([node(First, Contents)|Siblings]))|Parents]) :-
    (   Nodes = [A, B, C|Rest] -> Siblings = [A, B, C] ; Siblings-Rest = Nodes-[] ),
    foldl(with_node, Siblings, First, Hull),
    parents(Rest, Parents).

with_node(node(Own, _), Hull0, Hull) :-
    maplist(covering, Own, Hull0, Hull).

%!  neighbours(+Index, +Extent:list, -Values:list) is det.
%
%   Values include that of each extent which has a request in common with Extent. They come in the
%   order in which they were indexed.

neighbours(index(Splits, Roots), Extent, Values) :-
    extent_hull(Splits, Extent, Hull),
    phrase(near(Roots, Hull), Found),
    keysort(Found, Ordered),
    pairs_values(Ordered, Values).

near([], _) -->
    [].
near([node(Own, Contents)|Nodes], Hull) -->
    (   { \+ overlap(Own, Hull) } -> []
    ;   { Contents = value(Pair) } -> [Pair]
    ;   { Contents = children(Children) }, near(Children, Hull)
    ),
    near(Nodes, Hull).

overlap([], []).
overlap([Known, Set|Sets], [AlsoKnown, Other|Others]) :-
    (   Set /\ Other =\= 0
    ->  true
    ;   Known /\ AlsoKnown =\= 0
    ),
    overlap(Sets, Others).
