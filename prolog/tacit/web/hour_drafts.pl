:- module(tacit_review_hour_drafts,
          [ drawn_week/2,               % +When, -Week
            hours_changes/5             % +Week, +Inside, +Family, -Variants, -Changes
          ]).
:- autoload(library(apply), [foldl/5, include/3, maplist/3, partition/4]).
:- autoload(library(error), [is_of_type/2]).
:- autoload(library(lists), [append/3, member/2]).
:- use_module('../knowledge/cuboids', [cuboids_week/2, free_cuboid_name/4, generated_name/1]).
:- use_module('../knowledge/store', [rule_in_force/2]).
:- use_module('../language/regions', [fewest_windows/2, same_box/2, spans_week/2, window_week/2]).
:- use_module('../language/rules', [rule_places/4]).
:- use_module(members, [given/3, refuse/2]).
:- use_module(place_drafts, [has_other_use/1, is_foreign/1]).

/** <module> From painted hours to cuboids

Painting changes one rule. A cuboid that another rule uses, or that any rule is outside of, keeps its
hours. Hours that need several windows make a rule for each, and those rules share their place.
*/

%!  drawn_week(+When:dict, -Week:positive_integer) is det.

drawn_week(When, Week) :-
    (   given(week, When, Spans),
        is_of_type(list(list(between(0, 10080))), Spans),
        forall(member(Span, Spans), ( Span = [From, To], From < To ))
    ->  findall(From-To, member([From, To], Spans), Pairs),
        spans_week(Pairs, Week)
    ;   refuse("a week is a list of spans of minutes", [])
    ),
    fewest_windows(Week, Windows),
    length(Windows, Count),
    (   Count =:= 0
    ->  refuse("choose at least one hour", [])
    ;   Count > 14
    ->  refuse("these hours would take ~d rules; paint fewer separate blocks", [Count])
    ;   true
    ).

%!  hours_changes(+Week, +Inside:list, +Family:list, -Variants:list(list), -Changes:list) is det.
%
%   With Changes, to be within all the cuboids of some list of Variants is to be at the places of
%   Inside during Week. Family are the rules that are to follow.

hours_changes(Week, Inside, _, [Inside], []) :-
    cuboids_week(Inside, Week),
    !.
hours_changes(Week, Inside, Family, [Inside], [replace(cuboid(Name, Where, Old), cuboid(Name, Where, New))]) :-
    include(is_timed, Inside, [Name]),
    fewest_windows(Week, [New]),
    tacit_kb:cuboid(Name, Where, Old),
    Where-New \== anywhere-always,
    is_private(Family, Name),
    !.
hours_changes(Week, Inside, Family, Variants, Changes) :-
    partition(is_placeless, Inside, _, Boxed),
    foldl(untimed(Family), Boxed, Places, [], Untimed),
    fewest_windows(Week, Windows),
    foldl(window_variant(Places), Windows, Variants, Untimed, Changes).

is_timed(Name) :-
    \+ tacit_kb:cuboid(Name, _, always).

is_placeless(Name) :-
    tacit_kb:cuboid(Name, anywhere, _).

is_private(Family, Name) :-
    Family \== [],
    \+ is_foreign(Name),
    \+ has_other_use(Name),
    forall(( rule_in_force(_, Rule), rule_places(Rule, Inside, Outside, _) ),
           (   \+ memberchk(Name, Outside),
               (   memberchk(Name, Inside)
               ->  once(( member(Own, Family), Own =@= Rule ))
               ;   true
               )
           )).

untimed(Family, Name, Place, Before, After) :-
    once(tacit_kb:cuboid(Name, Box, When)),
    (   When == always
    ->  Place-After = Name-Before
    ;   is_private(Family, Name)
    ->  Place = Name,
        append(Before, [replace(cuboid(Name, Box, When), cuboid(Name, Box, always))], After)
    ;   tacit_kb:cuboid(Place, Same, always), same_box(Same, Box)
    ->  After = Before
    ;   added(place, Box-always, Place, Before, After)
    ).

window_variant(Places, always, Places, Changes, Changes) :- !.
window_variant(Places, Window, Variant, Before, After) :-
    (   tacit_kb:cuboid(Name, anywhere, Known),
        generated_name(Name),
        maplist(window_week, [Known, Window], [Week, Week])
    ->  After = Before
    ;   added(hours, anywhere-Window, Name, Before, After)
    ),
    append(Places, [Name], Variant).

added(Stem, Where-When, Name, Before, After) :-
    findall(Other, member(add(cuboid(Other, _, _)), Before), Taken),
    free_cuboid_name(Stem, 1, Taken, Name),
    append(Before, [add(cuboid(Name, Where, When))], After).
