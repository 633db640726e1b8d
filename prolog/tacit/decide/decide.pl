:- module(tacit_decide,
          [ requests_verdicts/2,        % +Requests, -Verdicts
            request_verdict/2,          % +Request, -Verdict
            requests_grantable/2,       % +Requests, -Booleans
            verdict_effect/2,           % +Verdict, ?Effect
            warn_of_fault/1,            % +Verdict
            forgive_runaways/0,
            rule_truth/4,               % +Effect, +Request, ?Id, -Truth
            rule_goal/4,                % ?Effect, ?Request, ?Id, -Goal
            missing_fields/2,           % +Request, -Mask
            marked_request/2,           % +Request, -Marked
            request_values/3,           % +Request, +Tested, -Values
            goal_outcome/3,             % +Goal, +Inferences, -Outcome
            careful_outcome/3           % +Goal, +Inferences, -Outcome
          ]).
:- autoload(library(apply), [maplist/3, maplist/4]).
:- autoload(library(lists), [member/2]).
:- use_module('../knowledge/spellings', [granting_watch/1, marked/3, misread/2, policy_watch/1, rule_watch/2]).
:- use_module('../knowledge/store',
              [compiled_fields/2, lookalike/3, policy_fields/2, required_fields/2, rule_location/2]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/requests', [field_names/1, request_fields/3]).
:- use_module(doubt, [goal_truth/3, possible/1, unknown_parts/2]).
:- use_module(equality, [loosened/2]).
:- use_module(guards, [fault_text/2, inference_limit/1, interpreted/3, limited/3, with_memory_limit/1]).

/** <module> Deciding requests

A verdict is one of

  | `allow(Id)`       | that rule holds, and no deny rule might |
  | `deny(Id)`        | that deny rule holds |
  | `doubt(Id)`       | that deny rule might hold |
  | `fault(Id, Text)` | that rule threw or reached a limit |
  | `ask(Id)`         | no rule decides it, and that ask rule holds |
  | `default`         | no rule decides it or asks |
*/

:- thread_local exhausted/1.

%!  request_verdict(+Request, -Verdict) is det.
%!  requests_verdicts(+Requests, -Verdicts) is det.
%
%   Deny overrides allow, and doubt and silence deny. So does a fault, in a deny rule or in an allow
%   rule before the first that holds.

request_verdict(Request, Verdict) :-
    forgive_runaways,
    requests_verdicts([Request], [Verdict]).

requests_verdicts(Requests, Verdicts) :-
    check_names(Requests),
    policy_scope(Scope),
    with_memory_limit(maplist(verdict(Scope), Requests, Verdicts)).

policy_scope(scope(Tested, Others, Watch, Limit)) :-
    policy_fields(Tested, Others),
    policy_watch(Watch),
    inference_limit(Limit).

verdict(Scope, Request, Verdict) :-
    (   compiled(Scope, Request, compiled_verdict(Request, Found), true)
    ->  Verdict = Found
    ;   rule_truth(deny, Request, Id, Truth)
    ->  denial(Truth, Id, Verdict)
    ;   Scope = scope(Tested, Others, _, Limit),
        granting_watch(Watch),
        compiled(scope(Tested, Others, Watch, Limit), Request, compiled_grant(Request, Found), true)
    ->  Verdict = Found
    ;   careful_grant(Request, Verdict)
    ).

% Most requests give all that the rules look at, and need only the compiled rules. The rule for
% refusals looks at every field, but is plainly false unless one of them fits.
compiled(scope(Tested, Others, Watch, Limit), Request, Goal, Outcome) :-
    missing_fields(Request, Missing),
    Missing /\ Others =:= 0,
    (   Missing /\ Tested =:= 0 -> true ; \+ may_be_refused(Request) ),
    \+ runaway(_),
    \+ misreads(Watch, Tested, Request),
    limited(Goal, Limit, Outcome).

may_be_refused(Request) :-
    opened(Request, request(S, A, T, R, P, _)),
    clause(tacit_kb:refused(S, A, T, R, P), _).

compiled_verdict(Request, Verdict) :-
    Request = request(S, A, T, R, P, C),
    (   tacit_kb:'$rule'(deny, S, A, T, R, P, C, Id)
    ->  Verdict = deny(Id)
    ;   compiled_grant(Request, Verdict)
    ).

compiled_grant(request(S, A, T, R, P, C), Verdict) :-
    (   tacit_kb:'$rule'(allow, S, A, T, R, P, C, Id) -> Verdict = allow(Id)
    ;   tacit_kb:'$rule'(ask, S, A, T, R, P, C, Id)   -> Verdict = ask(Id)
    ;   Verdict = default
    ).

careful_grant(Request, Verdict) :-
    (   doubts(Request, Missing-Suspect),
        candidate_rule(allow, Request, Id),
        \+ lacks_required(Id, Missing),
        truth(allow, Request, Missing-Suspect, Id, Truth),
        grant(Truth, Id, Found)
    ->  Verdict = Found
    ;   rule_truth(ask, Request, Id, Truth),
        Truth == true
    ->  Verdict = ask(Id)
    ;   Verdict = default
    ).

denial(true, Id, deny(Id)).
denial(unknown, Id, doubt(Id)).
denial(fault(Text), Id, fault(Id, Text)).

grant(true, Id, allow(Id)).
grant(fault(Text), Id, fault(Id, Text)).

%!  verdict_effect(+Verdict, ?Effect) is semidet.

verdict_effect(Verdict, Effect) :-
    (   Verdict = allow(_)
    ->  Effect = allow
    ;   Effect = deny
    ).

%!  warn_of_fault(+Verdict) is det.

warn_of_fault(Verdict) :-
    (   Verdict = fault(Id, Fault)
    ->  rule_location(Id, Location),
        string_concat("denied because this rule went wrong: ", Fault, Text),
        print_message(warning, tacit_input(Location, Text))
    ;   true
    ).

%!  requests_grantable(+Requests, -Booleans) is det.
%
%   For each request, whether an allow rule holds, or might.

requests_grantable(Requests, Booleans) :-
    policy_scope(Scope),
    with_memory_limit(maplist(grantable(Scope), Requests, Booleans)).

grantable(Scope, Request, Boolean) :-
    (   rule_goal(allow, Request, _, Goal),
        compiled(Scope, Request, tacit_kb:Goal, Outcome),
        memberchk(Outcome, [true, false])
    ->  Boolean = Outcome
    ;   rule_truth(allow, Request, _, _)
    ->  Boolean = true
    ;   Boolean = false
    ).

%!  rule_truth(+Effect, +Request, ?Id, -Truth) is nondet.
%
%   The rules that are not false of Request, in order. Truth is `true`, `unknown` or `fault(Text)`.
%   An allow rule that lacks a field that it needs is never at fault, since deciding passes over it.

rule_truth(Effect, Request, Id, Truth) :-
    doubts(Request, Doubts),
    candidate_rule(Effect, Request, Id),
    truth(Effect, Request, Doubts, Id, Truth).

% Suspect is true if some compiled rule may misread the request.
doubts(Request, Missing-Suspect) :-
    missing_fields(Request, Missing),
    policy_fields(Tested, _),
    policy_watch(Watch),
    (   misreads(Watch, Tested, Request) -> Suspect = true ; Suspect = false ).

candidate_rule(Effect, Request, Id) :-
    rule_goal(Effect, Pattern, Id, Head),
    (   Effect == deny
    ->  loosened(Request, Loose)
    ;   Loose = Request
    ),
    opened(Loose, Pattern),
    clause(tacit_kb:Head, _).

opened(Request, Pattern) :-
    Request =.. [request|Parts],
    maplist(opened_part, Parts, Open),
    Pattern =.. [request|Open].

opened_part(Part, Open) :-
    (   atomic(Part)
    ->  Open = Part
    ;   true
    ).

lacks_required(Id, Missing) :-
    required_fields(Id, Required),
    Missing /\ Required =\= 0.

truth(Effect, Request, Missing-Suspect, Id, Truth) :-
    compiled_fields(Id, Tested),
    rule_limit(Id, Limit),
    (   Suspect == true, rule_watch(Id, Watch), misreads(Watch, Tested, Request)
    ->  marked_request(Request, Seen),
        Plain = false
    ;   Seen-Plain = Request-true
    ),
    rule_goal(Effect, Seen, Id, Goal),
    (   Missing /\ Tested =:= 0, Plain == true
    ->  limited(tacit_kb:Goal, Limit, Compiled),
        settled(Compiled, Goal, Limit, Outcome),
        outcome_truth(Outcome, Id, Truth)
    ;   lacks_required(Id, Missing)
    ->  limited(possible(Goal), Limit, Outcome),
        outcome_truth(Outcome, Id, Found),
        (   Effect == deny, Found = fault(_)
        ->  Truth = Found
        ;   Truth = unknown
        )
    ;   settled(unknown, Goal, Limit, Outcome),
        outcome_truth(Outcome, Id, Truth)
    ).

misreads(Watch, Tested, Request) :-
    Watch \== watch(never, false),
    request_values(Request, Tested, Values),
    misread(Watch, Values).

%!  request_values(+Request, +Tested:integer, -Values:list(pair)) is det.
%
%   The fields in the mask Tested, and the attributes, as misread/2 takes them.

request_values(request(S, A, T, R, P, context(_, _, Attributes)), Tested, Values) :-
    (   Tested /\ 1 =:= 0 -> Values = V1 ; Values = [subject-S|V1] ),
    (   Tested /\ 2 =:= 0 -> V1 = V2 ; V1 = [action-A|V2] ),
    (   Tested /\ 4 =:= 0 -> V2 = V3 ; V2 = [target-T|V3] ),
    (   Tested /\ 8 =:= 0 -> V3 = V4 ; V3 = [resource-R|V4] ),
    (   Tested /\ 16 =:= 0 -> V4 = Attributes ; V4 = [purpose-P|Attributes] ).

%!  marked_request(+Request, -Marked) is det.
%
%   Marked is Request as `doubt.pl` must be given it.

marked_request(Request, Marked) :-
    request_fields(Request, Names, Context),
    field_names(Fields),
    maplist(marked, Fields, Names, Seen),
    request_fields(Marked, Seen, Context).

%!  goal_outcome(+Goal, +Inferences, -Outcome) is det.
%!  careful_outcome(+Goal, +Inferences, -Outcome) is det.
%
%   Runs a guarded goal as a rule's body would be, and binds nothing. Outcome is `true`, `false`,
%   `unknown` or `fault(Fault)`. The second is for a goal that compiled code may misread.

goal_outcome(Goal, Limit, Outcome) :-
    (   unknown_parts(Goal, [])
    ->  limited(tacit_kb:(\+ \+ Goal), Limit, Compiled)
    ;   Compiled = unknown
    ),
    findall(Found, settled(Compiled, Goal, Limit, Found), [Outcome]).

careful_outcome(Goal, Limit, Outcome) :-
    findall(Found, settled(unknown, Goal, Limit, Found), [Outcome]).

% The interpreter settles what compiled code cannot, and finds the background rule at fault.
settled(unknown, Goal, Limit, Outcome) :-
    !,
    interpreted(goal_truth(Goal, Truth, _), Limit, Interpreted),
    (   Interpreted == true
    ->  Outcome = Truth
    ;   Outcome = Interpreted
    ).
settled(fault(Fault), Goal, Limit, fault(inside_rule(Indicator, Location, Fault))) :-
    Allowance is min(Limit, 50_000),
    limited(goal_truth(Goal, _, _), Allowance, fault(inside_rule(Indicator, Location, _))),
    !.
settled(Outcome, _, _, Outcome).

outcome_truth(true, _, true).
outcome_truth(unknown, _, unknown).
outcome_truth(fault(Fault), Id, fault(Text)) :-
    (   exhaustion(Fault),
        \+ runaway(Id)
    ->  assertz(exhausted(Id))
    ;   true
    ),
    fault_text(Fault, Text).

exhaustion(inference_limit_exceeded).
exhaustion(error(resource_error(_), _)).
exhaustion(inside_rule(_, _, Fault)) :-
    exhaustion(Fault).

% A rule that keeps running away gets little rope, so that a long table still ends promptly.
rule_limit(Id, Limit) :-
    (   runaway(Id)
    ->  Limit = 1000
    ;   inference_limit(Limit)
    ).

runaway(Id) :-
    exhausted(Id),
    findall(Id, exhausted(Id), [_, _, _, _, _|_]),
    !.

%!  forgive_runaways is det.
%
%   Gives every rule its full limit again, for a new table of requests.

forgive_runaways :-
    retractall(exhausted(_)).

%!  rule_goal(?Effect, ?Request, ?Id, -Goal) is det.
%
%   Goal, in `tacit_kb`, holds if rule Id gives Effect to Request.

rule_goal(Effect, request(S, A, T, R, P, C), Id, '$rule'(Effect, S, A, T, R, P, C, Id)).

%!  missing_fields(+Request, -Mask:integer) is det.
%
%   Mask has the bits, as in rule_fields/2, of the parts that Request does not give in full.

missing_fields(request(S, A, T, R, P, context(Position, Time, _)), Mask) :-
    (   S = '$unknown'(_) -> M1 = 1 ; M1 = 0 ),
    (   A = '$unknown'(_) -> M2 = 2 ; M2 = 0 ),
    (   T = '$unknown'(_) -> M3 = 4 ; M3 = 0 ),
    (   R = '$unknown'(_) -> M4 = 8 ; M4 = 0 ),
    (   P = '$unknown'(_) -> M5 = 16 ; M5 = 0 ),
    (   Position = at(_, _), number(Time) -> M6 = 0 ; M6 = 32 ),
    Mask is M1 + M2 + M3 + M4 + M5 + M6.

check_names(Requests) :-
    lookalike(_, _, _),
    member(Request, Requests),
    arg(_, Request, Name),
    atomic(Name),
    lookalike(Name, Location, Reading),
    !,
    input_error(Location, "a request names ~w, which here is ~w; put the name in single quotes",
                [Name, Reading]).
check_names(_).
