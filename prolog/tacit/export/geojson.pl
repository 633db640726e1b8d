:- module(tacit_geojson,
          [ places_geojson/1            % -Text
          ]).
:- autoload(library(lists), [member/2]).
:- autoload(library(occurs), [sub_term/2]).
:- use_module('../english/english', [cuboid_sentence/2, rule_sentence/2]).
:- use_module('../knowledge/store', [policy_rule/4]).
:- use_module('../language/json', [json_text/2, name_string/2, window_json/2]).

/** <module> The cuboids as GeoJSON, for any map
*/

%!  places_geojson(-Text:string) is det.
%
%   A feature for each cuboid. Its properties have its hours and the rules that name it.

places_geojson(Text) :-
    findall(Feature, feature(Feature), Features),
    json_text(json([type='FeatureCollection', features=Features]), Text).

feature(json([type='Feature', geometry=Geometry, properties=json(Properties)])) :-
    tacit_kb:cuboid(Name, Where, When),
    geometry(Where, Geometry),
    name_string(Name, String),
    cuboid_sentence(cuboid(Name, Where, When), Sentence),
    (   When == always
    ->  Hours = []
    ;   window_json(When, Window),
        findall(zone=Zone, tacit_kb:time_zone(Zone), Hours, Window)
    ),
    findall(Effect=Sentences, ( member(Effect, [allow, deny]), rules(Effect, Name, Sentences) ),
            Rules, Hours),
    Properties = [name=String, description=Sentence|Rules].

rules(Effect, Name, Sentences) :-
    findall(Sentence,
            ( policy_rule(_, (Head :- Body), _, _),
              arg(1, Head, Effect),
              once(( sub_term(Goal, Body), subsumes_term(inside(_, Name), Goal) )),
              rule_sentence((Head :- Body), Sentence)
            ),
            Sentences).

% RFC 7946 wants rings anticlockwise, and cut at the antimeridian.
geometry(anywhere, null).
geometry(box(South, West, North, East), json([type=Type, coordinates=Coordinates])) :-
    (   South =:= North, West =:= East
    ->  Type = 'Point',
        Coordinates = [West, South]
    ;   West =< East
    ->  Type = 'Polygon',
        polygon(South, West, North, East, Coordinates)
    ;   Type = 'MultiPolygon',
        polygon(South, West, North, 180, Western),
        polygon(South, -180, North, East, Eastern),
        Coordinates = [Western, Eastern]
    ).

polygon(South, West, North, East,
        [[[West, South], [East, South], [East, North], [West, North], [West, South]]]).
