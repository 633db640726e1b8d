:- module(tacit_cuboids,
          [ inside/2,                   % +Context, ?Name
            inside_truth/3,             % +Context, ?Name, -Truth
            place_truth/3,              % +Where, +Position, -Truth
            policy_zone/2,              % +Cuboid, -Zone
            day/2,                      % ?Number, ?Day
            admit_unknown_cuboids/0,
            check_setting/1,            % +Fact
            check_inside/2,             % +Goal, +Names
            add_setting/2,              % +Fact, +Location
            cuboid_location/2,          % ?Name, ?Location
            clear_settings/0
          ]).
:- autoload(library(apply), [include/3]).
:- autoload(library(lists), [member/2]).
:- use_module('../language/diagnostics', [input_error/3, nearest_name/3, problem/3]).
:- use_module('../language/native', [week_time/4, zone_name/2]).

/** <module> Places and weekly times

A context is `context(at(Lat, Lon), Seconds)`, counting from 1970 in UTC. Either part may be
`'$unknown'(_)`.
*/

:- dynamic setting_location/2, unknown_admitted/0, tacit_kb:cuboid/3, tacit_kb:time_zone/1.

%!  inside(+Context, ?Name) is nondet.
%
%   Context lies in the cuboid Name.
%
%   @throws tacit_doubt if that depends on a part that the context leaves out.

inside(Context, Name) :-
    (   subsumes_term(context(_, _), Context)
    ->  inside_truth(Context, Name, Truth)
    ;   throw(error(type_error(context, Context), _))
    ),
    (   Truth == true
    ->  true
    ;   throw(tacit_doubt)
    ).

%!  inside_truth(+Context, ?Name, -Truth) is nondet.
%
%   Context lies in the cuboid if Truth is `true`, and might if it is `unknown`.

inside_truth(context(Position, Time), Name, Truth) :-
    tacit_kb:cuboid(Name, Where, When),
    place_truth(Where, Position, Here),
    time_truth(When, Name, Time, Now),
    (   Here == true
    ->  Truth = Now
    ;   Truth = unknown
    ).

%!  place_truth(+Where, +Position, -Truth) is semidet.
%
%   As inside_truth/3, for the place alone.

place_truth(anywhere, _, true).
place_truth(box(South, West, North, East), Position, Truth) :-
    (   Position = at(Lat, Lon)
    ->  South =< Lat, Lat =< North,
        once(( abs(Lat) =:= 90
             ; between_meridians(West, East, Lon)
             ; abs(Lon) =:= 180, between_meridians(West, East, -Lon)
             )),
        Truth = true
    ;   Truth = unknown
    ).

between_meridians(West, East, Lon) :-
    (   West =< East
    ->  West =< Lon, Lon =< East
    ;   ( West =< Lon ; Lon =< East )
    ).

time_truth(always, _, _, true).
time_truth(weekly(Days, FromHour:FromMinute, ToHour:ToMinute), Name, Time, Truth) :-
    (   number(Time)
    ->  policy_zone(Name, Zone),
        week_time(Zone, Time, Day, Minute),
        From is 60 * FromHour + FromMinute,
        To is 60 * ToHour + ToMinute,
        starting_day(From, To, Minute, Day, Start),
        day(Start, DayName),
        memberchk(DayName, Days),
        Truth = true
    ;   Truth = unknown
    ).

starting_day(From, To, Minute, Today, Start) :-
    (   Minute >= From
    ->  ( Minute < To -> true ; To =< From ),
        Start = Today
    ;   To =< From,
        Minute < To,
        Start is (Today + 6) mod 7
    ).

%!  day(?Number, ?Day) is nondet.

day(0, mon).
day(1, tue).
day(2, wed).
day(3, thu).
day(4, fri).
day(5, sat).
day(6, sun).

%!  policy_zone(+Cuboid, -Zone) is det.
%
%   The zone in which Cuboid's window is read. It is an error to have none.

policy_zone(Name, Zone) :-
    (   tacit_kb:time_zone(Zone)
    ->  true
    ;   setting_location(cuboid(Name), Location),
        input_error(Location, "~q has a weekly window, but the policy has no time zone; \c
                               add a fact such as time_zone('Europe/London').", [Name])
    ).

%!  check_setting(+Fact) is det.
%
%   Objects with problem/3 if the ground Fact is a malformed cuboid or time zone.

check_setting(cuboid(Name, Where, When)) :-
    !,
    require(atomic(Name), Name, "a cuboid's name must be a name"),
    check_place(Where),
    check_time(When).
check_setting(time_zone(Zone)) :-
    !,
    (   atom(Zone),
        zone_name(Zone, _)
    ->  true
    ;   problem(Zone, "unknown time zone ~q"-[Zone],
                "write a name such as 'America/New_York', or an offset such as '-05:00'")
    ).
check_setting(_).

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

require(Condition, Culprit, Message) :-
    (   call(Condition)
    ->  true
    ;   problem(Culprit, Message, "")
    ).

%!  check_inside(+Goal, +Names:list) is det.
%
%   An `inside/2` Goal names one of the cuboids, lest a misspelt deny rule never hold.

check_inside(inside(_, Name), Names) :-
    (   (   var(Name)
        ;   memberchk(Name, Names)
        ;   unknown_admitted
        )
    ->  true
    ;   atom(Name),
        include(atom, Names, Atoms),
        nearest_name(Name, Atoms, Nearest)
    ->  problem(Name, "unknown cuboid ~q"-[Name], "did you mean ~q?"-[Nearest])
    ;   problem(Name, "unknown cuboid ~q"-[Name], "define it with cuboid(Name, Where, When).")
    ).

%!  admit_unknown_cuboids is det.
%
%   Lets such goals load after all, for `tacit check` to report them with the other findings.

admit_unknown_cuboids :-
    assertz(unknown_admitted).

%!  add_setting(+Fact, +Location) is det.
%
%   Adds a cuboid or the time zone, unless it conflicts with one in force.

add_setting(cuboid(Name, Where, When), Location) :-
    (   setting_location(cuboid(Name), First)
    ->  problem(Name, "there are two cuboids named ~q"-[Name], "the first is at ~w"-[First])
    ;   assertz(tacit_kb:cuboid(Name, Where, When)),
        assertz(setting_location(cuboid(Name), Location))
    ).
add_setting(time_zone(Text), Location) :-
    zone_name(Text, Zone),
    (   tacit_kb:time_zone(Zone)
    ->  true
    ;   tacit_kb:time_zone(Other)
    ->  setting_location(time_zone, First),
        problem(Text, "conflicting time zones", "~w gives ~q"-[First, Other])
    ;   assertz(tacit_kb:time_zone(Zone)),
        assertz(setting_location(time_zone, Location))
    ).

%!  cuboid_location(?Name, ?Location) is nondet.

cuboid_location(Name, Location) :-
    setting_location(cuboid(Name), Location).

%!  clear_settings is det.

clear_settings :-
    retractall(setting_location(_, _)),
    retractall(tacit_kb:cuboid(_, _, _)),
    retractall(tacit_kb:time_zone(_)).
