:- module(tacit_analysis_json,
          [ findings_json/2,            % +Findings, -Json
            difference_json/2           % +Difference, -Json
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(pairs), [pairs_keys/2]).
:- use_module('../english/reports', [item_text/2]).
:- use_module('../language/json', [box_json/2, name_string/2, request_json/2, window_json/2]).

/** <module> Findings and differences as JSON
*/

%!  findings_json(+Findings:list(dict), -Json) is det.

findings_json(Findings, Json) :-
    maplist(finding_json, Findings, Json).

finding_json(Finding, json([ file=File, line=Line, severity=Finding.severity, kind=Finding.kind,
                             message=Finding.message, related=Related, witness=json(Witness)
                           ])) :-
    Finding.location = Name:Line,
    name_string(Name, File),
    maplist(name_string, Finding.related, Related),
    request_json(Finding.witness, Witness).

%!  difference_json(+Difference:dict, -Json) is det.

difference_json(Difference, json([ verdict=Difference.verdict, scope=Difference.scope,
                                   unproven=Unproven, gains=Gains, losses=Losses, asked=Asked,
                                   unasked=Unasked, unchecked_asks=Unchecked
                                 ])) :-
    pairs_keys(Difference.unchecked_asks, Asks),
    maplist(maplist(name_string), [Difference.unproven, Asks], [Unproven, Unchecked]),
    maplist(maplist(change_json),
            [Difference.gains, Difference.losses, Difference.asked, Difference.unasked],
            [Gains, Losses, Asked, Unasked]).

change_json(Change, json([ subject=S, action=A, target=T, resource=R, purpose=P, place=Place,
                           time=Time, attributes=json(Attributes), whole=Change.whole, rule=Rule,
                           effect=Change.effect, sentence=Change.sentence, witness=json(Witness)
                         ])) :-
    maplist(values_json, [Change.subject, Change.action, Change.target, Change.resource,
                          Change.purpose],
            [S, A, T, R, P]),
    listed_json(place_json, Change.place.boxes, Boxes),
    Place = json([boxes=Boxes, missing=Change.place.missing]),
    listed_json(time_json, Change.time.windows, Windows),
    listed_json(dates_json, Change.time.dates, Dates),
    Time = json([windows=Windows, dates=Dates, zone=Change.time.zone, missing=Change.time.missing]),
    maplist(attribute_json, Change.attributes, Attributes),
    name_string(Change.rule, Rule),
    request_json(Change.witness, Witness).

values_json(Values, json([only=Only, except=Except, missing=Values.missing])) :-
    listed_json(item_json, Values.only, Only),
    listed_json(item_json, Values.except, Except).

:- meta_predicate listed_json(2, +, -).

listed_json(Convert, Items, Json) :-
    (   is_list(Items)
    ->  maplist(Convert, Items, Json)
    ;   Json = Items
    ).

item_json(Item, json([Kind=String])) :-
    (   Item =.. [Kind, Name]
    ->  name_string(Name, String)
    ;   Kind = described,
        item_text(Item, String)
    ).

attribute_json(Name-Values, Name=Json) :-
    values_json(Values, Json).

dates_json(First-Last, json([from=From, to=To])) :-
    maplist(day_json, [First, Last], [From, To]).

day_json(Day, Json) :-
    (   Day == none -> Json = null ; Json = Day ).

place_json(Test, json([Relation=String, policy=Side|Edges])) :-
    Test =.. [Relation, Name, Side, Box],
    name_string(Name, String),
    box_json(Box, Edges).

time_json(Window, json(Members)) :-
    window_json(Window, Members).
