:- module(tacit_places,
          [ owner_places/1,             % -Places
            proposed_places/2,          % +Options, -Facts
            renaming_changes/3          % +Old, +New, -Changes
          ]).
:- autoload(library(lists), [member/2]).
:- use_module('../knowledge/changes', [supposing/2]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/native', [find_places/2]).
:- use_module('../language/rules', [renamed_cuboid/4, rule_cuboid/2]).
:- use_module(answers, [learning_options/2]).
:- use_module(folder, [editable_cuboid/1, editable_rule/2]).
:- use_module(records, [assumed_zone/1]).

/** <module> The places where the owner spends their time

Those that the policy does not name have a *proposed* name. One enters the policy when a rule that uses
it is accepted, or when the owner renames it. Call these in the workspace.
*/

%!  owner_places(-Places:list(dict)) is det.
%
%   Each has a `name`, a `box`, the `hours` a week spent there, and whether the policy has `saved` it.
%   The most visited comes first.

owner_places(Places) :-
    assumed_zone(Zone),
    learning_options(recorded, Options),
    supposing(Zone, find_places([representative(true)|Options], Found)),
    findall(place{name: Name, box: Box, hours: Hours, saved: Saved},
            ( member(place(cuboid(Name, Box, _), Share, false), Found),
              Hours is round(1680 * Share) / 10.0,
              (   tacit_kb:cuboid(Name, _, _) -> Saved = true ; Saved = false )
            ),
            Unsorted),
    sort(hours, @>=, Unsorted, Places).

%!  proposed_places(+Options:list, -Facts:list) is det.
%
%   Facts are cuboids for the proposed places, given the Options of learning_options/2.

proposed_places(Options, Facts) :-
    find_places(Options, Found),
    findall(cuboid(Name, Box, When),
            ( member(place(cuboid(Name, Box, When), _, false), Found), \+ tacit_kb:cuboid(Name, _, _) ),
            Facts).

%!  renaming_changes(+Old, +New, -Changes:list) is det.
%
%   Changes give the cuboid or proposed place Old the name New, in the rules too.

renaming_changes(_, '', _) :-
    input_error(nowhere, "a place's new name cannot be blank", []).
renaming_changes(_, New, _) :-
    tacit_kb:cuboid(New, _, _),
    input_error(nowhere, "the policy already has a place called ~w", [New]).
renaming_changes(Old, New, [replace(cuboid(Old, Where, When), cuboid(New, Where, When))|Changes]) :-
    tacit_kb:cuboid(Old, Where, When),
    !,
    (   editable_cuboid(Old)
    ->  findall(replace(Rule, Renamed),
                ( editable_rule(_, Rule),
                  once(( rule_cuboid(Rule, Name), Name == Old )),
                  renamed_cuboid(Old, New, Rule, Renamed)
                ),
                Changes)
    ;   input_error(nowhere, "~w is not in policy.pl, the only file that tacit changes", [Old])
    ).
renaming_changes(Old, New, [add(cuboid(New, Box, always))]) :-
    owner_places(Places),
    (   member(Place, Places),
        place{name: Old, box: Box} :< Place
    ->  true
    ;   input_error(nowhere, "there is no place called ~w; `places` lists them", [Old])
    ).
