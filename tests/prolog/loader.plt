:- use_module(library(plunit)).
:- use_module(library(tacit)).
:- use_module(support).

:- begin_tests(loader).

refused("p(a).\nq(b c).", "kb.pl:2:").
refused("p(a)", "a clause ends with a full stop").
refused("a(2 3).", "is a comma missing?").
refused("agent(007).", "quote it, as '007'").
refused("p(a, 1). p(b, 007).", "quote it, as '007'").
refused("p(a, 1). p('b,7', 07).", "quote it, as '07'").
refused("p(1). p(1_000).", "the number 1000").
refused("[](a).", "not a term of standard Prolog").
refused("p :- [](a).", "not a term of standard Prolog").
refused("id(0x1F).", "the number 31").
refused("id(99999999999999999999).", "not a 64-bit integer").
refused("p(G) :- G.", "must name its predicate").
refused("p(G) :- call(G, x).", "not allowed").
refused("p :- call(shell, x).", "shell/1 is not allowed").
refused("p :- maplist(shell, [x]).", "shell/1 is not allowed").
refused("p :- findall(x, \\+ assertz(q), _).", "assertz/1 is not allowed").
refused("p :- system:true.", "not allowed").
refused("p :- catch(p, _, true).", "catch/3 is not allowed").
refused("p :- 1 > random(2).", "random is not allowed").
refused("user:p(a).", "cannot define it").
refused("inside(_, _).", "cannot define it").
refused(":- include(other).", "include/1 is not allowed").
refused("p(a). end_of_file. p(b).", "cannot define it").
refused("is_a(A, person).", "needs single quotes").
refused("parent_of(charles, Alice).", "'Alice' for the name").
refused("policy(allow, Bob, read, _, _, _).", "'Bob' for the name").
refused("policy(allow, X, read, _, _, _) :- is_a(X, Friend).", "'Friend' for the name").
refused("a(x).b(y).", "put a space after it").
refused("is_a(john.smith, staff).", "quote the whole name").
refused("is_a(X, adult) :- is_a(X, parent).", "takes facts only").
refused("is_a(a, a).", "a is_a a").
refused("isa(a, b).", "did you mean is_a/2?").
refused("policy(deny, a, b, c, d).", "6 or 7 arguments").
refused("policy(denny, _, _, _, _, _).", "must be allow, deny or ask").
refused("cuboid(c, anywhere, always).\ncuboid(c, anywhere, always).", "the first is at kb.pl:1").
refused("cuboid(c, box(2, 0, 1, 0), always).", "north of its north").
refused("cuboid(c, anywhere, weekly([mo], 9:00, 17:00)).", "the days are").
refused("cuboid(c, anywhere, weekly([mon], 9:00, 24:30)).", "a window ends").
refused("cuboid(clinic, anywhere, always). p(C) :- inside(C, clinc).", "did you mean clinic?").
refused("time_zone('Mars/Olympus').", "unknown time zone").
refused("time_zone('UTC'). time_zone('Asia/Tokyo').", "conflicting time zones").

test(refused, forall(refused(Text, Part))) :-
    refusal(Text, Message),
    says(Message, Part).

test(plain_facts_are_read_as_any_others, Values == [1, -2, 1.5, 3, '/x', '007', 'y, (z)']) :-
    given("p(a, 1). p(a,-2). p( a , 1.5 ). p(a, '3'). p(a, '/x'). p(a, '007'). p(a, 'y, (z)')."),
    findall(Value, tacit_kb:p(a, Value), Values).

test(a_failed_load_changes_nothing, Classes == [a, b]) :-
    given("is_a(a, b)."),
    catch(add_clauses([is_a(b, c), cuboid(k, anywhere, always), is_a(c, a), p(x)]), error(_, _), true),
    \+ tacit_store:knowledge_predicate(p, 1),
    \+ tacit_kb:cuboid(_, _, _),
    findall(Class, is_a(a, Class), Classes).

