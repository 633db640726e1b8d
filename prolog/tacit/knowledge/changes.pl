:- module(tacit_changes,
          [ supposing/2,                % +Changes, :Goal
            suppositions/1,             % -Changes
            change_clause/3,            % +Change, ?Side, -Clause
            christened/2                % +Changes, -Named
          ]).
:- autoload(library(apply), [foldl/4, maplist/2]).
:- use_module('../language/rules', [clause_kind/2, plain_clause/2]).
:- use_module('../language/safety', [guarded_body/4]).
:- use_module(cuboids, [add_setting/2, free_cuboid_name/4]).
:- use_module(hierarchy, [add_edges/1]).
:- use_module(store, [add_background_rule/3, add_policy_rule/4, policy_rule/4]).

/** <module> Changes to a policy

A change is `add(Clause)`, `delete(Clause)` or `replace(Old, New)`. Until the changes of a
suggestion are christened, the name of each cuboid that they add is a variable, so that they mean
the same whatever names have been taken since.
*/

:- meta_predicate supposing(+, 0).
:- thread_local supposed/1.

%!  supposing(+Changes:list, :Goal) is semidet.
%
%   Calls Goal once, as if Changes had been made. No other thread sees them.

supposing(Changes, Goal) :-
    christened(Changes, Named),
    snapshot(( maplist(suppose, Named), Goal )).

suppose(Change) :-
    assertz(supposed(Change)),
    forall(change_clause(Change, before, Old), ( clause_kind(Old, Kind), withdraw(Kind, Old) )),
    forall(change_clause(Change, after, New), ( clause_kind(New, Kind), state(Kind, New) )).

withdraw(rule, Rule) :-
    plain_clause(Rule, Plain),
    once(( policy_rule(Id, Clause, _, _), plain_clause(Clause, Found), Found =@= Plain )),
    retract(policy_rule(Id, _, _, _)),
    retract(tacit_kb:('$rule'(_, _, _, _, _, _, _, Id) :- _)),
    !.
withdraw(cuboid, Cuboid) :-
    retractall(tacit_kb:Cuboid).

state(rule, Rule) :-
    guarded_clause(Rule, Head, Body, Guarded),
    add_policy_rule((Head :- Body), Guarded, [], suggestion:0).
state(cuboid, Cuboid) :-
    assertz(tacit_kb:Cuboid).
state(zone, Zone) :-
    add_setting(Zone, nowhere).
state(background, is_a(Member, Class)) :-
    !,
    add_edges([Member-Class]).
state(background, Clause) :-
    guarded_clause(Clause, Head, Body, Guarded),
    (   Body == true, ground(Head)
    ->  assertz(tacit_kb:Head)
    ;   add_background_rule(Head, Guarded, suggestion:0)
    ).

guarded_clause(Clause, Head, Body, Guarded) :-
    (   Clause = (Head :- Body)
    ->  true
    ;   Head-Body = Clause-true
    ),
    guarded_body(Body, Guarded, _, []).

%!  suppositions(-Changes:list) is det.
%
%   Changes are those that are being supposed.

suppositions(Changes) :-
    findall(Change, supposed(Change), Changes).

%!  change_clause(+Change, ?Side:oneof([before, after]), -Clause) is nondet.

change_clause(add(New), after, New).
change_clause(delete(Old), before, Old).
change_clause(replace(Old, _), before, Old).
change_clause(replace(_, New), after, New).

%!  christened(+Changes:list, -Named:list) is det.
%
%   Named is a copy in which each new cuboid has a name that is free.

christened(Changes, Named) :-
    copy_term(Changes, Named),
    foldl(christen, Named, [], _).

christen(Change, Taken, [Name|Taken]) :-
    Change = add(cuboid(Name, Where, _)),
    var(Name),
    !,
    (   Where == anywhere
    ->  Stem = hours
    ;   Stem = place
    ),
    free_cuboid_name(Stem, 1, Taken, Name).
christen(_, Taken, Taken).
