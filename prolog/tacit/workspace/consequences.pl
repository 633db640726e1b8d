:- module(tacit_consequences,
          [ with_baseline/4,            % +Errors, +Changes, -Baseline, :Goal
            consequences/5,             % +Errors, +Baseline, +Changes, -Impact, -Told
            consequences/4              % +Changes, +Options, -Impact, -Told
          ]).
:- autoload(library(apply), [exclude/3, maplist/3]).
:- autoload(library(lists), [append/2, member/2, reverse/2]).
:- autoload(library(occurs), [sub_term/2]).
:- autoload(library(option), [option/2]).
:- autoload(library(ordsets), [ord_intersection/3, ord_subtract/3, ord_union/2]).
:- autoload(library(pairs), [pairs_values/2]).
:- use_module('../analysis/impact', [baseline/2, changes_impact/4]).
:- use_module('../decide/table', [allowed_rows/2, row_decisions/3]).
:- use_module('../english/access', [changes_scope/3]).
:- use_module('../english/edits', [caveat_sentence/2]).
:- use_module('../knowledge/changes', [supposing/2, with_cuboid_names/2]).
:- use_module('../knowledge/cuboids', [clock_zone/1]).
:- use_module('../knowledge/hierarchy', [is_class/1]).
:- use_module('../language/names', [subject_entries/2]).
:- use_module('../language/bitsets', [latest_rows/3]).
:- use_module('../language/regions', [spans_week/2, week_hours/2]).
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
%   Impact is as changes_impact/4 gives it. Told has a suggestion's `gains`, `losses`,
%   `gained_where`, `lost_where`, `exact`, `caveats`, `fixes` and `breaks`. With the option
%   home(Position), it also has `home_gains`: the subjects who gain a request from there.

consequences(Changes, Options, Impact, Told) :-
    with_errors(Options, Errors,
                with_baseline(Errors, Changes, Baseline,
                              consequences(Errors, Baseline, Changes, Impact, Told))).

consequences(Errors, Baseline, Changes, Impact, Told) :-
    errors{table: Table, options: Options} :< Errors,
    exclude(subsumes_term(add(time_zone(_))), Changes, Core),     % A zone is already supposed.
    with_cuboid_names(Core, Named),
    flipped_rows(Errors, Named, Corrected, Broken),
    Flipped is Corrected \/ Broken,
    changes_impact(Baseline, Named, [likely(Table, Flipped)], Impact),
    impact{gains: Gained, losses: Lost, caveats: Gaps} :< Impact,
    maplist(accesses(Table), [Gained, Lost], [Gains, Losses]),
    maplist(tally(Table), [Corrected, Broken], [Fixes, Breaks]),
    maplist(caveat_sentence, Gaps, Caveats),
    (   Caveats == [] -> Exact = true ; Exact = false ),
    findall(home_gains-Names, home_gains(Table, Baseline, Named, Options, Names), AtHome),
    maplist(changes_scope(Named), [gains, losses], [GainedWhere, LostWhere]),
    dict_pairs(Told, _, [ gains-Gains, losses-Losses, gained_where-GainedWhere, lost_where-LostWhere,
                          exact-Exact, caveats-Caveats, fixes-Fixes, breaks-Breaks
                        | AtHome
                        ]).

home_gains(Table, Baseline, Changes, Options, Names) :-
    option(home(Position), Options),
    changes_impact(Baseline, Changes, [at(Position)], Impact),
    get_dict(gains, Impact, Groups),
    pairs_values(Groups, Sets),
    ord_union(Sets, Subjects),
    worth_naming(Table, Subjects, Names).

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

% What holds for a stranger holds for every name in the knowledge, whether or not it is a person's.
% And a chart that has a ward passes for a nurse who has one, but never asks.
worth_naming(Table, Subjects, Names) :-
    field_entities(Table, subject, Askers),
    subject_entries(Askers, People),
    (   memberchk('$anyone', Subjects)
    ->  ord_intersection(Subjects, People, Known),
        Names = ['$anyone'|Known]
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
