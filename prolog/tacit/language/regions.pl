:- module(tacit_regions,
          [ check_region/1,             % +Region
            box_holds/2,                % +Box, +Position
            box_edges/2,                % ?Box, ?Edges
            box_parts/2,                % +Box, -Parts
            common_place/3,             % +Where, +Other, -Common
            box_size/3,                 % +Box, -Wide, -Tall
            edge_shift/5,               % +Old, +New, -Side, -Metres, -Direction
            window_holds/2,             % +Window, +Minute
            week_minute/3,              % +Zone, +Seconds, -Minute
            zone_lead/3,                % +Zone, +Seconds, -Minutes
            window_week/2,              % +When, -Week
            week_spans/2,               % +Week, -Spans
            spans_week/2,               % +Spans, -Week
            daily_spans/2,              % +Week, -Spans
            week_hours/2,               % +Week, -Hours
            daily_windows/2,            % +Week, -Windows
            fewest_windows/2,           % +Week, -Whens
            same_box/2,                 % +Where, +Other
            region_part/1,              % ?Part
            with_part/4,                % +Part, +From, +Region0, -Region
            goes_the_long_way/1,        % +Where
            box_centre/2,               % +Box, -Position
            zone_date/3                 % +Zone, +Seconds, -Date
          ]).
:- autoload(library(apply), [foldl/4, maplist/3]).
:- autoload(library(lists), [append/3, member/2, nth1/3, nth1/4]).
:- autoload(library(pairs), [group_pairs_by_key/2, pairs_values/2]).
:- use_module(diagnostics, [problem/3]).
:- use_module(native, [week_time/4]).

/** <module> Boxes and weeks

A *region* is `Where-When`, which a cuboid gives a name to. Where is `anywhere` or a *box*, and When
is `always` or a *window*:

    box(52.33, 4.86, 52.35, 4.88)-weekly([mon, tue], 9:00, 17:00)

Minutes count from Monday 0:00. A *week* is a set of minutes, as an integer with a bit for each, so
that arithmetic gives unions and differences. A *span* is `From-To`, without its end.
*/

%!  check_region(+Region) is det.
%
%   Objects with problem/3 if the ground Region is malformed.

check_region(Where-When) :-
    check_place(Where),
    check_time(When).

check_place(anywhere) :- !.
check_place(Box) :-
    require(( Box = box(South, West, North, East), forall(arg(_, Box, Edge), number(Edge)) ),
            Box, "a place is anywhere or box(South, West, North, East), in degrees"),
    require(( abs(South) =< 90, abs(North) =< 90 ), Box, "latitudes run from -90 to 90"),
    require(( abs(West) =< 180, abs(East) =< 180 ), Box, "longitudes run from -180 to 180"),
    require(South =< North, Box, "this box's south is north of its north").

check_time(always) :- !.
check_time(Window) :-
    require(Window = weekly(Days, From, To), Window, "a time is always or weekly(Days, From, To)"),
    require(( is_list(Days), Days \== [] ), Days, "a window needs a list of days, as in [sat, sun]"),
    forall(member(Day, Days),
           require(day(_, Day), Day, "the days are mon, tue, wed, thu, fri, sat and sun")),
    require(clock_time(From), From, "a window starts at a time from 0:00 to 23:59"),
    require(( clock_time(To) ; To == 24:0 ), To, "a window ends at a time from 0:00 to 24:00").

clock_time(Hour:Minute) :-
    integer(Hour), between(0, 23, Hour),
    integer(Minute), between(0, 59, Minute).

:- meta_predicate require(0, +, +).

require(Condition, Culprit, Message) :-
    (   call(Condition)
    ->  true
    ;   problem(Culprit, Message, "")
    ).

%!  box_holds(+Box, +Position) is semidet.
%
%   Position, `at(Lat, Lon)`, is in Box or on its edge. A box whose west is east of its east crosses
%   the antimeridian.

box_holds(box(South, West, North, East), at(Lat, Lon)) :-
    South =< Lat, Lat =< North,
    once(( abs(Lat) =:= 90
         ; between_meridians(West, East, Lon)
         ; abs(Lon) =:= 180, between_meridians(West, East, -Lon)
         )).

between_meridians(West, East, Lon) :-
    (   West =< East
    ->  West =< Lon, Lon =< East
    ;   ( West =< Lon ; Lon =< East )
    ).

%!  goes_the_long_way(+Where) is semidet.
%
%   It is a box that crosses the antimeridian to join two meridians that are nearer the other way.

goes_the_long_way(box(_, West, _, East)) :-
    West > East,
    West - East < 180.

%!  box_centre(+Box, -Position) is det.

box_centre(box(South, West, North, East), at(Lat, Lon)) :-
    Lat is (South + North) / 2,
    Middle is (West + East) / 2 + 180 * max(0, sign(West - East)),
    (   Middle > 180 -> Lon is Middle - 360 ; Lon = Middle ).

