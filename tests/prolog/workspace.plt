:- use_module(library(plunit)).
:- use_module(library(random)).
:- use_module(library(tacit)).
:- use_module(library(tacit/decide/decide)).
:- use_module(library(tacit/language/requests)).
:- use_module(library(tacit/decide/coverage)).
:- use_module(library(tacit/decide/table)).
:- use_module(support).

:- begin_tests(workspace).

taxi(Folder) :-
    tmp_file(tacit, Folder),
    init_workspace(Folder, ['examples/taxi/knowledge.pl']),
    load_decisions('examples/taxi/decisions.csv').

new_firm(Effect) :-
    decide(request(aceTaxis, read, charles, location, pickup), Effect).

test(the_loop, [setup(taxi(Folder)), cleanup(discard(Folder)), Events == [init, accept, undo]]) :-
    suggestions([First|_], []),
    new_firm(deny),
    get_dict(id, First, Id),
    accept(Id),
    new_firm(allow),
    undo,
    new_firm(deny),
    history(History),
    maplist(get_dict(event), History, Events).

test(an_edit_must_load, [setup(taxi(Folder)), cleanup(discard(Folder))]) :-
    catch(edit_policy([add((policy(allow, _, _, _, _, _) :- shell(ls)))]), Error, true),
    subsumes_term(error(tacit_input(_, _), _), Error),
    history([_]),
    edit_policy([add(policy(allow, aceTaxis, _, _, _, _))]),
    new_firm(allow).

random_rule(Text) :-
    random_member(Effect, [allow, allow, deny]),
    random_member(Action, ['_', '_', read, 'S']),
    random_between(1, 3, Length),
    randseq(Length, 15, Numbers),
    findall(Goal,
            ( member(Number, Numbers),
              nth1(Number, [ 'is_a(S, staff)', '\\+ is_a(S, nurse)', 'S \\= T', 'S = T', 'P = care',
                             'ward(S, W), ward(R, W)', 'inside(C, shift)', '\\+ inside(C, site)',
                             '( P = ads ; inside(C, site) )', 'forall(needs(R, K), has(S, K))',
                             'level(S, L), L > 1', 'grade(S, G), G > 1', 'grade(T, H), H < 3',
                             'absent(P)', 'above(S, T)'
                           ], Goal)
            ),
            Goals),
    atomic_list_concat(Goals, ', ', Body),
    format(string(Text), "policy(~w, S, ~w, T, R, P, C) :- ~w.~n", [Effect, Action, Body]).

random_request(Request) :-
    findall(Part,
            ( member(Choices, [ [[subject(ann)], [subject(bob)], [subject(eve)]],
                                [[action(read)], [action(ann)]],
                                [[target(ann)], [target(bob)]],
                                [[resource(chart)], [resource(bill)]],
                                [[purpose(care)], [purpose(ads)]],
                                [[time('2025-03-03T09:00Z')], [time('2025-03-03T17:00Z')]],
                                [[lat(1), lon(2)], [lat(5), lon(5)]]
                              ]),
              maybe(0.85),
              random_member(Chosen, Choices),
              member(Part, Chosen)
            ),
            Parts),
    parts_request(Parts, Request).

test(a_table_decides_as_prolog_does, forall(between(1, 150, Seed))) :-
    set_random(seed(Seed)),
    findall(Rule, ( between(1, 4, _), random_rule(Rule) ), Rules),
    atomics_to_string(["time_zone('UTC'). is_a(ann, nurse). is_a(nurse, staff). is_a(bob, staff).
                        ward(ann, w1). ward(chart, w1). needs(chart, law). has(ann, law).
                        grade(ann, 2). grade(ann, high). grade(bob, low). manages(ann, bob).
                        above(X, Y) :- manages(X, Y). above(X, Z) :- manages(X, Y), above(Y, Z).
                        level(ann, 2). level(bob, 1). cuboid(site, box(0, 0, 2, 2), always).
                        cuboid(shift, box(0, 0, 9, 9), weekly([mon], 9:00, 17:00)).\n"|Rules], Text),
    given(Text),
    findall(deny-Request, ( between(1, 60, _), random_request(Request) ), Rows),
    with_table(Rows, Table, granted_rows(Table, Granted)),
    forall(nth0(Row, Rows, _-Request),
           ( request_verdict(Request, Verdict),
             verdict_effect(Verdict, Effect),
             Bit is getbit(Granted, Row),
             assertion(nth0(Bit, [deny, allow], Effect))
           )).

:- end_tests(workspace).
