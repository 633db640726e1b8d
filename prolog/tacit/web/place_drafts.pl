:- module(tacit_review_place_drafts,
          [ places_changes/3,           % +Drafts, -Places, -Changes
            place_removal/2,            % +Text, -Changes
            is_foreign/1,               % +Name
            has_other_use/1             % +Name
          ]).
:- autoload(library(apply), [foldl/5, maplist/3]).
:- autoload(library(error), [is_of_type/2]).
:- autoload(library(lists), [append/3]).
:- use_module('../english/captions', [shown_name/2]).
:- use_module('../english/whereabouts', [cuboid_title/2]).
:- use_module('../knowledge/changes', [supposing/2]).
:- use_module('../knowledge/cuboids',
              [cuboid_location/2, free_cuboid_name/4, generated_name/1, named_place/2]).
:- use_module('../knowledge/store', [clause_location/2, policy_rule/4, rule_in_force/2]).
:- use_module('../language/clauses', [check_setting/1]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/regions', [box_edges/2, goes_the_long_way/1, same_box/2]).
:- use_module('../language/rules', [renamed_cuboid/4, rule_cuboid/2, rule_places/4]).
:- use_module('../workspace/folder', [editable_cuboid/1, policy_file/1]).
:- use_module(members, [given/3, refuse/2, refusing/1, typed_name/2]).
:- use_module(merging, [merged/3]).

/** <module> Drawing, moving, renaming and deleting places

A place changes for every rule that uses it. One from another file stays as it is, and the rules of
policy.pl turn to a copy.
*/

%!  places_changes(+Drafts:list(dict), -Places:list, -Changes:list) is det.
%
%   Places has `place(Side, Was, Name)` for each draft. Was is `[]` for a new one.

places_changes(Drafts, Places, Changes) :-
    foldl(with_place, Drafts, Places, [], Changes).

with_place(Draft, place(Side, Was, Name), Before, After) :-
    (   given(side, Draft, Text) -> true ; Text = "inside" ),
    (   memberchk(Text-Side, ["inside"-inside, "outside"-outside, "exception"-exception])
    ->  true
    ;   refuse("a rule holds inside a place, or outside it", [])
    ),
    supposing(Before, place_changes(Draft, Was, Name, Changes)),
    merged(Before, Changes, After).

place_changes(Draft, Was, Name, Changes) :-
    (   given(name, Draft, Text)
    ->  named_cuboid(Text, Was),
        once(tacit_kb:cuboid(Was, Old, When)),
        (   drawn_box(Draft, Drawn), \+ same_box(Old, Drawn) -> Box = Drawn ; Box = Old ),
        (   wanted_name(Draft, Wanted), Wanted \== Was
        ->  require_free(Wanted, Was),
            Name = Wanted
        ;   Box \== Old, is_foreign(Was)
        ->  free_cuboid_name(Was, 2, [], Name)
        ;   Name = Was
        ),
        superseded(cuboid(Was, Old, When), cuboid(Name, Box, When), Changes)
    ;   drawn_box(Draft, Box)
    ->  Was = [],
        (   wanted_name(Draft, Name)
        ->  require_free(Name, []),
            require_new(Box)
        ;   free_cuboid_name(place, 1, [], Name)
        ),
        Changes = [add(cuboid(Name, Box, always))]
    ;   refuse("a new place needs four edges", [])
    ).

wanted_name(Draft, Name) :-
    given(rename, Draft, Text),
    Text \== "",
    typed_name(Text, Name).

drawn_box(Draft, Box) :-
    given(box, Draft, Edges),
    (   is_of_type(list(number), Edges),
        box_edges(Box, Edges)
    ->  refusing(check_setting(cuboid(drawn, Box, always)))
    ;   refuse("a place has four edges", [])
    ),
    (   goes_the_long_way(Box),
        \+ ( tacit_kb:cuboid(_, Known, _), same_box(Known, Box) )
    ->  refuse("the west edge is east of the east edge, so the place would go round the world", [])
    ;   true
    ).

named_cuboid(Text, Name) :-
    (   tacit_kb:cuboid(Name, _, _),
        shown_name(Name, Text)
    ->  true
    ;   refuse("there is no place called ~w", [Text])
    ).

require_free(Name, Own) :-
    downcase_atom(Name, Lower),
    (   tacit_kb:cuboid(Other, _, _), Other \== Own, downcase_atom(Other, Lower)
    ->  refuse("there is already a place called ~w", [Other])
    ;   generated_name(Name)
    ->  refuse("names such as ~w are kept for places that have none", [Name])
    ;   true
    ).

require_new(Box) :-
    (   named_place(Name, Known), same_box(Known, Box)
    ->  cuboid_title(Name, Title),
        refuse("this place is already called ~w", [Title])
    ;   true
    ).

%!  is_foreign(+Name) is semidet.
%
%   The cuboid is written in a file that tacit does not change.

is_foreign(Name) :-
    cuboid_location(Name, _),
    \+ editable_cuboid(Name).

superseded(Old, New, Changes) :-
    maplist(arg(1), [Old, New], [Was, Name]),
    (   Old == New
    ->  Changes = []
    ;   Was == Name
    ->  Changes = [replace(Old, New)]
    ;   require_plain_uses(Was),
        findall(replace(Rule, Renamed), ( using_rule(Was, Rule), renamed_cuboid(Was, Name, Rule, Renamed) ),
                Rules),
        (   is_foreign(Was)
        ->  Changes = [add(New)|Rules]
        ;   Changes = [replace(Old, New)|Rules]
        )
    ).

using_rule(Name, Rule) :-
    rule_in_force(_, Rule),
    once(( rule_cuboid(Rule, Used), Used == Name )).

%!  place_removal(+Text:string, -Changes:list) is det.
%
%   Changes delete the place, and every rule that uses it.

place_removal(Text, Changes) :-
    named_cuboid(Text, Name),
    (   is_foreign(Name)
    ->  cuboid_location(Name, Location),
        input_error(Location, "the page changes only policy.pl; delete this place in a text editor", [])
    ;   require_plain_uses(Name)
    ),
    findall(delete(Rule), using_rule(Name, Rule), Rules),
    once(tacit_kb:cuboid(Name, Where, When)),
    append(Rules, [delete(cuboid(Name, Where, When))], Changes).

% A use of the name that could not be brought along might be a deny rule that would then lapse.
require_plain_uses(Name) :-
    (   other_use(Name, Location)
    ->  input_error(Location, "this may also use ~w, and the page cannot rewrite it; make the \c
                               change in a text editor", [Name])
    ;   true
    ).

%!  has_other_use(+Name) is semidet.
%
%   Something other than a plain test in a rule of policy.pl may use the cuboid.

has_other_use(Name) :-
    other_use(Name, _),
    !.

other_use(Name, Location) :-
    unplain_goals(Location, Goals),
    rule_cuboid(Goals, Tested),
    \+ Tested \= Name.

unplain_goals(File:Line, Goals) :-
    policy_file(Own),
    policy_rule(_, Rule, _, File:Line),
    (   memberchk(File, [Own, suggestion])
    ->  rule_places(Rule, _, _, Goals)
    ;   Goals = Rule
    ).
unplain_goals(Location, Body) :-
    clause_location(Reference, Location),
    clause(_, Body, Reference).
