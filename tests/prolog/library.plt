:- use_module(library(plunit)).
:- use_module(library(tacit)).
:- use_module(support).

:- begin_tests(library).

clinic :-
    given("staff(ann). staff(bob). away(bob). use(care). use(ads).
           policy(allow, X, read, _, chart, _) :- \\+ away(X), staff(X).
           policy(allow, eve, A, _, chart, P) :- use(P), member(A, [read, copy]).
           policy(deny, eve, _, _, _, ads).").

test(open_arguments_are_enumerated, Answers == [ann-read, eve-read, eve-copy]) :-
    clinic,
    findall(Subject-Action, allowed(Subject, Action, _, chart, _), Answers).

test(deny_rules_hold_in_open_queries, Purposes == [care]) :-
    clinic,
    findall(Purpose, allowed(eve, read, _, _, Purpose), Purposes).

test(an_argument_stays_unbound_if_any_value_would_do) :-
    clinic,
    once(allowed(ann, read, Target, chart, Purpose)),
    var(Target), var(Purpose).

test(learning_changes_nothing_until_its_clauses_are_added) :-
    given(""),
    load_knowledge('examples/taxi/knowledge.pl'),
    load_decisions('examples/taxi/decisions.csv'),
    learn(Clauses, [jobs(1), leak_cost(2)]),
    Clauses =@= [(policy(allow, X, read, charles, location, pickup) :- is_a(X, regFirm))],
    Request = request(aceTaxis, read, charles, location, pickup),
    decide(Request, deny),
    add_clauses(Clauses),
    decide(Request, allow).

test(recorded_decisions_are_listed, Text == "recorded:1: deny eve '2025-03-04T07:00:00Z'\n") :-
    given(""),
    record_decision(deny, [subject(eve), time('2025-03-04T08:00+01:00')]),
    with_output_to(string(Text), list_decisions).

test(a_misspelt_part_is_an_error, error(domain_error(request_part, subjct(a)))) :-
    decide([subjct(a)], _).

test(a_misspelt_option_is_an_error, error(domain_error(learn_option, sed(1)))) :-
    learn(_, [sed(1)]).

test(a_proof_cites_background_rules) :-
    given("staff(ann).\nok(X) :- staff(X).\npolicy(allow, X, _, _, _, _) :- ok(X)."),
    with_output_to(string(Text), why([subject(ann)])),
    says(Text, "\n  ok(ann), by kb.pl:2\n    staff(ann)\n").

:- end_tests(library).

:- begin_tests(writing).

awkward((policy(allow, X, _, _, R, _) :- u_team(X, T), r_team(R, T), T = (dynamic), \+ (a, b))).
awkward((policy(allow, X, -, 'a\nb', -1, '$VAR'(1)) :- X = (+), member(X, Values))) :-
    numlist(1000, 1100, Values).
awkward(cuboid(c, box(40.44, -79.948, 40.446, -79.938), weekly([mon], 9:0, 17:30))).

test(clauses_read_back_and_start_alone_in_the_first_column, forall(awkward(Clause))) :-
    tacit_layout:clause_text(Clause, Text),
    term_string(Read, Text),
    Read =@= Clause,
    split_string(Text, "\n", "", [_|Rest]),
    forall(member(Line, Rest),
           ( string_concat("    ", _, Line), string_length(Line, Width), Width =< 100 )).

test(the_policy_is_listed_as_written, Text == Source) :-
    Source = "cuboid(c, anywhere, weekly([sat, sun], 9:00, 17:05)).\n\c
              policy(allow, Who, _, _, _, _, C) :- is_a(Who, friend), inside(C, c).\n",
    given(Source),
    with_output_to(string(Text), list_policy).

:- end_tests(writing).
