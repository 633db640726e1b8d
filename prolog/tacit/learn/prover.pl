:- module(tacit_prover,
          [ ground_facts/3,             % +Name, +Arity, -Facts
            goal_answers/4,             % +Goal, +Limit, -Outcome, -Answers
            proof_answers/6             % +Template, +Proof, +Limit, +Inferences, -Outcome, -Answers
          ]).
:- autoload(library(lists), [member/2]).
:- use_module('../decide/guards', [fault_text/2, inference_limit/1, limited/3, with_memory_limit/1]).
:- use_module('../knowledge/store', [has_rules/2, knowledge_predicate/2, trusted/0]).
:- use_module('../language/safety', [guarded_body/4]).

/** <module> The background theory, as the learner sees it
*/

%!  ground_facts(+Name, +Arity, -Facts:list) is semidet.
%
%   Facts are the clauses of the predicate, which are all ground facts.

ground_facts(Name, Arity, Facts) :-
    (   knowledge_predicate(Name, Arity)
    ->  \+ has_rules(Name, Arity)
    ;   memberchk(Name/Arity, [cuboid/3, time_zone/1, policy_owner/1])
    ),
    functor(Fact, Name, Arity),
    (   trusted                         % A trusted program may have asserted anything.
    ->  forall(clause(tacit_kb:Fact, Body), ( Body == true, ground(Fact) ))
    ;   true
    ),
    findall(Fact, tacit_kb:Fact, Facts).

%!  goal_answers(+Goal, +Limit, -Outcome, -Answers:list) is det.
%
%   Answers are the first Limit instances of Goal. Outcome is `proved`, `failed`, `exhausted(Why)`
%   or `error(Why)`; with the last two there are no answers.

goal_answers(Goal, Limit, Outcome, Answers) :-
    functor(Goal, Name, Arity),
    (   (   Name == is_a
        ;   knowledge_predicate(Name, Arity)
        )
    ->  Guarded = Goal
    ;   guarded_body(Goal, Guarded, _, [])
    ),
    inference_limit(Inferences),
    Search = proof_answers(Goal, tacit_kb:Guarded, Limit, Inferences, Outcome, Answers),
    (   Guarded == Goal,
        \+ has_rules(Name, Arity),
        (   Name == is_a
        ;   knowledge_predicate(Name, Arity)
        )
    ->  call(Search)
    ;   with_memory_limit(Search)
    ).

%!  proof_answers(+Template, +Proof, +Limit, +Inferences, -Outcome, -Answers:list) is det.
%
%   As goal_answers/4, for the instances of Template that the qualified goal Proof gives.

proof_answers(Template, Proof, Limit, Inferences, Outcome, Answers) :-
    limited(instances(Limit, Template, Proof, Found), Inferences, Result),
    result_answers(Result, Found, Outcome, Answers).

instances(0, _, _, []) :- !.
instances(1, Goal, Guarded, Instances) :-
    !,
    (   call(Guarded)
    ->  Instances = [Goal]
    ;   Instances = []
    ).
instances(Limit, Goal, Guarded, Instances) :-
    findall(Goal, at_most(Limit, Guarded), Instances).

at_most(Limit, Goal) :-
    Count = count(0),
    call(Goal),
    arg(1, Count, Before),
    Now is Before + 1,
    (   Now >= Limit
    ->  !
    ;   nb_setarg(1, Count, Now)
    ).

result_answers(true, Found, Outcome, Answers) :-
    (   Found == []
    ->  Outcome = failed,
        Answers = []
    ;   member(Instance, Found),
        cyclic_term(Instance)
    ->  Outcome = error("an answer contains itself"),
        Answers = []
    ;   Outcome = proved,
        Answers = Found
    ).
result_answers(unknown, _, error("it depends on something unknown"), []).
result_answers(fault(Fault), _, Outcome, []) :-
    fault_text(Fault, Text),
    (   memberchk(Fault, [inference_limit_exceeded, error(resource_error(_), _)])
    ->  Outcome = exhausted(Text)
    ;   Outcome = error(Text)
    ).
