:- module(tacit_universe,
          [ known_names/1,              % -Names
            plain_strangers/2,          % +Known, -Names
            universe/4,                 % +Representatives, +Individuals, +Classes, -Universe
            universe_names/2,           % +Universe, -Names
            universe_strangers/2,       % +Universe, -Names
            universe_known/2,           % +Universe, -Count
            missing/1,                  % ?Name
            named_set/3,                % +Universe, +Which, -Set
            names_set/3,                % +Universe, +Names, -Set
            loose_set/3,                % +Universe, +Set, -Loose
            alike_names/3,              % +Universe, +Name, -Names
            wayward_names/2,            % +Universe, -Names
            set_names/3,                % +Universe, +Set, -Names
            name_index/3,               % +Universe, +Name, -Index
            index_name/3,               % +Universe, +Index, -Name
            first_index/2,              % +Set, -Index
            class_names/1,              % -Names
            without_classes/3           % +Universe, +Set, -Individuals
          ]).
:- autoload(library(apply), [convlist/3, include/3, maplist/3]).
:- autoload(library(lists), [append/2, append/3, member/2]).
:- autoload(library(pairs), [group_pairs_by_key/2, map_list_to_pairs/3]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module('../decide/query', [policy_name/1]).
:- use_module('../knowledge/hierarchy', [empty_class/1, has_members/1]).
:- use_module('../knowledge/store', [mentioned/1]).
:- use_module('../language/bitsets', [indexes_set/2, set_index/2]).
:- use_module('../language/names', [nameable/1]).
:- use_module('../language/native', [name_likeness/2]).

/** <module> Every value that a field can take

A field is left out, or holds a known name, or holds a *stranger*: a name that nothing mentions. A
rule that only looks names up and compares them cannot tell one stranger from another, so five of
them, one for each field, stand for all. Where rules test the shape of a name, each cell of
`shapes/cells.pl` has *representatives* too.

A set of values is an integer. Bit 0 is the missing value, and the plain strangers come next, and then
the representatives.
*/

%!  missing(?Name) is det.

missing('$unknown'(name)).

%!  known_names(-Names:ordset) is det.
%
%   The names in the knowledge and the policy.

known_names(Names) :-
    findall(Name, ( mentioned(Name) ; policy_name(Name) ), Occurrences),
    sort(Occurrences, Distinct),
    include(nameable, Distinct, Names).

%!  universe(+Representatives:list, +Individuals:list, +Classes:list, -Universe) is det.
%
%   Classes are numbered last, since individuals make better witnesses.

universe(Representatives, Individuals, Classes, universe(Names, Table, Indexes, Standing-Count)) :-
    append(Individuals, Classes, Known),
    maplist(length, [Representatives, Classes], [Standing, Count]),
    plain_strangers(Known, Strangers),
    append([Strangers, Representatives, Known], Names),
    missing(Missing),
    Table =.. [names, Missing|Names],
    trie_new(Indexes),
    forall(arg(Position, Table, Name), ( Index is Position - 1, trie_insert(Indexes, Name, Index) )),
    map_list_to_pairs(name_likeness, Names, Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    forall(member(Likeness-Alike, Groups), trie_insert(Indexes, like(Likeness), Alike)),
    findall(Alike, ( member(Likeness-Alike, Groups), Likeness \== "", Alike = [_, _|_] ), Twins),
    trie_insert(Indexes, like(twins), Twins).

%!  plain_strangers(+Known:list, -Names:list) is det.

plain_strangers(Known, Names) :-
    findall(Name, limit(5, ( stranger(Name), \+ memberchk(Name, Known) )), Names).

stranger(other).
stranger(Name) :-
    between(2, inf, Number),
    atom_concat(other, Number, Name).

%!  universe_names(+Universe, -Names:list) is det.
%!  universe_strangers(+Universe, -Names:list) is det.
%
%   All the values but the missing one, and the plain strangers among them.

universe_names(universe(Names, _, _, _), Names).

universe_strangers(universe([A, B, C, D, E|_], _, _, _), [A, B, C, D, E]).

%!  universe_known(+Universe, -Count) is det.

universe_known(universe(Names, _, _, Standing-_), Count) :-
    length(Names, All),
    Count is All - 5 - Standing.

%!  named_set(+Universe, +Which, -Set) is det.
%
%   Which is `all`, `missing`, `given`, `strangers` (the plain ones), `representatives` or `classes`.

named_set(universe(_, Table, _, Counts), Which, Set) :-
    functor(Table, _, Size),
    sized_set(Which, Size, Counts, Set).

sized_set(all, Size, _, Set) :- Set is (1 << Size) - 1.
sized_set(missing, _, _, 1).
sized_set(given, Size, _, Set) :- Set is (1 << Size) - 2.
sized_set(strangers, _, _, 0b111110).
sized_set(representatives, _, Standing-_, Set) :- Set is ((1 << Standing) - 1) << 6.
sized_set(classes, Size, _-Classes, Set) :- Set is (1 << Size) - (1 << (Size - Classes)).

%!  without_classes(+Universe, +Set, -Individuals) is det.

without_classes(Universe, Set, Individuals) :-
    named_set(Universe, classes, Classes),
    Individuals is Set /\ \Classes.

%!  name_index(+Universe, +Name, -Index) is semidet.
%!  index_name(+Universe, +Index, -Name) is det.

name_index(universe(_, _, Indexes, _), Name, Index) :-
    trie_lookup(Indexes, Name, Index).

index_name(universe(_, Table, _, _), Index, Name) :-
    Position is Index + 1,
    arg(Position, Table, Name).

%!  first_index(+Set, -Index) is det.
%
%   The missing value comes last.

first_index(Set, Index) :-
    (   Set \== 1, getbit(Set, 0) =:= 1 -> Index is lsb(Set >> 1) + 1 ; Index is lsb(Set) ).

%!  names_set(+Universe, +Names:list, -Set) is det.
%
%   Terms that no request can hold are passed over.

names_set(Universe, Names, Set) :-
    convlist(name_index(Universe), Names, Indexes),
    indexes_set(Indexes, Set).

%!  alike_names(+Universe, +Name, -Names:list) is det.
%!  wayward_names(+Universe, -Names:list) is det.
%!  loose_set(+Universe, +Set, -Loose) is det.
%
%   The names that are Name or alike, and the wayward paths, as `spellings.pl` has them. Loose has
%   each value that might be one in Set.

alike_names(universe(_, _, Indexes, _), Name, Names) :-
    (   ( atom(Name) ; number(Name) ),
        name_likeness(Name, Likeness),
        Likeness \== "",
        trie_lookup(Indexes, like(Likeness), Alike)
    ->  Names = Alike
    ;   Names = [Name]
    ).

wayward_names(universe(_, _, Indexes, _), Names) :-
    (   trie_lookup(Indexes, like(""), Found) -> Names = Found ; Names = [] ).

loose_set(Universe, Set, Loose) :-
    Universe = universe(_, _, Indexes, _),
    trie_lookup(Indexes, like(twins), Groups),
    wayward_names(Universe, Wayward),
    findall(Name,
            ( member(Alike, Groups), names_set(Universe, Alike, Own), Own /\ Set =\= 0, member(Name, Alike) ),
            Names, Wayward),
    names_set(Universe, Names, More),
    Loose is Set \/ More \/ 1.

%!  set_names(+Universe, +Set, -Names:list) is det.

set_names(Universe, Set, Names) :-
    findall(Index, set_index(Set, Index), Indexes),
    maplist(index_name(Universe), Indexes, Names).

%!  class_names(-Names:ordset) is det.
%
%   The names that have members.

class_names(Names) :-
    findall(Class, ( ( has_members(Class) ; empty_class(Class) ), nameable(Class) ), Found),
    sort(Found, Names).
