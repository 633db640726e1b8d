:- module(tacit_whereabouts,
          [ places_phrase/2,            % +Names, -Text
            hours_phrase/2,             % +Names, -Text
            region_phrase/2,            % +Name, -Text
            area_phrase/2,              % +Name, -Text
            position_phrase/2,          % +Position, -Text
            cuboid_title/2,             % +Name, -Text
            bearing_phrase/2,           % +Position, -Text
            distance_text/2,            % +Metres, -Text
            size_text/2                 % +Box, -Text
          ]).
:- autoload(library(apply), [convlist/3, exclude/3, maplist/3]).
:- autoload(library(lists), [list_to_set/2, member/2, min_member/2, nth0/3]).
:- use_module('../knowledge/cuboids', [cuboids_week/2, generated_name/1, named_place/2]).
:- use_module('../language/regions', [box_centre/2, box_holds/2, box_size/3, common_place/3, same_box/2]).
:- use_module(phrases, [abridged/3, listed/3, name_text/2, week_phrase/2, window_phrase/2, words_text/2]).

/** <module> Places and hours in English

A place is told by its name. One that has none is told by its size and by the named places near it,
and never by its coordinates:

    at work
    in town (8.2 km by 6.0 km)
    in an area of 900 m by 400 m that takes in home
*/

%   A named place that is wider than so many metres is told with its size.

wide(3000).

%!  places_phrase(+Names:list, -Text:string) is semidet.
%!  hours_phrase(+Names:list, -Text:string) is semidet.
%
%   Where, and when, a request is inside all the cuboids called Names. Each fails if they set no
%   limit of that kind.

places_phrase(Names, Text) :-
    exclude(is_around_another(Names), Names, Narrowest),
    convlist(area_phrase, Narrowest, Found),
    list_to_set(Found, [First|Others]),
    (   Others == []
    ->  Text = First
    ;   listed(and, [First|Others], All),
        string_concat("when both ", All, Text)
    ).

is_around_another(Names, Name) :-
    tacit_kb:cuboid(Name, Box, _),
    member(Other, Names),
    tacit_kb:cuboid(Other, Inner, _),
    encloses(Inner, Box),
    \+ same_box(Inner, Box).

hours_phrase(Names, Text) :-
    cuboids_week(Names, Week),
    week_phrase(Week, Text).

%!  region_phrase(+Name, -Text:string) is det.
%
%   As in "at work on Mondays".

region_phrase(Name, Text) :-
    findall(Phrase, ( area_phrase(Name, Phrase) ; hours_phrase([Name], Phrase) ), Phrases),
    (   Phrases == []
    ->  Text = "anywhere at any time"
    ;   atomic_list_concat(Phrases, ' ', Joined),
        atom_string(Joined, Text)
    ).

%!  area_phrase(+Name, -Text:string) is semidet.
%
%   Where the cuboid Name is. Fails if that is anywhere.

area_phrase(Name, Text) :-
    (   tacit_kb:cuboid(Name, Box, _)
    ->  Box \== anywhere,
        (   ( Place = Name ; true ), named_place(Place, Same), same_box(Same, Box)
        ->  place_phrase("at", Place, Box, Text)
        ;   generated_name(Name)
        ->  unnamed_phrase(Box, Text)
        ;   place_phrase("inside", Name, Box, Text)
        )
    ;   name_text(Name, Spelling),
        string_concat("inside ", Spelling, Text)
    ).

place_phrase(Preposition, Name, Box, Text) :-
    words_text(Name, Words),
    box_size(Box, Wide, Tall),
    (   sub_atom(Name, _, _, 0, Suffix), memberchk(Suffix, ['_area', '_district'])
    ->  size_text(Box, Size),
        format(string(Text), "in the ~w (~w)", [Words, Size])
    ;   wide(Metres), max(Wide, Tall) > Metres
    ->  size_text(Box, Size),
        format(string(Text), "in ~w (~w)", [Words, Size])
    ;   format(string(Text), "~w ~w", [Preposition, Words])
    ).

