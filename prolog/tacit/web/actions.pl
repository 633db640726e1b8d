:- module(tacit_review_actions,
          [ act/3                       % +Name, +Body, -Result
          ]).
:- use_module('../language/native', [remove_file/3]).
:- use_module('../language/requests', [parts_request/2]).
:- use_module('../workspace/answers', [record_answer/2, withdraw_answer/1]).
:- use_module('../workspace/consent',
              [ accept_suggestion/2, make_changes/3, redo_change/1, reject_suggestion/2,
                reopen_suggestion/2, restore_version/2, undo_change/1
              ]).
:- use_module('../workspace/folder', [in_workspace/1, locked/1, refresh/1]).
:- use_module('../workspace/traffic', [answer_waiting/3, override_access/2]).
:- use_module('../workspace/versions', [latest_version/1]).
:- use_module('../workspace/workspace', [skip_question/1, suggestion_changes/2]).
:- use_module(change, [preview/2]).
:- use_module(drafts, [draft_caution/2, draft_changes/3, draft_questions/3]).
:- use_module(members, [given/3, id_member/3, number_member/3, refuse/2, request_member/2, text_member/3]).
:- use_module(policy, [policy_version/1]).
:- use_module(showing, [showing/1, zoned/1]).
:- use_module(verdict, [verdict_view/2]).
:- use_module(views, [view/3]).

/** <module> What the page can ask to have done

Each is an operation of the workspace, as the command line has it. The owner agrees only to what they
were looking at, so an action says which files that was, by their `version`, or which history, by
the number of its `latest` version.
*/

:- meta_predicate done(1, -).

%!  act(+Name, +Body:dict, -Result) is semidet.
%
%   Name is a member of `Actions` in `src/page/views.d.ts`.

act(accept, Body, Result) :-
    id_member(id, Body, Id),
    in_workspace(( ( given(version, Body, _) -> require_files(Body) ; true ),
                   done(accept_suggestion(Id), Done)
                 )),
    with_policy(Done, Result).
act(reject, Body, Result) :-
    id_member(id, Body, Id),
    done(reject_suggestion(Id), Done),
    with_policy(Done, Result).
act(reconsider, Body, Done) :-
    id_member(id, Body, Id),
    done(reopen_suggestion(Id), Done).
act(undo, Body, Result) :-
    (   given(latest, Body, _)
    ->  locked(( require_history(Body), done(undo_change, Result) ))
    ;   in_workspace(( require_files(Body), done(undo_change, Done) )),
        with_policy(Done, Result)
    ).
act(redo, Body, Done) :-
    locked(( require_history(Body), done(redo_change, Done) )).
act(restore, Body, Done) :-
    number_member(number, Body, Number),
    locked(( require_history(Body),
             (   given(version, Body, _) -> refresh(_), require_files(Body) ; true ),
             done(restore_version(Number), Done)
           )).
act(edit, Draft, Result) :-
    showing(( require_files(Draft),
              draft_changes(Draft, Adjusted, Changes),
              saved(Changes, Adjusted, Done)
            )),
    with_policy(Done, Result).
act(preview, Draft, View) :-
    showing(( ( given(version, Draft, _) -> require_files(Draft) ; true ),
              draft_changes(Draft, _, Changes),
              findall(Text, draft_caution(Draft, Text), Cautions),
              preview(Changes, Change),
              draft_questions(Draft, Changes, Questions),
              (   Changes == [] -> Idle = true ; Idle = false ),
              put_dict(_{cautions: Cautions, idle: Idle}, Change, Known),
              put_dict(Questions, Known, View)
            )).
act(answer, Body, _{}) :-
    text_member(effect, Body, Text),
    (   memberchk(Text-Effect, ["allow"-allow, "deny"-deny])
    ->  request_member(Body, Parts),
        in_workspace(( parts_request(Parts, Request), record_answer(Effect, Request) ))
    ;   refuse("an answer is allow or deny", [])
    ).
act(skip, Body, _{}) :-
    request_member(Body, Parts),
    skip_question(Parts).
act(withdraw, Body, _{}) :-
    request_member(Body, Parts),
    in_workspace(( parts_request(Parts, Request), withdraw_answer(Request) )).
act(respond, Body, Done) :-
    number_member(id, Body, Id),
    id_member(answer, Body, Answer),
    (   memberchk(Answer, [once, always, no])
    ->  in_workspace(( require_files(Body), done(answer_waiting(Id, Answer), Done) ))
    ;   Answer == undo
    ->  in_workspace(done(answer_waiting(Id, undo), Done))
    ;   refuse("an answer is once, always, no or undo", [])
    ).
act(override, Body, _{}) :-
    number_member(id, Body, Id),
    (   given(overridden, Body, Overridden), memberchk(Overridden, [true, false])
    ->  in_workspace(override_access(Id, Overridden))
    ;   refuse("the request must say whether it is overridden", [])
    ).
act(unrecord, Body, _{decisions: Decisions, fixes: Fixes}) :-
    text_member(name, Body, Name),
    locked(remove_file(Name, Decisions, Fixes)).
act(decide, Body, View) :-
    request_member(Body, Parts),
    showing(zoned(( parts_request(Parts, Request), verdict_view(Request, View) ))).

saved([], _, _{summary: null, latest: null}) :- !.
saved(Changes, Adjusted, Done) :-
    (   Adjusted \== [],
        suggestion_changes(Adjusted, Same),
        Same =@= Changes
    ->  done(accept_suggestion(Adjusted), Done)
    ;   done(make_changes(Changes, Adjusted), Done)
    ).

done(Action, _{summary: Summary, latest: Latest}) :-
    locked(( call(Action, Summary), latest_version(Latest) )).

with_policy(Done, Result) :-
    view(policy, _{}, Policy),
    put_dict(Done, Policy, Result).

require_files(Body) :-
    text_member(version, Body, Seen),
    (   policy_version(Seen)
    ->  true
    ;   stale
    ).

require_history(Body) :-
    number_member(latest, Body, Seen),
    (   latest_version(Seen)
    ->  true
    ;   stale
    ).

stale :-
    refuse("the policy has changed since this page showed it; look again", []).
