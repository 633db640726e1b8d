:- module(tacit_relations,
          [ relation/5,                 % +Universe, +Known, +Mode, +Atom, -Relation
            related/4,                  % +Rows, +Sign, +Sets, -Parts
            relates/3                   % +Rows, +Left, +Right
          ]).
:- autoload(library(apply), [convlist/3, foldl/4]).
:- autoload(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- autoload(library(lists), [member/2, nth1/3]).
:- autoload(library(pairs), [group_pairs_by_key/2, transpose_pairs/2]).
:- use_module('../knowledge/hierarchy', [is_a/2]).
:- use_module('../knowledge/spellings', [is_wayward/1, loosely_is_a/2, watch/3]).
:- use_module('../language/bitsets', [indexes_set/2, set_index/2]).
:- use_module('../language/native', [pattern_match/3, text_name/2]).
:- use_module(formula, [opposite/2]).
:- use_module(tabulate, [join_rows/6]).
:- use_module(universe,
              [ alike_names/3, first_index/2, missing/1, name_index/3, named_set/3, names_set/3,
                universe_names/2, wayward_names/2
              ]).

/** <module> Which values of one field go with which of another

A relation is `pairs(F, G, Rows)`, where F and G are the fields' axes. Values of F that have
the same partners share a row. Rows is a trie, so that copying a relation costs nothing.
*/

%!  relation(+Universe, +Known, +Mode, +Atom, -Relation) is det.
%
%   Relation holds where Atom, which is about two fields, does in Mode, and has those fields in place
%   of their axes. The trie Known has the rows made so far, so that equal relations are identical.
%   A `hole/4` is paired with the names that may match its pattern.

relation(Universe, Known, Mode, Atom, pairs(F, G, Rows)) :-
    groups(Atom, Universe, Mode, F-G, Groups, Otherwise),
    findall(Partners-Name, ( member(Partners-Names, Groups), Partners \== Otherwise,
                             member(Name, Names) ),
            Pairs),
    sort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Merged),
    variant_sha1(Otherwise-Merged, Digest),
    (   trie_lookup(Known, Digest, Rows)
    ->  true
    ;   rows(Universe, Merged, Otherwise, Rows),
        trie_insert(Known, Digest, Rows)
    ).

% Groups pair a packed set of partners with the names that have them. Any other name has Otherwise.
groups(same(F, G), Universe, Mode, F-G, Groups, Otherwise) :-
    each_name(Universe, Mode, ==, Groups, Otherwise).
groups(below(F, G), Universe, Mode, F-G, Groups, Otherwise) :-
    watch(Mode, is_a(_, _), _),
    each_name(Universe, Mode, is_a, Groups, Otherwise).
groups(hole(F, Pattern, N, G)-Names, Universe, Mode, F-G, [Unsure-[Missing]|Groups], Otherwise) :-
    missing(Missing),
    doubtful_partners(Universe, Mode, Unsure),
    findall(Partners-[Name],
            ( member(Name, Names),
              pattern_match(Pattern, Name, Outcome),
              (   ( Outcome = values(Texts) ; Mode == maybe, Outcome = nearly(Texts) )
              ->  nth1(N, Texts, Text),
                  text_name(Text, Other),
                  partner_set(Universe, Mode, [Other], Partners)
              ;   Partners = Unsure
              )
            ),
            Groups),
    packed(0, Otherwise).
groups(meets(F-Left, G-Right), Universe, Mode, F-G, Groups, Otherwise) :-
    join_rows(Universe, Mode-Mode, F-Left, G-Right, LeftRows, RightRows),
    keyed(Universe, \/, 0, LeftRows, RightRows, Groups),
    packed(0, Otherwise).
groups(within(F-Left, G-Right), Universe, Mode, F-G, Groups, Otherwise) :-
    opposite(Mode, Dual),
    join_rows(Universe, Dual-Mode, F-Left, G-Right, LeftRows, RightRows),
    named_set(Universe, all, All),
    keyed(Universe, /\, All, LeftRows, RightRows, Groups),
    packed(All, Otherwise).

each_name(Universe, Mode, Test, Groups, Otherwise) :-
    universe_names(Universe, Names),
    findall(Partners-[Name],
            ( member(Name, Names),
              \+ ( Mode == maybe, is_wayward(Name) ),
              findall(Other, partner(Test, Mode, Name, Other), Others),
              partner_set(Universe, Mode, Others, Partners)
            ),
            Groups),
    doubtful_partners(Universe, Mode, Otherwise).

doubtful_partners(Universe, Mode, Partners) :-
    (   Mode == maybe
    ->  named_set(Universe, all, Set)
    ;   Set = 0
    ),
    packed(Set, Partners).

partner(==, _, Name, Name).
partner(is_a, _, Name, Class) :-
    is_a(Name, Class).