unnamed_phrase(Box, Text) :-
    size_text(Box, Size),
    findall(Part, taken_in(Box, Part), Parts),
    (   Parts \== []
    ->  abridged(and, Parts, List),
        format(string(Text), "in an area of ~w that takes in ~w", [Size, List])
    ;   smallest_place(encloses(Box), Name)
    ->  words_text(Name, Words),
        format(string(Text), "in a part of ~w (~w)", [Words, Size])
    ;   box_centre(Box, Centre),
        bearing_phrase(Centre, Bearing)
    ->  format(string(Text), "in an area of ~w that lies ~w", [Size, Bearing])
    ;   format(string(Text), "in an area of ~w", [Size])
    ).

taken_in(Box, Text) :-
    named_place(Name, Other),
    common_place(Box, Other, _),
    \+ encloses(Box, Other),
    words_text(Name, Words),
    (   encloses(Other, Box)
    ->  Text = Words
    ;   string_concat("part of ", Words, Text)
    ).

encloses(Inner, Outer) :-
    common_place(Inner, Outer, Common),
    same_box(Common, Inner).

:- meta_predicate smallest_place(1, -).

smallest_place(Test, Name) :-
    findall(Area-Place,
            ( named_place(Place, Box), call(Test, Box), box_size(Box, Wide, Tall), Area is Wide * Tall ),
            Places),
    min_member(_-Name, Places).

%!  position_phrase(+Position, -Text:string) is semidet.
%
%   As in "at work" or "1.2 km north of home". Fails if no place has a name.

position_phrase(Position, Text) :-
    (   smallest_place(holds(Position), Name)
    ->  named_place(Name, Box),
        place_phrase("at", Name, Box, Text)
    ;   bearing_phrase(Position, Text)
    ),
    !.

holds(Position, Box) :-
    box_holds(Box, Position).

%!  bearing_phrase(+Position, -Text:string) is semidet.
%
%   As in "1.2 km north of home", from the nearest named place.

bearing_phrase(at(Lat, Lon), Text) :-
    findall(Metres-(Name-Angle),
            ( named_place(Name, Box),
              box_centre(Box, at(FromLat, FromLon)),
              North is Lat - FromLat,
              East is (Lon - FromLon - 360 * round((Lon - FromLon) / 360)) * cos(Lat * pi / 180),
              Metres is round(111_195 * sqrt(North ** 2 + East ** 2)),
              Angle is atan2(East, North + 1.0e-12)
            ),
            Bearings),
    min_member(Least-(Nearest-Way), Bearings),
    Point is round(4 * Way / pi) mod 8,
    nth0(Point, [north, 'north-east', east, 'south-east', south, 'south-west', west, 'north-west'], Side),
    distance_text(Least, Distance),
    words_text(Nearest, Words),
    format(string(Text), "~w ~w of ~w", [Distance, Side, Words]).

%!  cuboid_title(+Name, -Text:string) is det.
%
%   What to call a cuboid on its own: its name, or else as in "an unnamed area".

cuboid_title(Name, Text) :-
    (   \+ generated_name(Name)
    ->  words_text(Name, Text)
    ;   tacit_kb:cuboid(Name, anywhere, When),
        window_phrase(When, Hours)
    ->  string_concat("the hours ", Hours, Text)
    ;   Text = "an unnamed area"
    ).

%!  size_text(+Box, -Text:string) is det.
%!  distance_text(+Metres:integer, -Text:string) is det.

size_text(Box, Text) :-
    box_size(Box, Wide, Tall),
    maplist(distance_text, [Wide, Tall], Sides),
    format(string(Text), "~w by ~w", Sides).

distance_text(Metres, Text) :-
    (   Metres < 1000
    ->  format(string(Text), "~d m", [Metres])
    ;   Metres < 100_000
    ->  format(string(Text), "~1f km", [Metres / 1000])
    ;   Kilometres is round(Metres / 1000),
        format(string(Text), "~D km", [Kilometres])
    ).