test(later_knowledge_adds_to_the_earlier, Classes == [a, b, c]) :-
    given("is_a(a, b)."),
    once(is_a(a, b)),
    add_clauses([is_a(b, c)]),
    findall(Class, is_a(a, Class), Classes).

test(multiple_inheritance_gives_each_member_once, Members == [a, b, c, top]) :-
    given("is_a(a, b). is_a(a, c). is_a(b, top). is_a(c, top)."),
    findall(Member, is_a(Member, top), Found),
    msort(Found, Members).

test(one_name_however_it_is_quoted,
     forall(( member(Fact, ["id(1001).", "id('1001').", "id(\"1001\")."]),
              member(Subject, [1001, '1001'])
            ))) :-
    string_concat(Fact, " policy(allow, X, _, _, _, _) :- id(X).", Text),
    given(Text),
    decide([subject(Subject)], allow),
    decide([subject('01001')], deny).

test(a_lookalike_is_never_silently_another_name,
     [ forall(member(Fact-Name, ["id(1.10)."-'1.10', "id(1.10)."-'1.1', "id(cs-101)."-'cs-101',
                                 "policy(deny, Ann, _, _, _, _)."-'Ann'])),
       error(tacit_input('kb.pl':1, _))
     ]) :-
    given(Fact),
    decide([subject(Name)], _).

test(a_lone_placeholder_matches_anything) :-
    given("policy(allow, ann, A1, T, Resource, Purpose)."),
    decide([subject(ann), action(read), target(bob), resource(photo), purpose(fun)], allow).

test(declarations_and_modes_are_kept, Modes == [modeh(1, p(+t))-2, modeb(*, q(+t, #(c)))-3]) :-
    given(":- dynamic q/2, r/1. :- discontiguous p/1. p(X) :- q(X, _).
           :- modeh(1, p(+t)).
           modeb(*, q(+t, #c))."),
    findall(Mode-Line, tacit_store:mode_declaration(Mode, _:Line), Modes).

test(knowledge_may_define_a_library_predicate) :-
    given("policy(allow, X, _, _, _, _) :- member(X, [ann])."),
    decide([subject(ann)], allow),
    given("member(bob, club). name(bob, 'Bob').
           policy(allow, X, _, _, _, _) :- member(X, club), name(X, _)."),
    decide([subject(bob)], allow),
    given("policy(allow, X, _, _, _, _) :- member(X, [ann])."),
    decide([subject(ann)], allow).

verdict_at(Subject, Resource, Effect-Location) :-
    tacit_requests:parts_request([subject(Subject), action(read), resource(Resource)], Request),
    tacit_decide:request_verdict(Request, Verdict),
    (   Verdict =.. [Effect, Id] -> tacit_store:rule_location(Id, Location) ; Effect-Location = Verdict-none ).

test(an_image_replaces_all_other_knowledge, Verdicts == Expected) :-
    given("is_a(ann, staff). is_a(bob, staff). is_a(cy, staff). barred(bob).\n\c
           barred(X) :- member(X, [cy]).\n\c
           policy(allow, X, read, _, _, _) :- is_a(X, staff).\n\c
           policy(deny, X, _, _, notes, _) :- barred(X)."),
    tacit_images:knowledge_image(Image),
    given("is_a(dan, staff). barred(ann). member(_, _) :- fail.\n\c
           policy(deny, X, _, _, _, _) :- barred(X). policy(allow, eve, _, _, _, _)."),
    verdict_at(ann, notes, deny-_),
    tacit_images:restore_image(Image),
    maplist(verdict_at, [ann, bob, cy, dan, eve, 'Bob', ann], [notes, notes, notes, notes, notes, notes, plan], Verdicts),
    Expected = [ allow-('kb.pl':3), deny-('kb.pl':4), deny-('kb.pl':4), default-none, default-none,
                 doubt-('kb.pl':4), allow-('kb.pl':3)
               ].

:- end_tests(loader).
