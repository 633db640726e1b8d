:- module(tacit_review_drafts,
          [ draft_changes/3             % +Draft, +Base, -Changes
          ]).
:- autoload(library(apply), [exclude/3, foldl/4, foldl/5]).
:- autoload(library(error), [is_of_type/2]).
:- autoload(library(lists), [append/2, append/3, member/2, select/4]).
:- use_module('../english/captions', [shown_name/2]).
:- use_module('../knowledge/changes', [supposing/2]).
:- use_module('../knowledge/cuboids', [free_cuboid_name/4]).
:- use_module('../knowledge/hierarchy', [edge/2]).
:- use_module('../knowledge/store', [rule_in_force/2]).
:- use_module('../language/clauses', [check_setting/1]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/native', [text_name/2]).
:- use_module('../language/regions',
              [box_edges/2, fewest_windows/2, same_box/2, spans_week/2, window_week/2]).
:- use_module('../language/rules', [parts_rule/5, placed_rule/3, plain_clause/2, rule_places/4]).
:- use_module(policy, [rule_id/2]).
:- use_module(supersede, [own_name/2, superseded/3]).

/** <module> From what the owner draws to changes of clauses
*/

%!  draft_changes(+Draft:dict, +Base:list, -Changes:list) is det.
%
%   Changes make the changes of Base, and then those of the editor's Draft, which
%   `src/page/views.d.ts` describes.

draft_changes(Draft, Base, Changes) :-
    (   _{rule: Id, fields: Fields, where: Where, when: When} :< Draft
    ->  true
    ;   refuse("this is not a draft", [])
    ),
    step(rule_changes(Id, Fields, Where, When, Place, Hours), Base, Ruled),
    step(place_changes(Where, Place, Renamed), Ruled, Placed),
    step(hours_changes(When, Place-Renamed, Hours), Placed, Net),
    exclude(idle, Net, Changes).

step(Step, Before, After) :-
    supposing(Before, call(Step, Changes)),
    foldl(merged, Changes, Before, After).

% A change to what an earlier change wrote takes its place.
merged(Change, Before, After) :-
    (   Change = replace(Middle, New),
        (   select(add(Written), Before, add(New), After)
        ;   select(replace(Old, Written), Before, replace(Old, New), After)
        ),
        plain_clause(Written, Plain),
        Plain =@= Middle
    ->  true
    ;   append(Before, [Change], After)
    ).

idle(replace(Old, New)) :-
    Old =@= New.

refuse(Format, Arguments) :-
    input_error(nowhere, Format, Arguments).

% Makes the rule, and the cuboids that it lacks, and has it test them.
rule_changes(Id, Fields, Where, When, Place, Hours, Changes) :-
    drawn_place(Where, Place, NewPlaces),
    drawn_hours(When, Place, Hours, NewHours),
    append(Place, Hours, Names),
    (   Fields \== null
    ->  fields_rule(Fields, Blank),
        foldl(testing, Names, Blank, Rule),
        Rules = [add(Rule)]
    ;   Id == null
    ->  Rules = []
    ;   rule_in_force(_, Old),
        rule_id(Old, Id)
    ->  foldl(testing, Names, Old, Rule),
        Rules = [replace(Old, Rule)]
    ;   refuse("this rule is no longer in the policy", [])
    ),
    append([NewPlaces, NewHours, Rules], Changes).

% Place and Hours are lists of no cuboid's name, or one.
drawn_place(null, [], []) :- !.
drawn_place(Where, [Name], Changes) :-
    where_parts(Where, Old, New, Box),
    (   Old == null
    ->  require_free(New),
        Name = New,
        Changes = [add(cuboid(New, Box, always))]
    ;   named_cuboid(Old, Name),
        Changes = []
    ).

drawn_hours(null, _, [], []) :- !.
drawn_hours(When, Taken, Hours, Changes) :-
    when_parts(When, Old, Windows),
    (   Old \== null
    ->  named_cuboid(Old, Name),
        Hours-Changes = [Name]-[]
    ;   Windows == [always]
    ->  Hours-Changes = []-[]
    ;   free_cuboid_name(hours, 1, Taken, Name),
        Hours-Changes = [Name]-[add(cuboid(Name, anywhere, always))]
    ).

where_parts(Where, Old, New, Box) :-
    (   is_dict(Where),
        _{name: Old, rename: Text, box: Edges} :< Where,
        is_of_type(list(number), Edges),
        box_edges(Box, Edges)
    ->  typed_name(Text, New),
        catch(check_setting(cuboid(New, Box, always)), tacit_problem(_, Message, _),
              refuse("~w", [Message]))
    ;   refuse("a place needs a name and four edges", [])
    ).

when_parts(When, Old, Windows) :-
    (   is_dict(When),
        _{name: Old, week: Spans} :< When,
        is_of_type(list(list(between(0, 10080))), Spans),
        forall(member(Span, Spans), ( Span = [From, To], From < To ))
    ->  findall(From-To, member([From, To], Spans), Pairs),
        spans_week(Pairs, Week),
        fewest_windows(Week, Windows)
    ;   refuse("a week is a list of spans of minutes", [])
    ),
    length(Windows, Count),
    (   Count =:= 0
    ->  refuse("paint at least one hour", [])
    ;   Count > 14
    ->  refuse("these hours would take ~d rules; paint fewer separate blocks", [Count])
    ;   true
    ).

typed_name(Text, Name) :-
    (   string(Text),
        string_length(Text, Length),
        between(1, 200, Length)
    ->  text_name(Text, Name)
    ;   refuse("a name has from 1 to 200 characters", [])
    ).

named_cuboid(Text, Name) :-
    (   tacit_kb:cuboid(Name, _, _),
        shown_name(Name, Text)
    ->  true
    ;   refuse("there is no place called ~w", [Text])
    ).

require_free(Name) :-
    (   tacit_kb:cuboid(Name, _, _)
    ->  refuse("there is already a place called ~w", [Name])
    ;   true
    ).

% A name that has members stands for them. A field left blank is anything, and so is "anyone".
fields_rule(Fields, Rule) :-
    (   is_dict(Fields),
        _{effect: Text, subject: S, action: A, target: T, resource: R, purpose: P} :< Fields,
        memberchk(Text-Effect, ["allow"-allow, "deny"-deny]),
        S \== ""
    ->  (   memberchk(S, ["anyone", "Anyone"]) -> Who = "" ; Who = S ),
        foldl(field_argument, [Who, A, T, R, P], Arguments, Goals, []),
        parts_rule(Effect, Arguments, _, Goals, Rule)
    ;   refuse("a rule needs an effect, and someone whom it is for", [])
    ).

field_argument("", _) --> !.
field_argument(Text, Argument) -->
    { typed_name(Text, Name) },
    (   { edge(_, Name) }
    ->  [is_a(Argument, Name)]
    ;   { Argument = Name }
    ).

testing(Name, Old, New) :-
    rule_places(Old, Inside, Outside, _),
    (   ( memberchk(Name, Inside) ; memberchk(Name, Outside) )
    ->  New = Old
    ;   placed_rule(Old, [Name], New)
    ).

place_changes(null, [], [], []) :- !.
place_changes(Where, [Name], [Final], Changes) :-
    where_parts(Where, _, Wanted, Box),
    once(tacit_kb:cuboid(Name, Old, When)),
    (   Wanted \== Name
    ->  require_free(Wanted),
        Final = Wanted
    ;   same_box(Old, Box)
    ->  Final = Name
    ;   own_name(Name, Final)
    ),
    (   same_box(Old, Box) -> New = Old ; New = Box ),
    superseded(Name, [cuboid(Final, New, When)], Changes).

hours_changes(_, _, [], []) :- !.
hours_changes(When, Place-Renamed, Hours, Changes) :-
    (   Hours == Place -> Renamed = [Name] ; Hours = [Name] ),
    when_parts(When, _, [First|Others]),
    once(tacit_kb:cuboid(Name, Where, Old)),
    window_week(Old, Week),
    (   fewest_windows(Week, [First|Others])
    ->  Changes = []
    ;   own_name(Name, Own),
        foldl(further_cuboid(Name, Where), Others, Further, [Own], _),
        superseded(Name, [cuboid(Own, Where, First)|Further], Changes)
    ).

further_cuboid(Stem, Where, When, cuboid(Name, Where, When), Taken, [Name|Taken]) :-
    free_cuboid_name(Stem, 2, Taken, Name).
