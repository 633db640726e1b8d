:- use_module(library(filesex)).
:- use_module(library(plunit)).
:- use_module(library(tacit)).
:- use_module(support).

:- dynamic warned/1.

%   Writes the files, of which the first of each name counts, and learns from Path among them.
learned(Path, Files, Options, Theory, Warnings) :-
    tmp_file(problem, Folder),
    sort(1, @<, Files, Distinct),
    setup_call_cleanup(
        ( make_directory(Folder),
          asserta((user:thread_message_hook(tacit_input(_, Text), warning, _) :- assertz(warned(Text))),
                  Hook)
        ),
        ( maplist(written(Folder), Distinct),
          directory_file_path(Folder, Path, Problem),
          induce(Problem, Theory, Options),
          findall(Warning, warned(Warning), Warnings)
        ),
        ( delete_directory_and_contents(Folder), erase(Hook), retractall(warned(_)) )).

written(Folder, Name-Text) :-
    directory_file_path(Folder, Name, File),
    setup_call_cleanup(open(File, write, Out, [encoding(utf8)]), write(Out, Text), close(Out)).

%   p/1 holds of a to f, and not of u to z. Text starts on the second line of the background.
aleph(Text, Theory, Warnings) :-
    aleph(Text, [], [], Theory, Warnings).

aleph(Text, Files, Options, Theory, Warnings) :-
    string_concat(":- modeh(1, p(+t)). :- [facts].\n", Text, Background),
    append(Files, [ 'p.b'-Background,
                    'facts.pl'-"red(a). red(b). red(c).\nred(d). red(e). red(f).",
                    'p.f'-"p(a). p(b). p(c). p(d). p(e). p(f).",
                    'p.n'-"p(u). p(v). p(w). p(x). p(y). p(z)."
                  ], All),
    learned('p.b', All, Options, Theory, Warnings).

popper(Bias, Background, Theory, Warnings) :-
    popper(Bias, Background, [], [], Theory, Warnings).

popper(Bias, Background, Files, Options, Theory, Warnings) :-
    string_concat("head_pred(p,1).\n", Bias, Whole),
    append(Files, [ 'bias.pl'-Whole, 'bk.pl'-Background,
                    'exs.pl'-"pos(p(a)). pos(p(b)). pos(p(c)). pos(p(d)).\n\c
                              neg(p(w)). neg(p(x)). neg(p(y)). neg(p(z))."
                  ], All),
    learned('.', All, Options, Theory, Warnings).

message(Goal, Message) :-
    catch(( Goal, fail ), error(tacit_input(Location, Cause), _), true),
    format(string(Message), "~w: ~w", [Location, Cause]).

:- begin_tests(aleph).

