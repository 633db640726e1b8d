:- use_module(library(plunit)).
:- use_module(library(tacit)).
:- use_module(support).

:- begin_tests(spellings).

% Coverage must agree with deciding.
effect(Parts, Effect) :-
    decide(Parts, Effect),
    tacit_requests:parts_request(Parts, Request),
    tacit_table:with_table([allow-Request], Table, tacit_coverage:granted_rows(Table, Rows)),
    assertion(memberchk(Effect-Rows, [allow-1, deny-0])).

path_rule("policy(deny, _, _, _, P, _) :- matches(P, '/admin/**').").
path_rule("policy(deny, _, _, _, '/admin/users', _).").
path_rule("policy(deny, _, _, _, P, _) :- member(P, [x, '/admin/users']).").
path_rule("policy(deny, _, _, _, P, _) :- secret(P). secret('/admin/users').").
path_rule("policy(deny, _, _, _, P, _) :- is_a(P, secret). is_a('/admin/users', secret).").
path_rule("policy(deny, _, _, _, P, _) :- matches(P, '/{name}/users', [V]), shut(V). shut(admin).").

path(Path, deny) :-
    member(Path, [ '/admin/users', '/%61dmin/users', '//admin/users', '/./admin/users', '/admin//users',
                   '/x/../admin/users', '/admin;x/users', '/admin/users?x', '/admin/users#x',
                   '/admin/users/', '/Admin/users', '/admin./users', '/%2561dmin/users', '/admin%2Fusers',
                   '/admin/users%00', '/admin/users%20'
                 ]).
path(Path, allow) :-
    member(Path, ['/public/users', '/files/a%20b', '/.well-known/x', '/administer/users', '/50%/x', file]).

test(no_spelling_of_a_path_escapes_a_deny, [forall(( path_rule(Rule), path(Path, Expected) )), Effect == Expected]) :-
    string_concat("policy(allow, ann, _, _, _, _). ", Rule, Text),
    given(Text),
    effect([subject(ann), resource(Path)], Effect).

