:- module(tacit_completion,
          [ completing_candidate/2      % +Errors, -Candidate
          ]).
:- autoload(library(apply), [exclude/3, foldl/4, include/3, maplist/2, maplist/3, maplist/4]).
:- autoload(library(lists), [member/2, select/3]).
:- autoload(library(pairs), [group_pairs_by_key/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module('../decide/coverage', [granted_rows/2, rule_rows/4]).
:- use_module('../decide/doubt', [prove/3]).
:- use_module('../decide/guards', [limited/3]).
:- use_module('../decide/table', [all_rows/2, allowed_rows/2, row_groups/4, with_table/3]).
:- use_module('../knowledge/changes', [supposing/2]).
:- use_module('../knowledge/hierarchy', [is_a/2]).
:- use_module('../knowledge/store',
              [called_names/2, has_rules/2, knowledge_predicate/2, rule_in_force/2]).
:- use_module('../language/bitsets', [latest_rows/3, union_of/2]).
:- use_module('../language/native', [rows_sample/4]).
:- use_module('../language/requests', [field_names/1, partial_request/4, request_fields/3]).
:- use_module('../language/rules', [body_goals/2, class_test/3, parts_clause/3, parts_rule/5, rule_parts/5]).
:- use_module('../language/safety', [guarded_body/4, unguarded/2]).
:- use_module(additions, [learned_additions/4, without_rules/1]).

/** <module> Theory completion: what the knowledge lacks for the rules to be right

Abduction finds the single facts that would make a rule hold of a decision. Each fact that explains
an error is a suggestion. The facts about one predicate, with those that would cause errors, are
also examples from which its clauses are induced.
*/

%!  completing_candidate(+Errors, -Candidate) is nondet.

completing_candidate(Errors, Candidate) :-
    errors{table: Table, wrong: Wrong} :< Errors,
    latest_rows(Wrong, 2000, Latest),
    abduced(Table, Latest, Wanted),
    (   claimed_rows(Table, Claimed),
        limit(40, member(Fact, Wanted)),
        is_credible(Table, Claimed, Fact),
        Candidate = candidate(fact, [add(Fact)])
    ;   findall(Name/Arity-Fact, ( member(Fact, Wanted), functor(Fact, Name, Arity) ), Keyed),
        group_pairs_by_key(Keyed, Groups),
        member(Predicate-Facts, Groups),
        \+ is_data(Predicate),
        Facts = [_, _|_],
        induced(Errors, Predicate, Facts, Clause),
        Candidate = candidate(definition, [add(Clause)])
    ).

% A fact is a claim about the world, so every decision that it bears on tests it, even one that some other
% rule gets wrong already. Someone whom the owner keeps denying is no member of a circle that is allowed.
is_credible(Table, Opened-Closed, Fact) :-
    allowed_rows(Table, Allowed),
    supposing([add(Fact)], claimed_rows(Table, NowOpened-NowClosed)),
    maplist(newly_covered, Opened, NowOpened, Grants),
    maplist(newly_covered, Closed, NowClosed, Denials),
    maplist(union_of, [Grants, Denials, NowClosed], [Granted, Denied, Barred]),
    Welcome is Granted /\ \Barred,
    Wrong is (Welcome /\ \Allowed) \/ (Denied /\ Allowed),
    2 * popcount(Wrong) =< popcount(Welcome \/ Denied).

claimed_rows(Table, Opened-Closed) :-
    findall(Rows, ( rule_in_force(allow, Rule), rule_rows(Table, Rule, Rows, _) ), Opened),
    findall(Rows, ( rule_in_force(deny, Rule), rule_rows(Table, Rule, _, Rows) ), Closed).

newly_covered(Before, After, Rows) :-
    Rows is After /\ \Before.

% A rule for a relation that facts alone state, such as author/2, would make it mean something else.
is_data(is_a/2).
is_data(Name/Arity) :-
    Arity > 1,
    \+ has_rules(Name, Arity),
    functor(Head, Name, Arity),
    clause(tacit_kb:Head, true).

% Facts are those that would each turn the policy's answer to one of Rows.
abduced(Table, Rows, Facts) :-
    granted_rows(Table, Granted),
    findall(Fact,
            ( member(Effect-Side, [allow-(\Granted), deny-Granted]),
              rule_in_force(Effect, Rule),
              near_misses(Table, Rule, Near),
              Open is Rows /\ Side /\ Near,
              Open =\= 0,
              field_names(Fields),
              row_groups(Table, Fields, Open, Groups),
              limit(300, member(group(_, _, Request), Groups)),
              rule_lacks(Rule, Request, Fact)
            ),
            Found),
    sort(Found, Facts).

% The rows that fit the rule's head and its cuboids, and fail at most one test of a field's class.
near_misses(Table, Rule, Rows) :-
    rule_parts(Rule, Effect, Fields, Context, Goals),
    exclude(is_cuboid_test, Goals, [_|_]),
    include(is_cuboid_test, Goals, Tests),
    parts_rule(Effect, Fields, Context, Tests, Outline),
    rule_rows(Table, Outline, Fitting, _),
    findall(Classed,
            ( member(Goal, Goals),
              once(( member(Field, Fields), var(Field), class_test(Field, Goal, _) )),
              parts_rule(Effect, Fields, Context, [Goal], Part),
              rule_rows(Table, Part, Classed, _)
            ),
            Sets),
    foldl(at_most_one_miss, Sets, Fitting-Fitting, _-Rows).

at_most_one_miss(Set, None0-One0, None-One) :-
    None is None0 /\ Set,
    One is None0 \/ (One0 /\ Set).

is_cuboid_test(Goal) :-
    subsumes_term(inside(_, _), Goal).

rule_lacks(Rule, Request, Fact) :-
    request_fields(Request, Fields, Context),
    rule_parts(Rule, _, Fields, Context, Goals),
    limited(findall(Found, limit(5, lacks(Goals, 4, Found)), Facts), 200_000, true),
    member(Fact, Facts).

% All of Goals but one hold, and that one would if Fact did.
lacks(Goals, Depth, Fact) :-
    select(Goal, Goals, Others),
    callable(Goal),
    maplist(holds, Others),
    \+ holds(Goal),
    wanting(Goal, Depth, Fact).

holds(Goal) :-
    guarded_body(Goal, Guarded, _, []),
    catch(prove(Guarded, true, _), tacit_doubt, fail).

wanting(is_a(Member, Class), _, is_a(Member, Class)) :-
    !,
    atomic(Member), atomic(Class),
    \+ is_a(Class, Member).
wanting((Either ; Or), Depth, Fact) :-
    !,
    member(Branch, [Either, Or]),
    body_goals(Branch, Goals),
    lacks(Goals, Depth, Fact).
wanting(Goal, Depth, Fact) :-
    functor(Goal, Name, Arity),
    knowledge_predicate(Name, Arity),
    (   Goal =.. [_|Arguments],
        maplist(atomic, Arguments),
        \+ derived(Name, Arity),
        Fact = Goal
    ;   Depth > 0,
        has_rules(Name, Arity),
        clause(tacit_kb:Goal, Guarded),
        unguarded(Guarded, Body),
        body_goals(Body, Goals),
        Deeper is Depth - 1,
        lacks(Goals, Deeper, Fact)
    ).

% Rules alone define it, so a fact about it would be out of place.
derived(Name, Arity) :-
    has_rules(Name, Arity),
    functor(Head, Name, Arity),
    \+ clause(tacit_kb:Head, true).

% The learner of policies does the induction, taking the predicate's arguments for fields.
induced(Errors, Name/Arity, Wanted, Clause) :-
    errors{table: Table, wrong: Wrong} :< Errors,
    all_rows(Table, All),
    Right is All xor Wrong,
    rows_sample(Right, 5000, 0, Sample),
    abduced(Table, Sample, Harmful),
    functor(Head, Name, Arity),
    findall(Effect-Request,
            ( (   member(Head, Wanted), Effect = allow
              ;   clause(tacit_kb:Head, true), Effect = allow
              ;   member(Head, Harmful), \+ memberchk(Head, Wanted), Effect = deny
              ),
              ground(Head),
              Head =.. [_|Arguments],
              argument_fields(Arguments, Fields),
              partial_request(Fields, _, _, Request)
            ),
            Examples),
    with_table(Examples, Lessons,
               ( all_rows(Lessons, Rows), without_rules(learned_additions(Lessons, Rows, [], Learned)) )),
    member([add(Rule)], Learned),
    rule_parts(Rule, allow, Fields, _, Goals),
    Head =.. [_|Arguments],
    argument_fields(Arguments, Fields),
    Goals \== [],
    \+ memberchk(member(_, _), Goals),
    called_names(Goals, Called),
    \+ memberchk(Name, Called),
    parts_clause(Head, Goals, Clause).

argument_fields([X], [X, _, _, _, _]).
argument_fields([X, Y], [X, _, _, Y, _]).
argument_fields([X, Y, Z], [X, _, Z, Y, _]).
