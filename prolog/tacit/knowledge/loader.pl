:- module(tacit_loader,
          [ load_files_as_data/3,       % +Files, +Trust, -Warnings
            load_sources/3,             % +Sources, +Trust, -Warnings
            with_sources/4,             % +Sources, +Trust, -Warnings, :Goal
            file_decisions/2,           % +File, -Decisions
            clear_knowledge/0,
            adopt/2                     % +Clauses, +Name
          ]).
:- autoload(library(apply), [foldl/4, maplist/2, maplist/3, maplist/4]).
:- autoload(library(error), [must_be/2]).
:- autoload(library(lists), [append/2, append/3, list_to_set/2, member/2, nextto/3]).
:- autoload(library(ordsets), [ord_memberchk/2]).
:- use_module('../language/attribute_tables', [knowledge_source/3]).
:- use_module('../language/clauses', [check_spelling/2, source_items/3]).
:- use_module('../language/diagnostics', [error_text/2, problem/3]).
:- use_module('../language/layout', [clause_text/2]).
:- use_module('../language/names', [place_clause/4, plain_fact/2]).
:- use_module('../language/reader',
              [checking/2, file_source/2, place_diagnostic/5, place_location/2, source_terms/3]).
:- use_module('../language/safety', [check_call/2]).
:- use_module(builtins, [check_builtin/1]).
:- use_module(cuboids, [add_setting/2, check_inside/2, clear_settings/0]).
:- use_module(hierarchy, [add_edges/1, clear_hierarchy/0, hierarchy_cycle/1]).
:- use_module(spellings, [policy_watch/1]).
:- use_module(store,
              [ add_background_rule/3, add_policy_rule/4, clear_store/0, declare_predicate/1,
                knowledge_changed/0, knowledge_predicate/2, lookalike/3, mode_declaration/2,
                restoring_knowledge/1, trusted/0
              ]).

/** <module> Loading knowledge

Files are read, checked and asserted, never consulted. Those that load together may call each
other's predicates, and if any is at fault, none is loaded.
*/

:- meta_predicate with_sources(+, +, -, 0).

%!  load_files_as_data(+Files:list, +Trust:boolean, -Warnings:list) is det.
%!  load_sources(+Sources:list, +Trust:boolean, -Warnings:list) is det.
%
%   Adds to the knowledge. A source is `source(Name, Text)`. With Trust, bodies may call anything,
%   directives run once the clauses are in place, and the limits are lifted.

load_files_as_data(Files, Trust, Warnings) :-
    list_to_set(Files, Distinct),
    maplist(knowledge_source, Distinct, Sources, Notes),
    load_sources(Sources, Trust, Others),
    append(Notes, First),
    append(First, Others, Warnings).

load_sources(Sources, Trust, Warnings) :-
    foldl(source_items, Sources, Items, []),
    sifted(Items, Edges, Others),
    findall(Indicator, member(defines(Indicator, _, _), Others), Mentions),
    list_to_set(Mentions, New),
    vet(Trust, Others, New),
    transaction(( install_settings(Others), install_edges(Edges, Items) )),
    forall(member(Indicator, New), declare_predicate(Indicator)),
    install_all(Items),
    (   Trust == true
    ->  run_directives(Others)
    ;   true
    ),
    knowledge_changed,
    policy_watch(_),                    % So that no request waits for it.
    warnings(Others, 20, Warnings).

%!  with_sources(+Sources:list, +Trust:boolean, -Warnings:list, :Goal) is semidet.
%
%   Calls Goal once as if Sources were loaded, and leaves the knowledge as it was.

with_sources(Sources, Trust, Warnings, Goal) :-
    restoring_knowledge(( load_sources(Sources, Trust, Warnings), Goal )).

% Quoting a line takes time in proportion to its file, so only the first few are quoted.
warnings([], _, []).
warnings([Item|Items], Quotes, Warnings) :-
    (   Item = warning(Place, Culprit, Format-Arguments, Hint)
    ->  (   Quotes > 0
        ->  place_diagnostic(Place, Culprit, Format-Arguments, Hint, Warning)
        ;   place_location(Place, Location),
            format(string(Text), Format, Arguments),
            Warning = tacit_input(Location, Text)
        ),
        Warnings = [Warning|Rest],
        Fewer is Quotes - 1,
        warnings(Items, Fewer, Rest)
    ;   warnings(Items, Quotes, Warnings)
    ).

% Facts and edges may be very many, and need no vetting.
sifted([], [], []).
sifted([Item|Items], Edges, Others) :-
    (   Item = fact(_)
    ->  sifted(Items, Edges, Others)
    ;   Item = edge(Member, Class, _)
    ->  Edges = [Member-Class|Rest],
        sifted(Items, Rest, Others)
    ;   Others = [Item|Rest],
        sifted(Items, Edges, Rest)
    ).

vet(Trust, Items, New) :-
    findall(Name/Arity, knowledge_predicate(Name, Arity), Old),
    append(New, [is_a/2, inside/2, cuboid/3, time_zone/1, policy_owner/1, policy/6, policy/7|Old], All),
    sort(All, Defined),
    findall(Name, ( member(setting(cuboid(Name, _, _), _), Items)
                  ; tacit_kb:cuboid(Name, _, _)
                  ),
            Cuboids),
    forall(member(Item, Items), vet_item(Item, Trust, Defined, Cuboids)),
    findall(Indicator, called(Items, Indicator), Calls),
    sort(Calls, Called),
    forall(( member(defines(Indicator, Head, Place), Items), \+ ord_memberchk(Indicator, Called) ),
           checking(Place, check_spelling(Indicator, Head))).

