:- module(tacit_access_text,
          [ detail_phrases/3,           % +Detail, -What, -Access
            details_scope/2,            % +Details, -Where
            access_phrase/3,            % +Where, +Spans, -Text
            detail_week/2               % +Detail, -Week
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [append/3, flatten/2, list_to_set/2, member/2, nth1/3]).
:- use_module('../knowledge/cuboids', [generated_name/1, with_cuboids/2]).
:- use_module('../language/bitsets', [union_of/2]).
:- use_module('../language/regions',
              [fewest_windows/2, spans_week/2, week_hours/2, week_spans/2, window_week/2]).
:- use_module(english, [right_text/2]).
:- use_module(nouns, [range_text/4]).
:- use_module(phrases, [abridged/3, date_phrase/2, listed/3, week_phrase/2, words_text/2]).
:- use_module(reports, [item_text/2]).
:- use_module(whereabouts, [area_phrase/2, cuboid_title/2]).

/** <module> What people gain or lose by a change, and where and when

A *detail* is as `analysis/details.pl` gives it. Call these as if the change had been made.
*/

%!  detail_phrases(+Detail:dict, -What:string, -Access:string) is det.
%
%   As in "see your location" and "at work, on weekdays". Access is empty if the policy has no places or
%   times to tell.

detail_phrases(Detail, What, Access) :-
    what_phrase(Detail, What),
    _{place: Place, time: Time, whole: Whole} :< Detail,
    where_phrase(Place, Where),
    detail_week(Detail, Week),
    week_spans(Week, Spans),
    findall(Phrase,
            (   access_phrase(Where, Spans, Phrase)
            ;   dates_phrase(Time, Phrase)
            ;   Whole == false, Phrase = "in some combinations of these"
            ),
            Phrases),
    joined(Phrases, Access).

joined(Phrases, Text) :-
    atomic_list_concat(Phrases, ', ', Atom),
    atom_string(Atom, Text).

what_phrase(Detail, Text) :-
    Fields = [action, target, resource, purpose],
    findall(Range, ( member(Field, Fields), get_dict(Field, Detail, Values), values_range(Values, Range) ),
            Ranges),
    append([any|Ranges], [any], Right),
    right_text(Right, Deed),
    get_dict(attributes, Detail, Attributes),
    findall(Condition,
            (   nth1(Position, Ranges, absent), nth1(Position, Fields, Field), Field \== target,
                attribute_phrase(Field, absent, Condition)
            ;   member(Name-Values, Attributes), values_range(Values, Range),
                attribute_phrase(Name, Range, Condition)
            ),
            Conditions),
    (   listed(and, Conditions, List) -> format(string(Text), "~w, if ~w", [Deed, List]) ; Text = Deed ).

attribute_phrase(Name, Range, Text) :-
    words_text(Name, Noun),
    (   Range == absent
    ->  format(string(Text), "the request gives no ~w", [Noun])
    ;   range_text(or, attribute, Range, Values),
        format(string(Text), "the ~w is ~w", [Noun, Values])
    ).

values_range(Values, Range) :-
    values{only: Only, except: Lacking} :< Values,
    maplist(range_item, Lacking, Except),
    (   Only == any
    ->  (   Except == [] -> Range = any ; Range = any_but(Except) )
    ;   Only == []
    ->  Range = absent
    ;   Except == [], maplist(name_item, Names, Only)
    ->  Range = names(Names)
    ;   maplist(range_item, Only, Items),
        Range = one_of(Items, Except)
    ).

name_item(Name, name(Name)).

range_item(Item, Own) :-
    (   memberchk(Item, [name(_), class(_)]) -> Own = Item ; item_text(Item, Text), Own = phrase(Text) ).

where_phrase(place{boxes: Boxes, missing: _}, Text) :-
    (   Boxes == nowhere
    ->  Text = "for requests that give no place"
    ;   Boxes = [inside(Name, _, _), outside(Name, _, _)]
    ->  Text = "only where the edge has moved"
    ;   findall(Phrase, ( member(inside(Name, Side, Box), Boxes), box_phrase(Name, Side, Box, Phrase) ), In),
        findall(Phrase, ( member(outside(Name, Side, Box), Boxes), box_phrase(Name, Side, Box, Phrase) ), Out),
        once(( listed(and, In, Within) ; anywhere(Out, Within) )),
        (   abridged(or, Out, Holes) -> format(string(Text), "~w except ~w", [Within, Holes]) ; Text = Within )
    ).

anywhere(Holes, Text) :-
    (   ( Holes \== [] ; tacit_kb:cuboid(_, box(_, _, _, _), _) ; tacit_kb:policy_owner(_) )
    ->  Text = "anywhere"
    ;   Text = ""
    ).

box_phrase(Name, Side, Box, Text) :-
    (   Side \== old
    ->  area_phrase(Name, Text)
    ;   \+ generated_name(Name), tacit_kb:cuboid(Name, _, _)
    ->  cuboid_title(Name, Title),
        format(string(Text), "where ~w was", [Title])
    ;   with_cuboids([cuboid(Name, Box, always)], area_phrase(Name, Text))
    ).

%!  detail_week(+Detail:dict, -Week:nonneg) is det.

detail_week(Detail, Week) :-
    get_dict(time, Detail, Time),
    get_dict(windows, Time, Windows),
    flatten([Windows], Whens),
    maplist(window_week, Whens, Weeks),
    union_of(Weeks, Week).

dates_phrase(Time, Text) :-
    get_dict(dates, Time, Ranges),
    Ranges \== always,
    maplist(dates_text, Ranges, Texts),
    abridged(and, Texts, Text).

dates_text(First-Last, Text) :-
    once(( member(Range-Format-Days, [ (none-Last)-"until ~w"-[Last], (First-none)-"from ~w on"-[First],
                                       (First-First)-"only on ~w"-[First], (First-Last)-"from ~w to ~w"-[First, Last]
                                     ]),
           Range == First-Last
         )),
    maplist(date_phrase, Days, Dates),
    format(string(Text), Format, Dates).

%!  details_scope(+Details:list(dict), -Where:string) is det.
%
%   Where are the places to which all of Details are confined, after "on some dates" if that is so.

details_scope(Details, Where) :-
    findall(Phrase, ( member(Detail, Details), get_dict(place, Detail, Place), where_phrase(Place, Phrase) ),
            Found),
    list_to_set(Found, Phrases),
    findall(Part,
            (   Details \== [],
                \+ ( member(Detail, Details), get_dict(time, Detail, Time), get_dict(dates, Time, always) ),
                Part = "on some dates"
            ;   (   memberchk("anywhere", Phrases) -> Part = "anywhere" ; abridged(or, Phrases, Part) ),
                Part \== ""
            ),
            Parts),
    joined(Parts, Where).

%!  access_phrase(+Where:string, +Spans:list(pair), -Text:string) is semidet.
%
%   Where and when someone gains or loses. Fails if there is nothing to say of either.

access_phrase(Where, Spans, Text) :-
    spans_week(Spans, Week),
    fewest_windows(Week, Windows),
    (   Windows = [_, _, _, _|_]
    ->  week_hours(Week, Hours),
        format(string(When), "for ~w hours a week", [Hours])
    ;   Week =:= 0
    ->  When = "for requests that give no time"
    ;   week_phrase(Week, When)
    ->  true
    ;   Where \== "",
        When = "at any time"
    ),
    (   Where == ""
    ->  Text = When
    ;   format(string(Text), "~w, ~w", [Where, When])
    ).
