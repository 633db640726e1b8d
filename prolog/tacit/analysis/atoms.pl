:- module(tacit_atoms,
          [ atom_cube/4,                % +Space, +Mode, +Atom, -Cube
            class_set/3,                % +Space, +Class, -Set
            class_sets/2                % +Space, -Pairs
          ]).
:- autoload(library(apply), [convlist/3, maplist/2, maplist/3]).
:- autoload(library(lists), [member/2, reverse/2]).
:- autoload(library(pairs), [pairs_keys_values/3]).
:- use_module('../knowledge/builtins', [between_dates/3]).
:- use_module('../knowledge/changes', [bearing_changes/3, remembered/4]).
:- use_module('../knowledge/cuboids', [policy_zone/2]).
:- use_module('../knowledge/hierarchy', [edge/2, has_member/2, is_class/1, reachable/3]).
:- use_module('../knowledge/spellings', [loosely_is_a/2, watch/3]).
:- use_module('../knowledge/store', [mentioned/1]).
:- use_module('../language/bitsets', [union_of/2]).
:- use_module('../language/requests', [date_span/3, partial_request/4, request_fields/3]).
:- use_module(formula, [atom_meaning/2]).
:- use_module(positions, [box_link/3]).
:- use_module(relations, [relation/5]).
:- use_module(space, [axis_cube/4, everything/2, field_axis/3, shape_set/4]).
:- use_module(tabulate, [test_rows/5]).
:- use_module(timeline, [times_where/3, window_set/4]).
:- use_module(universe, [class_names/1, loose_set/3, named_set/3, names_set/3, set_names/3]).

/** <module> The requests of which one atom of a formula holds
*/

%!  atom_cube(+Space, +Mode, +Atom, -Cube) is det.
%
%   Cube is fit only for cutting other cubes, since one of its sets may be empty.

atom_cube(Space, Mode, Atom, cube(Sets, Links)) :-
    atom_meaning(Atom, Meaning),
    remembered(Space.memo, Mode-Meaning, Bound-Links, limits(Atom, Space, Mode)),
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
        window_set(Space.timeline, Zone, When, Sure),
        doubted(Mode, Sure, Set),
        Bound = 6-Set
    ).
limits(dates(From, To), Space, Mode, (6-Set)-[]) :-
    !,
    date_span(From, First, _),
    date_span(To, _, End),
    times_where(Space.timeline, is_between(From-First, To-End), Sure),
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
is_between(From-First, To-End, Time) :-
    Time > First - 86_400,
    Time < End + 86_400,
    partial_request([_, _, _, _, _], _, Time, Request),
    request_fields(Request, _, Context),
    between_dates(Context, From, To).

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
