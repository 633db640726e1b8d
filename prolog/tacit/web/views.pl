:- module(tacit_review_views,
          [ view/3,                     % +Name, +Parameters, -View
            recorded_view/1             % -View
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [append/3]).
:- use_module('../language/native', [sql/3]).
:- use_module('../workspace/folder', [current_workspace/1, in_workspace/1, locked/1, on_snapshot/1]).
:- use_module('../workspace/policy_errors', [with_errors/3]).
:- use_module('../workspace/records', [recorded_files/1]).
:- use_module('../workspace/suggest', [best_suggestions/2]).
:- use_module('../workspace/versions',
              [latest_version/1, redo_version/1, undo_version/1, working_version/2]).
:- use_module(change, [suggestion_view/2]).
:- use_module(evidence, [evidence_view/1, home_options/1]).
:- use_module(findings, [findings_view/1]).
:- use_module(history, [comparison_view/3, history_view/1, set_aside_view/1]).
:- use_module(interview, [interview_view/1, questions_view/2, visits_view/1]).
:- use_module(members, [given/3, number_member/3, refuse/2]).
:- use_module(policy, [policy_view/1]).
:- use_module(showing, [recorded_zone/1, showing/1, zoned/1]).
:- use_module(traffic, [accesses_view/1, waiting_view/1]).

/** <module> What the page can ask to see
*/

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
view(waiting, _, Views) :-
    in_workspace(zoned(waiting_view(Views))).
view(findings, _, Views) :-
    showing(zoned(findings_view(Views))).
view(files, _, Files) :-
    locked(recorded_files(Files)).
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
    locked(( maplist(version_number(Parameters), [from, to], [From, To]), comparison_view(From, To, View) )).

version_number(Parameters, Key, Number) :-
    (   given(Key, Parameters, "undo")
    ->  once(( undo_version(Number) ; refuse("there is nothing to undo", []) ))
    ;   given(Key, Parameters, "redo")
    ->  once(( redo_version(Number) ; refuse("there is nothing to redo", []) ))
    ;   number_member(Key, Parameters, Number)
    ).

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

%!  recorded_view(-View:dict) is det.

recorded_view(_{decisions: Decisions, fixes: Fixes}) :-
    sql('SELECT (SELECT count(*) FROM decisions), (SELECT count(*) FROM fixes)', [], [[Decisions, Fixes]]).
