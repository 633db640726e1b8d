:- module(tacit_geojson,
          [ places_geojson/1            % -Text
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [member/2]).
:- use_module('../english/english', [cuboid_sentence/2, rule_sentence/2]).
:- use_module('../knowledge/store', [rule_in_force/2]).
:- use_module('../language/json', [json_text/2, name_string/2, window_json/2]).
:- use_module('../language/regions', [box_parts/2]).
:- use_module('../language/rules', [rule_cuboid/2]).

/** <module> The cuboids as GeoJSON, for any map
*/

%!  places_geojson(-Text:string) is det.
%
%   A feature for each cuboid. Its properties have its hours and the rules that name it.

places_geojson(Text) :-
    findall(Name-(Effect-Sentence),
            ( rule_in_force(Effect, Rule),
              findall(Tested, ( rule_cuboid(Rule, Tested), nonvar(Tested) ), Found),
              sort(Found, [First|Others]),
              rule_sentence(Rule, Sentence),
              member(Name, [First|Others])
            ),
            Pairs),
    findall(Feature, feature(Pairs, Feature), Features),
    json_text(json([type='FeatureCollection', features=Features]), Text).

feature(Naming, json([type='Feature', geometry=Geometry, properties=json(Properties)])) :-
    tacit_kb:cuboid(Name, Where, When),
    geometry(Where, Geometry),
    name_string(Name, String),
    cuboid_sentence(cuboid(Name, Where, When), Sentence),
    (   When == always
    ->  Hours = []
    ;   window_json(When, Window),
        findall(zone=Zone, tacit_kb:time_zone(Zone), Hours, Window)
    ),
    findall(Own, member(Name-Own, Naming), Said),
    findall(Effect=Sentences, ( member(Effect, [allow, deny]), findall(Text, member(Effect-Text, Said), Sentences) ),
            Rules, Hours),
    Properties = [name=String, description=Sentence|Rules].

% RFC 7946 wants rings anticlockwise, and cut at the antimeridian.
geometry(anywhere, null).
geometry(box(South, West, North, East), json([type=Type, coordinates=Coordinates])) :-
    box_parts(box(South, West, North, East), Parts),
    maplist(polygon, Parts, Polygons),
    (   South =:= North, West =:= East
    ->  Type-Coordinates = 'Point'-[West, South]
    ;   Polygons = [Only]
    ->  Type-Coordinates = 'Polygon'-Only
    ;   Type-Coordinates = 'MultiPolygon'-Polygons
    ).

polygon(box(South, West, North, East),
        [[[West, South], [East, South], [East, North], [West, North], [West, South]]]).
