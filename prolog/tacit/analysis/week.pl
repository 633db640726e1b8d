:- module(tacit_week,
          [ timeline/2,                 % +Zones, -Timeline
            timeline_years/2,           % -First, -Last
            timeline_set/2,             % +Timeline, -Set
            window_set/4,               % +Timeline, +Zone, +Window, -Set
            set_windows/4,              % +Timeline, +Zone, +Set, -Windows
            index_time/3,               % +Timeline, +Index, -Time
            window_spans/2,             % +Window, -Spans
            zone_offset/3               % +Zone, -Named, -Seconds
          ]).
:- autoload(library(apply), [exclude/3, foldl/4, foldl/5, maplist/3, partition/4]).
:- autoload(library(lists), [append/3, last/2, member/2, nextto/3]).
:- autoload(library(pairs), [group_pairs_by_key/2, pairs_values/2]).
:- use_module('../knowledge/cuboids', [day/2]).
:- use_module('../language/native', [week_time/4]).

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

week_minute(Zone, Time, WeekMinute) :-
    week_time(Zone, Time, Day, Minute),
    WeekMinute is 1440 * Day + Minute.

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

%!  index_time(+Timeline, +Index, -Time) is det.

index_time(Timeline, Index, Time) :-
    (   member(stretch(Bit, Start, Minutes), Timeline),
        Index >= Bit,
        Index < Bit + Minutes
    ->  Time is Start + 60 * (Index - Bit)
    ;   Time = '$unknown'(time)
    ).

%!  window_spans(+Window, -Spans:list(pair)) is det.
%
%   Window holds in these ranges of minutes from Monday 0:00, each without its end.

window_spans(weekly(Days, FromHour:FromMinute, ToHour:ToMinute), Spans) :-
    Length is (60 * (ToHour - FromHour) + ToMinute - FromMinute - 1) mod 1440 + 1,
    findall(From-To,
            ( member(Name, Days),
              day(Day, Name),
              Start is 1440 * Day + 60 * FromHour + FromMinute,
              (   From = Start, To is min(10080, Start + Length)
              ;   From = 0, To is Start + Length - 10080, To > 0
              )
            ),
            Found),
    sort(Found, Spans).

%!  window_set(+Timeline, +Zone, +Window, -Set) is det.

window_set(Timeline, Zone, Window, Set) :-
    window_spans(Window, Spans),
    foldl(with_span, Spans, 0, Week),
    foldl(laid_out(Zone, Week), Timeline, 0, Set).

with_span(From-To, Week0, Week) :-
    Week is Week0 \/ ((1 << To) - (1 << From)).

laid_out(Zone, Week, stretch(Bit, Start, Minutes), Set0, Set) :-
    week_minute(Zone, Start, First),
    Set is Set0 \/ ((((Week \/ (Week << 10080)) >> First) /\ ((1 << Minutes) - 1)) << Bit).

%!  set_windows(+Timeline, +Zone, +Set, -Windows:list) is det.
%
%   Windows hold at just those wall-clock times that some time in Set shows in Zone.

set_windows(Timeline, Zone, Set, Windows) :-
    foldl(gathered(Zone, Set), Timeline, 0, Week),
    findall(Hours-Name,
            ( day(Day, Name),
              Minutes is (Week >> (1440 * Day)) /\ ((1 << 1440) - 1),
              run(Minutes, Hours)
            ),
            Runs),
    keysort(Runs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(First-weekly(Days, From, To),
            ( member((From-To)-Days, Groups), Days = [Name|_], day(First, Name) ),
            Keyed),
    keysort(Keyed, Ordered),
    pairs_values(Ordered, Windows).

gathered(Zone, Set, stretch(Bit, Start, Minutes), Week0, Week) :-
    week_minute(Zone, Start, First),
    Unrolled is ((Set >> Bit) /\ ((1 << Minutes) - 1)) << First,
    Week is Week0 \/ (Unrolled >> 10080) \/ (Unrolled /\ ((1 << 10080) - 1)).

run(Minutes, Hours) :-
    Minutes =\= 0,
    From is lsb(Minutes),
    To is lsb(Minutes + (1 << From)),
    (   maplist(clock, [From, To], [Start, End]),
        Hours = Start-End
    ;   Later is (Minutes >> To) << To,
        run(Later, Hours)
    ).

clock(Minutes, Hour:Minute) :-
    divmod(Minutes, 60, Hour, Minute).

%!  zone_offset(+Zone, -Named, -Seconds) is det.
%
%   Zone's clocks are Seconds ahead of those of Named, a zone that the IANA database has.

zone_offset(Zone, Named, Seconds) :-
    (   sub_atom(Zone, 0, 1, _, Sign),
        memberchk(Sign, [+, -])
    ->  reference(Monday),
        week_minute(Zone, Monday, Minute),
        Named = 'UTC',
        Seconds is 60 * ((Minute + 5040) mod 10080 - 5040)
    ;   Named = Zone,
        Seconds = 0
    ).
