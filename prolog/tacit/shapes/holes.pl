:- module(tacit_holes,
          [ holes_formula/5,            % +Field, +Pattern, +Values, +Scope, -Formula
            tied_names/5,               % +Cuts, +Lists, +Taken, +Most, -Tied
            loose_tie/3                 % +Cuts, +Overlaps, -Tie
          ]).
:- autoload(library(apply), [foldl/5, include/3, maplist/2, maplist/3, partition/4]).
:- autoload(library(lists), [append/2, append/3, member/2, nth1/3, nth1/4, same_length/2]).
:- autoload(library(solution_sequences), [distinct/2]).
:- use_module('../language/names', [nameable/1]).
:- use_module('../language/native', [pattern_match/3, pattern_pieces/2, text_name/2]).

/** <module> The holes of a pattern

    matches(Path, '/users/{name}/salary', [Subject])

A name in a hole makes a narrower pattern. A field in one makes a *tie*, which is a relation between two
fields.
*/

%!  holes_formula(+Field, +Pattern, +Values, +Scope:list(pair), -Formula) is semidet.
%
%   Formula means `matches(Field, Pattern, Values)`. Scope pairs each field with its variable.

holes_formula(Field, Pattern, Values, Scope, Formula) :-
    atom(Pattern),
    is_list(Values),
    partition(var, Values, Variables, Names),
    term_variables(Variables, Distinct),
    Distinct == Variables,
    maplist(nameable, Names),
    filled_pattern(Pattern, Values, Filled),
    findall(hole(Field, Narrower, N, Other),
            ( Filled = pattern(Narrower), nth1(N, Variables, Y), member(Other-Variable, Scope), Variable == Y ),
            Ties),
    \+ ( member(Other, [Field, context]), memberchk(hole(_, _, _, Other), Ties) ),
    (   Filled == none                  % No name matches the empty pattern, but some are in doubt.
    ->  Formula = shape(Field, pattern(''))
    ;   Ties == []
    ->  Formula = shape(Field, Filled)
    ;   Formula = and(Ties)
    ).

% What stands between the slashes: characters, and `hole(Spelling, Number)`.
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

% Values has a name or a variable for each hole. Filled is `pattern(Narrower)`, which has those names
% in their holes, or `none` if one does not fit. Fails if a name shares its segment with another
% hole, which might take a part of it, or if it has a star, which might become a hole.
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

%!  tied_names(+Cuts:ordset, +Lists:list(list), +Taken:trie, +Most:integer, -Tied:list) is semidet.
%
%   Lists are the representatives of each overlap. Where a hole is tied, each name is tried in it, and
%   what it holds is a name too. Fails if that would make more than Most.

tied_names(Cuts, Lists, Taken, Most, Tied) :-
    findall(Pattern-N-Values,
            ( distinct(Pattern-N, member(tie(_, Pattern, N), Cuts)),
              member([First|_], Lists),
              pattern_match(Pattern, First, values(Values))
            ),
            Samples),
    length(Samples, Holes),
    trie_property(Taken, value_count(Count)),
    Holes * Count =< Most,
    findall(Name,
            ( member(Pattern-N-_, Samples),
              member(List, Lists), member(Whole, List),
              pattern_match(Pattern, Whole, values(Values)),
              nth1(N, Values, Text),
              new_name(Taken, Text, Name)
            ),
            Held),
    findall(Filler, ( Samples \== [], trie_gen(Taken, Filler) ), Unordered),
    msort(Unordered, Fillers),
    findall(Name,
            ( member(Pattern-N-Values, Samples),
              pattern_pieces(Pattern, Pieces),
              member(Filler, Fillers),
              filled(Pieces, Values, N, Filler, Text),
              pattern_match(Pattern, Text, values(_)),
              new_name(Taken, Text, Name)
            ),
            Instances),
    append(Instances, Held, Tied).

new_name(Taken, Text, Name) :-
    text_name(Text, Name),
    trie_insert(Taken, Name).

filled(Pieces, Values, N, Filler, Text) :-
    nth1(N, Values, _, Others),
    nth1(N, Changed, Filler, Others),
    foldl(piece_text, Pieces, Texts, Changed, []),
    atomic_list_concat(Texts, Text).

piece_text(text(Text), Text) --> [].
piece_text(hole(_), Text) --> [Text].

%!  loose_tie(+Cuts:ordset, +Overlaps:list(ordset), -Tie) is nondet.
%
%   A pattern that overlaps that of Tie asks something else of its segment, or ties another hole.

loose_tie(Cuts, Overlaps, tie(F, Pattern, N)) :-
    member(tie(F, Pattern, N), Cuts),
    is_contested(Cuts, Overlaps, F, Pattern, N).

is_contested(Cuts, Overlaps, F, Pattern, N) :-
    segments(Pattern, Segments),
    once(( nth1(Place, Segments, Own), memberchk(hole(_, N), Own) )),
    member(Together, Overlaps),
    memberchk(Pattern, Together),
    member(Other, Together),
    segments(Other, Others),
    (   member(tie(F, Other, M), Cuts),
        Other-M \== Pattern-N,
        \+ ( nth1(Place, Others, Same), Same = [hole(_, M)], Own = [_] )
    ;   Other \== Pattern,
        memberchk(shape(F, pattern(Other)), Cuts),
        nth1(Place, Others, Segment),
        \+ memberchk(Segment, [[hole('{name}', _)], [hole(**, _)]]),
        \+ ( maplist(unnumbered, Segment, Plain), maplist(unnumbered, Own, Plain) )
    ),
    !.

unnumbered(Piece, Plain) :-
    (   Piece = hole(Hole, _) -> Plain = hole(Hole) ; Plain = Piece ).
