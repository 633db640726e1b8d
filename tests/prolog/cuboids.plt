:- use_module(library(plunit)).
:- use_module(library(tacit)).
:- use_module(support).

:- begin_tests(cuboids).

decided(Where, When, Request, Effect) :-
    format(string(Text), "time_zone('America/New_York'). cuboid(c, ~w, ~w).
                          policy(allow, _, _, _, _, _, C) :- inside(C, c).", [Where, When]),
    given(Text),
    decide(Request, Effect).

position("box(40, -80, 41, -79)", 40, -79, allow).
position("box(40, -80, 41, -79)", 41.000001, -79.5, deny).
position("box(-20, 170, -10, -170)", -15, -175, allow).
position("box(-20, 170, -10, -170)", -15, 0, deny).
position("box(-20, 170, -10, 180)", -15, -180, allow).

test(boxes, [forall(position(Box, Lat, Lon, Expected)), Effect == Expected]) :-
    decided(Box, always, [lat(Lat), lon(Lon)], Effect).

% 3 March 2025 is a Monday; New York's clocks go forward on the 9th.
moment("weekly([mon], 9:00, 17:30)", '2025-03-03T09:00-05:00', allow).
moment("weekly([mon], 9:00, 17:30)", '2025-03-03T17:30-05:00', deny).
moment("weekly([mon], 9:00, 17:30)", '2025-03-03T09:00+00:00', deny).
moment("weekly([mon], 9:00, 17:30)", '2025-03-10T13:00Z', allow).
moment("weekly([mon], 09:05, 24:00)", '2025-03-03T23:59:59', allow).
moment("weekly([sun], 22:00, 2:00)", '2025-03-03T01:59', allow).
moment("weekly([sun], 22:00, 2:00)", '2025-03-02T01:00', deny).
moment("weekly([sun], 8:00, 8:00)", '2025-03-03T07:59', allow).

test(windows, [forall(moment(Window, Time, Expected)), Effect == Expected]) :-
    decided(anywhere, Window, [time(Time)], Effect).

partial([], deny).
partial([lat(0.5), lon(0.5)], deny).
partial([lat(5), lon(5)], allow).
partial([time('2025-03-04T12:00Z')], allow).

test(a_partial_context_is_denied_unless_it_is_surely_outside,
     [ forall(( partial(Request, Expected),
                member(Rules, ["policy(allow, _, _, _, _, _, C) :- \\+ there(C).",
                               "policy(allow, _, _, _, _, _).
                                policy(deny, _, _, _, _, _, C) :- there(C)."])
              )),
       Effect == Expected
     ]) :-
    string_concat("time_zone('UTC'). cuboid(c, box(0, 0, 1, 1), weekly([mon], 0:00, 24:00)).
                   there(C) :- inside(C, c). ", Rules, Text),
    given(Text),
    decide(Request, Effect).

test(a_window_needs_a_zone, error(tacit_input('kb.pl':1, _))) :-
    given("cuboid(c, anywhere, weekly([mon], 9:00, 17:00)).
           policy(allow, _, _, _, _, _, C) :- inside(C, c)."),
    decide([time('2025-03-03T12:00Z')], _).

test(a_time_has_many_spellings,
     [ forall(member(Text, [ '2025-03-04 8:00:00.999+00', '2025-03-04 03:00:00 -05:00', '2025-03-03T24:00-08:00',
                             '2025-03-04T08:00:00,5Z', '2025-03-04t08:00z'
                           ])),
       Time == 1741075200
     ]) :-
    tacit_requests:parts_request([time(Text)], request(_, _, _, _, _, context(_, Time, _))).

:- end_tests(cuboids).
