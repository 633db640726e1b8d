:- module(tacit_analysis_json,
          [ finding_json/2,             % +Finding, -Json
            difference_json/2,          % +Difference, -Json
            where_json/2,               % +Where, -Json
            window_json/2,              % +Window, -Json
            name_string/2,              % +Name, -String
            json_text/2,                % +Json, -Text
            json_line/2                 % +Json, -Text
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(http/json), [json_write/3]).
:- use_module('../layout').

/** <module> Findings and differences as JSON

Objects are `json(Members)`, which keeps their order. Names are always strings.
*/

%!  json_text(+Json, -Text:string) is det.
%!  json_line(+Json, -Text:string) is det.

json_text(Json, Text) :-
    with_output_to(string(Text), ( json_write(current_output, Json, [tab(1000)]), nl )).

json_line(Json, Text) :-
    with_output_to(string(Text), json_write(current_output, Json, [width(0)])).

%!  name_string(+Name, -String) is det.

name_string(Name, String) :-
    format(string(String), "~w", [Name]).

%!  finding_json(+Finding:dict, -Json) is det.

finding_json(Finding, json([ file=File, line=Line, severity=Finding.severity, kind=Finding.kind,
                             message=Finding.message, related=Related, witness=Witness
                           ])) :-
    Finding.location = Name:Line,
    name_string(Name, File),
    maplist(name_string, Finding.related, Related),
    request_json(Finding.witness, Witness).

request_json(Parts, json(Members)) :-
    maplist(part_member, Parts, Members).

part_member(Part, Key=Json) :-
    Part =.. [Key, Value],
    (   memberchk(Key, [lat, lon])
    ->  Json = Value
    ;   name_string(Value, Json)
    ).

%!  difference_json(+Difference:dict, -Json) is det.

difference_json(Difference, json([ verdict=Difference.verdict, scope=Difference.scope,
                                   unproven=Unproven, gains=Gains, losses=Losses
                                 ])) :-
    maplist(name_string, Difference.unproven, Unproven),
    maplist(change_json, Difference.gains, Gains),
    maplist(change_json, Difference.losses, Losses).

change_json(Change, json([ subject=S, action=A, target=T, resource=R, purpose=P, place=Place,
                           time=Time, whole= @(Change.whole), rule=Rule, effect=Change.effect,
                           sentence=Change.sentence, witness=Witness
                         ])) :-
    maplist(values_json, [Change.subject, Change.action, Change.target, Change.resource,
                          Change.purpose],
            [S, A, T, R, P]),
    listed_json(box_json, Change.place.boxes, Boxes),
    Place = json([boxes=Boxes, missing= @(Change.place.missing)]),
    listed_json(window_json, Change.time.windows, Windows),
    Time = json([windows=Windows, zone=Change.time.zone, missing= @(Change.time.missing)]),
    name_string(Change.rule, Rule),
    request_json(Change.witness, Witness).

values_json(Values, json([only=Only, except=Except, missing= @(Values.missing)])) :-
    listed_json(item_json, Values.only, Only),
    listed_json(item_json, Values.except, Except).

:- meta_predicate listed_json(2, +, -).

listed_json(Convert, Items, Json) :-
    (   is_list(Items)
    ->  maplist(Convert, Items, Json)
    ;   Json = Items
    ).

item_json(Item, json([Kind=String])) :-
    Item =.. [Kind, Name],
    name_string(Name, String).

box_json(Test, json([Relation=String, policy=Side|Edges])) :-
    Test =.. [Relation, Name, Side, Box],
    name_string(Name, String),
    where_json(Box, json(Edges)).

%!  where_json(+Box, -Json) is det.
%!  window_json(+Window, -Json) is det.

where_json(box(South, West, North, East), json([south=South, west=West, north=North, east=East])).

window_json(weekly(Days, From, To), json([days=Days, from=Start, to=End])) :-
    maplist(clock_text, [From, To], [Start, End]).
