:- module(tacit_cuboids,
          [ inside/2,                   % +Context, ?Name
            inside_truth/3,             % +Context, ?Name, -Truth
            policy_zone/2,              % +Cuboid, -Zone
            admit_unknown_cuboids/0,
            check_inside/2,             % +Goal, +Names
            add_setting/2,              % +Fact, +Location
            cuboid_location/2,          % ?Name, ?Location
            clear_settings/0,
            clock_zone/1,               % -Zone
            local_minute/2,             % +Seconds, -Minute
            mixture_point/2,            % +Request, -Point
            generated_name/1,           % +Name
            named_place/2,              % ?Name, ?Box
            cuboids_week/2,             % +Names, -Week
            with_cuboids/2,             % +Clauses, :Goal
            free_cuboid_name/4,         % +Stem, +First, +Taken, -Name
            local_date/2                % +Seconds, -Date
          ]).
:- autoload(library(apply), [foldl/4, include/3]).
:- autoload(library(lists), [member/2, subtract/3]).
:- use_module('../language/diagnostics', [input_error/3, nearest_name/3, problem/3]).
:- use_module('../language/native', [zone_name/2]).
:- use_module('../language/regions',
              [box_holds/2, week_minute/3, window_holds/2, window_week/2, zone_date/3]).
:- use_module('../language/requests', [request_position/2, request_time/2]).

/** <module> The cuboids, the time zone and the owner in force

A *cuboid* is a named region. A context is as in `requests.pl`.
*/

:- dynamic setting_location/2, unknown_admitted/0, tacit_kb:(cuboid/3, time_zone/1, policy_owner/1).

%!  inside(+Context, ?Name) is nondet.
%
%   Context lies in the cuboid Name.
%
%   @throws tacit_doubt if that depends on a part that the context leaves out.

inside(Context, Name) :-
    (   subsumes_term(context(_, _, _), Context)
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

inside_truth(context(Position, Time, _), Name, Truth) :-
    tacit_kb:cuboid(Name, Where, When),
    place_truth(Where, Position, Here),
    time_truth(When, Name, Time, Now),
    (   Here == true
    ->  Truth = Now
    ;   Truth = unknown
    ).

place_truth(anywhere, _, true) :- !.
place_truth(Box, Position, Truth) :-
    (   Position = at(_, _)
    ->  box_holds(Box, Position),
        Truth = true
    ;   Truth = unknown
    ).

time_truth(always, _, _, true) :- !.
time_truth(Window, Name, Time, Truth) :-
    (   number(Time)
    ->  policy_zone(Name, Zone),
        week_minute(Zone, Time, Minute),
        window_holds(Window, Minute),
        Truth = true
    ;   Truth = unknown
    ).

%!  clock_zone(-Zone) is det.
%!  local_minute(+Seconds, -Minute:integer) is det.
%!  local_date(+Seconds, -Date:atom) is det.
%
%   The policy's zone, or else UTC; and the minute of the week, and the date, that its clocks show.

clock_zone(Zone) :-
    (   tacit_kb:time_zone(Named)
    ->  Zone = Named
    ;   Zone = 'UTC'
    ).

local_minute(Seconds, Minute) :-
    clock_zone(Zone),
    week_minute(Zone, Seconds, Minute).

local_date(Seconds, Date) :-
    clock_zone(Zone),
    zone_date(Zone, Seconds, Date).

%!  mixture_point(+Request, -Point:list) is semidet.
%
%   Point is `[Lat, Lon, Hours]`, counting from Monday 0:00.

mixture_point(Request, [Lat, Lon, Hours]) :-
    request_position(Request, at(Lat, Lon)),
    request_time(Request, Seconds),
    local_minute(Seconds, Minute),
    Hours is 24 * (Minute // 1440) + Minute mod 1440 / 60.0.

%!  free_cuboid_name(+Stem, +First:integer, +Taken:list, -Name:atom) is det.
%
%   Name is Stem with the least number, from First, that no cuboid has and that is not Taken.

free_cuboid_name(Stem, First, Taken, Name) :-
    between(First, inf, Number),
    atomic_list_concat([Stem, Number], '_', Name),
    \+ tacit_kb:cuboid(Name, _, _),
    \+ memberchk(Name, Taken),
    !.

%!  generated_name(+Name) is semidet.
%
%   Name is one that tacit gives to a cuboid, such as `place_2`, `place_3_weekdays` or `hours_1`.

generated_name(Name) :-
    atom(Name),
    atomic_list_concat([Stem, Digits|Days], '_', Name),
    memberchk(Stem, [place, hours]),
    atom_number(Digits, _),
    subtract(Days, [daily, weekdays, weekends, mon, tue, wed, thu, fri, sat, sun], []).

%!  named_place(?Name, ?Box) is nondet.
%
%   A cuboid with a box, no hours, and a name that someone chose.

named_place(Name, Box) :-
    tacit_kb:cuboid(Name, Box, always),
    Box \== anywhere,
    \+ generated_name(Name).

%!  cuboids_week(+Names:list, -Week:nonneg) is det.
%
%   Week has the minutes that all the cuboids in force with these Names have.

cuboids_week(Names, Week) :-
    window_week(always, Always),
    findall(When, ( member(Name, Names), tacit_kb:cuboid(Name, _, When) ), Whens),
    foldl(within_window, Whens, Always, Week).

within_window(When, Week0, Week) :-
    window_week(When, Window),
    Week is Week0 /\ Window.

%!  with_cuboids(+Clauses:list, :Goal) is semidet.
%
%   Calls Goal once, with the cuboids among Clauses in place of any that have their names.

:- meta_predicate with_cuboids(+, 0).

with_cuboids(Clauses, Goal) :-
    snapshot(( forall(member(cuboid(Name, Where, When), Clauses),
                      ( retractall(tacit_kb:cuboid(Name, _, _)),
                        assertz(tacit_kb:cuboid(Name, Where, When))
                      )),
               Goal
             )).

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
%   Adds a cuboid, the time zone or the owner, unless it conflicts with one in force.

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
add_setting(policy_owner(Name), Location) :-
    (   tacit_kb:policy_owner(Name)
    ->  true
    ;   tacit_kb:policy_owner(Other)
    ->  setting_location(policy_owner, First),
        problem(Name, "a policy has one owner", "~w gives ~q"-[First, Other])
    ;   assertz(tacit_kb:policy_owner(Name)),
        assertz(setting_location(policy_owner, Location))
    ).

%!  cuboid_location(?Name, ?Location) is nondet.

cuboid_location(Name, Location) :-
    setting_location(cuboid(Name), Location).

%!  clear_settings is det.

clear_settings :-
    retractall(setting_location(_, _)),
    retractall(tacit_kb:cuboid(_, _, _)),
    retractall(tacit_kb:time_zone(_)),
    retractall(tacit_kb:policy_owner(_)).
