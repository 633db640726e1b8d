:- module(tacit_summaries,
          [ change/5,                   % +Setting, +Granting, +Cause, +Summary, -Change
            summaries/3,                % +Cubes, +Others, -Summaries
            policy_words/4              % +Space, +Side, +Clauses, -Words
          ]).
:- autoload(library(apply), [include/3, maplist/2, maplist/3]).
:- autoload(library(lists), [append/3, member/2, nth1/3, reverse/2, select/3]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module('../english/english', [rule_sentence/2]).
:- use_module('../language/regions', [daily_windows/2, same_box/2]).
:- use_module(cubes, [hull/3, merged/2, piece/3, place_test/1, point/2, projection/2, uncovered/3]).
:- use_module(groups, [grouping/2, set_values/4, subject_values/5]).
:- use_module(positions, [given_position/2, passes/2]).
:- use_module(space, [everything/2, field_axis/3, point_parts/4, space_timeline/2]).
:- use_module(timeline, [is_weekly/3, set_days/4, set_week/4]).

/** <module> A piece of a difference, in the policies' own words
*/

%!  summaries(+Cubes:list, +Others:list, -Summaries:list) is det.
%
%   Summaries tell of the requests in some of Cubes and none of Others. Past a dozen pieces, one account
%   of all the values concerned is more use than an exact list.

summaries(Cubes, Others, Summaries) :-
    findall(Piece, limit(13, ( member(Cube, Cubes), piece(Cube, Others, Piece) )), Pieces),
    (   length(Pieces, 13)
    ->  hull(Cubes, Others, Sets),
        Cubes = [cube(_, Links)|_],
        include(common_place(Cubes), Links, Places),
        Pieces = [First|_],
        point(First, Point),
        Summaries = [summary(Sets, Places, false, Point)]
    ;   merged(Pieces, Fewer),
        needed(Fewer, [], Needed),
        maplist(summary, Needed, Summaries)
    ).

% The cubes of one rule may overlap, so a piece may lie within another.
needed([], Kept, Needed) :-
    reverse(Kept, Needed).
needed([Piece|Pieces], Kept, Needed) :-
    (   ( member(Other, Pieces) ; member(Other, Kept) ),
        \+ uncovered(Piece, [Other], _)
    ->  needed(Pieces, Kept, Needed)
    ;   needed(Pieces, [Piece|Kept], Needed)
    ).

common_place(Cubes, Link) :-
    place_test(Link),
    forall(member(cube(_, Links), Cubes), memberchk(Link, Links)).

summary(Piece, summary(Sets, Places, Whole, Point)) :-
    Piece = cube(_, Links),
    projection(Piece, Sets),
    include(place_test, Links, Places),
    (   uncovered(cube(Sets, Places), [cube(Sets, Links)], _)
    ->  Whole = false
    ;   Whole = true
    ),
    point(Piece, Point).

%!  policy_words(+Space, +Side:oneof([old, new]), +Clauses:list, -Words:dict) is det.
%
%   Words has what change/5 needs of the policy in force, to tell what some of its Clauses cause. Any
%   other clause is worded by the knowledge in force at that time.

policy_words(Space, Side, Clauses,
             policy{side: Side, grouping: Grouping, cuboids: Cuboids, zone: Zone, sentences: Sentences}) :-
    grouping(Space, Grouping),
    findall(Name-Where, tacit_kb:cuboid(Name, Where, _), Cuboids),
    findall(Clause-Text, ( member(Clause, Clauses), rule_sentence(Clause, Text) ), Sentences),
    (   tacit_kb:time_zone(Named) -> Zone = Named ; Zone = none ).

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
