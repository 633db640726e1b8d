:- module(tacit_cells,
          [ representatives/4,          % +Taken, ?Name, :Goal, -Names
            shaped_cells/3              % +Family, +Filled, -Cells
          ]).
:- autoload(library(apply), [foldl/4, maplist/3]).
:- autoload(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- autoload(library(lists), [member/2, min_member/2, nth0/3]).
:- autoload(library(ordsets), [ord_subtract/3, ord_union/2]).
:- autoload(library(pairs), [group_pairs_by_key/2, pairs_keys/2, pairs_keys_values/3]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module('../language/bitsets', [indexes_set/2]).
:- use_module('../language/names', [nameable/1]).

/** <module> Strangers that a rule can tell apart

Shapes cut the strangers into *cells*, within which no rule tells one from another. Five
*representatives* stand for each cell, as five plain strangers do for the rest.
*/

:- meta_predicate representatives(+, ?, 0, -).

%!  representatives(+Taken:trie, ?Name, :Goal, -Names:list) is det.
%
%   The first five answers that no other name has taken.

representatives(Taken, Name, Goal, Names) :-
    findall(Name, limit(5, ( Goal, nameable(Name), trie_insert(Taken, Name) )), Names).

%!  shaped_cells(+Family, +Filled:list(pair), -Cells:list) is det.
%
%   Filled pairs the shapes that a cell has with its representatives. Its kind is `Family(In, Out)`,
%   where Out are the shapes that set it apart from the cells that have all its own, and more.

shaped_cells(Family, Filled, Cells) :-
    pairs_keys(Filled, Ins),
    findall(Shape-(Number-In), ( nth0(Number, Ins, In), member(Shape, In) ), Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(occurrences, Groups, Entries),
    ord_list_to_assoc(Entries, Occurrences),
    pairs_keys(Entries, Shapes),
    maplist(shaped_cell(Family, Shapes, Occurrences), Filled, Cells).

% The cells that have the shape, and all the shapes of those.
occurrences(Shape-Pairs, Shape-found(Count, Cells, Company)) :-
    pairs_keys_values(Pairs, Numbers, Ins),
    length(Numbers, Count),
    indexes_set(Numbers, Cells),
    ord_union(Ins, Company).

shaped_cell(Family, Shapes, Occurrences, In-Names, cell(Kind, Names)) :-
    maplist(found(Occurrences), In, Found),
    (   min_member(found(_, Rarest, Company), Found)
    ->  foldl(in_common, Found, Rarest, Finer),
        ord_subtract(Company, In, Others),
        findall(Shape,
                ( member(Shape, Others), found(Occurrences, Shape, found(_, Cells, _)), Cells /\ Finer =\= 0 ),
                Out)
    ;   Out = Shapes
    ),
    Kind =.. [Family, In, Out].

found(Occurrences, Shape, Found) :-
    get_assoc(Shape, Occurrences, Found).

in_common(found(_, Cells, _), Set0, Set) :-
    Set is Set0 /\ Cells.
