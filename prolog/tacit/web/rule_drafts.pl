:- module(tacit_review_rule_drafts,
          [ rule_changes/3,             % +Draft, +Base, -Changes
            drafted_rule/2              % +Id, -Rule
          ]).
:- autoload(library(apply), [foldl/4, include/3, maplist/2, maplist/3]).
:- autoload(library(lists), [append/2, append/3, list_to_set/2, member/2]).
:- use_module('../english/english', [rule_sentence/2]).
:- use_module('../knowledge/changes', [supposing/2]).
:- use_module('../knowledge/cuboids', [cuboids_week/2]).
:- use_module('../knowledge/store', [rule_in_force/2, rule_in_force/4]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/rules', [renamed_cuboid/4, rule_effect/2, rule_places/4]).
:- use_module('../workspace/consequences', [consequences/4]).
:- use_module('../workspace/folder', [policy_file/1]).
:- use_module(condition_drafts, [with_tests/3]).
:- use_module(dates, [with_dates/3]).
:- use_module(exceptions, [followed/4, placed_denials/1, rebuilt_rule/4, rule_exception/3]).
:- use_module(field_drafts, [with_fields/3]).
:- use_module(hour_drafts, [drawn_week/2, hours_changes/5]).
:- use_module(members, [given/3, refuse/2]).
:- use_module(merging, [merged/3, then_changed/3]).
:- use_module(place_drafts, [places_changes/3]).
:- use_module(rules, [rule_id/2]).

/** <module> From the editor's draft of a rule to changes of clauses

The places are drawn first, then the rule is rewritten with its hours, and then its exceptions
follow. Whatever the draft leaves out stays as it is.
*/

%!  rule_changes(+Draft:dict, +Base:list, -Changes:list) is det.
%
%   Changes make the changes of Base, and then those of Draft. One with neither a `rule` nor `fields`
%   only draws places.

rule_changes(Draft, Base, Changes) :-
    place_drafts(Draft, Drafts, Extent),
    then_changed(places_changes(Drafts, Places), Base, Placed),
    (   given(rule, Draft, Id)
    ->  supposing(Base, drafted_rule(Id, Written)),
        foldl(renamed, Places, Written, Old),
        rewritten(Draft, old(Old), Extent-Places, Placed, Changes)
    ;   given(fields, Draft, Fields)
    ->  (   given(effect, Fields, _), given(subject, Fields, _)
        ->  rewritten(Draft, new, Extent-Places, Placed, Changes)
        ;   refuse("a rule needs an effect, and someone whom it is for", [])
        )
    ;   member(Place, Drafts), \+ given(name, Place, _), \+ ( given(rename, Place, Name), Name \== "" )
    ->  refuse("give the place a name", [])
    ;   Changes = Placed
    ).

% A list is `all` the places of the rule. A single place joins those that it has.
place_drafts(Draft, Drafts, Extent) :-
    (   given(where, Draft, Where)
    ->  (   is_list(Where) -> Drafts-Extent = Where-all ; Drafts-Extent = [Where]-some )
    ;   Drafts-Extent = []-some
    ).

%!  drafted_rule(+Id:string, -Rule) is det.
%
%   Rule is in force, and tacit may change it.

drafted_rule(Id, Rule) :-
    (   rule_in_force(_, _, Rule, Location),
        rule_id(Rule, Id)
    ->  (   is_editable(Location)
        ->  true
        ;   input_error(Location, "the page changes only policy.pl; change this in a text editor", [])
        )
    ;   refuse("this rule is no longer in the policy", [])
    ).

is_editable(File:_) :-
    (   File == suggestion
    ->  true
    ;   policy_file(File)
    ).

renamed(place(_, Was, Name), Rule, Renamed) :-
    renamed_cuboid(Was, Name, Rule, Renamed).

rewritten(Draft, Subject, Places, Before, Changes) :-
    then_changed(own_changes(Draft, Subject, Places, Rules, Followers), Before, Ruled),
    supposing(Ruled, maplist(require_single, Rules)),
    foldl(with_follower, Followers, Ruled, Changes).

own_changes(Draft, Subject, Places, Rules, Followers, Changes) :-
    (   Subject = old(Old) -> true ; Old = policy(allow, _, _, _, _, _) ),
    rule_places(Old, Inside0, Outside0, Unplaced0),
    (   given(tests, Draft, Edits) -> with_tests(Edits, Unplaced0, Tested) ; Tested = Unplaced0 ),
    (   given(fields, Draft, Fields) -> with_fields(Fields, Tested, Named) ; Named = Tested ),
    (   given(dates, Draft, Dates) -> with_dates(Dates, Named, Unplaced) ; Unplaced = Named ),
    tested_places(Places, Inside0-Outside0, Inside-Outside),
    wanted_week(Draft, Subject, Inside0, Inside, Week),
    findall(Exception, ( Subject = old(_), editable_exception(Old, Exception) ), Exceptions),
    cuboids_week(Inside0, Week0),
    findall(Rule,
            ( Subject = old(Rule) ; Week0 /\ \Week =:= 0, member(exception(Rule, _, [_|_]), Exceptions) ),
            Family),
    hours_changes(Week, Inside, Family, Variants, Cuboids),
    (   Subject = old(_), Unplaced-Variants-Outside =@= Unplaced0-[Inside0]-Outside0
    ->  Rules-Followers-Changes = []-[]-Cuboids
    ;   findall(Rule, ( member(Within, Variants), rebuilt_rule(Unplaced, Within, Outside, Rule) ), Rules),
        Rules = [First|Further],
        (   Subject = old(_) -> Main = replace(Old, First) ; Main = add(First) ),
        findall(Was-Deny,
                ( rule_effect(Unplaced, allow),
                  member(Exception, Exceptions),
                  arg(1, Exception, Was),
                  member(Within, Variants),
                  followed(Exception, Unplaced, Within, Deny)
                ),
                Followers),
        findall(add(Rule), member(Rule, Further), Added),
        append([Cuboids, [Main], Added], Changes)
    ).

editable_exception(Rule, Exception) :-
    placed_denials(Denials),
    rule_exception(Denials, Rule, Exception),
    arg(1, Exception, Deny),
    once(( rule_in_force(_, deny, Same, Location), Same =@= Deny, is_editable(Location) )).

% The hours that a rule is within are not among its places.
tested_places(Extent-Places, Inside0-Outside0, Inside-Outside) :-
    findall(Name, ( member(place(inside, _, Name), Places), \+ is_kept(Extent, Outside0, Name) ), In),
    findall(Name, member(place(outside, _, Name), Places), Out),
    (   Extent == all
    ->  include(stays(In), Inside0, KeptIn),
        KeptOut = []
    ;   KeptIn-KeptOut = Inside0-Outside0
    ),
    maplist(union, [KeptIn-In, KeptOut-Out], [Inside, Outside]).

is_kept(some, Outside, Name) :-
    memberchk(Name, Outside).

stays(Chosen, Name) :-
    (   memberchk(Name, Chosen)
    ->  true
    ;   tacit_kb:cuboid(Name, anywhere, _)
    ).

union(These-Those, All) :-
    append(These, Those, Both),
    list_to_set(Both, All).

% A rule that is moved to another place keeps its hours, even if they were the old place's.
wanted_week(Draft, Subject, Inside0, Inside, Week) :-
    (   given(when, Draft, When)
    ->  drawn_week(When, Week)
    ;   Subject = old(_)
    ->  cuboids_week(Inside0, Week)
    ;   cuboids_week(Inside, Week)
    ),
    (   Week =:= 0
    ->  refuse("this rule holds at no time; choose its hours", [])
    ;   true
    ).

% A deny rule never gives way to an edit of another rule. Its follower is added if anyone would otherwise
% slip past it, and takes its place only if it denies all that the old one did.
with_follower(Old-Deny, Before, After) :-
    supposing(Before, consequences([add(Deny)], [], _, Told)),
    (   _{losses: [], exact: true} :< Told
    ->  After = Before
    ;   supposing(Before, is_covered(Old, Deny))
    ->  merged(Before, [replace(Old, Deny)], After)
    ;   merged(Before, [add(Deny)], After)
    ).

is_covered(Old, Deny) :-
    once(( rule_in_force(deny, Same), Same =@= Old )),
    consequences([replace(Old, Deny)], [], Impact, _),
    get_dict(freed, Impact, []).

require_single(Rule) :-
    meaning(Rule, Meaning),
    findall(x, ( rule_in_force(_, Other), meaning(Other, Same), Same =@= Meaning ), Copies),
    (   Copies = [_, _|_]
    ->  rule_sentence(Rule, Sentence),
        refuse("the policy already has this rule: ~w", [Sentence])
    ;   true
    ).

% What a rule says, whatever its cuboids are called.
meaning(Rule, Unplaced-Week-Boxes-Holes) :-
    rule_places(Rule, Inside, Outside, Unplaced),
    cuboids_week(Inside, Week),
    findall(Box, ( member(Name, Inside), tacit_kb:cuboid(Name, Box, _), Box \== anywhere ), In),
    findall(Where-When, ( member(Name, Outside), tacit_kb:cuboid(Name, Where, When) ), Out),
    maplist(sort, [In, Out], [Boxes, Holes]).
