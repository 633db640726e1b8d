:- use_module(library(plunit)).
:- use_module(library(tacit)).
:- use_module(support).

:- begin_tests(analysis).

% Found pairs the line of each finding with its kind. Policy starts on line 2.
findings(Policy, Found) :-
    string_concat("is_a(ann, nurse). is_a(bob, doctor). is_a(nurse, staff). is_a(doctor, staff).\n",
                  Policy, Text),
    given(Text),
    check_policy(Findings),
    findall(Line-Kind,
            ( member(Finding, Findings), _{location: _:Line, kind: Kind} :< Finding ),
            Found).

test(an_exception_is_not_a_shadow, Found == [3-shadowed, 4-exception]) :-
    findings("policy(allow, X, _, _, _, _) :- is_a(X, doctor).
              policy(allow, ann, write, _, _, _).
              policy(deny, X, write, _, _, _) :- is_a(X, staff).", Found).

test(negations_may_reuse_a_variable, Found == [4-redundant]) :-
    findings("needs(chart, law). topic(chart, eyes). has(ann, law). has(ann, eyes).
              policy(allow, S, _, _, R, _) :- forall(needs(R, K), has(S, K)), forall(topic(R, K), has(S, K)).
              policy(allow, ann, _, _, chart, _).", Found).

test(of_two_equal_rules_one_is_redundant, Kinds == [redundant]) :-
    findings("policy(allow, X, read, _, _, _) :- is_a(X, staff).
              policy(allow, Y, read, _, _, _) :- is_a(Y, staff).", Found),
    pairs_values(Found, Kinds).

test(dead_unknown_and_open, Found == [2-dead, 3-unknown_class, 4-open]) :-
    findings("policy(allow, X, read, _, _, _) :- is_a(X, nurse), is_a(X, doctor).
              policy(allow, X, write, _, _, _) :- is_a(X, nurses).
              policy(allow, _, list, _, _, _).", Found).

test(decisions_show_unused_rules, Kinds == [contradicted, unused]) :-
    findings("policy(allow, ann, read, _, _, _).\npolicy(allow, bob, read, _, _, _).", []),
    record_decision(deny, [subject(ann), action(read)]),
    check_policy(Findings),
    maplist(get_dict(kind), Findings, All),
    sort(All, Kinds).

test(a_witness_of_a_difference_is_real, Verdict == wider) :-
    clear_knowledge,
    load_knowledge(['examples/clinic/staff.csv', 'examples/clinic/records.csv']),
    diff_policies('examples/clinic/policy.pl', 'examples/clinic/draft.pl', Difference),
    _{verdict: Verdict, gains: [Gain|_]} :< Difference,
    get_dict(witness, Gain, Request),
    decide(Request, deny),
    load_knowledge('examples/clinic/draft.pl'),
    decide(Request, allow).

:- end_tests(analysis).
