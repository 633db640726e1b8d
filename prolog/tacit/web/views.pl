:- module(tacit_review_views,
          [ view/2,                     % +Name, -View
            showing/1,                  % :Goal
            zoned/1                     % :Goal
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [member/2, reverse/2]).
:- use_module('../english/captions', [event_text/3]).
:- use_module('../knowledge/changes', [supposing/2]).
:- use_module('../knowledge/cuboids', [clock_zone/1]).
:- use_module('../language/native', [sql/3]).
:- use_module('../language/requests', [parts_request/2]).
:- use_module('../workspace/consent', [events/1]).
:- use_module('../workspace/decisions', [recorded_decisions/1]).
:- use_module('../workspace/folder', [current_workspace/1, in_workspace/1]).
:- use_module('../workspace/records', [assumed_zone/1, workspace_decisions/3, workspace_fixes/2]).
:- use_module('../workspace/suggest', [best_suggestions/2]).
:- use_module('../workspace/versions', [standing_version/2]).
:- use_module('../workspace/workspace', [questions/2]).
:- use_module(change, [asked_view/2, suggestion_view/2]).
:- use_module(evidence, [evidence_stamp/1, evidence_view/1, hold_evidence/5, home_options/1]).
:- use_module(policy, [policy_view/1, rule_id/2]).

/** <module> What the page can ask to see
*/

:- meta_predicate showing(0), zoned(0).

%   Beyond these the page draws a sample.

most(decisions, 40_000).
most(fixes, 10_000).

%!  view(+Name, -View) is semidet.
%
%   Name is a member of `Views` in `src/page/views.d.ts`.

view(evidence, View) :-
    showing(evidence_view(View)).
view(policy, View) :-
    showing(zoned(( policy_view(Policy), with_history(Policy, View) ))).
view(suggestions, Views) :-
    showing(( home_options(Options),
              best_suggestions(Options, Suggestions),
              zoned(maplist(suggestion_view, Suggestions, Views))
            )).
view(questions, Views) :-
    showing(( questions(Questions, [limit(6)]), zoned(maplist(question_view, Questions, Views)) )).

question_view(Question, View) :-
    get_dict(request, Question, Parts),
    parts_request(Parts, Request),
    asked_view(Request, View).

with_history(Policy, View) :-
    current_workspace(_),
    !,
    events(Oldest),
    reverse(Oldest, Events),
    findall(_{time: Time, summary: Summary},
            ( member(Event, Events), event_text(Event, Time, Summary) ),
            History),
    (   standing_version(Number, _), Number > 1 -> Undoable = true ; Undoable = false ),
    put_dict(_{history: History, undoable: Undoable}, Policy, View).
with_history(View, View).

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
    sql('SELECT count(*), max(id), total(recorded), (SELECT total(time + seconds) FROM fixes) \c
         FROM decisions', [], Totals),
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
    (   current_workspace(_)
    ->  assumed_zone(Changes),
        supposing(Changes, Goal)
    ;   once(Goal)
    ).
