:- module(tacit_question_text,
          [ print_questions/1,          % +Questions
            print_enough/0,
            print_places/1,             % +Places
            question_text/4             % +Request, +About, +Places, -Text
          ]).
:- autoload(library(apply), [exclude/3, maplist/2]).
:- autoload(library(lists), [member/2, nth0/3]).
:- use_module('../knowledge/cuboids', [local_minute/2, with_cuboids/2]).
:- use_module('../language/regions', [box_edges/2, box_holds/2]).
:- use_module('../language/requests', [request_field/3, request_position/2, request_time/2]).
:- use_module(phrases, [words_text/2]).
:- use_module(requests, [asker_text/3, matter_phrase/2, request_question/2]).
:- use_module(whereabouts, [bearing_phrase/2, position_phrase/2]).

/** <module> Questions for the owner, by circle, place and routine
*/

%!  question_text(+Request, +About, +Places:list, -Text:string) is det.
%
%   As in "May family see where you are at work on a Tuesday afternoon, at about 15:00?". About is
%   `circle(Class)` or `subject`. Places are cuboid facts for those that the policy does not name yet.

question_text(Request, About, Places, Text) :-
    findall(Phrase, ( where_phrase(Request, Places, Phrase) ; when_phrase(Request, Phrase) ), Phrases),
    (   Phrases == []
    ->  request_question(Request, Text)
    ;   asker_text(Request, About, Who),
        asking_phrase(Request, What),
        atomic_list_concat(Phrases, ' ', Context),
        format(string(Text), "May ~w ~w ~w?", [Who, What, Context])
    ).

asking_phrase(Request, Text) :-
    (   forall(request_field(Request, Field, Name), is_about_whereabouts(Field, Name))
    ->  Text = "see where you are"
    ;   matter_phrase(Request, Matter),
        (   request_position(Request, _)
        ->  string_concat(Matter, " while you are", Text)
        ;   Text = Matter
        )
    ).

is_about_whereabouts(subject, _).
is_about_whereabouts(action, see).
is_about_whereabouts(target, Name) :-
    tacit_kb:policy_owner(Name).
is_about_whereabouts(resource, location).

% A place that has only a number is also told by where it lies.
where_phrase(Request, Places, Text) :-
    request_position(Request, Position),
    exclude(is_numbered, Places, Landmarks),
    (   member(Spot, Places),
        is_numbered(Spot),
        Spot = cuboid(Name, Box, _),
        box_holds(Box, Position),
        with_cuboids(Landmarks, bearing_phrase(Position, Bearing))
    ->  words_text(Name, Words),
        format(string(Text), "at ~w (~w)", [Words, Bearing])
    ;   with_cuboids(Places, position_phrase(Position, Text))
    ->  true
    ;   Position = at(Lat, Lon),
        format(string(Text), "at ~5f, ~5f", [Lat, Lon])
    ).

is_numbered(cuboid(Name, _, _)) :-
    sub_atom(Name, 0, _, _, spot_).

when_phrase(Request, Text) :-
    request_time(Request, Seconds),
    local_minute(Seconds, Minute),
    Number is Minute // 1440,
    nth0(Number, ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'], Day),
    Hour is Minute mod 1440 // 60,
    Quarter is Minute mod 60 // 15 * 15,
    once(( member(Until-Format, [ 5-"in the small hours of a ~w", 12-"on a ~w morning",
                                  18-"on a ~w afternoon", 22-"on a ~w evening", 24-"on a ~w night"
                                ]),
           Hour < Until
         )),
    format(string(Part), Format, [Day]),
    format(string(Text), "~w, at about ~d:~|~`0t~d~2+", [Part, Hour, Quarter]).

%!  print_questions(+Questions:list(dict)) is det.
%!  print_enough is det.

print_questions([]) :-
    writeln("There is nothing to ask.").
print_questions([First|Others]) :-
    forall(( member(Question, [First|Others]), get_dict(text, Question, Text) ), writeln(Text)),
    (   get_dict(minor, First, true)
    ->  print_enough
    ;   true
    ).

print_enough :-
    writeln("More answers would change little; `suggest` offers the rules.").

%!  print_places(+Places:list(dict)) is det.

print_places([]) :-
    writeln("No places are known; `record` takes a location history.").
print_places([First|Others]) :-
    maplist(print_place, [First|Others]).

print_place(Place) :-
    place{name: Name, box: Box, hours: Hours, saved: Saved} :< Place,
    box_edges(Box, [South, West, North, East]),
    memberchk(Saved-Note, [true-"", false-"  (proposed)"]),
    format("~w ~t~16|~t~1f~5+ hours a week, from ~4f, ~4f to ~4f, ~4f~w~n",
           [Name, Hours, South, West, North, East, Note]).
