:- module(tacit_images,
          [ knowledge_image/1,          % -Image
            restore_image/1             % +Image
          ]).
:- autoload(library(lists), [member/2]).
:- use_module(spellings, [policy_watch/1, watch_restored/0]).
:- use_module(store, [add_background_rule/3, clause_location/2, declare_predicate/1, forget_background/0,
                      knowledge_predicate/2]).

/** <module> The knowledge in force, as a term

A server with many owners changes from one policy to another all the time. An *image* has the clauses as
they are once they have been read, checked, compiled and indexed, so to restore it is only to assert them.
Trusted knowledge has none, since it may have done anything.
*/

%!  knowledge_image(-Image) is det.
%!  restore_image(+Image) is det.
%
%   Restoring takes the place of all other knowledge, in this process or another.

knowledge_image(image(Predicates, Background, Tables, Rules)) :-
    policy_watch(_),
    findall(Name/Arity, knowledge_predicate(Name, Arity), Predicates),
    findall(Clause, ( member(Predicate, Predicates), background_clause(Predicate, Clause) ), Background),
    findall(Head-Clauses, ( table_head(Head), findall(Clause, table_clause(Head, Clause), Clauses) ), Tables),
    flag(tacit_rules, Rules, Rules).

background_clause(Name/Arity, Clause) :-
    functor(Head, Name, Arity),
    clause(tacit_kb:Head, Body, Reference),
    (   clause_location(Reference, Location) -> Clause = rule(Head, Body, Location) ; Clause = fact(Head) ).

% A clause's reference means nothing to another process.
table_head(tacit_kb:Head) :-
    member(Head, ['$rule'(_, _, _, _, _, _, _, _), cuboid(_, _, _), time_zone(_), policy_owner(_)]).
table_head(Module:Head) :-
    member(Module, [tacit_cuboids, tacit_hierarchy, tacit_spellings, tacit_store]),
    current_predicate(_, Module:Head),
    predicate_property(Module:Head, dynamic),
    \+ predicate_property(Module:Head, imported_from(_)),
    Head \= clause_location(_, _).

table_clause(Module:Head, Clause) :-
    clause(Module:Head, Body),
    (   Body == true -> Clause = Head ; Clause = (Head :- Body) ).

restore_image(image(Predicates, Background, Tables, Rules)) :-
    forget_background,
    forall(member(Predicate, Predicates), declare_predicate(Predicate)),
    restore_background(Background),
    restore_tables(Tables),
    flag(tacit_rules, Own, max(Own, Rules)),
    watch_restored.

restore_background([]).
restore_background([Clause|Clauses]) :-
    (   Clause = fact(Fact)
    ->  assertz(tacit_kb:Fact)
    ;   Clause = rule(Head, Body, Location),
        add_background_rule(Head, Body, Location)
    ),
    restore_background(Clauses).

restore_tables([]).
restore_tables([(Module:Head)-Clauses|Tables]) :-
    retractall(Module:Head),
    assert_all(Clauses, Module),
    restore_tables(Tables).

assert_all([], _).
assert_all([Clause|Clauses], Module) :-
    assertz(Module:Clause),
    assert_all(Clauses, Module).
