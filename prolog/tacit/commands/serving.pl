:- module(tacit_serving, []).
:- autoload(library(apply), [maplist/4, maplist/5]).
:- autoload(library(http/json), [atom_json_dict/3]).
:- autoload(library(lists), [list_to_set/2, member/2]).
:- use_module('../decide/decide', [request_verdict/2, rule_truth/4]).
:- use_module('../english/explain', [explanation/2]).
:- use_module('../english/phrases', [words_text/2]).
:- use_module('../english/requests', [request_question/2]).
:- use_module('../household/audience', []).
:- use_module('../household/departure', []).
:- use_module('../household/routes', [household_answer/3]).
:- use_module('../knowledge/cuboids', [inside_truth/3, named_place/2]).
:- use_module('../knowledge/hierarchy', [edge/2, is_a/2]).
:- use_module('../knowledge/images', [knowledge_image/1, restore_image/1]).
:- use_module('../knowledge/loader', [clear_knowledge/0, load_sources/3]).
:- use_module('../knowledge/store', [lookup/1, rule_in_force/4, rule_location/2]).
:- use_module('../language/attribute_tables', [knowledge_source/3]).
:- use_module('../language/diagnostics', [error_text/2, input_error/3]).
:- use_module('../language/json', [json_line/2, request_json/2]).
:- use_module('../language/native', [text_attribute/2, text_name/2]).
:- use_module('../language/requests',
              [field_names/1, partial_request/4, request_fields/3, request_parts/2, with_attributes/3]).
:- use_module('../language/rules', [mentions/2, sub_compound/2]).
:- use_module('../web/review', [page_answer/4]).

/** <module> What a server asks of the policy

`src/bridge/serving.hpp` describes these. A request comes as `plain(Fields, Lat, Lon, Seconds,
Attributes, Types)`, with strings for its names, and variables for what it leaves out.
*/

:- public files_bytes/2, load_bytes/3, image_bytes/1, restore_bytes/1, boxes/1, allowed_place/2,
          page_reply/6, ruling/4, plain_explanation/2, question_json/2.

%!  files_bytes(+Files:list, -Bytes:string) is det.
%!  load_bytes(+Bytes:string, +Trust:boolean, -Warnings:list) is det.

files_bytes(Files, Bytes) :-
    list_to_set(Files, Distinct),
    maplist(knowledge_source, Distinct, Sources, _),
    fast_term_serialized(Sources, Bytes).

load_bytes(Bytes, Trust, Warnings) :-
    clear_knowledge,
    fast_term_serialized(Sources, Bytes),
    load_sources(Sources, Trust, Warnings).

%!  image_bytes(-Bytes:string) is det.
%!  restore_bytes(+Bytes:string) is det.

image_bytes(Bytes) :-
    knowledge_image(Image),
    fast_term_serialized(Image, Bytes).

restore_bytes(Bytes) :-
    fast_term_serialized(Image, Bytes),
    restore_image(Image).

%!  boxes(-Boxes:list) is det.

boxes(Boxes) :-
    findall(Box, ( tacit_kb:cuboid(_, Box, _), Box \== anywhere ), Boxes).

%!  allowed_place(+Plain, -Words:string) is det.
%
%   Only a rule that is about the request's resource, and that names the place, lets its name be told.

allowed_place(Plain, Words) :-
    plain_request(Plain, Request),
    request_fields(Request, [_, _, _, Resource, _], Context),
    (   rule_truth(allow, Request, Id, true),
        rule_in_force(Id, allow, Rule, _),
        mentions(Rule, Resource),
        sub_compound(inside(_, Name), Rule),
        atomic(Name),
        named_place(Name, _),
        inside_truth(Context, Name, true)
    ->  words_text(Name, Words)
    ;   Words = ""
    ).

%!  page_reply(+Table, +Method, +Name, +Json:string, -Status:integer, -Text:string) is det.

page_reply(Table, Method, Name, Json, Status, Text) :-
    catch(( atom_json_dict(Json, Body, []),
            (   table_answer(Table, Method, Name, Body, Result)
            ->  Status = 200
            ;   input_error(nowhere, "tacit cannot make sense of that request", [])
            )
          ),
          error(Formal, Context),
          failure(error(Formal, Context), Status, Result)),
    json_line(Result, Text).

