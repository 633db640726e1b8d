:- module(tacit_usage,
          [ contradictions/3,           % +Decisions, -Remarks, -Used
            goes_wrong/3                % +Effect, +Id, +Parts
          ]).
:- autoload(library(apply), [convlist/3, foldl/5, maplist/3]).
:- use_module('../decide/decide',
              [forgive_runaways/0, requests_verdicts/2, rule_truth/4, verdict_effect/2]).
:- use_module('../decide/guards', [with_memory_limit/1]).
:- use_module('../knowledge/store', [rule_location/2]).
:- use_module('../language/requests', [parts_request/2, request_parts/2]).

/** <module> What the rules do with actual requests
*/

%!  contradictions(+Decisions:list, -Remarks:list, -Used:ordset) is det.
%
%   Remarks, as in `check.pl`, are on the Decisions that the policy contradicts. The rules Used each
%   decide at least one.

contradictions(Decisions, Remarks, Used) :-
    maplist(arg(2), Decisions, Requests),
    forgive_runaways,
    requests_verdicts(Requests, Verdicts),
    foldl(contradiction, Decisions, Verdicts, Remarks, []),
    convlist(deciding_rule, Verdicts, Ids),
    sort(Ids, Used).

contradiction(decision(Effect, Request, Location), Verdict) -->
    (   { verdict_effect(Verdict, Effect) ; Verdict = ask(_) }
    ->  []
    ;   { request_parts(Request, Parts),
          (   deciding_rule(Verdict, Id)
          ->  rule_location(Id, Rule),
              Related = [Rule]
          ;   Related = []
          )
        },
        [remark(contradicted, Location, contradicted(Verdict, Related), Related, Parts)]
    ).

deciding_rule(Verdict, Id) :-
    compound(Verdict),
    arg(1, Verdict, Id).

%!  goes_wrong(+Effect, +Id, +Parts:list) is semidet.
%
%   The rule throws or reaches a limit on this request.

goes_wrong(Effect, Id, Parts) :-
    parts_request(Parts, Request),
    forgive_runaways,
    with_memory_limit(rule_truth(Effect, Request, Id, Truth)),
    Truth = fault(_).
