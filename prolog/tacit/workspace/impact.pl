:- module(tacit_impact,
          [ impact/4,                   % +Survey, +Trial, +Reach, -Impact
            measured_impact/2,          % +Changes, -Impact
            measured_reach/4            % +Survey, +Changes, -Trial, -Reach
          ]).
:- autoload(library(aggregate), [aggregate_all/3]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [append/2, member/2, reverse/2]).
:- autoload(library(ordsets), [ord_intersection/3]).
:- autoload(library(pairs), [pairs_values/2]).
:- use_module('../knowledge/changes', [christened/2]).
:- use_module(ranking, [tried/3]).
:- use_module(reach, [anyone/1, reach/4]).
:- use_module(survey, [with_survey/2]).
:- use_module(table, [allowed_rows/2, latest_rows/3, row_decisions/3]).

/** <module> What some changes would do, as their owner is told
*/

%!  measured_impact(+Changes:list, -Impact:dict) is det.
%!  impact(+Survey, +Trial:dict, +Reach:dict, -Impact:dict) is det.
%
%   Impact has a suggestion's `gains`, `losses`, `fixes` and `breaks`.

measured_impact(Changes, Impact) :-
    with_survey(Survey, ( measured_reach(Survey, Changes, Trial, Reach),
                          impact(Survey, Trial, Reach, Impact)
                        )).

impact(Survey, Trial, Reach, _{gains: Gains, losses: Losses, fixes: Fixed, breaks: Broken}) :-
    reach{gains: Gained, losses: Lost} :< Reach,
    maplist(accesses(Survey), [Gained, Lost], [Gains, Losses]),
    get_dict(table, Survey, Table),
    trial{fixes: Fixes, breaks: Breaks} :< Trial,
    maplist(tally(Table), [Fixes, Breaks], [Fixed, Broken]).

%!  measured_reach(+Survey, +Changes:list, -Trial:dict, -Reach:dict) is det.

measured_reach(Survey, Changes, Trial, Reach) :-
    christened(Changes, Named),
    tried(Survey, candidate(change, Named), Trial),
    trial{fixes: Fixes, breaks: Breaks} :< Trial,
    Flipped is Fixes \/ Breaks,
    reach(Survey, Named, Flipped, Reach).

accesses(Survey, Weeks, Accesses) :-
    findall(Hours-access{subjects: Names, hours: Hours, week: Stretches},
            ( member(Stretches-Subjects, Weeks),
              aggregate_all(sum(To - From), member(From-To, Stretches), Minutes),
              Hours is round(Minutes / 0.6) / 100,
              worth_naming(Survey, Subjects, Names)
            ),
            Timed),
    sort(1, @>=, Timed, Sorted),
    pairs_values(Sorted, Accesses).

% What holds for a stranger holds for every name in the knowledge, whether or not it is a person's.
worth_naming(Survey, Subjects, Names) :-
    anyone(Stranger),
    (   memberchk(Stranger, Subjects)
    ->  get_dict(seen, Survey, Seen),
        arg(1, Seen, Asked),
        ord_intersection(Subjects, Asked, Known),
        Names = [Stranger|Known]
    ;   Names = Subjects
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
