:- module(tacit_suggest,
          [ best_suggestions/2          % +Options, -Suggestions
          ]).
:- autoload(library(lists), [append/2, append/3, list_to_set/2, member/2]).
:- autoload(library(option), [option/2, option/3]).
:- autoload(library(ordsets), [ord_union/2]).
:- autoload(library(pairs), [pairs_values/2]).
:- use_module('../analysis/ceiling', [file_ceiling/4, stays_within/2]).
:- use_module('../decide/table', [row_groups/4]).
:- use_module('../english/edits', [changes_summary/2, weakening_summary/3]).
:- use_module('../knowledge/changes', [change_clause/3, supposing/2, with_cuboid_names/2, with_zone/3]).
:- use_module('../knowledge/cuboids', [generated_name/1]).
:- use_module('../knowledge/store', [mentioned/1, rule_in_force/2]).
:- use_module('../language/progress', [progress/2]).
:- use_module('../language/requests', [request_time/2]).
:- use_module('../language/rules', [clause_kind/2, rule_cuboid/2]).
:- use_module(additions, [for_those_who_asked/3, learned_candidate/2]).
:- use_module(answers, [learning_options/2]).
:- use_module(completion, [completing_candidate/2]).
:- use_module(consequences, [consequences/5, with_baseline/4]).
:- use_module(folder, [atomically/1, editable_cuboid/1]).
:- use_module(guarantees, [with_refusals/4]).
:- use_module(habits, [habit_candidate/2, keeps_to_pauses/3]).
:- use_module(modelled, [answer_candidate/2, modelled_candidate/2]).
:- use_module(policy_errors, [flipped_rows/4, with_errors/3]).
:- use_module(ranking, [ranked/3]).
:- use_module(records, [assumed_zone/1]).
:- use_module(region_edits, [region_candidate/2]).
:- use_module(rejections, [rejections/2, turned_down/2]).
:- use_module(restraint, [keeps_places/1, keeps_to_evidence/4, with_dates/4]).
:- use_module(revisions, [revised_candidate/2]).
:- use_module(stored_suggestions, [only_asks/1, store_suggestion/4, suggestion_id/2]).
:- use_module(strategies, [strategy_candidate/3]).

/** <module> Suggesting single edits

Several sources propose candidates, which are ranked on all the decisions. The best are offered,
unless the owner has turned down their like or a better one corrects the same decisions.
*/

%!  best_suggestions(+Options:list, -Suggestions:list(dict)) is det.
%
%   Options are those of suggestions/2 and consequences/4. Call it in the workspace.

best_suggestions(Given, Suggestions) :-
    learning_options(recorded, Known),
    findall(representative(true), option(sure(_), Given), Implied),
    findall(ceiling(Ceiling), ( option(within(File), Given), file_ceiling(File, [], Ceiling, _) ), Limits),
    append([Implied, Limits, Given, Known], Options),
    assumed_zone(Zone),
    atomically(with_errors(Options, Errors, errors_suggestions(Errors, Zone, Suggestions))).

errors_suggestions(Errors, Zone, Suggestions) :-
    get_dict(options, Errors, Options),
    rejections(Errors, Rejections),
    findall(Candidate, ( candidate(Errors, Rejections, Candidate), progress("looking for edits", []) ),
            Candidates),
    ranked(Errors, Candidates, Ranked),
    option(limit(Limit), Options, 5),
    (   Ranked == []
    ->  Suggestions = []
    ;   with_baseline(Errors, Candidates, Baseline,
                      chosen(Ranked, offered(Errors, Baseline, Zone, Rejections), Limit, 0, Suggestions))
    ).

candidate(Errors, Rejections, Candidate) :-
    errors{table: Table, options: Options} :< Errors,
    (   option(strategy(Strategy), Options)
    ->  strategy_candidate(Errors, Strategy, Candidate)
    ;   own_candidate(Errors, Own),
        (   Candidate = Own
        ;   Own = candidate(Source, Changes),
            memberchk(Source, [add, model(_), habit]),
            turned_down(Rejections, Changes),
            for_those_who_asked(Table, Changes, Narrower),
            Candidate = candidate(narrower, Narrower)
        )
    ).

own_candidate(Errors, Candidate) :-
    errors{answers: Answers, options: Options} :< Errors,
    once(( Answers =\= 0 ; option(representative(true), Options) )),
    (   modelled_candidate(Errors, Candidate)
    ;   answer_candidate(Errors, Candidate)
    ).
own_candidate(Errors, Candidate) :-
    \+ get_dict(wrong, Errors, 0),
    (   revised_candidate(Errors, Candidate)
    ;   \+ are_few_answers(Errors),
        region_candidate(Errors, Candidate)
    ;   completing_candidate(Errors, Candidate)
    ;   habit_candidate(Errors, Candidate)
    ;   learned_candidate(Errors, Candidate)
    ).

% Edges that are fitted freely to a few answers make no sense to their owner.
are_few_answers(Errors) :-
    errors{answers: Answers, wrong: Wrong} :< Errors,
    Wrong /\ \Answers =:= 0,
    popcount(Answers) < 100.

:- meta_predicate chosen(+, 2, +, +, -).

