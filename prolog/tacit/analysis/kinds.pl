:- module(tacit_kinds,
          [ space_kinds/2,              % +Space, -Kinds
            kind_items/5,               % +Kinds, +Domain, +Set, -Items, -Names
            touched_cells/3             % +Kinds, +Set, -Members
          ]).
:- autoload(library(apply), [foldl/4, maplist/3, partition/4]).
:- autoload(library(lists), [append/3, member/2]).
:- autoload(library(pairs), [map_list_to_pairs/3, pairs_keys_values/3, pairs_values/2]).
:- use_module('../language/bitsets', [union_of/2]).
:- use_module(space, [shape_set/4, space_cells/2, space_cuts/2, space_universe/2]).
:- use_module(universe, [named_set/3, names_set/3]).

/** <module> Saying what some representatives stand for

A representative is never named as if it were the only one concerned. An entry is
`entry(Kind, Members, Representatives)`, for a cell or for all that have one shape. Members has its
known names too.
*/

%!  space_kinds(+Space, -Kinds) is det.

space_kinds(Space, kinds(Standing, Shapes, Numbers, Others)) :-
    space_universe(Space, Universe),
    named_set(Universe, representatives, Standing),
    space_cells(Space, Cells),
    maplist(cell_entry(Space), Cells, Entries),
    partition(subsumes_term(entry(numbers(_), _, _)), Entries, Numbers, Others),
    space_cuts(Space, Cuts),
    findall(entry(Shape, Members, Own),
            ( member(Cut-Shape, [pattern(_, Text)-pattern(Text), network(_, Text)-network(Text)]),
              member(Cut, Cuts),
              shape_set(Space, sure, Shape, Members),
              Own is Members /\ Standing
            ),
            Shapes).

cell_entry(Space, cell(Kind, Names), entry(Kind, Members, Own)) :-
    space_universe(Space, Universe),
    names_set(Universe, Names, Own),
    named_set(Universe, given, Given),
    kind_shapes(Kind, In, Out),
    foldl(with_shape(Space), In, Given, Inside),
    foldl(without_shape(Space), Out, Inside, Members).

% No name matches the empty pattern, but some might.
kind_shapes(numbers(In), In, []).
kind_shapes(addresses(In, Out), [address|In], Out).
kind_shapes(names(In, Out), In, [pattern('')|Out]).
kind_shapes(doubtful, [might(pattern(''))], []).

with_shape(Space, Test, Set0, Set) :-
    (   Test = might(Shape) -> Mode = maybe ; Mode-Shape = sure-Test ),
    shape_set(Space, Mode, Shape, Members),
    Set is Set0 /\ Members.

without_shape(Space, Shape, Set0, Set) :-
    shape_set(Space, maybe, Shape, Members),
    Set is Set0 /\ \Members.

%!  kind_items(+Kinds, +Domain, +Set, -Items:list, -Names) is det.
%
%   Set is the known Names and what the Items stand for. An item is `pattern(Pattern)`,
%   `network(Network)` or `kind(Share, Kind)`. Share is `all` of that kind, all the `other` ones that
%   nothing mentions, or `some` of those.

kind_items(kinds(Standing, Shapes, Numbers, Others), Domain, Set, Items, Names) :-
    Allowed is Set \/ \Domain,
    runs(Numbers, Allowed, Runs),
    maplist(widened(Shapes, Allowed), Others, Wide),
    append(Shapes, Wide, Shaped),
    map_list_to_pairs(entry_size, Shaped, Sized),
    sort(1, @>=, Sized, Largest),
    pairs_values(Largest, Ordered),
    append(Runs, Ordered, Wholes),
    foldl(whole(Allowed), Wholes, Set-Items, Rest-Later),
    append(Numbers, Others, Cells),
    findall(kind(Share, Kind),
            ( member(entry(Kind, _, Own), Cells),
              Own /\ Rest =\= 0,
              (   Own /\ \Allowed =:= 0 -> Share = other ; Share = some )
            ),
            Later),
    Names is Rest /\ \Standing.

entry_size(entry(_, Members, _), Size) :-
    Size is popcount(Members).

% A cell need not be told apart from a shape that is wholly Allowed as well.
widened(Shapes, Allowed, Entry, Wide) :-
    (   Entry = entry(Kind, _, Own),
        Kind =.. [Family, In, Out],
        In \== []
    ->  findall(Shape-Members,
                ( member(Shape, Out),
                  memberchk(entry(Shape, Members, _), Shapes),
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
    memberchk(entry(Shape, Members, _), Shapes),
    Set is Set0 /\ Members.

% Neighbouring cells of numbers that are wholly Allowed make one range.
runs([], _, []).
runs([Entry|Entries], Allowed, Runs) :-
    (   \+ is_within(Allowed, Entry)
    ->  runs(Entries, Allowed, Runs)
    ;   Entries = [Next|Later], is_within(Allowed, Next)
    ->  united(Entry, Next, Both),
        runs([Both|Later], Allowed, Runs)
    ;   Runs = [Entry|Rest],
        runs(Entries, Allowed, Rest)
    ).

is_within(Allowed, entry(_, Members, _)) :-
    Members /\ \Allowed =:= 0.

united(entry(numbers(Lower), Members1, Own1), entry(numbers(Upper), Members2, Own2),
       entry(numbers([number|Shapes]), Members, Own)) :-
    findall(compares(Operator, Limit),
            ( member(Side-Operators, [Lower-[>, >=], Upper-[<, =<]]),
              member(compares(Operator, Limit), Side),
              memberchk(Operator, Operators)
            ),
            Shapes),
    Members is Members1 \/ Members2,
    Own is Own1 \/ Own2.

whole(Allowed, Entry, Rest0-Items, Rest-Tail) :-
    Entry = entry(Kind, Members, Own),
    (   Own /\ Rest0 =\= 0,
        is_within(Allowed, Entry)
    ->  Rest is Rest0 /\ \Members,
        (   memberchk(Kind, [pattern(_), network(_)]) -> Item = Kind ; Item = kind(all, Kind) ),
        Items = [Item|Tail]
    ;   Rest-Tail = Rest0-Items
    ).

%!  touched_cells(+Kinds, +Set, -Members) is det.
%
%   Members are all the values in each cell of which Set has a representative.

touched_cells(kinds(_, _, Numbers, Others), Set, Members) :-
    append(Numbers, Others, Cells),
    findall(All, ( member(entry(_, All, Own), Cells), Own /\ Set =\= 0 ), Sets),
    union_of(Sets, Members).
