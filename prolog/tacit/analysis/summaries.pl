:- module(tacit_summaries,
          [ change/5                    % +Setting, +Granting, +Cause, +Summary, -Change
          ]).
:- autoload(library(apply), [include/3, maplist/2, maplist/3]).
:- autoload(library(lists), [append/3, member/2, nth1/3, select/3]).
:- use_module('../english/english', [rule_sentence/2]).
:- use_module('../language/regions', [daily_windows/2, same_box/2]).
:- use_module(groups, [set_values/4, subject_values/5]).
:- use_module(positions, [given_position/2, passes/2]).
:- use_module(space, [everything/2, field_axis/3, point_parts/4, space_timeline/2]).
:- use_module(timeline, [is_weekly/3, set_days/4, set_week/4]).

/** <module> A piece of a difference, in the policies' own words
*/

%!  change(+Setting, +Granting:dict, +Cause, +Summary, -Change:dict) is det.
%
%   Summary is `summary(Sets, PlaceTests, Whole, Point)`. It is told by the classes and the zone of
%   the policy Granting, which allows it.

change(setting(Space, Idle, Policies), Granting, cause(Effect, Location, Clause),
       summary(Sets, Places, Whole, Point), Change) :-
    findall(Field-Values, axis_values(Space, Granting.grouping, Clause, Sets, Whole, Field, Values), Pairs),
    Pairs = [_-S, _-A, _-T, _-R, _-P|Further],
    findall(Name-Values, member(attribute(Name)-Values, Further), Attributes),
    nth1(6, Sets, Times),
    where(Policies, Places, Where),
    hours(Space, [Granting|Policies], Times, When),
    (   is_regular(Space, When, Times) -> Entire = Whole ; Entire = false ),
    point_parts(Space, Idle, Point, Witness),
    cause_sentence(Policies, Granting, Effect, Clause, Sentence),
    Change = change{subject: S, action: A, target: T, resource: R, purpose: P, place: Where,
                    time: When, attributes: Attributes, whole: Entire, rule: Location, effect: Effect,
                    sentence: Sentence, witness: Witness}.

% Each field, and each attribute that matters. Where only some combinations are concerned anyway, it
% is no news that some shapes of name are in none.
axis_values(Space, Grouping, Clause, Sets, Whole, Field, Values) :-
    everything(Space, cube(Domains, _)),
    field_axis(Space, Field, Axis),
    Field \== time,
    maplist(nth1(Axis), [Domains, Sets], [Domain, Set]),
    \+ ( Field = attribute(_), Set =:= Domain ),
    (   Field == subject
    ->  subject_values(Grouping, Clause, Domain, Set, Exact)
    ;   set_values(Grouping, Domain, Set, Exact)
    ),
    (   Whole == false
    ->  include(is_listed, Exact.except, Except),
        Values = Exact.put(except, Except)
    ;   Values = Exact
    ).

is_listed(name(_)).
is_listed(class(_)).

% A request is granted by a policy's own allow or ask rule, or by its lacking the other's deny rule.
cause_sentence(Policies, Granting, Effect, Clause, Sentence) :-
    (   member(Policy, Policies),
        (   Policy.side == Granting.side -> Effect \== deny ; Effect == deny ),
        member(Written-Sentence, Policy.sentences),
        Written =@= Clause
    ->  true
    ;   rule_sentence(Clause, Sentence)
    ).

hours(Space, Policies, Times, time{windows: Windows, dates: Dates, zone: Zone, missing: Missing}) :-
    truth(getbit(Times, 0) =:= 1, Missing),
    once(( member(Policy, Policies), get_dict(zone, Policy, Zone), Zone \== none ; Zone = 'UTC' )),
    space_timeline(Space, Timeline),
    set_week(Timeline, Zone, Times, Week),
    (   popcount(Week) =:= 10080
    ->  Windows = always
    ;   daily_windows(Week, Windows)
    ),
    set_days(Timeline, Zone, Times, Ranges),
    (   memberchk(Ranges, [[], [none-none]])
    ->  Dates = always
    ;   Dates = Ranges
    ).

% The same hours are concerned on all the dates.
is_regular(Space, When, Times) :-
    space_timeline(Space, Timeline),
    is_weekly(Timeline, When.zone, Times).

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
