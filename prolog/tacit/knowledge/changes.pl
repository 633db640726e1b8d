:- module(tacit_changes,
          [ supposing/2,                % +Changes, :Goal
            change_clause/3,            % +Change, ?Side, -Clause
            with_cuboid_names/2,        % +Changes, -Named
            remembered/4,               % +Memo, +Term, -Value, :Goal
            bearing_changes/3,          % +Memo, +Term, -Changes
            needs_zone/1,               % +Changes
            with_zone/3                 % +Zone, +Changes, -Zoned
          ]).
:- autoload(library(apply), [exclude/3, foldl/4, maplist/2]).
:- autoload(library(lists), [append/3, member/2]).
:- use_module('../language/native', [name_likeness/2]).
:- use_module('../language/rules', [clause_kind/2, clause_parts/3, plain_clause/2, sub_compound/2]).
:- use_module('../language/safety', [guarded_body/4, unguarded/2]).
:- use_module(cuboids, [add_setting/2, free_cuboid_name/4]).
:- use_module(hierarchy, [add_edges/1, has_member/2, is_a/2, remove_edge/2]).
:- use_module(spellings, [loosely_is_a/2, watch/3, watch_again/1]).
:- use_module(store,
              [ add_background_rule/3, add_policy_rule/4, background_extended/1, called_names/2,
                declare_predicate/1, in_place_of_rule/2, remove_policy_rule/1, rule_in_force/4
              ]).

/** <module> Changes to a policy

A change is `add(Clause)`, `delete(Clause)` or `replace(Old, New)`. A suggestion leaves the name of
each cuboid that it adds as a variable, so that it means the same whatever names are taken later.
with_cuboid_names/2 fills them in.
*/

:- meta_predicate supposing(+, 0), remembered(+, +, -, 1).
:- thread_local supposed/2.

%!  supposing(+Changes:list, :Goal) is semidet.
%
%   Calls Goal once, as if Changes had been made. No other thread sees them.

supposing(Changes, Goal) :-
    with_cuboid_names(Changes, Named),
    (   memberchk(add(is_a(_, _)), Named) -> watch(maybe, is_a(_, _), _) ; true ),
    snapshot(( maplist(suppose, Named), Goal )).

suppose(Change) :-
    setof(Name, noticed_by(Change, Name), Names),
    forall(member(Name, Names), assertz(supposed(Name, Change))),
    watch_again(Change),
    (   Change = replace(Old, New),
        clause_kind(Old, rule),
        clause_kind(New, rule)
    ->  written_rule(Old, Id),
        in_place_of_rule(Id, state(rule, New))
    ;   forall(change_clause(Change, before, Old), ( clause_kind(Old, Kind), withdraw(Kind, Old) )),
        forall(change_clause(Change, after, New), ( clause_kind(New, Kind), state(Kind, New) ))
    ).

written_rule(Rule, Id) :-
    plain_clause(Rule, Plain),
    once(( rule_in_force(Id, _, Found, _), Found =@= Plain )).

withdraw(rule, Rule) :-
    written_rule(Rule, Id),
    remove_policy_rule(Id).
withdraw(cuboid, Cuboid) :-
    retractall(tacit_kb:Cuboid).
withdraw(zone, Zone) :-
    retractall(tacit_kb:Zone).
withdraw(owner, Owner) :-
    retractall(tacit_kb:Owner).
withdraw(background, is_a(Member, Class)) :-
    !,
    remove_edge(Member, Class).
withdraw(background, Clause) :-
    plain_clause(Clause, Wanted),
    clause_parts(Wanted, Head, _),
    copy_term(Head, Like),
    once(( clause(tacit_kb:Like, _, Reference),
           clause(tacit_kb:Own, Guarded, Reference),
           unguarded(Guarded, Body),
           plain_clause((Own :- Body), Found),
           Found =@= Wanted
         )),
    erase(Reference),
    retractall(clause_location(Reference, _)).

state(rule, Rule) :-
    guarded_clause(Rule, Head, Body, Guarded),
    add_policy_rule((Head :- Body), Guarded, [], suggestion:0).
state(cuboid, Cuboid) :-
    assertz(tacit_kb:Cuboid).
state(zone, Zone) :-
    add_setting(Zone, nowhere).
state(owner, Owner) :-
    add_setting(Owner, nowhere).
state(background, is_a(Member, Class)) :-
    !,
    add_edges([Member-Class]),
    background_extended((is_a(Member, Class) :- true)).
state(background, Clause) :-
    guarded_clause(Clause, Head, Body, Guarded),
    functor(Head, Name, Arity),
    declare_predicate(Name/Arity),
    (   Body == true, ground(Head)
    ->  assertz(tacit_kb:Head)
    ;   add_background_rule(Head, Guarded, suggestion:0)
    ),
    background_extended((Head :- Guarded)).

