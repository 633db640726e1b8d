:- module(tacit_summaries,
          [ change/5                    % +Setting, +Granting, +Cause, +Summary, -Change
          ]).
:- autoload(library(apply), [maplist/2, maplist/3]).
:- autoload(library(lists), [append/3, member/2, select/3]).
:- use_module('../language/regions', [daily_windows/2, same_box/2]).
:- use_module(groups, [set_values/3]).
:- use_module(positions, [given_position/2, passes/2]).
:- use_module(space, [everything/2, point_parts/4, space_timeline/2]).
:- use_module(timeline, [set_week/4]).

/** <module> A piece of a difference, in the policies' own words
*/

%!  change(+Setting, +Granting:dict, +Cause, +Summary, -Change:dict) is det.
%
%   Summary is `summary(Sets, PlaceTests, Whole, Point)`. It is told by the classes and the zone of
%   the policy Granting, which allows it.

change(setting(Space, Idle, Policies), Granting, cause(Effect, Location, Clause),
       summary(Sets, Places, Whole, Point), Change) :-
    append(NameSets, [Times], Sets),
    !,
    maplist(set_values(Granting.grouping), NameSets, [S, A, T, R, P]),
    where(Policies, Places, Where),
    hours(Space, [Granting|Policies], Times, When),
    point_parts(Space, Idle, Point, Witness),
    cause_sentence(Policies, Granting, Effect, Clause, Sentence),
    Change = change{subject: S, action: A, target: T, resource: R, purpose: P, place: Where,
                    time: When, whole: Whole, rule: Location, effect: Effect, sentence: Sentence,
                    witness: Witness}.

% A request is granted by a policy's own allow or ask rule, or by its lacking the other's deny rule.
cause_sentence(Policies, Granting, Effect, Clause, Sentence) :-
    member(Policy, Policies),
    (   Policy.side == Granting.side -> Effect \== deny ; Effect == deny ),
    member(Written-Sentence, Policy.sentences),
    Written =@= Clause,
    !.

hours(Space, Policies, Times, time{windows: Windows, zone: Zone, missing: Missing}) :-
    truth(getbit(Times, 0) =:= 1, Missing),
    once(( member(Policy, Policies), get_dict(zone, Policy, Zone), Zone \== none ; Zone = 'UTC' )),
    everything(Space, cube([_, _, _, _, _, All], _)),
    (   Times \/ 1 =:= All
    ->  Windows = always
    ;   space_timeline(Space, Timeline),
        set_week(Timeline, Zone, Times, Week),
        daily_windows(Week, Windows)
    ).

where(Policies, Tests, place{boxes: Boxes, missing: Missing}) :-
    truth(maplist(passes('$unknown'(position)), Tests), Missing),
    (   given_position(Tests, _)
    ->  essential(Tests, [], Needed),
        maplist(named_box(Policies), Needed, Found),
        msort(Found, Boxes)
    ;   Boxes = nowhere
    ).

truth(Goal, Boolean) :-
    (   call(Goal)
    ->  Boolean = true
    ;   Boolean = false
    ).

% Leaves out each test that the others imply.
essential([], Kept, Kept).
essential([Test|Tests], Kept, Needed) :-
    Test =.. [Sign, Box],
    once(select(Sign, [holds, fails], [Other])),
    Opposite =.. [Other, Box],
    append([Opposite|Tests], Kept, All),
    (   given_position(All, _)
    ->  essential(Tests, [Test|Kept], Needed)
    ;   essential(Tests, Kept, Needed)
    ).

named_box([Old, New], Test, Named) :-
    Test =.. [Sign, place(_, Box)],
    memberchk(Sign-Relation, [holds-inside, fails-outside]),
    (   has_box(Old, Name, Box), has_box(New, Name, Box) -> Side = both
    ;   has_box(New, Name, Box)                          -> Side = new
    ;   has_box(Old, Name, Box)                          -> Side = old
    ),
    Named =.. [Relation, Name, Side, Box].

has_box(Policy, Name, Box) :-
    member(Name-Where, Policy.cuboids),
    same_box(Where, Box).
