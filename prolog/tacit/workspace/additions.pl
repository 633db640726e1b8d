:- module(tacit_additions,
          [ learned_candidate/2,        % +Survey, -Candidate
            learned_additions/3,        % +Table, +Rows, -Additions
            without_rules/1             % :Goal
          ]).
:- autoload(library(apply), [exclude/3, foldl/4, maplist/2, maplist/3, partition/4]).
:- autoload(library(lists), [append/3, member/2]).
:- autoload(library(pairs), [pairs_values/2]).
:- use_module('../knowledge/changes', [supposing/2, suppositions/1]).
:- use_module('../knowledge/store', [rule_in_force/2]).
:- use_module('../language/native', [table_learn/3]).
:- use_module('../language/rules',
              [clause_kind/2, clause_parts/3, parts_clause/3, rule_cuboid/2, rule_parts/5]).
:- use_module(audiences, [rule_audience/3]).
:- use_module(survey, [editable_rule/2, view/4, view_sample/4]).
:- use_module(table, [all_rows/2, allowed_rows/2, row_groups/4, rule_rows/4, table_key/2]).

/** <module> Suggestions that come from the learner

The learner sees a sample of the decisions. What it proposes is then judged on all of them.
*/

:- meta_predicate without_rules(0).

sample_size(2500).

%!  learned_candidate(+Survey, -Candidate) is nondet.
%
%   A new rule; the same for just those who have asked; or a rule in place of one that leaks.

learned_candidate(Survey, Candidate) :-
    survey{table: Table, granted: Granted, errors: Errors} :< Survey,
    all_rows(Table, All),
    Undecided is All xor Granted,
    view(Survey, Undecided, _, View),
    View /\ Errors =\= 0,
    sample_size(Size),
    view_sample(Survey, View, Size, Sample),
    learned_additions(Table, Sample, Additions),
    member(Changes, Additions),
    (   Candidate = candidate(add, Changes)
    ;   for_those_who_asked(Table, Changes, Narrower),
        Candidate = candidate(fallback, Narrower)
    ).
learned_candidate(Survey, candidate(rewrite, Changes)) :-
    survey{table: Table, granted: Granted, errors: Errors} :< Survey,
    allowed_rows(Table, Allowed),
    findall(Rule-Served,
            ( editable_rule(allow, Rule),
              rule_rows(Table, Rule, Rows, _),
              20 * popcount(Rows /\ Granted /\ Errors) > popcount(Rows) + 20,
              Served is Rows /\ Allowed
            ),
            Leaking),
    Leaking \== [],
    foldl(with_audience(Table), Leaking, 0, Audiences),
    sample_size(Size),
    view_sample(Survey, Audiences, Size, Sample),
    without_rules(learned_additions(Table, Sample, Additions)),
    member(Added, Additions),
    added_allow(Added, New),
    supposing(Added, added_rows(Table, Covered)),
    member(Old-Served, Leaking),
    Served =\= 0,
    2 * popcount(Served /\ Covered) >= popcount(Served),
    (   Old =@= New
    ->  exclude(==(add(New)), Added, Changes)
    ;   maplist(in_place_of(Old, New), Added, Changes)
    ).

with_audience(Table, Rule-_, Rows0, Rows) :-
    (   rule_audience(Rule, Audience, _)
    ->  true
    ;   Audience = Rule
    ),
    rule_rows(Table, Audience, Its, _),
    Rows is Rows0 \/ Its.

in_place_of(Old, New, Change, Replaced) :-
    (   Change == add(New)
    ->  Replaced = replace(Old, New)
    ;   Replaced = Change
    ).

added_allow(Changes, Rule) :-
    member(add(Rule), Changes),
    clause_kind(Rule, rule),
    !.

% The rows of the allow rule that has just been supposed.
added_rows(Table, Rows) :-
    suppositions(Changes),
    added_allow(Changes, Rule),
    rule_rows(Table, Rule, Rows, _).

