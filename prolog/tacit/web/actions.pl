:- module(tacit_review_actions,
          [ act/3                       % +Name, +Body, -Result
          ]).
:- autoload(library(apply), [maplist/3]).
:- use_module('../decide/decide', [request_verdict/2, verdict_effect/2]).
:- use_module('../english/explain', [explanation/2]).
:- use_module('../knowledge/changes', [with_zone/3]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/requests', [parts_request/2, request_column/1]).
:- use_module('../workspace/consequences', [consequences/4]).
:- use_module('../workspace/folder', [in_workspace/1]).
:- use_module('../workspace/records', [assumed_zone/1, record_in_workspace/2]).
:- use_module('../workspace/workspace',
              [accept/1, edit_policy/1, reject/1, suggestion_changes/2, undo/0]).
:- use_module(change, [change_view/3]).
:- use_module(drafts, [draft_changes/3]).
:- use_module(evidence, [home_options/1]).
:- use_module(policy, [policy_version/1]).
:- use_module(views, [showing/1, view/2, zoned/1]).

/** <module> What the page can ask to have done

Each is an operation of the workspace, as the command line has it.
*/

%!  act(+Name, +Body:dict, -Result) is semidet.
%
%   Name is a member of `Actions` in `src/page/views.d.ts`.

act(accept, Body, Policy) :-
    id_member(id, Body, Id),
    accept(Id),
    view(policy, Policy).
act(reject, Body, Policy) :-
    id_member(id, Body, Id),
    reject(Id),
    view(policy, Policy).
act(undo, Body, Policy) :-
    in_workspace(( require_current(Body), undo )),
    view(policy, Policy).
act(edit, Draft, Policy) :-
    in_workspace(( drafted(Draft, Changes), edit_policy(Changes) )),
    view(policy, Policy).
act(preview, Draft, View) :-
    showing(( drafted(Draft, Changes),
              home_options(Options),
              consequences(Changes, Options, _, Impact),
              put_dict(unlocks, Impact, [], Whole),
              zoned(change_view(Changes, Whole, View))
            )).
act(answer, Body, _{}) :-
    text_member(effect, Body, Text),
    (   memberchk(Text-Effect, ["allow"-allow, "deny"-deny])
    ->  request_member(Body, Parts),
        record_in_workspace(Effect, Parts)
    ;   input_error(nowhere, "an answer is allow or deny", [])
    ).
act(decide, Body, _{effect: Effect, explanation: Text}) :-
    request_member(Body, Parts),
    in_workspace(zoned(( parts_request(Parts, Request),
                         request_verdict(Request, Verdict),
                         verdict_effect(Verdict, Effect),
                         explanation(Request, Text)
                       ))).

text_member(Key, Body, Text) :-
    (   get_dict(Key, Body, Text),
        string(Text)
    ->  true
    ;   input_error(nowhere, "the request must give its ~w as text", [Key])
    ).

id_member(Key, Body, Id) :-
    text_member(Key, Body, Text),
    atom_string(Id, Text).

request_member(Body, Parts) :-
    (   get_dict(request, Body, Fields),
        is_dict(Fields),
        dict_pairs(Fields, _, [First|Others])
    ->  maplist(request_part(Fields), [First|Others], Parts)
    ;   input_error(nowhere, "say what is asked", [])
    ).

request_part(Fields, Key-_, Part) :-
    (   request_column(Key)
    ->  text_member(Key, Fields, Text),
        Part =.. [Key, Text]
    ;   input_error(nowhere, "a request has no ~w", [Key])
    ).

% The owner agrees only to a change of the policy that they were looking at.
require_current(Body) :-
    text_member(version, Body, Seen),
    (   policy_version(Seen)
    ->  true
    ;   input_error(nowhere, "the policy has changed since this page showed it; look again", [])
    ).

drafted(Draft, Changes) :-
    require_current(Draft),
    (   get_dict(suggestion, Draft, null)
    ->  Base = []
    ;   id_member(suggestion, Draft, Id),
        suggestion_changes(Id, Base)
    ),
    draft_changes(Draft, Base, Drawn),
    assumed_zone(Zone),
    with_zone(Zone, Drawn, Changes).
