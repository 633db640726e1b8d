:- module(tacit_cells,
          [ region_cells/2,             % +Regions, -Cells
            cell_context/3,             % +Cell, +Minute, -Context
            daily_minutes/2             % +Week, -Minutes
          ]).
:- autoload(library(apply), [foldl/4, maplist/3]).
:- autoload(library(lists), [member/2, nextto/3, nth0/3]).
:- autoload(library(pairs), [group_pairs_by_key/2]).
:- use_module('../language/native', [week_time/4]).
:- use_module('../language/regions', [week_spans/2, window_week/2]).

/** <module> The places and times that some cuboids tell apart

A cell is `cell(Position, Week, Anywhere)`. Position lies in just the same cuboids at each minute of
Week, and Anywhere holds the minutes at which some position does. A set of minutes is an integer with
a bit for each, from Monday 0:00.
*/

%!  region_cells(+Regions:list(pair), -Cells:list) is det.
%
%   Cells has one cell for each set of the Regions, `Where-When`, that a context can lie in.

region_cells(Regions, Cells) :-
    findall(Bit-Region, ( nth0(Index, Regions, Region), Bit is 1 << Index ), Marked),
    places(Marked, Places),
    Always is (1 << 10080) - 1,
    foldl(split_times, Marked, [0-Always], Times),
    findall(Inside-cell(Position, Week),
            ( member(Here-Position, Places), member(Now-Week, Times), Inside is Here /\ Now ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(merged, Groups, Cells).

merged(_-Alike, cell(Position, Week, Anywhere)) :-
    findall(Size-Cell, ( member(Cell, Alike), arg(2, Cell, Minutes), Size is popcount(Minutes) ),
            Sized),
    sort(1, @>=, Sized, [_-cell(Position, Week)|_]),
    foldl(with_week, Alike, 0, Anywhere).

with_week(cell(_, Week), Before, After) :-
    After is Before \/ Week.

% Each place stands in the middle of the widest bands that lead to it.
places(Marked, Places) :-
    bands(Marked, latitude, 90, Rows),
    bands(Marked, longitude, 180, Columns),
    findall(Area-(Inside-at(Lat, Lon)),
            ( member(Across-band(Tall, Lat), Rows),
              member(Along-band(Wide, Lon), Columns),
              Inside is Across /\ Along,
              Area is Tall * Wide
            ),
            Sized),
    sort(1, @>=, Sized, Widest),
    findall(Place, member(_-Place, Widest), All),
    sort(1, @<, All, Places).

bands(Marked, Axis, Limit, Bands) :-
    Least is -Limit,
    findall(Edge, ( member(_-(Box-_), Marked), span(Axis, Box, Low, High), member(Edge, [Low, High]) ),
            Found),
    sort([Least, Limit|Found], Edges),
    findall(Inside-band(Width, Middle),
            ( (   nextto(Low, High, Edges)
              ;   member(Low, Found), High = Low
              ),
              Width is High - Low,
              Middle is (Low + High) / 2.0,
              foldl(spanning(Axis, Middle), Marked, 0, Inside)
            ),
            All),
    sort(2, @>=, All, Widest),
    sort(1, @<, Widest, Bands).

span(latitude, box(South, _, North, _), South, North).
span(longitude, box(_, West, _, East), West, East).

spanning(Axis, Degrees, Bit-(Where-_), Inside0, Inside) :-
    (   span(Axis, Where, Low, High),
        (   Low =< High
        ->  ( Degrees < Low ; Degrees > High )
        ;   Degrees < Low, Degrees > High
        )
    ->  Inside = Inside0
    ;   Inside is Inside0 \/ Bit
    ).

split_times(Bit-(_-When), Times, Split) :-
    window_week(When, Window),
    findall(Inside-Part,
            ( member(Before-Week, Times),
              (   Inside is Before \/ Bit, Part is Week /\ Window
              ;   Inside = Before, Part is Week /\ \Window
              ),
              Part =\= 0
            ),
            Split).

%!  cell_context(+Cell, +Minute:integer, -Context) is det.
%
%   Context is the cell's position at that Minute of a week in which no clocks change.

cell_context(cell(Position, _, _), Minute, context(Position, Time)) :-
    Noon = 1705579200,                  % On Thursday 18 January 2024, in UTC.
    (   tacit_kb:time_zone(Zone)
    ->  true
    ;   Zone = 'UTC'
    ),
    week_time(Zone, Noon, Day, OfDay),
    Time is Noon + 60 * (Minute - 1440 * Day - OfDay).

%!  daily_minutes(+Week, -Minutes:list(integer)) is det.
%
%   For each day that Week touches, the middle of its first stretch on that day.

daily_minutes(Week, Minutes) :-
    findall(Minute,
            ( between(0, 6, Day),
              Today is Week /\ (((1 << 1440) - 1) << (1440 * Day)),
              week_spans(Today, Stretches),
              Stretches = [From-To|_],
              Minute is (From + To) // 2
            ),
            Minutes).
