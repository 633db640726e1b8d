:- module(tacit_review_views,
          [ view/2,                     % +Name, -View
            showing/1,                  % :Goal
            zoned/1                     % :Goal
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [member/2, reverse/2]).
:- use_module('../learning').
:- use_module('../requests').
:- use_module('../workspace').
:- use_module('../workspace/consent').
:- use_module('../workspace/folder', [sql/3]).
:- use_module('../workspace/survey').
:- use_module('../workspace/wording', [local_time_text/2]).
:- use_module(evidence).
:- use_module(impact).
:- use_module(rules).

/** <module> What the page can ask to see
*/

:- meta_predicate showing(0), zoned(0).

%   Beyond these the page draws a sample.

most(decisions, 40_000).
most(fixes, 10_000).

%!  view(+Name, -View) is semidet.
%
%   Name is a member of `Views` in `page/views.d.ts`.

view(evidence, View) :-
    showing(evidence_view(View)).
view(policy, View) :-
    showing(zoned(( policy_view(Policy), with_history(Policy, View) ))).
view(suggestions, Views) :-
    showing(( suggestions(Suggestions, []), zoned(maplist(suggestion_view, Suggestions, Views)) )).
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
    (   undoable -> Undoable = true ; Undoable = false ),
    put_dict(_{history: History, undoable: Undoable}, Policy, View).
with_history(View, View).

event_text(Event, Time, Text) :-
    event{time: Seconds, event: Kind, summary: Summary} :< Event,
    local_time_text(Seconds, Time),
    (   memberchk(Kind-Lead, [accept-"Accepted. ", reject-"Rejected. "])
    ->  string_concat(Lead, Summary, Text)
    ;   Text = Summary
    ).

%!  showing(:Goal) is semidet.
%
%   Calls Goal once, with the knowledge and the evidence up to date, in the workspace if one is open.

showing(Goal) :-
    (   current_workspace(_)
    ->  in_workspace(( hold_recorded, Goal ))
    ;   (   evidence_stamp(_)
        ->  true
        ;   findall(decision(Effect, Request, Where), recorded_decision(Effect, Request, Where), All),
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

clock_zone(Zone) :-
    (   tacit_kb:time_zone(Named) -> Zone = Named ; Zone = 'UTC' ).

%!  zoned(:Goal) is semidet.
%
%   Calls Goal once, as if the policy had the time zone of the recorded decisions.

zoned(Goal) :-
    (   current_workspace(_)
    ->  assumed_zone(Changes),
        supposing(Changes, Goal)
    ;   once(Goal)
    ).
