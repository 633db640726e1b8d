:- module(tacit_requests,
          [ field_names/1,              % -Fields
            field_position/2,           % ?Field, ?Position
            request_fields/3,           % ?Request, ?Values, ?Context
            request_field/3,            % +Request, ?Field, -Name
            request_position/2,         % +Request, -Position
            request_time/2,             % +Request, -Seconds
            request_attributes/2,       % +Request, -Attributes
            partial_request/4,          % ?Values, ?Position, ?Time, -Request
            with_attributes/3,          % +Request0, +Attributes, -Request
            parts_request/2,            % +Parts, -Request
            request_parts/2,            % +Request, -Parts
            request_text/2,             % +Request, -Text
            utc_text/2,                 % +Seconds, -Text
            date_seconds/2,             % +Date, -Seconds
            date_span/3,                % +Date, -Start, -End
            request_column/1            % ?Name
          ]).
:- autoload(library(apply), [maplist/2, maplist/3, maplist/4]).
:- autoload(library(error), [domain_error/2, must_be/2]).
:- autoload(library(lists), [member/2, nextto/3, nth1/3]).
:- use_module(diagnostics, [input_error/3]).
:- use_module(native, [text_attribute/2, texts_request/2]).

/** <module> Requests

A request is `request(Subject, Action, Target, Resource, Purpose, Context)`, and its context is
`context(at(Lat, Lon), Seconds, Attributes)`, with `'$unknown'(Part)` for a field, a position or a
time that it leaves out. Seconds count from 1970 in UTC. Attributes are `Name-Value`, by name.
*/

%!  field_names(-Fields:list) is det.
%!  field_position(?Field, ?Position:between(1, 5)) is nondet.

field_names([subject, action, target, resource, purpose]).

field_position(Field, Position) :-
    field_names(Fields),
    (   atom(Field)
    ->  once(nth1(Position, Fields, Field))
    ;   nth1(Position, Fields, Field)
    ).

%!  request_fields(?Request, ?Values:list, ?Context) is det.

request_fields(request(S, A, T, R, P, Context), [S, A, T, R, P], Context).

%!  request_field(+Request, ?Field, -Name) is nondet.
%!  request_position(+Request, -Position) is semidet.
%!  request_time(+Request, -Seconds) is semidet.
%
%   Each fails if Request leaves that out.

request_field(Request, Field, Name) :-
    field_position(Field, Position),
    arg(Position, Request, Name),
    atomic(Name).

request_position(request(_, _, _, _, _, context(at(Lat, Lon), _, _)), at(Lat, Lon)).

request_time(request(_, _, _, _, _, context(_, Seconds, _)), Seconds) :-
    number(Seconds).

%!  request_attributes(+Request, -Attributes:list(pair)) is det.
%!  with_attributes(+Request0, +Attributes:list(pair), -Request) is det.

request_attributes(request(_, _, _, _, _, context(_, _, Attributes)), Attributes).

with_attributes(Request0, Attributes, Request) :-
    request_fields(Request0, Fields, context(Position, Time, _)),
    keysort(Attributes, Sorted),
    (   nextto(Name-_, Name-_, Sorted)
    ->  input_error(nowhere, "the request gives its ~w more than once", [Name])
    ;   request_fields(Request, Fields, context(Position, Time, Sorted))
    ).

%!  partial_request(?Values:list, ?Position, ?Time, -Request) is det.
%
%   Request leaves out whichever of the five Values, Position and Time are unbound.

partial_request(Values, Position, Time, Request) :-
    field_names(Fields),
    maplist(or_unknown, [position, time|Fields], [Position, Time|Values], [Where, When|Names]),
    request_fields(Request, Names, context(Where, When, [])).

or_unknown(Part, Value, Settled) :-
    (   var(Value)
    ->  Settled = '$unknown'(Part)
    ;   Settled = Value
    ).

