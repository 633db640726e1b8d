:- module(tacit_requests,
          [ parts_request/2,            % +Parts, -Request
            request_parts/2,            % +Request, -Parts
            request_text/2              % +Request, -Text
          ]).
:- autoload(library(apply), [maplist/2, maplist/3]).
:- autoload(library(error), [domain_error/2, must_be/2]).
:- autoload(library(lists), [member/2]).
:- use_module(diagnostics, [input_error/3]).
:- use_module(native, [texts_request/2]).

/** <module> Requests as people write them

Either a list, as in `[subject(zCars), action(read), time('2025-03-04T08:00Z')]`, or
`request(Subject, Action, Target, Resource, Purpose)`. Their values are read as a table's are.
*/

%!  parts_request(+Parts, -Request) is det.
%
%   Request is Parts in the form that `decide.pl` describes.

parts_request(Parts, Request) :-
    must_be(ground, Parts),
    (   Parts = request(S, A, T, R, P)
    ->  parts_request([subject(S), action(A), target(T), resource(R), purpose(P)], Request)
    ;   must_be(list, Parts),
        maplist(check_part, Parts),
        findall(Text, ( part(Name), part_text(Parts, Name, Text) ), Texts),
        Row =.. [row|Texts],
        texts_request(Row, Request)
    ).

part(Name) :-
    member(Name, [subject, action, target, resource, purpose, time, lat, lon]).

check_part(Part) :-
    (   Part =.. [Name, Value],
        part(Name)
    ->  must_be(atomic, Value)
    ;   domain_error(request_part, Part)
    ).

part_text(Parts, Name, Text) :-
    Part =.. [Name, Value],
    findall(Value, member(Part, Parts), Values),
    (   Values = []
    ->  Text = ''
    ;   Values = [Text]
    ->  true
    ;   input_error(nowhere, "the request gives its ~w more than once", [Name])
    ).

%!  request_parts(+Request, -Parts:list) is det.

request_parts(Request, Parts) :-
    findall(Part, request_part(Request, Part), Parts).

request_part(request(S, A, T, R, P, _), Part) :-
    member(Part, [subject(S), action(A), target(T), resource(R), purpose(P)]),
    \+ arg(1, Part, '$unknown'(_)).
request_part(request(_, _, _, _, _, context(_, Seconds)), time(Time)) :-
    number(Seconds),
    stamp_date_time(Seconds, Date, 'UTC'),
    format_time(atom(Time), '%FT%TZ', Date).
request_part(request(_, _, _, _, _, context(at(Lat, Lon), _)), Part) :-
    member(Part, [lat(Lat), lon(Lon)]).

%!  request_text(+Request, -Text:atom) is det.

request_text(Request, Text) :-
    request_parts(Request, Parts),
    maplist(value_text, Parts, Values),
    atomic_list_concat(Values, ' ', Text).

value_text(Part, Text) :-
    arg(1, Part, Value),
    format(string(Text), "~q", [Value]).