%!  box_edges(?Box, ?Edges:list(number)) is semidet.

box_edges(box(South, West, North, East), [South, West, North, East]).

%!  same_box(+Where, +Other) is semidet.
%
%   Both are boxes, and their edges are equal as numbers.

same_box(Where, Other) :-
    maplist(box_edges, [Where, Other], [These, Those]),
    maplist(=:=, These, Those).

%!  box_parts(+Box, -Parts:list) is det.
%
%   Parts are Box cut at the antimeridian.

box_parts(box(South, West, North, East), Parts) :-
    (   West =< East
    ->  Parts = [box(South, West, North, East)]
    ;   Parts = [box(South, West, North, 180), box(South, -180, North, East)]
    ).

%!  common_place(+Where, +Other, -Common) is semidet.
%
%   Fails if the two share nothing, or more than one box.

common_place(anywhere, Where, Where) :- !.
common_place(Where, anywhere, Where) :- !.
common_place(Box, Other, Common) :-
    maplist(box_parts, [Box, Other], [These, Those]),
    findall(box(South, West, North, East),
            ( member(box(S0, W0, N0, E0), These),
              member(box(S1, W1, N1, E1), Those),
              South is max(S0, S1), North is min(N0, N1), South =< North,
              West is max(W0, W1), East is min(E0, E1), West =< East
            ),
            [Common]).

%!  box_size(+Box, -Wide:integer, -Tall:integer) is det.
%
%   In metres.

box_size(box(South, West, North, East), Wide, Tall) :-
    Turn is East - West + 360 * max(0, sign(West - East)),
    metres(Turn, (South + North) / 2, Wide),
    metres(North - South, 0, Tall).

% The length of so many degrees along the parallel at Latitude.
metres(Degrees, Latitude, Metres) :-
    Metres is round(abs(Degrees) * 111_195 * cos(Latitude * pi / 180)).

%!  edge_shift(+Old, +New, -Side, -Metres:integer, -Direction) is nondet.
%
%   The edge on that Side of the box New lies so many Metres in Direction from the same edge of Old.

edge_shift(Old, New, Side, Metres, Direction) :-
    arg(1, New, South),
    nth1(Position, [south, west, north, east], Side),
    arg(Position, Old, From),
    arg(Position, New, To),
    From =\= To,
    Degrees is To - From - 360 * floor((To - From + 180) / 360),
    (   memberchk(Side, [south, north])
    ->  metres(Degrees, 0, Metres),
        Less-More = south-north
    ;   metres(Degrees, South, Metres),
        Less-More = west-east
    ),
    (   Degrees < 0
    ->  Direction = Less
    ;   Direction = More
    ).

day(0, mon).
day(1, tue).
day(2, wed).
day(3, thu).
day(4, fri).
day(5, sat).
day(6, sun).

% A window that ends no later than it starts runs past midnight.
opening(weekly(_, FromHour:FromMinute, ToHour:ToMinute), From, Length) :-
    From is 60 * FromHour + FromMinute,
    Length is (60 * ToHour + ToMinute - From - 1) mod 1440 + 1.

%!  window_holds(+Window, +Minute:integer) is semidet.

window_holds(Window, Minute) :-
    opening(Window, From, Length),
    Since is (Minute - From) mod 10080,
    Since mod 1440 < Length,
    Number is Since // 1440,
    day(Number, Day),
    arg(1, Window, Days),
    memberchk(Day, Days).

%!  week_minute(+Zone, +Seconds, -Minute:integer) is det.
%!  zone_lead(+Zone, +Seconds, -Minutes:integer) is det.
%
%   At Seconds from 1970, the clocks of Zone show Minute, and are Minutes ahead of UTC.

week_minute(Zone, Seconds, Minute) :-
    week_time(Zone, Seconds, Day, OfDay),
    Minute is 1440 * Day + OfDay.

zone_lead(Zone, Seconds, Minutes) :-
    week_minute(Zone, Seconds, Local),
    week_minute('UTC', Seconds, Universal),
    Minutes is (Local - Universal + 5040) mod 10080 - 5040.

%!  zone_date(+Zone, +Seconds, -Date:atom) is det.

zone_date(Zone, Seconds, Date) :-
    zone_lead(Zone, Seconds, Minutes),
    Local is Seconds + 60 * Minutes,
    stamp_date_time(Local, Moment, 'UTC'),
    format_time(atom(Date), '%F', Moment).

%!  window_week(+When, -Week:nonneg) is det.

