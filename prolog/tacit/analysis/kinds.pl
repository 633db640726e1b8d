:- module(tacit_kinds,
          [ space_kinds/2,              % +Space, -Kinds
            kind_items/5,               % +Kinds, +Domain, +Set, -Items, -Names
            touched_cells/3             % +Kinds, +Set, -Members
          ]).
:- autoload(library(apply), [foldl/4, include/3, maplist/3, partition/4]).
:- autoload(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- autoload(library(lists), [append/3, list_to_set/2, member/2]).
:- autoload(library(pairs), [map_list_to_pairs/3, pairs_keys_values/3, pairs_values/2]).
:- use_module('../english/shapes', [shape_kind/2]).
:- use_module('../language/bitsets', [union_of/2]).
:- use_module('../language/shapes', [cell_shapes/3, joined_cells/3]).
:- use_module(space, [shape_set/4, space_cells/2, space_cuts/2, space_universe/2]).
:- use_module(universe, [named_set/3, names_set/3]).

/** <module> Saying what some representatives stand for

A representative is never named as if it were the only one concerned. An entry is
`entry(Kind, Members, Representatives)`, for a cell or for all that have one shape. Members has its
known names too.
*/

%!  space_kinds(+Space, -Kinds) is det.

space_kinds(Space, kinds(Standing, Shapes-ByShape, Ordered, Others)) :-
    space_universe(Space, Universe),
    named_set(Universe, representatives, Standing),
    space_cells(Space, Cells),
    maplist(cell_entry(Space), Cells, Entries),
    partition(is_ordered, Entries, Ordered, Others),
    space_cuts(Space, Cuts),
    findall(Shape, ( member(shape(_, Shape), Cuts), shape_kind(Shape, _) ), Found),
    list_to_set(Found, Named),
    maplist(shape_entry(Space, Standing), Named, Shapes),
    map_list_to_pairs(arg(1), Shapes, Pairs),
    list_to_assoc(Pairs, ByShape).

is_ordered(entry(Kind, _, _)) :-
    \+ \+ joined_cells(Kind, Kind, _).

shape_entry(Space, Standing, Shape, entry(Shape, Members, Own)) :-
    shape_set(Space, sure, Shape, Members),
    Own is Members /\ Standing.

cell_entry(Space, cell(Kind, Names), entry(Kind, Members, Own)) :-
    space_universe(Space, Universe),
    names_set(Universe, Names, Own),
    named_set(Universe, given, Given),
    cell_shapes(Kind, In, Out),
    foldl(with_shape(Space), In, Given, Inside),
    foldl(without_shape(Space), Out, Inside, Members).

with_shape(Space, Test, Set0, Set) :-
    (   Test = might(Shape) -> Mode = maybe ; Mode-Shape = sure-Test ),
    shape_set(Space, Mode, Shape, Members),
    Set is Set0 /\ Members.

without_shape(Space, Shape, Set0, Set) :-
    shape_set(Space, maybe, Shape, Members),
    Set is Set0 /\ \Members.

%!  kind_items(+Kinds, +Domain, +Set, -Items:list, -Names) is det.
%
%   Set is the known Names and what the Items stand for. An item is a shape, such as
%   `pattern(Pattern)`, or `kind(Share, Kind)`. Share is `all` of that kind, all the `other` ones that
%   nothing mentions, or `some` of those.

kind_items(kinds(Standing, _, _, _), _, Set, [], Set) :-
    Set /\ Standing =:= 0,
    !.
kind_items(kinds(Standing, Shapes-ByShape, InOrder, Others), Domain, Set, Items, Names) :-
    Allowed is Set \/ \Domain,
    runs(InOrder, Allowed, Runs),
    maplist(include(touches(Set)), [Shapes, Others], [Whole, Touched]),
    maplist(widened(ByShape, Allowed), Touched, Wide),
    append(Whole, Wide, Shaped),
    map_list_to_pairs(entry_size, Shaped, Sized),
    sort(1, @>=, Sized, Largest),
    pairs_values(Largest, Ordered),
    append(Runs, Ordered, Wholes),
    foldl(whole(Allowed), Wholes, Set-Items, Rest-Later),
    append(InOrder, Touched, Cells),
    findall(kind(Share, Kind),
            ( member(entry(Kind, _, Own), Cells),
              Own /\ Rest =\= 0,
              (   Own /\ \Allowed =:= 0 -> Share = other ; Share = some )
            ),
            Later),
    Names is Rest /\ \Standing.

touches(Set, entry(_, _, Own)) :-
    Own /\ Set =\= 0.

entry_size(entry(_, Members, _), Size) :-
    Size is popcount(Members).

% A cell need not be told apart from a shape that is wholly Allowed as well.
widened(Shapes, Allowed, Entry, Wide) :-
    (   Entry = entry(Kind, _, Own),
        Kind =.. [Family, In, Out],
        In \== []
    ->  findall(Shape-Members,
                ( member(Shape, Out),
                  get_assoc(Shape, Shapes, entry(_, Members, _)),
                  Members /\ \Allowed =\= 0
                ),
                Kept),
        pairs_keys_values(Kept, Barred, Sets),
        union_of(Sets, Outside),
        foldl(with_members(Shapes), In, \Outside, Inside),
        Wider =.. [Family, In, Barred],
        Wide = entry(Wider, Inside, Own)
    ;   Wide = Entry
    ).

with_members(Shapes, Shape, Set0, Set) :-
    get_assoc(Shape, Shapes, entry(_, Members, _)),
    Set is Set0 /\ Members.

% Neighbouring cells that are wholly Allowed make one range.
runs([], _, []).
runs([Entry|Entries], Allowed, Runs) :-
    (   \+ is_within(Allowed, Entry)
    ->  runs(Entries, Allowed, Runs)
    ;   Entries = [Next|Later], is_within(Allowed, Next), united(Entry, Next, Both)
    ->  runs([Both|Later], Allowed, Runs)
    ;   Runs = [Entry|Rest],
        runs(Entries, Allowed, Rest)
    ).

is_within(Allowed, entry(_, Members, _)) :-
    Members /\ \Allowed =:= 0.

united(entry(Lower, Members1, Own1), entry(Upper, Members2, Own2), entry(Both, Members, Own)) :-
    joined_cells(Lower, Upper, Both),
    Members is Members1 \/ Members2,
    Own is Own1 \/ Own2.

whole(Allowed, Entry, Rest0-Items, Rest-Tail) :-
    Entry = entry(Kind, Members, Own),
    (   Own /\ Rest0 =\= 0,
        is_within(Allowed, Entry)
    ->  Rest is Rest0 /\ \Members,
        (   shape_kind(Kind, _) -> Item = Kind ; Item = kind(all, Kind) ),
        Items = [Item|Tail]
    ;   Rest-Tail = Rest0-Items
    ).

%!  touched_cells(+Kinds, +Set, -Members) is det.
%
%   Members are all the values in each cell of which Set has a representative.

touched_cells(kinds(_, _, Ordered, Others), Set, Members) :-
    append(Ordered, Others, Cells),
    findall(All, ( member(entry(_, All, Own), Cells), Own /\ Set =\= 0 ), Sets),
    union_of(Sets, Members).
