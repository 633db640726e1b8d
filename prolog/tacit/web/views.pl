:- module(tacit_review_views,
          [ view/3,                     % +Name, +Parameters, -View
            recorded_view/1,            % -View
            showing/1,                  % :Goal
            zoned/1                     % :Goal
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [append/3]).
:- use_module('../knowledge/changes', [supposing/2]).
:- use_module('../knowledge/cuboids', [clock_zone/1]).
:- use_module('../language/native', [sql/3]).
:- use_module('../workspace/decisions', [recorded_decisions/1]).
:- use_module('../workspace/folder', [current_workspace/1, in_workspace/1, locked/1, on_snapshot/1]).
:- use_module('../workspace/policy_errors', [with_errors/3]).
:- use_module('../workspace/records', [assumed_zone/1, workspace_decisions/3, workspace_fixes/2]).
:- use_module('../workspace/suggest', [best_suggestions/2]).
:- use_module('../workspace/versions', [latest_version/1, working_version/2]).
:- use_module(change, [suggestion_view/2]).
:- use_module(evidence, [evidence_stamp/1, evidence_view/1, hold_evidence/5, home_options/1]).
:- use_module(history, [comparison_view/3, history_view/1, set_aside_view/1]).
:- use_module(interview, [interview_view/1, questions_view/2, visits_view/1]).
:- use_module(members, [given/3, number_member/3]).
:- use_module(policy, [policy_view/1]).
:- use_module(rules, [rule_id/2]).
:- use_module(traffic, [accesses_view/1]).

/** <module> What the page can ask to see
*/

:- meta_predicate showing(0), zoned(0).

%   Beyond these the page draws a sample.

most(decisions, 40_000).
most(fixes, 10_000).

%!  view(+Name, +Parameters:dict, -View) is semidet.
%
%   Name is a member of `Views` in `src/page/views.d.ts`.

view(evidence, _, View) :-
    showing(evidence_view(View)).
view(policy, _, View) :-
    showing(( workspace_view(Workspace), zoned(policy_view(Policy)) )),
    put_dict(Workspace, Policy, View).
view(suggestions, _, Views) :-
    on_snapshot(showing(suggestion_views(5, Views))).
view(offers, Parameters, _{suggestions: Views, more: More, unexplained: Count, set_aside: Aside}) :-
    (   given(limit, Parameters, _) -> number_member(limit, Parameters, Limit) ; Limit = 5 ),
    Further is Limit + 1,
    on_snapshot(showing(( suggestion_views(Further, All),
                          with_errors([], Errors, get_dict(wrong, Errors, Wrong)),
                          set_aside_view(Aside)
                        ))),
    Count is popcount(Wrong),
    (   length(All, Further)
    ->  once(append(Views, [_], All)),
        More = true
    ;   Views-More = All-false
    ).
view(questions, _, Views) :-
    showing(zoned(questions_view(6, Views))).
view(interview, _, View) :-
    showing(zoned(interview_view(View))).
view(visits, _, Views) :-
    showing(visits_view(Views)).
view(accesses, _, Views) :-
    in_workspace(zoned(accesses_view(Views))).
view(history, _, View) :-
    locked(( latest_version(Latest),
             (   working_version(Latest, Working) -> true ; Working = null ),
             history_view(History)
           )),
    put_dict(working, History, Working, View).
view(comparison, Parameters, View) :-
    maplist(version_number(Parameters), [from, to], [From, To]),
    locked(comparison_view(From, To, View)).

version_number(Parameters, Key, Number) :-
    number_member(Key, Parameters, Number).

suggestion_views(Limit, Views) :-
    home_options(Options),
    best_suggestions([limit(Limit)|Options], Suggestions),
    zoned(maplist(suggestion_view, Suggestions, Views)).

workspace_view(View) :-
    (   current_workspace(_)
    ->  history_view(History),
        recorded_view(Recorded),
        zone_source(Source)
    ;   History = _{history: [], latest: 0, standing: 0, undoable: false, redoable: false},
        Recorded = _{decisions: 0, fixes: 0},
        Source = none
    ),
    put_dict(_{recorded: Recorded, zone_source: Source}, History, View).

zone_source(Source) :-
    (   tacit_kb:time_zone(_)
    ->  Source = policy
    ;   recorded_zone(Changes)
    ->  (   Changes == [] -> Source = none ; Source = records )
    ;   Source = needed
    ).

% Fails if the recorded times need a zone and do not tell which.
recorded_zone(Changes) :-
    catch(assumed_zone(Changes), error(tacit_input(_, _), _), fail).

%!  recorded_view(-View:dict) is det.

recorded_view(_{decisions: Decisions, fixes: Fixes}) :-
    sql('SELECT (SELECT count(*) FROM decisions), (SELECT count(*) FROM fixes)', [], [[Decisions, Fixes]]).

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
