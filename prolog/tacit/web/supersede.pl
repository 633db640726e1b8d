:- module(tacit_review_supersede,
          [ superseded/3,               % +Name, +Cuboids, -Changes
            own_name/2                  % +Name, -Own
          ]).
:- autoload(library(apply), [foldl/4, maplist/3]).
:- autoload(library(lists), [append/3, member/2]).
:- use_module('../knowledge/cuboids', [cuboid_location/2, free_cuboid_name/4]).
:- use_module('../knowledge/store', [clause_location/2, policy_rule/4, rule_in_force/2]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/rules', [clause_parts/3, parts_clause/3, rule_cuboid/2, rule_places/4]).
:- use_module('../workspace/folder', [editable_cuboid/1, policy_file/1]).

/** <module> Moving, renaming and splitting a cuboid

A cuboid changes for every rule that uses it, so that a deny rule goes on carving the allow rule
whose conditions it repeats. One from another file stays as it is, and the rules of policy.pl turn
to a copy.
*/

%!  own_name(+Name, -Own) is det.
%
%   Own is what the cuboid Name is called once policy.pl has changed it.

own_name(Name, Own) :-
    (   foreign_cuboid(Name)
    ->  free_cuboid_name(Name, 2, [], Own)
    ;   Own = Name
    ).

foreign_cuboid(Name) :-
    cuboid_location(Name, _),
    \+ editable_cuboid(Name).

%!  superseded(+Name, +Cuboids:list, -Changes:list) is det.
%
%   With Changes, Cuboids together take the place of the one called Name.

superseded(Name, Cuboids, Changes) :-
    once(tacit_kb:cuboid(Name, Where, When)),
    Cuboids = [First|Further],
    findall(add(Cuboid), member(Cuboid, Further), Added),
    (   foreign_cuboid(Name), \+ arg(1, First, Name)
    ->  Written = [add(First)|Added]
    ;   Written = [replace(cuboid(Name, Where, When), First)|Added]
    ),
    maplist(arg(1), Cuboids, Names),
    (   Names == [Name]
    ->  Changes = Written
    ;   require_plain_uses(Name),
        findall(Change, repointed(Name, Names, Change), Repointed),
        append(Written, Repointed, Changes)
    ).

% A use of the name that could not be brought along might be a deny rule that would then lapse.
require_plain_uses(Name) :-
    (   other_use(Location, Goals),
        rule_cuboid(Goals, Tested),
        \+ Tested \= Name
    ->  input_error(Location, "this may also use ~w, and the page cannot rewrite it; make the \c
                               change in a text editor", [Name])
    ;   true
    ).

other_use(File:Line, Goals) :-
    policy_file(Own),
    policy_rule(_, Rule, _, File:Line),
    (   memberchk(File, [Own, suggestion])
    ->  rule_places(Rule, _, _, Goals)
    ;   Goals = Rule
    ).
other_use(Location, Body) :-
    clause_location(Reference, Location),
    clause(_, Body, Reference).

% To be inside is to be inside one of them, a rule for each. To be outside is to be outside all.
repointed(Name, [First|Further], Change) :-
    rule_in_force(_, Old),
    rule_places(Old, Inside, Outside, _),
    once(( memberchk(Name, Inside) ; memberchk(Name, Outside) )),
    (   Chosen = First,
        Change = replace(Old, New)
    ;   memberchk(Name, Inside),
        member(Chosen, Further),
        Change = add(New)
    ),
    clause_parts(Old, Head, Goals0),
    foldl(repointed_goal(Name, Chosen, [First|Further]), Goals0, Goals, []),
    parts_clause(Head, Goals, New).

repointed_goal(Name, Chosen, All, Goal) -->
    (   { subsumes_term(inside(_, Name), Goal), arg(1, Goal, Context) }
    ->  [inside(Context, Chosen)]
    ;   { subsumes_term(\+ inside(_, Name), Goal), Goal = (\+ inside(Context, _)) }
    ->  foldl(outside(Context), All)
    ;   [Goal]
    ).

outside(Context, Name) -->
    [\+ inside(Context, Name)].