vet_item(calls(Goals, Place), Trust, Defined, Cuboids) :-
    !,
    checking(Place, forall(member(Goal, Goals), vet_goal(Goal, Trust, Defined, Cuboids))).
vet_item(directive(Goal, Place), false, _, _) :-
    !,
    (   callable(Goal)
    ->  functor(Goal, Name, Arity),
        Message = "the directive ~q is not allowed in a knowledge file"-[Name/Arity]
    ;   Message = "this directive is not allowed in a knowledge file"
    ),
    checking(Place, problem(Goal, Message,
                            "knowledge is data; --trust runs the directives of your own programs")).
vet_item(_, _, _, _).

vet_goal(Goal, Trust, Defined, Cuboids) :-
    (   Trust == true
    ->  true
    ;   check_call(Goal, Defined)
    ),
    (   subsumes_term(inside(_, _), Goal)
    ->  check_inside(Goal, Cuboids)
    ;   check_builtin(Goal)
    ).

called(Items, Name/Arity) :-
    member(calls(Goals, _), Items),
    member(Goal, Goals),
    callable(Goal),
    functor(Goal, Name, Arity).

% Classes, cuboids and the zone can only be checked against what is already loaded.
install_settings(Items) :-
    forall(member(setting(Fact, Place), Items),
           ( place_location(Place, Location),
             checking(Place, add_setting(Fact, Location))
           )).

install_edges(Edges, Items) :-
    add_edges(Edges),
    (   Edges \== [],
        hierarchy_cycle(Cycle)
    ->  refuse_cycle(Cycle, Items)
    ;   true
    ).

refuse_cycle(Cycle, Items) :-
    once(( nextto(Member, Class, Cycle), memberchk(edge(Member, Class, Place), Items) )),
    maplist(term_to_atom, Cycle, Names),
    atomic_list_concat(Names, ' is_a ', Path),
    checking(Place, problem(_, "the hierarchy has a cycle: ~w"-[Path], "")).

install_all([]).
install_all([Item|Items]) :-
    install(Item),
    install_all(Items).

install(fact(Fact)) :-
    !,
    assertz(tacit_kb:Fact).
install(rule(Head, Body, Place)) :-
    !,
    place_location(Place, Location),
    add_background_rule(Head, Body, Location).
install(policy(Clause, Body, VariableNames, Place)) :-
    !,
    place_location(Place, Location),
    add_policy_rule(Clause, Body, VariableNames, Location).
install(mode(Declaration, Place)) :-
    !,
    place_location(Place, Location),
    assertz(mode_declaration(Declaration, Location)).
install(lookalike(Name, Location, Reading)) :-
    !,
    (   lookalike(Name, _, _)
    ->  true
    ;   assertz(lookalike(Name, Location, Reading))
    ).
install(_).

run_directives(Items) :-
    assertz(trusted),
    forall(member(directive(Goal, Place), Items), checking(Place, run_directive(Goal))).

run_directive(Goal) :-
    (   catch(tacit_kb:Goal, error(Formal, Context),
              ( error_text(error(Formal, Context), Text), problem(Goal, Text, "") ))
    ->  true
    ;   problem(Goal, "this directive failed", "")
    ).

%!  file_decisions(+File, -Decisions:list(pair)) is det.
%
%   Decisions holds `Line-Fact` for each ground `policy/6` fact of File, which has nothing else.

file_decisions(File, Decisions) :-
    file_source(File, Source),
    source_terms(Source, tacit_kb, Terms),
    maplist(term_decision, Terms, Decisions).

term_decision(Term-Place, Line-Fact) :-
    place_location(Place, _:Line),
    (   plain_fact(Term, Place)
    ->  Fact = Term
    ;   place_clause(Place, Fact, _, _)
    ),
    checking(Place, check_decision(Fact)).

check_decision(Fact) :-
    (   \+ subsumes_term(policy(_, _, _, _, _, _), Fact)
    ->  problem(Fact, "a decision must be a policy/6 fact", "give knowledge and rules with --kb")
    ;   arg(_, Fact, Value),
        \+ atomic(Value)
    ->  problem(Value, "a decision holds only names", "put the name in single quotes")
    ;   arg(1, Fact, Effect),
        \+ memberchk(Effect, [allow, deny])
    ->  problem(Effect, "a decision must be allow or deny", "")
    ;   true
    ).

%!  clear_knowledge is det.
%
%   Forgets all knowledge and the policy.

clear_knowledge :-
    clear_hierarchy,
    clear_settings,
    clear_store.

%!  adopt(+Clauses:list, +Name) is det.
%
%   Adds Clauses to the knowledge, as if they were the file Name.

adopt(Clauses, Name) :-
    must_be(list, Clauses),
    maplist(clause_text, Clauses, Texts),
    atomic_list_concat(Texts, '\n', Lines),
    atom_string(Lines, Text),
    load_sources([source(Name, Text)], false, Warnings),
    maplist(print_message(warning), Warnings).
