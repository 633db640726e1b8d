:- module(tacit_impact,
          [ baseline/2,                 % +Names, -Baseline
            changes_impact/4            % +Baseline, +Changes, +Options, -Impact
          ]).
:- autoload(library(apply), [convlist/3, foldl/4, foldl/5, include/3, maplist/3, maplist/4, maplist/5]).
:- autoload(library(lists), [append/2, append/3, member/2, nth1/3]).
:- autoload(library(option), [option/2]).
:- autoload(library(ordsets), [ord_symdiff/3, ord_union/3]).
:- autoload(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3, pairs_values/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module('../decide/coverage', [granted_rows/2]).
:- use_module('../decide/table', [row_groups/4, with_table/3]).
:- use_module('../knowledge/changes', [bearing_changes/3, supposing/2]).
:- use_module('../knowledge/cuboids', [clock_zone/1, local_minute/2]).
:- use_module('../knowledge/store', [lookup/1, policy_fields/1]).
:- use_module('../language/bitsets', [blocks/3, set_index/2, union_of/2, unite/3]).
:- use_module('../language/native', [rows_sample/4]).
:- use_module('../language/regions', [daily_spans/2, week_spans/2]).
:- use_module('../language/requests', [field_position/2, request_field/3, request_time/2]).
:- use_module('../language/rules', [mentions/2, parts_rule/5, plain_clause/2, rule_parts/5]).
:- use_module(cubes, [hull/3, inhabited/1, meet/3, overlaps/3, uncovered/3]).
:- use_module(extents, [new_grants/3, rule_extents/2]).
:- use_module(positions, [box_link/3, given_position/2]).
:- use_module(space,
              [ axis_cube/4, everything/2, parts_extent/4, point_request/4, space/2, space_memo/2,
                space_timeline/2, space_universe/2, vocabulary/2, within_effort/2
              ]).
:- use_module(timeline, [timeline_set/2, window_set/4]).
:- use_module(translate, [independent_parts/3]).
:- use_module(universe, [named_set/3, names_set/3, set_names/3]).

/** <module> Who gains and loses by some changes, and when

This is the difference that `diff` finds, summed up by subject. It is exact unless the changes touch
requests that some rule which cannot be analysed may decide. Those are *uncertain*: they are left out
of the difference, and some of them are decided one by one, so that all who are named do gain or lose.

A *share* is the six sets of `cubes.pl`, for some requests whose answer changes: each of its subjects
has such a request at each of its times.
*/

%!  baseline(+Names:ordset, -Baseline) is det.
%
%   Baseline is the policy in force, which must have a time zone. Its space also has Names, which must
%   include any new name in the changes that are tried on it.

baseline(Names, baseline(Space, Policy)) :-
    vocabulary(Names, Vocabulary),
    space([Vocabulary], Space),
    policy(Space, Policy).

policy(Space, policy{rules: Rules, gaps: Gaps, regions: Regions, tested: Tested}) :-
    rule_extents(Space, Rules),
    convlist(rule_gap(Space), Rules, Gaps),
    findall(Where-When, tacit_kb:cuboid(_, Where, When), Regions),
    policy_fields(Tested).

%!  changes_impact(+Baseline, +Changes:list, +Options:list, -Impact:dict) is det.
%
%   New cuboids in Changes must already have names. Impact has
%
%     - `gains` and `losses`: `Spans-Subjects`, for those whose access changes at the same times.
%       `'$anyone'` stands for any stranger, and `'$nobody'` for a request that names no subject.
%     - `caveats`: `Location-Cause` for each rule because of which others may gain or lose too
%     - `unlocks`: the allow rules in force that would hold for a request for which they did not
%     - `witnesses`: some requests whose answer changes, as `NewEffect-Request`
%     - `digest`: a hash of the names, in each field, of the requests whose answer changes
%
%   The option at(Position) leaves out requests from elsewhere. The option likely(Table, Rows)
%   gives some to try, should they be uncertain.

changes_impact(baseline(Space, Before), Changes, Options, Impact) :-
    supposing(Changes, policy(Space, After)),
    scope(Space, Options, Scope),
    uncertain(Scope, Before, After, Doubtful, Reasons),
    maplist(sure_side(Space, Scope, Doubtful), [allow-Before-After, deny-After-Before],
            [side(Gained, Welcome, TooHard), side(Lost, Unwelcome, AlsoTooHard)]),
    append(TooHard, AlsoTooHard, Unfinished),
    pairs_keys_values(Unfinished, Excuses, Abandoned),
    append([Doubtful|Abandoned], Uncertain),
    tried_requests(Space, Before-After, Uncertain, Changes, Options, Tried),
    findall(Witness, limit(200, member(Witness, Tried)), Some),
    append([Welcome, Unwelcome, Some], Witnesses),
    maplist(side_shares(Space, Before-After, Tried), [allow-Gained, deny-Lost], Sides),
    maplist(subject_weeks(Space), Sides, [Gains, Losses]),
    append(Reasons, Excuses, Found),
    sort(Found, Caveats),
    unlocked(Before, After, Unlocks),
    maplist(changed_names(Space), Sides, Names),
    variant_sha1(Names, Digest),
    Impact = impact{gains: Gains, losses: Losses, caveats: Caveats, unlocks: Unlocks,
                    witnesses: Witnesses, digest: Digest}.

scope(Space, Options, cube(Sets, Links)) :-
    everything(Space, cube(Sets, _)),
    findall(Link, ( option(at(at(Lat, Lon)), Options), box_link(sure, box(Lat, Lon, Lat, Lon), Link) ),
            Links).

% The exact part

sure_side(Space, Scope, Doubtful, Effect-Before-After, side(Shares, Witnesses, Unfinished)) :-
    new_grants(Before.rules, After.rules, Grants),
    maplist(grant_side(Space, Scope, Doubtful, Effect), Grants, ShareLists, WitnessLists, Lists),
    maplist(append, [ShareLists, WitnessLists, Lists], [Shares, Witnesses, Unfinished]).

grant_side(Space, Scope, Doubtful, Effect, grant(cause(_, Location, _), Granted, Barred),
           Shares, Witnesses, Unfinished) :-
    overlaps([Scope], Granted, Cubes),
    append(Doubtful, Barred, All),
    include(touches(Cubes), All, Others),
    within_effort(( shares(Space, Cubes, Others, Found),
                    findall(Effect-Request, witness(Space, Cubes, Others, Found, Request), Shown)
                  ),
                  Finished),
    (   Finished == true
    ->  Shares-Witnesses-Unfinished = Found-Shown-[]
    ;   Shares-Witnesses = []-[],
        Unfinished = [(Location-"its overlapping others in too many ways")-Cubes]
    ).

touches(Cubes, Other) :-
    member(Cube, Cubes),
    meet(Cube, Other, _),
    !.

% Within a period no cube starts or ends, so whoever gains at one of its times gains at all.
shares(Space, Cubes, Others, Shares) :-
    append(Cubes, Others, All),
    findall(Times, member(cube([_, _, _, _, _, Times], _), All), Sets),
    periods(Space, Sets, Periods),
    convlist(period_share(Space, Cubes, Others), Periods, Shares).

period_share(Space, Cubes, Others, Period, Share) :-
    axis_cube(Space, 6, Period, During),
    overlaps([During], Cubes, Parts),
    hull(Parts, Others, Share),
    Share \= [0|_].

% Witnesses differ in each field and fall on each day, so that no narrower change has them all.
witness(Space, Cubes, Others, Shares, Request) :-
    Shares \== [],
    foldl(with_share, Shares, [0, 0, 0, 0, 0, 0], Sets),
    findall(Index, ( member([_, _, _, _, _, Period], Shares), typical_time(Period, Index) ), Indexes),
    foldl(with_index, Indexes, 0, Times),
    axis_cube(Space, 6, Times, Typical),
    overlaps([Typical], Cubes, Timely),
    (   member(Index, Indexes),
        Axis = 6
    ;   field_position(_, Axis),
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

without_classes(Universe, Set, Individuals) :-
    named_set(Universe, classes, Classes),
    Individuals is Set /\ \Classes.

% The uncertain part

% Cubes hold every request that the rule might decide, or go wrong on, unknown to its extent.
% Two gaps have the same Key if no change can tell them apart.
rule_gap(Space, rule(_, Location, Clause, _, Gap), gap(Key, Location-Cause, Cubes)) :-
    Gap =.. [Kind, Cause],
    space_memo(Space, Memo),
    rule_parts(Clause, Effect, Fields, Context, Goals),
    bearing_changes(Memo, Goals, Changes),
    variant_sha1(rule(Effect, Fields, Context, Goals)-Changes, Key),
    rule_bound(Space, Clause, Bound),
    (   Kind == spelling
    ->  space_universe(Space, Universe),
        named_set(Universe, strangers, Strangers),
        findall(Cube,
                ( nth1(Axis, Fields, Field), mentions(Goals, Field), axis_cube(Space, Axis, Strangers, Cube) ),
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

% The answer can change only in a cube, or a gap, that the two policies do not share.
uncertain(Scope, Before, After, Cubes, Reasons) :-
    append(Before.gaps, After.gaps, Gaps),
    (   Gaps == []
    ->  Cubes-Reasons = []-[]
    ;   maplist(footprint, [Before, After], [Old, New]),
        ord_symdiff(Old, New, Unshared),
        pairs_values(Unshared, Differing),
        overlaps([Scope], Differing, Touched),
        convlist(touched_gap(Touched), Gaps, Pairs),
        pairs_keys_values(Pairs, Reasons, Lists),
        append(Lists, All),
        sort(All, Cubes)
    ).

footprint(Policy, Pairs) :-
    policy{rules: Rules, gaps: Gaps} :< Policy,
    findall(Key-Cube,
            ( ( member(rule(Key, _, _, Cubes, _), Rules) ; member(gap(Key, _, Cubes), Gaps) ),
              member(Cube, Cubes)
            ),
            Found),
    sort(Found, Pairs).

touched_gap(Touched, gap(_, Reason, Bound), Reason-Cubes) :-
    overlaps(Bound, Touched, Common),
    include(inhabited, Common, Cubes),
    Cubes \== [].

% Tried are those of some Uncertain requests whose answer changes, as `NewEffect-Request`.
tried_requests(_, _, [], _, _, []) :- !.
tried_requests(Space, Policies, Uncertain, Changes, Options, Tried) :-
    contexts(Space, Policies, Options, Contexts),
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
contexts(Space, Before-After, Options, Contexts) :-
    (   getbit(Before.tested \/ After.tested, 5) =:= 0
    ->  Contexts = [Position-0],
        ignore(option(at(Position), Options))
    ;   append(Before.regions, After.regions, Regions),
        findall(Link, ( member(Where-_, Regions), box_link(sure, Where, Link) ), Links),
        findall(fails(Box), member(holds(Box), Links), Outside),
        window_periods(Space, Before-After, Periods),
        findall(Position-Index,
                ( (   option(at(Position), Options)
                  ->  true
                  ;   ( Tests = Outside ; member(Link, Links), Tests = [Link] ),
                      given_position(Tests, Position)
                  ),
                  member(Period, Periods),
                  once(typical_time(Period, Index))
                ),
                Found),
        sort(Found, Contexts)
    ).

% Each subject has an equal part of the Budget.
cube_request(Space, Before-After, Contexts, Budget, cube([S, A, T, R, P, _], _), Request) :-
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
            ( member(_-When, Regions), When \== always, ( Set = 1 ; window_set(Timeline, Zone, When, Set) ) ),
            Sets),
    periods(Space, Sets, Periods).

% Summing up

side_shares(Space, Policies, Tried, Effect-Sure, Shares) :-
    (   Tried == []
    ->  Shares = Sure
    ;   window_periods(Space, Policies, Periods),
        findall(Share, ( member(Effect-Request, Tried), request_share(Space, Periods, Request, Share) ),
                Shares, Sure)
    ).

request_share(Space, Periods, Request, [Subject, 0, 0, 0, 0, Period]) :-
    space_universe(Space, Universe),
    (   request_field(Request, subject, Name)
    ->  names_set(Universe, [Name], Subject)
    ;   named_set(Universe, missing, Subject)
    ),
    (   request_time(Request, Seconds)
    ->  local_minute(Seconds, Minute),
        Index is Minute + 1
    ;   Index = 0
    ),
    once(( member(Period, Periods), getbit(Period, Index) =:= 1 )).

% Subjects who are in just the same shares change at the same times.
subject_weeks(Space, Shares, Groups) :-
    findall(Times-Subjects, member([Subjects, _, _, _, _, Times], Shares), Pairs),
    united_by_key(Pairs, ByTimes),
    pairs_values(ByTimes, Sets),
    union_of(Sets, Everyone),
    blocks(Everyone, Sets, Blocks),
    maplist(block_spans(ByTimes), Blocks, Timed),
    united_by_key(Timed, BySpans),
    space_universe(Space, Universe),
    convlist(named_group(Universe), BySpans, Groups).

united_by_key(Pairs, United) :-
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(Key-Union, ( member(Key-Sets, Groups), union_of(Sets, Union) ), United).

block_spans(ByTimes, Block, Spans-Block) :-
    findall(Times, ( member(Times-Subjects, ByTimes), Subjects /\ Block =\= 0 ), Sets),
    union_of(Sets, Union),
    Week is Union >> 1,
    week_spans(Week, Spans).

named_group(Universe, Spans-Set, Spans-Subjects) :-
    named_set(Universe, strangers, Strangers),
    without_classes(Universe, Set, Individuals),
    Known is Individuals /\ \ (Strangers \/ 1),
    set_names(Universe, Known, Names),
    (   Set /\ Strangers =\= 0
    ->  Others = ['$anyone']
    ;   getbit(Set, 0) =:= 1
    ->  Others = ['$nobody']
    ;   Others = []
    ),
    ord_union(Others, Names, Subjects),
    Subjects \== [].

% A set with strangers is told by what it lacks, which stays the same as the knowledge grows.
changed_names(Space, Shares, Names) :-
    foldl(with_share, Shares, [0, 0, 0, 0, 0, 0], Sets),
    space_universe(Space, Universe),
    named_set(Universe, strangers, Strangers),
    named_set(Universe, all, All),
    findall(Told-Sorted,
            ( field_position(_, Axis),
              nth1(Axis, Sets, Set),
              (   Set /\ Strangers =:= 0
              ->  Told-Listed = only-Set
              ;   Told = except, Listed is All /\ \ (Set \/ Strangers)
              ),
              without_classes(Universe, Listed, Individuals),
              set_names(Universe, Individuals, Found),
              msort(Found, Sorted)
            ),
            Names).

unlocked(Before, After, Rules) :-
    policy{rules: Old} :< Before,
    policy{rules: New} :< After,
    findall(Rule,
            ( member(rule(allow, Location, Clause, Was, _), Old),
              once(( member(rule(allow, Location, Same, Is, _), New), Same =@= Clause )),
              Is \== Was,
              once(( member(Cube, Is), uncovered(Cube, Was, _) )),
              plain_clause(Clause, Rule)
            ),
            Rules).

% Times, in a space of one zone: bit 0 for none, and then the minutes of a week

periods(Space, Sets, Periods) :-
    space_timeline(Space, Timeline),
    timeline_set(Timeline, Always),
    blocks(Always, Sets, Periods).

% The middle of the period's first span on each day, or else no time.
typical_time(1, 0) :- !.
typical_time(Period, Index) :-
    Week is Period >> 1,
    daily_spans(Week, Spans),
    findall(Day-Middle, ( member(From-To, Spans), Day is From // 1440, Middle is (From + To) // 2 ), Pairs),
    sort(1, @<, Pairs, Firsts),
    member(_-Minute, Firsts),
    Index is Minute + 1.