chosen([], _, _, _, []).
chosen([Scored|Ranked], Offer, Limit, Mended, Suggestions) :-
    get_dict(corrected, Scored, Corrected),
    (   Limit =:= 0
    ->  Suggestions = []
    ;   2 * popcount(Corrected /\ Mended) =< popcount(Corrected),
        call(Offer, Scored, Suggestion)
    ->  Suggestions = [Suggestion|Rest],
        Fewer is Limit - 1,
        More is Mended \/ Corrected,
        chosen(Ranked, Offer, Fewer, More, Rest)
    ;   chosen(Ranked, Offer, Limit, Mended, Suggestions)
    ).

offered(Errors, Baseline, Zone, Rejections, Scored, Suggestion) :-
    scored{source: Source, changes: Undated, corrected: Corrected, broken: Undone} :< Scored,
    keeps_places(Undated),
    keeps_to_pauses(Errors, Corrected, Undated),
    (   Source == habit -> Edit = Undated ; with_dates(Errors, Corrected, Undated, Edit) ),
    \+ turned_down(Rejections, Edit),
    (   Edit =@= Undated -> Broken = Undone ; flipped_rows(Errors, Edit, _, Broken) ),
    with_refusals(Errors, Broken, Edit, Core),
    get_dict(options, Errors, Options),
    forall(option(ceiling(Ceiling), Options), stays_within(Ceiling, Core)),
    progress("working out who would gain and lose", []),
    consequences(Errors, Baseline, Core, Impact, Told),
    once(( \+ get_dict(witnesses, Impact, []) ; only_asks(Core) )),
    keeps_to_evidence(Errors, Source, Corrected, Impact),
    housekeeping(Zone, Core, Open),
    with_cuboid_names(Open, Changes),
    source_kind(Source, Edit, Kind),
    suggestion_summary(Changes, Impact, Summary),
    suggestion_id(Core, Id),
    store_suggestion(Id, Summary, Open, Impact),
    side_clauses(before, Changes, Before),
    supposing(Core, side_clauses(after, Changes, After)),
    (   memberchk(Kind, [fact, definition])
    ->  get_dict(unlocks, Impact, Unlocks)
    ;   Unlocks = []
    ),
    get_dict(table, Errors, Table),
    evidence(Table, Scored, Evidence),
    put_dict(Told, suggestion{id: Id, kind: Kind, summary: Summary, changes: Changes, before: Before,
                              after: After, unlocks: Unlocks, evidence: Evidence},
             Suggestion).

suggestion_summary(Changes, Impact, Summary) :-
    changes_summary(Changes, Own),
    get_dict(freed, Impact, Freed),
    pairs_values(Freed, Sets),
    ord_union(Sets, Subjects),
    weakening_summary(Subjects, Own, Summary).

source_kind(Source, Changes, Kind) :-
    (   memberchk(Source, [fact, definition, exception])
    ->  Kind = Source
    ;   \+ ( member(Change, Changes), change_clause(Change, after, _) )
    ->  Kind = delete
    ;   member(Change, Changes),
        change_clause(Change, before, _)
    ->  Kind = change
    ;   Kind = add
    ).

% A cuboid that tacit named goes with the last rule that uses it.
housekeeping(Zone, Core, Changes) :-
    with_zone(Zone, Core, Zoned),
    findall(Name, ( member(Old, Core), change_clause(Old, before, Rule), rule_cuboid(Rule, Name) ), Names),
    sort(Names, Used),
    supposing(Core, findall(delete(Cuboid), ( member(Name, Used), abandoned(Name, Cuboid) ), Unused)),
    append(Zoned, Unused, Changes).

abandoned(Name, cuboid(Name, Where, When)) :-
    generated_name(Name),
    editable_cuboid(Name),
    \+ ( rule_in_force(_, Rule), rule_cuboid(Rule, Name) ),
    \+ mentioned(Name),
    tacit_kb:cuboid(Name, Where, When).

% The clauses on one side of the changes, the rules whose cuboids they move, and all their cuboids.
side_clauses(Side, Changes, Clauses) :-
    findall(Clause,
            ( member(Change, Changes),
              change_clause(Change, Side, Clause),
              \+ clause_kind(Clause, cuboid)
            ),
            Own),
    findall(Rule,
            ( rule_in_force(_, Rule),
              \+ ( member(Other, Own), Other =@= Rule ),
              once(( member(replace(cuboid(Name, _, _), _), Changes), rule_cuboid(Rule, Name) ))
            ),
            Moved),
    append(Own, Moved, Rules),
    findall(cuboid(Name, Where, When),
            ( member(Rule, Rules), rule_cuboid(Rule, Name), tacit_kb:cuboid(Name, Where, When) ),
            Found),
    list_to_set(Found, Cuboids),
    append(Rules, Cuboids, Clauses).

evidence(Table, Scored, evidence{decisions: Count, subjects: Subjects, days: Days, thin: Thin,
                                change_of_mind: ChangeOfMind, basis: Basis}) :-
    scored{source: Source, corrected: Corrected, change_of_mind: ChangeOfMind} :< Scored,
    (   Source = model(Basis), Basis \== none -> true ; Basis = null ),
    Count is popcount(Corrected),
    row_groups(Table, [subject], Corrected, Askers),
    length(Askers, Subjects),
    row_groups(Table, [date], Corrected, Groups),
    findall(x, ( member(group(_, _, Request), Groups), request_time(Request, _) ), Dates),
    length(Dates, Days),
    (   ( Count < 5 ; between(1, 2, Days) )
    ->  Thin = true
    ;   Thin = false
    ).
