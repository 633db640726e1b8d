:- module(tacit_review_showing,
          [ showing/1,                  % :Goal
            zoned/1,                    % :Goal
            recorded_zone/1             % -Changes
          ]).
:- autoload(library(apply), [maplist/3]).
:- use_module('../knowledge/changes', [supposing/2]).
:- use_module('../knowledge/cuboids', [clock_zone/1]).
:- use_module('../language/native', [sql/3]).
:- use_module('../workspace/decisions', [recorded_decisions/1]).
:- use_module('../workspace/folder', [current_workspace/1, in_workspace/1]).
:- use_module('../workspace/records', [assumed_zone/1, workspace_decisions/3, workspace_fixes/2]).
:- use_module(evidence, [evidence_stamp/1, hold_evidence/5]).
:- use_module(rules, [rule_id/2]).

/** <module> The knowledge and the evidence that a view is made from
*/

:- meta_predicate showing(0), zoned(0).

%   Beyond these the page draws a sample.

most(decisions, 40_000).
most(fixes, 10_000).

%!  showing(:Goal) is semidet.
%
%   Calls Goal once, with the knowledge and the evidence up to date, in the workspace if one is open.

showing(Goal) :-
    (   current_workspace(_)
    ->  in_workspace(( hold_recorded, Goal ))
    ;   (   evidence_stamp(_)
        ->  true
        ;   recorded_decisions(All),
            clock_zone(Zone),
            hold_evidence("", Zone, All, false, [])
        ),
        once(Goal)
    ).

hold_recorded :-
    zoned(clock_zone(Zone)),
    sql('SELECT count(*), max(id), total(recorded), total(id * (effect = \'allow\')), \c
         (SELECT total(time + seconds) FROM fixes) FROM decisions', [], Totals),
    rule_id(Zone-Totals, Stamp),
    (   evidence_stamp(Stamp)
    ->  true
    ;   maplist(most, [decisions, fixes], [MostDecisions, MostFixes]),
        workspace_decisions(MostDecisions, Decisions, Total),
        (   Total > MostDecisions -> Sampled = true ; Sampled = false ),
        workspace_fixes(MostFixes, Fixes),
        hold_evidence(Stamp, Zone, Decisions, Sampled, Fixes)
    ).

%!  zoned(:Goal) is semidet.
%
%   Calls Goal once, as if the policy had the time zone of the recorded decisions.

zoned(Goal) :-
    (   current_workspace(_),
        recorded_zone(Changes)
    ->  supposing(Changes, Goal)
    ;   once(Goal)
    ).

%!  recorded_zone(-Changes:list) is semidet.
%
%   Fails if the recorded times need a zone and do not tell which.

recorded_zone(Changes) :-
    catch(assumed_zone(Changes), error(tacit_input(_, _), _), fail).