table_answer(page, Method, Name, Body, Result) :-
    page_answer(Method, Name, Body, Result).
table_answer(household, _, Name, Body, Result) :-
    household_answer(Name, Body, Result).

failure(error(tacit_input(Location, Cause), _), 422, _{error: Message}) :-
    !,
    (   Location == nowhere
    ->  Message = Cause
    ;   format(string(Message), "~w: ~w", [Location, Cause])
    ).
failure(Error, 500, _{error: Message}) :-
    error_text(Error, Message).

%!  ruling(+Plain, -Kind:integer, -Rule:text, -Fault:text) is det.
%
%   Kind is the position of a `Ruling::Kind`.

ruling(Plain, Kind, Rule, Fault) :-
    catch(( plain_request(Plain, Request),
            request_verdict(Request, Verdict),
            verdict_ruling(Verdict, Kind, Location, Fault)
          ),
          error(Formal, Context),
          error_ruling(error(Formal, Context), Kind, Location, Fault)),
    (   Location = File:Line, integer(Line)
    ->  atomics_to_string([File, :, Line], Rule)
    ;   Location == nowhere
    ->  Rule = ""
    ;   format(string(Rule), "~w", [Location])
    ).

verdict_ruling(default,         0, nowhere,  "").
verdict_ruling(allow(Id),       1, Location, "")   :- rule_location(Id, Location).
verdict_ruling(deny(Id),        2, Location, "")   :- rule_location(Id, Location).
verdict_ruling(doubt(Id),       2, Location, "")   :- rule_location(Id, Location).
verdict_ruling(ask(Id),         3, Location, "")   :- rule_location(Id, Location).
verdict_ruling(fault(Id, Text), 4, Location, Text) :- rule_location(Id, Location).

error_ruling(Error, 4, Location, Text) :-
    (   Error = error(tacit_input(Location, Text), _)
    ->  true
    ;   Location = nowhere,
        error_text(Error, Text)
    ).

%!  plain_explanation(+Plain, -Text:string) is det.
%!  question_json(+Plain, -Text:string) is det.

plain_explanation(Plain, Text) :-
    plain_request(Plain, Request),
    explanation(Request, Text).

question_json(Plain, Text) :-
    plain_request(Plain, Request),
    request_parts(Request, Parts),
    request_json(Parts, Members),
    request_question(Request, Question),
    json_line(json([text=Question|Members]), Text).

plain_request(plain(Texts, Lat, Lon, Time, Carried, Types), Request) :-
    field_names(Fields),
    maplist(typed_name, Fields, Texts, Types, Names),
    (   var(Lat) -> true ; Position = at(Lat, Lon) ),
    partial_request(Names, Position, Time, Bare),
    (   Carried == []
    ->  Request = Bare
    ;   findall(Name-Value,
                ( member(Key-Text, Carried), atom_string(Name, Key), text_attribute(Text, Value) ),
                Attributes),
        with_attributes(Bare, Attributes, Request)
    ).

% An id is scoped to its type, so `invoice` 1 is not what the knowledge calls 1 if that is a `doc`.
typed_name(Field, Text, TypeText, Name) :-
    (   var(Text)
    ->  true
    ;   text_name(Text, Id),
        (   nonvar(TypeText), text_name(TypeText, Type), is_of_other_type(Field, Id, Type)
        ->  format(atom(Part), "~w of the type that the knowledge has", [Field]),
            Name = '$unknown'(Part)
        ;   Name = Id
        )
    ).

% A type that the knowledge never uses, such as `user`, contradicts nothing that it says of a name. But
% resources of any type may have the same number.
is_of_other_type(Field, Id, Type) :-
    once(stated_type(Id, _)),
    \+ is_a(Id, Type),
    \+ ( stated_type(Id, Own), is_a(Own, Type) ),
    once(( Field == resource, number(Id) ; stated_type(_, Type) )).

stated_type(Name, Type) :-
    (   edge(Name, Type)
    ;   lookup(type(Name, Type)),
        tacit_kb:clause(type(Name, Type), true)
    ).
