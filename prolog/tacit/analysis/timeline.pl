:- module(tacit_timeline,
          [ timeline/3,                 % +Zones, +Midnights, -Timeline
            timeline_years/2,           % -First, -Last
            timeline_set/2,             % +Timeline, -Set
            window_set/4,               % +Timeline, +Zone, +Window, -Set
            week_set/4,                 % +Timeline, +Zone, +Week, -Set
            times_where/3,              % +Timeline, :Test, -Set
            set_days/4,                 % +Timeline, +Zone, +Set, -Ranges
            is_weekly/3,                % +Timeline, +Zone, +Set
            index_time/3,               % +Timeline, +Index, -Time
            zone_offset/3,              % +Zone, -Named, -Seconds
            set_week/4                  % +Timeline, +Zone, +Set, -Week
          ]).
:- autoload(library(apply), [exclude/3, foldl/4, foldl/5, maplist/3, maplist/4, partition/4]).
:- autoload(library(lists), [append/2, append/3, last/2, member/2, nextto/3]).
:- autoload(library(pairs), [group_pairs_by_key/2]).
:- use_module('../language/regions', [week_minute/3, window_week/2, zone_date/3, zone_lead/3]).

/** <module> Every time that windows and dates can tell apart

In one zone, the minutes of a week stand for all time. Two zones need a week, or as much as occurs,
for each distance between their clocks. Ranges of dates cut time into *eras*, and each era needs as
much again. A timeline is a list of `stretch(Bit, Start, Minutes, Era)` in which no clock changes. An
era is `From-To`, and either end may be `none`. A set of times is an integer with a bit for each
minute of each stretch, and bit 0 for a time that is left out.
*/

%!  timeline_years(-First, -Last) is det.
%
%   The years in which two zones are compared.

timeline_years(2000, 2037).

% Monday 6 January 2025. No clock changes in the fortnight that follows.
reference(1736121600).

%!  timeline(+Zones:ordset, +Midnights:list, -Timeline) is det.
%
%   Midnights are the `midnight(Zone, Seconds)` of `cuts.pl`.

timeline([], Midnights, Timeline) :-
    !,
    timeline(['UTC'], Midnights, Timeline).
timeline(Zones, Midnights, Timeline) :-
    findall(Time, ( member(Midnight, Midnights), midnight_time(Midnight, Time) ), Found),
    sort(Found, Times),
    append([[none], Times, [none]], Edges),
    findall(Span-(From-To),
            ( nextto(From, To, Edges), era_spans(Zones, From-To, Spans), member(Span, Spans) ),
            All),
    foldl(stretch, All, Timeline, 1, _).

% If the clocks change nearby, they may show it at either instant.
midnight_time(midnight(Zone, Seconds), Time) :-
    member(Away, [-86_400, 86_400]),
    Near is Seconds + Away,
    zone_lead(Zone, Near, Minutes),
    Time is Seconds - 60 * Minutes.

stretch(Start-Minutes-Era, stretch(Bit, Start, Minutes, Era), Bit, Next) :-
    Next is Bit + Minutes.

era_spans([Zone|Others], Era, Distinct) :-
    (   Era == none-none
    ->  reference(Reference),
        week_minute(Zone, Reference, Minute),
        Monday is Reference + 60 * (-Minute mod 10080),
        Near = [Monday-10080]
    ;   near_edge(Era, From, To),
        steady_spans([Zone|Others], From, To, Near)
    ),
    (   Others = [Other]
    ->  within_years(Era, First, Last),
        steady_spans([Zone, Other], First, Last, Far)
    ;   Other-Far = Zone-[]
    ),
    append(Near, Far, Spans),
    distinct_spans(Zone, Other, Spans, Distinct).

% Three weeks hold a whole one in which no clock changes.
near_edge(Start-End, From, To) :-
    (   Start == none -> From is End - 21 * 86_400 ; From = Start ),
    (   End == none -> To is From + 21 * 86_400 ; To is min(End, From + 21 * 86_400) ).

within_years(Start-End, From, To) :-
    timeline_years(FirstYear, LastYear),
    date_time_stamp(date(FirstYear, 1, 1, 0, 0, 0, 0, -, -), First),
    date_time_stamp(date(LastYear, 12, 32, 0, 0, 0, 0, -, -), Last),
    (   Start == none -> From is integer(First) ; From is max(Start, integer(First)) ),
    (   End == none -> To is integer(Last) ; To is min(End, integer(Last)) ).

