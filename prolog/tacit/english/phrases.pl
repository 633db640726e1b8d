:- module(tacit_phrases,
          [ listed/3,                   % +Conjunction, +Texts, -Text
            abridged/3,                 % +Conjunction, +Texts, -Text
            subjects_text/2,            % +Subjects, -Text
            counted/3,                  % +Count, +Noun, -Text
            local_time_text/2,          % +Seconds, -Text
            window_phrase/2,            % +When, -Text
            request_question/2,         % +Request, -Text
            decision_text/2,            % +Decision, -Text
            brief_window/2              % +Window, -Text
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [append/3, member/2, selectchk/3]).
:- use_module('../language/layout', [clock_text/2, goal_text/3]).
:- use_module('../language/regions', [box_holds/2, zone_lead/3]).
:- use_module('../language/requests', [request_field/3, request_position/2, request_time/2]).

/** <module> Lists, counts, times and requests in English
*/

%!  listed(+Conjunction, +Texts:list, -Text:string) is det.
%
%   As in "a, b or c".

listed(Conjunction, Texts, Text) :-
    once(append(Others, [Last], Texts)),
    (   Others == []
    ->  text_to_string(Last, Text)
    ;   atomic_list_concat(Others, ', ', Start),
        format(string(Text), "~w ~w ~w", [Start, Conjunction, Last])
    ).

%!  abridged(+Conjunction, +Texts:list, -Text:string) is det.
%
%   As listed/3, but past the sixth of a long list it only counts.

abridged(Conjunction, Texts, Text) :-
    (   length(Texts, 7)
    ->  Fewer = Texts
    ;   first_few(6, Texts, Fewer)
    ),
    listed(Conjunction, Fewer, Text).

first_few(Most, Texts, Fewer) :-
    (   length(Shown, Most),
        append(Shown, [Next|Others], Texts)
    ->  length([Next|Others], Count),
        format(string(More), "~D more", [Count]),
        append(Shown, [More], Fewer)
    ;   Fewer = Texts
    ).

%!  subjects_text(+Subjects:list, -Text:string) is det.
%
%   Names the first twenty. Subjects are as changes_impact/4 gives them.

subjects_text(Subjects, Text) :-
    (   member(Mark-Phrase, ['$anyone'-"any stranger", '$nobody'-"a request with no subject"]),
        selectchk(Mark, Subjects, Known)
    ->  Last = [Phrase]
    ;   Known = Subjects,
        Last = []
    ),
    maplist(goal_text([]), Known, Names),
    first_few(20, Names, Shown),
    append(Shown, Last, All),
    listed(and, All, Text).

%!  counted(+Count:integer, +Noun, -Text:string) is det.

counted(Count, Noun, Text) :-
    (   Count =:= 1
    ->  format(string(Text), "1 ~w", [Noun])
    ;   format(string(Text), "~D ~ws", [Count, Noun])
    ).

%!  local_time_text(+Seconds:integer, -Text:atom) is det.
%
%   As in `Tue 2025-04-08 11:30`, by the policy's clocks if it has any.

local_time_text(Seconds, Text) :-
    (   tacit_kb:time_zone(Zone)
    ->  zone_lead(Zone, Seconds, Minutes),
        Shifted is Seconds + 60 * Minutes,
        Format = '%a %F %R'
    ;   Shifted = Seconds,
        Format = '%a %F %R UTC'
    ),
    stamp_date_time(Shifted, Date, 'UTC'),
    format_time(atom(Text), Format, Date, posix).

%!  window_phrase(+When, -Text:string) is semidet.
%
%   As in "on weekdays from 9:00 to 17:30". Fails for `always`.

window_phrase(weekly(Days, From, To), Text) :-
    findall(Name, ( day_name(Day, Name), memberchk(Day, Days) ), Names),
    days_phrase(Names, Which),
    (   From-To == (0:0)-(24:0)
    ->  Text = Which
    ;   maplist(clock_text, [From, To], [Start, End]),
        format(string(Text), "~w from ~w to ~w", [Which, Start, End])
    ).

days_phrase([_, _, _, _, _, _, _], "every day") :- !.
days_phrase([_, _, _, _, 'Fridays'], "on weekdays") :- !.
days_phrase(['Saturdays', 'Sundays'], "at weekends") :- !.
days_phrase(Names, Text) :-
    listed(and, Names, List),
    string_concat("on ", List, Text).

day_name(mon, 'Mondays').
day_name(tue, 'Tuesdays').
day_name(wed, 'Wednesdays').
day_name(thu, 'Thursdays').
day_name(fri, 'Fridays').
day_name(sat, 'Saturdays').
day_name(sun, 'Sundays').

%!  brief_window(+Window, -Text:string) is det.
%
%   As in "mon, tue 9:00-17:30".

brief_window(weekly(Days, From, To), Text) :-
    (   length(Days, 7)
    ->  When = daily
    ;   atomic_list_concat(Days, ', ', When)
    ),
    maplist(clock_text, [From, To], [Start, End]),
    format(string(Text), "~w ~w-~w", [When, Start, End]).

%!  request_question(+Request, -Text:string) is det.
%
%   As in "May zCars read charles's location for pickup?".

request_question(Request, Text) :-
    with_output_to(string(Text),
                   forall(wording(Request, Format, Arguments), format(Format, Arguments))).

wording(Request, "May ~w ~w ~w~w", [Subject, Verb, Owner, Object]) :-
    or_else(Request, subject, "~q", "someone", Subject),
    or_else(Request, action, "~q", "see", Verb),
    or_else(Request, target, "~q's ", "your ", Owner),
    or_else(Request, resource, "~q", "data", Object).
wording(Request, " for ~q", [Purpose]) :-
    request_field(Request, purpose, Purpose).
wording(Request, " on ~w", [Text]) :-
    request_time(Request, Time),
    local_time_text(Time, Text).
wording(Request, " at ~5f, ~5f", [Lat, Lon]) :-
    request_position(Request, at(Lat, Lon)).
wording(Request, " (~q)", [Name]) :-
    request_position(Request, Position),
    once(( tacit_kb:cuboid(Name, Box, always), box_holds(Box, Position) )).
wording(_, "?", []).

or_else(Request, Field, Format, Default, Text) :-
    (   request_field(Request, Field, Name)
    ->  format(string(Text), Format, [Name])
    ;   Text = Default
    ).

%!  decision_text(+Decision, -Text:atom) is det.

decision_text(decision(Effect, Request, Location), Text) :-
    findall(Word,
            (   ( Name = Effect ; request_field(Request, _, Name) ),
                goal_text([], Name, Word)
            ;   request_time(Request, Time),
                local_time_text(Time, Word)
            ;   request_position(Request, at(Lat, Lon)),
                format(string(Word), "at ~5f, ~5f", [Lat, Lon])
            ;   Location \== nowhere,
                format(string(Word), "(~w)", [Location])
            ),
            Words),
    atomic_list_concat(Words, ' ', Text).
