:- use_module(library(plunit)).
:- use_module(library(tacit)).
:- use_module(support).

:- begin_tests(doubt).

background("vip(ann). banned(eve, ads). is_a(ads, commerce). needs(r, x). has(ann, x). open(o).
            fine(P) :- \\+ shady(P).   shady(P) :- is_a(P, commerce).
            careless(S, _) :- vip(S).
            cutting(P) :- P = ads, !, fail.   cutting(_).
            branching(P) :- ( P == ads -> fail ; true ).
            counting(P) :- findall(S, banned(S, P), []).
            covers(S, R) :- forall(needs(R, V), has(S, V)).").

% The truth of a condition on the subject S and the purpose P, by what rules of each effect do.
truth(Condition, Request, Truth) :-
    background(Background),
    format(string(Allow), "~w policy(allow, S, _, _, _, P) :- ~w.", [Background, Condition]),
    given(Allow),
    decide(Request, Granted),
    format(string(Deny), "~w policy(allow, _, _, _, _, _). policy(deny, S, _, _, _, P) :- ~w.",
           [Background, Condition]),
    given(Deny),
    decide(Request, Spared),
    memberchk(Granted-Spared-Truth, [allow-deny-true, deny-allow-false, deny-deny-unknown]).

without_purpose("P = care", unknown).
without_purpose("P \\= ads", unknown).
without_purpose("\\+ P = ads", unknown).
without_purpose("dif(P, ads)", unknown).
without_purpose("var(P)", unknown).
without_purpose("\\+ member(P, [ads])", unknown).
without_purpose("\\+ is_a(P, commerce)", unknown).
without_purpose("fine(P)", unknown).
without_purpose("\\+ \\+ fine(P)", unknown).
without_purpose("cutting(P)", unknown).
without_purpose("branching(P)", unknown).
without_purpose("counting(P)", unknown).
without_purpose("Q = P, \\+ banned(_, Q)", unknown).
without_purpose("atom_length(P, N), N > 3", unknown).
without_purpose("P = S", unknown).
without_purpose("findall(Q, banned(Q, P), Qs), absent(Qs)", unknown).
without_purpose("careless(S, P)", true).
without_purpose("(P = care ; vip(S))", true).
without_purpose("P = care, \\+ vip(S)", false).
without_purpose("banned(S, P)", false).

test(a_missing_field, [forall(without_purpose(Condition, Expected)), Truth == Expected]) :-
    truth(Condition, [subject(ann)], Truth).

absence("absent(P)", [], true).
absence("absent(P)", [purpose(care)], false).
absence("\\+ absent(P)", [], false).
absence("absent(S)", [], false).
absence("Q = P, absent(Q)", [], true).
absence("( absent(P) -> vip(S) ; fail )", [], true).

test(absence_is_never_in_doubt, [forall(absence(Condition, More, Expected)), Truth == Expected]) :-
    truth(Condition, [subject(ann)|More], Truth).

test(a_condition_cannot_be_redefined,
     forall(member(Text, [ "absent(ann).", "matches(X, X).", "matches(a, b, c).", "attribute(a, b, c).",
                           "in_network(X, _) :- X = a.", ":- dynamic between_dates/3."
                         ]))) :-
    refusal(Text, Message),
    says(Message, "kb.pl:1:"),
    says(Message, "is built in"),
    says(Message, "rename yours").

% Whatever is true or false with the purpose left out stays so with any purpose.
test(certainty_survives_filling_in,
     [ forall(( without_purpose(Condition, Expected),
                Expected \== unknown,
                member(Purpose, [ads, care, ann])
              )),
       Truth == Expected
     ]) :-
    truth(Condition, [subject(ann), purpose(Purpose)], Truth).

containment(ann, r, true).
containment(ann, o, true).
containment(eve, r, false).
containment(ann, unheard_of, unknown).
containment(stranger, o, unknown).

test(containment_needs_known_entities,
     [ forall(( containment(Subject, Resource, Expected),
                member(Condition, ["forall(needs(P, V), has(S, V))", "covers(S, P)",
                                   "findall(x, covers(S, P), [_])"])
              )),
       Truth == Expected
     ]) :-
    truth(Condition, [subject(Subject), purpose(Resource)], Truth).

test(two_missing_fields_are_not_the_same, Effect == deny) :-
    given("policy(allow, X, _, X, _, _)."),
    decide([action(read)], Effect).

test(a_cut_hides_no_deny_rule, Effect == deny) :-
    given("policy(allow, _, _, _, _, _). policy(deny, _, _, _, _, _) :- !, fail.
           policy(deny, eve, _, _, _, _)."),
    decide([subject(eve)], Effect).

test(a_rule_may_ask_about_another, Effects == [allow, deny]) :-
    given("policy(allow, ann, read, _, _, _).
           policy(allow, X, copy, T, R, P) :- policy(allow, X, read, T, R, P)."),
    findall(E, ( member(S, [ann, eve]), decide([subject(S), action(copy)], E) ), Effects).

test(a_name_is_never_a_number, forall(member(Grade-Effect, [3-allow, e-deny, inf-deny]))) :-
    format(string(Text), "grade(ann, ~w). policy(allow, S, _, _, _, _) :- grade(S, G), G > 2.", [Grade]),
    given(Text),
    tacit_requests:parts_request([subject(ann)], Request),
    tacit_decide:request_verdict(Request, Verdict),
    tacit_decide:verdict_effect(Verdict, Effect).

test(nor_is_it_in_a_list_or_a_total,
     [ forall(member(Test, [ "maplist(<(2), [G])", "include(<(2), [G], [_])", "sum_list([G], N), N > 2",
                             "max_list([1, G], N), N > 2", "aggregate_all(max(H), grade(S, H), N), N > 2",
                             "aggregate_all(sum(H), grade(S, H), N), N > 2"
                           ])),
       Effects == [allow, deny, deny]
     ]) :-
    format(string(Text), "grade(a, 3). grade(b, e). grade(c, inf).
                          policy(allow, S, _, _, _, _) :- grade(S, G), nonvar(G), ~w.", [Test]),
    given(Text),
    findall(E, ( member(S, [a, b, c]), quietly(decide([subject(S)], E)) ), Effects).

test(a_refusal_that_fits_what_is_given_denies, Effects == [deny, deny, allow, allow]) :-
    given("policy(allow, _, read, _, _, _). policy(deny, S, A, T, R, P) :- refused(S, A, T, R, P).
           refused(ann, read, _, chart, _). refused(bob, read, cy, chart, _)."),
    findall(E,
            ( member(Parts, [[subject(ann)], [subject(bob)], [subject(bob), target(di)], [subject(cy)]]),
              quietly(decide([action(read), resource(chart)|Parts], E))
            ),
            Effects).

test(an_explanation_names_no_unrelated_rule,
     forall(member(Subject-Action-Part, [ bob-write-"none comes near", bob-read-"The nearest is",
                                          ann-write-"The nearest is"
                                        ]))) :-
    given("policy(allow, ann, read, _, chart, _)."),
    (   Subject == ann -> Resource = bill ; Resource = chart ),
    with_output_to(string(Text), why([subject(Subject), action(Action), resource(Resource)])),
    says(Text, Part).

:- end_tests(doubt).
