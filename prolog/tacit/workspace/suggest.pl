:- module(tacit_suggest,
          [ suggest/3,                  % +Strategy, +Limit, -Suggestions
            own_candidate/2             % +Survey, -Candidate
          ]).
:- autoload(library(lists), [append/2, append/3, list_to_set/2, member/2]).
:- use_module('../english/wording', [changes_summary/2]).
:- use_module('../knowledge/changes', [change_clause/3, christened/2, supposing/2]).
:- use_module('../knowledge/store', [mentioned/1, rule_in_force/2]).
:- use_module('../language/requests', [request_time/2]).
:- use_module('../language/rules', [clause_kind/2, rule_cuboid/2]).
:- use_module(additions, [learned_candidate/2]).
:- use_module(completion, [completing_candidate/2]).
:- use_module(folder, [atomically/1]).
:- use_module(impact, [impact/4]).
:- use_module(moves, [moved_candidate/2]).
:- use_module(offers, [note_offer/4, offer_id/2, rejections/1, turned_down/3]).
:- use_module(ranking, [ranked/3]).
:- use_module(reach, [reach/4]).
:- use_module(revisions, [revised_candidate/2]).
:- use_module(strategies, [strategy_candidate/3]).
:- use_module(survey, [assumed_zone/1, editable_cuboid/1, with_survey/2]).
:- use_module(table, [row_groups/4]).

/** <module> Suggesting single edits

Several sources propose candidates, which are ranked on all the decisions. The best are offered,
unless the owner has turned down their like or a better one mends the same decisions.
*/

%!  suggest(+Strategy, +Limit:integer, -Suggestions:list(dict)) is det.
%
%   Strategy is `none`, or one of the mixture strategies. Call it in the workspace.

suggest(Strategy, Limit, Suggestions) :-
    assumed_zone(Zone),
    atomically(with_survey(Survey, surveyed_suggestions(Survey, Zone, Strategy, Limit, Suggestions))).

surveyed_suggestions(Survey, Zone, Strategy, Limit, Suggestions) :-
    findall(Candidate, candidate(Strategy, Survey, Candidate), Candidates),
    ranked(Survey, Candidates, Trials),
    rejections(Rejections),
    chosen(Trials, Survey-Zone-Rejections, Limit, 0, Suggestions).

candidate(none, Survey, Candidate) :-
    !,
    own_candidate(Survey, Candidate).
candidate(Strategy, Survey, Candidate) :-
    strategy_candidate(Survey, Strategy, Candidate).

%!  own_candidate(+Survey, -Candidate) is nondet.
%
%   A candidate from any source but the mixture strategies.

own_candidate(Survey, Candidate) :-
    \+ get_dict(errors, Survey, 0),
    (   revised_candidate(Survey, Candidate)
    ;   moved_candidate(Survey, Candidate)
    ;   completing_candidate(Survey, Candidate)
    ;   learned_candidate(Survey, Candidate)
    ).

chosen([], _, _, _, []).
chosen([Trial|Trials], Context, Limit, Mended, Suggestions) :-
    get_dict(fixes, Trial, Fixes),
    (   Limit =:= 0
    ->  Suggestions = []
    ;   2 * popcount(Fixes /\ Mended) =< popcount(Fixes),
        offered(Context, Trial, Suggestion)
    ->  Suggestions = [Suggestion|Rest],
        Fewer is Limit - 1,
        More is Mended \/ Fixes,
        chosen(Trials, Context, Fewer, More, Rest)
    ;   chosen(Trials, Context, Limit, Mended, Suggestions)
    ).

offered(Survey-Zone-Rejections, Trial, Suggestion) :-
    trial{source: Source, changes: Core, fixes: Fixes, breaks: Breaks} :< Trial,
    offer_id(Core, Id),
    \+ turned_down(Rejections, Id, Core),
    christened(Core, Named),
    Flipped is Fixes \/ Breaks,
    reach(Survey, Named, Flipped, Reach),
    \+ get_dict(witnesses, Reach, []),
    housekeeping(Zone, Core, Open),
    christened(Open, Changes),
    source_kind(Source, Changes, Kind),
    changes_summary(Changes, Summary),
    note_offer(Id, Summary, Open, Reach),
    side_clauses(before, Changes, Before),
    supposing(Named, side_clauses(after, Changes, After)),
    (   memberchk(Kind, [fact, definition])
    ->  get_dict(unlocks, Reach, Unlocks)
    ;   Unlocks = []
    ),
    get_dict(table, Survey, Table),
    evidence(Table, Trial, Evidence),
    impact(Survey, Trial, Reach, Impact),
    put_dict(Impact, suggestion{id: Id, kind: Kind, summary: Summary, changes: Changes, before: Before,
                                after: After, unlocks: Unlocks, evidence: Evidence},
             Suggestion).

source_kind(Source, Changes, Kind) :-
    (   memberchk(Source-Kind, [ fact-fact, unlikely_fact-fact, definition-definition,
                                 exception-exception
                               ])
    ->  true
    ;   \+ ( member(Change, Changes), change_clause(Change, after, _) )
    ->  Kind = delete
    ;   member(Change, Changes),
        change_clause(Change, before, _)
    ->  Kind = change
    ;   Kind = add
    ).

% Windows need the zone, and a cuboid that tacit named goes with the last rule that uses it.
housekeeping(Zone, Core, Changes) :-
    (   member(Change, Core),
        change_clause(Change, after, cuboid(_, _, weekly(_, _, _)))
    ->  Needed = Zone
    ;   Needed = []
    ),
    findall(Name, ( member(Old, Core), change_clause(Old, before, Rule), rule_cuboid(Rule, Name) ), Names),
    sort(Names, Used),
    supposing(Core, findall(delete(Cuboid), ( member(Name, Used), abandoned(Name, Cuboid) ), Unused)),
    append([Needed, Core, Unused], Changes).

abandoned(Name, cuboid(Name, Where, When)) :-
    atom(Name),
    atomic_list_concat([Stem, Digits], '_', Name),
    memberchk(Stem, [place, hours]),
    atom_number(Digits, _),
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

evidence(Table, Trial, evidence{decisions: Count, subjects: Subjects, days: Days, thin: Thin,
                                change_of_mind: ChangeOfMind}) :-
    trial{fixes: Fixes, change_of_mind: ChangeOfMind} :< Trial,
    Count is popcount(Fixes),
    row_groups(Table, [subject], Fixes, Askers),
    length(Askers, Subjects),
    row_groups(Table, [date], Fixes, Groups),
    findall(x, ( member(group(_, _, Request), Groups), request_time(Request, _) ), Dates),
    length(Dates, Days),
    (   ( Count < 5 ; between(1, 2, Days) )
    ->  Thin = true
    ;   Thin = false
    ).
