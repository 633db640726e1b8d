:- use_module(library(plunit)).
:- use_module(library(tacit)).
:- use_module(support).

%   The examples of Goal, for each Example that it is run on.
labelled(Example, Candidates, Goal, Examples) :-
    findall(Labelled,
            ( member(Example, Candidates),
              ( \+ \+ call(Goal) -> Labelled = pos(Example) ; Labelled = neg(Example) )
            ),
            Examples).

%   Prolog itself gets every example right with the theory.
runs_exactly(Problem, Theory) :-
    score_theory(Problem, Theory, _, [confusion(confusion(_, 0, 0, _))]).

random_lists(Count, Length, Items, Lists) :-
    set_random(seed(1)),
    findall(f(List),
            ( between(1, Count, _),
              length(List, Length),
              maplist([Item]>>random_member(Item, Items), List)
            ),
            Lists).

:- begin_tests(terms).

colours(problem([ pos(p(a)), pos(p(b)), pos(p(c)), pos(p(d)),
                  neg(p(w)), neg(p(x)), neg(p(y)), neg(p(z))
                ],
                [ red(a), red(b), red(c), red(d), (big(X) :- red(X) ; X = w),
                  (old(Y) :- red(Y) ; Y = x), size(a, 'it''s'), size(w, "s")
                ],
                Bias), Dialect) :-
    bias(Dialect, Bias).

