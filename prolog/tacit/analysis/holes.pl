:- module(tacit_holes,
          [ segments/2,                 % +Pattern, -Segments
            filled_pattern/3            % +Pattern, +Values, -Filled
          ]).
:- autoload(library(apply), [include/3, maplist/3]).
:- autoload(library(lists), [append/2, append/3, member/2, nth1/3, same_length/2]).
:- use_module('../language/native', [pattern_match/3, pattern_pieces/2]).

/** <module> The holes of a pattern
*/

%!  segments(+Pattern, -Segments:list(list)) is det.
%
%   What stands between the slashes: characters, and `hole(Spelling, Number)`.

segments(Pattern, Segments) :-
    pattern_pieces(Pattern, Pieces),
    numbered(Pieces, 1, Items),
    split(Items, Segments).

numbered([], _, []).
numbered([text(Text)|Pieces], N, Items) :-
    atom_chars(Text, Chars),
    append(Chars, Rest, Items),
    numbered(Pieces, N, Rest).
numbered([hole(Hole)|Pieces], N, [hole(Hole, N)|Items]) :-
    Next is N + 1,
    numbered(Pieces, Next, Items).

split(Items, [Segment|Segments]) :-
    (   append(Segment, [/|Rest], Items)
    ->  split(Rest, Segments)
    ;   Segment-Segments = Items-[]
    ).

%!  filled_pattern(+Pattern, +Values:list, -Filled) is semidet.
%
%   Values has a name or a variable for each hole. Filled is `pattern(Narrower)`, which has those names
%   in their holes, or `none` if one does not fit. Fails if a name shares its segment with another
%   hole, which might take a part of it, or if it has a star, which might become a hole.

filled_pattern(Pattern, Values, Filled) :-
    segments(Pattern, Segments),
    append(Segments, Items),
    include(is_hole, Items, Holes),
    same_length(Holes, Values),
    \+ ( member(Segment, Segments),
         include(is_hole, Segment, Own),
         member(hole(Hole, N), Own),
         nth1(N, Values, Name),
         nonvar(Name),
         ( Own = [_, _|_] ; Hole == (**) ; sub_atom(Name, _, _, _, *) )
       ),
    (   member(hole(Hole, N), Holes),
        nth1(N, Values, Name),
        nonvar(Name),
        \+ pattern_match(Hole, Name, values(_))
    ->  Filled = none
    ;   maplist(segment_text(Values), Segments, Texts),
        atomic_list_concat(Texts, /, Narrower),
        Filled = pattern(Narrower)
    ).

is_hole(hole(_, _)).

segment_text(Values, Segment, Text) :-
    maplist(item_text(Values), Segment, Texts),
    atomic_list_concat(Texts, Text).

item_text(Values, Item, Text) :-
    (   Item = hole(Hole, N)
    ->  nth1(N, Values, Value),
        (   var(Value) -> Text = Hole ; literal(Value, Text) )
    ;   literal(Item, Text)
    ).

literal(Name, Text) :-
    atom_string(Name, String),
    atomic_list_concat(Pieces, '{', String),
    atomic_list_concat(Pieces, '{{', Text).
