:- module(tacit_consequences,
          [ with_baseline/4,            % +Errors, +Changes, -Baseline, :Goal
            consequences/5,             % +Errors, +Baseline, +Changes, -Impact, -Told
            consequences/4,             % +Changes, +Options, -Impact, -Told
            coarse_resource/1,          % ?Name
            worth_naming/3              % +Table, +Subjects, -Names
          ]).
:- autoload(library(apply), [convlist/3, include/3, maplist/3, partition/4]).
:- autoload(library(lists), [append/2, append/3, list_to_set/2, member/2, reverse/2]).
:- autoload(library(occurs), [sub_term/2]).
:- autoload(library(option), [option/2]).
:- autoload(library(ordsets), [ord_intersection/3, ord_subtract/3, ord_union/2, ord_union/3]).
:- autoload(library(pairs), [pairs_keys/2, pairs_values/2]).
:- use_module('../analysis/impact', [baseline/2, changes_impact/4]).
:- use_module('../decide/table', [allowed_rows/2, row_decisions/3]).
:- use_module('../english/access', [access_phrase/3, detail_phrases/3, detail_week/2, details_scope/2]).
:- use_module('../english/edits', [caveat_sentence/2, freeing_sentence/3]).
:- use_module('../knowledge/changes', [change_clause/3, needs_zone/1, supposing/2, with_cuboid_names/2]).
:- use_module('../knowledge/cuboids', [clock_zone/1]).
:- use_module('../knowledge/hierarchy', [is_class/1]).
:- use_module('../knowledge/store', [rule_in_force/2]).
:- use_module('../language/bitsets', [latest_rows/3]).
:- use_module('../language/names', [subject_entries/2]).
:- use_module('../language/regions', [box_holds/2, spans_week/2, week_hours/2]).
:- use_module('../language/rules', [is_pause/1, plain_clause/2, rule_cuboid/2]).
:- use_module(policy_errors, [field_entities/3, flipped_rows/4, seen_names/3, with_errors/3]).

/** <module> What some changes would do, as their owner is told
*/

:- meta_predicate with_baseline(+, +, -, 0).

%!  with_baseline(+Errors, +Changes, -Baseline, :Goal) is semidet.
%
%   Calls Goal once. Baseline serves for any of the changes within the term Changes.

with_baseline(Errors, Changes, Baseline, Goal) :-
    get_dict(table, Errors, Table),
    seen_names(Table, subject, Asked),
    findall(Name, ( sub_term(Name, Changes), atomic(Name), \+ is_class(Name) ), Written, Asked),
    sort(Written, Names),
    clock_zone(Zone),
    supposing([add(time_zone(Zone))], ( baseline(Names, Baseline), Goal )).

%!  consequences(+Changes:list, +Options:list, -Impact:dict, -Told:dict) is det.
%!  consequences(+Errors, +Baseline, +Changes:list, -Impact:dict, -Told:dict) is det.
%
%   Impact is as changes_impact/4 gives it. Told has a suggestion's `gains`, `losses`, `gained`, `lost`,
%   `gained_where`, `lost_where`, `weakens`, `paused`, `exact`, `caveats`, `fixes` and `breaks`. With the
%   option home(Position), it also has `home_gains`: the subjects who gain sight of that spot.
%
%   Unless Changes start or end a pause, they are judged as they will be once it is over.

consequences(Changes, Options, Impact, Told) :-
    include(subsumes_term(add(time_zone(_))), Changes, Zone),
    (   changes_pause(Changes) -> Judging = [despite_pause(false)|Options] ; Judging = Options ),
    supposing(Zone, with_errors(Judging, Errors,
                                with_baseline(Errors, Changes, Baseline,
                                              consequences(Errors, Baseline, Changes, Impact, Told)))).

changes_pause(Changes) :-
    member(Change, Changes),
    change_clause(Change, _, Rule),
    is_pause(Rule),
    !.

% Impact is worked out within one time zone. The decisions follow an owner who takes another name.
consequences(Errors, Baseline, Changes, Impact, Told) :-
    errors{table: Table, options: Options, paused: Paused} :< Errors,
    partition(changes_zone, Changes, Zoning, Core),
    with_cuboid_names(Core, Named),
    (   memberchk(replace(policy_owner(_), _), Named)
    ->  Corrected-Broken = 0-0
    ;   flipped_rows(Errors, Named, Corrected, Broken)
    ),
    Flipped is Corrected \/ Broken,
    changes_impact(Baseline, Named, [likely(Table, Flipped)], Impact),
    impact{gains: Gainers, losses: Losers, gained: Granted, lost: Withdrawn, caveats: Gaps} :< Impact,
    maplist(accesses(Table), [Gainers, Losers], [Gains, Losses]),
    supposing(Named, ( maplist(told_details(Table, Named), [Gains-Granted, Losses-Withdrawn], [Gained, Lost]),
                       maplist(details_scope, [Granted, Withdrawn], [GainedWhere, LostWhere])
                     )),
    maplist(tally(Table), [Corrected, Broken], [Fixes, Breaks]),
    findall(zone, moves_hours(Zoning), Causes, Gaps),
    maplist(caveat_sentence, Causes, Caveats),
    (   Caveats == [] -> Exact = true ; Exact = false ),
    findall(Sentence, weakening(Table, Impact, Sentence), Weakens),
    findall(home_gains-Names, home_gains(Table, Impact, Options, Names), AtHome),
    dict_pairs(Told, _, [ gains-Gains, losses-Losses, gained-Gained, lost-Lost, gained_where-GainedWhere,
                          lost_where-LostWhere, weakens-Weakens, paused-Paused, exact-Exact, caveats-Caveats,
                          fixes-Fixes, breaks-Breaks
                        | AtHome
                        ]).

