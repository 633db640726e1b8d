:- module(tacit_wording,
          [ clause_sentence/2,          % +Clause, -Sentence
            changes_summary/2,          % +Changes, -Summary
            subjects_text/2,            % +Subjects, -Text
            request_question/2,         % +Request, -Text
            counted/3,                  % +Count, +Noun, -Text
            local_time_text/2           % +Seconds, -Text
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [append/3, member/2, nth0/3, nth1/3, selectchk/3]).
:- use_module('../knowledge/changes', [change_clause/3, clause_kind/2]).
:- use_module('../knowledge/cuboids', [inside_truth/3]).
:- use_module('../language/layout', [clause_parts/3, clause_text/2, clock_text/2, goal_text/3]).
:- use_module('../language/native', [week_time/4]).
:- use_module(english, [cuboid_sentence/2, listed/3, rule_sentence/2]).

/** <module> Changes and requests in English
*/

%!  clause_sentence(+Clause, -Sentence:string) is det.

clause_sentence(Clause, Sentence) :-
    clause_kind(Clause, Kind),
    once(sentence(Kind, Clause, Sentence)).

sentence(rule, Rule, Sentence) :-
    rule_sentence(Rule, Sentence).
sentence(cuboid, Cuboid, Sentence) :-
    cuboid_sentence(Cuboid, Sentence).
sentence(zone, time_zone(Zone), Sentence) :-
    format(string(Sentence), "Times are by the clocks of ~w.", [Zone]).
sentence(background, is_a(Member, Class), Sentence) :-
    with_article(Class, Kind),
    format(string(Sentence), "~q is ~w.", [Member, Kind]).
sentence(background, Clause, Sentence) :-
    clause_text(Clause, Text),
    normalize_space(string(Sentence), Text).

with_article(Class, Text) :-
    (   sub_atom(Class, 0, 1, _, Initial),
        memberchk(Initial, [a, e, i, o, u])
    ->  format(string(Text), "an ~q", [Class])
    ;   format(string(Text), "a ~q", [Class])
    ).

%!  changes_summary(+Changes:list, -Summary:string) is det.
%
%   Summary is one line that says what the christened Changes do.

changes_summary(Changes, Summary) :-
    (   member(Change, Changes),
        \+ is_incidental(Change)
    ->  true
    ;   Changes = [Change|_]
    ),
    once(summary(Change, Format-Arguments)),
    format(string(Summary), Format, Arguments).

is_incidental(add(cuboid(_, _, _))).
is_incidental(add(time_zone(_))).
is_incidental(delete(cuboid(_, _, _))).

summary(add(is_a(Member, Class)), "Is ~q ~w?"-[Member, Kind]) :-
    with_article(Class, Kind).
summary(add(Fact), "Is it true that ~w?"-[Text]) :-
    clause_kind(Fact, background),
    clause_parts(Fact, Head, []),
    goal_text([], Head, Text).
summary(replace(cuboid(Name, Where0, When0), cuboid(Name, Where, When)), "Change ~q: ~w."-[Name, Text]) :-
    findall(Move, ( place_move(Where0, Where, Move) ; time_move(When0, When, Move) ), Moves),
    listed(and, Moves, Text).
summary(Change, "~w: ~w"-[Verb, Sentence]) :-
    (   change_clause(Change, after, Clause)
    ->  true
    ;   arg(1, Change, Clause)
    ),
    clause_kind(Clause, Kind),
    verb(Change, Kind, Verb),
    clause_sentence(Clause, Sentence).

verb(add(_), rule, "Add a rule").
verb(add(_), background, "Define").
verb(add(_), _, "Add").
verb(delete(_), rule, "Delete a rule").
verb(delete(_), _, "Delete").
verb(replace(_, _), rule, "Change a rule to").
verb(replace(_, _), _, "Change to").

place_move(Old, New, Text) :-
    Old \== New,
    (   compound(Old), compound(New)
    ->  nth1(Position, [south-north, west-east, north-south, east-west], Side-Opposite),
        arg(Position, Old, From),
        arg(Position, New, To),
        From =\= To,
        arg(1, New, Latitude),
        Degrees is (To - From + 540) - 360 * floor((To - From + 540) / 360) - 180,
        Metres is round(abs(Degrees) * 111_195 * cos(Latitude * pi / 180) ** ((Position + 1) mod 2)),
        (   sign(Degrees) =:= sign(Position - 2.5)
        ->  Way = Side
        ;   Way = Opposite
        ),
        format(string(Text), "move its ~w edge ~D m ~w", [Side, Metres, Way])
    ;   New == anywhere
    ->  Text = "let it be anywhere"
    ;   Text = "give it a box"
    ).

time_move(Old, New, Text) :-
    Old \== New,
    (   compound(Old), compound(New)
    ->  nth1(Position, ["hold on", "start at", "end at"], Verb),
        arg(Position, Old, From),
        arg(Position, New, To),
        From \== To,
        maplist(window_text, [From, To], [Was, Is]),
        format(string(Text), "~w ~w instead of ~w", [Verb, Is, Was])
    ;   New == always
    ->  Text = "let it be at any time"
    ;   Text = "give it hours"
    ).

window_text(Part, Text) :-
    (   is_list(Part)
    ->  atomic_list_concat(Part, ', ', Text)
    ;   clock_text(Part, Text)
    ).

%!  subjects_text(+Subjects:list, -Text:string) is det.
%
%   Names the first twenty.

subjects_text(Subjects, Text) :-
    (   selectchk('$anyone', Subjects, Known)
    ->  Last = ["any stranger"]
    ;   Known = Subjects,
        Last = []
    ),
    length(Shown, 20),
    (   append(Shown, [Next|Others], Known)
    ->  length([Next|Others], Count),
        format(string(More), "~D more", [Count]),
        Rest = [More|Last]
    ;   Rest = Last
    ),
    findall(Name, ( nth0(Index, Known, Subject), Index < 20, goal_text([], Subject, Name) ), Names),
    append(Names, Rest, All),
    listed(and, All, Text).

%!  request_question(+Request, -Text:string) is det.
%
%   As in "May zCars read charles's location for pickup?".

request_question(Request, Text) :-
    with_output_to(string(Text),
                   forall(wording(Request, Format, Arguments), format(Format, Arguments))).

wording(request(S, A, T, R, _, _), "May ~q ~w ~w~w", [S, Verb, Owner, Object]) :-
    or_else(A, "~q", "see", Verb),
    or_else(T, "~q's ", "your ", Owner),
    or_else(R, "~q", "data", Object).
wording(request(_, _, _, _, Purpose, _), " for ~q", [Purpose]) :-
    atomic(Purpose).
wording(request(_, _, _, _, _, context(_, Time)), " on ~w", [Text]) :-
    number(Time),
    local_time_text(Time, Text).
wording(request(_, _, _, _, _, context(at(Lat, Lon), _)), " at ~5f, ~5f", [Lat, Lon]).
wording(request(_, _, _, _, _, context(Position, _)), " (~q)", [Name]) :-
    Position = at(_, _),
    once(( tacit_kb:cuboid(Name, box(_, _, _, _), always),
           inside_truth(context(Position, '$unknown'(time)), Name, true)
         )).
wording(_, "?", []).

or_else(Name, Format, Default, Text) :-
    (   atomic(Name)
    ->  format(string(Text), Format, [Name])
    ;   Text = Default
    ).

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
    ->  maplist(week_minute(Seconds), [Zone, 'UTC'], [Local, Universal]),
        Shifted is Seconds + 60 * ((Local - Universal + 5040) mod 10080 - 5040),
        Format = '%a %F %R'
    ;   Shifted = Seconds,
        Format = '%a %F %R UTC'
    ),
    stamp_date_time(Shifted, Date, 'UTC'),
    format_time(atom(Text), Format, Date, posix).

week_minute(Seconds, Zone, Minute) :-
    week_time(Zone, Seconds, Day, OfDay),
    Minute is 1440 * Day + OfDay.