% Each defines q/1 to be the same as red/1.
plain("q(X) :- red(X).").
plain("q(a).\nq(b).\nq(X) :- red(X), X @> b, X @< f.\nq(f).").
plain("q(X) :- forall(member(Y, [X]), red(Y)).").
plain("q(X) :- is_a(X, Y), \\+ is_a(X, top), Y == mid. is_a(X, mid) :- red(X). is_a(mid, top).").
plain("q(X) :- red(X), n(N), N \\== 7, s(S), string(S).\nn('7').\ns(\"x\").").
plain(":- op(700, xfx, likes). X likes it :- red(X). q(X) :- X likes it.").
plain(":- set_prolog_flag(double_quotes, codes). q(X) :- name(X, [C]), member(C, \"abcdef\").").
plain("q(X) :- succ(X, _). succ(X, X) :- red(X).").
plain("q(X) :- w([X], []). w --> [X], { red(X) }.").
plain(":- table q/1. q(X) :- q(X). q(X) :- red(X).").
plain(":- table (q/1, p/1) as incremental. :- dynamic([p/1], [incremental(true)]).\n\c
       q(X) :- q(X). q(X) :- red(X).").
plain(":- table w//1 as (subsumptive, shared). :- dynamic r/1 as incremental, user:s/0.\n\c
       w(X) --> w(X). w(X) --> [X], { red(X) }. q(X) :- w(X, [X], []).").
plain(":- table n(_, min). n(X, 2) :- red(X) ; X = u. n(X, 1) :- red(X). q(X) :- n(X, N), N == 1.").
plain(":- table n(max). n(1). n(2). q(X) :- findall(N, n(N), [2]), red(X).").
plain(":- table n(lattice(most/3)). n(1). n(2). most(A, B, C) :- C is max(A, B).\n\c
       q(X) :- findall(N, n(N), [2]), red(X).").
plain("q(X) :- char_code(X, C), Y is C / 10, round(Y, 10), string_upper(X, S), string_length(S, 1).").
plain(":- set(depth, 8). q(X) :- q(X). q(X) :- red(X).").
plain(":- dynamic r/1. :- style_check(-singleton). q(X) :- red(X), \\+ r(X).").
plain(":- if(fail).\nq(u).\n:- if(true).\nq(v).\n:- endif.\n:- elif(1 < 2).\nq(X) :- red(X).\n\c
       :- else.\nq(w).\n:- endif.").
plain(":- use_module(library(clpfd)). q(X) :- char_code(X, C), D #= C - 96, D #=< 6.").
plain("q(X) :- red(X).\n/*\nq(u).\n*/\nend_of_file.\nq(v).").

test(background_is_plain_prolog, [forall(plain(Text)), Theory-Warnings =@= [(p(A) :- q(A))]-[]]) :-
    string_concat(":- modeb(1, q(+t)).\n", Text, Background),
    aleph(Background, [], [training(confusion(6, 0, 0, 6))], Theory, Warnings).

warning(":- set(search, heuristic).", "the setting search is not honoured").
warning(":- set(evalfn, wracc).", "the evalfn wracc is not honoured").
warning(":- lazy_evaluate(red/1).", "lazy_evaluate/1 is not honoured").
warning(":- modeb(1, blue(+t)).", "blue/1 is not defined").
warning("tidy :- nl.", "the search cannot reach tidy/0").
warning("p(u).", "ignoring the clauses for p/1").
warning(":- modeb(1, big(+t)). big(X) :- X > 1.", "big/1").

test(warns_once, [forall(warning(Text, Part)), Theory =@= [(p(A) :- red(A))]]) :-
    string_concat(Text, "\n:- modeb(1, red(+t)).", Background),
    aleph(Background, Theory, [Warning]),
    says(Warning, Part).

refused(":- modeb(1, q(+t)). q(_) :- nl.", "nl/0 is not allowed").
refused(":- modeb(1, write(+t)).", "write/1 is not allowed").
refused(":- modeb(1, q(+t)). q(X) :- redd(X).", "did you mean red/1?").
refused(":- modeb(1, q(+t)). q(X) :- p(X).", "which is a target").
refused(":- modeb(1, q(+t)). q(X) :- predsort(X, [], _).", "predsort/3 is not allowed").
refused(":- modeb(1, q(+t)). :- table q(po(shell/2)). q(a). q(b).", "shell/2 is not allowed").
refused(":- table 3.", "Name/Arity").
refused(":- nl.", "--trust").
refused(":- [missing].", "there is no file missing").
refused(":- set(i, deep).", "i takes a whole number").
refused(":- determination(p, red).", "Name/Arity").
refused(":- modeb(0, red(+t)).", "recall").
refused("atom(a).", "atom/1 is built in").
refused(":- else.", "no :- if").
refused(":- if(nl). :- endif.", "cannot be a condition").
refused("q(a b).", "comma").

test(refuses, forall(refused(Text, Part))) :-
    message(aleph(Text, _, _), Message),
    says(Message, "p.b:2"),
    says(Message, Part).

test(examples_are_ground) :-
    message(aleph("", ['p.f'-"p(a).\np(Bob)."], [], _, _), Message),
    says(Message, "p.f:2").

test(strays_and_contradictions_are_named) :-
    aleph(":- modeb(1, red(+t)).", ['p.n'-"q(a). p(a). p(x). p(y)."], [], _, [Stray, Both]),
    says(Stray, "q/1"),
    says(Both, "p(a) is both").

test(a_later_file_replaces_unless_multifile) :-
    Files = ['more.pl'-"red(u)."],
    aleph(":- modeb(1, red(+t)). :- [more].", Files, [training(confusion(0, _, _, _))], _, [Warning|_]),
    says(Warning, "replaces the clauses for red/1"),
    aleph(":- modeb(1, red(+t)). :- multifile red/1. :- [more, p]. ", ['p.pl'-":- [facts]."|Files],
          [training(confusion(6, 0, 1, 5))], _, []).

bias(":- determination(p/1, pink/1).").
bias("false :- hypothesis(_, Body, _), Body = red(_).").
bias("prune((_ :- red(_))).").

test(bias_rules_out_a_clause, [forall(bias(Text)), Theory =@= [(p(A) :- pink(A))]]) :-
    string_concat(":- modeb(1, red(+t)). :- modeb(1, pink(+t)).\n\c
                   pink(X) :- red(X), X \\== f.\n", Text, Background),
    aleph(Background, Theory, []).

unlearnable("false :- p(a).", "without the constraints").
unlearnable("false :- hypothesis(p(X), Body, _), X = a, Body.", "without the constraints").
unlearnable(":- set(clauselength, 1).", "clauselength").
unlearnable(":- set(minpos, 7).", "minpos").
unlearnable(":- set(minscore, 7).", "minscore").

test(a_limit_that_leaves_nothing_is_named,
     [forall(unlearnable(Text, Cause)), Theory == [(:- dynamic(p/1))]]) :-
    string_concat(":- modeb(1, red(+t)).\n", Text, Background),
    aleph(Background, Theory, [Warning]),
    says(Warning, Cause).

test(one_file_holds_everything, Theory-Warnings =@= [(p(A) :- red(A))]-[]) :-
    learned('p.pl',
            ['p.pl'-":- use_module(library(aleph)).\n\c
                     :- if(current_predicate(use_rendering/1)).\n:- use_rendering(prolog).\n:- endif.\n\c
                     :- aleph.\n:- modeh(1, p(+t)).\n:- modeb(1, red(+t)).\n:- aleph_set(i, 2).\n\c
                     :- begin_bg.\nred(a).\nred(b).\nred(c).\n:- end_bg.\n\c
                     :- begin_in_pos.\np(a).\np(b).\np(c).\n:- end_in_pos.\n\c
                     :- begin_in_neg.\np(x).\np(y).\np(z).\n:- end_in_neg.\n"],
            [training(confusion(3, 0, 0, 3))], Theory, Warnings).

test(a_dependent_argument_is_a_class, Sorted =@= [(c(A, cold) :- blue(A)), (c(B, hot) :- red(B))]) :-
    learned('c.b',
            [ 'c.b'-":- modeh(1, c(+t, -class)). :- modeb(1, red(+t)). :- modeb(1, blue(+t)).\n\c
                     :- set(dependent, 2). red(a). red(b). red(c). blue(x). blue(y). blue(z).",
              'c.f'-"c(a, hot). c(b, hot). c(c, hot). c(x, cold). c(y, cold). c(z, cold)."
            ],
            [training(confusion(6, 0, 0, 6))], Theory, []),
    sort([1, 2], @=<, Theory, Sorted).

% What SWI-Prolog's sandbox takes to be safe is allowed here too, unless it is of these kinds.
impure(state, [ b_getval, nb_current, nb_getval, nb_linkarg, nb_setarg, setarg, current_op, statistics,
                current_prolog_flag, set_prolog_flag, get_time, thread_self, import_module, strip_module, is_stream ]).
impure(effects, [abort, sleep, writeln, format_time, normalize_space]).
impure(reading, [atom_to_term, term_string, term_to_atom]).
impure(attributes, [attvar, del_attr, del_attrs, get_attr, get_attrs, term_attvars, copy_term]).
impure(dates_and_files, [ date_time_stamp, stamp_date_time, file_base_name, file_directory_name,
                          file_name_extension ]).
impure(internals, [ (:<), (>:<), blob, atomic_concat, atomics_to_string, numbervars, term_hash,
                    variant_hash, size_abstract_term ]).

test(the_pure_built_ins_are_the_systems_own, Missing == []) :-
    use_module(library(sandbox), []),
    findall(Name/Arity,
            ( clause(sandbox:safe_primitive(Qualified), true),
              strip_module(system:Qualified, system, Goal),
              functor(Goal, Name, Arity),
              catch(( tacit_pure:check_pure(Goal, []), fail ), tacit_problem(_, _, _), true),
              \+ ( impure(_, Names), memberchk(Name, Names) ),
              \+ ( member(Part, ['$', dict]), sub_atom(Name, _, _, _, Part) )
            ),
            Missing).

test(every_further_built_in_exists, Unknown == []) :-
    findall(Name/Arity,
            ( tacit_pure:further_built_in(Name/Arity),
              \+ current_predicate(system:Name/Arity),
              \+ '$in_library'(Name, Arity, _)
            ),
            Unknown).

test(trust_runs_directives, Theory =@= [(p(A) :- q(A))]) :-
    aleph(":- modeb(1, q(+t)). :- forall(red(X), assertz(q(X))).", [], [trust(true)], Theory, []).

test(knowledge_is_left_alone) :-
    given("red(z)."),
    aleph(":- modeb(1, red(+t)).", [], [folds(3), validation(confusion(6, 0, 0, 6))], _, []),
    findall(X, tacit_kb:red(X), [z]).

test(options_are_checked, error(domain_error(induce_option, fold(3)))) :-
    induce(p, _, [fold(3)]).

:- end_tests(aleph).

:- begin_tests(popper).

owners("owns(k, a). owns(k, b). owns(m, c). owns(m, d). owns(n, w). owns(n, x). owns(o, y).\n\c
        owns(o, z). rich(k). rich(m). lent(X, Y) :- owns(X, Y), X \\== Y.").

bias("body_pred(owns,2). body_pred(rich,1).").
bias("body_pred(owns,2). body_pred(rich,1). type(p,(thing,)). type(rich,(person,)).").
bias("body_pred(owns,2). %* a.\n b *% body_pred(rich,1). direction(owns,(out,in)). max_vars(2).").
bias("body_pred(owns,2). quality(rich). body_pred(P,1) :- quality(P).").

test(facts_are_used_from_any_argument, [forall(bias(Bias)), Theory =@= [(p(A) :- owns(B, A), rich(B))]]) :-
    owners(Background),
    popper(Bias, Background, Theory, []).

test(a_rule_gets_directions, Theory =@= [(p(A) :- lent(B, A), rich(B))]) :-
    owners(Background),
    popper("body_pred(lent,2). body_pred(rich,1).", Background, Theory, []).

limit("max_vars(1).", "max_vars").
limit("max_vars(0).", "max_vars").
limit("max_body(1).", "max_body").
limit("direction(owns,(in,out)).", "directions").
limit("type(p,(pet,)). type(owns,(person,thing)). type(rich,(person,)).", "the type pet").
limit(":- body_literal(_,rich,_,_). :- body_literal(C,owns,_,U), body_literal(C,owns,_,V), U < V.",
      "constraints").

test(a_limit_holds_and_is_blamed, [forall(limit(Limit, Cause)), Theory == [(:- dynamic(p/1))]]) :-
    owners(Background),
    string_concat("body_pred(owns,2). body_pred(rich,1).", Limit, Bias),
    popper(Bias, Background, Theory, [Warning]),
    says(Warning, Cause).

constraint(":- body_literal(_,red,1,_).").
constraint("shunned(red;blue). :- clause(C), shunned(P), #count{Vs : body_literal(C,P,_,Vs)} > 0.").
constraint("bad_body(red,Vs) :- vars(_,Vs), Vs = (V,), V = 0.").

test(a_constraint_rules_out_a_clause, [forall(constraint(Text)), Goals == [big, round]]) :-
    string_concat("body_pred(red,1). body_pred(big,1). body_pred(round,1).\n", Text, Bias),
    popper(Bias, "red(a). red(b). red(c). red(d). big(X) :- red(X) ; X = w ; X = x.\n\c
                  round(X) :- red(X) ; X = y ; X = z.", [(p(_) :- First, Second)], []),
    maplist([Goal, Name]>>functor(Goal, Name, 1), [First, Second], Names),
    msort(Names, Goals).

test(max_clauses_bounds_only_recursion, Count == 2) :-
    popper("body_pred(red,1). body_pred(big,1). max_clauses(1).", "red(a). red(b). big(c). big(d).",
           [], [standing(smallest)], Theory, []),
    length(Theory, Count).

test(a_magic_value_is_found, Theory =@= [(p(A) :- eggs(A, 12))]) :-
    popper("body_pred(eggs,2). type(p,(box,)). type(eggs,(box,n)). magic_value_type(n).",
           "eggs(a,12). eggs(b,12). eggs(c,12). eggs(d,12). eggs(w,6). eggs(x,7). eggs(y,18).",
           Theory, []).

test(a_numerical_predicate_gets_a_threshold, true(between(8, 12, Least))) :-
    popper("body_pred(eggs,2). body_pred(geq,2). numerical_pred(geq,2). type(p,(box,)).\n\c
            type(eggs,(box,n)). type(geq,(n,n)).",
           "eggs(a,12). eggs(b,13). eggs(c,14). eggs(d,20). eggs(w,6). eggs(x,7). eggs(y,1).",
           [(p(_) :- eggs(_, _), _ >= Least)], []).

test(rules_may_give_examples, Theory =@= [(p(A) :- red(A))]) :-
    popper("body_pred(red,1).", "red(a). red(b). red(c). pos(here).",
           ['exs.pl'-"thing(a). thing(b). thing(c). thing(x). thing(y).\n\c
                      pos(p(X)) :- thing(X), X @< d.\nneg(p(X)) :- thing(X), X @> d.\nneg(p(z))."],
           [training(confusion(3, 0, 0, 3))], Theory, []).

test(invention_fits_a_recursion_in_the_limits,
     Theory =@= [ (p(A) :- start(A)), (p(B) :- back(B, C), p_inv1(C)),
                  (p_inv1(D) :- back(D, E), p(E))
                ]) :-
    popper("body_pred(start,1). body_pred(back,2). max_vars(2). max_body(2). enable_pi.\n\c
            enable_recursion.",
           "start(a). back(w,a). back(b,w). back(x,b). back(c,x). back(y,c). back(d,y). back(z,d).",
           [], [training(confusion(4, 0, 0, 4))], Theory, []).

test(the_rest_is_named, Warnings == ["bounds/3 is not honoured"]) :-
    popper("body_pred(red,1). bounds(geq,1,(-5,5)).", "red(a). red(b). red(c). red(d).", _, Warnings).

refused("body_pred(owns,2) body_pred(rich,1).", "full stop").
refused("body_pred(owns,2)", "full stop").
refused("body_pred(owns,two).", "body_pred(parent,2)").
refused("max_vars(-1).", "max_vars(5)").
refused("direction(p,(inn,)).", "(in,out)").
refused("type(p,(a,b)).", "needs 1 of these").
refused("%* open", "clingo cannot read").
refused(":- X > 1.", "unsafe variables").
refused("#script (lua) #end.", "--trust").
refused("#include \"other.pl\".", "--trust").

test(refuses, forall(refused(Bias, Part))) :-
    message(popper(Bias, "", _, _), Message),
    says(Message, "bias.pl:2"),
    says(Message, Part).

test(the_printed_theory_runs_beside_the_background, Reached == [brook, crag, dale, eyot]) :-
    with_output_to(string(Text), induce('examples/induce/routes')),
    load_files(routes:'examples/induce/routes/bk.pl', []),
    setup_call_cleanup(open_string(Text, In), load_files(routes:theory, [stream(In)]), close(In)),
    setof(Place, call(routes:reaches, ashby, Place), Reached).

:- end_tests(popper).
