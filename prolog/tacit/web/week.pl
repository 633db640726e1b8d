:- module(tacit_review_week,
          [ week_spans/2,               % +Week, -Spans
            spans_week/2,               % +Spans, -Week
            week_windows/2              % +Week, -Whens
          ]).
:- autoload(library(apply), [foldl/4, maplist/3]).
:- autoload(library(lists), [append/3, member/2, nth0/3]).
:- autoload(library(pairs), [group_pairs_by_key/2]).
:- use_module('../workspace/cells', [week_stretches/2]).

/** <module> The week grid

A week is an integer with a bit for each minute, as in `workspace/cells.pl`. The page has it as
spans `[From, To]`, and a policy as windows.
*/

days([mon, tue, wed, thu, fri, sat, sun]).

%!  week_spans(+Week:integer, -Spans:list) is det.
%!  spans_week(+Spans:list, -Week:nonneg) is det.

week_spans(Week, Spans) :-
    Minutes is Week /\ ((1 << 10080) - 1),
    week_stretches(Minutes, Stretches),
    findall([From, To], member(From-To, Stretches), Spans).

spans_week(Spans, Week) :-
    foldl(with_span, Spans, 0, Week).

with_span([From, To], Week0, Week) :-
    Week is Week0 \/ ((1 << To) - (1 << From)).

%!  week_windows(+Week:integer, -Whens:list) is det.
%
%   Whens cover just the minutes of Week. They run past midnight if that makes them fewer.

week_windows(Week, Whens) :-
    week_spans(Week, Spans),
    spans_windows(0, Spans, Daily),
    round_sunday(Spans, Joined),
    spans_windows(1440, Joined, Overnight),
    maplist(length, [Daily, Overnight], [Plain, Fewer]),
    (   Spans == [[0, 10080]]
    ->  Whens = [always]
    ;   Fewer < Plain
    ->  Whens = Overnight
    ;   Whens = Daily
    ).

round_sunday(Spans, Joined) :-
    (   append([[0, Monday]|Middle], [[Sunday, 10080]], Spans)
    ->  End is 10080 + Monday,
        append(Middle, [[Sunday, End]], Joined)
    ;   Joined = Spans
    ).

% A span longer than Longest is cut at each midnight.
spans_windows(Longest, Spans, Whens) :-
    findall((From-To)-Day,
            ( member(Span, Spans),
              piece(Longest, Span, Start, End),
              Day is Start // 1440 mod 7,
              From is Start mod 1440,
              To is (End - 1) mod 1440 + 1
            ),
            Pieces),
    sort(Pieces, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(window, Groups, Whens).

piece(Longest, [From, To], Start, End) :-
    (   To - From =< Longest
    ->  Start = From,
        End = To
    ;   First is From // 1440,
        Last is (To - 1) // 1440,
        between(First, Last, Day),
        Start is max(From, 1440 * Day),
        End is min(To, 1440 * (Day + 1))
    ).

window((From-To)-Numbers, weekly(Days, FromHour:FromMinute, ToHour:ToMinute)) :-
    days(Week),
    findall(Day, ( member(Number, Numbers), nth0(Number, Week, Day) ), Days),
    divmod(From, 60, FromHour, FromMinute),
    divmod(To, 60, ToHour, ToMinute).
