:- module(tacit_request_text,
          [ request_question/2,         % +Request, -Text
            request_question/3,         % +Request, +Elsewhere, -Text
            matter_phrase/2,            % +Request, -Text
            decision_text/2,            % +Decision, -Text
            decision_question/3,        % +Decision, +Elsewhere, -Text
            asker_text/3                % +Request, +About, -Text
          ]).
:- autoload(library(lists), [member/2]).
:- use_module('../language/requests',
              [request_attributes/2, request_field/3, request_position/2, request_time/2]).
:- use_module(cluster, [cluster_text/3, is_cluster_right/1]).
:- use_module(nouns, [circle_text/2]).
:- use_module(phrases, [abridged/3, moment_phrase/2, name_text/2, words_text/2]).
:- use_module(whereabouts, [position_phrase/2]).

/** <module> Single requests in English
*/

%!  request_question(+Request, -Text:string) is det.
%!  request_question(+Request, +Elsewhere, -Text:string) is det.
%
%   As in "May ana see your location at work, on Tuesday 8 April 2025 at 9:30?". If no place has a
%   name, a position is given as Elsewhere: some text, or `coordinates`.

request_question(Request, Text) :-
    request_question(Request, coordinates, Text).

request_question(Request, Elsewhere, Text) :-
    question(Request, subject, Elsewhere, Text).

%!  decision_question(+Decision, +Elsewhere, -Text:string) is det.
%!  asker_text(+Request, +About, -Text:string) is det.
%
%   If a decision or a question is about `circle(Class)`, that is named in place of its subject.

decision_question(decision(_, Request, Source), Elsewhere, Text) :-
    question(Request, Source, Elsewhere, Text).

asker_text(Request, About, Text) :-
    (   About = circle(Class) -> circle_text(Class, Text) ; field_text(Request, subject, "someone", Text) ).

question(Request, About, Elsewhere, Text) :-
    asker_text(Request, About, Subject),
    matter_phrase(Request, Matter),
    findall(Phrase, context_phrase(Request, Elsewhere, Phrase), Phrases),
    atomic_list_concat(Phrases, ', ', Context),
    (   Context == ''
    ->  format(string(Text), "May ~w ~w?", [Subject, Matter])
    ;   format(string(Text), "May ~w ~w ~w?", [Subject, Matter, Context])
    ).

context_phrase(Request, Elsewhere, Text) :-
    request_position(Request, Position),
    (   position_phrase(Position, Text)
    ->  true
    ;   Elsewhere-Position = coordinates-at(Lat, Lon)
    ->  format(string(Text), "at ~5f, ~5f", [Lat, Lon])
    ;   Text = Elsewhere
    ).
context_phrase(Request, _, Text) :-
    request_time(Request, Time),
    moment_phrase(Time, Text).
context_phrase(Request, _, Text) :-
    request_attributes(Request, Attributes),
    findall(Phrase,
            ( member(Name-Value, Attributes),
              \+ ( Name == name, cluster_right(Request, _) ),
              words_text(Name, Noun),
              name_text(Value, Spelling),
              format(string(Phrase), "~w ~w", [Noun, Spelling])
            ),
            [First|Others]),
    abridged(and, [First|Others], List),
    string_concat("with ", List, Text).

%!  matter_phrase(+Request, -Text:string) is det.
%
%   What is asked, as in "read charles's location for pickup".

matter_phrase(Request, Text) :-
    cluster_right(Request, Right),
    !,
    cluster_text(and, [Right], Text).
matter_phrase(Request, Text) :-
    field_text(Request, action, "see", Verb),
    object_phrase(Request, Object),
    (   field_text(Request, purpose, none, Purpose), Purpose \== none
    ->  format(string(Text), "~w ~w for ~w", [Verb, Object, Purpose])
    ;   format(string(Text), "~w ~w", [Verb, Object])
    ).

cluster_right(Request, Right) :-
    request_field(Request, action, _),
    request_field(Request, resource, _),
    request_attributes(Request, Attributes),
    findall(Range,
            ( member(Part, [subject, action, target, resource, purpose, name]),
              (   ( Part == name -> memberchk(name-Value, Attributes) ; request_field(Request, Part, Value) )
              ->  Range = names([Value])
              ;   Range = any
              )
            ),
            Right),
    is_cluster_right(Right).

object_phrase(Request, Text) :-
    (   request_field(Request, target, Target)
    ->  (   request_field(Request, resource, Resource) -> words_text(Resource, Thing) ; Thing = "data" ),
        (   tacit_kb:policy_owner(Target)
        ->  string_concat("your ", Thing, Text)
        ;   name_text(Target, Owner),
            format(string(Text), "~w's ~w", [Owner, Thing])
        )
    ;   field_text(Request, resource, "your data", Text)
    ).

field_text(Request, Field, Default, Text) :-
    (   request_field(Request, Field, Name)
    ->  name_text(Name, Text)
    ;   Text = Default
    ).

%!  decision_text(+Decision, -Text:string) is det.
%
%   The question, its answer, and where that was recorded.

decision_text(decision(Effect, Request, Location), Text) :-
    decision_question(decision(Effect, Request, Location), coordinates, Question),
    memberchk(Effect-Answer, [allow-"Yes", deny-"No"]),
    (   memberchk(Location, [nowhere, circle(_)])
    ->  format(string(Text), "~w ~w.", [Question, Answer])
    ;   format(string(Text), "~w ~w (~w).", [Question, Answer, Location])
    ).