% Those to come are first, since they make better witnesses.
steady_spans(Zones, From, To, Spans) :-
    maplist(day_number, [From, To], [First, Last]),
    findall(Time,
            ( (   member(Time, [From, To])
              ;   member(Zone, Zones), between(First, Last, Day), change(Zone, Day, Time)
              ),
              between(From, To, Time)
            ),
            Times),
    sort(Times, Changes),
    findall(Start-Minutes,
            ( nextto(Start, End, Changes), Minutes is min(10080, (End - Start) // 60) ),
            All),
    partition(past, All, Past, Coming),
    append(Coming, Past, Spans).

day_number(Stamp, Day) :-
    Day is Stamp div 86400.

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
    last(Timeline, stretch(Bit, _, Minutes, _)),
    Set is (1 << (Bit + Minutes)) - 1.

%!  index_time(+Timeline, +Index:positive_integer, -Time) is det.

index_time(Timeline, Index, Time) :-
    member(stretch(Bit, Start, Minutes, _), Timeline),
    Index < Bit + Minutes,
    !,
    Time is Start + 60 * (Index - Bit).

%!  window_set(+Timeline, +Zone, +Window, -Set) is det.
%!  week_set(+Timeline, +Zone, +Week, -Set) is det.

window_set(Timeline, Zone, Window, Set) :-
    window_week(Window, Week),
    week_set(Timeline, Zone, Week, Set).

week_set(Timeline, Zone, Week, Set) :-
    maplist(laid_out(Zone, Week), Timeline, Parts),
    joined(Parts, Set).

laid_out(Zone, Week, stretch(Bit, Start, Minutes, _), Bit-Own) :-
    week_minute(Zone, Start, First),
    Own is ((Week \/ (Week << 10080)) >> First) /\ ((1 << Minutes) - 1).

% With many eras a set is a very large integer, so it is put together, and taken apart, by halves. A
% part is `Bit-Own`: the times of one stretch, counted from its start.
joined(Parts, Set) :-
    (   Parts = [Bit-Own]
    ->  Set is Own << Bit
    ;   Parts == []
    ->  Set = 0
    ;   in_pairs(Parts, Fewer),
        joined(Fewer, Set)
    ).

in_pairs(Parts, Fewer) :-
    (   Parts = [Bit-Own, Next-Other|Later]
    ->  Both is Own \/ (Other << (Next - Bit)),
        Fewer = [Bit-Both|Rest],
        in_pairs(Later, Rest)
    ;   Fewer = Parts
    ).

% Pairs are `Stretch-Own`.
parted(Timeline, Set, Pairs) :-
    Given is Set >> 1,
    phrase(parts(Timeline, Given), Pairs).

parts([Stretch], Set) -->
    !,
    [Stretch-Set].
parts(Stretches, Set) -->
    { length(Stretches, Count),
      Half is Count // 2,
      length(Front, Half),
      append(Front, Back, Stretches),
      Front = [stretch(Bit, _, _, _)|_],
      Back = [stretch(Middle, _, _, _)|_],
      High is Set >> (Middle - Bit),
      Low is Set xor (High << (Middle - Bit))
    },
    parts(Front, Low),
    parts(Back, High).

%!  times_where(+Timeline, :Test, -Set) is det.
%
%   Set has the times that pass Test, which gives one answer throughout an era.

:- meta_predicate times_where(+, 1, -).

times_where(Timeline, Test, Set) :-
    findall(Bit-Own,
            ( member(stretch(Bit, Start, Minutes, _), Timeline), call(Test, Start), Own is (1 << Minutes) - 1 ),
            Parts),
    joined(Parts, Set).

%!  set_days(+Timeline, +Zone, +Set, -Ranges:list(pair)) is det.
%
%   Ranges are the first and last days, in Zone, of the eras in which Set has some time. Either may be
%   `none`. An era that merely lacks the weekdays of Set does not part one range from the next.

set_days(Timeline, Zone, Set, Ranges) :-
    findall(Mark, ( era_share(Timeline, Zone, Set, Era, Share), ( Share == none -> Mark = gap ; Mark = Era ) ),
            Marks),
    day_ranges(Marks, Zone, Ranges).

%!  is_weekly(+Timeline, +Zone, +Set) is semidet.
%
%   Set has the same hours in each era in which it has any.

is_weekly(Timeline, Zone, Set) :-
    \+ ( era_share(Timeline, Zone, Set, Era, some), Era \== none-none ).

% Set has `all`, `some` or `none` of the times of Era that show a minute of the week which Set has. An era
% with no such times is passed over.
era_share(Timeline, Zone, Set, Era, Share) :-
    parted(Timeline, Set, Pairs),
    foldl(gathered(Zone), Pairs, 0, Week),
    findall(Own-Its, ( member(Pair, Pairs), stretch_share(Zone, Week, Pair, Own, Its) ), Shares),
    group_pairs_by_key(Shares, Eras),
    member(Era-Found, Eras),
    (   sort(Found, [Only]) -> Share = Only ; Share = some ).

stretch_share(Zone, Week, Stretch-Own, Era, Share) :-
    laid_out(Zone, Week, Stretch, _-Weekly),
    Weekly =\= 0,
    arg(4, Stretch, Era),
    (   Own =:= 0 -> Share = none ; Own =:= Weekly -> Share = all ; Share = some ).

day_ranges([], _, []).
day_ranges([Mark|Marks], Zone, Ranges) :-
    (   Mark == gap
    ->  day_ranges(Marks, Zone, Ranges)
    ;   Mark = From-_, Marks = [_-To|Later]
    ->  day_ranges([From-To|Later], Zone, Ranges)
    ;   Mark = From-To,
        maplist(local_day(Zone), [From, To], [0, -60], [First, Last]),
        Ranges = [First-Last|Rest],
        day_ranges(Marks, Zone, Rest)
    ).

local_day(Zone, Edge, Shift, Day) :-
    (   Edge == none
    ->  Day = none
    ;   Time is Edge + Shift,
        zone_date(Zone, Time, Day)
    ).

%!  set_week(+Timeline, +Zone, +Set, -Week) is det.
%
%   Week has the minutes that the times in Set show in Zone.

set_week(Timeline, Zone, Set, Week) :-
    parted(Timeline, Set, Pairs),
    foldl(gathered(Zone), Pairs, 0, Week).

gathered(Zone, stretch(_, Start, _, _)-Own, Week0, Week) :-
    week_minute(Zone, Start, First),
    Unrolled is Own << First,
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
