:- module(tacit_timeline,
          [ timeline/2,                 % +Zones, -Timeline
            timeline_years/2,           % -First, -Last
            timeline_set/2,             % +Timeline, -Set
            window_set/4,               % +Timeline, +Zone, +Window, -Set
            index_time/3,               % +Timeline, +Index, -Time
            zone_offset/3,              % +Zone, -Named, -Seconds
            set_week/4                  % +Timeline, +Zone, +Set, -Week
          ]).
:- autoload(library(apply), [exclude/3, foldl/4, foldl/5, maplist/3, partition/4]).
:- autoload(library(lists), [append/3, last/2, member/2, nextto/3]).
:- use_module('../language/regions', [week_minute/3, window_week/2, zone_lead/3]).

/** <module> Every time that windows can tell apart

In one zone, the minutes of a week stand for all time. Two zones need a week, or as much as occurs,
for each distance between their clocks. A timeline is a list of `stretch(Bit, Start, Minutes)` in
which no clock changes. A set of times is an integer with a bit for each minute of each stretch,
and bit 0 for a time that is left out.
*/

%!  timeline_years(-First, -Last) is det.
%
%   The years in which two zones are compared.

timeline_years(2000, 2037).

% Monday 6 January 2025. No clock changes in the fortnight that follows.
reference(1736121600).

%!  timeline(+Zones:ordset, -Timeline) is det.

timeline([], Timeline) :-
    timeline(['UTC'], Timeline).
timeline([Zone|Others], Timeline) :-
    reference(Reference),
    week_minute(Zone, Reference, Minute),
    Monday is Reference + 60 * (-Minute mod 10080),
    (   Others = [Other]
    ->  steady_spans(Zone, Other, Spans),
        distinct_spans(Zone, Other, [Monday-10080|Spans], Distinct)
    ;   Distinct = [Monday-10080]
    ),
    foldl(stretch, Distinct, Timeline, 1, _).

stretch(Start-Minutes, stretch(Bit, Start, Minutes), Bit, Next) :-
    Next is Bit + Minutes.

% Those to come are first, since they make better witnesses.
steady_spans(Zone, Other, Spans) :-
    timeline_years(FirstYear, LastYear),
    date_time_stamp(date(FirstYear, 1, 1, 0, 0, 0, 0, -, -), From),
    date_time_stamp(date(LastYear, 12, 32, 0, 0, 0, 0, -, -), To),
    maplist(day_number, [From, To], [First, Last]),
    findall(Time, ( member(Day, [First, Last]), Time is 86400 * Day
                  ; member(Each, [Zone, Other]), between(First, Last, Day), change(Each, Day, Time)
                  ),
            Times),
    sort(Times, Changes),
    findall(Start-Minutes,
            ( nextto(Start, End, Changes), Minutes is min(10080, (End - Start) // 60) ),
            All),
    partition(past, All, Past, Coming),
    append(Coming, Past, Spans).

day_number(Stamp, Day) :-
    Day is integer(Stamp) // 86400.

past(Start-_) :-
    reference(Reference),
    Start < Reference.

change(Zone, Day, Time) :-
    Midnight is 86400 * Day,
    week_minute(Zone, Midnight, Start),
    \+ steady(Zone, Midnight, Start, 1440),
    once(( between(1, 1440, Minutes), \+ steady(Zone, Midnight, Start, Minutes) )),
    Time is Midnight + 60 * Minutes.

steady(Zone, From, Start, Minutes) :-
    Time is From + 60 * Minutes,
    week_minute(Zone, Time, Minute),
    Minute =:= (Start + Minutes) mod 10080.

distinct_spans(_, _, [], []).
distinct_spans(Zone, Other, [Span|Spans], [Span|Distinct]) :-
    exclude(repeats(Zone, Other, Span), Spans, Rest),
    distinct_spans(Zone, Other, Rest, Distinct).

repeats(Zone, Other, Start-Minutes, Later-Length) :-
    maplist(week_minute(Zone), [Start, Later], [Here, HereLater]),
    maplist(week_minute(Other), [Start, Later], [There, ThereLater]),
    (Here - There) mod 10080 =:= (HereLater - ThereLater) mod 10080,
    (   Minutes =:= 10080
    ->  true
    ;   Here =:= HereLater,
        Length =< Minutes
    ).

%!  timeline_set(+Timeline, -Set) is det.
%
%   Every time, and none.

timeline_set(Timeline, Set) :-
    last(Timeline, stretch(Bit, _, Minutes)),
    Set is (1 << (Bit + Minutes)) - 1.

%!  index_time(+Timeline, +Index:positive_integer, -Time) is det.

index_time(Timeline, Index, Time) :-
    member(stretch(Bit, Start, Minutes), Timeline),
    Index < Bit + Minutes,
    !,
    Time is Start + 60 * (Index - Bit).

%!  window_set(+Timeline, +Zone, +Window, -Set) is det.

window_set(Timeline, Zone, Window, Set) :-
    window_week(Window, Week),
    foldl(laid_out(Zone, Week), Timeline, 0, Set).

laid_out(Zone, Week, stretch(Bit, Start, Minutes), Set0, Set) :-
    week_minute(Zone, Start, First),
    Set is Set0 \/ ((((Week \/ (Week << 10080)) >> First) /\ ((1 << Minutes) - 1)) << Bit).

%!  set_week(+Timeline, +Zone, +Set, -Week) is det.
%
%   Week has the minutes that the times in Set show in Zone.

set_week(Timeline, Zone, Set, Week) :-
    foldl(gathered(Zone, Set), Timeline, 0, Week).

gathered(Zone, Set, stretch(Bit, Start, Minutes), Week0, Week) :-
    week_minute(Zone, Start, First),
    Unrolled is ((Set >> Bit) /\ ((1 << Minutes) - 1)) << First,
    Week is Week0 \/ (Unrolled >> 10080) \/ (Unrolled /\ ((1 << 10080) - 1)).

%!  zone_offset(+Zone, -Named, -Seconds) is det.
%
%   Zone's clocks are Seconds ahead of those of Named, a zone that the IANA database has.

zone_offset(Zone, Named, Seconds) :-
    (   sub_atom(Zone, 0, 1, _, Sign),
        memberchk(Sign, [+, -])
    ->  reference(Monday),
        zone_lead(Zone, Monday, Minutes),
        Named = 'UTC',
        Seconds is 60 * Minutes
    ;   Named = Zone,
        Seconds = 0
    ).