test(an_odd_path_may_be_allowed_by_name, Effects == [allow, deny, deny]) :-
    given("policy(allow, _, _, _, '/a%2Fb', _). policy(deny, eve, _, _, _, _).
           policy(allow, _, _, _, P, _) :- matches(P, '/b/**')."),
    findall(E, ( member(P, ['/a%2Fb', '/a/b', '/B/c']), effect([subject(ann), resource(P)], E) ), Effects).

by_case("policy(deny, X, _, _, _, _) :- is_a(X, contractor). is_a(ann, 'Contractor').", ann).
by_case("policy(deny, X, _, _, _, _) :- is_a(X, c). is_a(ann, 'Temp'). is_a(temp, c).", ann).
by_case("policy(deny, X, _, _, _, _) :- is_a(X, c). is_a(ann, c).", 'Ann').
by_case("policy(deny, 'Émile', _, _, _, _).", 'émile').
by_case("policy(deny, X, _, _, _, _) :- team(X, T), shut(T). team(ann, 'Red'). shut(red).", ann).
by_case("policy(deny, X, _, X, _, _).", 'Bob').
by_case("policy(deny, X, _, _, _, _) :- bad(X, _). bad(mal, _).", 'MAL').
by_case("policy(deny, X, _, _, _, _) :- findall(x, banned(X), [_]). banned(mal).", 'MAL').
by_case("policy(deny, X, _, _, _, _, C) :- attribute(C, owner, X).", 'Cy').

test(a_deny_that_misses_by_case_is_in_doubt, [forall(by_case(Rule, Name)), Effects == [deny, allow]]) :-
    string_concat("policy(allow, _, _, _, _, _). ", Rule, Text),
    given(Text),
    findall(E, ( member(S, [Name, zed]), effect([subject(S), target(bob), attribute(owner, cy)], E) ), Effects).

test(so_is_a_negation, [forall(member(Test, ["\\+ banned(X)", "X \\= mal", "dif(X, mal)", "fine(X)"])),
                        Effects == [deny, allow]]) :-
    format(string(Text), "banned(mal). fine(X) :- banned(X), !, fail. fine(_).
                          policy(allow, X, _, _, _, _) :- ~w.", [Test]),
    given(Text),
    findall(E, ( member(S, ['MAL', 'Zed']), effect([subject(S)], E) ), Effects).

test(case_opens_no_allow_and_stops_no_other, Effects == [allow, deny, allow]) :-
    given("policy(allow, ann, _, _, _, _). policy(allow, 'Bob', _, _, _, _). is_a(bob, staff).
           policy(deny, eve, write, _, _, _)."),
    findall(E, ( member(S, [ann, 'Ann', 'Bob']), effect([subject(S), action('Write')], E) ), Effects).

as_class("policy(allow, X, _, _, _, _) :- is_a(X, staff).", deny).
as_class("policy(allow, X, _, _, _, _) :- is_a(X, person).", deny).
as_class("policy(allow, X, _, _, _, _) :- in(X). in(X) :- Y = X, is_a(Y, staff).", deny).
as_class("policy(allow, X, _, _, _, _) :- member(Y, [X]), is_a(Y, staff).", deny).
as_class("policy(allow, X, _, _, _, _) :- \\+ is_a(X, guest).", deny).
as_class("policy(allow, _, _, _, _, _). policy(deny, X, _, _, _, _) :- is_a(X, guest).", deny).
as_class("policy(allow, staff, _, _, _, _).", allow).
as_class("policy(allow, X, _, _, _, _) :- member(X, [staff]) ; is_a(X, guest).", allow).
as_class("policy(allow, X, _, _, R, _) :- badge(X), is_a(R, person). badge(staff).", allow).

test(a_subject_named_as_a_class_is_in_none, [forall(as_class(Rule, Expected)), Effect == Expected]) :-
    string_concat("is_a(ann, staff). is_a(staff, person). is_a(gus, guest). ", Rule, Text),
    given(Text),
    effect([subject(staff), resource(staff)], Effect).

test(the_body_of_a_fact_is_no_name) :-
    given("policy(allow, X, _, _, _, _) :- \\+ away(X, 'True'). away(ann, 'True')."),
    tacit_spellings:policy_watch(_),
    \+ tacit_spellings:twin('True', _).

test(an_explanation_says_what_is_in_doubt,
     forall(member(Subject-Part, [ staff-"staff is the name of a class", 'EVE'-"another spelling of eve",
                                   cy-"contractor may be another spelling of Contractor"
                                 ]))) :-
    given("is_a(ann, staff). is_a(cy, 'Contractor'). policy(deny, eve, _, _, _, _).
           policy(deny, X, _, _, _, _) :- is_a(X, contractor)."),
    with_output_to(string(Text), why([subject(Subject)])),
    says(Text, Part).

test(a_number_has_one_meaning,
     [ forall(( member(X, [5, '5.0', '5.00', '50e-1', '0.5E+1', '5e0']), member(R, [5, '5.0']) )),
       Effects == [deny, allow, allow]
     ]) :-
    given("policy(allow, _, ne, _, _, _, C) :- attribute(C, x, V), V \\= 5.0.
           policy(allow, _, le, _, _, _, C) :- attribute(C, x, V), V =< 5.
           policy(allow, _, same, _, R, _, C) :- attribute(C, x, V), V == R."),
    findall(E, ( member(A, [ne, le, same]), effect([action(A), resource(R), attribute(x, X)], E) ), Effects).

test(what_is_nearly_a_number_is_in_doubt, [forall(member(X, ['5.', '05', '+5', '.5e1'])), Effects == [deny, deny]]) :-
    given("policy(allow, _, ne, _, _, _, C) :- attribute(C, x, V), V \\= 5.
           policy(allow, _, le, _, _, _, C) :- attribute(C, x, V), V =< 5."),
    findall(E, ( member(A, [ne, le]), effect([action(A), attribute(x, X)], E) ), Effects).

% Compiled rules are trusted with the requests that lie far from any two spellings of a name.
twinned_test(Test) :-
    random_member(Test, [ "is_a(S, c)", "\\+ is_a(R, d)", "team(S, T), team(R, T)", "team(S, red)", "S \\= R",
                          "boss(S, B), team(B, red)", "team(S, T), T \\= blue", "member(C, [c, d]), is_a(S, C)",
                          "is_a(R, C), member(C, [d])", "\\+ (boss(S, B), is_a(B, c))", "member(S-R, [a-b])",
                          "member(N, [red]), N = 'Red', \\+ team(S, N)", "( boss(R, S) ; team(R, blue) )"
                        ]).

twinned_fact(Fact) :-
    random_member(Format-Values, [ "is_a(~q, ~q)."-[c, d, 'C', e], "team(~q, ~q)."-[red, blue, 'Red', green],
                                   "boss(~q, ~q)."-[a, b, f, 'A']
                                 ]),
    maplist(random_member, [Name, Value], [[a, b, f, g, h, 'B'], Values]),
    format(string(Fact), Format, [Name, Value]).

test(twins_mislead_no_compiled_rule, [forall(between(1, 150, Seed)), Wrong == []]) :-
    set_random(seed(Seed)),
    twinned_test(Test),
    findall(Fact, ( between(1, 6, _), twinned_fact(Fact) ), Facts),
    format(string(Rules), ":- dynamic team/2, boss/2. is_a(e, d).
                           policy(deny, S, _, _, R, _) :- ~w, S = S, R = R. policy(allow, _, _, _, _, _).", [Test]),
    atomic_list_concat([Rules|Facts], '\n', Text),
    given(Text),
    findall(S-R,
            ( member(S, [a, b, f, g, h, 'G']), member(R, [a, b, f, g, 'B']),
              tacit_requests:parts_request([subject(S), resource(R)], Request),
              tacit_decide:request_verdict(Request, Verdict),
              tacit_decide:rule_goal(deny, Request, _, Goal),
              tacit_doubt:goal_truth(Goal, Truth, _),
              \+ memberchk(Truth-Verdict, [true-deny(_), unknown-doubt(_), false-allow(_)])
            ),
            Wrong).

:- end_tests(spellings).
