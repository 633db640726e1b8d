:- use_module(library(plunit)).
:- use_module(library(tacit)).
:- use_module(library(tacit/workspace/consequences), [consequences/4]).
:- use_module(library(tacit/workspace/folder), [in_workspace/1]).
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

test(a_limit_a_network_or_a_pattern_can_cover_another, Found == [3-redundant, 5-redundant, 7-redundant]) :-
    findings("policy(allow, ann, _, _, _, _, C) :- attribute(C, fare, F), F < 10.5.
              policy(allow, ann, _, _, _, _, C) :- attribute(C, fare, F), F =< 10.
              policy(allow, bob, _, _, R, _) :- member(N, ['10.0.0.0/9', '10.128.0.0/9']), in_network(R, N).
              policy(allow, bob, _, _, R, _) :- in_network(R, '10.0.0.0/8'), R \\= '10.0.0.1'.
              policy(allow, bob, _, _, R, _) :- matches(R, '/log/{hex}').
              policy(allow, bob, _, _, R, _) :- matches(R, '/log/{number}').", Found).

test(a_weekday_that_the_dates_lack_is_dead, Found == [3-dead]) :-
    findings("time_zone('Asia/Tokyo'). cuboid(fri, anywhere, weekly([fri], 9:00, 17:00)).
              policy(allow, ann, _, _, _, _, C) :- inside(C, fri), between_dates(C, '2027-01-02', '2027-01-07').
              policy(allow, bob, _, _, _, _, C) :- inside(C, fri), between_dates(C, '2027-01-02', '2027-01-08').",
             Found).

test(a_range_of_times_includes_its_start_and_not_its_end, Found == [3-dead, 5-dead]) :-
    findings("time_zone('Asia/Tokyo'). cuboid(fri, anywhere, weekly([fri], 9:00, 17:00)).
              policy(allow, ann, _, _, _, _, C) :- inside(C, fri), between_dates(C, '2027-01-08', '2027-01-08T09:00').
              policy(allow, bob, _, _, _, _, C) :- inside(C, fri), between_dates(C, '2027-01-08', '2027-01-08T09:01').
              policy(allow, cy, _, _, _, _, C) :- inside(C, fri), between_dates(C, '2027-01-08T17:00', '2027-01-09').
              policy(allow, di, _, _, _, _, C) :- inside(C, fri), between_dates(C, '2027-01-08T16:59', '2027-01-09').",
             Found).

test(ones_own_path_is_not_open, Found == []) :-
    findings("policy(allow, X, read, _, R, _) :- matches(R, '/users/{name}/salary', [X]).", Found).

test(what_representatives_cannot_stand_for_is_unchecked,
     Found == [2-unchecked, 4-unchecked, 5-unchecked]) :-
    findings("policy(allow, X, read, _, R, _) :- matches(R, '/users/{name}/salary', [X]).
              policy(allow, bob, read, _, R, _) :- matches(R, '/users/{number}/**').
              policy(allow, ann, _, _, _, _, C) :- attribute(C, fare, F), attribute(C, budget, B), F =< B.
              policy(allow, ann, _, _, R, _) :- member(Start, [ch]), atom_concat(Start, _, R).", Found).

% What the owner is told of adding Rule, where ann may already pay fares of up to 10.
told_of(Rule, Told) :-
    workspace("time_zone('UTC'). is_a(ann, nurse). is_a(bob, nurse).", _),
    edit_policy([add((policy(allow, ann, pay, _, _, _, C) :- attribute(C, fare, F), F =< 10))]),
    in_workspace(consequences([add(Rule)], [], _, Told)).

gainers(Told, Gainers) :-
    findall(Subjects-Hours, ( member(Gain, Told.gains), _{subjects: Subjects, hours: Hours} :< Gain ),
            Gainers).

test(a_new_limit_gains_only_what_is_new,
     [ forall(member(Limit-Expected, [9-[[bob]-168], 10.5-[[ann, bob]-168]])),
       Exact-Gainers == true-Expected
     ]) :-
    told_of((policy(allow, X, pay, _, _, _, C) :- is_a(X, nurse), attribute(C, fare, F), F =< Limit), Told),
    get_dict(exact, Told, Exact),
    gainers(Told, Gainers).

test(two_dates_gain_two_days, Gainers == [[bob]-48]) :-
    told_of((policy(allow, bob, _, _, _, _, C) :- between_dates(C, '2027-01-03', '2027-01-04')), Told),
    gainers(Told, Gainers).

test(subjects_of_a_pattern_are_not_named_by_a_representative, Exact-Gainers == false-[[ann]-168]) :-
    told_of((policy(allow, X, read, _, _, _) :- matches(X, '{name}nn')), Told),
    _{exact: Exact, caveats: [Caveat]} :< Told,
    says(Caveat, "strangers whose names fit it"),
    gainers(Told, Gainers).

texts_difference(Knowledge, Old, New, Difference) :-
    given(Knowledge),
    tacit_diff:sources_difference([source(old, Old)], [source(new, New)], false, Difference, _).

test(a_gain_is_listed_once, Count == 1) :-
    texts_difference("needs(chart, law). has(ann, law). policy(allow, _, read, _, _, _).",
                     "policy(deny, S, _, _, R, _) :- matches(R, '/files/**'), forall(needs(R, V), has(S, V)).",
                     "", Difference),
    length(Difference.gains, Count).

test(an_ask_rule_blocks_no_difference,
     [ forall(member(Test, ["arg(1, C, _)", "sub_atom(S, 0, 1, _, a)"])),
       Found == wider-[]-[new:2]
     ]) :-
    format(string(New), "policy(allow, ann, _, _, _, _).~npolicy(ask, S, _, S, _, _, C) :- C = C, ~w.", [Test]),
    texts_difference("", "", New, Difference),
    pairs_keys(Difference.unchecked_asks, Asks),
    Found = Difference.verdict-Difference.unproven-Asks.

test(the_same_rule_differs_under_other_facts, Verdict == wider) :-
    texts_difference("policy(allow, X, write, _, _, _) :- trusty(X). :- dynamic trusty/1.",
                     "trusty(ann).", "trusty(ann). trusty(bob).", Difference),
    Verdict = Difference.verdict.

test(a_subject_shares_no_table_with_another_field, Tables == [["ann", "staff"], ["ann"]]) :-
    given("is_a(ann, staff). in(X) :- is_a(X, staff).
           policy(allow, _, see, T, _, _) :- in(T). policy(allow, S, get, _, _, _) :- in(S)."),
    tacit_plan:policy_plan(rego, Plan),
    findall(Names, member(_-set(Names), Plan.tables), Tables).

:- end_tests(analysis).
