:- module(tacit_reach,
          [ reach/4,                    % +Survey, +Changes, +Flipped, -Reach
            anyone/1                    % ?Name
          ]).
:- autoload(library(apply), [foldl/4, include/3, maplist/2, maplist/3]).
:- autoload(library(lists), [append/2, append/3, member/2, nth0/3]).
:- autoload(library(occurs), [sub_term/2]).
:- autoload(library(pairs), [group_pairs_by_key/2, transpose_pairs/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module('../knowledge/changes', [change_clause/3, supposing/2]).
:- use_module('../knowledge/store', [has_rules/2, lookup/1, rule_in_force/2]).
:- use_module('../language/native', [rows_list/2]).
:- use_module('../language/regions', [week_spans/2]).
:- use_module('../language/rules', [clause_kind/2, clause_parts/3, plain_clause/2, rule_cuboid/2]).
:- use_module(cells, [cell_context/3, daily_minutes/2, region_cells/2]).
:- use_module(survey, [subject_request/2]).
:- use_module(table, [granted_rows/2, row_groups/4, rule_rows/4, sampled_rows/4, with_table/3]).

/** <module> Whom some changes would affect, and when

The rules that the changes touch propose requests for each subject to whom they might apply. Each
request is then decided before and after, in every cell that the policy's cuboids tell apart.
*/

%!  anyone(?Name) is semidet.
%
%   Name stands for every name that the knowledge does not mention.

anyone('$anyone').

%!  reach(+Survey, +Changes:list, +Flipped, -Reach:dict) is det.
%
%   Flipped are the recorded decisions that the christened Changes would decide otherwise. Reach has
%
%     - `gains` and `losses`: `Stretches-Subjects`, for those whose access changes at the same times
%     - `unlocks`: the allow rules in force that would hold for a request for which they did not
%     - `witnesses`: some requests whose answer changes, as `NewEffect-Request`

reach(Survey, Changes, Flipped, Reach) :-
    on_both_sides(Changes, regions, Found),
    sort(Found, Regions),
    region_cells(Regions, Every),
    maplist(cell_request, Every, Placed),
    with_table(Placed, Places, on_both_sides(Changes, touched_rows(Places, Changes), Sets)),
    findall(Cell, ( nth0(Row, Every, Cell), once(( member(Set, Sets), getbit(Set, Row) =:= 1 )) ), Cells),
    length(Cells, Count),
    Budget is min(5000, 20000 // max(Count, 1)),
    on_both_sides(Changes, proposed(Survey, Changes, Budget), Proposed),
    recorded_probes(Survey, Flipped, Budget, Recorded),
    append(Proposed, Recorded, All),
    sort(All, Probes),
    findall(Request, ( member(Cell, Cells), cell_request(Cell, _-Request) ), Contexts),
    with_table(product(Probes, Contexts), Table, compared(Table, Changes, Probes-Cells, Reach)).

on_both_sides(Changes, Goal, Both) :-
    call(Goal, Before),
    supposing(Changes, call(Goal, After)),
    append(Before, After, Both).

regions(Regions) :-
    findall(Where-When, tacit_kb:cuboid(_, Where, When), Regions).

cell_request(Cell, deny-request(S, A, T, R, P, Context)) :-
    subject_request('$unknown'(subject), request(S, A, T, R, P, _)),
    arg(2, Cell, Week),
    Minute is lsb(Week),
    cell_context(Cell, Minute, Context).

touched_rows(Table, Changes, Sets) :-
    findall(Rows, ( touched(Changes, _, Rule), rule_rows(Table, Rule, _, Rows) ), Sets).

touched(Changes, Effect, Rule) :-
    rule_in_force(Effect, Rule),
    once(( member(Change, Changes), change_clause(Change, _, Clause), bears_on(Clause, Rule) )).

bears_on(Clause, Rule) :-
    clause_kind(Clause, Kind),
    (   Kind == rule
    ->  plain_clause(Clause, Plain),
        Plain =@= Rule
    ;   Kind == cuboid
    ->  arg(1, Clause, Name),
        rule_cuboid(Rule, Tested),
        \+ Tested \= Name
    ;   clause_parts(Clause, Head, _),
        functor(Head, Name, Arity),
        calls(Rule, Name, Arity)
    ).
bears_on(Clause, Rule) :-               % It may do so through the background, or through a rule.
    calls(Rule, Name, Arity),
    (   has_rules(Name, Arity),
        \+ clause_kind(Clause, rule)
    ;   Name == policy
    ).

calls(Rule, Name, Arity) :-
    clause_parts(Rule, _, Goals),
    sub_term(Goal, Goals),
    callable(Goal),
    functor(Goal, Name, Arity).

% Only a request that some allow rule covers can change its answer.
proposed(Survey, Changes, Budget, Probes) :-
    findall(Rules,
            ( touched(Changes, Effect, Rule),
              (   Effect == allow
              ->  Rules = [Rule]
              ;   rule_in_force(allow, Allow),
                  Rules = [Rule, Allow]
              )
            ),
            Sources),
    length(Sources, Count),
    Share is Budget // max(Count, 1),
    findall(Probe, ( member(Rules, Sources), rules_probe(Survey, Share, Rules, Probe) ), Probes).

rules_probe(Survey, Budget, Rules, Probe) :-
    survey{people: People, names: Names, seen: Seen} :< Survey,
    Fields = [Subject, _, _, _, _],
    foldl(and_subjects(People), Rules, -1, Rows),
    maplist(rule_generators(Fields), Rules, Lists),
    append(Lists, Generators),
    Each is max(2, Budget // max(popcount(Rows), 1)),
    rows_list(Rows, Indexes),
    member(Index, Indexes),
    Position is Index + 1,
    arg(Position, Names, Subject),
    limit(Each, ( maplist(generate, Generators), foldl(fill(Seen), Fields, 1, _) )),
    fields_probe(Fields, Probe).

and_subjects(People, Rule, Rows0, Rows) :-
    rule_rows(People, Rule, _, Possible),
    Rows is Rows0 /\ Possible.

rule_generators(Fields, Rule, Generators) :-
    clause_parts(Rule, Head, Goals),
    Head =.. [policy, _|Arguments],
    once(append(Fields, _, Arguments)),
    include(lookup, Goals, Generators).

generate(memberchk(Value, Values)) :-
    !,
    member(Value, Values).
generate(Goal) :-
    tacit_kb:Goal.

fill(Seen, Field, Position, Next) :-
    Next is Position + 1,
    (   ground(Field)
    ->  true
    ;   var(Field),
        arg(Position, Seen, Values),
        (   anyone(Field)
        ;   limit(4, member(Field, Values))
        )
    ).

fields_probe([S, A, T, R, P], request(S, A, T, R, P, Nowhere)) :-
    subject_request(_, request(_, _, _, _, _, Nowhere)).

recorded_probes(Survey, Flipped, Budget, Probes) :-
    get_dict(table, Survey, Table),
    sampled_rows(Flipped, Budget, 0, Sample),
    row_groups(Table, [subject, action, target, resource, purpose], Sample, Groups),
    findall(Probe,
            ( member(group(_, _, request(S, A, T, R, P, _)), Groups),
              (   atomic(S)
              ->  Subject = S
              ;   anyone(Subject)
              ),
              fields_probe([Subject, A, T, R, P], Probe)
            ),
            Probes).

compared(Table, Changes, ProbeList-CellList,
         reach{gains: Gains, losses: Losses, unlocks: Unlocks, witnesses: Witnesses}) :-
    Probes =.. [probes|ProbeList],
    Cells =.. [cells|CellList],
    granted_rows(Table, Before),
    findall(Rule-Rows, ( rule_in_force(allow, Rule), rule_rows(Table, Rule, Rows, _) ), Covers),
    supposing(Changes, ( granted_rows(Table, After), unlocked(Table, Covers, Unlocks) )),
    Gained is After /\ \Before,
    Lost is Before /\ \After,
    maplist(weeks(Probes-Cells), [Gained, Lost], [Gains, Losses]),
    findall(Effect-Request,
            ( member(Effect-Rows, [allow-Gained, deny-Lost]), witness(Probes-Cells, Rows, Request) ),
            Witnesses).

unlocked(Table, Covers, Unlocks) :-
    findall(Rule,
            ( member(Rule-Before, Covers),
              rule_rows(Table, Rule, After, _),
              After /\ \Before =\= 0
            ),
            Unlocks).

row_parts(Probes-Cells, Rows, Probe, Cell) :-
    functor(Cells, _, Count),
    rows_list(Rows, Indexes),
    member(Index, Indexes),
    Which is Index // Count + 1,
    Where is Index mod Count + 1,
    arg(Which, Probes, Probe),
    arg(Where, Cells, Cell).

weeks(Probes-Cells, Rows, Weeks) :-
    functor(Cells, Name, Count),
    findall(Number, between(1, Count, Number), Numbers),
    Numbered =.. [Name|Numbers],
    findall(Subject-Number,
            row_parts(Probes-Numbered, Rows, request(Subject, _, _, _, _, _), Number),
            Pairs),
    sort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    transpose_pairs(Groups, ByCells),
    group_pairs_by_key(ByCells, Alike),
    findall(Stretches-Subject,
            ( member(Changed-Subjects, Alike),
              foldl(with_cell(Cells), Changed, 0, Week),
              week_spans(Week, Stretches),
              member(Subject, Subjects)
            ),
            Timed),
    sort(Timed, ByTime),
    group_pairs_by_key(ByTime, Weeks).

with_cell(Cells, Number, Week0, Week) :-
    arg(Number, Cells, cell(_, _, Anywhere)),
    Week is Week0 \/ Anywhere.

witness(Grid, Rows, request(S, A, T, R, P, Context)) :-
    sampled_rows(Rows, 40, 0, Sample),
    row_parts(Grid, Sample, request(S, A, T, R, P, _), Cell),
    arg(2, Cell, Week),
    daily_minutes(Week, Minutes),
    member(Minute, Minutes),
    cell_context(Cell, Minute, Context).