% What is left to offer once the owner has turned down the class.
for_those_who_asked(Table, Changes, Narrower) :-
    added_allow(Changes, Rule),
    rule_parts(Rule, _, [Subject|_], _, _),
    var(Subject),
    allowed_rows(Table, Allowed),
    supposing(Changes, added_rows(Table, Covered)),
    Rows is Covered /\ Allowed,
    row_groups(Table, [subject], Rows, Groups),
    findall(Name, ( member(group(_, _, Request), Groups), arg(1, Request, Name) ), Found),
    sort(Found, Names),
    length(Names, Count),
    between(1, 8, Count),
    maplist(atomic, Names),
    copy_term(Changes, Copy),
    maplist(for_subjects(Names), Copy, Narrower).

for_subjects(Names, add(Clause), add(Narrower)) :-
    (   clause_kind(Clause, rule)
    ->  clause_parts(Clause, Head, Goals0),
        arg(2, Head, Subject),
        exclude(tests_only(Subject), Goals0, Goals),
        (   nonvar(Subject)
        ->  Narrower = Clause
        ;   Names = [Subject]
        ->  parts_clause(Head, Goals, Narrower)
        ;   parts_clause(Head, [member(Subject, Names)|Goals], Narrower)
        )
    ;   Narrower = Clause
    ).

tests_only(Subject, Goal) :-
    term_variables(Goal, [Only]),
    Only == Subject.

%!  without_rules(:Goal) is semidet.
%
%   Calls Goal once, on the knowledge less its policy.

without_rules(Goal) :-
    findall(delete(Rule), rule_in_force(_, Rule), Changes),
    supposing(Changes, Goal).

%!  learned_additions(+Table, +Rows, -Additions:list(list)) is det.
%
%   Each of Additions adds one allow rule that is learned from Rows, with its exceptions and the
%   cuboids that they need.

learned_additions(Table, Rows, Additions) :-
    allowed_rows(Table, Allowed),
    (   Rows /\ Allowed =:= 0
    ->  Additions = []
    ;   table_key(Table, Key),
        table_learn(Key, Rows, Shared),
        maplist(copy_term, Shared, Clauses),
        partition(is_rule, Clauses, Rules, Cuboids),
        bundles(Rules, Bundles),
        maplist(bundle_changes(Cuboids), Bundles, Additions)
    ).

is_rule(Clause) :-
    clause_kind(Clause, rule).

bundles([], []).
bundles([Rule|Rules], [[Rule|Exceptions]|Bundles]) :-
    exceptions(Rules, Exceptions, Rest),
    bundles(Rest, Bundles).

exceptions([Rule|Rules], [Rule|Exceptions], Rest) :-
    rule_parts(Rule, deny, _, _, _),
    !,
    exceptions(Rules, Exceptions, Rest).
exceptions(Rest, [], Rest).

bundle_changes(Cuboids, Rules, Changes) :-
    findall(Name-cuboid(_, Where, When),
            ( member(cuboid(Name, Where, When), Cuboids),
              once(( member(Rule, Rules), rule_cuboid(Rule, Name) ))
            ),
            Unnamed),
    pairs_values(Unnamed, Facts),
    maplist(unnamed_rule(Unnamed), Rules, Open),
    append(Facts, Open, Clauses),
    maplist(addition, Clauses, Changes).

unnamed_rule(Unnamed, Rule, Open) :-
    clause_parts(Rule, Head, Goals),
    maplist(unnamed_goal(Unnamed), Goals, Tests),
    parts_clause(Head, Tests, Open).

unnamed_goal(Unnamed, Goal, Test) :-
    (   Goal = inside(Context, Name),
        memberchk(Name-cuboid(Variable, _, _), Unnamed)
    ->  Test = inside(Context, Variable)
    ;   Test = Goal
    ).

addition(Clause, add(Clause)).
