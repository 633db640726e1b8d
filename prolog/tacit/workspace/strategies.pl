:- module(tacit_strategies,
          [ strategy_candidate/3        % +Errors, +Strategy, -Candidate
          ]).
:- autoload(library(apply), [include/3, maplist/3]).
:- autoload(library(lists), [append/2, append/3, member/2, nth1/3, nth1/4]).
:- autoload(library(pairs), [pairs_keys/2]).
:- autoload(library(solution_sequences), [distinct/2]).
:- use_module('../decide/coverage', [granted_rows/2, region_rows/4, rule_rows/4]).
:- use_module('../decide/table', [all_rows/2, allowed_rows/2, row_decisions/3]).
:- use_module('../knowledge/changes', [with_cuboid_names/2]).
:- use_module('../knowledge/cuboids', [mixture_point/2]).
:- use_module('../language/native', [rows_sample/4, sql/3]).
:- use_module('../language/rules', [clause_kind/2]).
:- use_module('../learn/mixtures', [gmm_cuboids/3, gmm_fit/3, gmm_from_cuboids/3, gmm_step/5]).
:- use_module(additions, [learned_additions/4, without_rules/1]).
:- use_module(audiences, [added_region/4, cuboids_region/2, rule_audience/3]).
:- use_module(folder, [editable_rule/2, stored_term/2]).
:- use_module(policy_errors, [error_sample/4, has_contexts/1]).

/** <module> Suggestions from the mixture strategies of Cranshaw, Mugan and Sadeh

Each audience has a mixture for each effect. It is read off the policy, as a list of
`Component-Rules`: a component that was suggested before stands for as long as all its cuboids do,
and any other rule is turned into components. So the model follows accepts, undos and hand edits.
*/

%!  strategy_candidate(+Errors, +Strategy:atom, -Candidate) is nondet.
%
%   One step of Strategy, for one audience and one effect.

strategy_candidate(Errors, Strategy, candidate(step, Changes)) :-
    get_dict(table, Errors, Table),
    has_contexts(Table),
    distinct(Audience, audience(Errors, Audience)),
    rule_rows(Table, Audience, Rows, _),
    allowed_rows(Table, Allowed),
    member(Effect-Side, [allow-Allowed, deny-(\Allowed)]),
    Own is Rows /\ Side,
    points(Table, Own, Points),
    Points \== [],
    Seed is popcount(Rows),
    gmm_fit(Points, Fitted, [variance_floors([5.0e-8, 5.0e-8, 0.25]), seed(0)]),
    include(matters(Table, Effect, Audience), Fitted, Target),
    model(Effect, Audience, Model),
    operation(Model, Target, Points, [strategy(Strategy), seed(Seed)], Outgoing, Incoming),
    step_changes(Effect, Audience, Model, Outgoing, Incoming, Changes).

audience(_, Audience) :-
    editable_rule(allow, Rule),
    rule_audience(Rule, Audience, [_|_]).
audience(Errors, Audience) :-
    errors{table: Table, options: Options} :< Errors,
    all_rows(Table, All),
    error_sample(Errors, All, 2500, Sample),
    without_rules(learned_additions(Table, Sample, Options, Additions)),
    member(Changes, Additions),
    with_cuboid_names(Changes, Named),
    once(( member(add(Rule), Named), clause_kind(Rule, rule) )),
    rule_audience(Rule, Audience, [_|_]).

points(Table, Rows, Points) :-
    rows_sample(Rows, 2000, 0, Sample),
    row_decisions(Table, Sample, Decisions),
    findall(Point, ( member(decision(_, Request, _), Decisions), mixture_point(Request, Point) ), Points).

component_regions(Component, Regions) :-
    gmm_cuboids([Component], Cuboids, []),
    findall(Where-When, member(cuboid(_, Where, When), Cuboids), Regions).

% A deny component is written down only where it would take something away.
matters(_, allow, _, _).
matters(Table, deny, Audience, Component) :-
    granted_rows(Table, Granted),
    rule_rows(Table, Audience, Rows, _),
    component_regions(Component, Regions),
    once(( member(Region, Regions),
           region_rows(Table, Region, Inside, _),
           Inside /\ Rows /\ Granted =\= 0
         )).

model(Effect, Audience, Model) :-
    findall(Region-Rule,
            ( editable_rule(Effect, Rule),
              rule_audience(Rule, Its, Cuboids),
              Its =@= Audience,
              cuboids_region(Cuboids, Region)
            ),
            Written),
    sql('SELECT cuboids, component FROM components ORDER BY rowid', [], Rows),
    findall(Component-Rules,
            ( member(Texts, Rows),
              maplist(stored_term, [Regions, Component], Texts),
              maplist(written_rule(Written), Regions, Rules)
            ),
            Kept),
    length(Written, Count),
    findall(component(Weight, Means, Variances)-[Rule],
            ( member((Where-When)-Rule, Written),
              \+ ( member(_-Rules, Kept), shares_rule([Rule], _-Rules) ),
              gmm_from_cuboids([cuboid(own, Where, When)], Parts, []),
              member(component(Share, Means, Variances), Parts),
              Weight is Share / Count
            ),
            ByHand),
    append(Kept, ByHand, Model).

written_rule(Written, Region, Rule) :-
    memberchk(Region-Rule, Written).

shares_rule(Rules, _-Others) :-
    member(Rule, Rules),
    member(Other, Others),
    Rule =@= Other,
    !.

% The paper starts from a whole fit. Here its components are offered one at a time.
operation([], Target, _, _, none, [Component]) :-
    !,
    member(Component, Target).
operation(Model, Target, Points, Options, Outgoing, Incoming) :-
    Target \== [],
    pairs_keys(Model, Current),
    gmm_step(Current, Target, Points, _, [operation(Operation)|Options]),
    (   Operation = add(New)
    ->  Outgoing = none
    ;   Operation = swap(Outgoing, New)
    ->  true
    ;   Operation = delete(Outgoing)
    ),
    findall(Component, ( nonvar(New), nth1(New, Target, Component) ), Incoming).

% A hand-written rule may be several components. Those that stay are written out again.
step_changes(Effect, Audience, Model, Outgoing, Incoming, Changes) :-
    (   Outgoing == none
    ->  Rules = [],
        Staying = []
    ;   nth1(Outgoing, Model, _-Rules, Others),
        include(shares_rule(Rules), Others, Siblings),
        pairs_keys(Siblings, Staying)
    ),
    append(Staying, Incoming, Components),
    maplist(component_changes(Effect, Audience), Components, Lists),
    findall(delete(Rule), member(Rule, Rules), Deletions),
    append([Deletions|Lists], Changes).

component_changes(Effect, Audience, Component, Changes) :-
    component_regions(Component, Regions),
    maplist(stored_term, [Regions, Component], Texts),
    sql('INSERT OR IGNORE INTO components VALUES (?, ?)', Texts, _),
    maplist(added_region(Effect, Audience), Regions, Lists),
    append(Lists, Changes).
