% What the owner is told of a change, against what decide/2 says before and after it is made.

:- use_module(library(plunit)).
:- use_module(library(random)).
:- use_module(library(tacit)).
:- use_module(library(tacit/decide/decide), [requests_verdicts/2, verdict_effect/2]).
:- use_module(library(tacit/language/requests), [parts_request/2]).
:- use_module(library(tacit/workspace/consequences), [consequences/4]).
:- use_module(library(tacit/workspace/folder), [in_workspace/1]).
:- use_module(support).

:- begin_tests(consent).

% bob's level is no number, and cy has a second one that is none.
knowledge("time_zone('UTC'). cuboid(shift, anywhere, weekly([mon], 9:00, 17:00)).
           is_a(doctor, staff). is_a(nurse, staff). is_a(porter, staff). is_a(ann, doctor).
           is_a(bob, nurse). is_a(cy, nurse). is_a(dan, nurse). is_a(eve, porter).
           is_a(chart1, chart). is_a(chart2, chart). is_a(chart, record). is_a(bill, record).
           ward(ann, w1). ward(bob, w2). ward(dan, w1). holds(w1, chart1). holds(w2, chart2).
           treats(S, R) :- ward(S, W), holds(W, R).
           manages(ann, bob). manages(bob, cy). manages(cy, eve). owns(eve, bill). owns(cy, chart2).
           above(X, Y) :- manages(X, Y).
           above(X, Z) :- manages(X, Y), above(Y, Z).
           level(ann, 5). level(bob, unknown). level(cy, 4). level(cy, high). level(dan, 1).
           grade(ann, 5). grade(cy, 4). grade(cy, high). temp(dan). temp(eve). temp(ann).
           unlike(S, A, R) :- S \\= A, A \\= R, R \\= S.\n").

people([ann, bob, cy, dan, eve]).

analysable([ "is_a(S, doctor)", "is_a(S, nurse)", "is_a(S, staff)", "\\+ is_a(S, nurse)", "temp(S)",
             "\\+ temp(S)", "is_a(R, chart)", "treats(S, R)", "\\+ treats(S, R)", "inside(C, shift)",
             "above(S, O), owns(O, R)", "\\+ above(ann, S)", "\\+ inside(C, shift)", "A = read"
           ]).

troublesome([ "level(S, L), L < 3", "level(S, M), M > 3", "grade(S, G), G > 3", "unlike(S, A, R)",
              "sub_atom(R, 0, _, _, ch)"
            ]).

random_rule(Kind, Rule) :-
    random_member(Effect, [allow, allow, deny]),
    analysable(Plain),
    troublesome(Others),
    (   Kind == analysable -> Choices = Plain ; append(Plain, Others, Choices) ),
    random_permutation(Choices, Shuffled),
    random_between(1, 3, Length),
    length(Goals, Length),
    append(Goals, _, Shuffled),
    atomic_list_concat(Goals, ', ', Body),
    format(string(Text), "policy(~w, S, A, _, R, _, C) :- ~w", [Effect, Body]),
    term_string(Rule, Text).

random_workspace(Kind, Seed, Rules, Folder) :-
    set_random(seed(Seed)),
    knowledge(Text),
    workspace(Text, Folder),
    findall(Rule, ( between(1, 3, _), random_rule(Kind, Rule) ), Rules),
    findall(add(Rule), member(Rule, Rules), Changes),
    edit_policy(Changes),
    people(People),
    forall(( between(1, 12, _),
             maplist(random_member, [Effect, Subject, Resource, Time],
                     [ [allow, allow, deny], People, [chart1, chart2, bill],
                       ['2025-03-03T10:00Z', '2025-03-04T10:00Z']
                     ])
           ),
           record_decision(Effect, [subject(Subject), action(read), resource(Resource), time(Time)])).

moment(600, '2025-03-03T10:00Z').
moment(1200, '2025-03-03T20:00Z').
moment(2040, '2025-03-04T10:00Z').

% Those that are allowed of all the requests that the rules can tell apart, at those moments.
granted(Granted) :-
    people(People),
    findall((Subject-Minute)-Request,
            ( member(Subject, [zed|People]),
              member(Action, [[action(read)], [action(chap)]]),
              member(Resource, [[resource(chart1)], [resource(chart2)], [resource(chart)], [resource(bill)],
                                [resource(chap)], [resource(memo)], [resource(Subject)], []]),
              moment(Minute, Time),
              append([[subject(Subject), time(Time)], Action, Resource], Parts),
              parts_request(Parts, Request)
            ),
            Pairs),
    pairs_values(Pairs, Requests),
    requests_verdicts(Requests, Verdicts),
    pairs_keys_values(Decided, Pairs, Verdicts),
    findall(Pair, ( member(Pair-Verdict, Decided), verdict_effect(Verdict, allow) ), Found),
    sort(Found, Granted).

% Subject-Minute wherever These allow a request and Those do not.
changed(These, Those, Changed) :-
    ord_subtract(These, Those, Pairs),
    pairs_keys(Pairs, Keys),
    sort(Keys, Changed).

named(Groups, Named) :-
    people(People),
    findall(Subject-Minute,
            ( member(Group, Groups),
              _{subjects: Subjects, week: Spans} :< Group,
              member(Name, Subjects),
              ( Name == '$anyone' -> Subject = zed ; memberchk(Name, People), Subject = Name ),
              moment(Minute, _),
              member(From-To, Spans),
              From =< Minute, Minute < To
            ),
            Found),
    sort(Found, Named).

errors(Allowed-Denied) :-
    check_policy(Findings),
    aggregate_all(count, contradiction(Findings, "this was allowed"), Allowed),
    aggregate_all(count, contradiction(Findings, "this was denied"), Denied).

contradiction(Findings, Words) :-
    member(Finding, Findings),
    _{kind: contradicted, message: Message} :< Finding,
    says(Message, Words).

told_truly(Told, Make) :-
    _{gains: Gains, losses: Losses, exact: Exact, fixes: Fixes, breaks: Breaks} :< Told,
    granted(Before),
    errors(Refused-Leaked),
    call(Make),
    granted(After),
    errors(StillRefused-StillLeaked),
    undo,
    forall(member(Groups-These-Those, [Gains-After-Before, Losses-Before-After]),
           ( named(Groups, Named),
             changed(These, Those, Changed),
             assertion(agree(Exact, Named, Changed))
           )),
    assertion(Refused - StillRefused =:= Fixes.allowed - Breaks.allowed),
    assertion(Leaked - StillLeaked =:= Fixes.denied - Breaks.denied).

agree(true, Named, Named).
agree(false, Named, Changed) :-
    ord_subset(Named, Changed).

random_change(Kind, Rules, Change) :-
    random_member(Old, Rules),
    random_rule(Kind, New),
    random_member(Change, [ add(New), delete(Old), replace(Old, New), add(is_a(eve, nurse)),
                            add(ward(cy, w2)), add(manages(eve, dan)),
                            replace(cuboid(shift, anywhere, weekly([mon], 9:0, 17:0)),
                                    cuboid(shift, anywhere, always))
                          ]).

suggestions_checked(Kind, Count) :-
    suggestions(Suggestions, [limit(3)]),
    length(Suggestions, Count),
    forall(member(Suggestion, Suggestions),
           ( assertion(( Kind == any ; get_dict(exact, Suggestion, true) )),
             get_dict(id, Suggestion, Id),
             told_truly(Suggestion, accept(Id))
           )).

test(a_suggestion_does_what_it_says, [forall(member(Kind, [analysable, any])), true(Checked >= 10)]) :-
    aggregate_all(sum(Count),
                  ( between(1, 10, Seed),
                    setup_call_cleanup(random_workspace(Kind, Seed, _, Folder),
                                       once(suggestions_checked(Kind, Count)),
                                       discard(Folder))
                  ),
                  Checked).

test(so_does_any_edit,
     [ forall(( member(Kind, [analysable, any]), between(101, 110, Seed) )),
       setup(random_workspace(Kind, Seed, Rules, Folder)), cleanup(discard(Folder))
     ]) :-
    forall(( between(1, 2, _), random_change(Kind, Rules, Change) ),
           ( in_workspace(consequences([Change], [], _, Told)),
             assertion(( Kind == any ; get_dict(exact, Told, true) )),
             told_truly(Told, edit_policy([Change]))
           )).

test(deleting_a_deny_rule_that_throws_frees_those_it_threw_on,
     [ setup(( knowledge(Text), workspace(Text, Folder) )), cleanup(discard(Folder)) ]) :-
    Deny = (policy(deny, S, read, _, _, _) :- level(S, L), L < 3, temp(S)),
    edit_policy([add((policy(allow, X, read, _, _, _) :- is_a(X, staff))), add(Deny)]),
    in_workspace(consequences([delete(Deny)], [], _, Told)),
    _{gains: [Group], losses: [], exact: false, caveats: [Caveat]} :< Told,
    assertion(get_dict(subjects, Group, [bob, cy, dan])),
    assertion(says(Caveat, "goes wrong for the subject bob")).

test(a_rule_that_cannot_be_analysed_spoils_only_the_requests_that_it_might_decide,
     [ setup(( knowledge(Text), workspace(Text, Folder) )), cleanup(discard(Folder)) ]) :-
    edit_policy([add((policy(deny, S, write, _, _, _) :- level(S, L), L < 3))]),
    in_workspace(consequences([add((policy(allow, X, read, _, _, _) :- is_a(X, nurse)))], [], _, Told)),
    _{gains: [Group], exact: true} :< Told,
    assertion(get_dict(subjects, Group, [bob, cy, dan])).

test(an_allow_rule_gains_by_coming_before_one_that_throws,
     [ setup(( knowledge(Text), workspace(Text, Folder) )), cleanup(discard(Folder)) ]) :-
    Doctors = policy(allow, ann, read, _, _, _),
    Nurses = (policy(allow, X, read, _, _, _) :- is_a(X, nurse)),
    edit_policy([add(Doctors), add((policy(allow, S, read, _, _, _) :- level(S, L), L > 3)), add(Nurses)]),
    in_workspace(consequences([replace(Doctors, Nurses)], [], _, Told)),
    _{gains: [Group], losses: []} :< Told,
    assertion(get_dict(subjects, Group, [bob])).

:- end_tests(consent).
