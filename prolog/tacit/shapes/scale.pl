:- module(tacit_scale,
          [ scale/2,                    % +Pairs, -Scale
            leading_set/3               % +Scale, :Test, -Set
          ]).
:- autoload(library(pairs), [pairs_keys_values/3]).
:- use_module('../language/bitsets', [indexes_set/2]).

/** <module> Names in the order of a key

A range of numbers or addresses is a stretch of such a *scale*. The set of all the names before every
sixteenth is kept, so a stretch costs a binary search and a few unions.
*/

:- meta_predicate leading_set(+, 1, -).

%!  scale(+Pairs:list(pair), -Scale) is det.
%
%   Pairs are `Key-Bit`.

scale(Pairs, scale(Keys, Bits, Marks)) :-
    keysort(Pairs, Sorted),
    pairs_keys_values(Sorted, KeyList, BitList),
    compound_name_arguments(Keys, keys, KeyList),
    compound_name_arguments(Bits, bits, BitList),
    marks(Bits, 0, 0, Sets),
    compound_name_arguments(Marks, marks, Sets).

marks(Bits, Count, Set, [Set|Sets]) :-
    Next is Count + 16,
    (   arg(Next, Bits, _)
    ->  extended(Bits, Count, Next, Set, Larger),
        marks(Bits, Next, Larger, Sets)
    ;   Sets = []
    ).

extended(Bits, Count, Last, Set0, Set) :-
    First is Count + 1,
    findall(Bit, ( between(First, Last, Place), arg(Place, Bits, Bit) ), Indexes),
    indexes_set(Indexes, More),
    Set is Set0 \/ More.

%!  leading_set(+Scale, :Test, -Set) is det.
%
%   Set has the bits whose keys pass Test. Those must come before all the keys that fail it.

leading_set(scale(Keys, Bits, Marks), Test, Set) :-
    compound_name_arity(Keys, _, Size),
    passing(Keys, Test, 0, Size, Count),
    Mark is Count // 16 + 1,
    arg(Mark, Marks, Marked),
    Passed is Count - Count mod 16,
    extended(Bits, Passed, Count, Marked, Set).

passing(Keys, Test, Least, Most, Count) :-
    (   Least =:= Most
    ->  Count = Least
    ;   Middle is (Least + Most + 1) // 2,
        arg(Middle, Keys, Key),
        (   call(Test, Key)
        ->  passing(Keys, Test, Middle, Most, Count)
        ;   Fewer is Middle - 1,
            passing(Keys, Test, Least, Fewer, Count)
        )
    ).
