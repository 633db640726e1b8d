:- module(tacit_positions,
          [ position/2,                 % +Tests, -Position
            given_position/2,           % +Tests, -Position
            passes/2,                   % +Position, +Test
            box_link/3                  % +Mode, +Box, -Test
          ]).
:- autoload(library(apply), [foldl/4, include/3, maplist/2]).
:- autoload(library(lists), [member/2, nextto/3]).
:- use_module('../language/regions', [box_edges/2, box_holds/2]).

/** <module> Finding a position inside some boxes and outside others

A test is `holds(place(Mode, Box))` or `fails(place(Mode, Box))`. The boxes' edges cut the globe into
cells, lines and corners, on each of which every test is constant. One point of each is tried.
*/

%!  box_link(+Mode, +Box, -Test) is det.
%
%   Test holds in Box. Its edges are floats, so that equal boxes give identical tests.

box_link(Mode, Box, holds(place(Mode, Exact))) :-
    box_edges(Box, Edges),
    findall(Degrees, ( member(Edge, Edges), Degrees is Edge + 0.0 ), Floats),
    box_edges(Exact, Floats).

%!  position(+Tests:list, -Position) is semidet.
%
%   Position passes Tests. It is left out if there are none, or if nothing else will do.

position(Tests, Position) :-
    (   Tests \== [],
        given_position(Tests, Given)
    ->  Position = Given
    ;   Position = '$unknown'(position),
        maplist(passes(Position), Tests)
    ).

%!  given_position(+Tests:list, -Position) is semidet.

given_position(Tests, at(Lat, Lon)) :-
    foldl(narrowed, Tests, -90.0 - 90.0, South-North),
    South =< North,
    findall(Edge, ( member(Test, Tests), latitude(Test, Edge), Edge > South, Edge < North ), Lats),
    sample([South, North|Lats], Lat),
    include(reaches(Lat), Tests, Near),
    findall(Edge, ( member(Test, Near), longitude(Test, Edge) ), Lons),
    sample([-180.0, 180.0|Lons], Lon),
    maplist(passes(at(Lat, Lon)), Near),
    !.

narrowed(fails(_), Range, Range).
narrowed(holds(place(_, box(South, _, North, _))), Low0-High0, Low-High) :-
    Low is max(Low0, South),
    High is min(High0, North).

reaches(Lat, Test) :-
    arg(1, Test, place(_, box(South, _, North, _))),
    South =< Lat,
    Lat =< North.

latitude(Test, Edge) :-
    arg(1, Test, place(_, box(South, _, North, _))),
    member(Edge, [South, North]).

longitude(Test, Edge) :-
    arg(1, Test, place(_, box(_, West, _, East))),
    member(Edge, [West, East]).

sample(Found, Degrees) :-
    sort(Found, Edges),
    (   nextto(Low, High, Edges),
        once(round_middle(Low, High, Degrees))
    ;   member(Degrees, Edges)
    ).

round_middle(Low, High, Degrees) :-
    between(0, 12, Places),
    Degrees is round((Low + High) / 2 * 10 ** Places) / 10.0 ** Places,
    Low < Degrees,
    Degrees < High.
round_middle(Low, High, Degrees) :-
    Degrees is (Low + High) / 2.

%!  passes(+Position, +Test) is semidet.

passes(Position, Test) :-
    (   Test = holds(place(Mode, Box))
    ->  (   Position = at(_, _)
        ->  box_holds(Box, Position)
        ;   Mode == maybe
        )
    ;   Test = fails(Place),
        \+ passes(Position, holds(Place))
    ).