changes_zone(Change) :-
    arg(1, Change, time_zone(_)).

moves_hours(Zoning) :-
    memberchk(replace(_, _), Zoning),
    findall(add(Clause), ( rule_in_force(_, Clause) ; Clause = cuboid(_, _, _), tacit_kb:Clause ), Policy),
    needs_zone(Policy).

weakening(Table, Impact, Sentence) :-
    get_dict(freed, Impact, Freed),
    member(Rule-Subjects, Freed),
    \+ is_pause(Rule),
    worth_naming(Table, Subjects, [Name|Names]),
    freeing_sentence([Name|Names], Rule, Sentence).

% Those who change in the same way share a line. A rule is named unless Changes write it or move its
% cuboid, and so show it. Of someone who was found by trying requests, only the hours are known.
told_details(Table, Changes, Groups-Details, Told) :-
    findall(told(What, Access, Hours, Rule)-Subjects,
            ( member(Detail, Details),
              _{subjects: All, clause: Clause, sentence: Sentence} :< Detail,
              worth_naming(Table, All, Subjects),
              detail_phrases(Detail, What, Access),
              detail_week(Detail, Week),
              week_hours(Week, Hours),
              (   writes(Changes, Clause) -> Rule = null ; Rule = Sentence )
            ),
            Sure),
    pairs_values(Sure, Sets),
    ord_union(Sets, Detailed),
    findall(told(null, Access, Hours, null)-Others,
            ( member(access{subjects: Subjects, hours: Hours, week: Spans}, Groups),
              sort(Subjects, Sorted),
              ord_subtract(Sorted, Detailed, Others),
              (   access_phrase("", Spans, Access) -> true ; Access = "" )
            ),
            Tried),
    append(Sure, Tried, Pairs),
    pairs_keys(Pairs, Keys),
    list_to_set(Keys, Lines),
    convlist(told_line(Pairs), Lines, Told).

writes(Changes, Clause) :-
    member(replace(cuboid(Name, _, _), _), Changes),
    rule_cuboid(Clause, Tested),
    Tested == Name,
    !.
writes(Changes, Clause) :-
    plain_clause(Clause, Plain),
    findall(Side, ( member(Change, Changes), change_clause(Change, Side, Own), plain_clause(Own, Same), Same =@= Plain ),
            Sides),
    sort(Sides, [_]).

told_line(Pairs, Line, detail{subjects: [Name|Names], what: What, access: Access, hours: Hours,
                              rule: Rule}) :-
    Line = told(What, Access, Hours, Rule),
    findall(Subject, ( member(Line-Subjects, Pairs), member(Subject, Subjects) ), Found),
    sort(Found, [Name|Names]).

home_gains(Table, Impact, Options, Names) :-
    option(home(Position), Options),
    impact{gains: Groups, gained: Details, caveats: Gaps} :< Impact,
    findall(Subjects,
            (   member(Detail, Details), shows(Position, Detail), get_dict(subjects, Detail, Subjects)
            ;   Gaps \== [], member(_-Subjects, Groups)
            ),
            Sets),
    ord_union(Sets, Gainers),
    worth_naming(Table, Gainers, Names).

shows(Position, Detail) :-
    _{place: Place, resource: Resources} :< Detail,
    get_dict(boxes, Place, Boxes),
    Boxes \== nowhere,
    forall(member(inside(_, _, Box), Boxes), box_holds(Box, Position)),
    \+ ( member(outside(_, _, Box), Boxes), box_holds(Box, Position) ),
    get_dict(only, Resources, Only),
    \+ ( is_list(Only), forall(member(Item, Only), ( Item = name(Name), coarse_resource(Name) )) ).

%!  coarse_resource(?Name) is nondet.
%
%   A server tells phones these where the location is not allowed. None of them gives an address away.

coarse_resource(neighbourhood).
coarse_resource(town).
coarse_resource(place_name).

accesses(Table, Groups, Accesses) :-
    findall(Hours-access{subjects: Names, hours: Hours, week: Spans},
            ( member(Spans-Subjects, Groups),
              spans_week(Spans, Week),
              week_hours(Week, Hours),
              worth_naming(Table, Subjects, Names),
              Names \== []
            ),
            Timed),
    sort(1, @>=, Timed, Sorted),
    pairs_values(Sorted, Accesses).

%!  worth_naming(+Table, +Subjects:ordset, -Names:list) is det.
%
%   What holds for a stranger holds for every name in the knowledge, whether or not it is a person's.
%   And a chart that has a ward passes for a nurse who has one, but never asks.

worth_naming(Table, Subjects, Names) :-
    field_entities(Table, subject, Askers),
    subject_entries(Askers, People),
    (   memberchk('$anyone', Subjects)
    ->  ord_intersection(Subjects, People, Known),
        ord_union(['$anyone'], Known, Names)
    ;   field_entities(Table, resource, Resources),
        ord_subtract(Resources, People, Things),
        ord_subtract(Subjects, Things, Names)
    ).

tally(Table, Rows, tally{allowed: Allows, denied: Denials, examples: Examples}) :-
    allowed_rows(Table, Wanted),
    Allowed is Rows /\ Wanted,
    Denied is Rows xor Allowed,
    Allows is popcount(Allowed),
    Denials is popcount(Denied),
    Room is 20 - min(Denials, 20),
    maplist(latest_decisions(Table), [Denied-20, Allowed-Room], Lists),
    append(Lists, Examples).

latest_decisions(Table, Rows-Most, Decisions) :-
    latest_rows(Rows, Most, Latest),
    row_decisions(Table, Latest, Oldest),
    reverse(Oldest, Decisions).
