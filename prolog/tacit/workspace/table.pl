:- module(tacit_table,
          [ with_table/3,               % +Source, -Table, :Goal
            all_rows/2,                 % +Table, -Rows
            allowed_rows/2,             % +Table, -Rows
            granted_rows/2,             % +Table, -Rows
            barred_rows/2,              % +Table, -Rows
            rule_rows/4,                % +Table, +Rule, -Sure, -Possible
            cuboid_rows/4,              % +Table, +Where-When, -Sure, -Possible
            row_groups/4,               % +Table, +Parts, +Rows, -Groups
            group_rows/4,               % +Table, +Parts, +Ids, -Rows
            row_decisions/3,            % +Table, +Rows, -Decisions
            rows_since/3,               % +Table, +Row, -Rows
            latest_rows/3,              % +Rows, +Most, -Latest
            sampled_rows/4,             % +Rows, +Most, +Seed, -Sample
            table_key/2                 % +Table, -Key
          ]).
:- autoload(library(apply), [foldl/4, maplist/3, partition/4]).
:- autoload(library(lists), [append/3, member/2, nth0/3, same_length/2, sum_list/2]).
:- autoload(library(occurs), [occurrences_of_var/3, sub_term/2]).
:- autoload(library(pairs), [pairs_keys_values/3, pairs_values/2]).
:- use_module('../decide/decide', [missing_fields/2]).
:- use_module('../decide/doubt', [goal_truth/3]).
:- use_module('../decide/guards', [inference_limit/1, limited/3, with_memory_limit/1]).
:- use_module('../knowledge/changes', [suppositions/1]).
:- use_module('../knowledge/store', [clause_location/2, policy_rule/4, rule_in_force/2]).
:- use_module('../language/native',
              [ rows_sample/4, table_decisions/3, table_free/1, table_groups/4, table_inside/4,
                table_members/4, table_new/5
              ]).
:- use_module('../language/rules', [clause_kind/2, clause_parts/3, mentions/2, parts_clause/3]).
:- use_module('../language/safety', [guarded_body/4]).

/** <module> What rules say of many decisions at once

A set of rows is an integer with a bit for each, the oldest lowest. A rule's body is cut into
conditions that share no variable but the request's. Each is proved once for each value of the
fields that it looks at, and remembered, so that trying a change costs a few operations on sets.
request_verdict/2 is the definition that this is tested against.
*/

:- meta_predicate with_table(+, -, 0).

%!  with_table(+Source, -Table, :Goal) is semidet.
%
%   Source is `recorded`, a list of `Effect-Request`, or `product(Requests, Others)`: the fields of
%   each of Requests in the context of each of Others.

with_table(Source, table(Key, All, Allowed, Moments, memo(Trie, Reflective)), Goal) :-
    (   reflective
    ->  Reflective = true
    ;   Reflective = false
    ),
    setup_call_cleanup(( table_new(Source, Key, Size, Allowed, Moments),
                         trie_new(Trie)
                       ),
                       ( All is (1 << Size) - 1, once(Goal) ),
                       ( table_free(Key), trie_destroy(Trie) )).

% Some rule asks about the policy or its cuboids, so that any change may alter any condition.
reflective :-
    (   policy_rule(_, (_ :- Body), _, _)
    ;   clause_location(Reference, _),
        clause(_, Body, Reference)
    ),
    sub_term(Goal, Body),
    compound(Goal),
    compound_name_arity(Goal, Name, _),
    memberchk(Name, [policy, cuboid]).

%!  table_key(+Table, -Key) is det.
%!  all_rows(+Table, -Rows) is det.
%!  allowed_rows(+Table, -Rows) is det.
%
%   Foreign predicates know a table by its Key. The allowed rows are those that the owner allowed.

table_key(table(Key, _, _, _, _), Key).

all_rows(table(_, All, _, _, _), All).

allowed_rows(table(_, _, Allowed, _, _), Allowed).

%!  granted_rows(+Table, -Rows) is det.
%!  barred_rows(+Table, -Rows) is det.
%
%   The rows that the policy allows, and those for which a deny rule holds or might.

granted_rows(Table, Rows) :-
    effect_rows(Table, allow, Sure-_),
    barred_rows(Table, Barred),
    Rows is Sure /\ \Barred.

barred_rows(Table, Rows) :-
    effect_rows(Table, deny, _-Rows).

effect_rows(Table, Effect, Rows) :-
    findall(Rule, rule_in_force(Effect, Rule), Rules),
    foldl(or_rule(Table), Rules, 0-0, Rows).

or_rule(Table, Rule, Sure0-Possible0, Sure-Possible) :-
    rule_rows(Table, Rule, Its, Maybe),
    Sure is Sure0 \/ Its,
    Possible is Possible0 \/ Maybe.

