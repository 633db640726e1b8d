:- module(tacit_impact,
          [ baseline/2,                 % +Names, -Baseline
            changes_impact/4            % +Baseline, +Changes, +Options, -Impact
          ]).
:- autoload(library(apply), [convlist/3, exclude/3, include/3, maplist/3, maplist/5]).
:- autoload(library(lists), [append/2, append/3, member/2, nth1/3]).
:- autoload(library(ordsets), [ord_subtract/3]).
:- autoload(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3, pairs_values/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module('../knowledge/changes', [supposing/2]).
:- use_module('../knowledge/cuboids', [clock_zone/1]).
:- use_module('../knowledge/store', [policy_fields/1]).
:- use_module('../language/bitsets', [blocks/3, union_of/2]).
:- use_module('../language/names', [subject_entries/2]).
:- use_module('../language/regions', [week_spans/2]).
:- use_module('../language/rules', [added_exception/4, plain_clause/2]).
:- use_module(cubes, [hull/3, meet/3, uncovered/3, within_effort/2]).
:- use_module(cuts, [policy_cuts/2]).
:- use_module(details, [details/4, set_subjects/3]).
:- use_module(extents, [effect_cubes/3, rule_extents/2]).
:- use_module(gains, [new_grants/4]).
:- use_module(gaps, [rule_gap/3, side_shares/5, tried_requests/6, uncertain/4]).
:- use_module(kinds, [space_kinds/2, touched_cells/3]).
:- use_module(shares, [shares/4, shares_hull/3, witness/5]).
:- use_module(space,
              [ everything/2, field_axis/3, further_cuts/3, space/2, space_memo/2, space_timeline/2,
                space_universe/2, vocabulary/2
              ]).
:- use_module(timeline, [set_week/4]).
:- use_module(universe, [named_set/3, set_names/3, without_classes/3]).

/** <module> Who gains and loses by some changes: what, where and when

This is the difference that `diff` finds, summed up by subject. It is exact unless the changes touch
requests that are uncertain, as `gaps.pl` defines them. Even then, all who are named do gain or lose.
*/

%!  baseline(+Names:ordset, -Baseline) is det.
%
%   Baseline is the policy in force, which must have a time zone. Its space also has Names, which must
%   include any new name in the changes that are tried on it.

baseline(Names, Baseline) :-
    vocabulary(Names, Vocabulary),
    laid_out(Vocabulary, Baseline).

laid_out(Vocabulary, baseline(Vocabulary, Space, Policy)) :-
    space([Vocabulary], Space),
    policy(Space, Policy).

% Changes that bring a new attribute, date, limit, network or pattern need a finer space.
fitted(Baseline0, Changes, Baseline) :-
    Baseline0 = baseline(Vocabulary0, Space, _),
    space_memo(Space, Memo),
    supposing(Changes, policy_cuts(Memo, Cuts)),
    further_cuts(Cuts, Vocabulary0, Vocabulary),
    (   Vocabulary == Vocabulary0
    ->  Baseline = Baseline0
    ;   laid_out(Vocabulary, Baseline)
    ).

policy(Space, policy{rules: Rules, gaps: Gaps, regions: Regions, tested: Tested}) :-
    rule_extents(Space, All),
    exclude(subsumes_term(rule(ask, _, _, _, _)), All, Rules),
    convlist(rule_gap(Space), Rules, Gaps),
    findall(Where-When, tacit_kb:cuboid(_, Where, When), Regions),
    policy_fields(Tested).

%!  changes_impact(+Baseline, +Changes:list, +Options:list, -Impact:dict) is det.
%
%   New cuboids in Changes must already have names. Impact has
%
%     - `gains` and `losses`: `Spans-Subjects`, for those whose access changes at the same times.
%       `'$anyone'` stands for any stranger, and `'$nobody'` for a request that names no subject.
%       The others are as subject_entries/2 gives them.
%     - `gained` and `lost`: the same in detail, where it is certain. Each is a change as `diff` has it,
%       with its `subjects` listed.
%     - `freed`: `Rule-Subjects` for each deny rule that would no longer hold them back somewhere,
%       whether or not any rule allows them there
%     - `caveats`: `Location-Cause` for each rule because of which others may gain or lose too. Cause
%       is text, or `shapes` if they are strangers whom it knows by the shape of their names.
%     - `unlocks`: the allow rules in force that would hold for a request for which they did not
%     - `witnesses`: some requests whose answer changes, as `NewEffect-Request`
%     - `digest`: a hash of the names, in each field, of the requests whose answer changes
%
%   The option likely(Table, Rows) gives some requests to try, should they be uncertain.

changes_impact(Baseline, Changes, Options, Impact) :-
    fitted(Baseline, Changes, baseline(_, Space, Before)),
    supposing(Changes, policy(Space, After)),
    uncertain(Before, After, Doubtful, Reasons),
    maplist(sure_side(Space, Doubtful), [allow-Before-After, deny-After-Before],
            [ side(Granted, Gained, Welcome, TooHard, Unlisted),
              side(Withdrawn, Lost, Unwelcome, AlsoTooHard, AlsoUnlisted)
            ]),
    details(Space, Changes, Granted-Withdrawn, GainedInDetail-LostInDetail),
    freed(Space, Changes, Before, After, Freed),
    append(TooHard, AlsoTooHard, Unfinished),
    pairs_keys_values(Unfinished, Excuses, Abandoned),
    append([Doubtful|Abandoned], Uncertain),
    tried_requests(Space, Before-After, Uncertain, Changes, Options, Tried),
    findall(Witness, limit(200, member(Witness, Tried)), Some),
    append([Welcome, Unwelcome, Some], Witnesses),
    maplist(side_shares(Space, Before-After, Tried), [allow-Gained, deny-Lost], Sides),
    maplist(subject_weeks(Space), Sides, [Gains, Losses]),
    append([Reasons, Excuses, Unlisted, AlsoUnlisted], Found),
    sort(Found, Caveats),
    unlocked(Before, After, Unlocks),
    maplist(changed_names(Space), Sides, Names),
    variant_sha1(Names, Digest),
    Impact = impact{gains: Gains, losses: Losses, gained: GainedInDetail, lost: LostInDetail, freed: Freed,
                    caveats: Caveats, unlocks: Unlocks, witnesses: Witnesses, digest: Digest}.

sure_side(Space, Doubtful, Effect-Before-After, side(Sure, Shares, Witnesses, Unfinished, Unlisted)) :-
    new_grants(Space, Before.rules, After.rules, Found),
    maplist(apart_from(Doubtful), Found, Grants),
    maplist(grant_side(Space, Effect), Grants, ShareLists, WitnessLists, Lists),
    maplist(append, [ShareLists, WitnessLists, Lists], [Shares, Witnesses, Unfinished]),
    pairs_keys_values(Pairs, Grants, ShareLists),
    findall(Grant, member(Grant-[_|_], Pairs), Sure),
    convlist(unlisted_subjects(Space), Pairs, Unlisted).

apart_from(Doubtful, grant(Cause, Cubes, Barred), grant(Cause, Cubes, Others)) :-
    append(Doubtful, Barred, All),
    include(touches(Cubes), All, Others).

% The subjects of a pattern or a range are too many to name, and fewer than anyone.
unlisted_subjects(Space, grant(cause(_, Location, _), _, _)-Shares, Location-shapes) :-
    space_universe(Space, Universe),
    maplist(named_set(Universe), [strangers, representatives], [Plain, Standing]),
    member([Subjects|_], Shares),
    Subjects /\ Standing =\= 0,
    Subjects /\ Plain =:= 0,
    !.

grant_side(Space, Effect, grant(cause(_, Location, _), Cubes, Others), Shares, Witnesses, Unfinished) :-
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

% Subjects who are in just the same shares change at the same times.
subject_weeks(Space, Shares, Groups) :-
    findall(Times-Subjects, member([Subjects, _, _, _, _, Times|_], Shares), Pairs),
    united_by_key(Pairs, ByTimes),
    pairs_values(ByTimes, Sets),
    union_of(Sets, Everyone),
    blocks(Everyone, Sets, Blocks),
    maplist(block_spans(Space, ByTimes), Blocks, Timed),
    united_by_key(Timed, BySpans),
    space_universe(Space, Universe),
    convlist(named_group(Universe), BySpans, Groups).

united_by_key(Pairs, United) :-
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(Key-Union, ( member(Key-Sets, Groups), union_of(Sets, Union) ), United).

block_spans(Space, ByTimes, Block, Spans-Block) :-
    findall(Times, ( member(Times-Subjects, ByTimes), Subjects /\ Block =\= 0 ), Sets),
    union_of(Sets, Union),
    space_timeline(Space, Timeline),
    clock_zone(Zone),
    set_week(Timeline, Zone, Union, Week),
    week_spans(Week, Spans).

named_group(Universe, Spans-Set, Spans-Subjects) :-
    set_subjects(Universe, Set, Subjects).

% A deny rule that cannot be analysed may free anyone, if it would notice the changes.
freed(Space, Changes, Before, After, Freed) :-
    policy{rules: Old, gaps: OldGaps} :< Before,
    policy{rules: New, gaps: NewGaps} :< After,
    effect_cubes(deny, New, Denied),
    sort(Denied, Kept),
    space_universe(Space, Universe),
    findall(Rule-Subjects,
            ( member(rule(deny, Location, Clause, Extent, _), Old),
              plain_clause(Clause, Rule),
              (   member(gap(Key, Location-_, _), OldGaps), \+ memberchk(gap(Key, _, _), NewGaps)
              ->  (   spared(Changes, Rule, Names) -> subject_entries(Names, Subjects) ; Subjects = ['$anyone'] )
              ;   sort(Extent, Own),
                  ord_subtract(Own, Kept, Cubes),
                  within_effort(hull(Cubes, Denied, [Set|_]), Finished),
                  (   Finished == true
                  ->  Given is Set /\ \1,
                      set_subjects(Universe, Given, Subjects)
                  ;   Subjects = ['$anyone']
                  )
              )
            ),
            Freed).

% All that changes is that Rule ends with an exception for these subjects.
spared([replace(Old, New)], Rule, Names) :-
    Old =@= Rule,
    added_exception(Old, New, parts([Subject|_], _, _), Spared),
    ( Spared = (Test, _) -> true ; Test = Spared ),
    ( Test = (Tested = Name) -> Names = [Name] ; Test = member(Tested, Names) ),
    Tested == Subject,
    ground(Names).

% A set with strangers is told by what it lacks, and without the names that come with their cells.
% That stays the same as the knowledge grows.
changed_names(Space, Shares, Names) :-
    shares_hull(Space, Shares, Sets),
    space_universe(Space, Universe),
    named_set(Universe, strangers, Strangers),
    everything(Space, cube(Domains, _)),
    space_kinds(Space, Kinds),
    findall(Told-Sorted,
            ( field_axis(Space, Field, Axis),
              Field \== time,
              maplist(nth1(Axis), [Domains, Sets], [Domain, Set]),
              (   Set /\ Strangers =:= 0
              ->  Told-Listed = only-Set
              ;   Told = except, Listed is Domain /\ \ (Set \/ Strangers)
              ),
              touched_cells(Kinds, Listed, Implied),
              Singular is Listed /\ \Implied,
              without_classes(Universe, Singular, Individuals),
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