window_week(When, Week) :-
    Whole is (1 << 10080) - 1,
    (   When = weekly(Days, _, _)
    ->  opening(When, From, Length),
        findall(Start-End,
                ( member(Day, Days), day(Number, Day), Start is 1440 * Number + From,
                  End is Start + Length
                ),
                Spans),
        spans_week(Spans, Unwrapped),
        Week is (Unwrapped \/ Unwrapped >> 10080) /\ Whole
    ;   Week = Whole
    ).

%!  spans_week(+Spans:list(pair), -Week:nonneg) is det.
%!  week_spans(+Week:nonneg, -Spans:list(pair)) is det.
%!  daily_spans(+Week:nonneg, -Spans:list(pair)) is det.
%
%   Spans cover just the minutes of Week. daily_spans/2 also cuts them at each midnight.

spans_week(Spans, Week) :-
    foldl(with_span, Spans, 0, Week).

with_span(From-To, Week0, Week) :-
    Week is Week0 \/ ((1 << To) - (1 << From)).

week_spans(0, []) :- !.
week_spans(Week, [From-To|Spans]) :-
    From is lsb(Week),
    To is lsb(Week + (1 << From)),
    Later is (Week >> To) << To,
    week_spans(Later, Spans).

daily_spans(Week, Daily) :-
    week_spans(Week, Spans),
    findall(Piece, ( member(Span, Spans), daily_piece(Span, Piece) ), Daily).

daily_piece(From-To, Start-End) :-
    First is From // 1440,
    Last is (To - 1) // 1440,
    between(First, Last, Day),
    Start is max(From, 1440 * Day),
    End is min(To, 1440 * (Day + 1)).

%!  week_hours(+Week:nonneg, -Hours:number) is det.
%
%   Hours are rounded to two places.

week_hours(Week, Hours) :-
    Hours is round(popcount(Week) / 0.6) / 100.

%!  daily_windows(+Week:nonneg, -Windows:list) is det.
%!  fewest_windows(+Week:nonneg, -Whens:list) is det.
%
%   The windows cover just the minutes of Week, the earliest first. Those of daily_windows/2 end by
%   midnight. Those of fewest_windows/2 run past it if that makes them fewer, or are `[always]`.

daily_windows(Week, Windows) :-
    daily_spans(Week, Spans),
    spans_windows(Spans, Windows).

fewest_windows(Week, [always]) :-
    window_week(always, Week),
    !.
fewest_windows(Week, Windows) :-
    daily_windows(Week, Daily),
    overnight_spans(Week, Spans),
    spans_windows(Spans, Overnight),
    maplist(length, [Daily, Overnight], [Count, Fewer]),
    (   Fewer < Count
    ->  Windows = Overnight
    ;   Windows = Daily
    ).

% Sunday night runs on into Monday, and only a span of more than a day is cut.
overnight_spans(Week, Pieces) :-
    week_spans(Week, Spans),
    (   append([0-Monday|Middle], [Sunday-10080], Spans)
    ->  End is 10080 + Monday,
        append(Middle, [Sunday-End], Joined)
    ;   Joined = Spans
    ),
    findall(Piece,
            ( member(From-To, Joined),
              (   To - From =< 1440
              ->  Piece = From-To
              ;   daily_piece(From-To, Piece)
              )
            ),
            Pieces).

spans_windows(Spans, Windows) :-
    findall((From-To)-Number,
            ( member(Start-End, Spans),
              Number is Start // 1440 mod 7,
              From is Start mod 1440,
              To is (End - 1) mod 1440 + 1
            ),
            Pairs),
    sort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(dated_window, Groups, Dated),
    keysort(Dated, Ordered),
    pairs_values(Ordered, Windows).

dated_window((From-To)-Numbers, First-weekly(Days, FromHour:FromMinute, ToHour:ToMinute)) :-
    Numbers = [First|_],
    maplist(day, Numbers, Days),
    divmod(From, 60, FromHour, FromMinute),
    divmod(To, 60, ToHour, ToMinute).

%!  region_part(?Part) is nondet.
%!  with_part(+Part, +From, +Region0, -Region) is semidet.
%
%   Region is Region0 with that Part of the region From. Wholes come before their parts.

region_part(Part) :-
    member(Part, [where, when, edge(1), edge(2), edge(3), edge(4), window(1), window(2), window(3)]).

with_part(where, Where-_, _-When, Where-When).
with_part(when, _-When, Where-_, Where-When).
with_part(edge(Side), Old-_, Box0-When, Box-When) :-
    with_argument(Side, Old, Box0, Box),
    Box = box(South, _, North, _),
    South =< North.
with_part(window(Part), _-Old, Where-Window0, Where-Window) :-
    with_argument(Part, Old, Window0, Window).

with_argument(Position, From, Term, Changed) :-
    compound(From),
    arg(Position, From, Value),
    Term =.. [Name|Arguments],
    nth1(Position, Arguments, _, Others),
    nth1(Position, Replaced, Value, Others),
    Changed =.. [Name|Replaced].