%!  parts_request(+Parts, -Request) is det.
%
%   Parts are a request as people write it: a list such as `[subject(zCars), time('2025-03-04T08:00Z'),
%   attribute(fare, 12)]`, or `request(Subject, Action, Target, Resource, Purpose)`. Their values are
%   read as a table's are.

parts_request(Parts, Request) :-
    must_be(ground, Parts),
    (   Parts = request(S, A, T, R, P)
    ->  parts_request([subject(S), action(A), target(T), resource(R), purpose(P)], Request)
    ;   must_be(list, Parts),
        maplist(check_part, Parts),
        findall(Text, ( request_column(Name), part_text(Parts, Name, Text) ), Texts),
        Row =.. [row|Texts],
        texts_request(Row, Bare),
        findall(Name-Value, ( member(attribute(Name, Text), Parts), text_attribute(Text, Value) ), Pairs),
        with_attributes(Bare, Pairs, Request)
    ).

%!  request_column(?Name) is nondet.

request_column(Name) :-
    (   field_position(Name, _)
    ;   member(Name, [time, lat, lon])
    ).

check_part(Part) :-
    (   Part =.. [Name, Value],
        request_column(Name)
    ->  must_be(atomic, Value)
    ;   Part = attribute(Name, Value)
    ->  must_be(atom, Name),
        must_be(atomic, Value)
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

request_part(Request, Part) :-
    request_field(Request, Field, Name),
    Part =.. [Field, Name].
request_part(Request, time(Time)) :-
    request_time(Request, Seconds),
    utc_text(Seconds, Time).
request_part(Request, Part) :-
    request_position(Request, at(Lat, Lon)),
    member(Part, [lat(Lat), lon(Lon)]).
request_part(Request, attribute(Name, Value)) :-
    request_attributes(Request, Attributes),
    member(Name-Value, Attributes).

%!  utc_text(+Seconds, -Text:atom) is det.

utc_text(Seconds, Text) :-
    stamp_date_time(Seconds, Date, 'UTC'),
    format_time(atom(Text), '%FT%TZ', Date).

%!  date_seconds(@Date, -Seconds:integer) is semidet.
%
%   Date is an atom such as `'2027-01-31'`, and that day starts at Seconds in UTC.

date_seconds(Date, Seconds) :-
    atom(Date),
    atom_length(Date, 10),
    atomic_list_concat(Texts, -, Date),
    maplist(atom_number, Texts, [Year, Month, Day]),
    maplist(integer, [Year, Month, Day]),
    date_time_stamp(date(Year, Month, Day, 0, 0, 0, 0, -, -), Stamp),
    Seconds is integer(Stamp),
    utc_text(Seconds, Text),
    sub_atom(Text, 0, _, _, Date),
    !.

%!  date_span(@Date, -Start:integer, -End:integer) is semidet.
%
%   Date is a day, which ends at the next midnight, or a moment such as `'2027-01-31T18:30'`, which ends as
%   it starts.

date_span(Date, Start, End) :-
    (   date_seconds(Date, Start)
    ->  End is Start + 86_400
    ;   atom(Date),
        atomic_list_concat([Day, Clock], 'T', Date),
        date_seconds(Day, Midnight),
        atomic_list_concat(Texts, :, Clock),
        maplist(atom_number, Texts, [Hour, Minute]),
        maplist(integer, [Hour, Minute]),
        Start is Midnight + 3600 * Hour + 60 * Minute,
        utc_text(Start, Text),
        atom_concat(Date, ':00Z', Text),
        End = Start
    ).

%!  request_text(+Request, -Text:atom) is det.

request_text(Request, Text) :-
    request_parts(Request, Parts),
    maplist(value_text, Parts, Values),
    atomic_list_concat(Values, ' ', Text).

value_text(Part, Text) :-
    (   Part = attribute(Name, Value)
    ->  format(string(Text), "~w=~q", [Name, Value])
    ;   arg(1, Part, Value),
        format(string(Text), "~q", [Value])
    ).