bias(aleph, [ modeh(1, p(+t)), modeb(1, red(+t)), modeb(1, big(+t)), modeb(1, old(+t)),
              modeb(*, size(+t, #size))
            ]).
bias(popper, [head_pred(p, 1), body_pred(red, 1), body_pred(big, 1), body_pred(old, 1), type(p, [t])]).

test(either_dialect_needs_no_file, [forall(colours(Problem, _)), Theory =@= [(p(A) :- red(A))]]) :-
    induce(Problem, Theory).

test(a_predicate_can_be_left_out, [forall(colours(Problem, _)), Names == [big, old]]) :-
    induce(Problem, [(p(_) :- First, Second)], [without(red/1)]),
    findall(Name, ( member(Goal, [First, Second]), functor(Goal, Name, 1) ), Found),
    msort(Found, Names).

test(a_limit_of_either_dialect_binds_both,
     [forall(( member(Dialect-More, [aleph-[], popper-[disable_joins]]),
               colours(Problem, Dialect),
               member(Limit, [max_body(1), set(clauselength, 2)])
             ))]) :-
    induce(Problem, [(p(_) :- Body)], [without(red/1), Limit|More]),
    Body \= (_, _).

test(a_file_loses_a_declaration) :-
    induce('examples/induce/routes', Theory, [without(enable_recursion), work(100000)]),
    \+ ( member((_ :- Body), Theory), sub_term(Goal, Body), subsumes_term(reaches(_, _), Goal) ).

refusal([without(rde/1)], "matches nothing").
refusal([enable_recursion], "in Popper's form").
refusal([examples([pos(p(a), 0)])], "examples:1: the weight of p(a) is 0").
refusal([background([red(a), (red(_) :- nl)])], "background:2").
refusal([cost([_, -1]>>true)], "not a number from 0").
refusal([test('missing.pl')], "missing.pl: cannot read it").
refusal([background([(:- [missing])])], "there is no file missing").

test(refuses, forall(refusal(Options, Part))) :-
    colours(Problem, aleph),
    catch(( quietly(induce(Problem, _, Options)), fail ), error(tacit_input(Where, Cause), _), true),
    format(string(Message), "~w: ~w", [Where, Cause]),
    says(Message, Part).

test(a_stray_declaration_is_refused, error(domain_error(bias_declaration, mdoeb(1, q)))) :-
    induce(problem([], [], [mdoeb(1, q)]), _).

test(a_list_may_be_tested, Confusion == confusion(1, 1, 0, 1)) :-
    colours(Problem, popper),
    induce(Problem, _, [test([pos(p(a)), pos(p(k)), neg(p(m))]), tested(Confusion)]).

%   big/1 lets in w, which matters only if w weighs more than a second literal.
test(weights_decide, [forall(member(Weight-Leaks, [0.5-1, 1.5-0]))]) :-
    colours(problem(Plain, Background, Bias), aleph),
    select(neg(p(w)), Plain, neg(p(w), Weight), Examples),
    !,
    Options = [without(red/1), without(size/2), training(confusion(4, 0, Leaks, _))],
    induce(problem(Examples, Background, Bias), _, [weight([neg(p(x)), 9]>>true)|Options]).

test(a_cost_decides, [forall(colours(Problem, _)), Body = (_, _)]) :-
    induce(Problem, [(_ :- Body)], [cost([(_ :- red(_)), 3.5]>>true), standing(exact)]).

test(runners_up_follow_the_best, Theories = [theory([(p(A) :- red(A))], 2.0, _), _|_]) :-
    colours(Problem, popper),
    best_theories(Problem, 3, Theories, []),
    forall(member(theory(Theory, Cost, Confusion), Theories),
           ( Cost >= 2, score_theory(Problem, Theory, _, [confusion(Confusion)]) )).

test(a_bottom_clause, Clause =@= (p(A) :- red(A), big(A), old(A), size(A, 'it''s'))) :-
    colours(Problem, aleph),
    bottom_clause(Problem, p(a), Clause, []).

test(a_theory_is_scored_by_example,
     Outcomes = [pos(p(a))-proved, pos(p(b))-fault(_), _, _, neg(p(w))-proved|_]) :-
    colours(Problem, popper),
    score_theory(Problem, [(p(X) :- size(X, _)), (p(Y) :- odd(Y)), (odd(Z) :- Z > 1)], Outcomes, []).

test(a_budget_of_work_is_kept_and_repeats) :-
    findall(Theory-Work-Tried,
            ( member(Jobs, [1, 2]),
              induce('examples/induce/loans/loans.b', Theory,
                     [work(3000000), jobs(Jobs), ending(work), statistics(Figures)]),
              _{work: Work, hypotheses: Tried, seconds: Seconds, seconds_to_best: Best} = Figures,
              Best =< Seconds
            ),
            [First, Second]),
    First =@= Second,
    First = _-Spent-Count,
    between(3000000, 3500000, Spent),
    Count > 0.

test(no_proof_is_claimed_when_a_predicate_is_left_out,
     Words == best_found-exhausted-["clauses that call blue/1"]) :-
    colours(Problem, popper),
    Options = [without(red/1), without(old/1)],
    induce(Problem, _, [standing(no_exact_theory)|Options]),
    Words = Standing-Ending-Omitted,
    quietly(induce(Problem, _, [ body_pred(blue, 1), standing(Standing), ending(Ending),
                                 not_searched(Omitted)
                               | Options
                               ])).

test(help_and_apropos_find_the_library) :-
    with_output_to(string(Help), help(score_theory/4)),
    says(Help, "example by example"),
    with_output_to(string(Found), apropos('gaussian mixture')),
    says(Found, "gmm_fit/3").

test(every_exported_predicate_has_help, Missing == []) :-
    tacit_help:read_help,
    module_property(tacit, exports(Exports)),
    exclude([Export]>>(tacit_help:entry(Export, _, _)), Exports, Missing).

:- end_tests(terms).

:- begin_tests(reach).

lists_bias([ head_pred(f, 1), body_pred(head, 2), body_pred(tail, 2), enable_recursion, max_body(3),
             type(f, [list]), type(head, [list, item]), type(tail, [list, list]),
             direction(head, [in, out]), direction(tail, [in, out])
           ]).

%   Each box has some of six pieces, of which 1 to 4 are red, and 1, 3 and 5 are big.
boxes(Rule, Options, Theory) :-
    findall(Fact,
            (   between(1, 63, Box), between(1, 6, Piece), Box >> (Piece - 1) /\ 1 =:= 1,
                Fact = piece(Box, p(Piece))
            ;   between(1, 4, Piece), Fact = red(p(Piece))
            ;   member(Piece, [1, 3, 5]), Fact = big(p(Piece))
            ),
            Facts),
    findall(good(Box), between(1, 63, Box), Boxes),
    labelled(good(Box), Boxes, call(Rule, Box), Examples),
    Problem = problem(Examples, Facts,
                      [head_pred(good, 1), body_pred(piece, 2), body_pred(red, 1), body_pred(big, 1)]),
    induce(Problem, Theory, [patience(0.02)|Options]),
    runs_exactly(Problem, Theory).

test(a_background_predicate_is_negated, Theory =@= [(good(A) :- piece(A, B), \+ red(B))]) :-
    boxes([Box]>>(Box > 15), [neg_bk(red)], Theory).

test(every_piece_is_red,
     Theory =@= [(good(A) :- \+ good_inv1(A)), (good_inv1(B) :- piece(B, C), \+ red(C))]) :-
    boxes([Box]>>(Box =< 15), [enable_nepi], Theory).

test(no_piece_is_both, Theory = [(good(_) :- \+ good_inv1(_)), (good_inv1(_) :- _, _, _)]) :-
    boxes([Box]>>(Box /\ 0b101 =:= 0), [enable_nepi], Theory).

test(a_recursive_invention_is_negated) :-
    random_lists(40, 6, [a, b, c, d, e, f], Lists),
    labelled(f(List), Lists, \+ memberchk(a, List), Examples),
    lists_bias(Bias),
    Problem = problem(Examples, [head([H|_], H), tail([_|T], T), a(a)], [body_pred(a, 1)|Bias]),
    induce(Problem, Theory, [enable_nepi, max_body(2), max_clauses(3), type(a, [item]), patience(0.1)]),
    Theory = [(f(_) :- \+ f_inv1(_)), _, (f_inv1(_) :- tail(_, _), f_inv1(_))],
    runs_exactly(Problem, Theory).

test(bodies_are_joined_past_the_limits, Theory = [(good(_) :- _, _, _, _)]) :-
    boxes([Box]>>(Box /\ 0b1111 =\= 0, Box /\ 0b10101 =\= 0), [max_body(2), text(Text)], Theory),
    says(Text, "% Joins bodies"),
    \+ boxes([Box]>>(Box /\ 0b1111 =\= 0, Box /\ 0b10101 =\= 0), [max_body(2), disable_joins], _).

test(recursive_parts_are_joined) :-
    random_lists(80, 7, [a, b, c, d, e, f], Lists),
    labelled(f(List), Lists, ( memberchk(a, List), memberchk(b, List) ), Examples),
    lists_bias(Bias),
    Problem = problem(Examples, [head([H|_], H), tail([_|T], T), a(a), b(b)],
                      [body_pred(a, 1), body_pred(b, 1), type(a, [item]), type(b, [item])|Bias]),
    induce(Problem, Theory, [max_body(2), patience(0.01)]),
    Theory = [(f(_) :- f_inv1(_), f_inv2(_)), _, _, _, _],
    runs_exactly(Problem, Theory).

%   There are more numbers than thresholds that are tried at first.
test(thresholds_are_tuned_under_recursion) :-
    numlist(1, 500, Numbers),
    random_lists(120, 6, Numbers, Lists),
    labelled(f(List), Lists, ( member(N, List), between(203, 251, N) ), Examples),
    lists_bias(Bias),
    Problem = problem(Examples, [head([H|_], H), tail([_|T], T)], Bias),
    induce(Problem, Theory,
           [ numerical_pred(geq, 2), numerical_pred(leq, 2), type(geq, [item, item]),
             type(leq, [item, item]), patience(0.1)
           ]),
    length(Theory, 2),
    runs_exactly(Problem, Theory).

test(a_looping_fact_is_no_bar, Theory = [(f(_, _, _) :- _), (f(_, _, _) :- _, f(_, _, _), _)]) :-
    Problem = problem([ pos(f(a, 3, [a, a, a])), pos(f(b, 2, [b, b])), pos(f(c, 4, [c, c, c, c])),
                        pos(f(d, 1, [d])), pos(f(e, 0, [])), neg(f(a, 3, [a])), neg(f(b, 2, []))
                      ],
                      [pred(0, 0), (pred(N, M) :- N > 0, M is N - 1), empty([]), cons(H, T, [H|T])],
                      [ modeh(1, f(+item, +n, -list)), modeb(1, f(+item, +n, -list)),
                        modeb(*, pred(+n, -n)), modeb(1, empty(-list)),
                        modeb(1, cons(+item, +list, -list)), set(clauselength, 4)
                      ]),
    quietly(induce(Problem, Theory, [patience(0.05), training(confusion(5, 0, 0, 2))])),
    score_theory(Problem, Theory, _, [examples([pos(f(z, 2, [z, z]))]), confusion(confusion(1, 0, 0, 0))]).

%   The middle square of two steps is never bound.
test(unbound_answers_are_used, [forall(member(Apart-Length, [0-3, 2-4]))]) :-
    findall(game(Here, There), ( between(1, 6, Here), between(1, 6, There) ), Games),
    findall(Fact,
            (   member(Game, Games), Game = game(Here, There),
                member(Fact, [white(Game, [Here, a]), black(Game, [There, b])])
            ;   between(1, 5, Rank), Next is Rank + 1, Fact = up([Rank, _], [Next, _])
            ;   Fact = level([Rank, _], [Rank, _])
            ),
            Facts),
    findall(won(Game), member(Game, Games), Atoms),
    labelled(won(game(Here, There)), Atoms, There - Here =:= Apart, Examples),
    Problem = problem(Examples, Facts,
                      [ modeh(1, won(+game)), modeb(1, white(+game, -square)),
                        modeb(1, black(+game, -square)), modeb(*, up(+square, -square)),
                        modeb(*, level(+square, -square))
                      ]),
    induce(Problem, [(Head :- Body)], [patience(0.02), training(confusion(_, 0, 0, _))]),
    comma_list(Body, Goals),
    length(Goals, Length),
    runs_exactly(Problem, [(Head :- Body)]).

test(positives_alone_give_each_of_their_clauses, Confusion = confusion(_, 0, 0, _)) :-
    Kinds = [low, middle, high],
    findall(Fact, ( nth0(I, Kinds, Kind), between(0, 4, J), N is 5 * I + J, Fact =.. [Kind, N] ), Facts),
    Shapes = [t(0, 1, 2, 0), t(1, 1, 0, 2), t(2, 0, 0, 1)],
    set_random(seed(1)),
    findall(pos(Atom), ( member(Shape, Shapes), between(1, 10, _), shaped(Shape, Atom) ), Positives),
    findall(Atom, ( between(1, 300, _), length(Is, 4), maplist(random_between(0, 2), Is),
                    Shape =.. [t|Is], shaped(Shape, Atom) ), Others),
    labelled(t(A, B, C, D), Others,
             ( maplist([N, I]>>(I is N // 5), [A, B, C, D], Is), Shape =.. [t|Is], memberchk(Shape, Shapes) ),
             Test),
    findall(body_pred(Kind, 1), member(Kind, Kinds), Bias),
    induce(problem(Positives, Facts, [head_pred(t, 4)|Bias]), [_, _, _],
           [test(Test), tested(Confusion), standing(unrefuted)]).

shaped(Shape, Atom) :-
    Shape =.. [t|Kinds],
    maplist([Kind, N]>>(N is 5 * Kind + random(5)), Kinds, Numbers),
    Atom =.. [t|Numbers].

:- end_tests(reach).
