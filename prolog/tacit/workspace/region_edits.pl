:- module(tacit_region_edits,
          [ region_candidate/2          % +Errors, -Candidate
          ]).
:- autoload(library(apply), [foldl/4, foldl/5, maplist/3]).
:- autoload(library(lists), [append/2, append/3, member/2]).
:- use_module('../decide/coverage', [barred_rows/2, granted_rows/2, region_rows/4, rule_rows/4]).
:- use_module('../decide/table', [allowed_rows/2, table_key/2]).
:- use_module('../knowledge/changes', [supposing/2]).
:- use_module('../knowledge/cuboids', [generated_name/1]).
:- use_module('../knowledge/store', [rule_in_force/2]).
:- use_module('../language/native', [table_edits/5]).
:- use_module('../language/regions', [region_part/1, with_part/4]).
:- use_module('../language/rules', [rule_cuboid/2, rule_parts/5]).
:- use_module(audiences,
              [added_region/4, audience_rule/4, cuboids_region/2, region_cuboids/3, rule_audience/3]).
:- use_module(folder, [editable_cuboid/1, editable_rule/2]).
:- use_module(policy_errors, [error_sample/4, has_contexts/1, part_to_learn/3]).
:- use_module(restraint, [is_same_place/2]).

/** <module> Suggestions that change where and when a rule holds
*/

%!  region_candidate(+Errors, -Candidate) is nondet.
%
%   A rule's region moves, or gets a hole. A rule for a named place stays at that place.

region_candidate(Errors, Candidate) :-
    errors{table: Table, wrong: Wrong} :< Errors,
    has_contexts(Table),
    editable_rule(Effect, Rule),
    Effect \== ask,
    rule_audience(Rule, Audience, Cuboids),
    cuboids_region(Cuboids, Region),
    decisive_rows(Table, Effect, Rule, Audience, Decisive),
    Decisive /\ Wrong =\= 0,
    part_to_learn(Errors, Decisive, Rows),
    error_sample(Errors, Rows, 3000, Sample),
    region_edits(Table, Sample, Effect-Region, Edits),
    member(Edit, Edits),
    (   Edit = move(Rough)
    ->  least_move(Table, Rows, Effect, Region, Rough, Moved),
        Moved \== Region,
        forall(( member(Name, Cuboids), \+ generated_name(Name), tacit_kb:cuboid(Name, Box, _), Box \== anywhere ),
               ( Moved = Where-_, is_same_place(Box, Where) )),
        moved(Rule, Moved, Changes),
        Candidate = candidate(change, Changes)
    ;   Edit = hole(Hole),
        added_region(deny, Rule, Hole, Changes),
        Candidate = candidate(exception, Changes)
    ).

% The rows whose answer turns on this rule's region alone.
decisive_rows(Table, allow, Rule, Audience, Rows) :-
    rule_rows(Table, Audience, Sure, _),
    supposing([delete(Rule)], ( granted_rows(Table, Granted), barred_rows(Table, Barred) )),
    Rows is Sure /\ \ (Granted \/ Barred).
decisive_rows(Table, deny, Rule, Audience, Rows) :-
    rule_rows(Table, Audience, _, Possible),
    supposing([delete(Rule)], granted_rows(Table, Granted)),
    Rows is Possible /\ Granted.

region_edits(Table, Rows, Effect-(Where-When), Edits) :-
    Own = Effect-cuboid(own, Where, When),
    (   Effect == allow
    ->  Rules = [Own]
    ;   Rules = [Own, allow-cuboid(all, anywhere, always)]
    ),
    findall(cuboid(Name, Box, Window), tacit_kb:cuboid(Name, Box, Window), Known),
    table_key(Table, Key),
    table_edits(Key, Rows, Rules, Known, Found),
    findall(Edit, ( member(Index-(Its-cuboid(_, Box, Window)), Found),
                    region_edit(Index, Effect, Its, Box-Window, Edit)
                  ),
            Edits).

region_edit(1, _, _, Region, move(Region)).
region_edit(0, allow, deny, Region, hole(Region)) :-
    Region \== anywhere-always.

% Each edge, and each part of the window, goes back to where it was unless the decisions need it moved.
least_move(Table, Rows, Effect, Old, Rough, Moved) :-
    findall(Part, region_part(Part), Parts),
    foldl(taken_back(Table, Rows, Effect, Old), Parts, Rough, Moved).

taken_back(Table, Rows, Effect, Old, Part, Region0, Region) :-
    (   with_part(Part, Old, Region0, Tried),
        Tried \== Region0,
        maplist(misses(Table, Rows, Effect), [Region0, Tried], [Before, After]),
        After =< Before
    ->  Region = Tried
    ;   Region = Region0
    ).

misses(Table, Rows, Effect, Region, Count) :-
    region_rows(Table, Region, Sure, Possible),
    allowed_rows(Table, Allowed),
    (   Effect == allow
    ->  Count is popcount(Rows /\ (Sure xor Allowed))
    ;   Count is popcount(Rows /\ \ (Possible xor Allowed))
    ).

% A cuboid keeps the kind of limits that it has: one that names a place is not given hours.
moved(Rule, Where-When, Changes) :-
    rule_audience(Rule, Audience, Cuboids),
    cuboids_region(Cuboids, OldWhere-OldWhen),
    foldl(moved_cuboid(Rule, Where-When), Cuboids, Lists, Changes, Rest),
    (   OldWhere == anywhere -> NewWhere = Where ; NewWhere = anywhere ),
    (   OldWhen == always -> NewWhen = When ; NewWhen = always ),
    append(Lists, Kept),
    region_cuboids(NewWhere-NewWhen, Further, Facts),
    append(Kept, Further, Names),
    (   Names == Cuboids
    ->  Rest = []
    ;   rule_parts(Rule, Effect, _, _, _),
        audience_rule(Effect, Audience, Names, New),
        append(Facts, [replace(Rule, New)], Rest)
    ).

% One that other rules share may move for them all, or be left to them.
moved_cuboid(Rule, Where-When, Name, Names, Changes, Rest) :-
    once(tacit_kb:cuboid(Name, Box0, Window0)),
    (   Box0 == anywhere -> Box = anywhere ; Box = Where ),
    (   Window0 == always -> Window = always ; Window = When ),
    (   Box-Window == Box0-Window0
    ->  Names = [Name],
        Changes = Rest
    ;   editable_cuboid(Name),
        Box-Window \== anywhere-always,
        Names = [Name],
        Changes = [replace(cuboid(Name, Box0, Window0), cuboid(Name, Box, Window))|Rest]
    ;   once(( \+ editable_cuboid(Name)
             ; Box-Window == anywhere-always
             ; rule_in_force(_, Other), Other \=@= Rule, rule_cuboid(Other, Name)
             )),
        region_cuboids(Box-Window, Names, Facts),
        append(Facts, Rest, Changes)
    ).
