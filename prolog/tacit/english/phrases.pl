:- module(tacit_phrases,
          [ listed/3,                   % +Conjunction, +Texts, -Text
            abridged/3,                 % +Conjunction, +Texts, -Text
            clauses_text/3,             % +Conjunction, +Texts, -Text
            name_text/2,                % +Name, -Text
            words_text/2,               % +Name, -Text
            is_collective/1,            % +Class
            membership_text/2,          % +Class, -Text
            capitalised/2,              % +Text, -Capitalised
            subjects_text/2,            % +Subjects, -Text
            counted/3,                  % +Count, +Noun, -Text
            local_time_text/2,          % +Seconds, -Text
            moment_phrase/2,            % +Seconds, -Text
            date_phrase/2,              % +Date, -Text
            window_phrase/2,            % +When, -Text
            week_phrase/2,              % +Week, -Text
            days_phrase/2,              % +Days, -Text
            brief_window/2,             % +Window, -Text
            is_person_noun/1,           % +Class
            is_label/1                  % +Class
          ]).
:- autoload(library(apply), [maplist/2, maplist/3]).
:- autoload(library(lists), [append/3, last/2, member/2, selectchk/3]).
:- use_module('../knowledge/hierarchy', [edge/2]).
:- use_module('../language/layout', [clock_text/2, goal_text/3]).
:- use_module('../language/regions', [fewest_windows/2, zone_lead/3]).
:- use_module('../language/requests', [date_span/3]).

