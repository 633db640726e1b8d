:- module(tacit_query,
          [ allowed_fields/2,           % ?Fields, +Context
            policy_name/1               % -Name
          ]).
:- autoload(library(apply), [foldl/4, include/3, maplist/2]).
:- autoload(library(lists), [member/2, nth0/3]).
:- autoload(library(occurs), [sub_term/2]).
:- autoload(library(solution_sequences), [distinct/2]).
:- use_module('../knowledge/store', [lookup/1, mentioned/1, rule_fields/2, rule_in_force/2]).
:- use_module('../language/requests', [request_fields/3]).
:- use_module('../language/rules', [rule_parts/5]).
:- use_module(decide, [request_verdict/2, rule_truth/4, warn_of_fault/1]).

/** <module> Who may do what

The allow rules propose values for the open fields, and every answer is then decided as a request
would be, so that deny rules and doubt count as they always do.
*/

%!  allowed_fields(?Fields:list, +Context) is nondet.
%
%   The request with these five Fields is allowed. One stays unbound if any value would do;
%   otherwise it ranges over the names in the knowledge and the policy.

allowed_fields(Fields, Context) :-
    (   ground(Fields)
    ->  once(settled(Fields, Context))
    ;   distinct(Fields, ( distinct(Fields, proposed(Fields)), settled(Fields, Context) ))
    ).

proposed(Fields) :-
    rule_in_force(allow, Rule),
    rule_parts(Rule, _, Fields, _, Goals),
    include(lookup, Goals, Generators),
    maplist(generate, Generators).

generate(memberchk(Value, Values)) :-
    !,
    member(Value, Values).
generate(Goal) :-
    tacit_kb:Goal.

settled(Fields, Context) :-
    copy_term(Fields, Given),
    term_variables(Given, Open),
    foldl(leave_out, Open, 0, _),
    request_fields(Request, Given, Context),
    request_verdict(Request, Verdict),
    warn_of_fault(Verdict),
    (   Verdict = allow(_)
    ->  true
    ;   once(( doubtful_rule(Verdict, Request, Id), open_field(Id, Fields, Field) )),
        known_name(Field),
        settled(Fields, Context)
    ).

leave_out('$unknown'(open(Number)), Number, Next) :-
    Next is Number + 1.

doubtful_rule(doubt(Id), _, Id).
doubtful_rule(default, Request, Id) :-
    rule_truth(allow, Request, Id, unknown).

open_field(Id, Fields, Field) :-
    rule_fields(Id, Tested),
    nth0(Position, Fields, Field),
    var(Field),
    Tested /\ (1 << Position) =\= 0.

known_name(Name) :-
    findall(Found, ( mentioned(Found) ; policy_name(Found) ), Occurrences),
    sort(Occurrences, Names),
    member(Name, Names),
    Name \== [].

%!  policy_name(-Name) is nondet.
%
%   Each occurrence of a name in a policy rule.

policy_name(Name) :-
    rule_in_force(_, Rule),
    rule_parts(Rule, _, Fields, _, Goals),
    (   member(Part, Fields)
    ;   member(Part, Goals), compound(Part)
    ),
    sub_term(Name, Part),
    atomic(Name).