%!  rule_rows(+Table, +Rule, -Sure, -Possible) is det.
%
%   Rule holds of the rows in Sure, and is not false of those in Possible.

rule_rows(Table, Rule, Sure, Possible) :-
    copy_term(Rule, Copy),
    clause_parts(Copy, Head, Goals),
    Head =.. [policy, _|Arguments],
    Parts = [_, _, _, _, _, _],
    pairs_keys_values(Pairs, Tested, Arguments),
    once(append(Tested, _, Parts)),
    partition(twin(Arguments), Pairs, Twins, Singles),
    phrase(( foldl(head_goal, Singles), twins_goal(Twins) ), All, Goals),
    Request =.. [request|Parts],
    conditions(All, Parts, Conditions),
    all_rows(Table, Rows),
    foldl(and_condition(Table, Request), Conditions, Rows-Rows, Sure-Possible).

twin(Arguments, _-Argument) :-
    var(Argument),
    \+ occurrences_of_var(Argument, Arguments, 1).

head_goal(Part-Argument) -->
    (   { var(Argument) }
    ->  { Part = Argument }
    ;   [Part = Argument]
    ).

% In one equation, so that if a twin is left out the body sees the other's value.
twins_goal([]) --> [].
twins_goal([Twin|Twins]) -->
    { pairs_keys_values([Twin|Twins], Parts, Variables) },
    [Parts = Variables].

conditions([], _, []).
conditions([Goal|Goals], Parts, [Condition|Conditions]) :-
    (   mentions([Goal|Goals], !)
    ->  Linked = [Goal|Goals],
        Rest = []
    ;   linked(Goal, [Goal|Goals], Parts, Linked, Rest)
    ),
    parts_clause(head, Linked, (head :- Condition)),
    conditions(Rest, Parts, Conditions).

linked(Seed, Goals, Parts, Linked, Rest) :-
    locals(Seed, Parts, Locals),
    (   Locals == []
    ->  Goals = [First|Rest],
        Linked = [First]
    ;   partition(uses_any(Locals), Goals, Found, Others),
        (   locals(Found, Parts, More),
            \+ same_length(Locals, More)
        ->  linked(Found, Goals, Parts, Linked, Rest)
        ;   Linked-Rest = Found-Others
        )
    ).

locals(Term, Parts, Locals) :-
    term_variables(Parts-Term, Variables),
    append(Parts, Locals, Variables).

uses_any(Variables, Goal) :-
    member(Variable, Variables),
    mentions(Goal, Variable),
    !.

and_condition(_, _, _, 0-0, 0-0) :- !.
and_condition(Table, Request, Goal, Sure0-Possible0, Sure-Possible) :-
    condition_rows(Goal, Request, Table, Its, Maybe),
    Sure is Sure0 /\ Its,
    Possible is Possible0 /\ Maybe.

condition_rows(inside(Context, Name), Request, Table, Sure, Possible) :-
    arg(6, Request, Own), Own == Context,
    atomic(Name),
    tacit_kb:cuboid(Name, Where, When),
    !,
    cuboid_rows(Table, Where-When, Sure, Possible).
condition_rows(\+ Goal, Request, Table, Sure, Possible) :-
    subsumes_term(inside(_, _), Goal),
    !,
    condition_rows(Goal, Request, Table, Its, Maybe),
    all_rows(Table, All),
    Sure is All xor Maybe,
    Possible is All xor Its.
condition_rows((Either ; Or), Request, Table, Sure, Possible) :-
    subsumes_term(inside(_, _), Either),
    !,
    condition_rows(Either, Request, Table, Sure1, Possible1),
    condition_rows(Or, Request, Table, Sure2, Possible2),
    Sure is Sure1 \/ Sure2,
    Possible is Possible1 \/ Possible2.
condition_rows(Goal, Request, Table, Sure, Possible) :-
    Request =.. [request|Parts],
    findall(Bit, ( nth0(Index, Parts, Part), mentions(Goal, Part), Bit is 1 << Index ), Bits),
    sum_list(Bits, Mask),
    bearing(Table, Mask, Suppositions),
    remembered(Table, key(Request, Goal, Suppositions), Sure-Possible,
               proved_rows(Table, Mask, Request-Goal)).

% The changes being supposed that a condition on these parts of a request may depend on.
bearing(table(_, _, _, _, memo(_, Reflective)), Mask, Bearing) :-
    suppositions(Changes),
    findall(Change,
            ( member(Change, Changes),
              arg(1, Change, Clause),
              clause_kind(Clause, Kind),
              once(( Reflective == true ; Kind == background ; Kind == cuboid, Mask >= 32 ))
            ),
            Bearing).

