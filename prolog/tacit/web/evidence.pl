:- module(tacit_review_evidence,
          [ hold_evidence/5,            % +Stamp, +Zone, +Decisions, +Sampled, +Fixes
            evidence_stamp/1,           % ?Stamp
            evidence_view/1,            % -View
            request_kind/2,             % ?Kind, ?Request
            names_seen/2,               % ?Position, -Names
            home_options/1,             % -Options
            timed/0
          ]).
:- autoload(library(apply), [foldl/5, maplist/3]).
:- autoload(library(lists), [clumped/2, member/2, sum_list/2]).
:- autoload(library(pairs), [group_pairs_by_key/2, pairs_keys/2, pairs_keys_values/3]).
:- use_module('../language/regions', [week_minute/3]).
:- use_module('../language/requests', [partial_request/4, request_fields/3]).

/** <module> The owner's decisions and fixes, as the page draws them
*/

%!  evidence_stamp(?Stamp:string) is semidet.
%
%   Names the evidence that is held.

%!  evidence_view(-View:dict) is semidet.
%
%   The decisions that have a place or a time, and the fixes, by column.

%!  request_kind(?Kind:nonneg, ?Request) is nondet.
%
%   Requests of one Kind differ only in their place and time, which Request leaves out. A kind keeps
%   its number while the program runs.

%!  names_seen(?Position:between(1, 5), -Names:list) is nondet.
%
%   The names that decisions give in that field of a request, the commonest first.

%!  home_options(-Options:list) is det.
%
%   Options has `home(at(Lat, Lon))`, if it is known where the owner sleeps.

%!  timed is semidet.
%
%   Some of the evidence has a time.

:- dynamic evidence_stamp/1, evidence_view/1, kind/3, names_seen/2, home/1, timed/0.

home_options(Options) :-
    findall(home(Position), home(Position), Options).

request_kind(Kind, Request) :-
    kind(_, Fields, Kind),
    partial_request(Fields, _, _, Request).

%!  hold_evidence(+Stamp:string, +Zone:atom, +Decisions:list, +Sampled:boolean, +Fixes:list) is det.
%
%   Takes in `decision(Effect, Request, Location)` and `fix(Seconds, Lat, Lon)` terms, in place of
%   those before.

hold_evidence(Stamp, Zone, Decisions, Sampled, Fixes) :-
    forall(member(Old, [evidence_stamp(_), evidence_view(_), names_seen(_, _), home(_), timed]),
           retractall(Old)),
    forall(between(1, 5, Position), hold_names(Decisions, Position)),
    decision_columns(Decisions, Zone, Kinds, Allowed, Lats, Lons, Minutes),
    fix_columns(Fixes, Zone, FixLats, FixLons, FixMinutes),
    (   ( member(Minute, Minutes) ; member(Minute, FixMinutes) ),
        integer(Minute)
    ->  assertz(timed)
    ;   true
    ),
    trail(Fixes, Joined),
    nights(Lats, Lons, Minutes, Nights, FixNights),
    nights(FixLats, FixLons, FixMinutes, FixNights, []),
    (   sleeping_place(Nights, Lat, Lon)
    ->  assertz(home(at(Lat, Lon))),
        Home = [Lat, Lon]
    ;   Home = null
    ),
    assertz(evidence_view(_{ stamp: Stamp, kind: column(Kinds), allowed: column(Allowed),
                             lat: column(Lats), lon: column(Lons), minute: column(Minutes),
                             fixes: _{lat: column(FixLats), lon: column(FixLons), joined: column(Joined)},
                             home: Home, sampled: Sampled
                           })),
    assertz(evidence_stamp(Stamp)).

hold_names(Decisions, Position) :-
    field_names(Decisions, Position, All),
    msort(All, Sorted),
    clumped(Sorted, Counts),
    sort(2, @>=, Counts, Ranked),
    pairs_keys(Ranked, Names),
    assertz(names_seen(Position, Names)).

field_names([], _, []).
field_names([decision(_, Request, _)|Decisions], Position, Names) :-
    arg(Position, Request, Name),
    (   atomic(Name)
    ->  Names = [Name|Rest]
    ;   Names = Rest
    ),
    field_names(Decisions, Position, Rest).

decision_columns([], _, [], [], [], [], []).
decision_columns([decision(Effect, Request, _)|Decisions], Zone,
                 [Kind|Kinds], [Bit|Bits], [Lat|Lats], [Lon|Lons], [Minute|Minutes]) :-
    request_fields(Request, Fields, Context),
    context_cells(Context, Zone, Lat, Lon, Minute),
    Lat-Minute \== null-null,
    !,
    fields_kind(Fields, Kind),
    effect_bit(Effect, Bit),
    decision_columns(Decisions, Zone, Kinds, Bits, Lats, Lons, Minutes).
decision_columns([_|Decisions], Zone, Kinds, Bits, Lats, Lons, Minutes) :-
    decision_columns(Decisions, Zone, Kinds, Bits, Lats, Lons, Minutes).

fix_columns([], _, [], [], []).
fix_columns([fix(Time, North, East)|Fixes], Zone, [Lat|Lats], [Lon|Lons], [Minute|Minutes]) :-
    context_cells(context(at(North, East), Time, []), Zone, Lat, Lon, Minute),
    fix_columns(Fixes, Zone, Lats, Lons, Minutes).

% A fix is joined to the one before it, unless hours passed between them.
trail(Fixes, Joined) :-
    foldl(joined, Fixes, Joined, none, _).

joined(fix(Time, _, _), Bit, Last, Time) :-
    (   number(Last), Time - Last =< 3 * 3600
    ->  Bit = 1
    ;   Bit = 0
    ).

effect_bit(allow, 1).
effect_bit(deny, 0).

fields_kind(Fields, Kind) :-
    term_hash(Fields, Hash),
    (   kind(Hash, Fields, Known)
    ->  Kind = Known
    ;   flag(tacit_request_kinds, Kind, Kind + 1),
        assertz(kind(Hash, Fields, Kind))
    ).

context_cells(context(Position, Time, _), Zone, Lat, Lon, Minute) :-
    (   Position = at(North, East)
    ->  Lat is round(North * 1.0e6),
        Lon is round(East * 1.0e6)
    ;   Lat-Lon = null-null
    ),
    (   number(Time)
    ->  week_minute(Zone, Time, Minute)
    ;   Minute = null
    ).

% The positions from midnight to six, each under its square of a thousandth of a degree.
nights([], [], [], Nights, Nights).
nights([Lat|Lats], [Lon|Lons], [Minute|Minutes], Nights, Tail) :-
    (   integer(Lat), integer(Minute),
        Minute mod 1440 < 360
    ->  Square is (Lat div 1000) * 1_000_000 + Lon div 1000,
        Nights = [Square-(Lat-Lon)|Rest]
    ;   Nights = Rest
    ),
    nights(Lats, Lons, Minutes, Rest, Tail).

% The mean of the busiest square, if the owner was seen there at least three times.
sleeping_place(Nights, Lat, Lon) :-
    keysort(Nights, Sorted),
    group_pairs_by_key(Sorted, Squares),
    findall(Count-Square, ( member(Square-Points, Squares), length(Points, Count) ), Sizes),
    sort(0, @>=, Sizes, [Most-Busiest|_]),
    Most >= 3,
    memberchk(Busiest-Positions, Squares),
    pairs_keys_values(Positions, Lats, Lons),
    maplist(sum_list, [Lats, Lons], [North, East]),
    Lat is round(North / Most) / 1.0e6,
    Lon is round(East / Most) / 1.0e6.
