:- module(tacit_gaps,
          [ rule_gap/3,                 % +Space, +Rule, -Gap
            uncertain/4,                % +Before, +After, -Cubes, -Reasons
            tried_requests/6,           % +Space, +Policies, +Uncertain, +Changes, +Options, -Tried
            side_shares/5               % +Space, +Policies, +Tried, +EffectSure, -Shares
          ]).
:- autoload(library(aggregate), [aggregate_all/3]).
:- autoload(library(apply), [convlist/3, foldl/5, include/3, maplist/3]).
:- autoload(library(lists), [append/2, append/3, member/2, nth1/3]).
:- autoload(library(ordsets), [ord_symdiff/3]).
:- autoload(library(pairs), [pairs_keys_values/3, pairs_values/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module('../decide/coverage', [granted_rows/2]).
:- use_module('../decide/table', [row_groups/4, with_table/3]).
:- use_module('../knowledge/changes', [bearing_changes/3, supposing/2]).
:- use_module('../knowledge/cuboids', [clock_zone/1, local_minute/2]).
:- use_module('../knowledge/store', [lookup/1]).
:- use_module('../language/bitsets', [set_index/2]).
:- use_module('../language/native', [rows_sample/4]).
:- use_module('../language/requests', [request_field/3, request_time/2]).
:- use_module('../language/rules', [mentions/2, parts_rule/5, rule_parts/5]).
:- use_module(cubes, [inhabited/1, overlaps/3]).
:- use_module(extents, [parts_extent/4]).
:- use_module(positions, [box_link/3, given_position/2]).
:- use_module(shares, [periods/3, typical_time/2]).
:- use_module(space,
              [ axis_cube/4, everything/2, field_axis/3, point_request/4, space_memo/2, space_timeline/2,
                space_universe/2
              ]).
:- use_module(timeline, [week_set/4, window_set/4]).
:- use_module(translate, [independent_parts/3]).
:- use_module(universe, [named_set/3, names_set/3, without_classes/3]).

/** <module> Where the impact of a change cannot be worked out

A rule that cannot be analysed, or that goes wrong, leaves a *gap*: the requests that it might decide,
unknown to its extent. Those in a gap whose answer a change might touch are *uncertain*. They are left
out of the difference, and some of them are decided one by one instead.

A policy is a dict of its `rules`, their `gaps`, its cuboids' `regions`, and the parts of a request that
are `tested`.
*/

%!  rule_gap(+Space, +Rule, -Gap) is semidet.
%
%   Gap is `gap(Key, Location-Cause, Cubes)`, if the Rule of `extents.pl` has one. Key stays the same
%   under changes that the rule cannot notice.

rule_gap(Space, rule(_, Location, Clause, _, Gap), gap(Key, Location-Cause, Cubes)) :-
    Gap =.. [Kind, Cause],
    space_memo(Space, Memo),
    rule_parts(Clause, Effect, Fields, Context, Goals),
    bearing_changes(Memo, Goals, Changes),
    variant_sha1(rule(Effect, Fields, Context, Goals)-Changes, Key),
    rule_bound(Space, Clause, Bound),
    (   Kind == spelling
    ->  space_universe(Space, Universe),
        maplist(named_set(Universe), [strangers, representatives], [Plain, Standing]),
        Strangers is Plain \/ Standing,
        findall(Cube,
                ( (   nth1(Axis, Fields, Field),
                      mentions(Goals, Field)
                  ;   mentions(Goals, Context),
                      field_axis(Space, attribute(_), Axis)
                  ),
                  axis_cube(Space, Axis, Strangers, Cube)
                ),
                Strange),
        overlaps(Strange, Bound, Cubes)
    ;   Cubes = Bound
    ).

% A request that fails the head, or the look-ups that come first, gets no further.
rule_bound(Space, Clause, Cubes) :-
    rule_parts(Clause, _, Fields, Context, Goals),
    once(( append(Leading, Rest, Goals), \+ ( Rest = [Next|_], is_plain_test(Next) ) )),
    member(Tests, [Leading, []]),
    parts_rule(allow, Fields, Context, Tests, Outline),
    independent_parts(Outline, [], Parts),
    parts_extent(Space, maybe, Parts, Outcome),
    (   Outcome = extent(Cubes, [])
    ;   Outcome = stopped(_, empty([]), _),
        Cubes = []
    ;   Tests == [],
        everything(Space, Whole),
        Cubes = [Whole]
    ),
    !.

is_plain_test(Goal) :-
    (   lookup(Goal)
    ;   subsumes_term(inside(_, _), Goal)
    ).

%!  uncertain(+Before:dict, +After:dict, -Cubes:list, -Reasons:list) is det.
%
%   Cubes hold the uncertain requests. An answer can change only in a cube, or
%   a gap, that the two policies do not share.

uncertain(Before, After, Cubes, Reasons) :-
    append(Before.gaps, After.gaps, Gaps),
    (   Gaps == []
    ->  Cubes-Reasons = []-[]
    ;   maplist(footprint, [Before, After], [Old, New]),
        ord_symdiff(Old, New, Unshared),
        pairs_values(Unshared, Touched),
        convlist(touched_gap(Touched), Gaps, Pairs),
        pairs_keys_values(Pairs, Reasons, Lists),
        append(Lists, All),
        sort(All, Cubes)
    ).

% An allow rule counts for less after one that may go wrong, so its key has their number.
footprint(Policy, Pairs) :-
    policy{rules: Rules, gaps: Gaps} :< Policy,
    findall(Key-Cube,
            ( (   append(Earlier, [rule(Effect, _, _, Cubes, _)|_], Rules),
                  aggregate_all(count, member(rule(allow, _, _, _, stopped(_)), Earlier), Count),
                  ( Effect == allow -> Key = Count ; Key = deny )
              ;   member(gap(Key, _, Cubes), Gaps)
              ),
              member(Cube, Cubes)
            ),
            Found),
    sort(Found, Pairs).

touched_gap(Touched, gap(_, Reason, Bound), Reason-Cubes) :-
    overlaps(Bound, Touched, Common),
    include(inhabited, Common, Cubes),
    Cubes \== [].

%!  tried_requests(+Space, +Policies:pair, +Uncertain:list, +Changes, +Options, -Tried:list) is det.
%
%   Tried are those of some Uncertain requests whose answer changes, as `NewEffect-Request`.

tried_requests(_, _, [], _, _, []) :- !.
tried_requests(Space, Policies, Uncertain, Changes, Options, Tried) :-
    contexts(Space, Policies, Contexts),
    length(Uncertain, Count),
    Budget is 20_000 // Count,
    findall(deny-Request,
            (   memberchk(likely(Decisions, Likely), Options),
                rows_sample(Likely, 5000, 0, Sample),
                row_groups(Decisions, [subject, context], Sample, Groups),
                member(group(_, _, Request), Groups)
            ;   member(Cube, Uncertain),
                cube_request(Space, Policies, Contexts, Budget, Cube, Request)
            ),
            Rows),
    with_table(Rows, Table,
               ( granted_rows(Table, Old),
                 supposing(Changes, granted_rows(Table, New)),
                 findall(Effect-Request, flipped(Table, Old, New, Effect, Request), Tried)
               )).

flipped(Table, Old, New, Effect, Request) :-
    member(Effect-Side, [allow-New, deny-Old]),
    Rows is (Old xor New) /\ Side,
    row_groups(Table, [subject, context], Rows, Groups),
    member(group(_, _, Request), Groups).

% One in each box and one in none, in each period; or else no context, if no rule looks at one.
contexts(Space, Before-After, Contexts) :-
    (   getbit(Before.tested \/ After.tested, 5) =:= 0
    ->  Contexts = [_-0]
    ;   append(Before.regions, After.regions, Regions),
        findall(Link, ( member(Where-_, Regions), box_link(sure, Where, Link) ), Links),
        findall(fails(Box), member(holds(Box), Links), Outside),
        window_periods(Space, Before-After, Periods),
        findall(Position-Index,
                ( ( Tests = Outside ; member(Link, Links), Tests = [Link] ),
                  given_position(Tests, Position),
                  member(Period, Periods),
                  once(typical_time(Period, Index))
                ),
                Found),
        sort(Found, Contexts)
    ).

% Each subject has an equal part of the Budget.
cube_request(Space, Before-After, Contexts, Budget, cube([S, A, T, R, P|_], _), Request) :-
    Tested is Before.tested \/ After.tested \/ 1,
    foldl(tried_values(Space, Tested), [S, A, T, R, P], [Subjects|Sets], 0, _),
    Each is max(1, Budget // max(1, popcount(Subjects))),
    set_index(Subjects, Subject),
    limit(Each, ( maplist(set_index, Sets, Others), member(Position-Time, Contexts) )),
    append([Subject|Others], [Time], Indexes),
    point_request(Space, [], point(Indexes, Position), Request).

% The individuals, one stranger and the missing value; or one value, if no rule looks at the field.
tried_values(Space, Tested, Set, Values, Bit, Next) :-
    Next is Bit + 1,
    space_universe(Space, Universe),
    named_set(Universe, strangers, Strangers),
    without_classes(Universe, Set, Individuals),
    (   getbit(Tested, Bit) =:= 1
    ->  Values is Individuals /\ \ (Strangers xor (2 << Bit))
    ;   Values = 1
    ).

window_periods(Space, Before-After, Periods) :-
    append(Before.regions, After.regions, Regions),
    space_timeline(Space, Timeline),
    clock_zone(Zone),
    findall(Set,
            ( member(_-When, Regions), When \== always,
              ( Set = 1 ; window_set(Timeline, Zone, When, Set) )
            ),
            Sets),
    periods(Space, Sets, Periods).

%!  side_shares(+Space, +Policies:pair, +Tried:list, +EffectSure:pair, -Shares:list) is det.
%
%   Shares are those that are Sure, and one for each request of Tried that comes to have Effect.

side_shares(Space, Policies, Tried, Effect-Sure, Shares) :-
    (   Tried == []
    ->  Shares = Sure
    ;   window_periods(Space, Policies, Periods),
        findall(Share, ( member(Effect-Request, Tried), request_share(Space, Periods, Request, Share) ),
                Shares, Sure)
    ).

request_share(Space, Periods, Request, [Subject, 0, 0, 0, 0, Period|Attributes]) :-
    findall(0, field_axis(Space, attribute(_), _), Attributes),
    space_universe(Space, Universe),
    (   request_field(Request, subject, Name)
    ->  names_set(Universe, [Name], Subject)
    ;   named_set(Universe, missing, Subject)
    ),
    (   request_time(Request, Seconds)
    ->  local_minute(Seconds, Minute),
        Week is 1 << Minute,
        space_timeline(Space, Timeline),
        clock_zone(Zone),
        week_set(Timeline, Zone, Week, Times)
    ;   Times = 1
    ),
    once(( member(Period, Periods), Period /\ Times =\= 0 )).