guarded_clause(Clause, Head, Body, Guarded) :-
    (   Clause = (Head :- Body)
    ->  true
    ;   Head-Body = Clause-true
    ),
    guarded_body(Body, Guarded, _, []).

%!  remembered(+Memo:trie, +Term, -Value, :Goal) is det.
%!  bearing_changes(+Memo:trie, +Term, -Changes:list) is det.
%
%   `call(Goal, Value)` works out something about the goals in Term. It is called only the first
%   time, and again while supposing changes that those goals might notice. Changes are those.
%   Memo is for one time zone.

remembered(Memo, Term, Value, Goal) :-
    bearing_changes(Memo, Term, Changes),
    memoised(Memo, Changes-Term, Value, Goal).

bearing_changes(Memo, Term, Changes) :-
    (   \+ supposed(_, _)
    ->  Changes = []
    ;   memoised(Memo, called(Term), Names, called_names(Term)),
        findall(Change, ( member(Name, Names), supposed(Name, Change) ), Noticed),
        (   member(add((_ :- _)), Noticed)  % It may call anything.
        ->  findall(Change, supposed(policy, Change), Changes)
        ;   Noticed = [Change], memberchk(is_a, Names), is_aside(Change)
        ->  Changes = []
        ;   Changes = Noticed
        )
    ).

% A new member is noticed through is_a/2, and a second time by whatever tests a class that it joins. To
% any other goal it is nothing, unless it makes a name into a class.
is_aside(add(is_a(Member, Class))) :-
    has_member(Class, Other),
    Other \== Member,
    !.

memoised(Memo, Key, Value, Goal) :-
    (   trie_lookup(Memo, Key, Known)
    ->  true
    ;   once(call(Goal, Known)),
        trie_insert(Memo, Key, Known)
    ),
    Value = Known.

% Name is as in called_names/2. A goal that asks about the policy notices everything, and set
% containment any new name.
noticed_by(_, policy).
noticed_by(add(is_a(_, Class)), class(Likeness)) :-
    (   Likeness = any
    ;   ( is_a(Class, Above) ; loosely_is_a(Class, Above) ),
        atomic(Above),
        name_likeness(Above, Likeness)
    ).
noticed_by(Change, Name) :-
    change_clause(Change, _, Clause),
    clause_kind(Clause, Kind),
    (   Kind == background
    ->  clause_parts(Clause, Head, _),
        functor(Head, Own, _),
        member(Name, [Own, contained, forall])
    ;   Clause = cuboid(Cuboid, _, _),
        member(Name, [cuboid, cuboid(Cuboid)])
    ).

%!  change_clause(+Change, ?Side:oneof([before, after]), -Clause) is nondet.

change_clause(add(New), after, New).
change_clause(delete(Old), before, Old).
change_clause(replace(Old, _), before, Old).
change_clause(replace(_, New), after, New).

%!  with_zone(+Zone:list, +Changes:list, -Zoned:list) is det.
%
%   Zoned start with the changes Zone, if Changes write a time and no zone for it.

with_zone(Zone, Changes, Zoned) :-
    (   \+ memberchk(add(time_zone(_)), Changes),
        needs_zone(Changes)
    ->  append(Zone, Changes, Zoned)
    ;   Zoned = Changes
    ).

%!  needs_zone(+Changes:list) is semidet.
%
%   Changes write hours or dates.

needs_zone(Changes) :-
    member(Change, Changes),
    change_clause(Change, after, Clause),
    (   Clause = cuboid(_, _, When)
    ->  When \== always
    ;   sub_compound(between_dates(_, _, _), Clause)
    ),
    !.

%!  with_cuboid_names(+Changes:list, -Named:list) is det.
%
%   Named is a copy in which each new cuboid has a name that is free. One that has a name, and has
%   been added meanwhile, is not added again.

with_cuboid_names(Changes, Named) :-
    copy_term(Changes, Copy),
    exclude(is_in_force(Copy), Copy, Named),
    foldl(name_cuboid, Named, [], _).

is_in_force(Changes, add(cuboid(Name, Where, When))) :-
    atomic(Name),
    tacit_kb:cuboid(Name, Where, When),
    \+ ( member(Change, Changes), change_clause(Change, before, cuboid(Name, _, _)) ).

name_cuboid(Change, Taken, [Name|Taken]) :-
    Change = add(cuboid(Name, Where, _)),
    var(Name),
    !,
    (   Where == anywhere
    ->  Stem = hours
    ;   Stem = place
    ),
    free_cuboid_name(Stem, 1, Taken, Name).
name_cuboid(_, Taken, Taken).
