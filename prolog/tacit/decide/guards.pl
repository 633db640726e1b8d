:- module(tacit_guards,
          [ inference_limit/1,          % -Inferences
            with_memory_limit/1,        % :Goal
            limited/3,                  % :Goal, +Inferences, -Outcome
            interpreted/3,              % :Goal, +Inferences, -Outcome
            fault_text/2,               % +Fault, -Text
            known_entities/1            % +Values
          ]).
:- autoload(library(lists), [member/2]).
:- autoload(library(occurs), [sub_term/2]).
:- use_module('../knowledge/store', [knowledge_predicate/2, mentioned/1, trusted/0]).
:- use_module('../language/diagnostics', [error_text/2]).

/** <module> Limits on running the knowledge

Compiled knowledge has two truth values. Where it meets the third, it throws `tacit_doubt`, and the
caller turns to the interpreter in `doubt.pl`.
*/

:- meta_predicate with_memory_limit(0), limited(0, +, -), interpreted(0, +, -).
:- public contained/3, guarded/1, numeric/2.

%!  inference_limit(-Inferences) is det.
%
%   What one request, or one of the learner's questions, may spend.

inference_limit(1_000_000).

%!  with_memory_limit(:Goal) is semidet.
%
%   Calls Goal once, with 64 MB of stack beyond what is in use.

with_memory_limit(Goal) :-
    trusted,
    !,
    once(Goal).
with_memory_limit(Goal) :-
    current_prolog_flag(stack_limit, Before),
    statistics(stack, Used),
    Limit is min(Before, Used + (64 << 20)),
    setup_call_cleanup(set_prolog_flag(stack_limit, Limit),
                       once(Goal),
                       set_prolog_flag(stack_limit, Before)).

%!  limited(:Goal, +Inferences, -Outcome) is det.
%
%   Calls Goal once. Outcome is `true`, `false`, `unknown` or `fault(Fault)`. Errors in the user's
%   input, and interrupts, pass through.

limited(Goal, Inferences, Outcome) :-
    (   catch(within(Inferences, Goal, Result), Ball, caught(Ball, Result))
    ->  result_outcome(Result, Outcome)
    ;   Outcome = false
    ).

%!  interpreted(:Goal, +Inferences, -Outcome) is det.
%
%   As limited/3, for the interpreter's run of what compiled code may do in so many Inferences.

interpreted(Goal, Inferences, Outcome) :-
    Allowance is 10 * Inferences,
    limited(Goal, Allowance, Outcome).

within(Inferences, Goal, Result) :-
    (   trusted
    ->  call(Goal),
        Result = true
    ;   call_with_inference_limit(Goal, Inferences, Result)
    ).

caught(Ball, Result) :-
    (   Ball == tacit_doubt
    ->  Result = unknown
    ;   Ball \= error(tacit_input(_, _), _),
        memberchk(Ball, [error(_, _), thrown(_), inside_rule(_, _, _)])
    ->  Result = fault(Ball)
    ;   throw(Ball)
    ).

result_outcome(!, true).
result_outcome(true, true).
result_outcome(unknown, unknown).
result_outcome(fault(Fault), fault(Fault)).
result_outcome(inference_limit_exceeded, fault(inference_limit_exceeded)).

%!  fault_text(+Fault, -Text:string) is det.

fault_text(inference_limit_exceeded, "the inference limit was reached") :- !.
fault_text(thrown(Ball), Text) :-
    !,
    format(string(Text), "~W was thrown", [Ball, [quoted(true), max_depth(8)]]).
fault_text(inside_rule(Indicator, Location, Fault), Text) :-
    !,
    fault_text(Fault, Cause),
    format(string(Text), "in ~q at ~w: ~w", [Indicator, Location, Cause]).
fault_text(Error, Text) :-
    error_text(Error, Text).

%!  known_entities(+Values:list) is semidet.
%
%   The knowledge mentions each of the names among Values.

known_entities(Values) :-
    \+ ( member(Value, Values),
         atomic(Value),
         Value \== [],
         \+ mentioned(Value)
       ).

% forall/2. That nothing is recorded about a stranger does not show that their set is empty.
contained(Entities, If, Then) :-
    (   known_entities(Entities)
    ->  \+ ( tacit_kb:If, \+ tacit_kb:Then )
    ;   throw(tacit_doubt)
    ).

% Arithmetic would read the names e, pi and inf as numbers, and random(N) as a throw of a die.
numeric([], Goal) :-
    tacit_kb:Goal.
numeric([Operand|Operands], Goal) :-
    (   nonvar(Operand), Operand = '$sent'(Value)
    ->  (   number(Value)
        ->  numeric(Operands, Goal)
        ;   throw(tacit_doubt)
        )
    ;   \+ number(Operand),
        sub_term(Part, Operand),
        ( atom(Part) ; subsumes_term(random(_), Part) ),
        \+ ( functor(Goal, Name, Arity), knowledge_predicate(Name, Arity) )
    ->  throw(error(type_error(number, Part), _))
    ;   numeric(Operands, Goal)
    ).

% A thrown term must not pass for an interrupt, and atoms lie outside the stack limit.
guarded(throw(Ball)) :-
    !,
    throw(thrown(Ball)).
guarded(Concatenation) :-
    call(Concatenation),
    functor(Concatenation, _, Arity),
    arg(Arity, Concatenation, Atom),
    (   atom_length(Atom, Length), Length > 4096
    ->  throw(error(resource_error(atom_length), _))
    ;   true
    ).
