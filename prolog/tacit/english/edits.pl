:- module(tacit_wording,
          [ clause_sentence/2,          % +Clause, -Sentence
            changes_summary/2,          % +Changes, -Summary
            subjects_text/2,            % +Subjects, -Text
            request_question/2,         % +Request, -Text
            counted/3,                  % +Count, +Noun, -Text
            local_time_text/2,          % +Seconds, -Text
            caveat_sentence/2           % +Caveat, -Sentence
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [append/3, member/2, nth0/3, nth1/3, selectchk/3]).
:- use_module('../knowledge/changes', [change_clause/3]).
:- use_module('../language/layout', [clause_text/2, clock_text/2, goal_text/3]).
:- use_module('../language/regions', [box_holds/2, edge_shift/5, zone_lead/3]).
:- use_module('../language/requests', [request_field/3, request_position/2, request_time/2]).
:- use_module('../language/rules', [clause_kind/2, clause_parts/3]).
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
    ->  edge_shift(Old, New, Side, Metres, Direction),
        format(string(Text), "move its ~w edge ~D m ~w", [Side, Metres, Direction])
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
    (   member(Mark-Phrase, ['$anyone'-"any stranger", '$nobody'-"a request with no subject"]),
        selectchk(Mark, Subjects, Known)
    ->  Last = [Phrase]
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

%!  caveat_sentence(+Caveat:pair, -Sentence:string) is det.

caveat_sentence(Location-Cause, Sentence) :-
    (   Location = suggestion:_
    ->  Rule = "The new rule"
    ;   format(string(Rule), "The rule at ~w", [Location])
    ),
    format(string(Sentence), "Others may gain or lose too. ~w cannot be analysed, because of ~w.",
           [Rule, Cause]).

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
