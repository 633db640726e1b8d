:- module(tacit_coverage,
          [ granted_rows/2,             % +Table, -Rows
            covered_rows/2,             % +Table, -Rows
            barred_rows/2,              % +Table, -Rows
            supposed_rows/4,            % +Table, +Changes, -Covered, -Granted
            grantable_rows/2,           % +Key, -Rows
            table_pays/1,               % +Request
            rule_rows/4,                % +Table, +Rule, -Sure, -Possible
            region_rows/4               % +Table, +Region, -Sure, -Possible
          ]).
:- autoload(library(aggregate), [aggregate_all/3]).
:- autoload(library(apply), [foldl/4, include/3, maplist/2, maplist/3, maplist/4, scanl/4]).
:- autoload(library(lists), [append/3, last/2, member/2, nth1/3, reverse/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module('../knowledge/changes', [change_clause/3, remembered/4, supposing/2]).
:- use_module('../knowledge/hierarchy', [is_a/2]).
:- use_module('../knowledge/spellings', [misread/2, watch/3]).
:- use_module('../knowledge/store', [called_names/2, policy_fields/2, rule_in_force/2, rule_in_force/4]).
:- use_module('../language/native', [table_inside/4]).
:- use_module('../language/requests', [field_position/2, request_fields/3]).
:- use_module('../language/rules',
              [ class_test/3, clause_kind/2, conjunction/2, list_test/3, mentions/2, plain_clause/2,
                rule_effect/2, rule_parts/5
              ]).
:- use_module(conditions, [rule_conditions/3]).
:- use_module(decide, [forgive_runaways/0, goal_outcome/3, missing_fields/2, request_values/3, rule_truth/4]).
:- use_module(guards, [inference_limit/1, limited/3, with_memory_limit/1]).
:- use_module(relaxed, [built_in/1, harmless/1]).
:- use_module(table,
              [ all_rows/2, group_rows/4, named_rows/4, row_groups/4, table_key/2, table_memo/2,
                with_table/3
              ]).

/** <module> The rows of a table that a rule covers

The answers are those of `decide.pl`, found faster. Each condition of a rule is proved once for each
value of the fields that it looks at, and remembered, so that trying a change costs a few operations
on sets.

That loses the order in which goals run, which matters only if one goes wrong. So the rows for which
a condition might do that are *suspect*, and the whole rule is put to `decide.pl` for them. So are
the rows that compiled code may misread.
*/

%!  granted_rows(+Table, -Rows) is det.
%!  covered_rows(+Table, -Rows) is det.
%!  barred_rows(+Table, -Rows) is det.
%
%   The rows that the policy allows; those that it would but for its deny rules; and those for which a
%   deny rule holds, might, or goes wrong.

granted_rows(Table, Rows) :-
    covered_rows(Table, Allowed),
    barred_rows(Table, Barred),
    Rows is Allowed /\ \Barred.

covered_rows(Table, Rows) :-
    findall(Rule, rule_in_force(allow, Rule), Rules),
    foldl(with_allow(Table), Rules, 0-0, Rows-_).

with_allow(Table, Rule, Allowed0-Hidden0, Allowed-Hidden) :-
    coverage(Table, Rule, rows(Sure, _, Faulty)),
    Allowed is Allowed0 \/ (Sure /\ \Hidden0),
    Hidden is Hidden0 \/ Faulty.

barred_rows(Table, Rows) :-
    findall(Rule, rule_in_force(deny, Rule), Rules),
    foldl(with_possible(Table), Rules, 0, Rows).

with_possible(Table, Rule, Rows0, Rows) :-
    coverage(Table, Rule, rows(_, Possible, _)),
    Rows is Rows0 \/ Possible.

%!  supposed_rows(+Table, +Changes:list, -Covered, -Granted) is det.
%
%   The rows of covered_rows/2 and granted_rows/2, supposing Changes. Most edits add some rules and take
%   away at most one. The other rules then cover what they did, so the time does not grow with the policy.

supposed_rows(Table, Changes, Covered, Granted) :-
    (   findall(Old, ( member(Change, Changes), change_clause(Change, before, Old) ), Removed),
        findall(New, ( member(Change, Changes), change_clause(Change, after, New) ), Added),
        maplist(stands_alone, Added),
        other_rules(Table, Removed, Others),
        foldl(with_rule(Table), Added, Others, Covered-Barred)
    ->  true
    ;   supposing(Changes, ( covered_rows(Table, Covered), barred_rows(Table, Barred) ))
    ),
    Granted is Covered /\ \Barred.

stands_alone(Rule) :-
    clause_kind(Rule, rule),
    rule_parts(Rule, _, _, _, Goals),
    called_names(Goals, Names),
    \+ memberchk(policy, Names).

% Fails for an allow rule that goes wrong, since it hides those after it.
with_rule(Table, Rule, Covered0-Barred0, Covered-Barred) :-
    rule_effect(Rule, Effect),
    (   Effect == ask
    ->  Covered-Barred = Covered0-Barred0
    ;   coverage(Table, Rule, rows(Sure, Possible, Faulty)),
        (   Effect == deny
        ->  Covered = Covered0, Barred is Barred0 \/ Possible
        ;   Faulty =:= 0, Covered is Covered0 \/ Sure, Barred = Barred0
        )
    ).

% Rows is `Covered-Barred` for the rules in force but those Removed.
other_rules(Table, Removed, Rows) :-
    table_memo(Table, Memo),
    remembered(Memo, policy(others), Index, index_others(Table)),
    maplist(plain_clause, Removed, Plain),
    trie_lookup(Index, Plain, Rows).

% Index has them for no rule removed, and for each one. It is empty if the rules affect each other.
index_others(Table, Index) :-
    trie_new(Index),
    findall(Rule, rule_in_force(_, Rule), Rules),
    reverse(Rules, Backwards),
    (   maplist(stands_alone, Rules),
        scanl(with_rule(Table), Rules, 0-0, Befores),
        scanl(with_rule(Table), Backwards, 0-0, Reversed)
    ->  reverse(Reversed, [All|Afters]),
        trie_insert(Index, [], All),
        once(append(Earlier, [_], Befores)),
        maplist(index_without(Index), Rules, Earlier, Afters)
    ;   true
    ).

index_without(Index, Rule, Covered1-Barred1, Covered2-Barred2) :-
    Covered is Covered1 \/ Covered2,
    Barred is Barred1 \/ Barred2,
    trie_update(Index, [Rule], Covered-Barred).

%!  grantable_rows(+Key, -Rows) is det.
%!  table_pays(+Request) is semidet.
%
%   Rows are those of which requests_grantable/2 would say `true`. Finding them in a table pays if
%   requests like this one leave out what the compiled rules need. It also does if there are many rules,
%   unless they test contexts, which seldom recur.

grantable_rows(Key, Rows) :-
    findall(Rule, rule_in_force(allow, Rule), Rules),
    with_table(Key, Table, foldl(with_possible(Table), Rules, 0, Rows)).

table_pays(Request) :-
    missing_fields(Request, Missing),
    policy_fields(_, Needed),
    Missing /\ Needed =\= 0,
    !.
table_pays(_) :-
    findall(Rule, rule_in_force(allow, Rule), Rules),
    length(Rules, Count),
    Count > 20,
    \+ ( member(Rule, Rules), rule_parts(Rule, _, _, Context, Goals), mentions(Goals, Context) ).

%!  rule_rows(+Table, +Rule, -Sure, -Possible) is det.
%
%   Rule, which need not be in force, holds of the rows in Sure, and is not false of those in Possible.

rule_rows(Table, Rule, Sure, Possible) :-
    coverage(Table, Rule, rows(Sure, Possible, _)).

coverage(Table, Rule, Rows) :-
    rule_parts(Rule, Effect, Fields, Context, Goals),
    table_memo(Table, Memo),
    remembered(Memo, rule(Effect, Fields, Context, Goals), Rows, covered(Table, Rule)).

covered(Table, Rule, rows(Sure, Possible, Faulty)) :-
    copy_term(Rule, Copy),
    rule_conditions(Copy, Shared, Conditions),
    maplist(conjunction, Conditions, Goals),
    all_rows(Table, All),
    (   rule_effect(Rule, deny) -> Mode = maybe ; Mode = sure ),
    foldl(and_condition(Table, Mode, Shared), Goals, rows(All, All, 0), rows(True, Open, Suspect)),
    looked_at(Shared, Goals, Parts),
    decided_rows(Suspect, Table, Parts, Rule, rows(Held, NotFalse, Faulty)),
    Sure is (True /\ \Suspect) \/ Held,
    Possible is (Open /\ \Suspect) \/ NotFalse.

and_condition(Table, Mode, Shared, Goal, rows(True0, Open0, Suspect0), rows(True, Open, Suspect)) :-
    condition_rows(Goal, Mode, Shared, Table, rows(Its, Maybe, Unsafe)),
    True is True0 /\ Its,
    Open is Open0 /\ Maybe,
    Suspect is Suspect0 \/ Unsafe.

condition_rows(Goal, Mode, Shared, Table, Rows) :-
    last(Shared, Context),
    (   placed_rows(Goal, Context, Table, Sure, Possible)
    ->  Rows = rows(Sure, Possible, 0)
    ;   table_memo(Table, Memo),
        remembered(Memo, condition(Mode, Shared, Goal), Rows, proved_rows(Table, Mode, Shared, Goal))
    ).

% Nearly every row has a context of its own, so tests of cuboids are left to C++.
placed_rows(Goal, Context, Table, Sure, Possible) :-
    nonvar(Goal),
    (   Goal = (\+ Test)
    ->  placed_rows(Test, Context, Table, Its, Maybe),
        all_rows(Table, All),
        Sure is All xor Maybe,
        Possible is All xor Its
    ;   Goal = (Either ; Or)
    ->  placed_rows(Either, Context, Table, Sure1, Possible1),
        placed_rows(Or, Context, Table, Sure2, Possible2),
        Sure is Sure1 \/ Sure2,
        Possible is Possible1 \/ Possible2
    ;   Goal = inside(Tested, Name),
        Tested == Context,
        atomic(Name),
        once(tacit_kb:cuboid(Name, Where, When)),
        region_rows(Table, Where-When, Sure, Possible)
    ).

%!  region_rows(+Table, +Region:pair, -Sure, -Possible) is det.
%
%   The rows that lie, and that might lie, in Region.

region_rows(Table, Region, Sure, Possible) :-
    table_memo(Table, Memo),
    remembered(Memo, Region, Sure-Possible, rows_inside(Table, Region)).

rows_inside(Table, Where-When, Sure-Possible) :-
    table_key(Table, Key),
    table_inside(Key, cuboid(region, Where, When), Sure, Possible).

looked_at(Shared, Term, Parts) :-
    findall(Part,
            ( nth1(Position, Shared, Variable),
              mentions(Term, Variable),
              (   field_position(Part, Position) -> true ; Part = context )
            ),
            Parts).

proved_rows(Table, Mode, Shared, Goal, rows(True, Open, Suspect)) :-
    looked_at(Shared, Goal, Parts),
    watch(Mode, Goal, Watch),
    misread_rows(Table, Parts, Watch, Misread),
    compiled_rows(Table, Parts, Shared, Goal, rows(True, Open, Unsafe)),
    Suspect is Unsafe \/ Misread.

% A goal that only grants can misread only a subject who is named as a class is, whatever else it tests.
misread_rows(Table, Parts, Watch, Rows) :-
    (   Watch \= watch(never, _),
        Parts \== []
    ->  watched_rows(Table, Parts, Watch, Rows)
    ;   Watch = watch(_, true),
        memberchk(subject, Parts)
    ->  table_memo(Table, Memo),
        remembered(Memo, misread(is_a(_, _)), Rows, watched_rows(Table, [subject], Watch))
    ;   Rows = 0
    ).

watched_rows(Table, Parts, Watch, Rows) :-
    aggregate_all(sum(1 << (Position - 1)), ( member(Part, Parts), field_position(Part, Position) ), Mask),
    all_rows(Table, All),
    tested_rows(Table, Parts, All, Request, is_misread(Watch, Mask, Request), rows(Rows, _, _)).

is_misread(Watch, Mask, Request, true) :-
    request_values(Request, Mask, Values),
    misread(Watch, Values).

compiled_rows(Table, Parts, Shared, Goal, Rows) :-
    include(mentions(Goal), Shared, Values),
    once(append(Fields, [Context], Shared)),
    request_fields(Request, Fields, Context),
    rows_to_try(Table, Parts, Values, Goal, Among),
    (   \+ harmless(Goal)
    ->  tested_rows(Table, Parts, Among, Request, every_answer(Goal), Rows)
    ;   inference_limit(Limit),
        limited(tested_rows(Table, Parts, Among, Request, looked_up(Values, Goal), Rows), Limit, Outcome),
        Outcome == true
    ->  true
    ;   tested_rows(Table, Parts, Among, Request, first_answer(Goal), Rows)
    ).

% A goal that lists some names, or their classes, need not be tried on others.
rows_to_try(Table, Parts, Values, Goal, Rows) :-
    all_rows(Table, All),
    (   Parts = [Field], Field \== context, Values = [Value],
        names_test(Value, Goal, Name, Listed),
        Most is popcount(All),
        findall(Name, limit(Most, Listed), Names),
        length(Names, Count),
        Count < Most
    ->  named_rows(Table, Field, Names, Rows)
    ;   Rows = All
    ).

% Goal holds of Value only if that is a Name of which Listed holds.
names_test(Value, Tested = Name, Name, true) :-
    Tested == Value,
    atomic(Name).
names_test(Value, Goal, Name, member(Name, Names)) :-
    list_test(Value, Goal, Names),
    built_in(Goal).
names_test(Value, Goal, Name, is_a(Name, Class)) :-
    class_test(Value, Goal, Class).
names_test(Value, (is_a(Tested, Class), Test), Name, ( Listed, is_a(Name, One) )) :-
    Tested == Value,
    var(Class),
    names_test(Class, Test, One, Listed).

% A look-up is so quick that it pays to set one limit for them all.
looked_up(Values, Goal, Outcome) :-
    (   maplist(atomic, Values)
    ->  once(tacit_kb:Goal),
        Outcome = true
    ;   first_answer(Goal, Outcome)
    ).

% A condition that takes longer than this might, with the others, take a rule to its limit.
patience(1000).

first_answer(Goal, Outcome) :-
    patience(Limit),
    goal_outcome(Goal, Limit, Outcome).

% When a later condition fails, Prolog comes back for the other answers. Trusted knowledge has no limit
% of its own, and may have answers without end.
every_answer(Goal, Outcome) :-
    inference_limit(Limit),
    (   call_with_inference_limit(first_answer((Goal, fail), Exhausted), Limit, _),
        Exhausted == false
    ->  first_answer(Goal, Outcome)
    ;   Outcome = fault(suspect)
    ).

decided_rows(0, _, _, _, rows(0, 0, 0)) :- !.
decided_rows(Suspect, Table, Parts, Rule, Rows) :-
    plain_clause(Rule, Plain),
    (   rule_in_force(Id, Effect, Found, _),
        Found =@= Plain
    ->  forgive_runaways,
        tested_rows(Table, Parts, Suspect, Request, rule_truth(Effect, Request, Id), Rows)
    ;   supposing([add(Plain)], decided_rows(Suspect, Table, Parts, Plain, Rows))
    ).

:- meta_predicate tested_rows(+, +, +, -, 1, -).

% Calls Test with one Request of each group. Faulty are the rows for which it gives a fault.
tested_rows(Table, Parts, Among, Request, Test, rows(True, NotFalse, Faulty)) :-
    row_groups(Table, Parts, Among, Groups),
    with_memory_limit(findall(Id-Outcome,
                              ( member(group(Id, _, Request), Groups),
                                call(Test, Outcome),
                                Outcome \== false
                              ),
                              Outcomes)),
    maplist(outcome_rows(Table, Parts, Outcomes), [true, _, fault(_)], [True, NotFalse, Faulty]).

outcome_rows(Table, Parts, Outcomes, Outcome, Rows) :-
    findall(Id, member(Id-Outcome, Outcomes), Ids),
    (   Ids == []
    ->  Rows = 0
    ;   group_rows(Table, Parts, Ids, Rows)
    ).
