:- module(tacit_bitsets,
          [ unite/3,                    % +Set, +Other, -Union
            union_of/2,                 % +Sets, -Union
            latest_rows/3,              % +Rows, +Most, -Latest
            indexes_set/2,              % +Indexes, -Set
            set_index/2,                % +Set, -Index
            blocks/3                    % +Whole, +Sets, -Blocks
          ]).
:- autoload(library(apply), [foldl/4]).
:- autoload(library(lists), [member/2]).

/** <module> Sets as integers, with a bit for each row, name or minute
*/

%!  unite(+Set, +Other, -Union) is det.
%!  union_of(+Sets:list, -Union) is det.

unite(Set, Other, Union) :-
    Union is Set \/ Other.

union_of(Sets, Union) :-
    foldl(unite, Sets, 0, Union).

%!  latest_rows(+Rows, +Most:integer, -Latest) is det.
%
%   Latest has the Most highest bits of Rows.

latest_rows(Rows, Most, Latest) :-
    (   popcount(Rows) =< Most
    ->  Latest = Rows
    ;   Beyond is msb(Rows) + 1,
        first_kept(Rows, Most, 0, Beyond, First),
        Latest is (Rows >> First) << First
    ).

first_kept(Rows, Most, Low, High, First) :-
    Middle is (Low + High) // 2,
    (   Middle =:= Low
    ->  First = High
    ;   popcount(Rows >> Middle) > Most
    ->  first_kept(Rows, Most, Middle, High, First)
    ;   first_kept(Rows, Most, Low, Middle, First)
    ).

%!  indexes_set(+Indexes:list(nonneg), -Set) is det.

indexes_set(Indexes, Set) :-
    sort(Indexes, Ascending),
    packed(Ascending, 0, 0, 0, Set).

% Neighbouring bits gather in a machine word, since each change to a big integer copies it.
packed([], Base, Word, Set0, Set) :-
    Set is Set0 \/ Word << Base.
packed([Index|Indexes], Base, Word0, Set0, Set) :-
    (   Index - Base < 55
    ->  Word is Word0 \/ 1 << (Index - Base),
        packed(Indexes, Base, Word, Set0, Set)
    ;   Set1 is Set0 \/ Word0 << Base,
        packed(Indexes, Index, 1, Set1, Set)
    ).

%!  set_index(+Set:nonneg, -Index) is nondet.
%
%   The bits of Set, such as some rows, from the lowest.

set_index(Set, Index) :-
    Set =\= 0,
    Base is lsb(Set),
    Word is (Set >> Base) /\ ((1 << 55) - 1),
    (   word_index(Word, Offset),
        Index is Base + Offset
    ;   Rest is Set xor (Word << Base),
        set_index(Rest, Index)
    ).

word_index(Word, Offset) :-
    Word =\= 0,
    (   Offset is lsb(Word)
    ;   Rest is Word /\ (Word - 1),
        word_index(Rest, Offset)
    ).

%!  blocks(+Whole:nonneg, +Sets:list, -Blocks:list) is det.
%
%   Blocks are the fewest parts of the set Whole of which each of Sets has all or nothing.

blocks(Whole, Sets, Blocks) :-
    sort(Sets, Distinct),
    foldl(split_blocks, [Whole|Distinct], [Whole], Blocks).

split_blocks(Set, Blocks, Smaller) :-
    findall(Part,
            ( member(Block, Blocks), member(Side, [Set, \Set]), Part is Block /\ Side, Part =\= 0 ),
            Smaller).