partner(is_a, maybe, Name, Class) :-
    loosely_is_a(Name, Class).

% The values that are, or might be, among Names.
partner_set(Universe, sure, Names, Partners) :-
    packed_names(Universe, Names, Partners).
partner_set(Universe, maybe, Names, Partners) :-
    wayward_names(Universe, Wayward),
    missing(Missing),
    findall(Other, ( member(Name, Names), alike_names(Universe, Name, Alike), member(Other, Alike) ),
            Others, [Missing|Wayward]),
    packed_names(Universe, Others, Partners).

keyed(Universe, Operator, Identity, LeftRows, RightRows, Groups) :-
    transpose_pairs(RightRows, ByKey),
    group_pairs_by_key(ByKey, KeyNames),
    findall(Key-Set, ( member(Key-Names, KeyNames), packed_names(Universe, Names, Set) ), KeySets),
    ord_list_to_assoc(KeySets, Holders),
    group_pairs_by_key(LeftRows, NameKeys),
    transpose_pairs(NameKeys, ByKeys),
    group_pairs_by_key(ByKeys, Alike),
    findall(Partners-Names,
            ( member(Keys-Names, Alike),
              foldl(combined(Operator, Holders), Keys, Identity, Set),
              packed(Set, Partners)
            ),
            Groups).

combined(Operator, Holders, Key, Set0, Set) :-
    (   get_assoc(Key, Holders, Packed) -> unpacked(Packed, Holding) ; Holding = 0 ),
    (   Operator == (\/)
    ->  Set is Set0 \/ Holding
    ;   Set is Set0 /\ Holding
    ).

% Most rows have a few names, which then take a few words however late they come in the universe.
packed_names(Universe, Names, Packed) :-
    convlist(name_index(Universe), Names, Found),
    sort(Found, Indexes),
    (   length(Indexes, Count), Count =< 16
    ->  Packed = Indexes
    ;   indexes_set(Indexes, Set),
        packed(Set, Packed)
    ).

packed(Set, Packed) :-
    (   popcount(Set) =< 16
    ->  findall(Index, set_index(Set, Index), Packed)
    ;   Base is lsb(Set),
        Bits is Set >> Base,
        Packed = Bits << Base
    ).

unpacked(Packed, Set) :-
    (   Packed = Bits << Base -> Set is Bits << Base ; indexes_set(Packed, Set) ).

rows(Universe, Groups, Otherwise, Rows) :-
    trie_new(Rows),
    findall(Name, ( member(_-Names, Groups), member(Name, Names) ), Listed),
    names_set(Universe, Listed, Covered),
    named_set(Universe, all, All),
    Others is All xor Covered,
    trie_insert(Rows, row(0), row(Others << 0, Otherwise)),
    forall(nth1(Number, Groups, Partners-Names),
           ( packed_names(Universe, Names, Alike),
             trie_insert(Rows, row(Number), row(Alike, Partners)),
             convlist(name_index(Universe), Names, Indexes),
             forall(member(Index, Indexes), trie_insert(Rows, Index, Number))
           )).

%!  related(+Rows, +Sign:oneof([holds, fails]), +Sets:pair, -Parts:pair) is nondet.
%
%   The relation holds, or fails, between all of one part and all of the other. Together, Parts have every
%   such pair of values in Sets.

related(Rows, Sign, Lefts-Rights, Parts) :-
    first_index(Lefts, Index),
    row(Rows, Index, row(Packed, Partners)),
    (   Packed = [Index] -> Left is 1 << Index ; unpacked(Packed, Alike), Left is Lefts /\ Alike ),
    (   right_part(Sign, Partners, Rights, Right),
        Right \== 0,
        Parts = Left-Right
    ;   Rest is Lefts xor Left,
        Rest \== 0,
        related(Rows, Sign, Rest-Rights, Parts)
    ).

right_part(holds, Partners, Rights, Right) :-
    \+ ( is_list(Partners), \+ ( member(Index, Partners), getbit(Rights, Index) =:= 1 ) ),
    unpacked(Partners, Set),
    Right is Rights /\ Set.
right_part(fails, Partners, Rights, Right) :-
    unpacked(Partners, Set),
    Right is Rights xor (Rights /\ Set).

%!  relates(+Rows, +Left:nonneg, +Right:nonneg) is semidet.
%
%   The relation holds between the values with these indexes.

relates(Rows, Left, Right) :-
    row(Rows, Left, row(_, Partners)),
    (   Partners = Bits << Base
    ->  Right >= Base,
        getbit(Bits, Right - Base) =:= 1
    ;   memberchk(Right, Partners)
    ).

row(Rows, Index, Row) :-
    (   trie_lookup(Rows, Index, Number) -> true ; Number = 0 ),
    trie_lookup(Rows, row(Number), Row).