remembered(table(_, _, _, _, memo(Trie, _)), Key, Value, Goal) :-
    (   trie_lookup(Trie, Key, Known)
    ->  Value = Known
    ;   call(Goal, Value),
        trie_insert(Trie, Key, Value)
    ).

proved_rows(Table, Mask, Request-Goal, Sure-Possible) :-
    all_rows(Table, All),
    mask_groups(Table, Mask, All, Groups),
    guarded_body(Goal, Guarded, _, []),
    inference_limit(Limit),
    Patience = patience(5, Limit),
    with_memory_limit(findall(Truth-Id,
                              ( member(group(Id, _, Request), Groups),
                                goal_outcome(Guarded, Request, Mask, Patience, Truth),
                                Truth \== false
                              ),
                              Outcomes)),
    findall(Id, member(true-Id, Outcomes), Proved),
    pairs_values(Outcomes, Open),
    table_key(Table, Key),
    maplist(table_members(Key, Mask), [Proved, Open], [Sure, Possible]).

goal_outcome(Goal, Request, Mask, Patience, Truth) :-
    Patience = patience(Faults, Full),
    (   Faults > 0
    ->  Limit = Full
    ;   Limit = 1000
    ),
    missing_fields(Request, Missing),
    (   Missing /\ Mask =:= 0,
        limited(tacit_kb:Goal, Limit, Outcome),
        Outcome \== unknown
    ->  Truth = Outcome
    ;   limited(goal_truth(Goal, Found, _), Limit, Outcome),
        (   Outcome == true
        ->  Truth = Found
        ;   Truth = Outcome
        )
    ),
    (   Truth = fault(_)
    ->  Fewer is Faults - 1,
        nb_setarg(1, Patience, Fewer)
    ;   true
    ).

%!  cuboid_rows(+Table, +Region:pair, -Sure, -Possible) is det.
%
%   The rows that lie, and that might lie, in the Region `Where-When`.

cuboid_rows(Table, Region, Sure, Possible) :-
    remembered(Table, Region, Sure-Possible, region_rows(Table, Region)).

region_rows(Table, Where-When, Sure-Possible) :-
    table_key(Table, Key),
    table_inside(Key, cuboid(region, Where, When), Sure, Possible).

%!  row_groups(+Table, +Parts:list, +Rows, -Groups:list) is det.
%!  group_rows(+Table, +Parts:list, +Ids:list, -Rows) is det.
%
%   Groups holds `group(Id, Size, FirstRequest)` for each way in which Rows give Parts, which are
%   fields, `context` or `date`. group_rows/4 gives all the table's rows in some of those groups.

row_groups(Table, Parts, Rows, Groups) :-
    foldl(with_part, Parts, 0, Mask),
    mask_groups(Table, Mask, Rows, Groups).

mask_groups(Table, Mask, Rows, Groups) :-
    table_key(Table, Key),
    table_groups(Key, Mask, Rows, Groups).

group_rows(Table, Parts, Ids, Rows) :-
    foldl(with_part, Parts, 0, Mask),
    table_key(Table, Key),
    table_members(Key, Mask, Ids, Rows).

with_part(Part, Mask0, Mask) :-
    once(nth0(Index, [subject, action, target, resource, purpose, context, date], Part)),
    Mask is Mask0 \/ (1 << Index).

%!  row_decisions(+Table, +Rows, -Decisions:list) is det.
%
%   Each is `decision(Effect, Request, Location)`.

row_decisions(Table, Rows, Decisions) :-
    table_key(Table, Key),
    table_decisions(Key, Rows, Decisions).

%!  rows_since(+Table, +Row:integer, -Rows) is det.
%
%   Rows are the recorded decisions that are no older than Row.

rows_since(table(_, All, _, Moments, _), Row, Rows) :-
    First is msb(1 \/ (Moments /\ ((2 << Row) - 1))),
    Rows is (All >> First) << First.

%!  latest_rows(+Rows, +Most:integer, -Latest) is det.
%!  sampled_rows(+Rows, +Most:integer, +Seed:integer, -Sample) is det.

latest_rows(Rows, Most, Latest) :-
    (   popcount(Rows) =< Most
    ->  Latest = Rows
    ;   Beyond is msb(Rows) + 1,
        first_kept(Rows, Most, 0, Beyond, First),
        Latest is (Rows >> First) << First
    ).

first_kept(Rows, Most, Low, High, First) :-
    Middle is (Low + High) // 2,
    (   Middle =:= Low
    ->  First = High
    ;   popcount(Rows >> Middle) > Most
    ->  first_kept(Rows, Most, Middle, High, First)
    ;   first_kept(Rows, Most, Low, Middle, First)
    ).

sampled_rows(Rows, Most, Seed, Sample) :-
    rows_sample(Rows, Most, Seed, Sample).
