:- module(tacit_json,
          [ json_text/2,                % +Value, -Text
            json_line/2,                % +Value, -Text
            name_string/2,              % +Name, -String
            request_json/2,             % +Parts, -Members
            box_json/2,                 % +Box, -Members
            window_json/2,              % +Window, -Members
            week_json/2                 % +Week, -Spans
          ]).
:- autoload(library(apply), [convlist/3, maplist/3]).
:- autoload(library(http/json), [json_write/3]).
:- autoload(library(lists), [append/3, member/2]).
:- use_module(layout, [clock_text/2]).
:- use_module(regions, [week_spans/2]).

/** <module> Writing JSON

library(http/json) writes it all. An object is a dict, or `json(Members)` where their order matters.
Names are always strings, so that `1001` and `null` stay names.
*/

%!  json_text(+Value, -Text:string) is det.
%!  json_line(+Value, -Text:string) is det.
%
%   Text is laid out for reading and ends in a newline, or else is compact. Value may hold
%   `column(Cells)`, a long list of integers and `null`.

json_text(Value, Text) :-
    with_output_to(string(Text), ( write_value(Value, [width(100), step(2), tab(1000)]), nl )).

json_line(Value, Text) :-
    with_output_to(string(Text), write_value(Value, [width(0)])).

write_value(Value, Options) :-
    json_write(current_output, Value, [true(true), false(false), null(null)|Options]).

:- multifile json:json_write_hook/4.

json:json_write_hook(column(Cells), Stream, _, _) :-
    write(Stream, Cells).

%!  name_string(+Name, -String:string) is det.

name_string(Name, String) :-
    format(string(String), "~w", [Name]).

%!  request_json(+Parts:list, -Members:list) is det.
%!  box_json(+Box, -Members:list) is det.
%!  window_json(+Window, -Members:list) is det.
%
%   Members are `Key=Value`.

request_json(Parts, Members) :-
    convlist(part_member, Parts, Own),
    findall(Name=Json,
            ( member(attribute(Name, Value), Parts),
              (   number(Value) -> Json = Value ; name_string(Value, Json) )
            ),
            Attributes),
    (   Attributes == []
    ->  Members = Own
    ;   dict_create(Object, _, Attributes),
        append(Own, [attributes=Object], Members)
    ).

part_member(Part, Key=Json) :-
    Part =.. [Key, Value],
    (   memberchk(Key, [lat, lon])
    ->  Json = Value
    ;   name_string(Value, Json)
    ).

box_json(box(South, West, North, East), [south=South, west=West, north=North, east=East]).

window_json(weekly(Days, From, To), [days=Days, from=Start, to=End]) :-
    maplist(clock_text, [From, To], [Start, End]).

%!  week_json(+Week, -Spans:list) is det.
%
%   Each span is `[From, To]`.

week_json(Week, Lists) :-
    week_spans(Week, Spans),
    findall([From, To], member(From-To, Spans), Lists).
