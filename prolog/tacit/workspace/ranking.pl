:- module(tacit_ranking,
          [ ranked/3,                   % +Survey, +Candidates, -Trials
            tried/3                     % +Survey, +Candidate, -Trial
          ]).
:- autoload(library(apply), [exclude/3, foldl/4, maplist/3]).
:- autoload(library(lists), [member/2]).
:- autoload(library(pairs), [pairs_values/2]).
:- use_module('../knowledge/changes', [change_clause/3, supposing/2]).
:- use_module('../language/rules', [clause_kind/2, mentions/2, parts_rule/5, rule_parts/5]).
:- use_module(table,
              [allowed_rows/2, granted_rows/2, latest_rows/3, row_groups/4, rows_since/3, rule_rows/4]).

/** <module> Judging candidates against all the decisions

A candidate is `candidate(Source, Changes)`. A trial is a dict of its `source` and `changes`, the rows
that it `fixes` and `breaks`, its `gain` in decisions, and whether that rests on a `change_of_mind`.
*/

%   What a change must gain, in decisions, to be as good as another. Smaller edits cost less.

cost(fact,          0.3).
cost(change,        0.6).
cost(exception,     0.8).
cost(definition,    0.9).
cost(add,           1.0).
cost(step,          1.0).
cost(delete,        1.0).
cost(rewrite,       1.2).
cost(unlikely_fact, 2.0).
cost(fallback,      4.0).

%   As in learning, a wrong allow is worse than a wrong deny.

leak_cost(1.5).

%!  ranked(+Survey, +Candidates:list, -Trials:list(dict)) is det.
%
%   Trials are those of the Candidates that are worth offering, the best first.

ranked(Survey, Candidates, Trials) :-
    findall(Key-Candidate,
            ( member(Candidate, Candidates), arg(2, Candidate, Changes), variant_sha1(Changes, Key) ),
            Keyed),
    sort(1, @<, Keyed, Distinct),
    findall(Rank-Trial,
            ( member(_-Candidate, Distinct),
              tried(Survey, Candidate, Trial),
              trial{gain: Gain, source: Source} :< Trial,
              once(( Gain > 0 ; Source == step )),
              price(Survey, Trial, Price),
              Rank is Price - Gain
            ),
            Ranked),
    keysort(Ranked, Sorted),
    pairs_values(Sorted, Trials).

%!  tried(+Survey, +Candidate, -Trial:dict) is det.

tried(Survey, candidate(Source, Changes),
      trial{source: Source, changes: Changes, fixes: Fixes, breaks: Breaks, gain: Gain,
            change_of_mind: ChangeOfMind}) :-
    survey{table: Table, granted: Before, errors: Errors} :< Survey,
    supposing(Changes, granted_rows(Table, After)),
    Fixes is (Before xor After) /\ Errors,
    Breaks is (Before xor After) /\ \Errors,
    maplist(weight(Table), [Fixes, Breaks], [For, Against]),
    (   supersedes(Table, Breaks, Fixes, _)
    ->  Gain is -Against,
        ChangeOfMind = false
    ;   supersedes(Table, Fixes, Breaks, Lately)
    ->  Gain is max(For - Against, Lately),
        ChangeOfMind = true
    ;   Gain is For - Against,
        ChangeOfMind = false
    ).

weight(Table, Rows, Weight) :-
    allowed_rows(Table, Allowed),
    leak_cost(Leak),
    Weight is popcount(Rows /\ Allowed) + Leak * popcount(Rows /\ \Allowed).

% The owner has changed their mind if the decisions on one side come after those on the other: three
% or more of them, allowing a tenth for slips. Gain counts only what has been decided since.
supersedes(Table, Newer, Older, Gain) :-
    Count is popcount(Newer),
    Count >= 3,
    Older =\= 0,
    Most is Count - Count // 10,
    latest_rows(Newer, Most, Latest),
    First is lsb(Latest),
    rows_since(Table, First, Since),
    Slips is Older /\ Since,
    10 * popcount(Slips) =< Most,
    2 * popcount(Slips) < popcount(Older),
    maplist(weight(Table), [Latest, Slips], [For, Against]),
    Gain is For - Against.

% Besides its kind, a change pays for its length and for those whom it affects without evidence.
price(Survey, Trial, Price) :-
    survey{table: Table, people: People} :< Survey,
    trial{source: Source, changes: Changes, fixes: Fixes} :< Trial,
    cost(Source, Cost),
    findall(Rule, ( member(Change, Changes), change_clause(Change, before, Rule) ), Old),
    findall(Rule, ( member(Change, Changes), change_clause(Change, after, Rule) ), New),
    foldl(or_subjects(People), Old, 0, Before),
    foldl(or_subjects(People), New, 0, After),
    (   Before =:= After
    ->  Affected = Before
    ;   Affected is Before xor After
    ),
    row_groups(Table, [subject], Fixes, Groups),
    length(Groups, Asked),
    length(Changes, Length),
    Price is Cost + 0.1 * Length + 0.45 * log(1 + max(0, popcount(Affected) - Asked)).

or_subjects(People, Clause, Rows0, Rows) :-
    (   clause_kind(Clause, rule)
    ->  rule_parts(Clause, Effect, Fields, Context, Goals0),
        exclude(uses(Context), Goals0, Goals),
        parts_rule(Effect, Fields, Context, Goals, Audience),
        rule_rows(People, Audience, _, Possible),
        Rows is Rows0 \/ Possible
    ;   Rows = Rows0
    ).

uses(Variable, Goal) :-
    mentions(Goal, Variable).
