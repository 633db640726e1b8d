:- module(tacit_shares,
          [ shares/4,                   % +Space, +Cubes, +Others, -Shares
            witness/5,                  % +Space, +Cubes, +Others, +Shares, -Request
            shares_hull/3,              % +Space, +Shares, -Sets
            periods/3,                  % +Space, +Sets, -Periods
            typical_time/2              % +Period, -Index
          ]).
:- autoload(library(apply), [convlist/3, foldl/4, maplist/4]).
:- autoload(library(lists), [append/3, member/2, nth1/3]).
:- use_module('../language/bitsets', [blocks/3, set_index/2, unite/3]).
:- use_module('../language/native', [rows_sample/4]).
:- use_module('../language/regions', [daily_spans/2]).
:- use_module(cubes, [hull/3, overlaps/3, uncovered/3]).
:- use_module(space, [axis_cube/4, field_axis/3, point_request/4, space_timeline/2, space_universe/2]).
:- use_module(timeline, [timeline_set/2]).
:- use_module(universe, [named_set/3, without_classes/3]).

/** <module> Who has a request in a set, and when

A *share* is the sets, as in a cube, of the values that some requests have. Each of its subjects has
such a request at each of its times. The space has one zone.
*/

%!  shares(+Space, +Cubes:list, +Others:list, -Shares:list) is det.
%
%   Shares sum up the requests that are in some of Cubes and none of Others, a period at a time.

shares(Space, Cubes, Others, Shares) :-
    append(Cubes, Others, All),
    findall(Times, member(cube([_, _, _, _, _, Times|_], _), All), Sets),
    periods(Space, Sets, Periods),
    convlist(period_share(Space, Cubes, Others), Periods, Shares).

period_share(Space, Cubes, Others, Period, Share) :-
    axis_cube(Space, 6, Period, During),
    overlaps([During], Cubes, Parts),
    hull(Parts, Others, Share),
    Share \= [0|_].

%!  witness(+Space, +Cubes:list, +Others:list, +Shares:list, -Request) is nondet.
%
%   Some of those requests. They differ in each field and fall on each day, so that a smaller set is
%   unlikely to have them all.

witness(Space, Cubes, Others, Shares, Request) :-
    Shares \== [],
    shares_hull(Space, Shares, Sets),
    findall(Index, ( member([_, _, _, _, _, Period|_], Shares), typical_time(Period, Index) ), Indexes),
    foldl(with_index, Indexes, 0, Times),
    axis_cube(Space, 6, Times, Typical),
    overlaps([Typical], Cubes, Timely),
    (   member(Index, Indexes),
        Axis = 6
    ;   field_axis(Space, Field, Axis),
        Field \== time,
        nth1(Axis, Sets, Set),
        typical_values(Space, Set, Values),
        rows_sample(Values, 40, 0, Sample),
        set_index(Sample, Index)
    ),
    Only is 1 << Index,
    axis_cube(Space, Axis, Only, Slice),
    overlaps([Slice], Timely, Parts),
    once(( member(Part, Parts), uncovered(Part, Others, Point) )),
    point_request(Space, [], Point, Request).

%!  shares_hull(+Space, +Shares:list, -Sets:list) is det.

shares_hull(Space, Shares, Sets) :-
    findall(0, field_axis(Space, _, _), None),
    foldl(with_share, Shares, None, Sets).

with_share(Share, Sets0, Sets) :-
    maplist(unite, Share, Sets0, Sets).

with_index(Index, Set0, Set) :-
    Set is Set0 \/ 1 << Index.

% A stranger if Set has any, since no list of names has that. Otherwise its individuals, if any.
typical_values(Space, Set, Values) :-
    space_universe(Space, Universe),
    named_set(Universe, strangers, Strangers),
    without_classes(Universe, Set, Individuals),
    (   Set /\ Strangers =\= 0
    ->  Values is 1 << lsb(Set /\ Strangers)
    ;   Individuals =\= 0
    ->  Values = Individuals
    ;   Values = Set
    ).

%!  periods(+Space, +Sets:list, -Periods:list) is det.
%
%   Within one of Periods, none of these Sets of times starts or ends.

periods(Space, Sets, Periods) :-
    space_timeline(Space, Timeline),
    timeline_set(Timeline, Always),
    blocks(Always, Sets, Periods).

%!  typical_time(+Period, -Index) is nondet.
%
%   The middle of the period's first span on each day, or else no time.

typical_time(1, 0) :- !.
typical_time(Period, Index) :-
    Week is Period >> 1,
    daily_spans(Week, Spans),
    findall(Day-Middle, ( member(From-To, Spans), Day is From // 1440, Middle is (From + To) // 2 ), Pairs),
    sort(1, @<, Pairs, Firsts),
    member(_-Minute, Firsts),
    Index is Minute + 1.