/** <module> Names, lists, counts and times in English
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
    shortened(Texts, Fewer),
    listed(Conjunction, Fewer, Text).

%!  clauses_text(+Conjunction, +Texts:list(string), -Text:string) is det.
%
%   As abridged/3, but with semicolons if some of Texts have lists or commas of their own.

clauses_text(Conjunction, Texts, Text) :-
    (   Texts = [_, _|_],
        member(Clause, Texts),
        member(Mark, [", ", " and ", " or "]),
        sub_string(Clause, _, _, _, Mark)
    ->  shortened(Texts, Fewer),
        once(append(Others, [Last], Fewer)),
        atomic_list_concat(Others, '; ', Start),
        format(string(Text), "~w; ~w ~w", [Start, Conjunction, Last])
    ;   abridged(Conjunction, Texts, Text)
    ).

shortened(Texts, Fewer) :-
    (   length(Texts, 7)
    ->  Fewer = Texts
    ;   first_few(6, Texts, Fewer)
    ).

first_few(Most, Texts, Fewer) :-
    (   length(Shown, Most),
        append(Shown, [Next|Others], Texts)
    ->  length([Next|Others], Count),
        format(string(More), "~D more", [Count]),
        append(Shown, [More], Fewer)
    ;   Fewer = Texts
    ).

%!  name_text(+Name, -Text:string) is det.
%!  words_text(+Name, -Text:string) is det.
%
%   A name keeps its spelling. It is in double quotes if it might be taken for part of the sentence
%   around it. words_text/2 is for classes, places and attributes, and writes `close_friend` as two
%   words.

name_text(Name, Text) :-
    (   \+ atomic(Name)
    ->  goal_text([], Name, Text)
    ;   atom_string(Name, Spelling),
        (   stands_alone(Spelling)
        ->  Text = Spelling
        ;   format(string(Text), "~q", [Spelling])
        )
    ).

stands_alone(Spelling) :-
    split_string(Spelling, " ", "", Words),
    \+ ( member(Word, Words), ( Word == "" ; is_grammar(Word) ) ),
    split_string(Spelling, ",;\"()", "", [_]),
    string_codes(Spelling, Codes),
    \+ ( member(Code, Codes), ( Code < 32 ; Code > 126 ), \+ code_type(Code, graph) ),
    \+ sub_string(Spelling, _, 1, 0, ".").

is_grammar(Word) :-
    string_lower(Word, Lower),
    atomics_to_string([" ", Lower, " "], Spaced),
    sub_string(" and any anyone anything anywhere at but can cannot everyone except for if no nobody not of on \c
                or their they you your ", _, _, _, Spaced),
    !.

words_text(Name, Text) :-
    (   atom(Name),
        atomic_list_concat(Words, '_', Name),
        maplist(is_word, Words),
        atomic_list_concat(Words, ' ', Spaced)
    ->  name_text(Spaced, Text)
    ;   name_text(Name, Text)
    ).

is_word(Word) :-
    atom_chars(Word, Chars),
    (   Chars = [_, _|_], Type = lower
    ;   Chars = [_|_], Type = digit
    ),
    forall(member(Char, Chars), char_type(Char, Type)),
    !.

%!  is_collective(+Class) is semidet.
%
%   The name of Class stands for all its members, as `family` and `friends` do and `friend` does not.

is_collective(Class) :-
    atom(Class),
    downcase_atom(Class, Lower),
    (   memberchk(Lower, [children, family, people, personnel, staff])
    ->  true
    ;   atom_concat(Stem, s, Lower),
        sub_atom(Stem, _, 1, 0, Last),
        \+ memberchk(Last, [i, s, u])
    ).

%!  is_person_noun(+Class) is semidet.
%!  is_label(+Class) is semidet.
%
%   An owner may call a circle anything, such as `Work` or `book club`. Unless that is known to be a word
%   for one person, it is only a label, and is never inflected or given an article.

is_person_noun(Class) :-
    atom(Class),
    downcase_atom(Class, Lower),
    split_string(Lower, " _", "", Words),
    last(Words, Word),
    member(Noun, [ acquaintance, carer, child, client, colleague, contact, coworker, customer, doctor,
                   friend, guest, manager, mate, member, neighbor, neighbour, nurse, organisation, parent,
                   partner, person, relative, sibling, stranger, student, teacher
                 ]),
    string_concat(_, Noun, Word),
    !.

is_label(Class) :-
    edge(Class, contact),
    \+ is_person_noun(Class),
    !.

%!  membership_text(+Class, -Text:string) is det.
%
%   What a member is: "a friend", "an intern" or "in family".

membership_text(Class, Text) :-
    words_text(Class, Words),
    (   ( is_collective(Class) ; is_label(Class) )
    ->  Lead = "in "
    ;   sub_string(Words, 0, 1, _, Initial),
        sub_string("aeiouAEIOU", _, _, _, Initial)
    ->  Lead = "an "
    ;   Lead = "a "
    ),
    string_concat(Lead, Words, Text).

%!  capitalised(+Text, -Capitalised:string) is det.

capitalised(Text, Capitalised) :-
    (   sub_string(Text, 0, 1, _, First)
    ->  sub_string(Text, 1, _, 0, Rest),
        string_upper(First, Capital),
        string_concat(Capital, Rest, Capitalised)
    ;   Capitalised = ""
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
    maplist(name_text, Known, Names),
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
%!  moment_phrase(+Seconds:integer, -Text:atom) is det.
%
%   As in `Tue 2025-04-08 09:30`, and `on Tuesday 8 April 2025 at 9:30`, by the policy's clocks if
%   it has any.

local_time_text(Seconds, Text) :-
    clock_reading('%a %F %R', Seconds, Text).

moment_phrase(Seconds, Text) :-
    clock_reading('on %A %e %B %Y at %k:%M', Seconds, Padded),
    normalize_space(atom(Text), Padded).

clock_reading(Pattern, Seconds, Text) :-
    (   tacit_kb:time_zone(Zone)
    ->  zone_lead(Zone, Seconds, Minutes),
        Shifted is Seconds + 60 * Minutes,
        Format = Pattern
    ;   Shifted = Seconds,
        atom_concat(Pattern, ' UTC', Format)
    ),
    stamp_date_time(Shifted, Date, 'UTC'),
    format_time(atom(Text), Format, Date, posix).

%!  date_phrase(@Date, -Text:string) is semidet.
%
%   As in "4 January 2027", or "18:30 on 4 January 2027".

date_phrase(Date, Text) :-
    date_span(Date, Seconds, End),
    (   Seconds == End -> Pattern = '%k:%M on %e %B %Y' ; Pattern = '%e %B %Y' ),
    stamp_date_time(Seconds, Day, 'UTC'),
    format_time(string(Padded), Pattern, Day, posix),
    normalize_space(string(Text), Padded).

%!  window_phrase(+When, -Text:string) is semidet.
%!  week_phrase(+Week:nonneg, -Text:string) is semidet.
%
%   As in "on weekdays from 9:00 to 17:30". Each fails for the whole week.

window_phrase(weekly(Days, From, To), Text) :-
    days_phrase(Days, Which),
    maplist(clock_text, [From, To], [Start, End]),
    (   From == 0:0, memberchk(To, [0:0, 24:0])
    ->  Text = Which
    ;   To @=< From, To \== 0:0
    ->  format(string(Text), "~w from ~w to ~w the next day", [Which, Start, End])
    ;   format(string(Text), "~w from ~w to ~w", [Which, Start, End])
    ).

week_phrase(0, "at no time") :- !.
week_phrase(Week, Text) :-
    fewest_windows(Week, Windows),
    maplist(window_phrase, Windows, Phrases),
    listed(and, Phrases, Text).

%!  days_phrase(+Days:list, -Text:string) is det.

days_phrase(Days, Text) :-
    findall(Name, ( day_name(Day, Name), memberchk(Day, Days) ), Names),
    (   length(Names, 7)
    ->  Text = "every day"
    ;   Names = [_, _, _, _, 'Fridays']
    ->  Text = "on weekdays"
    ;   Names = ['Saturdays', 'Sundays']
    ->  Text = "at weekends"
    ;   listed(and, Names, List),
        string_concat("on ", List, Text)
    ).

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
